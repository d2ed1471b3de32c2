//! Chooses the shortest conjunction of predicates that separates failing inputs from passing ones.

use std::cmp::Ordering::Equal;
use std::collections::HashSet;

use super::predicates::{Labelled, TriedPredicate, atoms};
use crate::model::{Check, Predicate};

const LONGEST: usize = 3;

/// So many of the best conjunctions of each length are made longer.
const BEAM: usize = 40;

/// What an input on the wrong side counts against a condition, in units of complexity.
const PASS_THAT_MEETS: u32 = 4;
const FAILURE_THAT_DOES_NOT: u32 = 2;

/// Fewer failures have much in common by chance.
const FEWEST_FAILURES: u32 = 16;

/// That a failure needs a few items, or a value above some small one, says nothing.
const SMALL_BOUND: u128 = 100;

/// A conjunction, with the inputs that meet it as bits.
#[derive(Clone)]
struct PredicateSet {
    atoms: Vec<usize>,
    met: Vec<u64>,
    complexity: u32,
    /// The passing inputs that meet it, and the failing ones that do not.
    wrongly_in: u32,
    wrongly_out: u32,
}

impl PredicateSet {
    fn cost(&self) -> u32 {
        PASS_THAT_MEETS * self.wrongly_in
            + FAILURE_THAT_DOES_NOT * self.wrongly_out
            + self.complexity
    }
}

pub struct Separator {
    atoms: Vec<TriedPredicate>,
    failing: Vec<u64>,
    failures: u32,
    passes: u32,
}

fn bits(flags: &[bool]) -> Vec<u64> {
    let word = |chunk: &[bool]| chunk.iter().rfold(0, |word, &it| word << 1 | u64::from(it));
    flags.chunks(64).map(word).collect()
}

fn count(words: impl Iterator<Item = u64>) -> u32 {
    words.map(u64::count_ones).sum()
}

impl Separator {
    pub fn new(inputs: &[Labelled]) -> Self {
        let failing = bits(&Vec::from_iter(inputs.iter().map(|it| it.fails)));
        let failures = count(failing.iter().copied());
        Self {
            atoms: atoms(inputs),
            failing,
            failures,
            passes: inputs.len() as u32 - failures,
        }
    }

    /// One that nearly all failing inputs meet, and hardly any other.
    pub fn sufficient(
        &self,
        is_wanted: impl Fn(&Vec<Predicate>) -> bool,
    ) -> Option<Vec<Predicate>> {
        let covers = |it: &PredicateSet| {
            it.wrongly_out * 5 <= self.failures && it.wrongly_out * 15 <= self.passes
        };
        let singles = self.singles(|it| covers(it) && it.wrongly_in < self.passes);
        let mut level = singles.clone();
        for _ in 0..LONGEST {
            let best = level
                .iter()
                .take(BEAM)
                .filter(|it| it.wrongly_in * 25 <= self.failures);
            if let Some(new) = best.map(|it| self.predicates(it)).find(&is_wanted) {
                return Some(new);
            }
            level = self.longer(&level, &singles, covers);
        }
        None
    }

    /// A plain one that every failing input meets, and that rules out many of the others.
    pub fn necessary(&self, is_wanted: impl Fn(&Vec<Predicate>) -> bool) -> Option<Vec<Predicate>> {
        let says_something = |it: &PredicateSet| match self.atoms[it.atoms[0]].predicate.check {
            Check::Holds(_) | Check::JustBelow(..) => true,
            _ if it.complexity > 4 => false,
            Check::Prime(wanted) => wanted,
            Check::MultipleOf(factor, wanted) => wanted || factor == 2,
            Check::Against(orders, bound) => {
                orders == [Equal] || bound.unsigned_abs() >= SMALL_BOUND
            }
            Check::Versus(orders, _) => orders == [Equal],
            _ => true,
        };
        let rules_out_many = |it: &PredicateSet| it.wrongly_in * 4 <= self.passes * 3;
        let singles =
            self.singles(|it| it.wrongly_out == 0 && says_something(it) && rules_out_many(it));
        let mut best = singles
            .iter()
            .filter(|_| self.failures >= FEWEST_FAILURES)
            .map(|it| self.predicates(it));
        best.find(&is_wanted)
    }

