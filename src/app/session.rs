//! Resolves settings, once, into a problem and a plan, and judges candidates by them.

use std::collections::BTreeMap;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;

use super::settings::{Provider, Settings};
use super::time_limit;
use super::vote::Vote;
use crate::base::budget::source::QUICK_OPENING;
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::interrupt;
use crate::base::meter::Meter;

use crate::engine::{self, AfterFailure, Cases, Job, KeepGoing, Plan, Quota, Runner, Solution};
use crate::exec::Machine;
use crate::explain::explain;
use crate::language::Toolchains;
use crate::language::discover::Candidate;
use crate::language::program::Workbench;
use crate::model::note::{Note, ProblemNote, RunNote, VoteObstacle};
use crate::model::{Case, Event, Member, Report};
use crate::problem::described::{self, Described, Suite};
use crate::problem::{Problem, Workshop, case_files};
use crate::report::progress::Progress;
use crate::shark;

pub struct Session {
    pub settings: Settings,
    pub problem: Problem,
    pub(super) bench: Workbench,
    pub(super) suite: Option<Suite>,
    /// Why a package's own program is not used.
    pub(super) setbacks: Vec<ProblemNote>,
    /// What the machine cannot do, and what of the problem is left out.
    caveats: Vec<Note>,
    /// It is the problem's reference too.
    vote: Option<Arc<Vote>>,
}

impl Session {
    /// Builds the problem's programs. From here on, Ctrl-C cleans up before it ends the judge.
    pub fn open(settings: &Settings) -> Result<Self> {
        Self::open_for(settings, None, &[])
    }

    /// Meanwhile the `first` candidate is built, for the cache to have it. `rivals` are all the
    /// candidates that were found, which may not use each other's files.
    pub fn open_for(
        settings: &Settings,
        first: Option<&Path>,
        rivals: &[Candidate],
    ) -> Result<Self> {
        let Settings {
            config, options, ..
        } = settings;
        if options.names_library {
            let cause = "--library is for `judge run` and `judge fix`; here, name one problem with --package";
            return Err(Error::Usage(cause.to_owned()));
        }
        crate::exec::defer_interrupts()?;
        let (machine, caveats) = Machine::probe(options.engine, options.sandbox)?;
        let toolchains =
            Toolchains::new(config.languages.clone(), machine, config.compile_time_limit)?
                .reading_windows_formats(settings.site().reads_windows_formats);

        let workshop = Workshop {
            bench: Workbench {
                toolchains: Arc::new(toolchains),
                cores: Arc::clone(&settings.cores),
                reach: settings.reach(),
                is_local: false,
            },
            limits: settings.limits(),
            defines: settings.site().defines,
            store: settings.store(),
        };
        let mut bench = Workbench {
            is_local: options.local,
            ..workshop.bench.clone()
        };
        bench.reach.rivals = rivals.iter().map(|rival| rival.real.clone()).collect();

        let first = first.filter(|_| bench.cores.count() > 1 && !config.problem.files().is_empty());
        // A problem that opens at once leaves the builds to the verdict, which makes several at a time.
        let (is_needless, start) = (Arc::<AtomicBool>::default(), Instant::now());
        let prebuild = || {
            first
                .iter()
                .for_each(|path| Runner::prebuild(&bench, &workshop, settings.checks(), path))
        };
        let open = || {
            let described = describe(settings, &workshop);
            is_needless.store(start.elapsed() < QUICK_OPENING, Relaxed);
            described
        };
        let Described {
            problem,
            suite,
            setbacks,
        } = bench
            .cores
            .beside(|| interrupt::cancellable(&is_needless, prebuild), open)?;

        let mut caveats: Vec<Note> = caveats.into_iter().map(Note::from).collect();
        let package = settings.package.as_deref();
        if package.is_none() && config.problem.reference.is_some() && problem.interactor.is_some() {
            caveats.push(ProblemNote::ReferenceUnusedBesideInteractor.into());
        }
        caveats.extend(
            package
                .iter()
                .flat_map(|it| it.notes.clone())
                .map(Note::from),
        );
        caveats.extend(settings.raised_memory().map(Note::from));
        let mut session = Self {
            settings: settings.clone(),
            problem,
            bench,
            suite,
            setbacks,
            caveats,
            vote: None,
        };
        if let Some(package) = package.filter(|package| package.limits.time.is_none())
            && let Some(rule) = package.derivation
            && !options.runs_no_candidate
            && options.limits.time.is_none()
        {
            let tests = || Ok(session.those_that_count(session.stored_cases()?.0));
            let slowest = time_limit::slowest(package, &session.problem, &session.bench, tests)?;
            session.problem.limits = session.problem.limits.derived(rule, slowest);
            let (limit, multiplier) = (session.problem.limits.time, rule.multiplier);
            (session.caveats).push(ProblemNote::TimeLimitDerived { limit, multiplier }.into());
        }
        Ok(session)
    }

