//! Refuses a format with a condition that no input can meet.
//!
//! Only what the bounds and alphabets prove is refused, and only in a part that every input has.
//! Any other impossible condition ends generation at its budget.

use std::cell::OnceCell;
use std::cmp::Ordering::Equal;

use super::expression::{BinaryOp, Constraint, Expression, code};
use super::ids::FieldId;
use super::span::ValueSpan;
use super::syntax::{
    Alphabet, Bounds, Field, FieldKind, FormatPlace, FormatStatement, FormatSyntax, Length,
};
use super::total::{Function, Subject, Total};
use crate::base::error::Flaw;

pub fn check(syntax: &FormatSyntax) -> Result<(), Flaw> {
    let mut analysis = Feasibility {
        totals: &syntax.totals,
        total_spans: vec![OnceCell::new(); syntax.totals.len()],
        fields: vec![FieldFacts::default(); syntax.fields],
        around: Vec::new(),
    };
    analysis.block(&syntax.statements)
}

/// The repetitions around a point, the outermost first, each with its count.
type Nesting = Vec<(FieldId, ValueSpan)>;

#[derive(Clone, Default)]
struct FieldFacts<'a> {
    /// Of a number, an element, or the length of a string.
    value: Option<ValueSpan>,
    /// How many elements or characters it has.
    length: Option<ValueSpan>,
    alphabet: Option<&'a Alphabet>,
    words: &'a [String],
    is_grid: bool,
    around: Nesting,
}

struct Feasibility<'a> {
    totals: &'a [Total],
    /// Each is worked out once, since `abs` mentions its argument twice and totals can nest.
    total_spans: Vec<OnceCell<ValueSpan>>,
    fields: Vec<FieldFacts<'a>>,
    around: Nesting,
}

impl<'a> Feasibility<'a> {
    fn block(&mut self, statements: &'a [FormatStatement]) -> Result<(), Flaw> {
        statements.iter().try_for_each(|statement| match statement {
            FormatStatement::Line(fields) => self.line(fields),
            FormatStatement::Repeat(repeat) => {
                let count = self.length(&repeat.count);
                self.repeated(repeat.id, count, |analysis| analysis.block(&repeat.body))
            }
            FormatStatement::OneOf(kinds) => kinds.iter().try_for_each(|kind| {
                self.repeated(kind.line[0].id, ValueSpan::TRUTH, |analysis| {
                    analysis.line(&kind.line)?;
                    analysis.block(&kind.body)
                })
            }),
            FormatStatement::Grid(grid) => {
                let [rows, columns] =
                    [&grid.rows, &grid.columns].map(|side| self.span(side).as_count());
                self.fields[grid.id] = FieldFacts {
                    length: Some(rows.apply(BinaryOp::Multiply, columns)),
                    alphabet: Some(&grid.alphabet),
                    is_grid: true,
                    around: self.around.clone(),
                    ..FieldFacts::default()
                };
                Ok(())
            }
            FormatStatement::Graph(graph) => {
                let [first, last] =
                    [&graph.vertices.low, &graph.vertices.high].map(|end| self.span(end));
                let in_a_tree = last.apply(BinaryOp::Subtract, first);
                let edges = graph
                    .edges
                    .as_ref()
                    .map_or(in_a_tree, |count| self.span(count));
                self.repeated(graph.id, edges, |analysis| {
                    analysis.line(&graph.ends)?;
                    analysis.line(&graph.extras)
                })
            }
            FormatStatement::Checked(statement, place, conditions) => {
                self.block(std::slice::from_ref(statement))?;
                self.require(*place, conditions)
            }
        })
    }

