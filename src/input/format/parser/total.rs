//! Parses `sum`, `count`, `min`, `max`, `distinct` and `sorted` over many values.

use std::cmp::Ordering::Equal;

use super::cursor::Cursor;
use super::scope::{Meaning, Mention, Scope, Standing};
use crate::base::error::Flaw;
use crate::input::format::expression::{BinaryOp, Expression, code};
use crate::input::format::ids::FieldId;
use crate::input::format::lexer::{FormatToken, TokenClass};
use crate::input::format::total::{Function, Subject, Term, Total};

const EXAMPLE: &str = "where sum(a) <= 1e9";

/// A term, and the holder of the values that it goes through.
type Held = (Term, FieldId);

impl Scope {
    /// The name of the function, `opening`, has been taken.
    pub fn total(
        &mut self,
        cursor: &mut Cursor<'_>,
        opening: FormatToken<'_>,
        function: Function,
    ) -> Result<Expression, Flaw> {
        cursor.expect("(", EXAMPLE)?;
        let term = self.term(cursor, opening, |scope, cursor| {
            Ok(vec![match function {
                Function::Count if cursor.ahead(1).is_some_and(|token| token.text == ")") => {
                    scope.occurrence(cursor)?
                }
                Function::Count => scope.predicate(cursor)?,
                _ => scope.expression(cursor)?,
            }])
        })?;
        cursor.expect(")", EXAMPLE)?;
        self.add_total(function, cursor.spelling_since(opening.offset), vec![term]);
        Ok(Expression::Total(self.totals.len() - 1))
    }

    /// `distinct(x, y | u, v)` or `sorted(x)`.
    pub fn rule(&mut self, cursor: &mut Cursor<'_>, function: Function) -> Result<(), Flaw> {
        let example = "where distinct(x, y)";
        let opening = cursor
            .peek()
            .ok_or_else(|| cursor.expected("a condition", example))?;
        cursor.advance();
        cursor.expect("(", example)?;
        let is_distinct = function == Function::Distinct;
        let mut terms = Vec::new();
        while terms.is_empty() || (is_distinct && cursor.take("|")) {
            terms.push(self.term(cursor, opening, |scope, cursor| {
                if !is_distinct {
                    return Ok(vec![scope.expression(cursor)?]);
                }
                let mut parts = Vec::new();
                while parts.is_empty() || cursor.take(",") {
                    parts.push(scope.operand(cursor)?.0);
                }
                Ok(parts)
            })?);
        }
        cursor.expect(")", example)?;
        self.add_total(function, cursor.spelling_since(opening.offset), terms);
        Ok(())
    }