    /// Makes what most of the `candidates` print the answer, if the problem has no reference.
    pub(super) fn call_vote(&mut self, candidates: &[&Path]) -> Result<()> {
        if self.problem.reference.is_some() {
            return Ok(());
        }
        let has_several_answers = self.problem.evaluator.is_a_program()
            || self.problem.interactor.is_some()
            || self
                .settings
                .package
                .as_ref()
                .is_some_and(|it| it.lacks_checker);
        let stored = || Ok(self.stored_cases()?.0);
        let vote = match has_several_answers {
            true => Err(VoteObstacle::SeveralAnswers),
            false => Vote::call(&self.problem, &self.bench, candidates, stored)?.map(Arc::new),
        };
        let note = match vote {
            Ok(vote) => {
                vote.stand_in(&mut self.problem);
                self.vote.insert(vote).note()
            }
            Err(obstacle) => ProblemNote::NoVote(obstacle),
        };
        self.caveats.push(note.into());
        Ok(())
    }

    pub(super) fn those_that_count(&self, mut cases: Vec<Case>) -> Vec<Case> {
        let package = self
            .settings
            .package
            .as_ref()
            .filter(|_| self.settings.config.cases_dir.is_none());
        cases.retain(|case| package.is_none_or(|package| package.counts(&case.name)));
        cases
    }

    /// Those of the folder of cases, or else the problem's own; and the files that were left out.
    pub fn stored_cases(&self) -> Result<(Vec<Case>, Option<ProblemNote>)> {
        let (mut cases, note) = match (&self.settings.config.cases_dir, &self.suite) {
            (Some(folder), _) => {
                let listing = case_files::list(folder)?;
                let read = |case: &case_files::StoredCase| case.read(&self.problem);
                (
                    self.bench.cores.map(&listing.cases, read)?,
                    listing.note_on_unused(),
                )
            }
            (None, Some(suite)) => (suite.cases(&self.problem)?, None),
            (None, None) => match &self.settings.folder.samples {
                Some(samples) => (
                    samples.read(&self.problem)?,
                    samples.listing.note_on_unused(),
                ),
                None => (self.problem.cases.clone(), None),
            },
        };
        let scoring = self.problem.scoring.iter();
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
        Ok((cases, note))
    }

    /// These cases and no others, judged as the flags ask.
    pub fn plan_for(&self, stored: Vec<Case>) -> Plan {
        let (settings, options) = (&self.settings, &self.settings.options);
        Plan {
            checks: settings.checks(),
            // A score needs a verdict on every case.
            keep_going: match options.keep_going || self.problem.scoring.is_some() {
                true => KeepGoing::Always,
                false => KeepGoing::Never,
            },
            cutoffs: options.cutoffs,
            after_failure: match options.no_shrink {
                true => AfterFailure::Confirm,
                false => AfterFailure::Shrink,
            },
            save: Some(settings.store()),
            flags_to_repeat: self.flags_to_repeat(),
            ..Plan::of(Cases::new(
                &self.problem,
                stored,
                settings.seed,
                Quota::NONE,
            ))
        }
    }

    /// What `judge run` tries, and what should be said of its cases.
    pub fn plan(&self) -> Result<(Plan, Vec<ProblemNote>)> {
        let (problem, options, quota) =
            (&self.problem, &self.settings.options, self.settings.quota());
        let (stored, unused) = match options.no_stored_cases {
            true => Default::default(),
            false => self.stored_cases()?,
        };
        let (all, stored) = (stored.len(), self.those_that_count(stored));
        let needs_answers = problem.generator.is_none()
            && problem.interactor.is_some()
            && !problem.judges_new_inputs()
            && self.setbacks.is_empty();
        let notes = [
            unused,
            (stored.len() < all).then_some(ProblemNote::SamplesIgnored),
            needs_answers.then_some(ProblemNote::InteractorNeedsAnswers),
        ];
        let plan = self.plan_for(stored);
        let plan = Plan {
            cases: plan.cases.with_quota(quota),
            // A saved input that may be invalid must not stand before a sample that fails.
            replay: (!options.no_replay && options.shard.is_none() && problem.unread.is_empty())
                .then(|| self.settings.store()),
            search: quota.count != Some(0),
            hack: options.hack,
            budget: self.settings.budget(),
            ..plan
        };
        // Accepting a program that never ran is the worst thing that a judge can do.
        if plan.cases.in_all() == Some(0) {
            let remedy = match problem.generator {
                Some(_) => "raise --cases, or keep the handcrafted ones",
                None => "pass --generator, --input-format or --cases-dir",
            };
            return Err(Error::Usage(format!("there are no cases to run: {remedy}")));
        }
        Ok((plan, notes.into_iter().flatten().collect()))
    }

