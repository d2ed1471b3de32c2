//! Finds a compiler or runtime with the help of its language.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::language::build::Tool;
use crate::language::registry::{LANGUAGES, Syntax};

pub fn find_tool(name: &str) -> Result<Tool> {
    let language = Syntax::of_tool(name).language();
    let find = |name: &str| -> Result<Tool> {
        let mut tool = Tool::on_path(name, language.facts())?;
        tool.readable = settings_in_etc(name);
        language.locate(&mut tool)?;
        tool.needs(&tool.path.clone());
        Ok(tool)
    };
    let mut others = language.other_names(name).iter();
    find(name).or_else(|error| others.find_map(|other| find(other).ok()).ok_or(error))
}

/// Distributions move a runtime's settings to /etc/java-17-openjdk, /etc/python3.11 and the like.
fn settings_in_etc(tool: &str) -> Vec<PathBuf> {
    let is_named = |path: &Path, start: &str| {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(start))
    };
    let mut starts = LANGUAGES
        .iter()
        .flat_map(|language| language.facts().settings_in_etc);
    let Some(start) = starts.find(|start| is_named(Path::new(tool), start)) else {
        return Vec::new();
    };
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| is_named(path, start))
        .collect()
}
