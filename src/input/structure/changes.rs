//! Inputs that differ from a given one in a known way.

use super::names::Structure;
use crate::base::random::Random;
use crate::input::chance::{below, one_in, pick};
use crate::input::format::Extreme;
use crate::input::mutate::InputMutator;
use crate::input::numeral::Numeral;
use crate::input::outline::edit::Input;
use crate::input::outline::removal::{self, Pointers};
use crate::input::outline::{Axis, Items};

use crate::model::note::Insight;

/// A size or a value that the work on an input may grow with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Magnitude {
    pub name: String,
    pub value: i64,
    /// None where the format has none, or several test cases share it.
    pub bound: Option<i64>,
}

impl Structure {
    /// A new input from the format, with sizes up to the level `sizes`.
    pub fn draw(
        &self,
        random: &mut Random,
        sizes: std::ops::RangeInclusive<u32>,
    ) -> Option<String> {
        let format = self.0.as_ref()?;
        let sizes = sizes.start() + below(random, sizes.clone().count()) as u32;
        let any = below(random, 19) as u32;
        let values = *pick(random, &[0, 1, 1, 2, any, u32::MAX, u32::MAX])?;
        let extreme = one_in(random, if sizes > 12 { 2 } else { 6 }).then(|| Extreme::any(random));
        format
            .generate_at(random, &format.plan().levels(sizes, values), extreme)
            .ok()
    }

    /// The level of sizes that an input has reached.
    pub fn level_of(&self, input: &str) -> u32 {
        let Some(format) = &self.0 else { return 0 };
        let sizes = format.dimensions(input).into_iter().filter(|it| it.is_size);
        let largest = sizes.filter_map(|it| it.reached).max().unwrap_or(0);
        let plan = format.plan();
        let reaches = |&level: &u32| {
            plan.sizes
                .iter()
                .all(|&size| plan.cap(size, level) >= largest as u64)
        };
        (0..plan.top_level).find(reaches).unwrap_or(plan.top_level)
    }

    pub fn mutate(&self, random: &mut Random, input: &str, donor: &str) -> Option<String> {
        InputMutator::new(self.0.as_ref()).mutate(random, input, Some(donor))
    }

    /// Changes a number or two so that a value which a program computed as one of the `operands`
    /// may come out as the other.
    pub fn steer(&self, random: &mut Random, text: &str, operands: (i64, i64)) -> Option<String> {
        let input = self.outlined(text);
        let outline = &input.outline;
        let (from, to) = if one_in(random, 3) {
            (operands.1, operands.0)
        } else {
            operands
        };
        let counts: Vec<_> = outline
            .axes
            .iter()
            .filter(|axis| !axis.runs.is_empty())
            .filter_map(|axis| axis.count)
            .collect();
        let free: Vec<_> = (0..outline.numbers.len())
            .filter(|number| !counts.contains(number))
            .collect();
        let holders: Vec<_> = free
            .iter()
            .copied()
            .filter(|&number| outline.value(number) == from)
            .collect();
        let (one, other) = (*pick(random, &free)?, *pick(random, &free)?);
        // A comparison may be off by one.
        let to = to.saturating_add(*pick(random, &[0, 0, 0, 0, 1, -1])?);
        let (gap, mut edit) = (to.checked_sub(from)?, input.edit());
        match (below(random, 10), pick(random, &holders)) {
            (0..=2, Some(&holder)) => edit.set(holder, to),
            (3, _) if one != other => {
                edit.add(one, gap);
                edit.add(other, gap.checked_neg()?);
            }
            (4, _) => edit.add(one, gap.checked_div(outline.value(other))?),
            (5, _) => edit.add(one, gap / (2 + below(random, 9) as i64)),
            (share @ (6 | 7), _) => {
                let step = if share == 6 {
                    gap / free.len() as i64
                } else {
                    gap
                };
                free.iter().for_each(|&number| {
                    edit.set(number, outline.value(number).saturating_add(step))
                });
            }
            _ => edit.add(one, gap),
        }
        self.admit(edit.draft()).filter(|draft| draft != text)
    }

