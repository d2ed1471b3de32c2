//! The words for undefined behaviour, and for what it did.

use std::fmt;

use crate::model::{Effect, Misstep};

impl fmt::Display for Misstep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = |is_write: &bool| if *is_write { "writes" } else { "reads" };
        match self {
            Self::OutOfBounds {
                is_write,
                array,
                extent,
            } => {
                let array = array
                    .as_ref()
                    .map_or("an array".to_owned(), |name| format!("`{name}`"));
                write!(f, "It {} outside {array}", verb(is_write))?;
                if let Some((index, size)) = extent {
                    write!(f, ": the index is {index}, and the size {size}")?;
                }
                f.write_str(".")
            }
            Self::Freed { is_write } => {
                write!(f, "It {} memory that has been freed.", verb(is_write))
            }
            Self::LibraryAssertion(condition) => {
                write!(
                    f,
                    "It uses a standard container where `{condition}` does not hold."
                )
            }
            Self::Overflow {
                operation: Some(operation),
            } => {
                write!(f, "An integer overflows in `{operation}`.")
            }
            Self::Overflow { operation: None } => f.write_str("An integer overflows."),
            Self::UnsetMemory {
                variable: Some(name),
            } => {
                write!(f, "It reads `{name}` before that has a value.")
            }
            Self::UnsetMemory { variable: None } => {
                f.write_str("It reads memory that it never set.")
            }
        }
    }
}

/// Each starts with a space, to follow a misstep.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => "",
            Self::Unnoticed => " That was not seen to change an output.",
            Self::DependsOnGarbage => " The output depends on what happens to be there.",
            Self::WiderDiffers { is_answered: true } => " With wider integers the output is right.",
            Self::WiderDiffers { is_answered: false } => {
                " No answer is known for this input, so the expected output is that of the same \
                 program with wider integers."
            }
        })
    }
}
