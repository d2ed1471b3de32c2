//! A package of Codeforces Polygon, standard or full, by its problem.xml.

mod element;
mod groups;

use std::path::{Path, PathBuf};
use std::time::Duration;

use roxmltree::Document;

use self::element::{Element, FILE};
use super::package::{Package, Test, TestInput, ValidatorArgs, mentions, obstacle};
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::model::note::ProblemNote;
use crate::model::{Scoring, Verdict};
use crate::problem::config::{Config, Invocation, LocalName, Pattern};
use crate::problem::layout::Submission;
use crate::problem::layout::submission::Requirement;
use crate::problem::site::CODEFORCES;

pub fn read(package: &mut Package, user: &Config) -> Result<()> {
    let root = &package.root.clone();
    let text = root.text(FILE)?;
    let document = Document::parse(&text).map_err(|error| root.flaw(FILE, error))?;
    let node = document.root_element();
    let problem = Element { node, root };
    refuse_the_unsupported(problem)?;
    package.site = Some(&CODEFORCES);

    let names = problem.all("names/name");
    let english = (names.iter()).find(|name| name.get("language") == Some("english"));
    let name = english.or(names.first()).and_then(|name| name.get("value"));
    package.problem.name = name.or(problem.get("short-name")).map(str::to_owned);
    package.problem.url = problem.get("url").map(str::to_owned);
    if root.has("files") {
        package
            .header_folders
            .push(dunce::canonicalize(root.join("files")?).unwrap_or_default());
    }

    let judging = problem.needed("judging")?;
    let stream = |attribute, standard| {
        let name = judging.get(attribute).filter(|name| *name != standard);
        let name = name.map(str::parse::<LocalName>).transpose();
        (name.map(|name| name.map(|name| name.0)))
            .map_err(|cause| judging.flaw(&format!("{attribute}: {cause}")))
    };
    package.problem.streams.input_file = stream("input-file", "stdin")?;
    package.problem.streams.output_file = stream("output-file", "stdout")?;
    read_programs(package, problem, user)?;

    let sets = judging.all("testset");
    let main = sets.iter().find(|set| set.get("name") == Some("tests"));
    let set = main.map_or_else(|| judging.needed("testset"), |set| Ok(*set))?;
    for other in sets.iter().filter(|other| other.node != set.node) {
        let name = other.get("name").unwrap_or_default();
        package
            .notes
            .push(ProblemNote::TestSetLeftOut(name.to_owned()));
    }
    let millis = set.needed("time-limit")?.limit()?;
    package.limits.time = Some(Duration::from_secs_f64(millis / 1000.0));
    package.limits.memory = Some(Bytes(set.needed("memory-limit")?.limit()? as u64));
    read_tests(package, problem, set, user)?;

    let is_percent = |element: Element<'_>| {
        const KEY: &str = "treat-points-from-checker-as-percent";
        element.get(KEY).or(element
            .get("value")
            .filter(|_| element.get("name") == Some(KEY)))
            == Some("true")
    };
    let mut settings = problem
        .all("properties/property")
        .into_iter()
        .chain([judging, set]);
    let full_marks = settings.any(is_percent).then_some(100.0);
    package.problem.full_marks = full_marks;
    package.scoring = groups::of(set, &package.tests)?.map(|whole| Scoring { whole, full_marks });
    let last = package
        .tests
        .last()
        .map(|test| &test.validator_args.for_all);
    for validator in &mut package.problem.validators {
        validator.args = last.cloned().unwrap_or_default();
    }
    // An old testlib.h takes these arguments for the names of files, so only a checker that asks
    // for its group is told.
    let asks = |path: &Path| {
        let words = ["--group", "--testset", "checker.group", "checker.testset"];
        words.iter().any(|word| mentions(path, word))
    };
    if let Some(checker) = package.problem.checker.as_mut().filter(|it| asks(&it.path)) {
        let name = set.get("name").unwrap_or("tests");
        let of_set = vec!["--testset".to_owned(), name.to_owned()];
        checker.args = last.filter(|it| !it.is_empty()).cloned().unwrap_or(of_set);
        let groups = package
            .tests
            .iter()
            .filter_map(|test| Some((test.group.clone()?, test.validator_args.for_all.clone())));
        package.problem.group_args = groups.collect();
    }
    add_extra_tags(package, problem);
    Ok(())
}

