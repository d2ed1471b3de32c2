//! What all the parts of a Kattis package are read with.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::error::Result;
use crate::model::note::ProblemNote;
use crate::problem::layout::package::{Package, mentions};

pub const FILE: &str = "problem.yaml";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormatVersion {
    Legacy,
    /// Packages of this time mix the keys and the rules of the other two.
    Draft,
    Current,
}

/// A scalar as text: a name or an argument may look like a number.
pub fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The names in a folder, less those that the format has a judge pass over. A note names them.
pub fn names_in(
    package: &mut Package,
    folder: &str,
    version: FormatVersion,
) -> Result<Vec<String>> {
    // The format's own table of languages has `.c++`.
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte);
    let (names, ignored): (Vec<_>, Vec<_>) = (package.root.names_in(folder)?.into_iter())
        .partition(|name| version == FormatVersion::Legacy || name.bytes().all(is_allowed));
    if !ignored.is_empty() {
        let paths = ignored.iter().map(|name| Path::new(folder).join(name));
        package
            .notes
            .push(ProblemNote::NamesIgnored(paths.collect()));
    }
    Ok(names)
}

/// Each file or folder in `folder` is one program.
pub fn programs_in(
    package: &mut Package,
    folder: &str,
    version: FormatVersion,
) -> Result<Vec<PathBuf>> {
    let names = names_in(package, folder, version)?.into_iter();
    let programs = names.filter(|name| !name.to_lowercase().starts_with("readme"));
    programs
        .map(|name| package.root.join(Path::new(folder).join(name)))
        .collect()
}

/// The first of the package's `constants` that a file or a program uses.
pub fn constant_in<'a>(path: &Path, constants: &'a [String]) -> Option<&'a String> {
    let is_used = |name: &&String| {
        (["}}", "."].iter()).any(|end| mentions(path, &format!("{{{{{name}{end}")))
    };
    constants.iter().find(is_used)
}
