//! The built-in problem's pictures, outside a run.

use crate::base::error::{Error, Result};
use crate::model::Report;
use crate::problem::Explainer;
use crate::report::html;
use crate::shark::{self, Shark};

/// JSON holds no exhibits, so those of a stored report are drawn again.
pub fn restore_exhibits(report: &mut Report) {
    let results = report.results.iter_mut();
    for result in results.filter(|result| result.problem == shark::NAME) {
        if let Some(failure) = &mut result.failure {
            failure.exhibit =
                Shark::new().exhibit(&failure.smallest().input, result.diagnosis.as_ref());
        }
    }
}

/// The best game on a board, beside the game of `model` (a `Diagnosis::model`).
pub fn replay_page(input: &str, model: Option<&str>) -> Result<String> {
    let not_a_board = || Error::Usage("the input is not a board".to_owned());
    let drawn = shark::exhibit::of(input, model).ok_or_else(not_a_board)?;
    html::replay_page(shark::NAME, input, &drawn)
}
