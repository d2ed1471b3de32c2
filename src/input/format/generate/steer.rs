//! Chooses each of many values so that their totals can still come out as the conditions ask.
//!
//! This is a best effort. A total that ends up wrong is a dead end like any other.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::bias::{Bias, DrawIndex, Window};
use super::state::{ANY, FormatGenerator, TargetRange};
use crate::base::budget;
use crate::input::chance::below;
use crate::input::format::expression::{Constraint, Expression, code};
use crate::input::format::ids::{FieldId, TotalId};
use crate::input::format::syntax::QueryKind;
use crate::input::format::total::{Function, Subject, Term};

/// The last few terms of a sum may take all that is left of it.
const UNPACED_TERMS: i128 = 8;

/// What the next term of a total should be.
struct Aim<'a> {
    total: TotalId,
    term: &'a Term,
    range: TargetRange,
}

impl<'a> FormatGenerator<'a> {
    /// Starts an array, a string, a grid or a repetition, and works out the targets of its totals.
    pub(super) fn open(&mut self, holder: FieldId) {
        self.values.open(holder);
        for (id, total) in self
            .totals
            .iter()
            .enumerate()
            .filter(|(_, t)| t.holder == holder)
        {
            let (mut low, mut high) = ANY;
            for (allowed, other) in &total.limits {
                let Ok(other) = self.values.get(other) else {
                    continue;
                };
                let (other, gap) = (
                    other.clamp(ANY.0, ANY.1),
                    i128::from(!allowed.contains(&Equal)),
                );
                if !allowed.contains(&Less) {
                    low = low.max(other + gap);
                }
                if !allowed.contains(&Greater) {
                    high = high.min(other - gap);
                }
            }
            self.targets[id] = (low, high);
        }
    }

    /// A number in `full` that suits its totals and conditions: if it can be, the one that `draw`
    /// takes from the part that this level uses.
    pub(super) fn steered_number(
        &mut self,
        subject: Subject,
        full: Window,
        conditions: &[Constraint],
        mut draw: impl FnMut(&mut Self, Window) -> i64,
    ) -> Option<i64> {
        for is_paced in [true, false] {
            let mut aims = self.aims(|own| own == subject, full, is_paced);
            aims.retain(|aim| aim.term.parts.iter().any(|part| part.constant().is_none()));
            let Some(allowed) = self.within(&aims, full) else {
                continue;
            };
            let window = self.narrow(subject.field(), allowed);
            // The more distinct values are already taken, the more draws it takes to find a free
            // one.
            let is_distinct = |aim: &&Aim| self.totals[aim.total].function == Function::Distinct;
            let taken = aims
                .iter()
                .filter(is_distinct)
                .map(|aim| self.values.tallies[aim.total].terms);
            let taken = taken.max().unwrap_or(0);
            let roomy = allowed.plainest((2 * taken as u64).max(window.high.abs_diff(window.low)));
            let crowded = 12 * taken.min(roomy.high.abs_diff(roomy.low) as usize);
            let mut named = None;
            for attempt in 0..4 * budget::input::STEERING_ATTEMPTS + crowded {
                let value = match attempt / budget::input::STEERING_ATTEMPTS {
                    _ if attempt == 0 => draw(self, window),
                    0 if taken == 0 => Bias::Mixed.draw(self.random, window, DrawIndex::ONLY),
                    1 | 2 if taken == 0 => {
                        let next = named.get_or_insert_with(|| self.named_values(&aims)).pop();
                        next.unwrap_or_else(|| {
                            Bias::Mixed.draw(self.random, allowed, DrawIndex::ONLY)
                        })
                    }
                    _ => roomy.any(self.random),
                };
                if !self.burn(budget::input::STEERED_DRAW_COST) {
                    return None;
                }
                self.values.put(subject, value.into());
                let holds = |condition| self.values.holds(condition) == Ok(true);
                let is_inside = (full.low..=full.high).contains(&value);
                if is_inside && conditions.iter().all(holds) && self.meets(&aims) {
                    return Some(value);
                }
            }
        }
        None
    }

