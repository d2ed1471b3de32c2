//! The search for an edit, or two, with which the program passes a whole run.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use super::evidence::{Witness, Witnesses};
use super::runs::{Runs, WholeRun};
use super::screen::{BuiltEdits, Queue};
use super::source_file::without_emptied_lines;
use crate::base::budget::fix::{FIRST_EDITS, SINGLE_EDIT_SHARE};
use crate::base::error::Result;
use crate::engine::Failed;
use crate::fix::edits::{self, Edit, EditKind};
use crate::model::Verdict;

pub const MOST_FIXES: usize = 3;
/// Edits that are tried side by side before the best of them gets a whole run.
const ROUND: usize = 48;
/// The passing cases that an edit meets at once. The rest wait until it is the best one left.
const FIRST_PASSING: usize = 8;
/// Beside a fix, another is shown only if it is at least this plausible in comparison.
const RIVAL_SHARE: f64 = 0.7;

/// A text that passed a whole run.
pub struct ConfirmedEdit {
    pub text: String,
    pub cases_passed: u64,
    line: u32,
    plausibility: f64,
}

/// An edit that mends some failures, and breaks no case that passed.
#[derive(Clone)]
pub struct Partial {
    pub edit: Edit,
    pub mended: usize,
    pub failures: usize,
    /// Where it mended all the evidence, and then failed a whole run.
    pub left: Option<Failed>,
    was_followed_up: bool,
}

pub struct EditSearch<'a, 'r> {
    runs: &'r Runs<'a>,
    text: &'r str,
    pub evidence: Witnesses<'a>,
    pub fixes: Vec<ConfirmedEdit>,
    /// The best on each line.
    pub partials: Vec<Partial>,
    pub tried: usize,
    /// Every edit had its turn.
    pub is_complete: bool,
    /// The line of an edit whose whole run was cut short by the deadline.
    pub unfinished: Option<u32>,
    /// Once, a second edit is searched for before the single edits have had their time.
    may_follow_up: bool,
}

impl<'a, 'r> EditSearch<'a, 'r> {
    pub fn new(runs: &'r Runs<'a>, text: &'r str, evidence: Witnesses<'a>) -> Self {
        Self {
            runs,
            text,
            evidence,
            fixes: Vec::new(),
            partials: Vec::new(),
            tried: 0,
            is_complete: false,
            unfinished: None,
            may_follow_up: true,
        }
    }

    /// What was found stays in `self`, even after an error.
    pub fn run(&mut self) -> Result<()> {
        let share = self.runs.deadline.share(SINGLE_EDIT_SHARE);
        let mut queue = self.queue();
        self.single_edits(&mut queue, &|search| {
            share.has_passed() && !search.partials.is_empty()
        })?;
        let mut firsts = self.partials.clone();
        firsts.retain(|first| !first.was_followed_up);
        firsts.sort_by(|left, right| promise(right).total_cmp(&promise(left)));
        for (place, first) in firsts.iter().take(FIRST_EDITS).enumerate() {
            if self.wants_more() {
                let share = if place + 1 == firsts.len().min(FIRST_EDITS) {
                    1.0
                } else {
                    0.6
                };
                self.second_edits(first, share)?;
            }
        }
        if self.fixes.is_empty() {
            self.single_edits(&mut queue, &|_| false)?;
        }
        self.is_complete &= !self.runs.is_over();
        Ok(())
    }

    fn wants_more(&self) -> bool {
        self.fixes.is_empty() && !self.runs.is_over()
    }

