//! Climbs towards the input that takes the most work. Work is counted, never timed, so that noise
//! cannot lead the way.

use std::cmp::Reverse;

use super::{SearchBudget, Trial};
use crate::base::error::Result;
use crate::base::parallel::Cores;
use crate::problem::Mutator;

/// The inputs that are climbed from.
const POPULATION: usize = 4;

pub enum Slowest<F> {
    Failed(F),
    /// The input that took the most steps, and their number.
    Found(String, u64),
    NothingCounted,
}

/// `trial` gives the steps that an input took.
pub fn slowest<F: Send>(
    seeds: &[&str],
    mutator: &dyn Mutator,
    seed: u64,
    budget: &SearchBudget,
    cores: &Cores,
    trial: impl Fn(&str) -> Result<Trial<u64, F>> + Sync,
) -> Result<Slowest<F>> {
    let measure = |input: Option<String>| {
        let Some(input) = input else {
            return Ok(Trial::Skipped);
        };
        Ok(match trial(&input)? {
            Trial::Passed(steps) => Trial::Passed((steps, input)),
            Trial::Failed(failure) => Trial::Failed(failure),
            Trial::Skipped | Trial::Dull(_) => Trial::Skipped,
        })
    };
    let mut best: Vec<(u64, String)> = Vec::new();
    let mut outcomes = cores.map_until(
        seeds,
        |&input| measure(Some(input.to_owned())),
        Trial::is_failure,
    )?;
    let mut rounds = budget.rounds();
    loop {
        for outcome in outcomes {
            match outcome {
                Trial::Failed(failure) => return Ok(Slowest::Failed(failure)),
                // In front, so that among equals the newest stays and the climb crosses plateaus.
                Trial::Passed(measured) if !best.contains(&measured) => best.insert(0, measured),
                _ => {}
            }
        }
        best.sort_by_key(|(steps, _)| Reverse(*steps));
        best.truncate(POPULATION);
        let Some(round) = rounds.next().filter(|_| !best.is_empty()) else {
            let first = best.into_iter().next();
            return Ok(first.map_or(Slowest::NothingCounted, |(steps, input)| {
                Slowest::Found(input, steps)
            }));
        };
        let climb = |number: u64| {
            let [parent, donor] = [number, number / POPULATION as u64]
                .map(|turn| &best[turn as usize % best.len()].1);
            measure(mutator.mutate(seed, number, parent, donor)?)
        };
        outcomes = cores.map_until(round, climb, Trial::is_failure)?;
    }
}
