//! `--package`, groups and scores, `judge verify` and `judge gen --kill`.

use serde_json::{Value, json};

use crate::support::*;

const BOJ: &str = "testcase/boj/1000";

/// A copy of a folder of tests/packages, as `p`.
fn project_with(package: &str) -> Project {
    let project = Project::new();
    let folder = repository("tests/packages").join(package);
    project.tool("cp", ["-R".as_ref(), folder.as_os_str(), "p".as_ref()]);
    project.write("sum.py", SUM_IN_PYTHON);
    project
}

fn replace(project: &Project, file: &str, old: &str, new: &str) {
    assert_has(project.read(file), old);
    project.write(file, project.read(file).replace(old, new));
}

/// Such as `small.py WA 30`, for each result.
fn outcomes(ran: &Ran) -> Vec<String> {
    let outcome = |result: &Value| {
        let name = text(&result["candidate"]).rsplit('/').next().unwrap();
        let score = result["score"].as_f64().map(|score| format!(" {score}"));
        format!(
            "{name} {}{}",
            text(&result["verdict"]),
            score.unwrap_or_default()
        )
    };
    ran.results().iter().map(outcome).collect()
}

#[test]
fn a_testcase_ac_problem_gives_a_minimal_counterexample_that_can_be_shown_again() {
    let project = project_with("testcase-ac");
    let flags = format!("--package p/{BOJ} --format json --cases 4");
    let ran = project.judge(&format!("run sum.py {flags}")).exits(0);
    assert_eq!(ran.json()["time_limit_ms"], 1500.0);
    let result = ran.result();
    assert_eq!(
        (text(&result["problem"]), &result["cases_run"]),
        ("A+B", &json!(7))
    );

    let ran = project
        .judge(&format!("run p/{BOJ}/rejected_small.py {flags}"))
        .exits(1);
    let failure = &ran.result()["failure"];
    assert_eq!(failure["minimal"]["input"], "10 1\n");
    project
        .judge(&text(&failure["reproduce"])["judge ".len()..])
        .exits(1)
        .says("Wrong answer");

    project.write("padded.py", "print('', sum(map(int, input().split())))");
    assert_eq!(
        project.verdict(&format!("padded.py --package p/{BOJ} --no-shrink")),
        "WA"
    );
    project.judge(&format!("verify p/{BOJ} --cases 4")).exits(0);
    project
        .judge(&format!("solve p/{BOJ}/testcase_1.txt --package p/{BOJ}"))
        .exits(0)
        .says("8");
    project
        .judge(&format!("test sum.py --package p/{BOJ}"))
        .exits(0)
        .says("singlegen_top.py");
}

#[test]
fn a_slow_language_gets_baekjoons_allowance_unless_a_flag_sets_the_limit() {
    let project = project_with("testcase-ac");
    replace(
        &project,
        &format!("p/{BOJ}/metadata.yaml"),
        "Mb: 128",
        "Mb: 32",
    );
    project.write(
        "large.py",
        format!("held = b'x' * 40_000_000\n{SUM_IN_PYTHON}"),
    );
    let line = format!("large.py --package p/{BOJ} --cases 0 --no-shrink");
    project.assert_accepts(&line);
    assert_eq!(
        project.verdict(&format!("{line} --memory-limit 32MiB")),
        "MLE"
    );
}

#[test]
fn without_a_right_solution_the_samples_and_the_limits_still_count() {
    let project = project_with("testcase-ac");
    project.tool("sh", ["-c", &format!("rm p/{BOJ}/correct_*")]);
    let flags = format!("--package p/{BOJ} --format json --cases 4 --no-shrink");
    let ran = project.judge(&format!("run sum.py {flags}")).exits(0);
    assert_has(notes(&ran.json()), "it has no correct_* solution");
    project.write("zero.py", "print(0)");
    let ran = project.judge(&format!("run zero.py {flags}")).exits(1);
    assert_eq!(ran.result()["verdict"], "WA");
}

