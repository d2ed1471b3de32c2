//! Changes to numbers that leave every count as it is.

use super::mutation::Mutation;
use crate::input::outline::NumberId;
use crate::input::outline::edit::Input;
use crate::input::primes::Factors;

impl Mutation<'_> {
    /// A random group of numbers with one role. A single value is as likely as a whole array.
    fn group(&mut self, input: &Input) -> Option<Vec<NumberId>> {
        let outline = &input.outline;
        let mut is_count = vec![false; outline.numbers.len()];
        // What was guessed to be a count may be a value after all.
        if self.is_exact || !self.one_in(4) {
            let counting = outline.axes.iter().filter(|axis| !axis.runs.is_empty());
            for count in counting.filter_map(|axis| axis.count) {
                is_count[count] = true;
            }
        }
        let mut is_grouped = is_count.clone();
        let mut groups: Vec<Vec<NumberId>> = outline.groups.clone();
        for group in &mut groups {
            group.retain(|&number| !is_count[number]);
            group.iter().for_each(|&number| is_grouped[number] = true);
        }
        groups.retain(|group| !group.is_empty());
        let lone = (0..is_grouped.len()).filter(|&number| !is_grouped[number]);
        groups.extend(lone.map(|number| vec![number]));
        let chosen = self.below(groups.len());
        groups.into_iter().nth(chosen)
    }

    fn target(&mut self) -> Option<NumberId> {
        let group = self.group(self.input)?;
        self.pick(&group).copied()
    }

    /// Any number of the source, including counts.
    fn operand(&mut self) -> Option<i64> {
        let source = self.source;
        let number = match self.group(source).filter(|_| !self.one_in(4)) {
            Some(group) => *self.pick(&group)?,
            None => self.below(source.outline.numbers.len()),
        };
        Some(source.outline.numbers.get(number)?.numeral.value)
    }

    /// Sets a number to a value, or sometimes one off it, to tell `<` from `<=`.
    fn set_about(&mut self, target: NumberId, value: i64) -> Option<String> {
        let value = value.saturating_add(*self.pick(&[0, 0, 0, 0, 1, -1])?);
        Some(self.input.with_values(&[target], |_| value))
    }
}

fn values<'a>(input: &'a Input, group: &'a [NumberId]) -> impl Iterator<Item = i64> + 'a {
    group.iter().map(|&number| input.outline.value(number))
}

pub fn copy(mutation: &mut Mutation<'_>) -> Option<String> {
    let (target, value) = (mutation.target()?, mutation.operand()?);
    mutation.set_about(target, value)
}

/// Makes the two ends of a range equal, or lets one start where the last one ended.
pub fn copy_neighbour(mutation: &mut Mutation<'_>) -> Option<String> {
    let target = mutation.target()?;
    let neighbour = target.checked_add_signed(*mutation.pick(&[-1, -1, -1, 1, -2, 2, -3])?)?;
    let value = mutation.input.outline.numbers.get(neighbour)?.numeral.value;
    mutation.set_about(target, value)
}

pub fn combine(mutation: &mut Mutation<'_>) -> Option<String> {
    let (target, one, other) = (mutation.target()?, mutation.operand()?, mutation.operand()?);
    let own = mutation.input.outline.value(target);
    let small = 2 + mutation.below(4) as i64;
    let value = match mutation.below(10) {
        0 | 1 => one.checked_add(other),
        2 => one.checked_sub(other),
        3 => one.checked_sub(other)?.checked_abs(),
        4 => one.checked_mul(other),
        5 => one.checked_mul(small),
        6 => own.checked_sub(own.checked_rem(one)?),
        7 => one.checked_div(small),
        8 => one.checked_neg(),
        _ => Some(one ^ other),
    };
    mutation.set_about(target, value?)
}

/// Makes a value the sum, the largest or the least of several, as a capacity that is just met.
pub fn total(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, target) = (mutation.input, mutation.target()?);
    let mut group = mutation.group(input)?;
    group.retain(|&number| number != target);
    if mutation.one_in(3) {
        group.retain(|_| mutation.one_in(2));
    } else {
        group = group[mutation.stretch(group.len())].to_vec();
    }
    let mut terms = values(input, &group);
    let value = match mutation.below(6) {
        0 => terms.max(),
        1 => terms.min(),
        _ => terms.try_fold(0_i64, i64::checked_add),
    };
    mutation.set_about(target, value.filter(|_| !group.is_empty())?)
}

/// Moves a value to a power, a square, a cube or a prime near it, where roots, logarithms and
/// divisors go wrong.
pub fn round(mutation: &mut Mutation<'_>) -> Option<String> {
    let target = mutation.target()?;
    let own = mutation.input.outline.value(target);
    let magnitude = own.checked_abs().filter(|&magnitude| magnitude > 0)?;
    let rounded = match mutation.below(8) {
        0 | 1 => 1 << magnitude.ilog2(),
        2 => 10_i64.pow(magnitude.ilog10()),
        3 | 4 => magnitude.isqrt().pow(2),
        5 => Factors::One.up_to(magnitude)?,
        6 => Factors::TwoEqual.up_to(magnitude)?,
        _ => (0..21)
            .rev()
            .fold(0_i64, |root, bit| {
                let cube = (root | 1 << bit).checked_pow(3);
                root | i64::from(cube.is_some_and(|cube| cube <= magnitude)) << bit
            })
            .pow(3),
    };
    let value = rounded.checked_add(*mutation.pick(&[0, 0, -1, -1, 1])?)? * own.signum();
    Some(mutation.input.with_values(&[target], |_| value))
}

