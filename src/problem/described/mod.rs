//! Problems that are not built in: described by harness.toml and flags, or read from a package.

mod format_file;
mod generation;
mod interaction;
mod open;
mod programs;
mod reference;
mod shrinking;
mod suite;
mod validation;
mod variety;

pub use open::{Described, SCALE, Source, digest_of, evaluator, open};
pub use suite::Suite;