#[test]
fn a_legacy_kattis_package_is_scored_by_its_grader_under_a_derived_limit() {
    let project = project_with("kattis-legacy");
    let ran = project.judge("verify p --cases 0 --format json").exits(0);
    assert_eq!(
        outcomes(&ran),
        ["half.py AC 100", "small.py WA 30", "floor.py WA 0"]
    );
    assert_has(notes(&ran.json()), "gives no time limit");
    assert_has(notes(&ran.json()), "bound.ctd was left out");
    assert_has(text(&ran.json()["passed_over"][0]["path"]), "half.hs");
    assert_has(
        notes(&ran.results()[1]),
        "Rejected by 1 of 3 tests: secret/b-large/1 (WA)",
    );

    project.write("p/data/secret/a-small/1.in", "13\n");
    project.write("p/data/secret/a-small/1.ans", "HALF 6.5\n");
    project
        .judge("verify p --cases 0")
        .exits(1)
        .says("The test secret/a-small/1 is invalid");
}

#[test]
fn a_wrong_submission_that_survives_gets_a_new_test() {
    let project = project_with("kattis-legacy");
    let survivor = "n = int(input())\nprint('HALF', 0 if n == 1 else n / 2)";
    project.write("p/submissions/wrong_answer/floor.py", survivor);
    project.tool("rm", ["-r", "p/submissions/partially_accepted"]);
    replace(&project, "p/problem.yaml", "memory: 256", "time_limit: 5");
    let ran = project.judge("verify p --format json").exits(1);
    assert_has(notes(&ran.json()), "no input is mutated");
    assert_eq!(ran.results()[1]["verdict"], "AC");

    project.tool("rm", ["p/input_validators/bound.ctd"]);
    let ran = project.judge("verify p --format json").exits(1);
    let result = &ran.results()[1];
    assert_eq!(result["failure"]["minimal"]["input"], "1\n");
    assert_has(notes(result), "As a new test, add judge-out");
    assert_has(text(&result["unmet"][0]), "passes every test");
}

#[test]
fn a_reference_that_is_wrong_on_the_longest_test_judges_nothing() {
    let project = project_with("kattis-legacy");
    project.tool("rm", ["p/input_validators/bound.ctd"]);
    replace(&project, "p/problem.yaml", "memory: 256", "time_limit: 5");
    for number in [2, 4, 6] {
        project.write(
            format!("p/data/secret/a-small/x{number}.in"),
            format!("{number}\n"),
        );
        project.write(
            format!("p/data/secret/a-small/x{number}.ans"),
            format!("HALF {}\n", number / 2),
        );
    }
    project.write("right.py", "print('HALF', int(input()) / 2)");
    let wrong = "n = int(input())\nprint('HALF', n / 2 if n < 100 else 0)";
    project.write("p/submissions/accepted/half.py", wrong);
    let ran = project
        .judge("run right.py --package p --format json")
        .exits(0);
    assert_has(notes(&ran.json()), "half.py cannot stand for this answer");
}

#[test]
fn a_current_kattis_package_has_folder_programs_scores_and_requirements() {
    let project = project_with("kattis-2025");
    let ran = project.judge("verify p --cases 0 --format json").exits(0);
    assert_eq!(outcomes(&ran), ["split AC 100", "zero.py WA 20"]);

    replace(
        &project,
        "p/submissions/submissions.yaml",
        "score: 20",
        "score: [30, 50]",
    );
    project.write("p/data/invalid_input/1.in", "8\n");
    project.write("p/data/invalid_output/1.out", "2 3\n");
    (project.judge("verify p --cases 0").exits(1))
        .says("should be from 30 to 50")
        .says("No validator rejects the input invalid_input/1")
        .says("The output invalid_output/1 is accepted");
}

