//! The user's files and comparisons: no right program is rejected, and no wrong one accepted.

use crate::support::{Project, SUM_IN_PYTHON, assert_has, notes, text};

fn fault(name: &str) -> Project {
    Project::of_fault(&format!("verdicts/{name}"))
}

#[test]
fn both_redirects_are_named_and_the_output_file_can_be_taken() {
    let project = fault("output-file");
    for flags in ["", "--input-file sum.in"] {
        let result = project.result(&format!("sol.cpp --cases-dir tests {flags}"));
        assert_eq!(result["verdict"], "WA");
        for wanted in ["Line 3 reads", "Line 4 writes", "--output-file sum.out"] {
            assert_has(notes(&result), wanted);
        }
    }
    project.assert_accepts("sol.cpp --cases-dir tests --input-file sum.in --output-file sum.out");
    project.configure("[problem]\ninput_file = \"sum.in\"\noutput_file = \"other.out\"");
    assert_has(
        notes(&project.result("sol.cpp --cases-dir tests")),
        "--output-file sum.out",
    );
    project.write("plain.py", "print(6)");
    assert_has(
        notes(&project.result("plain.py --cases-dir tests")),
        "did not write the file other.out",
    );
}

#[test]
fn letter_case_is_named_and_can_be_ignored() {
    let project = fault("letter-case");
    let result = project.result("sol.py --cases-dir tests");
    assert_eq!(result["verdict"], "WA");
    assert_has(notes(&result), "--ignore-case");
    project.assert_accepts("sol.py --cases-dir tests --ignore-case");
}

#[test]
fn every_naming_of_cases_is_run() {
    let project = fault("case-names");
    for folder in [
        "d_01",
        "d_in1_txt",
        "d_in_1_txt",
        "d_input1_txt",
        "d_sol_input0_txt",
    ] {
        let result = project.result(&format!("sol.py --cases-dir {folder}"));
        assert_eq!(
            (text(&result["verdict"]), &result["answers_checked"]),
            ("AC", &true.into()),
            "{folder}"
        );
    }
    assert_eq!(project.result("sol.py --cases-dir mixed")["cases_run"], 2);
    project.write("mixed/3.out", "1\n");
    project
        .judge("run sol.py --cases-dir mixed")
        .says("Not used")
        .says("mixed/3.out");
}

#[test]
fn points_are_a_score_and_neither_a_pass_nor_a_failure_of_the_checker() {
    let project = fault("checker-points");
    let with = |said: &str, code: u8| {
        format!("import sys\nprint({said:?}, file=sys.stderr)\nsys.exit({code})")
    };
    project.write("none.py", with("partially correct (0) half", 0));
    project.write("some.py", with("partially correct (3) half", 3));
    for (checker, score) in [("chk.py", 0.5), ("none.py", 0.0), ("some.py", 3.0)] {
        let result = project.result(&format!("sol.py --cases-dir tests --checker {checker}"));
        assert_eq!(
            (text(&result["verdict"]), result["score"].as_f64()),
            ("WA", Some(score))
        );
    }
    project.write("full.py", "import sys\nout, ans = (open(name).read().split() for name in sys.argv[2:4])\nprint('points', 100 if out == ans else 20, file=sys.stderr)\nsys.exit(7)");
    let result = project.result("sol.py --cases-dir tests --checker full.py");
    assert_eq!(
        (text(&result["verdict"]), result["score"].as_f64()),
        ("AC", Some(100.0))
    );
}

#[test]
fn generators_take_arguments_and_turns() {
    let project = fault("generator-arguments");
    project.assert_accepts("sol.py --reference brute.py --generator 'gen.py 5' --cases 20");
    project.write("echo.py", "import sys\nprint(*sys.argv[1:])");
    project
        .judge("gen --count 2 --out made --generator 'echo.py a' --generator 'echo.py s={seed} b'")
        .exits(0);
    assert_eq!(project.read("made/generated-0-0000.in"), "a 1\n");
    assert_eq!(project.read("made/generated-0-0001.in"), "s=2 b\n");
    project
        .judge("run sol.py --generator 'python3 gen.py'")
        .exits(2)
        .says("name the source alone");
}

#[test]
fn lines_can_be_made_to_matter() {
    let project = fault("line-breaks");
    let result = project.result("sol.py --cases-dir tests --compare lines");
    assert_eq!(result["verdict"], "WA");
    assert_has(notes(&result), "--compare tokens");
    project.assert_accepts("tr.py --cases-dir tests --compare lines");
}

