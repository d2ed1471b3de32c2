//! What was asked for. Nothing has been built or started yet.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::folder::{FolderUse, ProblemFolder};
use crate::base::archive::Unpacked;
use crate::base::budget::package;
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::parallel::Cores;
use crate::base::text;
use crate::base::units::millis;
use crate::engine::shard::Shard;
use crate::engine::{Checks, Quota};
use crate::exec::{Engine, SandboxMode};
use crate::language::Reach;
use crate::language::discover::{Discovery, discover};
use crate::model::note::ProblemNote;
use crate::model::{CandidateResult, Report, SCHEMA, Scoring};
use crate::problem::config::Config;
use crate::problem::described::{self, Description};
use crate::problem::layout::{self, Package};
use crate::problem::limits::{LEAST_MEMORY, LimitRules, StatedLimits};
use crate::problem::site::{self, SiteRules};
use crate::problem::store::{self, Store};
use crate::problem::{Scale, case_files};
use crate::shark;

/// Where the problem comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    BuiltIn,
    Described,
}

/// What the flags ask for, beyond the keys of harness.toml that they replace.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub package: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub folder: FolderUse,
    /// By a flag, and not by harness.toml.
    pub names_library: bool,
    /// These win over a package's own.
    pub limits: StatedLimits,
    /// Then it needs no time limit.
    pub runs_no_candidate: bool,
    pub engine: Engine,
    pub sandbox: SandboxMode,
    pub allow_read: Vec<PathBuf>,
    pub jobs: Option<usize>,
    pub changed_since: Option<String>,
    pub shard: Option<Shard>,
    /// How many cases to generate, and for how long.
    pub quota: Quota,
    pub no_stored_cases: bool,
    pub no_replay: bool,
    pub keep_going: bool,
    pub hack: bool,
    pub vote: bool,
    pub cutoffs: crate::engine::Cutoffs,
    /// Build candidates as on the user's own machine.
    pub local: bool,
    pub checks: Option<Checks>,
    pub no_shrink: bool,
    pub out: Option<PathBuf>,
    /// Print a line for each candidate of many, as soon as it is judged.
    pub announce: bool,
    /// The flags that a failure needs in order to show again, as they would be typed.
    pub to_repeat: Vec<String>,
    /// Those that choose the cases, for the same run to be made again.
    pub to_rerun: Vec<String>,
}

/// The flags, laid over a package, over harness.toml, over the folder. A `Session` resolves them into a problem
/// and a plan, and nothing below `app` sees them.
#[derive(Clone)]
pub struct Settings {
    pub config: Config,
    pub options: Options,
    pub seed: u64,
    pub provider: Provider,
    pub package: Option<Arc<Package>>,
    pub scoring: Option<Scoring>,
    pub folder: ProblemFolder,
    /// Shared by all the problems of a run.
    pub(super) cores: Arc<Cores>,
    /// The zips that the package and the cases came in.
    unpacked: Arc<[Option<Unpacked>; 2]>,
}

impl Settings {
    pub fn new(mut config: Config, mut options: Options) -> Result<Self> {
        if options.package.is_some() || config.library.is_some() || options.changed_since.is_some()
        {
            options.folder = FolderUse::Nothing;
        }
        let unpack = |path: &Option<PathBuf>| path.as_deref().map_or(Ok(None), Unpacked::of);
        let unpacked = [unpack(&options.package)?, unpack(&config.cases_dir)?];
        let [package_folder, cases_folder] = unpacked
            .each_ref()
            .map(|it| Some(it.as_ref()?.folder.clone()));
        config.cases_dir = cases_folder.or(config.cases_dir);
        let taken =
            ProblemFolder::adopt(&mut config, &options.folder, options.statement.as_deref())?;
        let folder = package_folder.as_deref().or(options.package.as_deref());
        let package = folder
            .map(|folder| adopt(folder, &mut config))
            .transpose()?;
        let granted = options.allow_read.iter().map(PathBuf::as_path);
        for path in config.problem.files().into_iter().chain(granted) {
            path.metadata()
                .map_err(|error| Error::in_file(path, text::describe(&error)))?;
        }
        if let Some(out) = options
            .out
            .as_ref()
            .filter(|out| out.exists() && !out.is_dir())
        {
            return Err(Error::in_file(out, "--out needs a folder"));
        }
        let is_described = package.is_some()
            || config.problem.has_programs_or_format()
            || taken.samples.is_some()
            || has_other_cases(&config)?;
        let scoring = match (&package, &config.cases_dir) {
            (Some(package), _) => package.scoring.clone(),
            _ if config.groups.is_empty() => None,
            (None, Some(folder)) => {
                let cases = case_files::list(folder)?.cases.into_iter();
                config.scoring(&cases.map(|case| case.name).collect::<Vec<_>>())?
            }
            (None, None) if !options.runs_no_candidate => {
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
            cores: Arc::new(Cores::new(options.jobs.unwrap_or_else(|| {
                std::thread::available_parallelism().map_or(1, NonZero::get)
            }))),
            config,
            options,
            package: package.map(Arc::new),
            scoring,
            folder: taken,
            unpacked: Arc::new(unpacked),
        })
    }

