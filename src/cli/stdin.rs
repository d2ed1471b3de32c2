//! An input that the user names, or types.

use std::path::{Path, PathBuf};

use crate::app::Settings;
use crate::base::error::{Error, Result};
use crate::base::text;

/// The text of a file, or of standard input for none or `-`, with the name to blame for it.
pub fn read_input_text(path: Option<&Path>, settings: &Settings) -> Result<(String, PathBuf)> {
    let limit = settings.scale().largest_file;
    if let Some(path) = path.filter(|&path| path != "-") {
        return Ok((text::read(path, limit)?, path.to_owned()));
    }
    let (stdin, name) = (std::io::stdin(), PathBuf::from("standard input"));
    if std::io::IsTerminal::is_terminal(&stdin) {
        super::output::remark("Type or paste the input, then press Ctrl-D.");
    }
    let bytes =
        text::take(stdin, limit).map_err(|error| Error::in_file(&name, text::describe(&error)))?;
    Ok((text::decode(&bytes), name))
}
