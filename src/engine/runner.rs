//! A built solution, and the one way to run it on a case.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use super::attempt::Attempt;
use super::plan::{Checks, Job, Solution};
use crate::base::error::{Error, Result};
use crate::exec::{Limits, Request, Run, Side};
use crate::input::schedule::Patience;
use crate::language::program::{
    CoveredProgram, Manner, Process, Program, Steps, Streams, Workbench,
};
use crate::language::{BuildKind, BuildOptions, Checking, CompileFailure, Syntax};
use crate::model::note::{Cause, Role, RunNote};
use crate::model::{Case, Exposure, FindingKind, StandIn, Verdict};
use crate::problem::limits::{LimitRules, eased_for};
use crate::problem::{Interactor, Workshop};

const USUAL_GARBAGE: u8 = 0x5b;

/// How an experiment differs from a run that is judged.
#[derive(Debug, Clone, Copy, Default)]
pub struct Variation<'a> {
    /// Further files in its working folder.
    pub files: &'a [(&'a Path, &'a [u8])],
    pub streams: Option<&'a Streams>,
    pub hash_seed: Option<u32>,
    /// A checked build need not name lines, which takes most of its time.
    pub is_terse: bool,
}

impl Variation<'_> {
    pub fn terse() -> Self {
        Self {
            is_terse: true,
            ..Self::default()
        }
    }
}

#[derive(Clone)]
pub struct Runner<'a> {
    pub job: Job<'a>,
    pub solution: Solution,
    pub program: Arc<Program>,
    /// None unless it is a source that can be read.
    text: Option<Arc<str>>,
    rules: LimitRules,
    pub syntax: Syntax,
    /// The environment variable that decides the order of its hash sets, if one does.
    pub hash_variable: Option<&'static str>,
    /// None while each input has its own.
    pinned_hash_seed: Option<u32>,
    /// The byte that a checked build finds in memory that it never set.
    pub garbage: Option<u8>,
    /// Another build of the same solution, which answers new inputs in place of the reference.
    oracle: Option<Arc<Self>>,
    /// As an oracle, it gives no answer where it reports a misstep at any other line.
    forgiven_lines: HashSet<Option<u32>>,
    /// What fresh runs printed on large cases that have no answer, by the digest of the input.
    outputs: Arc<Mutex<HashMap<blake3::Hash, Vec<u8>>>>,
}

impl<'a> Runner<'a> {
    /// As the plan has it built, under the problem's limits.
    pub fn as_planned(job: Job<'a>, solution: Solution) -> Result<Result<Self, CompileFailure>> {
        Self::build(
            job,
            solution,
            job.plan.checks.main_build(),
            job.problem.limits.clone(),
        )
    }

    /// Builds a file for the cache to have it. What is wrong with it is told when it is judged.
    pub fn prebuild(bench: &Workbench, workshop: &Workshop, checks: Checks, path: &Path) {
        let options = options(
            bench,
            &workshop.limits,
            workshop.defines,
            checks.main_build(),
            path,
        );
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
        let mut options = options(job.bench, &rules, job.problem.defines, kind, path);
        let built = match job.bench.build(path, edited, &options)? {
            Ok(built) => built,
            Err(failure) => return Ok(Err(failure)),
        };
        options.limits = eased_for(&built, options.limits);
        let text: Option<Arc<str>> = solution.text().map(Arc::from);
        Ok(Ok(Self {
            job,
            program: Arc::new(Program::new(path, built, &options, job.bench)),
            hash_variable: text
                .as_ref()
                .and_then(|text| syntax.hash_seed_variable(text)),
            text,
            solution,
            rules,
            syntax,
            pinned_hash_seed: None,
            garbage: match kind {
                BuildKind::Checked => Some(USUAL_GARBAGE),
                BuildKind::Zeroed => Some(0),
                _ => None,
            },
            oracle: None,
            forgiven_lines: HashSet::new(),
            outputs: Arc::default(),
        }))
    }

    /// The same solution with coverage. None for an interactive problem, where it cannot run alone.
    pub fn covered(&self, steps: Steps) -> Result<Option<CoveredProgram>> {
        let (Job { problem, bench, .. }, Solution { path, edited }) = (self.job, &self.solution);
        if problem.interactor.is_some() || self.job.plan.checks == Checks::Strict {
            return Ok(None);
        }
        let options = BuildOptions {
            limits: self.program.limits(),
            ..options(
                bench,
                &self.rules,
                problem.defines,
                BuildKind::Ordinary,
                path,
            )
        };
        let source = (path.as_path(), edited.as_deref());
        CoveredProgram::build(source, &options, bench, &problem.streams, steps)
    }

    /// The build that shows a failure.
    pub fn exposing(
        job: Job<'a>,
        solution: Solution,
        exposure: &Exposure,
        rules: &LimitRules,
    ) -> Result<Result<Self, CompileFailure>> {
        let kind = exposure
            .garbage
            .map_or(job.plan.checks.main_build(), |_| BuildKind::Checked);
        let built = Self::build(job, solution, kind, rules.clone())?;
        Ok(built.map(|runner| Self {
            garbage: exposure.garbage,
            ..runner
        }))
    }

    /// The same, with the answers that the failure was held to.
    pub fn with_stand_in(self, exposure: &Exposure) -> Result<Option<Self>> {
        let (kind, solution, forgiven) = match &exposure.stand_in {
            None => return Ok(Some(self)),
            Some(StandIn::Ordinary) => (BuildKind::Ordinary, self.solution.clone(), &[][..]),
            Some(StandIn::Widened(lines)) => {
                (BuildKind::Widened, self.solution.as_edit(), &lines[..])
            }
        };
        let oracle = Self::build(self.job, solution, kind, self.rules.clone())?.ok();
        Ok(oracle.map(|oracle| {
            self.answered_by(Some(&oracle.forgiving(forgiven.iter().copied().collect())))
        }))
    }

