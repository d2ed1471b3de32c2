//! Parses a format: its blocks and the statements that take whole lines.

mod arithmetic;
mod condition;
mod cursor;
mod field;
mod graph;
mod inequality;
mod line;
mod scope;
mod spelling;
mod text;
mod total;

use self::cursor::Cursor;
use self::scope::{Scope, Standing};
use super::ids::FieldId;
use super::lexer::{self, FormatLine};
use super::syntax::{FormatPlace, FormatStatement, FormatSyntax, Length, QueryKind, Repeat};
use crate::base::error::Flaw;

const DEEPEST_NESTING: usize = 8;
const OPEN_END: &str = "a `repeat` with a range goes on until the input ends, so it must come last; or give it a last line, as in `until \"0 0\"`";

pub fn parse(text: &str) -> Result<FormatSyntax, Flaw> {
    statements(text)
        .map_err(|flaw| spelling::with_suggestion(text, flaw, |text| statements(text).err()))
}

fn statements(text: &str) -> Result<FormatSyntax, Flaw> {
    let lines = lexer::lines(text)?;
    if lines.is_empty() {
        let cause = "the format is empty; describe the input's first line, as in `n: 1..100`";
        return Err(Flaw::at(text, 0, cause));
    }
    let mut parser = Parser::default();
    let statements = parser.block(&lines, 0)?;
    Ok(FormatSyntax {
        statements,
        fields: parser.fields,
        sums: parser.scope.sums,
        totals: parser.scope.totals.into(),
    })
}

#[derive(Default)]
struct Parser {
    scope: Scope,
    fields: usize,
    /// A repetition has gone on to the end of the input.
    has_ended: bool,
}

