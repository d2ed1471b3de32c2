//! A run: which candidates meet which cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::library::Assignments;
use super::session::interruption;
use super::{Provider, Session, Settings, changes};
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::units::counted;
use crate::engine::shard::{Shard, Share};
use crate::engine::{Cases, Quota};
use crate::language::discover::{Candidate, Discovery, discover};
use crate::model::{CandidateResult, LibraryEntry, Report, ShardStamp};
use crate::problem::case_files;
use crate::problem::config::Seed;

/// Which of the candidates and cases are wanted.
#[derive(Debug, Clone)]
pub struct Selection {
    pub changed_since: Option<String>,
    pub shard: Option<Shard>,
    /// How many cases to generate, and for how long.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub handcrafted: bool,
    pub replay: bool,
}

pub struct Plan {
    selection: Selection,
    pub settings: Settings,
    pub found: Discovery,
    assignments: Option<Assignments>,
}

/// The candidates of one problem.
struct Batch<'a> {
    /// In the library, if there is one.
    id: Option<&'a str>,
    settings: Result<Settings>,
    paths: Vec<&'a Path>,
}

impl Plan {
    pub fn new(candidates: &[PathBuf], settings: Settings, selection: Selection) -> Result<Self> {
        if selection.shard.is_some() && settings.config.seed == Seed::Random {
            return Err(Error::Usage(
                "shards must share a seed: give --seed a number, such as the CI run's".to_owned(),
            ));
        }
        let config = &settings.config;
        let apart = settings.problem_paths();
        let mut found = discover(candidates, &config.languages, &settings.reach(), &apart)?;
        let assign = |library| Assignments::new(library, config, candidates, &mut found);
        let assignments = settings.library()?.map(assign).transpose()?;
        Ok(Self {
            selection,
            settings,
            found,
            assignments,
        })
    }

    /// With its own problem, if that comes from a library.
    pub fn settings_of(&self, candidate: &Path) -> Result<Settings> {
        match self.assignments.as_ref().zip(self.id_of(candidate)) {
            Some((assignments, id)) => assignments.settings(id, &self.settings),
            None => Ok(self.settings.clone()),
        }
    }

    fn id_of(&self, candidate: &Path) -> Option<&str> {
        Some(&self.assignments.as_ref()?.of(candidate)?.id)
    }

    /// Only the problems of these candidates are read.
    fn batches<'a>(&'a self, paths: impl Iterator<Item = &'a Path>) -> Vec<Batch<'a>> {
        let mut by_id: BTreeMap<_, Vec<&Path>> = BTreeMap::new();
        paths.for_each(|path| by_id.entry(self.id_of(path)).or_default().push(path));
        let batch = |(id, paths): (_, Vec<&'a Path>)| Batch {
            id,
            settings: self.settings_of(paths[0]),
            paths,
        };
        by_id.into_iter().map(batch).collect()
    }