/// A solution may have a further tag for one group.
fn add_extra_tags(package: &mut Package, problem: Element<'_>) {
    let solutions = problem.all("assets/solutions/solution");
    for (submission, solution) in package.submissions.iter_mut().zip(solutions) {
        for extra in solution.all("extra-tags/extra-tag") {
            let Some(group) = extra.get("group") else {
                continue;
            };
            let tests = package.tests.iter();
            let tests = tests.filter(|test| test.group.as_deref() == Some(group));
            let pattern = Pattern::of_names(tests.map(|test| test.name.clone()));
            submission.requirements.push(Requirement {
                cases: Some((group.to_owned(), pattern)),
                ..of_tag(extra.get("tag").unwrap_or_default())
            });
        }
    }
}

fn of_tag(tag: &str) -> Requirement {
    use Verdict::*;
    match tag {
        "main" | "accepted" => Requirement::right(),
        "rejected" | "failed" => Requirement::wrong(),
        "wrong-answer" | "presentation-error" => Requirement::failing_by(&[WrongAnswer]),
        "time-limit-exceeded" => Requirement::failing_by(&[TimeLimit]),
        "memory-limit-exceeded" => Requirement::failing_by(&[MemoryLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Requirement::failing_by(&[TimeLimit, MemoryLimit])
        }
        "time-limit-exceeded-or-accepted" => Requirement::permitting(&[Accepted, TimeLimit]),
        _ => Requirement::default(),
    }
}

fn refuse_the_unsupported(problem: Element<'_>) -> Result<()> {
    let judging = problem.needed("judging")?;
    let graders = problem.all("files/resources/file/assets/asset");
    if judging.get("run-count").is_some_and(|count| count != "1") {
        Err(judging.unsupported("problems that run a solution twice (run-count)"))
    } else if let Some(asset) = graders.iter().find(|it| it.get("name") == Some("solution")) {
        Err(asset.unsupported("graders, which are compiled into each solution"))
    } else if let Some(scorer) = problem.first("assets/scorer") {
        Err(scorer.unsupported("a scorer"))
    } else if let Some(checker) = problem.first("assets/checker")
        && let Some(kind) = checker.get("type").filter(|kind| *kind != "testlib")
    {
        Err(checker.unsupported(&format!("checkers of the type `{kind}`")))
    } else {
        Ok(())
    }
}

fn read_programs(package: &mut Package, problem: Element<'_>, user: &Config) -> Result<()> {
    let essential = |path| {
        let read = |part: Element<'_>| match part.is_python_2() {
            true => Err(part.unsupported("Python 2")),
            false => package.essential(part.source()?, &user.languages),
        };
        problem.first(path).map(read).transpose()
    };
    let parts = (
        essential("assets/checker")?,
        essential("assets/interactor")?,
    );
    (package.problem.checker, package.problem.interactor) = parts;
    let obstacle_to = |part: Element<'_>| match part.is_python_2() {
        true => Ok(Some("judge does not support Python 2".to_owned())),
        false => part.source().map(|path| obstacle(&path, &user.languages)),
    };
    let validators = ["assets/validators/validator", "assets/validator"];
    for validator in validators.into_iter().flat_map(|path| problem.all(path)) {
        package.add_validator(validator.source()?, obstacle_to(validator)?);
    }

    let mut main = None;
    for solution in problem.all("assets/solutions/solution") {
        let (path, tag) = (solution.source()?, solution.get("tag").unwrap_or_default());
        let requirement = of_tag(tag);
        let obstacle = if requirement == Requirement::default() {
            Some(format!("its tag is `{tag}`"))
        } else {
            obstacle_to(solution)?
        };
        main = main.or((tag == "main" && obstacle.is_none()).then(|| path.clone()));
        package.submissions.push(Submission {
            obstacle,
            ..Submission::new(&path, requirement)
        });
    }
    package.choose_reference();
    package.problem.reference = main.or(package.problem.reference.take());
    Ok(())
}

