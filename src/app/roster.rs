//! `judge run` and `judge fix`: the candidates that were found, each judged by its own problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::library::Assignments;
use super::next_step;
use super::passes::PassRecord;
use super::sequel::Sequel;
use super::session::{Session, interruption};
use super::settings::{Provider, Settings};
use super::{changes, fingerprint};
use crate::base::error::{Error, Result};
use crate::engine::Plan;
use crate::engine::shard::{Shard, Share};
use crate::fix::FixedSource;
use crate::language::discover::{Candidate, Discovery, discover};
use crate::model::note::{NextStep, Note, ProblemNote, RunNote, TakenFiles};
use crate::model::{CandidateResult, LibraryEntry, Report, ShardStamp, Verdict};
use crate::problem::case_files::{self, StoredCase};
use crate::problem::config::Seed;

pub struct Roster {
    pub(super) settings: Settings,
    pub(super) found: Discovery,
    assignments: Option<Assignments>,
}

/// The candidates of one problem.
struct Batch<'a> {
    /// In the library, if there is one.
    id: Option<&'a str>,
    settings: Result<Settings>,
    paths: Vec<&'a Path>,
}

impl Roster {
    pub fn new(candidates: &[PathBuf], settings: Settings) -> Result<Self> {
        let config = &settings.config;
        if settings.options.shard.is_some() && config.seed == Seed::Random {
            return Err(Error::Usage(
                "shards must share a seed: give --seed a number, such as the CI run's".to_owned(),
            ));
        }
        let apart = settings.problem_paths();
        let mut found = discover(candidates, &config.languages, &settings.reach(), &apart)?;
        let assign = |library| Assignments::new(library, config, candidates, &mut found);
        let assignments = settings.library()?.map(assign).transpose()?;
        Ok(Self {
            settings,
            found,
            assignments,
        })
    }

    fn id_of(&self, candidate: &Path) -> Option<&str> {
        Some(&self.assignments.as_ref()?.of(candidate)?.id)
    }

    /// Only the problems of these candidates are read.
    fn batches<'a>(&'a self, paths: impl Iterator<Item = &'a Path>) -> Vec<Batch<'a>> {
        let mut by_id: BTreeMap<_, Vec<&Path>> = BTreeMap::new();
        paths.for_each(|path| by_id.entry(self.id_of(path)).or_default().push(path));
        let batch = |(id, paths)| Batch {
            id,
            settings: match self.assignments.as_ref().zip(id) {
                Some((assignments, id)) => assignments.settings(id, &self.settings),
                None => Ok(self.settings.clone()),
            },
            paths,
        };
        by_id.into_iter().map(batch).collect()
    }

