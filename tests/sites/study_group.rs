//! Packages with no reference, `--vote`, and the budget of a run.

use judge::base::budget::package::CASES_TIME;
use serde_json::Value;

use crate::support::*;
use crate::{ECHO, project_of, settings_of};

const GENERATOR: &str = "import sys\nprint(int(sys.argv[1]) % 50)";
const VOTE: &str = "run all --vote --input-format input.format --cases 20 --format json";

fn wrong_from_5(by: i32) -> String {
    format!("n = int(input())\nprint(n + (n >= 5) * {by})")
}

fn verdicts(ran: &Ran) -> String {
    let results = ran.json()["results"].as_array().unwrap().clone();
    let verdict = |result: &Value| text(&result["verdict"]).to_owned();
    results.iter().map(verdict).collect::<Vec<_>>().join(" ")
}

fn candidates(sources: [&str; 3]) -> Project {
    project_of(&[
        ("input.format", "n: 1..99"),
        ("all/a.py", sources[0]),
        ("all/b.py", sources[1]),
        ("all/c.py", sources[2]),
    ])
}

#[test]
fn a_candidate_that_is_outvoted_is_rejected_with_a_shrunk_input_and_the_votes() {
    let project = candidates([ECHO, &wrong_from_5(1), ECHO]);
    let ran = project.judge(VOTE).exits(1);
    assert_eq!(verdicts(&ran), "AC WA AC");
    assert_eq!(ran.results()[1]["failure"]["minimal"]["input"], "5\n");
    assert_has(notes(&ran.results()[1]), "2 of 3 candidates");
    assert_eq!(
        verdicts(&project.judge(&format!("{VOTE} --shard 2/3"))),
        "WA"
    );
}

#[test]
fn with_no_majority_there_is_no_verdict_and_with_a_checker_no_vote() {
    let project = candidates([ECHO, &wrong_from_5(1), &wrong_from_5(2)]);
    let ran = project.judge(VOTE).exits(3).says("no majority");
    assert_eq!(verdicts(&ran), "ERROR ERROR ERROR");
    project.write("any.sh", "exit 0");
    (project.judge(&format!("{VOTE} --checker any.sh")).exits(0)).says("There was no vote");
}

#[test]
fn those_who_fail_a_sample_or_never_print_outvote_nobody() {
    let project = candidates([ECHO, "", ""]);
    assert_eq!(verdicts(&project.judge(VOTE)), "ERROR ERROR ERROR");
    project.write("cases/1.in", "1");
    project.write("cases/1.out", "1");
    let ran = project.judge(&format!("{VOTE} --cases-dir cases"));
    assert_eq!(verdicts(&ran), "AC WA WA");
}

#[test]
fn a_voter_has_no_more_reach_than_a_candidate() {
    let project = candidates([ECHO; 3]);
    let secret = project.write("private/secret", "SECRET");
    for name in ["all/b.py", "all/c.py"] {
        project.write(
            name,
            format!("try: print(open({secret:?}).read())\nexcept OSError: {ECHO}"),
        );
    }
    let ran = project.judge(&format!("{VOTE} --sandbox require"));
    assert_eq!(verdicts(&ran), "AC AC AC");
}

#[test]
fn a_package_with_no_reference_is_held_to_its_limits_and_an_empty_one_is_passed_over() {
    let project = project_of(&[
        ("boj/1000/metadata.yaml", ""),
        ("boj/1000/generator.py", GENERATOR),
        ("boj/1001/metadata.yaml", ""),
        ("boj/1002/metadata.yaml", ""),
        ("boj/1002/generator.py", "1 / 0"),
        ("all/a/1000.py", ECHO),
        ("all/b/1000.py", "print(1 // (int(input()) - 3))"),
        ("all/b/1001.py", ECHO),
        ("all/b/1002.py", ECHO),
        ("never.sh", "exit 1"),
    ]);
    let flags = "--cases 5 --no-shrink --format json";
    let ran = project
        .judge(&format!("run all --library boj {flags}"))
        .exits(3);
    assert_eq!(verdicts(&ran), "AC RE ERROR");
    assert_eq!(ran.json()["results"][0]["answers_checked"], false);
    ran.says("1001 has no test").says("generator.py failed");
    let line = format!("run all/a --package boj/1000 --checker never.sh {flags}");
    project.judge(&line).exits(0);
}

#[test]
fn the_cases_of_a_package_end_with_its_budget_unless_a_count_was_asked_for() {
    let project = project_of(&[
        ("p/metadata.yaml", ""),
        ("p/generator.py", GENERATOR),
        ("p/correct.py", ECHO),
    ]);
    let mut settings = settings_of(&project, "p").unwrap();
    assert_eq!(settings.budget(), Some(CASES_TIME));
    settings.options.quota.count = Some(1000);
    assert_eq!(settings.budget(), None);

    // A build is charged a second whatever it takes, so a large budget is cheap to spend.
    for generator in 0..CASES_TIME.as_secs() + 5 {
        project.write(format!("p/generator_{generator}.sh"), "echo $1");
    }
    project.write("p/sample_1.in", "1");
    let result = project.result("p/correct.py --package p");
    assert!(result["cases_run"].as_u64() < Some(100), "{result:#}");
    assert_has(notes(&result), "of 1,001 cases were run");
}
