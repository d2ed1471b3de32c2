//! The whole search for one failing solution: looks through what hides its fault, searches for
//! edits, and names the lines at which an edit nearly worked.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::edits::{self, Edit};
use super::evidence::Witnesses;
use super::ranking::Leads;
use super::runs::{Runs, WholeRun};
use super::search::{Conclusion, EditSearch, Partial};
use super::source_file::{SourceFile, without_emptied_lines};
use super::{attack, debug_output};
use crate::base::budget::fix::{EVIDENCE_SHARE, EVIDENCE_TIME, FEWEST_CASES};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::meter::{Allowance, Deadline};
use crate::engine::Job;
use crate::explain::suspects::MOST_SUSPECTS;
use crate::language::Syntax;
use crate::language::program::Streams;
use crate::model::note::{Distraction, FixNote, Note, Suspicion};
use crate::model::{CandidateResult, Case, Suspect};

/// An edit that mends fewer failures may do so by chance.
const LEAST_MENDED: usize = 3;
/// Of the cases that were run to explain the failure, so many become evidence.
const NEARBY: usize = 160;

/// The best fix, ready to be written.
pub struct FixedSource {
    file: SourceFile,
    text: String,
}

impl FixedSource {
    /// Returns where the old text is kept, which is in `folder`.
    pub fn apply(&self, folder: &Path) -> Result<PathBuf> {
        let backup = folder.join(self.file.backup_name());
        self.file.write(&self.text, &backup)?;
        Ok(backup)
    }
}

/// Adds a fix or suspects to the `result` of the candidate at `path`. `show` is given the result
/// whenever an edit's whole run starts or fails. The `deadline` is that of the `allowance`, and one
/// by the clock ends even a whole run. After an interrupt, `result` has what was found until then.
pub fn search(
    job: Job<'_>,
    path: &Path,
    result: &mut CandidateResult,
    (allowance, deadline): (Allowance, Deadline),
    show: &dyn Fn(&CandidateResult),
) -> Result<Option<FixedSource>> {
    if !Syntax::of(path).is_editable() {
        result.notes.push(FixNote::NotEditable.into());
        return Ok(None);
    }
    let (file, end) = (SourceFile::read(path)?, deadline.instant());
    let exposure = result
        .failure
        .as_ref()
        .map(|failure| failure.exposure.clone());
    let runs = Runs::new(
        job,
        path,
        &file.text,
        exposure.unwrap_or_default(),
        deadline,
    );
    let mut investigation = Investigation {
        runs: &runs,
        file: &file,
        result: RefCell::new(result),
        text: file.text.clone(),
        best: None,
        allowance,
        show,
    };
    if interrupt::until(end, || investigation.run())?.is_none()
        && investigation
            .result
            .borrow()
            .notes
            .iter()
            .all(|note| !is_an_ending(note))
    {
        investigation.note(FixNote::NoTimeLeft(allowance));
    }
    let best = investigation.best;
    Ok(best.map(|text| FixedSource { file, text }))
}

fn is_an_ending(note: &Note) -> bool {
    matches!(
        note,
        Note::Fix(FixNote::Unconfirmed(_) | FixNote::NoneFound { .. } | FixNote::NoTimeLeft(_))
    )
}

/// The smallest first.
fn failing_cases(result: &CandidateResult) -> Vec<Arc<Case>> {
    result
        .failure
        .iter()
        .flat_map(|failure| &failure.whole)
        .cloned()
        .collect()
}

struct Investigation<'a> {
    runs: &'a Runs<'a>,
    file: &'a SourceFile,
    result: RefCell<&'a mut CandidateResult>,
    /// The source, less what has been looked through. Its lines keep their numbers.
    text: String,
    best: Option<String>,
    allowance: Allowance,
    show: &'a dyn Fn(&CandidateResult),
}

