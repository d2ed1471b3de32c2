//! The kinds of undefined behaviour, with what is known of each.

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Misstep {
    /// `extent` is the index, and the size of the array.
    OutOfBounds {
        is_write: bool,
        array: Option<String>,
        extent: Option<(i64, i64)>,
    },
    Freed {
        is_write: bool,
    },
    /// The condition that a standard container asks for, such as not being empty.
    LibraryAssertion(String),
    /// The operation with its operands, such as `2147483647 + 1`.
    Overflow {
        operation: Option<String>,
    },
    UnsetMemory {
        variable: Option<String>,
    },
}

/// A misstep in one run, at a line of the user's file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sighting {
    pub misstep: Misstep,
    pub line: Option<u32>,
}

/// What a misstep was seen to do to the output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// That was not looked into, or does not matter.
    Unknown,
    /// Nothing, on the cases that were tried.
    Unnoticed,
    /// The output changes with the bytes that happen to be in memory.
    DependsOnGarbage,
    /// With wider integers the output is right, or is another one where no answer is known.
    WiderDiffers { is_answered: bool },
}
