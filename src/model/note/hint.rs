//! Causes that show on the surface of a failure, whatever the problem.

use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub enum Hint {
    /// It puts files in the place of its standard streams.
    UsesFiles {
        input: Option<FileUse>,
        output: Option<FileUse>,
    },
    OutputFileMissing(PathBuf),
    WouldPassWith(Leniency),
    PrintedNothing,
    ExtraText {
        printed: usize,
        wanted: usize,
        answer: AnswerInOutput,
    },
    /// It fails under one value of the variable that seeds its hashes, and passes under another.
    HashOrder {
        variable: &'static str,
        fails: u32,
        passes: u32,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileUse {
    pub line: u32,
    pub name: String,
    pub code: String,
    /// A flag can supply a file of this name.
    pub is_local: bool,
}

/// A looser way to compare outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leniency {
    IgnoreCase,
    Lines,
    Tokens,
    Float,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerInOutput {
    OnLine(usize),
    Absent,
    /// It is there on the minimal input only, which may be chance.
    Uncertain,
}
