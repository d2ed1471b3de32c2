//! Finds the small edit that makes a failing program right, or else the lines to look at.
//! `docs/fix.md` explains how it decides.

mod debug_output;
pub mod edits;
mod evidence;
mod runs;
mod screen;
mod search;
mod source_file;
mod suspects;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::base::error::Result;
use crate::base::units::{counted, show_duration};
use crate::engine::{Judge, WholeRun};
use crate::language::Syntax;
use crate::model::{CandidateResult, Case, Suspect, Verdict};
use edits::Edit;
use evidence::Witnesses;
use runs::Runs;
use search::{EditSearch, line_at};
use source_file::{SourceFile, without_emptied_lines};

/// With fewer stored cases and no generator, too many edits pass by accident.
const LEAST_CASES: usize = 20;
/// Of the time, what running the unedited program may take.
const EVIDENCE_SHARE: f64 = 0.15;
const LONGEST_GATHERING: Duration = Duration::from_millis(2500);

/// The best fix, ready to be written.
pub struct Repair {
    file: SourceFile,
    text: String,
}

impl Repair {
    /// Returns where the old text is kept, which is in `folder`.
    pub fn apply(&self, folder: &Path) -> Result<PathBuf> {
        let backup = folder.join(self.file.backup_name());
        self.file.write(&self.text, &backup)?;
        Ok(backup)
    }
}

/// Whether it is a source in a language that can be edited.
pub fn reads(path: &Path) -> bool {
    Syntax::of(path).is_editable()
}

/// Adds fixes or suspects to the `result` of the candidate at `path`. No whole run starts after
/// `time`. After an interrupt, `result` has what was found until then.
pub fn search(
    judge: &Judge<'_>,
    path: &Path,
    result: &mut CandidateResult,
    time: Duration,
) -> Result<Option<Repair>> {
    if !reads(path) {
        result.notes.push("No edit was searched for: that needs a source in C, C++, Java, Rust, Python or JavaScript.".to_owned());
        return Ok(None);
    }
    let file = SourceFile::read(path)?;
    // This thread works too.
    let _core = judge.bench.cores.claim();
    let runs = Runs::new(judge, path, &file.text, time);
    let mut investigation = Investigation {
        runs: &runs,
        file: &file,
        result,
        text: file.text.clone(),
        best: None,
        time,
    };
    investigation.run()?;
    let best = investigation.best;
    Ok(best.map(|text| Repair { file, text }))
}

/// The smallest first.
fn failing_cases(result: &CandidateResult) -> Vec<Arc<Case>> {
    let cases = result.failure.iter().flat_map(|failure| &failure.whole);
    cases.cloned().map(Arc::new).collect()
}

