//! The data that every layer shares: cases, verdicts, and the result of a run.

mod case;
mod condition;
mod event;
mod exhibit;
mod finding;
mod fix;
mod misstep;
pub mod note;
mod result;
mod score;
mod tally;
mod trace;
mod verdict;

pub use case::{Bound, Case, Size};
pub use condition::{Check, Milestone, Predicate, Property, Quantity, Shift};
pub use event::Event;
pub use exhibit::{Exhibit, Frame, Game, Replay};
pub use finding::{Finding, FindingKind};
pub use fix::{FailureCondition, Fix, Landmarks, Remedy, Suspect};
pub use misstep::{Effect, Misstep, Sighting};
pub use result::*;
pub use score::{Aggregation, Group, GroupResult, Member, Needs, Scoring};
pub use trace::{Binding, Trace, TraceStep, TracedRun, Value};
pub use verdict::Verdict;
