//! What is said under a failure: its condition, its passing neighbour, carried state and growth.

use serde_json::Value;

use crate::support::{Project, assert_has, fixture, text};

/// It starts from 0, and so is wrong where every value is negative.
pub const LARGEST: &str = "n = int(input())\nbest = 0\nfor x in map(int, input().split()):\n    if x > best:\n        best = x\nprint(best)\n";

pub fn largest() -> Project {
    let project = Project::new();
    project.write(
        "brute.py",
        "input()\nprint(max(map(int, input().split())))\n",
    );
    project.write("input.format", "n: 1..100\na: [n] -1000..1000\n");
    project.write("a.py", LARGEST);
    project
}

#[track_caller]
fn finding<'a>(result: &'a Value, kind: &str) -> &'a Value {
    let mut findings = result["findings"].as_array().unwrap().iter();
    (findings.find(|it| it["kind"] == kind)).unwrap_or_else(|| panic!("no {kind} in {result:#}"))
}

fn of_fixtures(folder: &str) -> Project {
    let project = Project::new();
    project.copy_folder(&fixture("explain").join(folder));
    project
}

#[test]
fn the_condition_and_the_neighbour_are_in_every_report() {
    let project = largest();
    let result = project.result("a.py --no-fix --html r.html --junit r.xml");
    let condition = &result["condition"];
    assert_eq!(condition["text"], "max(a) < 0");
    assert_eq!(
        [
            &condition["failed"],
            &condition["of"],
            &condition["others_failed"],
            &condition["others"]
        ],
        [100, 100, 0, 100]
    );
    assert_eq!(result["passing_neighbour"], "1\n0\n");
    for file in ["r.html", "r.xml"] {
        assert_has(project.read(file).replace("&#60;", "&lt;"), "max(a) &lt; 0");
    }

    let mut command = project.command("run a.py --no-fix");
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "r.md");
    let ran = crate::support::Ran::of(&mut command)
        .exits(1)
        .says("with a[1] = 0 in place of -1");
    assert!(
        ran.stdout.find("Minimal") < ran.stdout.find("Fails when"),
        "{}",
        ran.stdout
    );
    assert_has(project.read("r.md"), "max(a) < 0");
}

#[test]
fn a_fault_that_no_predicate_describes_gets_no_condition() {
    let project = largest();
    project.write("a.py", "import zlib\ninput()\nline = input()\nprint(max(map(int, line.split())) + (zlib.crc32(line.encode()) % 3 == 0))\n");
    let result = project.result("a.py --no-fix");
    assert_eq!(result["verdict"], "WA");
    assert_eq!(result["condition"], Value::Null);
    assert_eq!(result["necessary_condition"], Value::Null);
}

#[test]
fn a_coincidence_gets_its_condition() {
    for (folder, file, wanted) in [
        ("prime-test", "wrong.c", "n is the square of a prime"),
        ("common-multiple", "wrong.c", "a * b * g * g >= 2^63"),
        (
            "calendar-block",
            "wrong.cpp",
            "the answer changes if each b is 1 less and the answer is \"No\"",
        ),
        (
            "exact-budget",
            "wrong.c",
            "the answer changes if budget is 1 less",
        ),
        (
            "all-pairs",
            "wrong.cpp",
            "the answer changes if only the last of parallel edges counts",
        ),
    ] {
        let result =
            Project::of_benchmark(folder).result(&format!("{file} --no-fix --no-sanitize"));
        assert_eq!(result["condition"]["text"], wanted, "{result:#}");
    }
}

#[test]
fn what_the_input_cannot_say_is_said_by_the_rounds_of_the_reference() {
    let project = Project::new();
    let steps = |test: &str| {
        format!(
            "n, steps = int(input()), 0\nwhile {test}:\n    n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1\nprint(n)\n"
        )
    };
    project.write("brute.py", steps("n > 1"));
    project.write("a.py", steps("n > 1 and steps < 150"));
    project.write("input.format", "n: 1..1e6");
    let result = project.result("a.py --no-fix");
    assert_eq!(
        result["condition"]["text"],
        "the rounds of the reference's loop on line 2 >= 151"
    );
}

#[test]
fn a_condition_that_is_needed_and_not_enough_is_told_apart() {
    let project = largest();
    project.write("a.py", "import zlib\ninput()\nline = input()\na = list(map(int, line.split()))\nprint(max(a) + (len(a) % 2 == 0 and zlib.crc32(line.encode()) % 2 == 0))\n");
    let result = project.result("a.py --no-fix");
    assert_eq!(result["condition"], Value::Null);
    assert_eq!(result["necessary_condition"]["text"], "n is even");
    assert_eq!(result["necessary_condition"]["others_failed"], 0);
    project
        .judge("run a.py --no-fix")
        .exits(1)
        .says("Only when");
}

#[test]
fn a_forgotten_reset_has_its_variable_named() {
    let project = of_fixtures("carried");
    for file in [
        "seen.c",
        "values.cpp",
        "answer.java",
        "previous.py",
        "counts.py",
    ] {
        let result = project.result(&format!("{file} --no-fix --no-sanitize"));
        let variable = file.split('.').next().unwrap();
        assert_has(
            text(&finding(&result, "carried-state")["message"]),
            &format!("`{variable}`"),
        );
    }
}

fn assert_growth(table: &[(&str, u64, &str)]) {
    let project = of_fixtures("growth");
    for &(file, line, words) in table {
        let result = project.result(&format!("{file} --no-fix --no-sanitize --time-limit 500ms"));
        let growth = finding(&result, "growth");
        assert_has(text(&growth["message"]), words);
        assert_eq!(growth["line"], line, "{file}");
    }
}

#[test]
fn a_slow_loop_gets_its_order_of_growth_and_an_endless_one_is_told_apart() {
    assert_growth(&[
        ("triples.c", 10, "grows as n^3"),
        ("endless.py", 4, "is endless"),
    ]);
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn growth_is_found_in_other_languages_in_hidden_loops_and_where_it_is_exponential() {
    assert_growth(&[
        ("pairs.cpp", 10, "grows as n^2"),
        ("pairs.java", 11, "grows as n^2"),
        ("counting.py", 4, "grows as n^2"),
        ("subsets.py", 4, "an exponential in n"),
    ]);
}

#[test]
fn a_loop_that_changes_what_no_trace_shows_is_not_proven_endless() {
    let project = Project::of_one_errand("1\n");
    project.write(
        "a.py",
        "s = 'a' * 2000000\nwhile s:\n    s = s[1:]\nprint('done')\n",
    );
    let result = project.result("a.py --time-limit 300ms");
    assert_eq!(result["verdict"], "TLE");
    assert!(!result.to_string().contains("is endless"), "{result:#}");
}
