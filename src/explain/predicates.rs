//! The predicates that an input can meet, and which of them are worth trying on a failure.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::input::structure::Quantities;
use crate::model::{Check, Milestone, Predicate, Quantity};

pub const AT_LEAST: &[Ordering] = &[Greater, Equal];
pub const AT_MOST: &[Ordering] = &[Less, Equal];
const RELATIONS: [&[Ordering]; 6] = [
    &[Equal],
    &[Less],
    &[Greater],
    AT_LEAST,
    AT_MOST,
    &[Less, Greater],
];

/// Two quantities are compared if they are no more complex than these.
const MOST_COMPLEX_RELATION: (u8, u8) = (2, 3);

/// Even a `float` tells numbers apart that are further from each other.
const LEAST_NEARNESS: i128 = 1 << 20;

const LARGE_PRODUCT: i128 = 1 << 15;

/// One input that was run. The first is the smallest failure, which a condition must cover.
pub struct Labelled {
    pub quantities: Quantities,
    pub fails: bool,
}

/// A predicate that the smallest failure meets.
pub struct TriedPredicate {
    pub predicate: Predicate,
    pub complexity: u32,
    /// For each input.
    pub is_met: Vec<bool>,
}

impl Predicate {
    pub(super) fn needs_the_answer(&self) -> bool {
        self.quantity.needs_the_answer() || self.other().is_some_and(Quantity::needs_the_answer)
    }

    /// The input need not be measured for it.
    pub(super) fn is_of_the_answer_alone(&self) -> bool {
        self.quantity.needs_the_answer()
            && !matches!(self.quantity, Quantity::AnswerLess(_))
            && self.other().is_none()
    }

    pub(super) fn counts_rounds(&self) -> bool {
        matches!(self.quantity, Quantity::Rounds(_))
    }

    /// Such as `n = 42`.
    pub(super) fn is_one_value(&self) -> bool {
        matches!(
            (&self.quantity, &self.check),
            (Quantity::Formula(_), Check::Against([Equal], _))
        )
    }

    fn other(&self) -> Option<&Quantity> {
        match &self.check {
            Check::Versus(_, other) => Some(other),
            _ => None,
        }
    }

    fn operands(&self, quantities: &Quantities) -> Option<(i128, Option<i128>)> {
        let value = |quantity| quantities.get(quantity).map(|&(value, _)| value);
        Some((value(&self.quantity)?, self.other().and_then(value)))
    }

    pub(super) fn holds(&self, quantities: &Quantities) -> bool {
        self.operands(quantities)
            .is_some_and(|(value, other)| passes(&self.check, value, other))
    }

    /// One that more inputs meet. Those that meet only that one show whether this one is too narrow.
    pub(super) fn eased(&self, choice: u64) -> Self {
        let check = match self.check {
            Check::MultipleOf(factor, true) => {
                let divisors: Vec<i128> = (2..=factor.min(1000))
                    .filter(|it| factor % it == 0)
                    .collect();
                let divisor = divisors.get(choice as usize % divisors.len().max(1));
                Check::MultipleOf(factor / divisor.unwrap_or(&1), true)
            }
            Check::Against(orders, number) => {
                Check::Against(orders, number - (number >> (1 + choice % 8)))
            }
            Check::JustBelow(milestone, part) => {
                Check::JustBelow(milestone, part >> (1 + choice % 8))
            }
            Check::SquareOfAPrime => Check::Is(Milestone::Square),
            ref other => other.clone(),
        };
        Self {
            quantity: self.quantity.clone(),
            check,
        }
    }

    /// The value of its quantity, and one nearby that would meet it. `choice` picks
    /// among those.
    pub(super) fn aim(&self, quantities: &Quantities, choice: u64) -> Option<(i64, i64)> {
        let (value, other) = self.operands(quantities)?;
        let prime_from = |start: i128| (start.max(2)..1 << 63).find(|&it| is_prime(it));
        let target = match self.check {
            Check::Holds(_) | Check::MultipleOf(_, false) | Check::Prime(false) => return None,
            Check::Against(_, number) => number,
            Check::Versus(..) => other?,
            Check::MultipleOf(factor, true) => value - value % factor,
            Check::Is(milestone) => milestone.from(value)?,
            Check::JustBelow(milestone, part) => {
                let next = milestone.from(value)?;
                next - 1 - i128::from(choice) % (next / part).max(1)
            }
            Check::Prime(true) => prime_from(value)?,
            Check::SquareOfAPrime => prime_from(value.checked_isqrt()?)?.pow(2),
        };
        value.try_into().ok().zip(target.try_into().ok())
    }
}

fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(primal_check::miller_rabin)
}

fn passes(check: &Check, value: i128, other: Option<i128>) -> bool {
    match *check {
        Check::Holds(wanted) => (value != 0) == wanted,
        Check::Against(orders, number) => orders.contains(&value.cmp(&number)),
        Check::Versus(orders, _) => other.is_some_and(|other| orders.contains(&value.cmp(&other))),
        Check::MultipleOf(factor, wanted) => (value % factor == 0) == wanted,
        Check::Is(milestone) => milestone.from(value) == Some(value),
        Check::JustBelow(milestone, part) => milestone.nearness(value) >= Some(part),
        Check::Prime(wanted) => is_prime(value) == wanted,
        Check::SquareOfAPrime => value
            .checked_isqrt()
            .is_some_and(|root| root * root == value && is_prime(root)),
    }
}

