//! What is said beside a verdict, as values. `report::notes` puts them into words.

mod build;
mod cause;
mod fix;
mod hint;
mod insight;
mod next_step;
mod problem;
mod run;
mod taken;

use serde::Deserialize;

use super::misstep::{Effect, Misstep};
pub use build::BuildNote;
pub use cause::Cause;
pub use fix::{Distraction, FixNote};
pub use hint::{AnswerInOutput, FileUse, Hint, Leniency};
pub use insight::{GrowthFactor, Insight, Suspicion};
pub use next_step::{NextAction, NextStep};
pub use problem::{ProblemNote, Role, VoteObstacle};
pub use run::{RunNote, Unmet};
pub use taken::{FileRole, TakenFiles};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
pub enum Note {
    Build(BuildNote),
    Cause(Cause),
    Problem(ProblemNote),
    Run(RunNote),
    Unmet(Unmet),
    Hint(Hint),
    Fix(FixNote),
    Insight(Insight),
    Suspicion(Suspicion),
    Finding(Misstep, Effect),
    /// On one problem of a library, by its id.
    About(String, Box<Note>),
    /// Words that exist already: those of an error, or of a stored JSON report.
    Recorded(String),
}

macro_rules! notes_from {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Note {
            fn from(note: $kind) -> Self {
                Self::$variant(note)
            }
        }
    )*};
}

notes_from!(
    Build(BuildNote),
    Cause(Cause),
    Problem(ProblemNote),
    Run(RunNote),
    Unmet(Unmet),
    Hint(Hint),
    Fix(FixNote),
    Insight(Insight),
    Suspicion(Suspicion),
    Recorded(String)
);
