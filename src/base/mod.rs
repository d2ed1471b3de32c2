//! What any program needs. Knows nothing of judging.

pub mod cache;
pub mod error;
pub mod files;
pub mod interrupt;
pub mod random;
pub mod text;
pub mod units;
