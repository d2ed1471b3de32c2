//! The solutions in a contestant's folder, and which of them a sample is for.

use std::path::{Path, PathBuf};

use super::listing::{is_in, modified, sources_in, stem_of};
use super::roles::RoleName;
use crate::language::LanguageConfig;

/// What people call the programs that they keep beside a solution, beyond those with a role.
const HELPERS: &str = "check stress template";
/// A sample whose name starts so is not named after a source.
const GENERIC: &str = "test tests sample example case in input";

/// Whom a sample is named for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    ThisSolution,
    AnotherSolution,
    /// A problem that has no solution here yet.
    AnotherProblem,
    Nobody,
}

/// Where one folder holds a whole contest, `b1.in` is for b.cpp and not for a.cpp.
pub struct Owners {
    stems: Vec<String>,
    own: String,
}

impl Owners {
    pub fn in_folder(place: &Path, solution: &Path, languages: &[LanguageConfig]) -> Self {
        let own = stem_of(solution);
        let stems = solutions_in(place, languages).map(|source| stem_of(&source));
        let stems = stems.filter(|stem| !is_in(GENERIC, stem));
        Self {
            stems: stems.chain([own.clone()]).collect(),
            own,
        }
    }

    pub fn of(&self, case: &str) -> Owner {
        let name = case.to_lowercase();
        let is_named_after = |stem: &&String| {
            name.strip_prefix(*stem).is_some_and(|rest| {
                let runs_on =
                    |kind: fn(char) -> bool| stem.ends_with(kind) && rest.starts_with(kind);
                !runs_on(char::is_alphabetic) && !runs_on(char::is_numeric)
            })
        };
        // Of c.cpp and c1.cpp, `c1-2.in` goes with the longer name.
        let owners = self.stems.iter().filter(is_named_after);
        let owner = owners.max_by_key(|stem| stem.len());
        let ids = problem_id(&self.own).zip(problem_id(&name));
        let is_of_one_kind = |own: &str, other: &str| (own.len() == 1) == (other.len() == 1);
        match (owner, ids) {
            (Some(stem), _) if *stem == self.own => Owner::ThisSolution,
            (Some(_), _) => Owner::AnotherSolution,
            (None, Some((own, other))) if own != other && is_of_one_kind(own, other) => {
                Owner::AnotherProblem
            }
            (None, _) => Owner::Nobody,
        }
    }
}

/// The letter that a contest gives a problem, or its number in an archive, if a name starts so.
fn problem_id(name: &str) -> Option<&str> {
    let run = |kind: fn(char) -> bool| name.split(|each| !kind(each)).next();
    let letter = run(char::is_alphabetic).filter(|it| it.len() == 1 && ("a"..="h").contains(it));
    letter.or(run(char::is_numeric).filter(|it| it.len() >= 4 && !it.starts_with('0')))
}

/// Not such as `gen2.py` and `a_brute.py`.
fn solutions_in<'a>(
    folder: &Path,
    languages: &'a [LanguageConfig],
) -> impl Iterator<Item = PathBuf> + use<'a> {
    let all: Vec<PathBuf> = sources_in(folder, languages).collect();
    all.clone().into_iter().filter(move |source| {
        let stem = stem_of(source);
        let mut words = stem.split(|each: char| !each.is_alphabetic());
        !words.any(|word| is_in(HELPERS, word))
            && !RoleName::of(source, languages).is_some_and(|name| name.is_a_helper_among(&all))
    })
}

/// The name of a new file such as `brute.py`: `a_brute.py` where the folder holds a contest.
pub fn name_for_role(general: &str, solution: &Path, languages: &[LanguageConfig]) -> PathBuf {
    let own = stem_of(solution);
    let is_of_another_problem = |other: PathBuf| {
        let other = stem_of(&other);
        (problem_id(&own).zip(problem_id(&other))).is_some_and(|(own, other)| own != other)
    };
    let is_a_contest = solutions_in(Path::new("."), languages).any(is_of_another_problem);
    let own = solution.file_stem().unwrap_or_default().display();
    PathBuf::from(match general.strip_prefix("input") {
        _ if !is_a_contest => general.to_owned(),
        Some(extension) => format!("{own}{extension}"),
        None => format!("{own}_{general}"),
    })
}

/// The sources of the current folder that are named `template`.
pub fn templates(languages: &[LanguageConfig]) -> Vec<PathBuf> {
    let sources = sources_in(Path::new("."), languages);
    sources
        .filter(|source| stem_of(source) == "template")
        .collect()
}

/// The current folder's solution that was saved last, and how many there are.
pub fn newest_solution(
    languages: &[LanguageConfig],
    problem_files: &[&Path],
) -> Option<(PathBuf, usize)> {
    let taken: Vec<_> = problem_files
        .iter()
        .filter_map(|file| file.canonicalize().ok())
        .collect();
    let sources: Vec<PathBuf> = solutions_in(Path::new("."), languages)
        .filter(|source| (source.canonicalize()).is_ok_and(|real| !taken.contains(&real)))
        .collect();
    let newest = sources
        .iter()
        .max_by_key(|source| (modified(source), *source))?;
    Some((newest.file_name()?.into(), sources.len()))
}
