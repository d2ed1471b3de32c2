//! What was asked for. Nothing has been built or started yet.

use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::error::{Error, Result};
use crate::exec::{Engine, SandboxMode};
use crate::language::Reach;
use crate::model::{CandidateResult, Report, SCHEMA, Verdict};
use crate::problem::{Scale, Validator, case_files};
use crate::shark::{self, Shark};
use crate::units::{millis, show_duration};
use crate::{package, text};

/// Where the problem comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    BuiltIn,
    Described,
}

/// What only flags can set.
#[derive(Debug, Clone)]
pub struct Switches {
    pub engine: Engine,
    pub sandbox: SandboxMode,
    pub allow_read: Vec<PathBuf>,
    pub jobs: usize,
    pub keep_going: bool,
    pub hack: bool,
    pub sanitize: bool,
    pub shrink: bool,
    pub out: Option<PathBuf>,
    /// The flags that a failure needs in order to show again, as they would be typed.
    pub to_repeat: Vec<String>,
}

#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub switches: Switches,
    pub seed: u64,
    pub provider: Provider,
}

impl Settings {
    pub fn new(config: Config, switches: Switches) -> Result<Self> {
        let granted = switches.allow_read.iter().map(PathBuf::as_path);
        for path in config.problem.files().into_iter().chain(granted) {
            path.metadata()
                .map_err(|error| Error::in_file(path, text::describe(&error)))?;
        }
        if let Some(out) = switches
            .out
            .as_ref()
            .filter(|out| out.exists() && !out.is_dir())
        {
            return Err(Error::in_file(out, "--out needs a folder"));
        }
        let is_described = config.problem.has_programs_or_format() || has_other_cases(&config)?;
        Ok(Self {
            provider: if is_described {
                Provider::Described
            } else {
                Provider::BuiltIn
            },
            seed: config.seed.draw(),
            config,
            switches,
        })
    }

    /// What the flags let a program have, beyond its own folder.
    pub fn reach(&self) -> Reach {
        let granted = self.switches.allow_read.iter();
        Reach {
            unbounded: self.switches.sandbox == SandboxMode::Off,
            granted: granted
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            ..Reach::default()
        }
    }

    pub fn problem_name(&self) -> String {
        let given = self
            .config
            .problem
            .name
            .clone()
            .filter(|_| self.provider == Provider::Described);
        given.unwrap_or_else(|| self.problem_folder())
    }

    /// The folder of its saved failures.
    pub fn problem_folder(&self) -> String {
        match self.provider {
            Provider::BuiltIn => shark::NAME.to_owned(),
            Provider::Described => package::digest_of(&self.config.problem),
        }
    }

    pub fn scale(&self) -> Scale {
        match self.provider {
            Provider::BuiltIn => shark::SCALE,
            Provider::Described => package::SCALE,
        }
    }

    pub fn report(
        &self,
        mut results: Vec<CandidateResult>,
        paths: &[&Path],
        notes: Vec<String>,
    ) -> Report {
        let problem = self.problem_name();
        for (result, path) in results.iter_mut().zip(paths) {
            result.expected_verdict = self.config.expected_verdict(path);
            result.problem.clone_from(&problem);
            if result.verdict == Verdict::TimeLimit
                && self.provider == Provider::Described
                && self.config.time_limit_is_default
            {
                result.notes.push(format!(
                    "No time limit was set, so the default of {} applied. Pass the problem's own with --time-limit.",
                    show_duration(self.config.time_limit)
                ));
            }
        }
        Report {
            schema: SCHEMA,
            seed: self.seed,
            problem,
            time_limit_ms: millis(self.config.time_limit),
            memory_limit_bytes: self.config.memory_limit,
            shard: None,
            passed_over: Vec::new(),
            notes,
            results,
        }
    }

    /// Where the judge fails before any candidate has run, each still gets a result that says so.
    pub fn report_or_unjudged(&self, paths: &[&Path], report: Result<Report>) -> Result<Report> {
        let Err(Error::Judge(cause)) = &report else {
            return report;
        };
        let results = paths
            .iter()
            .map(|path| CandidateResult::unjudged(path.display().to_string(), cause));
        Ok(self.report(results.collect(), paths, Vec::new()))
    }
}

/// A folder of cases with no reference is another problem's, unless it holds boards. A board
/// with a typo must count as one, or the typo would go unreported.
fn has_other_cases(config: &Config) -> Result<bool> {
    let Some(folder) = &config.cases_dir else {
        return Ok(false);
    };
    let inputs = case_files::list(folder)?.cases;
    let shark = Shark::new();
    let largest = shark::SCALE.largest_file;
    let start_of = |path: &PathBuf| {
        let start = std::fs::File::open(path)
            .and_then(|file| text::take(std::io::Read::take(file, largest.0), largest));
        text::decode(&start.unwrap_or_default())
    };
    let starts: Vec<String> = inputs.iter().map(|case| start_of(&case.input)).collect();
    let holds_boards = starts.iter().any(|text| shark.read_input(text).is_ok())
        || starts
            .iter()
            .filter(|text| shark::resembles_a_board(text))
            .count()
            * 2
            >= starts.len();
    Ok(!holds_boards)
}
