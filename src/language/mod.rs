//! From a file to a program that can be started. Knows no problem.
//!
//! Each language is one folder with an implementation of `interface::Language`, and one line in
//! `registry`. No other code asks which language it has.

// What a language is written with.
mod build;
mod facts;
mod interface;
mod jvm;
mod native;
mod signs;
pub mod syntax;

// The languages.
mod added;
mod c;
mod cpp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;

// What works for all of them.
pub mod coverage;
pub mod discover;
pub mod operands;
pub mod program;
mod registry;
pub mod symptoms;
mod toolchains;
pub mod trace;

pub use build::{
    Build, BuildKind, BuildOptions, Built, CompileFailure, LanguageConfig, Reach, Redirect,
    SourceNames, Template,
};
pub use facts::Checking;
pub use registry::Syntax;
pub use toolchains::{Toolchains, compiled_text};
