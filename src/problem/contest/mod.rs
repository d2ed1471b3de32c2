//! Samples as the tools of a contest day deliver them: from the browser, or left beside a source.

mod companion;
mod http;
mod samples;

pub use companion::{Delivery, Written};
pub use http::{LARGEST_BODY, serve};
pub use samples::{Samples, newest_solution};
