//! One of a problem's own programs: its reference, generator, validator or checker.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::exec::{Ending, Limits, Request, Run};
use crate::input::schedule::Patience;
use crate::language::program::{Program, Reading, Settled, Steps, Streams, Tracer, Workbench};
use crate::language::symptoms::lost_a_thread;
use crate::language::{BuildOptions, Built};
use crate::model::Case;
use crate::problem::store::Store;

/// Of the input and of standard error, in the message about a fault.
const QUOTED: usize = 1000;
/// A brute force is slow by nature.
const LEAST_GENEROUS_TIME: Duration = Duration::from_secs(10);
const BRIEF_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

pub struct TrustedProgram {
    role: Role,
    options: BuildOptions,
    /// For each [`Patience`].
    programs: [Program; 2],
    runs: AtomicU64,
    /// Where an input that is too long to quote is saved.
    store: Store,
}

struct TrustedRun(Role, Run);

impl Reading for TrustedRun {
    fn is_routine(&self) -> bool {
        match self.0 {
            Role::Reference | Role::Generator => self.1.succeeded(),
            Role::Validator | Role::Checker | Role::Interactor => {
                matches!(self.1.ending, Ending::Exited(_))
            }
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let (one, other) = (&self.1, &other.1);
        (one.ending, &one.stdout, &one.fetched) == (other.ending, &other.stdout, &other.fetched)
    }
}

impl TrustedProgram {
    /// The most that one may print.
    pub const LARGEST_OUTPUT: Bytes = Bytes::mib(256);

    /// These programs are trusted more than candidates, and get more of everything.
    pub fn build(role: Role, path: &Path, bench: &Workbench) -> Result<Self> {
        let mut options: BuildOptions = bench.options.clone();
        let time = (options.limits.cpu * 10).max(LEAST_GENEROUS_TIME);
        let memory = options.limits.memory.max(Bytes::mib(2048));
        options.limits = Limits {
            scratch: Bytes::mib(1024),
            ..Limits::new(time, memory, Self::LARGEST_OUTPUT)
        };
        (options.quick_build, options.sanitize) = (role != Role::Reference, false);
        let name = format!("the {role} {}", path.display());
        let built = match bench.toolchains.build(path, &options) {
            Ok(Ok(built)) => Arc::new(built),
            Ok(Err(failure)) => {
                let output = text::start_of(&failure.output, 4 * QUOTED);
                return Err(Error::Judge(format!(
                    "{name} does not compile. {}\n{output}",
                    failure.cause.unwrap_or_default()
                )));
            }
            Err(Error::Judge(cause)) => return Err(Error::Judge(format!("{name}: {cause}"))),
            Err(Error::Usage(cause)) => return Err(Error::Usage(format!("{name}: {cause}"))),
            Err(error) => return Err(error),
        };
        let programs = [time, BRIEF_TIME].map(|cpu| {
            options.limits.cpu = cpu;
            Program::new(path, Arc::clone(&built), &options, bench)
        });
        Ok(Self {
            role,
            options,
            programs,
            runs: 0.into(),
            store: bench.store.clone(),
        })
    }

    pub fn built(&self) -> &Built {
        &self.programs[0].built
    }

    pub fn digest(&self) -> Key {
        self.built().digest(&self.options.reach.granted)
    }

    /// The same source with probes, under brief patience.
    pub fn tracer(
        &self,
        bench: &Workbench,
        streams: &Streams,
        first: &str,
    ) -> Result<Option<Tracer>> {
        Tracer::build(
            &self.programs[0].path,
            &self.options,
            bench,
            streams,
            Steps::Few,
            first,
        )
    }

    /// Under generous patience.
    pub fn program(&self) -> &Program {
        &self.programs[0]
    }

    pub fn run(&self, request: &Request<'_>, patience: Patience) -> Result<Run> {
        let program = &self.programs[patience as usize];
        let read = |run| TrustedRun(self.role, run);
        let settled = program.settle(
            self.runs.fetch_add(1, Relaxed),
            false,
            || Ok(program.warm(request)?.map(read)),
            || program.fresh(request, || false).map(read),
        )?;
        if matches!(settled, Settled::Overruled(_)) {
            self.programs.iter().for_each(Program::distrust_warm);
        }
        let (Settled::Warm(run) | Settled::Fresh(run) | Settled::Overruled(run)) = settled;
        Ok(run.1)
    }

    pub fn run_fresh(&self, request: &Request<'_>) -> Result<Run> {
        self.program().fresh(request, || false)
    }

    /// The error for a run that went wrong.
    pub fn fault(&self, run: &Run, input: Option<&str>) -> Error {
        let what = match run.ending {
            _ if lost_a_thread(run) => "failed: one of its threads crashed".to_owned(),
            Ending::Exited(_) | Ending::Signalled(_) => format!(
                "failed: it {}",
                run.ending.in_words(self.programs[0].limits())
            ),
            ending => ending.in_words(self.programs[0].limits()),
        };
        self.complaint(&what, &run.stderr, input)
    }

    /// `what` completes "the reference brute.py ...".
    pub fn complaint(&self, what: &str, stderr: &str, input: Option<&str>) -> Error {
        let path = &self.programs[0].path;
        let mut message = format!("the {} {} {what}", self.role, path.display());
        if let Some(input) = input {
            message += &format!(
                "\nOn this input:\n{}",
                text::start_of(input, QUOTED).trim_end()
            );
            let case = Case::new("", input.to_owned(), None);
            if let Some(Ok(path)) =
                (input.len() > QUOTED).then(|| self.store.save(path, "fault", &case))
            {
                message += &format!("\n… (all of it is in {})", path.display());
            }
        }
        if !stderr.trim().is_empty() {
            message += &format!(
                "\nIts standard error:\n{}",
                text::end_of(self.built().names.restore(stderr).trim_end(), QUOTED)
            );
        }
        Error::Judge(message)
    }

    /// The standard output of a run that must have succeeded.
    pub fn output_of(&self, run: Run, input: Option<&str>) -> Result<String> {
        if !run.succeeded() || lost_a_thread(&run) {
            return Err(self.fault(&run, input));
        }
        String::from_utf8(run.stdout)
            .map_err(|_| self.complaint("printed bytes that are not UTF-8", "", input))
    }
}
