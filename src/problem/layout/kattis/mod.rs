//! The Kattis and ICPC problem package format: legacy, 2025-09, and the drafts between them.

mod common;
mod data;
mod scoring;
mod submissions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use self::common::{FormatVersion, programs_in, word};
use super::package::{Package, obstacle, positive};
use crate::base::error::Result;
use crate::base::text;
use crate::base::units::Bytes;
use crate::model::note::ProblemNote;
use crate::problem::Protocol;
use crate::problem::config::{Config, OneOrMany};
use crate::problem::layout::root::Root;
use crate::problem::limits::{Derivation, LimitRules};

const FILE: &str = "problem.yaml";
/// The specification's typical limit, where a package gives none.
const USUAL_MEMORY: Bytes = Bytes::mib(2048);
/// Keys that say nothing of judging.
const DESCRIPTIVE: &str = "uuid version author credits source source_url license rights_owner \
    embargo_until keywords allow_file_writing grading scoring";

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemYaml {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Option<OneOrMany<String>>,
    name: Value,
    limits: Option<LimitsYaml>,
    validation: Option<String>,
    validator_flags: Option<String>,
    languages: Value,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LimitsYaml {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<BTreeMap<String, f64>>,
    memory: Option<f64>,
    output: Option<f64>,
    compilation_time: Option<f64>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

pub fn read(package: &mut Package, user: &Config) -> Result<()> {
    let root = &package.root.clone();
    let mut metadata: ProblemYaml = root.yaml(FILE)?;
    let version = match metadata.problem_format_version.as_deref() {
        None | Some("legacy" | "legacy-icpc") => FormatVersion::Legacy,
        Some("2023-07-draft" | "2023-07" | "draft") => FormatVersion::Draft,
        Some("2025-09" | "2025-09-draft") => FormatVersion::Current,
        Some(other) => return Err(root.unsupported(FILE, &format!("the version `{other}`"))),
    };
    let is_known = |key: &&String| DESCRIPTIVE.split_whitespace().any(|known| known == *key);
    if let Some(key) = metadata.others.keys().find(|key| !is_known(key)) {
        return Err(root.flaw(FILE, format!("unknown key `{key}`")));
    }
    let kinds = metadata.kind.iter().flat_map(|kinds| kinds.iter());
    let traits: Vec<&str> = (kinds.chain(&metadata.validation))
        .flat_map(|words| words.split_whitespace())
        .collect();
    let supported = [
        "pass-fail",
        "scoring",
        "interactive",
        "default",
        "custom",
        "score",
    ];
    if let Some(other) = traits.iter().find(|word| !supported.contains(word)) {
        return Err(root.unsupported(FILE, &format!("`{other}` problems")));
    }
    for (folder, what) in [
        ("include", "files that are included in every submission"),
        ("static_validator", "a static validator"),
    ] {
        if !root.names_in(folder)?.is_empty() {
            return Err(root.unsupported(folder, what));
        }
    }

    let names = metadata.name.as_object();
    let name = names.and_then(|names| names.get("en").or(names.values().next()));
    package.problem.name = word(name.unwrap_or(&metadata.name));
    package.problem.protocol = Some(Protocol::Kattis);
    read_limits(package, metadata.limits.take().unwrap_or_default(), version)?;
    if !metadata.languages.is_null() && metadata.languages != "all" {
        package.notes.push(ProblemNote::KeyNotEnforced {
            key: "languages".to_owned(),
            submission: None,
        });
    }

    let is_scored = traits.contains(&"scoring");
    let is_custom = traits.contains(&"custom") || traits.contains(&"interactive");
    if let Some(path) = output_validator(root, version, is_custom)? {
        let is_interactive = traits.contains(&"interactive");
        package.writes_scores =
            is_scored && (version != FormatVersion::Legacy || traits.contains(&"score"));
        if is_interactive && package.writes_scores && mentions(&path, "score_multiplier") {
            return Err(root.unsupported(FILE, "score_multiplier.txt in an interactive problem"));
        }
        let program = Some(package.essential(path, &user.languages)?);
        match is_interactive {
            true => package.problem.interactor = program,
            false => package.problem.checker = program,
        }
    }
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs_in(root, folder)? {
            let lack = obstacle(&path, &user.languages);
            package.add_validator(path, lack);
        }
    }
    submissions::read(package, version, user)?;
    package.choose_reference();
    refuse_constants(package, &metadata)?;

    let flags = metadata.validator_flags.as_deref().unwrap_or_default();
    let tree = data::read(package, flags, version)?;
    if is_scored {
        package.scoring = Some(scoring::of(&tree, version, package)?);
    }
    Ok(())
}

fn read_limits(package: &mut Package, limits: LimitsYaml, version: FormatVersion) -> Result<()> {
    let root = &package.root;
    let checked = |number: Option<f64>, key| {
        let number = number.map(|number| positive(number, key)).transpose();
        number.map_err(|cause| root.flaw(FILE, cause))
    };
    let seconds = |number, key| checked(number, key).map(|it| it.map(Duration::from_secs_f64));
    let mib = |number, key| checked(number, key).map(|it| it.map(|mib| Bytes::mib(mib as u64)));
    package.limits.time = seconds(
        limits.time_limit.or(domjudge_time_limit(root)?),
        "time_limit",
    )?;
    package.limits.memory = mib(limits.memory, "memory")?.or(Some(USUAL_MEMORY));
    package.limits.output = mib(limits.output, "output")?;
    package.compile_time_limit = seconds(limits.compilation_time, "compilation_time")?
        .map(|time| time.min(LimitRules::LONGEST_TIME));
    let multipliers = limits.time_multipliers.unwrap_or_default();
    let given = (multipliers.get("ac_to_time_limit").copied()).or(limits.time_multiplier);
    let usual = if version == FormatVersion::Legacy {
        5.0
    } else {
        2.0
    };
    package.derivation = Some(Derivation {
        multiplier: checked(given, "the time multiplier")?.unwrap_or(usual),
        resolution: (seconds(limits.time_resolution, "time_resolution")?)
            .unwrap_or(Duration::from_secs(1)),
    });
    for key in limits.others.keys() {
        match key.as_str() {
            "code" | "compilation_memory" | "validation_time" | "validation_memory"
            | "validation_output" | "time_safety_margin" => {
                package.notes.push(ProblemNote::KeyNotEnforced {
                    key: key.clone(),
                    submission: None,
                });
            }
            _ => return Err(root.flaw(FILE, format!("unknown key `{key}` among the limits"))),
        }
    }
    Ok(())
}

/// The legacy format has no key for it, so the packages of contests keep it in one of these files.
fn domjudge_time_limit(root: &Root) -> Result<Option<f64>> {
    for file in [".timelimit", "domjudge-problem.ini"] {
        if !root.has(file) {
            continue;
        }
        let text = root.text(file)?;
        let setting = |line: &'_ str| {
            let (key, value) = line.split_once('=')?;
            (key.trim() == "timelimit").then(|| value.to_owned())
        };
        let value = match file {
            ".timelimit" => Some(text),
            _ => text.lines().find_map(setting),
        };
        if let Some(value) = value {
            let seconds = value.trim().trim_matches(['\'', '"']).parse();
            let flaw = |_| root.flaw(file, "the time limit is not a number of seconds");
            return seconds.map(Some).map_err(flaw);
        }
    }
    Ok(None)
}

