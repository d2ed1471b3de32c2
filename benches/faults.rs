//! How many of the faults under `benches/faults/` a default run finds, and whether it rejects any
//! of their right twins. `docs/search.md` has the figures.
//!
//! `cargo bench --bench faults -- [PROBLEM...]`. `SEEDS` sets how many seeds each gets,
//! `RIGHT_SEEDS` how many the right programs get, which take longer, and
//! `BASELINE` names another build of `judge` to compare with.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

/// A heading, and for each problem: its folder, the wrong program, the line of the fault, its kind.
const FAULTS: &str = include_str!("faults/faults.tsv");
/// The same, less the line, for right programs in which a checked build finds something.
const HARMLESS: &str = include_str!("faults/harmless.tsv");
const SEEDS: u64 = 10;

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1);
    let wanted: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|it| it.parse().expect("a number"))
    };
    let seeds = number("SEEDS").unwrap_or(SEEDS);
    let right_seeds = number("RIGHT_SEEDS").unwrap_or(seeds);
    let mut judges = vec![Judge::new("this", env!("CARGO_BIN_EXE_judge").into())];
    judges.extend(std::env::var_os("BASELINE").map(|path| Judge::new("baseline", path.into())));

    print!("{:<20}", "found");
    judges.iter().for_each(|judge| print!("{:>10}", judge.name));
    println!();
    let mut total = 0;
    for row in FAULTS.lines().skip(1) {
        let [problem, wrong, _, kind] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not a row of four columns: {row}");
        };
        if wanted.is_empty() || wanted.iter().any(|name| name == problem) {
            print!("{problem:<20}");
            for judge in &mut judges {
                let right = wrong.replace("wrong", "right");
                (0..right_seeds).for_each(|seed| judge.try_right(problem, &right, seed));
                let found = (0..seeds).filter(|&seed| judge.finds(problem, wrong, seed));
                print!("{:>10}", format!("{}/{seeds}", found.count()));
            }
            println!("  {kind}");
            total += seeds;
        }
    }
    for row in HARMLESS.lines().skip(1) {
        let [problem, right, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not a row of three columns: {row}");
        };
        if wanted.is_empty() || wanted.iter().any(|name| name == problem) {
            for judge in &mut judges {
                (0..right_seeds).for_each(|seed| judge.try_right(problem, right, seed));
            }
        }
    }
    for judge in &judges {
        judge.report(total);
    }
    ExitCode::from(u8::from(!judges[0].mishaps.is_empty()))
}

struct Judge {
    name: &'static str,
    program: PathBuf,
    /// Its working folder and its cache, which start empty.
    folder: tempfile::TempDir,
    found: u64,
    rejected: u64,
    right_runs: u64,
    /// Spent on the right programs.
    time: Duration,
    /// Right programs that it rejected, and runs that gave no verdict.
    mishaps: Vec<String>,
}

impl Judge {
    fn new(name: &'static str, program: PathBuf) -> Self {
        Self {
            name,
            program: std::path::absolute(program).expect("a path"),
            folder: tempfile::tempdir().expect("a temporary folder"),
            found: 0,
            rejected: 0,
            right_runs: 0,
            time: Duration::ZERO,
            mishaps: Vec::new(),
        }
    }

    fn try_right(&mut self, problem: &str, right: &str, seed: u64) {
        let start = Instant::now();
        if self.rejects(problem, right, seed) {
            self.rejected += 1;
            self.mishaps.push(format!(
                "{problem}, seed {seed}: the right program is rejected"
            ));
        }
        self.right_runs += 1;
        self.time += start.elapsed();
    }

    fn finds(&mut self, problem: &str, wrong: &str, seed: u64) -> bool {
        let is_found = self.rejects(problem, wrong, seed);
        self.found += u64::from(is_found);
        is_found
    }

    fn rejects(&mut self, problem: &str, candidate: &str, seed: u64) -> bool {
        let files = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/faults")
            .join(problem);
        let output = Command::new(&self.program)
            .current_dir(self.folder.path())
            .env("XDG_CACHE_HOME", self.folder.path().join("cache"))
            .arg("run")
            .arg(files.join(candidate))
            .arg("--reference")
            .arg(files.join("brute.py"))
            .arg("--input-format")
            .arg(files.join("input.format"))
            .args(["--no-shrink", "--no-replay", "--seed", &seed.to_string()])
            .output()
            .expect("judge starts");
        let code = output.status.code();
        if !matches!(code, Some(0 | 1)) {
            let said = String::from_utf8_lossy(&output.stderr);
            let reason = said.lines().next().unwrap_or_default();
            self.mishaps.push(format!(
                "{problem}/{candidate}, seed {seed}: {}: {reason}",
                output.status
            ));
        }
        code == Some(1)
    }

    fn report(&self, total: u64) {
        let runs = total.max(1) as f64;
        println!(
            "\n{}: found {} of {total} ({:.1}%); rejected {} of {} right programs, in {:.1} s each",
            self.name,
            self.found,
            100.0 * self.found as f64 / runs,
            self.rejected,
            self.right_runs,
            self.time.as_secs_f64() / self.right_runs.max(1) as f64,
        );
        self.mishaps
            .iter()
            .for_each(|mishap| println!("  {mishap}"));
    }
}
