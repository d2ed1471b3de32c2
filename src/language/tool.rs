//! Finds a compiler or runtime, and the files that it needs to be allowed to read.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct Tool {
    /// The real program, past any version manager's shim.
    pub path: PathBuf,
    /// Its installation.
    pub readable: Vec<PathBuf>,
}

/// The tools that the judge knows more of than their name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// gcc, g++, clang and their kin.
    CCompiler,
    Rustc,
    Java,
    Python,
    Node,
}

impl Family {
    pub fn of(tool: &str) -> Option<Self> {
        let name = Path::new(tool).file_name()?.to_str()?;
        let unversioned = name
            .trim_end_matches(".exe")
            .trim_end_matches(|each: char| each.is_ascii_digit() || ".-".contains(each));
        match unversioned.rsplit('-').next()? {
            "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" => Some(Self::CCompiler),
            "rustc" => Some(Self::Rustc),
            "java" | "javac" => Some(Self::Java),
            "python" | "pypy" => Some(Self::Python),
            "node" | "nodejs" => Some(Self::Node),
            _ => None,
        }
    }
}

pub fn how_to_install(tool: &str) -> &'static str {
    match Family::of(tool) {
        Some(Family::CCompiler) => {
            "install GCC (`apt install g++`, `dnf install gcc-c++` or `xcode-select --install`)"
        }
        Some(Family::Rustc) => "install Rust with rustup (https://rustup.rs)",
        Some(Family::Java) => {
            "install a JDK (`apt install default-jdk-headless` or `sdk install java`)"
        }
        Some(Family::Python) if tool.contains("pypy") => {
            "install PyPy (`apt install pypy3`), or correct the command in harness.toml"
        }
        Some(Family::Python) => "install Python (`apt install python3` or `pyenv install 3`)",
        Some(Family::Node) => "install Node.js (`apt install nodejs` or `nvm install --lts`)",
        None => "install it, or correct the command in harness.toml",
    }
}

impl Tool {
    /// `name` is a word to look up on PATH, or an absolute path from the configuration.
    pub fn find(name: &str) -> Result<Self> {
        let missing = || Error::Judge(format!("`{name}` was not found: {}", how_to_install(name)));
        let found = on_path(name).ok_or_else(missing)?;
        let real = found.canonicalize().map_err(|_| missing())?;
        let family = Family::of(name);
        // rustup's proxies are hard links on some systems, which no path gives away.
        let is_shim = is_script(&real)
            || found.with_file_name("rustup").exists() && family == Some(Family::Rustc);
        let is_shim = is_shim
            || real
                .file_name()
                .and_then(|real| Family::of(&real.to_string_lossy()))
                != family;
        let mut tool = Self {
            path: found,
            readable: Vec::new(),
        };
        // A virtual environment's Python is a link, but has its own packages.
        if let Some(family) = family.filter(|&family| is_shim || family == Family::Python) {
            tool.see_through(family)?;
        }
        for program in [tool.path.clone(), tool.path.canonicalize().unwrap_or(real)] {
            let prefix = program
                .parent()
                .filter(|folder| folder.ends_with("bin"))
                .and_then(Path::parent);
            tool.readable
                .extend(prefix.into_iter().flat_map(installation));
            tool.readable.push(program);
        }
        tool.readable.extend(settings_in_etc(name));
        Ok(tool)
    }

