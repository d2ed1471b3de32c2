//! A built program, and the one rule for warm against fresh. Candidates and a problem's own
//! programs alike.

mod cores;
mod streams;
mod tracer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, ThreadId};

use parking_lot::Mutex;

use crate::base::error::Result;
use crate::exec::{self, Conversation, Ending, Excess, Executor, Limits, Request, Run, Setup};
use crate::language::{BuildOptions, Built, Toolchains};
use crate::problem::store::Store;
pub use cores::Cores;
pub use streams::Streams;
pub use tracer::{Steps, Trace, Tracer};

/// What all the programs of a command are built and run with.
#[derive(Clone)]
pub struct Workbench {
    pub toolchains: Arc<Toolchains>,
    /// The candidates'.
    pub options: BuildOptions,
    pub cores: Arc<Cores>,
    pub store: Store,
}

/// What a caller makes of a run.
pub trait Reading {
    /// Whether a warm run that ends so may stand alone.
    fn is_routine(&self) -> bool;

    fn agrees_with(&self, other: &Self) -> bool;
}

/// A reading that stands, and where it came from.
pub enum Settled<R> {
    Warm(R),
    Fresh(R),
    /// From a fresh process, after a warm run that said otherwise. Earlier warm runs are in doubt.
    Overruled(R),
}

pub struct Program {
    /// As the user gave it.
    pub path: PathBuf,
    pub built: Arc<Built>,
    setup: Arc<Setup>,
    cores: Arc<Cores>,
    /// The executors that are not in use, each with the thread that had it last.
    idle: Mutex<Vec<(ThreadId, Executor)>>,
    trusts_warm: AtomicBool,
}

impl Program {
    pub fn new(path: &Path, built: Arc<Built>, options: &BuildOptions, bench: &Workbench) -> Self {
        let setup = bench.toolchains.setup(&built, options);
        Self {
            path: path.to_owned(),
            built,
            trusts_warm: setup.program.warm.is_some().into(),
            setup,
            cores: Arc::clone(&bench.cores),
            idle: Mutex::default(),
        }
    }

    /// The same program with this in its environment, warm and fresh.
    pub fn with_variable(&self, name: &str, value: &str) -> Self {
        let mut setup = Setup::clone(&self.setup);
        for launch in setup
            .program
            .warm
            .iter_mut()
            .chain([&mut setup.program.fresh])
        {
            launch.env.push((name.into(), value.into()));
        }
        self.under(setup)
    }

    /// The same program with so many times its time limit.
    pub fn with_more_time(&self, factor: u32) -> Self {
        let mut setup = Setup::clone(&self.setup);
        setup.limits.cpu *= factor;
        self.under(setup)
    }

    fn under(&self, setup: Setup) -> Self {
        Self {
            path: self.path.clone(),
            built: Arc::clone(&self.built),
            setup: Arc::new(setup),
            cores: Arc::clone(&self.cores),
            idle: Mutex::default(),
            trusts_warm: self.trusts_warm().into(),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.setup.limits
    }

    pub fn trusts_warm(&self) -> bool {
        self.trusts_warm.load(SeqCst)
    }

    pub fn distrust_warm(&self) {
        self.trusts_warm.store(false, SeqCst);
    }

    /// The rule: a fresh process is the truth. A warm run stands only if it is routine, and not
    /// one of the spot checks, which fall on every `turn` that is a power of two and wherever the
    /// caller `insists`. Once the two have disagreed, the program is never run warm again.
    pub fn settle<R: Reading>(
        &self,
        turn: u64,
        insists: bool,
        warm: impl FnOnce() -> Result<Option<R>>,
        fresh: impl FnOnce() -> Result<R>,
    ) -> Result<Settled<R>> {
        // The first turn runs only fresh, so a program that fails it never pays for a host.
        let warm = if turn > 0 { warm()? } else { None };
        let warm = match warm {
            Some(warm) if warm.is_routine() && !insists && !turn.is_power_of_two() => {
                return Ok(Settled::Warm(warm));
            }
            other => other,
        };
        let fresh = fresh()?;
        if warm.is_some_and(|warm| !warm.agrees_with(&fresh)) {
            self.distrust_warm();
            return Ok(Settled::Overruled(fresh));
        }
        Ok(Settled::Fresh(fresh))
    }

    /// None where a warm run cannot tell, or is not trusted.
    pub fn warm(&self, request: &Request<'_>) -> Result<Option<Run>> {
        if !self.trusts_warm() {
            return Ok(None);
        }
        self.with_executor(|executor| self.cores.beside_others(|| executor.warm(request)).0)
    }

    /// Warm if it can be, and never confirmed: for experiments, on which no verdict rests.
    pub fn quickly(&self, request: &Request<'_>) -> Result<Run> {
        self.warm(request)?
            .map_or_else(|| self.fresh(request, || false), Ok)
    }

    pub fn fresh(&self, request: &Request<'_>, still_matters: impl Fn() -> bool) -> Result<Run> {
        self.with_executor(|executor| {
            self.timed_fairly(
                || executor.fresh(request),
                |run| self.was_slow(run) && still_matters(),
            )
        })
    }

    /// Both fresh. `right` is the interactor's exit code for a right answer.
    pub fn converse(
        &self,
        request: &Request<'_>,
        interactor: &Self,
        its_request: &Request<'_>,
        right: i32,
        still_matters: impl Fn() -> bool,
    ) -> Result<Conversation> {
        self.with_executor(|own| {
            interactor.with_executor(|other| {
                self.timed_fairly(
                    || exec::converse(own, request, other, its_request, right),
                    |conversation| self.was_slow(&conversation.candidate) && still_matters(),
                )
            })
        })
    }

    /// Cores share caches and memory, so a program can be too slow only for its company: such a
    /// run is made again alone.
    fn timed_fairly<T>(
        &self,
        mut run: impl FnMut() -> Result<T>,
        was_slow: impl Fn(&T) -> bool,
    ) -> Result<T> {
        match self.cores.beside_others(&mut run) {
            (Ok(outcome), true) if was_slow(&outcome) => self.cores.alone(run),
            (outcome, _) => outcome,
        }
    }

    fn was_slow(&self, run: &Run) -> bool {
        match run.ending {
            _ if run.memory > Some(self.limits().memory) => false,
            Ending::Exceeded(excess) => excess == Excess::Cpu,
            _ => run.time > self.limits().cpu,
        }
    }

    /// A thread gets its own executor back where it can, whose processes are still on its core.
    fn with_executor<T>(&self, work: impl FnOnce(&mut Executor) -> Result<T>) -> Result<T> {
        let me = thread::current().id();
        let kept = {
            let mut idle = self.idle.lock();
            let own = idle.iter().position(|(owner, _)| *owner == me);
            own.or(idle.len().checked_sub(1))
                .map(|place| idle.remove(place).1)
        };
        let mut executor = kept.unwrap_or_else(|| Executor::new(Arc::clone(&self.setup)));
        let outcome = work(&mut executor)?;
        self.idle.lock().push((me, executor));
        Ok(outcome)
    }
}

/// Does the work for each item on a thread of its own, and gives the outcomes in order.
pub fn in_parallel<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    thread::scope(|scope| {
        let threads: Vec<_> = items
            .into_iter()
            .map(|item| scope.spawn(|| work(item)))
            .collect();
        let joined = threads.into_iter().map(thread::ScopedJoinHandle::join);
        joined
            .map(|outcome| outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
