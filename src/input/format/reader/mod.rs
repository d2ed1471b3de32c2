//! Reads an input by its format. One walk validates it, mends a shrinker's draft, or outlines it.

mod fields;
mod joined;
mod messages;

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use self::messages::{found, quote, wrong_word};
use super::error::FormatError;
use super::expression::{Condition, Expression};
use super::graph::{Extent, Inspection};
use super::recorder::Recorder;
use super::syntax::{Field, FieldId, Graph, Grid, Length, Repeat, Statement, Syntax};
use super::total::Subject;
use super::values::Values;
use crate::base::error::Flaw;
use crate::input::budget;
use crate::input::meter::{Halt, Meter};
use crate::input::numeral::Numeral;
use crate::input::outline::{Items, Outline};

pub fn read(syntax: &Syntax, text: &str) -> Result<String, FormatError> {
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
        _ if reader.values.meter.check() == Err(Halt::Interrupted) => Err(FormatError::Interrupted),
        Ok(()) => Ok(reader.canonical),
        Err(cause) => Err(Flaw::at(text, reader.blame, cause).into()),
    }
}

/// The valid input nearest to a draft in canonical layout: numbers are moved into their bounds
/// and into order, brackets are balanced, a stated total is corrected, and
/// whatever a lowered count no longer covers is dropped.
pub fn mend(syntax: &Syntax, draft: &str) -> Option<String> {
    let mut reader = Reader::new(syntax, draft);
    reader.mending = true;
    reader.block(&syntax.statements).ok()?;
    let (mut mended, mut corrections) = (reader.canonical, reader.corrections);
    if corrections.is_empty() && !reader.has_terminator {
        return Some(mended);
    }
    corrections.sort_by_key(|(span, _)| span.start);
    for (span, value) in corrections.into_iter().rev() {
        mended.replace_range(span, &value.to_string());
    }
    read(syntax, &mended).ok()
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
    /// By field: where its latest number was written.
    spans: Vec<Option<Range<usize>>>,
    /// Numbers that mending has yet to replace.
    corrections: Vec<(Range<usize>, i64)>,
    /// Mending may have turned a repetition into it.
    has_terminator: bool,
    /// How many more values mending may try in place of those that repeat.
    replacements: usize,
    recorder: Option<Recorder>,
}

impl<'a> Reader<'a> {
    fn new(syntax: &Syntax, text: &'a str) -> Self {
        let work = text.len().saturating_mul(budget::READING_WORK_PER_BYTE);
        let meter = Meter::new(work.saturating_add(budget::GENERATION_WORK));
        Self {
            text,
            position: 0,
            blame: 0,
            canonical: String::with_capacity(text.len() + 1),
            values: Values::new(syntax, Rc::new(meter)),
            largest: vec![None; syntax.fields],
            empties: 0,
            mending: false,
            spans: vec![None; syntax.fields],
            corrections: Vec::new(),
            has_terminator: false,
            replacements: budget::MENDING_REPLACEMENTS,
            recorder: None,
        }
    }

    fn block(&mut self, statements: &[Statement]) -> Reading {
        statements.iter().try_for_each(|statement| match statement {
            Statement::Line(fields) => self.line(fields),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::OneOf(kinds) => self.one_of(kinds),
            Statement::Grid(grid) => self.grid(grid),
            Statement::Graph(graph) => self.graph(graph),
            Statement::Checked(statement, _, conditions) => {
                self.block(std::slice::from_ref(statement))?;
                self.check(conditions)
            }
        })
    }

