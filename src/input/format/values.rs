//! What a format's expressions can see at one point of an input.

use std::rc::Rc;
use std::sync::Arc;

use super::expression::{Constraint, Expression, checked_count, code, primality};
use super::ids::FieldId;
use super::syntax::{Bounds, FormatSyntax, Length};
use super::total::{Function, RunningTotal, Subject, Term, Total};
use crate::base::budget;
use crate::input::fuel::Fuel;

/// The methods return an error as a message, and the caller adds its place.
#[derive(Debug, Clone)]
pub struct Bindings {
    /// Charged for all arithmetic. Once it has halted, nothing can be evaluated or noted.
    pub fuel: Rc<Fuel>,
    pub fields: Vec<i64>,
    pub index: i64,
    pub sums: Vec<i128>,
    /// By total.
    pub tallies: Vec<RunningTotal>,
    /// By field: the code of its latest text, and the elements of its latest array.
    texts: Vec<i128>,
    arrays: Vec<Vec<i64>>,
    /// By field: the characters of its latest string.
    pub strings: Vec<Vec<u8>>,
    totals: Arc<[Total]>,
}

/// What it takes to forget the values after some point.
pub struct Checkpoint {
    sums: Vec<i128>,
    tallies: Vec<(i128, usize)>,
}

impl Bindings {
    pub fn new(syntax: &FormatSyntax, fuel: Rc<Fuel>) -> Self {
        Self {
            fuel,
            fields: vec![0; syntax.fields],
            index: 0,
            sums: vec![0; syntax.sums],
            tallies: vec![RunningTotal::default(); syntax.totals.len()],
            texts: vec![0; syntax.fields],
            arrays: vec![Vec::new(); syntax.fields],
            strings: vec![Vec::new(); syntax.fields],
            totals: Arc::clone(&syntax.totals),
        }
    }

    pub fn get(&self, expression: &Expression) -> Result<i128, String> {
        let value = self.look_up(expression);
        self.fuel.spend(1)?;
        value.ok_or_else(|| {
            let is_missing = |part: &&Expression| {
                matches!(part, Expression::Element(..) | Expression::Character(..))
                    && self.look_up(part).is_none()
            };
            match expression.parts().into_iter().find(is_missing) {
                Some(Expression::Character(..)) => {
                    "the format names a character that its string does not have"
                }
                Some(_) => "the format names an element that its array does not have",
                None => "the format's arithmetic overflows or divides by zero",
            }
            .to_owned()
        })
    }

    pub fn look_up(&self, part: &Expression) -> Option<i128> {
        match part {
            Expression::Field(id) => Some(self.fields[*id].into()),
            Expression::Index => Some(self.index.into()),
            Expression::Text(id) => Some(self.texts[*id]),
            Expression::Total(id) => Some(self.tallies[*id].value),
            Expression::Element(id, position) => {
                Some((*self.arrays[*id].get(self.offset(position)?)?).into())
            }
            Expression::Character(id, position) => {
                Some((*self.strings[*id].get(self.offset(position)?)?).into())
            }
            Expression::Constant(value) => Some(*value),
            Expression::Binary(operator, left, right) => {
                self.fuel.spend(1).ok()?;
                operator.apply(self.look_up(left)?, self.look_up(right)?)
            }
            Expression::Prime(number) => {
                self.fuel.spend(budget::input::PRIME_TEST_COST).ok()?;
                primality(self.look_up(number)?)
            }
        }
    }

    /// A position that counts from 1, as an offset from 0.
    pub fn offset(&self, position: &Expression) -> Option<usize> {
        usize::try_from(self.look_up(position)?)
            .ok()?
            .checked_sub(1)
    }

    /// Starts an array, a string, a grid or a repetition.
    pub fn open(&mut self, holder: FieldId) {
        self.arrays[holder].clear();
        for (total, tally) in self.totals.iter().zip(&mut self.tallies) {
            if total.holder == holder {
                *tally = RunningTotal::default();
            }
        }
    }

    /// Gives a subject a value, or a text's code, that no total has taken in yet.
    pub fn put(&mut self, subject: Subject, value: i128) {
        match subject {
            Subject::Number(id) => self.fields[id] = value as i64,
            Subject::Element(id) => {
                self.arrays[id].truncate(self.index as usize - 1);
                self.arrays[id].push(value as i64);
            }
            Subject::Letter(id) | Subject::Text(id) => self.texts[id] = value,
        }
    }

