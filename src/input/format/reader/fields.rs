//! Reads the values of one field: a number, an array, a string, a word or a list of those two.

use std::collections::HashSet;
use std::ops::Range;

use super::messages::{found, quote, wrong_word};
use super::state::{InputReader, ReadResult};
use crate::input::format::brackets;
use crate::input::format::expression::{Expression, code};
use crate::input::format::ids::FieldId;
use crate::input::format::syntax::{Alphabet, Array, Field, FieldKind, Length};
use crate::input::format::total::Subject;
use crate::input::numeral::Numeral;
use crate::input::outline::Items;

impl InputReader<'_> {
    pub(super) fn field(&mut self, field: &Field) -> ReadResult {
        match &field.kind {
            FieldKind::Number(bounds) => {
                let ends = self.values.ends(bounds)?;
                let number = self.number(&field.name, ends, bounds.places)?;
                self.set(field.id, number.value);
                self.spans[field.id] = Some(self.write_number(number));
                self.record(|recorder, values| recorder.scalar(field.id, bounds, values));
                self.values
                    .note(Subject::Number(field.id), number.value.into())?;
            }
            FieldKind::Array(array) => self.array(field, array)?,
            FieldKind::Text(length, alphabet) => self.string(field, length, alphabet)?,
            FieldKind::Word(words) => self.word(field.id, words)?,
            FieldKind::Joined(pieces) => self.joined(field, pieces)?,
            FieldKind::List(count, item) => self.list(field.id, count, item)?,
        }
        self.check(&field.conditions)?;
        self.check(&field.final_conditions)
    }

    fn list(&mut self, id: FieldId, count: &Expression, item: &Field) -> ReadResult {
        self.values.open(id);
        let mut spans = Vec::new();
        self.repeat_times(self.values.count(count)?, |reader| {
            let before = reader.canonical.len();
            reader.field(item)?;
            let (written, end) = (&reader.canonical[before..], reader.canonical.len());
            spans.push(end - written.trim_start().len()..end);
            Ok(())
        })?;
        let run = Items::of_tokens(spans.into_iter());
        self.record(|recorder, values| recorder.count(count, &run, values));
        Ok(())
    }

    fn word(&mut self, id: FieldId, words: &[String]) -> ReadResult {
        match self.token() {
            Some(token) if words.iter().any(|word| word == token) => {
                let span = self.write(token);
                self.record(|recorder, _| recorder.word(id, span, words));
                self.values.note(Subject::Text(id), code(token.as_bytes()))
            }
            other => Err(wrong_word(words.iter(), other)),
        }
    }

    fn array(&mut self, field: &Field, array: &Array) -> ReadResult {
        let (name, bounds) = (&field.name, &array.elements);
        let length = self.values.count(&array.length)?;
        let (outer_index, ends_vary) = (self.values.index, bounds.uses_index());
        let (mut ends, mut previous, mut seen) = ((0, 0), i64::MIN, HashSet::new());
        self.values.open(field.id);
        for index in 1..=length {
            self.values.index = index as i64;
            if index == 1 || ends_vary {
                ends = self.values.ends(bounds)?;
            }
            let mut number = self
                .number(name, ends, bounds.places)
                .map_err(|cause| format!("{cause} (element {index} of {length})"))?;
            if array.sorted && number.value < previous {
                if !self.mending {
                    return Err(format!(
                        "`{name}` must be sorted, but {number} follows a larger one"
                    ));
                }
                number.value = previous;
            }
            if self.mending && !array.sorted {
                number.value = self.unused(Subject::Element(field.id), number.value, ends);
            }
            if array.distinct && !seen.insert(number.value) {
                return Err(format!(
                    "`{name}` must not repeat a value, but has {number} again"
                ));
            }
            previous = number.value;
            self.set(field.id, number.value);
            self.write_number(number);
            self.values
                .note(Subject::Element(field.id), number.value.into())?;
        }
        self.values.index = outer_index;
        self.record(|recorder, values| recorder.array(field.id, array, length, values));
        Ok(())
    }

    /// The value, or the next lower one that is not yet taken. The search wraps around to the upper
    /// bound.
    fn unused(&mut self, subject: Subject, mut value: i64, (low, high): (i64, i64)) -> i64 {
        while self.replacements > 0 && !self.values.admits(subject, value.into()) {
            self.replacements -= 1;
            value = if value > low { value - 1 } else { high };
        }
        value
    }

    fn string(&mut self, field: &Field, length: &Length, alphabet: &Alphabet) -> ReadResult {
        self.values.open(field.id);
        let span = self.letters(
            field.id,
            &field.name,
            self.values.lengths(length, false)?,
            alphabet,
        )?;
        check_markers(&field.name, &self.canonical[span.clone()], alphabet)?;
        self.set(field.id, span.len() as i64);
        let run = Items::of_characters(span.clone());
        self.record(|recorder, values| recorder.run(field.id, length, run, values));
        self.values
            .note_text(field.id, self.canonical[span].as_bytes())
    }

    pub(super) fn number(
        &mut self,
        name: &str,
        (low, high): (i64, i64),
        places: u8,
    ) -> ReadResult<Numeral> {
        let token = self.token();
        let numeral = |value| Numeral { value, places };
        let parsed = token.and_then(Numeral::parse);
        match parsed.and_then(|number| number.in_places(places)) {
            Some(value) if (low..=high).contains(&value) => Ok(numeral(value)),
            Some(value) if self.mending && low <= high => Ok(numeral(value.clamp(low, high))),
            _ => Err(format!(
                "expected `{name}` in {}..{}, but {}",
                numeral(low),
                numeral(high),
                found(token)
            )),
        }
    }

    /// Reads and writes one string, and returns where it was written.
    pub(super) fn letters(
        &mut self,
        id: FieldId,
        name: &str,
        (shortest, longest): (i64, i64),
        alphabet: &Alphabet,
    ) -> ReadResult<Range<usize>> {
        if (shortest, longest) == (0, 0) {
            return Ok(self.canonical.len()..self.canonical.len());
        }
        let mut token = self
            .token()
            .ok_or_else(|| format!("expected `{name}`, but {}", found(None)))?;
        if self.mending {
            token = token.get(..longest.max(0) as usize).unwrap_or(token);
        }
        let mut allowed = [false; 256];
        for &letter in alphabet.letters.iter().chain(&alphabet.markers) {
            allowed[usize::from(letter)] = true;
        }
        if let Some(offset) = token.bytes().position(|byte| !allowed[usize::from(byte)]) {
            self.blame += offset;
            let stranger: String = token[offset..].chars().take(1).collect();
            let (spelling, stranger) = (&alphabet.spelling, quote(&stranger));
            return Err(format!(
                "`{name}` must be made of {spelling}, but has {stranger}"
            ));
        }
        if !(shortest..=longest).contains(&(token.len() as i64)) {
            let wanted = if shortest == longest {
                shortest.to_string()
            } else {
                format!("{shortest}..{longest}")
            };
            return Err(format!(
                "expected a length of {wanted} for `{name}`, but it is {}",
                token.len()
            ));
        }
        let mut letters = token.as_bytes().to_vec();
        if alphabet.is_balanced && self.mending {
            brackets::balance(&mut letters, &alphabet.letters);
        }
        if alphabet.is_balanced
            && let Some(offset) = brackets::unmatched(&letters)
        {
            self.blame += offset;
            return Err(format!(
                "`{name}` must be balanced, but this bracket has no partner"
            ));
        }
        if self.values.is_totalled(Subject::Letter(id)) {
            let start = self.blame;
            for (offset, &letter) in letters.iter().enumerate() {
                self.blame = start + offset;
                self.values.note(Subject::Letter(id), letter.into())?;
            }
            self.blame = start;
        }
        let span = self.write(&String::from_utf8_lossy(&letters));
        self.record(|recorder, _| recorder.letters(id, span.clone(), alphabet));
        Ok(span)
    }
}

pub fn check_markers(name: &str, text: &str, alphabet: &Alphabet) -> ReadResult {
    for marker in alphabet.markers.iter().map(|&marker| char::from(marker)) {
        let count = text.matches(marker).count();
        if count != 1 {
            return Err(format!(
                "`{name}` must have exactly one `{marker}`, but has {count}"
            ));
        }
    }
    Ok(())
}
