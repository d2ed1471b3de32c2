//! The inputs that did something new or hold a record, and which of them to change next.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::feedback::{Altitude, Feature, Slope, features, heights};
use super::rounds::{Behaviour, Trial};
use crate::base::budget::search::{BYTE_COST, COSTLY_ANSWER, RUN_COST, SKIPPED_COST};
use crate::base::random::Random;
use crate::input::chance::below;
use crate::language::program::Coverage;
use crate::model::Case;

/// A parent is the best of so many that are drawn.
const TOURNAMENT: usize = 4;
/// New features get as much of the work as so many slopes.
const FEATURE_SHARE: u32 = 2;
/// Their place among the shares.
const FEATURES: usize = Slope::ALL.len();

/// A count of rounds or digits rises by steps that matter. A large figure creeps up for ever.
const SMALL_FIGURE: f64 = 128.0;

/// A step across a plateau may make an input so many bytes longer.
const DRIFT: usize = 8;

#[derive(Clone)]
pub struct Parent {
    pub case: Arc<Case>,
    /// Two operands that its change should bring together.
    pub operands: Option<(i64, i64)>,
    /// Its change is worth an answer only if the candidate does something new on it.
    pub is_climbed_alone: bool,
    cost: Duration,
    /// The share of the work that pays for its change.
    share: usize,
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
    /// What they had cost when a small figure last rose, on an input that is quickly answered.
    pub cost_at_last_step: Duration,
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.holders.is_empty()
    }

    /// Each once: the main records, and then the latest discovery first.
    pub fn cases(&self) -> Vec<Arc<Case>> {
        let mut seen = HashSet::new();
        let records = self
            .summits
            .iter()
            .flatten()
            .filter(|it| it.is_main)
            .map(|it| &it.parent);
        let parents = records.chain(self.holders.iter().rev().map(|holder| &holder.parent));
        parents
            .map(|it| &it.case)
            .filter(|case| seen.insert(&case.input))
            .cloned()
            .collect()
    }

    /// Whether the candidate's own run shows a feature or a record.
    pub fn would_learn_from(&self, run: &Coverage) -> bool {
        let runs = [run, &Coverage::default()];
        let is_record = |it: &Altitude| {
            let place = self.summit_places.get(&(it.slope, it.index));
            place.is_none_or(|&place| it.value > self.summits[it.slope as usize][place].height)
        };
        features(&run.output, runs)
            .iter()
            .any(|it| !self.places.contains_key(it))
            || heights(&run.output, runs).iter().any(is_record)
    }

    /// Adds what a try cost. The share that chose its `parent` has paid that parent's cost in advance.
    pub fn charge<F>(&mut self, parent: Option<&Parent>, input: &str, trial: &Trial<Behaviour, F>) {
        let cost = match trial {
            Trial::Passed(behaviour) => cost_of(behaviour),
            Trial::Dull(steps) => RUN_COST + BYTE_COST * input.len() as u32 + *steps,
            Trial::Skipped | Trial::Failed(_) => SKIPPED_COST,
        };
        self.cost += cost;
        if let Some(parent) = parent {
            let weight = if parent.share == FEATURES {
                FEATURE_SHARE
            } else {
                1
            };
            let share = &mut self.shares[parent.share];
            *share = (*share + cost / weight).saturating_sub(parent.cost / weight);
        }
    }

    /// Whether the input did something new, or set a record.
    pub fn add(&mut self, behaviour @ Behaviour { case, runs }: &Behaviour) -> bool {
        let (input, answer, is_costly) = (&case.input, case.answer(), runs[1].cost > COSTLY_ANSWER);
        let parent = |height: Option<&Altitude>| Parent {
            case: Arc::clone(case),
            operands: height.and_then(|it| it.operands),
            is_climbed_alone: is_costly && height.is_some_and(Altitude::is_the_candidates),
            cost: cost_of(behaviour),
            share: height.map_or(FEATURES, |it| it.slope as usize),
        };
        let mut is_news = false;
        for feature in features(answer, runs.each_ref()) {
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
            if input.len() <= holder.parent.case.input.len() {
                holder.parent = parent(None);
            }
        }
        for height in heights(answer, runs.each_ref()) {
            let summits = &mut self.summits[height.slope as usize];
            let place = *self
                .summit_places
                .entry((height.slope, height.index))
                .or_insert(summits.len());
            let new = |misses| Summit {
                height: height.value,
                parent: parent(Some(&height)),
                is_main: height.index == 0,
                misses,
            };
            match summits.get_mut(place) {
                None => summits.push(new(0)),
                Some(summit) if height.value > summit.height => {
                    (*summit, is_news) = (new(0), true);
                    if (0.0..SMALL_FIGURE).contains(&height.value) && !is_costly {
                        self.cost_at_last_step = self.cost;
                    }
                }
                // The newest of equals stays, so that a climb crosses a plateau.
                Some(summit)
                    if height.value == summit.height
                        && input.len() <= summit.parent.case.input.len() + DRIFT =>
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
        let share = share.unwrap_or(FEATURES);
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

    /// Favours what few inputs have done, and at little cost.
    pub fn rare(&self, random: &mut Random) -> Parent {
        let entrants = [(); TOURNAMENT].map(|()| &self.holders[below(random, self.holders.len())]);
        let rarest = entrants
            .into_iter()
            .min_by_key(|holder| u128::from(holder.seen) * holder.parent.cost.as_micros().pow(2));
        rarest.unwrap_or(entrants[0]).parent.clone()
    }
}

fn cost_of(Behaviour { case, runs }: &Behaviour) -> Duration {
    BYTE_COST * case.input.len() as u32 + runs.iter().map(|run| RUN_COST + run.cost).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_worth_an_answer_only_with_a_new_feature_or_a_record() {
        let run = |rounds| Coverage {
            hits: vec![rounds],
            output: "no".to_owned(),
            ..Coverage::default()
        };
        let mut corpus = Corpus::default();
        corpus.add(&Behaviour {
            case: Arc::new(Case::new("", "1".to_owned(), Some("no".to_owned()))),
            runs: [run(20), Coverage::default()],
        });
        let is_worth_it = [19, 20, 21, 2].map(|rounds| corpus.would_learn_from(&run(rounds)));
        assert_eq!(is_worth_it, [false, false, true, true]);
    }

    #[test]
    fn the_input_that_took_a_rare_branch_is_chosen_far_more_than_its_share() {
        let mut corpus = Corpus::default();
        for number in 0..100 {
            let run = Coverage {
                hits: vec![1, u64::from(number == 37)],
                ..Coverage::default()
            };
            corpus.add(&Behaviour {
                case: Arc::new(Case::new("", format!("{number:03}"), Some("no".to_owned()))),
                runs: [run, Coverage::default()],
            });
        }
        let random = &mut crate::base::random::stream("test", 0, 0);
        assert!(
            (0..100)
                .filter(|_| corpus.choose(random).case.input == "037")
                .count()
                > 30
        );
    }
}