impl<'a> Investigation<'a> {
    fn run(&mut self) -> Result<()> {
        if let Some(known) = self
            .runs
            .only_stored_cases()
            .filter(|&known| known < FEWEST_CASES)
        {
            self.note(FixNote::TooFewCases {
                known,
                needed: FEWEST_CASES,
            });
            return Ok(());
        }
        let known = failing_cases(&self.result.borrow());
        // Any edit could pass by luck.
        let is_flaky = self
            .result
            .borrow()
            .failure
            .as_ref()
            .is_some_and(|failure| failure.flaky);
        let Some(mut evidence) = (!is_flaky)
            .then(|| self.gather(&known))
            .transpose()?
            .flatten()
        else {
            self.note(FixNote::FailureDoesNotRepeat);
            return Ok(());
        };
        if let Some(edit) = self.redirect(&evidence)? {
            let Some(behind) = self.look_through(&edit, Distraction::FileUse, &known)? else {
                return Ok(());
            };
            evidence = behind;
        }
        if debug_output::is_possible(&evidence)
            && let Some(edit) = debug_output::find(&self.runs.share(0.5), &self.text, &evidence)?
        {
            let Some(behind) = self.look_through(&edit, Distraction::DebugOutput, &known)? else {
                return Ok(());
            };
            evidence = behind;
        }
        if evidence.has_one_answer() && !self.runs.job.problem.evaluator.is_a_program() {
            let Some(case) = attack::other_answer(self.runs, &evidence)? else {
                self.note(FixNote::AnswersAllAlike);
                return Ok(());
            };
            evidence.add(case)?;
        }
        evidence.count_floods(self.runs, &self.text)?;
        self.search_edits(evidence)
    }

    fn search_edits(&mut self, evidence: Witnesses<'a>) -> Result<()> {
        let leads = {
            let result = self.result.borrow();
            let named = self
                .runs
                .job
                .problem
                .explainer
                .as_ref()
                .zip(result.diagnosis.as_ref());
            Leads::of(
                &result,
                named
                    .map(|(explainer, diagnosis)| explainer.landmarks(diagnosis))
                    .unwrap_or_default(),
            )
        };
        let show = |text: Option<&str>| {
            let mut result = self.result.borrow_mut();
            result.unconfirmed_fix = text.map(|text| self.file.fix(text, 0));
            (self.show)(&result);
        };
        let mut search = EditSearch::new(self.runs, &self.text, &leads, &show, evidence);
        let outcome = search.run();
        let EditSearch {
            conclusion,
            partials,
            evidence,
            tried,
            is_complete,
            ..
        } = search;
        let is_unconfirmed = conclusion.is_none() && self.result.borrow().unconfirmed_fix.is_some();
        let note = match conclusion {
            Some(Conclusion::Fixed(text, cases)) => {
                self.offer(&text, cases);
                evidence.failing[0]
                    .case
                    .expected
                    .is_none()
                    .then_some(FixNote::FailureHasNoAnswer)
            }
            Some(Conclusion::Disputed(one, other)) => Some(FixNote::Disputed(one, other)),
            Some(Conclusion::Overfitted) => Some(FixNote::Overfitted),
            None if outcome
                .as_ref()
                .is_err_and(|error| *error != Error::Interrupted || !self.runs.is_over()) =>
            {
                None
            }
            None if is_unconfirmed => Some(FixNote::Unconfirmed(self.allowance)),
            None if tried == 0 && !is_complete => Some(FixNote::NoTimeLeft(self.allowance)),
            None => Some(FixNote::NoneFound {
                tried,
                cut_short: (!is_complete).then_some(self.allowance),
                is_promising: !partials.is_empty(),
            }),
        };
        note.into_iter().for_each(|note| self.note(note));
        let mut result = self.result.borrow_mut();
        result.unconfirmed_fix.take_if(|_| !is_unconfirmed);
        if self.best.is_none() {
            let mut suspects = self.near_misses(partials, &evidence);
            let mut lines: BTreeSet<u32> = suspects.iter().map(|it| it.line).collect();
            suspects.extend(result.suspects.drain(..).filter(|it| lines.insert(it.line)));
            result.suspects = suspects.into_iter().take(MOST_SUSPECTS).collect();
        }
        outcome
    }

    /// The lines on which an edit mends most of the failures.
    fn near_misses(&self, mut partials: Vec<Partial>, evidence: &Witnesses<'_>) -> Vec<Suspect> {
        partials.retain(|it| it.mended >= LEAST_MENDED && 3 * it.mended >= 2 * it.failures);
        partials.sort_by(|one, other| other.promise().total_cmp(&one.promise()));
        let suspect = |Partial {
                           edit,
                           line,
                           mended,
                           failures,
                           left,
                           ..
                       }: Partial| {
            let fix = self.file.fix(&edit.apply(&self.text), 0);
            let is_brief = self.text == self.file.text
                && !fix.before.is_empty()
                && !fix.after.contains('\n')
                && fix.after.len() <= 80;
            let left = left
                .map(|it| it.attempt.verdict)
                .filter(|&it| it != evidence.failing[0].verdict);
            Suspect {
                line,
                reason: Suspicion::EditHelps {
                    edited: is_brief.then_some(fix.after),
                    mended,
                    failures,
                    left,
                }
                .into(),
            }
        };
        partials
            .into_iter()
            .take(MOST_SUSPECTS - 1)
            .map(suspect)
            .collect()
    }

