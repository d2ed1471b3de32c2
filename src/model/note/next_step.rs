//! What a user can do after a run of the samples.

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
    DescribeInteraction,
    /// With a format that fits the samples, if one was found.
    DescribeInput {
        draft: Option<String>,
    },
    Fix,
    Sanitize,
    Edit,
}