    fn queue(&self) -> Queue<'r> {
        let evidence = &self.evidence;
        let mut edits = edits::edits(self.text, self.runs.syntax, &evidence.clues(), &|offset| {
            evidence.runs(&evidence.failing[0], offset)
        });
        let smallest = &evidence.failing[0];
        if smallest.verdict == Verdict::TimeLimit && smallest.case.expected.is_none() {
            // A lower bound on a loop would be quick, and wrong only where no answer is known.
            edits.retain(|edit| {
                !matches!(
                    edit.kind,
                    EditKind::Constant | EditKind::Name | EditKind::Operator
                )
            });
        }
        if let Some(instrumented) = &evidence.instrumented {
            let suspicion = evidence.suspicion();
            let most = suspicion.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            for edit in &mut edits {
                // A condition is as suspect as the code that it guards.
                let line = line_of(self.text, edit);
                let guarded = (0..suspicion.len())
                    .filter(|&counter| instrumented.counters[counter].line == line);
                let own = guarded
                    .chain(instrumented.counter_at(edit.start()))
                    .map(|counter| suspicion[counter])
                    .reduce(f64::max);
                edit.plausibility *= 0.5 + 0.5 * own.map_or(0.7, |own| own / most);
            }
            edits.sort_by(|left, right| right.plausibility.total_cmp(&left.plausibility));
        }
        Queue::new(self.runs, self.text, edits, evidence)
    }

    /// `pauses` is asked between builds.
    fn single_edits(
        &mut self,
        queue: &mut Queue<'_>,
        pauses: &dyn Fn(&Self) -> bool,
    ) -> Result<()> {
        while !self.runs.is_over() && !pauses(self) {
            let Some(programs) = queue.build_next(&self.evidence)? else {
                self.is_complete = true;
                break;
            };
            let mut edits: Vec<(&BuiltEdits<'_>, usize)> = (programs.iter())
                .flat_map(|built| (0..built.edits.len()).map(move |edit| (built, edit)))
                .collect();
            let plausibility =
                |&(built, edit): &(&BuiltEdits<'_>, usize)| built.edits[edit].plausibility;
            edits.sort_by(|left, right| plausibility(right).total_cmp(&plausibility(left)));
            for round in edits.chunks(ROUND) {
                let round: Vec<_> = round
                    .iter()
                    .filter(|(built, edit)| self.is_wanted(&built.edits[*edit]))
                    .collect();
                let outcomes = self
                    .runs
                    .each(&round, |&&(built, edit)| self.screen(built, edit))?;
                self.tried += outcomes.iter().flatten().count();
                for (&&(built, edit), outcome) in round.iter().zip(outcomes) {
                    if outcome == Some(true) && self.is_wanted(&built.edits[edit]) {
                        self.examine(built, edit)?;
                    }
                }
            }
            // Another build is worth it only for a far better fix.
            if let Some(best) = self.fixes.first() {
                queue.retain(|edit| {
                    edit.plausibility > 2.0 * best.plausibility && self.is_wanted(edit)
                });
            }
        }
        Ok(())
    }

    /// Edits of one line that both mend the program say the same thing.
    fn is_wanted(&self, edit: &Edit) -> bool {
        let line = line_of(self.text, edit);
        let outranks = |fix: &ConfirmedEdit| {
            fix.line == line || edit.plausibility < fix.plausibility * RIVAL_SHARE
        };
        self.fixes.len() < MOST_FIXES && !self.fixes.iter().any(outranks)
    }

    /// The smallest failure, and the cases that last refuted other edits.
    fn screen(&self, built: &BuiltEdits<'_>, edit: usize) -> Result<bool> {
        let evidence = &self.evidence;
        for witness in evidence
            .failing
            .iter()
            .take(1)
            .chain(evidence.passing.iter().take(FIRST_PASSING))
        {
            if !built.passes(edit, witness, evidence)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// All of the evidence, and then a whole run.
    fn examine(&mut self, built: &BuiltEdits<'_>, index: usize) -> Result<()> {
        let edit = &built.edits[index];
        let runs = self.runs.to_the_end();
        // A case that the time did not reach refutes nothing. No whole run starts after it.
        let refuting = |evidence: &Witnesses<'_>, witnesses: &[Witness]| -> Result<Vec<usize>> {
            let passes = |witness: &Witness| built.passes(index, witness, evidence);
            let outcomes = runs.each(witnesses, passes)?;
            let places = 0..outcomes.len();
            Ok(places.filter(|&at| outcomes[at] == Some(false)).collect())
        };
        let failures = self.evidence.to_mend().len();
        let partial = Partial {
            edit: edit.clone(),
            mended: failures - refuting(&self.evidence, self.evidence.to_mend())?.len(),
            failures,
            left: None,
            was_followed_up: false,
        };
        if partial.mended < failures && !(self.fixes.is_empty() && self.is_promising(&partial)) {
            return Ok(());
        }
        for start in (0..self.evidence.passing.len()).step_by(2 * FIRST_PASSING) {
            let end = self.evidence.passing.len().min(start + 2 * FIRST_PASSING);
            let broken = refuting(&self.evidence, &self.evidence.passing[start..end])?;
            if let Some(broken) = broken.first() {
                self.evidence.passing[..=start + broken].rotate_right(1);
                return Ok(());
            }
        }
        if partial.mended == failures {
            return self.verify(&runs, partial);
        }
        if !runs.is_over() {
            self.keep_if_promising(partial);
        }
        Ok(())
    }

    /// The whole run of an edit that no evidence refutes.
    fn verify(&mut self, runs: &Runs<'_>, mut partial: Partial) -> Result<()> {
        let Edit { plausibility, .. } = partial.edit;
        let line = line_of(self.text, &partial.edit);
        let text = without_emptied_lines(self.runs.original, &partial.edit.apply(self.text));
        match runs.whole_run(&text, &self.evidence.telling_cases())? {
            WholeRun::Passed(cases_passed) => {
                let place = (self.fixes).partition_point(|fix| fix.plausibility >= plausibility);
                let fix = ConfirmedEdit {
                    text,
                    cases_passed,
                    line,
                    plausibility,
                };
                self.fixes.insert(place, fix);
            }
            WholeRun::Failed(failed) => {
                let unedited = self.evidence.add(Arc::clone(&failed.case))?;
                if unedited == Verdict::Accepted {
                    return Ok(());
                }
                // A crash that the edit neither caused nor was meant to mend.
                let crashes = |verdict| verdict == Verdict::RuntimeError;
                let is_another_fault = crashes(failed.attempt.verdict)
                    && crashes(unedited)
                    && !crashes(self.evidence.failing[0].verdict);
                partial.failures += 1;
                partial.left = Some(*failed);
                if is_another_fault && self.wants_more() && take(&mut self.may_follow_up) {
                    partial.was_followed_up = true;
                    self.second_edits(&partial, 0.5)?;
                }
                self.keep_if_promising(partial);
            }
            WholeRun::OutOfTime => self.unfinished = self.unfinished.or(Some(line)),
            WholeRun::NotCompiled => {}
        }
        Ok(())
    }

    fn keep_if_promising(&mut self, partial: Partial) {
        if self.is_promising(&partial) {
            let line = line_of(self.text, &partial.edit);
            self.partials
                .retain(|other| line_of(self.text, &other.edit) != line);
            self.partials.push(partial);
        }
    }

    /// Whether it is the best on its line, and among the best of all.
    fn is_promising(&self, partial: &Partial) -> bool {
        let better = self
            .partials
            .iter()
            .filter(|other| promise(other) >= promise(partial));
        let lines: BTreeSet<u32> = better
            .map(|other| line_of(self.text, &other.edit))
            .collect();
        lines.len() < FIRST_EDITS && !lines.contains(&line_of(self.text, &partial.edit))
    }

    fn second_edits(&mut self, first: &Partial, share: f64) -> Result<()> {
        let runs = self.runs.share(share);
        let text = first.edit.apply(self.text);
        // Each try against a time-out would be one too.
        let left = (first.left.as_ref()).filter(|left| left.attempt.verdict != Verdict::TimeLimit);
        let left = left.map(|left| &left.case);
        let Some(evidence) = self.evidence.again(&runs, &text, left)? else {
            return Ok(());
        };
        let mut search = EditSearch {
            may_follow_up: false,
            ..EditSearch::new(&runs, &text, evidence)
        };
        let outcome = search.single_edits(&mut search.queue(), &|search| !search.fixes.is_empty());
        self.tried += search.tried;
        // A pair stands for its first edit: the second's line is one of the edited text.
        let line = line_of(self.text, &first.edit);
        let as_pair = |fix: ConfirmedEdit| ConfirmedEdit {
            line,
            plausibility: fix.plausibility.min(first.edit.plausibility),
            ..fix
        };
        self.fixes = search.fixes.into_iter().map(as_pair).collect();
        self.unfinished = self.unfinished.or(search.unfinished.and(Some(line)));
        outcome
    }
}

/// How likely it is to be one of two edits that are needed.
fn promise(partial: &Partial) -> f64 {
    partial.edit.plausibility.sqrt() * partial.mended as f64 / partial.failures as f64
}

pub fn line_of(text: &str, edit: &Edit) -> u32 {
    line_at(text, edit.start())
}

pub fn line_at(text: &str, offset: usize) -> u32 {
    text[..offset].matches('\n').count() as u32 + 1
}
