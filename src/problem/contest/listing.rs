//! The files and the sources of a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::language::LanguageConfig;

/// A source in one of these is a solution even if its language is not set up.
const OTHER_LANGUAGES: &str =
    "cr cs d dart dpr fs hs jl lua ml nim pas php pl rb scala swift ts zig";

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn sources_in<'a>(
    folder: &Path,
    languages: &'a [LanguageConfig],
) -> impl Iterator<Item = PathBuf> + use<'a> {
    let is_source = |file: &Path| {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        // A C compiler leaves the dependencies of a.cpp in a.d.
        let is_dependencies = extension == "d"
            && ["c", "cc", "cpp"]
                .iter()
                .any(|it| file.with_extension(it).exists());
        LanguageConfig::of(file, languages).is_some()
            || is_in(OTHER_LANGUAGES, &extension) && !is_dependencies
    };
    files_in(folder).filter(move |file| is_source(file) && !stem_of(file).starts_with('.'))
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
}

pub fn stem_of(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|file| file.modified()).ok()
}
