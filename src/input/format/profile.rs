//! What each field of a format is for, and how far it can go in any input.

use super::expression::{BinaryOp, Expression};
use super::ids::FieldId;
use super::syntax::{Bounds, Field, FieldKind, FormatStatement, FormatSyntax, Length};
use super::total::{Function, Total};

/// The most values that the generator aims to put in one input.
pub const ROOM: u64 = 5_000_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FieldRole {
    /// A count, a length or a number of vertices.
    Size,
    /// A value that stands once in an input or a test case.
    Lone,
    /// A value in one of many short lines: these may be elements, or tiny test cases.
    Record,
    Element,
    /// Nothing is chosen for it that could grow: a word, or a string of a stated length.
    #[default]
    Fixed,
}

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub name: String,
    /// The field's own name, where `name` is that of its length.
    pub label: String,
    pub role: FieldRole,
    /// No input takes its value, or a string's length, outside this.
    pub range: Interval,
    /// Its upper bound is a plain number.
    pub has_own_bound: bool,
    pub places: u8,
    /// How many numbers come before it on its line.
    pub column: usize,
    /// It counts test cases that share a bound on a sum, so the larger it is, the smaller each
    /// case.
    pub divides_sum: bool,
}

/// By field.
pub fn profiles(syntax: &FormatSyntax) -> Vec<Profile> {
    let mut survey = Survey {
        totals: &syntax.totals,
        profiles: vec![Profile::default(); syntax.fields],
        index: Interval::default(),
        sums: 0,
    };
    survey.block(&syntax.statements, false);
    survey.profiles
}

struct Survey<'a> {
    totals: &'a [Total],
    profiles: Vec<Profile>,
    index: Interval,
    /// How many bounds on a sum have been passed.
    sums: usize,
}

impl Survey<'_> {
    fn block(&mut self, statements: &[FormatStatement], is_repeated: bool) {
        let is_record = is_repeated && statements.iter().all(is_short_line);
        let role = if is_record {
            FieldRole::Record
        } else {
            FieldRole::Lone
        };
        for statement in statements {
            match statement {
                FormatStatement::Line(fields) => self.line(fields, role),
                FormatStatement::OneOf(kinds) => {
                    for kind in kinds {
                        self.line(&kind.line, role);
                        self.block(&kind.body, is_repeated);
                    }
                }
                FormatStatement::Repeat(repeat) => {
                    let count = match &repeat.count {
                        Length::Exactly(count) => count.clone(),
                        Length::Within(bounds) => {
                            self.bounded(repeat.id, FieldRole::Size, bounds, repeat.id);
                            self.profiles[repeat.id].name = "repetitions".to_owned();
                            Expression::Field(repeat.id)
                        }
                    };
                    let sums = self.sums;
                    self.counted(&count, |survey| survey.block(&repeat.body, true));
                    for field in count.fields() {
                        self.profiles[field].divides_sum |= self.sums > sums;
                    }
                }
                FormatStatement::Checked(statement, ..) => {
                    self.block(std::slice::from_ref(statement), is_repeated);
                }
                FormatStatement::Grid(grid) => {
                    self.profiles[grid.id].label.clone_from(&grid.name);
                    self.mark_sizes(&grid.rows);
                    self.mark_sizes(&grid.columns);
                }
                FormatStatement::Graph(graph) => {
                    self.mark_sizes(&graph.vertices.high);
                    for end in &graph.ends {
                        self.profiles[end.id].range = self.range(&graph.vertices);
                    }
                    let edges = graph.edges.as_ref().unwrap_or(&graph.vertices.high);
                    self.counted(edges, |survey| {
                        survey.line(&graph.extras, FieldRole::Element)
                    });
                }
            }
        }
    }

    /// Surveys something that stands `count` times.
    fn counted(&mut self, count: &Expression, survey: impl FnOnce(&mut Self)) {
        self.mark_sizes(count);
        let high = self.interval(count).high.max(1);
        let outer = std::mem::replace(&mut self.index, Interval { low: 1, high });
        survey(self);
        self.index = outer;
    }

    fn line(&mut self, fields: &[Field], scalar_role: FieldRole) {
        let mut column = 0;
        for field in fields {
            let profile = &mut self.profiles[field.id];
            (profile.name, profile.column) = (field.name.clone(), column);
            column += usize::from(matches!(field.kind, FieldKind::Number(_)));
            self.field(field, scalar_role, fields[0].id);
        }
    }

    fn field(&mut self, field: &Field, scalar_role: FieldRole, line_start: FieldId) {
        self.profiles[field.id].label.clone_from(&field.name);
        match &field.kind {
            FieldKind::Number(bounds) => self.bounded(field.id, scalar_role, bounds, line_start),
            FieldKind::Array(array) => self.counted(&array.length, |survey| {
                survey.bounded(field.id, FieldRole::Element, &array.elements, line_start);
            }),
            FieldKind::Text(Length::Within(bounds), _) => {
                self.bounded(field.id, FieldRole::Size, bounds, line_start);
                self.profiles[field.id].name = format!("len({})", field.name);
            }
            FieldKind::Text(Length::Exactly(length), _) => {
                self.mark_sizes(length);
                self.profiles[field.id].range = self.interval(length);
            }
            FieldKind::Word(words) => {
                let lengths = words.iter().map(|word| word.len() as i128);
                self.profiles[field.id].range = Interval::of(lengths);
            }
            FieldKind::Joined(pieces) => {
                for piece in pieces {
                    self.field(piece, scalar_role, line_start);
                    self.profiles[piece.id].name = format!("len(part of {})", field.name);
                    self.profiles[piece.id].label = format!("part of {}", field.name);
                    let (whole, part) =
                        (self.profiles[field.id].range, self.profiles[piece.id].range);
                    self.profiles[field.id].range = whole.apply(BinaryOp::Add, part);
                }
            }
            FieldKind::List(count, item) => {
                self.counted(count, |survey| {
                    survey.field(item, FieldRole::Element, line_start)
                });
                self.profiles[item.id].label.clone_from(&field.name);
            }
        }
        for condition in field.conditions.iter().filter(|c| c.sum.is_some()) {
            self.sums += 1;
            let limit = self.interval(&condition.right).high;
            let range = &mut self.profiles[field.id].range;
            if matches!(condition.left, Expression::Field(id) if id == field.id) && range.low >= 0 {
                range.high = range.high.min(limit);
            }
        }
    }

    fn bounded(&mut self, id: FieldId, role: FieldRole, bounds: &Bounds, line_start: FieldId) {
        let range = self.range(bounds);
        let profile = &mut self.profiles[id];
        (profile.role, profile.range, profile.places) = (role, range, bounds.places);
        profile.has_own_bound = bounds.high.constant().is_some();
        // A small value that bounds many others, like the `n` of `u: 1..n`, is treated as a size.
        for field in bounds.high.fields() {
            let is_modest = self.profiles[field].range.reach() <= ROOM;
            if role != FieldRole::Lone && field < line_start && is_modest {
                self.mark_sizes(&Expression::Field(field));
            }
        }
    }

    fn mark_sizes(&mut self, count: &Expression) {
        for part in count.parts() {
            let field = match *part {
                Expression::Field(id) | Expression::Element(id, _) => id,
                Expression::Total(id) if self.totals[id].function != Function::Count => {
                    self.totals[id].terms[0].subject.field()
                }
                _ => continue,
            };
            if self.profiles[field].role != FieldRole::Fixed {
                self.profiles[field].role = FieldRole::Size;
            }
        }
    }

    fn range(&self, bounds: &Bounds) -> Interval {
        Interval {
            low: self.interval(&bounds.low).low,
            high: self.interval(&bounds.high).high,
        }
    }

    fn interval(&self, expression: &Expression) -> Interval {
        match expression {
            Expression::Constant(value) => Interval::of([*value]),
            Expression::Field(id) | Expression::Element(id, _) => self.profiles[*id].range,
            Expression::Text(_) | Expression::Character(..) | Expression::Total(_) => Interval::ALL,
            Expression::Index => self.index,
            Expression::Prime(_) => Interval::of([0, 1]),
            Expression::Binary(operator, left, right) => {
                self.interval(left).apply(*operator, self.interval(right))
            }
        }
    }
}

