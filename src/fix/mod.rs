//! Finds the small edit that makes a failing program right, or else the lines to look at.
//! `docs/fix.md` explains how it decides.

mod debug_output;
pub mod edits;
mod evidence;
mod investigation;
mod runs;
mod screen;
mod search;
mod source_file;
mod suspects;

pub use investigation::{FixedSource, search};
