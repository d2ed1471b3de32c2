//! The one way to a verdict: [`judge`] takes a problem, a plan and a solution. Knows no fish and no
//! terminal.

mod attempt;
mod case_loop;
mod cases;
mod counterexample;
mod example;
mod experiments;
mod exploration;
mod hash_seeds;
mod plan;
mod record;
mod runner;
mod saved;
mod search;
pub mod shard;
mod verdict;

pub use attempt::{Attempt, Failed};
pub use cases::{Cases, Quota};
pub use counterexample::Counterexample;
pub use experiments::LONGEST_REMEMBERED;
pub use plan::{AfterFailure, Checks, Job, KeepGoing, Plan, Solution};
pub use runner::{BuildKind, Runner, Variation};
pub use verdict::{Judgement, judge};
