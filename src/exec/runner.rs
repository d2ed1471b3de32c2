//! What every runner does, and how the referee of a conversation observes and stops it.

use std::io::{PipeReader, PipeWriter};
use std::sync::OnceLock;

use super::{Excess, Request, Run};
use crate::base::error::Result;

/// Starts a new process for each run.
pub trait FreshRunner: Send {
    fn run(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<Run>;
}

/// Runs a program without starting it afresh.
pub trait WarmRunner: Send {
    /// None where only a fresh process can tell: the run came near a limit, or the host was lost.
    fn run(&mut self, request: &Request<'_>) -> Result<Option<Run>>;
}

/// What a runner gives a program in place of its usual standard input and output.
pub struct Wiring<'a> {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub control: &'a Control,
}

/// What a program is doing at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Activity {
    /// It has the CPU, or wants it.
    Busy,
    /// Only the other side can wake it.
    Waiting,
    Asleep,
    /// Waiting or asleep: the system does not say which.
    Idle,
}

/// What the referee shares with one side's runner.
#[derive(Default)]
pub struct Control {
    stop: OnceLock<Excess>,
    activity: OnceLock<Box<dyn Fn() -> Activity + Send + Sync>>,
    /// The thread that carries what this side says.
    #[cfg(target_os = "linux")]
    pub relay: OnceLock<rustix::thread::Pid>,
}

impl Control {
    /// The runner calls this once the program runs, with a function that tells its activity.
    pub fn started(&self, activity: impl Fn() -> Activity + Send + Sync + 'static) {
        self.activity.get_or_init(|| Box::new(activity));
    }

    /// Why the runner should stop the program.
    pub fn stopped_for(&self) -> Option<Excess> {
        self.stop.get().copied()
    }

    pub fn stop(&self, excess: Excess) {
        self.stop.get_or_init(|| excess);
    }

    pub fn activity(&self) -> Activity {
        self.activity.get().map_or(Activity::Busy, |look| look())
    }
}