    pub(super) fn job<'a>(
        &'a self,
        plan: &'a Plan,
        observe: &'a (dyn Fn(Event) + Sync),
    ) -> Job<'a> {
        Job {
            problem: &self.problem,
            plan,
            bench: &self.bench,
            observe,
        }
    }

    /// Judges and explains each candidate. After an interrupt, the report has what was done.
    pub fn judge(&self, paths: &[&Path], plan: &Plan) -> Result<Report> {
        let (settings, progress) = (&self.settings, Progress::new(paths));
        let admit = |path: &Path| {
            (settings.package.iter()).try_for_each(|it| it.admit(path, &settings.config.languages))
        };
        // Among several, one that the package rules out must not keep the others from being judged.
        if let [only] = paths {
            admit(only)?;
        }
        let mut plan = plan.clone();
        if paths.len() > 1 {
            plan.cases = plan.cases.for_many_candidates();
        }
        let judge_one = |place: usize, path: &Path| {
            let observe = |event| progress.show(place, event);
            let judged = |()| engine::judge(self.job(&plan, &observe), Solution::at(path));
            let outcome = admit(path).and_then(judged).and_then(explain);
            // The signal may have reached the candidate too, so its result means nothing.
            interrupt::check().ok()?;
            let mut result = outcome.unwrap_or_else(|error| settings.unjudged(path, &error));
            result.problem = settings.problem_name();
            result.unread.clone_from(&self.problem.unread);
            result.expected_verdicts = settings.config.expected_verdicts(path).to_vec();
            if settings.options.announce {
                progress.announce(&result);
            }
            observe(Event::Finished);
            Some(result)
        };
        let results = Mutex::new(BTreeMap::new());
        self.bench
            .cores
            .each(paths.iter().enumerate(), |(place, path)| {
                match Meter::default().during(|| judge_one(place, path)) {
                    Some(result) => _ = results.lock().insert(place, result),
                    None => return ControlFlow::Break(()),
                }
                ControlFlow::Continue(())
            });
        let mut results: Vec<_> = results.into_inner().into_values().collect();
        if let Some(vote) = &self.vote {
            results.iter_mut().for_each(|result| vote.explain(result));
        }
        if results.is_empty() {
            interrupt::check()?;
        }
        settings.folder.vet_checker(&results)?;
        let on_problem = self.setbacks.iter().cloned().chain(self.problem.notes());
        Ok(Report {
            faults: interruption(paths.len() - results.len()),
            notes: self
                .caveats
                .iter()
                .cloned()
                .chain(on_problem.map(Note::from))
                .collect(),
            results,
            ..settings.report(&self.problem.limits)
        })
    }

    fn flags_to_repeat(&self) -> Vec<String> {
        let Settings {
            config,
            options,
            provider,
            ..
        } = &self.settings;
        let mut words = options.to_repeat.clone();
        let is_only_cases = *provider == Provider::Described
            && options.package.is_none()
            && !config.problem.has_programs_or_format();
        if let Some(folder) = self.settings.cases_as_named().filter(|_| is_only_cases) {
            words.extend(["--cases-dir".to_owned(), as_argument(folder)]);
        }
        words
    }
}

/// The fault of a run in which so many candidates were left without a result.
pub(super) fn interruption(unjudged: usize) -> Vec<Note> {
    Vec::from_iter((unjudged > 0).then(|| RunNote::Interrupted { unjudged }.into()))
}

fn describe(settings: &Settings, workshop: &Workshop) -> Result<Described> {
    if settings.provider == Provider::Described {
        return described::open(settings.description(), settings.seed, workshop);
    }
    let problem = Problem {
        limits: workshop.limits.clone(),
        defines: workshop.defines,
        scoring: settings.scoring.clone(),
        evaluator: described::evaluator(settings.description(), workshop)?,
        streams: settings.config.problem.streams.clone(),
        ..shark::problem()
    };
    Ok(Described {
        problem,
        suite: None,
        setbacks: Vec::new(),
    })
}
