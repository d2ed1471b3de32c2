//! A built solution, and the one way to run it on a case.

use std::path::Path;

use super::attempt::Attempt;
use super::plan::{Checks, Job, Solution};
use crate::base::error::Result;
use crate::exec::{Limits, Request, Run, Side};
use crate::language::program::{Manner, Process, Program, Steps, Streams, Tracer, Workbench};
use crate::language::{BuildOptions, CompileFailure, Syntax, compiled_text};
use crate::model::note::{Cause, Role, RunNote};
use crate::model::{Case, Verdict};
use crate::problem::limits::{LimitRules, eased_for};
use crate::problem::{Interactor, Workshop};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuildKind {
    Ordinary,
    /// With the sanitizers.
    Checked,
}

/// How an experiment differs from a run that is judged.
#[derive(Debug, Clone, Copy, Default)]
pub struct Variation<'a> {
    /// Further files in its working folder.
    pub files: &'a [(&'a Path, &'a [u8])],
    pub streams: Option<&'a Streams>,
    pub hash_seed: Option<u32>,
}

pub struct Runner<'a> {
    pub job: Job<'a>,
    pub solution: Solution,
    pub program: Program,
    rules: LimitRules,
    syntax: Syntax,
    /// The environment variable that decides the order of its hash sets, if one does.
    pub hash_variable: Option<&'static str>,
    /// None while each input has its own.
    pinned_hash_seed: Option<u32>,
}

impl<'a> Runner<'a> {
    /// As the plan has it built, under the problem's limits.
    pub fn as_planned(job: Job<'a>, solution: Solution) -> Result<Result<Self, CompileFailure>> {
        Self::build(
            job,
            solution,
            BuildKind::under(job.plan.checks),
            job.problem.limits.clone(),
        )
    }

    /// Builds a file for the cache to have it. What is wrong with it is told when it is judged.
    pub fn prebuild(bench: &Workbench, workshop: &Workshop, checks: Checks, path: &Path) {
        let options =
            BuildKind::under(checks).options(bench, &workshop.limits, workshop.defines, path);
        drop(bench.build(path, None, &options));
    }

    pub fn build(
        job: Job<'a>,
        solution: Solution,
        kind: BuildKind,
        rules: LimitRules,
    ) -> Result<Result<Self, CompileFailure>> {
        let (path, edited) = (&solution.path, solution.edited.as_deref());
        let syntax = Syntax::of(path);
        let mut options = kind.options(job.bench, &rules, job.problem.defines, path);
        let built = match job.bench.build(path, edited, &options)? {
            Ok(built) => built,
            Err(failure) => return Ok(Err(failure)),
        };
        options.limits = eased_for(&built, options.limits);
        let own_text = || syntax.is_editable().then(|| compiled_text(path).ok())?;
        let text = solution.edited.clone().or_else(own_text);
        Ok(Ok(Self {
            job,
            program: Program::new(path, built, &options, job.bench),
            hash_variable: text.and_then(|text| syntax.hash_seed_variable(&text)),
            solution,
            rules,
            syntax,
            pinned_hash_seed: None,
        }))
    }

    /// The same solution with coverage. None for an interactive problem, where it cannot run alone.
    pub fn tracer(&self, steps: Steps, first: &str) -> Result<Option<Tracer>> {
        let (Job { problem, bench, .. }, Solution { path, edited }) = (self.job, &self.solution);
        if problem.interactor.is_some() || self.job.plan.checks == Checks::Strict {
            return Ok(None);
        }
        let options = BuildOptions {
            defines: problem.defines,
            ..BuildOptions::new(self.program.limits(), bench.reach.clone())
        };
        let source = (path.as_path(), edited.as_deref());
        Tracer::build(source, &options, bench, &problem.streams, steps, first)
    }

    /// The same solution with one hash seed on every input, warm and fresh.
    pub(super) fn pinned_to(&self, variable: &str, seed: u32) -> Self {
        Self {
            program: self.program.with_variable(variable, &seed.to_string()),
            solution: self.solution.clone(),
            rules: self.rules.clone(),
            pinned_hash_seed: Some(seed),
            ..*self
        }
    }

