//! Runs the checked build on chosen cases, and gathers its findings.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::builds::{Builds, Conviction};
use super::memory::{Examination, Examiner, is_wrong};
use super::overflow;
use super::selection::CheckedGroup;
use crate::base::budget::checks::MOST_FINDINGS;
use crate::base::budget::search::SEEDS;
use crate::base::error::Result;
use crate::base::meter::Allowance;
use crate::engine::attempt::Failed;
use crate::engine::plan::Checks;
use crate::engine::runner::{Runner, Variation, unless_it_balks};
use crate::language::Checking;
use crate::language::program::{Manner, Process};
use crate::model::note::{Note, RunNote};
use crate::model::{Case, Effect, Finding, FindingKind, Sighting, Verdict};

pub struct Inspector<'i, 'a> {
    builds: &'i Builds<'a>,
    /// Digests of the inputs that have been run.
    seen: HashSet<blake3::Hash>,
    findings: Vec<Finding>,
    /// What could not be checked.
    notes: Vec<Note>,
}

impl<'i, 'a> Inspector<'i, 'a> {
    pub fn new(builds: &'i Builds<'a>) -> Self {
        Self {
            builds,
            seen: HashSet::new(),
            findings: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.builds.checking != Checking::Nothing
    }

    /// Where only overflows are checked, an answer says all that there is to say.
    pub fn covers(&self, case: &Case) -> bool {
        match self.builds.checking {
            Checking::Everything => true,
            Checking::Overflow => case.expected.is_none(),
            Checking::Nothing => false,
        }
    }

    /// The first of these cases on which a misstep rejects. The ordinary build has passed them all.
    pub fn inspect(
        &mut self,
        ordinary: &Runner<'a>,
        groups: &[CheckedGroup],
    ) -> Result<Option<Conviction<'a>>> {
        let (plan, mut examined) = (ordinary.job.plan, Vec::new());
        for group in groups {
            let is_due = |case: &&Arc<Case>| {
                self.covers(case) && self.seen.insert(blake3::hash(case.input.as_bytes()))
            };
            let cases: Vec<_> = group.cases.iter().filter(is_due).collect();
            for mut examination in self.examine(ordinary, cases, group.time)? {
                let conviction = examination.conviction.take();
                if let Some(conviction) = conviction.and_then(|it| self.unless_only_shown(it)) {
                    return Ok(Some(conviction));
                }
                (examination.sightings.iter())
                    .for_each(|it| self.add(it.clone(), Effect::Unnoticed, false));
                examined.push(examination);
            }
        }
        let has_open_overflow = examined.iter().any(|it| it.open_overflow().is_some());
        let Some(twin) = has_open_overflow
            .then(|| self.builds.widened())
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let chosen = groups.iter().flat_map(|group| group.cases.iter().cloned());
        let others: Vec<_> = chosen.chain(plan.cases.first(SEEDS)?).collect();
        let conviction = overflow::convict(ordinary, twin, &examined, &others)?;
        Ok(conviction.and_then(|it| self.unless_only_shown(it)))
    }

