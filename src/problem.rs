//! What the harness asks of a problem: cases, answers, smaller inputs.

use std::time::Duration;

use crate::error::Result;
use crate::model::{Case, Diagnosis, Size};
use crate::shrink::Search;
use crate::shrink::{Observation, Probe, Stop};
use crate::units::Bytes;

/// The bounds that suit a problem's scale.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    /// The largest input or answer file that is read.
    pub largest_file: Bytes,
    /// The output limit where the user sets none.
    pub output_limit: Bytes,
    /// Candidate runs that shrinking may spend.
    pub shrink_runs: usize,
    /// The time that those runs and their answers may take, where inputs can be large.
    pub shrink_time: Option<Duration>,
}

/// What is already known of a failing candidate when diagnosis starts.
pub struct Evidence<'a> {
    /// The smallest failing input found.
    pub minimal: &'a str,
    /// Earlier runs with their inputs: the cases that passed before the first failure (at most
    /// 1,000), that failure, and the shrinker's runs. The same for any number of jobs.
    pub runs: &'a [(String, Observation)],
}

pub trait Problem: Sync {
    /// Names the problem in reports, and its folder of saved failures.
    fn name(&self) -> &str;

    fn scale(&self) -> Scale;

    /// Checks decoded text and puts it in canonical layout. A bad input is an `Error::Usage`
    /// with the place and the cause; the caller adds the file's name.
    fn read_input(&self, text: &str) -> Result<String>;

    /// The reference's output for an input in canonical layout.
    fn answer(&self, input: &str) -> Result<String>;

    /// Like [`Problem::answer`], but none where the reference would take long.
    fn quick_answer(&self, input: &str) -> Result<Option<String>> {
        self.answer(input).map(Some)
    }

    /// An error if the answer to this input, on which a WA rests, cannot be relied on.
    fn recheck_answer(&self, _input: &str) -> Result<()> {
        Ok(())
    }

    /// An error if passing the cases generated so far proves nothing.
    fn vouch_for_cases(&self) -> Result<()> {
        Ok(())
    }

    /// Whether [`Problem::answer`] can be asked.
    fn has_reference(&self) -> bool {
        true
    }

    /// Whether [`Problem::generate`] can be asked.
    fn has_generator(&self) -> bool {
        true
    }

    /// The cases that come with the problem, samples first.
    fn handcrafted(&self) -> Vec<Case>;

    /// A case that depends only on the seed and the index, which counts from 0.
    fn generate(&self, seed: u64, index: u64) -> Result<Case>;

    /// The sort key of shrinking, for an input in canonical layout.
    fn size(&self, input: &str) -> Size;

    /// A guess at the work that an input takes. The heaviest cases are timed in a fresh process.
    fn weight(&self, input: &str) -> u64;

    /// Proposes smaller valid inputs until none helps.
    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop>;

    /// Whether [`Problem::diagnose`] is worth gathering evidence for.
    fn can_diagnose(&self) -> bool {
        true
    }

    /// Names the mistake, or the condition under which the candidate fails.
    fn diagnose(&self, _: &Evidence<'_>, _: &mut dyn Probe) -> Result<Option<Diagnosis>> {
        Ok(None)
    }

    /// What the user should know of how the cases were made, once they have been.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}
