//! The subscripts on a line of source, and whether each is written to. It reads tokens, which are
//! right even where a macro leaves the syntax tree full of errors.

use std::ops::RangeInclusive;

use crate::language::build::Source;
use crate::language::syntax::Token;

const ASSIGNMENTS: &str = "= += -= *= /= %= |= &= ^= <<= >>= ++ --";

/// A name with all the brackets and fields that follow it, such as `grid[i][j].cost`.
pub struct Subscript {
    pub array: String,
    /// It is just `array[index]`, so an access covers one whole element.
    pub is_plain: bool,
    pub usage: SubscriptUse,
    /// From 1, in bytes.
    pub columns: RangeInclusive<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SubscriptUse {
    Read,
    Write,
    /// Only its address is taken.
    Address,
}

/// An outer one comes before those in its brackets.
pub fn on_line(source: &Source, line: u32) -> Vec<Subscript> {
    let mut tokens = source.tokens();
    tokens.retain(|token| token.line == line);
    let offset = tokens.first().map_or(0, |token| token.offset);
    let line_start = source.text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let starts =
        (0..tokens.len()).filter(|&place| tokens[place].is_word() && text(place + 1) == "[");
    let subscript = |start: usize| {
        let first_end = after_brackets(&tokens, start + 1)?;
        let mut end = first_end;
        while ["[", "."].contains(&text(end)) {
            end = match text(end) {
                "[" => after_brackets(&tokens, end)?,
                _ => (end + 2).min(tokens.len()),
            };
        }
        let statement = || tokens[..start].iter().rev().take_while(|it| it.text != ";");
        let follows = |word: &str| statement().any(|token| token.text.contains(word));
        let is_assigned = ASSIGNMENTS.split(' ').any(|sign| sign == text(end));
        let usage = match text(start.wrapping_sub(1)) {
            // In `*a[i] = 0` the element is only read.
            "*" => SubscriptUse::Read,
            _ if is_assigned => SubscriptUse::Write,
            "++" | "--" => SubscriptUse::Write,
            ">>" if follows("cin") => SubscriptUse::Write,
            "&" if follows("scanf") => SubscriptUse::Write,
            "&" if ["(", ",", "="].contains(&text(start.wrapping_sub(2))) => SubscriptUse::Address,
            _ => SubscriptUse::Read,
        };
        let column = |place: usize| tokens[place].offset - line_start + 1;
        Some(Subscript {
            array: text(start).to_owned(),
            is_plain: end == first_end,
            usage,
            columns: column(start)..=column(end - 1),
        })
    };
    starts.filter_map(subscript).collect()
}

/// The place after the `]` that closes the `[` at `open`.
fn after_brackets(tokens: &[Token<'_>], open: usize) -> Option<usize> {
    let mut depth = 0;
    let length = tokens[open..].iter().position(|token| {
        depth += i32::from(token.text == "[") - i32::from(token.text == "]");
        depth == 0
    });
    Some(open + length? + 1)
}
