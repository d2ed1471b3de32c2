//! Guesses what the numbers at the head of an input or a test case count, and what points there.

use std::ops::Range;
use std::rc::Rc;

use super::page::{Page, PageToken, run_of_tokens};
use crate::input::outline::{Axis, Items, NumberId, PointerTable};

/// A longer line holds data, not counts.
pub const WIDEST_HEADER: usize = 5;
const MOST_HEADERS: usize = 5;
/// Small inputs are full of coincidences. Only the likeliest readings are worth a validator's time.
const MOST_READINGS: usize = 4;
/// Keeps the keys of one count's guesses apart.
const GUESSES_PER_LAYOUT: usize = 64;

/// A number that may be a count.
struct PossibleCount {
    line: usize,
    number: NumberId,
    value: usize,
}

/// Lines that a count may count.
#[derive(Clone, PartialEq)]
struct Block {
    count: NumberId,
    /// It has one line fewer than its count, like the edges of a tree.
    is_short: bool,
    lines: Range<usize>,
    rows: Items,
}

/// The lines of an input or of one test case.
pub struct InputSection<'a> {
    page: &'a Page<'a>,
    end: usize,
    counts: Vec<PossibleCount>,
    blocks: Vec<Block>,
}

impl<'a> InputSection<'a> {
    pub fn new(page: &'a Page<'a>, lines: Range<usize>) -> Self {
        let opens_with_one_case =
            page.text.split_ascii_whitespace().next() == Some("1") && lines.start == 0;
        let is_header = |&line: &usize| {
            let (width, depth) = (page.width(line), line - lines.start);
            let ends_a_kind = line + 1 == lines.end || page.width(line + 1) != width;
            let stands_out = depth == 0
                || width < page.width(line - 1)
                || (depth == 1 && (ends_a_kind || opens_with_one_case))
                || (width == 1 && (depth < 3 || ends_a_kind));
            width <= WIDEST_HEADER && stands_out
        };
        let mut counts = Vec::new();
        for line in lines.clone().filter(is_header).take(MOST_HEADERS) {
            for token in page.line(line) {
                if let (Some(number), Some(value @ 1..)) = (token.number, page.natural(token)) {
                    counts.push(PossibleCount {
                        line,
                        number,
                        value,
                    });
                }
            }
        }
        let mut section = Self {
            page,
            end: lines.end,
            counts,
            blocks: Vec::new(),
        };
        section.blocks = section
            .counts
            .iter()
            .flat_map(|count| section.blocks_of(count))
            .collect();
        section
    }

    /// Every reading of every count. The first part of a key is the count's own number.
    pub fn axes(&self) -> Vec<Axis> {
        let mut axes = Vec::new();
        for count in &self.counts {
            let references = self.references(count);
            for (layout_index, runs) in self.layouts(count).into_iter().enumerate() {
                for (index, reference) in references.iter().enumerate() {
                    let clashes = |table: &PointerTable| {
                        let is_own = table.count.is_none();
                        runs.iter()
                            .any(|run| overlap(run, &table.rows) && !(is_own && *run == table.rows))
                    };
                    let is_idle = runs.is_empty() && reference.tables.is_empty();
                    if !is_idle && !reference.tables.iter().any(clashes) {
                        axes.push(Axis {
                            key: (count.number, layout_index * GUESSES_PER_LAYOUT + index),
                            runs: runs.clone(),
                            ..reference.clone()
                        });
                    }
                }
            }
        }
        axes
    }

