//! The files that a program is built from: a copy of its source and of the local files it names.
//!
//! The compiler and the program see this copy, and nothing else of the user's folder.

use std::path::{Path, PathBuf};

use super::reach::LibraryFolder;

#[derive(Debug, Clone)]
pub struct StagedFile {
    pub original: PathBuf,
    /// Relative to the build folder.
    pub staged: PathBuf,
    pub content: Vec<u8>,
}

#[derive(Debug, Clone, Default)]
pub struct Stage {
    /// The main file is first.
    pub files: Vec<StagedFile>,
    /// Files that the compiler reads where they are. They count towards the cache key.
    pub in_place: Vec<StagedFile>,
    /// Files that exist and are named, but are out of reach.
    pub refused: Vec<PathBuf>,
    /// Where a file that is named could have been, and is not.
    pub absent: Vec<PathBuf>,
    /// The originals of the files after the first that the compiler must be told of.
    pub also_compiled: Vec<PathBuf>,
    pub libraries: Vec<LibraryFolder>,
}

impl Stage {
    /// A stage of one file that the judge itself supplies.
    pub fn of(name: &str, content: impl Into<Vec<u8>>) -> Self {
        let file = StagedFile {
            original: name.into(),
            staged: name.into(),
            content: content.into(),
        };
        Self {
            files: vec![file],
            ..Self::default()
        }
    }

    /// Keeps the files' places relative to each other, under their nearest common folder.
    pub fn make_relative(&mut self) {
        let main = self.files[0].staged.clone();
        let common = main.ancestors().skip(1).find(|folder| {
            self.files
                .iter()
                .all(|file| file.staged.starts_with(folder))
        });
        for file in &mut self.files {
            if let Some(relative) = common.and_then(|common| file.staged.strip_prefix(common).ok())
            {
                file.staged = relative.to_owned();
            }
        }
    }

    /// The same stage with only its main file.
    pub fn alone(&self) -> Self {
        let mut main = self.files[0].clone();
        main.staged = main.staged.file_name().unwrap_or_default().into();
        Self {
            files: vec![main],
            ..Self::default()
        }
    }

    pub fn main(&self) -> &Path {
        &self.files[0].staged
    }

    /// The user's files other than the main one.
    pub fn companions(&self) -> impl Iterator<Item = &Path> {
        self.files[1..]
            .iter()
            .chain(&self.in_place)
            .map(|file| file.original.as_path())
    }

    /// The folders of its libraries that are open, or those that are not.
    pub fn library_folders(&self, are_open: bool) -> impl Iterator<Item = PathBuf> {
        let chosen = self
            .libraries
            .iter()
            .filter(move |library| library.is_open == are_open);
        chosen.map(|library| library.folder.clone())
    }

    pub fn read_in_place(&self) -> impl Iterator<Item = PathBuf> {
        self.in_place.iter().map(|file| file.original.clone())
    }
}