pub fn atoms(inputs: &[Labelled]) -> Vec<TriedPredicate> {
    let column = |quantity| -> Vec<Option<i128>> {
        inputs
            .iter()
            .map(|it| Some(it.quantities.get(quantity)?.0))
            .collect()
    };
    let mut table: Vec<_> = (inputs[0].quantities.iter())
        .map(|(quantity, &(own, complexity))| (quantity, own, complexity, column(quantity)))
        .collect();
    // Of two names for one value, such as `n` and `len(s)`, the shorter is met first.
    table.sort_by_key(|(quantity, ..)| match quantity {
        Quantity::Formula(text) | Quantity::Product(text) | Quantity::AnswerLess(text) => {
            text.len()
        }
        Quantity::Answer | Quantity::Rounds(_) | Quantity::Property(_) => usize::MAX,
    });
    let mut atoms = Vec::new();
    for &(quantity, own, complexity, ref values) in &table {
        let mut add = |check: Check, more: u8, others: &[Option<i128>]| {
            let meets = |place: usize| {
                values[place]
                    .is_some_and(|it| passes(&check, it, others.get(place).copied().flatten()))
            };
            if meets(0) {
                atoms.push(TriedPredicate {
                    is_met: (0..inputs.len()).map(meets).collect(),
                    predicate: Predicate {
                        quantity: quantity.clone(),
                        check,
                    },
                    complexity: (complexity + more).into(),
                });
            }
        };
        if matches!(quantity, Quantity::Property(_)) {
            add(Check::Holds(own != 0), u8::from(own == 0), &[]);
            continue;
        }
        let [failing, passing] = [true, false].map(|fails| {
            let labelled = inputs
                .iter()
                .zip(values)
                .filter(|(it, _)| it.fails == fails);
            labelled.filter_map(|(_, value)| *value).collect::<Vec<_>>()
        });
        let is_a_product = matches!(quantity, Quantity::Product(_));
        for (check, more) in checks(own, complexity, &failing, &passing) {
            if !is_a_product || matches!(check, Check::Against(AT_LEAST, LARGE_PRODUCT..)) {
                add(check, more, &[]);
            }
        }
        if is_a_product {
            continue;
        }
        for &(other, _, its, ref others) in &table {
            if !matches!(other, Quantity::Property(_))
                && its <= MOST_COMPLEX_RELATION.0
                && complexity <= MOST_COMPLEX_RELATION.1
                && (its, other) < (complexity, quantity)
            {
                for orders in RELATIONS {
                    // Of any two values one is the larger, so that says less than their being equal.
                    let more = its + if orders == [Equal] { 1 } else { complexity };
                    add(Check::Versus(orders, other.clone()), more, others);
                }
            }
        }
    }
    atoms
}

/// For a number of this `complexity`, each with what it adds to that.
fn checks(own: i128, complexity: u8, failing: &[i128], passing: &[i128]) -> Vec<(Check, u8)> {
    let least = failing.iter().copied().min().unwrap_or(own);
    let most = failing.iter().copied().max().unwrap_or(own);
    let below = passing.iter().copied().filter(|&value| value < least).max();
    let above = passing.iter().copied().filter(|&value| value > most).min();
    let mut checks = Vec::new();
    checks.extend(below.map(|below| {
        let bound = roundest(below + 1, least);
        // That it turns just where a signed integer ends is hardly chance.
        (
            Check::Against(AT_LEAST, bound),
            u8::from(![1 << 31, 1 << 63].contains(&bound)),
        )
    }));
    checks.extend(above.map(|above| (Check::Against(AT_MOST, roundest(most + 1, above) - 1), 1)));
    // Any single failure has some value, so that is the last explanation to try.
    let is_special = own.abs() <= 2 || below.is_none() || above.is_none();
    checks.push((
        Check::Against(&[Equal], own),
        if is_special { 0 } else { 6 },
    ));
    if complexity > 4 {
        return checks;
    }
    checks.extend([0, 1].map(|usual| (Check::Against(&[Less, Greater], usual), 2)));
    let common = failing.iter().fold(0, |divisor, value| {
        greatest_common_divisor(divisor, value.abs())
    });
    let factors = [3, 4, 5, 10, 100]
        .into_iter()
        .chain((least < most && common > 1).then_some(common));
    let factors = factors
        .map(|factor| (factor, own % factor == 0))
        .filter(|&(factor, divides)| divides || complexity == 1 && factor < 10);
    checks.extend(factors.map(|(factor, divides)| (Check::MultipleOf(factor, divides), 3)));
    checks.push((Check::MultipleOf(2, own % 2 == 0), 1));
    if complexity > 2 {
        return checks;
    }
    checks.extend(
        [
            Check::Prime(true),
            Check::Prime(false),
            Check::SquareOfAPrime,
        ]
        .map(|check| (check, 3)),
    );
    for milestone in Milestone::ALL {
        checks.push((Check::Is(milestone), 2));
        let nearness = |values: &[i128]| {
            Vec::from_iter(values.iter().filter_map(|&it| milestone.nearness(it)))
        };
        let least = nearness(failing)
            .into_iter()
            .min()
            .filter(|&it| it >= LEAST_NEARNESS);
        checks.extend(least.map(|least| {
            let below = nearness(passing).into_iter().filter(|&it| it < least).max();
            (
                Check::JustBelow(
                    milestone,
                    roundest(below.unwrap_or(0).max(least / 4) + 1, least),
                ),
                3,
            )
        }));
    }
    checks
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