    fn blocks_of(&self, count: &PossibleCount) -> Vec<Block> {
        let (page, next) = (self.page, count.line + 1);
        let neighbours = self
            .counts
            .iter()
            .filter(|other| other.line == count.line && other.number < count.number);
        let after_others: Vec<usize> = neighbours
            .map(|other| next.saturating_add(other.value))
            .collect();
        let mut blocks = Vec::new();
        for length in [count.value, count.value - 1] {
            let Some(last_start) = self.end.checked_sub(length).filter(|_| length > 0) else {
                continue;
            };
            let near = [last_start, next, next + 1, next + 2];
            for start in near.into_iter().chain(after_others.iter().copied()) {
                if !(next..=last_start).contains(&start) {
                    continue;
                }
                let lines = start..start + length;
                let is_uniform = lines
                    .clone()
                    .all(|line| page.width(line) == page.width(start));
                let starts_afresh = start == next || page.width(start - 1) != page.width(start);
                let is_short = length < count.value;
                let is_plausible = match is_short {
                    true => is_uniform && (starts_afresh || start == last_start),
                    false => {
                        start == last_start
                            || (is_uniform && (starts_afresh || after_others.contains(&start)))
                    }
                };
                if is_plausible && !blocks.iter().any(|known: &Block| known.lines == lines) {
                    blocks.push(Block {
                        count: count.number,
                        is_short,
                        rows: page.run_of_lines(start..=lines.end),
                        lines,
                    });
                }
            }
        }
        blocks.truncate(MOST_READINGS);
        blocks
    }

    /// The sets of runs that a count may count together. The last is empty.
    fn layouts(&self, count: &PossibleCount) -> Vec<Vec<Items>> {
        let exact = self.rows_of(count, count.value);
        let mut layouts = vec![exact.clone()];
        // Parallel arrays, or arrays of other counts that happen to be as long.
        for chosen in [0..1, 1..2, 0..2, 0..exact.len().saturating_sub(1)] {
            layouts.extend(exact.get(chosen).map(<[Items]>::to_vec));
        }
        for (length, stride) in [
            (count.value - 1, 1),
            (count.value + 1, 1),
            (count.value * 2, 2),
        ] {
            if let Some(row) = self.rows_of(count, length).first() {
                layouts.push([&exact[..], &[row.in_steps_of(stride)]].concat());
            }
        }
        let blocks = || {
            self.blocks
                .iter()
                .filter(|block| block.count == count.number)
        };
        for block in blocks() {
            let rows = std::slice::from_ref(&block.rows);
            // If the counted rows lie inside the block, it is a square. Otherwise they are arrays
            // parallel to it.
            layouts.extend([rows.to_vec(), [rows, &exact].concat()]);
            layouts.extend(
                exact
                    .first()
                    .map(|first| vec![block.rows.clone(), first.clone()]),
            );
            let twins =
                blocks().filter(|twin| !twin.is_short && twin.lines.start == block.lines.end);
            layouts.extend(twins.map(|twin| vec![block.rows.clone(), twin.rows.clone()]));
        }
        let mut distinct = Vec::new();
        for layout in layouts {
            if !layout.is_empty() && !distinct.contains(&layout) {
                distinct.push(layout);
            }
        }
        distinct.push(Vec::new());
        distinct
    }

    /// The lines of `length` tokens, and the strings of `length` characters, after a count.
    fn rows_of(&self, count: &PossibleCount, length: usize) -> Vec<Items> {
        let page = self.page;
        let mut rows = Vec::new();
        for line in (count.line..self.end).filter(|_| length > 0) {
            let mut tokens = page.line(line);
            if line == count.line {
                let own = tokens
                    .iter()
                    .position(|token| token.number == Some(count.number));
                tokens = &tokens[own.map_or(0, |own| own + 1)..];
            }
            let fits =
                |token: &&PageToken| token.span.len() == length && page.may_be_string(line, token);
            let strings: Vec<Items> = tokens
                .iter()
                .filter(fits)
                .map(|token| page.run_of_characters(token))
                .collect();
            if strings.is_empty() && tokens.len() == length && line > count.line {
                rows.push(run_of_tokens(tokens));
            }
            rows.extend(strings);
        }
        rows
    }

