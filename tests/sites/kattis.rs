//! The Kattis problem package format, clause by clause.

use std::time::Duration;

use judge::input::schedule::Patience;

use crate::support::*;
use crate::{ECHO, project_of, settings_of};

const CURRENT: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 2\n";
const LEGACY_SCORED: &str = "type: scoring\nlimits:\n  time_limit: 2\n";
const VERIFY: &str = "verify p --cases 0 --no-sanitize";

/// The problem of repeating a number, with `more` files.
fn package(yaml: &str, more: &[(&str, &str)]) -> Project {
    let project = project_of(&[
        ("p/problem.yaml", yaml),
        ("p/data/secret/g1/1.in", "1\n"),
        ("p/data/secret/g1/1.ans", "1\n"),
        ("p/submissions/accepted/a.py", ECHO),
    ]);
    for (name, content) in more {
        project.write(format!("p/{name}"), content);
    }
    project
}

fn busy_for(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}: pass\n{ECHO}")
}

#[test]
fn what_the_format_and_its_tools_allow_is_read() {
    let project = package(
        &format!(
            "{CURRENT}  validation_time: 90\nverified: Ann\ncomment: fine\nconstants: {{n: 1}}"
        ),
        &[
            ("data/secret/g1/1.yaml", "description: '{{n}}'"),
            ("data/secret/g1/1 copy.in", "1\n"),
            ("data/secret/testdata.yaml", "grader_flags: no_errors"),
            ("output_validator/v.py3", "exit(42)"),
        ],
    );
    let limits = settings_of(&project, "p").unwrap().limits();
    assert_eq!(
        limits.of_trusted(Patience::Generous).cpu,
        Duration::from_secs(90)
    );
    project.judge(VERIFY).exits(0).says("1 copy.in");
}

#[test]
fn what_cannot_be_done_is_refused_by_its_key() {
    for (yaml, file, content, key) in [
        ("  compilation_memory: 9000", "x", "", "compilation_memory"),
        ("  validation_output: 9000", "x", "", "validation_output"),
        (
            "constants: {n: 1}",
            "data/secret/test_group.yaml",
            "output_validator_args: ['{{n}}']",
            "constants",
        ),
        (
            "",
            "data/testdata.yaml",
            "grader_flags: always_accept",
            "always_accept",
        ),
        (
            "",
            "submissions/submissions.yaml",
            "accepted: {score: 1}",
            "`score`",
        ),
    ] {
        let project = package(&format!("{CURRENT}{yaml}"), &[(file, content)]);
        assert_has(settings_of(&project, "p").err().unwrap().to_string(), key);
    }
    for (yaml, key) in [("languages: [cpp]", "`languages`"), ("  code: 1", "`code`")] {
        let project = package(&format!("{CURRENT}{yaml}"), &[]);
        project.write("a.py", format!("{ECHO}{}", "#".repeat(2000)));
        project.judge("run a.py --package p").exits(2).says(key);
        project.write("b.cpp", "int main() { return 1; }");
        let both = "run a.py b.cpp --package p --no-sanitize --no-shrink";
        project.judge(both).says("ERROR a.py").says("RE b.cpp");
    }
}

#[test]
fn tests_reach_validators_as_their_bytes_and_programs_find_their_own_files() {
    let project = package(
        CURRENT,
        &[
            (
                "input_validators/v/__main__.py",
                "import sys\nexit(42 if sys.stdin.buffer.read() == open('valid.txt', 'rb').read() else 43)",
            ),
            ("input_validators/v/valid.txt", "1\n"),
            (
                "submissions/accepted/b/__main__.py",
                "print(open('table.txt').read())",
            ),
            ("submissions/accepted/b/table.txt", "1"),
            ("data/invalid_input/crlf.in", "1\r\n"),
            ("data/invalid_input/bom.in", "\u{feff}1\n"),
        ],
    );
    project.judge(VERIFY).exits(0);
    project.write("p/data/secret/g1/1.in", "1\r\n");
    project
        .judge(VERIFY)
        .exits(1)
        .says("secret/g1/1 is invalid");
}

#[test]
fn the_output_that_a_sample_shows_must_be_right() {
    let sample = [
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("data/sample/1.out", "2\n"),
    ];
    (package(CURRENT, &sample).judge(VERIFY).exits(1)).says("output sample/1 is rejected");
}

#[test]
fn standard_error_counts_as_output_and_only_ascii_has_case() {
    let project = package(&format!("{CURRENT}  output: 1"), &[]);
    project.write(
        "a.py",
        format!("import sys\nsys.stderr.write('x' * 2_000_000)\n{ECHO}"),
    );
    assert_eq!(project.verdict("a.py --package p --no-shrink"), "OLE");
    let comparison = settings_of(&project, "p")
        .unwrap()
        .config
        .problem
        .comparison
        .unwrap();
    assert!(comparison.accepts(b"Yes", b"yES"));
    assert!(!comparison.accepts("É".as_bytes(), "é".as_bytes()));
}

