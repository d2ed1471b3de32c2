//! The words for the next step, which end in a command that can be pasted.

use std::fmt;
use std::path::Path;

use crate::base::files::as_argument;
use crate::model::note::{NextAction, NextStep};

impl fmt::Display for NextStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let typed = |words: &[&str]| shlex::try_join(words.iter().copied()).unwrap_or_default();
        let command = |name: &str, more: &str| {
            let solution = as_argument(&self.solution);
            let start = ["judge", name, &solution].into_iter();
            let words = start.chain(self.flags.iter().map(String::as_str));
            typed(&words.chain(more.split_whitespace()).collect::<Vec<_>>())
        };
        let init = |file: &Path| {
            let statement = self
                .flags
                .windows(2)
                .filter(|pair| pair[0] == "--statement");
            let start = ["judge", "init", &as_argument(file)].map(str::to_owned);
            let words: Vec<_> = start
                .iter()
                .chain(statement.flatten())
                .map(String::as_str)
                .collect();
            typed(&words)
        };
        match &self.action {
            NextAction::Stress => write!(f, "Next, stress it: {}", command("run", "")),
            NextAction::Start(file) if file.extension().is_some_and(|it| it == "format") => {
                write!(
                    f,
                    "Next, describe the input, so that more can be made: {}",
                    init(file)
                )
            }
            NextAction::Start(file) => write!(
                f,
                "Next, write a brute force, so that answers are known: {}",
                init(file)
            ),
            NextAction::CorrectDraft { draft, format } => {
                f.write_str("The samples fit this format:\n\n")?;
                draft
                    .lines()
                    .try_for_each(|line| writeln!(f, "    {line}"))?;
                write!(
                    f,
                    "\nNext, save it, and correct it from the statement: {}",
                    init(format)
                )
            }
            NextAction::OwnTheFormat(format) => {
                write!(f, "Next, save the format, and correct it: {}", init(format))
            }
            NextAction::GoToItsFolder => {
                let name = Path::new(self.solution.file_name().unwrap_or_default());
                let [folder, name] = [&*self.solution.with_file_name(""), name].map(as_argument);
                write!(
                    f,
                    "Next, run it from its own folder: {} && {}",
                    typed(&["cd", &folder]),
                    typed(&["judge", "run", &name])
                )
            }
            NextAction::Fix => write!(
                f,
                "Next, look for the edit that mends it: {}",
                command("fix", "")
            ),
            NextAction::Trace => write!(f, "Next, watch it fail: {}", command("trace", "")),
            NextAction::Apply => write!(f, "Next, write the edit: {}", command("fix", "--apply")),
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
