//! Samples as the tools of a contest day deliver them: from the browser, or left beside a source.

mod companion;
mod http;
mod samples;
mod solutions;

pub use companion::{Delivery, Written};
pub use http::{LARGEST_BODY, serve};
pub use samples::Samples;
pub use solutions::newest_solution;