#[test]
fn an_integer_that_passes_only_by_the_tolerance_is_remarked_on() {
    let result = fault("integer-as-float").result("sol.py --cases-dir tests --compare float");
    assert_eq!(result["verdict"], "AC");
    assert_has(notes(&result), "an integer passed only by the tolerance");
}

#[test]
fn both_sides_are_mended_alike() {
    fault("web-spaces-in-input").assert_accepts("ok.cpp --cases-dir nbsp");
    let wide = fault("wide-space-in-answer");
    wide.write(
        "literal.py",
        format!("print({:?})", wide.read("u/1.out").trim_end()).replace("\\u{3000}", "\u{3000}"),
    );
    for line in ["e.py", "e.py --compare exact", "literal.py"] {
        wide.assert_accepts(&format!("{line} --cases-dir u"));
    }
    let exact = fault("exact-half-mended");
    exact.assert_accepts("crlf.py --cases-dir crlf --compare exact");
    exact.assert_accepts("ok.py --cases-dir crlf --compare exact");
    assert_eq!(
        exact.verdict("ok.py --cases-dir nonl --compare exact"),
        "WA"
    );
}

fn merged(project: &Project, line: &str) -> crate::support::Ran {
    for shard in 1..=4 {
        let ran = project.judge(&format!("run {line} --shard {shard}/4 --format json"));
        project.write(format!("{shard}.json"), ran.stdout);
    }
    project.judge("merge 1.json 2.json 3.json 4.json")
}

#[test]
fn shards_keep_the_guards_of_one_run() {
    let project = fault("shards-skip-guards");
    merged(
        &project,
        "empty.cpp --reference mute.cpp --input-format f.format --cases 60",
    )
    .exits(3)
    .says("printed nothing");
    merged(
        &project,
        "bad.cpp --reference ref.cpp --generator genfixed.cpp --cases 60",
    )
    .exits(3)
    .says("ignores its seed");
}

#[test]
fn shards_that_made_different_cases_are_not_merged() {
    let project = Project::new();
    project.write("sum.py", SUM_IN_PYTHON);
    project.write("brute.py", SUM_IN_PYTHON);
    project.write("gen.py", "import os\nprint(*os.urandom(8))");
    merged(
        &project,
        "sum.py --reference brute.py --generator gen.py --cases 8",
    )
    .exits(2)
    .says("generated inputs");
}

#[test]
fn a_program_that_depends_on_the_order_of_a_set_is_rejected_the_same_way_each_time() {
    let project = fault("hash-order");
    let [first, second] = [(); 2].map(|()| project.result("hash2.py --cases-dir id"));
    assert_eq!(first["verdict"], "WA");
    assert_eq!(first["failure"]["flaky"], false);
    assert_eq!(first["failure"]["case"], second["failure"]["case"]);
}

#[test]
fn a_diff_gives_its_line() {
    fault("diff-has-no-line")
        .judge("run early.cpp --cases-dir big")
        .exits(1)
        .says("at line 59");
}

#[test]
fn validate_says_what_it_mended() {
    let project = Project::new();
    project.write("f.format", "a: [2] 1..9\n");
    project.write("crlf.in", "1 2\r\n");
    project.write("clean.in", "1 2\n");
    project
        .judge("validate crlf.in --input-format f.format")
        .exits(0)
        .says("mended: CRLF");
    assert_eq!(
        project
            .judge("validate clean.in --input-format f.format")
            .exits(0)
            .stderr,
        ""
    );
}

#[test]
fn stored_cases_run_fresh_and_a_pass_says_so() {
    let project = Project::of_sums();
    project.write("sum.c", crate::support::SUM_IN_C);
    project
        .judge("run sum.c -v")
        .exits(0)
        .says("7 cases (all fresh)");
    project.judge("run sum.c -v").exits(0).says("$ ");
}

#[test]
fn keep_going_runs_every_stored_case() {
    let project = Project::of_sums();
    project.write(
        "odd.py",
        "a, b = map(int, input().split())\nprint(a + b + a % 2)",
    );
    let verdicts = |line| {
        let result = project.result(line);
        let cases = result["cases"].as_array().unwrap().iter();
        cases
            .map(|case| text(&case["verdict"]))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(verdicts("odd.py"), "WA");
    assert_eq!(verdicts("odd.py --keep-going"), "WA AC WA AC WA AC WA");
}
