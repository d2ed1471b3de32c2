//! The passes that make two changes at once, for inputs on which no single change helps.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cuts;
use super::numbers::{self, toward_zero, with_magnitude};
use super::shrinker::Reducer;
use crate::input::outline::edit::{Input, InputEdit};
use crate::input::outline::removal::{self, Pointers};
use crate::input::outline::{Axis, NumberId};
use crate::input::shrink::Stop;

/// The passes over pairs take quadratic work, so they keep to inputs of this many things.
const FEW: usize = 16;

/// Raises values as far as is valid, in the hope that fewer of them will then do.
///
/// For example, a sum that overflows needs all its small elements until the others are made larger.
pub fn raise_and_cut(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let mut has_raised = false;
    for index in 0..shrinker.patience.saturating_mul(2) {
        let input = shrinker.input();
        match input.outline.groups.get(index) {
            Some(group) if group.len() > 1 => has_raised |= raise(shrinker, &input, group)?,
            Some(_) => {}
            None => break,
        }
    }
    if has_raised {
        cuts::remove_positions(shrinker)?;
        shrinker.end_detour();
    }
    Ok(())
}

fn raise(shrinker: &mut Reducer<'_, '_>, input: &Input, group: &[NumberId]) -> Result<bool, Stop> {
    let values = || group.iter().map(|&number| input.outline.value(number));
    let sign = values().map(i128::from).sum::<i128>().signum() as i64;
    let alike = || {
        values()
            .filter(|value| value.signum() == sign)
            .map(i64::unsigned_abs)
    };
    let Some(largest) = alike().max().filter(|&largest| largest > 1) else {
        return Ok(false);
    };
    // No value needs to exceed the total, and a larger one could make a brute force very slow.
    let total = alike().fold(0, u64::saturating_add);
    let ladder: Vec<i64> = values().collect::<BTreeSet<_>>().into_iter().collect();
    for keep_distinct in [false, true] {
        let raised = |top: u64| {
            input.with_values(group, |value| {
                let rank = ladder.partition_point(|&lesser| lesser < value);
                let behind = if sign < 0 {
                    rank
                } else {
                    ladder.len() - 1 - rank
                };
                toward_zero(
                    with_magnitude(sign, top),
                    if keep_distinct { behind as u64 } else { 0 },
                )
            })
        };
        if shrinker.is_valid(raised(largest))? {
            let top = highest_valid(shrinker, largest, total, raised)?;
            return shrinker.detour(raised(top));
        }
    }
    Ok(false)
}

/// The greatest figure up to `limit` whose draft is valid, given that `valid`'s is.
fn highest_valid(
    shrinker: &mut Reducer<'_, '_>,
    mut valid: u64,
    mut limit: u64,
    draft: impl Fn(u64) -> String,
) -> Result<u64, Stop> {
    // Most bounds are powers of ten, so those are tried before a binary search.
    let powers = (1..=limit.ilog10())
        .rev()
        .map(|exponent| 10_u64.pow(exponent));
    let mut hunches = [limit].into_iter().chain(powers);
    let mut has_tried_next = false;
    while valid < limit {
        let hunch = hunches.find(|&hunch| valid < hunch && hunch <= limit);
        let figure = match hunch {
            Some(hunch) => hunch,
            None if has_tried_next => valid + (limit - valid).div_ceil(2),
            None => valid + 1,
        };
        has_tried_next |= hunch.is_none();
        if shrinker.is_valid(draft(figure))? {
            valid = figure;
        } else {
            limit = figure - 1;
        }
    }
    Ok(valid)
}

/// Removes the first or the last position of two axes at once, as from two strings that match.
pub fn cut_two_axes(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let input = shrinker.input();
    let can_shrink = |axis: &&Axis| axis.length > 1 && !shrinker.barren.contains(&axis.key);
    let axes: Vec<&Axis> = input
        .outline
        .axes
        .iter()
        .filter(can_shrink)
        .take(FEW / 2)
        .collect();
    let cut = |axis: &Axis, is_first: bool| {
        let position = if is_first { 0 } else { axis.length - 1 };
        removal::cut(
            &input,
            axis,
            position..position + 1,
            Pointers::choices(axis)[0],
        )
    };
    let choices = pairs(axes.len()).flat_map(|pair| [(pair, true), (pair, false)]);
    shrinker.attempt_any(choices.map(|((one, other), is_first)| {
        cut(axes[one], is_first)
            .and(cut(axes[other], is_first))
            .draft()
    }))?;
    Ok(())
}

/// Removes a square's row with a column that does not cross it on the diagonal.
pub fn cut_crosswise(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let input = shrinker.input();
    for axis in &input.outline.axes {
        if axis.runs.len() < 2 || axis.length > FEW || shrinker.barren.contains(&axis.key) {
            continue;
        }
        let crossings = pairs(axis.length).flat_map(|(one, other)| [(one, other), (other, one)]);
        let cuts = crossings.map(|(row, column)| removal::cut_crosswise(&input, axis, row, column));
        if shrinker.attempt_any(cuts.map(InputEdit::draft))? {
            break;
        }
    }
    Ok(())
}

