//! The inside of the `judge` binary, exposed only to its tests and benchmarks.
//!
//! Nothing here is a public API. `docs/architecture.md` is the map.
#![doc(hidden)]

pub mod app;
pub mod cache;
pub mod cli;
pub mod config;
pub mod contest;
pub mod engine;
pub mod error;
pub mod exec;
pub mod files;
pub mod fix;
pub mod input;
pub mod interrupt;
pub mod language;
pub mod model;
pub mod package;
pub mod problem;
pub mod program;
pub mod random;
pub mod report;
pub mod rewrite;
pub mod search;
pub mod shard;
pub mod shark;
pub mod shrink;
pub mod store;
pub mod text;
pub mod units;
