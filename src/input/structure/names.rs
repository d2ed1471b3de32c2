//! Names the parts of an input: by its format, or else by where they stand.

use std::ops::Range;

use crate::input::format::{FieldRole, Format};
use crate::input::outline::edit::Input;
use crate::input::outline::{NumberId, guess};

/// A line with more tokens is a list, and no header or row of a table.
const WIDEST_ROW: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Structure(pub Option<Format>);

/// All the values of one name.
#[derive(Default)]
pub(super) struct NamedPart {
    pub name: String,
    pub numbers: Vec<NumberId>,
    pub texts: Vec<Range<usize>>,
    /// It is a list, however few values it has here.
    pub is_a_list: bool,
    /// Of its values, or of its length.
    pub bound: Option<i64>,
}

impl Structure {
    pub(super) fn outlined(&self, text: &str) -> Input {
        let outline = self
            .0
            .as_ref()
            .map_or_else(|| guess::outline(text), |format| format.outline(text));
        Input::new(text.to_owned(), outline)
    }

    /// The nearest input that fits the format.
    pub(super) fn admit(&self, draft: String) -> Option<String> {
        match &self.0 {
            Some(format) => format.mend(&draft),
            None => Some(draft),
        }
    }

    pub(super) fn parts(&self, input: &Input) -> Vec<NamedPart> {
        let Some(format) = &self.0 else {
            return by_place(input);
        };
        let (outline, mut parts) = (&input.outline, Vec::<NamedPart>::new());
        for (field, (profile, numbers)) in format
            .plan()
            .profiles
            .iter()
            .zip(&outline.groups)
            .enumerate()
        {
            let texts = outline
                .texts
                .iter()
                .filter(|(owner, _)| *owner == field)
                .map(|(_, span)| span.clone());
            let place = parts
                .iter()
                .position(|part| part.name == profile.label)
                .unwrap_or_else(|| {
                    parts.push(NamedPart {
                        name: profile.label.clone(),
                        ..NamedPart::default()
                    });
                    parts.len() - 1
                });
            let part = &mut parts[place];
            part.numbers.extend(numbers);
            part.texts.extend(texts);
            part.is_a_list |= profile.role == FieldRole::Element;
            part.bound = part
                .bound
                .max(Some(profile.range.high).filter(|&high| 0 < high && high < i64::MAX));
        }
        parts.retain(|part| {
            part.name.starts_with(char::is_alphabetic) && part.numbers.len() + part.texts.len() > 0
        });
        parts
    }
}

/// The values of a short first line, the next few lines, and the columns of a table at the end.
fn by_place(Input { text, outline, .. }: &Input) -> Vec<NamedPart> {
    let span = |token: &str| {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        start..start + token.len()
    };
    let lines: Vec<Vec<Range<usize>>> = text
        .lines()
        .map(|line| line.split_whitespace().map(span).collect())
        .collect();
    let part = |name: String, tokens: Vec<Range<usize>>, is_a_list| {
        let (numbers, texts): (Vec<_>, Vec<_>) = tokens
            .into_iter()
            .partition(|it| !outline.numbers_in(it.clone()).is_empty());
        NamedPart {
            name,
            numbers: numbers
                .into_iter()
                .flat_map(|it| outline.numbers_in(it))
                .collect(),
            texts,
            is_a_list,
            bound: None,
        }
    };
    let header = lines.first().filter(|first| first.len() <= WIDEST_ROW);
    let values = (1..).zip(header.into_iter().flatten());
    let mut parts: Vec<_> = values
        .map(|(place, token)| part(format!("value {place}"), vec![token.clone()], false))
        .collect();
    let listed = (1..=3).zip(&lines).skip(usize::from(header.is_some()));
    parts.extend(listed.map(|(place, line)| part(format!("line {place}"), line.clone(), false)));
    let width = lines.last().map_or(0, Vec::len);
    let rows = lines
        .iter()
        .skip(1)
        .rev()
        .take_while(|line| line.len() == width && width <= WIDEST_ROW);
    let mut rows: Vec<_> = rows.collect();
    rows.reverse();
    let column = |place: usize| rows.iter().map(|row| row[place].clone()).collect();
    parts.extend(
        (0..width)
            .filter(|_| !rows.is_empty())
            .map(|place| part(format!("column {}", place + 1), column(place), true)),
    );
    parts
}