    /// An online judge draws a new seed for each run. Here it varies too, but follows from the
    /// input, so that a failure can be shown again.
    pub fn hash_seed(&self, case: &Case) -> u32 {
        self.pinned_hash_seed.unwrap_or_else(|| {
            let [a, b, c, ..] = *blake3::hash(case.input.as_bytes()).as_bytes();
            u32::from_le_bytes([a, b, c, 1])
        })
    }

    pub fn run(
        &self,
        case: &Case,
        manner: Manner<'_>,
        variation: Variation<'_>,
    ) -> Result<Attempt> {
        let problem = self.job.problem;
        let (usual, factor) = (
            self.program.limits(),
            self.rules.easing(self.syntax, &case.input),
        );
        let mut limits = usual;
        limits.cpu *= factor;
        let manner = Manner {
            time_limit: Some(limits.cpu),
            ..manner
        };
        let seed = || {
            variation
                .hash_seed
                .unwrap_or_else(|| self.hash_seed(case))
                .to_string()
        };
        let seed = self.hash_variable.map(|variable| (variable, seed()));
        let env = seed.as_ref().map(|(name, seed)| (*name, seed.as_str()));
        let request = Request {
            env: env.as_slice(),
            files: variation.files,
            ..Request::default()
        };

        let mut attempt = match &problem.interactor {
            Some(interactor) => self.converse(interactor, case, &request, manner, limits)?,
            None => {
                let streams = variation.streams.unwrap_or(&problem.streams);
                let start = |request: &Request<'_>| self.program.run(request, manner);
                let (run, process) = streams.request(case.input_bytes(), &request, start)?;
                let mut run = streams.take_output(run);
                run.stdout = self.program.decode(run.stdout, case.answer());
                let mut attempt = self.attempt(run, process, limits);
                if attempt.passed() {
                    let evaluator = problem.evaluator_of(case);
                    attempt.rule(Role::Checker, |run| evaluator.check(case, &run.stdout))?;
                }
                attempt
            }
        };
        let (time, limit) = (attempt.run.time, usual.cpu);
        if factor > 1 && time > limit && attempt.passed() {
            let case = case.name.clone();
            attempt.doubt = Some(
                RunNote::NeededEasedLimit {
                    case,
                    time,
                    factor,
                    limit,
                }
                .into(),
            );
        } else if factor > 1 && time > limit && attempt.verdict == Verdict::TimeLimit {
            attempt.cause = Some(Cause::PastEasedLimit { factor, limit });
        }
        Ok(attempt)
    }

    fn attempt(&self, mut run: Run, process: Process, limits: Limits) -> Attempt {
        if !run.stderr.is_empty() {
            run.stderr = self.program.built.names.restore(&run.stderr);
        }
        Attempt::of(run, process, limits)
    }

    fn converse(
        &self,
        interactor: &Interactor,
        case: &Case,
        request: &Request<'_>,
        manner: Manner<'_>,
        limits: Limits,
    ) -> Result<Attempt> {
        let conversation = interactor.converse(&self.program, request, case, manner)?;
        let mut attempt = self.attempt(conversation.candidate.clone(), Process::Fresh, limits);
        if attempt.passed() || interactor.had_the_first_word(&conversation) {
            let evaluator = self.job.problem.evaluator_of(case);
            attempt.rule(Role::Interactor, |_| {
                interactor.judge(&conversation, case, evaluator)
            })?;
        }
        if conversation.deadlocked {
            attempt.cause = Some(Cause::Deadlock);
        } else if attempt.verdict == Verdict::WrongAnswer && conversation.first == Side::Candidate {
            attempt.cause.get_or_insert(Cause::LeftInteractorWaiting);
        }
        attempt.transcript = Some(conversation.transcript);
        Ok(attempt)
    }
}

impl BuildKind {
    /// The build that runs the cases.
    pub fn under(checks: Checks) -> Self {
        if checks == Checks::Strict {
            Self::Checked
        } else {
            Self::Ordinary
        }
    }

    pub(super) fn options(
        self,
        bench: &Workbench,
        rules: &LimitRules,
        defines: &'static [&'static str],
        path: &Path,
    ) -> BuildOptions {
        BuildOptions {
            defines,
            sanitize: self == Self::Checked,
            ..BuildOptions::new(rules.of_language(Syntax::of(path)), bench.reach.clone())
        }
    }
}
