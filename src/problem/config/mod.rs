//! The settings of a command: the embedded defaults, then harness.toml, then flags.

mod file;
mod groups;
mod invocation;
mod languages;
mod pattern;
mod shapes;
mod values;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::language::LanguageConfig;
use crate::language::program::Streams;
use crate::model::{Scoring, Verdict};
use crate::problem::limits::{LARGEST_OUTPUT, StatedLimits};
use crate::problem::{Comparison, Protocol};
pub use groups::Sharing;
pub use invocation::Invocation;
pub use pattern::Pattern;
pub use shapes::OneOrMany;
pub use values::{Compare, LocalName, Seed, StatedTolerance};

pub const FILE_NAME: &str = "harness.toml";
pub const DEFAULTS: &str = include_str!("../../../harness.toml");

#[derive(Debug, Clone, Default)]
pub struct Config {
    pub limits: StatedLimits,
    pub compile_time_limit: Duration,
    pub cases_dir: Option<PathBuf>,
    pub generated: u64,
    pub seed: Seed,
    /// Whether cases also run on a checked build.
    pub sanitize: Option<bool>,
    pub problem: ProblemConfig,
    /// A later language wins an extension from an earlier one.
    pub languages: Vec<LanguageConfig>,
    pub expectations: Vec<Expectation>,
    pub groups: Vec<groups::GroupTable>,
    pub library: Option<PathBuf>,
    /// The problem of a file or folder whose path does not say it. As written, like an expectation.
    pub library_paths: Vec<(PathBuf, String)>,
    /// The file that was read, if any.
    pub path: Option<PathBuf>,
}

/// All empty for the built-in problem.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProblemConfig {
    pub name: Option<String>,
    /// Where its statement is, which says whose rules hold. Nothing is fetched.
    pub url: Option<String>,
    pub reference: Option<PathBuf>,
    /// They take turns.
    pub generators: Vec<Invocation>,
    /// An input must satisfy them all.
    pub validators: Vec<Invocation>,
    pub input_format: Option<FormatSource>,
    /// The sentences that a format from a statement does not enforce.
    pub unread: Vec<String>,
    pub compare: Option<Compare>,
    pub tolerance: Option<StatedTolerance>,
    pub ignore_case: bool,
    pub checker: Option<Invocation>,
    pub interactor: Option<Invocation>,
    pub streams: Streams,
    pub protocol: Option<Protocol>,
    /// The checker's points for a wholly right output.
    pub full_marks: Option<f64>,
    /// A package's own way to compare, in place of its site's. `compare` and its like adjust it.
    pub comparison: Option<Comparison>,
    /// For the groups that a package judges in another way: with another comparison, or with other
    /// arguments to its checker or interactor.
    pub group_comparisons: HashMap<String, Comparison>,
    pub group_args: HashMap<String, Vec<String>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FormatSource {
    File(PathBuf),
    /// Read from a statement, or written out in harness.toml, where it starts at this line and column.
    Inline {
        text: String,
        file: PathBuf,
        line: usize,
        column: usize,
    },
}

#[derive(Debug, Clone)]
pub struct Expectation {
    /// As written: relative to the configuration file.
    pub path: PathBuf,
    /// Any of them will do.
    pub verdicts: Vec<Verdict>,
}

impl Config {
    /// Forgets the problem that the file describes, for one from a package to take its place.
    pub fn forget_problem(&mut self) {
        self.problem = ProblemConfig::default();
        (self.cases_dir, self.library) = (None, None);
        self.groups.clear();
    }

    /// What the `[[group]]` tables make of the stored cases of these names.
    pub fn scoring(&self, cases: &[String]) -> Result<Option<Scoring>> {
        if self.groups.is_empty() {
            return Ok(None);
        }
        let file = self.path.as_deref().unwrap_or(Path::new(FILE_NAME));
        Ok(Some(Scoring {
            whole: groups::whole(&self.groups, cases)
                .map_err(|cause| Error::in_file(file, cause))?,
            full_marks: self.problem.full_marks,
        }))
    }

    /// The verdicts that `[[expect]]` allows a candidate; none where it says nothing.
    pub fn expected_verdicts(&self, candidate: &Path) -> &[Verdict] {
        let entries = self.expectations.iter();
        let entries = entries.map(|entry| (&*entry.path, &*entry.verdicts));
        self.most_specific(entries, candidate).unwrap_or_default()
    }

    /// The id that `[library.paths]` gives a candidate.
    pub fn problem_of(&self, candidate: &Path) -> Option<&str> {
        let entries = self.library_paths.iter();
        self.most_specific(entries.map(|(path, id)| (&**path, &**id)), candidate)
    }

    fn most_specific<'a, T>(
        &self,
        entries: impl Iterator<Item = (&'a Path, T)>,
        candidate: &Path,
    ) -> Option<T> {
        let candidate = candidate.canonicalize().ok()?;
        let covering = entries.filter_map(|(path, value)| {
            let place = (self.places_of(path)).find(|place| candidate.starts_with(place))?;
            Some((place.components().count(), value))
        });
        Some(covering.max_by_key(|(depth, _)| *depth)?.1)
    }

