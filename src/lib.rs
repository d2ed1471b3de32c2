//! The inside of the `judge` binary, exposed only to its tests and benchmarks.
//!
//! Nothing here is a public API. `docs/architecture.md` is the map.
#![doc(hidden)]

pub mod cache;
pub mod cli;
pub mod config;
pub mod custom;
pub mod error;
pub mod exec;
pub mod files;
pub mod fix;
pub mod input;
pub mod interrupt;
pub mod language;
pub mod model;
pub mod problem;
pub mod random;
pub mod report;
pub mod rewrite;
pub mod shard;
pub mod shark;
pub mod shrink;
pub mod text;
pub mod trial;
pub mod units;
