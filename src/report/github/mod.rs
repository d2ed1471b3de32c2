//! What GitHub Actions shows of a run: annotations on files, and the job's summary.

mod annotations;
mod markdown;
mod summary;

pub use self::annotations::annotations;
pub use self::summary::{SUMMARY_LIMIT, summary};
