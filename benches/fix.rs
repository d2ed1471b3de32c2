//! How many wrong programs `judge fix` explains and mends, and how soon.
//! `docs/fix.md` describes it.
//!
//! `cargo bench --bench fix -- [--for TIME] [FILTER...]`, where a filter is a part of a path.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use judge::model::{CandidateResult, Report};

/// A wrong program, and the lines at which it can be mended.
struct Fault {
    path: PathBuf,
    lines: BTreeSet<u32>,
}

#[derive(Default)]
struct Tally {
    rejected: usize,
    mended: usize,
    conditions: usize,
    /// Of those that were not mended.
    suspected: usize,
    compiles_to_mend: Vec<f64>,
}

fn main() {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    let (mut time, mut filters) = ("60s".to_owned(), Vec::new());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--for" => time = words.next().expect("a time after --for"),
            _ => filters.push(word),
        }
    }
    let scratch = tempfile::tempdir().unwrap();
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for fault in faults() {
        let name = fault
            .path
            .strip_prefix(repository(""))
            .unwrap()
            .display()
            .to_string();
        if !filters.is_empty() && !filters.iter().any(|filter| name.contains(filter)) {
            continue;
        }
        let start = Instant::now();
        let result = fix(&fault.path, &time, scratch.path());
        let seconds = start.elapsed().as_secs_f64();
        // Straight after it, since a machine's speed drifts within a run.
        let compiles = (result.fixes.first()).map(|_| seconds / compile_seconds(scratch.path()));
        let is_suspected = result
            .suspects
            .iter()
            .any(|suspect| fault.lines.contains(&suspect.line));
        let outcome = match result.fixes.first() {
            Some(fix) => format!(
                "line {}: {}",
                fix.line,
                fix.after.lines().next().unwrap_or("deleted")
            ),
            None if result.failure.is_none() => result.verdict.to_string(),
            None if is_suspected => "suspected".to_owned(),
            None => format!("{} other suspects", result.suspects.len()),
        };
        let condition = result
            .condition
            .as_ref()
            .map(|it| format!("  [{}]", it.text));
        println!(
            "{name:<56} {seconds:>5.1} s  {outcome}{}",
            condition.unwrap_or_default()
        );
        let language = fault.path.extension().unwrap().display().to_string();
        for row in [language, "~all".to_owned()] {
            let tally = tallies.entry(row).or_default();
            tally.rejected += usize::from(result.failure.is_some());
            tally.mended += usize::from(!result.fixes.is_empty());
            tally.suspected += usize::from(is_suspected && result.fixes.is_empty());
            tally.conditions += usize::from(result.condition.is_some());
            tally.compiles_to_mend.extend(compiles);
        }
    }
    println!(
        "\nOne compile takes {:.1} s.",
        compile_seconds(scratch.path())
    );
    println!(
        "\n| Language | Rejected | Condition | Mended | Of the rest, true line suspected | Median compiles to a fix |\n|---|--:|--:|--:|--:|--:|"
    );
    for (language, mut tally) in tallies {
        let share = |part: usize, whole: usize| format!("{part} ({}%)", 100 * part / whole.max(1));
        tally.compiles_to_mend.sort_by(f64::total_cmp);
        let median = tally.compiles_to_mend.get(tally.mended / 2);
        println!(
            "| {} | {} | {} | {} | {} | {} |",
            language.trim_start_matches('~'),
            tally.rejected,
            share(tally.conditions, tally.rejected),
            share(tally.mended, tally.rejected),
            share(tally.suspected, tally.rejected - tally.mended),
            median.map_or("-".to_owned(), |compiles| format!("{compiles:.1}"))
        );
    }
}

/// One `g++ -O2` of an empty program with `<bits/stdc++.h>`.
fn compile_seconds(scratch: &Path) -> f64 {
    fs::write(
        scratch.join("empty.cpp"),
        "#include <bits/stdc++.h>\nint main() {}\n",
    )
    .unwrap();

    let start = Instant::now();
    let status = Command::new("g++")
        .args(["-O2", "empty.cpp"])
        .current_dir(scratch)
        .status();
    assert!(status.expect("g++ is needed").success());
    start.elapsed().as_secs_f64()
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn faults() -> Vec<Fault> {
    let rows = include_str!("fix/lines.tsv")
        .lines()
        .filter_map(|row| row.split_once('\t'));
    let labelled = rows.map(|(path, ranges)| {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            first.parse().unwrap()..=last.parse().unwrap()
        };
        Fault {
            path: repository(path),
            lines: ranges.split(' ').flat_map(range).collect(),
        }
    });
    let table = fs::read_to_string(repository("benches/faults/faults.tsv")).unwrap();
    let written = table.lines().skip(1).map(|row| {
        let fields: Vec<&str> = row.split('\t').collect();
        Fault {
            path: repository("benches/faults").join(fields[0]).join(fields[1]),
            lines: fields[2].parse().into_iter().collect(),
        }
    });
    labelled.chain(written).collect()
}

/// The problem is described by the files beside the program, or else it is the built-in one.
fn fix(path: &Path, time: &str, scratch: &Path) -> CandidateResult {
    let folder = path
        .parent()
        .filter(|folder| folder.join("harness.toml").exists());
    let beside = |name| path.with_file_name(name);
    let described = (folder.is_none() && beside("input.format").exists()).then(|| {
        [
            "--reference".into(),
            beside("brute.py"),
            "--input-format".into(),
            beside("input.format"),
        ]
    });
    let output = Command::new(env!("CARGO_BIN_EXE_judge"))
        .args([
            "fix",
            "--format",
            "json",
            "--no-replay",
            "--for",
            time,
            "--out",
        ])
        .args([scratch, path])
        .args(described.into_iter().flatten())
        .current_dir(folder.unwrap_or(scratch))
        .env("XDG_CACHE_HOME", scratch)
        .output()
        .unwrap();
    let mut report: Report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    report.results.remove(0)
}
