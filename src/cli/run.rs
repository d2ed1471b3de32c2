//! `judge run`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::flags::{FailureFlags, ProblemFlags, ReportFlags, RunningFlags};
use super::output::Reports;
use super::workspace::{Settings, Workspace};
use super::{Exit, changes, watch};
use crate::cache::Key;
use crate::config::Seed;
use crate::error::{Error, Result};
use crate::language::discover::{Candidate, Discovery, discover};
use crate::model::Case;
use crate::model::{CandidateResult, Report, ShardStamp};
use crate::shard::Shard;
use crate::trial::{Cases, Quota, Share, case_files};
use crate::units::{counted, parse_duration};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Source files, executables, or folders of source files
    #[arg(required = true, value_name = "CANDIDATE")]
    candidates: Vec<PathBuf>,

    /// Judge again whenever a file is saved, the last failure first
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Judge only the candidates that changed since this git commit or branch
    #[arg(long, value_name = "REF")]
    changed_since: Option<String>,
    /// Do one part of the work, for `judge merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// How many cases to generate [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    cases: Option<u64>,
    /// Generate cases for this long, for each candidate
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, help_heading = "Cases")]
    time: Option<Duration>,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    seed: Option<Seed>,
    /// NAME.in and NAME.out files, in place of the built-in handcrafted cases
    #[arg(long, value_name = "DIR", help_heading = "Cases")]
    cases_dir: Option<PathBuf>,
    /// Run generated cases only
    #[arg(long, help_heading = "Cases")]
    no_handcrafted: bool,
    /// Do not try saved failures first
    #[arg(long, help_heading = "Cases")]
    no_replay: bool,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let judge_once = || reports.publish(&Run::plan(args)?.judge()?);
    if args.watch {
        watch::repeat(|| Ok(Run::plan(args)?.files()), judge_once)
    } else {
        judge_once()
    }
}

struct Run<'a> {
    args: &'a Args,
    settings: Settings,
    found: Discovery,
}

impl<'a> Run<'a> {
    fn plan(args: &'a Args) -> Result<Self> {
        let settings = Settings::new(&args.problem, &args.running, &args.failures, |config| {
            config.seed = args.seed.unwrap_or(config.seed);
            config.cases_dir = args.cases_dir.clone().or(config.cases_dir.take());
        })?;
        if args.shard.is_some() && settings.config.seed == Seed::Random {
            return Err(Error::Usage(
                "shards must share a seed: give --seed a number, such as the CI run's".to_owned(),
            ));
        }
        let found = discover(
            &args.candidates,
            &settings.config.languages,
            &settings.reach(),
            &settings.config.problem.files(),
        )?;
        Ok(Self {
            args,
            settings,
            found,
        })
    }

    /// The files whose change could change the result.
    fn files(&self) -> Vec<PathBuf> {
        let config = &self.settings.config;
        let sources = self
            .found
            .candidates
            .iter()
            .flat_map(|candidate| [&candidate.path].into_iter().chain(&candidate.companions));
        let inputs = config
            .cases_dir
            .iter()
            .flat_map(|folder| case_files::inputs_in(folder).unwrap_or_default());
        let cases =
            inputs.flat_map(|input| case_files::answer_beside(&input).into_iter().chain([input]));
        let problem = config.problem.files().into_iter().map(Path::to_owned);
        sources
            .chain(&config.path)
            .cloned()
            .chain(problem)
            .chain(cases)
            .collect()
    }

    fn judge(self) -> Result<Report> {
        let mut notes = Vec::new();
        let mut due: Vec<&Candidate> = self.found.candidates.iter().collect();
        if let Some(reference) = &self.args.changed_since {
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
            self.args
                .shard
                .is_none_or(|shard| shard.has_candidate(*place, due.len()))
        };
        let paths: Vec<&Path> = (0..due.len())
            .filter(is_mine)
            .map(|place| due[place].path.as_path())
            .collect();
        let share = self
            .args
            .shard
            .map_or(Share::ALL, |shard| shard.share_of_cases(due.len()));
        let report = if paths.is_empty() {
            Ok(self.settings.report(Vec::new(), &[], Vec::new()))
        } else {
            self.try_all(&paths, share)
        };

        let mut report = self.settings.report_or_unjudged(&paths, report)?;
        report.notes.append(&mut notes);
        report.passed_over.clone_from(&self.found.passed_over);
        report.shard = self.args.shard.map(|Shard { index, count }| ShardStamp {
            index,
            count,
            plan: self.digest(),
            candidates: due
                .iter()
                .map(|candidate| candidate.path.display().to_string())
                .collect(),
        });
        Ok(report)
    }

    fn try_all(&self, paths: &[&Path], share: Share) -> Result<Report> {
        let workspace = Workspace::open(&self.settings)?;
        let problem = &*workspace.problem;
        let handcrafted: Vec<Case> = match &self.settings.config.cases_dir {
            _ if self.args.no_handcrafted => Vec::new(),
            Some(folder) => case_files::read_folder(folder, problem, &workspace.checker)?,
            None => problem.handcrafted(),
        };
        let quota = if problem.has_generator() && problem.has_reference() {
            self.quota()
        } else {
            Quota {
                count: Some(0),
                time: None,
            }
        };
        // Accepting a program that never ran is the worst thing that a judge can do.
        if handcrafted.is_empty() && quota.count == Some(0) {
            let remedy = match (problem.has_generator(), problem.has_reference()) {
                (true, true) => "raise --cases, or keep the handcrafted ones",
                (true, false) => "generated inputs need a --reference to answer them",
                (false, _) => "pass --generator, --input-format or --cases-dir",
            };
            return Err(Error::Usage(format!("there are no cases to run: {remedy}")));
        }

        let cases = Cases::new(problem, handcrafted, self.settings.seed, quota).only(share);
        let replay = !self.args.no_replay && self.args.shard.is_none();
        let mut report = workspace.judge(paths, &self.found.candidates, cases, replay)?;
        if !problem.has_reference() {
            report.notes.push("There is no reference, so only the stored cases were run, against their stored answers.".to_owned());
        }
        let is_by_default = !self.settings.is_custom && self.settings.config.path.is_none();
        if is_by_default && report.results.iter().all(fails_at_once_unexplained) {
            report.notes.push("This was judged as the built-in problem, Teenage Shark. For another one, start with `judge init --problem`.".to_owned());
        }
        Ok(report)
    }

    fn quota(&self) -> Quota {
        let unless_timed = self
            .args
            .time
            .is_none()
            .then_some(self.settings.config.generated);
        Quota {
            count: self.args.cases.or(unless_timed),
            time: self.args.time,
        }
    }

    /// The same on every machine that judges the same files in the same way. It holds contents
    /// and no paths, since each machine has its own.
    fn digest(&self) -> String {
        let (config, running) = (&self.settings.config, &self.settings.running);
        let limits = (
            config.time_limit,
            config.memory_limit,
            config.output_limit,
            config.compile_time_limit,
        );
        let problem = (
            self.settings.problem_name(),
            config.problem.compare,
            config.problem.tolerance,
            config.problem.protocol,
        );
        let switches = (
            self.args.no_handcrafted,
            self.args.failures.no_shrink,
            running.sanitize,
            &running.input_file,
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
