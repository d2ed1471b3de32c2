//! The `limits` of a Kattis package.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::common::{FILE, FormatVersion};
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::problem::layout::package::{Package, positive};
use crate::problem::layout::root::Root;
use crate::problem::limits::{Derivation, LARGEST_OUTPUT, LimitRules, PackageTerms, StatedLimits};

/// The specification's typical limits, where a package gives none. No compiler gets more memory.
const USUAL_MEMORY: Bytes = Bytes::mib(2048);
const USUAL_TIME_FOR_TOOLS: Duration = Duration::from_secs(60);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LimitsYaml {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<f64>,
    output: Option<f64>,
    code: Option<f64>,
    compilation_time: Option<f64>,
    compilation_memory: Option<f64>,
    validation_time: Option<f64>,
    validation_memory: Option<f64>,
    validation_output: Option<f64>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

pub fn read(package: &mut Package, limits: LimitsYaml, version: FormatVersion) -> Result<()> {
    let root = &package.root;
    if let Some(key) = limits.others.keys().next() {
        return Err(root.flaw(FILE, format!("unknown key `{key}` among the limits")));
    }
    let checked = |number: Option<f64>, key| {
        let number = number.map(|number| positive(number, key)).transpose();
        number.map_err(|cause| root.flaw(FILE, cause))
    };
    let seconds = |number, key| checked(number, key).map(|it| it.map(Duration::from_secs_f64));
    let mib = |number, key| checked(number, key).map(|it| it.map(|mib| Bytes::mib(mib as u64)));
    for (number, key, most) in [
        (
            limits.compilation_memory,
            "compilation_memory",
            USUAL_MEMORY,
        ),
        (
            limits.validation_output,
            "validation_output",
            LARGEST_OUTPUT,
        ),
    ] {
        if mib(number, key)? > Some(most) {
            return Err(root.unsupported(FILE, &format!("`{key}` above {most}")));
        }
    }
    package.limits = StatedLimits {
        time: seconds(
            limits.time_limit.or(domjudge_time_limit(root)?),
            "time_limit",
        )?,
        memory: mib(limits.memory, "memory")?.or(Some(USUAL_MEMORY)),
        output: mib(limits.output, "output")?,
    };
    package.terms = PackageTerms {
        for_own_programs: StatedLimits {
            time: seconds(limits.validation_time, "validation_time")?
                .or(Some(USUAL_TIME_FOR_TOOLS)),
            memory: mib(limits.validation_memory, "validation_memory")?,
            output: None,
        },
        counts_all_output: version != FormatVersion::Legacy,
    };
    package.code_limit = checked(limits.code, "code")?.map(|kib| Bytes::kib(kib as u64));
    let compile_time = seconds(limits.compilation_time, "compilation_time")?;
    package.compile_time_limit =
        Some((compile_time.unwrap_or(USUAL_TIME_FOR_TOOLS)).min(LimitRules::LONGEST_TIME));

    let multipliers = limits.time_multipliers.unwrap_or_default();
    let multiplier = multipliers.ac_to_time_limit.or(limits.time_multiplier);
    let margin = multipliers.time_limit_to_tle.or(limits.time_safety_margin);
    let usual = match version {
        FormatVersion::Legacy => (5.0, 2.0),
        _ => (2.0, 1.5),
    };
    package.derivation = Some(Derivation {
        multiplier: checked(multiplier, "the time multiplier")?.unwrap_or(usual.0),
        safety_margin: checked(margin, "the safety margin")?.unwrap_or(usual.1),
        resolution: (seconds(limits.time_resolution, "time_resolution")?)
            .unwrap_or(Duration::from_secs(1)),
    });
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
