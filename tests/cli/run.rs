//! `judge run` on the shark: the report, the saved failure, and what they depend on.

use serde_json::{Value, json};

use crate::support::*;

fn with_clockwise() -> Project {
    let project = Project::new();
    project.copy("reference/wrong/clockwise.cpp", "clockwise.cpp");
    project
}

/// The report, less what differs from run to run.
fn without_measurements(mut result: Value) -> Value {
    for field in ["time_ms", "memory_bytes", "engine"] {
        result[field].take();
    }
    result
}

#[test]
fn a_failure_is_one_screen_with_the_minimal_board_and_the_mistake() {
    let screen = with_clockwise().judge("run clockwise.cpp").exits(1).stdout;
    let steady: Vec<&str> = screen
        .lines()
        .filter(|line| !line.contains("peak time"))
        .collect();
    insta::assert_snapshot!(steady.join("\n"));
    assert!(screen.lines().count() <= 32, "{screen}");
}

#[test]
fn a_prebuilt_executable_needs_no_other_argument() {
    let project = with_clockwise();
    project.tool("g++", ["-O2", "clockwise.cpp", "-o", "candidate"]);
    project
        .judge("run ./candidate")
        .exits(1)
        .says("size (2, 4, 1)")
        .says("clockwise-rotation");
    project.tool(
        "g++",
        [
            &word(repository("reference/accepted/copy_state.cpp")),
            "-o",
            "candidate",
        ],
    );
    assert_eq!(project.result("./candidate")["engine"], "warm");
    project.judge("run ./candidate").exits(0);
}

#[test]
fn the_json_report_has_the_promised_fields() {
    let project = with_clockwise();
    let report = project
        .judge("run clockwise.cpp --format json --seed 7")
        .exits(1)
        .json();
    assert_eq!(json!([report["schema"], report["seed"]]), json!([1, 7]));
    let result = &report["results"][0];
    let (failure, minimal) = (&result["failure"], &result["failure"]["minimal"]);
    assert_eq!(
        json!([result["candidate"], result["verdict"], result["cases_run"]]),
        json!(["clockwise.cpp", "WA", 1])
    );
    assert_eq!(
        json!([
            failure["case"],
            failure["input"],
            failure["expected"],
            failure["truncated"]
        ]),
        json!(["sample-1", SAMPLE, "33\n", false])
    );
    assert_eq!(
        json!([minimal["expected"], text(&minimal["actual"]).trim()]),
        json!(["9\n", "28"])
    );
    assert_eq!(project.read(text(&minimal["path"])), minimal["input"]);
    assert_eq!(
        project.read(text(&failure["path"]).replace(".in", ".out")),
        "33\n"
    );
    let diagnosis = &result["diagnosis"];
    assert_eq!(
        json!([
            diagnosis["mistakes"],
            diagnosis["alternatives"],
            diagnosis["condition"]
        ]),
        json!([["clockwise-rotation"], [], null])
    );
}

#[test]
fn the_result_depends_on_neither_jobs_nor_engine() {
    let project = Project::new();
    project.copy("reference/wrong/score_only_at_wall.c", "wall.c");
    let result = |flags: &str| {
        let mut result = without_measurements(project.result(&format!(
            "wall.c --no-handcrafted --no-replay --seed 3 {flags}"
        )));
        // It repeats the flags.
        result["failure"]["reproduce"].take();
        result
    };
    let alone = result("-j 1");
    assert!(alone["cases_run"].as_u64() > Some(1) && alone["verdict"] == "WA");
    for flags in ["-j 5", "--engine fresh", "--engine portable"] {
        assert_eq!(result(flags), alone, "{flags}");
    }
}

#[test]
fn the_printed_command_reproduces_the_failure_under_the_same_flags() {
    let project = Project::new();
    project.copy("reference/wrong/clockwise.cpp", "-it's (1).cpp");
    let first = project.result("--time-limit 2s --out 'my failures' -- \"-it's (1).cpp\"");
    let command = text(&first["failure"]["reproduce"])
        .strip_prefix("judge ")
        .unwrap();
    let again = project.judge(&format!("{command} --format json")).exits(1);
    assert_eq!(again.json()["time_limit_ms"], 2000.0);
    assert_eq!(
        again.result()["failure"]["input"],
        first["failure"]["minimal"]["input"]
    );
    assert!(!project.path("judge-out").exists());
}

