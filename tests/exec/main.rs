//! Running programs, through the library.
#![cfg(target_os = "linux")]

mod conversation;
mod support;
