//! The groups of flags that several subcommands share.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::app::{FolderUse, Options, Settings};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::units::{Bytes, parse_duration};
use crate::engine::Checks;
use crate::exec::{Engine, SandboxMode};
use crate::language::program::Streams;
use crate::problem::Protocol;
use crate::problem::config::{
    Compare, Config, FormatSource, Invocation, LocalName, ProblemConfig, StatedTolerance,
};
use crate::problem::contest::newest_solution;
use crate::problem::limits::StatedLimits;

/// Which problem, and how far its programs are contained.
#[derive(Debug, Clone, Default, Args)]
pub struct ProblemFlags {
    /// Read this file in place of ./harness.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// One problem, as a folder or a zip: of testcase.ac, Kattis or Polygon, or with a harness.toml
    #[arg(long, value_name = "DIR", help_heading = "Another problem")]
    pub package: Option<PathBuf>,
    /// A folder of packages; each program is matched to one by the id in its path
    #[arg(
        long,
        value_name = "DIR",
        conflicts_with = "package",
        help_heading = "Another problem"
    )]
    library: Option<PathBuf>,
    /// A trusted solution, such as a brute force
    #[arg(long, value_name = "PROGRAM", help_heading = "Another problem")]
    reference: Option<PathBuf>,
    /// Prints an input, given a seed: last, or at {seed}
    #[arg(long, value_name = "COMMAND", value_parser = |text: &str| Invocation::parse(text, Path::new("")), help_heading = "Another problem")]
    generator: Vec<Invocation>,
    /// Says whether its standard input is valid; lets a failing input be shrunk
    #[arg(long, value_name = "PROGRAM", help_heading = "Another problem")]
    validator: Option<PathBuf>,
    /// A description of the input: generator, validator and shrinker at once
    #[arg(long, value_name = "FILE", help_heading = "Another problem")]
    input_format: Option<PathBuf>,
    /// Read the input's format, samples and limits from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["package", "library"], help_heading = "Another problem")]
    statement: Option<PathBuf>,
    /// How an output is held against the answer [default: tokens]
    #[arg(long, value_name = "HOW", help_heading = "Another problem")]
    compare: Option<Compare>,
    /// The error allowed in a float, absolute or relative; `abs:2` is only absolute [default: 1e-6]
    #[arg(long, value_name = "NUMBER", help_heading = "Another problem")]
    tolerance: Option<StatedTolerance>,
    /// Letter case does not matter in an output
    #[arg(long, help_heading = "Another problem")]
    ignore_case: bool,
    /// Talks with your program, in an interactive problem
    #[arg(long, value_name = "PROGRAM", help_heading = "Another problem")]
    interactor: Option<PathBuf>,
    /// Decides whether an output is right, where several are
    #[arg(long, value_name = "PROGRAM", help_heading = "Another problem")]
    checker: Option<PathBuf>,
    /// How the checker, the interactor and the validator are called [default: testlib]
    #[arg(long, value_name = "NAME", help_heading = "Another problem")]
    protocol: Option<Protocol>,

    /// How programs are started
    #[arg(
        long,
        value_name = "NAME",
        default_value = "auto",
        help_heading = "Running"
    )]
    pub engine: Engine,
    /// Whether programs and compilers are confined
    #[arg(
        long,
        value_name = "MODE",
        default_value = "auto",
        help_heading = "Running"
    )]
    pub sandbox: SandboxMode,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    pub allow_read: Vec<PathBuf>,
}

/// How candidates are run.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Running")]
pub struct RunningFlags {
    /// CPU time for one case [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Peak resident memory [default: 512MiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Bytes>,
    /// Builds and runs at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Also supply each input as a file of this name, for `freopen` and its like
    #[arg(long, value_name = "NAME")]
    input_file: Option<LocalName>,
    /// Take the answer from the file of this name that the program writes
    #[arg(long, value_name = "NAME")]
    output_file: Option<LocalName>,
    /// Run every case on the checked build, and reject for every finding
    #[arg(long, overrides_with = "no_sanitize")]
    sanitize: bool,
    /// No checked build: judge only what the ordinary build prints
    #[arg(long, overrides_with = "sanitize")]
    no_sanitize: bool,
    /// Build as on your own machine: LOCAL is defined, and ONLINE_JUDGE is not
    #[arg(long)]
    local: bool,
}

impl RunningFlags {
    fn streams(&self) -> Streams {
        let path = |name: &Option<LocalName>| name.clone().map(|name| name.0);
        Streams {
            input_file: path(&self.input_file),
            output_file: path(&self.output_file),
        }
    }
}

/// The configuration file, with the flags laid over it.
fn config(problem: &ProblemFlags, running: &RunningFlags) -> Result<Config> {
    // From inside a package, its own file is still a stranger's.
    let is_in_package = (problem.package.as_deref())
        .is_some_and(|folder| dunce::canonicalize(folder).ok() == dunce::canonicalize(".").ok());
    let mut config = match &problem.config {
        None if is_in_package => Config::defaults()?,
        file => Config::load(file.as_deref())?,
    };
    if problem.package.is_some() || problem.library.is_some() {
        config.forget_problem();
        config.library.clone_from(&problem.library);
    }

    let program = |path: &Option<PathBuf>| path.clone().map(Invocation::from);

    config.problem = config.problem.overridden_by(ProblemConfig {
        reference: problem.reference.clone(),
        generators: problem.generator.clone(),
        validators: program(&problem.validator).into_iter().collect(),
        ignore_case: problem.ignore_case,
        interactor: program(&problem.interactor),
        streams: running.streams(),
        input_format: problem.input_format.clone().map(FormatSource::File),
        compare: problem.compare,
        tolerance: problem.tolerance,
        checker: program(&problem.checker),
        protocol: problem.protocol,
        ..ProblemConfig::default()
    })?;
    Ok(config)
}

