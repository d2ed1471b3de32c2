//! The pass that removes things: test cases, elements, rows, columns, characters, edges, vertices.

use std::ops::Range;

use super::shrinker::Reducer;
use crate::input::outline::edit::Input;
use crate::input::outline::removal::{self, Pointers};
use crate::input::outline::{Axis, AxisKey};
use crate::input::shrink::Stop;

/// How many axes get a turn for each unit of patience.
const AXES_PER_PATIENCE: usize = 8;

pub fn remove_positions(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let mut visited = None;
    for _ in 0..shrinker.patience.saturating_mul(AXES_PER_PATIENCE) {
        let next = (shrinker.input().outline.axes.iter())
            .filter(|axis| Some(axis.key) > visited && !shrinker.barren.contains(&axis.key))
            .map(|axis| (axis.key, axis.tables.len()))
            .min();
        let Some((key, tables)) = next else { break };
        visited = Some(key);
        let mut has_valid_drafts = shorten(
            shrinker,
            |input| input.outline.axis(key).map_or(0, positions_worth_cutting),
            |input, gone| {
                input
                    .outline
                    .axis(key)
                    .map_or(Vec::new(), |axis| cuts(input, axis, gone))
            },
        )?;
        for table in 0..tables {
            let rows = |input: &Input| Some(input.outline.axis(key)?.tables.get(table)?.rows.len());
            has_valid_drafts |= shorten(
                shrinker,
                |input| rows(input).unwrap_or(0),
                |input, rows| contractions(input, key, table, rows).unwrap_or_default(),
            )?;
        }
        if !has_valid_drafts {
            shrinker.barren.insert(key);
        }
    }
    Ok(())
}

/// If few positions appear in the text, as with `n` up to 1e18, lowering numbers works better than
/// cutting.
fn positions_worth_cutting(axis: &Axis) -> usize {
    let is_sparse = axis.runs.is_empty() && axis.length / 8 > axis.pointers.len();
    if is_sparse { 0 } else { axis.length }
}

/// Sweeps over items with the `drafts` that remove a stretch of them. Tells whether any is valid.
fn shorten(
    shrinker: &mut Reducer<'_, '_>,
    count: impl Fn(&Input) -> usize,
    drafts: impl Fn(&Input, Range<usize>) -> Vec<String>,
) -> Result<bool, Stop> {
    // A wrong guess at the structure shows in a few samples, and is not worth a sweep.
    let length = count(&shrinker.input());
    let samples = length.min(shrinker.patience / if shrinker.is_long() { 4 } else { 1 });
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
                shrinker.sweep(count, |shrinker, stretch| {
                    let drafts = drafts(&shrinker.input(), stretch);
                    shrinker.attempt_any(drafts)
                })?;
                return Ok(true);
            }
        }
    }
    Ok(false)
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