#[test]
fn an_input_on_which_the_right_solution_fails_is_held_against_nobody() {
    let project = project_with("kattis-interactive");
    let ran = project
        .judge("run p/submissions/wrong_answer --package p --format json")
        .exits(1);
    assert_eq!(ran.json()["time_limit_ms"], 4000.0);
    assert_eq!(ran.result()["failure"]["minimal"]["input"], "3\n");
}

#[test]
fn a_polygon_package_generates_its_tests_and_scores_by_its_policies() {
    let project = project_with("polygon");
    let ran = project.judge("verify p --cases 0 --format json").exits(0);
    assert_eq!(outcomes(&ran), ["main.py AC 100", "small.py WA 25"]);
    assert_eq!(ran.results()[1]["groups"][2]["blocked_by"], "1");
}

#[test]
fn groups_are_in_every_report_and_shards_merge_to_the_same_score() {
    let project = project_with("harness");
    let run = "run p/solutions/small.py --package p";
    let mut command = project.command(&format!("{run} --html r.html --junit r.xml"));
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "r.md");
    let terminal = Ran::of(&mut command).exits(1).stdout;
    for report in [
        terminal,
        project.read("r.html"),
        project.read("r.xml"),
        project.read("r.md"),
    ] {
        for score in ["25 of 25", "50 of 75", "75 of 100"] {
            assert_has(&report, score);
        }
    }
    for index in 1..=2 {
        let shard = project.judge(&format!("{run} --shard {index}/2 --format json"));
        assert_eq!(shard.result()["score"], Value::Null);
        project.write(format!("{index}.json"), shard.stdout);
    }
    let merged = project.judge("merge 1.json 2.json --format json").exits(1);
    assert_eq!(outcomes(&merged), ["small.py WA 75"]);
    project.judge("verify p").exits(0);
}

#[test]
fn any_verdict_of_a_list_is_as_expected() {
    let project = project_with("harness");
    let line = "run p/solutions/small.py --config p/harness.toml";
    let result = project
        .judge(&format!("{line} --format json"))
        .exits(0)
        .result();
    assert_eq!(
        (&result["expected_verdicts"], &result["score"]),
        (&json!(["TLE", "WA"]), &json!(75.0))
    );
    assert_eq!(result["cases"][0]["group"], "all");
    replace(&project, "p/harness.toml", "\"WA\"]", "\"RE\"]");
    project
        .judge(line)
        .exits(1)
        .says("where TLE or RE was expected");
}

#[test]
fn few_tests_are_written_that_reject_every_wrong_program() {
    let project = project_with("testcase-ac");
    let wrong = |fault: &str| format!("a, b = map(int, input().split())\nprint(a + b + ({fault}))");
    for (name, fault) in [
        ("a", "a > 8"),
        ("b", "a > 9"),
        ("c", "a == b == 4"),
        ("d", "0"),
    ] {
        project.write(format!("all/{name}.py"), wrong(fault));
    }
    (project
        .judge(&format!(
            "gen --kill all --count 4 --out kills --package p/{BOJ}"
        ))
        .exits(0))
    .says("No test rejects all/d.py")
    .says("Wrote 2 tests");
    let ran = project.judge("run all --cases-dir kills --format json");
    assert_eq!(outcomes(&ran), ["a.py WA", "b.py WA", "c.py WA", "d.py AC"]);
}

