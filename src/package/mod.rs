//! Problems that are not built in: described by harness.toml and flags.

mod described;
mod format_file;
mod generation;
mod reference;
mod shrinking;
mod validation;
mod variety;

pub use described::{SCALE, digest_of, evaluator, open};
