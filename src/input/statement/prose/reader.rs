//! What is known part of the way through a sentence.

use std::collections::HashSet;

use super::inventory::Inventory;
use super::phrases::Sense;
use super::vocabulary::is_index_range;
use crate::input::statement::fact::Fact;
use crate::input::statement::syntax::formula::Formula;
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::pattern::PhraseMatch;

pub struct SentenceReader<'a> {
    pub inventory: &'a mut Inventory,
    /// The names that some inequality bounds.
    pub bounded: &'a HashSet<String>,
    /// It is in an input section that gives the layout in prose.
    pub may_declare: bool,
    /// It follows the latest declaration directly, so "the numbers" are those.
    pub is_adjacent: bool,
    pub state: SentenceState,
}

#[derive(Default)]
pub struct SentenceState {
    pub facts: Vec<Fact>,
    /// Some of it was not understood.
    pub has_stray: bool,
    /// No free text may be passed over.
    pub is_promise: bool,
    pub subject: Vec<Formula>,
    /// The subject still awaits its predicate.
    pub is_open: bool,
    /// It has mentioned a line, so it may declare values.
    pub is_led: bool,
    pub has_declared: bool,
    /// It is saying what a value means.
    pub in_meaning: bool,
    pub is_conditional: bool,
    /// The latest words may qualify the next value, as in "a lucky number".
    pub is_qualifying: bool,
    pub is_over_tests: bool,
    pub kind: Option<String>,
    pub adjectives: Vec<Atom>,
    pub previous: Option<Sense>,
}

/// A phrase, with the atoms on either side of it.
pub struct PhraseInContext<'a> {
    pub phrase: PhraseMatch<'a>,
    pub before: &'a [Atom],
    pub after: &'a [Atom],
}

impl PhraseInContext<'_> {
    pub fn last_word(&self) -> &str {
        self.before.last().map_or("", Atom::word)
    }

    pub fn next_word(&self) -> &str {
        self.after.first().map_or("", Atom::word)
    }

    /// "If i ≠ j" is no condition on the input.
    pub fn has_condition_after(&self) -> bool {
        self.next_word() == "if" && !self.after.get(1).is_some_and(is_index_range)
    }

    pub fn names(&self) -> Vec<Formula> {
        self.phrase
            .terms("<name>")
            .iter()
            .flat_map(Formula::members)
            .cloned()
            .collect()
    }

    pub fn noun(&self) -> &str {
        self.phrase
            .all("<noun>")
            .first()
            .and_then(|noun| noun.last())
            .map_or("", Atom::word)
    }
}

impl SentenceReader<'_> {
    pub(super) fn latest(&self) -> Vec<Formula> {
        let ids = self.inventory.latest().map_or(&[][..], |run| &run.ids);
        ids.iter().map(|&id| Formula::Value(id)).collect()
    }
}
