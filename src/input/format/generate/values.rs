//! Draws the values of one field: a number, a word, or the length of a string.

use super::bias::{Bias, DrawIndex, Window};
use super::extreme::Extreme;
use super::state::FormatGenerator;
use crate::base::budget;
use crate::input::chance::{below, one_in};
use crate::input::format::expression::{Constraint, checked_count, code};
use crate::input::format::ids::FieldId;
use crate::input::format::profile::FieldRole;
use crate::input::format::syntax::{Field, FieldKind};
use crate::input::format::total::Subject;

/// After this many failed attempts, sizes follow the extreme only half of the time. Values do so
/// after one.
const SETBACKS_FOR_SIZES: u32 = 3;
const SETBACKS_FOR_ALL: u32 = 12;
/// How far from a drawn value an allowed one is looked for.
const NEAR: i64 = 3;
/// No two neighbouring primes of 64 bits are further apart.
const PRIME_GAP: i64 = 1550;

impl FormatGenerator<'_> {
    /// Writes a field that is not a list.
    pub(super) fn value(&mut self, field: &Field) -> Result<(), String> {
        let (id, name, conditions) = (field.id, &field.name, &field.conditions);
        match &field.kind {
            FieldKind::Number(bounds) => {
                let value = self.choose(id, name, conditions, self.values.ends(bounds)?)?;
                self.write_number(value, bounds.places);
            }
            FieldKind::Array(array) => {
                for value in self.elements(field, array)? {
                    self.write_number(value, array.elements.places);
                }
            }
            _ => {
                let text = self.text(field, false)?;
                self.write_letters(&text);
            }
        }
        Ok(())
    }

    fn text(&mut self, field: &Field, is_piece: bool) -> Result<Vec<u8>, String> {
        let (id, name) = (field.id, &field.name);
        let mut text = Vec::new();
        match &field.kind {
            FieldKind::Text(length, alphabet) => {
                let lengths = self.values.lengths(length, is_piece)?;
                let length = self.choose(id, name, &field.conditions, lengths)?;
                text = self.letters(
                    id,
                    alphabet,
                    checked_count(length.into())?,
                    &field.final_conditions,
                )?;
                text.clone_into(&mut self.values.strings[id]);
            }
            FieldKind::Joined(pieces) => {
                for piece in pieces {
                    text.append(&mut self.text(piece, true)?);
                }
                if text.is_empty() {
                    return Err(format!("all the pieces of `{name}` come out empty"));
                }
                return self.values.note_joined(id, &text).map(|()| text);
            }
            _ => {
                let words = field.words();
                self.values
                    .fuel
                    .spend(words.len() * budget::input::VALUE_COST)?;
                let codes: Vec<i128> = words.iter().map(|word| code(word.as_bytes())).collect();
                let drawn = self.option(words);
                text.extend(words[self.steered_text(Subject::Text(id), &codes, drawn)].bytes());
            }
        }
        self.values.note(Subject::Text(id), code(&text))?;
        Ok(text)
    }

    /// Which of some words or kinds of line comes next.
    pub(super) fn option<T>(&mut self, options: &[T]) -> usize {
        match self.binding(1).and_then(Extreme::among_options) {
            Some(bias) => bias.draw(self.random, Window::over(options), turn(&self.turns)) as usize,
            None => below(self.random, options.len()),
        }
    }

    /// Draws a field's value or length so that its conditions hold.
    pub(super) fn choose(
        &mut self,
        id: FieldId,
        name: &str,
        conditions: &[Constraint],
        ends: (i64, i64),
    ) -> Result<i64, String> {
        let full = self.fair_share(id, name, conditions, window(name, ends)?)?;
        let window = self.narrow(id, full);
        let bias = match self.biases[id] {
            Some(bias) => bias,
            None => self.new_bias(id),
        };
        self.biases[id] = Some(bias);
        let subject = Subject::Number(id);
        let mut value = if self.values.is_totalled(subject) {
            let draw = |generator: &mut Self, window| generator.draw(id, bias, window);
            let steered = self.steered_number(subject, full, conditions, draw);
            steered.unwrap_or(window.low)
        } else {
            self.draw(id, bias, window)
        };
        if conditions.iter().any(Constraint::asks_for_prime) {
            value = self.nearest_allowed(id, conditions, full, value, PRIME_GAP);
        } else if self.extreme.is_some() {
            value = self.nearest_allowed(id, conditions, full, value, NEAR);
        }
        let mut attempt = 0;
        loop {
            self.values.put(subject, value.into());
            let Err(cause) = self.values.satisfy(conditions) else {
                return self.values.note(subject, value.into()).map(|()| value);
            };
            attempt += 1;
            if attempt == budget::input::VALUE_ATTEMPTS
                || !self.burn(budget::input::DEAD_END_COST / 20)
            {
                return Err(cause);
            }
            value = Bias::Mixed.draw(self.random, window, DrawIndex::ONLY);
        }
    }

    fn draw(&mut self, field: FieldId, bias: Bias, window: Window) -> i64 {
        let is_size = self.plan.profiles[field].role == FieldRole::Size;
        match is_size.then(|| self.binding(SETBACKS_FOR_SIZES)) {
            Some(Some(extreme)) => extreme.size(self.plan, field, window),
            Some(None) => window.size(self.random),
            None => bias.draw(self.random, window, turn(&self.turns)),
        }
    }

    /// The extreme to follow. After `setbacks` failed attempts it is often dropped, and later
    /// always.
    pub(super) fn binding(&mut self, setbacks: u32) -> Option<Extreme> {
        self.extreme.filter(|_| {
            self.setbacks < setbacks || (self.setbacks < SETBACKS_FOR_ALL && one_in(self.random, 2))
        })
    }

    pub(super) fn new_bias(&mut self, field: FieldId) -> Bias {
        match self.binding(1) {
            Some(extreme) => extreme.bias(self.random, &self.plan.profiles[field]),
            None => Bias::any(self.random),
        }
    }

    /// A value close to `wanted` that meets the conditions, or else the last below it that does.
    fn nearest_allowed(
        &mut self,
        id: FieldId,
        conditions: &[Constraint],
        window: Window,
        wanted: i64,
        reach: i64,
    ) -> i64 {
        let mut allows = |value: i64| {
            self.values.fields[id] = value;
            let holds = |condition| self.values.holds(condition) == Ok(true);
            (window.low..=window.high).contains(&value) && conditions.iter().all(holds)
        };
        let steps = std::iter::once(0).chain((1..=reach).flat_map(|step| [-step, step]));
        let mut near = steps.map(|step| wanted.saturating_add(step));
        let lower = Window {
            high: wanted,
            ..window
        };
        let found = near.find(|&value| allows(value));
        found.unwrap_or_else(|| lower.last_where(allows))
    }

    /// The part of a range that the field's level uses.
    pub(super) fn narrow(&self, field: FieldId, window: Window) -> Window {
        let cap = self.plan.cap(field, self.levels[field]);
        if self.plan.profiles[field].role != FieldRole::Size {
            return window.plainest(cap);
        }
        let cap = cap.min(self.room) as i64;
        // A size with a high lower bound, such as the edges of a connected graph, still needs room
        // to vary.
        let high = cap.max(window.low.saturating_add(cap / 2));
        Window {
            high: window.high.min(high),
            ..window
        }
    }

    /// Lowers the top of a window until it leaves later repetitions their share of each sum.
    fn fair_share(
        &mut self,
        id: FieldId,
        name: &str,
        conditions: &[Constraint],
        mut window: Window,
    ) -> Result<Window, String> {
        for condition in conditions {
            let Some(sum) = condition.sum else { continue };
            let mut is_fair = |value| {
                self.values.fields[id] = value;
                let sides = (
                    self.values.get(&condition.left),
                    self.values.get(&condition.right),
                );
                matches!(sides, (Ok(term), Ok(limit))
                    if term <= limit.saturating_sub(self.values.sums[sum]) / i128::from(self.turns_left))
            };
            if !is_fair(window.low) {
                return Err(format!(
                    "`{}` leaves too little for `{name}`",
                    condition.spelling
                ));
            }
            window.high = window.last_where(is_fair);
        }
        Ok(window)
    }
}

pub fn window(name: &str, (low, high): (i64, i64)) -> Result<Window, String> {
    if low <= high {
        Ok(Window { low, high })
    } else {
        Err(format!(
            "the range of `{name}` comes out empty, as {low}..{high}"
        ))
    }
}

fn turn(turns: &[(FieldId, DrawIndex)]) -> DrawIndex {
    turns.last().map_or(DrawIndex::ONLY, |&(_, turn)| turn)
}
