//! Fuzzes the parsers that the project wrote. Each has a file.
//!
//! `cargo test` replays a short seeded run. `cargo bolero test NAME` goes on until it is stopped.

mod case_names;
mod input_format;
mod settings;
mod support;
