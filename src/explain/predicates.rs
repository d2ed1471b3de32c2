//! Chooses the shortest conjunction of predicates that separates failing inputs from passing ones.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::input::structure::Quantities;
use crate::model::{Check, Predicate, Quantity};

const AT_LEAST: &[Ordering] = &[Greater, Equal];
const AT_MOST: &[Ordering] = &[Less, Equal];
const RELATIONS: [&[Ordering]; 6] = [
    &[Equal],
    &[Less],
    &[Greater],
    AT_LEAST,
    AT_MOST,
    &[Less, Greater],
];
const LONGEST: usize = 3;
/// So many of the best conjunctions of each length are made longer.
const BEAM: usize = 40;

/// One input that was run. The first is the smallest failure, which a condition must cover.
pub struct Labelled {
    pub quantities: Quantities,
    pub fails: bool,
}

pub fn holds(Predicate { quantity, check }: &Predicate, quantities: &Quantities) -> bool {
    let Some(&(value, _)) = quantities.get(quantity) else {
        return false;
    };
    match *check {
        Check::Holds(wanted) => (value != 0) == wanted,
        Check::Against(orders, number) => orders.contains(&value.cmp(&number)),
        Check::Versus(orders, ref other) => quantities
            .get(other)
            .is_some_and(|(other, _)| orders.contains(&value.cmp(other))),
        Check::MultipleOf(factor, wanted) => (value % factor == 0) == wanted,
        Check::Square => value
            .checked_isqrt()
            .is_some_and(|root| root * root == value),
        Check::Prime(wanted) => {
            u64::try_from(value).is_ok_and(primal_check::miller_rabin) == wanted
        }
    }
}

/// A conjunction, with the inputs that meet it as bits.
#[derive(Clone)]
struct PredicateSet {
    predicates: Vec<usize>,
    met: Vec<u64>,
    complexity: u32,
}

pub fn separating(inputs: &[Labelled]) -> Option<Vec<Predicate>> {
    let bits = |is_set: &dyn Fn(&Labelled) -> bool| -> Vec<u64> {
        inputs
            .chunks(64)
            .map(|chunk| {
                chunk
                    .iter()
                    .rfold(0, |word, it| word << 1 | u64::from(is_set(it)))
            })
            .collect()
    };
    let failing = bits(&|it| it.fails);
    let count = |bits: &[u64]| bits.iter().map(|word| word.count_ones()).sum::<u32>();
    let (failures, passes) = (count(&failing), inputs.len() as u32 - count(&failing));
    // The passing inputs that meet it, and the failing ones that do not.
    let errors = |it: &PredicateSet| {
        let covered: u32 = it
            .met
            .iter()
            .zip(&failing)
            .map(|(met, fails)| (met & fails).count_ones())
            .sum();
        (count(&it.met) - covered, failures - covered)
    };
    let covers = |it: &PredicateSet| errors(it).1 * 5 <= failures && errors(it).1 * 20 <= passes;
    let rank = |it: &PredicateSet| (2 * errors(it).0 + errors(it).1, it.complexity);
    let atoms = atoms(inputs);
    let singles = atoms
        .iter()
        .enumerate()
        .map(|(place, (predicate, complexity))| PredicateSet {
            predicates: vec![place],
            met: bits(&|it| holds(predicate, &it.quantities)),
            complexity: *complexity,
        });
    let mut singles: Vec<_> = singles
        .filter(|it| covers(it) && errors(it).0 < passes)
        .collect();
    singles.sort_by_key(rank);
    let mut level = singles.clone();
    for _ in 0..LONGEST {
        if let Some(best) = level.first().filter(|best| errors(best).0 * 30 <= failures) {
            return Some(
                best.predicates
                    .iter()
                    .map(|&place| atoms[place].0.clone())
                    .collect(),
            );
        }
        level.dedup_by(|one, other| one.met == other.met);
        let pairs = level
            .iter()
            .take(BEAM)
            .flat_map(|start| singles.iter().map(move |more| (start, more)));
        let longer = pairs.map(|(start, more)| PredicateSet {
            predicates: [&start.predicates[..], &more.predicates].concat(),
            met: start
                .met
                .iter()
                .zip(&more.met)
                .map(|(one, other)| one & other)
                .collect(),
            complexity: start.complexity + more.complexity,
        });
        level = longer.filter(covers).collect();
        level.sort_by_cached_key(rank);
    }
    None
}

