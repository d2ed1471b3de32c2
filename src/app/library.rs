//! `--library`: which problem each candidate is for, and whose it is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::settings::Settings;
use crate::base::error::{Error, Result};
use crate::base::units::counted;
use crate::language::discover::{Candidate, Discovery};
use crate::model::PassedOver;
use crate::problem::config::Config;
use crate::problem::layout::{self, library::Library};

/// Its number on Baekjoon.
const SHARK: &str = "19236";
/// Names that a judge or a habit gives a file, and that are nobody's own.
const NAMELESS: [&str; 5] = ["main", "solution", "sol", "src", "a"];
const MOST_NAMED: usize = 5;

pub struct Assignments {
    library: Library,
    /// By the candidate's path.
    entries: HashMap<PathBuf, Assignment>,
}

pub struct Assignment {
    pub id: String,
    pub member: String,
}

impl Assignments {
    /// Moves the candidates that match no problem, or several, to those passed over.
    pub fn new(
        folder: &Path,
        config: &Config,
        arguments: &[PathBuf],
        found: &mut Discovery,
    ) -> Result<Self> {
        let library = Library::open(folder, SHARK)?;
        let (mut entries, mut unmatched) = (HashMap::new(), Vec::new());
        found.candidates.retain(|candidate| {
            match assign(candidate, &library, config, arguments) {
                Ok(assignment) => drop(entries.insert(candidate.path.clone(), assignment)),
                Err(reason) => unmatched.push(PassedOver {
                    path: candidate.path.display().to_string(),
                    reason,
                }),
            }
            entries.contains_key(&candidate.path)
        });
        if entries.is_empty() {
            let lines = unmatched.iter().take(MOST_NAMED);
            let lines: String = lines
                .map(|it| format!("\n{}: {}", it.path, it.reason))
                .collect();
            let cause = format!(
                "none of {} matches one problem of this library. Put the problem's id in the path, or map it under [library.paths] in harness.toml.{lines}",
                counted(unmatched.len(), "file")
            );
            return Err(Error::in_file(folder, cause));
        }
        found.passed_over.splice(..0, unmatched);
        Ok(Self { library, entries })
    }

    pub fn of(&self, candidate: &Path) -> Option<&Assignment> {
        self.entries.get(candidate)
    }

    pub fn settings(&self, id: &str, run: &Settings) -> Result<Settings> {
        run.for_problem_of_library(self.library.folder_of(id))
    }
}

/// An error is the reason why it is not judged.
fn assign(
    candidate: &Candidate,
    library: &Library,
    config: &Config,
    arguments: &[PathBuf],
) -> Result<Assignment, String> {
    let below =
        |folder: &&PathBuf| candidate.path.starts_with(folder) && candidate.path != **folder;
    let argument = arguments.iter().find(below);
    let current = dunce::canonicalize(".").unwrap_or_default();
    // Where the repository lies on this machine says nothing.
    let own = match argument {
        Some(folder) => candidate.path.strip_prefix(folder).ok(),
        None if candidate.path.is_relative() => Some(&*candidate.path),
        None => candidate.real.strip_prefix(&current).ok(),
    };
    let own = own
        .or(candidate.path.file_name().map(Path::new))
        .unwrap_or(&candidate.path);
    let mut names: Vec<String> = (own.with_extension("").iter())
        .map(|part| part.to_string_lossy().into_owned())
        .filter(|part| part != "." && part != "..")
        .collect();
    let outer = candidate
        .real
        .ancestors()
        .nth(names.len())
        .and_then(Path::file_name);
    names.insert(0, outer.unwrap_or_default().to_string_lossy().into_owned());
    let parts: Vec<&str> = names.iter().map(String::as_str).collect();

    // The folder around counts only if the rest says nothing, as in `judge run 1000`.
    let (mut skipped, mut matches) = (1, library.matches(&parts[1..]));
    if matches.is_empty() {
        (skipped, matches) = (0, library.matches(&parts));
    }
    let (ids, spelt) = match config.problem_of(&candidate.path) {
        Some(id) => match library.named(id) {
            ids if ids.is_empty() => {
                return Err(format!(
                    "[library.paths] gives it `{id}`, which the library lacks"
                ));
            }
            ids => (ids, parts.len() - 1..parts.len()),
        },
        None => {
            let spelt = matches.first().map_or(0..0, |found| found.parts.clone());
            let ids = matches.into_iter().map(|found| found.id).collect();
            (ids, spelt.start + skipped..spelt.end + skipped)
        }
    };
    let id = match <[String; 1]>::try_from(ids) {
        Ok([id]) => id,
        Err(ids) if ids.is_empty() => {
            return Err("its path names no problem of the library".to_owned());
        }
        Err(ids) => {
            return Err(format!(
                "its path may mean several problems: {}",
                ids.join(", ")
            ));
        }
    };

    // Such a package is not broken. It only holds a place, as if the library lacked the problem.
    let package = library
        .folder_of(&id)
        .map(|folder| layout::read(folder, config));
    if matches!(package, Some(Ok(package)) if !package.has_inputs()) {
        return Err(format!("the package of {id} has no test and no generator"));
    }

    // In `judge run alice bob`, the folders are the members. In one folder, those below it are.
    // A file that is named by itself is that of the folder which holds it.
    let is_own_name = |&place: &usize| {
        !spelt.contains(&place) && !NAMELESS.contains(&&*parts[place].to_lowercase())
    };
    let nearest_before = || (0..spelt.start).rev().find(is_own_name);
    let place = match argument {
        Some(_) if arguments.len() > 1 && is_own_name(&0) => Some(0),
        Some(_) => (1..parts.len()).find(is_own_name).or_else(nearest_before),
        None => nearest_before(),
    };
    let member = place.map_or("", |place| parts[place]).to_owned();
    Ok(Assignment { id, member })
}
