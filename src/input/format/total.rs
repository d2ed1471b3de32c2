//! What is known of many values together, such as their sum or that they differ.
//!
//! A total is kept up as its values go by, so the reader can blame the value that breaks a rule,
//! and the generator can steer towards what the conditions ask.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::rc::Rc;

use super::expression::Expression;
use super::ids::FieldId;

#[derive(Debug, Clone)]
pub struct Total {
    pub function: Function,
    /// As the format spells it.
    pub spelling: String,
    /// The array, string, grid or repetition at whose start it begins anew.
    pub holder: FieldId,
    /// Only `distinct` can have several.
    pub terms: Vec<Term>,
    /// What conditions compare it with, where that is known before the holder starts.
    pub limits: Vec<(&'static [Ordering], Expression)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Sum,
    /// A sum of ones and zeros.
    Count,
    Min,
    Max,
    /// These two have no value. They must hold as each term arrives.
    Distinct,
    Sorted,
}

/// What a total takes in, each time that its subject has a new value.
#[derive(Debug, Clone)]
pub struct Term {
    pub subject: Subject,
    /// Only `distinct` can have several, which are compared as a whole.
    pub parts: Vec<Expression>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// Also the length of a string.
    Number(FieldId),
    Element(FieldId),
    /// Of a string or a grid.
    Letter(FieldId),
    /// A whole string or word.
    Text(FieldId),
}

impl Subject {
    pub fn field(self) -> FieldId {
        let (Self::Number(id) | Self::Element(id) | Self::Letter(id) | Self::Text(id)) = self;
        id
    }
}

/// A total's state at one point of an input.
#[derive(Debug, Clone, Default)]
pub struct RunningTotal {
    /// For `sorted`, the latest term. Zero before the first.
    pub value: i128,
    pub terms: usize,
    seen: HashSet<Rc<[i128]>>,
    /// The same in order, so that the latest can be taken back.
    history: Vec<Rc<[i128]>>,
}

impl RunningTotal {
    pub fn admits(&self, function: Function, parts: &[i128]) -> bool {
        match function {
            Function::Distinct => !self.seen.contains(parts),
            Function::Sorted => self.terms == 0 || self.value <= parts[0],
            _ => true,
        }
    }

    pub fn add(&mut self, function: Function, parts: &[i128]) {
        self.value = match function {
            Function::Sum | Function::Count => self.value.saturating_add(parts[0]),
            Function::Min if self.terms > 0 => self.value.min(parts[0]),
            Function::Max if self.terms > 0 => self.value.max(parts[0]),
            _ => parts[0],
        };
        self.terms += 1;
        if function == Function::Distinct {
            let parts: Rc<[i128]> = parts.into();
            self.seen.insert(Rc::clone(&parts));
            self.history.push(parts);
        }
    }

    /// Goes back to an earlier value and number of terms.
    pub fn rewind(&mut self, (value, terms): (i128, usize)) {
        (self.value, self.terms) = (value, terms);
        for parts in self.history.drain(terms.min(self.history.len())..) {
            self.seen.remove(&parts);
        }
    }
}
