//! From a wrong program to its fix, by pasting the last line each time.

use super::support::Ran;
use super::*;

#[track_caller]
fn paste_last_line(project: &Project, ran: &Ran) -> Ran {
    let last = ran.stdout.lines().last().unwrap();
    let (_, command) = last
        .rsplit_once(": judge")
        .unwrap_or_else(|| panic!("{}", ran.stdout));
    project.judge(command)
}

#[test]
fn each_last_line_is_the_next_step() {
    let project = folder(&[("sol.py", WRONG), ("1.in", INPUT), ("1.out", ANSWER)]);
    let samples_only = project.judge("").exits(0);
    paste_last_line(&project, &samples_only)
        .exits(0)
        .says("Wrote input.format");
    project.write("input.format", FORMAT);

    let limits_only = project.judge(FEW).exits(0);
    paste_last_line(&project, &limits_only)
        .exits(0)
        .says("Wrote brute.py");
    project.write("brute.py", project.read("brute.py") + "print(max(a))\n");

    let failed = project.judge("").exits(1).says("Fix: sol.py, line 4");
    paste_last_line(&project, &failed).says("was written");
    project.judge(FEW).exits(0);
}

#[test]
fn the_skeleton_of_a_checker_judges() {
    for checker in ["checker.py", "checker.cpp"] {
        let project = folder(&[
            ("sol.py", RIGHT),
            ("wrong.py", WRONG),
            ("1.in", "2\n1 5\n"),
            ("1.out", "5\n"),
        ]);
        project.judge(&format!("init {checker}")).exits(0);
        project.judge("sol.py").exits(0).says(checker);
        project.judge("wrong.py --no-fix").exits(1);
        project
            .judge(&format!("init {checker}"))
            .exits(2)
            .says("already exists");
    }
}

#[test]
fn the_skeleton_of_an_interactor_judges() {
    let search = "low, high = 1, int(input())\nwhile True:\n    middle = (low + high) // 2\n    print(middle, flush=True)\n    said = input()\n    if said == 'correct':\n        break\n    low, high = (middle + 1, high) if said == 'higher' else (low, middle - 1)\n";
    let one_by_one = search.replace("(low + high) // 2", "low");
    for interactor in ["interactor.py", "interactor.cpp"] {
        let project = folder(&[
            ("sol.py", search),
            ("wrong.py", &one_by_one),
            ("input.format", "n: 1..100, secret: 1..n\n"),
        ]);
        project.judge(&format!("init {interactor}")).exits(0);
        project.judge("sol.py --cases 10").exits(0).says(interactor);
        project
            .judge(&format!("wrong.py {FEW} --no-shrink"))
            .exits(1)
            .says("oo many guesses");
    }
}

#[test]
fn short_help_fits_a_screen_and_long_help_has_everything() {
    let project = Project::new();
    for line in ["-h", "run -h"] {
        let help = project.judge(line).exits(0).stdout;
        assert!(help.lines().count() <= 24, "{help}");
        assert!(
            help.lines().take(3).any(|it| it.contains("a.cpp")),
            "{help}"
        );
    }
    project.judge("run --help").exits(0).says("--changed-since");
    project.judge("--help").exits(0).says("merge");
    project.judge("tset").exits(2).says("'test'");
    project
        .judge("")
        .exits(2)
        .says("no solution in this folder");
}