    fn examine(
        &mut self,
        ordinary: &Runner<'a>,
        cases: Vec<&Arc<Case>>,
        time: Duration,
    ) -> Result<Vec<Examination<'a>>> {
        let (job, builds) = (ordinary.job, self.builds);
        let Some(checked) = (!cases.is_empty())
            .then(|| self.checked(ordinary))
            .transpose()?
            .flatten()
        else {
            return Ok(Vec::new());
        };
        let (examiner, deadline) = (
            Examiner {
                ordinary,
                checked,
                builds,
            },
            Allowance::Work(time).start(),
        );
        let in_time = cases.into_iter().take_while(|_| !deadline.has_passed());
        // A hash that wraps does so on every case, and each would be run twice.
        let has_seen_any = AtomicBool::new(false);
        let examine = |(turn, case)| {
            let turn = if has_seen_any.load(SeqCst) { 0 } else { turn };
            let examination = examiner.examine(turn, case)?;
            has_seen_any.fetch_or(!examination.sightings.is_empty(), SeqCst);
            Ok(examination)
        };
        (job.bench.cores).map_until((0..).zip(in_time), examine, |it| it.conviction.is_some())
    }

    fn checked(&mut self, ordinary: &Runner<'a>) -> Result<Option<&'i Runner<'a>>> {
        let checked = self.builds.checked()?;
        let is_new = |note: &&_| !ordinary.program.built.notes.contains(note);
        self.notes = match checked {
            Some(runner) => (runner
                .program
                .built
                .notes
                .iter()
                .filter(is_new)
                .cloned()
                .map(Note::from))
            .collect(),
            None if self.builds.checking == Checking::Everything => {
                vec![RunNote::NoCheckedBuild.into()]
            }
            None => Vec::new(),
        };
        Ok(checked)
    }

    /// Looks into a failure of the ordinary build. A write out of bounds takes its place, unless
    /// it is a crash already. Whatever else is seen explains it.
    pub fn review(
        &mut self,
        ordinary: &Runner<'a>,
        Failed { case, attempt, .. }: &Failed,
    ) -> Result<Option<Conviction<'a>>> {
        let is_limit = !is_wrong(attempt);
        let is_due = match self.builds.checking {
            Checking::Everything => true,
            Checking::Overflow => attempt.verdict == Verdict::WrongAnswer,
            Checking::Nothing => false,
        };
        let Some(checked) = is_due
            .then(|| self.checked(ordinary))
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        // A program that is too slow anyway would use up any longer limit.
        let manner = Manner {
            time_limit: is_limit.then_some(attempt.limits.cpu),
            ..Manner::experiment(Process::Fresh)
        };
        let Some(seen) = unless_it_balks(checked.run(case, manner, Variation::default()))? else {
            return Ok(None);
        };
        let rejects = ordinary.job.plan.checks == Checks::Weighed && !is_limit;
        if let Some(sighting) = seen.sighting(FindingKind::OutOfBoundsWrite).cloned() {
            if attempt.verdict == Verdict::RuntimeError {
                self.add(sighting, Effect::Unknown, rejects);
                return Ok(None);
            }
            let (runner, case) = (checked.clone(), Arc::clone(case));
            let effect = Effect::Unknown;
            return Ok(self.unless_only_shown(Conviction {
                runner,
                case,
                attempt: seen,
                sighting,
                effect,
            }));
        }
        if let Some(read) = seen.sighting(FindingKind::OutOfBoundsRead) {
            self.add(read.clone(), Effect::Unknown, rejects);
        }
        if let Some(overflow) = seen.sighting(FindingKind::Overflow) {
            let twin = case
                .expected
                .is_some()
                .then(|| self.builds.widened())
                .transpose()?
                .flatten();
            match twin.map_or(Ok(false), |twin| twin.passes(case))? {
                true => self.add(
                    overflow.clone(),
                    Effect::WiderDiffers { is_answered: true },
                    rejects,
                ),
                false => self.add(overflow.clone(), Effect::Unknown, false),
            }
        }
        if !is_limit && is_wrong(&seen) && seen.run.stdout != attempt.run.stdout {
            let examiner = Examiner {
                ordinary,
                checked,
                builds: self.builds,
            };
            let unset = examiner.unset_memory(checked, case)?;
            unset
                .into_iter()
                .for_each(|it| self.add(it, Effect::DependsOnGarbage, rejects));
        }
        Ok(None)
    }

    /// Records the finding that a verdict rests on, as it shows on the `smallest` failing input.
    pub fn uphold(&mut self, conviction: &Conviction<'a>, smallest: &Failed) -> Result<Finding> {
        let kind = FindingKind::of(&conviction.sighting.misstep);
        let mut sighting = smallest.attempt.sighting(kind).cloned();
        if let Some(checked) = self
            .builds
            .checked()?
            .filter(|_| kind == FindingKind::Overflow)
        {
            sighting = checked
                .try_fresh(&smallest.case)?
                .and_then(|it| it.sighting(kind).cloned());
        }
        let sighting = sighting.unwrap_or_else(|| conviction.sighting.clone());
        self.add(sighting.clone(), conviction.effect, true);
        Ok(Finding::new(sighting, conviction.effect, true))
    }

    /// Those that reject come first.
    pub fn finish(mut self) -> (Vec<Finding>, Vec<Note>) {
        self.findings.sort_by_key(|finding| !finding.rejects);
        self.findings.truncate(MOST_FINDINGS);
        (self.findings, self.notes)
    }

    fn unless_only_shown(&mut self, conviction: Conviction<'a>) -> Option<Conviction<'a>> {
        if conviction.runner.job.plan.checks == Checks::Weighed {
            return Some(conviction);
        }
        self.add(conviction.sighting, conviction.effect, false);
        None
    }

    /// One for each kind and line. What is known to matter replaces what was not.
    fn add(&mut self, sighting: Sighting, effect: Effect, rejects: bool) {
        let finding = Finding::new(sighting, effect, rejects);
        let is_same =
            |known: &&mut Finding| (known.kind, known.line) == (finding.kind, finding.line);
        match self.findings.iter_mut().find(is_same) {
            Some(_) if effect == Effect::Unnoticed => {}
            Some(known) => *known = finding,
            None => self.findings.push(finding),
        }
    }
}