/// Lays a stretch of one array over another, or over another part of itself.
pub fn copy_piece(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, source) = (mutation.input, mutation.source);
    let (to, from) = (mutation.group(input)?, mutation.group(source)?);
    let piece = &from[mutation.stretch(from.len())];
    let start = mutation.below(to.len().saturating_sub(piece.len()) + 1);
    let mut edit = input.edit();
    for (&number, value) in to[start..].iter().zip(values(source, piece)) {
        edit.set(number, value);
    }
    Some(edit.draft())
}

/// Rounds a group down to multiples of one number.
pub fn share_factor(mutation: &mut Mutation<'_>) -> Option<String> {
    let group = mutation.group(mutation.input)?;
    let factor = match mutation.below(2) {
        0 => 2 + mutation.below(9) as i64,
        _ => mutation.operand().filter(|&factor| factor > 1)?,
    };
    let multiple = |value: i64| match value - value % factor {
        0 => factor * value.signum(),
        multiple => multiple,
    };
    Some(mutation.input.with_values(&group, multiple))
}

/// Leaves a group with two or three of its values.
pub fn narrow(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, group) = (mutation.input, mutation.group(mutation.input)?);
    let kept: Vec<NumberId> = (0..2 + mutation.below(2))
        .filter_map(|_| mutation.pick(&group).copied())
        .collect();
    let mut edit = input.edit();
    for &number in &group {
        edit.set(number, input.outline.value(*mutation.pick(&kept)?));
    }
    Some(edit.draft())
}

pub fn nudge(mutation: &mut Mutation<'_>) -> Option<String> {
    let group = mutation.group(mutation.input)?;
    let numbers = match mutation.below(5) {
        0 => &group[mutation.stretch(group.len())],
        _ => std::slice::from_ref(mutation.pick(&group)?),
    };
    let way = mutation.below(12);
    Some(mutation.input.with_values(numbers, |value| match way {
        0..=3 => value.saturating_add(1),
        4..=7 => value.saturating_sub(1),
        8 => value.saturating_add(2),
        9 => value.saturating_sub(2),
        10 => value.saturating_mul(2),
        _ => value / 2,
    }))
}

/// Gives a number, or a stretch of them, other values within those of their group, or up to twice its own.
pub fn redraw(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, group) = (mutation.input, mutation.group(mutation.input)?);
    let (mut low, mut high) = (values(input, &group).min()?, values(input, &group).max()?);
    if low == high {
        (low, high) = (low.saturating_mul(2).min(0), high.saturating_mul(2).max(2));
    }
    let choices = usize::try_from(high.abs_diff(low)).ok()?.checked_add(1)?;
    let numbers = match mutation.one_in(3) {
        true => &group[mutation.stretch(group.len())],
        false => std::slice::from_ref(mutation.pick(&group)?),
    };
    let mut edit = input.edit();
    for &number in numbers {
        edit.set(
            number,
            low.wrapping_add_unsigned(mutation.below(choices) as u64),
        );
    }
    Some(edit.draft())
}

pub fn push_to_bound(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, group) = (mutation.input, mutation.group(mutation.input)?);
    let (least, largest) = (values(input, &group).min()?, values(input, &group).max()?);
    // An unknown bound is mostly a power of ten.
    let power = 10_i64.checked_pow((largest.max(2) - 1).ilog10() + 1)?;
    let bound = match mutation.is_exact {
        true => *mutation.pick(&[i64::MAX, i64::MAX, i64::MIN, i64::MIN, 0])?,
        false => *mutation.pick(&[least, largest, 0, 1, power, power, -power, 1_000_000_000])?,
    };
    let numbers = &group[mutation.stretch(group.len())];
    Some(input.with_values(numbers, |_| bound))
}

/// Exchanges two numbers, or two pairs or triples, a whole number of such pieces apart. That keeps
/// a permutation one, even where other values stand between its own.
pub fn swap_pieces(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, group) = (mutation.input, mutation.group(mutation.input)?);
    let stride = *mutation.pick(&[1, 1, 2, 2, 2, 3])?;
    let pieces: Vec<&[NumberId]> = group.chunks_exact(stride).collect();
    let (one, other) = (mutation.pick(&pieces)?, mutation.pick(&pieces)?);
    let mut edit = input.edit();
    for column in mutation.stretch(stride) {
        edit.set(one[column], input.outline.value(other[column]));
        edit.set(other[column], input.outline.value(one[column]));
    }
    Some(edit.draft())
}
