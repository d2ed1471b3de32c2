//! One program, one input, under limits. Knows no problem and gives no verdict.
#![allow(unsafe_code)]

mod capture;
mod conversation;
mod ending;
#[cfg(target_os = "linux")]
mod linux;
mod machine;
mod portable;
mod scratch;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::error::{Context, Result};
use crate::base::units::Bytes;
use conversation::Wiring;
pub use conversation::{Conversation, Side, Transcript, converse};
pub use ending::{Ending, Excess};
pub use machine::{Engine, Machine, Protection, SandboxMode};

/// The sources of the hosts that keep a program warm. `linux/warm.rs` has their protocol.
pub mod hosts {
    pub const FORK_SERVER: &str = concat!(
        include_str!("hosts/native/host.c"),
        include_str!("hosts/native/reset.c"),
        include_str!("hosts/native/server.c")
    );
    /// Set in the environment, it wakes the fork server that a program holds.
    pub const FORK_SERVER_SWITCH: &str = "JUDGE_FORK_SERVER";
    /// By file name.
    pub const JAVA_FILES: [(&str, &str); 2] = [
        ("WarmHost.java", include_str!("hosts/java/WarmHost.java")),
        ("ClassFile.java", include_str!("hosts/java/ClassFile.java")),
    ];
    pub const NODE: &str = include_str!("hosts/warm_host.cjs");
    pub const PYTHON: &str = include_str!("hosts/warm_host.py");
}

/// Becomes a supervisor, and never returns, if that is what this process was started as.
pub fn supervise_if_asked() {
    #[cfg(target_os = "linux")]
    linux::supervise_if_asked();
}

/// From now on Ctrl-C and its kin only raise the flag of [`crate::base::interrupt`]. Call it after any
/// read that may block on a terminal.
pub fn defer_interrupts() -> Result<()> {
    portable::catch_interrupts().cannot("handle Ctrl-C")
}

/// How to start a program, and what it needs to see.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    /// The first word is an absolute path.
    pub command: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// Files and trees that it may read and execute, besides the system's.
    pub readable: Vec<PathBuf>,
    /// Trees in which it may see names, but not contents.
    pub listable: Vec<PathBuf>,
}

impl Launch {
    /// Shows the command under `-v`, as a shell would take it.
    fn log(&self, args: &[&str]) {
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let env = (self.env.iter()).map(|(name, value)| {
            format!("{}={}", name.display(), quoted(&value.to_string_lossy()))
        });
        let words = (self.command.iter())
            .map(|word| quoted(&word.to_string_lossy()))
            .chain(args.iter().map(|arg| quoted(arg)));
        log::info!("{}", env.chain(words).collect::<Vec<_>>().join(" "));
    }
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    pub fresh: Launch,
    /// A host that runs the program again and again without starting afresh.
    pub warm: Option<Launch>,
    /// Files that the program finds in its working folder, by relative name and target.
    pub links: Vec<(PathBuf, PathBuf)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Bytes,
    pub stdout: Bytes,
    pub stderr: Bytes,
    /// Enforced by the sandbox only, as are `processes` and `threads`.
    pub scratch: Bytes,
    pub processes: usize,
    pub threads: usize,
}

impl Limits {
    pub fn new(cpu: Duration, memory: Bytes, stdout: Bytes) -> Self {
        Self {
            cpu,
            memory,
            stdout,
            // Debug prints to standard error are legal, and can dwarf a short answer.
            stderr: stdout.max(Bytes::mib(16)),
            scratch: Bytes::mib(64),
            processes: 64,
            threads: 512,
        }
    }

    /// As online judges have it, the stack may use all of the memory.
    pub fn stack(&self) -> Bytes {
        self.memory.clamp(Bytes::mib(8), Bytes::mib(1024))
    }

    /// A little grace past the limit gives a near miss its true time.
    fn cpu_with_grace(&self) -> Duration {
        self.cpu + (self.cpu / 4).min(Duration::from_secs(1))
    }

    /// The kernel's own limit, for when the judge is suspended and cannot watch.
    #[cfg(unix)]
    fn unwatched_cpu_seconds(&self) -> u64 {
        (self.cpu * 5).as_secs() + 2
    }

