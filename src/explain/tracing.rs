//! Traces a program on an input, and compares traces.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::base::budget::study::TRACE_STEPS;
use crate::base::error::Result;
use crate::engine::{Job, Runner, Solution};
use crate::exec::Request;
use crate::language::program::{Manner, Process};
use crate::language::trace::{self, Detail};
use crate::language::{BuildKind, Syntax};
use crate::model::Trace;
use crate::problem::Comparison;

pub struct Tracer<'a> {
    pub(super) runner: Runner<'a>,
    pub detail: Detail,
    /// In place of the generous limit that a trace has.
    pub time_limit: Option<Duration>,
}

impl<'a> Tracer<'a> {
    /// None for a language that cannot be traced, and for a program that cannot run alone.
    pub fn build(job: Job<'a>, solution: &Solution) -> Result<Option<Self>> {
        let Some(text) = solution.text().filter(|_| job.problem.interactor.is_none()) else {
            return Ok(None);
        };
        for detail in [Detail::Values, Detail::Lines] {
            let Some(traced) =
                trace::instrument(&text, Syntax::of(&solution.path), TRACE_STEPS, detail)
            else {
                break;
            };
            match Runner::build(
                job,
                solution.with_text(&traced),
                BuildKind::Ordinary,
                job.problem.limits.for_tracing(),
            )? {
                Ok(runner) => {
                    return Ok(Some(Self {
                        runner,
                        detail,
                        time_limit: None,
                    }));
                }
                Err(failure) => {
                    log::info!("the traced program does not compile:\n{}", failure.output)
                }
            }
        }
        Ok(None)
    }

    pub fn trace(&self, input: &str) -> Result<Trace> {
        let Runner {
            job,
            program,
            hash_variable,
            ..
        } = &self.runner;
        let seed = self
            .runner
            .hash_seed(&crate::model::Case::new("", input.to_owned(), None))
            .to_string();
        let env = Vec::from_iter(hash_variable.map(|variable| (variable, &*seed)));
        let start = |request: &Request<'_>| {
            program.run(
                request,
                Manner {
                    time_limit: self.time_limit,
                    ..Manner::experiment(Process::Fresh)
                },
            )
        };
        let (run, _) = job.problem.streams.request(
            input.as_bytes(),
            &Request {
                env: &env,
                ..Request::default()
            },
            start,
        )?;
        Ok(trace::parse(&run.stdout))
    }
}

/// The last step that two runs have in common, unless they pass the same lines throughout.
pub fn parting(one: &Trace, other: &Trace) -> Option<usize> {
    let common = one
        .steps
        .iter()
        .zip(&other.steps)
        .take_while(|(one, other)| one.line == other.line)
        .count();
    let goes_on = one.steps.len() != common && !other.is_cut_off
        || other.steps.len() != common && !one.is_cut_off;
    common.checked_sub(1).filter(|_| goes_on)
}

/// The step that prints the first token which differs from the answer, with both tokens.
pub fn first_wrong_token(
    trace: &Trace,
    expected: &str,
    comparison: &Comparison,
) -> Option<(usize, [Option<String>; 2])> {
    let output: String = trace.steps.iter().map(|step| &*step.printed).collect();
    let is_right =
        |printed: &str, right: &str| comparison.accepts(right.as_bytes(), printed.as_bytes());
    let right = output
        .split_whitespace()
        .zip(expected.split_whitespace())
        .take_while(|(one, other)| is_right(one, other))
        .count();
    let tokens = [
        output.split_whitespace().nth(right),
        expected.split_whitespace().nth(right),
    ];
    let step = match tokens {
        [Some(token), _] => {
            let mut left = (token.as_ptr().addr() - output.as_ptr().addr()) as isize;
            trace.steps.iter().position(|step| {
                left -= step.printed.len() as isize;
                left < 0
            })
        }
        [None, Some(_)] if !trace.is_cut_off => trace.steps.len().checked_sub(1),
        [None, _] => None,
    };
    Some((step?, tokens.map(|token| token.map(str::to_owned))))
}

/// The line of a loop that the run keeps coming back to with every variable as it was before.
pub fn cycle(trace: &Trace, is_a_loop: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut state, mut seen, mut repeats) = (BTreeMap::new(), HashSet::new(), Vec::new());
    for (place, step) in trace.steps.iter().enumerate().filter(|_| trace.is_cut_off) {
        for binding in &step.bindings {
            // What is not shown may be what changes.
            if !binding.value.is_whole() {
                return None;
            }
            let mut hasher = DefaultHasher::new();
            binding.value.hash(&mut hasher);
            state.insert(&binding.name, hasher.finish());
        }
        if place > trace.steps.len() / 2 && is_a_loop(step.line) && !step.is_resumed {
            repeats.push((
                step.line,
                !seen.insert((step.line, step.call, state.clone())),
            ));
        }
    }
    // Every late round must repeat an earlier one, since a few do so by chance.
    let (_, last) = repeats.split_at(repeats.len() / 2);
    (!state.is_empty() && last.iter().all(|(_, is_repeat)| *is_repeat))
        .then(|| last.iter().map(|(line, _)| *line).min())?
}
