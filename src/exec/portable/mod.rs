//! The runner for systems other than Linux. It knows wall-clock time, and nothing of memory.

use std::io::{Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use wait_timeout::ChildExt;

use super::capture::{Capture, Stream};
use super::scratch::Scratch;
use super::{Ending, Excess, FreshRunner, Limits, Request, Run, Setup, set_environment};
use crate::error::{Context, Result};
use crate::interrupt;

const TICK: Duration = Duration::from_millis(10);
/// A process that left the group can hold the pipes open for ever, so the wait for them ends.
const LAST_OUTPUT_WAIT: Duration = Duration::from_millis(500);

pub struct Portable {
    setup: Arc<Setup>,
    scratch: Scratch,
}

/// Ends the program's process group however the run is left.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Portable {
    pub fn open(setup: &Arc<Setup>) -> Result<Self> {
        Ok(Self {
            setup: Arc::clone(setup),
            scratch: Scratch::open(setup)?,
        })
    }

    fn start(&self, request: &Request<'_>) -> std::io::Result<Group> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(request.stdin)?;
        stdin.rewind()?;

        let launch = &self.setup.program.fresh;
        let mut command = Command::new(&launch.command[0]);
        command
            .args(&launch.command[1..])
            .args(request.args)
            .current_dir(self.scratch.path());
        command
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        set_environment(&mut command, &launch.env, self.scratch.path(), true);
        command.envs(request.env.iter().copied());
        #[cfg(unix)]
        {
            use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
            use std::os::unix::process::CommandExt;

            let maximum = getrlimit(Resource::Stack).maximum;
            let current = Some(self.setup.limits.stack().0.min(maximum.unwrap_or(u64::MAX)));
            let deepen_stack = move || {
                let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
                let _ = setrlimit(
                    Resource::Core,
                    Rlimit {
                        current: Some(0),
                        maximum: Some(0),
                    },
                );
                Ok(())
            };
            // SAFETY: the closure makes only system calls that are safe between fork and exec.
            unsafe { command.process_group(0).pre_exec(deepen_stack) };
        }
        command.spawn().map(Group)
    }
}

impl FreshRunner for Portable {
    fn run(&mut self, request: &Request<'_>) -> Result<Run> {
        let limits = self.setup.limits;
        self.scratch.furnish(request)?;
        let program = self.setup.program.fresh.command[0].display();
        let mut group = self
            .start(request)
            .cannot(format_args!("start {program}"))?;
        let started = Instant::now();

        let capture = Arc::new(Mutex::new(Capture::default()));
        let (reading, all_read) = mpsc::channel::<()>();
        if let (Some(stdout), Some(stderr)) = (group.0.stdout.take(), group.0.stderr.take()) {
            collect(stdout, Stream::Stdout, &capture, limits, reading.clone());
            collect(stderr, Stream::Stderr, &capture, limits, reading);
        }

        let ending = loop {
            interrupt::check()?;
            if let Some(status) = group.0.wait_timeout(TICK).cannot("wait for the program")? {
                break Ending::of(status);
            } else if let Some(excess) = capture.lock().excess {
                break Ending::Exceeded(excess);
            } else if started.elapsed() > limits.cpu_with_grace() {
                break Ending::Exceeded(Excess::Cpu);
            }
        };
        let time = started.elapsed();
        drop(group);
        let _ = all_read.recv_timeout(LAST_OUTPUT_WAIT);

        let mut capture = std::mem::take(&mut *capture.lock());
        let fetched = self.scratch.fetch(request, &mut capture, &limits);
        let ending = capture.excess.map_or(ending, Ending::Exceeded);
        let (stdout, stderr) = capture.finish();
        self.scratch.reset()?;
        Ok(Run {
            ending,
            stdout,
            stderr,
            time,
            memory: None,
            fetched,
        })
    }
}

/// Reads a pipe to its end on another thread, which then drops `reading`.
fn collect(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    capture: &Arc<Mutex<Capture>>,
    limits: Limits,
    reading: mpsc::Sender<()>,
) {
    let capture = Arc::clone(capture);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => break,
                Ok(count) => capture.lock().push(stream, &buffer[..count], &limits),
            }
        }
        drop(reading);
    });
}
