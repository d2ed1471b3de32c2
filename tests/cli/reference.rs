//! The programs in reference/, against the table of what each must get.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::*;

/// The path below reference/, the verdict and the mistakes.
fn table() -> Vec<(String, String, BTreeSet<String>)> {
    let table = std::fs::read_to_string(repository("reference/expected.tsv")).unwrap();
    let row = |line: &str| {
        let [path, verdict, mistakes] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        (
            path.to_owned(),
            verdict.to_owned(),
            mistakes
                .split('+')
                .filter(|id| *id != "-")
                .map(str::to_owned)
                .collect(),
        )
    };
    table.lines().skip(1).map(row).collect()
}

fn judge_against_the_table(folder: &str, flags: &str) -> Vec<Value> {
    // Its `[[expect]]` entries make the run pass only if each verdict is the expected one.
    let config = word(repository("reference/harness.toml"));
    let results = Project::new()
        .judge(&format!(
            "run --config {config} --out out --format json {flags} {}",
            word(repository("reference").join(folder))
        ))
        .exits(0)
        .results();
    let rows: Vec<_> = table()
        .into_iter()
        .filter(|(path, ..)| path.starts_with(folder))
        .collect();
    assert_eq!(results.len(), rows.len());
    for (path, verdict, mistakes) in rows {
        let result = results
            .iter()
            .find(|result| text(&result["candidate"]).ends_with(&path))
            .unwrap();
        assert_eq!(
            result["verdict"], verdict,
            "{path} with {flags:?}: {result:#}"
        );
        // Some mistakes print the same on every board, and are named together.
        let diagnosis = &result["diagnosis"];
        let lists = [&diagnosis["mistakes"]]
            .into_iter()
            .chain(diagnosis["alternatives"].as_array().into_iter().flatten());
        let ids = |list: &Value| {
            list.as_array()
                .into_iter()
                .flatten()
                .map(|id| text(id).to_owned())
                .collect()
        };
        assert!(
            lists
                .map(ids)
                .any(|named: BTreeSet<String>| named == mistakes),
            "{path}: {result:#}"
        );
    }
    results
}

#[test]
fn every_accepted_solution_agrees_with_the_known_answers() {
    let project = Project::new();
    for line in include_str!("../data/boards.tsv").lines() {
        let [name, answer, board] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        project.write(format!("boards/{name}.in"), board);
        project.write(format!("boards/{name}.out"), answer);
    }
    let results = judge_against_the_table(
        "accepted",
        &format!("--cases 50 --cases-dir {}", word(project.path("boards"))),
    );
    assert!(results.iter().all(|result| result["cases_run"] == 209 + 50));
}

#[test]
fn every_wrong_solution_gets_its_verdict_its_name_and_a_small_board() {
    let results = judge_against_the_table("wrong", "--no-sanitize");
    for result in results.iter().filter(|result| !result["failure"].is_null()) {
        assert!(result["failure"]["shrink"]["runs"].as_u64().unwrap() <= 1000);
        assert!(result["diagnosis"]["runs"].as_u64().unwrap_or(0) <= 500);
    }
    let size_of = |file: &str| {
        let result = results
            .iter()
            .find(|result| text(&result["candidate"]).ends_with(file))
            .unwrap();
        result["failure"]["minimal"]["size"].clone()
    };
    for (file, best) in [
        ("/clockwise.cpp", [2, 4, 1]),
        ("/zero_when_stuck.cpp", [1, 1, 0]),
        ("/shark_reach_two.rs", [2, 4, 1]),
        ("/descending_order.rs", [2, 4, 1]),
        ("/TurnNotKept.java", [2, 4, 3]),
        ("/shark_stops_at_empty.c", [3, 5, 2]),
    ] {
        let size = size_of(file);
        assert_eq!(json!([size[0], size[1]]), json!(best[..2]), "{file}");
        assert!(size[2].as_u64().unwrap() <= best[2] + 2, "{file}: {size}");
    }
    assert_eq!(size_of("/score_only_at_wall.c")[0], 4);
}

#[test]
fn faults_outside_the_catalogue_are_caught_and_get_no_name() {
    assert!(judge_against_the_table("unlisted", "").len() >= 5);
}
