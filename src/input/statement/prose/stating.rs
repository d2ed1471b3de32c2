//! The phrases of a sentence that name a subject and say something of it.

use super::phrases::Sense;
use super::reader::{PhraseInContext, SentenceReader};
use super::{letters, predicates};
use crate::input::statement::fact::{Claim, EdgeRule, Fact};
use crate::input::statement::syntax::formula::{Formula, Operation};
use crate::input::statement::syntax::lexer::is_among;
use crate::input::statement::syntax::pattern::PhraseMatch;

impl SentenceReader<'_> {
    pub(super) fn subject(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let is_sum = sense == Sense::Sum && place.last_word() == "the";
        if self.state.in_meaning && !is_sum && !(sense == Sense::Length && phrase.says("its/whose"))
        {
            return false;
        }
        let mut terms = [phrase.terms("<name>"), phrase.terms("<limit>")].concat();
        let is_of_text = phrase.says("length/string/word/line/character/letter");
        if terms.is_empty() {
            terms = self.implied(phrase, is_of_text);
        }
        if phrase.says("length") {
            terms = terms
                .into_iter()
                .map(|term| Operation::LengthOf.on(term))
                .collect();
        }
        if sense == Sense::Sum {
            self.state.has_stray |= terms.len() > 1;
            terms = terms
                .into_iter()
                .map(|term| Operation::Sum.on(term))
                .collect();
        }
        if terms.is_empty() {
            return false;
        }
        let state = &mut self.state;
        if state.is_open && is_among(place.last_word(), "and , as the") {
            state.subject.extend(terms);
        } else {
            state.has_stray |= state.is_open && state.subject != terms;
            state.subject = terms;
        }
        state.is_open = sense != Sense::Element;
        state.in_meaning = sense == Sense::Element && self.may_declare && !state.is_promise;
        state.is_led |= state.in_meaning;
        state.has_declared |= state.in_meaning;
        true
    }

    /// What "the strings" or "the points" are, when no name is given.
    fn implied(&mut self, phrase: &PhraseMatch<'_>, is_of_text: bool) -> Vec<Formula> {
        let is_plain = |term: &Formula| term.base().is_some() || term.value().is_some();
        if !self.state.subject.is_empty() && (is_of_text || phrase.says("it/they/them")) {
            let inner = |term: &Formula| {
                term.parts()
                    .into_iter()
                    .find(|part| is_plain(part))
                    .cloned()
            };
            return self.state.subject.iter().filter_map(inner).collect();
        }
        let values = &self.inventory.values;
        let texts: Vec<Formula> = (0..values.len())
            .filter(|&id| values[id].is_text())
            .map(Formula::Value)
            .collect();
        let is_plural = phrase
            .atoms
            .iter()
            .any(|atom| is_among(atom.word(), "strings lengths words each both all"));
        if is_of_text && (texts.len() == 1 || (is_plural && !texts.is_empty())) {
            return texts;
        }
        let (latest, is_pair) = (self.latest(), phrase.says("point/pair/segment"));
        let is_clear = self.is_adjacent || self.state.has_declared || self.inventory.arrays() == 1;
        self.state.has_stray |= !is_clear || (is_pair && latest.len() != 2);
        if is_pair && !latest.is_empty() {
            vec![Formula::Apply(Operation::Tuple, latest)]
        } else {
            latest
        }
    }

    pub(super) fn predicate(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let limits = phrase.terms("<limit>");
        let known = self.inventory.values.len();
        if sense == Sense::Letters && !self.letters(place) {
            return false;
        }
        if self.state.in_meaning {
            let is_telling = match sense {
                Sense::Between | Sense::Compares(_) => {
                    limits[0].is_fixed() && sense != Sense::Compares('=')
                }
                Sense::Letters => {
                    phrase.has("<class>") && letters::claim(phrase).is_some()
                        || letters::options(phrase).len() > 1
                }
                Sense::Quality => phrase.has("<quality>"),
                _ => true,
            };
            if !is_telling {
                return false;
            }
        }
        if sense == Sense::OfLength && self.inventory.count_latest(&limits[0]) {
            return true;
        }
        if let (Sense::Permutation, Some(count)) = (sense, phrase.terms("<count>").pop()) {
            self.inventory.count_latest(&count);
        }
        if self.may_declare && sense == Sense::Relations {
            self.name_by_bounds(&phrase.atoms[0]);
        }
        let Some(mut facts) =
            predicates::facts(sense, phrase, &self.state.subject, place.next_word())
        else {
            return false;
        };
        // The count of letters that were declared just now is in the layout.
        if sense == Sense::Letters && self.inventory.values.len() > known {
            facts.retain(|fact| !matches!(fact.claim, Claim::Compares(_)));
        }
        let state = &mut self.state;
        let is_bracketed = matches!(sense, Sense::Relations | Sense::Either)
            && is_among(place.last_word(), "( , ; and")
            || place
                .before
                .last()
                .is_some_and(|atom| atom.term().is_some());
        let is_natural = is_bracketed
            || matches!(
                sense,
                Sense::Letters
                    | Sense::Permutation
                    | Sense::OfLength
                    | Sense::Edges(EdgeRule::Tree)
            );
        let is_unsure = (state.in_meaning && !is_natural)
            || (state.is_conditional && !is_bracketed)
            || place.has_condition_after();
        let is_weak = is_unsure || (state.has_stray && !state.has_declared && !is_natural);
        state.has_stray |= is_unsure;
        state
            .facts
            .extend(facts.into_iter().map(|fact| Fact { is_weak, ..fact }));
        state.is_open &= matches!(sense, Sense::Relations | Sense::Either);
        if !matches!(sense, Sense::Relations | Sense::Edges(_)) {
            self.inventory.keep_placeholder();
        }
        true
    }
}
