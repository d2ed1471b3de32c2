//! Problems that the user brings.

use serde_json::{Value, json};

use crate::support::*;

const WRONG_FROM_20: &str = "a, b = map(int, input().split())\nprint(a + b + (a >= 20))";

fn example(folder: &str, file: &str, configuration: &str) -> Value {
    let folder = repository("examples").join(folder);
    Project::new().result(&format!(
        "{} --cases 150 --config {}",
        word(folder.join(file)),
        word(folder.join(configuration))
    ))
}

fn minimal_input(result: &Value) -> String {
    text(&result["failure"]["minimal"]["input"])
        .trim_end()
        .replace('\n', " / ")
}

#[test]
fn each_example_shrinks_to_its_known_minimum_and_accepts_its_right_solution() {
    for (folder, right, wrong, minimum) in [
        ("max-subarray", "right.cpp", "wrong.cpp", "1 / -1"),
        (
            "distinct-values",
            "right.py",
            "wrong.java",
            "2 / 1 / 1 / 1 / 2",
        ),
        ("islands", "right.rs", "wrong.py", "2 2 / .# / ##"),
        (
            "shortest-path",
            "right.java",
            "wrong.cpp",
            "3 3 / 1 2 1 / 2 3 1 / 1 3 3",
        ),
        ("pair-sum", "right.cpp", "wrong.rs", "1 2 / 1"),
    ] {
        assert_eq!(
            minimal_input(&example(folder, wrong, "harness.toml")),
            minimum,
            "{folder}"
        );
        let result = example(folder, right, "harness.toml");
        assert_eq!(
            json!([result["verdict"], result["cases_run"]]),
            json!(["AC", 150]),
            "{result:#}"
        );
    }
}

#[test]
fn a_generator_with_a_validator_reaches_the_same_minimum() {
    assert_eq!(
        minimal_input(&example("max-subarray", "wrong.cpp", "generator.toml")),
        "1 / -1"
    );
}

#[test]
fn an_overflow_shrinks_to_the_fewest_elements_that_show_it() {
    assert_eq!(
        minimal_input(&example("max-subarray", "overflow.cpp", "harness.toml")),
        "3 / 147483648 1000000000 1000000000"
    );
}

