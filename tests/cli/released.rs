//! What a released version wrote must open in every later one.
//!
//! tests/data/format-1 was written by commit da96177 and format-2 by 6346d48. Neither is ever
//! written again.

use serde_json::{Value, json};

use crate::support::{Project, assert_has, repository, text};

fn stored(folder: &str) -> Project {
    let project = Project::new();
    project.copy_folder(&repository("tests/data").join(folder));
    project
}

#[test]
fn saved_failures_are_found_and_replayed() {
    for (folder, candidate) in [
        ("format-1/shark", "clockwise.cpp"),
        ("format-1/own", "wrong.py"),
        ("format-2/groups", "wrong.py"),
        ("format-2/interactive", "wrong.py"),
    ] {
        let result = stored(folder).result(&format!("{candidate} --no-shrink"));
        assert_eq!(result["verdict"], "WA");
        assert_has(text(&result["failure"]["case"]), "saved/");
    }
}

#[test]
fn every_key_of_the_configuration_still_counts() {
    let ran = stored("format-1/own")
        .judge("run wrong.py --format json")
        .exits(0);
    let report = ran.json();
    assert_eq!(report["seed"], 5);
    assert_eq!(report["time_limit_ms"], 2000.0);
    assert_eq!(report["memory_limit_bytes"], 256 << 20);
    assert_eq!(ran.result()["expected_verdicts"], json!(["WA"]));
}

#[test]
fn shard_reports_merge_and_still_draw_their_replay() {
    let shark = stored("format-1/shark");
    let merge = "merge shard-1.json shard-2.json --html report.html";
    shark
        .judge(merge)
        .exits(1)
        .says("clockwise-rotation")
        .says("by the rules");
    assert_has(shark.read("report.html"), "Your program: 28");
    stored("format-1/own")
        .judge(merge)
        .exits(0)
        .says("Minimal input");
}

/// Every field of `old` is in `new` with the same value, but for the one that the changelog renames.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match old {
        Value::Object(fields) => {
            for (name, old) in fields.iter().filter(|it| it.0 != "expected_verdict") {
                assert_holds(&new[name], old, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, old) in items.iter().enumerate() {
                assert_holds(&new[index], old, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn reports_with_groups_and_fixes_open_whole() {
    let project = stored("format-2/groups");
    for (files, whole) in [
        ("shard-1.json shard-2.json", "merged.json"),
        ("fixed.json", "fixed.json"),
    ] {
        let merged = project
            .judge(&format!("merge {files} --format json"))
            .exits(0)
            .json();
        assert_holds(
            &merged,
            &serde_json::from_str(&project.read(whole)).unwrap(),
            whole,
        );
    }
}

#[test]
fn groups_still_give_the_score_that_they_gave() {
    let project = stored("format-2/groups");
    let then: Value = serde_json::from_str(&project.read("merged.json")).unwrap();
    let now = project.result("wrong.py --no-replay --no-shrink");
    assert_eq!(now["score"], 30.0);
    assert_holds(&now["groups"], &then["results"][0]["groups"], "groups");
}

#[test]
fn a_page_and_a_junit_report_of_the_last_release_may_be_replaced() {
    let line = "merge fixed.json --html report.html --junit report.xml";
    stored("format-2/groups").judge(line).exits(0);
}

#[test]
fn a_stored_report_of_schema_1_still_opens_whole() {
    let project = Project::new();
    project.copy("tests/data/report-schema-1.json", "report.json");
    let merged = project
        .judge("merge report.json --format json")
        .exits(1)
        .json();
    assert_holds(
        &merged,
        &serde_json::from_str(&project.read("report.json")).unwrap(),
        "",
    );
}
