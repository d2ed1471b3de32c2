//! A source as text to be changed: probes that count what runs, and small edits.
//! Builds nothing and runs nothing.

mod code;
mod dialect;
mod probes;
mod wrap;

pub use probes::{Counts, Probe, ProbeKind, Probed, probes};
