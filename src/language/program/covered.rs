//! A program built with coverage, to see what it does on an input. It only guides: no verdict
//! rests on it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Manner, Process, Program, Streams, Workbench};
use crate::base::budget::search::TRY_TIME;
use crate::base::error::{Error, Result};
use crate::exec::Request;
use crate::language::coverage::{self, Counter, Instrumented, Purpose};
use crate::language::operands::Operands;
use crate::language::{BuildKind, BuildOptions, Syntax, compiled_text};

/// What a program printed, and how often it passed each of its counters.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    pub output: String,
    /// Empty where that cannot be seen.
    pub hits: Vec<u64>,
    pub counters: Arc<[Counter]>,
    pub operands: Vec<Operands>,
    /// About what its steps take, reckoned from their number so that every machine agrees.
    pub cost: Duration,
    /// What the run really took.
    pub time: Duration,
}

/// How far a run may go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// Some milliseconds' worth, counted so that every machine stops at the same place.
    Few,
    Unlimited,
}

pub struct CoveredProgram {
    program: Program,
    instrumented: Instrumented,
    streams: Streams,
    steps_a_second: u64,
    time_limit: Option<Duration>,
}

impl CoveredProgram {
    /// None where the source cannot be instrumented.
    pub fn build(
        (path, edited): (&Path, Option<&str>),
        options: &BuildOptions,
        bench: &Workbench,
        streams: &Streams,
        steps: Steps,
    ) -> Result<Option<Self>> {
        let syntax = Syntax::of(path);
        let read = || syntax.is_editable().then(|| compiled_text(path).ok())?;
        let Some(source) = edited.map(str::to_owned).or_else(read) else {
            return Ok(None);
        };
        let (budget, purposes) = match steps {
            // What the text shows of types is a guess, so the compiler may refuse to record operands.
            Steps::Few => (
                Some(syntax.few_steps()),
                &[Purpose::Watching, Purpose::Counting][..],
            ),
            Steps::Unlimited => (None, &[Purpose::Counting][..]),
        };
        let options = BuildOptions {
            kind: BuildKind::Ordinary,
            quick_build: steps == Steps::Few,
            ..options.clone()
        };
        for instrumented in purposes
            .iter()
            .filter_map(|&it| coverage::instrument_for(&source, syntax, budget, it))
        {
            let built = match bench.build(path, Some(&instrumented.text), &options) {
                Ok(Ok(built)) => built,
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                _ => continue,
            };
            return Ok(Some(Self {
                program: Program::new(path, built, &options, bench),
                instrumented,
                streams: streams.clone(),
                steps_a_second: syntax.most_steps(),
                time_limit: (steps == Steps::Few).then_some(TRY_TIME.min(options.limits.cpu)),
            }));
        }
        Ok(None)
    }

    /// None if it does not end well even on this small input.
    pub fn tried_on(self, input: &str) -> Result<Option<Self>> {
        Ok(self.coverage(input)?.map(|_| self))
    }

    /// None where it did not end well, or not within its steps.
    pub fn coverage(&self, input: &str) -> Result<Option<Coverage>> {
        let request = Request {
            is_hurried: self.time_limit.is_some(),
            ..Request::default()
        };
        let (run, _) = self
            .streams
            .request(input.as_bytes(), &request, |request| {
                self.program.run(
                    request,
                    Manner {
                        time_limit: self.time_limit,
                        ..Manner::experiment(Process::Warm)
                    },
                )
            })?;
        let counts = self.instrumented.counts(&run.stderr);
        let counts = counts.filter(|counts| run.succeeded() && !counts.cut_off);
        let output = run.fetched.unwrap_or(run.stdout);
        Ok(counts.map(|counts| Coverage {
            output: String::from_utf8_lossy(&output).into_owned(),
            cost: Duration::from_secs_f64(counts.steps() as f64 / self.steps_a_second as f64),
            hits: counts.hits,
            counters: Arc::clone(&self.instrumented.counters),
            time: run.time,
            operands: self.instrumented.operands(&run.stderr),
        }))
    }
}
