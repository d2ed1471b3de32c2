//! The checked build: finds undefined behaviour that the ordinary build gets away with, and decides
//! which of it matters. It never supplies a time or a memory figure.

mod builds;
mod inspector;
mod memory;
mod overflow;
mod selection;

pub use builds::{Builds, Conviction};
pub use inspector::Inspector;
pub use memory::is_wrong;
pub use selection::{CheckedGroup, among_cases, is_plain_wrong_answer};
