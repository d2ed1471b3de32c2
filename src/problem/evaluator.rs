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
        let ruling = self.against(case, expected.as_bytes(), output);
        let is_right = ruling.as_ref().is_ok_and(|ruling| ruling.is_right);
        // A checker may well fail on one of the two, and its word on the other then stands.
        let unmended = case.unmended.as_ref().filter(|_| !is_right);
        match unmended.and_then(|answer| self.against(case, answer, output).ok()) {
            Some(second) if second.is_right || ruling.is_err() => Ok(second),
            _ => ruling,
        }
    }

    fn against(&self, case: &Case, answer: &[u8], output: &[u8]) -> Result<Ruling> {
        let comparison = match self {
            Self::Checker(checker) => return checker.check(case, answer, output),
            Self::Comparison(comparison) => comparison,
        };
        let is_right = comparison.accepts(answer, output);
        let inexact = comparison
            .inexact_integer(answer, output)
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
