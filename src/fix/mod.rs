//! Finds the small edit that makes a failing program right, or else the lines to look at.
//! `docs/fix.md` explains how it decides.

mod angel;
mod attack;
mod debug_output;
pub mod edits;
mod evidence;
mod harmless;
mod investigation;
mod margin;
mod ranking;
mod rivals;
mod runs;
mod screen;
mod search;
mod site;
mod source_file;
pub mod switch;
mod synthesis;

pub use investigation::{FixedSource, search};
