//! Python orders a set of strings by a seed that an online judge draws anew for each run. Here the
//! seed varies too, but follows from the input, so that a failure can be shown again.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::attempt::Attempt;
use super::candidate::Candidate;
use crate::base::error::Result;
use crate::base::text;
use crate::base::units::Bytes;
use crate::exec::Request;
use crate::language::Syntax;
use crate::model::{Case, Verdict};

pub const VARIABLE: &str = "PYTHONHASHSEED";
/// An order that is wrong half of the time gets past so many further seeds once in 500 times.
const ROUNDS: u32 = 8;
/// The CPU time that those rounds may take.
const ALLOWANCE: Duration = Duration::from_secs(3);
const QUICK: Duration = Duration::from_millis(200);

impl Candidate<'_> {
    pub(super) fn hash_seed(&self, case: &Case) -> String {
        let [a, b, c, ..] = *blake3::hash(case.input.as_bytes()).as_bytes();
        match self.pinned_hash_seed.load(Relaxed) {
            0 => u32::from_le_bytes([a, b, c, 1]).to_string(),
            pinned => pinned.to_string(),
        }
    }

    fn may_hash(&self) -> bool {
        let path = &self.program.path;
        !self.is_variant
            && text::read(path, Bytes::mib(16))
                .is_ok_and(|source| Syntax::of(path).hash_seed_variable(&source).is_some())
    }

    /// Runs a few cases that have passed under further seeds: there may be only one on which the
    /// order matters. After a failure, which is given with its place, its seed is pinned.
    pub(super) fn fail_under_other_seeds(
        &self,
        cases: &[&Case],
    ) -> Result<Option<(usize, Attempt)>> {
        let problem = self.judge.problem;
        if cases.is_empty() || problem.interactor.is_some() || !self.may_hash() {
            return Ok(None);
        }
        let mut spent = Duration::ZERO;
        for round in 1..=ROUNDS {
            self.pinned_hash_seed.store(round, Relaxed);
            // A host for each seed is much cheaper than a process for each case.
            let seeded = self.program.with_variable(VARIABLE, &round.to_string());
            for (place, case) in cases.iter().enumerate() {
                if spent > ALLOWANCE {
                    break;
                }
                let run = problem
                    .streams
                    .request(&case.input, &Request::default(), |request| {
                        seeded.quickly(request)
                    })?;
                spent += run.time;
                if self
                    .assess(problem.streams.take_output(run), case)?
                    .passed()
                {
                    continue;
                }
                let attempt = self.fresh(case, || true)?;
                // One that is near the time limit must not get eight more chances to pass it.
                if matches!(
                    attempt.verdict,
                    Verdict::WrongAnswer | Verdict::RuntimeError
                ) {
                    return Ok(Some((place, attempt)));
                }
            }
        }
        self.pinned_hash_seed.store(0, Relaxed);
        Ok(None)
    }

    /// For a program that is right under another seed, and always wrong under this one.
    pub(super) fn note_on_hash_order(
        &self,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<Option<String>> {
        if attempt.verdict != Verdict::WrongAnswer || attempt.run.time > QUICK || !self.may_hash() {
            return Ok(None);
        }
        let passes = |seed| -> Result<bool> {
            let base = Request {
                env: &[(VARIABLE, seed)],
                ..Request::default()
            };
            Ok(self
                .fresh_with(case, &self.judge.problem.streams, &base, || false)?
                .passed())
        };
        for seed in ["0", "1", "2", "3"] {
            // Twice more, or a program that tosses a coin would be told the same.
            if passes(seed)? && passes(seed)? && passes(seed)? {
                return Ok(Some(format!(
                    "It fails this input under {VARIABLE}={}, and passes under {seed}. Python orders a set of strings differently in each run, so the output must not depend on that order: sort it.",
                    self.hash_seed(case)
                )));
            }
        }
        Ok(None)
    }
}
