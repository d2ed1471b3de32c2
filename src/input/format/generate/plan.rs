//! How far each value may go at each level.
//!
//! A brute force pays for sizes, and sometimes for a lone value, but seldom for the elements of an
//! array. So sizes grow slowly, lone values tenfold, and elements reach their bounds at once: a
//! sum then overflows even where the brute force never gets past ten elements.

use crate::input::format::expression::{Expression, Operator};
use crate::input::format::syntax::{Bounds, Field, Kind, Length, Statement, Syntax};

/// The caps on sizes before they start to double.
const FIRST_SIZES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 36];
/// The most values that the generator aims to put in one input.
pub const ROOM: u64 = 5_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A count, a length or a number of vertices.
    Size,
    /// A value that stands once in an input or a test case.
    Lone,
    /// A value in one of many short lines: these may be elements, or tiny test cases.
    Record,
    Element,
}

impl Role {
    /// The largest size, or the farthest that a value goes from the plainest in its range.
    pub fn cap(self, level: u32) -> u64 {
        let power_of_ten = |exponent| 10_u64.saturating_pow(exponent);
        match (self, level) {
            (Self::Size, _) => match FIRST_SIZES.get(level as usize) {
                Some(&size) => size,
                None => 2_u64.saturating_pow(level - 6),
            },
            (_, 0) => 3,
            (_, 1) => 10,
            (Self::Lone, _) => power_of_ten(level),
            (Self::Record, 2..=4) => power_of_ten(2 * level - 2),
            (Self::Record, _) => power_of_ten((level - 2).saturating_mul(3)),
            (Self::Element, _) => u64::MAX,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Plan {
    /// By field.
    pub roles: Vec<Role>,
    pub top_level: u32,
}

impl Plan {
    pub fn of(syntax: &Syntax) -> Self {
        let mut survey = Survey {
            roles: vec![Role::Lone; syntax.fields],
            reaches: vec![0; syntax.fields],
        };
        survey.block(&syntax.statements, false);
        let full_level = |(&role, &reach): (&Role, &u64)| {
            let reach = if role == Role::Size {
                reach.min(ROOM)
            } else {
                reach
            };
            (0..).find(|&level| role.cap(level) >= reach).unwrap_or(0)
        };
        let top_level = survey
            .roles
            .iter()
            .zip(&survey.reaches)
            .map(full_level)
            .max();
        Self {
            top_level: top_level.unwrap_or(0),
            roles: survey.roles,
        }
    }
}

struct Survey {
    roles: Vec<Role>,
    /// About the largest magnitude of each field.
    reaches: Vec<u64>,
}

impl Survey {
    fn block(&mut self, statements: &[Statement], is_repeated: bool) {
        let is_record = is_repeated && statements.iter().all(is_short_line);
        let role = if is_record { Role::Record } else { Role::Lone };
        for statement in statements {
            match statement {
                Statement::Line(fields) => self.line(fields, role),
                Statement::OneOf(kinds) => kinds.iter().for_each(|kind| self.line(kind, role)),
                Statement::Repeat(repeat) => {
                    self.mark_sizes(&repeat.count);
                    self.block(&repeat.body, true);
                }
                Statement::Grid(grid) => {
                    self.mark_sizes(&grid.rows);
                    self.mark_sizes(&grid.columns);
                }
                Statement::Graph(graph) => {
                    self.mark_sizes(&graph.vertices.high);
                    graph.edges.iter().for_each(|edges| self.mark_sizes(edges));
                    self.line(&graph.extras, Role::Element);
                }
            }
        }
    }

    fn line(&mut self, fields: &[Field], scalar_role: Role) {
        for field in fields {
            let (role, bounds) = match &field.kind {
                Kind::Number(bounds) => (scalar_role, bounds),
                Kind::Array(array) => {
                    self.mark_sizes(&array.length);
                    (Role::Element, &array.elements)
                }
                Kind::Text(Length::Within(bounds), _) => (Role::Size, bounds),
                Kind::Text(Length::Exactly(length), _) => {
                    self.mark_sizes(length);
                    self.reaches[field.id] = self.reach(length);
                    continue;
                }
                Kind::Word(_) => continue,
            };
            self.roles[field.id] = role;
            self.reaches[field.id] = self.reach(&bounds.low).max(self.reach(&bounds.high));
            if role != Role::Lone {
                self.mark_labelled(bounds, fields);
            }
        }
    }

    fn mark_sizes(&mut self, count: &Expression) {
        for field in count.fields() {
            self.roles[field] = Role::Size;
        }
    }

    /// A modest bound on many values, like the `n` of `u: 1..n`, is a number of things.
    fn mark_labelled(&mut self, bounds: &Bounds, line: &[Field]) {
        for field in bounds.high.fields() {
            if field < line[0].id && self.reaches[field] <= ROOM {
                self.roles[field] = Role::Size;
            }
        }
    }

    fn reach(&self, expression: &Expression) -> u64 {
        let narrow = |wide: i128| u64::try_from(wide.unsigned_abs()).unwrap_or(u64::MAX);
        match expression {
            Expression::Constant(value) => narrow(*value),
            Expression::Field(id) => self.reaches[*id],
            // It grows with its count, which is surveyed in its own right.
            Expression::Index => 1,
            Expression::Binary(operator, left, right) => {
                let (left, right) = (self.reach(left), self.reach(right));
                match operator {
                    Operator::Subtract => left.max(right),
                    Operator::Divide | Operator::Remainder => left,
                    _ => operator
                        .apply(left.into(), right.into())
                        .map_or(u64::MAX, narrow),
                }
            }
        }
    }
}

fn is_short_line(statement: &Statement) -> bool {
    match statement {
        Statement::Line(fields) => !fields.iter().any(|f| matches!(f.kind, Kind::Array(_))),
        Statement::OneOf(_) => true,
        _ => false,
    }
}
