//! The words for notes on the search for a fix, and for suspect lines.

use std::fmt;

use crate::base::files::as_argument;
use crate::base::meter::Allowance;
use crate::base::units::{counted, grouped, show_duration};
use crate::model::note::{Distraction, EditSummary, FixNote, Growth, SizeMeasure, Suspicion};

impl fmt::Display for FixNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotEditable => f.write_str(
                "No edit was searched for: \
                 that needs a source in C, C++, Java, Rust, Python or JavaScript.",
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
                "One fault is {fault}. Whether it is the only one was not found out in the time."
            ),
            Self::StillFailsWithout(fault, verdict) => write!(
                f,
                "Without {fault} it still fails, with {verdict}. \
                 The minimal input and all that follows it are those of the program without that."
            ),
            Self::Unconfirmed { line, allowance } => {
                let (time, longer) = in_words(*allowance);
                write!(
                    f,
                    "An edit of line {line} passed its first cases, \
                     but the {time} ran out before it could pass a whole run. {longer}"
                )
            }
            Self::SpentOnBuilding(allowance) => {
                let (time, longer) = in_words(*allowance);
                write!(
                    f,
                    "The {time} for a fix went on building, before any edit was tried. {longer}"
                )
            }
            Self::NoneFound {
                tried,
                cut_short,
                is_promising,
            } => {
                let tried = counted(*tried, "small edit");
                match cut_short.map(in_words) {
                    Some((time, longer)) if *is_promising => write!(
                        f,
                        "None of the {tried} that were tried in {time} makes it pass. {longer}"
                    ),
                    Some(_) => write!(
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

impl fmt::Display for Suspicion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EditHelps {
                edit,
                mended,
                failures,
                passing,
                left,
            } => {
                match edit {
                    EditSummary::Deletion => f.write_str("Deleting it")?,
                    EditSummary::ChangeTo(text) => write!(f, "Changing it to `{text}`")?,
                    EditSummary::Other => f.write_str("An edit here")?,
                }
                write!(
                    f,
                    " mends {mended} of {failures} failing inputs, \
                     and breaks none of {passing} passing ones."
                )?;
                left.iter().try_for_each(|verdict| {
                    write!(
                        f,
                        " With it, the failing input that is left gets {verdict}."
                    )
                })
            }
            Self::RunByFailures {
                failing,
                passing,
                of,
            } => write!(
                f,
                "The code that starts here is run by all {failing} failing inputs, \
                 and by {passing} of {of} passing ones that take as many steps."
            ),
            Self::Hottest {
                is_loop,
                count,
                was_stopped,
                growth,
            } => {
                let what = if *is_loop { "loop" } else { "function" };
                let when = if *was_stopped {
                    " when it was stopped"
                } else {
                    ""
                };
                let count = grouped(*count);
                write!(
                    f,
                    "This {what} had run {count} times{when}, more than any other."
                )?;
                growth.iter().try_for_each(|growth| write!(f, " {growth}"))
            }
        }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AtMostWhenPassing(most) => {
                write!(
                    f,
                    "On the inputs that pass, it runs at most {} times.",
                    grouped(most)
                )
            }
            Self::Between {
                small,
                large,
                measure,
                power,
            } => {
                let unit = match measure {
                    SizeMeasure::Words => "words",
                    SizeMeasure::Bytes => "bytes",
                    SizeMeasure::FirstNumber => "as its first number",
                };
                let law = match power.round() as u32 {
                    5.. => ": faster than any small power",
                    _ if (power - power.round()).abs() > 0.3 => "",
                    0 | 1 => ": about in proportion",
                    2 => ": about as the square",
                    3 => ": about as the cube",
                    4 => ": about as the fourth power",
                };
                let [small, few, large, many] = [small.0, small.1, large.0, large.1].map(grouped);
                write!(
                    f,
                    "It runs {few} times on an input with {small} {unit}, \
                     and {many} times with {large}{law}."
                )
            }
        }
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
