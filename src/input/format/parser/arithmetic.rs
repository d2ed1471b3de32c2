//! Parses expressions, ranges and conditions, and resolves the names in them.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::cursor::Cursor;
use crate::error::Flaw;
use crate::input::format::expression::{Condition, Expression, Operator, checked_count};
use crate::input::format::lexer::Class;
use crate::input::format::syntax::{Bounds, FieldId};

const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    (">=", &[Greater, Equal]),
];
/// The operators that group to the left, the loosest first.
const PRECEDENCE: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];

/// What an expression can do with a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Integer(FieldId),
    Text(FieldId),
    Other,
}

/// The names that are visible at a point of the format.
#[derive(Default)]
pub struct Scope {
    pub names: Vec<(String, Meaning)>,
    pub has_index: bool,
}

impl Scope {
    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        let entry = self.names.iter().find(|(known, _)| known == name);
        entry.map(|&(_, meaning)| meaning)
    }

    pub fn count(&self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let place = cursor.place();
        let count = self.expression(cursor)?;
        if let Some(value) = count.constant() {
            checked_count(value).map_err(|cause| place.flaw(cause))?;
        }
        Ok(count)
    }

    pub fn bounds(&self, cursor: &mut Cursor<'_>) -> Result<Bounds, Flaw> {
        let place = cursor.place();
        let (low, low_places) = self.bound(cursor)?;
        cursor.expect("..", "1..n")?;
        let (high, high_places) = self.bound(cursor)?;
        let places = low_places.max(high_places);
        let scaled = |end, own_places: u8| match places - own_places {
            0 => end,
            missing => {
                Operator::Multiply.of(end, Expression::Constant(10_i128.pow(missing.into())))
            }
        };
        let (low, high) = (scaled(low, low_places), scaled(high, high_places));
        let ends = [low.constant(), high.constant()];
        if ends
            .iter()
            .flatten()
            .any(|&end| i64::try_from(end).is_err())
        {
            return Err(place.flaw(
                "a bound must fit in 64 signed bits; describe a longer number as a string of \"0-9\"",
            ));
        }
        if matches!(ends, [Some(low), Some(high)] if low > high) {
            return Err(place.flaw("this range is empty; put the lower bound first"));
        }
        Ok(Bounds { low, high, places })
    }

    pub fn whole_bounds(&self, cursor: &mut Cursor<'_>) -> Result<Bounds, Flaw> {
        let place = cursor.place();
        match self.bounds(cursor)? {
            bounds @ Bounds { places: 0, .. } => Ok(bounds),
            _ => Err(place.flaw("this range must be of whole numbers; drop the decimals")),
        }
    }

    /// `sums` counts the running totals so far.
    pub fn condition(&self, cursor: &mut Cursor<'_>, sums: &mut usize) -> Result<Condition, Flaw> {
        let start = cursor.offset();
        let (sum, left, allowed) = if cursor.take("sum") {
            let example = "sum(n) <= 2e5";
            cursor.expect("(", example)?;
            let term = self.expression(cursor)?;
            cursor.expect(") <=", example)?;
            *sums += 1;
            (Some(*sums - 1), term, &[Less, Equal][..])
        } else {
            let left = self.expression(cursor)?;
            let comparison = COMPARISONS.iter().find(|(symbol, _)| cursor.take(symbol));
            let missing = || cursor.expected("a comparison", "where v != u");
            (None, left, comparison.ok_or_else(missing)?.1)
        };
        let right = self.expression(cursor)?;
        Ok(Condition {
            spelling: cursor.spelling_since(start).to_owned(),
            sum,
            left,
            allowed,
            right,
        })
    }

    /// One end of a range, with its decimal places.
    fn bound(&self, cursor: &mut Cursor<'_>) -> Result<(Expression, u8), Flaw> {
        let signed = cursor.peek().is_some_and(|token| token.text == "-");
        match cursor.ahead(signed.into()).map(|token| token.class) {
            Some(Class::Number { value, places }) if places > 0 => {
                let value = if cursor.take("-") { -value } else { value };
                cursor.advance();
                Ok((Expression::Constant(value), places))
            }
            _ => Ok((self.expression(cursor)?, 0)),
        }
    }

    pub fn expression(&self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let place = cursor.place();
        let expression = self.chain(cursor, 0)?;
        let is_fixed = expression.fields().is_empty() && !expression.uses_index();
        if is_fixed && expression.constant().is_none() {
            return Err(place.flaw("this overflows, divides by zero or has a negative power"));
        }
        Ok(expression)
    }

    fn chain(&self, cursor: &mut Cursor<'_>, tier: usize) -> Result<Expression, Flaw> {
        let Some(operators) = PRECEDENCE.get(tier) else {
            return self.factor(cursor);
        };
        let mut left = self.chain(cursor, tier + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(symbol, _)| cursor.take(symbol)) {
            left = operator.of(left, self.chain(cursor, tier + 1)?);
        }
        Ok(left)
    }

    fn factor(&self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        if cursor.take("-") {
            return Ok(Operator::Subtract.of(Expression::Constant(0), self.factor(cursor)?));
        }
        let base = self.atom(cursor)?;
        if cursor.take("^") {
            return Ok(Operator::Power.of(base, self.factor(cursor)?));
        }
        Ok(base)
    }

    fn atom(&self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let starts_atom =
            |class, text| !matches!(class, Class::Symbol | Class::Quoted) || text == "(";
        let Some(token) = cursor.peek().filter(|t| starts_atom(t.class, t.text)) else {
            return Err(cursor.expected("a number or a name", "1..n"));
        };
        cursor.advance();
        let refuse = |cause: &str| Err(token.place.flaw(cause));
        match (token.class, token.text) {
            (Class::Number { value, places: 0 }, _) => Ok(Expression::Constant(value)),
            (Class::Number { .. }, _) => {
                refuse("a decimal can only be a whole bound, as in `0.00..9.99`")
            }
            (_, "(") => {
                let inner = self.expression(cursor)?;
                cursor.expect(")", "(n+1)/2")?;
                Ok(inner)
            }
            (_, "min") => self.extreme(cursor, Operator::Min),
            (_, "max") => self.extreme(cursor, Operator::Max),
            (_, "len") => self.length(cursor),
            (_, "sum") => refuse("`sum` can only open a condition, as in `where sum(n) <= 2e5`"),
            (_, "index") if self.has_index => Ok(Expression::Index),
            (_, "index") => refuse("`index` has a value only in an array or a `repeat`"),
            (_, name) => match self.meaning(name) {
                Some(Meaning::Integer(id)) => Ok(Expression::Field(id)),
                Some(Meaning::Text(_)) => refuse(&format!(
                    "`{name}` is a string; its length is `len({name})`"
                )),
                Some(Meaning::Other) => refuse(&format!(
                    "`{name}` is not a single whole number, so arithmetic cannot use it"
                )),
                None => refuse(&format!(
                    "`{name}` is not known here; name it earlier, in this block or one around it"
                )),
            },
        }
    }

    fn extreme(&self, cursor: &mut Cursor<'_>, operator: Operator) -> Result<Expression, Flaw> {
        let example = "min(n, 100)";
        cursor.expect("(", example)?;
        let mut extreme = self.expression(cursor)?;
        cursor.expect(",", example)?;
        loop {
            extreme = operator.of(extreme, self.expression(cursor)?);
            if !cursor.take(",") {
                return cursor.expect(")", example).map(|()| extreme);
            }
        }
    }

    fn length(&self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        cursor.expect("(", "len(s)")?;
        let Some(Meaning::Text(id)) = cursor.peek().and_then(|name| self.meaning(name.text)) else {
            return Err(cursor.expected("the name of an earlier string", "len(s)"));
        };
        cursor.advance();
        cursor.expect(")", "len(s)")?;
        Ok(Expression::Field(id))
    }
}
