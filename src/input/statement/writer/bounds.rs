//! Turns inequalities into a range for each value, in terms of the values before it.
//!
//! A generator draws the values in order, so `l < r ≤ n` must become `l: ..n-1` and `r: l+1..n`.

use crate::input::statement::layout::InputLayout;
use crate::input::statement::syntax::formula::Formula::{self, Apply, Value, Whole};
use crate::input::statement::syntax::formula::Operation::*;
use crate::input::statement::syntax::formula::{Extremes, Relation, ValueId};

/// Bounds the inequalities that follow from others.
const MOST_IMPLIED: usize = 400;
const LARGEST_EXPONENT: i128 = 100;

/// Those of a string are on its length.
#[derive(Debug, Clone, Default)]
pub struct ValueBounds {
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    /// What is no bound. Each list holds if one of its relations does.
    pub conditions: Vec<Vec<Relation>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Provenance {
    Stated,
    Implied,
    /// Implied only if a repetition happens at least once, so used only for want of a bound.
    Likely,
}

pub fn solve(layout: &InputLayout, stated: Vec<Vec<Relation>>) -> Option<Vec<ValueBounds>> {
    let mut all = vec![ValueBounds::default(); layout.values.len()];
    let mut pending = Vec::new();
    for either in stated {
        match &either[..] {
            [only] => simplify(only.clone(), &mut |simple| {
                pending.push((simple, Provenance::Stated))
            }),
            _ => all[either.iter().filter_map(Relation::last_value).max()?]
                .conditions
                .push(either),
        }
    }
    let is_floor =
        |(r, _): &&(Relation, _)| r.sign == '≤' && r.left.constant().is_some_and(|low| low > 0);
    let positive: Vec<Formula> = pending
        .iter()
        .filter(is_floor)
        .map(|(r, _)| r.right.clone())
        .collect();
    let mut sides = vec![[Vec::new(), Vec::new()]; all.len()];
    for (id, value) in layout.placed().rev() {
        let mut own: Vec<_> = pending
            .iter()
            .filter(|(r, _)| r.last_value() == Some(id))
            .cloned()
            .collect();
        own.sort_by_key(|(_, provenance)| *provenance == Provenance::Likely);
        let mut is_bounded = [false; 2];
        for (relation, provenance) in own {
            let found = bounds_in(&relation, id, &positive);
            if found.is_none() && provenance == Provenance::Stated {
                if let (Apply(Sum | SumOverTests, term), Some(_)) =
                    (&relation.left, relation.right.constant())
                {
                    let each = Relation::new(term[0].clone(), '≤', relation.right.clone());
                    let most = bounds_in(&each, id, &positive).into_iter().flatten();
                    sides[id][1].extend(most.map(|(_, bound)| (bound, Provenance::Likely)));
                    // Each term is at least 1, so the same limit holds for the sum of their counts.
                    let count = value
                        .count()
                        .and_then(Formula::value)
                        .filter(|&count| !layout.values[count].around().is_empty());
                    if let Some(count) = count.filter(|_| {
                        !value.in_array && (value.is_text() || positive.contains(&term[0]))
                    }) {
                        pending.push((
                            Relation::new(Sum.on(Value(count)), '≤', relation.right.clone()),
                            Provenance::Stated,
                        ));
                    }
                }
                all[id].conditions.push(vec![relation]);
            }
            for (is_upper, bound) in found.into_iter().flatten() {
                is_bounded[usize::from(is_upper)] |= provenance != Provenance::Likely;
                sides[id][usize::from(is_upper)].push((bound, provenance));
            }
        }
        for (side, is_bounded) in sides[id].iter_mut().zip(is_bounded) {
            side.retain(|(_, provenance)| !is_bounded || *provenance != Provenance::Likely);
        }
        for ((low, _), (high, _)) in sides[id][0]
            .iter()
            .flat_map(|low| sides[id][1].iter().map(move |high| (low, high)))
        {
            let implied = Relation::new(low.clone(), '≤', high.clone());
            if let Some(earlier) = implied
                .last_value()
                .filter(|_| pending.len() < MOST_IMPLIED && low != high)
            {
                let is_sure = layout.values[earlier].around().len() >= value.around().len();
                pending.push((
                    implied,
                    if is_sure {
                        Provenance::Implied
                    } else {
                        Provenance::Likely
                    },
                ));
            }
        }
    }
    let mut known: Vec<Option<Extremes>> = vec![None; all.len()];
    for (id, value) in layout.placed() {
        let extremes = |formula: &Formula| formula.extremes(&|id| known[id]);
        let [mut lows, highs] = sides[id]
            .clone()
            .map(|side| side.into_iter().map(|(bound, _)| bound).collect::<Vec<_>>());
        let is_at_most = |a: &Formula, b: &Formula| {
            let ((one, less), (other, more)) = (a.offset(), b.offset());
            (one == other && less <= more)
                || extremes(a)
                    .zip(extremes(b))
                    .is_some_and(|(a, b)| a.1 <= b.0)
                || a.value().is_some_and(|id| {
                    all[id]
                        .high
                        .as_ref()
                        .is_some_and(|high| high.offset().0 == other && high.offset().1 <= more)
                })
        };
        if value.is_text() && lows.iter().all(Formula::is_fixed) {
            lows.push(Whole(1));
        }
        let low = tightest(lows, &|a, b| is_at_most(b, a))
            .into_iter()
            .reduce(|a, b| Max.of(a, b));
        let high = tightest(highs, &is_at_most)
            .into_iter()
            .reduce(|a, b| Min.of(a, b));
        // A power of two that may overflow is far above any other bound by then.
        let high = high.and_then(|high| {
            high.rewritten(&mut |part| {
                Some(match &part {
                    Apply(Power, s)
                        if s[0] == Whole(2)
                            && extremes(&s[1]).is_some_and(|(_, most)| most > LARGEST_EXPONENT) =>
                    {
                        Power.of(Whole(2), Min.of(s[1].clone(), Whole(LARGEST_EXPONENT)))
                    }
                    _ => part,
                })
            })
        });
        let ends = (
            low.as_ref().and_then(extremes),
            high.as_ref().and_then(extremes),
        );
        known[id] = Some((
            ends.0.map_or(i64::MIN.into(), |low| low.0),
            ends.1.map_or(i64::MAX.into(), |high| high.1),
        ));
        let extremes = |formula: &Formula| formula.extremes(&|id| known[id]);
        let always_holds = |r: &Relation| {
            r.sign == '≤'
                && extremes(&r.left)
                    .zip(extremes(&r.right))
                    .is_some_and(|(a, b)| a.1 <= b.0)
        };
        all[id]
            .conditions
            .retain(|either| !either.iter().any(always_holds));
        (all[id].low, all[id].high) = (low, high);
    }
    Some(all)
}

/// Drops each bound that another one implies.
fn tightest(bounds: Vec<Formula>, implies: &dyn Fn(&Formula, &Formula) -> bool) -> Vec<Formula> {
    let mut kept: Vec<Formula> = Vec::new();
    for bound in bounds {
        if !kept.iter().any(|other| implies(other, &bound)) {
            kept.retain(|other| !implies(&bound, other));
            kept.push(bound);
        }
    }
    kept
}

/// Takes apart `min`, `max` and `|x|`, clears fractions, and makes `<` a `≤`.
fn simplify(Relation { left, sign, right }: Relation, keep: &mut dyn FnMut(Relation)) {
    let is_order = "<≤".contains(sign);
    let is_positive = |divisor: &Formula| divisor.constant().is_some_and(|divisor| divisor > 0);
    let pairs = match (&left, &right) {
        (Apply(Ratio, s), _) if is_positive(&s[1]) => {
            vec![(s[0].clone(), Multiply.of(s[1].clone(), right))]
        }
        (_, Apply(Ratio, s)) if is_positive(&s[1]) => {
            vec![(Multiply.of(s[1].clone(), left), s[0].clone())]
        }
        _ if matches!(right.offset(), (Some(Apply(Ratio, _)), offset) if offset != 0) => {
            let offset = right.offset().1.saturating_neg();
            vec![(left.plus(offset), right.plus(offset))]
        }
        (_, Apply(Min, all)) if is_order => all
            .iter()
            .map(|each| (left.clone(), each.clone()))
            .collect(),
        (Apply(Max, all), _) if is_order => all
            .iter()
            .map(|each| (each.clone(), right.clone()))
            .collect(),
        (Apply(Bars, inner), _)
            if is_order
                && !inner[0]
                    .parts()
                    .iter()
                    .any(|part| matches!(part, Apply(Bars, _))) =>
        {
            vec![
                (Subtract.of(Whole(0), right.clone()), inner[0].clone()),
                (inner[0].clone(), right),
            ]
        }
        _ if sign == '<' && left.is_fixed() => {
            return keep(Relation::new(left.plus(1), '≤', right));
        }
        _ if sign == '<' => return keep(Relation::new(left, '≤', right.plus(-1))),
        _ => return keep(Relation { left, sign, right }),
    };
    pairs
        .into_iter()
        .for_each(|(left, right)| simplify(Relation { left, sign, right }, keep));
}

/// The bounds that a relation puts on a value, each with whether it is an upper one.
fn bounds_in(
    relation: &Relation,
    id: ValueId,
    positive: &[Formula],
) -> Option<Vec<(bool, Formula)>> {
    let Relation { left, sign, right } = relation;
    let is_left = left.values().contains(&id);
    let (own, other) = if is_left {
        (left, right)
    } else {
        (right, left)
    };
    let ways = match sign {
        _ if relation
            .parts()
            .iter()
            .filter(|part| ***part == Value(id))
            .count()
            != 1 =>
        {
            return None;
        }
        '≤' => vec![is_left],
        '=' => vec![false, true],
        _ => return None,
    };
    ways.into_iter()
        .map(|is_upper| isolate(own, other.clone(), is_upper, id, positive))
        .collect()
}

fn isolate(
    own: &Formula,
    other: Formula,
    is_upper: bool,
    id: ValueId,
    positive: &[Formula],
) -> Option<(bool, Formula)> {
    let Apply(operation, operands) = own else {
        return Some((is_upper, other));
    };
    let [first, second] = &operands[..] else {
        return None;
    };
    let is_first = first.values().contains(&id);
    let (inner, rest) = if is_first {
        (first, second)
    } else {
        (second, first)
    };
    let shifted = |operation, sign: i128| match rest.constant() {
        Some(amount) => other.plus(amount.saturating_mul(sign)),
        None => Apply(operation, vec![other.clone(), rest.clone()]),
    };
    let factor = rest.constant().filter(|&factor| factor > 0);
    let (other, is_upper) = match operation {
        Add => (shifted(Subtract, -1), is_upper),
        Subtract if is_first => (shifted(Add, 1), is_upper),
        Subtract => (Subtract.of(rest.clone(), other), !is_upper),
        Multiply | Beside if is_upper && (factor.is_some() || positive.contains(rest)) => {
            (Divide.of(other, rest.clone()), true)
        }
        Multiply | Beside => (Divide.of(other.plus(factor? - 1), rest.clone()), false),
        Divide if is_first && !is_upper => (Multiply.of(Whole(factor?), other), false),
        Divide if !is_first && !is_upper && other.constant()? > 0 => {
            (Divide.of(rest.clone(), other), true)
        }
        _ => return None,
    };
    isolate(inner, other, is_upper, id, positive)
}
