//! Changes to an input's text that leave the rest of its layout alone.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::{NumberId, Outline};
use crate::input::numeral::Numeral;
use crate::input::size;
use crate::model::Size;

/// An input, with what it takes to change it by its structure.
pub struct Input {
    pub text: String,
    pub size: Size,
    pub outline: Outline,
}

impl Input {
    pub fn new(text: String, outline: Outline) -> Self {
        Self {
            size: size::of(&text),
            text,
            outline,
        }
    }

    pub fn edit(&self) -> InputEdit<'_> {
        InputEdit {
            input: self,
            splices: Vec::new(),
            added: Vec::new(),
        }
    }

    /// The text with each of `numbers` changed by `change`.
    pub fn with_values(&self, numbers: &[NumberId], change: impl Fn(i64) -> i64) -> String {
        let mut edit = self.edit();
        for &number in numbers {
            edit.set(number, change(self.outline.value(number)));
        }
        edit.draft()
    }
}

#[derive(Clone)]
enum Piece<'a> {
    Nothing,
    Number(Numeral),
    Text(Cow<'a, str>),
}

/// Where changes overlap, a deletion wins, and otherwise the wider or the earlier made.
#[derive(Clone)]
pub struct InputEdit<'a> {
    input: &'a Input,
    splices: Vec<(Range<usize>, Piece<'a>)>,
    /// The numbers that were added to, each with its splice.
    added: Vec<(NumberId, usize)>,
}

impl<'a> InputEdit<'a> {
    pub fn delete(&mut self, span: Range<usize>) {
        if !span.is_empty() {
            self.splices.push((span, Piece::Nothing));
        }
    }

    pub fn set(&mut self, number: NumberId, value: i64) {
        let number = &self.input.outline.numbers[number];
        let numeral = Numeral {
            value,
            ..number.numeral
        };
        self.splices
            .push((number.span.clone(), Piece::Number(numeral)));
    }

    /// Amounts that are added to one number add up.
    pub fn add(&mut self, number: NumberId, amount: i64) {
        let earlier = self.added.iter().find(|&&(other, _)| other == number);
        if let Some(&(_, splice)) = earlier
            && let Piece::Number(numeral) = &mut self.splices[splice].1
        {
            numeral.value = numeral.value.saturating_add(amount);
            return;
        }
        self.added.push((number, self.splices.len()));
        self.set(
            number,
            self.input.outline.value(number).saturating_add(amount),
        );
    }

    pub fn replace(&mut self, span: Range<usize>, text: impl Into<Cow<'a, str>>) {
        self.splices.push((span, Piece::Text(text.into())));
    }

    pub fn insert(&mut self, offset: usize, text: String) {
        self.replace(offset..offset, text);
    }

    /// Replaces a span, but for the white space at its end.
    pub fn overwrite(&mut self, span: Range<usize>, text: &'a str) {
        let length = self.input.text[span.clone()].trim_end().len();
        self.replace(span.start..span.start + length, text);
    }

    /// Exchanges two spans, but for the white space at their ends.
    pub fn swap(&mut self, one: Range<usize>, other: Range<usize>) {
        let text = |span: &Range<usize>| self.input.text[span.clone()].trim_end();
        let (first, second) = (text(&one), text(&other));
        self.overwrite(one, second);
        self.overwrite(other, first);
    }

    /// The changes of both.
    pub fn and(mut self, other: Self) -> Self {
        self.splices.extend(other.splices);
        self
    }

    /// The changed text, which may or may not be valid.
    pub fn draft(mut self) -> String {
        let text = &self.input.text;
        self.splices.sort_by_key(|(span, piece)| {
            (
                span.start,
                !matches!(piece, Piece::Nothing),
                Reverse(span.end),
            )
        });
        let mut draft = String::with_capacity(text.len());
        let mut done = 0;
        for (span, piece) in self.splices {
            if span.start >= done {
                draft.push_str(&text[done..span.start]);
            } else if !matches!(piece, Piece::Nothing) || span.end <= done {
                continue;
            }
            done = span.end;
            match piece {
                Piece::Number(numeral) => numeral.write(&mut draft),
                Piece::Text(new) => draft.push_str(&new),
                Piece::Nothing => {
                    // The last token of a line takes the space before it.
                    if text[done..].chars().next().is_none_or(char::is_whitespace) {
                        draft.truncate(draft.trim_end_matches([' ', '\t']).len());
                    }
                }
            }
        }
        draft + &text[done..]
    }
}
