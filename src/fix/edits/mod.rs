//! The small edits that a source invites, as text. Builds nothing and runs nothing.
//!
//! There are few operations: replace an expression or a token; exchange two parts; insert, delete,
//! move or guard a statement; widen a type. Further edits are composed of those. Each edit has a
//! class, by which `explain::Priors` says how often it is an author's fix.

mod angel_sites;
mod branching;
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
mod rewriting;
mod rules;
mod statements;
mod terms;
mod types;

pub use angel_sites::{AngelSite, angel_sites};
pub use combined::{pairs, pairs_among};
pub use edit::{Clues, Edit, Splice, apply_within};
pub use listing::edits;
pub use literals::MODULI;
pub use output::{drop_prints, drop_redirects};
pub use precedence::{fitted, joined};
