//! Instrumenting a source with counters.

pub use super::rewrite::{
    Counts, Probe as Counter, ProbeKind as CounterKind, Probed as Instrumented,
    probes as instrument,
};