    pub(super) fn exposure(&self) -> Exposure {
        let stand_in = self
            .oracle
            .as_ref()
            .map(|oracle| match oracle.program.built.kind {
                BuildKind::Widened => {
                    StandIn::Widened(oracle.forgiven_lines.iter().copied().collect())
                }
                _ => StandIn::Ordinary,
            });
        Exposure {
            garbage: self.garbage,
            stand_in,
        }
    }

    /// The same solution with one hash seed on every input, warm and fresh.
    pub(super) fn pinned_to(&self, variable: &str, seed: u32) -> Self {
        Self {
            program: Arc::new(self.program.with_variable(variable, &seed.to_string())),
            pinned_hash_seed: Some(seed),
            ..self.clone()
        }
    }

    pub fn with_garbage(&self, garbage: u8) -> Self {
        Self {
            garbage: Some(garbage),
            ..self.clone()
        }
    }

    pub(super) fn answered_by(&self, oracle: Option<&Self>) -> Self {
        Self {
            oracle: oracle.cloned().map(Arc::new),
            ..self.clone()
        }
    }

    pub(super) fn forgiving(&self, forgiven_lines: HashSet<Option<u32>>) -> Self {
        Self {
            forgiven_lines,
            ..self.clone()
        }
    }

    pub fn has_oracle(&self) -> bool {
        self.oracle.is_some()
    }

    /// Whether its failures are those that the plan's own cases can show.
    pub fn is_plain(&self) -> bool {
        self.garbage.is_none() && self.oracle.is_none()
    }

    /// The case with the answer that this runner is held to, if there is one.
    pub fn with_answer(&self, case: Case, patience: Patience) -> Result<Case> {
        match &self.oracle {
            Some(oracle) => oracle.as_answer(&case),
            None => Ok(Case {
                group: case.group,
                ..self
                    .job
                    .problem
                    .case_within(case.name, case.input, patience)?
            }),
        }
    }

    /// Spares [`Self::as_answer`] a second run of a case that has passed in a fresh process.
    pub(super) fn remember(&self, case: &Case, attempt: &Attempt) {
        if case.expected.is_none()
            && attempt.passed()
            && self.syntax.checking() == Checking::Everything
        {
            let digest = blake3::hash(case.input_bytes());
            self.outputs
                .lock()
                .insert(digest, attempt.run.stdout.clone());
        }
    }

    /// The case with this build's own output for its answer, or with none if that run goes wrong.
    pub(super) fn as_answer(&self, case: &Case) -> Result<Case> {
        let mut case = Case {
            expected: None,
            unmended: None,
            ..case.clone()
        };
        let is_sound = |attempt: &Attempt| {
            attempt.passed()
                && attempt
                    .sightings
                    .iter()
                    .all(|it| self.forgiven_lines.contains(&it.line))
        };
        let known = self
            .outputs
            .lock()
            .remove(&blake3::hash(case.input_bytes()));
        let output = match known {
            None => self
                .try_fresh(&case)?
                .filter(is_sound)
                .map(|attempt| attempt.run.stdout),
            known => known,
        };
        case.expected = output.map(|output| String::from_utf8_lossy(&output).into_owned());
        Ok(case)
    }

    /// An experiment in a fresh process. None if one of the problem's own programs fails in it.
    pub(super) fn try_fresh(&self, case: &Case) -> Result<Option<Attempt>> {
        unless_it_balks(self.run(
            case,
            Manner::experiment(Process::Fresh),
            Variation::default(),
        ))
    }

    pub(super) fn passes(&self, case: &Case) -> Result<bool> {
        Ok(self
            .try_fresh(case)?
            .is_some_and(|attempt| attempt.passed()))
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
        limits.cpu = manner.time_limit.unwrap_or(usual.cpu * factor);
        let manner = Manner {
            time_limit: Some(limits.cpu),
            ..manner
        };
        let seed = || variation.hash_seed.unwrap_or_else(|| self.hash_seed(case));
        let mut env = Vec::from_iter(
            self.hash_variable
                .map(|variable| (variable, seed().to_string())),
        );
        if let Some(garbage) = self.garbage {
            env.extend(
                self.syntax
                    .checked_environment(garbage, !variation.is_terse),
            );
        }
        let env: Vec<_> = env.iter().map(|(name, value)| (*name, &**value)).collect();
        let request = Request {
            env: &env,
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
        if let Some(write) = attempt.sighting(FindingKind::OutOfBoundsWrite) {
            attempt.cause = Some(Cause::Misstep(write.misstep.clone()));
            attempt.verdict = Verdict::RuntimeError;
        }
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
        let (built, mut sightings) = (&self.program.built, Vec::new());
        if !run.stderr.is_empty() {
            run.stderr = built.names.restore(&run.stderr);
            if let Some(text) = self.text.as_ref().filter(|_| built.is_sanitized()) {
                sightings = self.syntax.sightings(&run.stderr, text, &built.names);
            }
        }
        Attempt {
            sightings,
            ..Attempt::of(run, process, limits)
        }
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

pub(super) fn options(
    bench: &Workbench,
    rules: &LimitRules,
    defines: &'static [&'static str],
    kind: BuildKind,
    path: &Path,
) -> BuildOptions {
    BuildOptions {
        kind,
        is_local: bench.is_local,
        defines: if bench.is_local { &[] } else { defines },
        ..BuildOptions::new(rules.of_language(Syntax::of(path)), bench.reach.clone())
    }
}

/// A problem never promised that its own programs take every valid input and every output, so one
/// that fails in an experiment only rules that experiment out.
pub fn unless_it_balks<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        other => Ok(other.ok()),
    }
}
