//! A folder of packages, and which of them a path speaks of.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::is_package;
use crate::base::error::{Error, Result};
use crate::base::text;

const DEEPEST: usize = 6;
/// In a folder's name, a number that follows another word is a member's: `kim1234`.
const PREFIXES: [&str; 7] = [
    "boj", "baekjoon", "백준", "acmicpc", "problem", "prob", "문제",
];

/// Only the names of folders are looked at, so a large library opens at once.
#[derive(Default)]
pub struct Library {
    /// By id, which is the path within the library. None for a problem that is built in.
    folders: BTreeMap<String, Option<PathBuf>>,
    /// The ids that each sequence of words may mean.
    ids: HashMap<Vec<String>, BTreeSet<String>>,
    most_words: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Match {
    pub id: String,
    /// The parts of the path that spell it.
    pub parts: Range<usize>,
}

/// A run of letters in lower case, or of digits without leading zeros.
struct Word {
    text: String,
    part: usize,
    starts_part: bool,
    may_start_id: bool,
}

impl Word {
    fn looks_like_an_id(&self) -> bool {
        self.may_start_id
            && self
                .text
                .parse()
                .is_ok_and(|number: u32| (1000..100_000).contains(&number))
    }
}

impl Library {
    /// `built_in` takes the place of any package whose folder has that name.
    pub fn open(folder: &Path, built_in: &str) -> Result<Self> {
        let unreadable = |error| Error::in_file(folder, text::describe(&error));
        folder.read_dir().map_err(unreadable)?;
        let mut library = Self::default();
        let mut entries = WalkDir::new(folder)
            .min_depth(1)
            .max_depth(DEEPEST)
            .into_iter();
        while let Some(entry) = entries.next() {
            // A folder that cannot be listed must not keep the other problems from being judged.
            let Ok(entry) = entry else { continue };
            let (path, kind) = (entry.path(), entry.file_type());
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_problem = !is_hidden && !kind.is_file() && is_package(path);
            if is_problem && entry.file_name() != built_in {
                let parts = path.strip_prefix(folder).unwrap_or(path).iter();
                let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
                library.add(parts.join("/"), Some(path.to_owned()));
            }
            if kind.is_dir() && (is_problem || is_hidden) {
                entries.skip_current_dir();
            }
        }
        if library.folders.is_empty() && is_package(folder) {
            return Err(Error::in_file(
                folder,
                "one package, and no library: pass --package",
            ));
        }
        library.add(built_in.to_owned(), None);
        Ok(library)
    }

    /// `boj/1000` may be called `1000`, but `abc300/b` is never just `b`.
    fn add(&mut self, id: String, folder: Option<PathBuf>) {
        let parts: Vec<&str> = id.split('/').collect();
        for start in 0..parts.len() {
            let key = texts(&words(&parts[start..]));
            if start == 0 || is_telling(&key) {
                self.most_words = self.most_words.max(key.len());
                self.ids.entry(key).or_default().insert(id.clone());
            }
        }
        self.folders.insert(id, folder);
    }

    /// None for the built-in problem.
    pub fn folder_of(&self, id: &str) -> Option<&Path> {
        self.folders.get(id)?.as_deref()
    }

    /// The problems that an id, as a person wrote it, may mean.
    pub fn named(&self, id: &str) -> Vec<String> {
        if self.folders.contains_key(id) {
            return vec![id.to_owned()];
        }
        let known = self.ids.get(&texts(&words(&[id])));
        known.into_iter().flatten().cloned().collect()
    }

