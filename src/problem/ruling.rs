//! What a comparison, a checker or an interactor says of one output.

use crate::model::note::ProblemNote;

#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub is_right: bool,
    /// What a checker said of a wrong output.
    pub remark: Option<String>,
    /// Why a right one may not deserve to pass.
    pub doubt: Option<ProblemNote>,
    pub points: Option<f64>,
}

impl Ruling {
    pub const RIGHT: Self = Self::of(true);
    pub const WRONG: Self = Self::of(false);

    pub const fn of(is_right: bool) -> Self {
        Self {
            is_right,
            remark: None,
            doubt: None,
            points: None,
        }
    }

    pub fn right_with(points: Option<f64>) -> Self {
        Self {
            points,
            ..Self::RIGHT
        }
    }
}
