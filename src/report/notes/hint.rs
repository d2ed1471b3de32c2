//! The words for hints at the cause of a failure.

use std::fmt;

use crate::base::text;
use crate::base::units::counted;
use crate::model::note::{AnswerInOutput, FileUse, Hint, Leniency};

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UsesFiles { input, output } => uses_files(f, input, output),
            Self::OutputFileMissing(name) => write!(
                f,
                "It did not write the file {}, where this problem wants the answer.",
                name.display()
            ),
            Self::WouldPassWith(leniency) => {
                let (difference, flag) = match leniency {
                    Leniency::IgnoreCase => ("Only the letter case differs", "--ignore-case"),
                    Leniency::Lines => (
                        "Only the blanks at the ends of lines differ",
                        "--compare lines",
                    ),
                    Leniency::Tokens => (
                        "Only the layout differs: the words are right",
                        "--compare tokens",
                    ),
                    Leniency::Float => (
                        "The numbers differ only in their rounding",
                        "--compare float",
                    ),
                };
                write!(f, "{difference}. If the problem allows that, pass {flag}.")
            }
            Self::PrintedNothing => f.write_str(
                "It printed nothing. Is the output flushed, and written to standard output?",
            ),
            Self::ExtraText {
                printed,
                wanted,
                answer,
            } => {
                f.write_str("The output has extra text")?;
                if printed > wanted {
                    let printed = counted(*printed, "token");
                    write!(f, ": {printed} where the answer has {wanted}")?;
                }
                match answer {
                    AnswerInOutput::OnLine(line) => write!(
                        f,
                        ". The right answer is in it, on line {line}. \
                         Send debug output to standard error."
                    ),
                    AnswerInOutput::Absent => f.write_str(". The right answer is not in it."),
                    AnswerInOutput::Uncertain => f.write_str("."),
                }
            }
            Self::HashOrder {
                variable,
                fails,
                passes,
            } => write!(
                f,
                "It fails this input under {variable}={fails}, and passes under {passes}. A set of \
                 strings has another order in each run, so the output must not depend on that \
                 order: sort it."
            ),
        }
    }
}

fn uses_files(
    f: &mut fmt::Formatter<'_>,
    input: &Option<FileUse>,
    output: &Option<FileUse>,
) -> fmt::Result {
    let streams = [
        (
            input,
            "reads from",
            "gives the input on standard input",
            "--input-file",
        ),
        (
            output,
            "writes to",
            "takes the answer from standard output",
            "--output-file",
        ),
    ];
    let mut flags = Vec::new();
    for (found, does, usual, flag) in streams {
        let Some(FileUse {
            line,
            name,
            code,
            is_local,
        }) = found
        else {
            continue;
        };
        let code = text::start_of(code, 120);
        write!(
            f,
            "Line {line} {does} the file {name}, but an online judge {usual}: `{code}`. "
        )?;
        let name = shlex::try_quote(name).unwrap_or_default();
        flags.extend(is_local.then(|| format!("{flag} {name}")));
    }
    let lines = match input.is_some() && output.is_some() {
        true => "those lines",
        false => "that line",
    };
    match flags.is_empty() {
        true => write!(
            f,
            "Remove {lines}, or if it is not the input, grant it with --allow-read."
        ),
        false => write!(f, "Remove {lines}, or pass {}.", flags.join(" ")),
    }
}
