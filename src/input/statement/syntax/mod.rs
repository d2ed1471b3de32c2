//! From the text of a sentence to its words and formulas, and patterns over those.

pub mod formula;
pub mod grammar;
pub mod lexer;
pub mod pattern;
