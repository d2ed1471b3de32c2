//! Finds a compiler or runtime, and the files that it needs to be allowed to read.

use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::files::is_script;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::language::facts::LanguageFacts;

pub struct Tool {
    /// The language that it belongs to.
    pub facts: &'static LanguageFacts,
    /// The real program, past any version manager's shim.
    pub path: PathBuf,
    /// Its installation.
    pub readable: Vec<PathBuf>,
    /// Whether it is a version manager's shim, which is slow and cannot run in the sandbox.
    pub is_shim: bool,
    pub env: Vec<(OsString, OsString)>,
    /// The folders in which a runtime looks for packages. Not all need be open to a program.
    pub libraries: Vec<PathBuf>,
    version: OnceLock<Option<String>>,
}

impl Tool {
    /// `name` is a word to look up on PATH, or an absolute path from the configuration.
    pub fn on_path(name: &str, facts: &'static LanguageFacts) -> Result<Self> {
        let (path, real) = (which::which_all_global(name).into_iter().flatten())
            .filter_map(|path| Some((path.clone(), dunce::canonicalize(path).ok()?)))
            // A compiler cache needs the user's home, and the judge has a cache of its own.
            .find(|(path, real)| path.is_absolute() && !real.ends_with("ccache"))
            .ok_or_else(|| Error::Judge(format!("`{name}` was not found: {}", facts.install)))?;
        Ok(Self {
            facts,
            path,
            readable: Vec::new(),
            is_shim: is_script(&real) || !facts.has_tool(&real),
            env: Vec::new(),
            libraries: Vec::new(),
            version: OnceLock::new(),
        })
    }

    /// Allows a program that the tool starts, with the installation that it belongs to.
    pub fn needs(&mut self, program: &Path) {
        let folder = program
            .parent()
            .and_then(|folder| dunce::canonicalize(folder).ok());
        let Ok(real) = dunce::canonicalize(program) else {
            return;
        };
        for folder in [folder.as_deref(), real.parent()].into_iter().flatten() {
            let prefix = folder.parent().filter(|_| folder.ends_with("bin"));
            self.readable
                .extend(prefix.into_iter().flat_map(installation));
        }
        self.readable.push(real);
        self.readable.sort();
        self.readable.dedup();
    }

    /// Replaces a shim by the real program, if that exists.
    pub fn stands_for(&mut self, real: Option<impl Into<PathBuf>>) {
        if let Some(real) = real
            .map(Into::into)
            .filter(|real| real.is_absolute() && real.is_file())
        {
            self.path = real;
        }
    }

    /// Runs the tool outside the sandbox, and away from the current folder: there, a submitted
    /// rust-toolchain.toml or .python-version could choose what runs.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let path = self.path.display();
        let broken = |cause: &str| Error::Judge(format!("{path} does not work: {}", cause.trim()));
        log::info!(
            "{path} {}",
            shlex::try_join(arguments.iter().copied()).unwrap_or_default()
        );
        let mut command = Command::new(&self.path);
        command
            .args(arguments)
            .current_dir("/")
            .env("PWD", "/")
            .envs(self.env.iter().cloned());
        let output = command
            .output()
            .map_err(|error| broken(&error.to_string()))?;
        interrupt::check()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            Ok(said)
        } else {
            Err(broken(&said))
        }
    }

    /// The first line that the tool prints of its version.
    pub fn version(&self) -> Option<&str> {
        if self.version.get().is_none() {
            let said = self.ask(&[self.facts.version_flag]);
            // What a cancelled thread made of it must not stand for the others.
            interrupt::check().ok()?;
            self.version
                .get_or_init(|| Some(said.ok()?.lines().next()?.to_owned()));
        }
        self.version.get()?.as_deref()
    }

    /// Changes whenever the tool does. A script or a driver may stay the same while the compiler
    /// behind it changes, so those are asked for their version too.
    pub fn identity(&self) -> String {
        let real = dunce::canonicalize(&self.path).unwrap_or_default();

        // A slow compiler takes seconds even to say its version.
        let is_front = (is_script(&real) || self.facts.has_driver) && !self.facts.has_slow_compiler;
        let version = is_front.then(|| self.version()).flatten();
        Key::new(version.unwrap_or_default()).with_stamp(real).hex()
    }
}

/// What to allow of the folder above a tool's `bin`: all of it, unless it is shared with
/// other things, as a home or a project is.
pub fn installation(prefix: &Path) -> Vec<PathBuf> {
    let holds = |folder: Option<PathBuf>| folder.is_some_and(|folder| folder.starts_with(prefix));
    let is_shared = ["/", "/usr", "/usr/local", "/opt"]
        .iter()
        .any(|system| prefix == Path::new(system))
        || [".local", ".cargo"]
            .iter()
            .any(|name| prefix.ends_with(name))
        || holds(std::env::home_dir())
        || holds(std::env::current_dir().ok());
    if is_shared {
        ["lib", "lib64", "libexec", "include", "pyvenv.cfg"]
            .iter()
            .map(|part| prefix.join(part))
            .collect()
    } else {
        vec![prefix.to_owned()]
    }
}
