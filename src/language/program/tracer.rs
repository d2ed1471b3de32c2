//! A program built with probes, to see what it does on an input. It only guides: no verdict
//! rests on it.

use std::path::Path;
use std::sync::Arc;

use super::{Program, Streams, Workbench};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::exec::{Request, Run};
use crate::language::coverage::{self, Counts, Instrumented};
use crate::language::{Build, BuildOptions, Syntax};

const LARGEST_SOURCE: Bytes = Bytes::mib(1);

/// What a program printed, and how often it passed each of its probes.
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
    probed: Instrumented,
    streams: Streams,
}

impl Tracer {
    /// None where the source takes no probes, or with them does not get through the `first` input.
    pub fn build(
        path: &Path,
        options: &BuildOptions,
        bench: &Workbench,
        streams: &Streams,
        steps: Steps,
        first: &str,
    ) -> Result<Option<Self>> {
        let syntax = Syntax::of(path);
        let few = syntax.few_steps();
        let source = text::read(path, LARGEST_SOURCE).ok();
        let budget = (steps == Steps::Few).then_some(few);
        let Some(probed) = source.and_then(|source| coverage::instrument(&source, syntax, budget))
        else {
            return Ok(None);
        };
        let options = BuildOptions {
            sanitize: false,
            quick_build: steps == Steps::Few,
            ..options.clone()
        };
        let build = || bench.build_variant(path, probed.text.clone(), &options);
        let built = match bench.cores.beside_others(build).0 {
            Ok(Ok(built)) => Arc::new(built),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            _ => return Ok(None),
        };
        let tracer = Self {
            program: Program::new(path, built, &options, bench),
            probed,
            streams: streams.clone(),
        };
        let works = tracer.trace(first)?.is_some();
        Ok(works.then_some(tracer))
    }

    /// None where it did not end well, or not within its steps.
    pub fn trace(&self, input: &str) -> Result<Option<Trace>> {
        let (run, counts) = self.run(input)?;
        let counts = counts.filter(|counts| run.succeeded() && !counts.cut_off);
        let output = self
            .streams
            .output_file
            .as_ref()
            .and(run.fetched)
            .unwrap_or(run.stdout);
        Ok(counts.map(|counts| Trace {
            output: String::from_utf8_lossy(&output).into_owned(),
            hits: counts.hits,
        }))
    }

    fn run(&self, input: &str) -> Result<(Run, Option<Counts>)> {
        let run = self
            .streams
            .request(input, &Request::default(), |request| {
                self.program.quickly(request)
            })?;
        let counts = self.probed.counts(&run.stderr);
        Ok((run, counts))
    }
}

impl Workbench {
    /// Builds `text` in the way in which the file at `path` is built, whose own build is cached.
    pub fn build_variant(
        &self,
        path: &Path,
        text: String,
        options: &BuildOptions,
    ) -> Result<Build> {
        let as_judged = BuildOptions {
            sanitize: options.sanitize && self.options.sanitize,
            ..options.clone()
        };
        match self.toolchains.build(path, &as_judged)? {
            Ok(original) => self
                .toolchains
                .build_variant(&original, path, text, options),
            failed => Ok(failed),
        }
    }
}
