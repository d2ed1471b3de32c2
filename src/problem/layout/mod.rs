//! Reads a package, in whichever layout it came. That builds nothing and runs nothing.

mod detect;
mod harness;
mod kattis;
pub mod library;
mod package;
mod polygon;
mod root;
mod submission;
mod testcase_ac;

pub use detect::{is_package, read};
pub use package::{Package, Test, TestInput, ValidatorArgs, ValidatorTest};
pub use submission::Submission;
