//! The `submissions` folder of a Kattis package, and what is asked of each program in it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::common::{FormatVersion, names_in, programs_in, word};
use crate::base::error::Result;
use crate::language::LanguageConfig;
use crate::model::Verdict::{self, *};
use crate::model::{Group, Member};
use crate::problem::config::{Config, Pattern};
use crate::problem::layout::Submission;
use crate::problem::layout::package::{Package, is_code_of, obstacle};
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
    for folder in names_in(package, "submissions", version)? {
        if !root.path.join("submissions").join(&folder).is_dir() {
            continue;
        }
        for path in programs_in(package, &format!("submissions/{folder}"), version)? {
            let name = format!(
                "{folder}/{}",
                path.file_name().unwrap_or_default().display()
            );
            let mut requirement = of_folder(&folder, version);
            // Before 2025, only these two folders bore on the time limit.
            requirement.is_untimed = version != FormatVersion::Current
                && !matches!(&*folder, "accepted" | "time_limit_exceeded");
            let mut submission = Submission::new(&path, requirement);
            submission.obstacle = obstacle(&path, &user.languages);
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
                apply(table, place, &mut submission, &user.languages).map_err(flaw)?;
            }
            let asks_nothing = |it: &Requirement| {
                let is_untimed = it.is_untimed;
                *it == Requirement {
                    is_untimed,
                    ..Requirement::default()
                }
            };
            if submission.requirements.iter().all(asks_nothing) {
                submission.obstacle = Some(format!("nothing says what `{folder}` asks of it"));
            }
            package.submissions.push(submission);
        }
    }
    Ok(())
}

/// A score can be asked only of what has one.
pub fn check_scores(package: &Package) -> Result<()> {
    fn has_group(group: &Group, pattern: &Pattern) -> bool {
        group.members.iter().any(|member| {
            matches!(member, Member::Group(it) if pattern.names(&it.name) || has_group(it, pattern))
        })
    }
    let requirements = package.submissions.iter().flat_map(|it| &it.requirements);
    for requirement in requirements.filter(|it| matches!(it.score, Some(ScoreWanted::Between(..))))
    {
        let cause = match (&package.scoring, &requirement.cases) {
            (None, _) => "`score` is only for a scoring problem".to_owned(),
            (Some(scoring), Some((name, pattern))) if !has_group(&scoring.whole, pattern) => {
                format!("`score` is given for `{name}`, which names no group that has one")
            }
            _ => continue,
        };
        return Err(package.root.flaw(FILE, cause));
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
            score: Some(ScoreWanted::Partial { best: None }),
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
    languages: &[LanguageConfig],
) -> Result<(), String> {
    let is_untimed = table
        .get("use_for_time_limit")
        .is_some_and(|it| *it == false);
    submission.requirements[place].is_untimed |= is_untimed;
    for (key, value) in table {
        let requirement = &mut submission.requirements[place];
        match (key.as_str(), value) {
            ("authors" | "model_solution", _) | ("use_for_time_limit", Value::Bool(_)) => {}
            ("use_for_time_limit", _) => {
                let implied = match value.as_str() {
                    Some("lower") => {
                        Requirement::permitting(&[&[Accepted, WrongAnswer][..], &CRASHES].concat())
                    }
                    Some("upper") => Requirement {
                        required: Some(vec![TimeLimit]),
                        ..Requirement::default()
                    },
                    _ => return Err(format!("{value} is no value of use_for_time_limit")),
                };
                let cases = requirement.cases.clone();
                submission
                    .requirements
                    .push(Requirement { cases, ..implied });
            }
            ("message", _) => requirement.message = word(value).filter(|it| !it.is_empty()),
            ("permitted", _) => requirement.permitted = Some(verdicts(value)?),
            ("required", _) => requirement.required = Some(verdicts(value)?),
            ("score", _) => requirement.score = Some(score(value)?),
            ("language", Value::String(code)) => {
                let mut files = walkdir::WalkDir::new(&submission.path)
                    .into_iter()
                    .flatten();
                let language = files.find_map(|it| LanguageConfig::of(it.path(), languages));
                if !language.is_some_and(|language| is_code_of(code, language)) {
                    submission.obstacle = Some(format!(
                        "its `language` is {code}, and judge goes by its extension"
                    ));
                }
            }
            ("entrypoint", Value::String(file)) if submission.path.join(file).is_file() => {
                submission.path.push(file);
            }
            // A single file has one place to start.
            ("entrypoint", _) if submission.path.is_file() => {}
            ("entrypoint", _) => {
                submission.obstacle = Some(format!("its `entrypoint`, {value}, is no file of it"));
            }
            (cases, Value::Object(inner)) if requirement.cases.is_none() => {
                submission.requirements.push(Requirement {
                    cases: Some((cases.to_owned(), Pattern::new(cases)?)),
                    is_untimed,
                    ..Requirement::default()
                });
                apply(
                    inner,
                    submission.requirements.len() - 1,
                    submission,
                    languages,
                )?;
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
