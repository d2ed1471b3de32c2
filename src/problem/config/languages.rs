//! The `[languages.NAME]` tables of harness.toml.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;

use super::Config;
use super::shapes::AsFlag;
use crate::language::{LanguageConfig, Template};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct LanguageTable {
    extensions: Option<Vec<String>>,
    compile: Option<AsFlag<Template>>,
    run: Option<AsFlag<Template>>,
    tool: Option<String>,
    time_factor: Option<AsFlag<Factor>>,
    include_path: Option<Vec<PathBuf>>,
}

pub fn merge_language(
    config: &mut Config,
    name: &str,
    table: LanguageTable,
    folder: &Path,
) -> Result<(), String> {
    let known = config
        .languages
        .iter()
        .position(|language| language.name == name);
    let mut language = known.map_or_else(
        || LanguageConfig::named(name),
        |index| config.languages.remove(index),
    );
    let folder = std::path::absolute(folder.join(".")).map_err(|error| error.to_string())?;
    if let Some(extensions) = table.extensions {
        language.extensions = extensions
            .iter()
            .map(|extension| extension.trim_start_matches('.').to_lowercase())
            .collect();
    }
    if let Some(AsFlag(compile)) = table.compile {
        language.compile = compile.relative_to(&folder);
    }
    if let Some(AsFlag(run)) = table.run {
        language.run = run.relative_to(&folder);
    }
    if let Some(tool) = table.tool {
        let is_path = Path::new(&tool).components().count() > 1;
        language.use_tool(&if is_path {
            folder.join(tool).display().to_string()
        } else {
            tool
        });
    }
    if let Some(include_path) = table.include_path {
        language.include_path = include_path
            .iter()
            .map(|entry| folder.join(entry))
            .collect();
    }
    language.time_factor = table
        .time_factor
        .map_or(language.time_factor, |factor| factor.0.0);

    if known.is_none() && language.extensions.is_empty() {
        return Err(format!(
            "the new language `{name}` needs `extensions`, such as [\"{name}\"]"
        ));
    } else if !language.run.names_the_program() {
        return Err(format!(
            "`run` of language `{name}` must name the program: {{exe}}, {{source}}, {{class}} or {{dir}}"
        ));
    }
    config.languages.push(language);
    Ok(())
}

struct Factor(f64);

impl FromStr for Factor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(factor @ 0.01..=1000.0) => Ok(Self(factor)),
            _ => Err(format!(
                "a time factor is a number from 0.01 to 1000, not `{text}`"
            )),
        }
    }
}
