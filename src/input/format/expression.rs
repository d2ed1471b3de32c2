//! Arithmetic and conditions over the values that an input has given so far.

use std::cmp::Ordering;

use super::ids::{FieldId, TotalId};

/// The largest count or length that an input may have.
pub const LARGEST_COUNT: usize = 100_000_000;

#[derive(Debug, Clone)]
pub enum Expression {
    Constant(i128),
    /// A number's value, or a string's length.
    Field(FieldId),
    /// The position, from 1, in the innermost array or repetition.
    Index,
    /// The [`code`] of a string or a word, or of the character that is being counted.
    Text(FieldId),
    /// Of an array, from 1.
    Element(FieldId, Box<Expression>),
    /// The code of one character of a string, from 1.
    Character(FieldId, Box<Expression>),
    Total(TotalId),
    /// One for a prime number, and otherwise zero.
    Prime(Box<Expression>),
    Binary(BinaryOp, Box<Expression>, Box<Expression>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// One if the two compare in one of these ways, and otherwise zero.
    Compare(&'static [Ordering]),
}

impl BinaryOp {
    pub fn of(self, left: Expression, right: Expression) -> Expression {
        let whole = Expression::Binary(self, Box::new(left), Box::new(right));
        whole.constant().map_or(whole, Expression::Constant)
    }

    /// `None` on overflow, a division by zero or a negative power.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Compare(allowed) => Some(allowed.contains(&left.cmp(&right)).into()),
        }
    }
}

impl Expression {
    /// `look_up` gives the value of each part that is neither a constant nor an operation.
    pub fn evaluate(&self, look_up: &impl Fn(&Self) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(look_up)?, right.evaluate(look_up)?)
            }
            Self::Prime(number) => primality(number.evaluate(look_up)?),
            other => look_up(other),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None)
    }

    /// This expression and all its subexpressions.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Element(_, inner) | Self::Character(_, inner) | Self::Prime(inner) => {
                [vec![self], inner.parts()].concat()
            }
            Self::Binary(_, left, right) => [vec![self], left.parts(), right.parts()].concat(),
            _ => vec![self],
        }
    }

    /// The numbers and lengths that it mentions, each once.
    pub fn fields(&self) -> Vec<FieldId> {
        let field = |part: &Self| match part {
            Self::Field(id) => Some(*id),
            _ => None,
        };
        let mut fields: Vec<FieldId> = self.parts().into_iter().filter_map(field).collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    pub fn uses_index(&self) -> bool {
        match self {
            Self::Index => true,
            Self::Element(_, inner) | Self::Character(_, inner) | Self::Prime(inner) => {
                inner.uses_index()
            }
            Self::Binary(_, left, right) => left.uses_index() || right.uses_index(),
            _ => false,
        }
    }
}

/// A number that represents a text in comparisons: the byte of a single character, or else a hash.
pub fn code(text: &[u8]) -> i128 {
    match text {
        [letter] => (*letter).into(),
        _ => {
            let digest = blake3::hash(text);
            let half = digest.as_bytes().first_chunk().copied();
            i128::from_le_bytes(half.unwrap_or_default())
        }
    }
}

#[derive(Debug, Clone)]
pub struct Constraint {
    /// As the format spells it.
    pub spelling: String,
    /// For `sum(left) <= right`, which sum over the whole input `left` adds to.
    pub sum: Option<usize>,
    pub left: Expression,
    /// How `left` may compare with `right`.
    pub allowed: &'static [Ordering],
    pub right: Expression,
}

impl Constraint {
    pub fn asks_for_prime(&self) -> bool {
        (self.left.parts().iter()).any(|part| matches!(part, Expression::Prime(_)))
    }
}

pub fn checked_count(value: i128) -> Result<usize, String> {
    usize::try_from(value)
        .ok()
        .filter(|&count| count <= LARGEST_COUNT)
        .ok_or_else(|| format!("a count of {value} is outside 0..{LARGEST_COUNT}"))
}

/// One for a prime, otherwise zero. `None` beyond 64 bits.
pub fn primality(number: i128) -> Option<i128> {
    let number = u64::try_from(number.max(0)).ok()?;
    Some(primal_check::miller_rabin(number).into())
}
