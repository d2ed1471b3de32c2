//! The data that every layer shares: cases, verdicts, and the result of a run.

mod case;
mod event;
mod exhibit;
mod finding;
mod fix;
mod misstep;
pub mod note;
mod result;
mod score;
mod tally;
mod verdict;

pub use case::{Bound, Case, Size};
pub use event::Event;
pub use exhibit::{Exhibit, Frame, Game, Replay};
pub use finding::{Finding, FindingKind};
pub use fix::{Fix, Suspect};
pub use misstep::{Effect, Misstep, Sighting};
pub use result::*;
pub use score::{Aggregation, Group, GroupResult, Member, Needs, Scoring};
pub use verdict::Verdict;
