//! What was asked for. Nothing has been built or started yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::text;
use crate::base::units::{millis, show_duration};
use crate::exec::{Engine, SandboxMode};
use crate::language::Reach;
use crate::model::{CandidateResult, Report, SCHEMA, Scoring, Verdict};
use crate::problem::config::Config;
use crate::problem::described;
use crate::problem::described::Source;
use crate::problem::layout::Package;
use crate::problem::store;
use crate::problem::{LanguageBonus, Scale, Validator, case_files};
use crate::shark::{self, Shark};

/// Where the problem comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    BuiltIn,
    Described,
}

/// What only flags can set.
#[derive(Debug, Clone)]
pub struct Switches {
    pub package: Option<PathBuf>,
    /// By a flag, and so over a package's own.
    pub sets_time_limit: bool,
    pub sets_memory_limit: bool,
    pub sets_library: bool,
    /// If not, there is no need of a time limit.
    pub runs_candidates: bool,
    /// Print a line for each candidate of many, as soon as it is judged.
    pub announce: bool,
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
    pub package: Option<Arc<Package>>,
    pub scoring: Option<Scoring>,
}

impl Settings {
    pub fn new(mut config: Config, switches: Switches) -> Result<Self> {
        let folder = switches.package.as_deref();
        let package = folder
            .map(|folder| adopt(folder, &mut config, &switches))
            .transpose()?;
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
        let is_described = package.is_some()
            || config.problem.has_programs_or_format()
            || has_other_cases(&config)?;
        let scoring = match (&package, &config.cases_dir) {
            (Some(package), _) => package.scoring.clone(),
            _ if config.groups.is_empty() => None,
            (None, Some(folder)) => {
                let cases = case_files::list(folder)?.cases.into_iter();
                config.scoring(&cases.map(|case| case.name).collect::<Vec<_>>())?
            }
            (None, None) if switches.runs_candidates => {
                return Err(Error::Usage(
                    "[[group]] needs stored cases: set `dir` under [cases]".to_owned(),
                ));
            }
            (None, None) => None,
        };
        Ok(Self {
            provider: if is_described {
                Provider::Described
            } else {
                Provider::BuiltIn
            },
            seed: config.seed.draw(),
            config,
            switches,
            package: package.map(Arc::new),
            scoring,
        })
    }

    /// The library to match candidates against, unless one problem is described as well.
    pub fn library(&self) -> Result<Option<&Path>> {
        match (&self.config.library, self.provider) {
            (Some(_), Provider::Described) if self.switches.sets_library => Err(Error::Usage(
                "--library supplies each problem, so no flag may describe another".to_owned(),
            )),
            (library, Provider::BuiltIn) => Ok(library.as_deref()),
            (_, Provider::Described) => Ok(None),
        }
    }

    /// The settings of this run, for the package in `folder`, or else for the built-in problem.
    pub fn for_problem_of_library(&self, folder: Option<&Path>) -> Result<Self> {
        let (mut config, mut switches) = (self.config.clone(), self.switches.clone());
        (config.library, switches.sets_library) = (None, false);
        if let Some(folder) = folder {
            (config.cases_dir, config.problem.name) = (None, None);
            switches.package = Some(folder.to_owned());
            switches
                .to_repeat
                .extend(["--package".to_owned(), as_argument(folder)]);
        }
        let seed = self.seed;
        Self::new(config, switches).map(|settings| Self { seed, ..settings })
    }

