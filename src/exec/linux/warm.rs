//! Runs a program in a host that stays resident. Each language supplies its own host.
//!
//! All hosts speak one protocol. The judge loads standard input and the scratch folder, then
//! writes a request to the host's descriptor 3, in one piece of at most 4,096 bytes: a byte that
//! is 1 if the host may reset the program instead of forking it, the byte with which it fills
//! unset memory, and the arguments, each ended by NUL. The host runs the program on its standard
//! streams, then writes a record to descriptor 4: four little-endian 64-bit integers, which are
//! the wait status, the CPU time in microseconds, the peak size in KiB, and an outcome. It
//! writes one such record at the start, to say that it is ready. A host that cannot serve exits.
//!
//! The host runs the program's code, so its reports are not trusted: limits are watched from
//! outside, and it never sees an expected answer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use super::protocol::ProcessExit;
use super::streams::Pipe;
use super::worker::{Aftermath, Wake, Worker};
use crate::base::error::{Context, Result};
use crate::base::units::Bytes;
use crate::exec::capture::Capture;
use crate::exec::runner::WarmRunner;
use crate::exec::watch::Watch;
use crate::exec::{Ending, Excess, Launch, Limits, Request, Run, Setup};

/// Starting a host costs a few fresh runs. So after this many losses close together the next cases
/// run fresh, and one loss is forgiven for every so many cases.
const SPARE_HOSTS: u32 = 3;
const CASES_PER_LOSS: u32 = 32;
/// A host is replaced after this many runs, which bounds whatever a runtime accumulates.
const RUNS_PER_HOST: u32 = 20_000;
/// Resets are tried until this many have failed, plus one for every so many runs.
const SPARE_RESETS: u32 = 3;
const RUNS_PER_FAILED_RESET: u32 = 64;
/// A host that says it left the scratch folder alone is checked once in so many runs.
const RUNS_PER_CHECK: u32 = 64;
const MOST_HOSTS: usize = 4;
const LONGEST_REQUEST: usize = 4096;
const START_UP_CPU: Duration = Duration::from_secs(5);
/// What unset memory holds: a large positive number, a large negative one, or zero, as most of a
/// fresh process's does. A program that is right by luck with one is seldom so with the others.
const GARBAGE: [u8; 3] = [0x5b, 0xa7, 0];

// The outcomes in a record. Any other means that the host can no longer be used.
const RAN: u64 = 0;
/// It ran, and changed neither the scratch folder nor the modes of its streams.
const TIDY: u64 = 2;
/// It did what a reset cannot undo, and is to be run again by a fork.
const AGAIN: u64 = 3;

pub struct Warm {
    setup: Arc<Setup>,
    launch: Launch,

    /// One for each number of arguments and environment, if the launch asks for that. The latest is last.
    hosts: Vec<Host>,
    /// The cases that must pass until every loss is forgiven.
    debt: u32,
    cannot_start: bool,
    is_logged: bool,
}

impl Warm {
    pub fn new(setup: &Arc<Setup>, launch: &Launch) -> Self {
        Self {
            setup: Arc::clone(setup),
            launch: launch.clone(),

            hosts: Vec::new(),
            debt: 0,
            cannot_start: false,
            is_logged: false,
        }
    }

    fn take_host(&mut self, request: &Request<'_>) -> Result<Option<Host>> {
        let start = match self.launch.starts_as_its_runs {
            true => Request {
                args: request.args,
                env: request.env,
                ..Request::default()
            },
            false => Request::default(),
        };
        let kind = kind_of_host(&start);
        if let Some(place) = self.hosts.iter().position(|host| host.kind == kind) {
            return Ok(Some(self.hosts.remove(place)));
        } else if self.hosts.len() == MOST_HOSTS {
            self.hosts.remove(0);
        }
        if !std::mem::replace(&mut self.is_logged, true) {
            self.launch.log(start.args);
        }
        Host::start(&self.setup, &self.launch, &start)
    }
}

impl WarmRunner for Warm {
    fn run(&mut self, request: &Request<'_>) -> Result<Option<Run>> {
        let mut message = vec![0, garbage_for(request)];
        for arg in request.args {
            message.extend(arg.bytes().chain([0]));
        }
        let fits = message.len() <= LONGEST_REQUEST && !request.args.concat().contains('\0');
        self.debt = self.debt.saturating_sub(1);
        if self.cannot_start || self.debt > (SPARE_HOSTS - 1) * CASES_PER_LOSS || !fits {
            return Ok(None);
        }
        let Some(mut host) = self.take_host(request)? else {
            self.cannot_start = true;
            return Ok(None);
        };
        let limits = near(self.setup.limits);
        match host.run(request, &mut message, limits)? {
            HostAnswer::Ran(run) => {
                if host.runs < RUNS_PER_HOST {
                    self.hosts.push(host);
                }
                Ok(Some(run))
            }
            HostAnswer::TooSlow if request.is_hurried => Ok(Some(Run {
                ending: Ending::Exceeded(Excess::Cpu),
                stdout: Vec::new(),
                stderr: String::new(),
                time: limits.cpu,
                memory: None,
                fetched: None,
            })),
            _ => {
                self.debt += CASES_PER_LOSS;
                Ok(None)
            }
        }
    }
}

