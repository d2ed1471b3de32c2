//! Nothing outlives its case, or the judge.

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// A candidate that leaves a process of a unique name behind, in a session of its own.
struct Escape {
    project: Project,
    name: String,
}

impl Escape {
    fn new(label: &str, seconds: u32) -> Self {
        let name = format!("{label}{}", std::process::id());
        let project = Project::of_one_errand(&format!("{name} {seconds}"));
        project.copy("tests/fixtures/sandbox/escapee.c", "escapee.c");
        fs::create_dir(project.path("tmp")).unwrap();
        Self { project, name }
    }

    fn start(&self, flags: &str) -> Child {
        let mut command = self
            .project
            .command(&format!("run escapee.c --time-limit 20s {flags}"));
        command
            .env("TMPDIR", self.project.path("tmp"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    fn is_alive(&self) -> bool {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        processes
            .filter_map(|process| fs::read_to_string(process.path().join("comm")).ok())
            .any(|name| name.trim() == self.name)
    }

    fn scratch_folders(&self) -> usize {
        fs::read_dir(self.project.path("tmp")).unwrap().count()
    }

    /// Returns the judge's exit code.
    fn signal_mid_case(&self, flags: &str, signal: Signal) -> Option<i32> {
        let mut judge = self.start(flags);
        eventually("the candidate runs", || self.is_alive());
        assert_eq!(self.scratch_folders(), 1);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        judge.wait().unwrap().code()
    }
}

const MODES: [&str; 2] = ["--sandbox require", "--sandbox off"];

#[test]
fn a_process_that_left_its_group_ends_with_its_case() {
    for flags in MODES {
        let escape = Escape::new("case", 0);
        assert!(escape.start(flags).wait().unwrap().success());
        assert_eq!((escape.is_alive(), escape.scratch_folders()), (false, 0));
    }
}

#[test]
fn an_interrupt_leaves_no_process_and_no_scratch_folder() {
    for (flags, signal) in MODES
        .into_iter()
        .flat_map(|flags| [(flags, Signal::INT), (flags, Signal::TERM)])
    {
        let escape = Escape::new("stop", 30);
        assert_eq!(escape.signal_mid_case(flags, signal), Some(130));
        assert_eq!((escape.is_alive(), escape.scratch_folders()), (false, 0));
    }
}

#[test]
fn no_candidate_outlives_a_judge_that_is_killed() {
    for flags in MODES {
        let escape = Escape::new("kill", 30);
        assert_eq!(escape.signal_mid_case(flags, Signal::KILL), None);
        // The folder goes last, and only a supervisor that has ended the tree removes it.
        eventually("the scratch folder is gone", || {
            escape.scratch_folders() == 0
        });
        assert!(!escape.is_alive());
    }
}
