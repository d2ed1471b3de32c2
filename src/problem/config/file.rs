//! The shape of harness.toml. Every key is optional, and an unknown one is an error.

use std::collections::BTreeMap;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use toml::Spanned;

use super::groups::GroupTable;
use super::languages::{LanguageTable, merge_language};
use super::shapes::{AsFlag, OneOrMany};
use super::{
    Compare, Config, Expectation, FormatSource, Invocation, LocalName, ProblemConfig, Protocol,
    Seed, StatedTolerance,
};
use super::{DEFAULTS, FILE_NAME};
use crate::base::error::{Error, Flaw, Result};
use crate::base::text;
use crate::base::units::{Bytes, parse_duration};
use crate::language::program::Streams;
use crate::model::Verdict;
use crate::problem::limits::StatedLimits;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct File {
    limits: LimitsTable,
    cases: CasesTable,
    problem: ProblemTable,
    languages: BTreeMap<Spanned<String>, LanguageTable>,
    expect: Vec<ExpectTable>,
    group: Vec<GroupTable>,
    library: Option<Spanned<LibraryTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct LibraryTable {
    dir: Option<PathBuf>,
    #[serde(default)]
    paths: BTreeMap<PathBuf, AsFlag<ProblemId>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct LimitsTable {
    time: Option<AsFlag<Span>>,
    memory: Option<AsFlag<Bytes>>,
    output: Option<AsFlag<Bytes>>,
    compile_time: Option<AsFlag<Span>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct CasesTable {
    dir: Option<PathBuf>,
    generated: Option<AsFlag<CaseCount>>,
    seed: Option<AsFlag<Seed>>,
    sanitize: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct ProblemTable {
    name: Option<String>,
    url: Option<String>,
    reference: Option<PathBuf>,
    generator: Option<Spanned<OneOrMany<String>>>,
    validator: Option<PathBuf>,
    input_format: Option<Spanned<String>>,
    compare: Option<Compare>,
    tolerance: Option<AsFlag<StatedTolerance>>,
    ignore_case: Option<bool>,
    checker: Option<PathBuf>,
    interactor: Option<PathBuf>,
    input_file: Option<AsFlag<LocalName>>,
    output_file: Option<AsFlag<LocalName>>,
    protocol: Option<Protocol>,
    full_marks: Option<AsFlag<FullMarks>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `path` and `verdict`")]
struct ExpectTable {
    path: PathBuf,
    verdict: Spanned<OneOrMany<Verdict>>,
}

const LARGEST_FILE: Bytes = Bytes::mib(1);

impl Config {
    pub fn defaults() -> Result<Self> {
        let mut config = Self::default();
        apply(&mut config, DEFAULTS, Path::new(FILE_NAME), Author::User)?;
        // The file shows the usual limits, but nobody has stated them for this problem.
        config.limits = StatedLimits::default();
        Ok(config)
    }

    /// Reads `explicit`, or else the current folder's harness.toml if there is one.
    pub fn load(explicit: Option<&Path>) -> Result<Self> {
        let local = Some(Path::new(FILE_NAME)).filter(|path| path.symlink_metadata().is_ok());
        match explicit.or(local) {
            Some(path) => Self::defaults()?.with_file(path, Author::User),
            None => Self::defaults(),
        }
    }

    /// The harness.toml of a package. What it leaves open is the `user`'s.
    pub fn of_package(path: &Path, user: &Self) -> Result<Self> {
        let config = Self {
            compile_time_limit: user.compile_time_limit,
            generated: user.generated,
            ..Self::default()
        };
        config.with_file(path, Author::Stranger)
    }

    fn with_file(mut self, path: &Path, author: Author) -> Result<Self> {
        apply(&mut self, &text::read(path, LARGEST_FILE)?, path, author)?;
        self.path = Some(path.to_owned());
        Ok(self)
    }
}

/// Whose file it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    User,
    /// It came in a package, and may describe only its own problem.
    Stranger,
}

/// Lays the keys that `text` names over `config`.
fn apply(config: &mut Config, text: &str, path: &Path, author: Author) -> Result<()> {
    // Spaces pasted from a web page are forgiven, but a valid file keeps those in its paths.
    let plain = text::plain_spaces(text);
    let text = if toml::from_str::<toml::Table>(text).is_ok() {
        text
    } else {
        &plain
    };
    let flaw = |offset, cause: &str| Error::in_file(path, Flaw::at(text, offset, cause.trim_end()));
    let file: File = toml::from_str(text).map_err(|error| {
        let cause = error
            .message()
            .replace("unknown field", "unknown key")
            .replace("unknown variant", "unknown value");
        flaw(error.span().map_or(0, |span| span.start), &cause)
    })?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let resolve = |relative: PathBuf| folder.join(relative);

    let File {
        limits,
        cases,
        problem,
        languages,
        expect,
        group,
        library,
    } = file;
    if author == Author::Stranger {
        if let Some(name) = languages.keys().next() {
            let cause = "a package may not set [languages], which would choose the commands that are run. Move the table to your own harness.toml";
            return Err(flaw(name.span().start, cause));
        } else if let Some(table) = &library {
            return Err(flaw(table.span().start, "a package may not set [library]"));
        }
    }
    config.groups = group;
    if let Some(LibraryTable { dir, paths }) = library.map(Spanned::into_inner) {
        config.library = dir.map(resolve);
        config.library_paths = paths.into_iter().map(|(path, id)| (path, id.0.0)).collect();
    }
    config.limits = StatedLimits {
        time: limits.time.map(|time| time.0.0),
        memory: limits.memory.map(|memory| memory.0),
        output: limits.output.map(|output| output.0),
    };
    config.compile_time_limit = limits
        .compile_time
        .map_or(config.compile_time_limit, |time| time.0.0);

    config.cases_dir = cases.dir.map(resolve);
    config.generated = cases.generated.map_or(config.generated, |count| count.0.0);
    config.seed = cases.seed.map_or(config.seed, |seed| seed.0);
    config.sanitize = cases.sanitize.or(config.sanitize);

    let mut generators = Vec::new();
    if let Some(commands) = &problem.generator {
        for text in commands.get_ref().iter() {
            generators.push(
                Invocation::parse(text, folder)
                    .map_err(|cause| flaw(commands.span().start, &cause))?,
            );
        }
    }
    // Meta's Hacker Cup names a file only for the upload, and the program prints its answer.
    let is_an_upload = |name: &PathBuf| {
        problem.url.is_some()
            && problem.input_file.is_none()
            && name.to_string_lossy().ends_with("_output.txt")
    };
    let output_file = problem.output_file.map(|name| name.0.0);
    let output_file = output_file.filter(|name| !is_an_upload(name));
    let program = |path: Option<PathBuf>| path.map(resolve).map(Invocation::from);
    config.problem = ProblemConfig {
        name: problem.name,
        url: problem.url,
        ignore_case: problem.ignore_case.unwrap_or(false),
        interactor: program(problem.interactor),
        streams: Streams {
            input_file: problem.input_file.map(|name| name.0.0),
            output_file,
        },
        reference: problem.reference.map(resolve),
        generators,
        validators: program(problem.validator).into_iter().collect(),
        input_format: problem
            .input_format
            .map(|value| format_source(value, text, path)),
        compare: problem.compare,
        tolerance: problem.tolerance.map(|tolerance| tolerance.0),
        checker: program(problem.checker),
        protocol: problem.protocol,
        full_marks: problem.full_marks.map(|points| points.0.0),
        ..ProblemConfig::default()
    };
    for (name, table) in languages {
        merge_language(config, name.get_ref(), table, folder)
            .map_err(|cause| flaw(name.span().start, &cause))?;
    }
    for ExpectTable { path, verdict } in expect {
        if verdict.get_ref().is_empty() {
            return Err(flaw(verdict.span().start, "the list names no verdict"));
        } else if verdict.get_ref().contains(&Verdict::Error) {
            return Err(flaw(
                verdict.span().start,
                "ERROR is a fault of the judge, and cannot be expected",
            ));
        }
        config.expectations.push(Expectation {
            path,
            verdicts: verdict.into_inner().0,
        });
    }
    Ok(())
}

/// A format always has a colon and a file's name seldom does.
fn format_source(value: Spanned<String>, text: &str, path: &Path) -> FormatSource {
    let as_file = path.with_file_name("").join(value.get_ref());
    if as_file.is_file() || !value.get_ref().contains([':', '\n']) {
        return FormatSource::File(as_file);
    }
    let quoted = &text[value.span().start..];
    let opening = ["\"\"\"\n", "'''\n", "\"\"\"", "'''"]
        .iter()
        .find(|quote| quoted.starts_with(**quote));
    let start = Flaw::at(
        text,
        value.span().start + opening.map_or(1, |quote| quote.len()),
        "",
    );
    FormatSource::Inline {
        text: value.into_inner(),
        file: path.to_owned(),
        line: start.line,
        column: start.column,
    }
}

struct Span(Duration);

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_duration(text).map(Self)
    }
}

struct CaseCount(u64);

impl FromStr for CaseCount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("`{text}` is not a count: write a whole number, 0 or more"))
    }
}

struct FullMarks(f64);

impl FromStr for FullMarks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(points @ f64::MIN_POSITIVE..=f64::MAX) => Ok(Self(points)),
            _ => Err(format!("full marks are a number above 0, not `{text}`")),
        }
    }
}

/// Written with quotes or, like 1000, without.
struct ProblemId(String);

impl FromStr for ProblemId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::limits::LimitRules;

    #[test]
    fn the_limits_that_the_default_file_shows_are_the_usual_ones() {
        let mut shown = Config::default();
        apply(&mut shown, DEFAULTS, Path::new(FILE_NAME), Author::User).unwrap();
        let usual = LimitRules::usual(Bytes(1));
        assert_eq!(
            (shown.limits.time, shown.limits.memory),
            (Some(usual.time), Some(usual.memory))
        );
    }
}
