//! Searches that learn from the programs: for an input that does something new, and for a slow one.
//!
//! Both work in rounds. The inputs of a round are chosen before it starts and their results are
//! taken in order, so the outcome does not depend on the number of cores.

mod corpus;
mod feedback;
mod guided;
mod rounds;
mod slowest;

pub use guided::{Contest, GuidedSearch, Searched};
pub use rounds::{Behaviour, SearchBudget, Trial};
pub use slowest::{Slowest, slowest};
