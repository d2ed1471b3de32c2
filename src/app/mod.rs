//! The wiring: from settings to a problem, an engine and a report. Knows no flag.

mod changes;
mod kill;
mod library;
mod mend;
mod plan;
mod sample_run;
mod session;
mod settings;
mod time_limit;
mod verify;

pub use plan::{Plan, Selection};
pub use sample_run::SampleRun;
pub use session::Session;
pub use settings::{Provider, Settings, Switches};
pub use verify::verify;

use crate::base::error::{Error, Result};
use crate::model::Report;
use crate::problem::Explainer;
use crate::report::html;
use crate::shark::{self, Shark};

/// JSON holds no exhibits, so those of a stored report are drawn again.
pub fn restore_exhibits(report: &mut Report) {
    for result in &mut report.results {
        // The first release named the problem only once, for the whole report.
        let problem = Some(&result.problem).filter(|own| !own.is_empty());
        let is_shark = problem.unwrap_or(&report.problem) == shark::NAME;
        if let Some(failure) = result.failure.as_mut().filter(|_| is_shark) {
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
