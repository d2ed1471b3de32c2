//! Parses what a name stands for: a number, an array, a string, a word, a grid or a matrix.

use super::Parser;
use super::arithmetic::Meaning;
use super::cursor::Cursor;
use crate::error::Flaw;
use crate::input::format::expression::{Expression, Operator};
use crate::input::format::lexer::Class;
use crate::input::format::syntax::{
    Alphabet, Array, Field, FieldId, Grid, Kind, Length, Place, Repeat, Statement,
};

/// The words that can stand where a name can.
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
const STRING_EXAMPLE: &str = "s: string [n] of \"a-z\"";
const GRID_EXAMPLE: &str = "g: grid [n][m] of \".#\"";
const ROWS_STAND_ALONE: &str = "a grid or a matrix takes whole lines, so give it a line of its own";

impl Parser {
    /// The fields up to the end of the line.
    pub(super) fn fields(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Field>, Flaw> {
        let mut fields = Vec::new();
        while let Some(token) = cursor.peek() {
            let name = match token.class {
                Class::Quoted => token.text.to_owned(),
                _ => self.name(cursor)?,
            };
            let kind = self.kind(cursor)?;
            let meaning = match &kind {
                Kind::Number(bounds) if bounds.places == 0 => Meaning::Integer(self.fields),
                Kind::Text(..) => Meaning::Text(self.fields),
                _ => Meaning::Other,
            };
            self.scope.names.push((name.clone(), meaning));
            let mut field = self.field(token.place, name, kind);
            let place = cursor.place();
            while cursor.take_keyword(if field.conditions.is_empty() {
                "where"
            } else {
                "and"
            }) {
                if meaning == Meaning::Other {
                    return Err(place.flaw("`where` can only follow a whole number or a string"));
                }
                let condition = self.scope.condition(cursor, &mut self.sums)?;
                field.conditions.push(condition);
            }
            fields.push(field);
        }
        Ok(fields)
    }

    /// A grid or a matrix, if that is what the line describes.
    pub(super) fn rows(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Statement>, Flaw> {
        let texts = || (2..).map_while(|distance| Some(cursor.ahead(distance)?.text));
        let opening = texts().next();
        let after_brackets = texts().skip_while(|&text| text != "]").nth(1);
        let is_matrix = opening == Some("[") && after_brackets == Some("[");
        if !cursor.at_name() || !(is_matrix || opening == Some("grid")) {
            return Ok(None);
        }
        let place = cursor.place();
        let name = self.name(cursor)?;
        let statement = if cursor.take("grid") {
            Statement::Grid(Grid {
                id: self.next_id(),
                place,
                name: name.clone(),
                rows: self.bracketed_count(cursor, GRID_EXAMPLE)?,
                columns: self.bracketed_count(cursor, GRID_EXAMPLE)?,
                alphabet: alphabet(cursor, GRID_EXAMPLE)?,
            })
        } else {
            let count = self.bracketed_count(cursor, "a: [n][m] 0..9")?;
            let row = Kind::Array(self.array(cursor)?);
            let row = self.field(place, name.clone(), row);
            Statement::Repeat(Repeat {
                place,
                count,
                fields: row.id..self.fields,
                body: vec![Statement::Line(vec![row])],
            })
        };
        self.scope.names.push((name, Meaning::Other));
        cursor.expect_end(ROWS_STAND_ALONE)?;
        Ok(Some(statement))
    }

    pub(super) fn next_id(&mut self) -> FieldId {
        self.fields += 1;
        self.fields - 1
    }

    fn field(&mut self, place: Place, name: String, kind: Kind) -> Field {
        Field {
            id: self.next_id(),
            place,
            name,
            kind,
            conditions: Vec::new(),
        }
    }

    /// Takes `name:`.
    fn name(&self, cursor: &mut Cursor<'_>) -> Result<String, Flaw> {
        let Some(token) = cursor.peek().filter(|_| cursor.at_name()) else {
            return Err(cursor.expected("a name and a colon", "n: 1..100"));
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
        cursor.advance();
        Ok(name.to_owned())
    }

    fn kind(&mut self, cursor: &mut Cursor<'_>) -> Result<Kind, Flaw> {
        match cursor.peek().map(|token| (token.class, token.text)) {
            Some((Class::Quoted, _)) => words(cursor).map(Kind::Word),
            Some((_, "[")) => self.array(cursor).map(Kind::Array),
            Some((_, "permutation")) => self.permutation(cursor).map(Kind::Array),
            Some((_, "string")) => self.string(cursor),
            Some((_, "grid")) => Err(cursor.place().flaw(ROWS_STAND_ALONE)),
            Some((_, "sorted" | "distinct")) => {
                Err(cursor.expected("the length first", "a: [n] sorted 1..100"))
            }
            _ => self.scope.bounds(cursor).map(Kind::Number),
        }
    }

    fn array(&mut self, cursor: &mut Cursor<'_>) -> Result<Array, Flaw> {
        let length = self.bracketed_count(cursor, "a: [n] 1..100")?;
        let sorted_first = cursor.take("sorted");
        let distinct = cursor.take("distinct");
        let sorted = sorted_first || cursor.take("sorted");
        let place = cursor.place();
        match cursor.peek().map(|token| (token.class, token.text)) {
            Some((_, "[")) => return Err(place.flaw(ROWS_STAND_ALONE)),
            Some((Class::Quoted, _) | (_, "string")) => {
                return Err(place.flaw(format!(
                    "an array holds numbers; write `{STRING_EXAMPLE}`, in a `repeat` for several"
                )));
            }
            _ => {}
        }
        let elements = self.nested(true, |parser| parser.scope.bounds(cursor))?;
        if (sorted || distinct) && elements.uses_index() {
            return Err(place.flaw("the bounds of a sorted or distinct array cannot use `index`"));
        }
        Ok(Array {
            length,
            elements,
            sorted,
            distinct,
        })
    }

    fn permutation(&self, cursor: &mut Cursor<'_>) -> Result<Array, Flaw> {
        cursor.expect("permutation of", "p: permutation of 1..n")?;
        let place = cursor.place();
        let elements = self.scope.whole_bounds(cursor)?;
        if elements.uses_index() {
            return Err(place.flaw("the bounds of a permutation cannot use `index`"));
        }
        let span = Operator::Subtract.of(elements.high.clone(), elements.low.clone());
        Ok(Array {
            length: Operator::Add.of(span, Expression::Constant(1)),
            elements,
            sorted: false,
            distinct: true,
        })
    }

    fn string(&self, cursor: &mut Cursor<'_>) -> Result<Kind, Flaw> {
        cursor.expect("string [", STRING_EXAMPLE)?;
        let place = cursor.place();
        let is_range = (0..)
            .map_while(|distance| cursor.ahead(distance).filter(|token| token.text != "]"))
            .any(|token| token.text == "..");
        let length = if is_range {
            let bounds = self.scope.whole_bounds(cursor)?;
            if bounds.low.constant().is_some_and(|shortest| shortest < 1) {
                return Err(place.flaw(
                    "an empty string cannot be told from a missing one; start its length at 1",
                ));
            }
            Length::Within(bounds)
        } else {
            Length::Exactly(self.scope.count(cursor)?)
        };
        cursor.expect("]", STRING_EXAMPLE)?;
        Ok(Kind::Text(length, alphabet(cursor, STRING_EXAMPLE)?))
    }

    fn bracketed_count(&self, cursor: &mut Cursor<'_>, example: &str) -> Result<Expression, Flaw> {
        cursor.expect("[", example)?;
        let count = self.scope.count(cursor)?;
        cursor.expect("]", example)?;
        Ok(count)
    }
}

fn words(cursor: &mut Cursor<'_>) -> Result<Vec<String>, Flaw> {
    let mut words = Vec::new();
    while words.is_empty() || cursor.take("|") {
        words.push(quoted(cursor, "turn: \"left\" | \"right\"")?.to_owned());
    }
    Ok(words)
}

fn alphabet(cursor: &mut Cursor<'_>, example: &str) -> Result<Alphabet, Flaw> {
    cursor.expect("of", example)?;
    let start = cursor.offset();
    let mut letters = characters(cursor, example)?;
    let mut markers = Vec::new();
    let place = cursor.place();
    if cursor.take_keyword("with") {
        let example = "of \".#\" with one each of \"ST\"";
        cursor.expect("one each of", example)?;
        markers = characters(cursor, example)?;
        letters.retain(|letter| !markers.contains(letter));
    }
    if letters.is_empty() {
        return Err(place.flaw("no character is left to fill the rest; add one to the alphabet"));
    }
    Ok(Alphabet {
        spelling: cursor.spelling_since(start).to_owned(),
        letters,
        markers,
    })
}

/// The distinct characters of a set such as `"a-z_"`.
fn characters(cursor: &mut Cursor<'_>, example: &str) -> Result<Vec<u8>, Flaw> {
    let place = cursor.place();
    let mut rest = quoted(cursor, example)?.as_bytes();
    let mut characters = Vec::new();
    loop {
        let (first, last, length) = match *rest {
            [] => return Ok(characters),
            [first, b'-', last, ..] => (first, last, 3),
            [only, ..] => (only, only, 1),
        };
        let alike = [
            u8::is_ascii_digit,
            u8::is_ascii_lowercase,
            u8::is_ascii_uppercase,
        ];
        if length > 1 && !(first <= last && alike.iter().any(|is| is(&first) && is(&last))) {
            return Err(place.flaw(format!(
                "`{}-{}` is not a range of letters or digits; for a plain `-`, put it last",
                char::from(first),
                char::from(last)
            )));
        }
        for character in first..=last {
            if !characters.contains(&character) {
                characters.push(character);
            }
        }
        rest = &rest[length..];
    }
}

fn quoted<'a>(cursor: &mut Cursor<'a>, example: &str) -> Result<&'a str, Flaw> {
    let place = cursor.place();
    match cursor.take_quoted() {
        None => Err(cursor.expected("quoted text", example)),
        Some(text) if !text.is_empty() && text.bytes().all(|b| b.is_ascii_graphic()) => Ok(text),
        Some(_) => {
            Err(place.flaw("put printable ASCII characters, and no space, between the quotes"))
        }
    }
}
