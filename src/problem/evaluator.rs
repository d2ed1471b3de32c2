//! Whether an output is right.

use std::sync::Arc;

use super::{Checker, Comparison};
use crate::base::error::Result;
use crate::base::text;
use crate::model::Case;

#[derive(Clone)]
pub enum Evaluator {
    Comparison(Comparison),
    Checker(Arc<Checker>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    pub is_right: bool,
    /// Of a wrong output, what the checker said. Of a right one, a doubt about it.
    pub remark: Option<String>,
    pub points: Option<f64>,
}

impl Judgement {
    pub const RIGHT: Self = Self {
        is_right: true,
        remark: None,
        points: None,
    };

    pub fn right_with(points: Option<f64>) -> Self {
        Self {
            points,
            ..Self::RIGHT
        }
    }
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
    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Judgement> {
        let Some(expected) = &case.expected else {
            return Ok(Judgement::RIGHT);
        };
        let judgement = self.against(case, expected, output)?;
        // A checker may well fail on what had to be mended, and its first word then stands.
        let unmended = case.unmended.as_ref().filter(|_| !judgement.is_right);
        let second = unmended.and_then(|answer| self.against(case, answer, output).ok());
        Ok(second.filter(|second| second.is_right).unwrap_or(judgement))
    }

    fn against(&self, case: &Case, answer: &str, output: &[u8]) -> Result<Judgement> {
        let comparison = match self {
            Self::Checker(checker) => return checker.check(case, answer, output),
            Self::Comparison(comparison) => comparison,
        };
        let is_right = comparison.accepts(answer.as_bytes(), output);
        let inexact = comparison
            .inexact_integer(answer.as_bytes(), output)
            .filter(|_| is_right);
        let remark = inexact.map(|pair| {
            let [expected, actual] = pair.map(|token| text::start_of(&String::from_utf8_lossy(token), 40).to_owned());
            format!("On {}, an integer passed only by the tolerance: the answer is {expected}, and it printed {actual}. If integers must be exact, use --compare tokens or a checker.", case.name)
        });
        Ok(Judgement {
            is_right,
            remark,
            points: None,
        })
    }
}
