//! Writes random inputs that a format accepts.
//!
//! Values are drawn in order, so an early one can leave a later one no choice. Such a dead end is
//! retried: first the repetition that it is in, then the whole input at other levels.

mod bias;
mod edges;
mod plan;

use std::ops::Range;

use self::bias::{Bias, Palette, Window, below, one_in, shuffle};
pub use self::plan::Plan;
use self::plan::{ROOM, Role};
use super::expression::{Values, checked_count};
use super::graph::Extent;
use super::reader::start_token;
use super::syntax::{
    Alphabet, Array, Bounds, Field, FieldId, Graph, Grid, Kind, Place, Repeat, Statement, Syntax,
};
use crate::error::Flaw;
use crate::input::reduce::numeral::Numeral;
use crate::random::Random;

const LARGEST_INPUT: usize = 64 << 20;
const INPUT_ATTEMPTS: u32 = 400;
/// Attempts at the level asked for, before others are tried.
const FAITHFUL_ATTEMPTS: u32 = 40;
const REPETITION_ATTEMPTS: u32 = 20;
const VALUE_ATTEMPTS: u32 = 50;
/// Bounds the values drawn for one input, over all attempts.
const FUEL: usize = 100_000_000;
/// What a discarded draw costs of the fuel, since it also words a message.
const DEAD_END_COST: usize = 200;

pub fn input(
    syntax: &Syntax,
    plan: &Plan,
    random: &mut Random,
    level: u32,
) -> Result<String, Flaw> {
    let mut fuel = FUEL;
    let mut attempt = 0;
    let mut latest = None;
    loop {
        // The format may need larger values than this level has, or smaller ones.
        let level = match attempt {
            0..FAITHFUL_ATTEMPTS => level,
            _ if attempt % 2 == 0 => level.saturating_add((attempt - FAITHFUL_ATTEMPTS) / 8),
            _ => level
                .min(plan.top_level)
                .saturating_sub((attempt - FAITHFUL_ATTEMPTS) / 8),
        };
        let mut generator = Generator {
            plan,
            palette: Palette::any(random),
            random,
            level,
            fuel: &mut fuel,
            text: String::new(),
            values: Values::new(syntax),
            tastes: vec![None; syntax.fields],
            room: ROOM,
            longest: LARGEST_INPUT,
            turns_left: 1,
        };
        let Err(dead_end) = generator.block(&syntax.statements) else {
            return Ok(generator.text);
        };
        attempt += 1;
        // Running out of fuel only hides the dead end that used it up.
        let mut dead_end = latest.filter(|_| fuel == 0).unwrap_or(dead_end);
        if attempt == INPUT_ATTEMPTS || fuel == 0 {
            dead_end.cause = format!(
                "cannot generate an input: {}; check the bounds here and before",
                dead_end.cause
            );
            return Err(dead_end);
        }
        latest = Some(dead_end);
    }
}

struct Generator<'a> {
    plan: &'a Plan,
    random: &'a mut Random,
    level: u32,
    fuel: &'a mut usize,
    text: String,
    values: Values,
    /// By field. One is kept through the repetitions of a block, so that its lines look alike.
    tastes: Vec<Option<Bias>>,
    palette: Palette,
    /// This repetition's share of [`ROOM`].
    room: u64,
    /// How long the text may get before this repetition has taken more than its share.
    longest: usize,
    /// About how many more times the current block will be written, counting this one.
    turns_left: u64,
}

