//! What a released version wrote must open in every later one.
//!
//! tests/data/format-1 was written by commit da96177, and is never written again.

use crate::support::{Project, assert_has, repository, text};

fn stored(folder: &str) -> Project {
    let project = Project::new();
    project.copy_folder(&repository("tests/data/format-1").join(folder));
    project
}

#[test]
fn saved_failures_are_found_and_replayed() {
    for (folder, candidate) in [("shark", "clockwise.cpp"), ("own", "wrong.py")] {
        let result = stored(folder).result(&format!("{candidate} --no-shrink"));
        assert_eq!(result["verdict"], "WA");
        assert_has(text(&result["failure"]["case"]), "saved/");
    }
}

#[test]
fn every_key_of_the_configuration_still_counts() {
    let ran = stored("own").judge("run wrong.py --format json").exits(0);
    let report = ran.json();
    assert_eq!(report["seed"], 5);
    assert_eq!(report["time_limit_ms"], 2000.0);
    assert_eq!(report["memory_limit_bytes"], 256 << 20);
    assert_eq!(ran.result()["expected_verdict"], "WA");
}

#[test]
fn shard_reports_merge_and_still_draw_their_replay() {
    let shark = stored("shark");
    let merge = "merge shard-1.json shard-2.json --html report.html";
    shark
        .judge(merge)
        .exits(1)
        .says("clockwise-rotation")
        .says("by the rules");
    assert_has(shark.read("report.html"), "Your program: 28");
    stored("own").judge(merge).exits(0).says("Minimal input");
}