fn output_validator(
    root: &Root,
    version: FormatVersion,
    is_custom: bool,
) -> Result<Option<PathBuf>> {
    if version != FormatVersion::Legacy && !programs_in(root, "output_validator")?.is_empty() {
        return root.join("output_validator").map(Some);
    }
    match &programs_in(root, "output_validators")?[..] {
        [] if is_custom => Err(root.flaw(
            FILE,
            "it asks for an output validator, and the package has none",
        )),
        [] => Ok(None),
        _ if !is_custom && version == FormatVersion::Legacy => Err(root.flaw(
            FILE,
            "the package has an output validator, but no `validation: custom`",
        )),
        [only] => Ok(Some(only.clone())),
        _ => Err(root.unsupported("output_validators", "more than one output validator")),
    }
}

/// Constants in a statement are no concern of a judge's.
fn refuse_constants(package: &Package, metadata: &ProblemYaml) -> Result<()> {
    let submissions = package.submissions.iter().map(|one| one.path.as_path());
    let programs: Vec<&Path> = package
        .problem
        .files()
        .into_iter()
        .chain(submissions)
        .collect();
    for name in metadata.constants.iter().flat_map(BTreeMap::keys) {
        let uses = |path: &&&Path| {
            ["}}", "."]
                .iter()
                .any(|end| mentions(path, &format!("{{{{{name}{end}")))
        };
        if let Some(path) = programs.iter().find(uses) {
            let what = format!("constants in programs, and {} has `{name}`", path.display());
            return Err(package.root.unsupported(FILE, &what));
        }
    }
    Ok(())
}

fn mentions(program: &Path, word: &str) -> bool {
    let files = WalkDir::new(program).into_iter().flatten();
    files
        .filter(|entry| entry.file_type().is_file())
        .any(|file| {
            text::read(file.path(), Bytes::mib(1)).is_ok_and(|source| source.contains(word))
        })
}
