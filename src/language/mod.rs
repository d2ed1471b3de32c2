//! From a file to a program that can be started: language detection, staging, compilation.
//! Knows no problem.

mod builtin;
mod compile;
mod config;
pub mod discover;
mod interface;
mod jvm;
mod memo;
mod names;
mod native;
mod prebuilt;
mod redirect;
mod source;
mod stage;
pub mod symptoms;
mod template;
mod tokens;
mod tool;
mod unit;
mod wrapper;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::cache::{Cache, Entry, Key, files_below};
use crate::error::{Error, Result};
use crate::exec::{Ending, Engine, Executor, Launch, Limits, Machine, Program, Request, Setup};
use crate::units::Bytes;
pub use config::LanguageConfig;
pub use interface::Syntax;
use memo::Memo;
pub use names::SourceNames;
pub use redirect::Redirect;
use source::Source;
pub use stage::Reach;
use stage::Stage;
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
}

/// How a program is to be built and run.
#[derive(Debug, Clone)]
pub struct BuildOptions {
    pub limits: Limits,
    pub reach: Reach,
    pub sanitize: bool,
}

impl BuildOptions {
    pub fn new(limits: Limits, reach: Reach) -> Self {
        Self {
            limits,
            reach,
            sanitize: false,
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
}

pub type Build = std::result::Result<Built, CompileFailure>;

impl Built {
    pub fn is_sanitized(&self) -> bool {
        self.sanitized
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

    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        let real = canonical(path)?;
        match self.config_of(path) {
            Some(_) => self.build_text(path, crate::text::read(&real, source::LARGEST)?, options),
            None => prebuilt::prepare(self, &real, options).map(Ok),
        }
    }

    /// Builds the source file at `path` as if it held `text`.
    pub fn build_text(&self, path: &Path, text: String, options: &BuildOptions) -> Result<Build> {
        let source = Source::in_syntax(&canonical(path)?, Syntax::of(path), text);
        self.build_source(&source, path, options)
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

    /// Builds and runs a program that does nothing, in the language of `path`. If even that
    /// fails, the fault is the toolchain's and not the contestant's.
    pub fn self_test(&self, path: &Path, options: &BuildOptions) -> Result<()> {
        let text = Syntax::of(path).language().facts().empty_program;
        let (Some(language), Some(text)) = (self.config_of(path), text) else {
            return Ok(());
        };
        self.self_tests.get(&format!("{} {}", language.name, options.sanitize), || {
            let name = Path::new("empty").with_extension(extension_of(path));
            let source = Source::new(&self.cache.root().join(&name), text.to_owned());
            let complaint = match self.build_source(&source, &name, options)? {
                Err(failure) => format!("{}\n{}", failure.cause.unwrap_or_default(), failure.output),
                Ok(built) => {
                    let run = Executor::new(self.setup(&built, options)).fresh(&Request::default())?;
                    if run.succeeded() || matches!(run.ending, Ending::Exceeded(_)) {
                        return Ok(());
                    }
                    format!("It {}.\n{}", run.ending.in_words(&options.limits), run.stderr)
                }
            };
            Err(Error::Judge(format!(
                "the {} toolchain fails even on an empty program; check its commands in harness.toml, and see `judge doctor`\n{}",
                language.name,
                crate::text::start_of(complaint.trim(), 2000)
            )))
        })
    }

    /// The version of a language's compiler or runtime.
    pub fn version(&self, language: &LanguageConfig) -> Result<String> {
        let Some(name) = language.compile.tool().or(language.run.tool()) else {
            return Ok(String::new());
        };
        Ok(self
            .tool(name)?
            .version()
            .unwrap_or_else(|| name.to_owned()))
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

    fn build_source(&self, source: &Source, shown: &Path, options: &BuildOptions) -> Result<Build> {
        let config = self
            .config_of(shown)
            .ok_or_else(|| Error::in_file(shown, "not a source file"))?;
        // A missing runtime should not wait for a long compilation to be noticed.
        config.run.tool().map(|name| self.tool(name)).transpose()?;
        let stage = &Stage::gather(source, &options.reach, &config.header_folders())?;
        let unit = Unit {
            toolchains: self,
            source,
            shown,
            config,
            compile: &config.compile,
            options,
            stage,
        };
        let mut build = config.language().build(&unit)?;
        // Any word of a Java source may happen to name a file beside it.
        let may_need_refused = source.syntax != Syntax::Java || build.is_err();
        let notes = match &mut build {
            Ok(built) => {
                [built.file_input, built.file_output] = redirect::find(source);
                if source.had_web_spaces {
                    built.notes.push("The source has non-breaking or invisible spaces, as code pasted from a web page does. They were read as plain spaces; an online judge may refuse them.".to_owned());
                }
                &mut built.notes
            }
            Err(failure) => &mut failure.notes,
        };
        if let Some(refused) = stage.refused.first().filter(|_| may_need_refused) {
            notes.push(format!(
                "It names {}, which is not one of its own files and was withheld. To grant it, pass --allow-read with that path.",
                refused.display()
            ));
        }
        Ok(build)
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
    dunce::canonicalize(path).map_err(|error| Error::in_file(path, crate::text::describe(&error)))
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
    ]
    .map(|(name, value)| (name.into(), value.into()))
    .into()
}
