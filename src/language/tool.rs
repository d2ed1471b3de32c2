//! Finds a compiler or runtime, and the files that it needs to be allowed to read.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::Syntax;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};

#[derive(Debug, Default)]
pub struct Tool {
    /// The real program, past any version manager's shim.
    pub path: PathBuf,
    /// Its installation.
    pub readable: Vec<PathBuf>,
    /// Shims read the user's home, so they cannot run in the sandbox, and they are slow.
    pub is_shim: bool,
    pub env: Vec<(OsString, OsString)>,
    /// The folders in which a runtime looks for packages. Not all need be open to a program.
    pub libraries: Vec<PathBuf>,
    version: OnceLock<Option<String>>,
}

impl Tool {
    /// `name` is a word to look up on PATH, or an absolute path from the configuration.
    pub fn find(name: &str) -> Result<Self> {
        // There, `python3` is mostly a stub that opens the store.
        let others: &[&str] = if cfg!(windows) && name == "python3" {
            &["python", "py"]
        } else {
            &[]
        };
        Self::find_exactly(name).or_else(|error| {
            others
                .iter()
                .find_map(|other| Self::find_exactly(other).ok())
                .ok_or(error)
        })
    }

    fn find_exactly(name: &str) -> Result<Self> {
        let syntax = Syntax::of_tool(name);
        let advice = syntax.language().facts().install;
        let advice = advice.unwrap_or("install it, or correct the command in harness.toml");
        let (path, real) = (which::which_all_global(name).into_iter().flatten())
            .filter_map(|path| Some((path.clone(), dunce::canonicalize(path).ok()?)))
            // A compiler cache needs the user's home, and the judge has a cache of its own.
            .find(|(path, real)| path.is_absolute() && !real.ends_with("ccache"))
            .ok_or_else(|| Error::Judge(format!("`{name}` was not found: {advice}")))?;
        let mut tool = Self {
            path,
            readable: settings_in_etc(name),
            is_shim: is_script(&real) || Syntax::of_tool(&real) != syntax,
            ..Self::default()
        };
        syntax.language().locate(&mut tool)?;
        tool.needs(&tool.path.clone());
        Ok(tool)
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

    /// Takes the program that a shim says it stands for.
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
        crate::base::interrupt::check()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            Ok(said)
        } else {
            Err(broken(&said))
        }
    }

    /// The first line that the tool prints of its version.
    pub fn version(&self) -> Option<&str> {
        let flag = Syntax::of_tool(&self.path).language().facts().version_flag;
        let ask = || {
            Some(
                self.ask(&[flag.unwrap_or("--version")])
                    .ok()?
                    .lines()
                    .next()?
                    .to_owned(),
            )
        };
        self.version.get_or_init(ask).as_deref()
    }

    /// Changes whenever the tool does. A script or a driver may stay the same while the compiler
    /// behind it changes, so those are asked for their version too.
    pub fn identity(&self) -> String {
        let real = dunce::canonicalize(&self.path).unwrap_or_default();
        let syntax = Syntax::of_tool(&self.path);
        // A slow compiler takes seconds even to say its version.
        let is_front =
            (is_script(&real) || syntax.is_c()) && !syntax.language().facts().has_slow_compiler;
        let version = is_front.then(|| self.version()).flatten();
        Key::new(version.unwrap_or_default()).with_stamp(real).hex()
    }
}

pub fn for_this_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    match std::env::consts::OS {
        "macos" => macos,
        "windows" => windows,
        _ => linux,
    }
}

pub fn is_executable(path: &Path) -> bool {
    path.is_absolute() && which::which(path).is_ok()
}

pub fn make_executable(_path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

pub fn first_bytes(path: &Path, count: u64) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(count).read_to_end(&mut start)?;
    Ok(start)
}

fn is_script(path: &Path) -> bool {
    first_bytes(path, 2).is_ok_and(|start| start == b"#!")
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

/// Distributions move a runtime's settings to /etc/java-17-openjdk, /etc/python3.11 and the like.
fn settings_in_etc(name: &str) -> Vec<PathBuf> {
    let name = Path::new(name)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let runtimes = [
        "java", "python", "pypy", "perl", "php", "mono", "fpc", "clang",
    ];
    let runtime = runtimes
        .into_iter()
        .find(|runtime| name.starts_with(runtime));
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries
        .filter(|entry| {
            runtime.is_some_and(|runtime| entry.file_name().to_string_lossy().starts_with(runtime))
        })
        .map(|entry| entry.path())
        .collect()
}
