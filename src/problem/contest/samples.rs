//! Finds a solution's samples with no set-up.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Delivery, LARGEST_BODY};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::language::LanguageConfig;
use crate::model::Case;
use crate::problem::Problem;
use crate::problem::case_files::{self, Listing, StoredCase};

const FOLDERS: [&str; 3] = ["test", "tests", "cases"];
/// What people call the programs that they keep beside a solution.
const HELPERS: [&str; 9] = [
    "gen",
    "generator",
    "brute",
    "bruteforce",
    "naive",
    "checker",
    "validator",
    "interactor",
    "stress",
];

pub enum Samples {
    Files(Listing),
    /// The CPH extension's file, and what it holds.
    Delivered(PathBuf, Box<Delivery>),
}

impl Samples {
    /// Near the solution first, then in the current folder.
    pub fn find(solution: &Path, languages: &[LanguageConfig]) -> Result<Option<Self>> {
        let home = solution
            .parent()
            .filter(|parent| *parent != "")
            .unwrap_or(Path::new("."));
        for place in [home, Path::new(".")] {
            for folder in FOLDERS
                .map(|name| place.join(name))
                .iter()
                .filter(|folder| folder.is_dir())
            {
                let listing = case_files::list_to_depth(
                    folder.strip_prefix(".").unwrap_or(folder),
                    usize::MAX,
                )?;
                let listing = Owners::in_folder(place, solution, languages).narrow(listing);
                if !listing.cases.is_empty() {
                    return Ok(Some(Self::Files(listing)));
                }
            }
            // Before loose files, since it is for this very source.
            if let Some(file) = cph_file(place, solution) {
                let delivery = Delivery::parse(&text::read(&file, LARGEST_BODY)?)
                    .map_err(|cause| Error::in_file(&file, cause))?;
                if delivery.interactive != Some(true) && !delivery.tests.is_empty() {
                    return Ok(Some(Self::Delivered(file, Box::new(delivery))));
                }
            }
            let listing = beside(place, solution, languages)?;
            if !listing.cases.is_empty() {
                return Ok(Some(Self::Files(listing)));
            }
        }
        Ok(None)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Files(listing) => listing.files().cloned().collect(),
            Self::Delivered(file, _) => vec![file.clone()],
        }
    }

    pub fn read(&self, problem: &Problem) -> Result<Vec<Case>> {
        match self {
            Self::Files(listing) => listing
                .cases
                .iter()
                .map(|case| case.read(problem))
                .collect(),
            Self::Delivered(_, delivery) => (1..)
                .zip(&delivery.tests)
                .map(|(number, sample)| {
                    let input = text::plain_line_ends(&sample.input);
                    case_files::mended_case(
                        &format!("sample-{number}"),
                        &input,
                        sample.answer().map(str::to_owned),
                        problem,
                    )
                })
                .collect(),
        }
    }
}

/// `.cph/.NAME_HASH.prob`, the newest of them: the hash is of a path that may have moved.
fn cph_file(place: &Path, solution: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", solution.file_name()?.to_str()?);
    let is_its = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let hash = name
            .strip_prefix(&start)
            .and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| !hash.contains(['_', '.']))
    };
    files_in(&place.join(".cph"))
        .filter(is_its)
        .max_by_key(|file| modified(file))
}

/// Any file may lie beside a source, so those that are no cases are not worth a note.
fn beside(place: &Path, solution: &Path, languages: &[LanguageConfig]) -> Result<Listing> {
    let owners = Owners::in_folder(place, solution, languages);
    let mut cases = case_files::list_to_depth(place, 1)?.cases;
    cases.retain(|case| owners.of(case).is_none_or(|owner| *owner == owners.own));
    let unused = Vec::new();
    Ok(owners.narrow(Listing { cases, unused }))
}

/// Where one folder holds a whole contest, `b1.in` is for b.cpp and not for a.cpp.
struct Owners {
    stems: Vec<String>,
    own: String,
}

impl Owners {
    fn in_folder(place: &Path, solution: &Path, languages: &[LanguageConfig]) -> Self {
        let sources = sources_in(place, languages);
        Self {
            stems: sources.map(|source| stem_of(&source)).collect(),
            own: stem_of(solution),
        }
    }

    fn of(&self, case: &StoredCase) -> Option<&String> {
        let name = case.name.to_lowercase();
        let is_named_after = |stem: &&String| {
            name.strip_prefix(*stem).is_some_and(|rest| {
                let runs_on =
                    |kind: fn(char) -> bool| stem.ends_with(kind) && rest.starts_with(kind);
                !runs_on(char::is_alphabetic) && !runs_on(char::is_numeric)
            })
        };
        // Of c.cpp and c1.cpp, `c1-2.in` goes with the longer name.
        let owners = self.stems.iter().filter(is_named_after);
        owners.max_by_key(|stem| stem.len())
    }

    /// A solution with samples of its own gets no others. A scratch `a.in` is no sample.
    fn narrow(&self, mut listing: Listing) -> Listing {
        let is_own = |case: &StoredCase| self.of(case) == Some(&self.own);
        if (listing.cases.iter()).any(|case| is_own(case) && case.answer.is_some()) {
            let others = listing.cases.extract_if(.., |case| !is_own(case));
            let ownerless = others.filter(|case| self.of(case).is_none());
            listing.unused.extend(ownerless.map(|case| case.input));
        }
        listing
    }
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
    let mut sources: Vec<PathBuf> = sources_in(Path::new("."), languages)
        .filter(|source| {
            source
                .canonicalize()
                .is_ok_and(|real| !taken.contains(&real))
        })
        .collect();
    let is_helper = |source: &PathBuf| HELPERS.contains(&&*stem_of(source));
    if !sources.iter().all(is_helper) {
        sources.retain(|source| !is_helper(source));
    }
    let newest = sources
        .iter()
        .max_by_key(|source| (modified(source), *source))?;
    Some((newest.file_name()?.into(), sources.len()))
}

fn sources_in<'a>(
    folder: &Path,
    languages: &'a [LanguageConfig],
) -> impl Iterator<Item = PathBuf> + use<'a> {
    files_in(folder).filter(|file| {
        LanguageConfig::of(file, languages).is_some() && !stem_of(file).starts_with('.')
    })
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
}

fn stem_of(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|file| file.modified()).ok()
}
