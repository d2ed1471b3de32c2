//! A search over a problem's smaller inputs, under one predicate and one sort key.
//!
//! A problem proposes inputs, and this module decides which to keep. It never runs an input twice,
//! never accepts one that is not smaller, and never accepts one that fails in another way.

mod probe;

use std::collections::HashMap;

use crate::base::error::Error;
use crate::model::Size;
pub use probe::{Observation, Probe, Stop};

pub struct Search<'a> {
    probe: &'a mut dyn Probe,
    best: String,
    best_size: Size,
    /// Keyed by hash, since an input can be many megabytes.
    tried: HashMap<blake3::Hash, bool>,
}

impl<'a> Search<'a> {
    /// Starts from an input that is known to fail.
    pub fn new(probe: &'a mut dyn Probe, failing: String, size: Size) -> Self {
        Self {
            probe,
            tried: HashMap::from([(blake3::hash(failing.as_bytes()), true)]),
            best: failing,
            best_size: size,
        }
    }

    /// The smallest failing input so far.
    pub fn best(&self) -> &str {
        &self.best
    }

    pub fn best_size(&self) -> &Size {
        &self.best_size
    }

    pub fn runs_left(&self) -> usize {
        self.probe.runs_left()
    }

    pub fn timeouts_left(&self) -> usize {
        self.probe.timeouts_left()
    }

    /// Runs `passes` on a search in which an input that is not `valid` never reaches the candidate.
    pub fn only_through(
        &mut self,
        valid: &mut dyn FnMut(&str) -> Result<bool, Error>,
        passes: impl FnOnce(&mut Search<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut guard = Guard {
            probe: self.probe,
            valid,
        };
        let mut inner = Search::new(&mut guard, self.best.clone(), self.best_size.clone());
        let ended = passes(&mut inner);
        (self.best, self.best_size) = (inner.best, inner.best_size);
        ended
    }

    /// Whether a valid `input` became the new best. One that is not smaller costs no run.
    pub fn improve(&mut self, input: &str, size: Size) -> Result<bool, Stop> {
        Ok(size < self.best_size && self.fails(input, size)?)
    }

    /// Whether a valid `input` of any size shows the failure. A smaller one becomes the best.
    pub fn fails(&mut self, input: &str, size: Size) -> Result<bool, Stop> {
        let key = blake3::hash(input.as_bytes());
        let fails = match self.tried.get(&key) {
            Some(&known) => known,
            None => self.probe.run(input)?.same_failure,
        };
        self.tried.insert(key, fails);
        if fails && size < self.best_size {
            input.clone_into(&mut self.best);
            self.best_size = size;
        }
        Ok(fails)
    }
}

struct Guard<'a> {
    probe: &'a mut dyn Probe,
    valid: &'a mut dyn FnMut(&str) -> Result<bool, Error>,
}

impl Probe for Guard<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        if (self.valid)(input)? {
            self.probe.run(input)
        } else {
            Ok(Observation::nothing())
        }
    }

    fn runs_left(&self) -> usize {
        self.probe.runs_left()
    }

    fn timeouts_left(&self) -> usize {
        self.probe.timeouts_left()
    }
}
