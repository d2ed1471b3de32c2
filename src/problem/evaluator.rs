//! Whether an output is right.

use std::sync::Arc;

use super::{Checker, Comparison, Ruling};
use crate::base::error::Result;
use crate::base::text;
use crate::model::Case;
use crate::model::note::ProblemNote;

#[derive(Clone)]
pub enum Evaluator {
    Comparison(Comparison),
    Checker(Arc<Checker>),
}

impl Evaluator {
    pub fn is_a_program(&self) -> bool {
        matches!(self, Self::Checker(_))
    }

    /// Whether it is a program that accepts nonsense, or a missing answer, on each of these cases.
    pub fn accepts_anything(&self, cases: impl Iterator<Item = Arc<Case>>) -> bool {
        let accepts = |case: &Case, output| self.check(case, output).is_ok_and(|it| it.is_right);
        let mut cases = cases.filter(|case| case.expected.is_some()).peekable();
        self.is_a_program()
            && cases.peek().is_some()
            && cases.all(|case| {
                accepts(&case, b"nonsense\n")
                    || (!case.answer().trim().is_empty() && accepts(&case, b""))
            })
    }

    /// Any output is right for a case with no answer.
    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Ruling> {
        let Some(expected) = &case.expected else {
            return Ok(Ruling::RIGHT);
        };
        let ruling = self.against(case, expected, output)?;
        // A checker may well fail on what had to be mended, and its first word then stands.
        let unmended = case.unmended.as_ref().filter(|_| !ruling.is_right);
        let second = unmended.and_then(|answer| self.against(case, answer, output).ok());
        Ok(second.filter(|second| second.is_right).unwrap_or(ruling))
    }

    fn against(&self, case: &Case, answer: &str, output: &[u8]) -> Result<Ruling> {
        let comparison = match self {
            Self::Checker(checker) => return checker.check(case, answer, output),
            Self::Comparison(comparison) => comparison,
        };
        let is_right = comparison.accepts(answer.as_bytes(), output);
        let inexact = comparison
            .inexact_integer(answer.as_bytes(), output)
            .filter(|_| is_right);
        let doubt = inexact.map(|pair| {
            let [expected, actual] =
                pair.map(|token| text::start_of(&String::from_utf8_lossy(token), 40).to_owned());
            let case = case.name.clone();
            ProblemNote::IntegerWithinTolerance {
                case,
                expected,
                actual,
            }
        });
        Ok(Ruling {
            doubt,
            ..Ruling::of(is_right)
        })
    }
}
