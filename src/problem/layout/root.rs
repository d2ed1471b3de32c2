//! A package's folder. Every path that a stranger names, and every link, is held within it.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;

const LARGEST_DESCRIPTION: Bytes = Bytes::mib(8);

#[derive(Debug, Clone, Default)]
pub struct Root {
    /// As the user gave it.
    pub path: PathBuf,
    pub real: PathBuf,
}

impl Root {
    pub fn open(path: &Path) -> Result<Self> {
        let real = real(path)?;
        if !real.is_dir() {
            let cause = "a package is a folder; if this is an archive, unpack it first";
            return Err(Error::in_file(path, cause));
        }
        let path = path.to_owned();
        Ok(Self { path, real })
    }

    pub fn name(&self) -> String {
        let named = self.path.file_name().or(self.real.file_name());
        named.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub fn has(&self, relative: impl AsRef<Path>) -> bool {
        self.path.join(relative).symlink_metadata().is_ok()
    }

    /// The path of a file or a folder of the package.
    pub fn join(&self, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let path = self.path.join(relative);
        self.check(&path)?;
        Ok(path)
    }

    pub fn check(&self, path: &Path) -> Result<()> {
        let real = real(path)?;
        if !real.starts_with(&self.real) {
            Err(Error::in_file(path, "leads out of the package"))
        } else if !real.is_file() && !real.is_dir() {
            Err(Error::in_file(path, "neither a plain file nor a folder"))
        } else {
            Ok(())
        }
    }

    /// Checks a file, or a folder and all that is in it.
    pub fn check_whole(&self, path: &Path) -> Result<()> {
        self.check(path)?;
        let walk = WalkDir::new(path).follow_links(true).into_iter();
        for (count, entry) in walk.enumerate() {
            let entry = entry.map_err(|error| Error::in_file(path, error))?;
            self.check(entry.path())?;
            // Links between folders can spell out any number of paths.
            if count > MOST_ENTRIES {
                return Err(Error::in_file(path, "holds too many files"));
            }
        }
        Ok(())
    }

    /// The names in a folder, in order, without those that tools leave. None if it is missing.
    pub fn names_in(&self, relative: impl AsRef<Path>) -> Result<Vec<String>> {
        if !self.has(&relative) {
            return Ok(Vec::new());
        }
        let folder = self.join(relative)?;
        let unreadable = |error| Error::in_file(&folder, text::describe(&error));
        let mut names = Vec::new();
        for entry in folder.read_dir().map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            names.push(name.to_string_lossy().into_owned());
        }
        names.retain(|name| !name.starts_with(['.', '-']) && name != "__pycache__");
        names.sort();
        Ok(names)
    }

    pub fn text(&self, relative: impl AsRef<Path>) -> Result<String> {
        text::read(&self.join(relative)?, LARGEST_DESCRIPTION)
    }

    /// A file that is missing or empty has all the defaults.
    pub fn yaml<T: DeserializeOwned + Default>(&self, relative: impl AsRef<Path>) -> Result<T> {
        if !self.has(&relative) {
            return Ok(T::default());
        }
        let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
        serde_saphyr::from_str_with_options::<Option<T>>(&self.text(&relative)?, options)
            .map(Option::unwrap_or_default)
            .map_err(|error| self.flaw(relative, error))
    }

    pub fn flaw(&self, relative: impl AsRef<Path>, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.path.join(relative), cause)
    }

    /// `what` completes "judge does not support ...".
    pub fn unsupported(&self, relative: impl AsRef<Path>, what: &str) -> Error {
        self.flaw(relative, format!("judge does not support {what}"))
    }
}

const MOST_ENTRIES: usize = 200_000;

fn real(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(|error| Error::in_file(path, text::describe(&error)))
}
