//! What a package holds, in terms that are the same for every layout.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::root::Root;
use super::submission::Submission;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::{LanguageConfig, Syntax};
use crate::model::Scoring;
use crate::model::note::ProblemNote;
use crate::problem::config::{Invocation, ProblemConfig};
use crate::problem::limits::{Derivation, LimitRules, PackageTerms, StatedLimits};
use crate::problem::site::SiteRules;
use crate::problem::{CaseScore, case_files};

const LARGEST_LIMIT: Bytes = Bytes::mib(16 * 1024);

#[derive(Debug, Default)]
pub struct Package {
    pub root: Root,
    /// None for a folder with a harness.toml, whose address says it.
    pub site: Option<&'static SiteRules>,
    pub problem: ProblemConfig,
    pub limits: StatedLimits,
    pub terms: PackageTerms,
    pub derivation: Option<Derivation>,
    /// The only languages that a candidate may be in, by the codes of Kattis.
    pub languages: Option<Vec<String>>,
    pub code_limit: Option<Bytes>,
    pub compile_time_limit: Option<Duration>,
    pub tests: Vec<Test>,
    /// In place of `tests`: cases that are read as a user's own are.
    pub cases_dir: Option<PathBuf>,
    pub generated: Option<u64>,
    pub validator_tests: Vec<ValidatorTest>,
    pub scoring: Option<Scoring>,
    /// The tests to which its output validator may give a score.
    pub scores: HashMap<String, CaseScore>,
    /// The verdicts on the tests in `sample/` do not count.
    pub ignores_samples: bool,
    /// Several outputs are right, and nothing in the package says which.
    pub lacks_checker: bool,
    /// The others may let through what that one refuses, so they cannot vouch for a new input.
    pub lacks_a_validator: bool,
    pub submissions: Vec<Submission>,
    /// Its generators are as much its tests as the stored ones are.
    pub generators_are_tests: bool,
    pub header_folders: Vec<PathBuf>,
    /// What was left out, by name.
    pub notes: Vec<ProblemNote>,
}

#[derive(Debug, Clone, Default)]
pub struct Test {
    pub name: String,
    pub input: TestInput,
    /// With none, the reference gives it.
    pub answer: Option<PathBuf>,
    pub group: Option<String>,
    pub validator_args: ValidatorArgs,
}

#[derive(Debug, Clone, Default)]
pub enum TestInput {
    #[default]
    Empty,
    File(PathBuf),
    /// What a generator prints, or else leaves in a file of this name.
    Generated(Invocation, Option<PathBuf>),
}

#[derive(Debug, Clone, Default)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    /// By a validator's name, with or without its extension.
    pub by_name: BTreeMap<String, Vec<String>>,
}

/// A test of the package's own validators, which no candidate meets.
#[derive(Debug, Clone)]
pub struct ValidatorTest {
    pub test: Test,
    /// An output, and whether it is right. With none, the input must be refused.
    pub output: Option<(PathBuf, bool)>,
}

