//! A problem: data, and the parts that it happens to have. Knows nothing of where it came from.

pub mod case_files;
mod evaluator;

use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::model::{Case, Diagnosis, Exhibit, Size};
use crate::shrink::{Observation, Probe, Search, Stop};
use crate::units::Bytes;
pub use evaluator::{Evaluator, Judgement, Protocol, Tolerance, tokens};

pub struct Problem {
    /// Names the problem in reports, and its folder of saved failures.
    pub name: String,
    pub scale: Scale,
    /// The cases that come with it, samples first.
    pub cases: Vec<Case>,
    pub evaluator: Evaluator,
    pub validator: Arc<dyn Validator>,
    pub shrinker: Arc<dyn Shrinker>,
    pub reference: Option<Arc<dyn Reference>>,
    pub generator: Option<Arc<dyn Generator>>,
    pub explainer: Option<Arc<dyn Explainer>>,
}

/// The bounds that suit a problem's scale.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    /// The largest input or answer file that is read.
    pub largest_file: Bytes,
    /// The output limit where the user sets none.
    pub output_limit: Bytes,
    /// Candidate runs that a failure may cost, from its first repeat to its minimal input.
    pub shrink_runs: usize,
    /// The time that those runs and their answers may take, where inputs can be large.
    pub shrink_time: Option<Duration>,
}

pub trait Validator: Send + Sync {
    /// Checks decoded text and puts it in canonical layout. A bad input is an `Error::Usage`
    /// with the place and the cause; the caller adds the file's name.
    fn read_input(&self, text: &str) -> Result<String>;
}

/// Every input that these take is in canonical layout.
pub trait Reference: Send + Sync {
    fn answer(&self, input: &str) -> Result<String>;

    /// None where it would take long.
    fn quick_answer(&self, input: &str) -> Result<Option<String>> {
        self.answer(input).map(Some)
    }

    /// An error if the answer to this input, on which a WA rests, cannot be relied on.
    fn recheck(&self, _input: &str) -> Result<()> {
        Ok(())
    }
}

pub trait Generator: Send + Sync {
    /// A case that depends only on the seed and the index, which counts from 0.
    fn generate(&self, seed: u64, index: u64) -> Result<Case>;

    /// An error if passing the cases generated so far proves nothing.
    fn vouch(&self) -> Result<()> {
        Ok(())
    }

    /// What the user should know of how the cases were made, once they have been.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Shrinker: Send + Sync {
    /// The sort key of shrinking.
    fn size(&self, input: &str) -> Size;

    /// A guess at the work that an input takes. The heaviest cases are timed in a fresh process.
    fn weight(&self, input: &str) -> u64;

    /// Proposes smaller valid inputs until none helps.
    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop>;
}

pub trait Explainer: Send + Sync {
    /// Names the mistake, or the condition under which the candidate fails.
    fn diagnose(&self, evidence: &Evidence<'_>, probe: &mut dyn Probe)
    -> Result<Option<Diagnosis>>;

    /// A picture of the input, and of what a program with this diagnosis makes of it.
    fn exhibit(&self, input: &str, diagnosis: Option<&Diagnosis>) -> Option<Exhibit>;
}

/// What is already known of a failing candidate when diagnosis starts.
pub struct Evidence<'a> {
    /// The smallest failing input found.
    pub minimal: &'a str,
    /// Earlier runs with their inputs: the cases that passed before the first failure (at most
    /// 1,000), that failure, and the shrinker's runs. The same for any number of jobs.
    pub runs: &'a [(String, Observation)],
}

impl Problem {
    /// Whether an input that is not stored can be judged. A checker stands in for a reference
    /// only where inputs are made too: stored cases have answers that it may need.
    pub fn judges_new_inputs(&self) -> bool {
        self.reference.is_some() || (self.evaluator.is_a_program() && self.generator.is_some())
    }

    /// The case of a valid input.
    pub fn case(&self, name: impl Into<String>, input: String) -> Result<Case> {
        let expected = match &self.reference {
            Some(reference) => reference.answer(&input)?,
            None if self.evaluator.is_a_program() => String::new(),
            None => {
                return Err(Error::Usage(
                    "there is no reference to give an answer: pass --reference".to_owned(),
                ));
            }
        };
        Ok(Case {
            name: name.into(),
            input,
            expected,
        })
    }

    pub fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let generator = self.generator.as_ref().ok_or_else(|| {
            Error::Usage("nothing can make inputs: pass --generator or --input-format".to_owned())
        })?;
        generator.generate(seed, index)
    }

    pub fn quick_answer(&self, input: &str) -> Result<Option<String>> {
        let reference = self.reference.as_ref();
        reference.map_or(Ok(None), |reference| reference.quick_answer(input))
    }

    pub fn notes(&self) -> Vec<String> {
        self.generator
            .iter()
            .flat_map(|generator| generator.notes())
            .collect()
    }
}
