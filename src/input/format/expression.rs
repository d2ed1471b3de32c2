//! Arithmetic and conditions over the values that an input has given so far.

use super::syntax::{Bounds, FieldId, Length, Syntax};

/// The largest count or length that an input may have.
pub const LARGEST_COUNT: usize = 100_000_000;

#[derive(Debug, Clone)]
pub enum Expression {
    Constant(i128),
    /// A number's value, or a string's length.
    Field(FieldId),
    /// The position, from 1, in the innermost array or repetition.
    Index,
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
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
        }
    }
}

impl Expression {
    /// `look_up` gives the value of a field, or of the index for `None`.
    pub fn evaluate(&self, look_up: &impl Fn(Option<FieldId>) -> Option<i64>) -> Option<i128> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Field(id) => look_up(Some(*id)).map(i128::from),
            Self::Index => look_up(None).map(i128::from),
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(look_up)?, right.evaluate(look_up)?)
            }
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None)
    }

    /// The fields that it mentions, each once.
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Constant(_) | Self::Index => Vec::new(),
            Self::Field(id) => vec![*id],
            Self::Binary(_, left, right) => {
                let mut fields = [left.fields(), right.fields()].concat();
                fields.sort_unstable();
                fields.dedup();
                fields
            }
        }
    }

    pub fn uses_index(&self) -> bool {
        match self {
            Self::Index => true,
            Self::Binary(_, left, right) => left.uses_index() || right.uses_index(),
            _ => false,
        }
    }
}

impl Bounds {
    pub fn uses_index(&self) -> bool {
        self.low.uses_index() || self.high.uses_index()
    }
}

#[derive(Debug, Clone)]
pub struct Condition {
    /// As the format spells it.
    pub spelling: String,
    /// For `sum(left) <= right`, which running total `left` adds to.
    pub sum: Option<usize>,
    pub left: Expression,
    /// How `left` may compare with `right`.
    pub allowed: &'static [std::cmp::Ordering],
    pub right: Expression,
}

/// What expressions can see at one point of an input. Errors are causes, still without a place.
#[derive(Debug, Clone)]
pub struct Values {
    pub fields: Vec<i64>,
    pub index: i64,
    pub sums: Vec<i128>,
}

impl Values {
    pub fn new(syntax: &Syntax) -> Self {
        Self {
            fields: vec![0; syntax.fields],
            index: 0,
            sums: vec![0; syntax.sums],
        }
    }

    pub fn get(&self, expression: &Expression) -> Result<i128, String> {
        expression
            .evaluate(&|field| Some(field.map_or(self.index, |id| self.fields[id])))
            .ok_or_else(|| "the format's arithmetic overflows or divides by zero".to_owned())
    }

    /// The two ends, which may be crossed.
    pub fn ends(&self, bounds: &Bounds) -> Result<(i64, i64), String> {
        let end = |expression| {
            let value = self.get(expression)?;
            i64::try_from(value).map_err(|_| format!("the bound {value} does not fit in 64 bits"))
        };
        Ok((end(&bounds.low)?, end(&bounds.high)?))
    }

    pub fn count(&self, expression: &Expression) -> Result<usize, String> {
        checked_count(self.get(expression)?)
    }

    /// The least and greatest length of a string.
    pub fn lengths(&self, length: &Length) -> Result<(i64, i64), String> {
        match length {
            Length::Exactly(count) => self.count(count).map(|count| (count as i64, count as i64)),
            // An empty string leaves no token, so only an earlier value can announce one.
            Length::Within(bounds) => self.ends(bounds).map(|(low, high)| (low.max(1), high)),
        }
    }

    pub fn holds(&self, condition: &Condition) -> Result<bool, String> {
        let order = self.left_side(condition)?.cmp(&self.get(&condition.right)?);
        Ok(condition.allowed.contains(&order))
    }

    /// Checks a field's conditions, and adds to their running totals if all of them hold.
    pub fn satisfy(&mut self, conditions: &[Condition]) -> Result<(), String> {
        for condition in conditions {
            if !self.holds(condition)? {
                return Err(format!("`{}` does not hold", condition.spelling));
            }
        }
        for condition in conditions {
            if let Some(sum) = condition.sum {
                self.sums[sum] = self.left_side(condition)?;
            }
        }
        Ok(())
    }

    fn left_side(&self, condition: &Condition) -> Result<i128, String> {
        let so_far = condition.sum.map_or(0, |sum| self.sums[sum]);
        Ok(so_far.saturating_add(self.get(&condition.left)?))
    }
}

pub fn checked_count(value: i128) -> Result<usize, String> {
    usize::try_from(value)
        .ok()
        .filter(|&count| count <= LARGEST_COUNT)
        .ok_or_else(|| format!("a count of {value} is outside 0..{LARGEST_COUNT}"))
}
