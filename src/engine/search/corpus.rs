//! The inputs that did something new, and which of them to change next.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::RngExt;

use super::Behaviour;
use crate::base::random::Random;

/// A parent is the holder of the rarest of so many features.
const TOURNAMENT: usize = 4;
/// One parent in so many holds a record for its answer.
const RECORD_RARITY: u64 = 5;

/// Something that an input made happen.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Feature {
    /// A probe of one of the programs was passed about so often, or never.
    Hits {
        program: usize,
        probe: usize,
        scale: u32,
    },
    /// Two neighbouring probes of the candidate were passed equally often, or one more often.
    Balance {
        probe: usize,
        order: std::cmp::Ordering,
    },
    /// The answer has about so many tokens.
    Length(u32),
    Word(String),
    /// The answer has a number of this sign, with so many bits.
    Number {
        sign: i8,
        bits: u32,
    },
}

struct Holder {
    /// How many inputs had the feature.
    seen: u64,
    input: Arc<str>,
}

#[derive(Default)]
pub struct Corpus {
    /// In the order of their discovery, which a hash map would not keep.
    holders: Vec<Holder>,
    places: HashMap<Feature, usize>,
    /// The inputs with the least and the largest number in an answer.
    records: [Option<(f64, Arc<str>)>; 2],
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.holders.is_empty()
    }

    /// Each once, the latest discovery first.
    pub fn inputs(&self) -> Vec<Arc<str>> {
        let mut seen = HashSet::new();
        let inputs = self.holders.iter().rev().map(|holder| &holder.input);
        inputs
            .filter(|input| seen.insert(*input))
            .cloned()
            .collect()
    }

    pub fn add(&mut self, input: &Arc<str>, behaviour: &Behaviour) {
        for feature in features(behaviour) {
            let place = *self.places.entry(feature).or_insert(self.holders.len());
            match self.holders.get_mut(place) {
                Some(holder) => {
                    holder.seen += 1;
                    // Short inputs are quick, and coincidences are likelier in them. Taking one of
                    // the same length lets the corpus drift.
                    if input.len() <= holder.input.len() {
                        holder.input = Arc::clone(input);
                    }
                }
                None => self.holders.push(Holder {
                    seen: 1,
                    input: Arc::clone(input),
                }),
            }
        }
        for number in first_tokens(&behaviour.answer).filter_map(number) {
            for (record, value) in self.records.iter_mut().zip([-number, number]) {
                if record.as_ref().is_none_or(|(best, _)| value >= *best) {
                    *record = Some((value, Arc::clone(input)));
                }
            }
        }
    }

    /// Favours what few inputs have done. The corpus must not be empty.
    pub fn choose(&self, random: &mut Random) -> Arc<str> {
        // From raw words, so that a seed means the same under any release of `rand`.
        let mut below = |bound: u64| (random.random::<u64>() % bound) as usize;
        // The largest answer has more to show than the least: overflows, and too small an infinity.
        if let (0, Some((_, input))) = (below(RECORD_RARITY), &self.records[below(4).min(1)]) {
            return Arc::clone(input);
        }
        let entrants = [(); TOURNAMENT].map(|()| &self.holders[below(self.holders.len() as u64)]);
        let rarest = entrants.into_iter().min_by_key(|holder| holder.seen);
        Arc::clone(&rarest.unwrap_or(entrants[0]).input)
    }
}

/// 0, 1, 2 and 3 stand for themselves, and larger counts go by doubling.
fn scale(count: u64) -> u32 {
    if count < 4 {
        count as u32
    } else {
        count.ilog2() + 2
    }
}

fn first_tokens(answer: &str) -> impl Iterator<Item = &str> {
    answer.split_ascii_whitespace().take(16)
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

fn features(Behaviour { answer, hits }: &Behaviour) -> Vec<Feature> {
    let mut features = vec![Feature::Length(scale(
        answer.split_ascii_whitespace().count() as u64,
    ))];
    for (program, hits) in hits.iter().enumerate() {
        let each = hits.iter().enumerate();
        features.extend(each.map(|(probe, &count)| Feature::Hits {
            program,
            probe,
            scale: scale(count),
        }));
    }
    let neighbours = hits[0]
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[1] > 1);
    features.extend(neighbours.map(|(probe, pair)| Feature::Balance {
        probe,
        order: pair[0].cmp(&pair[1]),
    }));
    features.extend(first_tokens(answer).map(|token| {
        match number(token) {
            Some(number) => Feature::Number {
                sign: number.signum() as i8,
                bits: scale(number.abs() as u64),
            },
            // Only a start, or every string of a problem that prints strings would be new.
            None => Feature::Word(
                token
                    .chars()
                    .take(1)
                    .chain(scale(token.len() as u64).to_string().chars())
                    .collect(),
            ),
        }
    }));
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_input_that_took_a_rare_branch_is_chosen_far_more_than_its_share() {
        let mut corpus = Corpus::default();
        for number in 0..100 {
            let hits = [vec![1, u64::from(number == 37)], Vec::new()];
            corpus.add(
                &format!("{number:03}").into(),
                &Behaviour {
                    answer: "no".to_owned(),
                    hits,
                },
            );
        }
        let random = &mut crate::base::random::stream("test", 0, 0);
        assert!(
            (0..100)
                .filter(|_| &*corpus.choose(random) == "037")
                .count()
                > 30
        );
    }
}
