//! When files are taken by their names, and when they are not.

use super::support::{Ran, SAMPLE};
use super::*;

fn stress_folder() -> Project {
    folder(&[
        ("sol.py", RIGHT),
        ("brute.py", RIGHT),
        ("input.format", FORMAT),
    ])
}

#[test]
fn two_files_for_one_role_are_an_error_unless_a_flag_chooses() {
    let project = stress_folder();
    project.write(
        "naive.py",
        "input()\nprint(min(map(int, input().split())))\n",
    );
    project
        .judge("sol.py")
        .exits(2)
        .says("brute.py and naive.py");
    project
        .judge(&format!("sol.py {FEW} --reference brute.py"))
        .exits(0);
    project
        .judge(&format!("sol.py {FEW} --reference naive.py"))
        .exits(1);
}

#[test]
fn a_submission_brings_no_reference_of_its_own() {
    let project = stress_folder();
    project.write("other.py", RIGHT);
    project.write("base.toml", "");
    for name in ["sol.py", "brute.py", "input.format"] {
        project.write(format!("mine/{name}"), project.read(name));
    }
    project.tool("git", ["init", "-q"]);
    let who = ["-c", "user.name=t", "-c", "user.email=t@example.com"];
    project.tool(
        "git",
        [&who[..], &["commit", "-q", "--allow-empty", "-m", "base"]].concat(),
    );
    for line in [
        "mine/sol.py",
        "sol.py other.py",
        "sol.py --config base.toml",
        "sol.py --changed-since HEAD",
    ] {
        let ran = project.judge(&format!("run --format json {line}")).exits(1);
        assert_eq!(ran.json()["problem"], "teenage-shark", "{line}");
    }
}

#[test]
fn a_whole_description_takes_nothing_more() {
    let project = stress_folder();
    project.write("checker.py", "pass");
    project.write("wrong.py", WRONG);
    let line = format!("wrong.py {FEW} --reference brute.py --input-format input.format");
    assert!(
        project
            .judge(&line)
            .exits(1)
            .stdout
            .starts_with("WA wrong.py")
    );
}

#[test]
fn boards_or_a_brute_force_alone_leave_the_shark() {
    let project = folder(&[
        ("1.in", SAMPLE),
        ("1.out", "33\n"),
        ("sol.py", "print(33)\n"),
        ("slow.py", ""),
        ("naive.py", ""),
    ]);
    let problem = || project.judge("sol.py --format json").exits(1).json()["problem"].clone();
    assert_eq!(problem(), "teenage-shark");
    std::fs::remove_file(project.path("1.in")).unwrap();
    assert_eq!(problem(), "teenage-shark");
}

#[test]
fn a_program_for_another_problem_is_shown_no_fish() {
    let project = folder(&[("sol.py", RIGHT), ("b/sol.py", RIGHT)]);
    let ran = project.judge("sol.py").exits(1).says("brute.py");
    assert!(
        !ran.stdout.contains("board") && !ran.stdout.contains('↑'),
        "{}",
        ran.stdout
    );
    assert!(
        ran.stdout.ends_with(": judge init input.format\n"),
        "{}",
        ran.stdout
    );
    project
        .judge("b/sol.py")
        .exits(1)
        .says(": cd b/ && judge run sol.py\n");
}

#[test]
fn a_brute_force_that_contradicts_a_sample_judges_nobody() {
    let project = stress_folder();
    project.write("1.in", INPUT);
    project.write("1.out", ANSWER);
    project.write("brute.py", "print(0)");
    project.judge("sol.py").exits(2).says("1.out");
    project.judge("test").exits(0);
}

#[test]
fn a_checker_is_not_taken_on_trust() {
    let files = [
        ("in/a.py", WRONG),
        ("in/checker.py", "pass"),
        ("cases/1.in", "2\n1 5\n"),
        ("cases/1.out", "5\n"),
    ];
    let project = folder(&files);
    let inside = |line: &str| Ran::of(project.command(line).current_dir(project.path("in")));
    inside("a.py --cases-dir ../cases").exits(1);
    std::fs::rename(project.path("cases"), project.path("in/cases")).unwrap();
    inside("a.py")
        .exits(2)
        .says("checker.py")
        .says("accepts any output");
}

#[test]
fn a_title_may_hold_the_word_of_a_role() {
    let project = folder(&[
        ("A_Watermelon.py", "print(1)"),
        ("B_Generate_Random_Teams.py", WRONG),
        ("b1.in", INPUT),
        ("b1.out", ANSWER),
    ]);
    project.judge("test").says("the newest of 2 solutions");
    let format = "B_Generate_Random_Teams.format";
    project
        .judge("B_Generate_Random_Teams.py")
        .exits(0)
        .says(&format!("judge init {format}"));
    project.write(format, FORMAT);
    project.write("b_brute.py", RIGHT);
    project
        .judge(&format!("B_Generate_Random_Teams.py {FEW}"))
        .exits(1);
}

#[test]
fn a_generator_of_boards_leaves_the_shark_its_answers() {
    let generator = "import random\nfor fish in random.sample(range(1, 17), 16):\n    print(fish, random.randint(1, 8))\n";
    let project = folder(&[("Main.py", "print(0)"), ("gen.py", generator)]);
    assert_eq!(
        project.judge("--format json").exits(1).json()["problem"],
        "teenage-shark"
    );
}
