//! Arithmetic as a statement has it, and as a format spells it.

use self::Formula::{Apply, Named, Whole};
use self::Operation::*;

/// The values of an input are numbered in the order in which it has them.
pub type ValueId = usize;
/// The least and the greatest that something can be.
pub type Extremes = (i128, i128);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// Side by side: a product such as `2n`, or a list such as `l r`.
    Beside,
    /// Exact division.
    Ratio,
    /// Division that rounds down.
    Divide,
    Remainder,
    Power,
    /// `|x|`, which for a string is its length.
    Bars,
    LengthOf,
    Min,
    Max,
    Sum,
    SumOverTests,
    Tuple,
    /// The first and the last of `a_1, ..., a_n`.
    Series,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Formula {
    Whole(i128),
    Decimal(f64),
    /// With its subscripts.
    Named(String, Vec<Formula>),
    /// A name that has been found among the values of the input.
    Value(ValueId),
    /// In the innermost repetition, from 1.
    Position,
    Apply(Operation, Vec<Formula>),
}

/// The sign is one of `<`, `≤`, `=` and `≠`.
#[derive(Debug, Clone, PartialEq)]
pub struct Relation {
    pub left: Formula,
    pub sign: char,
    pub right: Formula,
}

impl Relation {
    pub fn new(left: Formula, sign: char, right: Formula) -> Self {
        match sign {
            '>' => Self::new(right, '<', left),
            '≥' => Self::new(right, '≤', left),
            _ => Self { left, sign, right },
        }
    }

    pub fn parts(&self) -> Vec<&Formula> {
        [self.left.parts(), self.right.parts()].concat()
    }

    pub fn last_value(&self) -> Option<ValueId> {
        self.left
            .values()
            .into_iter()
            .chain(self.right.values())
            .max()
    }
}

impl Operation {
    pub fn of(self, left: Formula, right: Formula) -> Formula {
        Apply(self, vec![left, right])
    }

    pub fn on(self, operand: Formula) -> Formula {
        Apply(self, vec![operand])
    }
}

impl Formula {
    /// `a_i`: any one of the values of this name.
    pub fn element(name: &str) -> Self {
        Named(name.to_owned(), vec![Named("i".to_owned(), Vec::new())])
    }

    /// The name without its subscripts.
    pub fn base(&self) -> Option<&str> {
        match self {
            Named(name, _) => Some(name),
            Apply(Series, ends) => ends.first()?.base(),
            _ => None,
        }
    }

    pub fn subscripts(&self) -> &[Self] {
        match self {
            Named(_, subscripts) => subscripts,
            _ => &[],
        }
    }

    /// The subscripts, with `11`, `1W` and `ij` taken as two.
    pub fn axes(&self) -> Vec<Self> {
        match self.subscripts() {
            &[Whole(both @ 11..=99)] => vec![Whole(both / 10), Whole(both % 10)],
            [Apply(Beside, both)] => both.clone(),
            [Named(both, inner)] if both.len() == 2 && both.is_ascii() => vec![
                Named(both[..1].to_owned(), Vec::new()),
                Named(both[1..].to_owned(), inner.clone()),
            ],
            subscripts => subscripts.to_vec(),
        }
    }

    /// The first index and the number of values from this one to `last`, along the first
    /// subscript or the last.
    pub fn extent_to(&self, last: &Self, is_down: bool) -> Option<(i128, Self)> {
        let has_axes = self.axes().len() > 1;
        let index = |end: &Self| {
            let axes = if has_axes {
                end.axes()
            } else {
                end.subscripts().to_vec()
            };
            if is_down {
                axes.first().cloned()
            } else {
                axes.last().cloned()
            }
        };
        let first = index(self)?.constant().filter(|first| first.abs() < 100)?;
        Some((first, index(last)?.plus(1 - first)))
    }

    /// The members of a list that has no commas, or of a tuple.
    pub fn members(&self) -> Vec<&Self> {
        match self {
            Apply(Beside | Tuple, members) => members.iter().flat_map(Self::members).collect(),
            _ => vec![self],
        }
    }

