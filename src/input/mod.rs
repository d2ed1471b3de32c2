//! Structured inputs: the format language, and generating and shrinking. Starts no process.

pub mod format;
pub mod reduce;
pub mod size;
