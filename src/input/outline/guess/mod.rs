//! Guesses an input's outline from its layout, for problems that have only a validator.
//!
//! A wrong guess costs a few calls of the validator and never a run of the candidate, so several
//! readings of the same count are offered side by side.

mod cases;
mod counts;
mod page;

use std::collections::BTreeSet;

use self::counts::{InputSection, WIDEST_HEADER};
use self::page::{Page, numbers_of, run_of_tokens};
use super::{Axis, Items, NumberId, Outline};
use crate::base::budget;
use crate::input::fuel::Fuel;

/// Later test cases, lines and strings get their turn once earlier ones have gone.
const MOST_CASES: usize = 8;
const MOST_LINES: usize = 64;
const MOST_WORDS: usize = 8;
/// Keeps the keys of guesses about one number apart, when sections overlap.
const GUESSES_PER_SECTION: usize = 1 << 16;

pub fn outline(input: &str) -> Outline {
    let page = Page::new(input);
    let mut outline = Outline {
        axes: counted_axes(&page),
        groups: groups(&page),
        ..Outline::default()
    };
    for (index, axis) in loose_axes(&page).into_iter().enumerate() {
        let key = (NumberId::MAX, index);
        outline.axes.push(Axis { key, ..axis });
    }
    add_strings(&page, &mut outline);
    outline.numbers = page.numbers;
    outline
}

fn counted_axes(page: &Page<'_>) -> Vec<Axis> {
    let splits = cases::splits(page);
    let mut axes = Vec::new();
    let mut sections = Vec::new();
    sections.push(0..page.line_count());
    for (index, split) in splits.iter().enumerate() {
        let cases = page.run_of_lines(split.iter().copied());
        axes.push(Axis {
            key: (0, index),
            ..Axis::new(Some(0), cases.len(), vec![cases])
        });
        let cases = split.windows(2).map(|ends| ends[0]..ends[1]);
        sections.extend(cases.filter(|lines| lines.len() > 1).take(MOST_CASES));
    }
    let fuel = Fuel::new(budget::input::GUESSING_LINES);
    for (index, lines) in sections.into_iter().enumerate() {
        if fuel.spend(lines.len()).is_err() {
            break;
        }
        for mut axis in InputSection::new(page, lines).axes() {
            axis.key.1 += (index + 1) * GUESSES_PER_SECTION;
            axes.push(axis);
        }
    }
    axes
}

/// What can go without a count on an earlier line: lines, columns, tokens and characters.
fn loose_axes(page: &Page<'_>) -> Vec<Axis> {
    let lines = page.line_count();
    let uncounted = |runs: Vec<Items>| Axis::new(None, runs[0].len(), runs);
    let mut axes = vec![uncounted(vec![page.run_of_lines(0..=lines)])];
    let strings = (0..lines).flat_map(|line| {
        page.line(line)
            .iter()
            .filter(move |token| page.may_be_string(line, token))
    });
    let strings: Vec<_> = strings.map(|token| page.run_of_characters(token)).collect();
    if strings.len() > 1 && strings.iter().all(|run| run.len() == strings[0].len()) {
        axes.push(uncounted(strings.clone()));
    }
    axes.extend(
        strings
            .into_iter()
            .take(MOST_LINES)
            .map(|run| uncounted(vec![run])),
    );
    for tokens in (0..lines.min(MOST_LINES)).map(|line| page.line(line)) {
        let [first, rest @ ..] = tokens else { continue };
        if page.natural(first) == Some(rest.len()) {
            axes.push(Axis::new(
                first.number,
                rest.len(),
                vec![run_of_tokens(rest)],
            ));
        }
        if !rest.is_empty() {
            axes.push(uncounted(vec![run_of_tokens(tokens)]));
        }
    }
    axes
}

/// Neighbouring lines of one width form a group, and so do their columns or their few rows.
fn groups(page: &Page<'_>) -> Vec<Vec<NumberId>> {
    let mut groups = Vec::new();
    let mut start = 0;
    while start < page.line_count() {
        let width = page.width(start);
        // The first line is a header, however wide the next one is.
        let alike = (start + 1..page.line_count())
            .take_while(|&line| start > 0 && page.width(line) == width);
        let lines = start..start + 1 + alike.count();
        if lines.len() > 1 && (2..=WIDEST_HEADER).contains(&width) {
            let column = |index| numbers_of(lines.clone().map(|line| &page.line(line)[index]));
            groups.extend((0..width).rev().map(column));
        }
        if (2..=3).contains(&lines.len()) {
            groups.extend(lines.clone().map(|line| numbers_of(page.line(line))));
        }
        groups.push(numbers_of(page.lines(lines.clone())));
        start = lines.end;
    }
    groups.retain(|group| group.len() > 1);
    groups
}

fn add_strings(page: &Page<'_>, outline: &mut Outline) {
    let mut is_used = [false; 128];
    for line in 0..page.line_count() {
        for token in page
            .line(line)
            .iter()
            .filter(|token| page.may_be_string(line, token))
        {
            let word = &page.text[token.span.clone()];
            if word.is_ascii() {
                outline.strings.push(token.span.clone());
                word.bytes()
                    .for_each(|letter| is_used[usize::from(letter)] = true);
            }
            // A word that opens a longer line is likely the name of an operation.
            if page.width(line) > 1 && token.span == page.line(line)[0].span {
                outline.words.push(token.span.clone());
                if outline.vocabulary.len() < MOST_WORDS {
                    outline.vocabulary.insert(word.to_owned());
                }
            }
        }
    }
    let used = (0..128).filter(|&letter| is_used[usize::from(letter)]);
    outline.alphabet = used.flat_map(with_plainer_kin).collect::<BTreeSet<u8>>();
}

/// A letter, and the first few of its class, which the alphabet probably has too.
fn with_plainer_kin(letter: u8) -> Vec<u8> {
    let kin: &[u8] = match letter {
        b'0'..=b'9' => b"01",
        b'a'..=b'z' => b"abc",
        b'A'..=b'Z' => b"ABC",
        _ => b".",
    };
    [kin, &[letter]].concat()
}
