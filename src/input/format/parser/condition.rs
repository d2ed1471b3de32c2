//! Parses what follows `where`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::cursor::Cursor;
use super::scope::{Meaning, Scope};
use crate::base::error::Flaw;
use crate::input::format::expression::{BinaryOp, Constraint, Expression, code};
use crate::input::format::total::Function;

const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    (">=", &[Equal, Greater]),
];

impl Scope {
    /// `distinct` and `sorted` give no condition, since their totals enforce them.
    pub fn conditions(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Constraint>, Flaw> {
        let mut conditions = Vec::new();
        loop {
            if cursor.is_at("distinct") {
                self.rule(cursor, Function::Distinct)?;
            } else if cursor.is_at("sorted") {
                self.rule(cursor, Function::Sorted)?;
            } else if let Some(bound) = self.bound_on_sum(cursor)? {
                conditions.push(bound);
            } else {
                let condition = self.alternatives(cursor)?;
                self.note_limits(&condition);
                conditions.push(condition);
            }
            if cursor.is_at("or") && !cursor.at_name() {
                return Err(cursor
                    .place()
                    .flaw("`or` can only join comparisons of values"));
            }
            if !cursor.take_keyword("and") {
                return Ok(conditions);
            }
        }
    }

    /// One if comparisons joined by `and` and `or` hold, and otherwise zero.
    pub fn predicate(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let mut all = self.alternatives(cursor)?.truth();
        while cursor.take("and") {
            all = BinaryOp::Min.of(all, self.alternatives(cursor)?.truth());
        }
        Ok(all)
    }

    /// One side of a comparison, and whether it is text. Text is represented by its code.
    pub fn operand(&mut self, cursor: &mut Cursor<'_>) -> Result<(Expression, bool), Flaw> {
        if let Some(text) = cursor.take_quoted() {
            return Ok((Expression::Constant(code(text.as_bytes())), true));
        }
        if let Some(token) = cursor.peek().filter(|token| self.is_text(token.text))
            && let meaning @ (Meaning::Text(id) | Meaning::Word(id) | Meaning::Grid(id)) =
                self.mention(token, false)?
        {
            cursor.advance();
            if matches!(meaning, Meaning::Text(_)) && cursor.take("[") {
                let position = self.expression(cursor)?;
                cursor.expect("]", "s[1] == \"a\"")?;
                return Ok((Expression::Character(id, Box::new(position)), true));
            }
            return Ok((Expression::Text(id), true));
        }
        Ok((self.expression(cursor)?, false))
    }

    /// Comparisons joined by `or`, which binds them more tightly than `and` does.
    fn alternatives(&mut self, cursor: &mut Cursor<'_>) -> Result<Constraint, Flaw> {
        let start = cursor.offset();
        let mut condition = self.comparison(cursor)?;
        while cursor.take_keyword("or") {
            let either = BinaryOp::Max.of(condition.truth(), self.comparison(cursor)?.truth());
            condition = Constraint {
                spelling: cursor.spelling_since(start).to_owned(),
                sum: None,
                left: either,
                allowed: &[Equal],
                right: Expression::Constant(1),
            };
        }
        Ok(condition)
    }

    fn comparison(&mut self, cursor: &mut Cursor<'_>) -> Result<Constraint, Flaw> {
        let (start, place) = (cursor.offset(), cursor.place());
        // `prime` is an ordinary name unless a bracket follows it.
        if cursor.is_at("prime") && cursor.ahead(1).is_some_and(|next| next.text == "(") {
            cursor.expect("prime (", "prime(p)")?;
            let left = Expression::Prime(Box::new(self.expression(cursor)?));
            cursor.expect(")", "prime(p)")?;
            return Ok(Constraint {
                spelling: cursor.spelling_since(start).to_owned(),
                sum: None,
                left,
                allowed: &[Equal],
                right: Expression::Constant(1),
            });
        }
        let (left, is_text) = self.operand(cursor)?;
        let comparison = COMPARISONS.iter().find(|(symbol, _)| cursor.take(symbol));
        let missing = || cursor.expected("a comparison", "where v != u");
        let &(symbol, allowed) = comparison.ok_or_else(missing)?;
        let (right, is_right_text) = self.operand(cursor)?;
        if is_text != is_right_text || (is_text && !matches!(symbol, "==" | "!=")) {
            return Err(place.flaw(
                "text compares only with text, by `==` or `!=`; the length of a string is `len(s)`",
            ));
        }
        Ok(Constraint {
            spelling: cursor.spelling_since(start).to_owned(),
            sum: None,
            left,
            allowed,
            right,
        })
    }

    /// `sum(n) <= 2e5`, where `n` has one value here. It bounds the sum over the whole input.
    fn bound_on_sum(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Constraint>, Flaw> {
        let (start, mut ahead) = (cursor.offset(), cursor.clone());
        if !ahead.take("sum") {
            return Ok(None);
        }
        let example = "sum(n) <= 2e5";
        ahead.expect("(", example)?;
        let Some(left) = self.single_valued(&mut ahead)? else {
            return Ok(None);
        };
        *cursor = ahead;
        cursor.expect(")", example)?;
        if !cursor.take("<=") {
            let mut flaw = cursor.expected("`<=`", example);
            flaw.cause += "; put any other condition on a `where` line after the `repeat`";
            return Err(flaw);
        }
        let right = self.expression(cursor)?;
        self.sums += 1;
        Ok(Some(Constraint {
            spelling: cursor.spelling_since(start).to_owned(),
            sum: Some(self.sums - 1),
            left,
            allowed: &[Less, Equal],
            right,
        }))
    }

    /// Tells a total what it is compared with, so that the generator can aim at that.
    fn note_limits(&mut self, condition: &Constraint) {
        for (own, allowed, other) in [
            (&condition.left, condition.allowed, &condition.right),
            (
                &condition.right,
                mirrored(condition.allowed),
                &condition.left,
            ),
        ] {
            if let &Expression::Total(id) = own
                && self.is_settled(other, self.totals[id].holder)
                && !other.uses_index()
            {
                self.totals[id].limits.push((allowed, other.clone()));
            }
        }
    }
}

impl Constraint {
    fn truth(self) -> Expression {
        BinaryOp::Compare(self.allowed).of(self.left, self.right)
    }
}

/// The same comparison with its sides exchanged.
pub fn mirrored(allowed: &'static [Ordering]) -> &'static [Ordering] {
    let reversed = || allowed.iter().rev().map(|order| order.reverse());
    let mut all = COMPARISONS.iter().map(|&(_, other)| other);
    all.find(|other| reversed().eq(other.iter().copied()))
        .unwrap_or(allowed)
}
