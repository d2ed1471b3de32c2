//! What each file of a contestant's folder is for, by the names that people give them.

use std::path::{Path, PathBuf};

use super::listing::{files_in, is_in, sources_in};
use crate::base::error::{Error, Result};
use crate::language::{LanguageConfig, compiled_text};
use crate::model::note::{FileRole, Role};

const PROGRAMS: [(Role, &str); 5] = [
    (Role::Reference, "brute bruteforce naive slow ref reference"),
    (Role::Generator, "gen generator generate"),
    (Role::Validator, "validator"),
    (Role::Checker, "checker"),
    (Role::Interactor, "interactor"),
];
const STATEMENTS: &str = "statement problem";
/// Other files of those names, such as problem.yaml and problem.cpp, are no statements.
const STATEMENT_EXTENSIONS: &str = "md markdown html htm tex txt";
/// These say nothing of which problem a file is for, as in `BruteForce.java` and `test_gen.py`.
const FILLERS: &str = "force sol solution input test tests rand random en";

/// The generator that online-judge-tools lays out has this where its bounds are still guesses.
const UNEDITED: &str = "TODO: edit here";

/// A name taken apart: `a_brute.py` is a reference for `a`.
pub struct RoleName {
    pub role: FileRole,
    /// The words that are left, which name a solution.
    owner: Vec<String>,
}

impl RoleName {
    pub fn of(file: &Path, languages: &[LanguageConfig]) -> Option<Self> {
        let (mut owner, extension) = (
            telling_words(file),
            file.extension()?.to_str()?.to_lowercase(),
        );
        let mut take = |names: &str| {
            let before = owner.len();
            owner.retain(|word| !is_in(names, word));
            owner.len() < before
        };
        let role = if extension == "format" {
            FileRole::Format
        } else if is_in(STATEMENT_EXTENSIONS, &extension) {
            take(STATEMENTS).then_some(FileRole::Statement)?
        } else {
            LanguageConfig::of(file, languages)?;
            FileRole::Program(PROGRAMS.iter().find(|(_, names)| take(names))?.0)
        };
        Some(Self { role, owner })
    }

    /// `a_brute.py` is, and `B_Generate_Login.py` only beside a `B_Login.py`.
    pub(super) fn is_a_helper_among(&self, sources: &[PathBuf]) -> bool {
        let is_an_id = |word: &String| word.len() == 1 || word.parse::<u32>().is_ok();
        self.owner.iter().all(is_an_id)
            || sources
                .iter()
                .any(|source| telling_words(source) == self.owner)
    }
}

/// The files of the current folder that have a role for one solution.
#[derive(Default)]
pub struct Roles {
    /// Each with the number of words that it shares with the solution's name.
    files: Vec<(FileRole, usize, PathBuf)>,
}

impl Roles {
    /// With no `solution`, only the files that are named for none.
    pub fn find(solution: Option<&Path>, languages: &[LanguageConfig]) -> Self {
        let (here, own) = (
            Path::new("."),
            solution.map(telling_words).unwrap_or_default(),
        );
        let others: Vec<_> = sources_in(here, languages).map(|it| words(&it)).collect();
        // `gen2.py` is a second generator, unless there is a `2.cpp`.
        let is_a_serial_number = |owner: &[String]| {
            matches!(owner, [word] if word.len() <= 2 && word.parse::<u8>().is_ok())
                && !others.iter().any(|other| other == owner)
        };
        let with_role = |file: PathBuf| {
            let name = PathBuf::from(file.file_name()?);
            let is_hidden = name.as_os_str().as_encoded_bytes().starts_with(b".");
            if is_hidden || solution.and_then(Path::file_name) == Some(name.as_os_str()) {
                return None;
            }
            let RoleName { role, owner } = RoleName::of(&name, languages)?;
            if role == FileRole::Program(Role::Generator)
                && compiled_text(&name).is_ok_and(|it| it.contains(UNEDITED))
            {
                return None;
            }
            let shared = (own.starts_with(&owner).then_some(owner.len()))
                .or(is_a_serial_number(&owner).then_some(0))?;
            Some((role, shared, name))
        };
        let mut files: Vec<_> = files_in(here).filter_map(with_role).collect();
        files.sort_by(|(.., one), (.., other)| one.cmp(other));
        Self { files }
    }

    /// Those that are named most closely for the solution.
    fn claimants(&self, wanted: FileRole) -> Vec<&PathBuf> {
        let all = self.files.iter().filter(|(role, ..)| *role == wanted);
        let closest = all.clone().map(|(_, shared, _)| *shared).max();
        all.filter(|(_, shared, _)| Some(*shared) == closest)
            .map(|(.., file)| file)
            .collect()
    }

    pub fn all(&self) -> impl Iterator<Item = (FileRole, &Path)> {
        self.files.iter().map(|(role, _, file)| (*role, &**file))
    }

    pub fn has(&self, role: FileRole) -> bool {
        !self.claimants(role).is_empty()
    }

    pub fn file(&self, role: FileRole) -> Result<Option<PathBuf>> {
        match self.claimants(role)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.clone())),
            ref several => {
                let names: Vec<_> = several.iter().map(|it| it.display().to_string()).collect();
                Err(Error::Usage(format!(
                    "{} could each be the {}. Rename all but one, or choose with --{}",
                    names.join(" and "),
                    role.name(),
                    role.flag()
                )))
            }
        }
    }
}

fn telling_words(file: &Path) -> Vec<String> {
    let mut words = words(file);
    words.retain(|word| !is_in(FILLERS, word));
    words
}

/// The stem in lower case, cut at marks, at capitals and around numbers: `ABrute2` is a, brute, 2.
fn words(file: &Path) -> Vec<String> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut words = Vec::new();
    for part in stem.split(|each: char| !each.is_alphanumeric()) {
        let letters: Vec<char> = part.chars().collect();
        for (place, letter) in letters.iter().enumerate() {
            let starts_a_word = place.checked_sub(1).is_none_or(|last| {
                let is_lower = |place| {
                    letters
                        .get(place)
                        .is_some_and(|it: &char| it.is_lowercase())
                };
                letters[last].is_numeric() != letter.is_numeric()
                    || letter.is_uppercase() && (is_lower(last) || is_lower(place + 1))
            });
            if starts_a_word {
                words.push(String::new());
            }
            (words.last_mut().into_iter()).for_each(|word| word.extend(letter.to_lowercase()));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::config::Config;

    #[test]
    fn a_name_gives_a_role_and_an_owner() {
        let languages = Config::defaults().unwrap().languages;
        for (name, expected) in [
            ("brute.py", "reference"),
            ("BruteForce.java", "reference"),
            ("ABrute.java", "reference a"),
            ("slow-c1.cpp", "reference c 1"),
            ("genB.py", "generator b"),
            ("test_gen.cpp", "generator"),
            ("input.format", "input-format"),
            ("a.format", "input-format a"),
            ("problem.en.tex", "statement"),
            ("problem.cpp", ""),
            ("problem.yaml", ""),
            ("brute.out", ""),
            ("genes.cpp", ""),
            ("referee.py", ""),
        ] {
            let read = RoleName::of(Path::new(name), &languages)
                .map(|it| format!("{} {}", it.role.flag(), it.owner.join(" ")));
            assert_eq!(read.unwrap_or_default().trim(), expected, "{name}");
        }
    }
}
