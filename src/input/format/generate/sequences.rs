//! Draws the elements of an array, and the characters of a string or a grid.

use std::rc::Rc;

use super::bias::{self, Bias, DrawIndex, Palette, Window};
use super::state::FormatGenerator;
use super::values::window;
use crate::input::chance::{below, one_in, shuffle};
use crate::input::format::brackets;
use crate::input::format::expression::{Constraint, Expression};
use crate::input::format::ids::FieldId;
use crate::input::format::syntax::{Alphabet, Array, Field};
use crate::input::format::total::Subject;

impl FormatGenerator<'_> {
    pub(super) fn elements(&mut self, field: &Field, array: &Array) -> Result<Vec<i64>, String> {
        let count = self.values.count(&array.length)?;
        self.spend(count)?;
        let (bias, outer_index) = (self.new_bias(field.id), self.values.index);
        let subject = Subject::Element(field.id);
        self.open(field.id);
        let elements = match self.values.is_totalled(subject) {
            true => self.steered_elements(field, array, count, bias)?,
            false => self.free_elements(field, array, count, bias)?,
        };
        for (index, &element) in (1..).zip(&elements) {
            self.values.index = index;
            self.values.note(subject, element.into())?;
        }
        self.values.index = outer_index;
        Ok(elements)
    }

    /// Leaves the totals as they were, since the elements may still change places.
    fn steered_elements(
        &mut self,
        field: &Field,
        array: &Array,
        count: usize,
        bias: Bias,
    ) -> Result<Vec<i64>, String> {
        let (subject, checkpoint) = (Subject::Element(field.id), self.values.checkpoint());
        let mut elements = Vec::with_capacity(count);
        for done in 0..count {
            let turn = DrawIndex { done, count };
            self.values.index = done as i64 + 1;
            let full = window(&field.name, self.values.ends(&array.elements)?)?;
            self.turns.push((field.id, turn));
            let draw = |generator: &mut Self, window| bias.draw(generator.random, window, turn);
            let element = self.steered_number(subject, full, &[], draw);
            self.turns.pop();
            let element = element
                .ok_or_else(|| format!("no value of `{}` meets its conditions", field.name))?;
            self.values.note(subject, element.into())?;
            elements.push(element);
        }
        self.values.rewind(&checkpoint);
        if array.sorted {
            elements.sort_unstable();
        }
        Ok(elements)
    }

    fn free_elements(
        &mut self,
        field: &Field,
        array: &Array,
        count: usize,
        bias: Bias,
    ) -> Result<Vec<i64>, String> {
        // For distinct values, draw from a range that is `count - 1` shorter, sort, and add each
        // value's rank.
        let spare = if array.distinct { count as i64 - 1 } else { 0 };
        let ends_vary = array.elements.uses_index();
        let mut elements = Vec::with_capacity(count);
        let mut window = Window { low: 0, high: 0 };
        for done in 0..count {
            self.values.fuel.check()?;
            if done == 0 || ends_vary {
                self.values.index = done as i64 + 1;
                window = self.element_window(field, array, spare)?;
            }
            elements.push(bias.draw(self.random, window, DrawIndex { done, count }));
        }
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
        conditions: &[Constraint],
    ) -> Result<Vec<u8>, String> {
        if count < alphabet.markers.len() {
            return Err(format!(
                "a length of {count} is too short for {}",
                alphabet.spelling
            ));
        }
        self.spend(count)?;
        let fuel = Rc::clone(&self.values.fuel);
        let mut letters = match self.binding(1) {
            Some(extreme) => {
                let bias = extreme.bias(self.random, &self.plan.profiles[field]);
                let window = Window::over(&alphabet.letters);
                let letter = |done| {
                    let position = bias.draw(self.random, window, DrawIndex { done, count });
                    fuel.check().map(|()| alphabet.letters[position as usize])
                };
                (0..count).map(letter).collect()
            }
            // A few letters may not give enough distinct strings, so retries use the whole
            // alphabet.
            None if self.setbacks > 1 => {
                bias::text(self.random, Palette::WHOLE, &alphabet.letters, count, &fuel)
            }
            None => bias::text(self.random, self.palette, &alphabet.letters, count, &fuel),
        }?;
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
        for condition in conditions {
            self.fit_characters(field, alphabet, condition, &mut letters);
        }
        self.open(field);
        if self.values.is_totalled(Subject::Letter(field)) {
            self.steer_letters(field, alphabet, &mut letters)?;
        }
        if alphabet.is_balanced {
            brackets::balance(&mut letters, &alphabet.letters);
        }
        if self.values.is_totalled(Subject::Letter(field)) {
            for &letter in &letters {
                self.values.note(Subject::Letter(field), letter.into())?;
            }
        }
        let is_whole = alphabet
            .markers
            .iter()
            .all(|marker| letters.contains(marker));
        if alphabet.is_balanced && (brackets::unmatched(&letters).is_some() || !is_whole) {
            return Err(format!(
                "{count} characters of {} do not balance",
                alphabet.spelling
            ));
        }
        Ok(letters)
    }

    /// Changes the characters that a condition such as `s[1] != "0"` names, until it holds.
    fn fit_characters(
        &mut self,
        field: FieldId,
        alphabet: &Alphabet,
        condition: &Constraint,
        letters: &mut Vec<u8>,
    ) {
        std::mem::swap(letters, &mut self.values.strings[field]);
        for part in [condition.left.parts(), condition.right.parts()].concat() {
            if let Expression::Character(id, position) = part
                && *id == field
                && let Some(offset) = self.values.offset(position)
                && (self.values.strings[field].get(offset))
                    .is_some_and(|old| alphabet.letters.contains(old))
            {
                let start = below(self.random, alphabet.letters.len());
                for &letter in alphabet
                    .letters
                    .iter()
                    .cycle()
                    .skip(start)
                    .take(alphabet.letters.len())
                {
                    if self.values.holds(condition) == Ok(true) {
                        break;
                    }
                    self.values.strings[field][offset] = letter;
                }
            }
        }
        std::mem::swap(letters, &mut self.values.strings[field]);
    }

    /// Leaves the totals as they were, since brackets may still change.
    fn steer_letters(
        &mut self,
        field: FieldId,
        alphabet: &Alphabet,
        letters: &mut [u8],
    ) -> Result<(), String> {
        let (subject, checkpoint) = (Subject::Letter(field), self.values.checkpoint());
        let codes: Vec<i128> = alphabet
            .letters
            .iter()
            .map(|&letter| letter.into())
            .collect();
        let count = letters.len();
        for (done, letter) in letters.iter_mut().enumerate() {
            if let Some(drawn) = alphabet.letters.iter().position(|own| own == letter) {
                self.turns.push((field, DrawIndex { done, count }));
                *letter = alphabet.letters[self.steered_text(subject, &codes, drawn)];
                self.turns.pop();
            }
            self.values.note(subject, (*letter).into())?;
        }
        self.values.rewind(&checkpoint);
        Ok(())
    }
}
