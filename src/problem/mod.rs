//! The [`Problem`], and its providers: `described` makes one from settings, which `layout` reads
//! from a package and `contest` takes from a browser extension.

pub mod case_files;
mod case_names;
mod checker;
mod comparison;
pub mod config;
pub mod contest;
pub mod described;
mod evaluator;
mod interactor;
pub mod layout;
pub mod limits;
mod ruling;
mod scores;
pub mod site;
pub mod store;
mod trusted;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::input::attack::Attack;
use crate::input::schedule::Patience;
use crate::input::shrink::{Observation, Probe, Search, Stop};
use crate::input::structure::Structure;
use crate::language::program::{Coverage, Streams};
use crate::model::note::ProblemNote;
use crate::model::{Case, Diagnosis, Exhibit, Landmarks, Scoring, Size};
pub use checker::{Checker, Protocol, Rules};
pub use comparison::{Comparison, Layout, Tolerance, tokens};
pub use evaluator::Evaluator;
pub use interactor::Interactor;
use limits::LimitRules;
pub use ruling::Ruling;
pub use scores::CaseScore;
pub use trusted::{TrustedProgram, Workshop};

/// What is asked of a program.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub limits: LimitRules,
    /// The names that its site defines for a solution, such as `BOJ`.
    pub defines: &'static [&'static str],
    pub scoring: Option<Scoring>,
    pub scale: Scale,
    /// The cases that come with it, samples first.
    pub cases: Vec<Case>,
    pub streams: Streams,
    pub evaluator: Evaluator,
    /// For the groups of cases that are not judged as the rest are.
    pub group_evaluators: HashMap<String, Evaluator>,
    /// It has the first word, and a checker, if there is one, the last.
    pub interactor: Option<Interactor>,
    pub structure: Arc<Structure>,
    pub validator: Arc<dyn Validator>,
    pub shrinker: Arc<dyn Shrinker>,
    pub reference: Option<Arc<dyn Reference>>,
    pub generator: Option<Arc<dyn Generator>>,
    pub mutator: Option<Arc<dyn Mutator>>,
    pub explainer: Option<Arc<dyn Explainer>>,
    /// The sentences of its statement that generated inputs may break.
    pub unread: Vec<String>,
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
    /// The CPU time that those runs and their answers may take, where inputs can be large.
    pub shrink_time: Option<Duration>,
    /// The most inputs that the guided search tries, for each generated case.
    pub search_factor: u64,
}

pub trait Validator: Send + Sync {
    /// Checks decoded text and puts it in canonical layout. A bad input is an `Error::Usage`
    /// with the place and the cause; the caller adds the file's name.
    fn read_input(&self, text: &str) -> Result<String>;
}

/// Every input that these take is in canonical layout.
pub trait Reference: Send + Sync {
    fn answer(&self, input: &str) -> Result<String>;

    /// What it prints for a package's test, which need not be text.
    fn output_on(&self, case: &Case) -> Result<Vec<u8>> {
        self.answer(&case.input).map(String::into_bytes)
    }

    /// None where it runs out of time, memory or stack.
    fn answer_within(&self, input: &str, _: Patience) -> Result<Option<String>> {
        self.answer(input).map(Some)
    }

    /// A quick answer, with what it did on the way if that can be seen. It may only guide.
    fn coverage(&self, input: &str) -> Result<Option<Coverage>> {
        Ok(self
            .answer_within(input, Patience::Brief)?
            .map(|output| Coverage {
                output,
                ..Coverage::default()
            }))
    }

    /// Whether it has been asked about this input, and took too long for a search to start there.
    fn was_slow_on(&self, _input: &str) -> bool {
        false
    }

    /// Changes whenever its answers may.
    fn digest(&self) -> Key {
        Key::new("built in")
    }

    /// The error for having printed nothing on any of so many inputs, unless that can be right.
    fn blame_for_silence(&self, _inputs: u64) -> Result<()> {
        Ok(())
    }

    /// None unless it is a program of the user's or of a package.
    fn source(&self) -> Option<&Path> {
        None
    }

    /// An error if the answer to this input, on which a WA rests, cannot be relied on.
    fn recheck(&self, _input: &str) -> Result<()> {
        Ok(())
    }
}

pub trait Generator: Send + Sync {
    /// A case that depends only on the seed and the index, which counts from 0.
    fn generate(&self, seed: u64, index: u64) -> Result<Case>;

    /// Case `index` of only `count`, which should still range from tiny to the largest.
    fn spread(&self, seed: u64, index: u64, _count: u64) -> Result<Case> {
        self.generate(seed, index)
    }

    /// The same kind of case at the bounds, if this one was made smaller and a time that grows with the
    /// square of its sizes would pass the limit there. `room` is the limit over the time that it took.
    fn in_full(&self, _seed: u64, _index: u64, _room: f64) -> Result<Option<Case>> {
        Ok(None)
    }

