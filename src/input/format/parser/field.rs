//! Parses what a name stands for: a number, an array, a string, a word, a grid or a matrix.

use std::cmp::Ordering;

use super::Parser;
use super::cursor::Cursor;
use super::scope::Meaning;
use super::text::{alphabet, words};
use crate::base::error::Flaw;
use crate::input::format::brackets;
use crate::input::format::expression::{BinaryOp, Constraint, Expression};
use crate::input::format::ids::FieldId;
use crate::input::format::lexer::TokenClass;
use crate::input::format::syntax::{
    Array, CharacterGrid, Field, FieldKind, FormatPlace, FormatStatement, Length, Repeat,
};

const STRING_EXAMPLE: &str = "s: string [n] of \"a-z\"";
const GRID_EXAMPLE: &str = "g: grid [n][m] of \".#\"";
const ROWS_STAND_ALONE: &str = "a grid or a matrix takes whole lines, so give it a line of its own";

impl Parser {
    /// A grid or a matrix, if that is what the line describes.
    pub(super) fn rows(
        &mut self,
        cursor: &mut Cursor<'_>,
    ) -> Result<Option<FormatStatement>, Flaw> {
        let texts = || (2..).map_while(|distance| Some(cursor.ahead(distance)?.text));
        let opening = texts().next();
        let mut depth = 0;
        let is_inside = |&text: &&str| {
            depth += i32::from(text == "[") - i32::from(text == "]");
            depth > 0
        };
        let is_matrix = opening == Some("[") && texts().skip_while(is_inside).nth(1) == Some("[");
        if !cursor.at_name() || !(is_matrix || opening == Some("grid")) {
            return Ok(None);
        }
        let place = cursor.place();
        let (name, id) = (self.new_name(cursor)?, self.next_id());
        cursor.expect(":", GRID_EXAMPLE)?;
        let mut statement = if cursor.take("grid") {
            let grid = CharacterGrid {
                id,
                place,
                name: name.clone(),
                rows: self.bracketed_count(cursor, GRID_EXAMPLE)?,
                columns: self.bracketed_count(cursor, GRID_EXAMPLE)?,
                alphabet: alphabet(cursor, GRID_EXAMPLE)?,
            };
            self.scope.add(name, Meaning::Grid(id));
            FormatStatement::Grid(grid)
        } else {
            let count = self.bracketed_count(cursor, "a: [n][m] 0..9")?;
            let row = self.field(cursor, place, name)?;
            self.repeated(id, |parser| parser.scope.declare(&row));
            FormatStatement::Repeat(Repeat {
                id,
                place,
                count: Length::Exactly(count),
                terminator: Vec::new(),
                fields: id..self.fields,
                body: vec![FormatStatement::Line(vec![row])],
            })
        };
        if cursor.take_keyword("where") {
            let conditions = self.scope.conditions(cursor)?;
            statement = FormatStatement::Checked(Box::new(statement), place, conditions);
        }
        cursor.expect_end(ROWS_STAND_ALONE)?;
        Ok(Some(statement))
    }

    pub(super) fn next_id(&mut self) -> FieldId {
        self.fields += 1;
        self.fields - 1
    }

    pub(super) fn field(
        &mut self,
        cursor: &mut Cursor<'_>,
        place: FormatPlace,
        name: String,
    ) -> Result<Field, Flaw> {
        let id = self.next_id();
        let length_place = (0..).map_while(|distance| cursor.ahead(distance));
        let length_place = length_place.skip_while(|token| token.text != "[").nth(1);
        let mut kind = self.kind(cursor, &name)?;
        if cursor.is_at("+") && matches!(kind, FieldKind::Text(..) | FieldKind::Word(_)) {
            kind = self.joined(cursor, place, &name, kind)?;
        }
        if let FieldKind::Text(Length::Within(bounds), _) = &kind
            && bounds.low.constant().is_some_and(|shortest| shortest < 1)
        {
            return Err(length_place
                .map_or(place, |token| token.place)
                .flaw("an empty string cannot be told from a missing one; start its length at 1"));
        }
        let mut field = Field::new(id, place, name, kind);
        if let FieldKind::Text(_, alphabet) = &field.kind
            && alphabet.is_balanced
            && alphabet
                .letters
                .iter()
                .all(|&letter| brackets::is_bracket(letter))
        {
            field.conditions.push(Constraint {
                spelling: format!("len({}) % 2 == 0", field.name),
                sum: None,
                left: BinaryOp::Remainder.of(Expression::Field(id), Expression::Constant(2)),
                allowed: &[Ordering::Equal],
                right: Expression::Constant(0),
            });
        }
        Ok(field)
    }