/// Removes one position and makes up for it in another number, as when two elements merge, or
/// a knapsack shrinks by the weight of the item that goes.
pub fn cut_and_compensate(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let input = shrinker.input();
    let outline = &input.outline;
    if outline.numbers.len() > 4 * FEW {
        return Ok(());
    }
    let mut values = numbers::values(&input);
    if values.len() > FEW {
        // Among many, only the first are likely to be a capacity or a target.
        values.truncate(2);
    }
    for axis in outline
        .axes
        .iter()
        .filter(|axis| (2..=2 * FEW).contains(&axis.length))
    {
        if shrinker.barren.contains(&axis.key) {
            continue;
        }
        for position in 0..axis.length {
            let cut = removal::cut(
                &input,
                axis,
                position..position + 1,
                Pointers::choices(axis)[0],
            );
            let items = axis
                .runs
                .iter()
                .filter_map(|run| removal::item(axis, run, position));
            let lost: Vec<NumberId> = items.flat_map(|item| outline.numbers_in(item)).collect();
            if lost.len() > FEW / 4 || !shrinker.is_valid(cut.clone().draft())? {
                continue;
            }
            let sizes = lost.iter().map(|&number| outline.value(number)).chain([1]);
            let amounts: BTreeSet<i64> = sizes
                .flat_map(|size| [size, size.saturating_neg()])
                .collect();
            for &other in values.iter().filter(|other| !lost.contains(other)) {
                let drafts = amounts.iter().map(|&amount| {
                    let mut edit = cut.clone();
                    edit.add(other, amount);
                    edit.draft()
                });
                if shrinker.attempt_any(drafts)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Lowers one number while a later one falls or rises as much, which keeps a difference or a sum.
pub fn move_value(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let values = numbers::values(&shrinker.input());
    if values.len() > FEW {
        return Ok(());
    }
    for (first, second) in pairs(values.len()).map(|(one, other)| (values[one], values[other])) {
        for both_fall in [true, false] {
            let input = shrinker.input();
            if second >= input.outline.numbers.len() {
                return Ok(());
            }
            let (giver, other) = (input.outline.value(first), input.outline.value(second));
            let most = giver.unsigned_abs().min(if both_fall {
                other.unsigned_abs()
            } else {
                u64::MAX
            });
            shrinker.descend(most, |left| {
                let amount = most - left;
                let mut edit = input.edit();
                edit.set(first, toward_zero(giver, amount));
                edit.add(
                    second,
                    with_magnitude(if both_fall { !other } else { other }, amount),
                );
                edit.draft()
            })?;
        }
    }
    Ok(())
}

/// Replaces two numbers by their geometric mean, which keeps a product and lowers the sum.
pub fn balance(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let input = shrinker.input();
    let values = numbers::values(&input);
    if values.len() > FEW {
        return Ok(());
    }
    shrinker.attempt_any(pairs(values.len()).map(|(one, other)| {
        let pair = [values[one], values[other]];
        let factors = pair.map(|number| u128::from(input.outline.value(number).unsigned_abs()));
        let mean = (factors[0] * factors[1]).saturating_sub(1).isqrt() as u64 + 1;
        input.with_values(&pair, |value| with_magnitude(value, mean))
    }))?;
    Ok(())
}

/// Puts small things first, so that equivalent failures end as the same input.
pub fn reorder(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    for index in 0..shrinker.patience.saturating_mul(FEW) {
        let length = match shrinker.input().outline.axes.get(index) {
            Some(axis) => axis.length,
            None => break,
        };
        for (one, other) in pairs(if length <= FEW { length } else { 0 }) {
            let input = shrinker.input();
            if let Some(axis) = input
                .outline
                .axes
                .get(index)
                .filter(|axis| other < axis.length)
            {
                let ways = [(true, true), (true, false), (false, true)].into_iter();
                shrinker.attempt_any(ways.map(|way| exchange(&input, axis, (one, other), way)))?;
            }
        }
    }
    swap_pairs(shrinker, |input| {
        let numbers = input.outline.numbers.iter();
        numbers
            .map(|number| number.span.clone())
            .take(FEW + 1)
            .collect()
    })?;
    swap_pairs(shrinker, |input| {
        let letters = input.outline.strings.iter().cloned().flatten();
        letters
            .map(|letter| letter..letter + 1)
            .take(FEW + 1)
            .collect()
    })
}

/// Swaps each two of the `spans`, unless there are more than a few.
fn swap_pairs(
    shrinker: &mut Reducer<'_, '_>,
    spans: impl Fn(&Input) -> Vec<Range<usize>>,
) -> Result<(), Stop> {
    let count = spans(&shrinker.input()).len();
    for (one, other) in pairs(if count <= FEW { count } else { 0 }) {
        let input = shrinker.input();
        if let Some([first, .., last]) = spans(&input).get(one..=other) {
            let mut edit = input.edit();
            edit.swap(first.clone(), last.clone());
            shrinker.attempt(edit.draft())?;
        }
    }
    Ok(())
}

/// Exchanges the items of two positions, the pointers to them, or both.
fn exchange(
    input: &Input,
    axis: &Axis,
    (one, other): (usize, usize),
    (items, pointers): (bool, bool),
) -> String {
    let mut edit = input.edit();
    for run in axis.runs.iter().filter(|_| items) {
        if let Some((one, other)) =
            removal::item(axis, run, one).zip(removal::item(axis, run, other))
        {
            edit.swap(one, other);
        }
    }
    if pointers {
        removal::renumber(&mut edit, input, axis, |position| match position {
            _ if position == one => other,
            _ if position == other => one,
            _ => position,
        });
    }
    edit.draft()
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |one| (one + 1..count).map(move |other| (one, other)))
}
