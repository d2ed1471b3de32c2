//! The one way to a verdict: [`judge`] takes a problem, a plan and a solution. Knows no fish and no
//! terminal.

mod attempt;
mod case_loop;
mod cases;
mod checks;
mod counterexample;
mod example;
mod experiments;
mod exploration;
mod guards;
mod hash_seeds;
mod hearing;
mod kept;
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
pub use hearing::Judgement;
pub use plan::{AfterFailure, Checks, Cutoffs, Job, KeepGoing, Plan, Solution};
pub use runner::{Runner, Variation, unless_it_balks};
pub use verdict::judge;