impl Parser {
    fn block(
        &mut self,
        lines: &[FormatLine<'_>],
        depth: usize,
    ) -> Result<Vec<FormatStatement>, Flaw> {
        let mut statements = Vec::new();
        for (line, body) in with_bodies(lines) {
            if line.indent != lines[0].indent {
                return Err(misaligned(line));
            }

            let cursor = &mut Cursor::new(line);
            let place = cursor.place();
            let statement = if cursor.take_keyword("where") {
                let conditions = self.scope.conditions(cursor)?;
                cursor.expect_end("join conditions with `and`")?;
                body.first().map_or(Ok(()), |line| Err(misaligned(line)))?;
                match statements.pop() {
                    Some(FormatStatement::Checked(earlier, place, known)) => {
                        FormatStatement::Checked(earlier, place, [known, conditions].concat())
                    }
                    Some(earlier) => FormatStatement::Checked(Box::new(earlier), place, conditions),
                    None => {
                        return Err(place.flaw("`where` must follow the lines that it is about"));
                    }
                }
            } else if self.has_ended {
                return Err(place.flaw(OPEN_END));
            } else {
                self.statement(line, body, depth)?
            };
            statements.push(statement);
        }
        Ok(statements)
    }

    fn statement(
        &mut self,
        line: &FormatLine<'_>,
        body: &[FormatLine<'_>],
        depth: usize,
    ) -> Result<FormatStatement, Flaw> {
        let cursor = &mut Cursor::new(line);
        let place = cursor.place();
        if cursor.take_keyword("repeat") {
            return self.repeat(place, cursor, body, depth);
        }
        if cursor.take_keyword("one") {
            cursor.expect("of :", "one of:")?;
            check_opening(cursor, body)?;
            return self.one_of(body, depth);
        }
        let statement = if let Some(graph) = self.graph(cursor)? {
            FormatStatement::Graph(graph)
        } else if let Some(rows) = self.rows(cursor)? {
            rows
        } else {
            FormatStatement::Line(self.fields(cursor)?)
        };
        body.first()
            .map_or(Ok(statement), |line| Err(misaligned(line)))
    }

    fn repeat(
        &mut self,
        place: FormatPlace,
        cursor: &mut Cursor<'_>,
        body: &[FormatLine<'_>],
        depth: usize,
    ) -> Result<FormatStatement, Flaw> {
        if depth == DEEPEST_NESTING {
            return Err(place.flaw(format!("`repeat` may nest at most {DEEPEST_NESTING} deep")));
        }
        let count = self.scope.length(cursor, ":")?;
        let mut terminator = Vec::new();
        if matches!(count, Length::Within(_)) && cursor.take("until") {
            let text = cursor.clone().take_quoted().unwrap_or_default();
            terminator.extend(text.split_whitespace().map(str::to_owned));
            if terminator.is_empty() {
                return Err(cursor.expected("the last line in quotes", "until \"0 0\""));
            }
            cursor.advance();
        }
        let is_open = matches!(count, Length::Within(_)) && terminator.is_empty();
        if is_open && depth > 0 {
            return Err(place.flaw(OPEN_END));
        }
        let example = if cursor.is_at("until") {
            "repeat 1..100 until \"0\":"
        } else {
            "repeat n:"
        };
        cursor.expect(":", example)?;
        check_opening(cursor, body)?;
        let id = self.next_id();
        let body = self.repeated(id, |parser| parser.block(body, depth + 1))?;
        self.has_ended = is_open;
        Ok(FormatStatement::Repeat(Repeat {
            id,
            terminator,
            place,
            count,
            body,
            fields: id..self.fields,
        }))
    }

    fn one_of(&mut self, lines: &[FormatLine<'_>], depth: usize) -> Result<FormatStatement, Flaw> {
        let mut kinds: Vec<QueryKind> = Vec::new();
        for (line, body) in with_bodies(lines) {
            if line.indent != lines[0].indent {
                return Err(misaligned(line));
            }
            let known = self.scope.names.len();
            let fields = self.fields(&mut Cursor::new(line))?;
            if depth == DEEPEST_NESTING && !body.is_empty() {
                return Err(fields[0]
                    .place
                    .flaw(format!("blocks may nest at most {DEEPEST_NESTING} deep")));
            }
            let body = self.block(body, depth + 1)?;
            self.scope.change_from(known, Standing::Hidden);
            let opening = &fields[0];
            if opening.words().is_empty() {
                return Err(opening.place.flaw(
                    "each kind of line must open with a quoted word, as in `\"1\"  x: 1..n`",
                ));
            }
            let mut earlier = kinds.iter().flat_map(|kind| kind.line[0].words());
            if let Some(word) = earlier.find(|word| opening.words().contains(word)) {
                return Err(opening.place.flaw(format!(
                    "an earlier kind of line also opens with \"{word}\"; give each its own word"
                )));
            }
            kinds.push(QueryKind { line: fields, body });
        }
        Ok(FormatStatement::OneOf(kinds))
    }

    /// Parses a part that has an `index`.
    fn indexed<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let had_index = std::mem::replace(&mut self.scope.has_index, true);
        let parsed = parse(self);
        self.scope.has_index = had_index;
        parsed
    }

    /// Parses a part that is repeated. After it, each of its names stands for many values.
    fn repeated<T>(&mut self, holder: FieldId, parse: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.scope.names.len();
        let parsed = self.indexed(parse);
        self.scope.change_from(known, Standing::HeldBy(holder));
        parsed
    }
}

/// Each outermost line, with the lines that are indented below it.
fn with_bodies<'l, 't>(
    mut rest: &'l [FormatLine<'t>],
) -> impl Iterator<Item = (&'l FormatLine<'t>, &'l [FormatLine<'t>])> {
    std::iter::from_fn(move || {
        let (line, later) = rest.split_first()?;
        let deeper = later.iter().take_while(|next| next.indent > line.indent);
        let body;
        (body, rest) = later.split_at(deeper.count());
        Some((line, body))
    })
}

/// Checks what follows the colon that opens a block.
fn check_opening(cursor: &Cursor<'_>, body: &[FormatLine<'_>]) -> Result<(), Flaw> {
    cursor.expect_end("put the block on the lines below, indented")?;
    match body {
        [] => Err(cursor.place().flaw("this block is empty; indent its lines")),
        _ => Ok(()),
    }
}

fn misaligned(line: &FormatLine<'_>) -> Flaw {
    Cursor::new(line).place().flaw(
        "this line is out of step; indent only below `repeat` or `one of`, and a block's lines alike",
    )
}
