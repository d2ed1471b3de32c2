//! `judge init`

use std::fs;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::{output, skeleton};
use crate::base::error::{Error, Result};
use crate::base::files::{as_argument, write_whole};
use crate::model::note::FileRole;
use crate::problem::config::{Config, DEFAULTS, FILE_NAME};
use crate::problem::contest::RoleName;

use crate::base::text;
use crate::report::escape;
use crate::shark;

const STARTER: [(&str, &str); 6] = [
    (FILE_NAME, include_str!("starter/harness.toml")),
    ("input.format", include_str!("starter/input.format")),
    ("brute.py", include_str!("starter/brute.py")),
    ("solution.cpp", include_str!("starter/solution.cpp")),
    ("cases/sample-1.in", "5\n2 -8 3 -1 4\n"),
    ("cases/sample-1.out", "6\n"),
];

#[derive(Debug, clap::Args)]
pub struct InitArgs {
    /// A file to start, such as brute.py, input.format, checker.cpp or interactor.py; or the
    /// folder for a harness.toml
    #[arg(default_value = ".", value_name = "PATH")]
    folder: PathBuf,
    /// The statement to read the format from [default: statement.*, or else the samples]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Lay out a problem of your own: an input format, a brute force and a solution
    #[arg(long)]
    problem: bool,
}

pub fn main(args: &InitArgs) -> Result<Exit> {
    let named = RoleName::of(&args.folder, &Config::defaults()?.languages);
    if let Some(name) = named.filter(|_| !args.folder.is_dir()) {
        return start(&args.folder, name.role, args.statement.as_deref());
    }
    let (files, next) = if args.problem {
        (
            STARTER
                .map(|(name, text)| (name.to_owned(), text.to_owned()))
                .into(),
            "judge run solution.cpp",
        )
    } else {
        (shark_files(), "judge run YOUR_SOLUTION")
    };
    let place = |name: &str| {
        if args.folder == Path::new(".") {
            PathBuf::from(name)
        } else {
            args.folder.join(name)
        }
    };
    write_new(&Vec::from_iter(
        files
            .iter()
            .map(|(name, content)| (place(name), &**content)),
    ))?;
    let names: Vec<&str> = files
        .iter()
        .map(|(name, _)| name.as_str())
        .filter(|name| !name.contains('/'))
        .collect();
    let folder = if args.folder == Path::new(".") {
        "this folder".to_owned()
    } else {
        args.folder.display().to_string()
    };
    output::verbatim(&format!(
        "Wrote {} and cases/ in {}.\nNext, there: {next}\n",
        names.join(", "),
        escape::line(&folder)
    ))?;
    Ok(Exit::Success)
}

fn start(file: &Path, role: FileRole, statement: Option<&Path>) -> Result<Exit> {
    let (text, task) = skeleton::of(file, role, statement)?;
    write_new(&[(file.to_owned(), &text)])?;
    let (path, named) = (as_argument(file), statement.map(as_argument));
    let mut command = vec!["judge"];
    if let Some(statement) = &named {
        command.extend(["--statement", statement]);
        command.extend(
            (role == FileRole::Format)
                .then_some(["--input-format", &path])
                .into_iter()
                .flatten(),
        );
    }
    let said = format!(
        "Wrote {path}. {task}, then run: {}",
        shlex::try_join(command).unwrap_or_default()
    );
    output::verbatim(&(escape::line(&said) + "\n"))?;
    Ok(Exit::Success)
}

/// Writes nothing if any of the files exists.
fn write_new(files: &[(PathBuf, &str)]) -> Result<()> {
    if let Some((taken, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(Error::in_file(
            taken,
            "already exists, so nothing was written",
        ));
    }
    files.iter().try_for_each(|(path, content)| {
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| write_whole(path, content));
        written.map_err(|error| {
            Error::in_file(
                path,
                format!("cannot be written: {}", text::describe(&error)),
            )
        })
    })
}

fn shark_files() -> Vec<(String, String)> {
    let cases = shark::problem().cases.into_iter();
    let cases = cases.flat_map(|case| {
        [
            (format!("cases/{}.in", case.name), case.input.clone()),
            (format!("cases/{}.out", case.name), case.answer().to_owned()),
        ]
    });
    [(FILE_NAME.to_owned(), starting_configuration())]
        .into_iter()
        .chain(cases)
        .collect()
}

/// The defaults, with the languages commented out so that they keep following the judge's own.
fn starting_configuration() -> String {
    let mut in_languages = false;
    let line = |line: &str| {
        in_languages |= line.starts_with("[languages.");
        match line.strip_prefix("# dir = \"cases\"") {
            Some(rest) => format!("dir = \"cases\"  {rest}\n"),
            None if in_languages && !line.is_empty() && !line.starts_with('#') => {
                format!("# {line}\n")
            }
            None => format!("{line}\n"),
        }
    };
    DEFAULTS.lines().map(line).collect()
}
