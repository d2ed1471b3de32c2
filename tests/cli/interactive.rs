//! Interactive problems: blame goes to the side that failed first, whatever the timing.

use crate::support::{Project, assert_has, repository, text};

const PROTOCOLS: [&str; 2] = ["--config harness.toml", "--config kattis.toml"];

fn example() -> Project {
    let project = Project::new();
    project.copy_folder(&repository("examples/guess-the-number"));
    project
}

#[test]
fn each_solution_gets_its_verdict_every_time_under_both_protocols() {
    let project = example();
    // The unflushed one costs a wait each time.
    for (name, verdict, repeats) in [
        ("right", "AC", 25),
        ("wrong", "WA", 25),
        ("crashing", "RE", 25),
        ("unflushed", "TLE", 4),
    ] {
        for repeat in 0..repeats {
            project.write(format!("{name}/{repeat}.in"), "1000 1000\n");
        }
        for protocol in PROTOCOLS {
            let result = project.result(&format!("{name}.cpp {protocol} --cases-dir {name} --cases 0 --keep-going --no-shrink --no-replay"));
            let cases = result["cases"].as_array().unwrap();
            assert_eq!(cases.len(), repeats);
            assert!(
                cases.iter().all(|case| case["verdict"] == verdict),
                "{protocol}: {result:#}"
            );
            if verdict == "TLE" {
                assert_has(text(&result["message"]), "probably not flushed");
            }
        }
    }
}

#[test]
fn a_failure_is_shrunk_and_its_conversation_shown() {
    let project = example();
    let result = project.result("wrong.cpp");
    assert_eq!(result["failure"]["minimal"]["input"], "2\n2\n");
    project
        .judge("run wrong.cpp")
        .exits(1)
        .says("The interactor says: more than 10 guesses")
        .says("program    > 1")
        .says("interactor < higher");
}

#[test]
fn the_candidate_cannot_read_the_hidden_input() {
    let project = example();
    project.write("peek.py", "import os, sys\ninput()\nsys.exit(len(os.listdir('.')) > 1 or os.path.exists('input') or print(1, flush=True))");
    project.write("one/1.in", "5 1\n");
    project.assert_accepts("peek.py --cases-dir one --cases 0");
}

#[test]
fn a_crash_of_the_interactor_is_no_verdict_unless_the_candidate_caused_it() {
    let project = example();
    project.write("broken.py", "print(5, flush=True)\ninput()\nraise KeyError");
    project
        .judge("run right.cpp --interactor broken.py")
        .exits(3)
        .says("interactor broken.py failed");
    project.write("leaves.py", "input()");
    assert_eq!(
        project.verdict("leaves.py --interactor broken.py --no-shrink"),
        "WA"
    );
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let project = example();
    project.write(
        "notes.py",
        "import sys\nprint(1, flush=True)\nopen(sys.argv[2], 'w').write(input())\nprint('correct')",
    );
    for (wanted, verdict) in [(1, "AC"), (2, "WA")] {
        project.write(
            "check.py",
            format!("import sys\nsys.exit(open(sys.argv[2]).read() != '{wanted}')"),
        );
        assert_eq!(
            project.verdict(
                "right.cpp --interactor notes.py --checker check.py --cases 3 --no-shrink"
            ),
            verdict
        );
    }
}
