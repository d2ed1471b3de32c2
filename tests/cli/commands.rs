//! The subcommands other than `run` and `merge`.

use std::fs::File;

use crate::support::*;

#[test]
fn solve_reads_standard_input_by_default() {
    let project = Project::new();
    let board = File::open(project.write("board", SAMPLE)).unwrap();
    assert_eq!(
        Ran::of(project.command("solve").stdin(board))
            .exits(0)
            .stdout,
        "33\n"
    );
}

#[test]
fn gen_writes_the_cases_that_run_would_use_and_validate_confirms_them() {
    let project = Project::new();
    project.judge("gen --count 12 --seed 4 --out made").exits(0);
    project
        .judge("validate made")
        .exits(0)
        .says("12 of 12 inputs valid; 12 answers confirmed");
    project.write("silent.py", "");
    let failure = &project.result("silent.py --seed 4 --no-handcrafted --no-shrink")["failure"];
    assert_eq!(failure["input"], project.read("made/generated-4-0000.in"));

    project.write("made/generated-4-0001.in", SAMPLE);
    project
        .judge("gen --count 12 --seed 4 --out made")
        .exits(2)
        .says("already holds another input");
    assert_eq!(project.read("made/generated-4-0001.in"), SAMPLE);
}

#[test]
fn shrink_takes_an_input_that_you_have() {
    let project = Project::new();
    project.write("board.txt", SAMPLE);
    project.copy("reference/wrong/clockwise.cpp", "wrong.cpp");
    project.copy("reference/accepted/copy_state.cpp", "right.cpp");
    project
        .judge("shrink wrong.cpp board.txt")
        .exits(1)
        .says("size (2, 4, 1)");
    project
        .judge("shrink right.cpp board.txt")
        .exits(0)
        .says("Accepted");
}

#[test]
fn explain_replays_the_game_and_sets_a_mistaken_one_beside_it() {
    let project = Project::new();
    project.write("board.txt", SAMPLE);
    project.copy("reference/wrong/clockwise.cpp", "wrong.cpp");
    let by_meal = project
        .judge("explain board.txt")
        .exits(0)
        .says("33")
        .stdout;
    assert!(
        project
            .judge("explain board.txt --moves")
            .exits(0)
            .stdout
            .len()
            > 3 * by_meal.len()
    );
    project
        .judge("explain board.txt --candidate wrong.cpp")
        .exits(0)
        .says("clockwise-rotation")
        .says("the games part here");
    project.judge("explain board.txt --html game.html").exits(0);
    assert_has(project.read("game.html"), "<html");
    assert!(!project.path("judge-out").exists());
}

#[test]
fn init_lays_out_settings_that_work_and_overwrites_nothing() {
    let project = Project::new();
    project.judge("init").exits(0);
    project.copy("reference/wrong/clockwise.cpp", "wrong.cpp");
    project.judge("validate cases").exits(0);
    project.judge("run wrong.cpp").exits(1).says("on sample-1");
    project.write("harness.toml", "# mine");
    project
        .judge("init")
        .exits(2)
        .says("harness.toml: already exists");
    assert_eq!(project.read("harness.toml"), "# mine");
}

#[test]
fn doctor_shows_what_works_and_how_to_get_the_rest() {
    let project = Project::new();
    let found = project
        .judge("doctor")
        .exits(0)
        .says("✓ cpp")
        .says("✓ java ")
        .says("✓ rust")
        .says("✓ python");
    assert_has(&found.stdout, "using the network");
    Ran::of(project.command("doctor").env("PATH", ""))
        .exits(0)
        .says("✗ java ")
        .says("`javac` was not found: install a JDK");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Project::new()
            .judge(&format!("completions {shell}"))
            .exits(0)
            .says("changed-since");
    }
}
