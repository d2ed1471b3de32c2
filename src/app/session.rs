//! The machine, the toolchains and the problem, made from the settings and ready to judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Provider, Settings};
use crate::engine::{Cases, Judge, Quota};
use crate::error::{Error, Result};
use crate::exec::{Limits, Machine};
use crate::files::as_argument;
use crate::language::discover::{Candidate as Submission, discover};
use crate::language::{BuildOptions, Toolchains};
use crate::model::{Case, Report};
use crate::problem::Problem;
use crate::program::{Cores, Workbench};
use crate::report::progress::Progress;
use crate::store::Store;
use crate::{interrupt, package, shark};

pub struct Session<'a> {
    pub settings: &'a Settings,
    pub problem: Problem,
    bench: Workbench,
    /// What the machine cannot do.
    caveats: Vec<String>,
}

impl<'a> Session<'a> {
    /// Builds the problem's programs. From here on, Ctrl-C cleans up before it ends the judge.
    pub fn open(settings: &'a Settings) -> Result<Self> {
        let Settings {
            config, switches, ..
        } = settings;
        interrupt::defer_signals()?;
        let (machine, caveats) = Machine::probe(switches.engine, switches.sandbox)?;
        let toolchains =
            Toolchains::new(config.languages.clone(), machine, config.compile_time_limit)?;
        let output_limit = config.output_limit.unwrap_or(settings.scale().output_limit);
        let bench = Workbench {
            toolchains: Arc::new(toolchains),
            options: BuildOptions {
                limits: Limits::new(config.time_limit, config.memory_limit, output_limit),
                reach: settings.reach(),
                sanitize: switches.sanitize,
            },
            cores: Arc::new(Cores::new(switches.jobs)),
            store: Store::new(switches.out.as_deref(), &settings.problem_name()),
        };
        let problem = match settings.provider {
            Provider::BuiltIn => Problem {
                evaluator: package::evaluator(&config.problem, &bench)?,
                ..shark::problem()
            },
            Provider::Described => package::open(
                &config.problem,
                settings.seed,
                switches.input_file.as_deref(),
                &bench,
            )?,
        };
        Ok(Self {
            settings,
            problem,
            bench,
            caveats,
        })
    }

    /// `rivals` are all the candidates that were found, whether or not they are judged here.
    pub fn judge(
        &self,
        paths: &[&Path],
        rivals: &[Submission],
        cases: Cases<'_>,
        replay: bool,
    ) -> Result<Report> {
        let switches = &self.settings.switches;
        let mut bench = self.bench.clone();
        bench.options.reach.rivals = rivals.iter().map(|rival| rival.real.clone()).collect();
        let progress = Progress::new(paths);
        let judge = Judge {
            problem: &self.problem,
            cases: if paths.len() > 1 {
                cases.for_many_candidates()
            } else {
                cases
            },
            bench,
            input_file: switches.input_file.clone(),
            shrink: switches.shrink,
            replay,
            reproduce: &|candidate, input| self.command_to_reproduce(candidate, input),
            observe: &|event| progress.show(event),
        };
        let results = judge.judge(paths)?;
        let notes = [self.caveats.clone(), self.problem.notes()].concat();
        Ok(self.settings.report(results, paths, notes))
    }

    /// A run of one candidate on one case.
    pub fn judge_on(&self, candidate: &Path, case: Case) -> Result<Report> {
        if candidate.is_dir() {
            return Err(Error::in_file(
                candidate,
                "a folder, where one program is needed",
            ));
        }
        let Settings { config, seed, .. } = self.settings;
        let found = discover(
            &[PathBuf::from(candidate)],
            &config.languages,
            &self.settings.reach(),
            &[],
        )?;
        let cases = Cases::new(&self.problem, vec![case], *seed, Quota::NONE);
        self.judge(&[candidate], &found.candidates, cases, false)
    }

    fn command_to_reproduce(&self, candidate: &Path, input: &Path) -> String {
        let Settings {
            config,
            switches,
            provider,
            ..
        } = self.settings;
        let mut words = vec!["judge".to_owned(), "shrink".to_owned()];
        words.extend([candidate, input].map(as_argument));
        words.extend_from_slice(&switches.to_repeat);
        let is_only_cases =
            *provider == Provider::Described && !config.problem.has_programs_or_format();
        if let Some(folder) = config.cases_dir.as_ref().filter(|_| is_only_cases) {
            words.extend(["--cases-dir".to_owned(), as_argument(folder)]);
        }
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}
