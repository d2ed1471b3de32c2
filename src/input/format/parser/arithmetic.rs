//! Parses expressions, ranges and counts.

use super::cursor::Cursor;
use super::scope::{Meaning, Scope};
use crate::base::error::Flaw;
use crate::input::format::expression::{BinaryOp, Expression, checked_count};
use crate::input::format::lexer::{FormatToken, TokenClass};
use crate::input::format::syntax::{Bounds, FormatPlace, Length};
use crate::input::format::total::Function;

/// The operators that group to the left, the loosest first.
const PRECEDENCE: [&[(&str, BinaryOp)]; 2] = [
    &[("+", BinaryOp::Add), ("-", BinaryOp::Subtract)],
    &[
        ("*", BinaryOp::Multiply),
        ("/", BinaryOp::Divide),
        ("%", BinaryOp::Remainder),
    ],
];

/// `abs(x)` becomes `max(x, -x)`, so nested calls double in size. This limits the size of `x`.
const LARGEST_ABSOLUTE: usize = 400;

impl Scope {
    pub fn count(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let place = cursor.place();
        let count = self.expression(cursor)?;
        if let Some(value) = count.constant() {
            checked_count(value).map_err(|cause| place.flaw(cause))?;
        }
        Ok(count)
    }

    pub fn bounds(&mut self, cursor: &mut Cursor<'_>) -> Result<Bounds, Flaw> {
        let place = cursor.place();
        let low = self.bound(cursor)?;
        cursor.expect("..", "1..n")?;
        bounds_between(place, low, self.bound(cursor)?)
    }

    pub fn whole_bounds(&mut self, cursor: &mut Cursor<'_>) -> Result<Bounds, Flaw> {
        let place = cursor.place();
        match self.bounds(cursor)? {
            bounds @ Bounds { places: 0, .. } => Ok(bounds),
            _ => Err(place.flaw("this range must be of whole numbers; drop the decimals")),
        }
    }

