//! The `judge` binary, run as a user would run it. One test program, so that it links once.
//!
//! These need gcc, g++, a JDK, rustc, Python, Node.js and git. Without one, a test fails and says so.

mod bad_input;
mod batch;
mod candidates;
mod commands;
mod contest;
mod custom_problems;
mod engines;
mod explain;
mod fix;
mod fix_faults;
mod interactive;
mod library;
mod limits;
mod one_way;
mod packages;
mod problem_faults;
#[cfg(target_os = "linux")]
mod processes;
mod reference;
mod released;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
mod search;
mod shards;
mod support;
mod toolchains;
mod trace;
mod verdicts;
mod workflow;
