//! The `submissions` folder of a Kattis package, and what is asked of each program in it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::common::{FormatVersion, programs_in};
use crate::base::error::Result;
use crate::model::Verdict::{self, *};
use crate::model::note::ProblemNote;
use crate::problem::config::{Config, Pattern};
use crate::problem::layout::Submission;
use crate::problem::layout::package::{Package, obstacle};
use crate::problem::layout::submission::{Requirement, ScoreWanted};

const FILE: &str = "submissions/submissions.yaml";
/// Kattis calls all of these a run-time error.
const CRASHES: [Verdict; 3] = [RuntimeError, MemoryLimit, OutputLimit];

type RequirementTable = serde_json::Map<String, Value>;

pub fn read(package: &mut Package, version: FormatVersion, user: &Config) -> Result<()> {
    let root = &package.root.clone();
    let flaw = |cause| root.flaw(FILE, cause);
    let tables: BTreeMap<String, Option<RequirementTable>> = root.yaml(FILE)?;
    let mut entries = Vec::new();
    for (key, table) in &tables {
        entries.extend(
            (table.as_ref())
                .map(|table| Pattern::new(key).map(|it| (key, it, table)))
                .transpose()
                .map_err(flaw)?,
        );
    }
    for folder in root.names_in("submissions")? {
        if !root.path.join("submissions").join(&folder).is_dir() {
            continue;
        }
        for path in programs_in(root, &format!("submissions/{folder}"))? {
            let name = format!(
                "{folder}/{}",
                path.file_name().unwrap_or_default().display()
            );
            let mut submission = Submission::new(&path, of_folder(&folder, version));
            submission.obstacle = obstacle(&path, &user.languages);
            let mut counts = None;
            for (key, _, table) in entries.iter().filter(|(_, it, _)| it.matches(&name)) {
                // The folder's own name changes its rule, and any other pattern adds one.
                if **key != folder {
                    submission.requirements.push(Requirement::default());
                }
                let place = if **key == folder {
                    0
                } else {
                    submission.requirements.len() - 1
                };
                apply(table, place, &mut submission, &mut package.notes).map_err(flaw)?;
                counts = table.get("use_for_time_limit").or(counts);
            }
            let asks_nothing = |it: &Requirement| *it == Requirement::default();
            if submission.requirements.iter().all(asks_nothing) {
                submission.obstacle = Some(format!("nothing says what `{folder}` asks of it"));
            }
            submission.bounds_time_limit = match counts {
                Some(value) if *value != true => value == "lower",
                _ if version == FormatVersion::Current => submission.must_be_in_time(),
                _ => folder == "accepted",
            };
            package.submissions.push(submission);
        }
    }
    Ok(())
}

fn of_folder(folder: &str, version: FormatVersion) -> Requirement {
    let is_strict = version == FormatVersion::Current;
    match folder {
        "accepted" => Requirement::right(),
        "rejected" => Requirement::wrong(),
        "wrong_answer" => Requirement::failing_by(&[WrongAnswer]),
        "time_limit_exceeded" if is_strict => Requirement::failing_by(&[TimeLimit]),
        "time_limit_exceeded" => Requirement {
            required: Some(vec![TimeLimit]),
            ..Requirement::permitting(&[Accepted, TimeLimit, WrongAnswer])
        },
        "run_time_error" if is_strict => Requirement::failing_by(&CRASHES),
        "run_time_error" => Requirement {
            required: Some(CRASHES.into()),
            ..Requirement::default()
        },
        "brute_force" => Requirement::failing_by(&[&[TimeLimit][..], &CRASHES].concat()),
        "partially_accepted" => Requirement {
            score: Some(ScoreWanted::Partial),
            ..Requirement::default()
        },
        _ => Requirement::default(),
    }
}

/// Lays `table` over the submission's requirement at `place`.
fn apply(
    table: &RequirementTable,
    place: usize,
    submission: &mut Submission,
    notes: &mut Vec<ProblemNote>,
) -> Result<(), String> {
    for (key, value) in table {
        let requirement = &mut submission.requirements[place];
        match (key.as_str(), value) {
            ("authors" | "model_solution" | "use_for_time_limit", _) => {}
            ("permitted", _) => requirement.permitted = Some(verdicts(value)?),
            ("required", _) => requirement.required = Some(verdicts(value)?),
            ("score", _) => requirement.score = Some(score(value)?),
            ("language", _) if value == "python2" => {
                submission.obstacle = Some("judge does not support Python 2".to_owned());
            }
            ("language", _) => {}
            ("entrypoint", Value::String(file)) if submission.path.join(file).is_file() => {
                submission.path.push(file);
            }
            ("entrypoint" | "message", _) => {
                notes.push(ProblemNote::KeyNotEnforced {
                    key: key.clone(),
                    submission: Some(submission.path.clone()),
                });
            }
            (cases, Value::Object(inner)) if requirement.cases.is_none() => {
                submission.requirements.push(Requirement {
                    cases: Some((cases.to_owned(), Pattern::new(cases)?)),
                    ..Requirement::default()
                });
                apply(inner, submission.requirements.len() - 1, submission, notes)?;
            }
            _ => return Err(format!("unknown key `{key}`")),
        }
    }
    Ok(())
}

fn verdicts(list: &Value) -> Result<Vec<Verdict>, String> {
    let names = list
        .as_array()
        .map_or(std::slice::from_ref(list), Vec::as_slice);
    let each = names.iter().map(|name| match name.as_str() {
        Some("AC") => Ok(&[Accepted][..]),
        Some("WA") => Ok(&[WrongAnswer][..]),
        Some("TLE") => Ok(&[TimeLimit][..]),
        Some("RTE") => Ok(&CRASHES[..]),
        _ => Err(format!("{name} is none of AC, WA, TLE and RTE")),
    });
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

fn score(value: &Value) -> Result<ScoreWanted, String> {
    let end = |place| value.get(place).unwrap_or(value).as_f64();
    let range = end(0)
        .zip(end(1))
        .map(|(least, most)| ScoreWanted::Between(least, most));
    range.ok_or_else(|| format!("a score is a number or a list of two, not {value}"))
}
