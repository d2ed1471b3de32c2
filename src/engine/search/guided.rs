//! Keeps the inputs that do something new, and mutates them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::corpus::{Corpus, Parent};
use super::{Behaviour, SearchBudget, Trial};
use crate::base::error::Result;
use crate::base::parallel::Cores;
use crate::base::random;
use crate::language::program::Coverage;
use crate::model::Case;
use crate::problem::Mutator;

/// Longer inputs are slow to change and to run, and hide a coincidence as well as they show it.
const LONGEST_INPUT: usize = 2048;
const SEEDS_AT_ONCE: usize = 8;

pub struct Searched<F> {
    pub failure: Option<F>,
    /// New inputs that were answered, up to the failure.
    pub tried: u64,
    /// The inputs that did something new, the latest first.
    pub novel: Vec<Arc<Case>>,
}

/// The two programs that a search runs.
pub trait Contest: Sync {
    type Failure: Send;

    /// None where the candidate has no build with coverage, or that does not end well.
    fn run_candidate(&self, input: &str) -> Result<Option<Coverage>>;

    /// Runs the reference, and holds the candidate to its answer.
    fn compare(
        &self,
        input: &str,
        candidate: Option<Coverage>,
    ) -> Result<Trial<Behaviour, Self::Failure>>;
}

pub struct GuidedSearch<'a, C> {
    pub contest: &'a C,
    pub mutator: &'a dyn Mutator,
    pub seed: u64,
    pub budget: SearchBudget,
    pub cores: &'a Cores,
}

impl<C: Contest> GuidedSearch<'_, C> {
    /// The candidate has passed the `seeds`, which have answers and come shortest first.
    pub fn run(&self, seeds: &[&Arc<Case>]) -> Result<Searched<C::Failure>> {
        let (budget, mut known, mut tried) = (&self.budget, HashSet::new(), 0);
        let mut is_new = |input: &str| {
            // Under `--for` this set would grow without end.
            if known.len() > 1 << 18 {
                known.clear();
            }
            input.len() <= LONGEST_INPUT && known.insert(blake3::hash(input.as_bytes()))
        };
        let failed = |failure, tried| Searched {
            failure: Some(failure),
            tried,
            novel: Vec::new(),
        };
        let seeds: Vec<_> = seeds
            .iter()
            .copied()
            .filter(|case| is_new(&case.input))
            .collect();
        let mut corpus = match self.sow(&seeds)? {
            Ok(corpus) => corpus,
            Err(failure) => return Ok(failed(failure, 0)),
        };
        let mut last_news = 0;
        for round in budget.rounds() {
            if corpus.is_empty()
                || !budget.allows(corpus.cost, corpus.cost_at_last_step)
                || round.start - last_news >= budget.patience
            {
                break;
            }
            let mut mutants = self.breed(&mut corpus, round.clone())?;
            mutants.retain(|(input, _)| is_new(input));
            let try_one =
                |(input, parent): &(String, Parent)| match self.contest.run_candidate(input)? {
                    Some(run) if parent.is_climbed_alone && !corpus.would_learn_from(&run) => {
                        Ok(Trial::Dull(run.cost))
                    }
                    run => self.contest.compare(input, run),
                };
            let in_time = mutants.iter().take_while(|_| !budget.is_spent());
            let outcomes = self.cores.map_until(in_time, try_one, Trial::is_failure)?;
            for ((input, parent), outcome) in mutants.iter().zip(outcomes) {
                tried += u64::from(matches!(outcome, Trial::Passed(_) | Trial::Failed(_)));
                corpus.charge(Some(parent), input, &outcome);
                match outcome {
                    Trial::Passed(behaviour) if corpus.add(&behaviour) => last_news = round.end,
                    Trial::Failed(failure) => return Ok(failed(failure, tried)),
                    _ => {}
                }
            }
        }
        Ok(Searched {
            failure: None,
            tried,
            novel: corpus.cases(),
        })
    }

    /// The reference runs on the seeds until that has cost too much. The rest keep their answers.
    fn sow(&self, seeds: &[&Arc<Case>]) -> Result<Result<Corpus, C::Failure>> {
        let (mut corpus, mut dearest) = (Corpus::default(), Duration::ZERO);
        for seeds in seeds
            .chunks(SEEDS_AT_ONCE)
            .take_while(|_| !self.budget.is_spent())
        {
            let is_strained = corpus.cost > self.budget.for_seeds();
            let try_one = |&case: &&Arc<Case>| match self.contest.run_candidate(&case.input)? {
                Some(run) if is_strained => Ok(Trial::Passed(Behaviour {
                    case: Arc::clone(case),
                    runs: [
                        run,
                        Coverage {
                            cost: dearest,
                            ..Coverage::default()
                        },
                    ],
                })),
                run => self.contest.compare(&case.input, run),
            };
            for (case, outcome) in
                seeds
                    .iter()
                    .zip(self.cores.map_until(seeds, try_one, Trial::is_failure)?)
            {
                if !is_strained {
                    corpus.charge(None, &case.input, &outcome);
                }
                match outcome {
                    Trial::Passed(behaviour) => {
                        dearest = dearest.max(behaviour.runs[1].cost);
                        corpus.add(&behaviour);
                    }
                    Trial::Failed(failure) => return Ok(Err(failure)),
                    _ => {}
                }
            }
        }
        corpus.cost = corpus.cost.min(self.budget.for_seeds());
        // What the seeds have shown is no sign that changing them will show more.
        corpus.cost_at_last_step = Duration::ZERO;
        Ok(Ok(corpus))
    }

    fn breed(&self, corpus: &mut Corpus, round: Range<u64>) -> Result<Vec<(String, Parent)>> {
        let Self {
            mutator,
            seed,
            cores,
            ..
        } = *self;
        let choose = |number| {
            let random = &mut random::stream("parents", seed, number);
            (number, corpus.choose(random), corpus.rare(random))
        };
        let parents: Vec<_> = round.map(choose).collect();
        let mutants = cores.map(parents, |(number, parent, donor)| {
            let mutant = match parent.operands {
                Some(operands) => mutator.steer(seed, number, &parent.case.input, operands),
                None => mutator.mutate(seed, number, &parent.case.input, &donor.case.input),
            };
            Ok(mutant?.map(|input| (input, parent)))
        })?;
        Ok(mutants.into_iter().flatten().collect())
    }
}
