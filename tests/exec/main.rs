//! Running programs, through the library.
#![cfg(target_os = "linux")]

mod conversation;
mod native_host;
mod runtime_hosts;
mod support;
