//! Builds an input's outline as the reader goes: which numbers count what, and which point where.

use std::ops::Range;
use std::rc::Rc;

use super::expression::{BinaryOp, Expression};
use super::ids::FieldId;
use super::syntax::{Alphabet, Array, Bounds, CharacterGrid, FormatSyntax, Length};
use super::values::Bindings;
use crate::input::numeral::Numeral;
use crate::input::outline::{Axis, Items, Number, NumberId, Outline, PointerTable};

pub struct OutlineRecorder {
    /// Its groups are the fields, in order.
    outline: Outline,
    /// The latest occurrence of each field.
    latest: Vec<Occurrence>,
    /// Numbers whose upper bound follows `index`, until their repetition has ended.
    indexed: Vec<NumberId>,
}

#[derive(Clone, Default)]
struct Occurrence {
    /// `None` for a string, whose length no number states.
    number: Option<NumberId>,
    /// Made when something is first counted by this value or points into it.
    axis: Option<usize>,
}

impl OutlineRecorder {
    pub fn new(syntax: &FormatSyntax) -> Self {
        Self {
            outline: Outline {
                groups: vec![Vec::new(); syntax.fields],
                ..Outline::default()
            },
            latest: vec![Occurrence::default(); syntax.fields],
            indexed: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Outline {
        let axes = &mut self.outline.axes;
        axes.retain(|axis| !axis.runs.is_empty() || !axis.tables.is_empty());
        // Outer counts come first, since whatever they remove need not be shrunk.
        axes.sort_by_key(|axis| axis.count.unwrap_or(NumberId::MAX));
        for (rank, axis) in axes.iter_mut().enumerate() {
            axis.key = (rank, 0);
        }
        self.outline
    }

    pub fn number(&mut self, span: Range<usize>, numeral: Numeral) {
        self.outline.numbers.push(Number { span, numeral });
    }

    pub fn word(&mut self, field: FieldId, span: Range<usize>, choices: &[String]) {
        self.outline.texts.push((field, span.clone()));
        if choices.len() > 1 {
            self.outline.words.push(span);
            for choice in choices {
                if !self.outline.vocabulary.contains(choice) {
                    self.outline.vocabulary.insert(choice.clone());
                }
            }
        }
    }

    pub fn graph(&mut self, vertices: Range<i64>, rows: &Items) {
        self.outline
            .graph
            .get_or_insert_with(|| (vertices, rows.clone()));
    }

    pub fn letters(&mut self, field: FieldId, span: Range<usize>, alphabet: &Alphabet) {
        self.outline.texts.push((field, span.clone()));
        self.outline.strings.push(span);
        self.outline.alphabet.extend(&alphabet.letters);
    }

    /// The latest number is a field of its own.
    pub fn scalar(&mut self, field: FieldId, bounds: &Bounds, values: &Bindings) {
        let number = self.outline.numbers.len() - 1;
        self.outline.groups[field].push(number);
        self.point(1, bounds, values);
        if follows_index(&bounds.high) {
            self.indexed.push(number);
        }
        self.latest[field] = Occurrence {
            number: Some(number),
            axis: None,
        };
    }

    /// The latest `length` numbers are an array.
    pub fn array(&mut self, field: FieldId, array: &Array, length: usize, values: &Bindings) {
        let numbers = &self.outline.numbers;
        let elements = numbers.len() - length..numbers.len();
        let spans = numbers[elements.clone()].iter().map(|n| n.span.clone());
        let run = Items::of_tokens(spans);
        self.outline.groups[field].extend(elements.clone());
        self.count(&array.length, &run, values);
        self.point(length, &array.elements, values);
        // An element that is bounded by its own position, as a parent is, points into its array.
        if follows_index(&array.elements.high) {
            for counter in array.length.fields() {
                let axis = self.axis(counter, values);
                Rc::make_mut(&mut axis.pointers).extend(elements.clone());
                axis.first_label = array
                    .elements
                    .low
                    .constant()
                    .map_or(1, |low| (low != 0).into());
            }
        }
    }

    /// The characters of a string, or the repetitions of a block.
    pub fn run(&mut self, field: FieldId, length: &Length, run: Items, values: &Bindings) {
        self.latest[field] = Occurrence::default();
        match length {
            Length::Within(_) => self.axis(field, values).runs.push(run),
            Length::Exactly(count) => self.count(count, &run, values),
        }
    }

    pub fn grid(&mut self, grid: &CharacterGrid, rows: Items, values: &Bindings) {
        self.count(&grid.rows, &rows, values);
        for row in 0..rows.len() {
            let line = rows.span(row..row + 1);
            self.count(
                &grid.columns,
                &Items::of_characters(line.start..line.end - 1),
                values,
            );
        }
    }

    /// The repetitions of a block or the edges of a graph, which may point into earlier counts.
    pub fn table(&mut self, count: Option<&Expression>, rows: Items, values: &Bindings) {
        let rising = |count: &Expression| {
            let mut fields = count.fields();
            fields.retain(|&field| slope(count, field, values).is_some());
            <[FieldId; 1]>::try_from(fields)
                .ok()
                .filter(|&[field]| slope(count, field, values) == Some(1))
        };
        let counter = count
            .and_then(rising)
            .and_then(|[field]| self.latest[field].number);
        let first_inside = self.outline.numbers_in(rows.span(0..rows.len())).start;
        // A value that is bounded by its own line's position points at the other lines.
        let indexed = self
            .indexed
            .split_off(self.indexed.partition_point(|&n| n < first_inside));
        if let Some([field]) = count.and_then(rising).filter(|_| !indexed.is_empty()) {
            let pointers = Rc::make_mut(&mut self.axis(field, values).pointers);
            pointers.extend(indexed);
            pointers.sort_unstable();
            pointers.dedup();
        }
        for axis in self.latest.iter().filter_map(|occurrence| occurrence.axis) {
            let axis = &mut self.outline.axes[axis];
            let is_earlier = axis.count.is_none_or(|count| count < first_inside);
            if is_earlier
                && axis
                    .pointers
                    .last()
                    .is_some_and(|&last| last >= first_inside)
            {
                axis.tables.push(PointerTable {
                    count: counter.filter(|_| counter != axis.count),
                    rows: rows.clone(),
                });
            }
        }
    }

    /// Marks the latest `how_many` numbers as indexes, if their upper bound is a field such as `n`.
    pub fn point(&mut self, how_many: usize, bounds: &Bounds, values: &Bindings) {
        let end = self.outline.numbers.len();
        for field in bounds.high.fields() {
            if slope(&bounds.high, field, values) == Some(1) {
                let from_zero =
                    values.ends(bounds) == Ok((0, values.fields[field].wrapping_sub(1)));
                let axis = self.axis(field, values);
                Rc::make_mut(&mut axis.pointers).extend(end - how_many..end);
                if from_zero {
                    axis.first_label = 0;
                }
            }
        }
    }

    /// Ties a run to each field that its length rises with.
    pub fn count(&mut self, length: &Expression, run: &Items, values: &Bindings) {
        for field in length.fields() {
            if let Some(stride) = slope(length, field, values) {
                self.axis(field, values).runs.push(run.in_steps_of(stride));
            }
            // With `m-n+1` lines, `m` must fall as `n` does, for their number to stay.
            let negated = BinaryOp::Subtract.of(Expression::Constant(0), length.clone());
            if slope(&negated, field, values) == Some(1) {
                let mut others = length.fields().into_iter();
                let companion = others.find(|&other| slope(length, other, values) == Some(1));
                let companion = companion.and_then(|other| self.latest[other].number);
                self.axis(field, values).companion = companion;
            }
        }
    }

    fn axis(&mut self, field: FieldId, values: &Bindings) -> &mut Axis {
        let (occurrence, axes) = (&mut self.latest[field], &mut self.outline.axes);
        let index = *occurrence.axis.get_or_insert_with(|| {
            let length = usize::try_from(values.fields[field]).unwrap_or(0);
            axes.push(Axis::new(occurrence.number, length, Vec::new()));
            axes.len() - 1
        });
        &mut axes[index]
    }
}

/// Whether a bound follows the position itself, and not an element that stands there.
fn follows_index(bound: &Expression) -> bool {
    bound.uses_index()
        && !(bound.parts().iter()).any(|part| matches!(part, Expression::Element(..)))
}

/// By how much an expression falls for each step down of a field, if it falls evenly.
fn slope(expression: &Expression, field: FieldId, values: &Bindings) -> Option<usize> {
    let lowered = |steps: i128| {
        expression.evaluate(&|part| match part {
            &Expression::Field(id) if id == field => Some(i128::from(values.fields[id]) - steps),
            _ => values.look_up(part),
        })
    };
    let (here, below, further) = (lowered(0)?, lowered(1)?, lowered(2)?);
    let fall = here.checked_sub(below)?;
    let is_even = fall > 0 && below.checked_sub(further)? == fall;
    usize::try_from(fall).ok().filter(|_| is_even)
}
