//! The first line of a run, on the files that it took by their names.

use std::fmt;

use crate::base::units::counted;
use crate::model::note::{FileRole, Role, TakenFiles};

impl fmt::Display for TakenFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = self.files.iter().map(|(role, file)| {
            let purpose = match role {
                FileRole::Program(Role::Reference) => " for the answers",
                FileRole::Program(Role::Generator) => " for the inputs",
                _ => "",
            };
            format!("{}{purpose}", file.display())
        });
        let samples = (self.samples > 0).then(|| counted(self.samples, "sample"));
        let all: Vec<_> = files.chain(samples).collect();
        match all.split_last() {
            Some((last, [])) => write!(f, "Using {last}."),
            Some((last, others)) => write!(f, "Using {} and {last}.", others.join(", ")),
            None => Ok(()),
        }
    }
}