#[test]
fn what_is_damaged_unsupported_or_hostile_is_refused_by_name() {
    let (yaml, xml, toml) = ("problem.yaml", "problem.xml", "harness.toml");
    let group = "data/secret/g1/test_group.yaml";
    let metadata = "testcase/boj/1000/metadata.yaml";
    for (package, file, old, new, said) in [
        (
            "kattis-2025",
            yaml,
            "scoring",
            "multi-pass",
            "support `multi-pass`",
        ),
        (
            "kattis-2025",
            yaml,
            "2025-09",
            "2031-01",
            "the version `2031-01`",
        ),
        ("kattis-2025", yaml, "uuid", "uid", "unknown key `uid`"),
        (
            "kattis-2025",
            yaml,
            "limit: 3",
            "limit: [",
            "problem.yaml: ",
        ),
        ("kattis-2025", yaml, "limit: 3", "limit: -3", "above 0"),
        (
            "kattis-2025",
            yaml,
            "limit: 3",
            "limit: 1e9",
            "above 10 minutes",
        ),
        (
            "kattis-2025",
            group,
            "max_score: 40",
            "args: [a]",
            "support `args`",
        ),
        (
            "kattis-2025",
            group,
            "max_score: 40",
            "max_score: many",
            "max_score must be",
        ),
        (
            "kattis-2025",
            group,
            "sample",
            "secret/g2",
            "no earlier group",
        ),
        (
            "kattis-legacy",
            yaml,
            "float_tolerance",
            "fuzzy",
            "no flag `fuzzy`",
        ),
        (
            "kattis-legacy",
            "data/testdata.yaml",
            "on_reject: continue",
            "grading: custom",
            "a custom grader",
        ),
        ("polygon", xml, "</problem>", "", "problem.xml: "),
        ("polygon", xml, ">4<", ">5<", "<test-count> is 5"),
        (
            "polygon",
            xml,
            "<judging",
            "<judging run-count=\"2\"",
            "run-count",
        ),
        (
            "polygon",
            xml,
            "files/check.py",
            "../sum.py",
            "leads out of the package",
        ),
        (
            "polygon",
            xml,
            "tests/%02d<",
            "../%02d<",
            "leads out of the package",
        ),
        (
            "polygon",
            xml,
            "gen 3 4",
            "touch sprung",
            "no generator named `touch`",
        ),
        (
            "polygon",
            xml,
            "\"sum.out\"",
            "\"../sum.out\"",
            "output-file: ",
        ),
        (
            "harness",
            toml,
            "[limits]",
            "[languages.python]\nrun = \"touch {source}\"\n[limits]",
            "may not set [languages]",
        ),
        (
            "harness",
            toml,
            "brute.py",
            "../sum.py",
            "leads out of the package",
        ),
        (
            "harness",
            toml,
            "dir = \"cases\"",
            "dir = \"..\"",
            "leads out of the package",
        ),
        (
            "harness",
            toml,
            "large*",
            "huge*",
            "no stored case matches `huge*`",
        ),
        (
            "testcase-ac",
            metadata,
            "Judge: false",
            "Judge: true",
            "no checker.cpp",
        ),
        (
            "testcase-ac",
            metadata,
            "timeLimitMs",
            "timeLimit",
            "timeLimit",
        ),
    ] {
        let project = project_with(package);
        project.write("01", "1 2\n");
        replace(&project, &format!("p/{file}"), old, new);
        let folder = if file == metadata { BOJ } else { "" };
        project
            .judge(&format!("run sum.py --package p/{folder}"))
            .exits(2)
            .says(said);
    }
    let project = project_with("kattis-legacy");
    project
        .judge("run sum.py --package p/data")
        .exits(2)
        .says("not a package");
    project.tool("rm", ["p/data/sample/1.ans"]);
    project
        .judge("run sum.py --package p")
        .exits(2)
        .says("1.in: an input with no .ans");
    project.tool("ln", ["-s", "../../../sum.py", "p/data/sample/1.ans"]);
    project
        .judge("run sum.py --package p")
        .exits(2)
        .says("1.ans: leads out of the package");
}

#[test]
fn a_packages_program_reaches_nothing_outside_it() {
    let project = project_with("harness");
    let secret = project.write("private/secret.h", "#error TOP SECRET");
    project.write("p/brute.py", format!("print(open({secret:?}).read())"));
    project.write("p/brute.c", "#include \"../private/secret.h\"");
    for reference in ["brute.py", "brute.c"] {
        replace(&project, "p/harness.toml", "brute.py", reference);
        let ran = project
            .judge("run sum.py --package p --sandbox require")
            .exits(3);
        assert!(!ran.stdout.contains("TOP SECRET"), "{}", ran.stdout);
    }
}
