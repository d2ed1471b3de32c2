//! The judge's side of one supervisor: a program's streams and scratch folder, and the wait for it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::protocol::{Brief, ChildRole, Instruction, ProcessExit, Reply, Spawn, SupervisorSocket};
use super::streams::Pipes;
use super::tree::ProcessTree;
use super::{activity, supervisor};
use crate::base::error::{Context, Error, Result};
use crate::base::interrupt;
use crate::base::units::Bytes;
use crate::exec::capture::Capture;
use crate::exec::runner::{Control, Wiring};
use crate::exec::scratch::Scratch;
use crate::exec::watch::{TICK, Usage, Watch};
use crate::exec::{Ending, Excess, Launch, Limits, Request, Run, Setup};

/// Most runs end within this time and fit their output in the pipes, so not listening to the
/// pipes until then saves a wake-up.
const QUIET_START: Duration = Duration::from_millis(2);

pub struct Worker {
    supervisor: Child,
    channel: SupervisorSocket,
    streams: Pipes,
    scratch: Scratch,
    limits: Limits,
    sandboxed: bool,
}

/// What ended a wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// The supervisor has its reply ready.
    Ended,
    /// The warm host has its reply ready.
    Host,
    Exceeded(Excess),
}

/// What a finished run may have left behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aftermath {
    Unknown,
    /// The scratch folder and the streams are as it found them.
    Tidy,
}

