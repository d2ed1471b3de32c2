//! Parses a tree or a graph.

use std::cmp::Ordering;

use super::Parser;
use super::condition::mirrored;
use super::cursor::Cursor;
use crate::base::error::Flaw;
use crate::input::format::expression::Expression;
use crate::input::format::syntax::{Bounds, Field, FieldKind, Graph, GraphShape};

const GRAPH_EXAMPLE: &str = "simple connected graph on 1..n with m edges";

impl Parser {
    /// A tree or a graph, if that is what the line describes.
    pub(super) fn graph(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Graph>, Flaw> {
        let (place, start) = (cursor.place(), cursor.offset());
        let mut shape = GraphShape::default();
        let mut is_undirected = cursor.take_keyword("undirected");
        let is_tree = cursor.take_keyword("tree");
        if is_tree {
            (shape.simple, shape.connected) = (true, true);
        } else {
            while let Some((_, property)) = [
                ("simple", &mut shape.simple),
                ("connected", &mut shape.connected),
                ("directed", &mut shape.directed),
                ("undirected", &mut is_undirected),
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
        if is_undirected && shape.directed {
            return Err(place.flaw("a graph is either `directed` or `undirected`; drop one"));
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
        let mut root = None;
        if cursor.take_keyword("reachable") {
            cursor.expect("from", "reachable from 1")?;
            root = Some(self.scope.expression(cursor)?);
            shape.connected = true;
            shape.directed |= is_tree && !is_undirected;
        }
        let id = self.next_id();
        let (ends, extras) = self.repeated(id, |parser| {
            Ok::<_, Flaw>((parser.ends(cursor, &vertices)?, parser.fields(cursor)?))
        })?;
        shape.order = order(&ends);
        Ok(Some(Graph {
            id,
            root,
            ends,
            place,
            vertices,
            edges,
            shape,
            extras,
        }))
    }

    /// The two ends of an edge, if they are named, with the conditions on them.
    fn ends(&mut self, cursor: &mut Cursor<'_>, vertices: &Bounds) -> Result<Vec<Field>, Flaw> {
        let mut ends = Vec::new();
        if cursor.take_keyword("as") {
            for _ in 0..2 {
                let (place, name) = (cursor.place(), self.new_name(cursor)?);
                let end = Field::new(
                    self.next_id(),
                    place,
                    name,
                    FieldKind::Number(vertices.clone()),
                );
                self.scope.declare(&end);
                ends.push(end);
            }
            self.conditions(cursor, &mut ends[1..])?;
        }
        Ok(ends)
    }
}

/// How the first end may compare with the second, if a condition compares just those two.
fn order(ends: &[Field]) -> Option<&'static [Ordering]> {
    let [from, to] = ends else { return None };
    let mut conditions = to.conditions.iter().filter(|c| c.sum.is_none());
    conditions.find_map(|condition| match (&condition.left, &condition.right) {
        (&Expression::Field(left), &Expression::Field(right)) => match [left, right] {
            sides if sides == [from.id, to.id] => Some(condition.allowed),
            sides if sides == [to.id, from.id] => Some(mirrored(condition.allowed)),
            _ => None,
        },
        _ => None,
    })
}