    /// Every problem that a path may mean. Its `parts` end in a file's name, less the extension.
    pub fn matches(&self, parts: &[&str]) -> Vec<Match> {
        let words = words(without_title(parts).as_slice());
        let mut found: Vec<(Range<usize>, &String)> = Vec::new();
        for start in (0..words.len()).filter(|&start| words[start].may_start_id) {
            for end in start + 1..=words.len().min(start + self.most_words) {
                let key = texts(&words[start..end]);
                let ids = self
                    .ids
                    .get(&key)
                    .filter(|_| is_telling(&key) || words[start].starts_part);
                found.extend(ids.into_iter().flatten().map(|id| (start..end, id)));
            }
        }
        let is_within_another = |span: &Range<usize>| {
            (found.iter()).any(|(other, _)| {
                other != span && other.start <= span.start && span.end <= other.end
            })
        };
        // In `2024/2557`, the year is no stand-in for a problem that the library lacks.
        let numbered = (0..words.len()).filter(|&place| words[place].looks_like_an_id());
        let likeliest = numbered.min_by_key(|&place| (Reverse(words[place].part), place));
        let is_lacking =
            likeliest.is_some_and(|place| found.iter().all(|(span, _)| !span.contains(&place)));
        let is_a_stand_in = |span: &Range<usize>| {
            is_lacking && span.len() == 1 && words[span.start].looks_like_an_id()
        };
        let mut matches: Vec<Match> = Vec::new();
        for (span, id) in found
            .iter()
            .filter(|(span, _)| !is_within_another(span) && !is_a_stand_in(span))
        {
            if matches.iter().all(|known| known.id != **id) {
                matches.push(Match {
                    id: (*id).clone(),
                    parts: words[span.start].part..words[span.end - 1].part + 1,
                });
            }
        }
        matches
    }
}

/// In `12100. 2048 (Easy)/2048 (Easy).py`, all that follows the first number is a title.
fn without_title<'a>(parts: &[&'a str]) -> Vec<&'a str> {
    let numbered = parts.iter().enumerate().find_map(|(place, part)| {
        let (number, title) = part.split_once(['.', '번'])?;
        let title = title.trim_start_matches([':', '：']);
        let is_id = number.len() > 3 && number.bytes().all(|byte| byte.is_ascii_digit());
        (is_id && title.starts_with(char::is_whitespace)).then_some((place, number))
    });
    numbered.map_or(parts.to_vec(), |(place, number)| {
        [&parts[..place], &[number]].concat()
    })
}

/// An id such as `b` or `2` turns up by chance, so it counts only where a name starts with it.
fn is_telling(key: &[String]) -> bool {
    key.iter().any(|word| word.chars().count() > 2)
}

fn texts(words: &[Word]) -> Vec<String> {
    words.iter().map(|word| word.text.clone()).collect()
}

fn words(parts: &[&str]) -> Vec<Word> {
    let kind = |each: &char| (each.is_ascii_digit(), each.is_alphabetic());
    let mut words: Vec<Word> = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        let characters: Vec<char> = part.to_lowercase().chars().collect();
        let mut before: Option<String> = None;
        for (rank, run) in characters.chunk_by(|a, b| kind(a) == kind(b)).enumerate() {
            let (is_number, is_word) = kind(&run[0]);
            let text: String = run.iter().collect();
            let ends_a_name = place + 1 < parts.len()
                && before.is_some_and(|word| word.len() > 2 && !PREFIXES.contains(&&*word));
            before = is_word.then(|| text.clone());
            if is_number || is_word {
                words.push(Word {
                    text: text.trim_start_matches('0').to_owned(),
                    part: place,
                    starts_part: rank == 0,
                    may_start_id: !ends_a_name,
                });
            }
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(path: &str) -> String {
        let mut library = Library::default();
        for id in
            "boj/1000 boj/1234 boj/2048 boj/12100 boj/4000 cf/4000 abc300/a abc300/b two-sum c"
                .split(' ')
        {
            library.add(id.to_owned(), None);
        }
        let matches = library.matches(&path.split('/').collect::<Vec<_>>());
        let ids: Vec<String> = matches.into_iter().map(|found| found.id).collect();
        ids.join(" ")
    }

    #[test]
    fn ids_are_found_as_people_write_them() {
        for path in [
            "1000",
            "BOJ_1000",
            "b1000_v2",
            "1000/Main",
            "백준/Bronze/1000. A+B/A+B",
            "kim1234/01000",
            "boj1000/Main",
            "week2/Main1000",
            "1000/1000",
            "1000번",
            "2025/1000_2026-03-01",
        ] {
            assert_eq!(ids(path), "boj/1000", "{path}");
        }
        for (path, id) in [
            ("abc300_b", "abc300/b"),
            ("ABC300/B", "abc300/b"),
            ("12100. 2048 (Easy)/2048 (Easy)", "boj/12100"),
            ("12100번： 2048 (Easy)/12100번： 2048 (Easy)", "boj/12100"),
            ("cf_4000", "cf/4000"),
            ("alice/two_sum_2", "two-sum"),
            ("alice/C", "c"),
        ] {
            assert_eq!(ids(path), id, "{path}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for path in [
            "10000",
            "21000",
            "b",
            "abc300",
            "kim1234/notes",
            "sum_in_c",
            "2048/2557",
            "2557_2048-03-01",
            "2048/2557/Main",
        ] {
            assert_eq!(ids(path), "", "{path}");
        }
        assert_eq!(ids("4000"), "boj/4000 cf/4000");
        assert_eq!(ids("2048/1000"), "boj/2048 boj/1000");
    }
}
