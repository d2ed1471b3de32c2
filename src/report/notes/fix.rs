//! The words for notes on the search for a fix.

use std::fmt;

use crate::base::files::as_argument;
use crate::base::meter::Allowance;
use crate::base::units::{counted, show_duration};
use crate::model::note::{Distraction, FixNote};

impl fmt::Display for FixNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotEditable => f.write_str(
                "No edit was searched for: \
                 that needs a source in C, C++, Java, Kotlin, Rust, Go, Python or JavaScript.",
            ),
            Self::FailureDoesNotRepeat => {
                f.write_str("No edit was searched for, since the failure does not repeat.")
            }
            Self::TooFewCases { known, needed } => write!(
                f,
                "No edit is offered: with {} to check it against, a wrong one could pass too. \
                 It takes {needed}, or --reference with --input-format or --generator.",
                counted(*known, "known answer")
            ),
            Self::FailureHasNoAnswer => f.write_str(
                "The failing input has no known answer, \
                 so on it the edit was checked only for time, memory and crashes.",
            ),
            Self::OnlyFault(fault) => write!(f, "The only fault found is {fault}."),
            Self::OneFault(fault) => write!(
                f,
                "One fault is {fault}.  It may not be the only one."
            ),
            Self::StillFailsWithout(fault, verdict) => write!(
                f,
                "Without {fault} it still fails, with {verdict}. \
                 The minimal input and all that follows it are those of the program without that."
            ),
            Self::Unconfirmed(allowance) => { let (time, longer) = in_words(*allowance);
write!(f, "The {time} ran out before that edit could pass a whole run, so --apply does not write it. {longer}") }
Self::NoTimeLeft(allowance) => { let (time, longer) = in_words(*allowance);
write!(f, "The {time} went on finding the failure and running the program as it is, before any edit was tried. {longer}") }
Self::Disputed(one, other) => {
 let lines = if one == other { format!("line {one}") } else { format!("lines {one} and {other}") };
 write!(f, "No edit is offered: two edits, of {lines}, pass every case, but disagree on an input with no known answer.")
}
Self::AnswersAllAlike => f.write_str("No edit is offered: every input that was tried has the same answer, so one that always prints it would pass. Add a case with another answer."),
Self::Overfitted => f.write_str("No edit is offered: several passed the cases that the search had seen, and failed the others."),
Self::NoneFound {
                tried,
                cut_short,
                is_promising,
            } => {
                let tried = counted(*tried, "small edit");
                match cut_short.map(in_words) {
                    Some((time, longer)) => write!(
                        f,
                        "None of the {tried} that were tried in {time} makes it pass. {longer}"
                    ),
                    None if !is_promising => write!(
                        f,
                        "None of {tried} makes it pass, or comes near. The algorithm may be wrong."
                    ),
                    None => write!(f, "None of {tried} makes it pass."),
                }
            }
            Self::Stopped { error } => write!(f, "The search for an edit stopped: {error}."),
            Self::HowToApply { candidate } => write!(
                f,
                "`judge fix {} --apply`, with the same problem flags, writes the edit.",
                as_argument(candidate)
            ),
            Self::Applied { line, backup } => write!(
                f,
                "The edit of line {line} was written. The old text is kept in {}",
                backup.display()
            ),
        }
    }
}

impl fmt::Display for Distraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, lines) = match self {
            Self::FileUse(lines) => ("the use of files", lines),
            Self::DebugOutput(lines) => ("the debug output", lines),
        };
        let plural = if lines.len() == 1 { "" } else { "s" };
        let numbers: Vec<String> = lines.iter().map(u32::to_string).collect();
        write!(f, "{what} on line{plural} {}", numbers.join(", "))
    }
}

/// What the search had, and how to give it more.
fn in_words(allowance: Allowance) -> (String, String) {
    let (time, kind) = match allowance {
        Allowance::Work(time) => (time, " of CPU time"),
        Allowance::Clock(time) => (time, ""),
    };
    let longer = (time.as_secs() * 3).max(60);
    (
        format!("{}{kind}", show_duration(time)),
        format!("`judge fix --for {longer}s` searches longer."),
    )
}
