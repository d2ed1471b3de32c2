//! Parses a line of values: their names, and the conditions that follow them.

use super::Parser;
use super::cursor::Cursor;
use super::inequality::is_at_inequality;
use crate::base::error::Flaw;
use crate::input::format::expression::Expression;
use crate::input::format::lexer::TokenClass;
use crate::input::format::syntax::{Field, FieldKind, FormatPlace};

/// Keywords that cannot be names, since they may appear in the same places.
const RESERVED: [&str; 10] = [
    "distinct",
    "grid",
    "index",
    "len",
    "max",
    "min",
    "permutation",
    "sorted",
    "string",
    "sum",
];

impl Parser {
    /// The fields up to the end of the line. A comma may stand between two descriptions.
    pub(super) fn fields(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Field>, Flaw> {
        let mut fields = Vec::new();
        while let Some(token) = cursor.peek() {
            let mut group = if token.class == TokenClass::Quoted {
                let word = self.field(cursor, token.place, token.text.to_owned())?;
                self.scope.declare(&word);
                vec![word]
            } else if is_at_inequality(cursor) {
                self.inequality(cursor)?
            } else {
                self.named_fields(cursor)?
            };
            self.conditions(cursor, &mut group)?;
            fields.append(&mut group);
            let comma = cursor.offset();
            if cursor.take(",")
                && let Some(next) = cursor.peek().filter(|next| next.offset == comma + 1)
                && next.text.len() == 3
                && next.text.starts_with('0')
            {
                return Err(next
                    .place
                    .flaw("a number has no commas; write it like 200_000 or 2e5"));
            }
        }
        Ok(fields)
    }

    /// `n: 1..9`, or `n, m: 1..9` for several values with one description.
    fn named_fields(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Field>, Flaw> {
        if cursor.is_at("<=") || cursor.is_at("<") {
            return Err(cursor.place().flaw(
                "an inequality declares new values, as in `1 <= k <= n`; put a comma before one that starts with a minus",
            ));
        }
        if !cursor.at_name() {
            return Err(cursor.expected("a name and a colon", "n: 1..100"));
        }
        let names = self.new_names(cursor, &[])?;
        cursor.advance();
        let (description, mut group) = (cursor.clone(), Vec::new());
        for (place, name) in names {
            *cursor = description.clone();
            let field = self.field(cursor, place, name)?;
            self.scope.declare(&field);
            group.push(field);
        }
        Ok(group)
    }

    /// Takes `n` or `n, m`. The `pending` names are taken, though not yet declared.
    pub(super) fn new_names(
        &self,
        cursor: &mut Cursor<'_>,
        pending: &[&str],
    ) -> Result<Vec<(FormatPlace, String)>, Flaw> {
        let mut names: Vec<(FormatPlace, String)> = Vec::new();
        while names.is_empty() || cursor.take(",") {
            let (place, name) = (cursor.place(), self.new_name(cursor)?);
            if pending.contains(&name.as_str()) || names.iter().any(|(_, other)| *other == name) {
                return Err(place.flaw(format!("`{name}` stands here twice; choose another name")));
            }
            names.push((place, name));
        }
        Ok(names)
    }

    /// Takes the conditions after fields that share a description. Each goes to the first field
    /// after which it can be checked.
    pub(super) fn conditions(
        &mut self,
        cursor: &mut Cursor<'_>,
        group: &mut [Field],
    ) -> Result<(), Flaw> {
        let place = cursor.place();
        if !cursor.take_keyword("where") {
            return Ok(());
        }
        let is_bare = |field: &&Field| {
            matches!(field.kind, FieldKind::Array(_))
                && cursor.is_at(&field.name)
                && cursor.ahead(1).is_none_or(|token| token.text != "[")
        };
        if let Some(array) = group.iter().find(is_bare) {
            return Err(place.flaw(format!(
                "only a whole number or a string can be compared; for an array write a total, as in `count({} > 1) == 0`",
                array.name
            )));
        }
        for condition in self.scope.conditions(cursor)? {
            let is_on_content = |part: &&Expression| {
                matches!(
                    part,
                    Expression::Text(_) | Expression::Character(..) | Expression::Total(_)
                ) && condition.sum.is_none()
            };
            let is_known_after = |field: &Field| {
                let sides = [&condition.left, &condition.right];
                sides
                    .iter()
                    .all(|side| self.scope.is_settled(side, field.last_id() + 1))
            };
            let field = &mut group[group
                .iter()
                .position(is_known_after)
                .unwrap_or(group.len() - 1)];
            let sides = [condition.left.parts(), condition.right.parts()].concat();
            match field.kind {
                FieldKind::Number(_) => field.conditions.push(condition),
                FieldKind::Text(..) if !sides.iter().any(is_on_content) => {
                    field.conditions.push(condition)
                }
                _ => field.final_conditions.push(condition),
            }
        }
        Ok(())
    }

    pub(super) fn new_name(&self, cursor: &mut Cursor<'_>) -> Result<String, Flaw> {
        let Some(token) = cursor
            .peek()
            .filter(|token| token.class == TokenClass::Word)
        else {
            return Err(cursor.expected("a name", "tree on 1..n as u v"));
        };
        let name = token.text;
        let refuse = |why| {
            Err(token
                .place
                .flaw(format!("`{name}` {why}; choose another name")))
        };
        if RESERVED.contains(&name) {
            return refuse("is a word of the language");
        }
        if self.scope.meaning(name).is_some() {
            return refuse("already names an earlier value");
        }
        cursor.advance();
        Ok(name.to_owned())
    }
}