fn is_short_line(statement: &FormatStatement) -> bool {
    match statement {
        FormatStatement::Line(fields) => !fields
            .iter()
            .any(|f| matches!(f.kind, FieldKind::Array(_) | FieldKind::List(..))),
        FormatStatement::OneOf(kinds) => {
            kinds.iter().flat_map(|kind| &kind.body).all(is_short_line)
        }
        FormatStatement::Checked(statement, ..) => is_short_line(statement),
        _ => false,
    }
}

/// Holds every value that an expression can have, cut to 64 bits.
#[derive(Debug, Clone, Copy, Default)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    const ALL: Self = Self {
        low: i64::MIN,
        high: i64::MAX,
    };

    fn of(values: impl IntoIterator<Item = i128> + Clone) -> Self {
        let cut = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Self {
            low: values.clone().into_iter().min().map_or(0, cut),
            high: values.into_iter().max().map_or(0, cut),
        }
    }

    /// The largest magnitude.
    pub fn reach(self) -> u64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    fn apply(self, operator: BinaryOp, right: Self) -> Self {
        match operator {
            BinaryOp::Remainder => return Self::of([0, i128::from(right.reach()) - 1]),
            BinaryOp::Compare(_) => return Self::of([0, 1]),
            BinaryOp::Power if self.low < 0 => return Self::ALL,
            _ => {}
        }
        // The operators are monotone on each side of zero, so their extremes lie at these points.
        let points = |Self { low, high }| {
            let inside = move |point: &i64| (low..=high).contains(point);
            [low, high, -1, 0, 1].into_iter().filter(inside)
        };
        let mut results = Vec::new();
        for (left, right) in points(self).flat_map(|l| points(right).map(move |r| (l, r))) {
            let overflows = (operator == BinaryOp::Power && right > 0).then_some(i128::MAX);
            results.extend(operator.apply(left.into(), right.into()).or(overflows));
        }
        Self::of(results)
    }
}
