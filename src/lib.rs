//! The inside of the `judge` binary, exposed only to its tests and benchmarks.
//!
//! Nothing here is a public API. `docs/architecture.md` is the map.
#![doc(hidden)]

pub mod app;
pub mod base;
pub mod cli;
pub mod engine;
pub mod exec;
pub mod explain;
pub mod fix;
pub mod input;
pub mod language;
pub mod model;
pub mod problem;
pub mod report;
pub mod shark;
