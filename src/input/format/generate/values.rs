//! Draws the values of one field: a number, the elements of an array, or letters.

use super::bias::{self, Bias, Turn, Window};
use super::{DEAD_END_COST, Extreme, Generator};
use crate::input::chance::{below, one_in, shuffle};
use crate::input::format::survey::Role;
use crate::input::format::syntax::{Alphabet, Array, Field, FieldId};

const VALUE_ATTEMPTS: u32 = 50;
/// After so many setbacks an extreme binds sizes only now and then, as it does values after one.
const SETBACKS_FOR_SIZES: u32 = 3;
const SETBACKS_FOR_ALL: u32 = 12;

impl Generator<'_> {
    /// Draws a field's value or length so that its conditions hold.
    pub(super) fn choose(&mut self, field: &Field, ends: (i64, i64)) -> Result<i64, String> {
        let window = self.narrow(field.id, window(&field.name, ends)?);
        let window = self.fair_share(field, window)?;
        let bias = match self.biases[field.id] {
            Some(bias) => bias,
            None => self.new_bias(field.id),
        };
        self.biases[field.id] = Some(bias);
        let is_size = self.plan.profiles[field.id].role == Role::Size;
        let mut value = match is_size.then(|| self.binding(SETBACKS_FOR_SIZES)) {
            Some(Some(extreme)) => extreme.size(self.plan, field.id, window),
            Some(None) => window.size(self.random),
            None => bias.draw(self.random, window, self.turn),
        };
        if self.extreme.is_some() {
            value = self.nearest_allowed(field, window, value);
        }
        let mut attempt = 0;
        loop {
            self.values.fields[field.id] = value;
            let Err(cause) = self.values.satisfy(&field.conditions) else {
                return Ok(value);
            };
            attempt += 1;
            if attempt == VALUE_ATTEMPTS || !self.burn(DEAD_END_COST / 20) {
                return Err(cause);
            }
            value = Bias::Mixed.draw(self.random, window, self.turn);
        }
    }

    /// The extreme, unless it has led to dead ends.
    fn binding(&mut self, setbacks: u32) -> Option<Extreme> {
        self.extreme.filter(|_| {
            self.setbacks < setbacks || (self.setbacks < SETBACKS_FOR_ALL && one_in(self.random, 2))
        })
    }

    fn new_bias(&mut self, field: FieldId) -> Bias {
        match self.binding(1) {
            Some(extreme) => extreme.bias(self.random, &self.plan.profiles[field]),
            None => Bias::any(self.random),
        }
    }

    /// A value close to `wanted` that meets the conditions, or else the last below it that does.
    fn nearest_allowed(&mut self, field: &Field, window: Window, wanted: i64) -> i64 {
        let mut allows = |value: i64| {
            self.values.fields[field.id] = value;
            let holds = |condition| self.values.holds(condition) == Ok(true);
            (window.low..=window.high).contains(&value) && field.conditions.iter().all(holds)
        };
        let near = [0, -1, 1, -2, 2, -3, 3].map(|step| wanted.saturating_add(step));
        let lower = Window {
            high: wanted,
            ..window
        };
        let found = near.into_iter().find(|&value| allows(value));
        found.unwrap_or_else(|| lower.last_where(allows))
    }

    /// The part of a range that the field's level uses.
    fn narrow(&self, field: FieldId, window: Window) -> Window {
        let cap = self.plan.cap(field, self.levels[field]);
        if self.plan.profiles[field].role != Role::Size {
            return window.plainest(cap);
        }
        let cap = cap.min(self.room) as i64;
        // A size that must start high, as the edges of a connected graph do, still varies.
        let high = cap.max(window.low.saturating_add(cap / 2));
        Window {
            high: window.high.min(high),
            ..window
        }
    }

    /// Lowers the top of a window until it leaves later repetitions their share of each sum.
    fn fair_share(&mut self, field: &Field, mut window: Window) -> Result<Window, String> {
        for condition in &field.conditions {
            let Some(sum) = condition.sum else { continue };
            let mut is_fair = |value| {
                self.values.fields[field.id] = value;
                let sides = (
                    self.values.get(&condition.left),
                    self.values.get(&condition.right),
                );
                matches!(sides, (Ok(term), Ok(limit))
                    if term <= limit.saturating_sub(self.values.sums[sum]) / i128::from(self.turns_left))
            };
            if !is_fair(window.low) {
                return Err(format!(
                    "`{}` leaves too little for `{}`",
                    condition.spelling, field.name
                ));
            }
            window.high = window.last_where(is_fair);
        }
        Ok(window)
    }

    pub(super) fn elements(&mut self, field: &Field, array: &Array) -> Result<Vec<i64>, String> {
        let count = self.values.count(&array.length)?;
        self.spend(count)?;
        let bias = self.new_bias(field.id);
        // Distinct values are drawn as if they could tie, and then spread into the spare room.
        let spare = if array.distinct { count as i64 - 1 } else { 0 };
        let (outer_index, ends_vary) = (self.values.index, array.elements.uses_index());
        let mut elements = Vec::with_capacity(count);
        let mut window = Window { low: 0, high: 0 };
        for done in 0..count {
            if done == 0 || ends_vary {
                self.values.index = done as i64 + 1;
                window = self.element_window(field, array, spare)?;
            }
            elements.push(bias.draw(self.random, window, Turn { done, count }));
        }
        self.values.index = outer_index;
        let is_free = !array.sorted && !ends_vary;
        let (in_order, reversed) = match (self.extreme, bias) {
            (None, _) if is_free && one_in(self.random, 5) => (true, one_in(self.random, 2)),
            (Some(_), Bias::Descending) => (true, !array.sorted),
            (Some(_), Bias::Ascending | Bias::Consecutive) => (true, false),
            _ => (array.sorted, false),
        };
        if (in_order && !ends_vary) || array.distinct {
            elements.sort_unstable();
        }
        if array.distinct {
            (0..)
                .zip(&mut elements)
                .for_each(|(rank, value)| *value += rank);
        }
        if array.distinct && !in_order {
            shuffle(self.random, &mut elements);
        } else if reversed && is_free {
            elements.reverse();
        }
        Ok(elements)
    }

    fn element_window(&self, field: &Field, array: &Array, spare: i64) -> Result<Window, String> {
        let Window { low, high } = window(&field.name, self.values.ends(&array.elements)?)?;
        match high.checked_sub(spare).filter(|&high| high >= low) {
            Some(high) => Ok(self.narrow(field.id, Window { low, high })),
            None => Err(format!(
                "{low}..{high} has too few distinct values for `{}`",
                field.name
            )),
        }
    }

    pub(super) fn letters(
        &mut self,
        field: FieldId,
        alphabet: &Alphabet,
        count: usize,
    ) -> Result<Vec<u8>, String> {
        if count < alphabet.markers.len() {
            return Err(format!(
                "a length of {count} is too short for {}",
                alphabet.spelling
            ));
        }
        self.spend(count)?;
        let mut letters = match self.binding(1) {
            Some(extreme) => {
                let bias = extreme.bias(self.random, &self.plan.profiles[field]);
                let window = Window::over(&alphabet.letters);
                let drawn = |done| bias.draw(self.random, window, Turn { done, count });
                let positions = (0..count).map(drawn);
                positions.map(|at| alphabet.letters[at as usize]).collect()
            }
            None => bias::text(self.random, self.palette, &alphabet.letters, count),
        };
        for (rank, &marker) in alphabet.markers.iter().enumerate() {
            // In an extreme, a maze's start and goal lie in opposite corners.
            let mut place = match self.binding(1) {
                Some(_) => rank % 2 * (count - 1),
                None => below(self.random, count),
            };
            while alphabet.markers.contains(&letters[place]) {
                place = (place + 1) % count;
            }
            letters[place] = marker;
        }
        Ok(letters)
    }
}

fn window(name: &str, (low, high): (i64, i64)) -> Result<Window, String> {
    if low <= high {
        Ok(Window { low, high })
    } else {
        Err(format!(
            "the range of `{name}` comes out empty, as {low}..{high}"
        ))
    }
}
