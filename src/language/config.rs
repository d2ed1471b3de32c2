//! A language as harness.toml describes it: extensions and commands.

use std::path::{Path, PathBuf};

use super::interface::{Language, Syntax};
use super::{Template, extension_of};

#[derive(Debug, Clone)]
pub struct LanguageConfig {
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// Empty where there is nothing to compile.
    pub compile: Template,
    pub run: Template,
    pub time_factor: f64,
    pub include_path: Vec<PathBuf>,
}

impl LanguageConfig {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            extensions: Vec::new(),
            compile: Template::default(),
            run: Template::default(),
            time_factor: 1.0,
            include_path: Vec::new(),
        }
    }

    pub fn of<'a>(path: &Path, languages: &'a [Self]) -> Option<&'a Self> {
        let extension = extension_of(path);
        languages
            .iter()
            .rev()
            .find(|language| language.extensions.contains(&extension))
    }

    /// It goes by the commands, so that `[languages.cpp17]` with g++ is built as C++ is.
    pub(super) fn language(&self) -> &'static dyn Language {
        let tools = [self.compile.tool(), self.run.tool()].into_iter().flatten();
        let known = tools
            .map(Syntax::of_tool)
            .find(|&syntax| syntax != Syntax::Other);
        let jvm = self.run.mentions("class").then_some(Syntax::Java);
        known.or(jvm).unwrap_or(Syntax::Other).language()
    }

    /// `include_path`, and the folders that the compile command names with `-I`.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let words = self.compile.words();
        let named =
            words
                .iter()
                .enumerate()
                .filter_map(|(index, word)| match word.strip_prefix("-I")? {
                    "" => words.get(index + 1).map(PathBuf::from),
                    folder => Some(folder.into()),
                });
        named
            .filter(|folder| folder.is_absolute())
            .chain(self.include_path.iter().cloned())
            .collect()
    }
}