    /// The expression that comes next, unless it goes through many values.
    pub fn single_valued(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Expression>, Flaw> {
        let totals = self.totals.len();
        let (expression, mentions) = self.with_mentions(|scope| scope.expression(cursor))?;
        if subject(&mentions).is_some() {
            self.totals.truncate(totals);
            return Ok(None);
        }
        Ok(Some(expression))
    }

    /// Whether an expression has its final value before a field starts.
    pub fn is_settled(&self, expression: &Expression, before: FieldId) -> bool {
        expression.parts().into_iter().all(|part| match *part {
            Expression::Field(id)
            | Expression::Text(id)
            | Expression::Element(id, _)
            | Expression::Character(id, _) => id < before,
            Expression::Total(id) => self.totals[id].terms[0].subject.field() < before,
            _ => true,
        })
    }

    /// What `count(x)` or `count("pop")` adds each time that the field occurs.
    fn occurrence(&mut self, cursor: &mut Cursor<'_>) -> Result<Expression, Flaw> {
        let is_name =
            |token: &FormatToken<'_>| matches!(token.class, TokenClass::Word | TokenClass::Quoted);
        let missing = || cursor.expected("a name or a comparison", "count(a > 0)");
        let token = cursor.peek().filter(is_name).ok_or_else(missing)?;
        let meaning = self.mention(token, false)?;
        if let (Some(word), Meaning::Word(id)) = (cursor.take_quoted(), meaning) {
            let word = Expression::Constant(code(word.as_bytes()));
            return Ok(BinaryOp::Compare(&[Equal]).of(Expression::Text(id), word));
        }
        cursor.advance();
        Ok(Expression::Constant(1))
    }

    fn term(
        &mut self,
        cursor: &mut Cursor<'_>,
        opening: FormatToken<'_>,
        parse: impl FnOnce(&mut Self, &mut Cursor<'_>) -> Result<Vec<Expression>, Flaw>,
    ) -> Result<Held, Flaw> {
        let (parts, mentions) = self.with_mentions(|scope| parse(scope, cursor))?;
        let refuse = |why: &str| Err(opening.place.flaw(format!("`{}` {why}", opening.text)));
        let Some((subject, holder)) = subject(&mentions) else {
            return refuse(
                "needs many values here: an array, a string, or a name from a `repeat` that has ended. Put the condition on a `where` line after the `repeat`",
            );
        };
        let is_foreign =
            |m: &Mention| matches!(m.standing, Standing::HeldBy(other) if other != holder);
        if mentions.iter().any(is_foreign) {
            return refuse("cannot pair the values of two different blocks");
        }
        let is_unfinished = |part: &&Expression| {
            matches!(part, Expression::Total(_)) && !self.is_settled(part, holder)
        };
        let is_too_early = |part: &Expression| {
            !self.is_settled(part, subject.field() + 1) || part.parts().iter().any(is_unfinished)
        };
        if parts.iter().any(is_too_early) {
            return refuse("can only use what comes before the values that it goes through");
        }
        let is_own_character = |part: &&Expression| matches!(part, Expression::Character(id, _) if *id == subject.field());
        let places = |part: &Expression| {
            part.uses_index()
                || part.parts().iter().any(is_own_character)
                || part.fields().contains(&subject.field())
        };
        if matches!(subject, Subject::Letter(_)) && parts.iter().any(places) {
            return refuse("sees characters one by one, without `index`, `s[i]` or their length");
        }
        // An array with a total is generated one element at a time, so its `distinct` must become a
        // total too.
        let distinct = Meaning::Array {
            id: subject.field(),
            distinct: true,
        };
        if mentions.iter().any(|mention| mention.meaning == distinct) {
            let parts = vec![Expression::Element(
                subject.field(),
                Box::new(Expression::Index),
            )];
            let own = (Term { subject, parts }, subject.field());
            self.add_total(Function::Distinct, "distinct", vec![own]);
        }
        Ok((Term { subject, parts }, holder))
    }

    fn with_mentions<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Flaw>,
    ) -> Result<(T, Vec<Mention>), Flaw> {
        let outer = self.mentions.replace(Vec::new());
        let parsed = parse(self);
        let mentions = std::mem::replace(&mut self.mentions, outer);
        Ok((parsed?, mentions.unwrap_or_default()))
    }

    fn add_total(&mut self, function: Function, spelling: &str, terms: Vec<Held>) {
        let holder = terms.iter().map(|&(_, holder)| holder).min();
        self.totals.push(Total {
            function,
            spelling: spelling.to_owned(),
            holder: holder.unwrap_or_default(),
            terms: terms.into_iter().map(|(term, _)| term).collect(),
            limits: Vec::new(),
        });
    }
}

/// What a total iterates over: the last-declared name that has many values, or else the characters
/// of a string. Also gives the id of what contains them.
fn subject(mentions: &[Mention]) -> Option<(Subject, FieldId)> {
    let many = mentions.iter().filter_map(|mention| {
        let holder = match mention.standing {
            Standing::HeldBy(holder) => Some(holder),
            _ => None,
        };
        Some(match mention.meaning {
            Meaning::Array { id, .. } => (Subject::Element(id), holder.unwrap_or(id)),
            Meaning::Grid(id) => (Subject::Letter(id), holder.unwrap_or(id)),
            Meaning::Integer(id) => (Subject::Number(id), holder?),
            Meaning::Text(id) if mention.is_length => (Subject::Number(id), holder?),
            Meaning::Text(id) | Meaning::Word(id) => (Subject::Text(id), holder?),
            Meaning::Decimal => return None,
        })
    });
    let characters = mentions.iter().find_map(|mention| match mention.meaning {
        Meaning::Text(id) if !mention.is_length => Some((Subject::Letter(id), id)),
        _ => None,
    });
    let order =
        |&(subject, _): &(Subject, _)| (subject.field(), matches!(subject, Subject::Text(_)));
    many.max_by_key(order).or(characters)
}
