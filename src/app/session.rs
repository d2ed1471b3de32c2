//! The machine, the toolchains and the problem, made from the settings and ready to judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Provider, Settings};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::interrupt;
use crate::base::units::{counted, millis};
use crate::engine::{Cases, Judge, Quota};
use crate::exec::{Limits, Machine};
use crate::language::discover::{Candidate, discover};
use crate::language::program::{Cores, Workbench};
use crate::language::{BuildOptions, LanguageConfig, Toolchains};
use crate::model::{Case, Event, Member, Report};
use crate::problem::described;
use crate::problem::described::{Described, Suite};
use crate::problem::layout::Submission;
use crate::problem::store::Store;
use crate::problem::{LanguageBonus, Problem, case_files};
use crate::report::progress::Progress;
use crate::shark;

pub struct Session<'a> {
    pub settings: &'a Settings,
    pub problem: Problem,
    pub(super) bench: Workbench,
    pub(super) suite: Option<Suite>,
    /// Why a package's own program is not used.
    pub(super) setbacks: Vec<String>,
    bonuses: Vec<LanguageBonus>,
    /// What the machine cannot do, and what of the problem is left out.
    caveats: Vec<String>,
}

impl<'a> Session<'a> {
    /// Builds the problem's programs. From here on, Ctrl-C cleans up before it ends the judge.
    pub fn open(settings: &'a Settings) -> Result<Self> {
        Self::open_for(settings, None, &[])
    }

    /// Meanwhile the `first` candidate is built, for the cache to have it.
    pub fn open_for(
        settings: &'a Settings,
        first: Option<&Path>,
        rivals: &[Candidate],
    ) -> Result<Self> {
        let Settings {
            config, switches, ..
        } = settings;
        if switches.sets_library {
            let cause = "--library is for `judge run` and `judge fix`; here, name one problem with --package";
            return Err(Error::Usage(cause.to_owned()));
        }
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
        let first = first.filter(|_| switches.jobs > 1 && !config.problem.files().is_empty());
        let Described {
            problem,
            suite,
            setbacks,
        } = std::thread::scope(|scope| {
            if let Some(path) = first {
                let bench = among(rivals, &bench);
                // What is wrong with it is told when it is judged.
                scope.spawn(move || drop(bench.toolchains.build(path, &bench.options)));
            }
            describe(settings, &bench)
        })?;
        let package = settings.package.as_deref();
        if package.is_none() && config.problem.reference.is_some() && problem.interactor.is_some() {
            caveats.push(
                "The reference was not used: the interactor judges an interactive problem alone."
                    .to_owned(),
            );
        }
        caveats.extend(package.iter().flat_map(|package| package.notes.clone()));
        let mut session = Self {
            settings,
            problem,
            bench,
            suite,
            setbacks,
            bonuses: settings.bonuses(),
            caveats,
        };
        if let Some(package) = package.filter(|package| package.time_limit.is_none())
            && let Some(rule) = package.derivation
            && switches.runs_candidates
            && !switches.sets_time_limit
        {
            let (limit, note) = session.derive_time_limit(package, rule)?;
            session.bench.options.limits.cpu = limit;
            session.caveats.push(note);
        }
        Ok(session)
    }

    /// Those of the folder of cases, or else the problem's own; and what should be said of them.
    pub fn stored_cases(&self) -> Result<(Vec<Case>, Vec<String>)> {
        let (mut cases, note) = match (&self.settings.config.cases_dir, &self.suite) {
            (Some(folder), _) => {
                let listing = case_files::list(folder)?;
                let cases = listing.cases.iter().map(|case| case.read(&self.problem));
                (cases.collect::<Result<_>>()?, listing.note_on_unused())
            }
            (None, Some(suite)) => (suite.cases(&self.problem)?, None),
            (None, None) => (self.problem.cases.clone(), None),
        };
        let scoring = self.settings.scoring.iter();
        for member in scoring.flat_map(|scoring| &scoring.whole.members) {
            let Member::Group(group) = member else {
                continue;
            };
            let own = group.cases();
            for case in cases.iter_mut().filter(|case| case.group.is_none()) {
                let is_own = own.iter().any(|(name, _)| *name == case.name);
                case.group = is_own.then(|| group.name.clone());
            }
        }
        Ok((cases, note.into_iter().collect()))
    }