struct Investigation<'a> {
    runs: &'a Runs<'a>,
    file: &'a SourceFile,
    result: &'a mut CandidateResult,
    /// The source, less what has been looked through. Its lines keep their numbers.
    text: String,
    best: Option<String>,
    time: Duration,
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
            self.result
                .notes
                .push("No edit was searched for, since the failure does not repeat.".to_owned());
            return Ok(());
        };
        if let Some(lack) = self.lack_of_evidence() {
            self.result.notes.push(lack);
            return self.name_suspects(&evidence, Vec::new());
        }
        if let Some(edit) = self.redirect(&evidence)? {
            let Some(behind) = self.look_through(&edit, "the use of files", &known)? else {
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
                    let Some(behind) = self.look_through(&edit, "the debug output", &known)? else {
                        return Ok(());
                    };
                    evidence = behind;
                }
            }
            let share = if may_be_debug_output { 0.5 } else { 1.0 };
            let runs = self.runs.for_at_most(self.runs.time_left().mul_f64(share));
            let text = self.text.clone();
            let mut search = EditSearch::new(&runs, &text, evidence);
            let outcome = search.run();
            for fix in &search.fixes {
                self.offer(&fix.text, fix.cases_passed);
            }
            outcome?;
            if !search.fixes.is_empty() {
                let is_unanswered = search.evidence.failing[0].case.expected.is_none();
                self.result.notes.extend(is_unanswered.then(|| "The failing input has no known answer, so on it the edit was checked only for time, memory and crashes.".to_owned()));
                return Ok(());
            } else if !may_be_debug_output || self.runs.time_left().is_zero() {
                self.result.notes.push(self.why_none(&search));
                let by_edits = suspects::by_edits(&text, &search.partials, &search.evidence);
                return self.name_suspects(&search.evidence, by_edits);
            }
            (evidence, is_time_for_it) = (search.evidence, true);
        }
    }

    fn gather(&self, known: &[Arc<Case>]) -> Result<Option<Witnesses<'a>>> {
        let time = self.time.mul_f64(EVIDENCE_SHARE).min(LONGEST_GATHERING);
        Witnesses::gather(
            self.runs,
            &self.text,
            known,
            |place, sizes| self.runs.case(place, sizes),
            time,
        )
    }

    fn lack_of_evidence(&self) -> Option<String> {
        let stored = self.runs.only_stored_cases()?;
        (stored < LEAST_CASES).then(|| {
            format!(
                "No edit is offered: with {} to check it against, a wrong one could pass too. It takes {LEAST_CASES}, or --reference with --input-format or --generator.",
                counted(stored, "known answer")
            )
        })
    }

    /// A redirect that is compiled out, or that finds its file, changes nothing.
    fn redirect(&self, evidence: &Witnesses<'_>) -> Result<Option<Edit>> {
        let Some(edit) =
            edits::drop_redirects(&self.text, self.runs.syntax).filter(|_| !self.runs.uses_files())
        else {
            return Ok(None);
        };
        let Ok(program) = self.runs.build(&edit.apply(&self.text), None)? else {
            return Ok(None);
        };
        for sample in evidence.to_mend() {
            let attempt = program.run(&sample.case, None)?;
            let output = String::from_utf8_lossy(&attempt.run.stdout);
            if attempt.verdict != sample.verdict
                || !output
                    .split_whitespace()
                    .take(sample.words.len().max(1))
                    .eq(&sample.words)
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
        what: &str,
        known: &[Arc<Case>],
    ) -> Result<Option<Witnesses<'a>>> {
        let lines: BTreeSet<u32> = edit
            .changes
            .iter()
            .map(|change| line_at(&self.text, change.range.start))
            .collect();
        let numbers: Vec<String> = lines.iter().map(u32::to_string).collect();
        let place = format!(
            "{what} on line{} {}",
            if lines.len() == 1 { "" } else { "s" },
            numbers.join(", ")
        );
        let text = edit.apply(&self.text);
        let tidy = without_emptied_lines(&self.file.text, &text);
        let case = match self.runs.whole_run(&tidy, known)? {
            Some(WholeRun::Passed(cases)) => {
                self.result
                    .notes
                    .push(format!("The only fault found is {place}."));
                self.offer(&tidy, cases);
                return Ok(None);
            }
            Some(WholeRun::Failed(failed)) => failed.case,
            Some(WholeRun::OutOfTime) | None => {
                self.result.notes.push(format!("One fault is {place}. Whether it is the only one was not found out in the time."));
                return Ok(None);
            }
        };
        self.text = text;
        let Some(behind) = self.runs.investigate(&self.text, &case)? else {
            return Ok(None);
        };
        let known = failing_cases(&behind);
        self.result.notes.push(format!("Without {place} it still fails, with {}. The minimal input and all that follows it are those of the program without that.", behind.verdict));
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

    fn why_none(&self, search: &EditSearch<'_, '_>) -> String {
        let (tried, time) = (
            counted(search.tried, "small edit"),
            show_duration(self.time),
        );
        let longer = format!(
            "`judge fix --for {}s` searches longer.",
            (self.time.as_secs() * 3).max(60)
        );
        match search.unfinished {
            Some(line) => format!(
                "An edit of line {line} passed its first cases, but the {time} ran out before it could pass a whole run. {longer}"
            ),
            None if search.tried == 0 && !search.is_complete => format!(
                "The {time} for a fix went on building, before any edit was tried. {longer}"
            ),
            None if search.is_complete => format!("None of {tried} makes it pass."),
            None => {
                format!("None of the {tried} that were tried in {time} makes it pass. {longer}")
            }
        }
    }

    fn name_suspects(&mut self, evidence: &Witnesses<'_>, by_edits: Vec<Suspect>) -> Result<()> {
        let smallest = &evidence.failing[0];
        let mut suspects = Vec::new();
        match smallest.verdict {
            Verdict::RuntimeError => {
                let Runs { judge, path, .. } = &self.runs;
                suspects.extend(judge.crash_line(path, &self.text, &smallest.case)?);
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
