//! Parses numbers that are declared the way a statement bounds them: `1 <= l <= r <= n`.

use super::Parser;
use super::arithmetic::bounds_between;
use super::cursor::Cursor;
use crate::base::error::Flaw;
use crate::input::format::expression::{BinaryOp, Expression};
use crate::input::format::syntax::{Bounds, Field, FieldKind};

const EXAMPLE: &str = "1 <= n <= 2e5";

/// Whether a `<=` or a `<` comes before the next description or condition.
pub fn is_at_inequality(cursor: &Cursor<'_>) -> bool {
    let texts = (0..).map_while(|distance| Some(cursor.ahead(distance)?.text));
    let mut own = texts.take_while(|text| !matches!(*text, ":" | ".." | "where"));
    let is_sign = |text| matches!(text, "<=" | "<");
    own.next().is_some_and(|first| !is_sign(first)) && own.any(is_sign)
}

impl Parser {
    /// The names become fields in the order in which they are written.
    pub(super) fn inequality(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Field>, Flaw> {
        let place = cursor.place();
        if cursor
            .after_names()
            .is_some_and(|next| next.starts_with('<'))
            && self.is_at_new_name(cursor)
        {
            return Err(cursor.expected("a lower bound first", EXAMPLE));
        }
        let low = self.scope.bound(cursor)?;
        // Each step is the names between two signs, and the least gap to whatever follows them.
        let (first_gap, mut steps) = (gap(cursor)?, Vec::<(Vec<(_, String)>, i128)>::new());
        while steps.is_empty()
            || (cursor
                .after_names()
                .is_some_and(|next| next.starts_with('<'))
                && self.is_at_new_name(cursor))
        {
            let earlier = steps.iter().flat_map(|(names, _)| names);
            let pending: Vec<&str> = earlier.map(|(_, name)| name.as_str()).collect();
            let names = self.new_names(cursor, &pending)?;
            if cursor.is_at("[") {
                return Err(
                    cursor.expected("an array to be given with its length", "a: [n] 1..1e9")
                );
            }
            steps.push((names, gap(cursor)?));
        }
        let Bounds { low, high, places } = bounds_between(place, low, self.scope.bound(cursor)?)?;
        let shifted = |end: &Expression, by: i128| match by {
            0 => end.clone(),
            _ => BinaryOp::Add.of(end.clone(), Expression::Constant(by)),
        };
        let mut gaps_above: i128 = steps.iter().map(|(_, gap)| gap).sum();
        let (mut low, mut fields) = (shifted(&low, first_gap), Vec::new());
        for (names, gap) in steps {
            let bounds = bounds_between(
                place,
                (low.clone(), places),
                (shifted(&high, -gaps_above), places),
            )?;
            let first = fields.len();
            for (place, name) in names {
                let field = Field::new(
                    self.next_id(),
                    place,
                    name,
                    FieldKind::Number(bounds.clone()),
                );
                self.scope.declare(&field);
                fields.push(field);
            }
            let values = fields[first..]
                .iter()
                .map(|field| Expression::Field(field.id));
            let largest = values.reduce(|one, other| BinaryOp::Max.of(one, other));
            low = shifted(&largest.unwrap_or(low), gap);
            gaps_above -= gap;
        }
        Ok(fields)
    }

    fn is_at_new_name(&self, cursor: &Cursor<'_>) -> bool {
        cursor
            .peek()
            .is_some_and(|token| token.text != "index" && self.scope.meaning(token.text).is_none())
    }
}

/// Takes a sign, and gives the least difference between its two sides.
fn gap(cursor: &mut Cursor<'_>) -> Result<i128, Flaw> {
    if cursor.take("<") {
        return Ok(1);
    }
    cursor.expect("<=", EXAMPLE).map(|()| 0)
}
