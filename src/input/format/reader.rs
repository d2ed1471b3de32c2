//! Reads an input by its format. One walk validates it, mends a shrinker's draft, or outlines it.

use std::collections::HashSet;

use super::expression::{Expression, Values};
use super::graph::{Extent, Inspection};
use super::recorder::Recorder;
use super::syntax::{
    Alphabet, Array, Field, FieldId, Graph, Grid, Kind, Length, Statement, Syntax,
};
use crate::error::Flaw;
use crate::input::numeral::Numeral;
use crate::input::outline::{Items, Outline};

/// The input's length does not bound the lines and repetitions that read nothing of it.
const MOST_EMPTIES: usize = 1_000_000;
const LONGEST_QUOTATION: usize = 24;

pub fn read(syntax: &Syntax, text: &str) -> Result<String, Flaw> {
    let mut reader = Reader::new(syntax, text);
    let mut read = reader.block(&syntax.statements);
    if read.is_ok()
        && let Some(extra) = reader.token()
    {
        read = Err(format!(
            "expected the end of the input, but found {}",
            quote(extra)
        ));
    }
    match read {
        Ok(()) => Ok(reader.canonical),
        Err(cause) => Err(Flaw::at(text, reader.blame, cause)),
    }
}

/// The valid input nearest to a draft in canonical layout: numbers are moved into their bounds
/// and into order, and whatever a lowered count no longer covers is dropped.
pub fn mend(syntax: &Syntax, draft: &str) -> Option<String> {
    let mut reader = Reader::new(syntax, draft);
    reader.mending = true;
    reader.block(&syntax.statements).ok()?;
    Some(reader.canonical)
}

/// The structure of a valid input in canonical layout. Any other text has none.
pub fn outline(syntax: &Syntax, input: &str) -> Outline {
    let mut reader = Reader::new(syntax, input);
    reader.recorder = Some(Recorder::new(syntax));
    let is_canonical = reader.block(&syntax.statements).is_ok() && reader.canonical == input;
    let recorder = reader.recorder.filter(|_| is_canonical);
    recorder.map(Recorder::finish).unwrap_or_default()
}

/// By field: the largest value, or the longest length, as far as the input is valid.
pub fn largest(syntax: &Syntax, input: &str) -> Vec<Option<i64>> {
    let mut reader = Reader::new(syntax, input);
    let _ = reader.block(&syntax.statements);
    reader.largest
}

/// The error is a cause. Its place is [`Reader::blame`].
type Reading<T = ()> = Result<T, String>;

struct Reader<'a> {
    text: &'a str,
    position: usize,
    /// Where the latest token starts.
    blame: usize,
    canonical: String,
    values: Values,
    largest: Vec<Option<i64>>,
    empties: usize,
    mending: bool,
    recorder: Option<Recorder>,
}

impl<'a> Reader<'a> {
    fn new(syntax: &Syntax, text: &'a str) -> Self {
        Self {
            text,
            position: 0,
            blame: 0,
            canonical: String::with_capacity(text.len() + 1),
            values: Values::new(syntax),
            largest: vec![None; syntax.fields],
            empties: 0,
            mending: false,
            recorder: None,
        }
    }

    fn block(&mut self, statements: &[Statement]) -> Reading {
        statements.iter().try_for_each(|statement| match statement {
            Statement::Line(fields) => self.line(fields),
            Statement::Repeat(repeat) => {
                let rows = self.repeat(&repeat.count, |reader| reader.block(&repeat.body))?;
                self.record(|recorder, values| recorder.table(Some(&repeat.count), rows, values));
                Ok(())
            }
            Statement::OneOf(kinds) => self.one_of(kinds),
            Statement::Grid(grid) => self.grid(grid),
            Statement::Graph(graph) => self.graph(graph),
        })
    }

    fn repeat(
        &mut self,
        count: &Expression,
        read: impl FnMut(&mut Self) -> Reading,
    ) -> Reading<Items> {
        self.repeat_times(self.values.count(count)?, read)
    }

