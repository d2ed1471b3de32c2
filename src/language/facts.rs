//! What is known about a language, as data.

use std::path::Path;

use super::signs::Signs;
use super::syntax::{Dialect, Grammar, Words};
use crate::exec::Limits;

/// What a language's checked build can find.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checking {
    Nothing,
    /// Its runtime checks all else, so the build is made only for inputs that have no answer.
    Overflow,
    Everything,
}

pub struct LanguageFacts {
    /// The name in tables of data, such as a site's limits for each language.
    pub name: &'static str,
    /// The name in prose.
    pub title: &'static str,

    // Its sources.
    /// The extensions of its files, headers included.
    pub extensions: Words,
    /// None if its sources cannot be instrumented or edited.
    pub grammar: Option<&'static Grammar>,
    /// A program that any working compiler accepts.
    pub empty_program: Option<&'static str>,
    /// Changes a decoded source so that it can be saved as UTF-8.
    pub recode: fn(String) -> String,
    /// The extension of another language that its files are often really in.
    pub often_holds: Option<&'static str>,
    /// The extension that the main file is staged with, if not its own.
    pub staged_extension: Option<&'static str>,
    /// The file that starts a folder of sources. A language that has one can start any file.
    pub entry_file: Option<&'static str>,
    /// Calls that take the name of a file.
    pub opens_file: Words,
    /// Calls that take the name of a file and write it, whatever the mode.
    pub writes_file: Words,
    /// Names by which a program learns where its source is.
    pub own_path: Words,

    // Its imports.
    /// The variables that list its folders of libraries.
    pub search_paths: Words,
    /// Whether it includes headers as text, so that they are compiled into the program.
    pub has_headers: bool,
    /// Whether imports are relative to the target of a link to the source, and not to the link.
    pub follows_links: bool,
    /// Whether it must list a folder to find a module there.
    pub lists_folders: bool,
    /// Whether its sources name no files, so that its imports are only guesses.
    pub guesses_imports: bool,
    /// Whether the compiler must be told of imported sources too.
    pub compiles_imports: bool,
    /// The extensions of a folder's files that the compiler must be told of.
    pub compiles_together: Words,

    // Its tools.
    /// Its compilers and runtimes, without a version or a target in the name.
    pub tools: Words,
    /// Compilers of another language that also build its sources.
    pub borrowed_tools: Words,
    /// A `run` command with this placeholder is this language's, if its tool is unknown.
    pub placeholder: Option<&'static str>,
    /// The tools that a wrapper script may start. They are located outside the sandbox.
    pub script_tools: Words,
    /// Whether a wrapper script can run its source files directly.
    pub runs_from_source: bool,
    /// Tools whose names start with one of these have settings in /etc that start with it too.
    pub settings_in_etc: Words,
    pub version_flag: &'static str,
    /// How to get its tools.
    pub install: &'static str,
    /// Whether its compiler only starts other programs, and can stay the same while they change.
    pub has_driver: bool,
    pub has_slow_compiler: bool,
    pub checking: Checking,
    /// The environment in which a checked build finds this byte in unset memory, and names lines or not.
    pub checked_environment: fn(u8, bool) -> Vec<(&'static str, String)>,

    // Its programs.
    /// What its runtime reads from the environment.
    pub environment: fn(&Limits) -> Vec<(&'static str, String)>,
    pub signs: Signs,
    /// Whether online judges usually give it more time.
    pub is_slow: bool,
    /// The lower, the quicker its programs usually are.
    pub speed_rank: usize,
    /// The counted steps that take a few milliseconds.
    pub few_steps: u64,
    /// The counted steps that take about as long as a contest allows.
    pub most_steps: u64,
    /// How many edits one build can hold behind a switch.
    pub most_switched_edits: usize,
}

impl LanguageFacts {
    /// The facts of a language that the judge knows nothing about.
    pub const UNKNOWN: Self = Self {
        name: "",
        title: "",
        extensions: &[],
        grammar: None,
        empty_program: None,
        recode: |text| text,
        often_holds: None,
        staged_extension: None,
        entry_file: None,
        opens_file: &[],
        writes_file: &[],
        own_path: &[],
        search_paths: &[],
        has_headers: false,
        follows_links: false,
        lists_folders: false,
        guesses_imports: false,
        compiles_imports: false,
        compiles_together: &[],
        tools: &[],
        borrowed_tools: &[],
        placeholder: None,
        script_tools: &[],
        runs_from_source: false,
        settings_in_etc: &[],
        version_flag: "--version",
        install: "install it, or correct the command in harness.toml",
        has_driver: false,
        has_slow_compiler: false,
        checking: Checking::Nothing,
        checked_environment: |_, _| Vec::new(),
        environment: |_| Vec::new(),
        signs: Signs::NONE,
        is_slow: false,
        speed_rank: 6,
        few_steps: 1_000_000,
        most_steps: 200_000_000,
        most_switched_edits: 1000,
    };

    pub fn has_tool(&self, tool: impl AsRef<Path>) -> bool {
        self.tools.contains(&&*plain_name(tool))
    }

    pub fn dialect(&self) -> Option<&'static Dialect> {
        self.grammar.map(|grammar| &grammar.dialect)
    }
}

/// A tool's name without its folder, target or version: `gcc` for `/bin/x86_64-linux-gnu-gcc-12`.
pub fn plain_name(tool: impl AsRef<Path>) -> String {
    let name = tool.as_ref().file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    let name = [".exe", ".bat", ".cmd"]
        .iter()
        .find_map(|end| name.strip_suffix(end))
        .unwrap_or(&name);
    let name = name.trim_end_matches(|each: char| each.is_ascii_digit() || ".-".contains(each));
    name.rsplit('-').next().unwrap_or(name).to_owned()
}

pub const fn for_this_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    if cfg!(target_os = "macos") {
        macos
    } else if cfg!(windows) {
        windows
    } else {
        linux
    }
}
