//! A parsed format, with its names resolved.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::expression::{Constraint, Expression};
use super::ids::FieldId;
use super::total::Total;
use crate::base::error::Flaw;

/// A place in the format's text.
#[derive(Debug, Clone, Copy)]
pub struct FormatPlace {
    pub line: usize,
    pub column: usize,
}

impl FormatPlace {
    pub fn flaw(self, cause: impl Into<String>) -> Flaw {
        Flaw {
            line: self.line,
            column: self.column,
            cause: cause.into(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct FormatSyntax {
    pub statements: Vec<FormatStatement>,
    pub fields: usize,
    /// How many `sum(...)` conditions bound a number over the whole input.
    pub sums: usize,
    pub totals: Arc<[Total]>,
}

#[derive(Debug, Clone)]
pub enum FormatStatement {
    Line(Vec<Field>),
    Repeat(Repeat),
    /// Lines of several kinds, each opening with words of its own.
    OneOf(Vec<QueryKind>),
    Grid(CharacterGrid),
    Graph(Graph),
    /// A statement, with the conditions that must hold once it has ended.
    Checked(Box<FormatStatement>, FormatPlace, Vec<Constraint>),
}

#[derive(Debug, Clone)]
pub struct QueryKind {
    /// Its first line, whose first field is the word that tells the kinds apart.
    pub line: Vec<Field>,
    /// Any further lines.
    pub body: Vec<FormatStatement>,
}

#[derive(Debug, Clone)]
pub struct Repeat {
    pub id: FieldId,
    pub place: FormatPlace,
    /// The input does not state a count that is only bounded.
    pub count: Length,
    /// The tokens of the line that ends it, if any.
    pub terminator: Vec<String>,
    pub body: Vec<FormatStatement>,
    /// Its own number, and then those of the fields in its body.
    pub fields: Range<FieldId>,
}

#[derive(Debug, Clone)]
pub struct CharacterGrid {
    pub id: FieldId,
    pub place: FormatPlace,
    pub name: String,
    pub rows: Expression,
    pub columns: Expression,
    pub alphabet: Alphabet,
}

/// A line for each edge: its two ends, then the `extras`.
#[derive(Debug, Clone)]
pub struct Graph {
    pub id: FieldId,
    pub place: FormatPlace,
    pub vertices: Bounds,
    /// `None` for a tree, which has one edge fewer than vertices.
    pub edges: Option<Expression>,
    pub shape: GraphShape,
    /// Every vertex can be reached from this one.
    pub root: Option<Expression>,
    /// None, or both where the format names them.
    pub ends: Vec<Field>,
    pub extras: Vec<Field>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct GraphShape {
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// How the first end of an edge may compare with the second, if a condition says so outright.
    pub order: Option<&'static [Ordering]>,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub id: FieldId,
    pub place: FormatPlace,
    pub name: String,
    pub kind: FieldKind,
    /// On a number, or on the length of a string.
    pub conditions: Vec<Constraint>,
    /// On its elements or characters, which can be checked only once it has ended.
    pub final_conditions: Vec<Constraint>,
}

impl Field {
    pub fn new(id: FieldId, place: FormatPlace, name: String, kind: FieldKind) -> Self {
        Self {
            id,
            place,
            name,
            kind,
            conditions: Vec::new(),
            final_conditions: Vec::new(),
        }
    }

    /// The id of the last field nested in this one, or else its own.
    pub fn last_id(&self) -> FieldId {
        match &self.kind {
            FieldKind::Joined(pieces) => pieces.last().map_or(self.id, Self::last_id),
            FieldKind::List(_, item) => item.last_id(),
            _ => self.id,
        }
    }

    /// The words that this field may be, if it is a word.
    pub fn words(&self) -> &[String] {
        match &self.kind {
            FieldKind::Word(words) => words,
            _ => &[],
        }
    }
}

#[derive(Debug, Clone)]
pub enum FieldKind {
    Number(Bounds),
    Array(Array),
    Text(Length, Alphabet),
    Word(Vec<String>),
    /// A string that is made of strings and words, with no space between them.
    Joined(Vec<Field>),
    /// So many strings or words on one line.
    List(Expression, Box<Field>),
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

impl Bounds {
    pub fn uses_index(&self) -> bool {
        self.low.uses_index() || self.high.uses_index()
    }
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
    pub is_balanced: bool,
}
