//! The checked build: which findings reject, and which are only shown.

mod c;
mod java;
mod rust;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;