    /// A count, or a range if there is one before the token `end`.
    pub fn length(&mut self, cursor: &mut Cursor<'_>, end: &str) -> Result<Length, Flaw> {
        let mut depth = 0;
        let is_inside = |token: &FormatToken<'_>| {
            let is_inside = depth > 0 || token.text != end;
            depth += i32::from(token.text == "[") - i32::from(token.text == "]");
            is_inside
        };
        let tokens = (0..).map_while(|distance| cursor.ahead(distance));
        match tokens.take_while(is_inside).any(|token| token.text == "..") {
            true => self.whole_bounds(cursor).map(Length::Within),
            false => self.count(cursor).map(Length::Exactly),
        }
    }

    /// One end of a range, with its decimal places.
    pub fn bound(&mut self, cursor: &mut Cursor<'_>) -> Result<(Expression, u8), Flaw> {
        let signed = cursor.peek().is_some_and(|token| token.text == "-");
        match cursor.ahead(signed.into()).map(|token| token.class) {
            Some(TokenClass::Number { value, places }) if places > 0 => {
                let value = if cursor.take("-") { -value } else { value };
                cursor.advance();
                Ok((Expression::Constant(value), places))
            }
            _ => Ok((self.expression(cursor)?, 0)),
        }
    }

    pub fn expression(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let place = cursor.place();
        let expression = self.chain(cursor, 0)?;
        let is_fixed = (expression.parts().iter())
            .all(|part| matches!(part, Expression::Constant(_) | Expression::Binary(..)));
        if is_fixed && expression.constant().is_none() {
            return Err(place.flaw("this overflows, divides by zero or has a negative power"));
        }
        Ok(expression)
    }

    fn chain(&mut self, cursor: &mut Cursor<'_>, tier: usize) -> Result<Expression, Flaw> {
        let Some(operators) = PRECEDENCE.get(tier) else {
            return self.factor(cursor);
        };
        let mut left = self.chain(cursor, tier + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(symbol, _)| cursor.take(symbol)) {
            left = operator.of(left, self.chain(cursor, tier + 1)?);
        }
        Ok(left)
    }

    fn factor(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        if cursor.take("-") {
            return Ok(BinaryOp::Subtract.of(Expression::Constant(0), self.factor(cursor)?));
        }
        let base = self.atom(cursor)?;
        if cursor.take("^") {
            return Ok(BinaryOp::Power.of(base, self.factor(cursor)?));
        }
        Ok(base)
    }

    fn atom(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let starts_atom =
            |class, text| !matches!(class, TokenClass::Symbol | TokenClass::Quoted) || text == "(";
        let Some(token) = cursor.peek().filter(|t| starts_atom(t.class, t.text)) else {
            return Err(cursor.expected("a number or a name", "1..n"));
        };
        cursor.advance();
        let refuse = |cause: &str| Err(token.place.flaw(cause));
        match (token.class, token.text) {
            (TokenClass::Number { value, places: 0 }, _) => Ok(Expression::Constant(value)),
            (TokenClass::Number { .. }, _) => {
                refuse("a decimal can only be a whole bound, as in `0.00..9.99`")
            }
            (_, "(") => {
                let inner = self.expression(cursor)?;
                cursor.expect(")", "(n+1)/2")?;
                Ok(inner)
            }
            (_, "min" | "max") if has_several_arguments(cursor) => {
                let operator = if token.text == "min" {
                    BinaryOp::Min
                } else {
                    BinaryOp::Max
                };
                self.extreme(cursor, operator)
            }
            (_, "min") => self.total(cursor, token, Function::Min),
            (_, "max") => self.total(cursor, token, Function::Max),
            (_, "sum") => self.total(cursor, token, Function::Sum),
            (_, "count") if cursor.is_at("(") => self.total(cursor, token, Function::Count),
            (_, "abs") if cursor.is_at("(") => {
                let value = self.atom(cursor)?;
                if value.parts().len() > LARGEST_ABSOLUTE {
                    return refuse("this is too long for `abs`; nest it less deeply");
                }
                let negated = BinaryOp::Subtract.of(Expression::Constant(0), value.clone());
                Ok(BinaryOp::Max.of(value, negated))
            }
            (_, "len") => self.length_of_string(cursor),
            (_, "index") if self.has_index || self.mentions.is_some() => Ok(Expression::Index),
            (_, "index") => refuse("`index` has a value only in an array or a `repeat`"),
            _ => self.named(cursor, token),
        }
    }

    fn named(
        &mut self,
        cursor: &mut Cursor<'_>,
        token: FormatToken<'_>,
    ) -> Result<Expression, Flaw> {
        let name = token.text;
        let refuse = |cause: String| Err(token.place.flaw(cause));
        if let Some(Meaning::Array { id, .. }) = self.meaning(name)
            && cursor.take("[")
        {
            let position = self.expression(cursor)?;
            cursor.expect("]", "a[index]")?;
            return Ok(Expression::Element(id, Box::new(position)));
        }
        match self.mention(token, false)? {
            Meaning::Integer(id) => Ok(Expression::Field(id)),
            Meaning::Array { id, .. } if self.mentions.is_some() => {
                Ok(Expression::Element(id, Box::new(Expression::Index)))
            }
            Meaning::Text(_) => {
                refuse(format!("`{name}` is a string; its length is `len({name})`"))
            }
            Meaning::Array { .. } => refuse(format!(
                "`{name}` is not a single whole number; write `{name}[index]`, or a total such as `sum({name})`"
            )),
            _ => refuse(format!(
                "`{name}` is not a single whole number, so arithmetic cannot use it"
            )),
        }
    }

    fn extreme(&mut self, cursor: &mut Cursor<'_>, operator: BinaryOp) -> Result<Expression, Flaw> {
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

    fn length_of_string(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        cursor.expect("(", "len(s)")?;
        let meaning = cursor.peek().and_then(|name| self.mention(name, true).ok());
        let Some(Meaning::Text(id)) = meaning else {
            return Err(cursor.expected("the name of an earlier string", "len(s)"));
        };
        cursor.advance();
        cursor.expect(")", "len(s)")?;
        Ok(Expression::Field(id))
    }
}

/// Whether the brackets that open here hold a comma of their own.
fn has_several_arguments(cursor: &Cursor<'_>) -> bool {
    let mut depth = 0;
    for token in (0..).map_while(|distance| cursor.ahead(distance)) {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 || (depth == 1 && token.text == ",") {
            return depth == 1;
        }
    }
    false
}

/// A range from its two ends, each with its decimal places.
pub fn bounds_between(
    place: FormatPlace,
    (low, low_places): (Expression, u8),
    (high, high_places): (Expression, u8),
) -> Result<Bounds, Flaw> {
    let places = low_places.max(high_places);
    let scaled = |end, own_places: u8| match places - own_places {
        0 => end,
        missing => BinaryOp::Multiply.of(end, Expression::Constant(10_i128.pow(missing.into()))),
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
