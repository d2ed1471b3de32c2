//! Follows a source's imports to find the files that it is built from.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::folder::is_program;
use crate::base::budget::source::MOST_STAGED_FILES;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, text};
use crate::language::build::{
    LARGEST_SOURCE, Reach, Source, Stage, StagedFile, canonical, extension_of,
};
use crate::language::registry::{Syntax, language_of};

/// The main file's staged name. Real names hold spaces, dashes and Korean, which trip compilers,
/// and may hide a standard module of the same name.
const MAIN_STEM: &str = "judged_source";

fn stage_alone(main: &Source) -> Stage {
    let language = language_of(main);
    let name = language.file_name(main).unwrap_or_else(|| {
        let own = extension_of(&main.path);
        format!(
            "{MAIN_STEM}.{}",
            main.facts.staged_extension.unwrap_or(&own)
        )
    });
    let mut stage = Stage::of(&name, language.file_content(main));
    stage.files[0].original.clone_from(&main.path);
    stage
}

/// For the file that the user knows as `shown`, with the `siblings` of a folder that is one
/// program.
pub fn stage_program(
    main: &Source,
    shown: &Path,
    siblings: &[PathBuf],
    reach: &Reach,
    libraries: &[PathBuf],
) -> Result<Stage> {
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

    let follows_links = main.facts.follows_links && siblings.is_empty();
    if shown.is_symlink()
        && !follows_links
        && let Some(path) = unresolved(shown)
    {
        let mut link = main.clone();
        link.path = path;
        let stage = gather(&link, &siblings, reach, libraries)?;
        if stage.files.len() > 1 {
            return Ok(stage);
        }
    }
    gather(main, &siblings, reach, libraries)
}

pub fn gather(
    main: &Source,
    siblings: &[PathBuf],
    reach: &Reach,
    libraries: &[PathBuf],
) -> Result<Stage> {
    let home = main.folder();
    let mut walk = ImportWalk {
        stage: stage_alone(main),
        main,
        reach,
        seen: BTreeSet::new(),
        pending: vec![(main.clone(), StagedAs::Copied)],
    };
    walk.stage.files[0].staged = home.join(walk.stage.main());
    walk.stage.libraries = libraries
        .iter()
        .map(|folder| reach.library(folder, home))
        .collect();
    // A compiled program holds its libraries, so they count towards the cache key. Others
    // matter only where they lie among the user's own files.
    let work = std::env::current_dir().unwrap_or_default();
    let searched: Vec<PathBuf> = (walk.stage.libraries.iter())
        .filter(|library| {
            main.facts.has_headers || !library.is_open || library.folder.starts_with(&work)
        })
        .map(|library| library.folder.clone())
        .collect();
    walk.follow(&searched)?;

    let together = main.facts.compiles_together;
    for sibling in siblings {
        interrupt::check()?;
        let real = canonical(sibling)?;
        // Its root may lie above the main file, as when packages are folders.
        let root = sibling.ancestors().find(|folder| home.starts_with(folder));
        let is_new = !walk.seen.contains(&(sibling.clone(), true));
        if is_new && reach.allows(&real, root.unwrap_or(home)) {
            let is_compiled = together.contains(&&*extension_of(sibling));
            if is_compiled && !is_program(sibling) {
                walk.stage.also_compiled.push(real.clone());
            }
            walk.seen.insert((sibling.clone(), true));
            walk.add(sibling.clone(), real, Syntax::of(sibling), StagedAs::Copied)?;
        }
    }
    walk.follow(&searched)?;
    walk.stage.make_relative();
    Ok(walk.stage)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StagedAs {
    Copied,
    Original,
    /// In a library that is open, so that what it names is trusted too.
    InLibrary,
}

/// Follows imports from file to file.
struct ImportWalk<'a> {
    stage: Stage,
    main: &'a Source,
    reach: &'a Reach,
    /// Each path with whether it was copied, since a file can be needed both copied and in place.
    seen: BTreeSet<(PathBuf, bool)>,
    pending: Vec<(Source, StagedAs)>,
}

impl ImportWalk<'_> {
    fn follow(&mut self, libraries: &[PathBuf]) -> Result<()> {
        let home = self.main.folder();
        while let Some((source, place)) = self.pending.pop() {
            for named in language_of(&source).imports(&source, home) {
                let is_copied = place == StagedAs::Copied && named.starts_with(home);
                self.consider(&named, is_copied, &source, place)?;
            }
            for library in libraries {
                for named in language_of(&source).library_imports(&source, library) {
                    self.consider(&named, false, &source, place)?;
                }
            }
        }
        Ok(())
    }

    /// Stages a file that `importer` names, if it may be read. `from` is how `importer` was staged.
    fn consider(
        &mut self,
        named: &Path,
        is_copied: bool,
        importer: &Source,
        from: StagedAs,
    ) -> Result<()> {
        interrupt::check()?;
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
        let is_source = real.extension().is_none() || Syntax::of(&real).is_built_in();
        let offering = (self.stage.libraries.iter())
            .filter(|library| self.reach.allows_from(library, &path, &real, is_source));
        let is_open = offering
            .map(|library| library.is_open)
            .max()
            .or((from == StagedAs::InLibrary).then_some(true));
        if is_open.is_none() && !self.reach.allows(&real, self.main.folder()) {
            self.stage.refused.push(path);
            return Ok(());
        }
        let place = match (is_copied, is_open) {
            (true, _) => StagedAs::Copied,
            (false, Some(true)) => StagedAs::InLibrary,
            (false, _) => StagedAs::Original,
        };
        // A header is in its includer's language, whatever its name.
        let syntax = if importer.facts.has_headers {
            Syntax::named(importer.facts.name)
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
        place: StagedAs,
    ) -> Result<()> {
        let mut staged = path;
        let content = if syntax.is_built_in() {
            let (source, language) = (syntax.read(&staged)?, syntax.language());
            if let Some(name) = language.file_name(&source) {
                staged.set_file_name(name);
            }
            let content = language.file_content(&source);
            self.pending.push((source, place));
            content
        } else {
            text::read_bytes(&staged, LARGEST_SOURCE)?
        };
        let file = StagedFile {
            original,
            staged,
            content,
        };
        if place != StagedAs::Copied {
            self.stage.in_place.push(file);
        } else if self.stage.files.len() < MOST_STAGED_FILES {
            self.stage.files.push(file);
        } else {
            return Err(Error::Usage(format!(
                "it needs more than {MOST_STAGED_FILES} local files"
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