    fn all_batches(&self) -> Vec<Batch<'_>> {
        self.batches(self.found.candidates.iter().map(|one| &*one.path))
    }

    fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let candidates = self.found.candidates.iter();
        candidates
            .flat_map(|one| [&one.path].into_iter().chain(&one.companions))
            .cloned()
    }

    /// The files whose change could change the result.
    pub fn files(&self) -> Vec<PathBuf> {
        let problems = self
            .all_batches()
            .into_iter()
            .flat_map(|batch| batch.settings);
        self.sources()
            .chain(problems.flat_map(|settings| settings.files()))
            .collect()
    }

    /// After an interrupt, the report has the results that were done.
    pub fn judge(&self) -> Result<Report> {
        let mut notes = Vec::new();
        let mut due: Vec<&Candidate> = self.found.candidates.iter().collect();
        if let Some(reference) = &self.selection.changed_since {
            due = changes::since(reference, &self.found.candidates)?;
            let unchanged = counted(
                self.found.candidates.len() - due.len(),
                "unchanged candidate",
            );
            let lead = if due.is_empty() {
                "Nothing changed"
            } else {
                "Only what changed was judged"
            };
            notes.push(format!("{lead} since {reference}: {unchanged} left out."));
        }
        let unmatched = self.settings.config.unmatched_expectations();
        notes.extend(
            unmatched
                .map(|path| format!("[[expect]] names {}, which does not exist.", path.display())),
        );

        let is_mine = |place: &usize| {
            self.selection
                .shard
                .is_none_or(|shard| shard.has_candidate(*place, due.len()))
        };
        let paths: Vec<&Path> = (0..due.len())
            .filter(is_mine)
            .map(|place| due[place].path.as_path())
            .collect();
        let share = self
            .selection
            .shard
            .map_or(Share::ALL, |shard| shard.share_of_cases(due.len()));
        let mut report = self.settings.report(Vec::new(), &[], Vec::new());
        let (mut inputs, mut scoring) = (None, BTreeMap::new());
        for batch in self.batches(paths.iter().copied()) {
            let part = match self.try_batch(&batch, share, &mut inputs) {
                Err(Error::Interrupted) if !report.results.is_empty() => break,
                part => part?,
            };
            let rules = batch.settings.ok().and_then(|settings| settings.scoring);
            if let Some(rules) = rules.filter(|_| share.step > 1) {
                let names = batch.paths.iter().map(|path| path.display().to_string());
                scoring.extend(names.map(|name| (name, rules.clone())));
            }
            match batch.id {
                Some(id) => self.add_to_table(&mut report, id, &batch.paths, part),
                None => report = part,
            }
        }
        if let Some(library) = self.settings.library()? {
            let name = dunce::canonicalize(library).unwrap_or_default();
            report.problem = format!("library {}", name.file_name().unwrap_or_default().display());
            let names: Vec<String> = paths
                .iter()
                .map(|path| path.display().to_string())
                .collect();
            (report.results)
                .sort_by_cached_key(|it| names.iter().position(|name| *name == it.candidate));
        }
        report.faults = interruption(paths.len() - report.results.len());
        report.notes.append(&mut notes);
        report.passed_over.clone_from(&self.found.passed_over);
        report.shard = self
            .selection
            .shard
            .map(|Shard { index, count }| ShardStamp {
                index,
                count,
                plan: self.digest(),
                inputs,
                scoring,
                candidates: due
                    .iter()
                    .map(|candidate| candidate.path.display().to_string())
                    .collect(),
            });
        Ok(report)
    }

    /// One damaged package of a library must not keep the other problems from being judged.
    fn try_batch(
        &self,
        batch: &Batch<'_>,
        share: Share,
        inputs: &mut Option<[String; 2]>,
    ) -> Result<Report> {
        let report = batch
            .settings
            .as_ref()
            .map_err(Error::clone)
            .and_then(|settings| {
                let mut settings = settings.clone();
                settings.switches.announce &= self.found.candidates.len() > 1;
                let (first, rivals) = (batch.paths.first().copied(), &self.found.candidates);
                let session = Session::open_for(&settings, first, rivals)?;
                if let Some(own) = self.digest_of_inputs(&session, share)? {
                    let before = inputs.take().unwrap_or_default();
                    *inputs =
                        Some([0, 1].map(|end| {
                            Key::new("inputs").with(&before[end]).with(&own[end]).hex()
                        }));
                }
                self.try_all(&session, &batch.paths, share)
            });
        let report = report.map_err(|error| match error {
            Error::Usage(cause) if batch.id.is_some() => Error::Judge(cause),
            other => other,
        });
        let settings = batch.settings.as_ref().unwrap_or(&self.settings);
        let mut report = settings.report_or_unjudged(&batch.paths, report)?;
        if let (Some(id), Err(_)) = (batch.id, &batch.settings) {
            report
                .results
                .iter_mut()
                .for_each(|result| result.problem = id.to_owned());
        }
        Ok(report)
    }

    fn add_to_table(&self, report: &mut Report, id: &str, paths: &[&Path], part: Report) {
        report
            .notes
            .extend(part.notes.iter().map(|note| format!("{id}: {note}")));
        for mut result in part.results {
            let path = paths
                .iter()
                .find(|path| path.display().to_string() == result.candidate);
            let assignment = path.and_then(|path| self.assignments.as_ref()?.of(path));
            result.library = assignment.map(|assignment| LibraryEntry {
                member: assignment.member.clone(),
                id: id.to_owned(),
                time_limit_ms: part.time_limit_ms,
                memory_limit_bytes: part.memory_limit_bytes,
            });
            report.results.push(result);
        }
    }

    /// The stored cases and the generated ones, with what should be said of them.
    pub fn cases<'a>(&self, session: &'a Session<'_>) -> Result<(Cases<'a>, Vec<String>)> {
        let problem = &session.problem;
        let (handcrafted, mut notes) = match self.selection.handcrafted {
            true => session.stored_cases()?,
            false => Default::default(),
        };
        notes.extend(case_files::note_on_unanswered(&handcrafted));
        let quota = if problem.generator.is_some() {
            self.quota(session.settings)
        } else {
            Quota::NONE
        };
        // Accepting a program that never ran is the worst thing that a judge can do.
        if handcrafted.is_empty() && quota.count == Some(0) {
            let remedy = match problem.generator {
                Some(_) => "raise --cases, or keep the handcrafted ones",
                None => "pass --generator, --input-format or --cases-dir",
            };
            return Err(Error::Usage(format!("there are no cases to run: {remedy}")));
        }
        notes.extend(match (problem.judges_new_inputs(), &problem.generator) {
            (true, _) => None,
            _ if !session.setbacks.is_empty() => None,
            (false, None) if problem.interactor.is_some() => Some("Only the stored tests were run: no solution of the package can stand in for the answer to a new input.".to_owned()),
            (false, None) => Some("There is no reference, so only the stored cases were run, against their stored answers.".to_owned()),
            (false, Some(_)) => Some("There is no reference, so on generated inputs only time, memory and crashes were checked. Pass --reference to check their answers.".to_owned()),
        });
        Ok((
            Cases::new(problem, handcrafted, self.settings.seed, quota),
            notes,
        ))
    }

    /// Each shard makes these same few inputs, so that `merge` can tell whether they agree.
    fn digest_of_inputs(&self, session: &Session<'_>, share: Share) -> Result<Option<[String; 2]>> {
        const WITNESSES: u64 = 8;
        let is_wanted = share.step > 1 && session.settings.provider == Provider::Described;
        let Some(generator) = session.problem.generator.as_ref().filter(|_| is_wanted) else {
            return Ok(None);
        };
        let count = self.quota(session.settings).count.unwrap_or(WITNESSES);
        let digest = |mut indices: std::ops::Range<u64>| {
            let key = indices.try_fold(Key::new("inputs"), |key, index| {
                generator
                    .generate(self.settings.seed, index)
                    .map(|case| key.with(case.input))
            });
            key.map(|key| key.hex())
        };
        Ok(Some([
            digest(0..count.min(WITNESSES))?,
            digest(count.saturating_sub(WITNESSES)..count)?,
        ]))
    }

    fn try_all(&self, session: &Session<'_>, paths: &[&Path], share: Share) -> Result<Report> {
        let (cases, mut notes) = self.cases(session)?;
        let mut report =
            session.judge(paths, &self.found.candidates, cases.only(share), |judge| {
                judge.replay = self.selection.replay && self.selection.shard.is_none();
                judge.mutates_stored_cases = self.quota(session.settings).count != Some(0);
            })?;
        report.notes.append(&mut notes);
        let is_by_default = self.settings.provider == Provider::BuiltIn
            && self.settings.config.path.is_none()
            && self.assignments.is_none();
        if is_by_default && report.results.iter().all(fails_at_once_unexplained) {
            report.notes.push("This was judged as the built-in problem, Teenage Shark. For another one, `judge test` runs its samples, and `judge init --problem` lays out a stress test.".to_owned());
        }
        Ok(report)
    }

    fn quota(&self, settings: &Settings) -> Quota {
        let unless_timed = self
            .selection
            .time
            .is_none()
            .then_some(settings.config.generated);
        Quota {
            count: self.selection.cases.or(unless_timed),
            time: self.selection.time,
        }
    }

    /// The same on every machine that judges the same files in the same way. It holds contents
    /// and no paths, since each machine has its own.
    fn digest(&self) -> String {
        let batches = self.all_batches();
        let key = batches.iter().fold(Key::new("plan"), |key, batch| {
            let described = batch
                .settings
                .as_ref()
                .map(|settings| self.describe(settings));
            key.with(format!("{:?}", (batch.id, described.ok())))
        });
        let contents = self
            .files()
            .into_iter()
            .map(|file| std::fs::read(file).unwrap_or_default());
        contents.fold(key, Key::with).hex()
    }

    fn describe(&self, settings: &Settings) -> String {
        let (config, running) = (&settings.config, &settings.switches);
        let limits = (
            config.time_limit,
            config.memory_limit,
            config.output_limit,
            config.compile_time_limit,
        );
        let problem = (
            settings.problem_folder(),
            (config.problem.comparison, &settings.scoring),
            config.problem.compare,
            config.problem.tolerance,
            config.problem.protocol,
            config.problem.ignore_case,
        );
        let switches = (
            !self.selection.handcrafted,
            !running.shrink,
            running.sanitize,
            &config.problem.streams,
            running.keep_going,
            running.hack,
        );
        let all = (limits, problem, switches, self.quota(settings));
        format!("{} {all:?}", env!("CARGO_PKG_VERSION"))
    }
}

/// As a solution to another problem would.
fn fails_at_once_unexplained(result: &CandidateResult) -> bool {
    let is_named = (result.diagnosis.iter()).any(|diagnosis| !diagnosis.mistakes.is_empty());
    result.failure.is_some() && result.cases_run == 1 && !is_named
}
