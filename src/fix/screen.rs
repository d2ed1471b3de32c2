//! Builds edits, many at a time where it can, and tries them on the evidence.

use std::time::Duration;

use super::evidence::{Witness, Witnesses};
use super::runs::{Mutant, Runs};
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::engine::Attempt;
use crate::fix::edits::{self, Edit, Switched};
use crate::language::coverage::{self};
use crate::problem::limits::LimitRules;

/// Less plausible edits are many, and stay out of the first builds to keep those quick.
const FAR_FETCHED: f64 = 0.04;
/// An edit that needs a build of its own waits for those behind a switch that are this much less
/// plausible.
const ALONE_DISCOUNT: f64 = 0.25;
/// Of a batch that does not build and blames no line, so few are not worth halving.
const FEWEST_HALVED: usize = 24;
/// An edit that loops where no counter is gets this long, and some times the original's time.
const LEAST_TIME: Duration = Duration::from_millis(400);

/// A build with a switch is not optimised.
const SLOWDOWN: u32 = 10;
/// An edit that prints without end is stopped this far beyond the longest answer.
const SPARE_OUTPUT: Bytes = Bytes::mib(1);
/// So many edits that need a build each are built side by side. It is not the number of cores, on
/// which the outcome must not depend.
const LONE_EDITS: usize = 2;

/// Edits that are built together.
pub struct EditBatch {
    /// The most plausible first.
    pub edits: Vec<Edit>,
    is_switched: bool,
    priority: f64,
}

/// The batches still to be built.
pub struct Queue<'a> {
    runs: &'a Runs<'a>,
    text: &'a str,
    batches: Vec<EditBatch>,
    limits: LimitRules,
}

/// A program that can act as each of its edits.
pub struct BuiltEdits<'a> {
    pub edits: Vec<Edit>,
    program: Mutant<'a>,
    switched: Option<Switched<'a>>,
}

impl BuiltEdits<'_> {
    pub fn run(&self, edit: usize, witness: &Witness, evidence: &Witnesses<'_>) -> Result<Attempt> {
        self.run_as(Some(edit), witness, evidence)
    }

    fn run_as(
        &self,
        edit: Option<usize>,
        witness: &Witness,
        evidence: &Witnesses<'_>,
    ) -> Result<Attempt> {
        let switch = self
            .switched
            .as_ref()
            .map(|switched| switched.switch(edit, evidence.budget(witness)));
        self.program.run(&witness.case, switch.as_deref())
    }

    pub fn passes(&self, edit: usize, witness: &Witness, evidence: &Witnesses<'_>) -> Result<bool> {
        Ok(self.run(edit, witness, evidence)?.passed())
    }

    /// Undefined behaviour may come out otherwise in a build that is full of branches.
    fn acts_as_the_original(&self, evidence: &Witnesses<'_>) -> Result<bool> {
        for witness in evidence.passing.iter().take(2) {
            if !self.run_as(None, witness, evidence)?.passed() {
                return Ok(false);
            }
        }
        Ok(!self.run_as(None, &evidence.failing[0], evidence)?.passed())
    }
}

impl<'a> Queue<'a> {
    /// `edits` has the most plausible first.
    pub fn new(
        runs: &'a Runs<'a>,
        text: &'a str,
        edits: Vec<Edit>,
        evidence: &Witnesses<'_>,
    ) -> Self {
        let slowest = evidence
            .witnesses()
            .map(|witness| witness.time)
            .max()
            .unwrap_or_default();
        let longest_answer = evidence
            .witnesses()
            .map(|witness| witness.case.answer().len())
            .max()
            .unwrap_or(0);
        let mut queue = Self {
            runs,
            text,
            batches: Vec::new(),
            limits: runs.job.problem.limits.at_most(
                LEAST_TIME + slowest * SLOWDOWN,
                Bytes(4 * longest_answer as u64 + SPARE_OUTPUT.0),
            ),
        };
        let fits = edits::switchable(text, runs.syntax, &edits);
        let (switched, alone): (Vec<_>, Vec<_>) =
            edits.into_iter().zip(fits).partition(|(_, fits)| *fits);
        let size = runs.syntax.most_switched_edits();
        let is_far_fetched = |(edit, _): &(Edit, bool)| edit.plausibility < FAR_FETCHED;
        let tiers = switched.chunk_by(|left, right| is_far_fetched(left) == is_far_fetched(right));
        for batch in tiers.flat_map(|tier| tier.chunks(size)) {
            queue.push(
                batch.iter().map(|(edit, _)| edit.clone()).collect(),
                true,
                1.0,
            );
        }
        for (edit, _) in alone {
            queue.push(vec![edit], false, ALONE_DISCOUNT);
        }
        queue
    }

