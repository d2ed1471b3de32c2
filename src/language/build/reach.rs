//! Which of the user's files and folders a program may use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::files::extension_of;

/// Every path in it is canonical.
#[derive(Debug, Clone, Default)]
pub struct Reach {
    /// Whether it may use anything, because it is the problem's own or there is no sandbox.
    pub unbounded: bool,
    /// From `--allow-read`.
    pub granted: Vec<PathBuf>,
    /// The candidates of this run, which may not borrow each other.
    pub rivals: BTreeSet<PathBuf>,
    /// The folders that hold answers, and the problem's own programs.
    pub withheld: Vec<PathBuf>,
}

/// A folder in which a compiler or runtime looks for libraries, such as one on `CPATH`.
#[derive(Debug, Clone)]
pub struct LibraryFolder {
    pub folder: PathBuf,
    /// Whether all of it may be read. If not, only the source files that a program names.
    pub is_open: bool,
}

impl Reach {
    /// `real` and `home` are canonical, so no link can lead out of the folder.
    pub fn allows(&self, real: &Path, home: &Path) -> bool {
        if self.grants(real) {
            return true;
        }
        let Ok(within) = real.strip_prefix(home) else {
            return false;
        };
        let is_hidden = within
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_case = matches!(extension_of(real).as_str(), "in" | "out" | "ans");
        !is_hidden && !is_case && !self.rivals.contains(real) && !self.withholds(real, home)
    }

    fn grants(&self, real: &Path) -> bool {
        self.unbounded || self.granted.iter().any(|granted| real.starts_with(granted))
    }

    /// A withheld folder that holds the program itself is exempt, or it could not read its own files.
    fn withholds(&self, real: &Path, home: &Path) -> bool {
        (self.withheld.iter())
            .any(|withheld| real.starts_with(withheld) && !home.starts_with(withheld))
    }

    /// `home` is the program's own folder. One that holds it, or the user's work, is never open:
    /// `PYTHONPATH=.` is common, and answers and other submissions lie there.
    pub(in crate::language) fn library(&self, folder: &Path, home: &Path) -> LibraryFolder {
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let work = [
            std::env::current_dir().ok(),
            std::env::home_dir(),
            Some(home.to_owned()),
        ];
        let mut private = (work.iter().flatten())
            .chain(&self.rivals)
            .chain(&self.withheld);
        let is_shared =
            private.any(|path| path.starts_with(&folder)) || self.withholds(&folder, home);
        LibraryFolder {
            is_open: self.grants(&folder) || !is_shared,
            folder,
        }
    }

    /// Of `folders`, those that may be read whole.
    pub(in crate::language) fn open(&self, folders: &[PathBuf], home: &Path) -> Vec<PathBuf> {
        let libraries = folders.iter().map(|folder| self.library(folder, home));
        libraries
            .filter(|library| library.is_open)
            .map(|library| library.folder)
            .collect()
    }

    /// Whether a library offers the file that is named `path` and is really `real`.
    pub(in crate::language) fn allows_from(
        &self,
        library: &LibraryFolder,
        path: &Path,
        real: &Path,
        is_source: bool,
    ) -> bool {
        path.starts_with(&library.folder)
            && (library.is_open || (is_source && self.allows(real, &library.folder)))
    }
}

/// The folders in a variable such as `CPATH`, made absolute, since programs run elsewhere.
pub fn search_path(variable: &str) -> Vec<PathBuf> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    // An empty part stands for the current folder.
    (value.iter().flat_map(std::env::split_paths))
        .filter_map(|folder| dunce::canonicalize(Path::new(".").join(folder)).ok())
        .collect()
}

/// The same variable, for a program's environment.
pub fn search_variable(variable: &str) -> Option<(std::ffi::OsString, std::ffi::OsString)> {
    let value = std::env::join_paths(search_path(variable)).ok()?;
    (!value.is_empty()).then(|| (variable.into(), value))
}