    /// The backstop for a program that sleeps or waits.
    fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

/// Everything that stays the same from one run of a program to the next.
#[derive(Debug, Clone)]
pub struct Setup {
    pub program: Program,
    pub limits: Limits,
    pub machine: Machine,
    /// For a compiler: the folder to work in and keep. Others get an empty one for each run.
    pub build_folder: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [&'a str],
    /// Laid over the launch's environment in a fresh process. A warm host keeps its own.
    pub env: &'a [(&'a str, &'a str)],
    /// Put in the working folder first. A name that ends in `/` makes a folder.
    pub files: &'a [(&'a Path, &'a [u8])],
    /// A file to fetch from the working folder afterwards, into [`Run::fetched`]. It is output,
    /// and is held to [`Limits::stdout`].
    pub fetch: Option<&'a Path>,
}

impl Request<'_> {
    /// Lends `run` a request that holds only the input: on standard input, and as `file` too.
    pub fn with_input<T>(
        input: &str,
        file: Option<&Path>,
        run: impl FnOnce(&Request<'_>) -> T,
    ) -> T {
        let stdin = input.as_bytes();
        let file = file.map(|name| (name, stdin));
        run(&Request {
            stdin,
            files: file.as_slice(),
            ..Request::default()
        })
    }
}

#[derive(Debug, Clone)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The start and the end; the middle of a long text is left out.
    pub stderr: String,
    /// CPU time of all its threads and processes; wall-clock time under [`Engine::Portable`].
    pub time: Duration,
    /// Peak resident size, where it can be measured.
    pub memory: Option<Bytes>,
    pub fetched: Option<Vec<u8>>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// Starts a new process for each run.
trait FreshRunner: Send {
    fn run(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<Run>;
}

/// Runs a program without starting it afresh.
trait WarmRunner: Send {
    /// None where only a fresh process can tell: the run came near a limit, or the host was lost.
    fn run(&mut self, request: &Request<'_>) -> Result<Option<Run>>;
}

/// Runs one program, one input at a time. Its processes start when first needed and end with it.
pub struct Executor {
    setup: Arc<Setup>,
    fresh: Option<Box<dyn FreshRunner>>,
    warm: Option<Box<dyn WarmRunner>>,
}

impl Executor {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            warm: setup.machine.warm_runner(&setup),
            fresh: None,
            setup,
        }
    }

    /// Runs a new process: the truth.
    pub fn fresh(&mut self, request: &Request<'_>) -> Result<Run> {
        self.run_fresh(request, None)
    }

    fn run_fresh(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<Run> {
        crate::base::interrupt::check()?;
        // A runner that failed is in an unknown state, so only one that worked is put back.
        let mut runner = match self.fresh.take() {
            Some(runner) => runner,
            None => {
                self.setup.program.fresh.log(request.args);
                self.setup.machine.fresh_runner(&self.setup)?
            }
        };
        let run = runner.run(request, wiring)?;
        self.fresh = Some(runner);
        Ok(run)
    }

    /// Runs in the warm host, if there is one and it can be sure of the outcome.
    pub fn warm(&mut self, request: &Request<'_>) -> Result<Option<Run>> {
        crate::base::interrupt::check()?;
        match &mut self.warm {
            Some(runner) => runner.run(request),
            None => Ok(None),
        }
    }
}

/// Gives a program its environment. The sandbox withholds the judge's own, which holds CI tokens.
fn set_environment(
    command: &mut std::process::Command,
    own: &[(OsString, OsString)],
    home: &Path,
    inherit: bool,
) {
    if !inherit {
        command.env_clear().env("HOME", home);
        for kept in ["PATH", "LD_LIBRARY_PATH"] {
            if let Some(value) = std::env::var_os(kept) {
                command.env(kept, value);
            }
        }
    }
    // Without a UTF-8 locale the JVM cannot load a class that has a Korean name.
    command
        .env("LC_ALL", "C.UTF-8")
        .env("TMPDIR", home)
        .env("PWD", home);
    command.envs(own.iter().map(|(name, value)| (name, value)));
}
