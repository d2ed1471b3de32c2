//! Which file is the case, and which the answer.

use crate::{ECHO, project_of};

#[test]
fn a_case_whose_number_stands_last_is_run_and_named() {
    let project = project_of(&[
        ("A.py", "print(abs(int(input())))"),
        ("A.in1", "1"),
        ("A.ans1", "1"),
    ]);
    project
        .judge("test A.py")
        .exits(0)
        .says("A.in1 with A.ans1");
    project.write("coci/sum.in.1a", "-1");
    project.write("coci/sum.out.1a", "-1");
    project.write("coci/sum.in.old", "2");
    (project.judge("run A.py --cases-dir coci").exits(1))
        .says("coci/sum.in.1a with coci/sum.out.1a")
        .says("coci/sum.in.old");
}

#[test]
fn a_program_or_its_output_is_no_answer() {
    let writer = format!("{ECHO}if 0: open('output.txt', 'w')");
    for (source, input, name, content) in [
        (ECHO, "a.in", "a.out", "\x7fELF\x02\x01\x01\0\0"),
        (ECHO, "a.in", "a.out", ""),
        (ECHO, "input.txt", "output.txt", ""),
        (&writer, "input.txt", "output.txt", "stale"),
    ] {
        let project = project_of(&[("a.py", source), (input, "1"), (name, content)]);
        let result = project.judge("test a.py --format json").exits(0).result();
        assert_eq!(result["answers_checked"], false, "{name}: {content:?}");
    }
    let project = project_of(&[
        ("a.py", ECHO),
        ("input.txt", "1"),
        ("output.txt", "1"),
        ("expected_output.txt", "2"),
    ]);
    (project.judge("test a.py").exits(1)).says("input.txt with expected_output.txt");
}

#[test]
fn two_answers_must_agree() {
    let project = project_of(&[
        ("a.py", ECHO),
        ("1.in", "1"),
        ("1.out", "1"),
        ("1.ans", "1\r\n"),
    ]);
    project.judge("test a.py").exits(0);
    project.write("1.ans", "2");
    project.judge("test a.py").exits(2).says("1.ans and 1.out");
}

#[test]
fn what_belongs_to_another_problem_is_not_used() {
    for (solution, case) in [("a.py", "b1"), ("a.py", "tests/c1"), ("1000.py", "2557_1")] {
        let project = project_of(&[(solution, ECHO), ("c.py", ECHO)]);
        project.write(format!("{case}.in"), "1");
        project.write(format!("{case}.out"), "2");
        (project.judge(&format!("test {solution}")).exits(2)).says("no samples");
    }
    let project = project_of(&[("brute.py", ECHO), ("1.in", "1"), ("1.out", "1")]);
    project.judge("test").exits(2).says("no solution");
    project.write("a.cs", "class P {}");
    project.judge("test").exits(2).says("[languages.csharp]");
}

#[test]
fn cases_in_a_second_place_are_named() {
    let project = project_of(&[
        ("a.py", ECHO),
        ("test/1.in", "1"),
        ("tests/2.in", "2"),
        ("3.in", "3"),
    ]);
    project.judge("test").exits(0).says("tests/2.in, 3.in");
}

#[test]
fn saved_failures_are_no_stored_cases() {
    let project = project_of(&[
        ("a.py", ECHO),
        ("bad.py", "print(0)"),
        ("1.in", "1"),
        ("1.out", "1"),
    ]);
    project.judge("run bad.py --cases-dir .").exits(1);
    project
        .judge("run bad.py --cases-dir . --out kept")
        .exits(1);
    assert!(project.path("judge-out").exists() && project.path("kept").exists());
    assert_eq!(project.result("a.py --cases-dir .")["cases_run"], 1);
}

#[test]
fn a_tolerance_of_one_or_more_must_be_meant() {
    let project = project_of(&[("a.py", "print(1002)"), ("1.in", "1"), ("1.out", "1000")]);
    project.judge("test --tolerance 1e6").exits(2).says("1e-6");
    project.judge("test --tolerance abs:2").exits(0);
    project.judge("test --tolerance abs:1").exits(1);
    project.configure("[problem]\ntolerance = 1e6");
    project.judge("test").exits(2).says("harness.toml: line 2");
}

#[test]
fn a_checker_that_needs_an_answer_gives_no_verdict_without_one() {
    let project = project_of(&[
        ("a.py", ECHO),
        ("input.format", "n: 1..9"),
        ("same.sh", "cmp -s $2 $3"),
        ("alone.sh", "! cmp -s $1 $2"),
    ]);
    let run = "run a.py --input-format input.format --no-shrink --checker";
    (project.judge(&format!("{run} same.sh")).exits(3)).says("needs an answer");
    project.judge(&format!("{run} alone.sh")).exits(1);
}

#[test]
fn a_git_lfs_pointer_is_refused() {
    let pointer = "version https://example.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    let project = project_of(&[
        ("a.py", ECHO),
        ("p/metadata.yaml", ""),
        ("p/1.in", "1"),
        ("p/1.out", pointer),
    ]);
    for flag in ["--package", "--cases-dir"] {
        (project.judge(&format!("run a.py {flag} p")).exits(2)).says("1.out: a Git LFS pointer");
    }
}
