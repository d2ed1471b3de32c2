//! From a file to a program that can be started: language detection, staging, compilation.
//! Knows no problem.

mod build;
mod builtin;
mod compile;
mod config;
pub mod coverage;
pub mod discover;
mod folder;
mod interface;
mod jvm;
mod memo;
mod names;
mod native;
mod prebuilt;
pub mod program;
mod reach;
mod redirect;
pub mod rewrite;
mod source;
mod stage;
pub mod symptoms;
mod template;
mod tokens;
mod tool;
mod unit;
mod wrapper;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread::ThreadId;
use std::time::Duration;

use parking_lot::Mutex;

use crate::base::cache::{Cache, Entry, Key, Snapshot, files_below};
use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::exec::{Engine, Launch, Limits, Machine, Program, Setup};
pub use build::compiled_text;
pub use config::LanguageConfig;
pub use interface::Syntax;
use memo::Memo;
pub use names::SourceNames;
pub use reach::Reach;
pub use redirect::Redirect;
pub use template::Template;
use tool::Tool;
use unit::Unit;

/// Of each granted folder, which could be a whole disk.
const MOST_FILES_STAMPED: usize = 10_000;

/// The compilers and runtimes of this machine, found once for all the programs of a command.
pub struct Toolchains {
    languages: Vec<LanguageConfig>,
    machine: Machine,
    compile_time: Duration,
    cache: Cache,
    tools: Memo<Result<Arc<Tool>>>,
    identities: Memo<String>,
    /// Builds of the judge's own helpers. None where one could not be built.
    support: Memo<Result<Option<Arc<Entry>>>>,
    self_tests: Memo<Result<()>>,
    in_use: Mutex<Vec<Weak<Entry>>>,
    /// Of the program that each thread built last, which it may ask about after dropping it.
    latest: Mutex<HashMap<ThreadId, Vec<Snapshot>>>,
}

/// How a program is to be built and run.
#[derive(Debug, Clone)]
pub struct BuildOptions {
    pub limits: Limits,
    pub reach: Reach,
    pub sanitize: bool,
    /// More folders in which C and C++ look for headers, such as a package's testlib.h.
    pub header_folders: Vec<PathBuf>,
    /// Nobody times the program, as with a generator or a checker, so a short build matters more.
    pub quick_build: bool,
}

impl BuildOptions {
    pub fn new(limits: Limits, reach: Reach) -> Self {
        Self {
            limits,
            reach,
            sanitize: false,
            header_folders: Vec::new(),
            quick_build: false,
        }
    }
}

/// A program that is ready to run, for as long as this value lives.
#[derive(Debug, Default)]
pub struct Built {
    program: Program,
    time_factor: Option<f64>,
    sanitized: bool,
    entries: Vec<Arc<Entry>>,
    /// The folders from which it loads the user's own libraries.
    libraries: Vec<PathBuf>,
    /// How its source was built, for building edits of it.
    recipe: Option<(Syntax, LanguageConfig)>,
    pub names: SourceNames,
    /// What the judge had to forgive, and an online judge might not.
    pub notes: Vec<String>,
    pub file_input: Option<Redirect>,
    pub file_output: Option<Redirect>,
}

#[derive(Debug, Clone, Default)]
pub struct CompileFailure {
    /// In a sentence, where the compiler's output does not say it.
    pub cause: Option<String>,
    pub output: String,
    pub line: Option<u32>,
    pub notes: Vec<String>,
    pub exit_code: Option<i32>,
}

impl CompileFailure {
    pub fn because(cause: impl Into<String>) -> Self {
        Self {
            cause: Some(cause.into()),
            ..Self::default()
        }
    }
}

pub type Build = std::result::Result<Built, CompileFailure>;

impl Built {
    pub fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    pub fn is_sanitized(&self) -> bool {
        self.sanitized
    }

    fn is_intact(&self) -> bool {
        self.entries.iter().all(|entry| entry.snapshot.is_intact())
    }

    fn launches(&mut self) -> impl Iterator<Item = &mut Launch> {
        std::iter::once(&mut self.program.fresh).chain(&mut self.program.warm)
    }

    /// Lets it use a runtime, and the packages that the runtime finds in the user's shell.
    fn use_runtime(&mut self, tool: &Tool, reach: &Reach, home: &Path) {
        let launch = &mut self.program.fresh;
        launch.env.extend_from_slice(&tool.env);
        launch.readable.extend_from_slice(&tool.readable);
        launch.readable.extend(reach.open(&tool.libraries, home));
        for variable in Syntax::of_tool(&tool.path).language().facts().search_paths {
            launch.env.extend(reach::search_variable(variable));
            for folder in reach::search_path(variable) {
                let library = reach.library(&folder, home);
                if !library.is_open {
                    launch.listable.push(folder);
                    continue;
                } else if !home.starts_with(&folder) {
                    self.libraries.push(folder.clone());
                }
                launch.readable.push(folder);
            }
        }
    }

    /// Keeps a cache entry for the program to read, and returns its folder.
    fn hold(&mut self, entry: Arc<Entry>) -> PathBuf {
        let folder = entry.path().to_owned();
        self.program.fresh.readable.push(folder.clone());
        self.entries.push(entry);
        folder
    }

