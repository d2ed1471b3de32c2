//! Keeps the inputs that do something new, and mutates them.

use std::collections::HashSet;
use std::sync::Arc;

use super::corpus::Corpus;
use super::{Allowance, Behaviour, Trial, try_all};
use crate::base::error::Result;
use crate::base::random;
use crate::language::program::Cores;
use crate::problem::Mutator;

/// Longer inputs are slow to change and to run, and hide a coincidence as well as they show it.
const LONGEST_INPUT: usize = 2048;

/// The first failure, if there is one, and how many new inputs were tried up to it.
pub fn guided<F: Send>(
    seeds: &[&str],
    mutator: &dyn Mutator,
    seed: u64,
    allowance: Allowance,
    cores: &Cores,
    trial: impl Fn(&str) -> Result<Trial<Behaviour, F>> + Sync,
) -> Result<(Option<F>, u64)> {
    let (mut corpus, mut known, mut tried) = (Corpus::default(), HashSet::new(), 0);
    let short = seeds.iter().filter(|input| input.len() <= LONGEST_INPUT);
    let mut inputs: Vec<Arc<str>> = short.map(|&input| input.into()).collect();
    let (mut rounds, mut are_seeds) = (allowance.rounds(), true);
    loop {
        inputs.retain(|input| known.insert(blake3::hash(input.as_bytes())));
        for (input, outcome) in inputs
            .iter()
            .zip(try_all(&inputs, cores, |input| trial(input))?)
        {
            tried += u64::from(!are_seeds && !matches!(outcome, Trial::Skipped));
            match outcome {
                Trial::Skipped => {}
                Trial::Passed(behaviour) => corpus.add(input, &behaviour),
                Trial::Failed(failure) => return Ok((Some(failure), tried)),
            }
        }
        let Some(round) = rounds.next().filter(|_| !corpus.is_empty()) else {
            return Ok((None, tried));
        };
        // Under `--for` this set would grow without end.
        if known.len() > 1 << 18 {
            known.clear();
        }
        let mutants = try_all(&round.collect::<Vec<_>>(), cores, |&number| {
            let random = &mut random::stream("parents", seed, number);
            let mutant =
                mutator.mutate(seed, number, &corpus.choose(random), &corpus.choose(random))?;
            Ok(Trial::<_, ()>::Passed(
                mutant.filter(|input| input.len() <= LONGEST_INPUT),
            ))
        })?;
        let made = mutants.into_iter().filter_map(|mutant| match mutant {
            Trial::Passed(input) => input.map(Arc::from),
            _ => None,
        });
        (inputs, are_seeds) = (made.collect(), false);
    }
}