    /// Mending lets an earlier number follow the total that it must equal.
    fn check(&mut self, conditions: &[Condition]) -> Reading {
        for condition in conditions.iter().filter(|_| self.mending) {
            if let (Expression::Total(_), &Expression::Field(id))
            | (&Expression::Field(id), Expression::Total(_)) =
                (&condition.left, &condition.right)
                && condition.allowed == [Ordering::Equal]
                && !self.values.holds(condition)?
                && let Some(span) = self.spans[id].take()
            {
                let sides =
                    self.values.get(&condition.left)? + self.values.get(&condition.right)?;
                let total = sides - i128::from(self.values.fields[id]);
                self.values.fields[id] = total.try_into().unwrap_or(i64::MAX);
                self.corrections.push((span, self.values.fields[id]));
            }
        }
        self.values.satisfy(conditions)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Reading {
        self.values.open(repeat.id);
        let body = |reader: &mut Self| reader.block(&repeat.body);
        let (rows, count) = match &repeat.count {
            Length::Exactly(count) => {
                let rows = self.repeat_times(self.values.count(count)?, body)?;
                (rows, Some(count))
            }
            Length::Within(bounds) => {
                self.has_terminator |= !repeat.terminator.is_empty();
                let (fewest, most) = self.values.ends(bounds)?;
                let mut done = 0;
                let goes_on = |reader: &mut Self, before: usize| {
                    done = before as i64;
                    done < most && (done < fewest || !reader.is_at(&repeat.terminator))
                };
                let rows = self.repeat_while(goes_on, |reader| {
                    if reader.is_at(&repeat.terminator) {
                        let cause = found(reader.token());
                        return Err(format!(
                            "expected at least {fewest} repetitions, but {cause}"
                        ));
                    }
                    body(reader)
                })?;
                self.set(repeat.id, done);
                self.terminator(&repeat.terminator)?;
                (rows, None)
            }
        };
        self.record(|recorder, values| {
            recorder.run(repeat.id, &repeat.count, rows.clone(), values);
            recorder.table(count, rows, values);
        });
        Ok(())
    }

    /// Whether these tokens come next. None stand for the end of the input.
    fn is_at(&self, tokens: &[String]) -> bool {
        let mut rest = self.text[self.position..].split_whitespace();
        match tokens {
            [] => rest.next().is_none(),
            _ => tokens.iter().all(|token| rest.next() == Some(token)),
        }
    }

    fn terminator(&mut self, tokens: &[String]) -> Reading {
        for wanted in tokens {
            match self.token() {
                Some(token) if token == wanted => self.write(token),
                other => return Err(wrong_word([tokens.join(" ")].iter(), other)),
            };
        }
        if tokens.is_empty() {
            Ok(())
        } else {
            self.end_line()
        }
    }

    fn repeat_times(
        &mut self,
        count: usize,
        read: impl FnMut(&mut Self) -> Reading,
    ) -> Reading<Items> {
        self.repeat_while(|_, done| done < count, read)
    }

    /// Returns where the repetitions lie, when recording.
    fn repeat_while(
        &mut self,
        mut goes_on: impl FnMut(&mut Self, usize) -> bool,
        mut read: impl FnMut(&mut Self) -> Reading,
    ) -> Reading<Items> {
        let outer_index = self.values.index;
        let mut marks = vec![self.canonical.len()];
        for index in 1.. {
            if !goes_on(self, index - 1) {
                break;
            }
            self.values.meter.spend(1)?;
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
        fields.iter().try_for_each(|field| self.field(field))?;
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

    fn grid(&mut self, grid: &Grid) -> Reading {
        let (start, width) = (
            self.canonical.len(),
            self.values.count(&grid.columns)? as i64,
        );
        self.values.open(grid.id);
        let rows = self.repeat_times(self.values.count(&grid.rows)?, |reader| {
            reader.letters(grid.id, &grid.name, (width, width), &grid.alphabet)?;
            reader.end_line()
        })?;
        self.record(|recorder, values| recorder.grid(grid, rows, values));
        fields::check_markers(&grid.name, &self.canonical[start..], &grid.alphabet)
    }

    fn graph(&mut self, graph: &Graph) -> Reading {
        let extent = Extent::of(graph, &self.values)?;
        let mut inspection = Inspection::new(graph.shape, extent);
        let mut first_edge = None;
        self.values.open(graph.id);
        let rows = self.repeat_times(extent.edges, |reader| {
            let from = reader.vertex(graph, extent, 0)?;
            let start = reader.blame;
            first_edge.get_or_insert(start);
            let to = reader.vertex(graph, extent, 1)?;
            reader.blame = start;
            inspection.add((from, to))?;
            reader.line(&graph.extras)
        })?;
        self.record(|recorder, values| {
            graph
                .edges
                .iter()
                .for_each(|count| recorder.count(count, &rows, values));
            recorder.table(graph.edges.as_ref(), rows, values);
        });
        self.blame = first_edge.unwrap_or(self.blame);
        inspection.finish()
    }

    fn vertex(&mut self, graph: &Graph, extent: Extent, end: usize) -> Reading<usize> {
        let number = self.number("vertex", (extent.first_vertex, extent.last_vertex), 0)?;
        self.write_number(number);
        self.record(|recorder, values| recorder.point(1, &graph.vertices, values));
        if let Some(field) = graph.ends.get(end) {
            self.values
                .note(Subject::Number(field.id), number.value.into())?;
            self.values.satisfy(&field.conditions)?;
        }
        Ok((number.value - extent.first_vertex) as usize)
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
        if self.empties > budget::EMPTY_LINES {
            return Err(format!(
                "over {} lines and repetitions hold no value",
                budget::EMPTY_LINES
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

    fn write(&mut self, token: &str) -> Range<usize> {
        let start = start_token(&mut self.canonical);
        self.canonical.push_str(token);
        start..self.canonical.len()
    }

    fn write_number(&mut self, number: Numeral) -> Range<usize> {
        let start = start_token(&mut self.canonical);
        number.write(&mut self.canonical);
        let span = start..self.canonical.len();
        self.record(|recorder, _| recorder.number(span.clone(), number));
        span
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
