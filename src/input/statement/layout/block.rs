//! Reads a layout that is shown as lines of names, with dots for what repeats.

use super::{InputLayout, InputValue, LayoutNode};
use crate::input::statement::page::Passage;
use crate::input::statement::syntax::formula::{Formula, Operation};
use crate::input::statement::syntax::grammar;
use crate::input::statement::syntax::lexer::{self, Lexeme, is_among};

/// The most lines that repeat together.
const LONGEST_PERIOD: usize = 3;
const LONGEST_BLOCK: usize = 2000;
const MOST_BLOCKS: usize = 10;

/// The names and series of a line. A line of dots has none.
type BlockRow = Vec<Formula>;

/// Later blocks show what a line such as `case_1` or `query_1` stands for. Also gives the passages
/// that it used.
pub fn layout(blocks: &[(usize, &Passage)]) -> Option<(InputLayout, Vec<usize>)> {
    let (&(passage, first), later) = blocks.split_first()?;
    let mut reader = BlockReader {
        layout: InputLayout::default(),
        later: &later[..later.len().min(MOST_BLOCKS)],
        used: vec![passage],
    };
    reader.layout.nodes = reader.nodes(&rows(first)?)?;
    Some((reader.layout, reader.used))
}

fn rows(block: &Passage) -> Option<Vec<BlockRow>> {
    let mut rows: Vec<BlockRow> = Vec::new();
    let text = Some(&block.text).filter(|text| text.len() <= LONGEST_BLOCK)?;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let mut lexemes = lexer::lexemes(&line.replace(lexer::MATH, " "), true);
        let is_dots = lexemes
            .iter()
            .all(|l| matches!(l, Lexeme::Sign('…' | ':' | '.' | '：')));
        if let Some(Lexeme::Literal(word)) = lexemes.first() {
            lexemes[0] = Lexeme::Name(word.clone());
        }
        if !is_dots {
            rows.push(grammar::row(&lexemes)?);
        } else if rows.last().is_some_and(|row| !row.is_empty()) {
            rows.push(Vec::new());
        }
    }
    Some(rows)
}

fn are_alike(some: &[BlockRow], others: &[BlockRow]) -> bool {
    let is_alike = |(a, b): (&BlockRow, &BlockRow)| {
        a.iter().map(Formula::base).eq(b.iter().map(Formula::base))
    };
    some.len() == others.len() && some.iter().zip(others).all(is_alike)
}

struct BlockReader<'a> {
    layout: InputLayout,
    later: &'a [(usize, &'a Passage)],
    used: Vec<usize>,
}

impl BlockReader<'_> {
    fn nodes(&mut self, rows: &[BlockRow]) -> Option<Vec<LayoutNode>> {
        let Some(dots) = rows.iter().position(Vec::is_empty) else {
            return self.lines(rows, None);
        };
        let (mut before, mut after) = (&rows[..dots], &rows[dots + 1..]);
        let mut periods = 1..=LONGEST_PERIOD.min(before.len()).min(after.len());
        let period = periods.find(|&p| are_alike(&before[dots - p..], &after[..p]))?;
        let (mut first, mut last) = (&before[dots - period..], &after[..period]);
        while let Some(start) = before
            .len()
            .checked_sub(period)
            .filter(|&s| are_alike(&before[s..], last))
        {
            (before, first) = before.split_at(start);
        }
        while after
            .get(..period)
            .is_some_and(|next| are_alike(next, first))
        {
            (last, after) = after.split_at(period);
        }
        let leader = |rows: &[BlockRow]| match &rows[0][0] {
            Formula::Apply(Operation::Series, ends) => ends[0].clone(),
            name => name.clone(),
        };
        let (start, count) = leader(first).extent_to(&leader(last), true)?;
        let mut nodes = self.lines(before, None)?;
        let is_stand_in = |name: &str| is_among(&name.to_lowercase(), "case test query testcase");
        let body = match first {
            [row] if row.len() == 1 && row[0].base().is_some_and(is_stand_in) => {
                self.shown_later()?
            }
            _ => self.lines(first, Some(start))?,
        };
        nodes.push(LayoutNode::Repeat(count, body));
        nodes.extend(self.nodes(after)?);
        Some(nodes)
    }

    /// One test case, or the kinds of query.
    fn shown_later(&mut self) -> Option<Vec<LayoutNode>> {
        let mut kinds = Vec::new();
        while let Some((&(passage, block), later)) = self.later.split_first() {
            let rows = rows(block)?;
            self.later = later;
            self.used.push(passage);
            if kinds.is_empty() && !rows.first()?.first()?.is_fixed() {
                self.layout.has_tests = self.layout.values.len() == 1;
                return self.nodes(&rows);
            }
            for row in rows {
                let (word, names) = row.split_first()?;
                let values = names.iter().map(|name| self.item(name, None));
                kinds.push((word.constant()?.to_string(), values.collect::<Option<_>>()?));
            }
        }
        (!kinds.is_empty()).then(|| vec![LayoutNode::Kinds(kinds)])
    }

    /// `start` is the first index of the lines, if they repeat.
    fn lines(&mut self, rows: &[BlockRow], start: Option<i128>) -> Option<Vec<LayoutNode>> {
        let mut nodes = Vec::new();
        for row in rows {
            let first = self.layout.values.len();
            for item in row {
                nodes.push(self.item(item, start)?);
            }
            self.layout.values.get_mut(first)?.opens_line = true;
        }
        Some(nodes)
    }

    fn item(&mut self, item: &Formula, start: Option<i128>) -> Option<LayoutNode> {
        let (base, node) = (item.base()?, LayoutNode::Value(self.layout.values.len()));
        let series = match item {
            Formula::Apply(_, ends) => Some(ends[0].extent_to(&ends[1], false)?),
            _ => None,
        };
        let start = series.as_ref().map(|(start, _)| *start).or(start);
        let mut name = if start.is_some() {
            Formula::element(base)
        } else {
            item.clone()
        };
        if let (Formula::Named(_, subscripts), Some(_)) = (&mut name, start) {
            subscripts.extend(item.axes().into_iter().skip(1));
        }
        self.layout.values.push(InputValue {
            name: Some(name),
            passage: *self.used.last()?,
            skipped: start.map_or(0, |start| start - 1),
            in_array: series.is_some(),
            ..InputValue::default()
        });
        Some(match series {
            Some((_, count)) => LayoutNode::Repeat(count, vec![node]),
            None => node,
        })
    }
}
