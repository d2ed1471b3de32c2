//! Whether an output is right.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;

use crate::error::Result;
use crate::exec::{Ending, Request};
use crate::language::symptoms::{has_uncaught_exception, lost_a_thread};
use crate::model::Case;
use crate::program::{Patience, TrustedProgram};
use crate::text;

pub enum Evaluator {
    Tokens,
    Exact,
    Float(Tolerance),
    Program(Box<TrustedProgram>, Protocol),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker input output answer` exits 0 for right and 1 or 2 for wrong; a validator exits 0
    #[default]
    Testlib,
    /// `checker input answer feedback_dir < output` exits 42 or 43; a validator exits 42
    Kattis,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance(pub f64);

impl Default for Tolerance {
    fn default() -> Self {
        Self(1e-6)
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(tolerance @ 0.0..=f64::MAX) => Ok(Self(tolerance)),
            _ => Err(format!(
                "a tolerance is a number that is not negative, such as 1e-6, not `{text}`"
            )),
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:e}", self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// With what the checker said, if it is a program.
    Wrong(Option<String>),
}

impl Evaluator {
    pub fn is_a_program(&self) -> bool {
        matches!(self, Self::Program(..))
    }

    /// Whether it is a program that accepts nonsense, or a missing answer, on each of these cases.
    pub fn accepts_anything(&self, mut cases: impl Iterator<Item = Arc<Case>>) -> bool {
        let accepts = |case: &Case, output| self.check(case, output) == Ok(Judgement::Right);
        self.is_a_program()
            && cases.all(|case| {
                accepts(&case, b"nonsense\n")
                    || (!case.expected.trim().is_empty() && accepts(&case, b""))
            })
    }

    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Judgement> {
        let expected = case.expected.as_bytes();
        let is_right = match self {
            Self::Tokens => expected == output || tokens(expected).eq(tokens(output)),
            Self::Exact => expected == output,
            Self::Float(tolerance) => {
                let close = |(expected, actual)| {
                    expected == actual || is_close(expected, actual, *tolerance)
                };
                tokens(expected).count() == tokens(output).count()
                    && tokens(expected).zip(tokens(output)).all(close)
            }
            Self::Program(program, protocol) => return ask(program, *protocol, case, output),
        };
        Ok(if is_right {
            Judgement::Right
        } else {
            Judgement::Wrong(None)
        })
    }
}

pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    // The vertical tab is white space to C, though not to Rust.
    output
        .split(|&byte| byte.is_ascii_whitespace() || byte == 0x0b)
        .filter(|token| !token.is_empty())
}

fn is_close(expected: &[u8], actual: &[u8], Tolerance(tolerance): Tolerance) -> bool {
    let number = |token| {
        str::from_utf8(token)
            .ok()?
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
        return false;
    };
    // An error of exactly the tolerance must pass, though neither decimal is exact in binary.
    let rounding = f64::EPSILON * expected.abs().max(actual.abs());
    let allowed = tolerance * expected.abs().max(1.0);
    (expected - actual).abs() <= allowed + rounding.min(allowed)
}

fn ask(
    program: &TrustedProgram,
    protocol: Protocol,
    case: &Case,
    output: &[u8],
) -> Result<Judgement> {
    let (input, answer) = (
        (Path::new("input"), case.input.as_bytes()),
        (Path::new("answer"), case.expected.as_bytes()),
    );
    let request = match protocol {
        Protocol::Testlib => Request {
            args: &["input", "output", "answer"],
            files: &[input, answer, (Path::new("output"), output)],
            ..Request::default()
        },
        Protocol::Kattis => Request {
            stdin: output,
            args: &["input", "answer", "feedback/"],
            files: &[input, answer, (Path::new("feedback/"), &[])],
            fetch: Some(Path::new("feedback/judgemessage.txt")),
            ..Request::default()
        },
    };
    let run = program.run(&request, Patience::Generous)?;
    match (protocol, run.ending) {
        _ if lost_a_thread(&run) => Err(program.fault(&run, Some(&case.input))),
        (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Kattis, Ending::Exited(42)) => {
            Ok(Judgement::Right)
        }
        // Python, Java and Node.js also exit with 1 on an uncaught exception, which is no verdict.
        (Protocol::Testlib, Ending::Exited(1 | 2)) | (Protocol::Kattis, Ending::Exited(43))
            if !has_uncaught_exception(&run.stderr) =>
        {
            let stdout = String::from_utf8_lossy(&run.stdout);
            let message = String::from_utf8_lossy(run.fetched.as_deref().unwrap_or_default());
            let said = [&*message, &run.stderr, &stdout].map(str::trim);
            let said = said.into_iter().find(|said| !said.is_empty());
            Ok(Judgement::Wrong(
                said.map(|said| text::start_of(said, 300).replace('\n', " ")),
            ))
        }
        (_, Ending::Exited(code @ (0 | 1 | 2 | 42 | 43)))
            if !has_uncaught_exception(&run.stderr) =>
        {
            let what = format!(
                "exited with code {code}, which is a verdict only under the other --protocol: testlib's are 0, 1 and 2, and kattis's 42 and 43"
            );
            Err(program.complaint(&what, &run.stderr, Some(&case.input)))
        }
        _ => Err(program.fault(&run, Some(&case.input))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(checker: &Evaluator, expected: &str, output: &str) -> bool {
        let case = Case {
            name: String::new(),
            input: String::new(),
            expected: expected.to_owned(),
        };
        checker.check(&case, output.as_bytes()).unwrap() == Judgement::Right
    }

    #[test]
    fn tokens_ignore_white_space_and_nothing_else() {
        for output in ["33", "33 \r\n", "\n\t33\n\n"] {
            assert!(accepts(&Evaluator::Tokens, "33\n", output), "{output:?}");
        }
        for output in ["", "3 3", "033", "33 33", "33.0", "33\0"] {
            assert!(!accepts(&Evaluator::Tokens, "33\n", output), "{output:?}");
        }
        assert!(!accepts(&Evaluator::Exact, "33\n", "33"));
    }

    #[test]
    fn floats_pass_on_absolute_or_relative_error() {
        let checker = Evaluator::Float(Tolerance(1e-3));
        for (expected, output) in [
            ("0", "0.0009"),
            ("1000000", "1000900"),
            ("0.5", "0.501"),
            ("x 1", "x 1e0"),
        ] {
            assert!(accepts(&checker, expected, output), "{output}");
        }
        for (expected, output) in [
            ("0", "0.002"),
            ("1", "nan"),
            ("1e308", "inf"),
            ("1 2", "1"),
            ("x", "y"),
        ] {
            assert!(!accepts(&checker, expected, output), "{output}");
        }
    }
}
