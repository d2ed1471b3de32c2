//! A failure that depends on the order of a hash set.

use std::time::Duration;

use crate::base::error::Result;
use crate::engine::{Attempt, Runner, Variation};
use crate::language::program::{Manner, Process};
use crate::model::note::Hint;
use crate::model::{Case, Verdict};

/// A slower failure is not worth a dozen further runs.
const QUICK: Duration = Duration::from_millis(200);

/// For a solution that is right under another seed, and always wrong under this one.
pub fn hint(runner: &Runner<'_>, case: &Case, attempt: &Attempt) -> Result<Option<Hint>> {
    let is_worth_it = attempt.verdict == Verdict::WrongAnswer && attempt.run.time <= QUICK;
    let Some(variable) = runner.hash_variable.filter(|_| is_worth_it) else {
        return Ok(None);
    };
    let passes = |seed| -> Result<bool> {
        let variation = Variation {
            hash_seed: Some(seed),
            ..Variation::default()
        };
        Ok(runner
            .run(case, Manner::experiment(Process::Fresh), variation)?
            .passed())
    };
    for seed in 0..4 {
        // Three times, or a program that tosses a coin would be told the same.
        if passes(seed)? && passes(seed)? && passes(seed)? {
            return Ok(Some(Hint::HashOrder {
                variable,
                fails: runner.hash_seed(case),
                passes: seed,
            }));
        }
    }
    Ok(None)
}
