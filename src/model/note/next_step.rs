//! What a user can do after a run of one program.

use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub struct NextStep {
    pub action: NextAction,
    pub solution: PathBuf,
    /// Those that the next command needs too.
    pub flags: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NextAction {
    Stress,
    /// Write this file, which the folder lacks.
    Start(PathBuf),
    /// The same for a format, with one that fits the samples.
    CorrectDraft {
        draft: String,
        format: PathBuf,
    },
    /// Save the format that was read from a statement.
    OwnTheFormat(PathBuf),
    GoToItsFolder,
    Apply,
    Fix,
    Trace,
    Sanitize,
    Edit,
}
