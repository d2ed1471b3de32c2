//! The whole search for one failing solution: looks through what hides its fault, searches for
//! edits, and names suspects where none works.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::edits::{self, Edit};
use super::evidence::Witnesses;
use super::runs::{Runs, WholeRun};
use super::search::{EditSearch, line_at};
use super::source_file::{SourceFile, without_emptied_lines};
use super::{debug_output, suspects};
use crate::base::budget::fix::{EVIDENCE_SHARE, EVIDENCE_TIME, FEWEST_CASES};
use crate::base::error::Result;
use crate::base::meter::Allowance;
use crate::engine::Job;
use crate::explain::crash_line;
use crate::language::Syntax;
use crate::language::program::Streams;
use crate::model::note::{Distraction, FixNote};
use crate::model::{CandidateResult, Case, Suspect, Verdict};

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

/// Adds fixes or suspects to the `result` of the candidate at `path`. No whole run starts once the
/// `allowance` is spent. After an interrupt, `result` has what was found until then.
pub fn search(
    job: Job<'_>,
    path: &Path,
    result: &mut CandidateResult,
    allowance: Allowance,
) -> Result<Option<FixedSource>> {
    if !Syntax::of(path).is_editable() {
        result.notes.push(FixNote::NotEditable.into());
        return Ok(None);
    }
    let file = SourceFile::read(path)?;
    let garbage = result.failure.as_ref().and_then(|failure| failure.garbage);
    let runs = Runs::new(job, path, &file.text, garbage, allowance.start());
    let mut investigation = Investigation {
        runs: &runs,
        file: &file,
        result,
        text: file.text.clone(),
        best: None,
        allowance,
    };
    investigation.run()?;
    let best = investigation.best;
    Ok(best.map(|text| FixedSource { file, text }))
}

/// The smallest first.
fn failing_cases(result: &CandidateResult) -> Vec<Arc<Case>> {
    let cases = result.failure.iter().flat_map(|failure| &failure.whole);
    cases.cloned().collect()
}

struct Investigation<'a> {
    runs: &'a Runs<'a>,
    file: &'a SourceFile,
    result: &'a mut CandidateResult,
    /// The source, less what has been looked through. Its lines keep their numbers.
    text: String,
    best: Option<String>,
    allowance: Allowance,
}

impl<'a> Investigation<'a> {
    fn run(&mut self) -> Result<()> {
        let known = failing_cases(self.result);
        // Any edit could pass by luck.
        let is_flaky = self
            .result
            .failure
            .as_ref()
            .is_some_and(|failure| failure.flaky);
        let evidence = if is_flaky { None } else { self.gather(&known)? };
        let Some(mut evidence) = evidence else {
            self.note(FixNote::FailureDoesNotRepeat);
            return Ok(());
        };
        if let Some(lack) = self.lack_of_evidence() {
            self.note(lack);
            return self.name_suspects(&evidence, Vec::new());
        }
        if let Some(edit) = self.redirect(&evidence)? {
            let Some(behind) = self.look_through(&edit, Distraction::FileUse, &known)? else {
                return Ok(());
            };
            evidence = behind;
        }
        let mut may_be_debug_output = debug_output::is_possible(&evidence);
        let mut is_time_for_it = debug_output::is_likely(&evidence);
        loop {
            if std::mem::take(&mut is_time_for_it) {
                may_be_debug_output = false;
                if let Some(edit) = debug_output::find(self.runs, &self.text, &evidence)? {
                    let Some(behind) =
                        self.look_through(&edit, Distraction::DebugOutput, &known)?
                    else {
                        return Ok(());
                    };
                    evidence = behind;
                }
            }
            let share = if may_be_debug_output { 0.5 } else { 1.0 };
            let runs = self.runs.share(share);
            let text = self.text.clone();
            let mut search = EditSearch::new(&runs, &text, evidence);
            let outcome = search.run();
            for fix in &search.fixes {
                self.offer(&fix.text, fix.cases_passed);
            }
            outcome?;
            if !search.fixes.is_empty() {
                if search.evidence.failing[0].case.expected.is_none() {
                    self.note(FixNote::FailureHasNoAnswer);
                }
                return Ok(());
            } else if !may_be_debug_output || self.runs.is_over() {
                self.note(self.why_none(&search));
                let by_edits = suspects::by_edits(&text, &search.partials, &search.evidence);
                return self.name_suspects(&search.evidence, by_edits);
            }
            (evidence, is_time_for_it) = (search.evidence, true);
        }
    }