impl Generator<'_> {
    fn block(&mut self, statements: &[Statement]) -> Result<(), Flaw> {
        statements.iter().try_for_each(|statement| match statement {
            Statement::Line(fields) => self.line(fields),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::OneOf(kinds) => {
                let kind = below(self.random, kinds.len());
                self.line(&kinds[kind])
            }
            Statement::Grid(grid) => self.grid(grid).map_err(|cause| grid.place.flaw(cause)),
            Statement::Graph(graph) => self.graph(graph),
        })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<(), Flaw> {
        let count = self.values.count(&repeat.count);
        let count = count.map_err(|cause| repeat.place.flaw(cause))?;
        self.repetitions(
            repeat.place,
            count,
            repeat.fields.clone(),
            |generator, _| generator.block(&repeat.body),
        )
    }

    fn repetitions(
        &mut self,
        place: Place,
        count: usize,
        fields: Range<FieldId>,
        mut write: impl FnMut(&mut Self, usize) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.spend(count).map_err(|cause| place.flaw(cause))?;
        self.tastes[fields.clone()].fill(None);
        let (index, room, turns_left) = (self.values.index, self.room, self.turns_left);
        let longest = self.longest;
        let later_turns = (turns_left - 1).saturating_mul(count as u64);
        for done in 0..count {
            let (length, sums) = (self.text.len(), self.values.sums.clone());
            for attempt in 1.. {
                self.values.index = done as i64 + 1;
                // Sizes that multiply, as a grid's do, can overflow a share that each one fits.
                self.room = (room / count as u64) >> (attempt / 2);
                self.longest = length + longest.saturating_sub(length) / (count - done);
                self.turns_left = later_turns.saturating_add((count - done) as u64);
                let Err(dead_end) = write(self, done) else {
                    break;
                };
                if attempt == REPETITION_ATTEMPTS || !self.burn(DEAD_END_COST) {
                    return Err(dead_end);
                }
                self.text.truncate(length);
                self.values.sums.clone_from(&sums);
                self.tastes[fields.clone()].fill(None);
            }
            self.longest = longest;
            if self.text[length..].trim_start().is_empty() {
                self.count_empty(place)?;
            }
        }
        (self.values.index, self.room, self.turns_left) = (index, room, turns_left);
        Ok(())
    }

    fn line(&mut self, fields: &[Field]) -> Result<(), Flaw> {
        for field in fields {
            let written = self.field(field).and_then(|()| self.spend(1));
            written.map_err(|cause| field.place.flaw(cause))?;
        }
        if let Some(field) = fields.first()
            && self.text.ends_with('\n')
        {
            self.count_empty(field.place)?;
        }
        self.text.push('\n');
        Ok(())
    }

    /// The reader bounds the lines and repetitions that hold nothing, so fuel must run out first.
    fn count_empty(&mut self, place: Place) -> Result<(), Flaw> {
        if self.burn(DEAD_END_COST) {
            Ok(())
        } else {
            Err(place.flaw("too many lines and repetitions hold no value"))
        }
    }

    fn field(&mut self, field: &Field) -> Result<(), String> {
        match &field.kind {
            Kind::Number(bounds) => {
                let value = self.choose(field, self.values.ends(bounds)?)?;
                self.write_number(value, bounds.places);
            }
            Kind::Array(array) => {
                for value in self.elements(&field.name, array)? {
                    self.write_number(value, array.elements.places);
                }
            }
            Kind::Text(length, alphabet) => {
                let length = self.choose(field, self.values.lengths(length)?)?;
                let letters = self.letters(alphabet, checked_count(length.into())?)?;
                self.write_letters(&letters);
            }
            Kind::Word(words) => {
                let word = &words[below(self.random, words.len())];
                self.write_letters(word.as_bytes());
            }
        }
        Ok(())
    }

    /// Draws a field's value or length so that its conditions hold.
    fn choose(&mut self, field: &Field, ends: (i64, i64)) -> Result<i64, String> {
        let role = self.plan.roles[field.id];
        let window = self.narrow(window(&field.name, ends)?, role);
        let window = self.fair_share(field, window)?;
        let mut bias = *self.tastes[field.id].get_or_insert_with(|| Bias::any(self.random));
        let mut attempt = 0;
        loop {
            let value = match role {
                Role::Size if attempt == 0 => window.size(self.random),
                _ => bias.draw(self.random, window),
            };
            self.values.fields[field.id] = value;
            let Err(cause) = self.values.satisfy(&field.conditions) else {
                return Ok(value);
            };
            attempt += 1;
            if attempt == VALUE_ATTEMPTS || !self.burn(DEAD_END_COST / 20) {
                return Err(cause);
            }
            bias = Bias::Mixed;
        }
    }

    /// The part of a range that this level uses.
    fn narrow(&self, window: Window, role: Role) -> Window {
        let is_top = self.level >= self.plan.top_level;
        let cap = if is_top {
            u64::MAX
        } else {
            role.cap(self.level)
        };
        if role != Role::Size {
            return window.plainest(cap);
        }
        let cap = cap.min(self.room) as i64;
        // A size that must start high, as the edges of a connected graph do, still varies.
        let high = cap.max(window.low.saturating_add(cap / 2));
        Window {
            high: window.high.min(high),
            ..window
        }
    }

    /// Lowers the top of a window until it leaves later repetitions their share of each sum.
    fn fair_share(&mut self, field: &Field, mut window: Window) -> Result<Window, String> {
        for condition in &field.conditions {
            let Some(sum) = condition.sum else { continue };
            let mut is_fair = |value| {
                self.values.fields[field.id] = value;
                let sides = (
                    self.values.get(&condition.left),
                    self.values.get(&condition.right),
                );
                matches!(sides, (Ok(term), Ok(limit))
                    if term <= limit.saturating_sub(self.values.sums[sum]) / i128::from(self.turns_left))
            };
            if !is_fair(window.low) {
                return Err(format!(
                    "`{}` leaves too little for `{}`",
                    condition.spelling, field.name
                ));
            }
            let mut fair = window.low;
            while fair < window.high {
                let middle = fair.wrapping_add_unsigned(window.high.abs_diff(fair).div_ceil(2));
                if is_fair(middle) {
                    fair = middle;
                } else {
                    window.high = middle - 1;
                }
            }
        }
        Ok(window)
    }

    fn elements(&mut self, name: &str, array: &Array) -> Result<Vec<i64>, String> {
        let length = self.values.count(&array.length)?;
        self.spend(length)?;
        let bias = Bias::any(self.random);
        // Distinct values are drawn as if they could tie, and then spread into the spare room.
        let spare = if array.distinct { length as i64 - 1 } else { 0 };
        let (outer_index, ends_vary) = (self.values.index, array.elements.uses_index());
        let mut elements = Vec::with_capacity(length);
        let mut window = Window { low: 0, high: 0 };
        for index in 1..=length {
            if index == 1 || ends_vary {
                self.values.index = index as i64;
                window = self.element_window(name, &array.elements, spare)?;
            }
            elements.push(bias.draw(self.random, window));
        }
        self.values.index = outer_index;
        let in_order = array.sorted || (!ends_vary && one_in(self.random, 5));
        if in_order || array.distinct {
            elements.sort_unstable();
        }
        if array.distinct {
            (0..)
                .zip(&mut elements)
                .for_each(|(rank, value)| *value += rank);
        }
        if array.distinct && !in_order {
            shuffle(self.random, &mut elements);
        } else if in_order && !array.sorted && one_in(self.random, 2) {
            elements.reverse();
        }
        Ok(elements)
    }

    fn element_window(&self, name: &str, bounds: &Bounds, spare: i64) -> Result<Window, String> {
        let Window { low, high } = window(name, self.values.ends(bounds)?)?;
        match high.checked_sub(spare).filter(|&high| high >= low) {
            Some(high) => Ok(self.narrow(Window { low, high }, Role::Element)),
            None => Err(format!(
                "{low}..{high} has too few distinct values for `{name}`"
            )),
        }
    }

    fn letters(&mut self, alphabet: &Alphabet, length: usize) -> Result<Vec<u8>, String> {
        if length < alphabet.markers.len() {
            return Err(format!(
                "a length of {length} is too short for {}",
                alphabet.spelling
            ));
        }
        self.spend(length)?;
        let mut letters = bias::text(self.random, self.palette, &alphabet.letters, length);
        for &marker in &alphabet.markers {
            let mut place = below(self.random, length);
            while alphabet.markers.contains(&letters[place]) {
                place = (place + 1) % length;
            }
            letters[place] = marker;
        }
        Ok(letters)
    }

    fn grid(&mut self, grid: &Grid) -> Result<(), String> {
        let (rows, columns) = (
            self.values.count(&grid.rows)?,
            self.values.count(&grid.columns)?,
        );
        let cells = self.letters(&grid.alphabet, rows.saturating_mul(columns))?;
        self.spend(rows.saturating_mul(if columns == 0 { DEAD_END_COST } else { 1 }))?;
        for row in 0..rows {
            self.write_letters(&cells[row * columns..][..columns]);
            self.text.push('\n');
        }
        Ok(())
    }

    fn graph(&mut self, graph: &Graph) -> Result<(), Flaw> {
        let flaw = |cause| graph.place.flaw(cause);
        let extent = Extent::of(graph, &self.values).map_err(flaw)?;
        self.spend(extent.vertices + 4 * extent.edges)
            .map_err(flaw)?;
        let edges = edges::any(self.random, graph.shape, extent);
        let first_field = graph.extras.first().map_or(0, |field| field.id);
        let fields = first_field..first_field + graph.extras.len();
        self.repetitions(graph.place, edges.len(), fields, |generator, index| {
            let (from, to) = edges[index];
            generator.write_number(extent.label(from), 0);
            generator.write_number(extent.label(to), 0);
            generator.spend(1).map_err(flaw)?;
            generator.line(&graph.extras)
        })
    }

    /// Accounts for values before they are drawn, so that no format exhausts time or memory.
    fn spend(&mut self, values: usize) -> Result<(), String> {
        if self.text.len().saturating_add(values) <= self.longest && self.burn(values) {
            Ok(())
        } else {
            Err(format!(
                "it would be too large (the limit is {} MiB)",
                LARGEST_INPUT >> 20
            ))
        }
    }

    /// Whether any fuel is left.
    fn burn(&mut self, fuel: usize) -> bool {
        *self.fuel = self.fuel.saturating_sub(fuel);
        *self.fuel > 0
    }

    fn write_number(&mut self, value: i64, places: u8) {
        // Past the limit the input is given up at the next check, so it need not grow.
        if self.text.len() <= self.longest {
            start_token(&mut self.text);
            Numeral { value, places }.write(&mut self.text);
        }
    }

    fn write_letters(&mut self, letters: &[u8]) {
        if !letters.is_empty() {
            start_token(&mut self.text);
            self.text
                .extend(letters.iter().map(|&letter| char::from(letter)));
        }
    }
}

fn window(name: &str, (low, high): (i64, i64)) -> Result<Window, String> {
    if low <= high {
        Ok(Window { low, high })
    } else {
        Err(format!(
            "the range of `{name}` comes out empty, as {low}..{high}"
        ))
    }
}