#[test]
fn a_hundred_thousand_numbers_shrink_in_under_two_thousand_runs() {
    let project = Project::new();
    let numbers: Vec<String> = (0..100_000)
        .map(|place| (-1 - place * 7919 % 1_000_003).to_string())
        .collect();
    project.write("large.in", format!("100000\n{}\n", numbers.join(" ")));
    project.write("input.format", "n: 1..100_000\na: [n] -1e9..1e9");
    for file in ["right.cpp", "wrong.cpp", "validator.py"] {
        project.copy(&format!("examples/max-subarray/{file}"), file);
    }
    for validity in ["--input-format input.format", "--validator validator.py"] {
        let result = project
            .judge(&format!(
                "shrink wrong.cpp large.in --reference right.cpp {validity} --format json"
            ))
            .exits(1)
            .result();
        assert_eq!(minimal_input(&result), "1 / -1");
        assert!(result["failure"]["shrink"]["runs"].as_u64() < Some(2000));
        assert_eq!(result["failure"]["truncated"], true);
        assert_eq!(
            project.read(text(&result["failure"]["path"])),
            project.read("large.in")
        );
    }
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn slow_runs_end_shrinking_early_and_the_report_says_so() {
    let project = Project::new();
    project.write("input.format", "n: 1..99\na: [n] 1..999");
    project.write("failing.in", format!("40\n{}", "777 ".repeat(40)));
    project.write("wrong.py", "input()\nprint(int(input().count('777') < 40))");
    project.write("slow.sh", "read n; [ $n = 40 ] || sleep 15; echo 1");
    let mut command = project.command(
        "shrink wrong.py failing.in --reference slow.sh --input-format input.format --format json",
    );
    // In the shared cache, the answers of an earlier test run would take no time.
    let result = Ran::of(command.env("XDG_CACHE_HOME", project.path("cache")))
        .exits(1)
        .result();
    let effort = &result["failure"]["shrink"];
    assert!(
        effort["budget_exhausted"] == true && effort["runs"].as_u64() <= Some(9),
        "{effort}"
    );
}

#[test]
fn fifty_megabytes_pass_through_and_the_report_stays_short() {
    let project = Project::new();
    let lines = "123456789\n".repeat(5_000_000);
    project.write("large/1.in", &lines);
    project.write("large/1.ans", &lines);
    project.write("echo.sh", "exec cat");
    project.write("nearly.sh", "head -c -10; echo 0");
    for engine in ["auto", "portable"] {
        project.assert_accepts(&format!(
            "echo.sh --cases-dir large --time-limit 20s --engine {engine}"
        ));
    }
    let screen = project
        .judge("run nearly.sh --cases-dir large --time-limit 20s")
        .exits(1)
        .says("The whole input is in")
        .says("+ 0")
        .stdout;
    assert!(screen.len() < 4000, "{screen}");
}

#[test]
fn without_a_validator_the_smallest_generated_failure_is_shown() {
    let project = Project::of_generated_sums();
    project.write("wrong.py", WRONG_FROM_20);
    let ran = project
        .judge("run wrong.py --format json")
        .exits(1)
        .says("Pass --validator or --input-format");
    let failure = &ran.result()["failure"];
    assert_eq!(
        json!([failure["case"], failure["input"]]),
        json!(["seed-1", "98 7\n"])
    );
    assert!(failure["minimal"]["size"][3].as_u64() < failure["size"][3].as_u64());
}

#[test]
fn a_validator_bounds_the_shrinking_under_either_protocol() {
    let project = Project::of_generated_sums();
    project.write("wrong.py", WRONG_FROM_20);
    project.write("input.format", "a: 0..99  b: 0..99");
    for (flags, valid) in [
        ("--protocol testlib", 0),
        ("--protocol kattis", 42),
        ("--input-format input.format --generator gen.c", 0),
    ] {
        project.write(
            "v.py",
            format!("a, b = map(int, input().split())\nassert a >= 0 and b >= 3\nexit({valid})"),
        );
        assert_eq!(
            minimal_input(
                &project.result(&format!("wrong.py --no-replay --validator v.py {flags}"))
            ),
            "20 3",
            "{flags}"
        );
    }
}

#[test]
fn outputs_compare_by_tokens_exactly_or_within_a_tolerance() {
    let project = Project::of_sums();
    project.write("loose.py", "print(sum(map(int, input().split())), '')");
    project.write("near.py", "print(sum(map(int, input().split())) * 1.0001)");
    let flags = [
        "loose.py",
        "loose.py --compare exact",
        "near.py --compare float",
        "near.py --tolerance 1e-3",
    ];
    assert_eq!(
        flags.map(|flags| project.verdict(flags)),
        ["AC", "WA", "WA", "AC"]
    );
    project.write("sums/1.out", "11.0");
    project
        .judge("run loose.py")
        .exits(1)
        .says("pass --compare float");
}

#[test]
fn a_checker_is_called_by_its_protocol() {
    let project = Project::of_sums();
    project.write("negated.py", "print(-sum(map(int, input().split())))");
    project.write("zero.py", "print(0)");
    project.write("testlib.sh", "[ -s \"$1\" ] || exit 3\n[ \"$(cat \"$2\")\" = \"-$(cat \"$3\")\" ] && exit 0\necho not negated >&2; exit 2");
    project.write("kattis.sh", "[ -s \"$1\" ] || exit 3\n[ \"$(cat)\" = \"-$(cat \"$2\")\" ] && exit 42\necho not negated > \"$3\"judgemessage.txt; exit 43");
    for protocol in ["testlib", "kattis"] {
        let flags = format!("--checker {protocol}.sh --protocol {protocol}");
        project.assert_accepts(&format!("negated.py {flags}"));
        project
            .judge(&format!("run zero.py {flags}"))
            .exits(1)
            .says("The checker says: not negated");
    }
    project
        .judge("run negated.py --checker kattis.sh")
        .exits(3)
        .says("the other --protocol");
    project
        .judge("run negated.py --checker testlib.sh --protocol kattis")
        .exits(3);
}

#[test]
fn answers_are_worked_out_once_for_all_candidates_and_runs() {
    let project = Project::of_generated_sums();
    project.write("also.c", SUM_IN_C);
    let counting = format!(
        "echo >> {}\nread a b\necho $((a + b))",
        word(project.path("calls"))
    );
    let calls = |reference: &str| {
        project.write("brute.sh", reference);
        project
            .judge("run right.c also.c --reference brute.sh --sandbox off")
            .exits(0);
        project.read("calls").len()
    };
    assert_eq!(
        [
            calls(&counting),
            calls(&counting),
            calls(&format!("{counting} # edited"))
        ],
        [20, 20, 40]
    );
}

#[test]
fn a_header_is_found_beside_the_source_or_on_the_include_path() {
    let project = Project::of_generated_sums();
    project.write("tools/gen.c", format!("#include <testlib.h>\n{PAIRS_IN_C}"));
    project
        .judge("run right.c --generator tools/gen.c")
        .exits(3)
        .says("testlib.h");
    let beside = project.write("tools/testlib.h", "");
    project.assert_accepts("right.c --generator tools/gen.c");
    std::fs::remove_file(beside).unwrap();
    project.write("headers/testlib.h", "");
    project.configure("[languages.c]\ninclude_path = [\"headers\"]");
    project.assert_accepts("right.c --generator tools/gen.c");
    project.write("headers/testlib.h", "#error edited");
    project
        .judge("run right.c --generator tools/gen.c")
        .exits(3)
        .says("edited");
}

#[test]
fn growth_stops_where_the_brute_force_falls_behind_and_says_so() {
    let project = Project::new();
    project.write("input.format", "n: 1..1000\na: [n] 1..9");
    project.write("right.py", "input()\nprint(sum(map(int, input().split())))");
    project.write("brute.py", format!("import time\nn = int(input())\nwhile n > 8 and time.process_time() < 5: pass\n{SUM_IN_PYTHON}"));
    project
        .judge("run right.py --reference brute.py --input-format input.format --cases 120")
        .exits(0)
        .says("A faster reference would check more");
}

#[test]
fn a_mistake_in_a_format_is_shown_at_its_place_in_the_users_file() {
    let project = Project::new();
    project.write("input.format", "n: 1..9\na: [m] 1..9");
    project
        .judge("gen --count 1 --out made --input-format input.format")
        .exits(2)
        .says("input.format: line 2, column 5");
    project.configure("[problem]\ninput_format = \"\"\"\nn: 1..9\na: [m] 1..9\n\"\"\"");
    project
        .judge("gen --count 1 --out made")
        .exits(2)
        .says("harness.toml: line 4, column 5");
}

#[test]
fn init_lays_out_a_problem_on_which_every_command_works() {
    let project = Project::new();
    project.judge("init --problem").exits(0);
    assert_eq!(minimal_input(&project.result("solution.cpp")), "1 / -1");
    assert_eq!(
        project.judge("solve cases/sample-1.in").exits(0).stdout,
        "6\n"
    );
    project.judge("gen --count 5 --out made").exits(0);
    project
        .judge("validate made cases")
        .exits(0)
        .says("6 of 6 inputs valid");
    project.write("short.in", "3\n1 2");
    project
        .judge("validate short.in")
        .exits(2)
        .says("short.in: line 2");

    // Yesterday's failures are not replayed on today's problem.
    project.write("input.format", "n: 1..9\na: [n] 1..9");
    project.assert_accepts("solution.cpp --no-handcrafted --cases 20");
}

#[test]
fn a_library_header_without_a_dot_is_followed_to_those_that_it_includes() {
    let project = Project::of_sums();
    project.configure("[languages.c]\ninclude_path = [\"headers\"]");
    project.write("a.c", format!("#include <everything>\n{SUM_IN_C}"));
    project.write("headers/everything", "#include <library/part>");
    project.write("headers/library/part", "");
    project.assert_accepts("a.c");
    project.write("headers/library/part", "#error edited");
    assert_eq!(project.verdict("a.c"), "CE");
}

#[test]
fn a_solution_to_another_problem_is_told_what_it_was_judged_as() {
    let project = Project::new();
    project.write("a.c", SUM_IN_C);
    project
        .judge("run a.c")
        .exits(1)
        .says("Teenage Shark")
        .says("judge init input.format");
}
