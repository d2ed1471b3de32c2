//! Reads one sentence, phrase by phrase, and notices each word that no phrase explains.

use super::phrases::{Sense, phrases};
use super::reader::{PhraseInContext, SentenceReader, SentenceState};
use super::vocabulary::{is_counter, is_restrictive};
use crate::input::statement::syntax::formula::{Formula, Operation};
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::lexer::is_among;

impl SentenceReader<'_> {
    pub fn read(mut self, atoms: &[Atom]) -> SentenceState {
        let has = |word| atoms.iter().any(|atom| atom.word() == word);
        let opens_with = |words| {
            atoms
                .first()
                .is_some_and(|atom| is_among(atom.word(), words))
        };
        self.state.is_led = self.may_declare
            && (has("follow")
                || opens_with("then next finally")
                || (opens_with("there") && has("line")));
        let mut at = 0;
        while at < atoms.len() {
            let matches = phrases()
                .iter()
                .filter_map(|(sense, p)| Some((*sense, p.longest(&atoms[at..])?)));
            let mut matches: Vec<_> = matches.collect();
            matches.sort_by_key(|(sense, phrase)| {
                (
                    usize::MAX - phrase.atoms.len(),
                    *sense == Sense::Filler && phrase.atoms.len() < 3,
                )
            });
            let taken = matches.into_iter().find_map(|(sense, phrase)| {
                let end = at + phrase.atoms.len();
                let place = PhraseInContext {
                    phrase,
                    before: &atoms[..at],
                    after: &atoms[end..],
                };
                self.apply(sense, &place).then_some((sense, end))
            });
            match taken {
                Some((Sense::Filler | Sense::Index, _)) => {}
                Some((sense, _)) => self.state.previous = Some(sense),
                None => self.pass_over(&atoms[at]),
            }
            at = taken.map_or(at + 1, |(_, end)| end);
        }
        self.finish(atoms)
    }

    fn finish(mut self, atoms: &[Atom]) -> SentenceState {
        self.inventory.end_sentence();
        let counts_tests =
            atoms.iter().any(|atom| atom.word() == "test") && self.inventory.cues.len() <= 2;
        if self.state.has_declared && counts_tests {
            self.inventory.group("test");
        }
        let state = &mut self.state;
        state.has_stray |= state.is_open;
        for fact in &mut state.facts {
            fact.passage = self.inventory.passage;
            for term in fact.terms.iter_mut().filter(|_| state.is_over_tests) {
                if let Formula::Apply(operation @ Operation::Sum, _) = term {
                    *operation = Operation::SumOverTests;
                }
            }
        }
        self.state
    }

    fn pass_over(&mut self, atom: &Atom) {
        let state = &mut self.state;
        let describes_line = state.is_led && self.inventory.has_placeholder();
        state.has_stray |=
            !(state.in_meaning || describes_line) || state.is_promise || is_restrictive(atom);
        // "n is the sum of two squares" has the form of "n is the number of lamps".
        state.has_stray |= !state.is_led
            && is_among(
                atom.word(),
                "sum product square largest smallest maximum minimum",
            );
        state.is_qualifying = !state.in_meaning || state.is_qualifying;
        state.is_conditional |= is_among(atom.word(), "if or otherwise when not unless except");
        state.in_meaning |= state.is_led;
        state.previous = None;
    }

    /// Tells whether the phrase can have this sense here.
    fn apply(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        self.state.is_qualifying &= !is_among(place.last_word(), "of , : — in")
            && !is_among(phrase.atoms[0].word(), "of , : —");
        match sense {
            Sense::Filler => {}
            Sense::Index => {
                let mut parts = phrase
                    .atoms
                    .iter()
                    .flat_map(Atom::relations)
                    .flat_map(|r| r.parts());
                return !parts.any(|part| is_counter(part) && self.inventory.knows(part));
            }
            Sense::Quality
                if !phrase.has("<quality>") && !is_among(place.last_word(), "is all both") =>
            {
                return false;
            }
            Sense::Promise => {
                (
                    self.state.is_promise,
                    self.state.in_meaning,
                    self.state.is_led,
                ) = (true, false, false)
            }
            Sense::Meaning => return self.meaning(place),
            Sense::OverTests => self.state.is_over_tests = true,
            Sense::Tests | Sense::Lines | Sense::Line | Sense::Each | Sense::Verb => {
                return self.may_declare && !self.state.is_promise && self.lead(sense, place);
            }
            Sense::Declaration => return self.state.is_led && self.declaration(place),
            Sense::Kind | Sense::KindCondition => {
                return self.may_declare && self.kind(sense, place);
            }
            Sense::Names if self.state.is_led && self.declared_names(place) => {}
            Sense::Names | Sense::Element | Sense::Things | Sense::Length | Sense::Sum => {
                return self.subject(sense, place);
            }
            _ => return self.predicate(sense, place),
        }
        true
    }

    fn meaning(&mut self, place: &PhraseInContext<'_>) -> bool {
        let state = &mut self.state;
        let continues = is_among(
            place.next_word(),
            "sum total length graph edges first second next",
        ) && !state.has_declared;
        if place.phrase.says("the") && (continues || state.is_promise) {
            return true;
        }
        if state.is_promise
            || !(state.is_led
                || state.in_meaning
                || state.is_open
                || state.previous == Some(Sense::Relations))
        {
            return false;
        }
        (state.in_meaning, state.is_open) = (true, false);
        true
    }
}
