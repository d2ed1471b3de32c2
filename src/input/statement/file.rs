//! Finds the statement of a folder.

use std::path::{Path, PathBuf};

const STEMS: [&str; 3] = ["statement", "problem", "problem.en"];
/// Other files of these names, such as problem.yaml or problem.cpp, are no statements.
const EXTENSIONS: [&str; 6] = ["md", "markdown", "html", "htm", "tex", "txt"];

pub fn find(folder: &Path) -> Option<PathBuf> {
    let names = STEMS
        .iter()
        .flat_map(|stem| EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
    names
        .map(|name| folder.join(name))
        .find(|path| path.is_file())
}
