//! Statements about an input, in the names of its format.

use std::cmp::Ordering;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Predicate {
    pub quantity: Quantity,
    pub check: Check,
}

/// Something that can be measured of an input. A property is 1 where it holds, and else 0.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// Such as `n`, `max(a)` or `a * b`.
    Formula(String),
    /// The answer, or the largest number in it.
    Answer,
    Property(Property),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Ties(String),
    EqualNeighbours(String),
    Sorted(String),
    Palindrome(String),
    Contains { whole: String, part: String },
    ShareAValue(String, String),
    InSomeRow(String, Ordering, String),
    Is { name: String, text: String },
    AnswerIs(String),
    SelfLoop,
    ParallelEdges,
    Connected,
    Cycle,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Check {
    Holds(bool),
    /// It compares with the number in one of these ways.
    Against(&'static [Ordering], i128),
    Versus(&'static [Ordering], Quantity),
    MultipleOf(i128, bool),
    Square,
    Prime(bool),
}