    /// Inputs that differ in one value or lack one item, the least change first.
    pub fn neighbours(&self, text: &str) -> Vec<(String, Insight)> {
        let input = self.outlined(text);
        let (outline, parts) = (&input.outline, self.parts(&input));
        let place = |name: &str, index: usize, is_a_list| {
            if is_a_list {
                format!("{name}[{}]", index + 1)
            } else {
                name.to_owned()
            }
        };
        let mut all: Vec<(u8, String, Insight)> = Vec::new();
        for part in &parts {
            for (index, &number) in part.numbers.iter().enumerate().take(24) {
                let old = outline.numbers[number].numeral;
                let towards_zero = if old.value > 0 { -1 } else { 1 };
                let steps = [
                    towards_zero,
                    -towards_zero,
                    2 * towards_zero,
                    -2 * towards_zero,
                ]
                .map(|step| old.value.saturating_add(step));
                for (rank, value) in [0, 1, 3, 3, 5, 5, 5]
                    .into_iter()
                    .zip(steps.into_iter().chain([old.value / 2, 0, 1]))
                {
                    let place = place(&part.name, index, part.is_a_list || part.numbers.len() > 1);
                    let (passing, failing) =
                        (Numeral { value, ..old }.to_string(), old.to_string());
                    all.push((
                        rank,
                        input.with_values(&[number], |_| value),
                        Insight::OtherValue {
                            place,
                            passing,
                            failing,
                        },
                    ));
                }
            }
            for (row, span) in part
                .texts
                .iter()
                .enumerate()
                .take(8)
                .filter(|(_, span)| text[(*span).clone()].is_ascii())
            {
                for (index, at) in span.clone().enumerate().take(24) {
                    for &letter in outline.alphabet.iter().take(4) {
                        let place =
                            place(&place(&part.name, row, part.texts.len() > 1), index, true);
                        let [passing, failing] =
                            [letter, text.as_bytes()[at]].map(|it| format!("{:?}", char::from(it)));
                        let mut edit = input.edit();
                        edit.replace(at..at + 1, char::from(letter).to_string());
                        all.push((
                            2,
                            edit.draft(),
                            Insight::OtherValue {
                                place,
                                passing,
                                failing,
                            },
                        ));
                    }
                }
            }
        }
        for axis in outline.axes.iter().filter(|axis| axis.length > 0) {
            let last = axis.length - 1..axis.length;
            let item = axis
                .runs
                .first()
                .map(|run| run.span(run.len().saturating_sub(1)..run.len()));
            let item = item.map(|span| text[span].split_whitespace().collect::<Vec<_>>().join(" "));
            let draft = removal::cut(&input, axis, last, Pointers::choices(axis)[0]).draft();
            all.extend(item.map(|item| (4, draft, Insight::Without { item })));
        }
        all.sort_by_key(|(rank, ..)| *rank);
        // Mending would change more than the one thing.
        all.retain(|(_, draft, _)| {
            draft != text && self.admit(draft.clone()).as_ref() == Some(draft)
        });
        all.into_iter()
            .map(|(_, draft, change)| (draft, change))
            .collect()
    }

    /// If the first line counts blocks of lines that make up the rest: each as an input of its own.
    pub fn test_cases(&self, text: &str) -> Option<Vec<String>> {
        let (count, rest) = text.split_once('\n')?;
        let input = self.outlined(text);
        let is_the_rest = |run: &&Items| {
            count.parse() == Ok(run.len())
                && &text[run.span(0..run.len())] == rest
                && rest.ends_with('\n')
        };
        let axes = input
            .outline
            .axes
            .iter()
            .filter(|axis| axis.count == Some(0));
        let run = axes.flat_map(|axis| &axis.runs).find(is_the_rest)?;
        let alone = (0..run.len()).map(|case| &text[run.span(case..case + 1)]);
        alone
            .map(|case| case.ends_with('\n').then(|| format!("1\n{case}")))
            .collect()
    }

