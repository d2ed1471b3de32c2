//! Probes and edits, built and run by the plain toolchains.

mod probes;
mod support;
