//! One of a problem's own programs: its reference, generator, validator or checker.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::limits::{LimitRules, eased_for};
use super::store::Store;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::exec::{Ending, Excess, Request, Run};
use crate::input::schedule::Patience;
use crate::language::program::{
    CoveredProgram, Manner, Process, Program, Reading, Steps, Streams, Workbench,
};
use crate::language::symptoms::lost_a_thread;
use crate::language::{BuildOptions, Built};
use crate::model::Case;
use crate::model::note::Role;

/// Of the input and of standard error, in the message about a fault.
const QUOTED: usize = 1000;

/// What a problem's own programs are built with.
#[derive(Clone)]
pub struct Workshop {
    pub bench: Workbench,
    pub limits: LimitRules,
    pub defines: &'static [&'static str],
    /// Where an input that is too long to quote in an error is saved.
    pub store: Store,
}

pub struct TrustedProgram {
    role: Role,
    options: BuildOptions,
    program: Program,

    runs: AtomicU64,
    workshop: Workshop,
}

struct TrustedRun(Role, Run, Process);

impl Reading for TrustedRun {
    fn process(&self) -> Process {
        self.2
    }

    fn is_routine(&self) -> bool {
        match self.0 {
            Role::Reference | Role::Generator => self.1.succeeded(),
            Role::Validator | Role::Checker | Role::Interactor => {
                matches!(self.1.ending, Ending::Exited(_))
            }
        }
    }

    /// A warm host reports a time-out only where the run was hurried.
    fn was_given_up(&self) -> bool {
        self.1.ending == Ending::Exceeded(Excess::Cpu)
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let (one, other) = (&self.1, &other.1);
        (one.ending, &one.stdout, &one.fetched) == (other.ending, &other.stdout, &other.fetched)
    }
}

impl TrustedProgram {
    /// `adjust` says which files it may use.
    pub fn build(
        role: Role,
        path: &Path,
        workshop: &Workshop,
        adjust: impl FnOnce(&mut BuildOptions),
    ) -> Result<Self> {
        let Workshop { bench, limits, .. } = workshop;
        let mut options = BuildOptions {
            quick_build: role != Role::Reference,
            defines: workshop.defines,
            ..BuildOptions::new(limits.of_trusted(Patience::Generous), bench.reach.clone())
        };
        adjust(&mut options);
        let name = format!("the {} {}", role.name(), path.display());
        let built = match bench.build(path, None, &options) {
            Ok(Ok(built)) => built,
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
        options.limits = eased_for(&built, options.limits);
        Ok(Self {
            role,

            program: Program::new(path, built, &options, bench),
            options,
            runs: 0.into(),
            workshop: workshop.clone(),
        })
    }

    pub fn built(&self) -> &Built {
        &self.program.built
    }

    pub fn digest(&self) -> Key {
        self.built().digest(&self.options.reach.granted)
    }

    /// The same source with coverage, under brief patience.
    pub fn covered(&self, streams: &Streams, first: &str) -> Result<Option<CoveredProgram>> {
        let mut options = self.options.clone();
        options.limits.cpu = self.time_under(Patience::Brief);
        let (source, bench) = ((&*self.program.path, None), &self.workshop.bench);
        let covered = CoveredProgram::build(source, &options, bench, streams, Steps::Few)?;
        covered.map_or(Ok(None), |covered| covered.tried_on(first))
    }

    fn time_under(&self, patience: Patience) -> Duration {
        eased_for(self.built(), self.workshop.limits.of_trusted(patience)).cpu
    }

    /// Under generous patience.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Its time is the least of the warm run's and the fresh one's, so that a spot check does not make
    /// an input look hard.
    pub fn run(&self, request: &Request<'_>, patience: Patience) -> Result<Run> {
        let request = &Request {
            is_hurried: patience == Patience::Scant,
            ..*request
        };
        let least = Cell::new(Duration::MAX);
        let run = |process| {
            let manner = Manner {
                time_limit: (patience != Patience::Generous).then(|| self.time_under(patience)),
                ..Manner::experiment(process)
            };
            let (run, process) = self.program.run(request, manner)?;
            least.set(least.get().min(run.time));
            Ok(TrustedRun(self.role, run, process))
        };
        // The first run of a reference is warm too, since sizes are chosen by its time.
        let turn = self.runs.fetch_add(1, Relaxed) + u64::from(self.role == Role::Reference);
        let run = self.program.settle(turn, false, run)?.reading.1;
        Ok(Run {
            time: least.get(),
            ..run
        })
    }

    /// The error for a run that went wrong.
    pub fn fault(&self, run: &Run, input: Option<&str>) -> Error {
        let what = match run.ending {
            _ if lost_a_thread(run) => "failed: one of its threads crashed".to_owned(),
            Ending::Exited(_) | Ending::Signalled(_) => {
                format!("failed: it {}", run.ending.in_words(&self.program.limits()))
            }
            ending => ending.in_words(&self.program.limits()),
        };
        self.complaint(&what, &run.stderr, input)
    }

    /// `what` completes "the reference brute.py ...".
    pub fn complaint(&self, what: &str, stderr: &str, input: Option<&str>) -> Error {
        let path = &self.program.path;
        let mut message = format!("the {} {} {what}", self.role.name(), path.display());
        if let Some(input) = input {
            message += &format!(
                "\nOn this input:\n{}",
                text::start_of(input, QUOTED).trim_end()
            );
            let case = Case::new("", input.to_owned(), None);
            if let Some(Ok(path)) =
                (input.len() > QUOTED).then(|| self.workshop.store.save(path, "fault", &case))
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

    /// As [`Self::output_of`], for what need not be text.
    pub fn bytes_of(&self, run: Run, input: Option<&str>) -> Result<Vec<u8>> {
        if !run.succeeded() || lost_a_thread(&run) {
            return Err(self.fault(&run, input));
        }
        Ok(self.program.decode(run.stdout, ""))
    }

    /// The standard output of a run that must have succeeded.
    pub fn output_of(&self, run: Run, input: Option<&str>) -> Result<String> {
        String::from_utf8(self.bytes_of(run, input)?)
            .map_err(|_| self.complaint("printed bytes that are not UTF-8", "", input))
    }
}