    pub fn magnitudes(&self, text: &str) -> Vec<Magnitude> {
        let input = self.outlined(text);
        let each = self.parts(&input).into_iter().filter_map(|part| {
            let is_a_count = |number| {
                input
                    .outline
                    .axes
                    .iter()
                    .any(|axis| axis.count == Some(number))
            };
            let values = part
                .numbers
                .iter()
                .map(|&number| input.outline.value(number));
            let (name, value) = match (&part.numbers[..], &part.texts[..]) {
                ([first, ..], _) if is_a_count(*first) && !part.is_a_list => {
                    (part.name, values.max()?)
                }
                ([_], _) => (part.name, values.max()?),
                ([_, ..], _) if self.0.is_none() && part.name == "line 1" => {
                    ("len(line 1)".to_owned(), part.numbers.len() as i64)
                }
                ([_, ..], _) => (format!("max({})", part.name), values.max()?),
                (_, [only]) if Self::axis_of(&input, only.start).is_some() => {
                    (format!("len({})", part.name), only.len() as i64)
                }
                _ => return None,
            };
            let is_shared = part.numbers.len() > 1 && !name.starts_with("max(");
            Some(Magnitude {
                name,
                value,
                bound: part.bound.filter(|_| !is_shared),
            })
        });
        each.collect()
    }

    /// The axis with no stated count whose items start at this offset.
    fn axis_of(input: &Input, start: usize) -> Option<&Axis> {
        let own = input.outline.axes.iter().filter(|axis| {
            axis.count.is_none()
                && axis
                    .runs
                    .first()
                    .is_some_and(|run| run.span(0..0).start == start)
        });
        own.max_by_key(|axis| axis.length)
    }

    /// The input with one of its magnitudes lowered to `value`.
    pub fn lowered(&self, text: &str, name: &str, value: i64) -> Option<String> {
        let input = self.outlined(text);
        let (outline, own_name) = (
            &input.outline,
            name.split(['(', ')']).nth(1).unwrap_or(name),
        );
        let part = self
            .parts(&input)
            .into_iter()
            .find(|part| part.name == own_name)?;
        let mut axes: Vec<&Axis> = outline
            .axes
            .iter()
            .filter(|axis| {
                axis.count
                    .is_some_and(|it| part.numbers.binary_search(&it).is_ok())
            })
            .collect();
        axes.dedup_by_key(|axis| axis.count);
        if name.starts_with("len(") {
            let start = part.texts.first().map(|span| span.start).or(part
                .numbers
                .first()
                .map(|&it| outline.numbers[it].span.start));
            axes = vec![Self::axis_of(&input, start?)?];
        } else if axes.is_empty() {
            // Values shrink together, which keeps their order.
            let largest = part
                .numbers
                .iter()
                .map(|&number| outline.value(number))
                .max()?
                .max(1);
            let scaled = |own| {
                (i128::from(own) * i128::from(value.min(largest)) / i128::from(largest)) as i64
            };
            return self.admit(input.with_values(&part.numbers, scaled));
        }
        axes.retain(|axis| axis.length as i64 > value);
        let cut = |pointers| {
            let cuts = axes
                .iter()
                .map(|axis| removal::cut(&input, axis, value as usize..axis.length, pointers));
            self.admit(cuts.fold(input.edit(), |all, cut| all.and(cut)).draft())
        };
        let contracted = || {
            let (axis, table) = (*axes.first()?, axes.first()?.tables.first()?);
            let rows = (value as usize).saturating_sub(1).min(table.rows.len())..table.rows.len();
            self.admit(removal::contract(&input, axis, table, rows, true)?.draft())
        };
        [Pointers::MoveBack, Pointers::DropRows]
            .into_iter()
            .find_map(cut)
            .or_else(contracted)
    }
}