    fn all_batches(&self) -> Vec<Batch<'_>> {
        self.batches(self.found.candidates.iter().map(|one| &*one.path))
    }

    pub fn taken(&self) -> &TakenFiles {
        &self.settings.folder.taken
    }

    /// For a run of one program.
    pub fn next_step(&self, report: &Report) -> Option<NextStep> {
        match (&self.found.candidates[..], &report.results[..]) {
            ([only], [result]) if self.assignments.is_none() && report.shard.is_none() => {
                next_step::after_run(&self.settings, &only.path, result)
            }
            _ => None,
        }
    }

    /// The files whose change could change the result.
    pub fn files(&self) -> Vec<PathBuf> {
        let candidates = self.found.candidates.iter();
        let sources = candidates.flat_map(|one| [&one.path].into_iter().chain(&one.companions));
        let problems = self.all_batches().into_iter().flat_map(|it| it.settings);
        (sources.cloned())
            .chain(problems.flat_map(|settings| settings.files()))
            .collect()
    }

    /// The report, and the best fix of each candidate that has one, by the candidate's name.
    /// After an interrupt, the report has the results that were done.
    pub fn judge(&self, sequel: &Sequel<'_>) -> Result<(Report, BTreeMap<String, FixedSource>)> {
        let (due, notes) = self.due()?;
        let shard = self.settings.options.shard;
        let is_mine = |place: &usize| shard.is_none_or(|it| it.has_candidate(*place, due.len()));
        let paths: Vec<&Path> = (0..due.len())
            .filter(is_mine)
            .map(|place| &*due[place].path)
            .collect();
        let share = shard.map_or(Share::ALL, |shard| shard.share_of_cases(due.len()));

        let mut report = Report {
            notes,
            passed_over: self.found.passed_over.clone(),
            ..self.settings.report(&self.settings.limits())
        };
        if let Some(library) = self.settings.library()? {
            let name = dunce::canonicalize(library).unwrap_or_default();
            report.problem = format!("library {}", name.file_name().unwrap_or_default().display());
        }
        let (mut inputs, mut scoring, mut fixed) = (None, BTreeMap::new(), BTreeMap::new());
        let mut batches = self.batches(paths.iter().copied());
        self.skip_passes(&mut batches, &mut report);
        let expects_a_fix = sequel.fixing.is_some() && paths.len() == 1;
        for (place, batch) in batches.iter().enumerate() {
            let inputs = Mutex::new(&mut inputs);
            let work = || self.judge_batch(batch, share, expects_a_fix, &mut inputs.lock());
            let outcome = match batches
                .get(place + 1)
                .filter(|_| self.settings.cores.count() > 1)
            {
                // Its programs are built into the cache. What is wrong with them is told in its turn.
                Some(next) => self.settings.cores.beside(|| drop(self.open(next)), work),
                None => work(),
            };
            let (part, judged_by) = match outcome {
                Err(Error::Interrupted) if !report.results.is_empty() => break,
                Err(error) => (self.unjudged(batch, error)?, None),
                Ok((part, session, plan)) => (part, Some((session, plan))),
            };
            let start = report.results.len();
            for result in &part.results {
                let record = batch
                    .path_of(result)
                    .and_then(|path| self.pass_record(batch, path));
                record.and_then(|it| {
                    it.keep(&Report {
                        results: vec![result.clone()],
                        ..part.clone()
                    })
                });
            }
            self.add(&mut report, batch, part);
            let Some((session, plan)) = judged_by else {
                continue;
            };
            if let Some(rules) = session.problem.scoring.as_ref().filter(|_| share.step > 1) {
                let names = batch.paths.iter().map(|path| path.display().to_string());
                scoring.extend(names.map(|name| (name, rules.clone())));
            }
            for place in start..report.results.len() {
                let result = &mut report.results[place];
                let path = batch
                    .path_of(result)
                    .filter(|_| sequel.is_due(&plan, result));
                let Some(path) = path else { continue };

                if paths.len() == 1 {
                    (sequel.preview)(&report)?;
                }
                let result = &mut report.results[place];
                let source = sequel.follow(&session, &plan, path, result);
                fixed.extend(source.map(|source| (result.candidate.clone(), source)));
            }
        }

        let names: Vec<String> = due.iter().map(|it| it.path.display().to_string()).collect();
        (report.results)
            .sort_by_cached_key(|it| names.iter().position(|name| *name == it.candidate));
        report.faults = interruption(paths.len() - report.results.len());
        report.shard = shard.map(|Shard { index, count }| {
            let batches = self.all_batches();
            let problems = batches.iter().map(|it| (it.id, it.settings.as_ref().ok()));
            let plan = fingerprint::of_run(problems, self.files());
            ShardStamp {
                index,
                count,
                plan,
                inputs,
                scoring,
                candidates: names,
            }
        });
        Ok((report, fixed))
    }

    /// The candidates of the whole run, whichever shard has them, and notes on how they were chosen.
    fn due(&self) -> Result<(Vec<&Candidate>, Vec<Note>)> {
        let (all, mut notes) = (&self.found.candidates, Vec::new());
        let mut due: Vec<&Candidate> = all.iter().collect();
        if let Some(since) = self.settings.options.changed_since.clone() {
            due = changes::since(&since, all)?;
            let (left_out, is_all) = (all.len() - due.len(), due.is_empty());
            notes.push(
                RunNote::Unchanged {
                    since,
                    left_out,
                    is_all,
                }
                .into(),
            );
        }
        let unmatched = self.settings.config.unmatched_expectations();
        notes.extend(unmatched.map(|path| RunNote::ExpectationUnmatched(path.to_owned()).into()));
        Ok((due, notes))
    }

    fn pass_record(&self, batch: &Batch<'_>, path: &Path) -> Option<PassRecord> {
        PassRecord::of(
            batch.id?,
            batch.settings.as_ref().ok()?,
            self.found.candidates.iter().find(|it| it.path == path)?,
        )
    }

    /// Takes the candidates that have passed before out of their batches, and into the report.
    fn skip_passes(&self, batches: &mut Vec<Batch<'_>>, report: &mut Report) {
        for batch in batches.iter_mut() {
            let mut parts: Vec<Report> = batch
                .paths
                .iter()
                .filter_map(|path| self.pass_record(batch, path)?.find())
                .collect();
            let passed: Vec<_> = parts
                .iter()
                .flat_map(|part| &part.results)
                .filter_map(|it| batch.path_of(it))
                .collect();
            // The notes on the problem are given once.
            parts
                .iter_mut()
                .skip(usize::from(passed.len() == batch.paths.len()))
                .for_each(|part| part.notes.clear());
            parts
                .into_iter()
                .for_each(|part| self.add(report, batch, part));
            batch.paths.retain(|path| !passed.contains(path));
        }
        batches.retain(|batch| !batch.paths.is_empty());
        report.notes.extend(
            (!report.results.is_empty())
                .then(|| RunNote::PassedBefore(report.results.len()).into()),
        );
    }

    fn open(&self, batch: &Batch<'_>) -> Result<Session> {
        let mut settings = batch.settings.clone()?;
        settings.options.announce &= self.found.candidates.len() > 1;
        Session::open_for(
            &settings,
            batch.paths.first().copied(),
            &self.found.candidates,
        )
    }

    fn judge_batch(
        &self,
        batch: &Batch<'_>,
        share: Share,
        expects_a_fix: bool,
        inputs: &mut Option<[String; 2]>,
    ) -> Result<(Report, Session, Plan)> {
        let mut session = self.open(batch)?;
        let settings = session.settings.clone();
        if settings.options.vote {
            // All of the problem's candidates vote, whichever of them this run judges.
            let all = self.found.candidates.iter().map(|one| &*one.path);
            let voters: Vec<&Path> = all.filter(|path| self.id_of(path) == batch.id).collect();
            session.call_vote(&voters)?;
        }
        let (mut plan, notes) = session.plan()?;
        if share.step > 1 {
            fingerprint::add_inputs(inputs, &settings, &plan)?;
        }
        (plan.cases, plan.expects_a_fix) = (plan.cases.only(share), expects_a_fix);
        let mut report = session.judge(&batch.paths, &plan)?;
        report.notes.extend(notes.into_iter().map(Note::from));
        let on_files = files_that_reject(&settings, &report.results);
        report.notes.extend(on_files.map(Note::from));
        let is_by_default = settings.provider == Provider::BuiltIn
            && settings.config.path.is_none()
            && batch.id.is_none();
        let is_foreign =
            |(path, result): (&&Path, _)| next_step::is_plainly_not_for_the_shark(path, result);
        if is_by_default && batch.paths.iter().zip(&report.results).all(is_foreign) {
            report.notes.push(RunNote::JudgedAsBuiltIn.into());
            if let [only] = &mut report.results[..] {
                only.is_for_another_problem = true;
                (only.diagnosis, only.suspects) = Default::default();
                (only.failure.iter_mut()).for_each(|failure| failure.exhibit = None);
            }
        }
        Ok((report, session, plan))
    }

    /// One damaged package of a library must not keep the other problems from being judged.
    fn unjudged(&self, batch: &Batch<'_>, error: Error) -> Result<Report> {
        let error = match error {
            Error::Usage(cause) if batch.id.is_some() => Error::Judge(cause),
            other => other,
        };
        let settings = batch.settings.as_ref().unwrap_or(&self.settings);
        let mut report = settings.report_or_unjudged(&batch.paths, Err(error))?;
        if let (Some(id), Err(_)) = (batch.id, &batch.settings) {
            (report.results.iter_mut()).for_each(|result| result.problem = id.to_owned());
        }
        Ok(report)
    }

    /// Adds the `part` that one batch makes of the whole report.
    fn add(&self, report: &mut Report, batch: &Batch<'_>, mut part: Report) {
        let Some(id) = batch.id else {
            part.notes.append(&mut report.notes);
            part.passed_over = std::mem::take(&mut report.passed_over);
            *report = part;
            return;
        };
        let about = |note| Note::About(id.to_owned(), Box::new(note));
        report.notes.extend(part.notes.into_iter().map(about));
        for mut result in part.results {
            let assignment =
                (batch.path_of(&result)).and_then(|it| self.assignments.as_ref()?.of(it));
            result.library = assignment.map(|assignment| LibraryEntry {
                member: assignment.member.clone(),
                id: id.to_owned(),
                time_limit_ms: part.time_limit_ms,
                memory_limit_bytes: part.memory_limit_bytes,
            });
            report.results.push(result);
        }
    }
}

impl<'a> Batch<'a> {
    fn path_of(&self, result: &CandidateResult) -> Option<&'a Path> {
        let mut paths = self.paths.iter().copied();
        paths.find(|path| path.display().to_string() == result.candidate)
    }
}

/// Names the files of the user's stored cases on which an answer was wrong.
fn files_that_reject(settings: &Settings, results: &[CandidateResult]) -> Option<ProblemNote> {
    let wrong = results
        .iter()
        .filter(|it| it.verdict == Verdict::WrongAnswer);
    let names: Vec<&String> = wrong
        .filter_map(|it| Some(&it.failure.as_ref()?.case))
        .collect();
    let folder = settings
        .config
        .cases_dir
        .as_ref()
        .filter(|_| !names.is_empty())?;
    let mut cases = case_files::list(folder).ok()?.cases;
    cases.retain(|case| names.contains(&&case.name));
    (!cases.is_empty()).then(|| StoredCase::note_on(&cases))
}