    /// Why a package's submission cannot be judged on this machine.
    pub(super) fn obstacle_to(&self, submission: &Submission) -> Option<String> {
        let toolchains = &self.bench.toolchains;
        submission.obstacle.clone().or_else(|| {
            let mut files = walkdir::WalkDir::new(&submission.path)
                .into_iter()
                .flatten();
            let language =
                files.find_map(|it| LanguageConfig::of(it.path(), toolchains.languages()))?;
            let missing = toolchains.version(language).err();
            missing.map(|_| format!("this machine has no toolchain for {}", language.name))
        })
    }

    /// `rivals` are all the candidates that were found, whether or not they are judged here.
    pub fn engine<'s>(
        &'s self,
        rivals: &[Candidate],
        cases: Cases<'s>,
        observe: &'s (dyn Fn(Event<'_>) + Sync),
    ) -> Judge<'s> {
        let Settings { switches, .. } = self.settings;
        Judge {
            problem: &self.problem,
            cases,
            bench: among(rivals, &self.bench),
            bonuses: &self.bonuses,
            shrink: switches.shrink,
            // A score needs a verdict on every case.
            keep_going: switches.keep_going || self.settings.scoring.is_some(),
            hack: switches.hack,
            time_limit_is_default: self.settings.config.time_limit_is_default,
            mutates_stored_cases: false,
            replay: false,
            flags_to_repeat: self.flags_to_repeat(),
            observe,
        }
    }

    /// `adjust` has the last word on the engine. After an interrupt, the report has what was done.
    pub fn judge(
        &self,
        paths: &[&Path],
        rivals: &[Candidate],
        cases: Cases<'_>,
        adjust: impl FnOnce(&mut Judge<'_>),
    ) -> Result<Report> {
        let progress = Progress::new(paths);
        let observe = |event: Event<'_>| {
            if let (Event::Finished(place, result), true) = (event, self.settings.switches.announce)
            {
                let mut result = result.clone();
                self.settings.complete(&mut result, paths[place]);
                progress.announce(&result);
            }
            progress.show(event);
        };
        let cases = if paths.len() > 1 {
            cases.for_many_candidates()
        } else {
            cases
        };
        let mut judge = self.engine(rivals, cases, &observe);
        adjust(&mut judge);
        let (places, results): (Vec<usize>, Vec<_>) = judge.judge(paths).into_iter().unzip();
        if results.is_empty() {
            interrupt::check()?;
        }
        let done: Vec<&Path> = places.into_iter().map(|place| paths[place]).collect();
        let notes = [&self.caveats[..], &self.setbacks, &self.problem.notes()].concat();
        Ok(Report {
            time_limit_ms: millis(self.bench.options.limits.cpu),
            faults: interruption(paths.len() - done.len()),
            ..self.settings.report(results, &done, notes)
        })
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
        let is_only_cases = *provider == Provider::Described
            && switches.package.is_none()
            && !config.problem.has_programs_or_format();
        if let Some(folder) = config.cases_dir.as_ref().filter(|_| is_only_cases) {
            words.extend(["--cases-dir".to_owned(), as_argument(folder)]);
        }
        words
    }
}

/// The fault of a run in which so many candidates were `left` without a result.
pub(super) fn interruption(left: usize) -> Vec<String> {
    let fault = format!(
        "Interrupted, with {} not judged.",
        counted(left, "candidate")
    );
    (left > 0).then_some(fault).into_iter().collect()
}

fn among(rivals: &[Candidate], bench: &Workbench) -> Workbench {
    let mut bench = bench.clone();
    bench.options.reach.rivals = rivals.iter().map(|rival| rival.real.clone()).collect();
    bench
}

fn describe(settings: &Settings, bench: &Workbench) -> Result<Described> {
    if settings.provider == Provider::Described {
        return described::open(settings.source(), settings.seed, bench);
    }
    let problem = Problem {
        evaluator: described::evaluator(settings.source(), bench)?,
        streams: settings.config.problem.streams.clone(),
        ..shark::problem()
    };
    Ok(Described {
        problem,
        suite: None,
        setbacks: Vec::new(),
    })
}
