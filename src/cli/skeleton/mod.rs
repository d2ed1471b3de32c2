//! The first text of a file that has a role, for the user to finish.

pub mod cpp;
pub mod python;

use std::path::Path;

use super::format::drafted;
use crate::app::{FolderUse, Options, Settings};
use crate::base::error::{Error, Result};
use crate::model::note::{FileRole, Role};
use crate::problem::config::Config;
use crate::problem::described::FormatFile;

/// With what is left to do in it.
pub fn of(file: &Path, role: FileRole, statement: Option<&Path>) -> Result<(String, &'static str)> {
    let (checker, interactor) = (
        "Put in the rules for a right output",
        "Put in the problem's side of the talk",
    );
    let (text, task) = match (
        role,
        file.extension()
            .and_then(|it| it.to_str())
            .unwrap_or_default(),
    ) {
        (FileRole::Format, _) => {
            let draft = drafted(statement, Some(file))?
                .map(|(text, _)| text)
                .filter(|it| !it.is_empty());
            let example = || include_str!("../starter/input.format").to_owned();
            return Ok((
                draft.unwrap_or_else(example),
                "Correct it from the statement",
            ));
        }
        (FileRole::Program(Role::Reference), "py" | "cpp") => {
            return Ok((brute_force(file, statement)?, "Make it print the answer"));
        }
        (FileRole::Program(Role::Checker), "py") => {
            (include_str!("../starter/checker.py"), checker)
        }
        (FileRole::Program(Role::Checker), "cpp") => {
            (include_str!("../starter/checker.cpp"), checker)
        }
        (FileRole::Program(Role::Interactor), "py") => {
            (include_str!("../starter/interactor.py"), interactor)
        }
        (FileRole::Program(Role::Interactor), "cpp") => {
            (include_str!("../starter/interactor.cpp"), interactor)
        }
        _ => {
            let cause = "`judge init` starts input.format, and a brute force, a checker or an interactor as .py or .cpp";
            return Err(Error::in_file(file, cause));
        }
    };
    Ok((text.to_owned(), task))
}

fn brute_force(file: &Path, statement: Option<&Path>) -> Result<String> {
    let options = Options {
        folder: FolderUse::Samples(file.to_owned()),
        statement: statement.map(Path::to_owned),
        runs_no_candidate: true,
        ..Options::default()
    };
    let settings = Settings::new(Config::load(None)?, options)?;
    let is_cpp = file.extension().is_some_and(|it| it == "cpp");
    let Some(source) = &settings.config.problem.input_format else {
        return Ok(if is_cpp {
            cpp::frame("")
        } else {
            python::frame("")
        });
    };
    let format = FormatFile::read(source)?;
    let program = if is_cpp {
        cpp::program
    } else {
        python::program
    };
    program(format.schedule.format()).map_err(|flaw| format.error(flaw))
}
