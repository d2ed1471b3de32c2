//! A language as harness.toml describes it: extensions and commands.

use std::path::{Path, PathBuf};

use super::files::extension_of;
use super::reach::search_path;
use super::template::Template;
use crate::base::error::Error;
use crate::base::text;
use crate::language::facts::LanguageFacts;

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

    pub(in crate::language) fn broken(&self, how: &str, complaint: &str) -> Error {
        Error::Judge(format!(
            "the {} toolchain {how}; check its commands in harness.toml, and see `judge doctor`\n{}",
            self.name,
            text::start_of(complaint.trim(), 2000)
        ))
    }

    /// As people build on their own machines, so that their debugging macros print.
    pub fn for_local_use(&self) -> Self {
        let local = |command: &Template| command.renaming("ONLINE_JUDGE", "LOCAL");
        Self {
            compile: local(&self.compile),
            run: local(&self.run),
            ..self.clone()
        }
    }

    /// Puts another compiler or runtime in the place of the one that the commands start with.
    pub fn use_tool(&mut self, tool: &str) {
        if let Some(old) = self.compile.tool().or(self.run.tool()).map(str::to_owned) {
            for command in [&mut self.compile, &mut self.run] {
                if let Some(new) = command.replacing(&old, tool) {
                    *command = new;
                }
            }
        }
    }

    /// Where it looks for libraries: after `-I`, in `include_path` and `header_folders`, and in
    /// the folders that the environment names.
    pub(in crate::language) fn libraries(
        &self,
        facts: &LanguageFacts,
        header_folders: &[PathBuf],
    ) -> Vec<PathBuf> {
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
            .chain(header_folders.iter().filter(|_| facts.has_headers).cloned())
            .chain(facts.search_paths.iter().flat_map(|name| search_path(name)))
            .collect()
    }
}
