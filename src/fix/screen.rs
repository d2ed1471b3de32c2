//! Builds edits, many at a time where it can, and runs them on the evidence.

use std::collections::HashSet;
use std::time::Duration;

use super::edits::Edit;
use super::evidence::{Witness, Witnesses};
use super::runs::{Mutant, Runs};
use super::switch::{Switchboard, Switched};
use crate::base::budget::fix::STEP_FACTOR;
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::engine::Attempt;
use crate::language::{CompileFailure, coverage};
use crate::model::Case;
use crate::problem::limits::LimitRules;

/// A batch that does not build and blames no line is halved, down to so many edits.
const FEWEST_HALVED: usize = 24;
/// So few errors in a batch may each stand for more.
const FEW_ERRORS: usize = 8;

/// Most fixes are among so many edits, which build in about the time of the program itself. Each
/// further batch is twice as large, up to what the language allows.
const FIRST_BATCH: usize = 200;
/// An edit that loops where no counter is gets this long, and some times the original's time.
const LEAST_TIME: Duration = Duration::from_millis(300);
/// A build with a switch is not optimised.
const SLOWDOWN: u32 = 10;
/// An edit that prints without end is stopped this far beyond the longest answer.
const SPARE_OUTPUT: Bytes = Bytes::mib(1);
/// So many builds are made side by side. It is not the number of cores, on which the outcome must
/// not depend.
const BUILDS_AT_ONCE: usize = 2;
/// What a batch costs, in builds of one edit: it builds for longer, often twice, and has more runs.
const BATCH_COST: f64 = 6.0;
/// A run on an input of so many bytes costs about twice what one on a tiny input does.
const COSTLY_BYTES: usize = 4000;

/// The edits still to be tried.
pub struct Queue<'q, 'a> {
    runs: &'q Runs<'a>,
    switchboard: &'q Switchboard<'q>,
    /// In these two, the likeliest is last.
    waiting: Vec<Edit>,
    lone: Vec<Edit>,
    /// The parts of a batch that did not build.
    retried: Vec<Vec<Edit>>,
    batch_size: usize,
    /// The size of the next batch, where that is less.
    early_size: usize,
    limits: LimitRules,
}

enum NextBuild {
    Batch(Vec<Edit>),
    Lone(Edit),
}

/// What came of a build.
enum BuildOutcome<'q, 'a> {
    Built(Box<BuiltEdits<'q, 'a>>),
    /// It did not compile, and these parts of it may.
    Retry(Vec<Vec<Edit>>),
    /// These edits need a build each.
    OneByOne(Vec<Edit>),
}

/// A program that can act as each of its edits.
pub struct BuiltEdits<'q, 'a> {
    pub edits: Vec<Edit>,
    program: Mutant<'a>,
    switched: Option<Switched<'q>>,
}

/// One of a program's edits, by its place among them.
pub type BuiltEdit<'b, 'q, 'a> = (&'b BuiltEdits<'q, 'a>, usize);

impl BuiltEdits<'_, '_> {
    /// `angel` is a turn and the value to put there, or turn 0 for none.
    pub fn run_on(
        &self,
        edit: Option<usize>,
        case: &Case,
        steps: u64,
        angel: (u32, i64),
    ) -> Result<Attempt> {
        let switch = self
            .switched
            .as_ref()
            .map(|switched| switched.switch(edit, steps, angel));
        self.program.run(case, switch.as_deref())
    }

    pub fn run(&self, edit: usize, witness: &Witness, evidence: &Witnesses<'_>) -> Result<Attempt> {
        self.run_on(Some(edit), &witness.case, evidence.budget(witness), (0, 0))
    }