/// `adjust` adds a subcommand's own flags.
pub fn settings(
    problem: &ProblemFlags,
    running: &RunningFlags,
    failures: &FailureFlags,
    adjust: impl FnOnce(&mut Config, &mut Options),
) -> Result<Settings> {
    let mut config = config(problem, running)?;
    let mut options = Options {
        package: problem.package.clone(),
        statement: problem.statement.clone(),
        names_library: problem.library.is_some(),
        limits: StatedLimits {
            time: running.time_limit,
            memory: running.memory_limit,
            output: None,
        },
        engine: problem.engine,
        sandbox: problem.sandbox,
        allow_read: problem.allow_read.clone(),
        jobs: running.jobs.map(|jobs| jobs.get().into()),
        checks: (running.sanitize.then_some(Checks::Strict))
            .or(running.no_sanitize.then_some(Checks::Off)),
        local: running.local,
        no_shrink: failures.no_shrink,
        out: failures.out.clone(),
        to_repeat: to_repeat(problem, running, failures.out.as_deref()),
        ..Options::default()
    };
    adjust(&mut config, &mut options);
    // CI names its settings, since the checkout's own files are a stranger's.
    if problem.config.is_some() {
        options.folder = FolderUse::Nothing;
    }
    Settings::new(config, options)
}

impl ProblemFlags {
    /// For the subcommands that run no candidate.
    pub fn settings(&self, adjust: impl FnOnce(&mut Config)) -> Result<Settings> {
        let (running, failures) = Default::default();
        settings(self, &running, &failures, |config, options| {
            (options.runs_no_candidate, options.folder) = (true, FolderUse::Programs);
            adjust(config);
        })
    }

    /// The solution that was saved last in this folder, and words that say so.
    pub fn newest_solution(&self) -> Result<(PathBuf, String)> {
        let config = config(self, &RunningFlags::default())?;
        let none = "no solution in this folder: write one, or name it, as in `judge a.cpp`. `judge -h` has examples";
        let (solution, count) = newest_solution(&config.languages, &config.problem.files())
            .ok_or_else(|| Error::Usage(none.to_owned()))?;
        let words = match count {
            1 => format!("{}, the only solution here.", solution.display()),
            _ => format!(
                "{}, the newest of {count} solutions here.",
                solution.display()
            ),
        };
        Ok((solution, words))
    }
}

fn to_repeat(problem: &ProblemFlags, running: &RunningFlags, out: Option<&Path>) -> Vec<String> {
    fn named(value: Option<impl ValueEnum>) -> Option<String> {
        Some(value?.to_possible_value()?.get_name().to_owned())
    }
    let path = |path: &Option<PathBuf>| path.as_deref().map(as_argument);
    let valued = [
        ("config", path(&problem.config)),
        ("package", path(&problem.package)),
        ("reference", path(&problem.reference)),
        ("validator", path(&problem.validator)),
        ("input-format", path(&problem.input_format)),
        ("statement", path(&problem.statement)),
        ("compare", named(problem.compare)),
        (
            "tolerance",
            problem.tolerance.map(|tolerance| tolerance.to_string()),
        ),
        ("checker", path(&problem.checker)),
        ("interactor", path(&problem.interactor)),
        ("protocol", named(problem.protocol)),
        (
            "engine",
            named(Some(problem.engine).filter(|&engine| engine != Engine::Auto)),
        ),
        (
            "sandbox",
            named(Some(problem.sandbox).filter(|&mode| mode == SandboxMode::Off)),
        ),
        (
            "time-limit",
            running
                .time_limit
                .map(|limit| format!("{}ms", limit.as_millis())),
        ),
        ("memory-limit", running.memory_limit.map(Bytes::exactly)),
        ("input-file", path(&running.streams().input_file)),
        ("output-file", path(&running.streams().output_file)),
        ("out", out.map(as_argument)),
    ];
    let granted = problem
        .allow_read
        .iter()
        .map(|path| ("allow-read", Some(as_argument(path))));
    let generators = problem
        .generator
        .iter()
        .map(|command| ("generator", Some(command.as_typed())));
    let pairs = valued
        .into_iter()
        .chain(generators)
        .chain(granted)
        .filter_map(|(flag, value)| Some([format!("--{flag}"), value?]));
    pairs
        .flatten()
        .chain(problem.ignore_case.then(|| "--ignore-case".to_owned()))
        .chain(running.local.then(|| "--local".to_owned()))
        .chain(running.sanitize.then(|| "--sanitize".to_owned()))
        .chain(running.no_sanitize.then(|| "--no-sanitize".to_owned()))
        .collect()
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Human,
    Json,
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Results")]
pub struct ReportFlags {
    /// What goes to standard output
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: ReportFormat,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write a self-contained web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl ReportFlags {
    /// Then no progress bar shows how far a run has come.
    pub fn is_text_into_a_pipe(&self) -> bool {
        self.format == ReportFormat::Human && !std::io::stdout().is_terminal()
    }
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Results")]
pub struct FailureFlags {
    /// Report the first failing input as it is
    #[arg(long)]
    pub no_shrink: bool,
    /// Where failing inputs are saved [default: judge-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}
