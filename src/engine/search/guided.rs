//! Keeps the inputs that do something new, and mutates them.

use std::collections::HashSet;
use std::sync::Arc;

use super::corpus::Corpus;
use super::{Behaviour, SearchBudget, Trial};
use crate::base::error::Result;
use crate::base::parallel::Cores;
use crate::base::random;
use crate::problem::Mutator;

/// Longer inputs are slow to change and to run, and hide a coincidence as well as they show it.
const LONGEST_INPUT: usize = 2048;

pub struct Searched<F> {
    pub failure: Option<F>,
    /// New inputs, up to the failure.
    pub tried: u64,
    /// The inputs that did something new, the latest first.
    pub novel: Vec<Arc<str>>,
}

pub fn guided<F: Send>(
    seeds: &[&str],
    mutator: &dyn Mutator,
    seed: u64,
    budget: &SearchBudget,
    cores: &Cores,
    trial: impl Fn(&str) -> Result<Trial<Behaviour, F>> + Sync,
) -> Result<Searched<F>> {
    let (mut corpus, mut known, mut tried) = (Corpus::default(), HashSet::new(), 0);
    let short = seeds.iter().filter(|input| input.len() <= LONGEST_INPUT);
    let mut inputs: Vec<Arc<str>> = short.map(|&input| input.into()).collect();
    let (mut rounds, mut are_seeds) = (budget.rounds(), true);
    loop {
        inputs.retain(|input| known.insert(blake3::hash(input.as_bytes())));
        for (input, outcome) in
            inputs
                .iter()
                .zip(cores.map_until(&inputs, |input| trial(input), Trial::is_failure)?)
        {
            tried += u64::from(!are_seeds && !matches!(outcome, Trial::Skipped));
            match outcome {
                Trial::Skipped => {}
                Trial::Passed(behaviour) => corpus.add(input, &behaviour),
                Trial::Failed(failure) => {
                    return Ok(Searched {
                        failure: Some(failure),
                        tried,
                        novel: Vec::new(),
                    });
                }
            }
        }
        let Some(round) = rounds.next().filter(|_| !corpus.is_empty()) else {
            return Ok(Searched {
                failure: None,
                tried,
                novel: corpus.inputs(),
            });
        };
        // Under `--for` this set would grow without end.
        if known.len() > 1 << 18 {
            known.clear();
        }
        let mutants = cores.map(round, |number| {
            let random = &mut random::stream("parents", seed, number);
            mutator.mutate(seed, number, &corpus.choose(random), &corpus.choose(random))
        })?;
        let short = mutants
            .into_iter()
            .flatten()
            .filter(|it| it.len() <= LONGEST_INPUT);
        (inputs, are_seeds) = (short.map(Arc::from).collect(), false);
    }
}