    /// Asks a shim what it stands for. Shims read the user's home, so they cannot run in the
    /// sandbox, and they are slow.
    fn see_through(&mut self, family: Family) -> Result<()> {
        const PYTHON: &str =
            "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
        let arguments: &[&str] = match family {
            Family::Python => &["-I", "-c", PYTHON],
            Family::Rustc => &["--print", "sysroot"],
            Family::Node => &["-p", "process.execPath"],
            Family::Java if self.path.ends_with("javac") => {
                &["-J-XshowSettings:properties", "-version"]
            }
            Family::Java => &["-XshowSettings:properties", "-version"],
            Family::CCompiler => return Ok(()),
        };
        let answer = self.ask(arguments)?;
        let mut lines = answer.lines().map(PathBuf::from);
        let real = match family {
            Family::Rustc => lines.next().map(|sysroot| sysroot.join("bin/rustc")),
            Family::Java => (answer.lines())
                .find_map(|line| line.trim().strip_prefix("java.home = "))
                .map(|home| {
                    Path::new(home)
                        .join("bin")
                        .join(self.path.file_name().unwrap_or_default())
                }),
            _ => lines.next(),
        };
        if family == Family::Python {
            self.readable.extend(
                lines
                    .take(2)
                    .filter(|prefix| prefix.is_absolute())
                    .flat_map(|prefix| installation(&prefix)),
            );
        }
        if let Some(real) = real.filter(|real| real.is_absolute() && real.is_file()) {
            self.path = real;
        }
        Ok(())
    }

    /// Runs the tool outside the sandbox, and away from the current folder: there, a submitted
    /// rust-toolchain.toml or .python-version could choose what runs.
    fn ask(&self, arguments: &[&str]) -> Result<String> {
        let broken = |cause: &str| {
            Error::Judge(format!(
                "{} does not work: {}",
                self.path.display(),
                cause.trim()
            ))
        };
        let mut command = Command::new(&self.path);
        command
            .args(arguments)
            .current_dir("/")
            .env("PWD", "/")
            .stdin(Stdio::null());
        let output = command
            .output()
            .map_err(|error| broken(&error.to_string()))?;
        crate::interrupt::check()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            Ok(said)
        } else {
            Err(broken(&said))
        }
    }

    /// The first line that the tool prints of its version.
    pub fn version(&self) -> Option<String> {
        let is_java = Family::of(&self.path.to_string_lossy()) == Some(Family::Java);
        let said = self
            .ask(&[if is_java { "-version" } else { "--version" }])
            .ok()?;
        said.lines().next().map(str::to_owned)
    }

    /// Whether a C compiler's linker would find this file.
    pub fn has_library(&self, name: &str) -> bool {
        self.ask(&[&format!("-print-file-name={name}")])
            .is_ok_and(|path| Path::new(path.trim()).is_absolute())
    }

    /// Changes whenever the tool does. A script or a driver may stay the same while the compiler
    /// behind it changes, so those are asked for their version too.
    pub fn identity(&self) -> String {
        let real = self.path.canonicalize().unwrap_or_default();
        let stamp = real
            .metadata()
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        let is_front =
            is_script(&real) || Family::of(&self.path.to_string_lossy()) == Some(Family::CCompiler);
        format!("{real:?} {stamp:?} {:?}", is_front.then(|| self.version()))
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let places = folders
        .iter()
        .map(|folder| folder.join(&file))
        .chain([PathBuf::from(name)]);
    // A compiler cache needs the user's home, and the judge has a cache of its own.
    let is_ccache = |path: &PathBuf| {
        path.canonicalize()
            .is_ok_and(|real| real.ends_with("ccache"))
    };
    places
        .filter(|path| path.is_absolute() && is_executable(path))
        .find(|path| !is_ccache(path))
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| {
        file.is_file() && std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0
    });
    #[cfg(not(unix))]
    return path.is_file();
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
fn installation(prefix: &Path) -> Vec<PathBuf> {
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
    let runtimes = ["java", "python", "pypy", "perl", "php", "mono", "fpc"];
    let Some(runtime) = runtimes
        .into_iter()
        .find(|runtime| name.starts_with(runtime))
    else {
        return Vec::new();
    };
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(runtime))
        .map(|entry| entry.path())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versioned_and_cross_tools_keep_their_family() {
        for name in [
            "g++",
            "g++-13",
            "/opt/x/bin/clang++",
            "x86_64-linux-gnu-gcc-12",
        ] {
            assert_eq!(Family::of(name), Some(Family::CCompiler), "{name}");
        }
        assert_eq!(Family::of("python3.11"), Some(Family::Python));
        assert_eq!(Family::of("ghc"), None);
    }
}
