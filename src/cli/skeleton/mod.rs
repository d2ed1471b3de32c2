//! The start of a brute force: a program that reads an input of a format, and does nothing else.

pub mod cpp;
pub mod python;
