//! Runs a built program, and holds the one rule for warm runs against fresh processes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::Duration;

use parking_lot::Mutex;

use super::Workbench;
use crate::base::budget::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::parallel::Cores;
use crate::base::text;
use crate::exec::{self, Conversation, Ending, Excess, Executor, Limits, Request, Run, Setup};
use crate::language::{BuildOptions, Built};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Process {
    /// In a host that stays alive. Where there is none, or it cannot tell, a fresh process runs.
    Warm,
    Fresh,
}

/// How one run is made.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    pub process: Process,
    /// In place of the time limit that the program was built under.
    pub time_limit: Option<Duration>,
    /// Asked after a time-out beside other processes, which share the caches and may have caused
    /// it. If a verdict would rest on the run, it is made again alone.
    pub is_decisive: &'a dyn Fn() -> bool,
}

impl Manner<'_> {
    /// For a run on which no verdict rests.
    pub fn experiment(process: Process) -> Self {
        Self {
            process,
            time_limit: None,
            is_decisive: &|| false,
        }
    }

    pub fn decisive() -> Self {
        Self {
            is_decisive: &|| true,
            ..Self::experiment(Process::Fresh)
        }
    }
}

/// What a caller makes of a run.
pub trait Reading {
    fn process(&self) -> Process;

    /// Whether a warm run that ends so may stand alone.
    fn is_routine(&self) -> bool;

    fn agrees_with(&self, other: &Self) -> bool;

    /// Whether it was stopped early on purpose, so that there is nothing to check.
    fn was_given_up(&self) -> bool {
        false
    }
}

/// A reading that stands.
pub struct Settled<R> {
    pub reading: R,
    /// A warm run was made first, and whether it agreed. If not, earlier warm runs are in doubt.
    pub warm_agreed: Option<bool>,
}

pub struct Program {
    /// As the user gave it.
    pub path: PathBuf,
    pub built: Arc<Built>,
    setup: Setup,
    cores: Arc<Cores>,
    idle: Mutex<Vec<IdleExecutor>>,
    trusts_warm: AtomicBool,
}

struct IdleExecutor {
    time_limit: Duration,
    last_thread: ThreadId,
    executor: Executor,
}

impl Program {
    pub fn new(path: &Path, built: Built, options: &BuildOptions, bench: &Workbench) -> Self {
        let setup = bench.toolchains.setup(&built, options);
        Self {
            path: path.to_owned(),
            built: Arc::new(built),
            trusts_warm: setup.program.warm.is_some().into(),
            setup,
            cores: Arc::clone(&bench.cores),
            idle: Mutex::default(),
        }
    }

