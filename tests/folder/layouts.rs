//! Each layout rejects a wrong program, accepts a right one, and says what it took.

use std::time::{Duration, SystemTime};

use super::*;

#[track_caller]
fn judges(solution: &str, files: &[(&str, &str)], first_line: &str) {
    let project = folder(files);
    let written = std::fs::File::options()
        .write(true)
        .open(project.write(solution, WRONG));
    // The newest for certain, however coarse the file system's clock is.
    (written
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(5)))
    .unwrap();
    let wrong = project.judge(FEW).exits(1).says("Wrong answer");
    let first = wrong.stdout.lines().next().unwrap();
    assert!(
        first.starts_with(&format!("Judging {solution}, ")),
        "{first}"
    );
    assert!(first.ends_with(first_line), "{first}");

    project.write(solution, RIGHT);
    let right = project.judge(&format!("{solution} {FEW}")).exits(0);
    assert!(right.stdout.lines().count() <= 3, "{}", right.stdout);
}

#[test]
fn online_judge_tools() {
    let files = [
        ("test/sample-1.in", INPUT),
        ("test/sample-1.out", ANSWER),
        ("generate.py", GENERATOR),
        ("naive.py", RIGHT),
    ];
    judges(
        "main.py",
        &files,
        "Using naive.py for the answers, generate.py for the inputs and 1 sample.",
    );
}

#[test]
fn the_cph_extension() {
    let problem = r#"{"name": "A. Largest", "timeLimit": 2000, "tests": [{"input": "3\n1 7 2\n", "output": "7\n"}]}"#;
    let files = [
        (".cph/.A_Largest.py_0a1b.prob", problem),
        ("brute.py", RIGHT),
        ("input.format", FORMAT),
    ];
    judges(
        "A_Largest.py",
        &files,
        "Using brute.py for the answers, input.format and 1 sample.",
    );
}

#[test]
fn cf_tool() {
    let files = [
        ("in1.txt", INPUT),
        ("ans1.txt", ANSWER),
        ("in2.txt", "2\n1 5\n"),
        ("ans2.txt", "5\n"),
        ("slow.py", RIGHT),
        ("gen.py", GENERATOR),
    ];
    judges(
        "a.py",
        &files,
        "Using slow.py for the answers, gen.py for the inputs and 2 samples.",
    );
}

#[test]
fn cp_editor_with_a_whole_contest() {
    let files = [
        ("a_1.in", INPUT),
        ("a_1.ans", ANSWER),
        ("a_brute.py", RIGHT),
        ("a.format", FORMAT),
        ("b.py", "print('y')"),
        ("b_1.in", "x\n"),
        ("b_1.ans", "y\n"),
        ("b_brute.py", "print('y')"),
        ("b_gen.py", "print('x')"),
        ("b_checker.py", "pass"),
        ("brute.py", "print('y')"),
    ];
    judges(
        "a.py",
        &files,
        "Using a_brute.py for the answers, a.format and 1 sample.",
    );
}

#[test]
fn a_stress_script_and_what_it_left() {
    let files = [
        ("stress.sh", "#!/bin/sh\n"),
        ("stress.py", "pass"),
        ("gen.py", GENERATOR),
        ("brute.py", RIGHT),
        ("input.txt", "2\n1 5\n"),
        ("output.txt", "1\n"),
        ("output2.txt", "5\n"),
    ];
    judges(
        "sol.py",
        &files,
        "Using brute.py for the answers and gen.py for the inputs.",
    );
}

#[test]
fn a_folder_of_judge_listen() {
    let settings = "[problem]\nname = \"A\"\n[cases]\ndir = \"cases\"\n";
    let files = [
        ("harness.toml", settings),
        ("cases/sample-1.in", INPUT),
        ("cases/sample-1.out", ANSWER),
        ("ref.py", RIGHT),
        ("input.format", FORMAT),
    ];
    judges(
        "main.py",
        &files,
        "Using ref.py for the answers and input.format.",
    );
}

#[test]
fn samples_alone() {
    judges(
        "sol.py",
        &[("1.in", "2\n1 5\n"), ("1.out", "5\n")],
        "Using 1 sample.",
    );
}

#[test]
fn a_checker_and_a_validator() {
    let checker = "import sys\n_, got, wanted = (open(name).read() for name in sys.argv[1:4])\nsys.exit(abs(int(got)) != abs(int(wanted)))\n";
    let files = [
        ("checker.py", checker),
        (
            "validator.py",
            "n = int(input())\nassert len(input().split()) == n > 0\n",
        ),
        ("generator.py", GENERATOR),
        (
            "bruteforce.py",
            "input()\nprint(-max(map(int, input().split())))\n",
        ),
    ];
    judges(
        "sol.py",
        &files,
        "generator.py for the inputs, validator.py and checker.py.",
    );
}
