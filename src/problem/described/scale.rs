//! The bounds that suit a problem whose inputs can be large.

use crate::base::budget::failure::{SHRINK_RUNS, SHRINK_TIME};
use crate::base::units::Bytes;
use crate::problem::Scale;
use crate::problem::limits::LARGEST_OUTPUT;

pub const SCALE: Scale = Scale {
    largest_file: LARGEST_OUTPUT,
    output_limit: Bytes::mib(64),
    shrink_runs: SHRINK_RUNS,
    shrink_time: Some(SHRINK_TIME),
    search_factor: 12,
};
