//! Runs a compiler on a stage: in the sandbox, under limits of its own, and only once.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stage::Stage;
use super::{CompileFailure, Toolchains, prebuilt, tool};
use crate::cache::{Entry, Key, files_below};
use crate::error::{Context, Error, Result};
use crate::exec::{Ending, Excess, Executor, Launch, Limits, Program, Request, Setup};
use crate::text;
use crate::units::{Bytes, show_duration};

/// What `{exe}` names, in the build folder.
pub const EXECUTABLE: &str = if cfg!(windows) {
    "judged_program.exe"
} else {
    "judged_program"
};
const MOST_OUTPUT_KEPT: usize = 16 * 1024;

#[derive(Clone)]
pub struct Job<'a> {
    pub stage: &'a Stage,
    /// Empty to stage the files and no more.
    pub command: Vec<OsString>,
    pub readable: Vec<PathBuf>,
}

pub type Compiled = std::result::Result<Arc<Entry>, CompileFailure>;

impl<'a> Job<'a> {
    pub fn new(stage: &'a Stage, command: Vec<OsString>) -> Self {
        Self {
            stage,
            command,
            readable: Vec::new(),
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
            return Ok(Ok(Arc::new(entry)));
        }
        let draft = self.cache.draft()?;
        for file in &job.stage.files {
            let path = draft.path().join(&file.staged);
            let written = fs::create_dir_all(path.parent().unwrap_or(draft.path()))
                .and_then(|()| fs::write(&path, &file.content));
            written.cannot(format_args!("stage {}", file.original.display()))?;
        }
        if let Some(failure) = self.run_compiler(job, draft.path())? {
            return Ok(Err(failure));
        }
        // In the sandbox, the compiler's own attempt at this did nothing.
        for file in files_below(draft.path()) {
            if tool::first_bytes(&file, prebuilt::HEAD)
                .is_ok_and(|start| prebuilt::is_runnable(&start))
            {
                tool::make_executable(&file).cannot("make the program executable")?;
            }
        }
        Ok(Ok(Arc::new(self.cache.commit(key, draft)?)))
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
        let mut key = Key::new("build 1").with([u8::from(self.machine.landlock_abi() > 0)]);
        if let Some(name) = job.tool() {
            let tool = self.tool(name)?;
            key = key.with(self.identities.get(name, || tool.identity()));
        }
        key = job.command.iter().fold(key, Key::with_os);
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
            ..Launch::default()
        };
        fresh.command[0] = tool.path.clone().into();
        fresh.readable.extend(job.stage.read_in_place());
        let limits = Limits {
            scratch: Bytes::mib(1024),
            // A linker starts a thread for each core.
            threads: 4096,
            ..Limits::new(self.compile_time, Bytes::mib(2048), Bytes::mib(16))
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
        let cause = match run.ending {
            Ending::Exited(_) => None,
            Ending::Exceeded(Excess::Cpu) => Some(format!(
                "The compiler ran for more than {} (`compile_time` under [limits] in harness.toml).",
                show_duration(limits.cpu)
            )),
            ending => Some(format!("The compiler {}.", ending.in_words(&limits))),
        };
        let output = text::start_of(&said, MOST_OUTPUT_KEPT).to_owned();
        Ok(Some(CompileFailure {
            cause,
            output,
            ..CompileFailure::default()
        }))
    }
}
