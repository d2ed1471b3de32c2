//! The statements that read an input of a format, as data that any language can render.
//!
//! Reading goes token by token, so line breaks and conditions play no part.

use std::collections::HashSet;

use super::expression::{BinaryOp, Expression};
use super::ids::FieldId;
use super::profile::Profile;
use super::syntax::{Field, FieldKind, FormatPlace, FormatStatement, FormatSyntax, Length};
use super::total::{Function, Subject};
use crate::base::error::Flaw;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReadStep {
    /// One value, or with a `count` a list of them. A grid is a list of strings.
    Read {
        name: String,
        value: ValueType,
        count: Option<CountFormula>,
    },
    /// `counter` goes up from 0.
    Loop {
        counter: String,
        end: LoopEnd,
        body: Vec<ReadStep>,
        collected: Option<Collected>,
    },
    /// Reads a word into `name`, and then the steps of the kind of query that has that word.
    Branch {
        name: String,
        kinds: Vec<(Vec<String>, Vec<ReadStep>)>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueType {
    Integer,
    Decimal,
    /// If its stated length is zero, the string is empty and has no token.
    Text {
        length_if_maybe_zero: Option<CountFormula>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LoopEnd {
    Count(CountFormula),
    EndOfInput,
    /// These tokens, which must be skipped after the loop.
    Terminator(Vec<String>),
}

/// A list that keeps the values of a loop with one line, all of whose steps are [`ReadStep::Read`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Collected {
    pub list: String,
    /// An item is the one value, or a tuple of several.
    pub members: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CountFormula {
    Number(i128),
    Variable(String),
    LengthOf(String),
    /// Of a list, from 0.
    Item(String, Box<CountFormula>),
    SumOf(String),
    /// One of `+ - * / % ^`. Division rounds down.
    Arithmetic(char, Box<CountFormula>, Box<CountFormula>),
    Least(Box<CountFormula>, Box<CountFormula>),
    Greatest(Box<CountFormula>, Box<CountFormula>),
}

pub fn steps(
    syntax: &FormatSyntax,
    profiles: &[Profile],
    reserved: &[&str],
) -> Result<Vec<ReadStep>, Flaw> {
    let mut planner = ReadPlanner {
        syntax,
        profiles,
        variables: vec![None; syntax.fields],
        taken: reserved.iter().map(|&name| name.to_owned()).collect(),
        counter: None,
    };
    planner.block(&syntax.statements)
}

struct ReadPlanner<'a> {
    syntax: &'a FormatSyntax,
    profiles: &'a [Profile],
    /// By field: its variable, and whether that is a string.
    variables: Vec<Option<(String, bool)>>,
    taken: HashSet<String>,
    /// Of the innermost loop.
    counter: Option<String>,
}

impl ReadPlanner<'_> {
    fn block(&mut self, statements: &[FormatStatement]) -> Result<Vec<ReadStep>, Flaw> {
        let steps = statements.iter().map(|statement| self.statement(statement));
        Ok(steps.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn statement(&mut self, statement: &FormatStatement) -> Result<Vec<ReadStep>, Flaw> {
        let step = match statement {
            FormatStatement::Line(fields) => return self.line(fields),
            FormatStatement::Checked(statement, ..) => return self.statement(statement),
            FormatStatement::Grid(grid) => ReadStep::Read {
                name: self.name(&grid.name),
                value: self.text(&grid.columns, grid.place)?,
                count: Some(self.formula(&grid.rows, grid.place)?),
            },
            FormatStatement::Repeat(repeat) => {
                let end = match &repeat.count {
                    Length::Exactly(count) => LoopEnd::Count(self.formula(count, repeat.place)?),
                    _ if repeat.terminator.is_empty() => LoopEnd::EndOfInput,
                    _ => LoopEnd::Terminator(repeat.terminator.clone()),
                };
                let list = matches!(repeat.body[..], [FormatStatement::Line(_)]).then_some("rows");
                self.looped(end, list, |planner| planner.block(&repeat.body))?
            }
            FormatStatement::Graph(graph) => {
                let (first, last) = (graph.vertices.low.clone(), graph.vertices.high.clone());
                let in_a_tree = BinaryOp::Subtract.of(last, first);
                let count =
                    self.formula(graph.edges.as_ref().unwrap_or(&in_a_tree), graph.place)?;
                self.looped(LoopEnd::Count(count), Some("edges"), |planner| {
                    let mut steps = planner.line(&graph.ends)?;
                    if steps.is_empty() {
                        steps.extend(["u", "v"].map(|end| ReadStep::Read {
                            name: planner.name(end),
                            value: ValueType::Integer,
                            count: None,
                        }));
                    }
                    Ok([steps, planner.line(&graph.extras)?].concat())
                })?
            }
            FormatStatement::OneOf(queries) => {
                let (name, mut kinds) = (self.name("kind"), Vec::new());
                for query in queries {
                    let taken = self.taken.clone();
                    let steps = [self.line(&query.line[1..])?, self.block(&query.body)?];
                    kinds.push((query.line[0].words().to_vec(), steps.concat()));
                    self.taken = taken;
                }
                ReadStep::Branch { name, kinds }
            }
        };
        Ok(vec![step])
    }

    fn looped(
        &mut self,
        end: LoopEnd,
        list: Option<&str>,
        body: impl FnOnce(&mut Self) -> Result<Vec<ReadStep>, Flaw>,
    ) -> Result<ReadStep, Flaw> {
        let (list, taken) = (list.map(|list| self.name(list)), self.taken.clone());
        let counter = self.name("rep");
        let outer = self.counter.replace(counter.clone());
        let body = body(self)?;
        (self.counter, self.taken) = (outer, taken);
        let members = body.iter().filter_map(|step| match step {
            ReadStep::Read { name, .. } => Some(name.clone()),
            _ => None,
        });
        let members = members.collect();
        let collected = list.map(|list| Collected { list, members });
        Ok(ReadStep::Loop {
            counter,
            end,
            body,
            collected,
        })
    }

    fn line(&mut self, fields: &[Field]) -> Result<Vec<ReadStep>, Flaw> {
        fields.iter().map(|field| self.field(field)).collect()
    }

    fn field(&mut self, field: &Field) -> Result<ReadStep, Flaw> {
        let count = match &field.kind {
            FieldKind::Array(array) => Some(self.formula(&array.length, field.place)?),
            FieldKind::List(count, _) => Some(self.formula(count, field.place)?),
            _ => None,
        };
        let value = self.value(field)?;
        let is_unnamed = field.name.starts_with(['"', '\'']);
        let name = self.name(if is_unnamed { "word" } else { &field.name });
        self.variables[field.id] = Some((name.clone(), matches!(value, ValueType::Text { .. })));
        Ok(ReadStep::Read { name, value, count })
    }

    fn value(&mut self, field: &Field) -> Result<ValueType, Flaw> {
        match &field.kind {
            FieldKind::Number(_) | FieldKind::Array(_) if self.profiles[field.id].places > 0 => {
                Ok(ValueType::Decimal)
            }
            FieldKind::Number(_) | FieldKind::Array(_) => Ok(ValueType::Integer),
            FieldKind::Text(Length::Exactly(length), _) => self.text(length, field.place),
            FieldKind::List(_, item) => {
                // In a list, `index` is the item's position, which has no variable.
                let counter = self.counter.take();
                let value = self.value(item);
                self.counter = counter;
                value
            }
            _ => Ok(ValueType::Text {
                length_if_maybe_zero: None,
            }),
        }
    }

    fn text(&self, length: &Expression, place: FormatPlace) -> Result<ValueType, Flaw> {
        let is_positive = match *length {
            Expression::Constant(length) => length > 0,
            Expression::Field(id) => self.profiles[id].range.low > 0,
            _ => false,
        };
        let length = (!is_positive).then(|| self.formula(length, place));
        Ok(ValueType::Text {
            length_if_maybe_zero: length.transpose()?,
        })
    }

    fn formula(&self, count: &Expression, place: FormatPlace) -> Result<CountFormula, Flaw> {
        let cause = "cannot write code that reads this; give its count as plain arithmetic";
        self.translate(count).ok_or_else(|| place.flaw(cause))
    }

    fn translate(&self, expression: &Expression) -> Option<CountFormula> {
        let variable = |id: FieldId| self.variables[id].clone();
        let with_one = |sign, formula| {
            CountFormula::Arithmetic(sign, Box::new(formula), Box::new(CountFormula::Number(1)))
        };
        Some(match expression {
            Expression::Constant(value) => CountFormula::Number(*value),
            Expression::Field(id) => match variable(*id)? {
                (name, true) => CountFormula::LengthOf(name),
                (name, false) => CountFormula::Variable(name),
            },
            Expression::Index => with_one('+', CountFormula::Variable(self.counter.clone()?)),
            Expression::Element(id, position) => {
                let offset = match **position {
                    Expression::Index => CountFormula::Variable(self.counter.clone()?),
                    _ => with_one('-', self.translate(position)?),
                };
                CountFormula::Item(variable(*id)?.0, Box::new(offset))
            }
            Expression::Total(id) => {
                let total = &self.syntax.totals[*id];
                let is_whole_array = total.terms[0].subject == Subject::Element(total.holder)
                    && matches!(&total.terms[0].parts[0], Expression::Element(_, at) if matches!(**at, Expression::Index));
                let array = variable(total.holder)
                    .filter(|_| is_whole_array && total.function == Function::Sum);
                CountFormula::SumOf(array?.0)
            }
            Expression::Binary(operator, left, right) => {
                let (left, right) = (
                    Box::new(self.translate(left)?),
                    Box::new(self.translate(right)?),
                );
                let sign = match operator {
                    BinaryOp::Min => return Some(CountFormula::Least(left, right)),
                    BinaryOp::Max => return Some(CountFormula::Greatest(left, right)),
                    BinaryOp::Compare(_) => return None,
                    BinaryOp::Add => '+',
                    BinaryOp::Subtract => '-',
                    BinaryOp::Multiply => '*',
                    BinaryOp::Divide => '/',
                    BinaryOp::Remainder => '%',
                    BinaryOp::Power => '^',
                };
                CountFormula::Arithmetic(sign, left, right)
            }
            Expression::Text(_) | Expression::Character(..) | Expression::Prime(_) => return None,
        })
    }

    /// The name itself if it is free, and otherwise with a number after it.
    fn name(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }
}
