//! What is to be run, what one run is given, and what comes of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Ending, Limits, Machine};
use crate::base::units::Bytes;

/// How to start a program, and what it needs to see.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Launch {
    /// The first word is an absolute path.
    pub command: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// Files and trees that it may read and execute, besides the system's.
    pub readable: Vec<PathBuf>,
    /// Trees in which it may see names, but not contents.
    pub listable: Vec<PathBuf>,
    /// For a warm host that is the program itself: it must be started with as many arguments as its
    /// runs will have, and with their environment.
    pub starts_as_its_runs: bool,
}

impl Launch {
    /// Shows the command under `-v`, as a shell would take it.
    pub(super) fn log(&self, args: &[&str]) {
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
pub struct Executable {
    pub fresh: Launch,
    /// A host that runs the program again and again without starting afresh.
    pub warm: Option<Launch>,
    /// Files that the program finds in its working folder, by relative name and target.
    pub links: Vec<(PathBuf, PathBuf)>,
    /// The same, for files that must be copies.
    pub copies: Vec<(PathBuf, PathBuf)>,
    /// The files that the judge built for it. If one is gone after a run, that run is an error of
    /// the judge and says nothing about the program.
    pub required: Vec<PathBuf>,
}

/// Everything that stays the same from one run of a program to the next.
#[derive(Debug, Clone)]
pub struct Setup {
    pub program: Executable,
    pub limits: Limits,
    pub machine: Machine,
    /// For a compiler: the folder to work in and keep. Others get an empty one for each run.
    pub build_folder: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [&'a str],
    /// Laid over the launch's environment. A warm host keeps its own, unless it `starts_as_its_runs`.
    pub env: &'a [(&'a str, &'a str)],
    /// Put in the working folder first. A name that ends in `/` makes a folder.
    pub files: &'a [(&'a Path, &'a [u8])],
    /// A file to fetch from the working folder afterwards, into [`Run::fetched`]. It is output,
    /// and is held to [`Limits::stdout`].
    pub fetch: Option<&'a Path>,
    /// The run is of use only if it is quick. A warm host that runs out of time then has the last word.
    pub is_hurried: bool,
}

#[derive(Debug, Clone)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The start and the end; the middle of a long text is left out.
    pub stderr: String,
    /// CPU time of all its threads and processes; wall-clock time under the portable engine.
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

/// Gives a program its environment. The sandbox withholds the judge's own, which holds CI tokens.
pub fn set_environment(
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
    // Without a UTF-8 locale, some runtimes cannot open a file whose name is not ASCII.
    command
        .env("LC_ALL", "C.UTF-8")
        .env("TMPDIR", home)
        .env("PWD", home);
    command.envs(own.iter().map(|(name, value)| (name, value)));
}
