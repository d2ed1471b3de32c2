//! What any program needs. Knows nothing of judging.

pub mod archive;
pub mod budget;
pub mod cache;
pub mod error;
pub mod files;
pub mod interrupt;
pub mod meter;
pub mod once;
pub mod parallel;
pub mod random;
pub mod text;
pub mod units;
