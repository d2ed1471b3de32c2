//! Problems that are not built in: described by harness.toml and flags, or read from a package.

mod described;
mod format_file;
mod generation;
mod interaction;
mod layout;
pub mod library;
mod programs;
mod reference;
mod root;
mod shrinking;
mod submission;
mod suite;
mod validation;
mod variety;

pub use described::{Described, SCALE, Source, digest_of, evaluator, open};
pub use layout::{Derivation, Package};
pub use submission::Submission;
pub use suite::Suite;
