//! Reads the sentences of a statement: the values that they declare, and the facts that they state.

mod declaring;
pub mod inventory;
mod letters;
mod phrases;
mod predicates;
mod reader;
mod sentence;
mod stating;
mod vocabulary;

use std::collections::{BTreeSet, HashSet};

use self::inventory::Inventory;
use self::reader::{SentenceReader, SentenceState};
use super::elsewhere;
use super::fact::{Claim, EdgeRule, Fact};
use super::layout::InputValue;
use super::page::{Heading, Passage};
use super::syntax::grammar::{self, Atom};
use super::syntax::lexer;
use crate::base::budget::statement as budget;
use crate::input::fuel::Fuel;

/// Also bounds the depth of a formula.
const LONGEST_SENTENCE: usize = 1200;

#[derive(Default)]
pub struct ProseReading {
    pub inventory: Inventory,
    pub facts: Vec<Fact>,
    /// The passages of which every word was understood.
    pub understood: BTreeSet<usize>,
}

/// `shown` are the values of a block that shows the layout, if there is one, and `used` its passages.
pub fn read(passages: &[Passage], shown: &[InputValue], used: &[usize]) -> ProseReading {
    let fuel = Fuel::new(budget::PROSE_BYTES);
    let is_wanted = |at: &usize| {
        let passage = &passages[*at];
        !used.contains(at) && (passage.heading == Heading::Legend || elsewhere::is_binding(passage))
    };
    let (about_input, others): (Vec<usize>, Vec<usize>) = (0..passages.len())
        .filter(is_wanted)
        .partition(|&at| passages[at].describes_input());
    let mut sentences: Vec<(usize, Vec<Atom>)> = Vec::new();
    for at in about_input.into_iter().chain(others) {
        let text = &passages[at].text;
        if text.len() <= LONGEST_SENTENCE && fuel.spend(text.len()).is_ok() {
            let parts = text
                .split(|c| c == '\n' && passages[at].is_block)
                .filter(|part| !part.is_empty());
            sentences.extend(parts.map(|part| {
                (
                    at,
                    vocabulary::folded(grammar::atoms(&lexer::lexemes(part, false))),
                )
            }));
        }
    }
    let stated = sentences
        .iter()
        .filter(|(at, _)| passages[*at].describes_input());
    let relations = stated
        .flat_map(|(_, atoms)| atoms)
        .flat_map(Atom::relations);
    let names = relations
        .flat_map(|relation| relation.parts())
        .filter_map(|part| part.base());
    let bounded: HashSet<String> = names.map(str::to_owned).collect();

    let mut reading = ProseReading::default();
    reading.inventory.values = shown.to_vec();
    reading.understood = sentences
        .iter()
        .map(|(at, _)| *at)
        .chain(used.iter().copied())
        .collect();
    for (at, atoms) in &sentences {
        let (passage, inventory) = (&passages[*at], &mut reading.inventory);
        let declared = inventory
            .values
            .last()
            .and_then(|value| passages.get(value.passage));
        let is_binding = elsewhere::is_binding(passage);
        inventory.passage = *at;
        let is_promise = is_binding && passage.heading != Heading::Input;
        let state = SentenceState {
            is_promise,
            ..SentenceState::default()
        };
        let has_room = inventory.values.len() <= budget::VALUES;
        let reader = SentenceReader {
            is_adjacent: declared.is_some_and(|declared| declared.paragraph == passage.paragraph),
            inventory,
            bounded: &bounded,
            may_declare: passage.heading == Heading::Input && shown.is_empty() && has_room,
            state,
        };
        let state = reader.read(atoms);
        if state.has_stray || passage.is_guessed {
            reading.understood.remove(at);
        }
        // The legend also speaks of what is not input, but a tree beside n-1 edges is the input's.
        let is_firm = |fact: &Fact| {
            is_binding || !state.has_stray || fact.claim == Claim::Edges(EdgeRule::Tree)
        };
        let weighed = |fact: Fact| Fact {
            is_weak: fact.is_weak && is_binding || !is_firm(&fact),
            ..fact
        };
        reading
            .facts
            .extend(state.facts.iter().cloned().map(weighed));
    }
    reading.inventory.finish();
    reading
}
