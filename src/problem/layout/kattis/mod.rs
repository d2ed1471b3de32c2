//! The Kattis and ICPC problem package format: legacy, 2025-09, and the drafts between them.

mod common;
mod data;
mod limits;
mod scoring;
mod submissions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use self::common::{FILE, FormatVersion, constant_in, programs_in, word};
use self::limits::LimitsYaml;
use self::scoring::Objective;
use super::package::{Package, mentions, obstacle};
use crate::base::error::Result;
use crate::problem::Protocol;
use crate::problem::config::{Config, OneOrMany};
use crate::problem::site::KATTIS;

/// Keys that say nothing of judging. The last two are BAPCtools' own.
const DESCRIPTIVE: &str = "uuid version author credits source source_url license rights_owner \
    embargo_until keywords allow_file_writing verified comment";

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
    languages: Option<OneOrMany<String>>,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Grading {
    objective: Objective,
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
    package.site = Some(&KATTIS);
    limits::read(package, metadata.limits.take().unwrap_or_default(), version)?;
    let codes = metadata.languages.iter().flat_map(|codes| codes.iter());
    let codes: Vec<_> = (codes
        .flat_map(|it| it.split_whitespace())
        .map(str::to_owned))
    .collect();
    package.languages = Some(codes).filter(|codes| !codes.is_empty() && *codes != ["all"]);

    let is_scored = traits.contains(&"scoring");
    let is_custom = traits.contains(&"custom") || traits.contains(&"interactive");
    let mut writes_scores = false;
    if let Some(path) = output_validator(package, version, is_custom)? {
        let is_interactive = traits.contains(&"interactive");
        writes_scores =
            is_scored && (version != FormatVersion::Legacy || traits.contains(&"score"));
        if is_interactive && writes_scores && mentions(&path, "score_multiplier") {
            return Err(root.unsupported(FILE, "score_multiplier.txt in an interactive problem"));
        }
        let program = Some(package.essential(path, &user.languages)?);
        match is_interactive {
            true => package.problem.interactor = program,
            false => package.problem.checker = program,
        }
    }
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs_in(package, folder, version)? {
            let lack = obstacle(&path, &user.languages);
            package.add_validator(path, lack);
        }
    }
    submissions::read(package, version, user)?;
    package.choose_reference();
    let constants: Vec<String> = metadata.constants.unwrap_or_default().into_keys().collect();
    refuse_constants(package, &constants)?;

    let flags = metadata.validator_flags.as_deref().unwrap_or_default();
    let tree = data::read(package, flags, version, &constants)?;
    let objective = metadata.grading.unwrap_or_default().objective;
    match is_scored {
        true => scoring::read(package, &tree, version, objective, writes_scores)?,
        false => scoring::read_pass_fail(package, &tree)?,
    }
    submissions::check_scores(package)
}

fn output_validator(
    package: &mut Package,
    version: FormatVersion,
    is_custom: bool,
) -> Result<Option<PathBuf>> {
    let root = &package.root.clone();
    if version != FormatVersion::Legacy
        && !programs_in(package, "output_validator", version)?.is_empty()
    {
        return root.join("output_validator").map(Some);
    }
    match &programs_in(package, "output_validators", version)?[..] {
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
fn refuse_constants(package: &Package, constants: &[String]) -> Result<()> {
    let submissions = package.submissions.iter().map(|one| one.path.as_path());
    let programs: Vec<&Path> = package
        .problem
        .files()
        .into_iter()
        .chain(submissions)
        .collect();
    for path in programs {
        if let Some(name) = constant_in(path, constants) {
            let what = format!("constants in programs, and {} has `{name}`", path.display());
            return Err(package.root.unsupported(FILE, &what));
        }
    }
    Ok(())
}