    /// Itself and all within it, subscripts aside.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        if let Apply(_, operands) = self {
            parts.extend(operands.iter().flat_map(Self::parts));
        }
        parts
    }

    pub fn values(&self) -> Vec<ValueId> {
        self.parts().into_iter().filter_map(Self::value).collect()
    }

    pub fn value(&self) -> Option<ValueId> {
        match self {
            Self::Value(id) => Some(*id),
            _ => None,
        }
    }

    /// Rewrites each part, the innermost first.
    pub fn rewritten(&self, rewrite: &mut impl FnMut(Self) -> Option<Self>) -> Option<Self> {
        let whole = match self {
            Apply(operation, operands) => {
                let operands = operands.iter().map(|operand| operand.rewritten(rewrite));
                Apply(*operation, operands.collect::<Option<_>>()?)
            }
            _ => self.clone(),
        };
        rewrite(whole)
    }

    pub fn constant(&self) -> Option<i128> {
        self.extremes(&|_| None)
            .filter(|(low, high)| low == high)
            .map(|(low, _)| low)
    }

    /// Whether it has no name in it. It may still be a decimal, or too large to calculate.
    pub fn is_fixed(&self) -> bool {
        let is_number = |part: &&Self| matches!(part, Whole(_) | Self::Decimal(_) | Apply(..));
        self.parts().iter().all(is_number)
    }

    /// As something that varies, plus a constant.
    pub fn offset(&self) -> (Option<&Self>, i128) {
        if let Some(constant) = self.constant() {
            return (None, constant);
        }
        if let Apply(operation @ (Add | Subtract), operands) = self
            && let Some(amount) = operands[1].constant()
        {
            let (varying, offset) = operands[0].offset();
            let amount = if *operation == Add {
                amount
            } else {
                amount.saturating_neg()
            };
            return (varying, offset.saturating_add(amount));
        }
        (Some(self), 0)
    }

    pub fn plus(&self, amount: i128) -> Self {
        let (varying, offset) = self.offset();
        match (varying.cloned(), offset.saturating_add(amount)) {
            (None, sum) => Whole(sum),
            (Some(varying), 0) => varying,
            (Some(varying), sum @ 1..) => Add.of(varying, Whole(sum)),
            (Some(varying), sum) => Subtract.of(varying, Whole(sum.saturating_neg())),
        }
    }

    /// Exact where each value is known exactly.
    pub fn extremes(&self, known: &dyn Fn(ValueId) -> Option<Extremes>) -> Option<Extremes> {
        let (operation, operands) = match self {
            Whole(value) => return Some((*value, *value)),
            Self::Value(id) => return known(*id),
            Apply(operation, operands) => (*operation, operands),
            _ => return None,
        };
        let (low, high) = operands.first()?.extremes(known)?;
        if operation == Bars {
            let (near, far) = (low.checked_abs()?, high.checked_abs()?);
            return Some((
                if low < 0 && high > 0 {
                    0
                } else {
                    near.min(far)
                },
                near.max(far),
            ));
        }
        let (least, most) = operands.get(1)?.extremes(known)?;
        let is_exact = low == high && least == most;
        let apply = |(a, b): (i128, i128)| match operation {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply | Beside => a.checked_mul(b),
            Divide if least > 0 => a.checked_div_euclid(b),
            Ratio if is_exact && a.checked_rem(b)? == 0 => a.checked_div(b),
            Remainder if is_exact => a.checked_rem_euclid(b),
            Power if low >= 0 => a.checked_pow(b.try_into().ok()?),
            Min => Some(a.min(b)),
            Max => Some(a.max(b)),
            _ => None,
        };
        let [a, b, c, d] = [(low, least), (low, most), (high, least), (high, most)].map(apply);
        Some((a?.min(b?).min(c?).min(d?), a?.max(b?).max(c?).max(d?)))
    }

    /// In the language of formats. `name` spells a value, and is told whether a sum is around it.
    pub fn spelled(&self, name: &dyn Fn(ValueId, bool) -> Option<String>) -> Option<String> {
        self.spelled_within(0, name)
    }

    fn spelled_within(
        &self,
        outer: u8,
        name: &dyn Fn(ValueId, bool) -> Option<String>,
    ) -> Option<String> {
        let (operation, operands) = match (self.constant(), self) {
            (Some(value @ ..0), _) if outer > 1 => return Some(format!("({})", numeral(value))),
            (Some(value), _) => return Some(numeral(value)),
            (_, Self::Value(id)) => return name(*id, false),
            (_, Self::Position) => return Some("index".to_owned()),
            (_, Apply(operation, operands)) => (*operation, operands),
            _ => return None,
        };
        let operand = |index: usize, level| operands.get(index)?.spelled_within(level, name);
        let (level, sign) = match operation {
            Add => (1, '+'),
            Subtract => (1, '-'),
            Multiply | Beside => (2, '*'),
            Divide => (2, '/'),
            Remainder => (2, '%'),
            Power => (3, '^'),
            Bars => return Some(format!("abs({})", operand(0, 0)?)),
            Min => return Some(format!("min({}, {})", operand(0, 0)?, operand(1, 0)?)),
            Max => return Some(format!("max({}, {})", operand(0, 0)?, operand(1, 0)?)),
            Sum | SumOverTests => {
                return Some(format!(
                    "sum({})",
                    operands[0].spelled(&|id, _| name(id, true))?
                ));
            }
            Ratio | LengthOf | Tuple | Series => return None,
        };
        let left = operand(0, level + u8::from(operation == Power))?;
        let left = if operation == Subtract && left == "0" {
            ""
        } else {
            &left
        };
        let text = format!("{left}{sign}{}", operand(1, level + 1)?);
        Some(if level < outer {
            format!("({text})")
        } else {
            text
        })
    }
}

/// `1000`, `200_000` or `1e9`.
fn numeral(value: i128) -> String {
    let plain = value.to_string();
    let start = plain.trim_end_matches('0');
    match (value.unsigned_abs(), plain.len() - start.len()) {
        (..10_000, _) => plain,
        (_, zeros @ 6..) if start.trim_start_matches('-').len() == 1 => format!("{start}e{zeros}"),
        (size, _) => {
            let sign = if value < 0 { "-" } else { "" };
            format!(
                "{sign}{}",
                crate::base::units::grouped(size).replace(',', "_")
            )
        }
    }
}
