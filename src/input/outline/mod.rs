//! The structure of one input, as byte spans of its text.

pub mod edit;
pub mod guess;
pub mod removal;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use crate::input::numeral::Numeral;

/// An index into [`Outline::numbers`].
pub type NumberId = usize;

#[derive(Debug, Default)]
pub struct Outline {
    /// In the order of the text.
    pub numbers: Vec<Number>,
    /// Numbers with the same role, such as an array or a column of weights.
    pub groups: Vec<Vec<NumberId>>,
    pub axes: Vec<Axis>,
    /// ASCII tokens whose characters may change, to others of the `alphabet`.
    pub strings: Vec<Range<usize>>,
    pub alphabet: BTreeSet<u8>,
    /// Tokens that may change as a whole, to others of the `vocabulary`.
    pub words: Vec<Range<usize>>,
    pub vocabulary: BTreeSet<String>,
    /// From a format: every string and word, with its field.
    pub texts: Vec<(usize, Range<usize>)>,
    /// From a format: the vertices of its first graph, and the rows of the edges.
    pub graph: Option<(Range<i64>, Items)>,
}

impl Outline {
    pub fn value(&self, number: NumberId) -> i64 {
        self.numbers[number].numeral.value
    }

    pub fn numbers_in(&self, span: Range<usize>) -> Range<NumberId> {
        let first_from = |offset| self.numbers.partition_point(|n| n.span.start < offset);
        first_from(span.start)..first_from(span.end)
    }

    pub fn axis(&self, key: AxisKey) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.key == key)
    }
}

#[derive(Debug)]
pub struct Number {
    pub span: Range<usize>,
    pub numeral: Numeral,
}

/// Finds an axis again in the outline of a smaller input: which count, and which guess about it.
pub type AxisKey = (usize, usize);

/// Positions that can be removed: an array's indexes, a grid's columns, a graph's vertices, or
/// the test cases.
#[derive(Debug, Clone)]
pub struct Axis {
    pub key: AxisKey,
    /// The number that states the length.
    pub count: Option<NumberId>,
    /// A number that includes the length, and so changes with it.
    pub companion: Option<NumberId>,
    pub length: usize,
    /// Each run has one item for each position. A shorter run, such as `n-1` parents, skips the
    /// first positions.
    pub runs: Vec<Items>,
    /// Numbers that name a position, in the order of the text.
    pub pointers: Rc<Vec<NumberId>>,
    /// The value that points at the first position: 0 or 1.
    pub first_label: i64,
    /// Rows that hold some of the pointers.
    pub tables: Vec<PointerTable>,
}

impl Axis {
    /// The numbers that rise and fall with the length.
    pub fn counts(&self) -> impl Iterator<Item = NumberId> {
        self.count.into_iter().chain(self.companion)
    }

    pub fn new(count: Option<NumberId>, length: usize, runs: Vec<Items>) -> Self {
        Self {
            key: (0, 0),
            count,
            companion: None,
            length,
            runs,
            pointers: Rc::default(),
            first_label: 1,
            tables: Vec::new(),
        }
    }

    /// The position that a pointer's value names, if any.
    pub fn position(&self, value: i64) -> Option<usize> {
        let position = usize::try_from(value.checked_sub(self.first_label)?).ok()?;
        (position < self.length).then_some(position)
    }

    pub fn label(&self, position: usize) -> i64 {
        self.first_label + position as i64
    }
}

/// Edges or queries.
#[derive(Debug, Clone)]
pub struct PointerTable {
    /// The number that counts the rows and nothing else. A tree's edges have none.
    pub count: Option<NumberId>,
    pub rows: Items,
}

/// Items that follow each other in the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Items {
    /// Items of one width, which need no memory however many they are.
    Even { span: Range<usize>, width: usize },
    /// Each item lies between two neighbouring offsets.
    Between(Rc<[usize]>),
}

impl Items {
    pub fn of_characters(span: Range<usize>) -> Self {
        Self::Even { span, width: 1 }
    }

    /// Each item takes the space that follows it, but for the last.
    pub fn of_tokens(spans: impl Iterator<Item = Range<usize>>) -> Self {
        let mut end = 0;
        let mut marks: Vec<usize> = spans
            .inspect(|span| end = span.end)
            .map(|span| span.start)
            .collect();
        marks.push(end);
        Self::Between(marks.into())
    }

    /// The same text, with every `stride` items as one.
    pub fn in_steps_of(&self, stride: usize) -> Self {
        match self {
            _ if stride == 1 => self.clone(),
            Self::Even { span, width } => Self::Even {
                span: span.clone(),
                width: width.saturating_mul(stride),
            },
            Self::Between(marks) => Self::Between(marks.iter().copied().step_by(stride).collect()),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Even { span, width } => span.len() / width,
            Self::Between(marks) => marks.len() - 1,
        }
    }

    /// The text of those of the items that exist.
    pub fn span(&self, items: Range<usize>) -> Range<usize> {
        let offset = |item: usize| match self {
            Self::Even { span, width } => span.start + item.min(self.len()) * width,
            Self::Between(marks) => marks[item.min(self.len())],
        };
        offset(items.start)..offset(items.end)
    }
}
