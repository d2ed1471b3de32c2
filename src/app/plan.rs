//! A run: which candidates meet which cases.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Provider, Session, Settings, changes};
use crate::cache::Key;
use crate::config::Seed;
use crate::engine::{Cases, Quota};
use crate::error::{Error, Result};
use crate::language::discover::{Candidate, Discovery, discover};
use crate::model::{CandidateResult, Case, Report, ShardStamp};
use crate::problem::{Problem, case_files};
use crate::shard::{Shard, Share};
use crate::units::counted;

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
}

impl Plan {
    pub fn new(candidates: &[PathBuf], settings: Settings, selection: Selection) -> Result<Self> {
        if selection.shard.is_some() && settings.config.seed == Seed::Random {
            return Err(Error::Usage(
                "shards must share a seed: give --seed a number, such as the CI run's".to_owned(),
            ));
        }
        let found = discover(
            candidates,
            &settings.config.languages,
            &settings.reach(),
            &settings.config.problem.files(),
        )?;
        Ok(Self {
            selection,
            settings,
            found,
        })
    }

    /// The files whose change could change the result.
    pub fn files(&self) -> Vec<PathBuf> {
        let config = &self.settings.config;
        let sources = self
            .found
            .candidates
            .iter()
            .flat_map(|candidate| [&candidate.path].into_iter().chain(&candidate.companions));
        let listings = config
            .cases_dir
            .iter()
            .filter_map(|folder| case_files::list(folder).ok());
        let cases = listings.flat_map(|listing| listing.files().cloned().collect::<Vec<_>>());
        let problem = config.problem.files().into_iter().map(Path::to_owned);
        sources
            .chain(&config.path)
            .cloned()
            .chain(problem)
            .chain(cases)
            .collect()
    }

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
        let mut inputs = None;
        let report = if paths.is_empty() {
            Ok(self.settings.report(Vec::new(), &[], Vec::new()))
        } else {
            Session::open(&self.settings).and_then(|session| {
                if share.step > 1 {
                    inputs = self.digest_of_inputs(&session.problem)?;
                }
                self.try_all(&session, &paths, share)
            })
        };

        let mut report = self.settings.report_or_unjudged(&paths, report)?;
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
                candidates: due
                    .iter()
                    .map(|candidate| candidate.path.display().to_string())
                    .collect(),
            });
        Ok(report)
    }

    /// The stored cases and the generated ones, with what should be said of them.
    pub fn cases<'a>(&self, problem: &'a Problem) -> Result<(Cases<'a>, Vec<String>)> {
        let mut notes = Vec::new();
        let handcrafted: Vec<Case> = match &self.settings.config.cases_dir {
            _ if !self.selection.handcrafted => Vec::new(),
            Some(folder) => {
                let listing = case_files::list(folder)?;
                notes.extend(listing.note_on_unused());
                listing
                    .cases
                    .iter()
                    .map(|case| case.read(problem))
                    .collect::<Result<_>>()?
            }
            None => problem.cases.clone(),
        };
        notes.extend(case_files::note_on_unanswered(&handcrafted));
        let quota = if problem.generator.is_some() {
            self.quota()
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
            (false, None) => Some("There is no reference, so only the stored cases were run, against their stored answers.".to_owned()),
            (false, Some(_)) => Some("There is no reference, so on generated inputs only time, memory and crashes were checked. Pass --reference to check their answers.".to_owned()),
        });
        Ok((
            Cases::new(problem, handcrafted, self.settings.seed, quota),
            notes,
        ))
    }

    /// Each shard makes these same few inputs, so that `merge` can tell whether they agree.
    fn digest_of_inputs(&self, problem: &Problem) -> Result<Option<[String; 2]>> {
        const WITNESSES: u64 = 8;
        let Some(generator) = problem
            .generator
            .as_ref()
            .filter(|_| self.settings.provider == Provider::Described)
        else {
            return Ok(None);
        };
        let count = self.quota().count.unwrap_or(WITNESSES);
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
        let (cases, mut notes) = self.cases(&session.problem)?;
        let mut report =
            session.judge(paths, &self.found.candidates, cases.only(share), |judge| {
                judge.replay = self.selection.replay && self.selection.shard.is_none();
                judge.mutates_stored_cases = self.quota().count != Some(0);
            })?;
        report.notes.append(&mut notes);
        let is_by_default =
            self.settings.provider == Provider::BuiltIn && self.settings.config.path.is_none();
        if is_by_default && report.results.iter().all(fails_at_once_unexplained) {
            report.notes.push("This was judged as the built-in problem, Teenage Shark. For another one, `judge test` runs its samples, and `judge init --problem` lays out a stress test.".to_owned());
        }
        Ok(report)
    }

    fn quota(&self) -> Quota {
        let unless_timed = self
            .selection
            .time
            .is_none()
            .then_some(self.settings.config.generated);
        Quota {
            count: self.selection.cases.or(unless_timed),
            time: self.selection.time,
        }
    }

    /// The same on every machine that judges the same files in the same way. It holds contents
    /// and no paths, since each machine has its own.
    fn digest(&self) -> String {
        let (config, running) = (&self.settings.config, &self.settings.switches);
        let limits = (
            config.time_limit,
            config.memory_limit,
            config.output_limit,
            config.compile_time_limit,
        );
        let problem = (
            self.settings.problem_folder(),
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
        let settings = format!(
            "{} {:?}",
            env!("CARGO_PKG_VERSION"),
            (limits, problem, switches, self.quota())
        );
        let contents = self
            .files()
            .into_iter()
            .map(|file| std::fs::read(file).unwrap_or_default());
        contents
            .fold(Key::new("plan").with(settings), Key::with)
            .hex()
    }
}

/// As a solution to another problem would.
fn fails_at_once_unexplained(result: &CandidateResult) -> bool {
    let is_named = (result.diagnosis.iter()).any(|diagnosis| !diagnosis.mistakes.is_empty());
    result.failure.is_some() && result.cases_run == 1 && !is_named
}
