//! Why a command could not do its job. A rejected candidate is a result, not an error.

use std::fmt::Display;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each variant has its own exit code, so it says whose fault it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bad usage, configuration or input file.
    #[error("{0}")]
    Usage(String),
    /// The judge could not judge. Never the contestant's fault.
    #[error("{0}")]
    Judge(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A file that the user named cannot be used.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("{}: {cause}", path.display()))
    }

    /// Its first line, as a clause for another sentence.
    pub fn gist(&self) -> String {
        let message = self.to_string();
        let first = message.lines().next().unwrap_or_default();
        first.trim_end_matches(['.', ' ']).to_owned()
    }

    /// Names the file in which bad input was found.
    pub fn about(self, path: &Path) -> Self {
        match self {
            Self::Usage(cause) => Self::in_file(path, cause),
            other => other,
        }
    }
}

/// Turns a failure of the judge's own machinery into an [`Error::Judge`].
pub trait Context<T> {
    /// `action` completes "cannot ...".
    fn cannot(self, action: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn cannot(self, action: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Judge(format!("cannot {action}: {cause}")))
    }
}

/// What is wrong at one place in a text. Lines and columns count characters from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct Flaw {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl Flaw {
    /// A flaw at byte `offset` of `text`.
    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            cause: cause.into(),
        }
    }
}
