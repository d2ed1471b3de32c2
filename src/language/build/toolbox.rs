//! Runs a compiler on a stage: in the sandbox, under limits of its own, unless the cache has it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::built::{Built, CompileFailure, EXECUTABLE};
use super::config::LanguageConfig;
use super::files::{HEAD, first_bytes, is_runnable, make_executable};
use super::memo::Memo;
use super::stage::Stage;
use super::tool::Tool;
use super::warm_compiler::{HostedJob, WarmCompiler};
use crate::base::budget::source::{COMPILE_ATTEMPTS, SLOW_COMPILER_FACTOR};
use crate::base::cache::{Cache, Entry, Key, files_below};
use crate::base::error::{Context, Error, Result};
use crate::base::units::{Bytes, show_duration};
use crate::base::{interrupt, text};
use crate::exec::{
    Ending, Engine, Excess, Executable, Executor, Launch, Limits, Machine, Request, Setup,
};

/// What a shell or the loader exits with when it cannot start a program.
pub const CANNOT_START: [i32; 2] = [126, 127];
/// How a driver says that something outside ended the compiler or linker behind it.
const KILLED: &[&str] = &[
    "Killed signal terminated program",
    "Terminated signal terminated program",
    "Killed (program ",
    "terminated with signal 9",
    "terminated with signal 15",
    "unable to execute command: Killed",
    "unable to execute command: Terminated",
    "signal: killed",
    "signal: terminated",
    "failed: signal: 9 ",
    "failed: signal: 15 ",
];
/// SIGHUP, SIGINT, SIGKILL and SIGTERM, which no source can bring upon its compiler.
const FROM_OUTSIDE: [i32; 4] = [1, 2, 9, 15];

#[derive(Clone)]
pub struct CompileJob<'a> {
    pub stage: &'a Stage,
    /// Empty to stage the files and no more.
    pub command: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
    /// A folder of which the compiler gets a copy, for as long as it runs.
    pub borrowed: Option<PathBuf>,
    /// A quicker way to the same result, so it is no part of the key.
    pub hosted: Option<HostedJob>,
    /// Each error in a build of many edits rules one of them out, so none may be cut from the output.
    pub needs_every_error: bool,
}

pub type Compiled = std::result::Result<Arc<Entry>, CompileFailure>;

impl<'a> CompileJob<'a> {
    pub fn new(stage: &'a Stage, command: Vec<OsString>) -> Self {
        Self {
            stage,
            command,
            readable: Vec::new(),
            listable: Vec::new(),
            env: Vec::new(),
            borrowed: None,
            hosted: None,
            needs_every_error: false,
        }
    }

    pub fn with<S: Into<OsString>>(mut self, words: impl IntoIterator<Item = S>) -> Self {
        self.command.extend(words.into_iter().map(Into::into));
        self
    }

    fn tool(&self) -> Option<&str> {
        self.command.first()?.to_str()
    }
}

/// The compilers and runtimes of this machine, and the cache of what they have built.
pub struct Toolbox {
    pub machine: Machine,
    pub cache: Cache,
    compile_time: Duration,
    /// Supplied from above, since only a tool's language knows how to locate it.
    find_tool: fn(&str) -> Result<Tool>,
    tools: Memo<Result<Arc<Tool>>>,
    identities: Memo<String>,
    /// Builds of the judge's own helpers. None where one could not be built.
    support: Memo<Result<Option<Arc<Entry>>>>,
    warm_compiler: WarmCompiler,
}

/// How one run of a compiler ended.
enum CompilerEnding {
    Succeeded,
    Refused(CompileFailure),
    Killed,
}

impl Toolbox {
    pub fn new(
        machine: Machine,
        compile_time: Duration,
        find_tool: fn(&str) -> Result<Tool>,
    ) -> Result<Self> {
        Ok(Self {
            machine,
            cache: Cache::open()?,
            compile_time,
            find_tool,
            tools: Memo::default(),
            identities: Memo::default(),
            support: Memo::default(),
            warm_compiler: WarmCompiler::default(),
        })
    }

    pub fn tool(&self, name: &str) -> Result<Arc<Tool>> {
        self.tools
            .get(name, || (self.find_tool)(name).map(Arc::new))
    }

    pub fn keeps_warm(&self) -> bool {
        self.machine.engine == Engine::Auto
    }

