//! The files that a run took by their names.

use std::path::PathBuf;

use super::Role;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    Program(Role),
    Format,
    Statement,
}

impl FileRole {
    /// The flag that names such a file.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Format => "input-format",
            Self::Program(_) | Self::Statement => self.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Program(role) => role.name(),
            Self::Format => "format",
            Self::Statement => "statement",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TakenFiles {
    pub files: Vec<(FileRole, PathBuf)>,
    pub samples: usize,
}

impl TakenFiles {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.samples == 0
    }
}
