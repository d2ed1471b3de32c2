//! What the subcommands work with, made from the settings: the machine, the toolchains, the problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::{self, FailureFlags, ProblemFlags, RunningFlags};
use crate::config::{Compare, Config};
use crate::custom::program::{ProblemProgram, Role};
use crate::custom::{self, Custom};
use crate::error::{Error, Result};
use crate::exec::{Limits, Machine, SandboxMode};
use crate::language::discover::Candidate;
use crate::language::{BuildOptions, Reach, Toolchains};
use crate::model::{CandidateResult, Report, SCHEMA};
use crate::problem::Problem;
use crate::report::progress::Progress;
use crate::shark::{self, Shark};
use crate::trial::check::Checker;
use crate::trial::saved::Store;
use crate::trial::{Cases, Cores, Trial, case_files};
use crate::units::millis;
use crate::{interrupt, text};

/// What was asked for. Nothing has been built or started yet.
pub struct Settings {
    pub config: Config,
    pub seed: u64,
    pub problem: ProblemFlags,
    pub running: RunningFlags,
    pub failures: FailureFlags,
    pub is_custom: bool,
}

impl Settings {
    /// `adjust` lays a subcommand's own flags over the configuration.
    pub fn new(
        problem: &ProblemFlags,
        running: &RunningFlags,
        failures: &FailureFlags,
        adjust: impl FnOnce(&mut Config),
    ) -> Result<Self> {
        let mut config = flags::configure(problem, running)?;
        adjust(&mut config);
        for path in config
            .problem
            .files()
            .into_iter()
            .chain(problem.allow_read.iter().map(PathBuf::as_path))
        {
            path.metadata()
                .map_err(|error| Error::in_file(path, text::describe(&error)))?;
        }
        if let Some(out) = failures
            .out
            .as_ref()
            .filter(|out| out.exists() && !out.is_dir())
        {
            return Err(Error::in_file(out, "--out needs a folder"));
        }
        let is_custom = config.problem.has_programs_or_format() || has_other_cases(&config)?;
        let seed = config.seed.draw();
        Ok(Self {
            config,
            seed,
            problem: problem.clone(),
            running: running.clone(),
            failures: failures.clone(),
            is_custom,
        })
    }

    /// For the subcommands that run no candidate.
    pub fn of_problem(problem: &ProblemFlags, adjust: impl FnOnce(&mut Config)) -> Result<Self> {
        Self::new(
            problem,
            &RunningFlags::default(),
            &FailureFlags::default(),
            adjust,
        )
    }

    /// What the flags let a program have, beyond its own folder.
    pub fn reach(&self) -> Reach {
        let granted = self.problem.allow_read.iter();
        Reach {
            unbounded: self.problem.sandbox == SandboxMode::Off,
            granted: granted
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            ..Reach::default()
        }
    }

    pub fn problem_name(&self) -> String {
        if self.is_custom {
            custom::name_of(&self.config.problem)
        } else {
            shark::NAME.to_owned()
        }
    }

    pub fn report(
        &self,
        mut results: Vec<CandidateResult>,
        paths: &[&Path],
        notes: Vec<String>,
    ) -> Report {
        for (result, path) in results.iter_mut().zip(paths) {
            result.expected_verdict = self.config.expected_verdict(path);
        }
        Report {
            schema: SCHEMA,
            seed: self.seed,
            problem: self.problem_name(),
            time_limit_ms: millis(self.config.time_limit),
            memory_limit_bytes: self.config.memory_limit,
            shard: None,
            passed_over: Vec::new(),
            notes,
            results,
        }
    }

    /// Where the judge fails before any candidate has run, each still gets a result that says so.
    pub fn report_or_unjudged(&self, paths: &[&Path], report: Result<Report>) -> Result<Report> {
        let Err(Error::Judge(cause)) = &report else {
            return report;
        };
        let results = paths
            .iter()
            .map(|path| CandidateResult::unjudged(path.display().to_string(), cause));
        Ok(self.report(results.collect(), paths, Vec::new()))
    }
}

/// A folder of cases with no reference is another problem's, unless it holds boards. A board
/// with a typo must count as one, or the typo would go unreported.
fn has_other_cases(config: &Config) -> Result<bool> {
    let Some(folder) = &config.cases_dir else {
        return Ok(false);
    };
    let inputs = case_files::inputs_in(folder)?;
    let shark = Shark::new();
    let largest = shark.scale().largest_file;
    let start_of = |path: &PathBuf| {
        let start = std::fs::File::open(path)
            .and_then(|file| text::take(std::io::Read::take(file, largest.0), largest));
        text::decode(&start.unwrap_or_default())
    };
    let starts: Vec<String> = inputs.iter().map(start_of).collect();
    let holds_boards = starts.iter().any(|text| shark.read_input(text).is_ok())
        || starts
            .iter()
            .filter(|text| shark::resembles_a_board(text))
            .count()
            * 2
            >= starts.len();
    Ok(!holds_boards)
}

