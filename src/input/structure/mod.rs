//! An input by the names of its parts, and the changes to it that experiments ask for.
//!
//! With a format, every input that is made here fits it. Without one, the structure is guessed from
//! the lines, and only a validator can tell.

mod changes;
mod names;
mod quantities;
mod shifts;

pub use changes::Magnitude;
pub use names::Structure;
pub use quantities::{InputSurvey, Quantities};
