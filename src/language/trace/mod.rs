//! Traces a run: each line that it passes, with the values that it leaves.

mod hooks;
mod record;

pub use hooks::{Detail, instrument};
pub use record::parse;
