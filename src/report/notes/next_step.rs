//! The words for the next step, which end in a command that can be pasted.

use std::fmt;

use crate::base::files::as_argument;
use crate::model::note::{NextAction, NextStep};

impl fmt::Display for NextStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = |name: &str, more: &str| {
            let solution = as_argument(&self.solution);
            let start = ["judge", name, &solution].into_iter();
            let words = start.chain(self.flags.iter().map(String::as_str));
            shlex::try_join(words.chain(more.split_whitespace())).unwrap_or_default()
        };
        match &self.action {
            NextAction::Stress => write!(f, "Next, stress it: {}", command("run", "")),
            NextAction::DescribeInteraction => write!(
                f,
                "Next, stress it. Describe the interactor's input in input.format, and run:\n  {}",
                command("run", "--input-format input.format")
            ),
            NextAction::DescribeInput { draft } => {
                f.write_str("Next, stress it. ")?;
                if let Some(draft) = draft {
                    f.write_str(
                        "Save this draft as input.format, and correct it from the statement:\n\n",
                    )?;
                    draft
                        .lines()
                        .try_for_each(|line| writeln!(f, "    {line}"))?;
                } else {
                    f.write_str(
                        "Describe the input in input.format; `judge init --problem` shows how.\n",
                    )?;
                }
                write!(
                    f,
                    "\nThen write a brute force, and run:\n  {}\n\
                     Without --reference, that still checks time, memory and crashes.",
                    command("run", "--input-format input.format --reference brute.py")
                )
            }
            NextAction::Fix => write!(
                f,
                "Next, look for the edit that mends it: {}",
                command("fix", "")
            ),
            NextAction::Sanitize => write!(
                f,
                "Next, find the line that crashes: {}",
                command("test", "--sanitize")
            ),
            NextAction::Edit => write!(
                f,
                "Next: mend it, and run the samples on each save with {}",
                command("test", "--watch")
            ),
        }
    }
}