    /// Which of some letters or words suits its totals: the `drawn` one if it does.
    pub(super) fn steered_text(&mut self, subject: Subject, codes: &[i128], drawn: usize) -> usize {
        let options = Window::over(codes);
        self.first_suitable(codes.len(), drawn, |generator, is_paced| {
            let aims = generator.aims(|own| own == subject, options, is_paced);
            move |generator: &mut Self, option: usize| {
                generator.values.put(subject, codes[option]);
                generator.meets(&aims)
            }
        })
    }

    /// Which kind of line suits the counts of its kinds: the `drawn` one if it does.
    pub(super) fn steered_kind(&mut self, kinds: &[QueryKind], drawn: usize) -> usize {
        let has =
            |kind: &QueryKind, subject: Subject| kind.line.iter().any(|f| f.id == subject.field());
        self.first_suitable(kinds.len(), drawn, |generator, is_paced| {
            let is_here = |subject| kinds.iter().any(|kind| has(kind, subject));
            let mut aims = generator.aims(is_here, Window::over(kinds), is_paced);
            aims.retain(|aim| generator.totals[aim.total].function == Function::Count);
            move |generator: &mut Self, option: usize| {
                let opening = &kinds[option].line[0];
                let word = code(opening.words()[0].as_bytes());
                generator.values.put(Subject::Text(opening.id), word);
                aims.iter().all(|aim| {
                    let is_known = aim.term.subject.field() == opening.id
                        || aim.term.parts[0].constant().is_some();
                    match has(&kinds[option], aim.term.subject) {
                        true => !is_known || generator.meets(std::slice::from_ref(aim)),
                        false => aim.range.0 <= 0,
                    }
                })
            }
        })
    }

    fn first_suitable<Test: FnMut(&mut Self, usize) -> bool>(
        &mut self,
        count: usize,
        drawn: usize,
        mut test: impl FnMut(&mut Self, bool) -> Test,
    ) -> usize {
        for is_paced in [true, false] {
            let mut suits = test(self, is_paced);
            if suits(self, drawn) {
                return drawn;
            }
            let start = below(self.random, count);
            let mut options = (0..count).map(|step| (start + step) % count);
            if let Some(option) = options.find(|&option| suits(self, option)) {
                return option;
            }
        }
        drawn
    }

