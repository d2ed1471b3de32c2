//! Runs a program in a host that stays resident: a fork server, a JVM or a Python.
//!
//! All hosts speak one protocol. The judge loads standard input, then writes a byte to the
//! host's descriptor 3. The host runs the program on its standard streams, then writes a
//! record to descriptor 4: four little-endian 64-bit integers, which are the wait status, the
//! CPU time in microseconds, the peak size in KiB, and 1 if the host is no longer clean. It
//! writes one such record at the start, to say that it is ready. A host that cannot serve exits.
//!
//! The host holds the program's code, so its word is not trusted: limits are watched from
//! outside, and it never sees an expected answer.

use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use super::protocol::Exit;
use super::streams::Pipe;
use super::worker::{Wake, Worker};
use crate::error::{Context, Result};
use crate::exec::capture::Capture;
use crate::exec::watch::Watch;
use crate::exec::{Ending, Limits, Request, Run, Setup, WarmRunner};
use crate::units::Bytes;

/// After this many lost hosts, warmth costs more than it saves.
const MOST_LOSSES: u32 = 3;
/// A host is replaced after this many runs, which bounds whatever a runtime accumulates.
const RUNS_PER_HOST: u32 = 20_000;
const START_UP_CPU: Duration = Duration::from_secs(5);

pub struct Warm {
    setup: Arc<Setup>,
    host: Option<Host>,
    losses: u32,
    is_logged: bool,
}

impl Warm {
    pub fn new(setup: &Arc<Setup>) -> Self {
        Self {
            setup: Arc::clone(setup),
            host: None,
            losses: 0,
            is_logged: false,
        }
    }
}

impl WarmRunner for Warm {
    fn run(&mut self, request: &Request<'_>) -> Result<Option<Run>> {
        if self.losses >= MOST_LOSSES {
            return Ok(None);
        }
        let host = match self.host.take() {
            Some(host) => Some(host),
            None => {
                if let Some(launch) = self.setup.program.warm.as_ref().filter(|_| !self.is_logged) {
                    launch.log(&[]);
                    self.is_logged = true;
                }
                Host::start(&self.setup)?
            }
        };
        let Some(mut host) = host else {
            self.losses = MOST_LOSSES;
            return Ok(None);
        };
        let run = host.run(request, near(self.setup.limits))?;
        if run.is_none() {
            self.losses += 1;
        } else if host.runs < RUNS_PER_HOST {
            self.host = Some(host);
        }
        Ok(run)
    }
}

/// A warm run is spared start-up and compilation, so one that gets this far may fail when fresh.
fn near(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu / 3,
        memory: Bytes(limits.memory.0 / 3 * 2),
        ..limits
    }
}

struct Host {
    worker: Worker,
    go: Pipe,
    done: Pipe,
    runs: u32,
}

impl Host {
    fn start(setup: &Setup) -> Result<Option<Self>> {
        let Some(launch) = &setup.program.warm else {
            return Ok(None);
        };
        let (go, done) = (
            Pipe::new().cannot("make a pipe")?,
            Pipe::polled().cannot("make a pipe")?,
        );
        // A host that never reads must not block the judge.
        rustix::io::ioctl_fionbio(&go.write, true).cannot("make a pipe")?;
        let mut worker = Worker::open(setup, launch, Some([go.read.as_fd(), done.write.as_fd()]))?;
        worker.start(&Request::default(), None)?;
        let mut host = Self {
            worker,
            go,
            done,
            runs: 0,
        };
        let ready = host.await_record(
            &Request::default(),
            Limits {
                cpu: START_UP_CPU,
                ..setup.limits
            },
        )?;
        Ok(ready
            .filter(|run| run.succeeded() && run.stdout.is_empty())
            .map(|_| host))
    }

    fn run(&mut self, request: &Request<'_>, limits: Limits) -> Result<Option<Run>> {
        self.runs += 1;
        self.worker.feed(request)?;
        if rustix::io::write(&self.go.write, &[1]).is_err() {
            return Ok(None);
        }
        self.await_record(request, limits)
    }

    fn await_record(&mut self, request: &Request<'_>, limits: Limits) -> Result<Option<Run>> {
        let (mut watch, mut capture) = (Watch::of_resident(limits), Capture::default());
        if self
            .worker
            .wait(&mut watch, &mut capture, Some(self.done.read.as_fd()), None)?
            != Wake::Host
        {
            return Ok(None);
        }
        // Room for more than a record, so that a second one is noticed.
        let mut record = [0; 40];
        let length = rustix::io::read(&self.done.read, &mut record).unwrap_or(0);
        let (&[status, micros, kib, unclean], []) = record[..length].as_chunks::<8>() else {
            return Ok(None);
        };
        if unclean != [0; 8] {
            return Ok(None);
        }
        let exit = Exit {
            status: i64::from_le_bytes(status) as i32,
            cpu: Duration::from_micros(u64::from_le_bytes(micros)),
            memory: Bytes(u64::from_le_bytes(kib).saturating_mul(1024)),
        };
        let run = self.worker.conclude(request, exit, None, &watch, capture)?;
        let well_within = run.time <= limits.cpu && run.memory <= Some(limits.memory);
        Ok((well_within && !matches!(run.ending, Ending::Exceeded(_))).then_some(run))
    }
}
