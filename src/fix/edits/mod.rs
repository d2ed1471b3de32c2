//! The small edits that a source invites, as text. Builds nothing and runs nothing.
//!
//! There are few operations: replace an expression or a token; exchange two parts; insert, delete,
//! move or guard a statement; widen a type. Each edit has a class, by which `explain::Priors` says
//! how often it is an author's fix.

mod combined;
mod edit;
mod editor;
mod expressions;
mod folding;
mod holes;
mod insertions;
mod listing;
mod literals;
mod output;
mod places;
mod precedence;
mod rules;
mod site;
mod statements;
mod switch;
mod types;

pub use combined::pairs;
pub use edit::{Clues, Edit, Splice};
pub use listing::{AngelSite, angel_sites, edits};
pub use output::{drop_prints, drop_redirects};
pub use precedence::fitted;
pub use switch::{SWITCH_FILE, Switchboard, Switched};
