//! An input as lines of tokens, with no meaning given to them yet.

use std::ops::Range;

use crate::input::numeral::Numeral;
use crate::input::outline::{Items, Number, NumberId};

pub struct PageToken {
    pub span: Range<usize>,
    pub number: Option<NumberId>,
}

pub struct Page<'a> {
    pub text: &'a str,
    pub tokens: Vec<PageToken>,
    pub numbers: Vec<Number>,
    /// Where each line starts in the text and in the tokens, and where one more would.
    starts: Vec<(usize, usize)>,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut tokens, mut numbers, mut starts) = (Vec::new(), Vec::new(), vec![(0, 0)]);
        let mut offset = 0;
        for piece in text.split_inclusive(|c: char| c.is_ascii_whitespace()) {
            let word = piece.trim_ascii_end();
            if !word.is_empty() {
                let span = offset..offset + word.len();
                let number = Numeral::parse(word).map(|numeral| {
                    let span = span.clone();
                    numbers.push(Number { span, numeral });
                    numbers.len() - 1
                });
                tokens.push(PageToken { span, number });
            }
            offset += piece.len();
            if piece.ends_with('\n') || offset == text.len() {
                starts.push((offset, tokens.len()));
            }
        }
        Self {
            text,
            tokens,
            numbers,
            starts,
        }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn line(&self, line: usize) -> &[PageToken] {
        self.lines(line..line + 1)
    }

    pub fn lines(&self, lines: Range<usize>) -> &[PageToken] {
        &self.tokens[self.starts[lines.start].1..self.starts[lines.end].1]
    }

    pub fn width(&self, line: usize) -> usize {
        self.line(line).len()
    }

    /// A token's value, if it could be a count or an index.
    pub fn natural(&self, token: &PageToken) -> Option<usize> {
        let numeral = self.numbers[token.number?].numeral;
        usize::try_from(numeral.value)
            .ok()
            .filter(|_| numeral.places == 0)
    }

    /// Items that each lie between two of the `boundaries`, which are lines.
    pub fn run_of_lines(&self, boundaries: impl IntoIterator<Item = usize>) -> Items {
        Items::Between(
            boundaries
                .into_iter()
                .map(|line| self.starts[line].0)
                .collect(),
        )
    }

    pub fn run_of_characters(&self, token: &PageToken) -> Items {
        let (span, word) = (token.span.clone(), &self.text[token.span.clone()]);
        if word.is_ascii() {
            return Items::of_characters(span);
        }
        let starts = word.char_indices().map(|(offset, _)| span.start + offset);
        Items::Between(starts.chain([span.end]).collect())
    }

    /// Whether a token may be a string. Digits alone on a line may be a row of a grid.
    pub fn may_be_string(&self, line: usize, token: &PageToken) -> bool {
        token.number.is_none()
            || (self.width(line) == 1 && token.span.len() > 1 && self.natural(token).is_some())
    }
}

pub fn run_of_tokens(tokens: &[PageToken]) -> Items {
    Items::of_tokens(tokens.iter().map(|token| token.span.clone()))
}

pub fn numbers_of<'t>(tokens: impl IntoIterator<Item = &'t PageToken>) -> Vec<NumberId> {
    tokens
        .into_iter()
        .filter_map(|token| token.number)
        .collect()
}