    /// The library to match candidates against, unless one problem is described as well.
    pub fn library(&self) -> Result<Option<&Path>> {
        match (&self.config.library, self.provider) {
            (Some(_), Provider::Described) if self.options.names_library => Err(Error::Usage(
                "--library supplies each problem, so no flag may describe another".to_owned(),
            )),
            (library, Provider::BuiltIn) => Ok(library.as_deref()),
            (_, Provider::Described) => Ok(None),
        }
    }

    /// The settings of this run, for the package in `folder`, or else for the built-in problem.
    pub fn for_problem_of_library(&self, folder: Option<&Path>) -> Result<Self> {
        let (mut config, mut options) = (self.config.clone(), self.options.clone());
        (config.library, options.names_library) = (None, false);
        if let Some(folder) = folder {
            (config.cases_dir, config.problem.name) = (None, None);
            options.package = Some(folder.to_owned());
            options
                .to_repeat
                .extend(["--package".to_owned(), as_argument(folder)]);
        }
        let seed = self.seed;
        Self::new(config, options).map(|settings| Self {
            seed,
            cores: Arc::clone(&self.cores),
            ..settings
        })
    }

    /// The folder of cases, or the zip that it came in.
    pub fn cases_as_named(&self) -> Option<&Path> {
        let zip = self.unpacked[1].as_ref().map(|it| &*it.zip);
        zip.or(self.config.cases_dir.as_deref())
    }