    fn push(&mut self, edits: Vec<Edit>, is_switched: bool, discount: f64) {
        if let Some(best) = edits
            .iter()
            .map(|edit| edit.plausibility)
            .max_by(f64::total_cmp)
        {
            let priority = best * discount;
            let place = self
                .batches
                .partition_point(|batch| batch.priority < priority);
            self.batches.insert(
                place,
                EditBatch {
                    edits,
                    is_switched,
                    priority,
                },
            );
        }
    }

    /// Drops the batches without an edit that is still wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(&Edit) -> bool) {
        self.batches
            .retain(|batch| batch.edits.iter().any(&is_wanted));
    }

    /// Builds the next batch, or a few lone edits. None at the end.
    pub fn build_next(&mut self, evidence: &Witnesses<'_>) -> Result<Option<Vec<BuiltEdits<'a>>>> {
        let Some(batch) = self.batches.pop() else {
            return Ok(None);
        };
        if batch.is_switched {
            return Ok(Some(
                self.build_switched(batch.edits, evidence)?
                    .into_iter()
                    .collect(),
            ));
        }
        let mut edits = batch.edits;
        while edits.len() < LONE_EDITS
            && let Some(next) = self.batches.pop_if(|next| !next.is_switched)
        {
            edits.extend(next.edits);
        }
        let budget = evidence
            .witnesses()
            .map(|witness| evidence.budget(witness))
            .max();
        let built = self.runs.each(&edits, |edit| {
            let text = edit.apply(self.text);
            let instrumented = evidence
                .instrumented
                .as_ref()
                .and_then(|_| coverage::instrument(&text, self.runs.syntax, budget));
            let program = self.runs.build(
                &instrumented.map_or(text, |instrumented| instrumented.text),
                &self.limits,
            )?;
            Ok(program.ok().map(|program| BuiltEdits {
                edits: vec![edit.clone()],
                program,
                switched: None,
            }))
        })?;
        Ok(Some(built.into_iter().flatten().flatten().collect()))
    }

    /// Edits that do not compile are weeded out, and the rest put back into the queue.
    fn build_switched(
        &mut self,
        mut edits: Vec<Edit>,
        evidence: &Witnesses<'_>,
    ) -> Result<Option<BuiltEdits<'a>>> {
        // Neighbours in the text get neighbouring numbers, which one comparison covers.
        edits.sort_by_key(Edit::start);
        let Some(switched) = Switched::new(self.text, self.runs.syntax, edits.clone()) else {
            return Ok(None);
        };
        let failure = match self.runs.build(&switched.text, &self.limits)? {
            Ok(program) => {
                let built = BuiltEdits {
                    edits,
                    program,
                    switched: Some(switched),
                };
                if built.acts_as_the_original(evidence)? {
                    return Ok(Some(built));
                }
                built
                    .edits
                    .into_iter()
                    .for_each(|edit| self.push(vec![edit], false, ALONE_DISCOUNT));
                return Ok(None);
            }
            Err(failure) => failure,
        };
        let blamed = switched.blamed(
            &self.runs.solution.path.display().to_string(),
            &failure.output,
        );
        let those = |is_taken: &dyn Fn(usize) -> bool| -> Vec<Edit> {
            (0..edits.len())
                .filter(|&edit| is_taken(edit))
                .map(|edit| edits[edit].clone())
                .collect()
        };
        let far = those(&|edit| switched.reaches_far(edit));
        if !blamed.is_empty() {
            self.push(those(&|edit| !blamed.contains(&edit)), true, 1.0);
        } else if !far.is_empty() && far.len() < edits.len() {
            self.push(those(&|edit| !switched.reaches_far(edit)), true, 1.0);
            self.push(far, true, 0.5);
        } else if edits.len() > FEWEST_HALVED {
            let later = edits.split_off(edits.len() / 2);
            self.push(later, true, 0.5);
            self.push(edits, true, 0.5);
        } else {
            edits
                .into_iter()
                .for_each(|edit| self.push(vec![edit], false, ALONE_DISCOUNT));
        }
        Ok(None)
    }
}
