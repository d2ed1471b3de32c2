//! Interval arithmetic that never leaves out a value which an expression can have.

use std::cmp::Ordering;
use std::fmt;

use super::expression::BinaryOp;

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ValueSpan {
    pub low: i128,
    pub high: i128,
}

impl ValueSpan {
    pub const ANY: Self = Self::new(i128::MIN, i128::MAX);
    pub const TRUTH: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn exactly(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn with_zero(self) -> Self {
        Self::new(self.low.min(0), self.high.max(0))
    }

    /// The part that can be a count.
    pub fn as_count(self) -> Self {
        Self::new(self.low.max(0), self.high.max(0))
    }

    pub fn apply(self, operator: BinaryOp, right: Self) -> Self {
        match operator {
            BinaryOp::Compare(allowed) => {
                let orders = [
                    (Ordering::Less, self.low < right.high),
                    (
                        Ordering::Equal,
                        self.low <= right.high && right.low <= self.high,
                    ),
                    (Ordering::Greater, self.high > right.low),
                ];
                let can_be = |truth| {
                    orders
                        .iter()
                        .any(|(order, can)| *can && allowed.contains(order) == truth)
                };
                Self::new((can_be(true) && !can_be(false)).into(), can_be(true).into())
            }
            BinaryOp::Remainder if right.low > 0 => Self::new(0, right.high - 1),
            BinaryOp::Remainder => Self::ANY,
            BinaryOp::Divide if right.low <= 0 => Self::ANY,
            BinaryOp::Power if self.low < 1 => Self::ANY,
            _ => self.at_corners(operator, right).unwrap_or(Self::ANY),
        }
    }

    /// For an operator that is monotone in each operand. `None` on overflow.
    fn at_corners(self, operator: BinaryOp, right: Self) -> Option<Self> {
        let mut span = Self::new(i128::MAX, i128::MIN);
        for left in [self.low, self.high] {
            for right in [right.low, right.high] {
                let value = operator.apply(left, right)?;
                span = Self::new(span.low.min(value), span.high.max(value));
            }
        }
        Some(span)
    }
}

impl fmt::Display for ValueSpan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (low, high) if low == high => write!(f, "{low}"),
            (low, i128::MAX) => write!(f, "at least {low}"),
            (low, high) => write!(f, "in {low}..{high}"),
        }
    }
}