    /// The same program with this in its environment, warm and fresh.
    pub fn with_variable(&self, name: &str, value: &str) -> Self {
        let mut setup = self.setup.clone();
        for launch in (setup.program.warm.iter_mut()).chain([&mut setup.program.fresh]) {
            launch.env.push((name.into(), value.into()));
        }
        Self {
            path: self.path.clone(),
            built: Arc::clone(&self.built),
            setup,
            cores: Arc::clone(&self.cores),
            idle: Mutex::default(),
            trusts_warm: self.trusts_warm().into(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.setup.limits
    }

    pub fn trusts_warm(&self) -> bool {
        self.trusts_warm.load(SeqCst)
    }

    pub fn distrust_warm(&self) {
        self.trusts_warm.store(false, SeqCst);
    }

    /// The run, and the kind of process that made it.
    pub fn run(&self, request: &Request<'_>, manner: Manner<'_>) -> Result<(Run, Process)> {
        // The input must be in the encoding of the literals that it is compared with.
        let recoded = self.built.string_encoding.and_then(|encoding| {
            let (bytes, _, lost_letters) = encoding.encode(str::from_utf8(request.stdin).ok()?);
            (!lost_letters).then_some(bytes)
        });
        let request = &Request {
            stdin: recoded.as_deref().unwrap_or(request.stdin),
            ..*request
        };
        let time_limit = manner.time_limit.unwrap_or(self.limits().cpu);
        if manner.process == Process::Warm && self.trusts_warm() {
            // A host hands over to a fresh process near its limit, so a longer one needs no new host.
            let warm = self.with_executor(time_limit.min(self.limits().cpu), |executor| {
                self.cores.shared(|| executor.warm(request)).0
            })?;
            if let Some(run) = warm {
                Meter::charge(run.time + cost::RUN);
                return Ok((run, Process::Warm));
            }
        }
        let run = self.with_executor(time_limit, |executor| {
            self.timed_fairly(manner, || executor.fresh(request), |run| run)
        })?;
        Ok((run, Process::Fresh))
    }

    /// What it printed, as UTF-8. The `answer`, if there is one, says which letters were meant.
    pub fn decode(&self, output: Vec<u8>, answer: &str) -> Vec<u8> {
        match self.built.string_encoding {
            Some(encoding) => text::decode_like(&output, answer, encoding).into_bytes(),
            None => output,
        }
    }

    /// A fresh process is the truth. A warm run stands only if it is routine, and not one of the
    /// spot checks, which fall on every `turn` that is a power of four and wherever the caller
    /// `insists`. Once the two have disagreed, the program is never run warm again.
    pub fn settle<R: Reading>(
        &self,
        turn: u64,
        insists: bool,
        run: impl Fn(Process) -> Result<R>,
    ) -> Result<Settled<R>> {
        // The first turn runs only fresh, so a program that fails it never pays for a host.
        let first = run(if turn > 0 {
            Process::Warm
        } else {
            Process::Fresh
        })?;
        let is_warm = first.process() == Process::Warm;
        if !is_warm
            || first.was_given_up()
            || first.is_routine()
                && !insists
                && !(turn.is_power_of_two() && turn.ilog2().is_multiple_of(2))
        {
            return Ok(Settled {
                reading: first,
                warm_agreed: is_warm.then_some(true),
            });
        }
        let fresh = run(Process::Fresh)?;
        let agrees = first.agrees_with(&fresh);
        self.trusts_warm.fetch_and(agrees, SeqCst);
        Ok(Settled {
            reading: fresh,
            warm_agreed: Some(agrees),
        })
    }

    /// Both run fresh. `right` is the interactor's exit code for a right answer.
    pub fn converse(
        &self,
        request: &Request<'_>,
        manner: Manner<'_>,
        interactor: &Self,
        its_request: &Request<'_>,
        right: i32,
    ) -> Result<Conversation> {
        self.with_executor(manner.time_limit.unwrap_or(self.limits().cpu), |own| {
            interactor.with_executor(interactor.limits().cpu, |other| {
                let converse = || exec::converse(own, request, other, its_request, right);
                self.timed_fairly(manner, converse, |conversation| &conversation.candidate)
            })
        })
    }

    fn timed_fairly<T>(
        &self,
        manner: Manner<'_>,
        mut start: impl FnMut() -> Result<T>,
        own_run: impl Fn(&T) -> &Run,
    ) -> Result<T> {
        let limits = self.limits();
        let was_slow = |run: &Run| match run.ending {
            _ if run.memory > Some(limits.memory) => false,
            Ending::Exceeded(excess) => excess == Excess::Cpu,
            _ => run.time > manner.time_limit.unwrap_or(limits.cpu),
        };
        let outcome = match self.cores.shared(&mut start) {
            (Ok(outcome), true) if was_slow(own_run(&outcome)) && (manner.is_decisive)() => {
                self.cores.exclusive(start)?
            }
            (outcome, _) => outcome?,
        };
        Meter::charge(own_run(&outcome).time + cost::RUN);
        Ok(outcome)
    }

    /// A thread gets its own executor back where it can, whose processes are still on its core.
    fn with_executor<T>(
        &self,
        time_limit: Duration,
        work: impl FnOnce(&mut Executor) -> Result<T>,
    ) -> Result<T> {
        let last_thread = thread::current().id();
        let kept = {
            let mut idle = self.idle.lock();
            let fitting = (0..idle.len()).filter(|&place| idle[place].time_limit == time_limit);
            let best = fitting.max_by_key(|&place| idle[place].last_thread == last_thread);
            best.map(|place| idle.remove(place).executor)
        };
        let mut executor = kept.unwrap_or_else(|| {
            let mut setup = self.setup.clone();
            setup.limits.cpu = time_limit;
            Executor::new(Arc::new(setup))
        });
        let outcome = work(&mut executor)?;
        self.idle.lock().push(IdleExecutor {
            time_limit,
            last_thread,
            executor,
        });
        Ok(outcome)
    }
}
