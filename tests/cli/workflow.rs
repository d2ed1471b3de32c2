//! `--changed-since` and `--watch`.

use std::fs::{self, File};
use std::process::Stdio;

use crate::support::*;

fn commit(project: &Project) {
    project.tool("git", ["add", "."]);
    project.tool(
        "git",
        [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
            "commit",
            "-qm",
            "work",
        ],
    );
}

#[test]
fn only_what_changed_since_the_branch_point_is_judged() {
    let project = Project::of_sums();
    project.tool("git", ["init", "-qb", "main"]);
    project.write("all/old 풀이.py", "print(0)");
    project.write("all/uses.c", format!("#include \"lib.h\"\n{SUM_IN_C}"));
    project.write("all/lib.h", "");
    commit(&project);
    project.tool("git", ["branch", "work"]);
    project.write("all/old 풀이.py", "print(1)");
    commit(&project);
    project.tool("git", ["checkout", "-q", "work"]);

    let judged = || -> Vec<String> {
        let results = project
            .judge("run all --changed-since main --format json")
            .results();
        results
            .iter()
            .map(|result| {
                format!(
                    "{} {}",
                    text(&result["candidate"]),
                    text(&result["verdict"])
                )
            })
            .collect()
    };
    project
        .judge("run all --changed-since main")
        .exits(0)
        .says("Nothing changed since main");
    project.write("all/new.py", SUM_IN_PYTHON);
    assert_eq!(judged(), ["all/new.py AC"]);
    project.write("all/lib.h", "// edited");
    commit(&project);
    assert_eq!(judged(), ["all/new.py AC", "all/uses.c AC"]);
    fs::remove_file(project.path("all/lib.h")).unwrap();
    assert_eq!(judged(), ["all/new.py AC", "all/uses.c CE"]);
    project
        .judge("run all --changed-since no-such-branch")
        .exits(2)
        .says("no-such-branch");
}

#[test]
fn a_change_to_a_granted_header_in_another_folder_counts() {
    let project = Project::of_sums();
    project.tool("git", ["init", "-qb", "main"]);
    project.write("all/a.c", format!("#include \"../lib/b.h\"\n{SUM_IN_C}"));
    project.write("lib/b.h", "");
    commit(&project);
    project.write("lib/b.h", "#error edited");
    assert_eq!(
        project.verdict("all --allow-read lib --changed-since main"),
        "CE"
    );
}

#[test]
fn watch_judges_each_save_with_the_last_failure_first() {
    let project = Project::new();
    project.copy("reference/wrong/clockwise.cpp", "a.cpp");
    let log = File::create(project.path("log")).unwrap();
    let judge = project
        .command("run a.cpp --watch --cases 10")
        .stdout(log)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut judge = Watcher(judge);
    let shows = |text: &str| eventually(text, || project.read("log").contains(text));

    shows("Wrong answer on sample-1");
    project.write("a.cpp", project.read("a.cpp") + "\n");
    shows("Wrong answer on an input that failed before");
    project.write("a.cpp", "half an edit");
    shows("Compile error");
    project.copy("reference/accepted/copy_state.cpp", "a.cpp");
    shows("Accepted");
    project.tool("sh", ["-c", &format!("kill -INT {}", judge.0.id())]);
    assert_eq!(judge.0.wait().unwrap().code(), Some(130));
}

/// Ends the judge if the test fails first.
struct Watcher(std::process::Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}
