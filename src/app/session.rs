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
use crate::model::{Case, Event, Report};
use crate::problem::Problem;
use crate::program::{Cores, Workbench};
use crate::report::progress::Progress;
use crate::store::Store;
use crate::{package, shark};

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
        crate::exec::defer_interrupts()?;
        let (machine, mut caveats) = Machine::probe(switches.engine, switches.sandbox)?;
        let toolchains =
            Toolchains::new(config.languages.clone(), machine, config.compile_time_limit)?;
        let output_limit = config.output_limit.unwrap_or(settings.scale().output_limit);
        let bench = Workbench {
            toolchains: Arc::new(toolchains),
            options: BuildOptions {
                sanitize: switches.sanitize,
                ..BuildOptions::new(
                    Limits::new(config.time_limit, config.memory_limit, output_limit),
                    settings.reach(),
                )
            },
            cores: Arc::new(Cores::new(switches.jobs)),
            store: Store::new(switches.out.as_deref(), &settings.problem_folder()),
        };
        let problem = match settings.provider {
            Provider::BuiltIn => Problem {
                evaluator: package::evaluator(&config.problem, &bench)?,
                streams: config.problem.streams.clone(),
                ..shark::problem()
            },
            Provider::Described => package::open(&config.problem, settings.seed, &bench)?,
        };
        if config.problem.reference.is_some() && problem.interactor.is_some() {
            caveats.push(
                "The reference was not used: the interactor judges an interactive problem alone."
                    .to_owned(),
            );
        }
        Ok(Self {
            settings,
            problem,
            bench,
            caveats,
        })
    }

    /// `rivals` are all the candidates that were found, whether or not they are judged here.
    pub fn engine<'s>(
        &'s self,
        rivals: &[Submission],
        cases: Cases<'s>,
        observe: &'s (dyn Fn(Event<'_>) + Sync),
    ) -> Judge<'s> {
        let Settings { switches, .. } = self.settings;
        let mut bench = self.bench.clone();
        bench.options.reach.rivals = rivals.iter().map(|rival| rival.real.clone()).collect();
        Judge {
            problem: &self.problem,
            cases,
            bench,
            shrink: switches.shrink,
            keep_going: switches.keep_going,
            hack: switches.hack,
            mutates_stored_cases: false,
            replay: false,
            flags_to_repeat: self.flags_to_repeat(),
            observe,
        }
    }

    /// `adjust` has the last word on the engine.
    pub fn judge(
        &self,
        paths: &[&Path],
        rivals: &[Submission],
        cases: Cases<'_>,
        adjust: impl FnOnce(&mut Judge<'_>),
    ) -> Result<Report> {
        let progress = Progress::new(paths);
        let observe = |event: Event<'_>| progress.show(event);
        let cases = if paths.len() > 1 {
            cases.for_many_candidates()
        } else {
            cases
        };
        let mut judge = self.engine(rivals, cases, &observe);
        adjust(&mut judge);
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
        self.judge(&[candidate], &found.candidates, cases, |_| {})
    }

    fn flags_to_repeat(&self) -> Vec<String> {
        let Settings {
            config,
            switches,
            provider,
            ..
        } = self.settings;
        let mut words = switches.to_repeat.clone();
        let is_only_cases =
            *provider == Provider::Described && !config.problem.has_programs_or_format();
        if let Some(folder) = config.cases_dir.as_ref().filter(|_| is_only_cases) {
            words.extend(["--cases-dir".to_owned(), as_argument(folder)]);
        }
        words
    }
}