    /// An entry that names nothing is most likely a typo, or a file that has moved.
    pub fn unmatched_expectations(&self) -> impl Iterator<Item = &Path> {
        let unmatched = self
            .expectations
            .iter()
            .filter(|entry| self.places_of(&entry.path).next().is_none());
        unmatched.map(|entry| entry.path.as_path())
    }

    /// CI reads a copy of the base branch's file from outside the checkout, so there a path is
    /// also tried from the current folder.
    fn places_of(&self, written: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let file = self
            .path
            .as_deref()
            .and_then(|path| std::path::absolute(path).ok())
            .unwrap_or_default();
        let outside = std::env::current_dir()
            .ok()
            .filter(|current| !file.starts_with(current));
        let places =
            [file.parent(), outside.as_deref()].map(|base| base?.join(written).canonicalize().ok());
        places.into_iter().flatten()
    }
}

impl ProblemConfig {
    pub fn says_how_to_judge(&self) -> bool {
        self.checker.is_some() || self.compare.is_some() || self.tolerance.is_some()
    }

    pub fn makes_inputs(&self) -> bool {
        self.input_format.is_some() || !self.generators.is_empty()
    }

    /// Whether it has both new inputs and a program that knows what is right on them.
    pub fn can_stress(&self) -> bool {
        self.makes_inputs() && (self.reference.is_some() || self.interactor.is_some())
    }

    pub fn has_programs_or_format(&self) -> bool {
        self.reference.is_some()
            || !self.generators.is_empty()
            || !self.validators.is_empty()
            || self.interactor.is_some()
            || self.input_format.is_some()
    }

    /// The name under which its failures are saved. It changes with the program that knows the
    /// answers and with whatever says which inputs are valid, so that one problem's failures are
    /// never replayed on the next one that has the same file names.
    pub fn digest(&self) -> String {
        let content = |path: &Path| text::read_bytes(path, LARGEST_OUTPUT).unwrap_or_default();
        let contents = |programs: &[Invocation]| -> Vec<u8> {
            let whole = |it: &Invocation| [content(&it.path), it.args.join("\0").into()].concat();
            programs.iter().flat_map(whole).collect()
        };
        let authority = self.reference.clone().map(Invocation::from);
        let authority = authority.or_else(|| self.interactor.clone());
        let format = self.input_format.as_ref().map(|source| match source {
            FormatSource::File(path) => content(path),
            FormatSource::Inline { text, .. } => text.clone().into_bytes(),
        });
        let programs = [authority.as_slice(), &self.generators, &self.validators].map(contents);
        let parts = programs.into_iter().chain([format.unwrap_or_default()]);
        format!(
            "custom-{}",
            &parts.fold(Key::new("problem"), Key::with).hex()[..8]
        )
    }

    pub fn files(&self) -> Vec<&Path> {
        let format = match &self.input_format {
            Some(FormatSource::File(path)) => Some(path),
            _ => None,
        };
        let programs = self
            .generators
            .iter()
            .chain(&self.validators)
            .chain(&self.checker)
            .chain(&self.interactor);
        let programs = self
            .reference
            .iter()
            .chain(programs.map(|program| &program.path));
        programs.chain(format).map(PathBuf::as_path).collect()
    }

    /// `flags` win. A flag also displaces the keys that it cannot be combined with.
    pub fn overridden_by(mut self, flags: Self) -> Result<Self> {
        if flags.input_format.is_some() {
            self.generators.clear();
        }
        if flags.compare.is_some() || flags.tolerance.is_some() || flags.ignore_case {
            self.checker = None;
        }
        if flags.checker.is_some()
            || flags
                .compare
                .is_some_and(|compare| compare != Compare::Float)
        {
            (self.compare, self.tolerance) = (None, None);
        }
        self.ignore_case &= flags.checker.is_none();
        if flags.checker.is_some() || flags.interactor.is_some() {
            self.group_args.clear();
        }
        let either = |flag: Vec<Invocation>, key| if flag.is_empty() { key } else { flag };
        let merged = Self {
            name: flags.name.or(self.name),
            url: flags.url.or(self.url),
            ignore_case: flags.ignore_case || self.ignore_case,
            interactor: flags.interactor.or(self.interactor),
            streams: Streams {
                input_file: flags.streams.input_file.or(self.streams.input_file),
                output_file: flags.streams.output_file.or(self.streams.output_file),
            },
            reference: flags.reference.or(self.reference),
            generators: either(flags.generators, self.generators),
            validators: either(flags.validators, self.validators),
            input_format: flags.input_format.or(self.input_format),
            compare: flags.compare.or(self.compare),
            tolerance: flags.tolerance.or(self.tolerance),
            checker: flags.checker.or(self.checker),
            protocol: flags.protocol.or(self.protocol),
            ..self
        };
        if merged.checker.is_some()
            && (merged.compare.is_some() || merged.tolerance.is_some() || merged.ignore_case)
        {
            return Err(Error::Usage(
                "a checker decides alone: drop either it, or `compare`, `tolerance` and `ignore_case`".to_owned(),
            ));
        }
        if merged.tolerance.is_some()
            && merged
                .compare
                .is_some_and(|compare| compare != Compare::Float)
        {
            return Err(Error::Usage(
                "`tolerance` applies only where `compare` is `float`".to_owned(),
            ));
        }
        Ok(merged)
    }
}