/// The predicates that the smallest failure meets, each with its complexity.
fn atoms(inputs: &[Labelled]) -> Vec<(Predicate, u32)> {
    let (model, mut atoms) = (&inputs[0].quantities, Vec::new());
    for (quantity, &(own, complexity)) in model {
        let mut add = |check, more: u32| {
            atoms.push((
                Predicate {
                    quantity: quantity.clone(),
                    check,
                },
                u32::from(complexity) + more,
            ))
        };
        if matches!(quantity, Quantity::Property(_)) {
            add(Check::Holds(own != 0), u32::from(own == 0));
            continue;
        }
        let values = |fails| {
            inputs
                .iter()
                .filter(move |it| it.fails == fails)
                .filter_map(|it| Some(it.quantities.get(quantity)?.0))
        };
        let (least, most) = (
            values(true).min().unwrap_or(own),
            values(true).max().unwrap_or(own),
        );
        add(Check::Against(&[Equal], own), 0);
        [0, 1]
            .into_iter()
            .for_each(|usual| add(Check::Against(&[Less, Greater], usual), 2));
        if let Some(below) = values(false).filter(|&value| value < least).max() {
            add(Check::Against(AT_LEAST, roundest(below + 1, least)), 1);
        }
        if let Some(above) = values(false).filter(|&value| value > most).min() {
            add(Check::Against(AT_MOST, roundest(most + 1, above) - 1), 1);
        }
        let common = values(true).fold(0, |divisor, value| {
            greatest_common_divisor(divisor, value.abs())
        });
        [2, 3, 4, 5, 10, 100, common]
            .into_iter()
            .filter(|&factor| factor > 1)
            .for_each(|factor| {
                add(
                    Check::MultipleOf(factor, own % factor == 0),
                    if factor == 2 { 1 } else { 3 },
                );
            });
        [Check::Square, Check::Prime(true), Check::Prime(false)]
            .into_iter()
            .for_each(|check| add(check, 3));
        let is_plain = |&(other, &(_, its)): &(&Quantity, &(i128, u8))| {
            !matches!(other, Quantity::Property(_))
                && other != quantity
                && its <= 2
                && (its, other) < (complexity, quantity)
        };
        for (other, (_, its)) in model.iter().filter(is_plain) {
            RELATIONS
                .into_iter()
                .for_each(|orders| add(Check::Versus(orders, other.clone()), u32::from(*its) + 1));
        }
    }
    atoms.retain(|(predicate, _)| holds(predicate, model));
    atoms
}

fn greatest_common_divisor(one: i128, other: i128) -> i128 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}

/// The number in `low..=high` at which a program is likeliest to turn.
fn roundest(low: i128, high: i128) -> i128 {
    let widths = [31, 32, 63, 64, 53, 15, 16].map(|bits| 1 << bits);
    let decimal = (0..30)
        .rev()
        .map(|zeros| 10_i128.pow(zeros))
        .map(|unit| high.div_euclid(unit) * unit);
    [0].into_iter()
        .chain(widths)
        .chain(widths.map(|width| -width))
        .chain(decimal)
        .find(|it| (low..=high).contains(it))
        .unwrap_or(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn condition(fails: impl Fn(i128, i128) -> bool) -> Option<Vec<Predicate>> {
        let named = |name: &str, value| (Quantity::Formula(name.to_owned()), (value, 1));
        let pairs = (-9..10).flat_map(|a| (-9..10).map(move |b| (a, b)));
        let mut inputs: Vec<_> = pairs
            .map(|(a, b)| Labelled {
                quantities: [named("a", a), named("b", b)].into(),
                fails: fails(a, b),
            })
            .collect();
        inputs.sort_by_key(|it| !it.fails);
        separating(&inputs)
    }

    #[test]
    fn the_shortest_condition_is_found_and_noise_has_none() {
        let negative = Predicate {
            quantity: Quantity::Formula("a".to_owned()),
            check: Check::Against(AT_MOST, -1),
        };
        assert_eq!(condition(|a, _| a < 0), Some(vec![negative]));
        assert_eq!(
            condition(|a, b| a == b && b % 2 != 0).map(|it| it.len()),
            Some(2)
        );
        assert_eq!(condition(|a, b| (a * 31 + b * b * 17) % 7 == 3), None);
    }
}
