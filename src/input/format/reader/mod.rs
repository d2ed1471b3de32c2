//! Reads an input by its format. One walk validates it, mends a shrinker's draft, or outlines it.

mod fields;
mod joined;
mod messages;
mod state;

use std::cmp::Ordering;

use self::messages::{found, quote, wrong_word};
use self::state::{InputReader, ReadResult};
pub use self::state::{ReadPurpose, start_token};
use super::error::FormatError;
use super::expression::{Constraint, Expression};
use super::graph::{Extent, Inspection};
use super::recorder::OutlineRecorder;
use super::syntax::{
    CharacterGrid, Field, FormatStatement, FormatSyntax, Graph, Length, QueryKind, Repeat,
};
use super::total::Subject;

use crate::base::error::Flaw;

use crate::input::fuel::Halt;

use crate::input::outline::{Items, Outline};

/// What the reader found in a valid input.
pub struct ParsedInput {
    pub canonical: String,
    /// By field: its largest value, or its longest length.
    pub largest: Vec<Option<i64>>,
    /// Empty unless that was the purpose.
    pub outline: Outline,
}

pub fn read(
    syntax: &FormatSyntax,
    text: &str,
    purpose: ReadPurpose,
) -> Result<ParsedInput, FormatError> {
    let mut reader = InputReader::new(syntax, text, purpose);
    let mut outcome = reader.block(&syntax.statements);
    if outcome.is_ok()
        && !reader.mending
        && let Some(extra) = reader.token()
    {
        outcome = Err(format!(
            "expected the end of the input, but found {}",
            quote(extra)
        ));
    }
    if reader.values.fuel.check() == Err(Halt::Interrupted) {
        return Err(FormatError::Interrupted);
    }
    outcome.map_err(|cause| Flaw::at(text, reader.blame, cause))?;
    if reader.mending && (reader.has_terminator || !reader.corrections.is_empty()) {
        reader.corrections.sort_by_key(|(span, _)| span.start);
        for (span, value) in reader.corrections.into_iter().rev() {
            reader.canonical.replace_range(span, &value.to_string());
        }
        return read(syntax, &reader.canonical, ReadPurpose::Validate);
    }
    Ok(ParsedInput {
        canonical: reader.canonical,
        largest: reader.largest,
        outline: reader
            .recorder
            .map(OutlineRecorder::finish)
            .unwrap_or_default(),
    })
}

impl InputReader<'_> {
    fn block(&mut self, statements: &[FormatStatement]) -> ReadResult {
        statements.iter().try_for_each(|statement| match statement {
            FormatStatement::Line(fields) => self.line(fields),
            FormatStatement::Repeat(repeat) => self.repeat(repeat),
            FormatStatement::OneOf(kinds) => self.one_of(kinds),
            FormatStatement::Grid(grid) => self.grid(grid),
            FormatStatement::Graph(graph) => self.graph(graph),
            FormatStatement::Checked(statement, _, conditions) => {
                self.block(std::slice::from_ref(statement))?;
                self.check(conditions)
            }
        })
    }

    /// Checks conditions. When mending, a number that must equal a total is set to that total.
    fn check(&mut self, conditions: &[Constraint]) -> ReadResult {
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

    fn repeat(&mut self, repeat: &Repeat) -> ReadResult {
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

    /// Whether these tokens come next. An empty list matches the end of the input.
    fn is_at(&self, tokens: &[String]) -> bool {
        let mut rest = self.text[self.position..].split_whitespace();
        match tokens {
            [] => rest.next().is_none(),
            _ => tokens.iter().all(|token| rest.next() == Some(token)),
        }
    }

    fn terminator(&mut self, tokens: &[String]) -> ReadResult {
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
        read: impl FnMut(&mut Self) -> ReadResult,
    ) -> ReadResult<Items> {
        self.repeat_while(|_, done| done < count, read)
    }

    /// Returns where the repetitions lie, when recording.
    fn repeat_while(
        &mut self,
        mut goes_on: impl FnMut(&mut Self, usize) -> bool,
        mut read: impl FnMut(&mut Self) -> ReadResult,
    ) -> ReadResult<Items> {
        let outer_index = self.values.index;
        let mut marks = vec![self.canonical.len()];
        for index in 1.. {
            if !goes_on(self, index - 1) {
                break;
            }
            self.values.fuel.spend(1)?;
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

    fn line(&mut self, fields: &[Field]) -> ReadResult {
        fields.iter().try_for_each(|field| self.field(field))?;
        self.end_line()
    }

    fn one_of(&mut self, kinds: &[QueryKind]) -> ReadResult {
        let before = self.position;
        let token = self.token();
        self.position = before;
        let opens = |kind: &&QueryKind| {
            kind.line[0]
                .words()
                .iter()
                .any(|w| Some(w.as_str()) == token)
        };
        match kinds.iter().find(opens) {
            Some(kind) => self.line(&kind.line).and_then(|()| self.block(&kind.body)),
            None => Err(wrong_word(
                kinds.iter().flat_map(|kind| kind.line[0].words()),
                token,
            )),
        }
    }

    fn grid(&mut self, grid: &CharacterGrid) -> ReadResult {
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

    fn graph(&mut self, graph: &Graph) -> ReadResult {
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
            recorder.graph(
                extent.first_vertex..extent.last_vertex.saturating_add(1),
                &rows,
            );
            recorder.table(graph.edges.as_ref(), rows, values);
        });
        self.blame = first_edge.unwrap_or(self.blame);
        inspection.finish()
    }

    fn vertex(&mut self, graph: &Graph, extent: Extent, end: usize) -> ReadResult<usize> {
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
}