    /// The allowed range of the next term of each total. Without pacing, it only keeps the target
    /// reachable. With pacing, it also spreads the total evenly over the terms.
    fn aims(
        &mut self,
        is_next: impl Fn(Subject) -> bool,
        full: Window,
        is_paced: bool,
    ) -> Vec<Aim<'a>> {
        // If this halts the fuel, the value is refused when it is noted.
        self.burn(self.totals.len() * budget::input::STEERING_COST);
        let mut aims = Vec::new();
        for (total, described) in self.totals.iter().enumerate() {
            for term in described.terms.iter().filter(|term| is_next(term.subject)) {
                let range = self.next_term(total, term, full, is_paced).unwrap_or(ANY);
                aims.push(Aim { total, term, range });
            }
        }
        aims
    }

    fn next_term(
        &mut self,
        id: TotalId,
        term: &Term,
        full: Window,
        is_paced: bool,
    ) -> Option<TargetRange> {
        let (total, (low, high)) = (&self.totals[id], self.targets[id]);
        let has_target = (low, high) != ANY || total.function == Function::Sorted;
        let left = self.turns_left_in(total.holder).filter(|_| has_target)?;
        let tally = &self.values.tallies[id];
        let (so_far, is_first) = (tally.value.clamp(ANY.0, ANY.1), tally.terms == 0);
        // Taking each turn with a chance of `wanted / left` picks that many, evenly spread.
        let lot = if is_paced {
            below(self.random, left as usize) as i128
        } else {
            left - 1
        };
        Some(match total.function {
            Function::Count => {
                let is_barred = if is_paced {
                    lot >= high - so_far
                } else {
                    high <= so_far
                };
                ((lot < low - so_far).into(), (!is_barred).into())
            }
            Function::Max if lot == 0 && (is_first || so_far < low) => (low, high),
            Function::Max => (ANY.0, high),
            Function::Min if lot == 0 && (is_first || so_far > high) => (low, high),
            Function::Min => (low, ANY.1),
            Function::Sum => {
                let (least, most) = self.term_ends(term, full)?;
                let floor = (low - so_far).checked_sub(most.checked_mul(left - 1)?)?;
                let ceiling = (high - so_far).checked_sub(least.checked_mul(left - 1)?)?;
                let share = least + (ceiling - least).checked_mul(2)?.checked_add(lot)? / left;
                let is_shared = is_paced && left > UNPACED_TERMS;
                (
                    floor,
                    if is_shared {
                        share.max(floor).min(ceiling)
                    } else {
                        ceiling
                    },
                )
            }
            Function::Sorted => {
                let (least, most) = self.term_ends(term, full)?;
                let latest = if is_first { least } else { so_far };
                let share = (latest + 1 + (most - latest) * 2 / (left + 1)).min(most - left + 1);
                (latest, if is_paced { share } else { ANY.1 })
            }
            Function::Distinct => ANY,
        })
    }

    /// How many terms a holder may still get, counting this one.
    fn turns_left_in(&self, holder: FieldId) -> Option<i128> {
        let depth = self.turns.iter().rposition(|&(id, _)| id == holder)?;
        let later = self.turns[depth..]
            .iter()
            .fold(0_usize, |later, (_, turn)| {
                later
                    .saturating_mul(turn.count)
                    .saturating_add(turn.count - turn.done - 1)
            });
        Some(later.saturating_add(1) as i128)
    }

    fn term_at(&mut self, term: &Term, value: i64) -> Option<i128> {
        self.values.put(term.subject, value.into());
        let value = self.values.get(&term.parts[0]).ok()?;
        Some(value.clamp(ANY.0, ANY.1))
    }

    /// The least and the most that a term can be, if it only rises or falls with its subject.
    fn term_ends(&mut self, term: &Term, full: Window) -> Option<TargetRange> {
        let (one, other) = (
            self.term_at(term, full.low)?,
            self.term_at(term, full.high)?,
        );
        Some((one.min(other), one.max(other)))
    }

    /// The part of a window that meets the aims of those terms that rise with their subject.
    fn within(&mut self, aims: &[Aim<'_>], mut window: Window) -> Option<Window> {
        for &Aim { total, term, range } in aims.iter().filter(|aim| aim.range != ANY) {
            let rises = self.term_at(term, window.low) < self.term_at(term, window.high);
            if !rises || self.totals[total].function == Function::Count {
                continue;
            }
            if self.term_at(term, window.low) < Some(range.0) {
                let last_short =
                    window.last_where(|value| self.term_at(term, value) < Some(range.0));
                window.low = last_short
                    .checked_add(1)
                    .filter(|&low| low <= window.high)?;
            }
            window.high = window.last_where(|value| self.term_at(term, value) <= Some(range.1));
        }
        Some(window)
    }

    /// The values that the terms compare with, and their neighbours.
    fn named_values(&self, aims: &[Aim<'_>]) -> Vec<i64> {
        let parts = aims
            .iter()
            .filter(|aim| aim.range.0 > 0)
            .flat_map(|aim| aim.term.parts[0].parts());
        let leaves = parts.filter(|part| !matches!(part, Expression::Binary(..)));
        let values = leaves.filter_map(|leaf| i64::try_from(self.values.get(leaf).ok()?).ok());
        let near = values.flat_map(|value| [1, -1, 0].map(|step| value.saturating_add(step)));
        near.collect()
    }

    /// Whether the values that have been put meet the aims.
    fn meets(&self, aims: &[Aim<'_>]) -> bool {
        aims.iter().all(|&Aim { total, term, range }| {
            self.values.parts(term).is_ok_and(|parts| {
                (range == ANY || (range.0..=range.1).contains(&parts[0]))
                    && self.values.tallies[total].admits(self.totals[total].function, &parts)
            })
        })
    }
}