    fn keep_warm(&mut self, mut launch: Launch, host: Arc<Entry>) {
        launch.readable.push(host.path().to_owned());
        self.program.warm = Some(launch);
        self.entries.push(host);
    }

    /// Changes whenever the program's behaviour could, given the files and folders `granted` to it.
    pub fn digest(&self, granted: &[PathBuf]) -> Key {
        let launch = &self.program.fresh;
        let key = launch
            .command
            .iter()
            .fold(Key::new("program"), Key::with_os);
        // A build's path is already a digest. A file that runs where it is has to be looked at.
        let is_built =
            |path: &Path| (self.entries.iter()).any(|entry| path.starts_with(entry.path()));
        let mut files: Vec<PathBuf> = launch.readable.iter().chain(granted).cloned().collect();
        files.extend(
            granted
                .iter()
                .chain(&self.libraries)
                .flat_map(|folder| files_below(folder).take(MOST_FILES_STAMPED)),
        );
        files.retain(|path| path.is_file() && !is_built(path));
        files.sort();
        files.iter().fold(key, Key::with_stamp)
    }
}

impl Toolchains {
    pub fn new(
        languages: Vec<LanguageConfig>,
        machine: Machine,
        compile_time: Duration,
    ) -> Result<Self> {
        Ok(Self {
            languages,
            machine,
            compile_time,
            cache: Cache::open()?,
            tools: Memo::default(),
            identities: Memo::default(),
            support: Memo::default(),
            self_tests: Memo::default(),
            in_use: Mutex::default(),
            latest: Mutex::default(),
        })
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    pub fn machine(&self) -> Machine {
        self.machine
    }

    pub fn languages(&self) -> &[LanguageConfig] {
        &self.languages
    }

    /// The limits are those of `options`, eased for a slow language or for the sanitizers.
    pub fn setup(&self, built: &Built, options: &BuildOptions) -> Arc<Setup> {
        let mut limits = options.limits;
        limits.cpu = limits.cpu.mul_f64(built.time_factor.unwrap_or(1.0));
        if built.sanitized {
            limits.cpu *= 5;
            limits.memory = Bytes(limits.memory.0 * 4 + Bytes::mib(512).0);
        }
        let mut program = built.program.clone();
        for launch in [Some(&mut program.fresh), program.warm.as_mut()]
            .into_iter()
            .flatten()
        {
            launch
                .readable
                .extend(options.reach.granted.iter().cloned());
            launch.env.extend(runtime_environment(limits));
        }
        Arc::new(Setup {
            program,
            limits,
            machine: self.machine,
            build_folder: None,
        })
    }

    /// The version of a language's compiler or runtime.
    pub fn version(&self, language: &LanguageConfig) -> Result<String> {
        let Some(name) = language.compile.tool().or(language.run.tool()) else {
            return Ok(String::new());
        };
        Ok(self.tool(name)?.version().unwrap_or(name).to_owned())
    }

    fn tool(&self, name: &str) -> Result<Arc<Tool>> {
        self.tools.get(name, || Tool::find(name).map(Arc::new))
    }

    fn config_of(&self, path: &Path) -> Option<&LanguageConfig> {
        LanguageConfig::of(path, &self.languages)
    }

    fn keeps_warm(&self) -> bool {
        self.machine.engine == Engine::Auto
    }

    /// Fills in a `run` command, for a program whose files are in `entry`.
    fn runnable(
        &self,
        config: &LanguageConfig,
        entry: Arc<Entry>,
        source: &Path,
        class: &str,
        limits: Limits,
    ) -> Result<Built> {
        let mut built = Built {
            time_factor: Some(config.time_factor),
            ..Built::default()
        };
        let dir = built.hold(entry);
        let launch = &mut built.program.fresh;
        launch.command = config.run.expand(&[
            ("source", vec![dir.join(source).into()]),
            ("exe", vec![dir.join(compile::EXECUTABLE).into()]),
            ("dir", vec![dir.into()]),
            ("class", vec![class.into()]),
            ("memory_mib", vec![mebibytes(limits)]),
        ]);
        launch.readable.extend(config.run.named_files());
        if let Some(name) = config.run.tool() {
            let tool = self.tool(name)?;
            launch.command[0] = tool.path.clone().into();
            launch.readable.extend(tool.readable.iter().cloned());
        }
        Ok(built)
    }
}

fn mebibytes(limits: Limits) -> OsString {
    (limits.memory.0 >> 20).to_string().into()
}

fn canonical(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path)
        .map_err(|error| Error::in_file(path, crate::base::text::describe(&error)))
}

fn extension_of(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// What runtimes read from the environment. It is set for every program, since a prebuilt one
/// or a wrapper script may hold any of them.
fn runtime_environment(limits: Limits) -> Vec<(OsString, OsString)> {
    let thread_stack = limits.stack().min(Bytes::mib(256)).0.to_string();
    [
        // A leak is no fault in a contest, and the leak checker needs ptrace.
        (
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0",
        ),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
        ("RUST_BACKTRACE", "0"),
        ("RUST_MIN_STACK", &thread_stack),
        // The order of a set of strings, and so a verdict, must be the same in every run.
        ("PYTHONHASHSEED", "0"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        ("PYTHONUNBUFFERED", ""),
        ("PYTHONUTF8", "1"),
    ]
    .map(|(name, value)| (name.into(), value.into()))
    .into()
}
