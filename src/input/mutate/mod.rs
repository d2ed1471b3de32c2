//! Changes an input by its structure, towards the coincidences that independent draws seldom give.

mod items;
mod letters;
mod mutation;
mod numbers;

use self::mutation::Mutation;
use super::chance::{one_in, pick};
use super::format::Format;
use super::fuel::Fuel;
use super::outline::edit::Input;
use super::outline::guess;
use crate::base::budget;
use crate::base::random::Random;

const MOST_CHANGES: usize = 4;

/// Gives a draft, or nothing if the input has no part that it applies to.
type MutationRule = fn(&mut Mutation<'_>) -> Option<String>;

/// These make one part of an input depend on another, and keep its size and scale.
const COINCIDENCES: [MutationRule; 14] = [
    numbers::copy,
    numbers::copy_neighbour,
    numbers::combine,
    numbers::total,
    numbers::round,
    numbers::copy_piece,
    numbers::share_factor,
    numbers::narrow,
    items::rearrange,
    items::rearrange,
    letters::copy_piece,
    letters::build_from_pattern,
    letters::build_from_pattern,
    letters::narrow,
];
const OTHERS: [MutationRule; 13] = [
    numbers::nudge,
    numbers::nudge,
    numbers::redraw,
    numbers::redraw,
    numbers::push_to_bound,
    numbers::swap_pieces,
    numbers::swap_pieces,
    items::grow,
    items::grow,
    items::cut,
    letters::change,
    letters::change,
    letters::change_word,
];

#[derive(Clone, Copy)]
pub struct InputMutator<'a> {
    format: Option<&'a Format>,
}

impl<'a> InputMutator<'a> {
    /// With a format, inputs must be in its canonical layout, and so are the results, which are
    /// valid. Without one the structure is guessed, and a validator must decide on each result.
    pub fn new(format: Option<&'a Format>) -> Self {
        Self { format }
    }

    /// An input that differs in one or a few ways, perhaps by a piece of the `donor`.
    pub fn mutate(self, random: &mut Random, input: &str, donor: Option<&str>) -> Option<String> {
        let donor = donor.map(|donor| self.outlined(donor.to_owned()));
        let changes = [&COINCIDENCES[..], &OTHERS].concat();
        self.apply(random, &changes, input, donor.as_ref())
    }

    /// An input of about the same size in which something is equal to, or built from, another.
    pub(super) fn coincide(self, random: &mut Random, input: &str) -> Option<String> {
        self.apply(random, &COINCIDENCES, input, None)
    }

    /// A draft with fewer items.
    pub(super) fn cut(self, random: &mut Random, input: &str) -> Option<String> {
        self.draft(items::cut, random, input)
    }

    /// A draft with the same values, most of them in other places.
    pub(super) fn shuffle(self, random: &mut Random, input: &str) -> Option<String> {
        self.draft(items::shuffle_values, random, input)
    }

    fn draft(self, change: MutationRule, random: &mut Random, input: &str) -> Option<String> {
        let input = &self.outlined(input.to_owned());
        change(&mut Mutation {
            input,
            source: input,
            is_exact: self.format.is_some(),
            random,
        })
    }

    fn apply(
        self,
        random: &mut Random,
        changes: &[MutationRule],
        original: &str,
        donor: Option<&Input>,
    ) -> Option<String> {
        // Where nothing checks the steps, each further one is a further chance of a refusal.
        let stops = |random: &mut Random| match self.format {
            Some(_) => !one_in(random, 3),
            None => !one_in(random, 5),
        };
        let mut input = self.outlined(original.to_owned());
        let mut made = 0;
        let fuel = Fuel::new(budget::input::MUTATION_BYTES);
        for _ in 0..budget::input::MUTATION_ATTEMPTS {
            if fuel.spend(input.text.len()).is_err() {
                break;
            }
            let change = pick(random, changes)?;
            let draft = change(&mut Mutation {
                input: &input,
                source: donor.filter(|_| one_in(random, 2)).unwrap_or(&input),
                is_exact: self.format.is_some(),
                random,
            });
            let admitted = match self.format {
                Some(format) => draft.and_then(|draft| format.mend(&draft)),
                None => draft,
            };
            let Some(text) = admitted.filter(|text| *text != input.text && text != original) else {
                continue;
            };
            made += 1;
            if made == MOST_CHANGES || stops(random) {
                return Some(text);
            }
            input = self.outlined(text);
        }
        (made > 0).then_some(input.text)
    }

    fn outlined(self, text: String) -> Input {
        let outline = match self.format {
            Some(format) => format.outline(&text),
            None => guess::outline(&text),
        };
        Input::new(text, outline)
    }
}