    /// Returns where the repetitions lie, when recording.
    fn repeat_times(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Reading,
    ) -> Reading<Items> {
        let outer_index = self.values.index;
        let mut marks = vec![self.canonical.len()];
        for index in 1..=count {
            let before = self.position;
            self.values.index = index as i64;
            read(self)?;
            if self.position == before {
                self.count_empty()?;
            }
            if self.recorder.is_some() {
                marks.push(self.canonical.len());
            }
        }
        self.values.index = outer_index;
        Ok(Items::Between(marks.into()))
    }

    fn line(&mut self, fields: &[Field]) -> Reading {
        for field in fields {
            match &field.kind {
                Kind::Number(bounds) => {
                    let ends = self.values.ends(bounds)?;
                    let number = self.number(&field.name, ends, bounds.places)?;
                    self.set(field.id, number.value);
                    self.write_number(number);
                    self.record(|recorder, values| recorder.scalar(field.id, bounds, values));
                }
                Kind::Array(array) => self.array(field, array)?,
                Kind::Text(length, alphabet) => self.string(field, length, alphabet)?,
                Kind::Word(words) => self.word(words)?,
            }
            self.values.satisfy(&field.conditions)?;
        }
        self.end_line()
    }

    fn one_of(&mut self, kinds: &[Vec<Field>]) -> Reading {
        let before = self.position;
        let token = self.token();
        self.position = before;
        let opens = |kind: &&Vec<Field>| kind[0].words().iter().any(|w| Some(w.as_str()) == token);
        match kinds.iter().find(opens) {
            Some(kind) => self.line(kind),
            None => Err(wrong_word(
                kinds.iter().flat_map(|kind| kind[0].words()),
                token,
            )),
        }
    }

    fn word(&mut self, words: &[String]) -> Reading {
        match self.token() {
            Some(token) if words.iter().any(|word| word == token) => {
                let span = self.write(token);
                self.record(|recorder, _| recorder.word(span, words));
                Ok(())
            }
            other => Err(wrong_word(words.iter(), other)),
        }
    }

