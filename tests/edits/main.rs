//! Instrumented and edited sources, built and run by the plain toolchains.

mod coverage;
mod listing;
mod output;
mod snippets;
mod support;
mod switch;
