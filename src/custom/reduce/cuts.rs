//! The pass that removes things: test cases, elements, rows, columns, characters, edges, vertices.

use std::ops::Range;

use super::edit::Input;
use super::outline::{Axis, AxisKey};
use super::removal::{self, Pointers};
use super::shrinker::Shrinker;
use crate::probe::Stop;

/// How many axes get a turn for each unit of patience.
const AXES_PER_PATIENCE: usize = 8;

pub fn remove_positions(shrinker: &mut Shrinker<'_, '_>) -> Result<(), Stop> {
    let mut visited = None;
    for _ in 0..shrinker.patience.saturating_mul(AXES_PER_PATIENCE) {
        let Some((key, tables)) = next_axis(&shrinker.input(), visited) else {
            break;
        };
        visited = Some(key);
        shorten(
            shrinker,
            |input| input.outline.axis(key).map_or(0, |axis| axis.length),
            |input, gone| {
                let axis = input.outline.axis(key);
                axis.map(|axis| cuts(input, axis, gone)).unwrap_or_default()
            },
        )?;
        for table in 0..tables {
            let rows = |input: &Input| Some(input.outline.axis(key)?.tables.get(table)?.rows.len());
            shorten(
                shrinker,
                |input| rows(input).unwrap_or(0),
                |input, rows| contractions(input, key, table, rows).unwrap_or_default(),
            )?;
        }
    }
    Ok(())
}

/// The key of the axis after the `visited` one, and how many tables it has.
fn next_axis(input: &Input, visited: Option<AxisKey>) -> Option<(AxisKey, usize)> {
    let axes = input.outline.axes.iter();
    let summaries = axes.map(|axis| (axis.key, axis.tables.len()));
    summaries.filter(|&(key, _)| Some(key) > visited).min()
}

/// Sweeps over items with the `drafts` that remove a stretch of them.
fn shorten(
    shrinker: &mut Shrinker<'_, '_>,
    count: impl Fn(&Input) -> usize,
    drafts: impl Fn(&Input, Range<usize>) -> Vec<String>,
) -> Result<(), Stop> {
    // A wrong guess at the structure shows in a few samples, and is not worth a sweep.
    let length = count(&shrinker.input());
    let samples = length.min(shrinker.patience);
    let singles = (0..samples).map(|sample| length - 1 - sample * (length / samples));
    let tails = [2, 3, length / 2]
        .into_iter()
        .filter(|width| (2..=length).contains(width));
    for stretch in singles
        .map(|item| item..item + 1)
        .chain(tails.map(|width| length - width..length))
    {
        for draft in drafts(&shrinker.input(), stretch) {
            if shrinker.is_valid(draft)? {
                return shrinker.sweep(count, |shrinker, stretch| {
                    let drafts = drafts(&shrinker.input(), stretch);
                    shrinker.attempt_any(drafts)
                });
            }
        }
    }
    Ok(())
}

fn cuts(input: &Input, axis: &Axis, gone: Range<usize>) -> Vec<String> {
    let mut drafts = Vec::new();
    for &pointers in Pointers::choices(axis) {
        // Which neighbour inherits the pointers matters only in the finest steps.
        if pointers != Pointers::MoveOn || gone.len() == 1 {
            let draft = removal::cut(input, axis, gone.clone(), pointers).draft();
            if !drafts.contains(&draft) {
                drafts.push(draft);
            }
        }
    }
    drafts
}

fn contractions(
    input: &Input,
    key: AxisKey,
    table: usize,
    rows: Range<usize>,
) -> Option<Vec<String>> {
    let axis = input.outline.axis(key)?;
    let table = axis.tables.get(table)?;
    let contract = |keep_least| removal::contract(input, axis, table, rows.clone(), keep_least);
    let mut drafts = vec![contract(true)?.draft()];
    if rows.len() == 1 {
        drafts.push(contract(false)?.draft());
    }
    Some(drafts)
}
