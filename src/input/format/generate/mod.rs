//! Writes random inputs that a format accepts.
//!
//! Values are drawn in order, so an early one can leave a later one no choice. Such a dead end is
//! retried: first the repetition that it is in, then the whole input at other levels.

mod bias;
mod edges;
mod extreme;
mod plan;
mod sequences;
mod state;
mod steer;
mod tree;
mod values;

use std::ops::Range;
use std::rc::Rc;

use self::bias::{DrawIndex, Palette};
pub use self::extreme::Extreme;
pub use self::plan::{LevelPlan, Levels};
use self::state::{ANY, FormatGenerator, LARGEST_INPUT};
use super::error::FormatError;
use super::expression::{Constraint, checked_count};
use super::graph::{Extent, Inspection};
use super::ids::FieldId;
use super::profile::ROOM;

use super::syntax::{
    CharacterGrid, Field, FieldKind, FormatPlace, FormatStatement, FormatSyntax, Graph, Length,
    Repeat,
};
use super::total::Subject;
use super::values::Bindings;
use crate::base::budget;
use crate::base::error::Flaw;
use crate::base::random::Random;
use crate::input::fuel::{Fuel, Halt};

pub fn input(
    syntax: &FormatSyntax,
    plan: &LevelPlan,
    random: &mut Random,
    levels: &[u32],
    extreme: Option<Extreme>,
) -> Result<String, FormatError> {
    let fuel = Rc::new(Fuel::new(budget::input::GENERATION_WORK));
    let mut attempt = 0_u32;
    let mut latest = None;
    loop {
        // The format may need larger values than these levels have, or smaller ones.
        let drift = attempt.saturating_sub(budget::input::ATTEMPTS_AT_LEVEL) / 8;
        let drifted = |&level: &u32| match attempt % 2 {
            0 => level.saturating_add(drift),
            _ => level.saturating_sub(drift),
        };
        let mut generator = FormatGenerator {
            plan,
            palette: Palette::any(random),
            random,
            levels: levels.iter().map(drifted).collect(),
            extreme,
            setbacks: attempt,
            turns: Vec::new(),
            totals: &syntax.totals,
            targets: vec![ANY; syntax.totals.len()],

            text: String::new(),
            values: Bindings::new(syntax, Rc::clone(&fuel)),
            biases: vec![None; syntax.fields],
            room: ROOM,
            longest: LARGEST_INPUT,
            turns_left: 1,
        };
        let written = generator.block(&syntax.statements);
        attempt += 1;
        let dead_end = match (written, fuel.check()) {
            (_, Err(Halt::Interrupted)) => return Err(FormatError::Interrupted),
            (Ok(()), _) => return Ok(generator.text),
            // The previous attempt shows which dead end used up the budget.
            (Err(dead_end), Err(Halt::OverBudget)) => {
                return Err(FormatError::OverBudget(given_up(
                    latest.unwrap_or(dead_end),
                )));
            }
            (Err(dead_end), Ok(())) => dead_end,
        };
        if attempt == budget::input::INPUT_ATTEMPTS {
            return Err(given_up(dead_end).into());
        }
        latest = Some(dead_end);
    }
}

fn given_up(dead_end: Flaw) -> Flaw {
    let cause = format!(
        "cannot generate an input: {}; check the bounds here and before",
        dead_end.cause
    );
    Flaw { cause, ..dead_end }
}

impl<'a> FormatGenerator<'a> {
    fn block(&mut self, statements: &'a [FormatStatement]) -> Result<(), Flaw> {
        statements.iter().try_for_each(|statement| match statement {
            FormatStatement::Line(fields) => self.line(fields),
            FormatStatement::Repeat(repeat) => self.repeat(repeat),
            FormatStatement::OneOf(kinds) => {
                let drawn = self.option(kinds);
                let kind = self.steered_kind(kinds, drawn);
                self.line(&kinds[kind].line)?;
                self.block(&kinds[kind].body)
            }
            FormatStatement::Grid(grid) => self.grid(grid).map_err(|cause| grid.place.flaw(cause)),
            FormatStatement::Graph(graph) => self.graph(graph),
            FormatStatement::Checked(statement, place, conditions) => {
                self.checked(*place, conditions, |g| {
                    g.block(std::slice::from_ref(statement))
                })
            }
        })
    }

