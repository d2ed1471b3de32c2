//! `judge format`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::output;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::input::statement::{self, LARGEST_STATEMENT};
use crate::report::escape;

#[derive(Debug, clap::Args)]
pub struct FormatArgs {
    /// A saved page, Markdown, LaTeX or plain text; `-` is standard input [default: the folder's
    /// statement.* or problem.*]
    statement: Option<PathBuf>,
}

pub fn main(args: &FormatArgs) -> Result<Exit> {
    let found = args
        .statement
        .clone()
        .or_else(|| statement::find(Path::new("")));
    let Some(path) = found else {
        return Err(Error::Usage(
            "no statement.* or problem.* in this folder; name the statement's file, or `-` to paste it".to_owned(),
        ));
    };
    let (text, name) = match path.to_str() {
        Some("-") => (pasted()?, Path::new("standard input")),
        _ => (text::read(&path, LARGEST_STATEMENT)?, path.as_path()),
    };
    let statement = statement::read(&text);
    let (format, cause) = match statement.format {
        Ok(format) => (format, None),
        Err(unfinished) => (unfinished.part, Some(unfinished.cause)),
    };
    output::verbatim(&escape::text(&format))?;
    if statement.has_several_answers && !statement.is_interactive {
        output::remark("Several answers may be right, so judging needs a checker.");
    }
    cause.map_or(Ok(Exit::Success), |cause| Err(Error::in_file(name, cause)))
}

fn pasted() -> Result<String> {
    let stdin = std::io::stdin();
    if stdin.is_terminal() {
        output::remark("Paste the statement, then press Ctrl-D.");
    }
    let blame = |error| Error::in_file(Path::new("standard input"), text::describe(&error));
    Ok(text::decode(
        &text::take(stdin, LARGEST_STATEMENT).map_err(blame)?,
    ))
}