/// The same for the requests that one host can serve.
fn kind_of_host(start: &Request<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (start.args.len(), start.env).hash(&mut hasher);
    hasher.finish()
}

/// Chosen by the input, so that a case meets the same garbage on any core.
fn garbage_for(request: &Request<'_>) -> u8 {
    const SAMPLED: usize = 256;
    let mut hasher = DefaultHasher::new();
    let start = &request.stdin[..request.stdin.len().min(SAMPLED)];
    (request.stdin.len(), start, request.args).hash(&mut hasher);
    GARBAGE[hasher.finish() as usize % GARBAGE.len()]
}

/// Tighter limits for a warm run. It skips start-up, so a fresh process would need more.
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
    kind: u64,
    runs: u32,
    failed_resets: u32,
}

enum HostAnswer {
    Ran(Run),
    Again,
    /// It was stopped at its time limit, and the host with it.
    TooSlow,
    /// Only a fresh process can tell, and the host is of no more use.
    Lost,
}

impl Host {
    fn start(setup: &Setup, launch: &Launch, request: &Request<'_>) -> Result<Option<Self>> {
        let (go, done) = (
            Pipe::new().cannot("make a pipe")?,
            Pipe::polled().cannot("make a pipe")?,
        );
        // A host that never reads must not block the judge.
        rustix::io::ioctl_fionbio(&go.write, true).cannot("make a pipe")?;
        let mut worker = Worker::open(setup, launch, Some([go.read.as_fd(), done.write.as_fd()]))?;
        worker.start(request, None)?;
        let mut host = Self {
            worker,
            go,
            done,
            kind: kind_of_host(request),
            runs: 0,
            failed_resets: 0,
        };
        let limits = Limits {
            cpu: START_UP_CPU,
            ..setup.limits
        };
        Ok(match host.await_answer(request, limits)? {
            HostAnswer::Ran(run) if run.succeeded() && run.stdout.is_empty() => Some(host),
            _ => None,
        })
    }

    fn run(
        &mut self,
        request: &Request<'_>,
        message: &mut [u8],
        limits: Limits,
    ) -> Result<HostAnswer> {
        self.runs += 1;
        let may_reset = self.failed_resets < SPARE_RESETS + self.runs / RUNS_PER_FAILED_RESET;
        for may_reset in [may_reset, false] {
            message[0] = may_reset.into();
            self.worker.feed(request)?;
            if rustix::io::write(&self.go.write, message).is_err() {
                break;
            }
            match self.await_answer(request, limits)? {
                HostAnswer::Again => self.failed_resets += 1,
                answer => return Ok(answer),
            }
        }
        Ok(HostAnswer::Lost)
    }

    fn await_answer(&mut self, request: &Request<'_>, limits: Limits) -> Result<HostAnswer> {
        let (mut watch, mut capture) = (Watch::of_resident(limits), Capture::default());
        let done = self.done.read.as_fd();
        match self
            .worker
            .wait(&mut watch, &mut capture, Some(done), None)?
        {
            Wake::Host => {}
            Wake::Exceeded(Excess::Cpu) => return Ok(HostAnswer::TooSlow),
            _ => return Ok(HostAnswer::Lost),
        }
        // Room for more than a record, so that a second one is noticed.
        let mut record = [0; 40];
        let length = rustix::io::read(done, &mut record).unwrap_or(0);
        let (&[status, micros, kib, outcome], []) = record[..length].as_chunks::<8>() else {
            return Ok(HostAnswer::Lost);
        };
        let outcome = u64::from_le_bytes(outcome);
        let aftermath = match outcome {
            TIDY if !self.runs.is_multiple_of(RUNS_PER_CHECK) => Aftermath::Tidy,
            TIDY | RAN | AGAIN => Aftermath::Unknown,
            _ => return Ok(HostAnswer::Lost),
        };
        let exit = ProcessExit {
            status: i64::from_le_bytes(status) as i32,
            cpu: Duration::from_micros(u64::from_le_bytes(micros)),
            memory: Bytes(u64::from_le_bytes(kib).saturating_mul(1024)),
        };
        let run = (self.worker).conclude(request, exit, aftermath, &watch, capture)?;
        let well_within =
            (request.is_hurried || run.time <= limits.cpu) && run.memory <= Some(limits.memory);
        Ok(if outcome == AGAIN {
            HostAnswer::Again
        } else if well_within && !matches!(run.ending, Ending::Exceeded(_)) {
            HostAnswer::Ran(run)
        } else {
            HostAnswer::Lost
        })
    }
}
