//! Searches that learn from the programs: for an input that does something new, and for a slow one.
//!
//! Both work in rounds. The inputs of a round are chosen before it starts and their results are
//! taken in order, so the outcome does not depend on the number of cores.

mod corpus;
mod guided;
mod slowest;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::base::error::Result;
use crate::language::program::{Cores, in_parallel};
pub use guided::guided;
pub use slowest::{Slowest, slowest};

/// Inputs that are tried together.
const ROUND: u64 = 32;

/// What came of one input.
pub enum Trial<T, F> {
    /// Nothing was learnt: the reference could not answer it, say.
    Skipped,
    Passed(T),
    /// On the ordinary build, in a fresh process.
    Failed(F),
}

/// What the programs did on an input that passed.
#[derive(Debug, Clone, Default)]
pub struct Behaviour {
    pub answer: String,
    /// How often each probe was passed, in the candidate and in the reference.
    pub hits: [Vec<u64>; 2],
}

/// A search ends at whichever comes first.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub tries: u64,
    pub deadline: Instant,
}

impl Allowance {
    /// The numbers of the tries, round by round.
    fn rounds(self) -> impl Iterator<Item = std::ops::Range<u64>> {
        let starts = (0..self.tries).step_by(ROUND as usize);
        starts
            .take_while(move |_| Instant::now() < self.deadline)
            .map(move |start| start..self.tries.min(start + ROUND))
    }
}

/// Works on the items on this core and all that are free, and gives the results in order. None is
/// started after one has failed, and none before it is left out.
fn try_all<I: Sync, T: Send, F: Send>(
    items: &[I],
    cores: &Cores,
    work: impl Fn(&I) -> Result<Trial<T, F>> + Sync,
) -> Result<Vec<Trial<T, F>>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(items.len()));
    let others = (1..items.len()).map_while(|_| cores.claim()).map(Some);
    let batches = in_parallel(others.chain([None]), |_core| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let tried = places
            .take_while(|&place| place < end.load(Relaxed))
            .map(|place| {
                let trial = work(&items[place]);
                if matches!(trial, Ok(Trial::Failed(_)) | Err(_)) {
                    end.fetch_min(place + 1, Relaxed);
                }
                (place, trial)
            });
        tried.collect::<Vec<_>>()
    });
    let mut all: Vec<_> = batches.into_iter().flatten().collect();
    all.sort_by_key(|(place, _)| *place);
    all.into_iter()
        .take(end.into_inner())
        .map(|(_, trial)| trial)
        .collect()
}
