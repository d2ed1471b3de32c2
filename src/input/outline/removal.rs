//! Removes positions from an axis so that counts stay true and pointers keep their targets.

use std::collections::HashSet;
use std::ops::Range;

use super::edit::{Input, InputEdit};
use super::{Axis, Items, NumberId, PointerTable};
use crate::input::components::Components;

/// Contracting needs memory for each vertex, and a short input can state a huge number of them.
const MOST_VERTICES: usize = 10_000_000;

/// What becomes of the pointers when positions go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointers {
    /// Rows that name a removed position go with it. The rest are renumbered.
    DropRows,
    /// All are renumbered. Those that lose their target move to the position before it.
    MoveBack,
    /// Likewise, to the position after it.
    MoveOn,
    /// They stay as they are, since they may be plain values after all.
    Keep,
}

impl Pointers {
    /// The ways that can give different drafts, the likeliest to keep a failure first.
    pub fn choices(axis: &Axis) -> &'static [Self] {
        if axis.tables.iter().any(|table| table.count.is_some()) {
            &[Self::DropRows, Self::MoveBack, Self::MoveOn, Self::Keep]
        } else if axis.pointers.is_empty() {
            &[Self::Keep, Self::MoveBack]
        } else {
            &[Self::MoveBack, Self::Keep, Self::MoveOn]
        }
    }
}

pub fn cut<'a>(
    input: &'a Input,
    axis: &Axis,
    gone: Range<usize>,
    pointers: Pointers,
) -> InputEdit<'a> {
    let mut edit = input.edit();
    remove_items(&mut edit, axis, std::slice::from_ref(&gone), None);
    if pointers == Pointers::Keep {
        return edit;
    }
    for run in &axis.runs {
        close_up_permutation(&mut edit, input, axis, run, &gone);
    }
    if pointers == Pointers::DropRows {
        for table in axis.tables.iter().filter(|table| table.count.is_some()) {
            drop_rows(&mut edit, table, |row| {
                targets(input, axis, table, row).any(|position| gone.contains(&position))
            });
        }
    }
    let last = (axis.length - gone.len()).saturating_sub(1);
    renumber(&mut edit, input, axis, |position| match pointers {
        _ if position < gone.start => position,
        _ if position >= gone.end => position - gone.len(),
        Pointers::MoveOn => gone.start.min(last),
        _ => gone.start.saturating_sub(1),
    });
    edit
}

/// Removes one position from the widest run, and another from the rest: any row and any column of
/// a square, or unrelated elements of two arrays.
pub fn cut_crosswise<'a>(
    input: &'a Input,
    axis: &Axis,
    row: usize,
    column: usize,
) -> InputEdit<'a> {
    let widest = (axis.runs.iter()).max_by_key(|run| run.span(0..run.len()).len());
    let (own, others) = axis
        .runs
        .iter()
        .cloned()
        .partition(|run| Some(run) == widest);
    let rows = Axis {
        runs: own,
        ..axis.clone()
    };
    let columns = Axis::new(None, axis.length, others);
    let cut = |axis, at: usize| cut(input, axis, at..at + 1, Pointers::Keep);
    cut(&rows, row).and(cut(&columns, column))
}

/// Merges the two ends of each of `rows`. A tree stays a tree, and a connected graph connected.
///
/// A merged vertex keeps the place and the items of its least member, or else of its greatest.
pub fn contract<'a>(
    input: &'a Input,
    axis: &Axis,
    table: &PointerTable,
    rows: Range<usize>,
    keep_least: bool,
) -> Option<InputEdit<'a>> {
    if axis.length > MOST_VERTICES {
        return None;
    }
    let ends = |row| {
        let mut targets = targets(input, axis, table, row);
        targets.next().zip(targets.next())
    };
    let mirror = |vertex| {
        if keep_least {
            vertex
        } else {
            axis.length - 1 - vertex
        }
    };
    let mut components = Components::new(axis.length);
    for row in rows {
        let (from, to) = ends(row)?;
        components.join(mirror(from), mirror(to));
    }
    let heirs: Vec<usize> = (0..axis.length)
        .map(|v| mirror(components.least(mirror(v))))
        .collect();
    let merged: Vec<usize> = (0..axis.length).filter(|&v| heirs[v] != v).collect();
    let gone: Vec<Range<usize>> = merged.iter().map(|&vertex| vertex..vertex + 1).collect();

    let mut edit = input.edit();
    remove_items(&mut edit, axis, &gone, Some(&table.rows));
    // The loops and double edges that merging makes would spoil a simple graph.
    let moves = |(from, to): (usize, usize)| heirs[from] != from || heirs[to] != to;
    let key = |(from, to): (usize, usize)| (heirs[from].min(heirs[to]), heirs[from].max(heirs[to]));
    let edges = (0..table.rows.len()).filter_map(ends);
    let mut kept: HashSet<_> = edges.filter(|&edge| !moves(edge)).map(key).collect();
    drop_rows(&mut edit, table, |row| {
        ends(row).is_some_and(|edge| {
            moves(edge) && (key(edge).0 == key(edge).1 || !kept.insert(key(edge)))
        })
    });
    renumber(&mut edit, input, axis, |vertex| {
        heirs[vertex] - merged.partition_point(|&other| other < heirs[vertex])
    });
    Some(edit)
}