    fn repeated(
        &mut self,
        id: FieldId,
        count: ValueSpan,
        visit: impl FnOnce(&mut Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.around.push((id, count.as_count()));
        visit(self)?;
        self.around.pop();
        // A field that an input skips keeps its initial value of zero.
        for facts in self.fields[id..].iter_mut().filter(|_| count.low <= 0) {
            facts.value = facts.value.map(ValueSpan::with_zero);
        }
        Ok(())
    }

    fn line(&mut self, fields: &'a [Field]) -> Result<(), Flaw> {
        fields.iter().try_for_each(|field| self.field(field))
    }

    fn field(&mut self, field: &'a Field) -> Result<(), Flaw> {
        let mut facts = FieldFacts {
            around: self.around.clone(),
            words: field.words(),
            ..FieldFacts::default()
        };
        match &field.kind {
            FieldKind::Number(bounds) => facts.value = Some(self.bounds(bounds)),
            FieldKind::Array(array) => {
                facts.value = Some(self.bounds(&array.elements));
                facts.length = Some(self.span(&array.length).as_count());
            }
            FieldKind::Text(length, alphabet) => {
                facts.length = Some(self.length(length));
                (facts.value, facts.alphabet) = (facts.length, Some(alphabet));
            }
            FieldKind::List(count, item) => {
                self.repeated(field.id, self.span(count), |analysis| analysis.field(item))?;
            }
            FieldKind::Word(_) | FieldKind::Joined(_) => {}
        }
        self.fields[field.id] = facts;
        self.require(field.place, &field.conditions)?;
        self.require(field.place, &field.final_conditions)
    }

    fn require(&self, place: FormatPlace, conditions: &[Constraint]) -> Result<(), Flaw> {
        if self.around.iter().any(|(_, count)| count.low == 0) {
            return Ok(());
        }
        for condition in conditions {
            let (mut left, right) = (self.span(&condition.left), self.span(&condition.right));
            if condition.sum.is_some() {
                left = if left.low < 0 {
                    ValueSpan::ANY
                } else {
                    ValueSpan::new(left.low, i128::MAX)
                };
            }
            let compare = BinaryOp::Compare(condition.allowed);
            let whole = compare.of(condition.left.clone(), condition.right.clone());
            if left.apply(compare, right).high == 0
                || (condition.sum.is_none() && self.span(&whole).high == 0)
            {
                let sides =
                    || format!("its left side is always {left}, and its right side {right}");
                let cause = self.foreign_text(&whole).unwrap_or_else(sides);
                return Err(place.flaw(format!("`{}` can never hold: {cause}", condition.spelling)));
            }
        }
        Ok(())
    }

    /// Explains the first comparison, also inside a total, with text that its field cannot have.
    fn foreign_text(&self, expression: &Expression) -> Option<String> {
        expression.parts().into_iter().find_map(|part| match part {
            Expression::Total(id) => {
                let parts = self.totals[*id].terms[0].parts[0].parts();
                parts.into_iter().find_map(|part| self.mismatch(part))
            }
            _ => self.mismatch(part),
        })
    }

    /// Why a comparison of a field's text with quoted text never finds them equal, if so.
    fn mismatch(&self, comparison: &Expression) -> Option<String> {
        let Expression::Binary(BinaryOp::Compare(_), left, right) = comparison else {
            return None;
        };
        let ((Expression::Text(id) | Expression::Character(id, _), &Expression::Constant(quoted))
        | (&Expression::Constant(quoted), Expression::Text(id) | Expression::Character(id, _))) =
            (&**left, &**right)
        else {
            return None;
        };
        let FieldFacts {
            alphabet,
            words,
            is_grid,
            ..
        } = self.fields[*id];
        let is_character = [left, right]
            .iter()
            .any(|side| matches!(***side, Expression::Character(..)));
        match (alphabet, u8::try_from(quoted)) {
            (Some(of), Ok(letter))
                if !of.letters.contains(&letter) && !of.markers.contains(&letter) =>
            {
                let letter = letter.escape_ascii();
                Some(format!("`{letter}` is not in the alphabet {}", of.spelling))
            }
            (_, Err(_)) if is_grid || is_character => {
                Some("this compares one character at a time".to_owned())
            }
            _ if !words.is_empty() && words.iter().all(|word| code(word.as_bytes()) != quoted) => {
                Some(format!(
                    "the only words here are \"{}\"",
                    words.join("\", \"")
                ))
            }
            _ => None,
        }
    }

    fn length(&self, length: &Length) -> ValueSpan {
        match length {
            Length::Exactly(count) => self.span(count),
            Length::Within(bounds) => self.bounds(bounds),
        }
        .as_count()
    }

    /// Crossed bounds are left for the generator to report.
    fn bounds(&self, bounds: &Bounds) -> ValueSpan {
        let (low, high) = (self.span(&bounds.low).low, self.span(&bounds.high).high);
        ValueSpan::new(low.min(high), low.max(high))
    }

    fn span(&self, expression: &Expression) -> ValueSpan {
        match expression {
            Expression::Constant(value) => ValueSpan::exactly(*value),
            Expression::Field(id) | Expression::Element(id, _) => {
                self.fields[*id].value.unwrap_or(ValueSpan::ANY)
            }
            Expression::Index | Expression::Text(_) | Expression::Character(..) => ValueSpan::ANY,
            Expression::Prime(_) => ValueSpan::TRUTH,
            Expression::Total(id) => {
                *self.total_spans[*id].get_or_init(|| self.total(&self.totals[*id]))
            }
            Expression::Binary(BinaryOp::Compare(allowed), ..)
                if self.mismatch(expression).is_some() =>
            {
                ValueSpan::exactly((!allowed.contains(&Equal)).into())
            }
            Expression::Binary(operator, left, right) => {
                self.span(left).apply(*operator, self.span(right))
            }
        }
    }

    fn total(&self, total: &Total) -> ValueSpan {
        let term = &total.terms[0];
        let facts = &self.fields[term.subject.field()];
        let each_time = match term.subject {
            Subject::Element(_) | Subject::Letter(_) => facts.length.unwrap_or(ValueSpan::ANY),
            Subject::Number(_) | Subject::Text(_) => ValueSpan::exactly(1),
        };
        let inside = facts.around.iter().filter(|(id, _)| *id >= total.holder);
        let terms = inside.fold(each_time, |terms, &(_, count)| {
            terms.apply(BinaryOp::Multiply, count)
        });
        let value = self.span(&term.parts[0]);
        match total.function {
            Function::Sum | Function::Count => value.apply(BinaryOp::Multiply, terms.as_count()),
            _ if terms.low > 0 => value,
            _ => value.with_zero(),
        }
    }
}
