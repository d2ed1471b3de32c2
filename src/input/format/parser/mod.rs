//! Parses a format: its blocks and the statements that take whole lines.

mod arithmetic;
mod cursor;
mod field;

use self::arithmetic::Scope;
use self::cursor::Cursor;
use super::lexer::{self, Line};
use super::syntax::{Field, Graph, Place, Repeat, Shape, Statement, Syntax};
use crate::error::Flaw;

const DEEPEST_NESTING: usize = 8;
const GRAPH_EXAMPLE: &str = "simple connected graph on 1..n with m edges";

pub fn parse(text: &str) -> Result<Syntax, Flaw> {
    let lines = lexer::lines(text)?;
    if lines.is_empty() {
        let cause = "the format is empty; describe the input's first line, as in `n: 1..100`";
        return Err(Flaw::at(text, 0, cause));
    }
    let mut parser = Parser::default();
    let statements = parser.block(&lines, 0)?;
    Ok(Syntax {
        statements,
        fields: parser.fields,
        sums: parser.sums,
    })
}

#[derive(Default)]
struct Parser {
    scope: Scope,
    fields: usize,
    sums: usize,
}

impl Parser {
    fn block(&mut self, lines: &[Line<'_>], depth: usize) -> Result<Vec<Statement>, Flaw> {
        let mut statements = Vec::new();
        let mut rest = lines;
        while let Some((line, later)) = rest.split_first() {
            if line.indent != lines[0].indent {
                return Err(misaligned(line));
            }
            let deeper = later.iter().take_while(|next| next.indent > line.indent);
            let (body, after) = later.split_at(deeper.count());
            statements.push(self.statement(line, body, depth)?);
            rest = after;
        }
        Ok(statements)
    }

    fn statement(
        &mut self,
        line: &Line<'_>,
        body: &[Line<'_>],
        depth: usize,
    ) -> Result<Statement, Flaw> {
        let cursor = &mut Cursor::new(line);
        let place = cursor.place();
        if cursor.take_keyword("repeat") {
            return self.repeat(place, cursor, body, depth);
        }
        if cursor.take_keyword("one") {
            cursor.expect("of :", "one of:")?;
            check_opening(cursor, body)?;
            return self.one_of(body);
        }
        let statement = if let Some(graph) = self.graph(cursor)? {
            Statement::Graph(graph)
        } else if let Some(rows) = self.rows(cursor)? {
            rows
        } else {
            Statement::Line(self.fields(cursor)?)
        };
        body.first()
            .map_or(Ok(statement), |line| Err(misaligned(line)))
    }

    fn repeat(
        &mut self,
        place: Place,
        cursor: &mut Cursor<'_>,
        body: &[Line<'_>],
        depth: usize,
    ) -> Result<Statement, Flaw> {
        if depth == DEEPEST_NESTING {
            return Err(place.flaw(format!("`repeat` may nest at most {DEEPEST_NESTING} deep")));
        }
        let count = self.scope.count(cursor)?;
        cursor.expect(":", "repeat n:")?;
        check_opening(cursor, body)?;
        let first_field = self.fields;
        let body = self.nested(true, |parser| parser.block(body, depth + 1))?;
        Ok(Statement::Repeat(Repeat {
            place,
            count,
            body,
            fields: first_field..self.fields,
        }))
    }

    fn one_of(&mut self, lines: &[Line<'_>]) -> Result<Statement, Flaw> {
        let mut kinds: Vec<Vec<Field>> = Vec::new();
        for line in lines {
            if line.indent != lines[0].indent {
                return Err(misaligned(line));
            }
            let fields = self.nested(false, |parser| parser.fields(&mut Cursor::new(line)))?;
            let opening = &fields[0];
            if opening.words().is_empty() {
                return Err(opening.place.flaw(
                    "each kind of line must open with a quoted word, as in `\"1\"  x: 1..n`",
                ));
            }
            let mut earlier = kinds.iter().flat_map(|kind| kind[0].words());
            if let Some(word) = earlier.find(|word| opening.words().contains(word)) {
                return Err(opening.place.flaw(format!(
                    "an earlier kind of line also opens with \"{word}\"; give each its own word"
                )));
            }
            kinds.push(fields);
        }
        Ok(Statement::OneOf(kinds))
    }

    fn graph(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Graph>, Flaw> {
        let (place, start) = (cursor.place(), cursor.offset());
        let mut shape = Shape::default();
        let is_tree = cursor.take_keyword("tree");
        if is_tree {
            (shape.simple, shape.connected) = (true, true);
        } else {
            while let Some((_, property)) = [
                ("simple", &mut shape.simple),
                ("connected", &mut shape.connected),
                ("directed", &mut shape.directed),
                ("acyclic", &mut shape.acyclic),
            ]
            .into_iter()
            .find(|(word, _)| cursor.take_keyword(word))
            {
                *property = true;
            }
            if cursor.offset() != start {
                cursor.expect("graph", GRAPH_EXAMPLE)?;
            } else if !cursor.take_keyword("graph") {
                return Ok(None);
            }
        }
        if shape.acyclic && !shape.directed {
            return Err(
                place.flaw("write `directed acyclic graph`, or `tree` for an undirected one")
            );
        }
        cursor.expect(
            "on",
            if is_tree {
                "tree on 1..n"
            } else {
                GRAPH_EXAMPLE
            },
        )?;
        let vertices = self.scope.whole_bounds(cursor)?;
        let mut edges = None;
        if !is_tree {
            cursor.expect("with", GRAPH_EXAMPLE)?;
            edges = Some(self.scope.count(cursor)?);
            cursor.expect("edges", GRAPH_EXAMPLE)?;
        }
        let extras = self.nested(true, |parser| parser.fields(cursor))?;
        Ok(Some(Graph {
            place,
            vertices,
            edges,
            shape,
            extras,
        }))
    }

    /// Parses a part whose names are not visible after it.
    fn nested<T>(&mut self, counts: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let (names, had_index) = (self.scope.names.len(), self.scope.has_index);
        self.scope.has_index |= counts;
        let parsed = parse(self);
        self.scope.names.truncate(names);
        self.scope.has_index = had_index;
        parsed
    }
}

/// Checks what follows the colon that opens a block.
fn check_opening(cursor: &Cursor<'_>, body: &[Line<'_>]) -> Result<(), Flaw> {
    cursor.expect_end("put the block on the lines below, indented")?;
    match body {
        [] => Err(cursor.place().flaw("this block is empty; indent its lines")),
        _ => Ok(()),
    }
}

fn misaligned(line: &Line<'_>) -> Flaw {
    Cursor::new(line).place().flaw(
        "this line is out of step; indent only below `repeat` or `one of`, and a block's lines alike",
    )
}
