//! `judge format`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::output;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::input::statement::{self, LARGEST_STATEMENT};
use crate::model::note::FileRole;
use crate::problem::case_files;
use crate::problem::config::Config;
use crate::problem::contest::{Roles, Samples, newest_solution};
use crate::report::escape;

#[derive(Debug, clap::Args)]
pub struct FormatArgs {
    /// A saved page, Markdown, LaTeX or plain text; `-` is standard input [default: the folder's
    /// statement.* or problem.*, or else its samples]
    statement: Option<PathBuf>,
}

pub fn main(args: &FormatArgs) -> Result<Exit> {
    let Some((format, stop)) = drafted(args.statement.as_deref(), None)? else {
        let cause = "this folder has no statement.* or problem.*, and no samples that fit a format. Name the statement's file, or `-` to paste it";
        return Err(Error::Usage(cause.to_owned()));
    };
    output::verbatim(&format)?;
    stop.map_or(Ok(Exit::Success), Err)
}

/// The format from the statement, or else from the samples, and why the reading stopped short.
/// `to_write` says by its name which of a contest's problems is meant.
pub fn drafted(
    statement: Option<&Path>,
    to_write: Option<&Path>,
) -> Result<Option<(String, Option<Error>)>> {
    let config = Config::load(None)?;
    let newest = newest_solution(&config.languages, &config.problem.files()).map(|(it, _)| it);
    let owner = to_write
        .filter(|file| !file.ends_with("input.format"))
        .or(newest.as_deref());
    let path = match statement {
        Some(named) => Some(named.to_owned()),
        None => Roles::find(owner, &config.languages).file(FileRole::Statement)?,
    };
    let Some(path) = path else {
        let inputs = match &config.cases_dir {
            Some(folder) => case_files::list(folder)?.starts(),
            None => Samples::find(owner.unwrap_or(Path::new("main")), &config.languages)?.starts(),
        };
        let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
        return Ok(statement::draft(&inputs).map(|draft| (draft, None)));
    };
    let (text, name) = match path.to_str() {
        Some("-") => (pasted()?, Path::new("standard input")),
        _ => (text::read(&path, LARGEST_STATEMENT)?, path.as_path()),
    };
    let statement = statement::read(&text);
    if statement.has_several_answers && !statement.is_interactive {
        output::remark("Several answers may be right, so judging needs a checker.");
    }
    let (format, stop) = match statement.format {
        Ok(format) => (format, None),
        Err(unfinished) => (
            unfinished.part,
            Some(Error::in_file(name, unfinished.cause)),
        ),
    };
    Ok(Some((escape::text(&format), stop)))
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
