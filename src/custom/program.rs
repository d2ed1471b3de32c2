//! One of a problem's own programs: its reference, generator, validator or checker.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::cache::Key;
use crate::error::{Error, Result};
use crate::exec::{Ending, Executor, Limits, Request, Run, Setup};
use crate::language::symptoms::lost_a_thread;
use crate::language::{BuildOptions, Built, FileInput, Reach, Toolchains};
use crate::text;
use crate::trial::saved::Store;
use crate::trial::{Cores, locked};
use crate::units::Bytes;

/// Of the input and of standard error, in the message about a fault.
const QUOTED: usize = 1000;
/// A brute force is slow by nature.
const LEAST_GENEROUS_TIME: Duration = Duration::from_secs(10);
const BRIEF_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Generous,
    /// For finding out whether it keeps up.
    Brief,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
        })
    }
}

pub struct ProblemProgram {
    role: Role,
    path: PathBuf,
    built: Built,
    granted: Vec<PathBuf>,
    /// Shared with the candidates, so that one can be timed with nothing else running.
    cores: Arc<Cores>,
    /// For each [`Patience`]: the setup, and the executors that no thread is using.
    pools: [(Arc<Setup>, Mutex<Vec<Executor>>); 2],
    runs: AtomicU64,
    trusts_warm: AtomicBool,
    /// Where an input that is too long to quote is saved.
    store: Store,
}

impl ProblemProgram {
    /// `order` is the candidates'. These programs are trusted more, and get more of everything.
    pub fn build(
        role: Role,
        path: &Path,
        toolchains: &Toolchains,
        order: &BuildOptions,
        store: &Store,
        cores: &Arc<Cores>,
    ) -> Result<Self> {
        let time = (order.limits.cpu * 10).max(LEAST_GENEROUS_TIME);
        let mut order = BuildOptions {
            limits: Limits {
                scratch: Bytes::mib(1024),
                ..Limits::new(
                    time,
                    order.limits.memory.max(Bytes::mib(2048)),
                    super::LARGEST_FILE,
                )
            },
            reach: Reach {
                unbounded: true,
                ..order.reach.clone()
            },
            sanitize: false,
        };
        let name = format!("the {role} {}", path.display());
        let built = match toolchains.build(path, &order) {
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
        let pools = [time, BRIEF_TIME].map(|cpu| {
            order.limits.cpu = cpu;
            (toolchains.setup(&built, &order), Mutex::default())
        });
        Ok(Self {
            role,
            path: path.to_owned(),
            built,
            granted: order.reach.granted,
            cores: Arc::clone(cores),
            pools,
            runs: 0.into(),
            trusts_warm: true.into(),
            store: store.clone(),
        })
    }

    pub fn digest(&self) -> Key {
        self.built.digest(&self.granted)
    }

    /// The line that may read the input from a file.
    pub fn file_input(&self) -> Option<&FileInput> {
        self.built.file_input.as_ref()
    }

    pub fn run(&self, request: &Request<'_>, patience: Patience) -> Result<Run> {
        self.with_executor(patience, |executor| self.run_on(executor, request))
    }

    pub fn run_fresh(&self, request: &Request<'_>) -> Result<Run> {
        self.with_executor(Patience::Generous, |executor| executor.fresh(request))
    }

    fn with_executor(
        &self,
        patience: Patience,
        run: impl FnOnce(&mut Executor) -> Result<Run>,
    ) -> Result<Run> {
        let (setup, idle) = &self.pools[patience as usize];
        let mut executor = locked(idle)
            .pop()
            .unwrap_or_else(|| Executor::new(Arc::clone(setup)));
        let run = self.cores.beside_others(|| run(&mut executor)).0?;
        locked(idle).push(executor);
        Ok(run)
    }

    /// Warm where it can, under the same rule as candidates: a fresh process is the truth.
    fn run_on(&self, executor: &mut Executor, request: &Request<'_>) -> Result<Run> {
        let turn = self.runs.fetch_add(1, Relaxed);
        let warm = if turn > 0 && self.trusts_warm.load(Relaxed) {
            executor.warm(request)?
        } else {
            None
        };
        let is_routine = |run: &Run| match self.role {
            Role::Reference | Role::Generator => run.succeeded(),
            Role::Validator | Role::Checker => matches!(run.ending, Ending::Exited(_)),
        };
        match warm {
            Some(warm) if is_routine(&warm) && !turn.is_power_of_two() => Ok(warm),
            _ => {
                let fresh = executor.fresh(request)?;
                if warm.is_some_and(|warm| {
                    (warm.ending, &warm.stdout) != (fresh.ending, &fresh.stdout)
                }) {
                    self.trusts_warm.store(false, Relaxed);
                }
                Ok(fresh)
            }
        }
    }

    /// The error for a run that went wrong.
    pub fn fault(&self, run: &Run, input: Option<&str>) -> Error {
        let what = match run.ending {
            _ if lost_a_thread(run) => "failed: one of its threads crashed".to_owned(),
            Ending::Exited(_) | Ending::Signalled(_) => format!(
                "failed: it {}",
                run.ending.in_words(&self.pools[0].0.limits)
            ),
            ending => ending.in_words(&self.pools[0].0.limits),
        };
        self.complaint(&what, &run.stderr, input)
    }

    /// `what` completes "the reference brute.py ...".
    pub fn complaint(&self, what: &str, stderr: &str, input: Option<&str>) -> Error {
        let mut message = format!("the {} {} {what}", self.role, self.path.display());
        if let Some(input) = input {
            message += &format!(
                "\nOn this input:\n{}",
                text::start_of(input, QUOTED).trim_end()
            );
            let case = crate::model::Case {
                name: String::new(),
                input: input.to_owned(),
                expected: String::new(),
            };
            if let Some(Ok(path)) =
                (input.len() > QUOTED).then(|| self.store.save(&self.path, "fault", &case))
            {
                message += &format!("\n… (all of it is in {})", path.display());
            }
        }
        if !stderr.trim().is_empty() {
            message += &format!(
                "\nIts standard error:\n{}",
                text::end_of(self.built.names.restore(stderr).trim_end(), QUOTED)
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
