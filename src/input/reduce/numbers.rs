//! The passes that bring numbers closer to zero: whole groups first, then one value at a time.

use std::collections::{BTreeSet, HashSet};

use super::shrinker::Reducer;
use crate::input::outline::NumberId;
use crate::input::outline::edit::Input;
use crate::input::shrink::Stop;

pub fn lower_groups(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    for index in 0..shrinker.patience.saturating_mul(4) {
        match group(&shrinker.input(), index).map(|group| group.len()) {
            None => break,
            Some(0 | 1) => continue,
            Some(_) => {}
        }
        for step in [flatten, compress, scale_down, shift_down] {
            let input = shrinker.input();
            step(shrinker, &input, &group(&input, index).unwrap_or_default())?;
        }
        zero_stretches(shrinker, index)?;
    }
    Ok(())
}

pub fn lower_each(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let (mut lowered_together, mut turns) = (HashSet::new(), 0);
    for number in 0.. {
        let input = shrinker.input();
        if number >= input.outline.numbers.len() || turns == shrinker.patience {
            break;
        }
        let value = input.outline.value(number);
        turns += usize::from(value.unsigned_abs() > 1);
        // A failure that depends on a tie survives only if the equal values are lowered together.
        if value != 0 && lowered_together.insert(value) {
            // One that was taken for a count may be a value after all.
            for mut equals in [values(&input), (1..input.outline.numbers.len()).collect()] {
                equals.retain(|&other| input.outline.value(other) == value);
                if equals.len() > 1 {
                    lower(shrinker, &input, &equals)?;
                }
            }
        }
        let input = shrinker.input();
        if number < input.outline.numbers.len() {
            lower(shrinker, &input, &[number])?;
        }
    }
    Ok(())
}

/// The numbers that count nothing.
pub fn values(input: &Input) -> Vec<NumberId> {
    let mut is_count = vec![false; input.outline.numbers.len()];
    for count in input.outline.axes.iter().filter_map(|axis| axis.count) {
        is_count[count] = true;
    }
    (0..is_count.len())
        .filter(|&number| !is_count[number])
        .collect()
}

/// The value `amount` closer to zero, or zero.
pub fn toward_zero(value: i64, amount: u64) -> i64 {
    with_magnitude(value, value.unsigned_abs().saturating_sub(amount))
}

pub fn with_magnitude(sign: i64, magnitude: u64) -> i64 {
    if sign < 0 {
        0_i64.saturating_sub_unsigned(magnitude)
    } else {
        0_i64.saturating_add_unsigned(magnitude)
    }
}

/// The outline's groups, after one of all the values: related fields must often move together.
fn group(input: &Input, index: usize) -> Option<Vec<NumberId>> {
    match index {
        0 => Some(values(input)),
        _ => input.outline.groups.get(index - 1).cloned(),
    }
}

fn magnitudes<'a>(input: &'a Input, group: &'a [NumberId]) -> impl Iterator<Item = u64> + 'a {
    group
        .iter()
        .map(|&number| input.outline.value(number).unsigned_abs())
}

/// Lowers numbers that are equal.
fn lower(shrinker: &mut Reducer<'_, '_>, input: &Input, equals: &[NumberId]) -> Result<(), Stop> {
    let value = input.outline.value(equals[0]);
    let draft = |new: i64| input.with_values(equals, |_| new);
    let plain = [0, 1, -1, value.saturating_abs()].into_iter();
    let plainer = plain.filter(|&new| new != value && new.unsigned_abs() <= value.unsigned_abs());
    if shrinker.attempt_any(plainer.map(draft))? {
        return Ok(());
    }
    shrinker.descend(value.unsigned_abs(), |magnitude| {
        draft(with_magnitude(value, magnitude))
    })?;
    // A failure that needs a multiple of something survives no other change than a division.
    if shrinker.input().text == input.text {
        let factors = [3, 5, 7]
            .into_iter()
            .filter(|&factor| value.unsigned_abs() > 100 && value % factor == 0);
        shrinker.attempt_any(factors.map(|factor| draft(value / factor)))?;
    }
    Ok(())
}

fn flatten(shrinker: &mut Reducer<'_, '_>, input: &Input, group: &[NumberId]) -> Result<(), Stop> {
    let changes = [
        |_| 0,
        |_| 1,
        i64::signum,
        i64::saturating_abs,
        i64::saturating_neg,
    ];
    shrinker.attempt_any(
        changes
            .iter()
            .map(|change| input.with_values(group, change)),
    )?;
    Ok(())
}

/// Replaces magnitudes by their ranks, which keeps every sign, tie and comparison.
fn compress(shrinker: &mut Reducer<'_, '_>, input: &Input, group: &[NumberId]) -> Result<(), Stop> {
    let distinct: BTreeSet<u64> = magnitudes(input, group).collect();
    let ladder: Vec<u64> = distinct.into_iter().collect();
    shrinker.attempt_any([0, 1].into_iter().map(|first| {
        input.with_values(group, |value| {
            let rank = ladder.partition_point(|&lesser| lesser < value.unsigned_abs());
            with_magnitude(value, first + rank as u64)
        })
    }))?;
    Ok(())
}

/// Keeps proportions, and rounds no value to zero.
fn scale_down(
    shrinker: &mut Reducer<'_, '_>,
    input: &Input,
    group: &[NumberId],
) -> Result<(), Stop> {
    let largest = magnitudes(input, group).max().unwrap_or(0);
    // Halving is enough here. The last digits are for the pass over single values.
    let bits = u64::from(largest.checked_ilog2().unwrap_or(0));
    let halved = |times: u64| {
        input.with_values(group, |v| {
            with_magnitude(v, v.unsigned_abs().div_ceil(1 << times))
        })
    };
    if bits > 0 && shrinker.attempt(halved(1))? {
        shrinker.descend(bits - 1, |kept| halved(bits - kept))?;
    }
    Ok(())
}

/// Keeps differences.
fn shift_down(
    shrinker: &mut Reducer<'_, '_>,
    input: &Input,
    group: &[NumberId],
) -> Result<(), Stop> {
    let least = magnitudes(input, group).min().unwrap_or(0);
    shrinker.descend(least, |left| {
        input.with_values(group, |value| toward_zero(value, least - left))
    })
}

/// Clears the parts of a long group that only fill space.
fn zero_stretches(shrinker: &mut Reducer<'_, '_>, index: usize) -> Result<(), Stop> {
    let length = |input: &Input| match index {
        0 => 0,
        _ => input.outline.groups.get(index - 1).map_or(0, Vec::len),
    };
    shrinker.sweep(length, |shrinker, stretch| {
        let input = shrinker.input();
        let numbers = &input.outline.groups[index - 1][stretch];
        let largest = magnitudes(&input, numbers).max().unwrap_or(0);
        let plain = (0..largest.min(2)).map(|new| input.with_values(numbers, |_| new as i64));
        // A stretch that is already plain does not count as a miss.
        Ok(shrinker.attempt_any(plain)? || largest == 0)
    })
}
