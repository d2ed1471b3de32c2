//! The shape of harness.toml. Every key is optional, and an unknown one is an error.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, Visitor};
use toml::Spanned;

use super::groups::GroupTable;
use super::languages::{LanguageTable, merge_language};
use super::{
    Compare, Config, Expectation, FormatSource, Invocation, LocalName, ProblemConfig, Protocol,
    Seed, Tolerance,
};
use crate::base::error::{Error, Flaw, Result};
use crate::base::text;
use crate::base::units::{Bytes, parse_duration};
use crate::language::program::Streams;
use crate::model::Verdict;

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
    generated: Option<AsFlag<Count>>,
    seed: Option<AsFlag<Seed>>,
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
    tolerance: Option<AsFlag<Tolerance>>,
    ignore_case: Option<bool>,
    checker: Option<PathBuf>,
    interactor: Option<PathBuf>,
    input_file: Option<AsFlag<LocalName>>,
    output_file: Option<AsFlag<LocalName>>,
    protocol: Option<Protocol>,
    full_marks: Option<AsFlag<Points>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `path` and `verdict`")]
struct ExpectTable {
    path: PathBuf,
    verdict: Spanned<OneOrMany<Verdict>>,
}

/// A list, or a word that stands for a list of one.
#[derive(Debug, Clone)]
pub struct OneOrMany<T>(Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// Not `untagged`, which would hide why a word was refused.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, or a list of strings")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
                T::deserialize(StrDeserializer::new(text)).map(|one| vec![one])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }

        deserializer.deserialize_any(Either(PhantomData)).map(Self)
    }
}

/// Whose file it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    User,
    /// It came in a package, and may describe only its own problem.
    Stranger,
}

/// Lays the keys that `text` names over `config`.
pub fn apply(config: &mut Config, text: &str, path: &Path, author: Author) -> Result<()> {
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
    config.time_limit_is_default &= limits.time.is_none();
    config.time_limit = limits.time.map_or(config.time_limit, |time| time.0.0);
    config.memory_limit = limits.memory.map_or(config.memory_limit, |memory| memory.0);
    config.compile_time_limit = limits
        .compile_time
        .map_or(config.compile_time_limit, |time| time.0.0);
    config.output_limit = limits.output.map(|output| output.0);
    config.cases_dir = cases.dir.map(resolve);
    config.generated = cases.generated.map_or(config.generated, |count| count.0.0);
    config.seed = cases.seed.map_or(config.seed, |seed| seed.0);
    let mut generators = Vec::new();
    if let Some(commands) = &problem.generator {
        for text in commands.get_ref().iter() {
            generators.push(
                Invocation::parse(text, folder)
                    .map_err(|cause| flaw(commands.span().start, &cause))?,
            );
        }
    }
    let program = |path: Option<PathBuf>| path.map(resolve).map(Invocation::from);
    config.problem = ProblemConfig {
        name: problem.name,
        url: problem.url,
        ignore_case: problem.ignore_case.unwrap_or(false),
        interactor: program(problem.interactor),
        streams: Streams {
            input_file: problem.input_file.map(|name| name.0.0),
            output_file: problem.output_file.map(|name| name.0.0),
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

/// A string or a number, read as the flag of the same name reads its text. So `time = 2` is
/// told to add a unit, and not that it has the wrong type.
pub(super) struct AsFlag<T>(pub T);

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for AsFlag<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Scalar;

        impl Visitor<'_> for Scalar {
            type Value = String;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a number")
            }

            fn visit_str<E>(self, text: &str) -> Result<String, E> {
                Ok(text.to_owned())
            }

            fn visit_i64<E>(self, number: i64) -> Result<String, E> {
                Ok(number.to_string())
            }

            fn visit_f64<E>(self, number: f64) -> Result<String, E> {
                Ok(number.to_string())
            }
        }

        deserializer
            .deserialize_any(Scalar)?
            .parse()
            .map(Self)
            .map_err(de::Error::custom)
    }
}

struct Span(Duration);

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_duration(text).map(Self)
    }
}

struct Count(u64);

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("`{text}` is not a count: write a whole number, 0 or more"))
    }
}

struct Points(f64);

impl FromStr for Points {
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
