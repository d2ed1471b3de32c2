//! What all the parts of a Kattis package are read with.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::error::Result;
use crate::problem::layout::root::Root;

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

/// Each file or folder in `folder` is one program.
pub fn programs_in(root: &Root, folder: &str) -> Result<Vec<PathBuf>> {
    let names = root.names_in(folder)?.into_iter();
    let programs = names.filter(|name| !name.to_lowercase().starts_with("readme"));
    programs
        .map(|name| root.join(Path::new(folder).join(name)))
        .collect()
}
