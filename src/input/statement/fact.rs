//! What a sentence says about the values of the input.

use super::syntax::formula::{Formula, Relation};

#[derive(Debug, Clone, PartialEq)]
pub enum Claim {
    /// Each sign compares two terms in turn, and at least one comparison holds.
    Compares(Vec<char>),
    Distinct,
    /// Never decreasing. A negated term never increases.
    Sorted,
    /// Of the range between a second and a third term, if there are any.
    Permutation,
    Prime,
    IsText,
    Balanced,
    Letters(String),
    Among(Vec<String>),
    /// Its terms are the ends of the edges, once those are found.
    Edges(EdgeRule),
    /// It speaks of a structure, which some other claim must enforce.
    Mentions(Arrangement),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdgeRule {
    Tree,
    Connected,
    NoLoops,
    NoRepeats,
    Acyclic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    Tree,
    Permutation,
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub claim: Claim,
    pub terms: Vec<Formula>,
    /// The passage that states it.
    pub passage: usize,
    /// Its context was not understood, so it only stands in for a missing bound.
    pub is_weak: bool,
}

impl Fact {
    pub fn new(claim: Claim, terms: Vec<Formula>, passage: usize) -> Self {
        Self {
            claim,
            terms,
            passage,
            is_weak: false,
        }
    }

    pub fn comparing(left: Formula, sign: char, right: Formula, passage: usize) -> Self {
        let Relation { left, sign, right } = Relation::new(left, sign, right);
        Self::new(Claim::Compares(vec![sign]), vec![left, right], passage)
    }

    /// Those of which one must hold. None for any other claim.
    pub fn relations(&self) -> Vec<Relation> {
        let Claim::Compares(signs) = &self.claim else {
            return Vec::new();
        };
        let relation = |(&sign, sides): (_, &[Formula])| {
            Relation::new(sides[0].clone(), sign, sides[1].clone())
        };
        signs
            .iter()
            .zip(self.terms.chunks_exact(2))
            .map(relation)
            .collect()
    }
}
