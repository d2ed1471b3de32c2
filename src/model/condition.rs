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
    /// A square, or a product of more than two. Only an overflow turns on one.
    Product(String),
    /// The answer, or the largest number in it.
    Answer,
    /// That, less the value of this name.
    AnswerLess(String),
    /// How often the loop on this line of the reference runs.
    Rounds(u32),
    Property(Property),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Ties(String),
    EqualNeighbours(String),
    Sorted(String),
    Palindrome(String),
    Contains {
        whole: String,
        part: String,
    },
    ShareAValue(String, String),
    InSomeRow(String, Ordering, String),
    Is {
        name: String,
        text: String,
    },
    AnswerIs(String),
    /// The reference gives another answer to the input that is changed in this way.
    AnswerChanges(Shift),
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
    Is(Milestone),
    /// It is below one by at most this part of it, as what rounding loses is.
    JustBelow(Milestone, i128),
    Prime(bool),
    SquareOfAPrime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Milestone {
    Square,
    PowerOfTwo,
    PowerOfTen,
}

impl Milestone {
    pub const ALL: [Self; 3] = [Self::Square, Self::PowerOfTwo, Self::PowerOfTen];

    /// The least one that is not below `value`. None for a negative value.
    pub fn from(self, value: i128) -> Option<i128> {
        let below = u128::try_from(value).ok()?.checked_sub(1);
        let least = match self {
            Self::Square => below.map_or(Some(0), |it| (it.isqrt() + 1).checked_pow(2))?,
            Self::PowerOfTwo => (value as u128).checked_next_power_of_two()?,
            Self::PowerOfTen => {
                10_u128.checked_pow(below.and_then(u128::checked_ilog10).map_or(0, |it| it + 1))?
            }
        };
        least.try_into().ok()
    }

    /// How many times the gap up to the next one goes into that.
    pub fn nearness(self, value: i128) -> Option<i128> {
        let next = self.from(value)?;
        next.checked_div(next - value)
    }
}

/// A change that a common mistake makes to an input, in effect.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shift {
    /// To each value of the name.
    Add {
        name: String,
        is_a_list: bool,
        amount: i64,
    },
    /// Of the items that the name counts.
    WithoutFirst(String),
    WithoutLast(String),
    /// Of equal values of the name, the later becomes the larger, or else the smaller.
    BreakTies {
        name: String,
        is_rising: bool,
    },
    /// Of the edges between the same two vertices, only the last stays, or else the first.
    DropParallel {
        keeps_last: bool,
        is_directed: bool,
    },
}

impl Quantity {
    pub fn needs_the_answer(&self) -> bool {
        matches!(
            self,
            Self::Answer
                | Self::AnswerLess(_)
                | Self::Property(Property::AnswerIs(_) | Property::AnswerChanges(_))
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Milestone::*;

    #[test]
    fn a_milestone_is_the_least_that_is_not_below() {
        let from = |value| [Square, PowerOfTwo, PowerOfTen].map(|it| it.from(value));
        assert_eq!(from(1), [Some(1); 3]);
        assert_eq!(from(100), [Some(100), Some(128), Some(100)]);
        assert_eq!(from(101), [Some(121), Some(128), Some(1000)]);
        assert_eq!(from(-1), [None; 3]);
        assert_eq!(from(i128::MAX), [None; 3]);
        assert_eq!(
            [126, 128].map(|it| PowerOfTwo.nearness(it)),
            [Some(64), None]
        );
    }
}
