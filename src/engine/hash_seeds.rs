//! Some runtimes order a hash set by a seed that an online judge draws anew for each run.

use std::sync::Arc;

use super::attempt::Attempt;
use super::runner::{Runner, Variation};
use crate::base::budget::cases::{HASH_SEED_TIME, HASH_SEEDS};
use crate::base::error::Result;
use crate::base::meter::{Allowance, Meter};
use crate::language::program::{Manner, Process};
use crate::model::{Case, Verdict};

/// The seeds are run in so many rows side by side, each with its own part of the time. It is not the
/// number of cores, on which the outcome must not depend.
const LANES: u32 = 2;

/// Runs cases that have passed under further seeds, since the order may matter on only one. A
/// failure comes with its place among the `cases`, and with a runner that keeps its seed.
pub fn fail_under_another<'a>(
    runner: &Runner<'a>,
    cases: &[Arc<Case>],
) -> Result<Option<(usize, Attempt, Runner<'a>)>> {
    let is_interactive = runner.job.problem.interactor.is_some();
    let Some(variable) = runner.hash_variable.filter(|_| !is_interactive) else {
        return Ok(None);
    };
    let lane = |first| {
        let (meter, seeds) = (
            Meter::default(),
            (first..=HASH_SEEDS).step_by(LANES as usize),
        );
        let failure = meter
            .clone()
            .during(|| first_failure(runner, variable, seeds, cases))?;
        Ok((meter.read(), failure))
    };
    let cores = &runner.job.bench.cores;
    let mut lanes = cores.map_until(1..=LANES, lane, |(_, failure)| failure.is_some())?;
    Meter::charge(lanes.iter().map(|(spent, _)| spent).sum());
    Ok(lanes.pop().and_then(|(_, failure)| failure))
}

fn first_failure<'a>(
    runner: &Runner<'a>,
    variable: &str,
    seeds: impl Iterator<Item = u32>,
    cases: &[Arc<Case>],
) -> Result<Option<(usize, Attempt, Runner<'a>)>> {
    let deadline = Allowance::Work(HASH_SEED_TIME / LANES).start();
    for seed in seeds {
        // A host for each seed is much cheaper than a process for each case.
        let seeded = runner.pinned_to(variable, seed);
        let run = |case, manner| seeded.run(case, manner, Variation::default());
        for (place, case) in cases.iter().enumerate() {
            if deadline.has_passed() {
                return Ok(None);
            } else if run(case, Manner::experiment(Process::Warm))?.passed() {
                continue;
            }
            let attempt = run(case, Manner::decisive())?;
            // A program that is near the time limit must not get more chances to exceed it.
            if matches!(
                attempt.verdict,
                Verdict::WrongAnswer | Verdict::RuntimeError
            ) {
                seeded.program.distrust_warm();
                return Ok(Some((place, attempt, seeded)));
            }
        }
    }
    Ok(None)
}
