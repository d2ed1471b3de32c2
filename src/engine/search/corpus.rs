//! The inputs that did something new or hold a record, and which of them to change next.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::feedback::{Feature, Slope, features, heights};
use super::rounds::Behaviour;
use crate::base::budget::search::{BYTE_COST, TRY_COST};
use crate::base::random::Random;
use crate::input::chance::below;

/// A parent is the best of so many that are drawn.
const TOURNAMENT: usize = 4;
/// New features get as much of the work as so many slopes.
const FEATURE_SHARE: u32 = 2;

/// A count of rounds or digits rises by steps that matter. A large figure creeps up for ever.
const SMALL_FIGURE: f64 = 128.0;

#[derive(Clone)]
pub struct Parent {
    pub input: Arc<str>,
    /// Two operands that its change should bring together.
    pub operands: Option<(i64, i64)>,
    cost: Duration,
}

struct Holder {
    /// How many inputs had the feature.
    seen: u64,
    parent: Parent,
}

struct Summit {
    height: f64,
    parent: Parent,
    is_main: bool,
    /// The changes of it since it last rose.
    misses: u32,
}

#[derive(Default)]
pub struct Corpus {
    /// In the order of their discovery, which a hash map would not keep.
    holders: Vec<Holder>,
    places: HashMap<Feature, usize>,
    summits: [Vec<Summit>; Slope::ALL.len()],
    summit_places: HashMap<(Slope, usize), usize>,
    /// What the changes have been reckoned to cost: on each slope, and then for features.
    shares: [Duration; Slope::ALL.len() + 1],
    /// What all the inputs so far have cost.
    pub cost: Duration,
    /// What they had cost when a small figure last rose.
    pub cost_at_last_step: Duration,
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.holders.is_empty()
    }

    /// Each once: the main records, and then the latest discovery first.
    pub fn inputs(&self) -> Vec<Arc<str>> {
        let mut seen = HashSet::new();
        let records = self
            .summits
            .iter()
            .flatten()
            .filter(|it| it.is_main)
            .map(|it| &it.parent);
        let parents = records.chain(self.holders.iter().rev().map(|holder| &holder.parent));
        parents
            .map(|it| &it.input)
            .filter(|input| seen.insert(*input))
            .cloned()
            .collect()
    }

    /// Whether the input did something new, or set a record.
    pub fn add(&mut self, input: &Arc<str>, behaviour: &Behaviour) -> bool {
        let cost = TRY_COST
            + BYTE_COST * input.len() as u32
            + behaviour.runs.iter().map(|run| run.cost).sum();
        let parent = |operands| Parent {
            input: Arc::clone(input),
            operands,
            cost,
        };
        self.cost += cost;
        let mut is_news = false;
        for feature in features(behaviour) {
            let place = *self.places.entry(feature).or_insert(self.holders.len());
            let Some(holder) = self.holders.get_mut(place) else {
                self.holders.push(Holder {
                    seen: 1,
                    parent: parent(None),
                });
                is_news = true;
                continue;
            };
            holder.seen += 1;
            // Short inputs are quick, and coincidences are likelier in them. Taking one of the same
            // length lets the corpus drift.
            if input.len() <= holder.parent.input.len() {
                holder.parent = parent(None);
            }
        }
        for height in heights(behaviour) {
            let summits = &mut self.summits[height.slope as usize];
            let place = *self
                .summit_places
                .entry((height.slope, height.index))
                .or_insert(summits.len());
            let new = |misses| Summit {
                height: height.value,
                parent: parent(height.operands),
                is_main: height.index == 0,
                misses,
            };
            match summits.get_mut(place) {
                None => summits.push(new(0)),
                Some(summit) if height.value > summit.height => {
                    (*summit, is_news) = (new(0), true);
                    if (0.0..SMALL_FIGURE).contains(&height.value) {
                        self.cost_at_last_step = self.cost;
                    }
                }
                // The newest of equals stays, so that a climb crosses a plateau.
                Some(summit)
                    if height.value == summit.height
                        && input.len() <= summit.parent.input.len() + 8 =>
                {
                    *summit = new(summit.misses)
                }
                Some(_) => {}
            }
        }
        is_news
    }

    /// Takes from whichever share has had the least work. The corpus must not be empty.
    pub fn choose(&mut self, random: &mut Random) -> Parent {
        let has_summits =
            |&share: &usize| self.summits.get(share).is_none_or(|all| !all.is_empty());
        let share = (0..self.shares.len())
            .filter(has_summits)
            .min_by_key(|&share| self.shares[share]);
        let share = share.unwrap_or(Slope::ALL.len());
        let Some(summits) = self.summits.get_mut(share) else {
            let parent = self.rare(random);
            self.shares[share] += parent.cost / FEATURE_SHARE;
            return parent;
        };

        let main = summits
            .iter()
            .position(|summit| summit.is_main)
            .filter(|_| below(random, 2) == 0);
        let entrants = [(); TOURNAMENT].map(|()| below(random, summits.len()));
        let freshest = entrants
            .into_iter()
            .min_by_key(|&place| summits[place].misses);
        let summit = &mut summits[main.or(freshest).unwrap_or(0)];
        summit.misses += 1;
        // A slope that has long stopped rising gives way to the others.
        self.shares[share] += summit.parent.cost * (1 + summit.misses / 256);
        Parent {
            operands: summit.parent.operands.filter(|_| below(random, 3) > 0),
            ..summit.parent.clone()
        }
    }

    /// Favours what few inputs have done.
    pub fn rare(&self, random: &mut Random) -> Parent {
        let entrants = [(); TOURNAMENT].map(|()| &self.holders[below(random, self.holders.len())]);
        let rarest = entrants.into_iter().min_by_key(|holder| holder.seen);
        rarest.unwrap_or(entrants[0]).parent.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::program::Coverage;

    #[test]
    fn the_input_that_took_a_rare_branch_is_chosen_far_more_than_its_share() {
        let mut corpus = Corpus::default();
        for number in 0..100 {
            let run = Coverage {
                hits: vec![1, u64::from(number == 37)],
                ..Coverage::default()
            };
            corpus.add(
                &format!("{number:03}").into(),
                &Behaviour {
                    answer: "no".to_owned(),
                    runs: [run, Coverage::default()],
                },
            );
        }
        let random = &mut crate::base::random::stream("test", 0, 0);
        assert!(
            (0..100)
                .filter(|_| &*corpus.choose(random).input == "037")
                .count()
                > 30
        );
    }
}
