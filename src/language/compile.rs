//! Runs a compiler on a stage: in the sandbox, under limits of its own, and only once.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use super::build::CANNOT_START;
use super::stage::Stage;
use super::{CompileFailure, Syntax, Toolchains, prebuilt, tool};
use crate::base::cache::{Entry, Key, files_below};
use crate::base::error::{Context, Error, Result};
use crate::base::units::{Bytes, show_duration};
use crate::exec::{Ending, Excess, Executor, Launch, Limits, Program, Request, Setup};

/// What `{exe}` names, in the build folder.
pub const EXECUTABLE: &str = if cfg!(windows) {
    "judged_program.exe"
} else {
    "judged_program"
};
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
const SLOW_COMPILER_FACTOR: u32 = 4;

#[derive(Clone)]
pub struct Job<'a> {
    pub stage: &'a Stage,
    /// Empty to stage the files and no more.
    pub command: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
    /// A folder of which the compiler gets a copy, for as long as it runs.
    pub borrowed: Option<PathBuf>,
}

pub type Compiled = std::result::Result<Arc<Entry>, CompileFailure>;

impl<'a> Job<'a> {
    pub fn new(stage: &'a Stage, command: Vec<OsString>) -> Self {
        Self {
            stage,
            command,
            readable: Vec::new(),
            listable: Vec::new(),
            env: Vec::new(),
            borrowed: None,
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

impl Toolchains {
    pub(super) fn compile(&self, job: &Job<'_>) -> Result<Compiled> {
        self.compile_as(&self.key(job)?, job)
    }

    /// `key` may be that of a slower job that makes the same program.
    pub(super) fn compile_as(&self, key: &Key, job: &Job<'_>) -> Result<Compiled> {
        if let Some(entry) = self.cache.get(key) {
            return Ok(Ok(self.in_use(entry)));
        }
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
        let failure = self.run_compiler(job, draft.path());
        let mut cached = job
            .readable
            .iter()
            .filter(|path| path.starts_with(self.cache.root()));
        if !draft.is_intact() || cached.any(|path| !path.exists()) {
            return Err(self.cache_was_deleted());
        } else if let Some(failure) = failure? {
            return Ok(Err(failure));
        }
        if let Some((_, name)) = copy {
            let _ = fs::remove_dir_all(draft.path().join(name));
        }
        // In the sandbox, the compiler's own attempt at this did nothing.
        for file in files_below(draft.path()) {
            if tool::first_bytes(&file, prebuilt::HEAD)
                .is_ok_and(|start| prebuilt::is_runnable(&start))
            {
                tool::make_executable(&file).cannot("make the program executable")?;
            }
        }
        Ok(Ok(self.in_use(self.cache.commit(key, draft)?)))
    }

    fn in_use(&self, entry: Entry) -> Arc<Entry> {
        let (entry, mut all) = (Arc::new(entry), self.in_use.lock());
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&entry));
        entry
    }

    /// Fails if a program has lost files, so that what it did since counts against nobody: one
    /// that is still in use, or the last that this thread built. A new build will be whole.
    pub fn check_cache(&self) -> Result<()> {
        let entries: Vec<_> = self
            .in_use
            .lock()
            .iter()
            .filter_map(Weak::upgrade)
            .collect();
        let latest = self.latest.lock().remove(&std::thread::current().id());
        let mut snapshots = entries
            .iter()
            .map(|entry| &entry.snapshot)
            .chain(latest.iter().flatten());
        if snapshots.all(|snapshot| snapshot.is_intact()) {
            return Ok(());
        }
        self.support.clear();
        Err(self.cache_was_deleted())
    }

    fn cache_was_deleted(&self) -> Error {
        let root = self.cache.root().display();
        Error::Judge(format!(
            "the cache in {root} was deleted or changed during the run: run again"
        ))
    }

    /// Copies a stage into the cache.
    pub(super) fn stage(&self, stage: &Stage) -> Result<Arc<Entry>> {
        let staged = self.compile(&Job::new(stage, Vec::new()))?;
        staged.map_err(|failure| Error::Judge(failure.output))
    }

    /// Builds one of the judge's own helpers. They only add speed, so a failure is no error.
    pub(super) fn support(&self, job: &Job<'_>) -> Result<Option<Arc<Entry>>> {
        let Ok(key) = self.key(job) else {
            return Ok(None);
        };
        self.support
            .get(&key.hex(), || match self.compile_as(&key, job) {
                Err(Error::Interrupted) => Err(Error::Interrupted),
                compiled => Ok(compiled.ok().and_then(|compiled| compiled.ok())),
            })
    }

    /// A build made with wider rights must not serve a run with narrower ones, so they count too.
    pub(super) fn key(&self, job: &Job<'_>) -> Result<Key> {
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

    fn run_compiler(&self, job: &Job<'_>, folder: &Path) -> Result<Option<CompileFailure>> {
        let Some(name) = job.tool() else {
            return Ok(None);
        };
        let tool = self.tool(name)?;
        let mut fresh = Launch {
            command: job.command.clone(),
            readable: [&job.readable[..], &tool.readable].concat(),
            listable: job.listable.clone(),
            env: [&tool.env[..], &job.env].concat(),
        };
        let is_slow = Syntax::of_tool(name).language().facts().has_slow_compiler;
        let time = self.compile_time * if is_slow { SLOW_COMPILER_FACTOR } else { 1 };
        fresh.command[0] = tool.path.clone().into();
        fresh.readable.extend(job.stage.read_in_place());
        let limits = Limits {
            scratch: Bytes::mib(1024),
            // A linker starts a thread for each core.
            threads: 4096,
            ..Limits::new(time, Bytes::mib(2048), Bytes::mib(16))
        };
        let program = Program {
            fresh,
            ..Program::default()
        };
        let setup = Setup {
            program,
            limits,
            machine: self.machine,
            build_folder: Some(folder.to_owned()),
        };
        let run = Executor::new(Arc::new(setup)).fresh(&Request::default())?;
        if run.succeeded() {
            return Ok(None);
        }

        let said = String::from_utf8_lossy(&run.stdout).into_owned() + &run.stderr;
        let said = said.replace(&*folder.join("").to_string_lossy(), "");
        if said.contains("No space left on device") {
            return Err(Error::Judge(format!(
                "the disk that holds {} is full",
                self.cache.root().display()
            )));
        }
        crate::base::interrupt::check()?;
        let exit_code = match run.ending {
            Ending::Exited(code) => Some(code),
            _ => None,
        };
        if was_killed(run.ending, &said) {
            return Err(Error::Judge(format!(
                "`{name}` was killed from outside. Is the machine short of memory?"
            )));
        } else if exit_code.is_some_and(|code| CANNOT_START.contains(&code)) {
            let said = crate::base::text::start_of(said.trim(), 2000);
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
        Ok(Some(CompileFailure {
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
        // As a shell or the JVM reports the signal.
        Ending::Exited(code) if FROM_OUTSIDE.contains(&code.wrapping_sub(128)) => true,
        Ending::Exited(_) => {
            let mut lines = said.lines().filter(is_the_drivers);
            lines.any(|line| KILLED.iter().any(|sign| line.contains(sign)))
        }
        Ending::Exceeded(_) => false,
    }
}
