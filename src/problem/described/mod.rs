//! Problems that are not built in: described by harness.toml and flags, or read from a package.

mod format_file;
mod generation;
mod interaction;
mod open;
mod programs;
mod reference;
mod scale;
mod shrinking;
mod suite;
mod validation;
mod variety;

pub use format_file::FormatFile;
pub use open::{Described, Description, evaluator, open};
pub use scale::SCALE;
pub use suite::Suite;