impl Worker {
    /// `host_pipes` become a warm host's descriptors 3 and 4.
    pub fn open(
        setup: &Setup,
        launch: &Launch,
        host_pipes: Option<[BorrowedFd<'_>; 2]>,
    ) -> Result<Self> {
        let scratch = Scratch::open(setup)?;
        let names = |paths: &[PathBuf]| {
            paths
                .iter()
                .map(|path| path.clone().into_os_string())
                .collect()
        };
        let brief = Brief {
            command: launch.command.clone(),
            env: launch.env.clone(),
            readable: names(&launch.readable),
            listable: names(&launch.listable),
            folder: scratch.path().into(),
            role: match (&setup.build_folder, host_pipes) {
                (Some(_), _) => ChildRole::Compiler,
                (None, Some(_)) => ChildRole::WarmHost,
                (None, None) => ChildRole::Program,
            },
            limits: setup.limits,
            sandbox: setup.machine.sandbox,
        };
        Self::spawn(&brief, scratch, host_pipes).cannot("start a supervisor process")
    }

    fn spawn(
        brief: &Brief,
        scratch: Scratch,
        host_pipes: Option<[BorrowedFd<'_>; 2]>,
    ) -> io::Result<Self> {
        let streams = Pipes::new()?;
        let (ours, theirs) = UnixStream::pair()?;
        // In a group of its own, it outlives a signal to the judge's group and can clean up.
        let supervisor = Command::new("/proc/self/exe")
            .arg0(supervisor::NAME)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let (limits, sandboxed) = (brief.limits, brief.sandbox.is_some());
        let mut worker = Self {
            supervisor,
            channel: SupervisorSocket::new(ours),
            streams,
            scratch,
            limits,
            sandboxed,
        };
        let mut descriptors = worker.streams.program_ends().to_vec();
        descriptors.extend(host_pipes.into_iter().flatten());
        worker.channel.send(brief, &descriptors)?;
        Ok(worker)
    }

    pub fn feed(&mut self, request: &Request<'_>) -> Result<()> {
        self.scratch.furnish(request)?;
        self.streams
            .load(request.stdin)
            .cannot("hand the program its input")
    }

    pub fn start(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<()> {
        let args = request.args.iter().map(|&arg| arg.to_owned()).collect();
        let env = (request.env.iter())
            .map(|&(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        let mut streams = Vec::new();
        if let Some(wiring) = &wiring {
            let supervisor = self.supervisor.id() as i32;
            (wiring.control).started(move || activity::of(&ProcessTree::below(supervisor)));
            streams = vec![wiring.stdin.as_fd(), wiring.stdout.as_fd()];
        }
        self.channel
            .send(&Instruction::Start(Spawn { args, env }), &streams)
            .cannot("reach the supervisor process")
    }

    /// Waits for a started program, stopping it at a limit.
    pub fn run_to_end(&mut self, request: &Request<'_>, control: Option<&Control>) -> Result<Run> {
        let mut watch = match control {
            Some(_) => Watch::in_conversation(self.limits),
            None => Watch::new(self.limits),
        };
        let mut capture = Capture::default();
        if let Wake::Exceeded(excess) = self.wait(&mut watch, &mut capture, None, control)? {
            capture.excess = Some(excess);
            self.channel
                .send(&Instruction::Stop, &[])
                .cannot("reach the supervisor process")?;
        }
        let exit = match self
            .channel
            .receive()
            .cannot("hear from the supervisor process")?
        {
            Reply::Ended(exit) => exit,
            Reply::Failed(cause) => return Err(Error::Judge(cause)),
        };
        self.conclude(request, exit, Aftermath::Unknown, &watch, capture)
    }

    pub fn wait(
        &mut self,
        watch: &mut Watch,
        capture: &mut Capture,
        host: Option<BorrowedFd<'_>>,
        control: Option<&Control>,
    ) -> Result<Wake> {
        let mut next_tick = Instant::now() + TICK;
        let (mut quiet, mut last_memory) = (true, Bytes(0));
        loop {
            let [stdout, stderr] = self.streams.judge_ends();
            let channel = self.channel.as_fd();
            let mut polled = [channel, host.unwrap_or(channel), stdout, stderr]
                .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN));
            let (count, timeout) = if quiet {
                (2, QUIET_START)
            } else {
                (4, next_tick.saturating_duration_since(Instant::now()))
            };
            match poll(
                &mut polled[..count],
                Timespec::try_from(timeout).ok().as_ref(),
            ) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error).cannot("wait for the program"),
            }
            quiet = false;
            if !polled[0].revents().is_empty() {
                return Ok(Wake::Ended);
            } else if !polled[1].revents().is_empty() {
                return Ok(Wake::Host);
            }

            self.streams
                .read_some(capture, &self.limits)
                .cannot("read the program's output")?;
            if let Some(excess) = capture.excess.or(control.and_then(Control::stopped_for)) {
                return Ok(Wake::Exceeded(excess));
            }
            if Instant::now() >= next_tick {
                interrupt::check()?;
                if let Some(excess) = self.measure(watch, &mut last_memory) {
                    return Ok(Wake::Exceeded(excess));
                }
                next_tick = Instant::now() + TICK;
            }
        }
    }

    fn measure(&self, watch: &mut Watch, last_memory: &mut Bytes) -> Option<Excess> {
        let limits = watch.limits;
        let tree = ProcessTree::below(self.supervisor.id() as i32);
        if self.sandboxed
            && (tree.processes() > limits.processes || tree.threads() > limits.threads)
        {
            return Some(Excess::Tasks);
        }
        let mut memory = tree.resident();
        let mut held = memory;
        if tree.processes() > 1 {
            // Pages shared since a fork must count once. That is slow to find out, so it is
            // asked only when it matters.
            if memory > limits.memory {
                memory = tree.proportional();
            }
            // For an instant, a child of `vfork` shows its parent's memory as its own.
            held = memory.min(*last_memory);
        }
        *last_memory = memory;
        let excess = watch.note(Usage {
            cpu: tree.cpu(),
            memory: held,
            is_busy: tree.is_runnable(),
        });
        excess.or_else(|| {
            self.is_overfilled(tree.deleted_file_bytes(self.scratch.path()))
                .then_some(Excess::Scratch)
        })
    }

    fn is_overfilled(&self, deleted_bytes: u64) -> bool {
        self.sandboxed
            && (self.scratch.written_bytes())
                .is_none_or(|bytes| bytes.saturating_add(deleted_bytes) > self.limits.scratch.0)
    }

    /// Gathers what a finished run left, and makes the worker ready for the next.
    pub fn conclude(
        &mut self,
        request: &Request<'_>,
        exit: ProcessExit,
        aftermath: Aftermath,
        watch: &Watch,
        mut capture: Capture,
    ) -> Result<Run> {
        // A warm host lives on, and could keep writing: hence the check for an interrupt.
        while self
            .streams
            .read_some(&mut capture, &self.limits)
            .cannot("read the program's output")?
        {
            interrupt::check()?;
        }
        let fetched = self.scratch.fetch(request, &mut capture, &self.limits);
        let ending = Ending::of(ExitStatus::from_raw(exit.status));
        let overfilled = ending == Ending::Signalled(libc::SIGXFSZ)
            || (aftermath == Aftermath::Unknown && self.is_overfilled(0));
        let excess = (capture.excess)
            .or(overfilled.then_some(Excess::Scratch))
            .or((ending == Ending::Signalled(libc::SIGXCPU)).then_some(Excess::Cpu));
        let (stdout, stderr) = capture.finish();
        if aftermath == Aftermath::Unknown {
            self.scratch.reset()?;
            self.streams.reset().cannot("reset the program's streams")?;
        }
        Ok(Run {
            ending: excess.map_or(ending, Ending::Exceeded),
            stdout,
            stderr,
            time: exit.cpu.max(watch.cpu),
            memory: Some(exit.memory.max(watch.peak_memory)),
            fetched,
        })
    }
}

impl Drop for Worker {
    /// The supervisor ends whatever still runs when the judge hangs up.
    fn drop(&mut self) {
        self.channel.hang_up();
        let _ = self.supervisor.wait();
    }
}
