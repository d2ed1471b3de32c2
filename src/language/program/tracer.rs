//! A program built with coverage, to see what it does on an input. It only guides: no verdict
//! rests on it.

use std::path::Path;

use super::{Manner, Process, Program, Streams, Workbench};
use crate::base::error::{Error, Result};
use crate::exec::Request;
use crate::language::coverage::{self, Instrumented};
use crate::language::{BuildKind, BuildOptions, Syntax, compiled_text};

/// What a program printed, and how often it passed each of its counters.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub output: String,
    /// Empty where that cannot be seen.
    pub hits: Vec<u64>,
}

/// How far a run may go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// Some milliseconds' worth, counted so that every machine stops at the same place.
    Few,
    Unlimited,
}

pub struct Tracer {
    program: Program,
    instrumented: Instrumented,
    streams: Streams,
}

impl Tracer {
    /// None where the source cannot be instrumented, or then fails on the `first` input.
    pub fn build(
        (path, edited): (&Path, Option<&str>),
        options: &BuildOptions,
        bench: &Workbench,
        streams: &Streams,
        steps: Steps,
        first: &str,
    ) -> Result<Option<Self>> {
        let syntax = Syntax::of(path);
        let read = || syntax.is_editable().then(|| compiled_text(path).ok())?;
        let budget = (steps == Steps::Few).then(|| syntax.few_steps());
        let instrument = |source: String| coverage::instrument(&source, syntax, budget);
        let Some(instrumented) = edited.map(str::to_owned).or_else(read).and_then(instrument)
        else {
            return Ok(None);
        };
        let options = BuildOptions {
            kind: BuildKind::Ordinary,
            quick_build: steps == Steps::Few,
            ..options.clone()
        };
        let built = match bench.build(path, Some(&instrumented.text), &options) {
            Ok(Ok(built)) => built,
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            _ => return Ok(None),
        };
        let tracer = Self {
            program: Program::new(path, built, &options, bench),
            instrumented,
            streams: streams.clone(),
        };
        let works = tracer.trace(first)?.is_some();
        Ok(works.then_some(tracer))
    }

    /// None where it did not end well, or not within its steps.
    pub fn trace(&self, input: &str) -> Result<Option<Trace>> {
        let (run, _) = self
            .streams
            .request(input.as_bytes(), &Request::default(), |request| {
                self.program.run(request, Manner::experiment(Process::Warm))
            })?;
        let counts = self.instrumented.counts(&run.stderr);
        let counts = counts.filter(|counts| run.succeeded() && !counts.cut_off);
        let output = run.fetched.unwrap_or(run.stdout);
        Ok(counts.map(|counts| Trace {
            output: String::from_utf8_lossy(&output).into_owned(),
            hits: counts.hits,
        }))
    }
}
