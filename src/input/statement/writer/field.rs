//! Spells one value of a format: its description, and its conditions.

use std::collections::BTreeSet;

use super::bounds::ValueBounds;
use super::guess;
use crate::input::statement::fact::{Claim, Fact};
use crate::input::statement::layout::{InputLayout, InputValue, ValueSort};
use crate::input::statement::syntax::formula::Formula::{
    self, Apply, Decimal, Position, Value, Whole,
};
use crate::input::statement::syntax::formula::Operation::{Power, Sum, SumOverTests};
use crate::input::statement::syntax::formula::{Relation, ValueId};

/// What a format has for a value, though the statement does not say it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GuessedPart {
    UpperBound,
    Other,
}

#[derive(Debug, Clone, Default)]
pub struct FieldText {
    /// Without the count of an array.
    pub description: String,
    pub conditions: Vec<String>,
    /// Conditions for the line after a repetition, each with the depth of that.
    pub totals: Vec<(usize, String)>,
    pub guesses: Vec<GuessedPart>,
    /// It has a count of its own, as a permutation does.
    pub is_counted: bool,
}

pub struct FieldSpeller<'a> {
    pub layout: &'a InputLayout,
    pub names: Vec<String>,
    pub bounds: Vec<ValueBounds>,
    pub facts: &'a [Fact],
}