    fn set(&self, atoms: Vec<usize>, met: Vec<u64>) -> PredicateSet {
        let covered = count(
            met.iter()
                .zip(&self.failing)
                .map(|(met, fails)| met & fails),
        );
        PredicateSet {
            complexity: atoms.iter().map(|&atom| self.atoms[atom].complexity).sum(),
            wrongly_in: count(met.iter().copied()) - covered,
            wrongly_out: self.failures - covered,
            atoms,
            met,
        }
    }

    fn singles(&self, is_wanted: impl Fn(&PredicateSet) -> bool) -> Vec<PredicateSet> {
        let all = self.atoms.iter().enumerate();
        ranked(
            all.map(|(place, atom)| self.set(vec![place], bits(&atom.is_met)))
                .filter(is_wanted),
        )
    }

    fn longer(
        &self,
        level: &[PredicateSet],
        singles: &[PredicateSet],
        is_wanted: impl Fn(&PredicateSet) -> bool,
    ) -> Vec<PredicateSet> {
        let pairs = level
            .iter()
            .take(BEAM)
            .flat_map(|start| singles.iter().map(move |more| (start, more)));
        let joined = pairs.filter_map(|(start, more)| {
            let met = start
                .met
                .iter()
                .zip(&more.met)
                .map(|(one, other)| one & other);
            let set = self.set([&start.atoms[..], &more.atoms].concat(), met.collect());
            (set.wrongly_in < start.wrongly_in.min(more.wrongly_in)).then_some(set)
        });
        ranked(joined.filter(is_wanted))
    }

    fn predicates(&self, set: &PredicateSet) -> Vec<Predicate> {
        set.atoms
            .iter()
            .map(|&atom| self.atoms[atom].predicate.clone())
            .collect()
    }
}

/// The best first. Of those that the same inputs meet, only the simplest.
fn ranked(sets: impl Iterator<Item = PredicateSet>) -> Vec<PredicateSet> {
    let (mut sets, mut seen) = (Vec::from_iter(sets), HashSet::new());
    sets.sort_by_key(PredicateSet::cost);
    sets.retain(|it| seen.insert(it.met.clone()));
    sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::predicates::AT_MOST;
    use crate::model::Quantity;

    fn separator(fails: impl Fn(i128, i128) -> bool) -> Separator {
        let named = |name: &str, value| (Quantity::Formula(name.to_owned()), (value, 1));
        let pairs = (-9..10).flat_map(|a| (-9..10).map(move |b| (a, b)));
        let mut inputs: Vec<_> = pairs
            .map(|(a, b)| Labelled {
                quantities: [named("a", a), named("b", b)].into(),
                fails: fails(a, b),
            })
            .collect();
        inputs.sort_by_key(|it| !it.fails);
        Separator::new(&inputs)
    }

    fn on_a(check: Check) -> Option<Vec<Predicate>> {
        Some(vec![Predicate {
            quantity: Quantity::Formula("a".to_owned()),
            check,
        }])
    }

    #[test]
    fn the_shortest_condition_is_found_and_noise_has_none() {
        let condition = |fails: fn(i128, i128) -> bool| separator(fails).sufficient(|_| true);
        assert_eq!(condition(|a, _| a < 0), on_a(Check::Against(AT_MOST, -1)));
        assert_eq!(
            condition(|a, b| a == b && b % 2 != 0).map(|it| it.len()),
            Some(2)
        );
        assert_eq!(condition(|a, b| (a * 31 + b * b * 17) % 7 == 3), None);
    }

    #[test]
    fn noise_behind_a_condition_leaves_a_necessary_one() {
        let noisy = separator(|a, b| a % 2 == 0 && (a * 31 + b * b * 17) % 7 < 3);
        assert_eq!(noisy.sufficient(|_| true), None);
        assert_eq!(noisy.necessary(|_| true), on_a(Check::MultipleOf(2, true)));
    }
}
