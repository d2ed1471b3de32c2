//! Probes and edits, built and run by the plain toolchains.

mod edits;
mod probes;
mod support;
mod switch;
