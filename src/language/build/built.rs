//! How a program is to be built, and what comes of the build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::config::LanguageConfig;
use super::names::SourceNames;
use super::reach::{Reach, search_path, search_variable};
use super::stage::Stage;
use super::tool::Tool;
use crate::base::budget::source::MOST_FILES_STAMPED;
use crate::base::cache::{Entry, Key, files_below};
use crate::exec::{Executable, Launch, Limits};
use crate::model::note::BuildNote;

/// What `{exe}` names, in the build folder.
pub const EXECUTABLE: &str = if cfg!(windows) {
    "judged_program.exe"
} else {
    "judged_program"
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BuildKind {
    /// As an online judge builds it.
    #[default]
    Ordinary,
    /// With every sanitizer, each of which ends the program at its first finding.
    Strict,
    /// Reports bad indexes and overflows and goes on. Its unset memory holds garbage.
    Checked,
    /// The checked build's twin, whose unset memory holds zeros.
    Zeroed,
    /// The twin with 64-bit integers for its 32-bit ones. It reports what overflows even so.
    Widened,
    /// Fails to compile where the compiler can see a variable being read before it is set.
    Linted,
}

/// How a program is to be built and run.
#[derive(Debug, Clone)]
pub struct BuildOptions {
    pub limits: Limits,
    pub reach: Reach,
    pub kind: BuildKind,
    /// Names that the problem's site defines, for the compiler and in the environment.
    pub defines: &'static [&'static str],
    /// `LOCAL` is defined in place of those, and of `ONLINE_JUDGE`.
    pub is_local: bool,
    /// More folders in which to look for headers, such as a package's testlib.h.
    pub header_folders: Vec<PathBuf>,
    /// Prefers a quick build to a quick program, as for a generator or a checker, which is not timed.
    pub quick_build: bool,
}

impl BuildOptions {
    pub fn new(limits: Limits, reach: Reach) -> Self {
        Self {
            limits,
            reach,
            kind: BuildKind::Ordinary,
            defines: &[],
            is_local: false,
            header_folders: Vec::new(),
            quick_build: false,
        }
    }
}

/// A program that is ready to run, for as long as this value lives.
#[derive(Debug, Default)]
pub struct Built {
    pub(in crate::language) program: Executable,
    pub(in crate::language) time_factor: Option<f64>,
    /// `Ordinary` where the language has no build of the kind that was asked for.
    pub kind: BuildKind,
    entries: Vec<Arc<Entry>>,
    /// The folders from which it loads the user's own libraries.
    libraries: Vec<PathBuf>,

    pub(in crate::language) recipe: Option<BuildRecipe>,
    /// The encoding of its string literals, where they keep the bytes of a file that is not UTF-8.
    pub string_encoding: Option<&'static Encoding>,
    pub names: SourceNames,
    /// What the judge had to forgive, and an online judge might not.
    pub notes: Vec<BuildNote>,
    pub file_input: Option<Redirect>,
    pub file_output: Option<Redirect>,
}

#[derive(Debug, Clone, Default)]
pub struct CompileFailure {
    /// A sentence on why it failed, if the compiler's output does not say.
    pub cause: Option<String>,
    pub output: String,
    pub line: Option<u32>,
    pub notes: Vec<BuildNote>,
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
        self.kind != BuildKind::Ordinary
    }

    pub(in crate::language) fn launches(&mut self) -> impl Iterator<Item = &mut Launch> {
        std::iter::once(&mut self.program.fresh).chain(&mut self.program.warm)
    }

    /// Lets it use a runtime, and the packages that the runtime finds in the user's shell.
    pub(in crate::language) fn use_runtime(&mut self, tool: &Tool, reach: &Reach, home: &Path) {
        let launch = &mut self.program.fresh;
        launch.env.extend_from_slice(&tool.env);
        launch.readable.extend_from_slice(&tool.readable);
        launch.readable.extend(reach.open(&tool.libraries, home));
        for variable in tool.facts.search_paths {
            launch.env.extend(search_variable(variable));
            for folder in search_path(variable) {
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
    pub(in crate::language) fn hold(&mut self, entry: Arc<Entry>) -> PathBuf {
        let folder = entry.path().to_owned();
        self.program.fresh.readable.push(folder.clone());
        self.program.required.extend(files_below(&folder));
        self.entries.push(entry);
        folder
    }

    pub(in crate::language) fn keep_warm(&mut self, mut launch: Launch, host: Arc<Entry>) {
        launch.readable.push(host.path().to_owned());
        self.program.warm = Some(launch);
        self.entries.push(host);
    }

    /// Makes a fresh process run a copy of the stage in its working folder, so that a program that
    /// looks beside its own source finds its input file there.
    pub(in crate::language) fn run_from_working_folder(&mut self, stage: &Stage) {
        let Some(folder) = self.entries.first().map(|entry| entry.path()) else {
            return;
        };
        let main = folder.join(stage.main());
        if let Some(word) = (self.program.fresh.command.iter_mut()).find(|word| **word == main) {
            *word = Path::new(".").join(stage.main()).into();
            let names = stage.files.iter().map(|file| file.staged.clone());
            self.program.copies = names
                .map(|name| (name.clone(), folder.join(name)))
                .collect();
            self.names.is_copied = true;
        }
    }

    /// Changes whenever the program's behaviour could, given the files and folders `granted` to it.
    pub fn digest(&self, granted: &[PathBuf]) -> Key {
        let launch = &self.program.fresh;
        let key = launch
            .command
            .iter()
            .fold(Key::new("program"), Key::with_os);
        let key = (self.program.copies.iter()).fold(key, |key, (_, file)| key.with_os(file));
        // The path of a build holds its digest. Any other file counts by its size and time.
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

/// A line that opens a file for input or output. It may never run, so callers check by running.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Redirect {
    pub line: u32,
    pub name: String,
    /// The line's own text.
    pub code: String,
}

/// How a source was built, so that an edit of it can be built in the same way.
#[derive(Debug)]
pub struct BuildRecipe {
    pub language: &'static str,
    pub encoding: &'static Encoding,
    pub config: LanguageConfig,
}