impl Package {
    pub fn site(&self) -> &'static SiteRules {
        (self.site).unwrap_or_else(|| SiteRules::of_address(self.problem.url.as_deref()))
    }

    /// Whether it has any input to run a candidate on.
    pub fn has_inputs(&self) -> bool {
        !self.tests.is_empty()
            || self.cases_dir.is_some()
            || !self.problem.generators.is_empty()
            || self.problem.input_format.is_some()
    }

    /// Whether the verdict on this test is a part of a candidate's.
    pub fn counts(&self, test: &str) -> bool {
        !(self.ignores_samples && test.starts_with("sample/"))
    }

    /// An error if the package's own judge would not take this program at all.
    pub fn admit(&self, program: &Path, languages: &[LanguageConfig]) -> Result<()> {
        let files = || WalkDir::new(program).into_iter().flatten();
        let sizes =
            files().filter_map(|file| file.path().metadata().ok().filter(|it| it.is_file()));
        let size = Bytes(sizes.map(|file| file.len()).sum());
        // A program that is built already is in no language, and its source has no known size.
        let Some(language) = files().find_map(|it| LanguageConfig::of(it.path(), languages)) else {
            return Ok(());
        };
        let cause = match (&self.languages, self.code_limit) {
            (Some(codes), _) if !codes.iter().any(|code| is_code_of(code, language)) => {
                format!("the package's `languages` allows only {}", codes.join(", "))
            }
            (_, Some(limit)) if size > limit => {
                format!("it is larger than the package's limit on `code`, {limit}")
            }
            _ => return Ok(()),
        };
        Err(Error::in_file(program, cause))
    }

    /// Whatever the layout, all that it names is checked here.
    pub(super) fn check(&self) -> Result<()> {
        let submissions = self.submissions.iter().map(|one| one.path.as_path());
        let folders = self.cases_dir.as_deref();
        for path in (self.files().into_iter()).chain(submissions).chain(folders) {
            self.root.check_whole(path)?;
            case_files::refuse_lfs_pointer(path)?;
        }
        let is_too_long = |time: Option<Duration>| time > Some(LimitRules::LONGEST_TIME);
        let is_too_much = |limits: StatedLimits| {
            is_too_long(limits.time) || limits.memory.max(limits.output) > Some(LARGEST_LIMIT)
        };
        if is_too_much(self.limits) || is_too_much(self.terms.for_own_programs) {
            let most = format!("limits above 10 minutes or {LARGEST_LIMIT} in a package");
            return Err(self.root.unsupported("", &most));
        }
        let groups = self.scoring.iter().map(|scoring| &scoring.whole);
        groups
            .map(|whole| whole.check_requirements())
            .try_for_each(|checked| checked.map_err(|cause| self.root.flaw("", cause)))
    }

    /// Its programs and the files of its tests.
    pub fn files(&self) -> Vec<&Path> {
        let tests = (self.tests.iter()).chain(self.validator_tests.iter().map(|it| &it.test));
        let of_tests = tests.flat_map(|test| {
            let input = match &test.input {
                TestInput::Empty => None,
                TestInput::File(path) | TestInput::Generated(Invocation { path, .. }, _) => {
                    Some(path.as_path())
                }
            };
            input.into_iter().chain(test.answer.as_deref())
        });
        let outputs = (self.validator_tests.iter()).filter_map(|it| Some(&*it.output.as_ref()?.0));
        (self.problem.files().into_iter())
            .chain(of_tests)
            .chain(outputs)
            .collect()
    }

    /// Whether a program that the problem can do without can be built. If not, a note names it.
    pub(super) fn can_use(&mut self, program: &Path, languages: &[LanguageConfig]) -> bool {
        let lack = obstacle(program, languages);
        let note = |reason| ProblemNote::LeftOut {
            path: program.to_owned(),
            reason,
        };
        self.notes.extend(lack.clone().map(note));
        lack.is_none()
    }

    pub(super) fn add_validator(&mut self, program: PathBuf, lack: Option<String>) {
        let is_a_header = has_extension(&program, "h") || has_extension(&program, "hpp");
        match lack {
            None => self.problem.validators.push(program.into()),
            Some(_) if is_a_header => {}
            Some(lack) => {
                self.lacks_a_validator = true;
                self.notes.push(ProblemNote::ValidatorLeftOut {
                    path: program,
                    reason: lack,
                });
            }
        }
    }

    /// A program that the problem cannot do without.
    pub(super) fn essential(
        &self,
        program: PathBuf,
        languages: &[LanguageConfig],
    ) -> Result<Invocation> {
        self.root.check_whole(&program)?;
        match obstacle(&program, languages) {
            Some(lack) => Err(Error::in_file(&program, lack)),
            None => Ok(program.into()),
        }
    }

    /// The accepted submission that is likely to be quickest.
    pub(super) fn choose_reference(&mut self) {
        let rank = |path: &&PathBuf| Syntax::of(path).speed_rank();
        let right =
            (self.submissions.iter()).filter(|one| one.is_right() && one.obstacle.is_none());
        self.problem.reference = right.map(|one| &one.path).min_by_key(rank).cloned();
    }
}

/// Why a file or a folder cannot be built as a program.
pub fn obstacle(program: &Path, languages: &[LanguageConfig]) -> Option<String> {
    if program.join("build").is_file() {
        return Some("judge does not support `build` scripts".to_owned());
    } else if program.join("run").is_file() || program.is_file() && has_extension(program, "sh") {
        return None;
    }
    let files = WalkDir::new(program)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let mut sources = files.map(walkdir::DirEntry::into_path);
    let Some(source) = sources.find(|file| LanguageConfig::of(file, languages).is_some()) else {
        return Some(match program.extension() {
            Some(extension) => format!("no language is set up for .{} files", extension.display()),
            None => "it is in no language that is set up".to_owned(),
        });
    };
    let text = text::read(&source, Bytes::mib(1)).ok()?;
    let dialect = Syntax::of(&source).unsupported_dialect(&text)?;
    Some(format!("judge does not support {dialect}"))
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension()
        .is_some_and(|extension| extension == wanted)
}

/// Kattis adds a version or a library to the name of a language.
pub(super) fn is_code_of(code: &str, language: &LanguageConfig) -> bool {
    let rest = code.strip_prefix(&language.name);
    rest.is_some_and(|rest| ["", "3", "3numpy", "gmp", "algs4"].contains(&rest))
}

/// Whether any file of a program has this text.
pub(super) fn mentions(program: &Path, word: &str) -> bool {
    let files = WalkDir::new(program).into_iter().flatten();
    files
        .filter(|entry| entry.file_type().is_file())
        .any(|file| {
            text::read(file.path(), Bytes::mib(1)).is_ok_and(|source| source.contains(word))
        })
}

/// A limit that a package gives as a number of some unit.
pub(super) fn positive(number: f64, what: &str) -> Result<f64, String> {
    if (1e-3..1e13).contains(&number) {
        Ok(number)
    } else {
        Err(format!("{what} must be a number above 0, not {number}"))
    }
}

impl ValidatorArgs {
    pub fn of(&self, validator: &Path) -> &[String] {
        let names = [validator.file_name(), validator.file_stem()].into_iter();
        let mut own = names.filter_map(|name| self.by_name.get(name?.to_str()?));
        own.next().unwrap_or(&self.for_all)
    }
}