    pub fn source(&self) -> Source<'_> {
        Source {
            config: &self.config.problem,
            package: self.package.as_ref(),
            scoring: self.scoring.as_ref(),
        }
    }

    /// A time limit that the user gives holds for every language.
    pub fn bonuses(&self) -> Vec<LanguageBonus> {
        let own = self.package.iter().flat_map(|package| &package.bonuses);
        let kept = |&bonus: &LanguageBonus| LanguageBonus {
            time: bonus.time.filter(|_| !self.switches.sets_time_limit),
            memory: bonus.memory.filter(|_| !self.switches.sets_memory_limit),
            ..bonus
        };
        own.map(kept).collect()
    }

    /// The problem's programs and the folders that it lies in, where no candidate is looked for.
    pub fn problem_paths(&self) -> Vec<&Path> {
        let package = self.package.iter().map(|package| &*package.root.path);
        let folders = package.chain(self.config.library.as_deref());
        self.config
            .problem
            .files()
            .into_iter()
            .chain(folders)
            .collect()
    }

    /// The files that say what the problem is.
    pub fn files(&self) -> Vec<PathBuf> {
        let listing = (self.config.cases_dir.as_deref()).and_then(|it| case_files::list(it).ok());
        let cases = listing
            .iter()
            .flat_map(|listing| listing.files().map(PathBuf::as_path));
        let packaged = self.package.iter().flat_map(|package| package.files());
        let own = self
            .config
            .path
            .as_deref()
            .into_iter()
            .chain(self.config.problem.files());
        own.chain(cases)
            .chain(packaged)
            .map(Path::to_owned)
            .collect()
    }

    /// What the flags let a program have, beyond its own folder.
    pub fn reach(&self) -> Reach {
        let granted = self.switches.allow_read.iter();
        let saved = (self.switches.out.as_deref()).unwrap_or(Path::new(store::DEFAULT_FOLDER));
        let packaged = self.package.iter().flat_map(|package| package.files());
        let answers = self.config.cases_dir.as_deref().into_iter().chain([saved]);
        let withheld = self
            .problem_paths()
            .into_iter()
            .chain(answers)
            .chain(packaged);
        Reach {
            unbounded: self.switches.sandbox == SandboxMode::Off,
            granted: granted
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            withheld: (withheld.filter_map(|path| dunce::canonicalize(path).ok())).collect(),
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
            Provider::Described => described::digest_of(&self.config.problem),
        }
    }

    pub fn scale(&self) -> Scale {
        match self.provider {
            Provider::BuiltIn => shark::SCALE,
            Provider::Described => described::SCALE,
        }
    }

    /// Adds what the engine does not know: what was expected, and the score.
    pub fn complete(&self, result: &mut CandidateResult, path: &Path) {
        result.expect(self.config.expected_verdicts(path));
        result.problem = self.problem_name();
        self.scoring
            .iter()
            .for_each(|scoring| scoring.apply(result));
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

    pub fn report(
        &self,
        mut results: Vec<CandidateResult>,
        paths: &[&Path],
        notes: Vec<String>,
    ) -> Report {
        let problem = self.problem_name();
        for (result, path) in results.iter_mut().zip(paths) {
            self.complete(result, path);
        }
        Report {
            schema: SCHEMA,
            seed: self.seed,
            problem,
            time_limit_ms: millis(self.config.time_limit),
            memory_limit_bytes: self.config.memory_limit,
            notes,
            results,
            ..Report::default()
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

/// Lays the package in `folder` under the flags, and over all else.
fn adopt(folder: &Path, config: &mut Config, switches: &Switches) -> Result<Package> {
    let package = Package::read(folder, config)?;
    let flags = std::mem::take(&mut config.problem);
    let says_how = flags.checker.is_some() || flags.compare.is_some() || flags.tolerance.is_some();
    if package.lacks_checker && !says_how {
        let cause = "several outputs are right (isSpecialJudge), and the package has no checker.cpp. Say how to judge them with --checker, --tolerance or --compare";
        return Err(Error::in_file(folder, cause));
    }
    config.problem = package.problem.clone().overridden_by(flags)?;
    config.cases_dir = config.cases_dir.take().or(package.cases_dir.clone());
    if !switches.sets_time_limit {
        config.time_limit = package.time_limit.unwrap_or(config.time_limit);
        config.time_limit_is_default &=
            package.time_limit.is_none() && package.derivation.is_none();
    }
    if !switches.sets_memory_limit {
        config.memory_limit = package.memory_limit.unwrap_or(config.memory_limit);
    }
    config.output_limit = package.output_limit.or(config.output_limit);
    config.compile_time_limit = config
        .compile_time_limit
        .max(package.compile_time_limit.unwrap_or_default());
    config.generated = package.generated.unwrap_or(config.generated);
    Ok(package)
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
