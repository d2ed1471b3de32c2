//! The files that a program is built from: a copy of its source and of the local files it names.
//!
//! The compiler and the program see this copy, and nothing else of the user's folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::reach::{Library, Reach};
use super::source::{self, Source};
use super::{Syntax, canonical, extension_of, folder};
use crate::base::error::{Error, Result};
use crate::base::text;

/// The main file's staged name. Real names hold spaces, dashes and Korean, which trip compilers,
/// and a `copy.py` would hide Python's own module.
const MAIN_STEM: &str = "judged_source";
const MOST_FILES: usize = 512;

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
    pub libraries: Vec<Library>,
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

    /// For the file that the user knows as `shown`, with the `siblings` of a folder that is one
    /// program.
    pub fn of_program(
        main: &Source,
        shown: &Path,
        siblings: &[PathBuf],
        reach: &Reach,
        libraries: &[PathBuf],
    ) -> Result<Self> {
        let unresolved = |file: &Path| {
            Some(
                canonical(&Path::new(".").join(file).with_file_name(""))
                    .ok()?
                    .join(file.file_name()?),
            )
        };
        let siblings: Vec<PathBuf> = siblings
            .iter()
            .filter_map(|file| unresolved(file))
            .collect();
        // A compiler looks beside a link to the source, where Python and Node.js follow the link.
        let follows_links =
            matches!(main.syntax, Syntax::Python | Syntax::JavaScript) && siblings.is_empty();
        if shown.is_symlink()
            && !follows_links
            && let Some(path) = unresolved(shown)
        {
            let mut link = main.clone();
            link.path = path;
            let stage = Self::gather(&link, &siblings, reach, libraries)?;
            if stage.files.len() > 1 {
                return Ok(stage);
            }
        }
        Self::gather(main, &siblings, reach, libraries)
    }

    pub fn gather(
        main: &Source,
        siblings: &[PathBuf],
        reach: &Reach,
        libraries: &[PathBuf],
    ) -> Result<Self> {
        let home = main.folder();
        let mut search = Search {
            stage: Self::alone(main),
            main,
            reach,
            seen: BTreeSet::new(),
            pending: vec![(main.clone(), Place::Copied)],
        };
        search.stage.files[0].staged = home.join(search.stage.main());
        search.stage.libraries = libraries
            .iter()
            .map(|folder| reach.library(folder, home))
            .collect();
        // A compiled program holds its libraries, so they count towards the cache key. Others
        // matter only where they lie among the user's own files.
        let work = std::env::current_dir().unwrap_or_default();
        let searched: Vec<PathBuf> = (search.stage.libraries.iter())
            .filter(|library| {
                main.syntax.is_c() || !library.is_open || library.folder.starts_with(&work)
            })
            .map(|library| library.folder.clone())
            .collect();
        search.follow(&searched)?;

        let together = main.language().facts().compiles_together;
        for sibling in siblings {
            let real = canonical(sibling)?;
            // Its root may lie above the main file, as with Java's packages.
            let root = sibling.ancestors().find(|folder| home.starts_with(folder));
            let is_new = !search.seen.contains(&(sibling.clone(), true));
            if is_new && reach.allows(&real, root.unwrap_or(home)) {
                let is_compiled = together.contains(&&*extension_of(sibling));
                if is_compiled && !folder::is_program(sibling) {
                    search.stage.also_compiled.push(real.clone());
                }
                search.seen.insert((sibling.clone(), true));
                search.add(sibling.clone(), real, Syntax::of(sibling), Place::Copied)?;
            }
        }
        search.follow(&searched)?;
        search.stage.make_relative();
        Ok(search.stage)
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Copied,
    Original,
    /// In a library that is open, so that what it names is trusted too.
    InLibrary,
}

/// Follows imports from file to file.
struct Search<'a> {
    stage: Stage,
    main: &'a Source,
    reach: &'a Reach,
    /// With whether it was to be copied: a file can be needed both ways.
    seen: BTreeSet<(PathBuf, bool)>,
    pending: Vec<(Source, Place)>,
}

impl Search<'_> {
    fn follow(&mut self, libraries: &[PathBuf]) -> Result<()> {
        let home = self.main.folder();
        while let Some((source, place)) = self.pending.pop() {
            for named in source.language().imports(&source, home) {
                let is_copied = place == Place::Copied && named.starts_with(home);
                self.consider(&named, is_copied, &source, place)?;
            }
            for library in libraries {
                for named in source.language().library_imports(&source, library) {
                    self.consider(&named, false, &source, place)?;
                }
            }
        }
        Ok(())
    }

    /// `importer` names the file, and has the place `from`.
    fn consider(
        &mut self,
        named: &Path,
        is_copied: bool,
        importer: &Source,
        from: Place,
    ) -> Result<()> {
        let path = without_dots(named);
        let Some(real) = dunce::canonicalize(&path)
            .ok()
            .filter(|real| real.is_file())
        else {
            self.stage.absent.push(path);
            return Ok(());
        };
        if real == self.main.path
            || path == self.main.path
            || !self.seen.insert((path.clone(), is_copied))
        {
            return Ok(());
        }
        let offering = (self.stage.libraries.iter())
            .filter(|library| self.reach.allows_from(library, &path, &real));
        let is_open = offering
            .map(|library| library.is_open)
            .max()
            .or((from == Place::InLibrary).then_some(true));
        if is_open.is_none() && !self.reach.allows(&real, self.main.folder()) {
            self.stage.refused.push(path);
            return Ok(());
        }
        let place = match (is_copied, is_open) {
            (true, _) => Place::Copied,
            (false, Some(true)) => Place::InLibrary,
            (false, _) => Place::Original,
        };
        // Whatever C includes is C, under any name, and may include more.
        let syntax = if importer.syntax.is_c() {
            importer.syntax
        } else {
            Syntax::of(&path)
        };
        self.add(path, real, syntax, place)
    }

    fn add(
        &mut self,
        path: PathBuf,
        original: PathBuf,
        syntax: Syntax,
        place: Place,
    ) -> Result<()> {
        let mut file = StagedFile {
            content: text::read_bytes(&path, source::LARGEST)?,
            staged: path,
            original,
        };
        if syntax != Syntax::Other {
            let source = Source::in_syntax(&file.staged, syntax, text::decode(&file.content));
            if let Some(name) = source.language().file_name(&source) {
                file.staged.set_file_name(name);
            }
            file.content = source.text.clone().into_bytes();
            self.pending.push((source, place));
        }
        if place != Place::Copied {
            self.stage.in_place.push(file);
        } else if self.stage.files.len() < MOST_FILES {
            self.stage.files.push(file);
        } else {
            return Err(Error::Usage(format!(
                "it needs more than {MOST_FILES} local files"
            )));
        }
        Ok(())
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
