//! Finds small expressions over some terms that have wanted values.

use std::collections::HashSet;

use super::edits::joined;
use crate::language::syntax::Vocabulary;

/// An expression, with its value on each row of a table. None where it has none.
#[derive(Clone)]
pub struct Column {
    pub text: String,
    pub values: Vec<Option<i64>>,
}

/// An expression that is worked out only as far as needed: its value on a row, and its text.
pub type Values<'v> = &'v dyn Fn(usize) -> Option<i64>;
pub type Wording<'w> = &'w dyn Fn() -> String;

type Arithmetic = (&'static str, fn(i64, i64) -> Option<i64>);

const RELATIONS: [Arithmetic; 6] = [
    ("==", |a, b| Some((a == b).into())),
    ("!=", |a, b| Some((a != b).into())),
    ("<", |a, b| Some((a < b).into())),
    (">", |a, b| Some((a > b).into())),
    ("<=", |a, b| Some((a <= b).into())),
    (">=", |a, b| Some((a >= b).into())),
];

pub struct Synthesis<'s> {
    pub words: &'s Vocabulary,
    /// What goes before `min` and `max`, where the language has them.
    pub math: Option<&'s str>,
    /// The terms and constants.
    pub leaves: Vec<Column>,
}

impl Synthesis<'_> {
    fn arithmetic(&self) -> Vec<Arithmetic> {
        let truncated: [Arithmetic; 2] = [("/", i64::checked_div), ("%", i64::checked_rem)];
        let floored: [Arithmetic; 2] = [
            ("/", |a, b| a.checked_div_euclid(b).filter(|_| b > 0)),
            ("%", |a, b| a.checked_rem_euclid(b).filter(|_| b > 0)),
        ];
        let common: [Arithmetic; 3] = [
            ("+", i64::checked_add),
            ("-", i64::checked_sub),
            ("*", i64::checked_mul),
        ];
        let extremes: [Arithmetic; 2] = [
            ("min", |a, b| Some(a.min(b))),
            ("max", |a, b| Some(a.max(b))),
        ];
        let division = if self.words.has_negative_remainders {
            truncated
        } else {
            floored
        };
        common
            .into_iter()
            .chain(division)
            .chain(extremes.into_iter().filter(|_| self.math.is_some()))
            .collect()
    }

    pub fn join(&self, left: &str, operator: &str, right: &str) -> String {
        match operator {
            "min" | "max" => format!("{}{operator}({left}, {right})", self.math.unwrap_or("")),
            "/" => joined(left, self.words.integer_division, right),
            _ => joined(left, operator, right),
        }
    }

    /// Calls `visit` with each operation on a left and a right column.
    fn combine(
        &self,
        lefts: &[Column],
        operations: &[Arithmetic],
        rights: &[Column],
        visit: &mut impl FnMut(Values<'_>, Wording<'_>),
    ) {
        for left in lefts {
            for right in rights {
                for (operator, apply) in operations {
                    visit(&|row| apply(left.values[row]?, right.values[row]?), &|| {
                        self.join(&left.text, operator, &right.text)
                    });
                }
            }
        }
    }

    /// The expressions of one operation, without two that have the same values.
    fn pairs(&self) -> Vec<Column> {
        let (leaves, operations, mut pairs) = (&self.leaves, self.arithmetic(), Vec::new());
        let mut seen = HashSet::<_>::from_iter(leaves.iter().map(|it| it.values.clone()));
        let rows = leaves.first().map_or(0, |it| it.values.len());
        self.combine(leaves, &operations, leaves, &mut |value, text| {
            let values = Vec::from_iter((0..rows).map(value));
            if seen.insert(values.clone()) {
                let text = text();
                pairs.push(Column { text, values });
            }
        });
        pairs
    }

    /// Visits the numbers of up to two operations, the smallest first.
    pub fn numbers(&self, mut visit: impl FnMut(Values<'_>, Wording<'_>)) {
        let (pairs, operations) = (self.pairs(), self.arithmetic());
        for it in self.leaves.iter().chain(&pairs) {
            visit(&|row| it.values[row], &|| it.text.clone());
        }
        self.combine(&pairs, &operations, &self.leaves, &mut visit);
        self.combine(&self.leaves, &operations[1..5], &pairs, &mut visit);
    }

    /// Visits the comparisons of a leaf with another, or with one operation.
    pub fn tests(&self, mut visit: impl FnMut(Values<'_>, Wording<'_>)) {
        self.combine(&self.leaves, &RELATIONS, &self.leaves, &mut visit);
        self.combine(&self.pairs(), &RELATIONS, &self.leaves, &mut visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_expression_with_the_values_comes_first() {
        let column = |text: &str, values: [i64; 4]| Column {
            text: text.to_owned(),
            values: values.map(Some).into(),
        };
        let leaves = vec![
            column("a", [3, 7, 10, 1]),
            column("b", [2, 5, 3, 9]),
            column("1", [1; 4]),
        ];
        let mut found = Vec::new();
        Synthesis {
            words: &Vocabulary::BRACED,
            math: None,
            leaves,
        }
        .numbers(|value, text| {
            found.extend((0..4).map(value).eq([4, 30, 27, 0].map(Some)).then(text));
        });
        assert_eq!(found[0], "a * b - b");
    }
}