/// Gives each pointer the position that `moved` maps its target to.
pub fn renumber(
    edit: &mut InputEdit<'_>,
    input: &Input,
    axis: &Axis,
    moved: impl Fn(usize) -> usize,
) {
    for &pointer in axis.pointers.iter() {
        if let Some(position) = axis.position(input.outline.value(pointer))
            && moved(position) != position
        {
            edit.set(pointer, axis.label(moved(position)));
        }
    }
}

/// The text of a position's item in a run.
pub fn item(axis: &Axis, run: &Items, position: usize) -> Option<Range<usize>> {
    let item = position.checked_sub(axis.length.saturating_sub(run.len()))?;
    Some(run.span(item..item + 1))
}

/// `gone` is in ascending order.
fn remove_items(
    edit: &mut InputEdit<'_>,
    axis: &Axis,
    gone: &[Range<usize>],
    spared: Option<&Items>,
) {
    for count in axis.counts() {
        edit.add(count, -(gone.iter().map(Range::len).sum::<usize>() as i64));
    }
    for run in axis.runs.iter().filter(|&run| Some(run) != spared) {
        let lacking = axis.length.saturating_sub(run.len());
        let mut done = 0;
        for positions in gone {
            let first = positions.start.saturating_sub(lacking).max(done);
            done = first + positions.len();
            edit.delete(run.span(first..done));
        }
    }
}

fn drop_rows(edit: &mut InputEdit<'_>, table: &PointerTable, mut goes: impl FnMut(usize) -> bool) {
    let mut dropped = 0;
    for row in (0..table.rows.len()).filter(|&row| goes(row)) {
        edit.delete(table.rows.span(row..row + 1));
        dropped += 1;
    }
    if let Some(count) = table.count {
        edit.add(count, -dropped);
    }
}

/// The positions that a row points at.
fn targets<'a>(
    input: &'a Input,
    axis: &'a Axis,
    table: &PointerTable,
    row: usize,
) -> impl Iterator<Item = usize> + use<'a> {
    let span = table.rows.span(row..row + 1);
    let start_of = |pointer: NumberId| input.outline.numbers[pointer].span.start;
    let first = axis
        .pointers
        .partition_point(|&pointer| start_of(pointer) < span.start);
    axis.pointers[first..]
        .iter()
        .take_while(move |&&pointer| start_of(pointer) < span.end)
        .filter_map(|&pointer| axis.position(input.outline.value(pointer)))
}

/// If a run is a permutation, keeps it one, with the survivors in the same relative order.
fn close_up_permutation(
    edit: &mut InputEdit<'_>,
    input: &Input,
    axis: &Axis,
    run: &Items,
    gone: &Range<usize>,
) {
    let outline = &input.outline;
    let numbers = outline.numbers_in(run.span(0..run.len()));
    let values = || numbers.clone().map(|number| outline.value(number));
    let Some(least @ (0 | 1)) = values().min().filter(|_| numbers.len() == axis.length) else {
        return;
    };
    let mut holders = vec![None; axis.length];
    for (position, value) in values().enumerate() {
        match holders.get_mut((value - least) as usize) {
            Some(holder @ None) => *holder = Some(position),
            _ => return,
        }
    }
    let survivors = holders
        .into_iter()
        .flatten()
        .filter(|position| !gone.contains(position));
    for (value, position) in (least..).zip(survivors) {
        edit.set(numbers.start + position, value);
    }
}