    /// The cases that explained the failure come first, where the run's own are not all there is.
    fn gather(&self, known: &[Arc<Case>]) -> Result<Option<Witnesses<'a>>> {
        let (runs, result) = (self.runs, self.result.borrow());
        let nearby: Vec<_> = result
            .failure
            .iter()
            .flat_map(|it| &it.nearby)
            .filter(|_| runs.only_stored_cases().is_none())
            .collect();
        let nearby: Vec<_> = nearby.iter().step_by(nearby.len() / NEARBY + 1).collect();
        let more = |place: usize, sizes| match nearby.get(place) {
            Some(case) => Ok(Some(Arc::clone(case))),
            None => runs.case(place - nearby.len(), sizes),
        };
        let share = runs.deadline.left().mul_f64(EVIDENCE_SHARE);
        Witnesses::gather(
            runs,
            &self.text,
            known,
            more,
            Allowance::Work(share.min(EVIDENCE_TIME)).start(),
        )
    }

    fn note(&self, note: FixNote) {
        self.result.borrow_mut().notes.push(note.into());
    }

    /// A redirect that is compiled out, or that finds its file, changes nothing.
    fn redirect(&self, evidence: &Witnesses<'_>) -> Result<Option<Edit>> {
        let problem = self.runs.job.problem;
        let Some(edit) = edits::drop_redirects(&self.text, self.runs.syntax)
            .filter(|_| problem.streams == Streams::default())
        else {
            return Ok(None);
        };
        let Ok(program) = self.runs.build(&edit.apply(&self.text), &problem.limits)? else {
            return Ok(None);
        };
        for witness in evidence.to_mend() {
            let attempt = program.run(&witness.case, None)?;
            let output = String::from_utf8_lossy(&attempt.run.stdout);
            if attempt.verdict != witness.verdict
                || !output
                    .split_whitespace()
                    .take(witness.words.len().max(1))
                    .eq(&witness.words)
            {
                return Ok(Some(edit));
            }
        }
        Ok(None)
    }

    /// Makes an edit that takes away `what`, and judges the rest. None if no fault is left.
    fn look_through(
        &mut self,
        edit: &Edit,
        what: fn(Vec<u32>) -> Distraction,
        known: &[Arc<Case>],
    ) -> Result<Option<Witnesses<'a>>> {
        let lines: BTreeSet<u32> = edit
            .changes
            .iter()
            .map(|change| self.text[..change.range.start].matches('\n').count() as u32 + 1)
            .collect();
        let fault = what(lines.into_iter().collect());
        let text = edit.apply(&self.text);
        let tidy = without_emptied_lines(&self.file.text, &text);
        let case = match self.runs.whole_run(&tidy, known)? {
            WholeRun::Passed(cases) => {
                self.note(FixNote::OnlyFault(fault));
                self.offer(&tidy, cases);
                return Ok(None);
            }
            WholeRun::Failed(failed) => failed.case,
            WholeRun::Refused => {
                self.note(FixNote::OneFault(fault));
                return Ok(None);
            }
        };
        self.text = text;
        let behind = self.runs.investigate(&self.text, &case)?;
        let known = failing_cases(&behind);
        if known.is_empty() {
            return Ok(None);
        }
        self.note(FixNote::StillFailsWithout(fault, behind.verdict));
        let mut result = self.result.borrow_mut();
        if let Some((failure, hidden)) = result.failure.as_mut().zip(behind.failure) {
            failure.minimal = Some(hidden.smallest().clone());
            (failure.exhibit, failure.reproduce) = (hidden.exhibit, hidden.reproduce);
            (result.diagnosis, result.line) = (behind.diagnosis, behind.line);
        }
        // What was learnt of the first failure does not hold for this one.
        (
            result.condition,
            result.necessary_condition,
            result.passing_neighbour,
            result.neighbour_change,
            result.suspects,
        ) = Default::default();
        drop(result);
        self.gather(&known)
    }

    fn offer(&mut self, text: &str, cases_passed: u64) {
        let result = self.result.get_mut();
        (result.fixes, result.suspects) = (vec![self.file.fix(text, cases_passed)], Vec::new());
        self.best = Some(text.to_owned());
    }
}