fn read_tests(
    package: &mut Package,
    problem: Element<'_>,
    set: Element<'_>,
    user: &Config,
) -> Result<()> {
    let listed = set.all("tests/test");
    let count = set.first("test-count").map(Element::text);
    if listed.is_empty() || count.is_some_and(|count| count.parse() != Ok(listed.len())) {
        let cause = format!(
            "<tests> lists {}, where <test-count> is {}",
            listed.len(),
            count.unwrap_or("missing")
        );
        return Err(set.flaw(&cause));
    }
    let inputs = set.needed("input-path-pattern")?;
    for (number, test) in (1..).zip(listed) {
        let root = &package.root;
        let file = numbered(inputs, number)?;
        let input = match test.get("cmd").filter(|_| !root.has(&file)) {
            None => TestInput::File(root.join(&file)?),
            Some(command) => {
                let words = words_of(command);
                let generator =
                    package.essential(generator(problem, test, &words)?, &user.languages)?;
                let written = test.get("from-file").map(str::parse::<LocalName>);
                let written = written.transpose().map_err(|cause| test.flaw(&cause))?;
                let args = words[1..].to_vec();
                TestInput::Generated(Invocation { args, ..generator }, written.map(|name| name.0))
            }
        };
        let answer = set
            .first("answer-path-pattern")
            .map(|pattern| numbered(pattern, number));
        let answer = answer.transpose()?.filter(|answer| root.has(answer));
        if answer.is_none() && package.problem.reference.is_none() {
            return Err(test.flaw("this test has no answer, and no main solution can give one"));
        }
        let group = test.get("group");
        let for_all = group.map(|group| {
            [
                "--testset",
                set.get("name").unwrap_or("tests"),
                "--group",
                group,
            ]
            .map(str::to_owned)
        });
        package.tests.push(Test {
            name: format!("{number:02}"),
            input,
            answer: answer.map(|answer| root.path.join(answer)),
            group: group.map(str::to_owned),
            validator_args: ValidatorArgs {
                for_all: for_all.into_iter().flatten().collect(),
                ..ValidatorArgs::default()
            },
        });
    }
    Ok(())
}

/// Only double quotes are special: `#`, `'` and `\` are a generator's own.
fn words_of(command: &str) -> Vec<String> {
    let (mut words, mut is_quoted) = (vec![None::<String>], false);
    for each in command.chars() {
        let last = words.len() - 1;
        is_quoted ^= each == '"';
        match each {
            _ if each.is_whitespace() && !is_quoted => words.push(None),
            '"' => _ = words[last].get_or_insert_default(),
            _ => words[last].get_or_insert_default().push(each),
        }
    }
    words.into_iter().flatten().collect()
}

/// A command can only name one of the package's own programs. No shell sees it.
fn generator(problem: Element<'_>, test: Element<'_>, words: &[String]) -> Result<PathBuf> {
    let name = words.first().map_or("", String::as_str);
    let is_named = |executable: &Element<'_>| {
        let path = executable
            .first("source")
            .and_then(|source| source.get("path"));
        path.and_then(|path| Path::new(path).file_stem())
            == Some(name.trim_end_matches(".exe").as_ref())
    };
    let found = problem
        .all("files/executables/executable")
        .into_iter()
        .find(is_named);
    let missing = || test.flaw(&format!("the package has no generator named `{name}`"));
    match found.ok_or_else(missing)? {
        old if old.is_python_2() => Err(old.unsupported("Python 2")),
        generator => generator.source(),
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: Element<'_>, number: usize) -> Result<String> {
    let filled = pattern.text().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = format!("0{width}").parse::<u8>().ok()?.into();
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| pattern.flaw("a path pattern needs a number, as in tests/%02d"))
}
