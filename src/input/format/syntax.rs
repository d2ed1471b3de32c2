//! A parsed format, with its names resolved.

use std::ops::Range;

use super::expression::{Condition, Expression};
use crate::error::Flaw;

/// Fields are numbered in the order in which the format names them.
pub type FieldId = usize;

/// A place in the format's text.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn flaw(self, cause: impl Into<String>) -> Flaw {
        Flaw {
            line: self.line,
            column: self.column,
            cause: cause.into(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Syntax {
    pub statements: Vec<Statement>,
    pub fields: usize,
    /// How many `sum(...)` conditions keep a running total.
    pub sums: usize,
}

#[derive(Debug, Clone)]
pub enum Statement {
    Line(Vec<Field>),
    Repeat(Repeat),
    /// Lines of several kinds, each opening with words of its own.
    OneOf(Vec<Vec<Field>>),
    Grid(Grid),
    Graph(Graph),
}

#[derive(Debug, Clone)]
pub struct Repeat {
    pub place: Place,
    pub count: Expression,
    pub body: Vec<Statement>,
    /// The fields named in the body.
    pub fields: Range<FieldId>,
}

#[derive(Debug, Clone)]
pub struct Grid {
    pub id: FieldId,
    pub place: Place,
    pub name: String,
    pub rows: Expression,
    pub columns: Expression,
    pub alphabet: Alphabet,
}

/// A line for each edge: its two ends, then the `extras`.
#[derive(Debug, Clone)]
pub struct Graph {
    pub place: Place,
    pub vertices: Bounds,
    /// `None` for a tree, which has one edge fewer than vertices.
    pub edges: Option<Expression>,
    pub shape: Shape,
    pub extras: Vec<Field>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Shape {
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub id: FieldId,
    pub place: Place,
    pub name: String,
    pub kind: Kind,
    pub conditions: Vec<Condition>,
}

impl Field {
    /// The words that this field may be, if it is a word.
    pub fn words(&self) -> &[String] {
        match &self.kind {
            Kind::Word(words) => words,
            _ => &[],
        }
    }
}

#[derive(Debug, Clone)]
pub enum Kind {
    Number(Bounds),
    Array(Array),
    Text(Length, Alphabet),
    Word(Vec<String>),
}

#[derive(Debug, Clone)]
pub struct Array {
    pub length: Expression,
    pub elements: Bounds,
    pub sorted: bool,
    pub distinct: bool,
}

/// Both ends are included. A decimal is held as a whole number of its last place.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
    pub places: u8,
}

#[derive(Debug, Clone)]
pub enum Length {
    Exactly(Expression),
    Within(Bounds),
}

/// Printable ASCII characters.
#[derive(Debug, Clone)]
pub struct Alphabet {
    /// As the format spells it.
    pub spelling: String,
    pub letters: Vec<u8>,
    /// Further characters that each stand exactly once, such as a maze's start and goal.
    pub markers: Vec<u8>,
}
