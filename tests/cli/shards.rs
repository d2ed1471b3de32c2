//! `--shard` and `judge merge`.

use serde_json::{Value, json};

use crate::support::*;

fn with_shards(candidates: &[&str], flags: &str) -> Project {
    let project = Project::new();
    candidates
        .iter()
        .for_each(|path| project.copy(&format!("reference/{path}"), &format!("all/{path}")));
    for index in 1..=3 {
        project.write(
            format!("{index}.json"),
            project
                .judge(&format!("run all --format json --shard {index}/3 {flags}"))
                .stdout,
        );
    }
    project
}

fn essence(ran: &Ran) -> Vec<Value> {
    let keep = |result: &Value| {
        json!([
            result["candidate"],
            result["verdict"],
            result["cases_run"],
            result["failure"],
            result["diagnosis"]
        ])
    };
    ran.results().iter().map(keep).collect()
}

#[test]
fn three_shards_merge_into_the_result_of_one_run() {
    let candidates = [
        "accepted/packed_bits.c",
        "wrong/score_only_at_wall.c",
        "wrong/clockwise.cpp",
        "wrong/does_not_compile.cpp",
        "unlisted/score_overflows.c",
    ];
    // Split by case, and then by candidate.
    for count in [2, 5] {
        let project = with_shards(&candidates[..count], "--no-handcrafted");
        let whole = project
            .judge("run all --format json --no-replay --no-handcrafted")
            .exits(1);
        assert_eq!(
            essence(
                &project
                    .judge("merge 3.json 1.json 2.json --format json")
                    .exits(1)
            ),
            essence(&whole)
        );
        project
            .judge("merge 1.json 2.json 3.json --html page.html --junit junit.xml")
            .exits(1)
            .says("score-only-at-wall");
        assert_has(project.read("page.html"), "score-only-at-wall");
        assert_has(project.read("junit.xml"), "<failure");
    }
}

#[test]
fn merge_refuses_anything_but_each_shard_of_one_run_once() {
    let project = with_shards(&["accepted/packed_bits.c"], "--cases 9");
    project.judge("merge 1.json 2.json 3.json").exits(0);
    project
        .judge("merge 1.json 3.json")
        .exits(2)
        .says("shard 2/3 is missing");
    project
        .judge("merge 1.json 2.json 3.json 2.json")
        .exits(2)
        .says("shard 2/3 is repeated");
    let refuses = |flags: &str, cause: &str| {
        project.write(
            "odd.json",
            project
                .judge(&format!("run all --format json {flags}"))
                .stdout,
        );
        project
            .judge("merge 1.json 2.json odd.json")
            .exits(2)
            .says("odd.json")
            .says(cause);
    };
    refuses("--cases 9 --shard 3/3 --seed 1", "seed");
    refuses("--cases 9 --shard 3/4", "number of shards");
    refuses("--cases 8 --shard 3/3", "cases, limits");
    refuses("--cases 9", "not a shard");
    project.copy(
        "reference/wrong/score_only_at_wall.c",
        "all/accepted/packed_bits.c",
    );
    refuses("--cases 9 --shard 3/3", "source files");
    project.write("odd.json", "{\"schema\": 1");
    project.judge("merge odd.json").exits(2).says("line 1");
}