    /// Stops at the first witness that the edit fails.
    pub fn passes<'w>(
        &self,
        edit: usize,
        witnesses: impl IntoIterator<Item = &'w Witness>,
        evidence: &Witnesses<'_>,
    ) -> Result<bool> {
        for witness in witnesses {
            if !self.run(edit, witness, evidence)?.passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Undefined behaviour may come out otherwise in a build that is full of branches.
    fn acts_as_the_original(&self, evidence: &Witnesses<'_>) -> Result<bool> {
        let passes = |witness: &Witness| {
            Ok(self
                .run_on(None, &witness.case, evidence.budget(witness), (0, 0))?
                .passed())
        };
        let expected = evidence
            .passing
            .iter()
            .take(2)
            .map(|it| (it, true))
            .chain([(&evidence.failing[0], false)]);
        expected
            .map(|(witness, should)| passes(witness).map(|does| does == should))
            .try_fold(true, |all, one: Result<bool>| Ok(all && one?))
    }
}

fn best(edits: &[Edit]) -> f64 {
    edits.iter().map(|edit| edit.weight).fold(0.0, f64::max)
}

fn by_weight(edits: &mut [Edit]) {
    edits.sort_by(|left, right| left.weight.total_cmp(&right.weight));
}

impl<'q, 'a> Queue<'q, 'a> {
    /// `edits` has the likeliest first.
    pub fn new(
        runs: &'q Runs<'a>,
        switchboard: &'q Switchboard<'q>,
        mut edits: Vec<Edit>,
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
        let smallest = &evidence.failing[0];
        let steps = (smallest.steps()).unwrap_or(evidence.budget(smallest) / STEP_FACTOR);
        let cost = 1
            + smallest.case.input.len() / COSTLY_BYTES
            + (steps / runs.syntax.few_steps()) as usize * 8
            + 8 * usize::from(runs.exposure.garbage.is_some());
        edits.reverse();
        Self {
            runs,
            switchboard,
            waiting: edits,
            lone: Vec::new(),
            retried: Vec::new(),
            early_size: FIRST_BATCH,
            batch_size: (runs.syntax.most_switched_edits() / cost).max(FEWEST_HALVED),
            limits: runs.job.problem.limits.at_most(
                LEAST_TIME + slowest * SLOWDOWN,
                Bytes(4 * longest_answer as u64 + SPARE_OUTPUT.0),
            ),
        }
    }

    /// They are built next.
    pub fn put_first(&mut self, mut edits: Vec<Edit>) {
        let factor = (self.best_weight() / best(&edits)).max(1.0);
        edits.iter_mut().for_each(|edit| edit.weight *= factor);
        edits.retain(|edit| self.switchboard.takes(edit));
        let batches = edits.chunks(self.batch_size).map(<[Edit]>::to_vec);
        self.retried.extend(batches);
    }

    pub fn reweigh(&mut self, factor: impl Fn(&Edit) -> f64) {
        for edits in [&mut self.waiting, &mut self.lone] {
            edits
                .iter_mut()
                .for_each(|edit| edit.weight *= factor(edit));
            by_weight(edits);
        }
    }

    pub fn best_weight(&self) -> f64 {
        self.waiting
            .last()
            .into_iter()
            .chain(self.lone.last())
            .map(|edit| edit.weight)
            .fold(0.0, f64::max)
    }

    /// The likeliest, unless edits that have had no build yet are far likelier.
    fn next_retried(&mut self) -> Option<Vec<Edit>> {
        let weights = self.retried.iter().map(|edits| best(edits)).enumerate();
        let (place, weight) = weights.max_by(|one, other| one.1.total_cmp(&other.1))?;
        let is_due = self
            .waiting
            .last()
            .is_none_or(|next| weight * BATCH_COST >= next.weight);
        is_due.then(|| self.retried.remove(place))
    }

    /// None if the likeliest lone edits are the better use of a build.
    fn next_batch(&mut self) -> Option<Vec<Edit>> {
        let size = self.batch_size.min(self.early_size);
        let mut batch = Vec::new();
        while batch.len() < size
            && let Some(edit) = self.waiting.pop()
        {
            if self.switchboard.takes(&edit) {
                batch.push(edit)
            } else {
                self.lone.push(edit)
            }
        }
        by_weight(&mut self.lone);
        let lone = &self.lone[self.lone.len().saturating_sub(BUILDS_AT_ONCE)..];
        let chance = |edits: &[Edit]| edits.iter().map(|edit| edit.weight).sum::<f64>();

        if chance(&batch) > BATCH_COST * chance(lone)
            && BATCH_COST.powi(2) * best(&batch) > best(lone)
        {
            self.early_size = 2 * size;
            return Some(batch);
        }
        self.waiting.extend(batch.into_iter().rev());
        None
    }

    fn next_build(&mut self) -> Option<NextBuild> {
        let batch = self.next_retried().or_else(|| self.next_batch());
        let build = batch
            .map(NextBuild::Batch)
            .or_else(|| self.lone.pop().map(NextBuild::Lone));
        build.or_else(|| self.retried.pop().map(NextBuild::Batch))
    }

    /// Builds whatever is likeliest to hold the fix: batches, or lone edits. None at the end.
    pub fn build_next(
        &mut self,
        evidence: &Witnesses<'_>,
    ) -> Result<Option<Vec<BuiltEdits<'q, 'a>>>> {
        let builds = Vec::from_iter(std::iter::from_fn(|| self.next_build()).take(BUILDS_AT_ONCE));
        let outcomes = self.runs.each(&builds, |build| match build {
            // Most batches compile at the second try. One that needs more must not hold up the other.
            NextBuild::Batch(edits) => match self.build_batch(edits.clone(), evidence)? {
                BuildOutcome::Retry(mut parts) if parts.len() == 1 => {
                    self.build_batch(parts.remove(0), evidence)
                }
                outcome => Ok(outcome),
            },
            NextBuild::Lone(edit) => self.build_lone(edit, evidence),
        })?;
        let mut programs = Vec::new();
        for outcome in outcomes.into_iter().flatten() {
            match outcome {
                BuildOutcome::Built(program) => programs.push(*program),
                BuildOutcome::Retry(batches) => self.retried.extend(batches),
                BuildOutcome::OneByOne(edits) => self.lone.extend(edits),
            }
        }
        Ok((!builds.is_empty()).then_some(programs))
    }

    fn build_batch(
        &self,
        mut edits: Vec<Edit>,
        evidence: &Witnesses<'_>,
    ) -> Result<BuildOutcome<'q, 'a>> {
        // Neighbours in the text get neighbouring numbers, which one comparison covers.
        edits.sort_by_key(Edit::start);
        let switched = (!edits.is_empty()).then(|| self.switchboard.switched(edits.clone()));
        let Some(switched) = switched.flatten() else {
            return Ok(BuildOutcome::Retry(Vec::new()));
        };
        let program = match self.runs.build(&switched.text, &self.limits)? {
            Ok(program) => program,
            Err(failure) => return Ok(self.weed(edits, &switched, &failure)),
        };
        let switched = Some(switched);
        let built = BuiltEdits {
            edits,
            program,
            switched,
        };
        Ok(match built.acts_as_the_original(evidence)? {
            true => BuildOutcome::Built(Box::new(built)),
            false => BuildOutcome::OneByOne(built.edits),
        })
    }

    fn build_lone(&self, edit: &Edit, evidence: &Witnesses<'_>) -> Result<BuildOutcome<'q, 'a>> {
        let (syntax, text) = (self.runs.syntax, edit.apply(self.switchboard.code.text));
        let budgets = evidence.witnesses().map(|it| evidence.budget(it));
        let budget = budgets.max().max(Some(syntax.most_steps() / 4));
        let is_counted = evidence.instrumented.is_some();
        let counted = is_counted.then(|| coverage::instrument(&text, syntax, budget));
        let text = counted.flatten().map_or(text, |it| it.text);
        let Ok(program) = self.runs.build(&text, &self.limits)? else {
            return Ok(BuildOutcome::Retry(Vec::new()));
        };
        let (edits, switched) = (vec![edit.clone()], None);
        Ok(BuildOutcome::Built(Box::new(BuiltEdits {
            edits,
            program,
            switched,
        })))
    }

    /// What is left of a batch that does not compile.
    fn weed(
        &self,
        mut edits: Vec<Edit>,
        switched: &Switched<'_>,
        failure: &CompileFailure,
    ) -> BuildOutcome<'q, 'a> {
        let (code, file) = (
            self.switchboard.code,
            self.runs.solution.path.display().to_string(),
        );
        let blamed = switched.blamed(&file, &failure.output);
        log::info!("{} of {} edits do not compile", blamed.len(), edits.len());

        let those = |is_taken: &dyn Fn(usize) -> bool| -> Vec<Edit> {
            (0..edits.len())
                .filter(|&edit| is_taken(edit))
                .map(|edit| edits[edit].clone())
                .collect()
        };
        // An error on no edit's line is one of the flow through its function, such as a missing `return`.
        let function_of = |edit: usize| {
            let node = code
                .root()
                .descendant_for_byte_range(edits[edit].start(), edits[edit].start());
            node.map(|node| code.function_of(node).byte_range())
        };
        let function = switched
            .before_the_error(&file, &failure.output)
            .and_then(function_of);
        let is_suspect = |edit: usize| {
            let touches = |range: &std::ops::Range<usize>| {
                edits[edit]
                    .changes
                    .iter()
                    .any(|it| range.contains(&it.range.start))
            };
            switched.reaches_far(edit) && function.as_ref().is_none_or(touches)
        };
        let far = those(&is_suspect);
        if !blamed.is_empty() {
            // A compiler reports a template that cannot be instantiated only at its first use.
            let inserted = |edit: usize| {
                edits
                    .get(edit)
                    .filter(|it| it.is("statement/insert"))
                    .map(|it| it.changes[0].text.trim())
            };
            let refused: HashSet<&str> = blamed
                .iter()
                .filter_map(|&edit| inserted(edit))
                .filter(|_| blamed.len() <= FEW_ERRORS)
                .collect();
            let is_refused = |edit: usize| {
                blamed.contains(&edit) || inserted(edit).is_some_and(|it| refused.contains(it))
            };
            BuildOutcome::Retry(vec![those(&|edit| !is_refused(edit))])
        } else if !far.is_empty() && far.len() < edits.len() {
            BuildOutcome::Retry(vec![far, those(&|edit| !is_suspect(edit))])
        } else if edits.len() > FEWEST_HALVED {
            let later = edits.split_off(edits.len() / 2);
            BuildOutcome::Retry(vec![later, edits])
        } else {
            BuildOutcome::OneByOne(edits)
        }
    }

    pub fn is_retrying(&self) -> bool {
        !self.retried.is_empty()
    }
}
