//! The small edits that a source invites, as text. Builds nothing and runs nothing.
//!
//! Each edit has a plausibility: roughly the share of real faults that its kind mends, over the
//! number of such edits that a program has. A language adds edits of its own through its idioms.

mod at_hand;
mod conditions;
mod constants;
mod edit;
mod gap;
mod listing;
mod literals;
mod mentions;
mod missing;
mod names;
mod operators;
mod output;
mod proposals;
mod repeated;
mod resets;
mod site;
mod statements;
mod strings;
mod switch;
mod terms;
mod types;
mod values;

pub use crate::language::syntax::{Clues, EditKind};
pub use edit::Edit;
pub use listing::edits;
pub use output::{drop_prints, drop_redirects};
pub use switch::{SWITCH_FILE, Switched, switchable};
