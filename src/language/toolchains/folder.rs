//! A folder of sources as one program, as problem packages have them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::language::build::LanguageConfig;
use crate::language::registry::{Syntax, language_of};

/// The file that starts the program, and the folder's other files.
pub fn files_of(folder: &Path, languages: &[LanguageConfig]) -> Result<(PathBuf, Vec<PathBuf>)> {
    let is_visible = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    let mut files: Vec<PathBuf> = (WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter())
    .filter_entry(|entry| entry.depth() == 0 || is_visible(entry.file_name()))
    .flatten()
    .take_while(|_| interrupt::check().is_ok())
    .map(|entry| entry.into_path())
    .filter(|path| path.is_file())
    .collect();
    let main = main_file(folder, &files, languages);
    interrupt::check()?;
    let main = main?;
    files.retain(|file| *file != main);
    Ok((main, files))
}

fn main_file(folder: &Path, files: &[PathBuf], languages: &[LanguageConfig]) -> Result<PathBuf> {
    // Such a script says how the program starts, unless it needs a `build` script run first.
    if folder.join("run").is_file() && !folder.join("build").is_file() {
        return Ok(folder.join("run"));
    }
    let rank = |file: &PathBuf| {
        let is_program = is_program(file);
        let stem = file.file_stem().unwrap_or_default();
        let entry_file = Syntax::of(file).facts().entry_file;
        let is_main = stem.eq_ignore_ascii_case("main") && (is_program || entry_file.is_some());
        (
            entry_file.is_none_or(|name| *file != folder.join(name)),
            !is_main,
            !is_program,
            file.iter().count(),
        )
    };
    let sources = files
        .iter()
        .filter(|file| interrupt::check().is_ok() && LanguageConfig::of(file, languages).is_some());
    let mut ranked: Vec<_> = sources.map(|file| (rank(file), file)).collect();
    ranked.sort();
    let cause = match ranked[..] {
        [] => "no source file in this folder".to_owned(),
        [(best, first), (next, second), ..] if best == next => format!(
            "cannot tell whether the program starts in {} or in {}: name that file `main`",
            first.display(),
            second.display()
        ),
        [(_, main), ..] => return Ok(main.clone()),
    };
    Err(Error::in_file(folder, cause))
}

/// Whether a source can run by itself. An unreadable one counts, so that its build reports it.
pub fn is_program(path: &Path) -> bool {
    let source = Syntax::of(path).read(path).ok();
    source.is_none_or(|source| language_of(&source).is_program(&source))
}
