//! Changes to the items that a count counts: elements, characters, rows, edges or test cases.

use super::mutation::Mutation;
use crate::input::chance::shuffle;
use crate::input::outline::edit::{Input, InputEdit};
use crate::input::outline::removal::{self, Pointers};
use crate::input::outline::{Axis, Items};

impl<'a> Mutation<'a> {
    fn axis(&mut self) -> Option<&'a Axis> {
        let axes = &self.input.outline.axes;
        // With a guessed outline, prefer an axis that has a count. The validator refuses most
        // others.
        let counted: Vec<&Axis> = axes.iter().filter(|axis| axis.count.is_some()).collect();
        match self.pick(&counted) {
            Some(axis) if !self.is_exact && !self.one_in(4) => Some(axis),
            _ => self.pick(axes),
        }
    }
}

/// Sorts, reverses, rotates, shuffles, mirrors or repeats a stretch, in one run or in all alike.
pub fn rearrange(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, axis) = (mutation.input, mutation.axis()?);
    let leader = mutation.pick(&axis.runs)?;
    let stretch = match mutation.below(2) {
        0 => 0..leader.len(),
        _ => mutation.stretch(leader.len()),
    };
    let mut order: Vec<usize> = stretch.clone().collect();
    let count = order.len();
    let key = |&item: &usize| {
        let span = leader.span(item..item + 1);
        let numbers = input.outline.numbers_in(span.clone());
        let values: Vec<i64> = numbers.map(|number| input.outline.value(number)).collect();
        (values, &input.text[span])
    };
    match mutation.below(8) {
        _ if count < 2 => return None,
        0 => order.sort_by_cached_key(key),
        1 => order.sort_by_cached_key(|item| std::cmp::Reverse(key(item))),
        2 => order.reverse(),
        3 => order.rotate_left(1 + mutation.below(count - 1)),
        4 => shuffle(mutation.random, &mut order),
        5 => (0..count / 2).for_each(|item| order[count - 1 - item] = order[item]),
        6 => order[mutation.below(count)] = order[mutation.below(count)],
        _ => {
            let period = mutation.stretch(count.div_ceil(2)).len();
            (period..count).for_each(|item| order[item] = order[item - period]);
        }
    }
    let all_alike = mutation.one_in(2);
    let follows = |run: &&Items| *run == leader || (all_alike && run.len() == leader.len());
    let mut edit = input.edit();
    for run in axis.runs.iter().filter(follows) {
        for (to, &from) in stretch.clone().zip(&order) {
            edit.overwrite(run.span(to..to + 1), text(input, run, from));
        }
    }
    Some(edit.draft())
}

/// Adds copies of some items, and raises their count.
pub fn grow(mutation: &mut Mutation<'_>) -> Option<String> {
    let (input, axis) = (mutation.input, mutation.axis()?);
    let shortest = axis.runs.iter().map(Items::len).min().unwrap_or(1);
    let mut edit = input.edit();
    let copied = match add_leaf(mutation, axis, &mut edit) {
        Some(()) => shortest.checked_sub(1).map(|last| last..shortest)?,
        None => mutation.stretch(shortest),
    };
    let place = *mutation.pick(&[copied.end, shortest, shortest])?;
    for run in &axis.runs {
        let piece = &input.text[run.span(copied.clone())];
        let offset = run.span(place..place).start;
        // Tokens are set apart by spaces, but the last of a line has none after it.
        let is_tokens = matches!(run, Items::Between(_)) && !piece.ends_with('\n');
        edit.insert(
            offset,
            match (is_tokens, place == run.len()) {
                (false, _) => piece.to_owned(),
                (true, true) => format!(" {}", piece.trim_end()),
                (true, false) => format!("{} ", piece.trim_end()),
            },
        );
    }
    for count in axis.counts() {
        edit.add(count, copied.len() as i64);
    }
    Some(edit.draft())
}

/// If the axis is a tree's vertices, joins a new last one to the end of some edge.
fn add_leaf(mutation: &mut Mutation<'_>, axis: &Axis, edit: &mut InputEdit<'_>) -> Option<()> {
    let mut tables = axis.tables.iter();
    let rows = &tables
        .find(|t| t.count.is_none() && !axis.runs.contains(&t.rows))?
        .rows;
    let row = text(mutation.input, rows, mutation.below(rows.len()));
    let (_, rest) = row.split_once(' ')?;
    let end = rows.span(0..rows.len()).end;
    edit.insert(end, format!("{} {rest}\n", axis.label(axis.length)));
    Some(())
}

/// Shuffles the largest group of numbers, or the characters of all strings if they are more.
pub fn shuffle_values(mutation: &mut Mutation<'_>) -> Option<String> {
    let Input { text, outline, .. } = mutation.input;
    let largest = outline.groups.iter().max_by_key(|group| group.len());
    let numbers = largest
        .into_iter()
        .flatten()
        .map(|&number| outline.numbers[number].span.clone());
    let letters = outline
        .strings
        .iter()
        .cloned()
        .flatten()
        .map(|at| at..at + 1);
    let kinds: [Vec<_>; 2] = [letters.collect(), numbers.collect()];
    let places = kinds.into_iter().max_by_key(Vec::len)?;
    let mut sources = places.clone();
    shuffle(mutation.random, &mut sources);
    let mut edit = mutation.input.edit();
    for (place, source) in places.into_iter().zip(sources) {
        edit.replace(place, &text[source]);
    }
    Some(edit.draft())
}

pub fn cut(mutation: &mut Mutation<'_>) -> Option<String> {
    let axis = mutation.axis().filter(|axis| axis.length > 1)?;
    if axis.runs.len() > 2 && mutation.one_in(2) {
        let [row, column] = [(); 2].map(|()| mutation.below(axis.length));
        return Some(removal::cut_crosswise(mutation.input, axis, row, column).draft());
    }
    let gone = mutation.stretch(axis.length.div_ceil(2));
    let shift = mutation.below(axis.length - gone.end + 1);
    let gone = gone.start + shift..gone.end + shift;
    let pointers = *mutation.pick(Pointers::choices(axis))?;
    Some(removal::cut(mutation.input, axis, gone, pointers).draft())
}

fn text<'a>(input: &'a Input, run: &Items, item: usize) -> &'a str {
    input.text[run.span(item..item + 1)].trim_end()
}