    /// The count's axis without its runs, once for each guess at the numbers that point into it.
    fn references(&self, count: &PossibleCount) -> Vec<Axis> {
        let bare = Axis::new(Some(count.number), count.value, Vec::new());
        let mut references = vec![bare.clone()];
        let mut offer = |mut pointers: Vec<NumberId>, tables: Vec<PointerTable>| {
            pointers.sort_unstable();
            let is_known = |known: &Axis| {
                *known.pointers == pointers
                    && known.tables.len() == tables.len()
                    && known
                        .tables
                        .iter()
                        .zip(&tables)
                        .all(|(one, other)| one.count == other.count)
            };
            if !pointers.is_empty() && !references.iter().any(is_known) {
                let values = || {
                    pointers
                        .iter()
                        .map(|&pointer| self.page.numbers[pointer].numeral.value)
                };
                let from_zero = values().any(|value| value == 0)
                    && values().all(|value| value < count.value as i64);
                references.push(Axis {
                    first_label: (!from_zero).into(),
                    pointers: Rc::new(pointers),
                    tables,
                    ..bare.clone()
                });
            }
        };
        let may_point = |block: &&Block| {
            block.lines.start > count.line && block.is_short == (block.count == count.number)
        };
        for block in self.blocks.iter().filter(may_point).take(MOST_READINGS) {
            let table = PointerTable {
                count: (!block.is_short).then_some(block.count),
                rows: block.rows.clone(),
            };
            let columns = self.fitting_columns(block, count.value);
            // The ends of edges come first. In a query they may follow its kind.
            for skipped in [0, 1] {
                let ends = columns.iter().skip(skipped).take(2).flatten().copied();
                let ends: Vec<NumberId> = ends.collect();
                if !ends.is_empty() {
                    offer(ends.clone(), vec![table.clone()]);
                    offer(
                        [ends, self.strays(count, Some(block))].concat(),
                        vec![table.clone()],
                    );
                }
            }
        }
        offer(self.strays(count, None), Vec::new());
        references
    }

    /// The columns of a block in which no number is above `largest`.
    fn fitting_columns(&self, block: &Block, largest: usize) -> Vec<Vec<NumberId>> {
        let column = |index: usize| {
            let tokens = block
                .lines
                .clone()
                .filter_map(|line| self.page.line(line).get(index));
            tokens
                .map(|token| self.pointer(token, largest))
                .collect::<Option<Vec<_>>>()
        };
        (0..WIDEST_HEADER)
            .filter_map(column)
            .filter(|column| !column.is_empty())
            .collect()
    }

    /// Numbers outside a block that may point too: a source, a `k` up to `n`, a line of parents.
    fn strays(&self, count: &PossibleCount, block: Option<&Block>) -> Vec<NumberId> {
        let counts_last_lines = |number| {
            let mut blocks = self.blocks.iter().filter(|block| !block.is_short);
            block.is_some_and(|block| block.count == number)
                || (block.is_some()
                    && blocks.any(|other| {
                        other.count == number
                            && other.lines.end == self.end
                            && other.lines.len() > 1
                    }))
        };
        let mut strays = Vec::new();
        for line in (count.line..self.end)
            .filter(|line| block.is_none_or(|block| !block.lines.contains(line)))
        {
            let pointers = self
                .page
                .line(line)
                .iter()
                .map(|token| self.pointer(token, count.value));
            if line == count.line || pointers.clone().all(|pointer| pointer.is_some()) {
                strays.extend(
                    pointers
                        .flatten()
                        .filter(|&number| number > count.number && !counts_last_lines(number)),
                );
            }
        }
        strays
    }

    fn pointer(&self, token: &PageToken, largest: usize) -> Option<NumberId> {
        token.number.filter(|_| {
            self.page
                .natural(token)
                .is_some_and(|value| value <= largest)
        })
    }
}

fn overlap(one: &Items, other: &Items) -> bool {
    let (one, other) = (one.span(0..one.len()), other.span(0..other.len()));
    one.start < other.end && other.start < one.end
}