    pub fn description(&self) -> Description<'_> {
        Description {
            config: &self.config.problem,
            package: self.package.as_ref(),
            scoring: self.scoring.as_ref(),
            site: self.site(),
        }
    }

    pub fn site(&self) -> &'static SiteRules {
        match (&self.package, self.provider) {
            (Some(package), _) => package.site(),
            (None, Provider::Described) => {
                SiteRules::of_address(self.config.problem.url.as_deref())
            }
            (None, Provider::BuiltIn) => &site::UNKNOWN,
        }
    }

    /// Where a package or a site states less memory than a process needs here.
    pub fn raised_memory(&self) -> Option<ProblemNote> {
        let is_stated_elsewhere = self.package.is_some() || self.config.problem.url.is_some();
        let from = self
            .config
            .limits
            .memory
            .filter(|&limit| limit < LEAST_MEMORY)?;
        let to = LEAST_MEMORY;
        (is_stated_elsewhere && self.options.limits.memory.is_none())
            .then_some(ProblemNote::MemoryLimitRaised { from, to })
    }

    /// The CPU time after which no further case of a package is generated, unless the user has
    /// said how many are wanted.
    pub fn budget(&self) -> Option<Duration> {
        let Quota { count, time } = self.options.quota;
        let is_usual = Config::defaults().is_ok_and(|it| it.generated == self.config.generated);
        (self.package.is_some() && count.is_none() && time.is_none() && is_usual)
            .then_some(package::CASES_TIME)
    }

    pub fn limits(&self) -> LimitRules {
        let mut stated = match self.provider {
            Provider::BuiltIn => self.config.limits.or(shark::LIMITS),
            Provider::Described => self.config.limits,
        };
        if self.raised_memory().is_some() {
            stated.memory = Some(LEAST_MEMORY);
        }
        let site = self.site();
        let output = site.output_limit.unwrap_or(self.scale().output_limit);
        LimitRules::resolve(self.options.limits, stated, site.bonuses, output)
            .under(self.package.as_ref().map(|it| it.terms).unwrap_or_default())
    }

    pub fn checks(&self) -> Checks {
        self.options.checks.unwrap_or(match self.config.sanitize {
            Some(false) => Checks::Off,
            Some(true) | None => Checks::Weighed,
        })
    }

    /// Where its failures are saved.
    pub fn store(&self) -> Store {
        Store::new(self.options.out.as_deref(), &self.problem_folder())
    }

    /// How many cases are wanted, whether or not the problem can make any.
    pub fn quota(&self) -> Quota {
        let Quota { count, time } = self.options.quota;
        let unless_timed = time.is_none().then_some(self.config.generated);
        Quota {
            count: count.or(unless_timed),
            time,
        }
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
            .chain(self.folder.files())
            .collect()
    }

    /// What the flags let a program have, beyond its own folder.
    pub fn reach(&self) -> Reach {
        let granted = self.options.allow_read.iter();
        let saved = (self.options.out.as_deref()).unwrap_or(Path::new(store::DEFAULT_FOLDER));
        let packaged = self.package.iter().flat_map(|package| package.files());
        let answers = self.config.cases_dir.as_deref().into_iter().chain([saved]);
        let withheld = self
            .problem_paths()
            .into_iter()
            .chain(answers)
            .chain(packaged);
        Reach {
            unbounded: self.options.sandbox == SandboxMode::Off,
            granted: granted
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            withheld: (withheld.filter_map(|path| dunce::canonicalize(path).ok())).collect(),
            ..Reach::default()
        }
    }

    /// For the commands that take one program, and no folder of them.
    pub fn discover_one(&self, path: &Path) -> Result<Discovery> {
        if path.is_dir() {
            return Err(Error::in_file(
                path,
                "a folder, where one program is needed",
            ));
        }
        discover(
            &[path.to_owned()],
            &self.config.languages,
            &self.reach(),
            &[],
        )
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
            Provider::Described => self.config.problem.digest(),
        }
    }

    pub fn scale(&self) -> Scale {
        match self.provider {
            Provider::BuiltIn => shark::SCALE,
            Provider::Described => described::SCALE,
        }
    }

    /// With no result yet.
    pub fn report(&self, limits: &LimitRules) -> Report {
        Report {
            schema: SCHEMA,
            seed: self.seed,
            problem: self.problem_name(),
            time_limit_ms: millis(limits.time),
            memory_limit_bytes: limits.memory,
            ..Report::default()
        }
    }

    /// The result of a candidate that the judge could not judge.
    pub fn unjudged(&self, path: &Path, error: &Error) -> CandidateResult {
        CandidateResult {
            problem: self.problem_name(),
            expected_verdicts: self.config.expected_verdicts(path).to_vec(),
            ..CandidateResult::unjudged(path.display().to_string(), &error.to_string())
        }
    }

    /// Where the judge fails before any candidate has run, each still gets a result that says so.
    pub fn report_or_unjudged(&self, paths: &[&Path], report: Result<Report>) -> Result<Report> {
        let Err(error @ Error::Judge(_)) = &report else {
            return report;
        };
        Ok(Report {
            results: paths
                .iter()
                .map(|path| self.unjudged(path, error))
                .collect(),
            ..self.report(&self.limits())
        })
    }
}

/// Lays the package in `folder` under the flags, and over all else.
fn adopt(folder: &Path, config: &mut Config) -> Result<Package> {
    let package = layout::read(folder, config)?;
    let flags = std::mem::take(&mut config.problem);
    if package.lacks_checker && !flags.says_how_to_judge() {
        let cause = "several outputs are right (isSpecialJudge), and the package has no checker.cpp. Say how to judge them with --checker, --tolerance or --compare";
        return Err(Error::in_file(folder, cause));
    }
    config.problem = package.problem.clone().overridden_by(flags)?;
    config.cases_dir = config.cases_dir.take().or(package.cases_dir.clone());
    config.limits = package.limits.or(config.limits);
    config.compile_time_limit = config
        .compile_time_limit
        .max(package.compile_time_limit.unwrap_or_default());
    config.generated = package.generated.unwrap_or(config.generated);
    Ok(package)
}

/// A folder of cases with no reference is another problem's, unless it holds boards.
fn has_other_cases(config: &Config) -> Result<bool> {
    let listing = config
        .cases_dir
        .as_deref()
        .map(case_files::list)
        .transpose()?;
    Ok(listing.is_some_and(|it| !shark::are_boards(&it.starts())))
}
