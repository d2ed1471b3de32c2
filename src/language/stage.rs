//! The files that a program is built from: a copy of its source and of the local files it names.
//!
//! The compiler and the program see this copy, and nothing else of the user's folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::source::{self, Source};
use super::{Syntax, extension_of};
use crate::error::{Error, Result};
use crate::text;

/// The main file's staged name. Real names hold spaces, dashes and Korean, which trip compilers,
/// and a `copy.py` would hide Python's own module.
const MAIN_STEM: &str = "judged_source";
const MOST_FILES: usize = 512;

/// Which files a program may have as its own.
#[derive(Debug, Clone, Default)]
pub struct Reach {
    /// Anything: the program is the problem's own, or there is no sandbox.
    pub unbounded: bool,
    /// From `--allow-read`. Canonical, as are the `rivals`.
    pub granted: Vec<PathBuf>,
    /// The candidates of this run, which may not borrow each other.
    pub rivals: BTreeSet<PathBuf>,
}

impl Reach {
    /// `real` and `home` are canonical, so no link can lead out of the folder.
    pub fn allows(&self, real: &Path, home: &Path) -> bool {
        if self.unbounded || self.granted.iter().any(|granted| real.starts_with(granted)) {
            return true;
        }
        let Ok(within) = real.strip_prefix(home) else {
            return false;
        };
        let is_hidden = within
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_case = matches!(extension_of(real).as_str(), "in" | "out" | "ans");
        !is_hidden && !is_case && !self.rivals.contains(real)
    }
}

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

    /// `main.path` is canonical.
    pub fn alone(main: &Source) -> Self {
        let name = main
            .language()
            .file_name(main)
            .unwrap_or_else(|| match main.syntax {
                Syntax::Cpp => format!("{MAIN_STEM}.cpp"),
                _ => format!("{MAIN_STEM}.{}", extension_of(&main.path)),
            });
        let mut stage = Self::of(&name, main.text.as_str());
        stage.files[0].original.clone_from(&main.path);
        stage
    }

    pub fn gather(main: &Source, reach: &Reach, header_folders: &[PathBuf]) -> Result<Self> {
        let home = main.folder();
        let mut stage = Self::alone(main);
        stage.files[0].staged = home.join(&stage.files[0].staged);
        let mut seen = BTreeSet::from([main.path.clone()]);
        let mut pending = vec![main.clone()];
        while let Some(source) = pending.pop() {
            for named in source.language().imports(&source, home, header_folders) {
                let path = without_dots(&named);
                if !path.is_file() {
                    stage.absent.push(path);
                    continue;
                } else if !seen.insert(path.clone()) {
                    continue;
                }
                let is_library = header_folders
                    .iter()
                    .any(|folder| named.starts_with(folder))
                    && !path.starts_with(home);
                let Some(real) = dunce::canonicalize(&path)
                    .ok()
                    .filter(|real| *real != main.path)
                else {
                    continue;
                };
                if !is_library && !reach.allows(&real, home) {
                    stage.refused.push(path);
                    continue;
                }
                if !is_library && stage.files.len() >= MOST_FILES {
                    return Err(Error::Usage(format!(
                        "it needs more than {MOST_FILES} local files"
                    )));
                }
                // Whatever C includes is C, under any name, and may include more.
                let syntax = match source.syntax {
                    Syntax::C | Syntax::Cpp => source.syntax,
                    _ => Syntax::of(&path),
                };
                let (mut staged, content) =
                    (path.clone(), text::read_bytes(&path, source::LARGEST)?);
                let content = if syntax == Syntax::Other {
                    content
                } else {
                    let source = Source::in_syntax(&path, syntax, text::decode(&content));
                    if let Some(name) = source.language().file_name(&source) {
                        staged.set_file_name(name);
                    }
                    pending.push(source.clone());
                    source.text.into_bytes()
                };
                let file = StagedFile {
                    original: real,
                    staged,
                    content,
                };
                if named.starts_with(home) && !is_library {
                    stage.files.push(file);
                } else {
                    stage.in_place.push(file);
                }
            }
        }
        stage.make_relative();
        Ok(stage)
    }

    /// Keeps the files' places relative to each other, under their nearest common folder.
    fn make_relative(&mut self) {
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

    pub fn read_in_place(&self) -> impl Iterator<Item = PathBuf> {
        self.in_place.iter().map(|file| file.original.clone())
    }
}

/// Resolves `.` and `..` as they will resolve in the staged copy, which has no links.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}