impl FieldSpeller<'_> {
    /// As it can be written among the blocks of a value. `None` if it cannot.
    pub fn formula(&self, formula: &Formula, at: ValueId, depth: usize) -> Option<String> {
        let here = self.layout.values[at].around().get(..depth)?;
        formula.spelled(&|id, in_total| {
            let (name, value) = (&self.names[id], &self.layout.values[id]);
            let (own, outer) = (value.around(), value.around().len().saturating_sub(1));
            let is_paired = value.in_array
                && own.len() == depth
                && own[..outer] == here[..outer]
                && own[outer].count == here[outer].count;
            match (in_total || here.starts_with(own), value.is_text()) {
                _ if value.places() > 0 => None,
                (true, true) => Some(format!("len({name})")),
                (true, false) => Some(name.clone()),
                (false, false) if is_paired => Some(format!("{name}[index]")),
                _ => None,
            }
        })
    }

    /// The claims whose last value this is.
    pub fn claims(&self, id: ValueId) -> impl Iterator<Item = &Fact> {
        self.facts
            .iter()
            .filter(move |fact| fact.terms.iter().flat_map(Formula::values).max() == Some(id))
    }

    pub fn field(&self, id: ValueId) -> Option<FieldText> {
        let (value, bounds) = (&self.layout.values[id], &self.bounds[id]);
        let (mut text, depth) = (FieldText::default(), value.around().len());
        let is_character = value.sort == ValueSort::Character;
        let [low, high] = guess::range(value);
        let low = bounds.low.clone().unwrap_or(low);
        let above = low
            .constant()
            .zip(high.constant())
            .map_or(high, |(low, high)| Whole(low.max(high)));
        let high = bounds
            .high
            .clone()
            .unwrap_or(if is_character { Whole(1) } else { above });
        text.guesses
            .extend(bounds.low.is_none().then_some(GuessedPart::Other));
        text.guesses
            .extend((bounds.high.is_none() && !is_character).then_some(GuessedPart::UpperBound));
        let range = || {
            Some([
                self.formula(&low, id, depth)?,
                self.formula(&high, id, depth)?,
            ])
        };
        text.description =
            if let Some(description) = self.long_number(id).or_else(|| self.decimal(id)) {
                text.guesses = vec![GuessedPart::Other];
                text.guesses.extend(
                    self.constants(id)[1]
                        .is_none()
                        .then_some(GuessedPart::UpperBound),
                );
                return Some(FieldText {
                    description,
                    ..text
                });
            } else if value.is_text() {
                self.string(id, range()?, &mut text)?
            } else {
                range()?.join("..")
            };
        let varies =
            |end: &Formula| end.parts().contains(&&Position) || text.description.contains("index");
        let is_plain_array = value.in_array && !value.is_text() && !varies(&low) && !varies(&high);
        let mut adjectives = BTreeSet::new();
        for fact in self.claims(id) {
            let word = match fact.claim {
                Claim::Distinct => "distinct",
                Claim::Sorted => "sorted",
                Claim::Prime if value.in_array => return None,
                Claim::Prime => "prime",
                _ => continue,
            };
            let names = fact
                .terms
                .iter()
                .map(|term| term.spelled(&|id, _| Some(self.names[id].clone())));
            let condition = format!("{word}({})", names.collect::<Option<Vec<_>>>()?.join(", "));
            match fact.claim {
                _ if is_plain_array && fact.terms == [Value(id)] => drop(adjectives.insert(word)),
                _ if value.in_array || fact.claim == Claim::Prime => {
                    text.conditions.push(condition)
                }
                _ => text.totals.push((depth.checked_sub(1)?, condition)),
            }
        }
        let fills_range = low
            .constant()
            .zip(value.count())
            .is_some_and(|(low, count)| count.plus(low - 1) == high);
        text.is_counted = fills_range && adjectives == ["distinct"].into();
        for word in if text.is_counted {
            ["permutation of"].into()
        } else {
            adjectives
        } {
            text.description = format!("{word} {}", text.description);
        }
        for either in &bounds.conditions {
            self.condition(id, either, &mut text)?;
        }
        Some(text)
    }

    fn condition(&self, id: ValueId, either: &[Relation], text: &mut FieldText) -> Option<()> {
        let value = &self.layout.values[id];
        let depth = value.around().len();
        let spelled = |relation: &Relation, depth, is_negated: bool| {
            let signs = [
                ('≤', "<=", ">"),
                ('<', "<", ">="),
                ('=', "==", "!="),
                ('≠', "!=", "=="),
            ];
            let (_, plain, negated) = signs
                .into_iter()
                .find(|(sign, ..)| *sign == relation.sign)?;
            let [left, right] =
                [&relation.left, &relation.right].map(|side| self.formula(side, id, depth));
            Some(format!(
                "{} {} {}",
                left?,
                if is_negated { negated } else { plain },
                right?
            ))
        };
        let all = |depth, is_negated| {
            either
                .iter()
                .map(|r| spelled(r, depth, is_negated))
                .collect::<Option<Vec<_>>>()
        };
        let is_own_total = |part: &&Formula| {
            matches!(part, Apply(Sum | SumOverTests, _)) && part.values().contains(&id)
        };
        let Some(total) = either.iter().flat_map(Relation::parts).find(is_own_total) else {
            text.conditions.push(match value.in_array {
                true => format!("count({}) == 0", all(depth, true)?.join(" and ")),
                false => all(depth, false)?.join(" or "),
            });
            return Some(());
        };
        let is_capped = matches!(either, [cap] if cap.left == *total && cap.sign == '≤' && (cap.right.is_fixed() || depth == 1));
        let level = if matches!(total, Apply(SumOverTests, _)) {
            0
        } else {
            depth.checked_sub(1)?
        };
        if (is_capped && !value.in_array && depth > 0) || (value.in_array && level + 1 == depth) {
            text.conditions.push(all(level, false)?.join(" or "));
        } else {
            text.totals
                .push((level, all(level, false).filter(|_| depth > 0)?.join(" or ")));
        }
        Some(())
    }

    fn string(
        &self,
        id: ValueId,
        [low, high]: [String; 2],
        text: &mut FieldText,
    ) -> Option<String> {
        let (mut letters, mut is_balanced): (Option<BTreeSet<char>>, _) = (None, false);
        let value = &self.layout.values[id];
        for fact in self.claims(id) {
            let allowed = match &fact.claim {
                Claim::Among(words)
                    if is_one_of(value, words) && self.bounds[id].high.is_none() =>
                {
                    text.guesses.clear();
                    return Some(
                        words
                            .iter()
                            .map(|word| quoted(word))
                            .collect::<Vec<_>>()
                            .join(" | "),
                    );
                }
                Claim::Among(words) if words.iter().any(|word| word.len() != 1) => return None,
                Claim::Among(words) => words.concat(),
                Claim::Letters(letters) => letters.clone(),
                Claim::Balanced => {
                    is_balanced = true;
                    "()".to_owned()
                }
                Claim::Compares(_)
                    if fact.terms.iter().all(|term| {
                        term.value()
                            .is_some_and(|id| self.layout.values[id].is_text())
                    }) =>
                {
                    let [one, other] =
                        [0, 1].map(|side| &self.names[fact.terms[side].value().unwrap_or(id)]);
                    text.conditions.push(format!("{one} != {other}"));
                    continue;
                }
                _ => continue,
            };
            letters = Some(
                allowed
                    .chars()
                    .filter(|c| letters.as_ref().is_none_or(|known| known.contains(c)))
                    .collect(),
            );
        }
        text.guesses
            .extend(letters.is_none().then_some(GuessedPart::Other));
        let length = if low == high {
            low
        } else {
            format!("{low}..{high}")
        };
        let letters = alphabet(letters.unwrap_or_else(|| guess::alphabet(value)));
        Some(format!(
            "{}string [{length}] of {letters}",
            if is_balanced { "balanced " } else { "" }
        ))
    }

    /// The fixed terms that the facts put below and above a value, and whether it may equal them.
    fn constants(&self, id: ValueId) -> [Option<(Formula, bool)>; 2] {
        let mut ends = [None, None];
        for Relation { left, sign, right } in self.claims(id).flat_map(Fact::relations) {
            match (left, right) {
                (low, Value(_)) if low.is_fixed() => ends[0] = Some((low, sign != '<')),
                (Value(_), high) if high.is_fixed() => ends[1] = Some((high, sign != '<')),
                _ => {}
            }
        }
        ends
    }

    /// A number of more digits than a format's integers have.
    fn long_number(&self, id: ValueId) -> Option<String> {
        let [_, Some((Apply(Power, sides), _))] = self.constants(id) else {
            return None;
        };
        let digits = sides[1]
            .constant()
            .filter(|&digits| digits > 18 && sides[0] == Whole(10))?;
        Some(
            match self.layout.values[id]
                .tokens
                .iter()
                .any(|token| token == "0")
            {
                true => format!("string [1..{digits}] of \"0-9\""),
                false => format!(
                    "string [1] of \"1-9\" + string [0..{}] of \"0-9\"",
                    digits - 1
                ),
            },
        )
    }

    fn decimal(&self, id: ValueId) -> Option<String> {
        let value = &self.layout.values[id];
        let places = Some(usize::from(value.places())).filter(|&places| places > 0)?;
        let ends = self
            .constants(id)
            .into_iter()
            .zip(guess::range(value))
            .zip([1.0, -1.0]);
        let ends = ends.map(|((stated, guessed), inwards)| {
            let (end, is_included) = stated.unwrap_or((guessed, true));
            let end = if let Decimal(end) = end {
                end
            } else {
                end.constant()? as f64
            };
            let step = if is_included {
                0.0
            } else {
                inwards / 10_f64.powi(places as i32)
            };
            Some(format!("{:.places$}", end + step))
        });
        Some(ends.collect::<Option<Vec<_>>>()?.join(".."))
    }
}

/// Whether the value is one of the words, and not a string of them.
fn is_one_of(value: &InputValue, words: &[String]) -> bool {
    let is_plain = value.sort == ValueSort::Character
        || !value.tokens.is_empty()
        || words.iter().any(|word| word.len() > 1);
    is_plain && value.tokens.iter().all(|token| words.contains(token))
}

pub fn quoted(text: &str) -> String {
    if text.contains('"') {
        format!("'{text}'")
    } else {
        format!("\"{text}\"")
    }
}

fn alphabet(mut letters: BTreeSet<char>) -> String {
    let mut spelling = String::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let own: Vec<char> = class.filter(|letter| letters.remove(letter)).collect();
        match own[..] {
            [first, _, _, .., last] if own.len() == (first..=last).count() => {
                spelling.extend([first, '-', last])
            }
            _ => spelling.extend(own),
        }
    }
    let dash = letters.take(&'-');
    quoted(&(spelling + &letters.into_iter().chain(dash).collect::<String>()))
}
