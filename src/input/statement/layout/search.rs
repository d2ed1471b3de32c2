//! Finds the simplest way in which the numbers of the samples count their lines and tokens.

use std::collections::HashMap;

use crate::input::fuel::Fuel;
use crate::input::numeral::Numeral;

const MOST_PARTS: usize = 8;
/// A longer line holds an array.
const WIDEST_RECORD: usize = 6;
const MOST_KINDS: usize = 6;

/// The tokens of each line that has any.
pub type SampleLines<'a> = Vec<Vec<&'a str>>;
/// The tokens of the single lines so far, as numbers where they are whole.
pub type KnownNumbers = Vec<Option<i64>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InferredCount {
    Fixed(usize),
    /// One of the known numbers, times a factor, less an amount.
    Stated {
        by: usize,
        factor: i64,
        less: i64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineShape {
    /// So many values, each of its own meaning.
    Record(usize),
    Array(InferredCount),
    /// A number, and then so many values.
    Counted,
    /// The first token tells how many follow.
    Kinds,
}

#[derive(Debug, Clone, Copy)]
pub struct LayoutPart {
    /// `None` for a single line.
    pub times: Option<InferredCount>,
    pub row: LineShape,
}

#[derive(Debug, Clone, Default)]
pub struct SampleLayout {
    /// The first line counts test cases, and the parts describe one of them.
    pub has_tests: bool,
    pub parts: Vec<LayoutPart>,
}

fn whole(token: &str) -> Option<i64> {
    let numeral = Numeral::parse(token)?;
    (numeral.places == 0).then_some(numeral.value)
}

impl InferredCount {
    pub fn value(self, known: &KnownNumbers) -> Option<usize> {
        match self {
            Self::Fixed(count) => Some(count),
            Self::Stated { by, factor, less } => {
                let count = known[by]?.checked_mul(factor)?.checked_sub(less)?;
                count.try_into().ok()
            }
        }
    }

    fn cost(self) -> usize {
        match self {
            Self::Fixed(_) => 8,
            Self::Stated { factor, less, .. } => 2 * usize::from((factor, less) != (1, 0)),
        }
    }
}

impl LayoutPart {
    fn cost(self) -> usize {
        let row = match self.row {
            LineShape::Record(width) if self.times.is_none() => 2 * width,
            LineShape::Record(width) => width.div_ceil(2),
            LineShape::Array(count) => 3 + count.cost(),
            LineShape::Counted => 5,
            LineShape::Kinds => 6,
        };
        row + self.times.map_or(0, |times| 2 + times.cost())
    }
}

impl SampleLayout {
    pub fn simplest(samples: &[SampleLines<'_>], most_lines: usize) -> Option<Self> {
        let mut search = LayoutSearch {
            samples,
            fuel: Fuel::new(most_lines),
            best: None,
        };
        for has_tests in [false, true] {
            let parts = Vec::new();
            search.extend(&mut Self { has_tests, parts }, 4 * usize::from(has_tests));
        }
        search.best.map(|(_, layout)| layout)
    }

    /// Calls `see` with each line and the index of its part. Returns the remaining lines, or `None`
    /// if the sample does not fit.
    pub fn walk<'s, 'a>(
        &self,
        sample: &'s [Vec<&'a str>],
        most_tests: i64,
        see: &mut impl FnMut(usize, &[&'a str]),
    ) -> Option<&'s [Vec<&'a str>]> {
        let (tests, mut rest) = match sample {
            _ if !self.has_tests => (1, sample),
            [first, rest @ ..] if first.len() == 1 => (whole(first[0])?, rest),
            _ => return None,
        };
        let mut widths = HashMap::new();
        for _ in 0..tests.min(most_tests).min(sample.len() as i64) {
            let mut known = KnownNumbers::new();
            for (index, part) in self.parts.iter().enumerate() {
                let times = match (part.times, part.row) {
                    (Some(times), _) => times.value(&known)?,
                    (None, LineShape::Array(count)) => count.value(&known)?.min(1),
                    (None, _) => 1,
                };
                let lines;
                (lines, rest) = rest.split_at_checked(times)?;
                for line in lines {
                    let width = match part.row {
                        LineShape::Record(width) => width,
                        LineShape::Array(count) => count.value(&known)?,
                        LineShape::Counted => usize::try_from(whole(line[0])?).ok()? + 1,
                        LineShape::Kinds => *widths.entry((index, line[0])).or_insert(line.len()),
                    };
                    if line.len() != width || widths.len() > MOST_KINDS {
                        return None;
                    }
                    see(index, line);
                    if let (None, LineShape::Record(_)) = (part.times, part.row) {
                        known.extend(line.iter().map(|token| whole(token)));
                    }
                }
            }
        }
        Some(rest)
    }

    fn known(&self) -> usize {
        let width = |part: &LayoutPart| match (part.times, part.row) {
            (None, LineShape::Record(width)) => width,
            _ => 0,
        };
        self.parts.iter().map(width).sum()
    }
}

struct LayoutSearch<'s, 'a> {
    samples: &'s [SampleLines<'a>],
    fuel: Fuel,
    best: Option<(usize, SampleLayout)>,
}

impl LayoutSearch<'_, '_> {
    fn extend(&mut self, layout: &mut SampleLayout, cost: usize) {
        if self.fuel.check().is_err() || self.best.as_ref().is_some_and(|(best, _)| *best <= cost) {
            return;
        }
        let samples = self.samples;
        let walk = |sample, tests| {
            let mut lines = 1;
            let rest = layout.walk(sample, tests, &mut |_, _| lines += 1);
            self.fuel.spend(lines).ok().and(rest)
        };
        let rests: Option<Vec<_>> = samples.iter().map(|sample| walk(sample, 1)).collect();
        let Some(rests) = rests else { return };
        if (samples.iter()).all(|sample| walk(sample, i64::MAX).is_some_and(<[_]>::is_empty)) {
            self.best = Some((cost, layout.clone()));
            return;
        }
        let Some(rest) = rests.into_iter().max_by_key(|rest| rest.len()) else {
            return;
        };
        if !rest.is_empty() && layout.parts.len() < MOST_PARTS {
            for part in next_parts(layout.known(), rest) {
                layout.parts.push(part);
                self.extend(layout, cost + part.cost());
                layout.parts.pop();
            }
        }
    }
}

/// What may describe the first of the lines that are left.
fn next_parts(known: usize, rest: &[Vec<&str>]) -> Vec<LayoutPart> {
    let width = rest[0].len();
    let stated = [(1, 0), (1, 1), (2, 0), (1, -1)].into_iter();
    let stated: Vec<InferredCount> = stated
        .flat_map(|(factor, less)| {
            (0..known).map(move |by| InferredCount::Stated { by, factor, less })
        })
        .collect();
    let mut rows: Vec<LineShape> = stated
        .iter()
        .map(|&count| LineShape::Array(count))
        .collect();
    rows.push(match width {
        ..=WIDEST_RECORD => LineShape::Record(width),
        _ => LineShape::Array(InferredCount::Fixed(width)),
    });
    rows.extend([LineShape::Counted, LineShape::Kinds]);
    let times = stated
        .iter()
        .copied()
        .chain([InferredCount::Fixed(rest.len())]);
    let times = times.map(Some).chain([None]);
    let parts = times.flat_map(|times| rows.iter().map(move |&row| LayoutPart { times, row }));
    let is_plausible = |part: &LayoutPart| match part.times {
        None | Some(InferredCount::Fixed(_)) => part.row != LineShape::Kinds,
        Some(_) => true,
    };
    parts.filter(is_plausible).collect()
}
