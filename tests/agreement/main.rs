//! Properties that tie the commands together, over the programs of benches/faults.
//!
//! Each takes a seeded draw of the problems. `PROBLEMS=53 SEED=7 cargo test --test agreement` takes
//! all of them, with another seed. This is a test program of its own since it loads every core.

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rand::seq::SliceRandom;
use serde_json::Value;

use support::{Project, repository, text};

const FAULTS: &str = include_str!("../../benches/faults/faults.tsv");

/// Faults that need large inputs or a long search take ten times as long, so only `PROBLEMS` draws them.
const SLOW_KINDS: [&str; 9] = [
    "only",
    "quadratic",
    "large n",
    "memory",
    "cleared",
    "too s",
    "too deep",
    "computed",
    "past the end",
];

struct Fault {
    project: Project,
    name: &'static str,
    wrong: &'static str,
    flags: String,
}

fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| text.parse().expect("a number"))
}

fn draw(property: &str, count: u64) -> impl Iterator<Item = Fault> {
    let seed = number("SEED", 0);
    let mut rows: Vec<&str> = FAULTS.lines().skip(1).collect();
    if std::env::var_os("PROBLEMS").is_none() {
        rows.retain(|row| !SLOW_KINDS.iter().any(|kind| row.contains(kind)));
    }
    rows.shuffle(&mut judge::base::random::stream(property, seed, 0));
    rows.truncate(number("PROBLEMS", count) as usize);
    rows.into_iter().map(move |row| {
        let (mut columns, project) = (row.split('\t'), Project::new());
        let [name, wrong] = [(); 2].map(|()| columns.next().unwrap());
        project.copy_folder(&repository("benches/faults").join(name));
        let files = "--reference brute.py --input-format input.format";
        let flags = format!("{files} --cases 120 --seed {seed}");
        Fault {
            project,
            name,
            wrong,
            flags,
        }
    })
}

impl Fault {
    fn run(&self, more: &str) -> Value {
        (self.project).result(&format!("{} {} {more}", self.wrong, self.flags))
    }
}

/// Less what is measured, and what says how a case was run.
fn without_measurements(mut result: Value) -> Value {
    let fields = result.as_object_mut().unwrap();
    for measured in ["time_ms", "memory_bytes", "cases_fresh", "engine"] {
        fields.remove(measured).unwrap();
    }
    result
}

#[test]
fn after_a_fix_is_applied_the_same_flags_accept_the_program() {
    let mut applied = 0;
    for fault in draw("fix", 2) {
        let Fault {
            project,
            wrong,
            flags,
            ..
        } = &fault;
        let before = project.read(wrong);
        let line = format!("fix {wrong} {flags} --apply --format json");
        let result = project.judge(&line).exits(1).result();
        let has_fix = result["fixes"][0].is_object();
        assert_eq!(project.read(wrong) != before, has_fix, "{}", fault.name);
        if has_fix {
            project.judge(&format!("run {wrong} {flags}")).exits(0);
            applied += 1;
        }
    }
    assert!(applied > 0, "no fix was found, so nothing was checked");
}

#[test]
fn a_saved_failure_replays_to_the_same_verdict() {
    for fault in draw("replay", 2) {
        let first = fault.run("");
        let again = fault.run("--no-shrink");
        assert!(
            text(&again["failure"]["case"]).starts_with("saved/"),
            "{}",
            fault.name
        );
        let reproduce = text(&first["failure"]["reproduce"])
            .strip_prefix("judge ")
            .unwrap();
        let reproduced = fault
            .project
            .judge(&format!("{reproduce} --no-shrink --format json"));
        for result in [again, reproduced.exits(1).result()] {
            assert_eq!(result["verdict"], first["verdict"], "{}", fault.name);
            assert_eq!(result["cases_run"], 1, "{}", fault.name);
        }
    }
}

#[test]
fn the_result_is_the_same_for_any_jobs_in_shards_and_on_a_busy_machine() {
    for fault in draw("same", 1) {
        let run = |more: &str| without_measurements(fault.run(&format!("--no-replay {more}")));
        let alone = run("-j 1");
        assert_eq!(run("-j 5"), alone, "{}, with five jobs", fault.name);
        assert_eq!(
            beside_busy_loops(|| run("")),
            alone,
            "{}, beside busy loops",
            fault.name
        );

        let Fault {
            project,
            wrong,
            flags,
            ..
        } = &fault;
        for shard in 1..=2 {
            let line = format!("run {wrong} {flags} --shard {shard}/2 --format json");
            project.write(format!("{shard}.json"), project.judge(&line).stdout);
        }
        let merged = project.judge("merge 1.json 2.json --format json").result();
        assert_eq!(
            without_measurements(merged),
            alone,
            "{}, in shards",
            fault.name
        );
    }
}

fn beside_busy_loops<T>(work: impl FnOnce() -> T + Send) -> T
where
    T: Send,
{
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _core in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        // On a thread of its own, so that the loops end even if it panics.
        let outcome = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        outcome.unwrap()
    })
}