    /// The indexes of cases that are known to cost far more than the others.
    fn large_cases(&self) -> Range<u64> {
        0..0
    }

    /// An error if passing the first `count` cases proves nothing, whichever shards ran them.
    fn vouch(&self, _seed: u64, _count: Option<u64>) -> Result<()> {
        Ok(())
    }

    /// An error if the reference prints nothing on any of them.
    fn check_reference(&self, _seed: u64, _count: Option<u64>) -> Result<()> {
        Ok(())
    }

    /// What the user should know of how the cases were made, once they have been.
    fn notes(&self) -> Vec<ProblemNote> {
        Vec::new()
    }
}

/// Makes valid inputs out of valid inputs.
pub trait Mutator: Send + Sync {
    /// Depends only on its arguments. None where this try gave nothing valid.
    fn mutate(&self, seed: u64, index: u64, input: &str, donor: &str) -> Result<Option<String>>;

    /// The same, aiming to make one of the `operands` of a comparison equal to the other.
    fn steer(
        &self,
        seed: u64,
        index: u64,
        input: &str,
        _operands: (i64, i64),
    ) -> Result<Option<String>> {
        self.mutate(seed, index, input, input)
    }

    /// Inputs built against well-known weak spots, perhaps out of the `largest` one seen.
    fn attacks<'a>(&'a self, _largest: &'a str) -> Box<dyn Iterator<Item = Result<Attack>> + 'a> {
        Box::new(std::iter::empty())
    }
}

pub trait Shrinker: Send + Sync {
    /// The sort key of shrinking.
    fn size(&self, input: &str) -> Size;

    /// A guess at the work that an input takes. The heaviest cases are timed in a fresh process.
    fn weight(&self, input: &str) -> u64;

    /// Proposes smaller valid inputs until none helps.
    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop>;

    /// What the user should know of how inputs were shrunk, once they have been.
    fn note(&self) -> Option<ProblemNote> {
        None
    }
}

pub trait Explainer: Send + Sync {
    /// Names the mistake, or the condition under which the candidate fails.
    fn diagnose(&self, evidence: &Evidence<'_>, probe: &mut dyn Probe)
    -> Result<Option<Diagnosis>>;

    /// Where to look for the named mistake, and what must change.
    fn landmarks(&self, diagnosis: &Diagnosis) -> Landmarks;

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
    /// Whether the output for an input that is not stored can be judged.
    pub fn judges_new_inputs(&self) -> bool {
        self.reference.is_some() || self.needs_no_answer()
    }

    /// See [`Reference::was_slow_on`].
    pub fn was_slow_to_answer(&self, input: &str) -> bool {
        self.reference
            .as_ref()
            .is_some_and(|it| it.was_slow_on(input))
    }

    /// Whether an input that is not stored can be run, if only against the limits.
    pub fn takes_new_inputs(&self) -> bool {
        self.judges_new_inputs() || self.generator.is_some()
    }

    fn needs_no_answer(&self) -> bool {
        match &self.interactor {
            Some(interactor) => !interactor.needs_answer,
            None => matches!(&self.evaluator, Evaluator::Checker(it) if it.rules.stands_alone),
        }
    }

    pub fn evaluator_of(&self, case: &Case) -> &Evaluator {
        let own = case
            .group
            .as_ref()
            .and_then(|group| self.group_evaluators.get(group));
        own.unwrap_or(&self.evaluator)
    }

    /// The case of a valid input, with no answer if none can be had.
    pub fn case(&self, name: impl Into<String>, input: String) -> Result<Case> {
        self.case_within(name, input, Patience::Generous)
    }

    pub fn case_within(
        &self,
        name: impl Into<String>,
        input: String,
        patience: Patience,
    ) -> Result<Case> {
        let expected = match &self.reference {
            Some(reference) => reference.answer_within(&input, patience)?,
            None => self.needs_no_answer().then(String::new),
        };
        Ok(Case::new(name, input, expected))
    }

    pub fn generator(&self) -> Result<&dyn Generator> {
        self.generator.as_deref().ok_or_else(|| {
            Error::Usage("nothing can make inputs: pass --generator or --input-format".to_owned())
        })
    }

    pub fn answer_within(&self, input: &str, patience: Patience) -> Result<Option<String>> {
        let reference = self.reference.as_ref();
        reference.map_or(Ok(None), |reference| {
            reference.answer_within(input, patience)
        })
    }

    pub fn notes(&self) -> Vec<ProblemNote> {
        let generated = self
            .generator
            .iter()
            .flat_map(|generator| generator.notes());
        generated.chain(self.shrinker.note()).collect()
    }
}