    fn gather(&self, known: &[Arc<Case>]) -> Result<Option<Witnesses<'a>>> {
        let share = self.runs.deadline.left().mul_f64(EVIDENCE_SHARE);
        Witnesses::gather(
            self.runs,
            &self.text,
            known,
            |place, sizes| self.runs.case(place, sizes),
            Allowance::Work(share.min(EVIDENCE_TIME)).start(),
        )
    }

    fn note(&mut self, note: FixNote) {
        self.result.notes.push(note.into());
    }

    fn lack_of_evidence(&self) -> Option<FixNote> {
        let (known, needed) = (self.runs.only_stored_cases()?, FEWEST_CASES);
        (known < needed).then_some(FixNote::TooFewCases { known, needed })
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

    /// Makes an edit that takes away `what`, and judges the rest. None if no fault is left, or no time.
    fn look_through(
        &mut self,
        edit: &Edit,
        what: fn(Vec<u32>) -> Distraction,
        known: &[Arc<Case>],
    ) -> Result<Option<Witnesses<'a>>> {
        let lines: BTreeSet<u32> = edit
            .changes
            .iter()
            .map(|change| line_at(&self.text, change.range.start))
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
            WholeRun::OutOfTime | WholeRun::NotCompiled => {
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
        if let Some((failure, hidden)) = self.result.failure.as_mut().zip(behind.failure) {
            failure.minimal = Some(hidden.smallest().clone());
            (failure.exhibit, failure.reproduce) = (hidden.exhibit, hidden.reproduce);
            (self.result.diagnosis, self.result.line) = (behind.diagnosis, behind.line);
        }
        self.gather(&known)
    }

    fn offer(&mut self, text: &str, cases_passed: u64) {
        self.result.fixes.push(self.file.fix(text, cases_passed));
        self.best.get_or_insert_with(|| text.to_owned());
    }

    fn why_none(&self, search: &EditSearch<'_, '_>) -> FixNote {
        let (allowance, tried) = (self.allowance, search.tried);
        let cut_short = (!search.is_complete).then_some(allowance);
        match search.unfinished {
            Some(line) => FixNote::Unconfirmed { line, allowance },
            None if tried == 0 && !search.is_complete => FixNote::SpentOnBuilding(allowance),
            None => FixNote::NoneFound {
                tried,
                cut_short,
                is_promising: !search.partials.is_empty(),
            },
        }
    }

    fn name_suspects(&mut self, evidence: &Witnesses<'_>, by_edits: Vec<Suspect>) -> Result<()> {
        let smallest = &evidence.failing[0];
        let mut suspects = Vec::new();
        match smallest.verdict {
            Verdict::RuntimeError => {
                let solution = self.runs.solution.with_text(&self.text);
                suspects.extend(crash_line(self.runs.job, solution, &smallest.case)?);
            }
            Verdict::TimeLimit => suspects.extend(suspects::hottest(evidence)),
            _ => {}
        }
        let mut lines = BTreeSet::new();
        let all = suspects
            .into_iter()
            .chain(by_edits)
            .chain(suspects::by_coverage(evidence));
        self.result.suspects = all
            .filter(|suspect| lines.insert(suspect.line))
            .take(suspects::MOST_SUSPECTS)
            .collect();
        Ok(())
    }
}
