//! The commands of harness.toml, with their placeholders.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::base::error::Result;

/// A command, already split into words. A file's name is put in after the split, so it
/// always stays one word, and no shell sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Template(Vec<String>);

const PLACEHOLDERS: [&str; 5] = ["source", "exe", "dir", "class", "memory_mib"];

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = shlex::split(text).ok_or("the command has a quote that is never closed")?;
        for word in &words {
            if let Some((_, name, _)) =
                pieces(word).find(|(_, name, _)| !PLACEHOLDERS.contains(name))
            {
                return Err(format!(
                    "unknown placeholder {{{name}}}; there are {{{}}}",
                    PLACEHOLDERS.join("}, {")
                ));
            }
        }
        Ok(Self(words))
    }
}

/// Each `{name}` in a word, with where it starts and ends. A shell's `${name}` is not one.
fn pieces(word: &str) -> impl Iterator<Item = (usize, &str, usize)> {
    word.match_indices('{').filter_map(|(start, _)| {
        let (name, _) = word[start + 1..].split_once('}')?;
        let is_name = !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_ascii_lowercase() || letter == '_');
        (is_name && !word[..start].ends_with('$')).then_some((start, name, start + name.len() + 2))
    })
}

impl Template {
    pub fn renaming(&self, old: &str, new: &str) -> Self {
        Self(self.0.iter().map(|word| word.replace(old, new)).collect())
    }

    /// The tool that the command starts, unless it starts the built program itself.
    pub fn tool(&self) -> Option<&str> {
        self.0
            .first()
            .map(String::as_str)
            .filter(|word| pieces(word).next().is_none())
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn ends_in(&self, word: &str) -> bool {
        self.0.last().is_some_and(|last| last == word)
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.0
            .iter()
            .flat_map(|word| pieces(word))
            .any(|(_, name, _)| name == placeholder)
    }

    pub fn names_the_program(&self) -> bool {
        ["exe", "source", "class", "dir"]
            .iter()
            .any(|placeholder| self.mentions(placeholder))
    }

    /// None where the command has no such word.
    pub fn replacing(&self, word: &str, with: &str) -> Option<Self> {
        let mut replaced = self.clone();
        with.clone_into(replaced.0.iter_mut().find(|each| *each == word)?);
        Some(replaced)
    }

    pub fn and(mut self, word: &str) -> Self {
        self.0.push(word.to_owned());
        self
    }

    /// Anchors the paths in the command, which will run in another folder.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        let anchor = |path: &str| folder.join(path).to_string_lossy().into_owned();
        let mut after_include_flag = false;
        for (index, word) in self.0.iter_mut().enumerate() {
            let is_path = after_include_flag
                || (word.contains('/') && (index == 0 || folder.join(&*word).is_file()));
            after_include_flag = word == "-I";
            if pieces(word).next().is_some() {
                continue;
            } else if is_path {
                *word = anchor(word);
            } else if let Some(path) = word.strip_prefix("-I").filter(|path| !path.is_empty()) {
                *word = format!("-I{}", anchor(path));
            }
        }
        self
    }

    /// Files that the command names outright, such as an interpreter's script or a library.
    pub fn named_files(&self) -> impl Iterator<Item = PathBuf> {
        self.0
            .iter()
            .skip(1)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute() && path.is_file())
    }

    /// `values` are the words for each placeholder. Inside a longer word, only the first is used.
    pub fn expand(&self, values: &[(&str, Vec<OsString>)]) -> Vec<OsString> {
        let value = |name: &str| {
            values
                .iter()
                .find(|(key, _)| *key == name)
                .map_or(&[][..], |(_, words)| words)
        };
        let mut command = Vec::new();
        for word in &self.0 {
            if let Some((0, name, _)) = pieces(word).next().filter(|&(.., end)| end == word.len()) {
                command.extend_from_slice(value(name));
                continue;
            }
            let (mut expanded, mut done) = (OsString::new(), 0);
            for (start, name, end) in pieces(word) {
                expanded.push(&word[done..start]);
                expanded.push(
                    value(name)
                        .first()
                        .map_or(OsStr::new(""), OsString::as_os_str),
                );
                done = end;
            }
            expanded.push(&word[done..]);
            command.push(expanded);
        }
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_one_word_and_is_not_expanded_again() {
        let template: Template = "cc {source} -o{exe} '${x}'".parse().unwrap();
        let values = [
            ("source", vec!["a b; {exe}".into(), "c".into()]),
            ("exe", vec!["out".into()]),
        ];
        assert_eq!(
            template.expand(&values),
            ["cc", "a b; {exe}", "c", "-oout", "${x}"]
        );
    }

    #[test]
    fn a_misspelt_placeholder_is_refused() {
        assert!(
            "cc {src}"
                .parse::<Template>()
                .unwrap_err()
                .contains("{src}; there are {source}")
        );
    }

    #[test]
    fn paths_are_anchored_at_the_configuration() {
        let template = "tools/cc -Ilib -I more {source}"
            .parse::<Template>()
            .unwrap()
            .relative_to(Path::new("/p"));
        assert_eq!(
            template.words(),
            ["/p/tools/cc", "-I/p/lib", "-I", "/p/more", "{source}"]
        );
    }
}
