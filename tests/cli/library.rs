//! `--library`, and a folder run as it goes.

use std::process::Stdio;

use serde_json::Value;

use crate::support::*;

const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)\n";

fn study_group() -> Project {
    let project = Project::new();
    for (id, name, answer) in [("boj/1000", "Sum", 5), ("abc300/b", "Product", 6)] {
        let settings = format!("[cases]\ndir = \".\"\n[problem]\nname = \"{name}\"");
        project.write(format!("problems/{id}/harness.toml"), settings);
        project.write(format!("problems/{id}/1.in"), "2 3\n");
        project.write(format!("problems/{id}/1.out"), format!("{answer}\n"));
    }
    project.write("problems/boj/2000/problem.yaml", "name: [");
    project.write("all/alice/BOJ_1000.py", SUM_IN_PYTHON);
    project.write("all/alice/abc300_b.py", PRODUCT);
    project.write("all/bob2000/백준/1000. A+B/A+B.py", PRODUCT);
    project
}

fn table(ran: &Ran) -> Vec<String> {
    let row = |result: &Value| {
        let entry = &result["library"];
        [&entry["member"], &entry["id"], &result["verdict"]]
            .map(text)
            .join(" ")
    };
    ran.json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

#[test]
fn each_file_meets_its_own_problem_and_the_reports_show_members_by_problems() {
    let project = study_group();
    project.write("all/alice/odd.py", PRODUCT);
    project.write("all/alice/1000_or_2000.py", PRODUCT);
    let mut command = project.command("run all --library problems --html r.html");
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "r.md");
    (Ran::of(&mut command).exits(1))
        .says("boj/1000 Sum      AC      WA")
        .says("odd.py: its path names no problem")
        .says("several problems: boj/1000, boj/2000")
        .says("--package problems/boj/1000");
    assert_has(project.read("r.md"), "| `boj/1000 Sum` | ✅ AC | ❌ WA |");
    assert_has(project.read("r.html"), "<th scope=\"col\">bob2000</th>");

    project.configure("[library]\ndir = \"problems\"\npaths = { \"all/alice/odd.py\" = 1000 }");
    assert_eq!(project.result("all/alice/odd.py")["problem"], "Sum");
    project
        .judge("run all/alice/1000_or_2000.py")
        .exits(2)
        .says("none of 1 file matches");
}

#[test]
fn the_shark_is_always_there_and_a_damaged_package_spoils_only_its_own_problem() {
    let project = study_group();
    project.write("all/eve/2000.py", PRODUCT);
    project.write("all/eve/19236.py", "print(0)");
    let run = "run all --library problems --format json --no-shrink --cases 0";
    let whole = project.judge(run).exits(3);
    let wanted = [
        "alice boj/1000 AC",
        "alice abc300/b AC",
        "bob2000 boj/1000 WA",
        "eve 19236 WA",
        "eve boj/2000 ERROR",
    ];
    assert_eq!(table(&whole), wanted);
    for index in 1..=2 {
        let shard = project.judge(&format!("{run} --shard {index}/2"));
        project.write(format!("{index}.json"), shard.stdout);
    }
    let merged = project
        .judge("merge 1.json 2.json --format json --html r.html")
        .exits(3);
    assert_eq!(table(&merged), wanted);
    assert_has(project.read("r.html"), "<h3>Replay</h3>");
}

#[test]
fn a_pipe_gets_each_result_as_it_comes_and_an_interrupt_reports_what_is_done() {
    let project = Project::of_one_errand("");
    project.write("all/a.py", "print('done')");
    project.write("all/b.py", "import time\ntime.sleep(100)");
    let log = std::fs::File::create(project.path("log")).unwrap();
    let mut command = project.command("run all -j 1 --time-limit 100s");
    let mut judge = command.stdout(log).stderr(Stdio::null()).spawn().unwrap();
    eventually("a.py is judged", || {
        project.read("log").contains("Judged all/a.py: Accepted")
    });
    project.tool("sh", ["-c", &format!("kill -INT {}", judge.id())]);
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_has(
        project.read("log"),
        "Interrupted, with 1 program not judged",
    );
}

#[test]
fn a_pass_is_remembered_until_anything_that_it_rests_on_changes() {
    let project = study_group();
    let is_skipped = |flags: &str| {
        let line = format!("run all/alice/BOJ_1000.py --library problems --format json {flags}");
        let ran = Ran::of(project.command(&line).env_remove("PYTHONPATH"));
        ran.exits(0).stdout.contains("passed before")
    };
    assert_eq!([is_skipped(""), is_skipped("")], [false, true]);
    for flags in ["--seed 9", "--time-limit 3s", "--no-replay"] {
        assert!(!is_skipped(flags), "{flags}");
    }
    for (file, text) in [
        ("problems/boj/1000/rule.h", ""),
        ("all/alice/BOJ_1000.py", "print(5)"),
    ] {
        project.write(file, text);
        assert_eq!([is_skipped(""), is_skipped("")], [false, true], "{file}");
    }
}
