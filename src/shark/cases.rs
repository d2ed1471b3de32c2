//! The boards of `cases/`, embedded so that the binary works in any folder.

use include_dir::{Dir, File, include_dir};

use super::board::Board;
use crate::model::Case;

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// The samples, then the rest by name.
pub fn all() -> Vec<Case> {
    let mut cases: Vec<Case> = FOLDER.files().filter_map(read).collect();
    cases.sort_by_key(|case| (!case.name.starts_with("sample-"), case.name.clone()));
    cases
}

/// The case in a `NAME.in` file. A test compares the cases with the folder, so none can be skipped
/// silently.
fn read(file: &File<'_>) -> Option<Case> {
    let name = file.path().to_str()?.strip_suffix(".in")?;
    // A checkout may have changed the line ends.
    let board: Board = file.contents_utf8()?.parse().ok()?;
    let answer = FOLDER.get_file(format!("{name}.out"))?.contents_utf8()?;
    Some(Case::new(
        name,
        board.to_string(),
        Some(format!("{}\n", answer.trim())),
    ))
}
