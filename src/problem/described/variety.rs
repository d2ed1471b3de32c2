//! Whether the generated cases differ enough for a pass on them to mean anything.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use parking_lot::Mutex;

use crate::base::budget::cases::COMPARED;
use crate::model::Case;

#[derive(Default)]
pub struct Variety(Mutex<BTreeMap<u64, Digests>>);

struct Digests {
    input: u64,
    is_answered: bool,
    /// None for an answer that is only white space.
    answer: Option<u64>,
}

/// How alike the cases are.
#[derive(Debug, PartialEq, Eq)]
pub struct Likeness {
    pub cases: usize,
    pub distinct_inputs: usize,
    pub distinct_answers: usize,
    /// Nine inputs in ten are the same as the one before, as from a generator seeded by the clock.
    pub inputs_repeat: bool,
}

impl Variety {
    pub fn watch(&self, index: u64, case: &Case) {
        if index < *COMPARED.end() {
            let answer = case.answer().trim();
            let digests = Digests {
                input: digest(&case.input),
                is_answered: case.expected.is_some(),
                answer: (!answer.is_empty()).then(|| digest(answer)),
            };
            self.0.lock().insert(index, digests);
        }
    }

    pub fn has(&self, index: u64) -> bool {
        self.0.lock().contains_key(&index)
    }

    /// None until there are enough cases to tell. So many `generators` take turns.
    pub fn tally(&self, generators: usize) -> Option<Likeness> {
        let cases = self.0.lock();
        let inputs: Vec<u64> = cases.values().map(|case| case.input).collect();
        let answers: HashSet<_> = cases
            .values()
            .filter(|case| case.is_answered)
            .map(|case| case.answer)
            .collect();
        let followed = cases.iter().filter_map(|(index, case)| {
            Some(cases.get(&(index + generators as u64))?.input == case.input)
        });
        let (pairs, repeats) = (
            followed.clone().count(),
            followed.filter(|&same| same).count(),
        );
        (cases.len() as u64 >= *COMPARED.start()).then(|| Likeness {
            cases: cases.len(),
            distinct_inputs: inputs.iter().collect::<HashSet<_>>().len(),
            distinct_answers: answers.len(),
            inputs_repeat: repeats > 0 && repeats * 10 >= pairs * 9,
        })
    }
}

fn digest(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(cases: u64, input: impl Fn(u64) -> u64) -> Option<Likeness> {
        let variety = Variety::default();
        for index in 0..cases {
            let case = Case::new("", input(index).to_string(), Some("\n".to_owned()));
            variety.watch(index, &case);
        }
        variety.tally(1)
    }

    #[test]
    fn few_possible_inputs_are_not_taken_for_an_ignored_seed() {
        assert!(tally(100, |index| index / 40).unwrap().inputs_repeat);
        let few = tally(100, |index| index % 3).unwrap();
        assert_eq!((few.inputs_repeat, few.distinct_inputs), (false, 3));
        assert_eq!(tally(5, |_| 0), None);
    }
}
