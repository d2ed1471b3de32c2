//! The words for why a run was rejected.

use std::fmt;

use crate::base::units::show_duration;
use crate::model::note::Cause;

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ended = |how: &str, said: &Option<String>| match said {
            Some(said) => write!(f, "The program {how}: {said}"),
            None => write!(f, "The program {how}."),
        };
        match self {
            Self::Ended { how, said } => ended(how, said),
            Self::LostThread { said } => ended("lost a thread", said),
            Self::Sanitizer { said } => write!(f, "The sanitizer found a fault: {said}"),
            Self::OutOfMemory { limit } => {
                write!(f, "The program ran out of memory; the limit is {limit}.")
            }
            Self::StackOverflow => f.write_str("The program overflowed its stack."),
            Self::TooSlow { time, limit } => {
                let [time, limit] = [*time, *limit].map(show_duration);
                write!(f, "The program took {time}; the limit is {limit}.")
            }
            Self::PastEasedLimit { factor, limit } => write!(
                f,
                "The program ran past even {factor} times the time limit of {}.",
                show_duration(*limit)
            ),
            Self::Rejected { by, said } => write!(f, "The {} says: {said}", by.name()),
            Self::Misstep(misstep) => misstep.fmt(f),
            Self::Deadlock => f.write_str(
                "The program and the interactor were both waiting for the other. \
                 Its output was probably not flushed.",
            ),
            Self::LeftInteractorWaiting => {
                f.write_str("The program ended while the interactor still waited for it.")
            }
        }
    }
}