#[test]
fn a_validators_exit_code_is_its_verdict_and_its_message_can_be_asked_for() {
    let validator = "import sys, traceback\ntry: int(input())\nexcept ValueError:\n  traceback.print_exc()\n  open(sys.argv[3] + 'judgemessage.txt', 'w').write('no number')\n  exit(43)\nexit(42)";
    let project = package(
        CURRENT,
        &[
            ("output_validator/v.py", validator),
            ("submissions/wrong_answer/x.py", "print('x')"),
            (
                "submissions/submissions.yaml",
                "wrong_answer: {message: no number}",
            ),
        ],
    );
    project.judge(VERIFY).exits(0);
    project.write(
        "p/submissions/submissions.yaml",
        "'wrong_answer/{w, x}.py': {message: too large}",
    );
    project.judge(VERIFY).exits(1).says("too large");
}

#[test]
fn a_score_is_asked_of_the_group_that_a_pattern_names_and_cannot_pass_its_bound() {
    let project = package(
        &format!("{CURRENT}type: scoring"),
        &[
            (
                "data/secret/g1/test_group.yaml",
                "max_score: 40\nscore_aggregation: sum",
            ),
            (
                "submissions/submissions.yaml",
                "accepted:\n  secret/*1: {score: 40}",
            ),
            (
                "data/secret/g2/test_group.yaml",
                "max_score: 60\nscore_aggregation: sum",
            ),
            ("data/secret/g2/1.in", "2\n"),
            ("data/secret/g2/1.ans", "2\n"),
        ],
    );
    project.judge(VERIFY).exits(0);
    let run = "run p/submissions/accepted/a.py --package p";
    project.write(
        "p/data/secret/g2/test_group.yaml",
        "max_score: 70\nscore_aggregation: sum",
    );
    project.judge(run).exits(3).says("a score of 110");
    project.write(
        "p/output_validator/v.py",
        "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('250')\nexit(42)",
    );
    project.judge(run).exits(3).says("a score of 250");
}

#[test]
fn a_partial_submission_is_accepted_as_a_whole_and_not_with_the_best_score() {
    let zero = [
        (
            "data/testdata.yaml",
            "range: 0 100\ngrader_flags: always_accept\naccept_score: 100",
        ),
        ("submissions/partially_accepted/z.py", "print(7)"),
    ];
    let project = package(LEGACY_SCORED, &zero);
    project.judge(VERIFY).exits(0);
    project.write("p/data/testdata.yaml", "range: 0 100\naccept_score: 100");
    project.judge(VERIFY).exits(1).says("rejects it as a whole");

    let scored = [
        ("data/testdata.yaml", "range: 1 7"),
        (
            "output_validators/v.py",
            "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)",
        ),
        zero[1],
    ];
    for (objective, exit) in [("min", 0), ("max", 1)] {
        let yaml =
            format!("{LEGACY_SCORED}validation: custom score\ngrading: {{objective: {objective}}}");
        package(&yaml, &scored).judge(VERIFY).exits(exit);
    }
}

#[test]
fn an_ignored_sample_has_no_part_in_the_verdict() {
    let project = package(
        LEGACY_SCORED,
        &[
            ("data/testdata.yaml", "grader_flags: ignore_sample"),
            ("data/sample/1.in", "5\n"),
            ("data/sample/1.ans", "5\n"),
        ],
    );
    project.write("one.py", "print(1)");
    project
        .judge("run one.py --package p")
        .exits(0)
        .says("ignore_sample");
    project.judge("test one.py --package p").exits(1);
}

#[test]
fn a_rule_for_one_group_bounds_the_derived_limit() {
    let project = package(
        "problem_format_version: 2025-09",
        &[
            ("submissions/part/slow.py", &busy_for(0.6)),
            (
                "submissions/submissions.yaml",
                "part:\n  secret/g1: {permitted: [AC]}",
            ),
        ],
    );
    let ran = project.judge("run p/submissions/accepted/a.py --package p --format json");
    assert!(ran.json()["time_limit_ms"].as_f64() >= Some(2000.0));
}

#[test]
fn a_time_limit_that_does_not_keep_its_margins_is_remarked_on() {
    let project = package(
        "problem_format_version: 2025-09\nlimits:\n  time_limit: 0.5\n  time_multipliers: {ac_to_time_limit: 1000, time_limit_to_tle: 10}",
        &[("submissions/time_limit_exceeded/t.py", &busy_for(0.55))],
    );
    (project.judge(VERIFY).exits(0))
        .says("1000 times that")
        .says("less than 10 times");
}
