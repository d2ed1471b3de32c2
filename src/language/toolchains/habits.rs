//! What programs take for granted on their own sites, and a scratch folder on Linux lacks.

use std::path::{Path, PathBuf};

use crate::language::build::{Built, Reach, Source, canonical};
use crate::language::registry::{Syntax, language_of};

/// The source with `%lld` for the `%I64d` of Windows. None if its compiled code has none.
pub fn with_portable_formats(source: &Source) -> Option<Source> {
    let portable = |text: &str| {
        let mut mended = text.to_owned();
        for (at, _) in text.rmatch_indices("I64") {
            let before = text[..at].trim_end_matches(|it| "0123456789-+.*".contains(it));
            if before.ends_with('%') && text[at + 3..].starts_with(['d', 'i', 'u', 'o', 'x', 'X']) {
                mended.replace_range(at..at + 3, "ll");
            }
        }
        mended
    };
    if cfg!(windows) || !source.facts.has_headers || !source.text.contains("I64") {
        return None;
    }
    let tokens = language_of(source).compiled_tokens(source);
    tokens
        .iter()
        .any(|it| portable(it.text) != it.text)
        .then(|| {
            let mut mended = Source::new(&source.path, source.facts, portable(&source.text));
            (mended.encoding, mended.had_web_spaces) = (source.encoding, source.had_web_spaces);
            mended
        })
}

/// Baekjoon runs a program in the root folder, so there `dev/stdin` is standard input.
pub fn supply_standard_input(built: &mut Built, source: &Source) {
    let starts = source
        .text
        .match_indices("dev/stdin")
        .map(|(at, _)| &source.text[..at]);
    let mut starts = starts.map(|before| before.strip_suffix("./").unwrap_or(before));
    if cfg!(unix) && starts.any(|before| before.ends_with(['"', '\'', '`'])) {
        (built.program.links).push(("dev/stdin".into(), "/dev/stdin".into()));
    }
}

/// A `folder` that is one program finds those of its `files` that are no sources where it runs.
pub fn supply_data_files(built: &mut Built, folder: &Path, files: &[PathBuf], reach: &Reach) {
    let home = canonical(folder).unwrap_or_default();
    let data = files.iter().filter(|file| !Syntax::of(file).is_built_in());
    let copies = data.filter_map(|file| {
        let real = canonical(file)
            .ok()
            .filter(|real| reach.allows(real, &home))?;
        Some((file.strip_prefix(folder).ok()?.to_owned(), real))
    });
    built.program.copies.extend(copies);
}
