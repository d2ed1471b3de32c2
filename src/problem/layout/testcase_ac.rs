//! A problem of testcase.ac, as its `testcase/FORMAT.en.md` describes it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::package::{Package, Test, TestInput, obstacle, positive};
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::model::note::ProblemNote;
use crate::problem::config::Config;
use crate::problem::layout::Submission;
use crate::problem::layout::submission::Requirement;
use crate::problem::site::{BAEKJOON, SiteRules, TESTCASE_AC};

const METADATA: &str = "metadata.yaml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    external_link: Option<String>,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<f64>,
    is_special_judge: bool,
    output_only: bool,
    codes: Option<BTreeMap<String, String>>,
}

fn has_role(name: &str, role: &str) -> bool {
    let rest = name.strip_prefix(role);
    rest.is_some_and(|rest| rest.starts_with(['_', '.'])) && name.contains('.')
}

pub fn has_a_solution(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| has_role(&entry.file_name().to_string_lossy(), "correct"))
}

pub fn read(package: &mut Package, user: &Config) -> Result<()> {
    let root = package.root.clone();
    let metadata: Metadata = root.yaml(METADATA)?;
    let limit = |number: Option<f64>, default, key| {
        positive(number.unwrap_or(default), key).map_err(|cause| root.flaw(METADATA, cause))
    };
    // The site's runner takes a limit of 0 as one that is not set, and has defaults of its own.
    let unless_zero = |limit: Option<f64>, then| limit.map(|it| if it == 0.0 { then } else { it });
    let millis = limit(
        unless_zero(metadata.time_limit_ms, 2000.0),
        2000.0,
        "timeLimitMs",
    )?;
    let mib = limit(
        unless_zero(metadata.memory_limit_mb, 1024.0),
        256.0,
        "memoryLimitMb",
    )?;
    package.limits.time = Some(Duration::from_secs_f64(millis / 1000.0));
    package.limits.memory = Some(Bytes((mib * 1024.0 * 1024.0) as u64));
    let is_of_baekjoon = *SiteRules::of_address(metadata.external_link.as_deref()) == BAEKJOON
        || root.real.parent().is_some_and(|it| it.ends_with("boj"));
    package.site = Some(if is_of_baekjoon {
        &BAEKJOON
    } else {
        &TESTCASE_AC
    });
    package.problem.name = metadata.title;
    package.problem.url = metadata.external_link;
    package.header_folders.extend(testlib_above(&root.real));
    package.generators_are_tests = true;

    let names = root.names_in("")?;
    let answer_to = |name: &str| {
        let answer = match has_role(name, "singlegen") {
            true => format!("{name}.out"),
            false => name.replacen(".in", ".out", 1),
        };
        (answer != name && names.contains(&answer)).then_some(answer)
    };
    let answers: Vec<String> = names.iter().filter_map(|name| answer_to(name)).collect();
    for name in names.iter().filter(|name| !answers.contains(name)) {
        let path = root.path.join(name);
        let test = |input| Test {
            name: name.strip_suffix(".in").unwrap_or(name).to_owned(),
            input,
            answer: answer_to(name).map(|answer| root.path.join(answer)),
            ..Test::default()
        };
        let language = metadata.codes.as_ref().and_then(|codes| codes.get(name));
        let submission = |requirement| Submission {
            obstacle: match language {
                Some(tag) if tag == "pypy3" => Some("it is meant for PyPy".to_owned()),
                _ => obstacle(&path, &user.languages),
            },
            ..Submission::new(&path, requirement)
        };
        if has_role(name, "correct") {
            package.submissions.push(submission(Requirement::right()));
        } else if has_role(name, "rejected") {
            package.submissions.push(submission(Requirement::wrong()));
        } else if has_role(name, "generator") {
            if package.can_use(&path, &user.languages) {
                package.problem.generators.push(path.into());
            }
        } else if has_role(name, "singlegen") {
            if package.can_use(&path, &user.languages) {
                (package.tests).push(test(TestInput::Generated(path.into(), None)));
            }
        } else if name == "validator.cpp" {
            package.problem.validators.push(path.into());
        } else if name == "checker.cpp" {
            package.problem.checker = Some(path.into());
        } else if (name.starts_with("validator.") || name.starts_with("checker."))
            && obstacle(&path, &user.languages).is_none()
        {
            return Err(root.unsupported(
                name,
                "a validator or a checker that is no .cpp file in this layout",
            ));
        } else if name.starts_with("testcase") || name.contains(".in") {
            package.tests.push(test(TestInput::File(path)));
        } else if name.contains(".out") {
            package.notes.push(ProblemNote::AnswerWithoutInput(path));
        }
    }
    if metadata.output_only {
        package.problem.generators.clear();
        package.problem.validators.clear();
        package.tests = vec![Test {
            name: "no input".to_owned(),
            ..Test::default()
        }];
    }
    package.tests.sort_by_key(|test| {
        let is_generated = matches!(test.input, TestInput::Generated(..));
        (!test.name.starts_with("sample"), is_generated)
    });
    package.lacks_checker = metadata.is_special_judge && package.problem.checker.is_none();
    package.choose_reference();
    if package.problem.reference.is_none() {
        // One that is meant for PyPy still gives right answers.
        let mut right = package.submissions.iter().filter(|one| one.is_right());
        let usable = right.find(|one| obstacle(&one.path, &user.languages).is_none());
        package.problem.reference = usable.map(|one| one.path.clone());
    }
    if package.problem.reference.is_none() {
        package.notes.push(ProblemNote::NoUsableSolution);
    }
    Ok(())
}

/// The collection keeps one testlib.h for all its problems.
fn testlib_above(problem: &Path) -> Option<PathBuf> {
    let mut places = (problem.ancestors()).map(|folder| folder.join("third_party/testlib"));
    places.find(|place| {
        let header = place.join("testlib.h");
        dunce::canonicalize(&header).is_ok_and(|real| real == header)
    })
}
