//! From a file to a program that can be started: language detection, staging, compilation.
//! Knows no problem.

mod classfile;
mod compile;
mod definition;
pub mod discover;
mod file_input;
mod imports;
mod java;
mod memo;
mod names;
mod native;
mod node;
mod prebuilt;
mod precompiled;
mod source;
mod stage;
mod standards;
pub mod symptoms;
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
use crate::exec::{Engine, Executor, Launch, Limits, Machine, Program, Request, Setup, hosts};
use crate::units::Bytes;
use compile::{Compiled, EXECUTABLE, Job};
pub use definition::Syntax;
pub use definition::{Language, Template};
pub use file_input::FileInput;
use memo::Memo;
pub use names::SourceNames;
use source::Source;
pub use stage::Reach;
use stage::Stage;
use tool::{Family, Tool};
use unit::Unit;

/// Of each granted folder, which could be a whole disk.
const MOST_FILES_STAMPED: usize = 10_000;

/// The compilers and runtimes of this machine, found once for all the programs of a command.
pub struct Toolchains {
    languages: Vec<Language>,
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
    pub file_input: Option<FileInput>,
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
    pub fn new(languages: Vec<Language>, machine: Machine, compile_time: Duration) -> Result<Self> {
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

    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    pub fn build(&self, path: &Path, order: &BuildOptions) -> Result<Build> {
        let real = path
            .canonicalize()
            .map_err(|error| Error::in_file(path, crate::text::describe(&error)))?;
        match Language::of(path, &self.languages) {
            Some(language) => self.build_source(
                &Source::read(&real, Syntax::of(path))?,
                path,
                language,
                order,
            ),
            None => prebuilt::prepare(self, &real, order).map(Ok),
        }
    }

    /// Builds the source file at `path` as if it held `text`.
    pub fn build_text(&self, path: &Path, text: String, order: &BuildOptions) -> Result<Build> {
        let real = path
            .canonicalize()
            .map_err(|error| Error::in_file(path, crate::text::describe(&error)))?;
        let language = Language::of(path, &self.languages)
            .ok_or_else(|| Error::in_file(path, "not a source file"))?;
        self.build_source(
            &Source::new(&real, Syntax::of(path), text),
            path,
            language,
            order,
        )
    }

    /// The limits are those of `order`, eased for a slow language or for the sanitizers.
    pub fn setup(&self, built: &Built, order: &BuildOptions) -> Arc<Setup> {
        let mut limits = order.limits;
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
            launch.readable.extend(order.reach.granted.iter().cloned());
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
    pub fn self_test(&self, path: &Path, order: &BuildOptions) -> Result<()> {
        let syntax = Syntax::of(path);
        let (Some(language), Some(text)) =
            (Language::of(path, &self.languages), syntax.empty_program())
        else {
            return Ok(());
        };
        self.self_tests.get(&format!("{} {}", language.name, order.sanitize), || {
            let name = Path::new("empty").with_extension(definition::extension_of(path));
            let source = Source::new(&self.cache.root().join(&name), syntax, text.to_owned());
            let complaint = match self.build_source(&source, &name, language, order)? {
                Err(failure) => format!("{}\n{}", failure.cause.unwrap_or_default(), failure.output),
                Ok(built) => {
                    let run = Executor::new(self.setup(&built, order)).fresh(&Request::default())?;
                    if run.succeeded() || matches!(run.ending, crate::exec::Ending::Exceeded(_)) {
                        return Ok(());
                    }
                    format!("It {}.\n{}", run.ending.in_words(&order.limits), run.stderr)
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
    pub fn version(&self, language: &Language) -> Result<String> {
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

    fn keeps_warm(&self) -> bool {
        self.machine.engine == Engine::Auto
    }

    fn build_source(
        &self,
        source: &Source,
        shown: &Path,
        language: &Language,
        order: &BuildOptions,
    ) -> Result<Build> {
        // A missing runtime should not wait for a long compilation to be noticed.
        language
            .run
            .tool()
            .map(|name| self.tool(name))
            .transpose()?;
        let stage = Stage::gather(source, &order.reach, &language.header_folders())?;
        let unit = Unit {
            source,
            shown,
            language,
            order,
            stage: &stage,
        };
        let mut build = match language.compile.tool().and_then(Family::of) {
            Some(Family::CCompiler | Family::Rustc) => native::build(self, &unit)?,
            _ if source.syntax == Syntax::Java && language.run.mentions("class") => {
                java::build(self, &unit)?
            }
            _ => self.build_plainly(&unit)?,
        };
        // Any word of a Java source may happen to name a file beside it.
        let may_need_refused = source.syntax != Syntax::Java || build.is_err();
        let notes = match &mut build {
            Ok(built) => {
                built.time_factor = Some(language.time_factor);
                built.file_input = file_input::find(source);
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

    /// A language that needs nothing beyond its two commands.
    fn build_plainly(&self, unit: &Unit<'_>) -> Result<Build> {
        let entry = match self.compile(&unit.job(&unit.language.compile))? {
            Compiled::Done(entry) => entry,
            Compiled::Failed(failure) => return Ok(Err(unit.restore(failure))),
        };
        let mut built = unit.built(self, entry, "")?;
        let runtime = unit.language.run.tool().and_then(Family::of);
        if runtime == Some(Family::Node) {
            node::make_output_blocking(self, &mut built)?;
        }
        let ends_in_source = unit
            .language
            .run
            .words()
            .last()
            .is_some_and(|word| word == "{source}");
        if self.keeps_warm() && runtime == Some(Family::Python) && ends_in_source {
            let stage = Stage::of("warm_host.py", hosts::PYTHON);
            if let Some(host) = self.support(&Job::new(&stage, Vec::new()))? {
                let mut warm = built.program.fresh.clone();
                warm.command.insert(
                    warm.command.len() - 1,
                    host.path().join(stage.main()).into(),
                );
                built.keep_warm(warm, host);
            }
        }
        Ok(Ok(built))
    }

    /// Fills in a `run` command. `dir` is where the program's files are.
    fn launch(
        &self,
        run: &Template,
        dir: &Path,
        source: &Path,
        class: &str,
        limits: Limits,
    ) -> Result<Launch> {
        let mut command = run.expand(&[
            ("source", vec![dir.join(source).into()]),
            ("exe", vec![dir.join(EXECUTABLE).into()]),
            ("dir", vec![dir.into()]),
            ("class", vec![class.into()]),
            (
                "memory_mib",
                vec![(limits.memory.0 >> 20).to_string().into()],
            ),
        ]);
        let mut readable: Vec<PathBuf> = run.named_files().chain([dir.to_owned()]).collect();
        if let Some(name) = run.tool() {
            let tool = self.tool(name)?;
            command[0] = tool.path.clone().into();
            readable.extend(tool.readable.iter().cloned());
        }
        Ok(Launch {
            command,
            readable,
            ..Launch::default()
        })
    }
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