    /// Writes something again until the conditions hold after it.
    fn checked(
        &mut self,
        place: FormatPlace,
        conditions: &[Constraint],
        mut write: impl FnMut(&mut Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        if conditions.is_empty() {
            return write(self);
        }
        let (length, checkpoint) = (self.text.len(), self.values.checkpoint());
        let setbacks = self.setbacks;
        loop {
            write(self)?;
            let Err(cause) = self.values.satisfy(conditions) else {
                self.setbacks = setbacks;
                return Ok(());
            };
            self.setbacks += 1;
            if self.setbacks == setbacks + budget::input::CONDITION_ATTEMPTS
                || !self.burn(budget::input::DEAD_END_COST)
            {
                return Err(place.flaw(cause));
            }
            self.text.truncate(length);
            self.values.rewind(&checkpoint);
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Result<(), Flaw> {
        let flaw = |cause| repeat.place.flaw(cause);
        let count = match &repeat.count {
            Length::Exactly(count) => self.values.count(count),
            Length::Within(bounds) => (self.values.ends(bounds))
                .and_then(|(low, high)| self.choose(repeat.id, "repeat", &[], (low.max(0), high)))
                .and_then(|count| checked_count(count.into())),
        };
        self.repetitions(
            repeat.place,
            count.map_err(flaw)?,
            repeat.fields.clone(),
            |generator, _| {
                let start = generator.text.len();
                generator.block(&repeat.body)?;
                // A repetition must not be a prefix of the terminator, since the next one could
                // complete it.
                let written = generator.text[start..].split_ascii_whitespace();
                let mut pairs = written.zip(&repeat.terminator);
                let seems_last = match &repeat.count {
                    Length::Exactly(_) => false,
                    _ if repeat.terminator.is_empty() => {
                        generator.text[start..].trim_start().is_empty()
                    }
                    _ => pairs.all(|(token, last)| token == last),
                };
                match seems_last {
                    true => Err(flaw(
                        "a repetition cannot be told from the end of all".to_owned(),
                    )),
                    false => Ok(()),
                }
            },
        )?;
        if !repeat.terminator.is_empty() {
            self.text += &(repeat.terminator.join(" ") + "\n");
        }
        Ok(())
    }

    /// Writes a block `count` times. `fields` starts with the id of the repetition itself.
    fn repetitions(
        &mut self,
        place: FormatPlace,
        count: usize,
        fields: Range<FieldId>,
        mut write: impl FnMut(&mut Self, usize) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.open(fields.start);
        self.spend(count).map_err(|cause| place.flaw(cause))?;
        self.biases[fields.clone()].fill(None);
        let (index, room, turns_left) = (self.values.index, self.room, self.turns_left);
        let (longest, setbacks, depth) = (self.longest, self.setbacks, self.turns.len());
        let later_turns = (turns_left - 1).saturating_mul(count as u64);
        for done in 0..count {
            let (length, checkpoint) = (self.text.len(), self.values.checkpoint());
            for attempt in 1.. {
                self.values.index = done as i64 + 1;
                self.setbacks = setbacks + attempt - 1;
                self.turns.truncate(depth);
                self.turns.push((fields.start, DrawIndex { done, count }));
                // Retries get less room, since two sizes can each fit while their product does not.
                self.room = (room / count as u64) >> (attempt / 2);
                self.longest = length + longest.saturating_sub(length) / (count - done);
                self.turns_left = later_turns.saturating_add((count - done) as u64);
                let Err(dead_end) = write(self, done) else {
                    break;
                };
                if attempt == budget::input::REPETITION_ATTEMPTS
                    || !self.burn(budget::input::DEAD_END_COST)
                {
                    return Err(dead_end);
                }
                self.text.truncate(length);
                self.values.rewind(&checkpoint);
                self.biases[fields.clone()].fill(None);
            }
            self.longest = longest;
            if self.text[length..].trim_start().is_empty() {
                self.count_empty(place)?;
            }
        }
        (self.values.index, self.room, self.turns_left) = (index, room, turns_left);
        self.setbacks = setbacks;
        self.turns.truncate(depth);
        Ok(())
    }

    fn line(&mut self, fields: &'a [Field]) -> Result<(), Flaw> {
        fields.iter().try_for_each(|field| self.field(field))?;
        if let Some(field) = fields.first()
            && self.text.ends_with('\n')
        {
            self.count_empty(field.place)?;
        }
        self.text.push('\n');
        Ok(())
    }

    /// The reader bounds the lines and repetitions that hold nothing, so the budget must run out first.
    fn count_empty(&mut self, place: FormatPlace) -> Result<(), Flaw> {
        if self.burn(budget::input::DEAD_END_COST) {
            Ok(())
        } else {
            Err(place.flaw("too many lines and repetitions hold no value"))
        }
    }

    fn field(&mut self, field: &'a Field) -> Result<(), Flaw> {
        self.checked(field.place, &field.final_conditions, |generator| {
            if let FieldKind::List(count, item) = &field.kind {
                let count = generator.values.count(count);
                let count = count.map_err(|cause| field.place.flaw(cause))?;
                let items = field.id..item.last_id() + 1;
                return generator.repetitions(field.place, count, items, |g, _| g.field(item));
            }
            let written = generator.value(field).and_then(|()| generator.spend(1));
            written.map_err(|cause| field.place.flaw(cause))
        })
    }

    fn grid(&mut self, grid: &CharacterGrid) -> Result<(), String> {
        let (rows, columns) = (
            self.values.count(&grid.rows)?,
            self.values.count(&grid.columns)?,
        );
        let cells = self.letters(grid.id, &grid.alphabet, rows.saturating_mul(columns), &[])?;
        self.spend(rows.saturating_mul(if columns == 0 {
            budget::input::DEAD_END_COST / budget::input::VALUE_COST
        } else {
            1
        }))?;
        for row in 0..rows {
            self.write_letters(&cells[row * columns..][..columns]);
            self.text.push('\n');
        }
        Ok(())
    }

    fn graph(&mut self, graph: &'a Graph) -> Result<(), Flaw> {
        let flaw = |cause| graph.place.flaw(cause);
        let extent = Extent::of(graph, &self.values).map_err(flaw)?;
        self.spend(extent.vertices + 4 * extent.edges)
            .map_err(flaw)?;
        let fuel = &self.values.fuel;
        let edges = edges::any(self.random, graph.shape, extent, self.extreme, fuel)
            .map_err(|halt| flaw(halt.into()))?;
        // An order of the ends can be at odds with the root.
        if extent.root.is_some() && graph.shape.order.is_some() {
            let mut inspection = Inspection::new(graph.shape, extent);
            let added = edges.iter().try_for_each(|&edge| {
                fuel.check()?;
                inspection.add(edge)
            });
            added.and_then(|()| inspection.finish()).map_err(flaw)?;
        }
        let last_field = graph.extras.last().map_or(graph.id, Field::last_id);
        let fields = graph.id..last_field + 1;
        self.repetitions(graph.place, edges.len(), fields, |generator, index| {
            let labels = [edges[index].0, edges[index].1].map(|vertex| extent.label(vertex));
            for (end, label) in graph.ends.iter().zip(labels) {
                let noted = generator.values.note(Subject::Number(end.id), label.into());
                let held = noted.and_then(|()| generator.values.satisfy(&end.conditions));
                held.map_err(|cause| end.place.flaw(cause))?;
            }
            labels
                .into_iter()
                .for_each(|label| generator.write_number(label, 0));
            generator.spend(1).map_err(flaw)?;
            generator.line(&graph.extras)
        })
    }
}
