//! An input as a mistaken program sees it: off by one, or with its ties or repeats taken one way.

use std::collections::HashSet;

use super::names::{NamedPart, Structure};
use crate::base::random::Random;
use crate::input::chance::{below, pick};
use crate::input::outline::edit::Input;
use crate::input::outline::removal::{self, Pointers};
use crate::input::outline::{Axis, NumberId};
use crate::model::Shift;

impl Structure {
    /// Those that may apply to this input.
    pub fn shifts(&self, text: &str) -> Vec<Shift> {
        let input = self.outlined(text);
        let mut shifts = Vec::new();
        if input.outline.graph.is_some() {
            for is_directed in [true, false] {
                shifts.extend([true, false].map(|keeps_last| Shift::DropParallel {
                    keeps_last,
                    is_directed,
                }));
            }
        }
        for NamedPart {
            name,
            numbers,
            is_a_list,
            ..
        } in self.parts(&input)
        {
            let (is_a_list, name) = (is_a_list || numbers.len() > 1, || name.clone());
            if !is_a_list && counted_by(&input, &numbers).is_some() {
                shifts.extend([Shift::WithoutLast(name()), Shift::WithoutFirst(name())]);
            } else if !numbers.is_empty() {
                shifts.extend([-1, 1].map(|amount| Shift::Add {
                    name: name(),
                    is_a_list,
                    amount,
                }));
            }
            if numbers.len() > 1 {
                shifts.extend([true, false].map(|is_rising| Shift::BreakTies {
                    name: name(),
                    is_rising,
                }));
            }
        }
        shifts
    }

    /// All values of one name are larger or smaller by the same amount, and may have left their range.
    /// Hardly any other change keeps a rigid structure, such as a magic square.
    pub fn translated(&self, random: &mut Random, text: &str) -> Option<String> {
        let reach = 2 << below(random, 6);
        let amount = below(random, 2 * reach + 1) as i64 - reach as i64;
        let shifts: Vec<_> = self
            .shifts(text)
            .into_iter()
            .filter_map(|shift| match shift {
                Shift::Add {
                    name, is_a_list, ..
                } => Some(Shift::Add {
                    name,
                    is_a_list,
                    amount,
                }),
                _ => None,
            })
            .collect();
        self.shifted(text, pick(random, &shifts)?)
    }

    /// A value may leave its range, as it does in the mistaken program.
    pub fn shifted(&self, text: &str, shift: &Shift) -> Option<String> {
        let input = self.outlined(text);
        let named = |name: &str| {
            Some(
                self.parts(&input)
                    .into_iter()
                    .find(|it| it.name == name)?
                    .numbers,
            )
        };
        match shift {
            Shift::Add { name, amount, .. } => {
                Some(input.with_values(&named(name)?, |value| value.saturating_add(*amount)))
            }
            Shift::BreakTies { name, is_rising } => {
                Some(without_ties(&input, named(name)?, *is_rising))
            }
            &Shift::DropParallel {
                keeps_last,
                is_directed,
            } => without_parallel_edges(&input, keeps_last, is_directed),
            Shift::WithoutFirst(name) | Shift::WithoutLast(name) => {
                let axis = counted_by(&input, &named(name)?)?;
                let item = if matches!(shift, Shift::WithoutFirst(_)) {
                    0
                } else {
                    axis.length - 1
                };
                let draft =
                    removal::cut(&input, axis, item..item + 1, Pointers::choices(axis)[0]).draft();
                self.admit(draft.clone()).filter(|mended| *mended == draft)
            }
        }
    }
}

fn counted_by<'i>(input: &'i Input, numbers: &[NumberId]) -> Option<&'i Axis> {
    let mut axes = input
        .outline
        .axes
        .iter()
        .filter(|axis| axis.length > 0 && !axis.runs.is_empty());
    axes.find(|axis| axis.count.is_some_and(|count| numbers == [count]))
}

/// Each value rises as little as it must, so an input with no ties stays as it is.
fn without_ties(input: &Input, mut numbers: Vec<NumberId>, is_rising: bool) -> String {
    if !is_rising {
        numbers.reverse();
    }
    numbers.sort_by_key(|&number| input.outline.value(number));
    let (mut edit, mut least) = (input.edit(), i64::MIN);
    for number in numbers {
        let value = input.outline.value(number).max(least);
        edit.set(number, value);
        least = value.saturating_add(1);
    }
    edit.draft()
}

fn without_parallel_edges(input: &Input, keeps_last: bool, is_directed: bool) -> Option<String> {
    let (outline, mut edit, mut seen) = (&input.outline, input.edit(), HashSet::new());
    let (_, rows) = outline.graph.as_ref()?;
    let mut tables = outline.axes.iter().flat_map(|axis| &axis.tables);
    let count = tables.find(|table| table.rows == *rows)?.count?;
    let mut spans: Vec<_> = (0..rows.len()).map(|row| rows.span(row..row + 1)).collect();
    if keeps_last {
        spans.reverse();
    }
    for span in spans {
        let first = outline.numbers_in(span.clone()).start;
        let mut ends = [first, first + 1].map(|end| outline.value(end));
        if !is_directed {
            ends.sort_unstable();
        }
        if !seen.insert(ends) {
            edit.delete(span);
            edit.add(count, -1);
        }
    }
    Some(edit.draft())
}
