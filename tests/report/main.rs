//! Each report, as a function of a result.

mod diff;
mod github;
mod html;
mod junit;
mod support;