pub struct Workspace<'a> {
    settings: &'a Settings,
    pub problem: Box<dyn Problem>,
    pub checker: Checker,
    toolchains: Toolchains,
    order: BuildOptions,
    store: Store,
    cores: Arc<Cores>,
    /// What the machine cannot do.
    pub caveats: Vec<String>,
}

impl<'a> Workspace<'a> {
    /// Builds the problem's programs. From here on, Ctrl-C cleans up before it ends the judge.
    pub fn open(settings: &'a Settings) -> Result<Self> {
        let Settings {
            config,
            problem: flags,
            ..
        } = settings;
        interrupt::defer_signals()?;
        let (machine, caveats) = Machine::probe(flags.engine, flags.sandbox)?;
        let toolchains =
            Toolchains::new(config.languages.clone(), machine, config.compile_time_limit)?;
        let mut order = BuildOptions {
            limits: Limits::new(config.time_limit, config.memory_limit, config.memory_limit),
            reach: settings.reach(),
            sanitize: settings.running.sanitize,
        };
        let store = Store::new(settings.failures.out.as_deref(), &settings.problem_name());
        let cores = Arc::new(Cores::new(settings.running.jobs()));
        let build = |role, path: &PathBuf| {
            ProblemProgram::build(role, path, &toolchains, &order, &store, &cores)
        };

        let problem: Box<dyn Problem> = match settings.is_custom {
            true => Box::new(Custom::new(
                &config.problem,
                settings.seed,
                settings.running.input_file.as_deref(),
                &toolchains,
                &build,
            )?),
            false => Box::new(Shark::new()),
        };
        let checker = match (
            &config.problem.checker,
            config.problem.compare,
            config.problem.tolerance,
        ) {
            (Some(path), ..) => Checker::Program(
                Box::new(build(Role::Checker, path)?),
                config.problem.protocol.unwrap_or_default(),
            ),
            (None, Some(Compare::Exact), _) => Checker::Exact,
            (None, Some(Compare::Tokens) | None, None) => Checker::Tokens,
            (None, _, tolerance) => Checker::Float(tolerance.unwrap_or_default()),
        };
        order.limits = Limits::new(
            config.time_limit,
            config.memory_limit,
            config.output_limit.unwrap_or(problem.scale().output_limit),
        );
        Ok(Self {
            settings,
            problem,
            checker,
            toolchains,
            order,
            store,
            cores,
            caveats,
        })
    }

    /// `rivals` are all the candidates that were found, whether or not they are judged here.
    pub fn judge(
        &self,
        paths: &[&Path],
        rivals: &[Candidate],
        cases: Cases<'_>,
        replay: bool,
    ) -> Result<Report> {
        let Settings {
            problem,
            running,
            failures,
            config,
            ..
        } = self.settings;
        let mut repeated = flags::to_repeat(problem, running, failures.out.as_deref());
        if let Some(folder) = config
            .cases_dir
            .as_ref()
            .filter(|_| self.settings.is_custom && !config.problem.has_programs_or_format())
        {
            repeated.extend(["--cases-dir".to_owned(), flags::as_argument(folder)]);
        }
        let reproduce = |candidate: &Path, input: &Path| {
            let start = [
                "judge".to_owned(),
                "shrink".to_owned(),
                flags::as_argument(candidate),
                flags::as_argument(input),
            ];
            shlex::try_join(start.iter().chain(&repeated).map(String::as_str)).unwrap_or_default()
        };
        let mut order = self.order.clone();
        order.reach.rivals = rivals
            .iter()
            .map(|candidate| candidate.real.clone())
            .collect();
        let progress = Progress::new(paths);
        let trial = Trial {
            problem: &*self.problem,
            checker: &self.checker,
            cases: if paths.len() > 1 {
                cases.for_many_candidates()
            } else {
                cases
            },
            toolchains: &self.toolchains,
            order,
            cores: &self.cores,
            input_file: running.input_file.clone(),
            shrink: !failures.no_shrink,
            store: self.store.clone(),
            replay,
            reproduce: &reproduce,
            observe: &|event| progress.show(event),
        };
        let results = trial.judge(paths)?;
        Ok(self.settings.report(
            results,
            paths,
            [self.caveats.clone(), self.problem.notes()].concat(),
        ))
    }
}

/// The text of a file, or of standard input for none or `-`, with the name to blame for it.
pub fn read_input_text(path: Option<&Path>, settings: &Settings) -> Result<(String, PathBuf)> {
    let limit = if settings.is_custom {
        custom::LARGEST_FILE
    } else {
        Shark::new().scale().largest_file
    };
    if let Some(path) = path.filter(|&path| path != "-") {
        return Ok((text::read(path, limit)?, path.to_owned()));
    }
    let (stdin, name) = (std::io::stdin(), PathBuf::from("standard input"));
    if std::io::IsTerminal::is_terminal(&stdin) {
        super::output::remark("Type or paste the input, then press Ctrl-D.");
    }
    let bytes =
        text::take(stdin, limit).map_err(|error| Error::in_file(&name, text::describe(&error)))?;
    Ok((text::decode(&bytes), name))
}
