//! The runner that needs no supervisor, and so has no sandbox: for every system but Linux.
//!
//! Each system has a type that starts a program, measures it and ends all of its processes.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::capture::{Capture, Stream};
use super::runner::{Control, FreshRunner, Wiring};
use super::scratch::Scratch;
use super::setup::set_environment;
use super::watch::{TICK, Usage, Watch};
use super::{Ending, Engine, Excess, Limits, Request, Run, Setup};
use crate::base::error::{Context, Result};
use crate::base::interrupt;
#[cfg(unix)]
use unix::{self as system, ProcessGroup as Processes};
#[cfg(windows)]
use windows::{self as system, ProcessJob as Processes};

pub use system::{catch_interrupts, large_pipe};

/// How long to wait for output after the end. A process that left the group may never close its pipe.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(2);

pub struct Portable {
    setup: Arc<Setup>,
    scratch: Scratch,
}

/// A run's output so far, which threads of their own read.
struct Output {
    capture: Arc<Mutex<Capture>>,
    limits: Limits,
    /// Each thread holds a copy until its pipe ends.
    reading: mpsc::Sender<()>,
    all_read: mpsc::Receiver<()>,
}

impl Output {
    fn new(limits: Limits) -> Self {
        let (reading, all_read) = mpsc::channel();
        Self {
            capture: Arc::default(),
            limits,
            reading,
            all_read,
        }
    }

    /// The pipe for the program to write to.
    fn collect(&self, stream: Stream) -> io::Result<Stdio> {
        let (mut pipe, program_end) = large_pipe()?;
        let (capture, limits) = (Arc::clone(&self.capture), self.limits);
        let reading = self.reading.clone();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 64 * 1024];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(count) => capture.lock().push(stream, &buffer[..count], &limits),
                }
            }
            drop(reading);
        });
        Ok(program_end.into())
    }

    fn finish(self) -> Capture {
        drop(self.reading);
        let _ = self.all_read.recv_timeout(LAST_OUTPUT_WAIT);
        std::mem::take(&mut *self.capture.lock())
    }
}

impl Portable {
    pub fn open(setup: &Arc<Setup>) -> Result<Self> {
        Ok(Self {
            setup: Arc::clone(setup),
            scratch: Scratch::open(setup)?,
        })
    }

    fn start(
        &self,
        request: &Request<'_>,
        wiring: Option<Wiring<'_>>,
        output: &Output,
    ) -> io::Result<Processes> {
        let launch = &self.setup.program.fresh;
        let mut command = Command::new(&launch.command[0]);
        command
            .args(&launch.command[1..])
            .args(request.args)
            .current_dir(self.scratch.path())
            .stderr(output.collect(Stream::Stderr)?);
        if let Some(wiring) = wiring {
            command.stdin(wiring.stdin).stdout(wiring.stdout);
        } else {
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(request.stdin)?;
            stdin.rewind()?;
            command.stdin(stdin).stdout(output.collect(Stream::Stdout)?);
        }
        set_environment(&mut command, &launch.env, self.scratch.path(), true);
        command.envs(request.env.iter().copied());
        Processes::start(command, &self.setup.limits)
    }
}

impl FreshRunner for Portable {
    fn run(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<Run> {
        let limits = self.setup.limits;
        let control = wiring.as_ref().map(|wiring| wiring.control);
        let measures = self.setup.machine.engine != Engine::Portable;
        // Waiting for the other side of a conversation is not a program's time on any engine.
        let by_wall_clock = !measures && control.is_none();

        self.scratch.furnish(request)?;
        self.scratch.release();
        let output = Output::new(limits);
        let program = self.setup.program.fresh.command[0].display();
        let mut job =
            (self.start(request, wiring, &output)).cannot(format_args!("start {program}"))?;
        let started = Instant::now();
        let mut watch = Watch::new(limits);
        if let Some(control) = control {
            control.started(job.activity());
            watch = Watch::in_conversation(limits);
        }
        let mut measure = |job: &mut Processes| match by_wall_clock {
            true => (started.elapsed() > limits.cpu_with_grace()).then_some(Excess::Cpu),
            false if measures => watch.note(job.usage()),
            false => watch.note(Usage {
                memory: Default::default(),
                ..job.usage()
            }),
        };

        let mut stopped_for = None;
        while stopped_for.is_none() && !job.ends_within(TICK).cannot("wait for the program")? {
            interrupt::check()?;
            let excess = output.capture.lock().excess;
            stopped_for =
                (excess.or(control.and_then(Control::stopped_for))).or_else(|| measure(&mut job));
        }
        let wall_time = started.elapsed();
        let (ending, usage) = job.end().cannot("wait for the program")?;
        // On Windows, Ctrl-Break reaches every process of the console.
        interrupt::check()?;

        let mut capture = output.finish();
        let fetched = self.scratch.fetch(request, &mut capture, &limits);
        self.scratch.reset()?;
        let ending = (capture.excess.or(stopped_for)).map_or(ending, Ending::Exceeded);
        let (stdout, stderr) = capture.finish();
        Ok(Run {
            ending,
            stdout,
            stderr,
            time: if by_wall_clock {
                wall_time
            } else {
                usage.cpu.max(watch.cpu)
            },
            memory: Some(usage.memory.max(watch.peak_memory))
                .filter(|memory| measures && memory.0 > 0),
            fetched,
        })
    }
}