#[test]
fn a_saved_failure_is_tried_first_unless_replay_is_off() {
    let project = with_clockwise();
    let minimal = project.result("clockwise.cpp")["failure"]["minimal"].clone();
    assert_eq!(
        project.result("clockwise.cpp")["failure"]["input"],
        minimal["input"]
    );
    assert_eq!(
        project.result("clockwise.cpp --no-replay")["failure"]["case"],
        "sample-1"
    );

    // Neither a wrong saved answer nor a ruined saved input can reject the mended program.
    let saved = text(&minimal["path"]);
    project.write(saved.replace(".in", ".out"), "1000\n");
    project.write(saved.replace(".in", "-copy.in"), "1 2 3\n");
    project.copy("reference/accepted/copy_state.cpp", "clockwise.cpp");
    let mended = project.result("clockwise.cpp --no-handcrafted --cases 5");
    assert_eq!(
        json!([mended["verdict"], mended["cases_run"]]),
        json!(["AC", 7])
    );
    assert_has(notes(&mended), "was not replayed");
}

#[test]
fn no_shrink_reports_the_first_failure_as_it_is() {
    let failure = &with_clockwise().result("clockwise.cpp --no-shrink")["failure"];
    assert_eq!(
        json!([failure["input"], failure["minimal"]]),
        json!([SAMPLE, null])
    );
}

#[test]
fn a_candidate_gets_the_board_in_canonical_layout() {
    let project = Project::new();
    project.write(
        "boards/a.in",
        format!("\u{feff}{} \r\n", SAMPLE.replace('\n', "\t")),
    );
    project.write(
        "strict.py",
        format!("import sys\nprint(33 if sys.stdin.buffer.read() == b{SAMPLE:?} else 0)"),
    );
    project.assert_accepts("strict.py --cases-dir boards --cases 0");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_still_rejects() {
    let project = Project::new();
    let mark = word(project.path("ran"));
    project.write_script(
        "once",
        &format!("#!/bin/sh\nif [ -e {mark} ]; then echo 33; else touch {mark}; fi\n"),
    );
    let result = project
        .judge("run once --sandbox off --format json")
        .exits(1)
        .result();
    assert_eq!(
        json!([
            result["verdict"],
            result["failure"]["flaky"],
            result["failure"]["minimal"]
        ]),
        json!(["WA", true, null])
    );
}

#[test]
fn shrinking_a_time_out_spends_at_most_twenty_of_them() {
    let project = Project::new();
    let log = project.path("time-outs");
    // Hangs on most boards, but not on those near the plain one.
    let hangs = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{
            int moved = 0, fish, way;
            for (int cell = 1; scanf(\"%d %d\", &fish, &way) == 2; cell++) moved += fish != cell;
            if (moved < 6) return 0;
            FILE *log = fopen({log:?}, \"a\");
            fputc('.', log), fclose(log);
            while (clock() < 5 * CLOCKS_PER_SEC) {{}}
        }}"
    );
    project.write("hangs.c", hangs);
    let result = project.result("hangs.c --time-limit 30ms --sandbox off -j 1");
    assert_eq!(result["verdict"], "TLE");
    // Two more found the failure and repeated it.
    assert!(
        (3..=22).contains(&project.read(&log).len()),
        "{}",
        project.read(&log).len()
    );
    assert!(
        result["failure"]["minimal"]["size"][0].as_u64() < result["failure"]["size"][0].as_u64()
    );
}

#[test]
fn a_time_bound_replaces_the_count_of_cases() {
    let project = Project::new();
    project.copy("reference/accepted/packed_bits.c", "right.c");
    project.configure("[cases]\ngenerated = 1");
    assert_eq!(project.result("right.c --no-handcrafted")["cases_run"], 1);
    assert!(project.result("right.c --no-handcrafted --for 2s")["cases_run"].as_u64() > Some(1));
    assert_eq!(
        project.result("right.c --no-handcrafted --for 1h --cases 9")["cases_run"],
        9
    );
}

#[test]
fn colour_follows_the_stream_and_no_color() {
    let project = with_clockwise();
    let coloured = |variables: &[&str]| {
        let mut command = project.command("run clockwise.cpp");
        Ran::of(command.envs(variables.iter().map(|name| (name, "1"))))
            .stdout
            .contains('\x1b')
    };
    assert_eq!(
        [
            &[][..],
            &["CLICOLOR_FORCE"],
            &["CLICOLOR_FORCE", "NO_COLOR"]
        ]
        .map(coloured),
        [false, true, false]
    );
}
