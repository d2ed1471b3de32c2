//! Keeps the inputs that do something new, and mutates them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::corpus::Corpus;
use super::{Behaviour, SearchBudget, Trial};
use crate::base::budget::search::SKIPPED_COST;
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
    let (mut rounds, mut are_seeds, mut last_news) = (budget.rounds(), true, None);
    loop {
        inputs.retain(|input| known.insert(blake3::hash(input.as_bytes())));
        let in_time = inputs.iter().take_while(|_| !budget.is_spent());
        let outcomes = cores.map_until(in_time, |input| trial(input), Trial::is_failure)?;
        for (input, outcome) in inputs.iter().zip(outcomes) {
            tried += u64::from(!are_seeds && !matches!(outcome, Trial::Skipped));
            match outcome {
                Trial::Skipped => corpus.cost += SKIPPED_COST,
                Trial::Passed(behaviour) if corpus.add(input, &behaviour) => last_news = None,
                Trial::Passed(_) => {}
                Trial::Failed(failure) => {
                    return Ok(Searched {
                        failure: Some(failure),
                        tried,
                        novel: Vec::new(),
                    });
                }
            }
        }
        if are_seeds {
            (corpus.cost, corpus.cost_at_last_step) = (Duration::ZERO, Duration::ZERO);
        }
        let is_worthwhile = |round: &Range<u64>| {
            !corpus.is_empty()
                && budget.allows(corpus.cost, corpus.cost_at_last_step)
                && round.start - *last_news.get_or_insert(round.start) < budget.patience
        };
        let Some(round) = rounds.next().filter(is_worthwhile) else {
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
        let choose = |number| {
            let random = &mut random::stream("parents", seed, number);
            (number, corpus.choose(random), corpus.rare(random))
        };
        let parents: Vec<_> = round.map(choose).collect();
        let mutants = cores.map(parents, |(number, parent, donor)| match parent.operands {
            Some(operands) => mutator.steer(seed, number, &parent.input, operands),
            None => mutator.mutate(seed, number, &parent.input, &donor.input),
        })?;
        let short = mutants
            .into_iter()
            .flatten()
            .filter(|it| it.len() <= LONGEST_INPUT);
        (inputs, are_seeds) = (short.map(Arc::from).collect(), false);
    }
}