    /// Gives a subject a value, and adds that to its totals.
    pub fn note(&mut self, subject: Subject, value: i128) -> Result<(), String> {
        self.fuel.spend(self.totals.len())?;
        self.put(subject, value);
        for (id, total) in self.totals.iter().enumerate() {
            for term in total.terms.iter().filter(|term| term.subject == subject) {
                let parts = self.parts(term)?;
                if !self.tallies[id].admits(total.function, &parts) {
                    return Err(format!("`{}` does not hold", total.spelling));
                }
                self.tallies[id].add(total.function, &parts);
            }
        }
        Ok(())
    }

    /// Notes a string's length and code.
    pub fn note_text(&mut self, field: FieldId, text: &[u8]) -> Result<(), String> {
        text.clone_into(&mut self.strings[field]);
        self.note(Subject::Number(field), text.len() as i128)?;
        self.note(Subject::Text(field), code(text))
    }

    /// Notes a joined string: its characters, and then the whole.
    pub fn note_joined(&mut self, field: FieldId, text: &[u8]) -> Result<(), String> {
        self.open(field);
        for &letter in text {
            self.note(Subject::Letter(field), letter.into())?;
        }
        self.note_text(field, text)
    }

    /// Whether a value would keep those of its totals distinct that must be.
    pub fn admits(&mut self, subject: Subject, value: i128) -> bool {
        self.put(subject, value);
        self.totals.iter().zip(&self.tallies).all(|(total, tally)| {
            let mut terms = total.terms.iter().filter(|term| term.subject == subject);
            let is_new = |parts: Vec<i128>| tally.admits(Function::Distinct, &parts);
            terms.all(|term| self.parts(term).map_or(true, is_new))
        })
    }

    pub fn is_totalled(&self, subject: Subject) -> bool {
        let mut terms = self.totals.iter().flat_map(|total| &total.terms);
        terms.any(|term| term.subject == subject)
    }

    pub fn parts(&self, term: &Term) -> Result<Vec<i128>, String> {
        term.parts.iter().map(|part| self.get(part)).collect()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            sums: self.sums.clone(),
            tallies: self.tallies.iter().map(|t| (t.value, t.terms)).collect(),
        }
    }

    /// A total that was opened after the checkpoint is not restored. It must be opened again before
    /// use.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) {
        self.sums.clone_from(&checkpoint.sums);
        for (tally, &state) in self.tallies.iter_mut().zip(&checkpoint.tallies) {
            tally.rewind(state);
        }
    }

    /// The two ends, which may be crossed.
    pub fn ends(&self, bounds: &Bounds) -> Result<(i64, i64), String> {
        let end = |expression| {
            let value = self.get(expression)?;
            i64::try_from(value).map_err(|_| format!("the bound {value} does not fit in 64 bits"))
        };
        Ok((end(&bounds.low)?, end(&bounds.high)?))
    }

    pub fn count(&self, expression: &Expression) -> Result<usize, String> {
        checked_count(self.get(expression)?)
    }

    /// The least and greatest length of a string.
    pub fn lengths(&self, length: &Length, is_piece: bool) -> Result<(i64, i64), String> {
        match length {
            Length::Exactly(count) => self.count(count).map(|count| (count as i64, count as i64)),
            // An empty string has no token, so it is allowed only where the input states its
            // length.
            Length::Within(bounds) => self
                .ends(bounds)
                .map(|(low, high)| (low.max((!is_piece).into()), high)),
        }
    }

    pub fn holds(&self, condition: &Constraint) -> Result<bool, String> {
        let order = self.left_side(condition)?.cmp(&self.get(&condition.right)?);
        Ok(condition.allowed.contains(&order))
    }

    /// Checks a field's conditions, and adds to their sums if all of them hold.
    pub fn satisfy(&mut self, conditions: &[Constraint]) -> Result<(), String> {
        for condition in conditions {
            if !self.holds(condition)? {
                return Err(format!("`{}` does not hold", condition.spelling));
            }
        }
        for condition in conditions {
            if let Some(sum) = condition.sum {
                self.sums[sum] = self.left_side(condition)?;
            }
        }
        Ok(())
    }

    fn left_side(&self, condition: &Constraint) -> Result<i128, String> {
        let so_far = condition.sum.map_or(0, |sum| self.sums[sum]);
        Ok(so_far.saturating_add(self.get(&condition.left)?))
    }
}
