//! Turns the paths on the command line into candidates, and says what it passed over.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::build::{LanguageConfig, Reach, Stage, canonical};
use super::registry::Syntax;
use super::toolchains::{PrebuiltKind, is_program, stage_program};
use crate::base::error::{Error, Result};
use crate::base::{interrupt, text};
use crate::model::PassedOver;

/// Folders that tools fill, and that hold no submission.
const TOOL_FOLDERS: [&str; 3] = ["node_modules", "__pycache__", "judge-out"];
const PART_OF_THE_PROBLEM: &str = "part of the problem";

#[derive(Debug, Clone)]
pub struct Candidate {
    /// As given, or below the folder that was given.
    pub path: PathBuf,
    pub real: PathBuf,
    /// The local files that it includes or imports. Canonical.
    pub companions: Vec<PathBuf>,
    /// Where such a file could have been, had it not been deleted.
    pub absent: Vec<PathBuf>,
}

#[derive(Debug, Default)]
pub struct Discovery {
    pub candidates: Vec<Candidate>,
    pub passed_over: Vec<PassedOver>,
}

/// `problem_files` are the reference, the generator and their like, which are no candidates.
/// A folder among them is not entered.
pub fn discover(
    paths: &[PathBuf],
    languages: &[LanguageConfig],
    reach: &Reach,
    problem_files: &[&Path],
) -> Result<Discovery> {
    let unbounded = Reach {
        unbounded: true,
        ..Reach::default()
    };
    let (folders, files): (Vec<&Path>, Vec<&Path>) =
        problem_files.iter().partition(|path| path.is_dir());
    let folders: Vec<PathBuf> = folders.into_iter().flat_map(canonical).collect();
    let problem: Vec<Candidate> = files
        .iter()
        .filter_map(|file| candidate(file, languages, &unbounded).ok())
        .collect();
    let mut all = Discovery::default();
    for path in paths {
        let metadata = path
            .metadata()
            .map_err(|error| Error::in_file(path, text::describe(&error)))?;
        if !metadata.is_dir() {
            if LanguageConfig::of(path, languages).is_none() || !metadata.is_file() {
                PrebuiltKind::of(path, languages).map_err(|cause| Error::in_file(path, cause))?;
            }
            all.candidates.push(candidate(path, languages, reach)?);
            continue;
        }
        let mut found = Discovery::default();
        found.walk(path, languages, reach, &folders)?;
        found.set_aside(|candidate| {
            (problem.iter().any(|part| part.real == candidate.real))
                .then(|| PART_OF_THE_PROBLEM.to_owned())
        });
        found.set_aside_helpers(&problem);
        interrupt::check()?;
        if found.candidates.is_empty() {
            let count = crate::base::units::counted(found.passed_over.len(), "file");
            return Err(Error::in_file(
                path,
                format!("no source file to judge in this folder ({count} passed over)"),
            ));
        }
        all.candidates.append(&mut found.candidates);
        all.passed_over.append(&mut found.passed_over);
    }
    let mut seen = BTreeSet::new();
    all.candidates
        .retain(|candidate| seen.insert(candidate.real.clone()));
    Ok(all)
}

fn candidate(path: &Path, languages: &[LanguageConfig], reach: &Reach) -> Result<Candidate> {
    let real = canonical(path)?;
    // A file that cannot be read is still a candidate: its build will say what is wrong.
    let stage = LanguageConfig::of(path, languages).and_then(|language| {
        let source = Syntax::of(path).read(&real).ok()?;
        let libraries = language.libraries(Syntax::of(path).builder(language).facts(), &[]);
        stage_program(&source, path, &[], reach, &libraries).ok()
    });
    interrupt::check()?;
    let companions = stage
        .iter()
        .flat_map(Stage::companions)
        .map(Path::to_owned)
        .collect();
    Ok(Candidate {
        path: path.to_owned(),
        real,
        companions,
        absent: stage.map(|stage| stage.absent).unwrap_or_default(),
    })
}

impl Discovery {
    fn walk(
        &mut self,
        folder: &Path,
        languages: &[LanguageConfig],
        reach: &Reach,
        problem_folders: &[PathBuf],
    ) -> Result<()> {
        let mut entries = WalkDir::new(folder)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        while let Some(entry) = entries.next() {
            interrupt::check()?;
            let entry = entry.map_err(|error| Error::in_file(folder, error))?;
            let (path, kind) = (entry.path(), entry.file_type());
            let name = entry.file_name().to_string_lossy();
            let reason = if kind.is_symlink() {
                "a symbolic link"
            } else if name.starts_with('.') {
                "hidden"
            } else if kind.is_dir() && TOOL_FOLDERS.contains(&&*name) {
                "a tool's folder"
            } else if kind.is_dir()
                && canonical(path).is_ok_and(|real| problem_folders.contains(&real))
            {
                PART_OF_THE_PROBLEM
            } else if kind.is_dir() {
                continue;
            } else if kind.is_file() && LanguageConfig::of(path, languages).is_some() {
                self.candidates.push(candidate(path, languages, reach)?);
                continue;
            } else {
                "not a source file of a known language"
            };
            if kind.is_dir() {
                entries.skip_current_dir();
            }
            self.pass_over(path, reason.to_owned());
        }
        Ok(())
    }

    /// Passes over the files that a program imports, unless they can run by themselves. Otherwise
    /// one submission could keep another from being judged by importing it.
    fn set_aside_helpers(&mut self, problem: &[Candidate]) {
        let programs: Vec<Candidate> = self
            .candidates
            .iter()
            .filter(|candidate| interrupt::check().is_ok() && is_program(&candidate.path))
            .chain(problem)
            .cloned()
            .collect();
        self.set_aside(|candidate| {
            let user = programs
                .iter()
                .find(|program| program.companions.contains(&candidate.real))?;
            (!programs
                .iter()
                .any(|program| program.real == candidate.real))
            .then(|| format!("part of {}", user.path.display()))
        });
    }

    fn set_aside(&mut self, reason: impl Fn(&Candidate) -> Option<String>) {
        for candidate in std::mem::take(&mut self.candidates) {
            match reason(&candidate) {
                Some(reason) => self.pass_over(&candidate.path, reason),
                None => self.candidates.push(candidate),
            }
        }
    }

    fn pass_over(&mut self, path: &Path, reason: String) {
        let path = path.display().to_string();
        self.passed_over.push(PassedOver { path, reason });
    }
}
