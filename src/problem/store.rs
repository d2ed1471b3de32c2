//! Failing inputs on disk, under `OUT/PROBLEM/CANDIDATE/`, to be tried first on the next run.

use std::cmp::Reverse;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::budget::cases::REPLAYS;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::model::Case;

use crate::base::files::write_whole;
use crate::base::text;

pub const DEFAULT_FOLDER: &str = "judge-out";
const GROUP: &str = "group";
const LABELS: [&str; 3] = ["original", "minimal", "fault"];

#[derive(Debug, Clone)]
pub struct Store {
    /// What the user chose, which may be reached through links.
    base: PathBuf,
    /// What the judge adds below it, which may not: a repository can hold a link of any name.
    below: PathBuf,
}

impl Store {
    pub fn new(out: Option<&Path>, problem: &str) -> Self {
        let below = if out.is_some() {
            PathBuf::from(problem)
        } else {
            Path::new(DEFAULT_FOLDER).join(problem)
        };
        Self {
            base: out.unwrap_or(Path::new("")).to_owned(),
            below,
        }
    }

    /// Named by content, so saving a new failure never loses an old one. Returns the input's path.
    pub fn save(&self, owner: &Path, label: &str, case: &Case) -> Result<PathBuf> {
        let folder = self.folder_of(owner)?;
        let name = format!(
            "{label}-{}",
            &Key::new("input").with(&case.input).hex()[..8]
        );
        let write_group = |group| write_whole(&folder.join(&name).with_extension(GROUP), group);
        let written = fs::create_dir_all(&folder)
            .and_then(|()| case.group.as_deref().map_or(Ok(()), write_group))
            .and_then(|()| write_case(&folder, &name, case));
        written.map_err(|error| Error::in_file(&folder, text::describe(&error)))
    }

    /// The inputs to replay, the newest first.
    pub fn newest_inputs(&self, candidate: &Path) -> Vec<PathBuf> {
        let folder = self.folder_of(candidate).into_iter();
        let entries = folder.flat_map(fs::read_dir).flatten().flatten();
        let dated = entries.filter_map(|entry| {
            let file = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((Reverse(file.modified().ok()?), entry.path()))
        });
        let mut inputs: Vec<_> = dated
            .filter(|(_, path)| path.extension().is_some_and(|extension| extension == "in"))
            .collect();
        inputs.sort();
        inputs
            .into_iter()
            .take(REPLAYS)
            .map(|(_, path)| path)
            .collect()
    }

    /// The file's name, for people, and a digest of its place, since many are called Main.java.
    pub fn folder_of(&self, owner: &Path) -> Result<PathBuf> {
        let real = owner.canonicalize().unwrap_or_else(|_| owner.to_owned());
        // Relative where it can be, so that the project's folder can be moved.
        let current = std::env::current_dir()
            .and_then(fs::canonicalize)
            .unwrap_or_default();
        let digest = Key::new("candidate")
            .with_os(real.strip_prefix(current).unwrap_or(&real))
            .hex();
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(
            |each: char| !each.is_alphanumeric() && !"._-".contains(each),
            "_",
        );
        let name = format!(
            "{}-{}",
            text::start_of(name.trim_start_matches(['.', '-']), 60),
            &digest[..8]
        );

        let mut folder = self.base.clone();
        for part in self.below.iter().chain([name.as_ref()]) {
            folder.push(part);
            if folder.is_symlink() {
                return Err(Error::in_file(
                    &folder,
                    "a symbolic link, which is not followed; choose another --out",
                ));
            }
        }
        Ok(folder)
    }
}

/// Whether `path` holds saved failures that a search for cases in `folder` has come upon. They
/// belong to one candidate of one problem, and may be stale.
pub fn is_saved_below(folder: &Path, path: &Path) -> bool {
    let Ok(within) = path.strip_prefix(folder) else {
        return false;
    };
    let without_digest = |name: &str| {
        let (start, digest) = name.rsplit_once('-')?;
        let is_digest = digest.len() == 8 && digest.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_digest.then(|| start.to_owned())
    };
    let stem = within.file_stem().unwrap_or_default().to_string_lossy();
    // Under another --out, they are known by their names, below a problem and a candidate.
    let is_named_so = within.iter().count() > 2
        && without_digest(&stem).is_some_and(|label| LABELS.contains(&&*label));
    within.ends_with(DEFAULT_FOLDER) || is_named_so && !folder.ends_with(DEFAULT_FOLDER)
}

/// The group that a saved input came from, which may have its own way to judge an output.
pub fn group_of(input: &Path) -> Option<String> {
    text::read(&input.with_extension(GROUP), Bytes::kib(4)).ok()
}

/// Returns the input's path. The answer goes first, so no input is ever seen without it.
pub fn write_case(folder: &Path, name: &str, case: &Case) -> io::Result<PathBuf> {
    if let Some(expected) = &case.expected {
        write_whole(&folder.join(format!("{name}.out")), expected)?;
    }
    let path = folder.join(format!("{name}.in"));
    write_whole(&path, &case.input)?;
    Ok(path)
}