    fn array(&mut self, field: &Field, array: &Array) -> Reading {
        let (name, bounds) = (&field.name, &array.elements);
        let length = self.values.count(&array.length)?;
        let (outer_index, ends_vary) = (self.values.index, bounds.uses_index());
        let (mut ends, mut previous, mut seen) = ((0, 0), i64::MIN, HashSet::new());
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
            if array.distinct && !seen.insert(number.value) {
                return Err(format!(
                    "`{name}` must not repeat a value, but has {number} again"
                ));
            }
            previous = number.value;
            self.set(field.id, number.value);
            self.write_number(number);
        }
        self.values.index = outer_index;
        self.record(|recorder, values| recorder.array(field.id, array, length, values));
        Ok(())
    }

    fn string(&mut self, field: &Field, length: &Length, alphabet: &Alphabet) -> Reading {
        let span = self.letters(&field.name, self.values.lengths(length)?, alphabet)?;
        check_markers(&field.name, &self.canonical[span.clone()], alphabet)?;
        self.set(field.id, span.len() as i64);
        self.record(|recorder, values| recorder.string(field.id, length, span, values));
        Ok(())
    }

    fn grid(&mut self, grid: &Grid) -> Reading {
        let (start, width) = (
            self.canonical.len(),
            self.values.count(&grid.columns)? as i64,
        );
        let rows = self.repeat(&grid.rows, |reader| {
            reader.letters(&grid.name, (width, width), &grid.alphabet)?;
            reader.end_line()
        })?;
        self.record(|recorder, values| recorder.grid(grid, rows, values));
        check_markers(&grid.name, &self.canonical[start..], &grid.alphabet)
    }

    fn graph(&mut self, graph: &Graph) -> Reading {
        let extent = Extent::of(graph, &self.values)?;
        let mut inspection = Inspection::new(graph.shape, extent);
        let mut first_edge = None;
        let rows = self.repeat_times(extent.edges, |reader| {
            let from = reader.vertex(graph, extent)?;
            let start = reader.blame;
            first_edge.get_or_insert(start);
            let to = reader.vertex(graph, extent)?;
            reader.blame = start;
            inspection.add((from, to))?;
            reader.line(&graph.extras)
        })?;
        self.record(|recorder, values| recorder.table(graph.edges.as_ref(), rows, values));
        self.blame = first_edge.unwrap_or(self.blame);
        inspection.finish()
    }

    fn vertex(&mut self, graph: &Graph, extent: Extent) -> Reading<usize> {
        let number = self.number("vertex", (extent.first_vertex, extent.last_vertex), 0)?;
        self.write_number(number);
        self.record(|recorder, values| recorder.point(1, &graph.vertices, values));
        Ok((number.value - extent.first_vertex) as usize)
    }

    fn number(&mut self, name: &str, (low, high): (i64, i64), places: u8) -> Reading<Numeral> {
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
    fn letters(
        &mut self,
        name: &str,
        (shortest, longest): (i64, i64),
        alphabet: &Alphabet,
    ) -> Reading<std::ops::Range<usize>> {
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
        let span = self.write(token);
        self.record(|recorder, _| recorder.letters(span.clone(), alphabet));
        Ok(span)
    }

    /// The next token. Mending looks no further than the line, to stay in step with the draft.
    fn token(&mut self) -> Option<&'a str> {
        let rest = &self.text[self.position..];
        let rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() && !(self.mending && c == '\n'));
        // Nearly every token is ASCII, and bytes are quicker to scan than characters.
        let plain = rest.bytes().take_while(u8::is_ascii_graphic).count();
        let length = rest[plain..]
            .find(char::is_whitespace)
            .map_or(rest.len(), |more| plain + more);
        if length == 0 {
            self.blame = self.position;
            return None;
        }
        self.blame = self.text.len() - rest.len();
        self.position = self.blame + length;
        Some(&rest[..length])
    }

    fn set(&mut self, field: FieldId, value: i64) {
        self.values.fields[field] = value;
        self.largest[field] = self.largest[field].max(Some(value));
    }

    fn count_empty(&mut self) -> Reading {
        self.empties += 1;
        if self.empties > MOST_EMPTIES {
            return Err(format!(
                "over {MOST_EMPTIES} lines and repetitions hold no value"
            ));
        }
        Ok(())
    }

    fn end_line(&mut self) -> Reading {
        if self.canonical.ends_with('\n') {
            self.count_empty()?;
        }
        self.canonical.push('\n');
        if self.mending {
            let rest = &self.text[self.position..];
            self.position += rest.find('\n').map_or(rest.len(), |newline| newline + 1);
        }
        Ok(())
    }

    fn write(&mut self, token: &str) -> std::ops::Range<usize> {
        let start = start_token(&mut self.canonical);
        self.canonical.push_str(token);
        start..self.canonical.len()
    }

    fn write_number(&mut self, number: Numeral) {
        let start = start_token(&mut self.canonical);
        number.write(&mut self.canonical);
        let span = start..self.canonical.len();
        self.record(|recorder, _| recorder.number(span, number));
    }

    fn record(&mut self, note: impl FnOnce(&mut Recorder, &Values)) {
        if let Some(recorder) = &mut self.recorder {
            note(recorder, &self.values);
        }
    }
}

/// Sets a token apart from an earlier one on its line, and returns where it will start.
pub fn start_token(text: &mut String) -> usize {
    if text.as_bytes().last().is_some_and(|&last| last != b'\n') {
        text.push(' ');
    }
    text.len()
}

fn check_markers(name: &str, text: &str, alphabet: &Alphabet) -> Reading {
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

fn wrong_word<'w>(words: impl Iterator<Item = &'w String>, token: Option<&str>) -> String {
    let words: Vec<String> = words.map(|word| quote(word)).collect();
    format!("expected {}, but {}", words.join(" or "), found(token))
}

fn found(token: Option<&str>) -> String {
    token.map_or("the input ends".to_owned(), |token| {
        format!("found {}", quote(token))
    })
}

/// Cut short, and with nothing in it that a terminal would obey.
fn quote(token: &str) -> String {
    let mut shown = String::new();
    for character in token.chars().take(LONGEST_QUOTATION) {
        if character.is_ascii_graphic() {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    let is_cut = token.chars().nth(LONGEST_QUOTATION).is_some();
    format!("`{shown}{}`", if is_cut { "..." } else { "" })
}