    fn joined(
        &mut self,
        cursor: &mut Cursor<'_>,
        place: FormatPlace,
        name: &str,
        first: FieldKind,
    ) -> Result<FieldKind, Flaw> {
        let mut kinds = vec![first];
        while cursor.take("+") {
            if !is_at_text(cursor) {
                return Err(
                    cursor.expected("a string or quoted text", "string [3] of \"0-9\" + \"%\"")
                );
            }
            kinds.push(self.kind(cursor, name)?);
        }
        let has_rule = |kind: &FieldKind| matches!(kind, FieldKind::Text(_, of) if of.is_balanced || !of.markers.is_empty());
        if kinds.iter().any(has_rule) {
            return Err(place.flaw(
                "a piece of a string cannot be `balanced`, or have `one each of`; use `count`",
            ));
        }
        let piece = |kind| Field::new(self.next_id(), place, name.to_owned(), kind);
        Ok(FieldKind::Joined(kinds.into_iter().map(piece).collect()))
    }

    fn kind(&mut self, cursor: &mut Cursor<'_>, name: &str) -> Result<FieldKind, Flaw> {
        match cursor.peek().map(|token| (token.class, token.text)) {
            Some((TokenClass::Quoted, _)) => words(cursor).map(FieldKind::Word),
            Some((_, "[")) => self.array(cursor, name),
            Some((_, "permutation")) => self.permutation(cursor).map(FieldKind::Array),
            Some(_) if is_at_text(cursor) => self.string(cursor),
            Some((_, "grid")) => Err(cursor.place().flaw(ROWS_STAND_ALONE)),
            Some((_, "sorted" | "distinct")) => {
                Err(cursor.expected("the length first", "a: [n] sorted 1..100"))
            }
            _ => self.scope.bounds(cursor).map(FieldKind::Number),
        }
    }

    fn array(&mut self, cursor: &mut Cursor<'_>, name: &str) -> Result<FieldKind, Flaw> {
        let length = self.bracketed_count(cursor, "a: [n] 1..100")?;
        if is_at_text(cursor) {
            let place = cursor.place();
            let item = self.indexed(|parser| parser.field(cursor, place, name.to_owned()))?;
            return Ok(FieldKind::List(length, Box::new(item)));
        }
        let sorted_first = cursor.take("sorted");
        let distinct = cursor.take("distinct");
        let sorted = sorted_first || cursor.take("sorted");
        let place = cursor.place();
        if cursor.is_at("[") {
            return Err(place.flaw(ROWS_STAND_ALONE));
        }
        if is_at_text(cursor) {
            return Err(place.flaw(format!(
                "only numbers can be `sorted` or `distinct` here; end the line with `where distinct({name})`"
            )));
        }
        let elements = self.indexed(|parser| parser.scope.bounds(cursor))?;
        if (sorted || distinct) && elements.uses_index() {
            return Err(place.flaw("the bounds of a sorted or distinct array cannot use `index`"));
        }
        Ok(FieldKind::Array(Array {
            length,
            elements,
            sorted,
            distinct,
        }))
    }

    fn permutation(&mut self, cursor: &mut Cursor<'_>) -> Result<Array, Flaw> {
        cursor.expect("permutation of", "p: permutation of 1..n")?;
        let place = cursor.place();
        let elements = self.scope.whole_bounds(cursor)?;
        if elements.uses_index() {
            return Err(place.flaw("the bounds of a permutation cannot use `index`"));
        }
        let span = BinaryOp::Subtract.of(elements.high.clone(), elements.low.clone());
        Ok(Array {
            length: BinaryOp::Add.of(span, Expression::Constant(1)),
            elements,
            sorted: false,
            distinct: true,
        })
    }

    fn string(&mut self, cursor: &mut Cursor<'_>) -> Result<FieldKind, Flaw> {
        let is_balanced = cursor.take("balanced");
        cursor.expect("string [", STRING_EXAMPLE)?;
        let length = self.scope.length(cursor, "]")?;
        cursor.expect("]", STRING_EXAMPLE)?;
        let place = cursor.place();
        let mut alphabet = alphabet(cursor, STRING_EXAMPLE)?;
        alphabet.is_balanced = is_balanced;
        let is_bracket = |&letter: &u8| brackets::is_bracket(letter);
        if is_balanced
            && (!brackets::are_paired(&alphabet.letters) || alphabet.markers.iter().any(is_bracket))
        {
            return Err(
                place.flaw("a balanced string needs whole pairs of brackets, as in `of \"()[]\"`")
            );
        }
        Ok(FieldKind::Text(length, alphabet))
    }

    fn bracketed_count(
        &mut self,
        cursor: &mut Cursor<'_>,
        example: &str,
    ) -> Result<Expression, Flaw> {
        cursor.expect("[", example)?;
        let count = self.scope.count(cursor)?;
        cursor.expect("]", example)?;
        Ok(count)
    }
}

fn is_at_text(cursor: &Cursor<'_>) -> bool {
    let is_string_at = |distance| cursor.ahead(distance).is_some_and(|t| t.text == "string");
    cursor
        .peek()
        .is_some_and(|token| token.class == TokenClass::Quoted)
        || is_string_at(cursor.is_at("balanced").into())
}