    /// Fills in a `run` command, for a program whose files are in `entry`.
    pub fn runnable(
        &self,
        config: &LanguageConfig,
        entry: Arc<Entry>,
        source: &Path,
        class: &str,
        limits: Limits,
    ) -> Result<Built> {
        let mut built = Built::default();
        built.time_factor = Some(config.time_factor);
        let dir = built.hold(entry);
        let launch = &mut built.program.fresh;
        launch.command = config.run.expand(&[
            ("source", vec![dir.join(source).into()]),
            ("exe", vec![dir.join(EXECUTABLE).into()]),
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

    pub fn compile(&self, job: &CompileJob<'_>) -> Result<Compiled> {
        self.compile_as(&self.key(job)?, job)
    }

    /// `key` may be that of a slower job that makes the same program.
    pub fn compile_as(&self, key: &Key, job: &CompileJob<'_>) -> Result<Compiled> {
        if let Some(entry) = self.cache.get(key) {
            return Ok(Ok(Arc::new(entry)));
        }
        for _ in 0..COMPILE_ATTEMPTS {
            if let Some(compiled) = self.try_to_compile(key, job)? {
                return Ok(compiled);
            }
        }
        Err(Error::Judge(format!(
            "`{}` was killed from outside. Is the machine short of memory?",
            job.tool().unwrap_or_default()
        )))
    }

    /// None if the compiler was killed from outside.
    fn try_to_compile(&self, key: &Key, job: &CompileJob<'_>) -> Result<Option<Compiled>> {
        let draft = self.cache.draft()?;
        let write = |name: &Path, content: &[u8]| {
            let path = draft.path().join(name);
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, content))
        };
        for file in &job.stage.files {
            write(&file.staged, &file.content)
                .cannot(format_args!("stage {}", file.original.display()))?;
        }
        let copy = job
            .borrowed
            .as_ref()
            .and_then(|folder| Some((folder, Path::new(folder.file_name()?))));
        if let Some((folder, name)) = copy {
            for file in files_below(folder) {
                let within = name.join(file.strip_prefix(folder).unwrap_or(name));
                let copied = fs::read(&file).and_then(|content| write(&within, &content));
                copied.cannot(format_args!("copy {}", file.display()))?;
            }
        }
        match self.run_compiler(job, draft.path())? {
            CompilerEnding::Succeeded => {}
            CompilerEnding::Refused(failure) => return Ok(Some(Err(failure))),
            CompilerEnding::Killed => return Ok(None),
        }
        if let Some((_, name)) = copy {
            let _ = fs::remove_dir_all(draft.path().join(name));
        }
        // In the sandbox a compiler cannot mark its output executable.
        for file in files_below(draft.path()) {
            if first_bytes(&file, HEAD).is_ok_and(|start| is_runnable(&start)) {
                make_executable(&file).cannot("make the program executable")?;
            }
        }
        Ok(Some(Ok(Arc::new(self.cache.commit(key, draft)?))))
    }

    /// Copies a stage into the cache.
    pub fn stage(&self, stage: &Stage) -> Result<Arc<Entry>> {
        let staged = self.compile(&CompileJob::new(stage, Vec::new()))?;
        staged.map_err(|failure| Error::Judge(failure.output))
    }

    /// Builds one of the judge's own helpers. They only add speed, so a failure is no error.
    pub fn support(&self, job: &CompileJob<'_>) -> Result<Option<Arc<Entry>>> {
        let Ok(key) = self.key(job) else {
            return Ok(None);
        };
        self.support
            .get(&key.hex(), || match self.compile_as(&key, job) {
                Err(Error::Interrupted) => Err(Error::Interrupted),
                compiled => Ok(compiled.ok().and_then(|compiled| compiled.ok())),
            })
    }

    /// The key includes what the compiler may read, so a build with wider rights is never reused.
    pub fn key(&self, job: &CompileJob<'_>) -> Result<Key> {
        let mut key = Key::new("build 2").with([u8::from(self.machine.landlock_abi() > 0)]);
        if let Some(name) = job.tool() {
            let tool = self.tool(name)?;
            key = key.with(self.identities.get(name, || tool.identity()));
        }
        key = job.command.iter().fold(key, Key::with_os);
        key = (job.env.iter()).fold(key, |key, (name, value)| key.with_os(name).with_os(value));
        key = job.readable.iter().fold(key, Key::with_stamp);
        let files = job.stage.files.iter().chain(&job.stage.in_place);
        Ok(files.fold(key, |key, file| {
            key.with_os(&file.staged).with(&file.content)
        }))
    }

    fn run_compiler(&self, job: &CompileJob<'_>, folder: &Path) -> Result<CompilerEnding> {
        let Some(name) = job.tool() else {
            return Ok(CompilerEnding::Succeeded);
        };
        let tool = self.tool(name)?;
        let mut fresh = Launch {
            command: job.command.clone(),
            readable: [&job.readable[..], &tool.readable].concat(),
            listable: job.listable.clone(),
            env: [&tool.env[..], &job.env].concat(),
            ..Launch::default()
        };
        let is_slow = tool.facts.has_slow_compiler;
        let time = self.compile_time * if is_slow { SLOW_COMPILER_FACTOR } else { 1 };
        fresh.command[0] = tool.path.clone().into();
        fresh.readable.extend(job.stage.read_in_place());
        let mut limits = Limits {
            scratch: Bytes::mib(1024),
            // A linker starts a thread for each core.
            threads: 4096,
            ..Limits::new(time, Bytes::mib(2048), Bytes::mib(16))
        };
        if job.needs_every_error {
            limits.kept_stderr = limits.stderr;
        }
        let cached = (job.readable.iter()).filter(|path| path.starts_with(self.cache.root()));
        let required = (job.stage.files.iter().map(|file| folder.join(&file.staged)))
            .chain(cached.cloned())
            .collect();
        let program = Executable {
            fresh,
            required,
            ..Executable::default()
        };
        let setup = Setup {
            program,
            limits,
            machine: self.machine,
            build_folder: Some(folder.to_owned()),
        };
        let warm = |hosted| {
            self.warm_compiler
                .compile(hosted, job.stage, &setup, folder)
        };
        let run = match job.hosted.as_ref().map_or(Ok(None), warm)? {
            Some(run) => run,
            None => Executor::new(Arc::new(setup)).fresh(&Request::default())?,
        };
        if run.succeeded() {
            return Ok(CompilerEnding::Succeeded);
        }

        let said = String::from_utf8_lossy(&run.stdout).into_owned() + &run.stderr;
        let said = said.replace(&*folder.join("").to_string_lossy(), "");
        if said.contains("No space left on device") {
            return Err(Error::Judge(format!(
                "the disk that holds {} is full",
                self.cache.root().display()
            )));
        }
        interrupt::check()?;
        let exit_code = match run.ending {
            Ending::Exited(code) => Some(code),
            _ => None,
        };
        if was_killed(run.ending, &said) {
            return Ok(CompilerEnding::Killed);
        } else if exit_code.is_some_and(|code| CANNOT_START.contains(&code)) {
            let said = text::start_of(said.trim(), 2000);
            return Err(Error::Judge(format!("`{name}` cannot start: {said}")));
        }
        let cause = match run.ending {
            Ending::Exited(_) => None,
            Ending::Exceeded(Excess::Cpu) => Some(format!(
                "The compiler ran for more than {} (`compile_time` under [limits] in harness.toml).",
                show_duration(limits.cpu)
            )),
            ending => Some(format!("The compiler {}.", ending.in_words(&limits))),
        };
        Ok(CompilerEnding::Refused(CompileFailure {
            cause,
            output: said,
            exit_code,
            ..CompileFailure::default()
        }))
    }
}

fn was_killed(ending: Ending, said: &str) -> bool {
    // A line about the source starts with its place, and one that quotes it is indented.
    let is_the_drivers = |line: &&str| {
        line.split_once(": ").is_some_and(|(who, _)| {
            !who.contains(':') && !who.starts_with(' ') && !who.contains('|')
        })
    };
    match ending {
        Ending::Signalled(signal) => FROM_OUTSIDE.contains(&signal),
        // A shell, or a runtime under the compiler, reports a signal as 128 plus its number.
        Ending::Exited(code) if FROM_OUTSIDE.contains(&code.wrapping_sub(128)) => true,
        Ending::Exited(_) => {
            let mut lines = said.lines().filter(is_the_drivers);
            lines.any(|line| KILLED.iter().any(|sign| line.contains(sign)))
        }
        Ending::Exceeded(_) => false,
    }
}

pub fn mebibytes(limits: Limits) -> OsString {
    (limits.memory.0 >> 20).to_string().into()
}
