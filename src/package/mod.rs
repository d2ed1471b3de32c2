//! Problems that are not built in: described by harness.toml and flags.

mod described;
mod format_file;
mod growth;
mod reference;
mod variety;

pub use described::{SCALE, evaluator, name_of, open};
