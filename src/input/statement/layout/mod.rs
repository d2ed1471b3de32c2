//! The order and nesting of an input's values, before anything is known of their bounds.

pub mod block;
pub mod cues;
pub mod fit;
pub mod inferred;
mod search;

use super::syntax::formula::{Formula, Operation, ValueId};
use crate::input::numeral::Numeral;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ValueSort {
    #[default]
    Unknown,
    Number,
    Text,
    Character,
}

#[derive(Debug, Clone, Default)]
pub struct InputValue {
    pub name: Option<Formula>,
    pub sort: ValueSort,
    /// The passage that declares it.
    pub passage: usize,
    /// What the statement's first subscript is less 1, as in `p_2 ... p_n`.
    pub skipped: i128,
    pub opens_line: bool,
    /// It is alone in a repetition, all of which is on one line.
    pub in_array: bool,
    /// Of a string that the statement gives as so many characters.
    pub length: Option<Formula>,
    /// The blocks around it, the outermost first. `None` if the layout leaves it out.
    pub around: Option<Vec<Enclosure>>,
    /// What the samples have in its place.
    pub tokens: Vec<String>,
}

/// A repetition, or a kind of line, which has no count.
#[derive(Debug, Clone, PartialEq)]
pub struct Enclosure {
    pub id: usize,
    pub count: Option<Formula>,
}

#[derive(Debug, Clone)]
pub enum LayoutNode {
    Value(ValueId),
    Repeat(Formula, Vec<LayoutNode>),
    Kinds(Vec<(String, Vec<LayoutNode>)>),
}

#[derive(Debug, Clone, Default)]
pub struct InputLayout {
    pub nodes: Vec<LayoutNode>,
    pub values: Vec<InputValue>,
    /// The outermost repetition is of test cases.
    pub has_tests: bool,
    /// The passages that this layout does not follow to the letter.
    pub doubts: Vec<usize>,
}

impl InputValue {
    pub fn around(&self) -> &[Enclosure] {
        self.around.as_deref().unwrap_or_default()
    }

    /// Of the innermost repetition.
    pub fn count(&self) -> Option<&Formula> {
        self.around().last()?.count.as_ref()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.sort, ValueSort::Text | ValueSort::Character)
    }

    pub fn numerals(&self) -> impl Iterator<Item = Numeral> {
        self.tokens.iter().filter_map(|token| Numeral::parse(token))
    }

    pub fn places(&self) -> u8 {
        let places = self.numerals().map(|numeral| numeral.places).max();
        places.filter(|_| !self.is_text()).unwrap_or(0)
    }

    pub fn base(&self) -> Option<&str> {
        self.name.as_ref()?.base()
    }
}

impl LayoutNode {
    pub fn values(&self) -> Vec<ValueId> {
        match self {
            Self::Value(id) => vec![*id],
            Self::Repeat(_, body) => body.iter().flat_map(Self::values).collect(),
            Self::Kinds(kinds) => kinds
                .iter()
                .flat_map(|kind| &kind.1)
                .flat_map(Self::values)
                .collect(),
        }
    }
}

impl InputLayout {
    pub fn placed(&self) -> impl DoubleEndedIterator<Item = (ValueId, &InputValue)> {
        self.values
            .iter()
            .enumerate()
            .filter(|(_, value)| value.around.is_some())
    }

    /// Drops a value and all after it.
    pub fn keep_before(&mut self, end: ValueId) {
        fn prune(nodes: &mut Vec<LayoutNode>, end: ValueId) {
            nodes.retain_mut(|node| {
                if let LayoutNode::Repeat(_, body) = node {
                    prune(body, end);
                }
                node.values().last().is_some_and(|&id| id < end)
            });
        }
        prune(&mut self.nodes, end);
        let kept: Vec<ValueId> = self.nodes.iter().flat_map(LayoutNode::values).collect();
        for (_, value) in self
            .values
            .iter_mut()
            .enumerate()
            .filter(|(id, _)| !kept.contains(id))
        {
            value.around = None;
        }
    }

    /// How many repetitions are around a value within one test case.
    pub fn depth(&self, id: ValueId) -> usize {
        self.values[id]
            .around()
            .len()
            .saturating_sub(self.has_tests.into())
    }

    /// The first two values of each repeated line that could be an edge.
    pub fn edge_lists(&self) -> Vec<[ValueId; 2]> {
        let is_end =
            |value: &InputValue| !value.is_text() && value.places() == 0 && value.count().is_some();
        let opens = |id: ValueId| {
            let block = &self.values[id].around;
            self.placed()
                .find(|(_, value)| value.around == *block)
                .is_some_and(|(first, _)| first == id)
        };
        let pairs = self.placed().zip(self.placed().skip(1));
        pairs
            .filter(|((_, a), (_, b))| {
                is_end(a) && is_end(b) && a.around == b.around && !b.opens_line
            })
            .filter(|&((from, _), _)| self.depth(from) == 1 && opens(from))
            .map(|((from, _), (to, _))| [from, to])
            .collect()
    }

    /// `n`, if a value is repeated `n-1` times.
    pub fn tree_size(&self, id: ValueId) -> Option<Formula> {
        match self.values[id].count()?.offset() {
            (Some(size @ Formula::Value(_)), -1) => Some(size.clone()),
            _ => None,
        }
    }

    /// A count, with its names found among the values before one.
    fn counted(&self, count: &Formula, before: ValueId, around: &[Enclosure]) -> Option<Formula> {
        let find = |name: &Formula| {
            let known = || {
                self.placed()
                    .rev()
                    .filter(|(id, v)| *id < before && around.starts_with(v.around()))
            };
            let exact = known().find(|(_, value)| value.name.as_ref() == Some(name));
            let found = exact.or_else(|| known().find(|(_, value)| value.base() == name.base()));
            found.map(|(id, _)| Formula::Value(id))
        };
        count.rewritten(&mut |part| match part {
            Formula::Named(ref name, _) => find(&part).or_else(|| product_of_letters(name, find)),
            Formula::Apply(Operation::Ratio, sides) => {
                Some(Formula::Apply(Operation::Divide, sides))
            }
            Formula::Apply(Operation::Bars, mut inner) => inner.pop(),
            _ => Some(part),
        })
    }
}

/// `nm`, where no value has that name.
pub fn product_of_letters(
    name: &str,
    find: impl Fn(&Formula) -> Option<Formula>,
) -> Option<Formula> {
    let factors = name
        .chars()
        .map(|letter| find(&Formula::Named(letter.into(), Vec::new())));
    let factors: Vec<Formula> = factors.collect::<Option<_>>().filter(|_| name.len() > 1)?;
    factors
        .into_iter()
        .reduce(|a, b| Operation::Multiply.of(a, b))
}
