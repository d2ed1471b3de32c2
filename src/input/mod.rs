//! Structured inputs: the format language, and generating, mutating and shrinking. Starts no
//! process.

pub mod attack;
pub(crate) mod chance;
mod components;
pub mod format;
mod fuel;
pub mod mutate;
mod numeral;
mod outline;
mod primes;
pub mod reduce;
pub mod schedule;
pub mod shrink;
pub mod size;
pub mod statement;
pub mod structure;
