//! Reads one sentence, phrase by phrase, and notices each word that no phrase explains.

use std::collections::HashSet;

use super::inventory::Inventory;
use super::phrases::{Sense, phrases};
use super::vocabulary::{is_counter, is_restrictive};
use super::{letters, predicates};
use crate::input::statement::fact::{Claim, EdgeRule, Fact};
use crate::input::statement::layout::ValueSort;
use crate::input::statement::syntax::formula::{Formula, Operation, ValueId};
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::lexer::is_among;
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
    subject: Vec<Formula>,
    /// The subject still awaits its predicate.
    is_open: bool,
    /// It has mentioned a line, so it may declare values.
    is_led: bool,
    has_declared: bool,
    /// It is saying what a value means.
    in_meaning: bool,
    is_conditional: bool,
    /// The latest words may qualify the next value, as in "a lucky number".
    is_qualifying: bool,
    is_over_tests: bool,
    kind: Option<String>,
    adjectives: Vec<Atom>,
    previous: Option<Sense>,
}

/// A phrase, with the atoms on either side of it.
struct PhraseInContext<'a> {
    phrase: PhraseMatch<'a>,
    before: &'a [Atom],
    after: &'a [Atom],
}

impl PhraseInContext<'_> {
    fn last_word(&self) -> &str {
        self.before.last().map_or("", Atom::word)
    }

    fn next_word(&self) -> &str {
        self.after.first().map_or("", Atom::word)
    }

    fn names(&self) -> Vec<Formula> {
        self.phrase.terms("<name>").iter().flat_map(Formula::members).cloned().collect()
    }

    fn noun(&self) -> &str {
        self.phrase.all("<noun>").first().and_then(|noun| noun.last()).map_or("", Atom::word)
    }
}

impl SentenceReader<'_> {
    pub fn read(mut self, atoms: &[Atom]) -> SentenceState {
        let has = |word| atoms.iter().any(|atom| atom.word() == word);
        let opens_with = |words| atoms.first().is_some_and(|atom| is_among(atom.word(), words));
        self.state.is_led = self.may_declare && (has("follow") || opens_with("then next finally") || (opens_with("there") && has("line")));
        let mut at = 0;
        while at < atoms.len() {
            let matches = phrases().iter().filter_map(|(sense, p)| Some((*sense, p.longest(&atoms[at..])?)));
            let mut matches: Vec<_> = matches.collect();
            matches.sort_by_key(|(sense, phrase)| (usize::MAX - phrase.atoms.len(), *sense == Sense::Filler && phrase.atoms.len() < 3));
            let taken = matches.into_iter().find_map(|(sense, phrase)| {
                let end = at + phrase.atoms.len();
                let place = PhraseInContext { phrase, before: &atoms[..at], after: &atoms[end..] };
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
        let counts_tests = atoms.iter().any(|atom| atom.word() == "test") && self.inventory.cues.len() <= 2;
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
        state.has_stray |= !(state.in_meaning || describes_line) || state.is_promise || is_restrictive(atom);
        state.is_qualifying = !state.in_meaning || state.is_qualifying;
        state.is_conditional |= is_among(atom.word(), "if or otherwise when not unless except");
        state.in_meaning |= state.is_led;
        state.previous = None;
    }

    /// Tells whether the phrase can have this sense here.
    fn apply(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        self.state.is_qualifying &= !is_among(place.last_word(), "of , : — in") && !is_among(phrase.atoms[0].word(), "of , : —");
        match sense {
            Sense::Filler => {}
            Sense::Index => {
                let mut parts = phrase.atoms.iter().flat_map(Atom::relations).flat_map(|r| r.parts());
                return !parts.any(|part| is_counter(part) && self.inventory.knows(part));
            }
            Sense::Quality if !phrase.has("<quality>") && !is_among(place.last_word(), "is all both") => return false,
            Sense::Promise => (self.state.is_promise, self.state.in_meaning, self.state.is_led) = (true, false, false),
            Sense::Meaning => return self.meaning(place),
            Sense::OverTests => self.state.is_over_tests = true,
            Sense::Tests | Sense::Lines | Sense::Line | Sense::Each | Sense::Verb => {
                return self.may_declare && !self.state.is_promise && self.lead(sense, place);
            }
            Sense::Declaration => return self.state.is_led && self.declaration(place),
            Sense::Kind | Sense::KindCondition => return self.may_declare && self.kind(sense, place),
            Sense::Names if self.state.is_led && self.declared_names(place) => {}
            Sense::Names | Sense::Element | Sense::Things | Sense::Length | Sense::Sum => return self.subject(sense, place),
            _ => return self.predicate(sense, place),
        }
        true
    }

    fn meaning(&mut self, place: &PhraseInContext<'_>) -> bool {
        let state = &mut self.state;
        let continues = is_among(place.next_word(), "sum total length graph edges first second next") && !state.has_declared;
        if place.phrase.says("the") && (continues || state.is_promise) {
            return true;
        }
        if state.is_promise || !(state.is_led || state.in_meaning || state.is_open || state.previous == Some(Sense::Relations)) {
            return false;
        }
        (state.in_meaning, state.is_open) = (true, false);
        true
    }

    fn lead(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let (phrase, next) = (&place.phrase, place.next_word());
        let has_verb = is_among(next, "contains is begin follow there you") || phrase.says("follow");
        let is_announced = is_among(place.last_word(), "follow by") || self.inventory.has_placeholder();
        let is_lead = has_verb && is_among(place.last_word(), ", ; : the and then which where ) —");
        if self.state.in_meaning && sense != Sense::Verb && !is_lead && !(sense == Sense::Lines && is_announced) {
            return false;
        }
        if phrase.has("<tests>") || (sense == Sense::Line && phrase.says("query")) {
            self.inventory.group("test");
        } else if let (Some(group), Sense::Line) = (phrase.all("<group>").first(), sense) {
            self.inventory.group(group[group.len() - 1].word());
        }
        match (sense, phrase.terms("<count>").pop()) {
            (Sense::Tests, _) => return true,
            (Sense::Verb, _) => {
                let is_led = matches!(self.state.previous, Some(Sense::Line | Sense::Lines | Sense::Each));
                if !(self.state.is_led && (is_led || phrase.says("follow/there/you"))) {
                    return false;
                }
                if self.inventory.is_at_line {
                    self.inventory.hold_place();
                }
            }
            (Sense::Each, _) => {
                let is_line = self.inventory.has_placeholder() || self.inventory.is_in_repeat() || self.state.is_led;
                if !is_line || (!self.inventory.has_placeholder() && phrase.says("character/letter/number/integer/element")) {
                    return false;
                }
                self.state.subject = self.latest();
            }
            (_, None | Some(Formula::Whole(1))) => {
                if phrase.atoms.iter().any(|atom| atom.word() == "lines") && !phrase.has("<later>") {
                    return false;
                }
                if self.state.has_declared && !has_verb && self.state.previous != Some(Sense::Verb) {
                    return true;
                }
                self.inventory.line(phrase.has("<later>"));
            }
            (_, Some(count)) => {
                if !phrase.says("line/row") && phrase.says("integer/number/string/character/word") {
                    return false;
                }
                self.inventory.repeat(count);
                self.state.subject = self.latest();
            }
        }
        self.state.has_stray |= self.state.is_open;
        (self.state.is_led, self.state.in_meaning, self.state.is_open) = (true, false, false);
        true
    }

    fn latest(&self) -> Vec<Formula> {
        let ids = self.inventory.latest().map_or(&[][..], |run| &run.ids);
        ids.iter().map(|&id| Formula::Value(id)).collect()
    }

    /// Whether a value may be declared here, though its name is known.
    fn expects_value(&self) -> bool {
        let is_announced = matches!(self.state.previous, Some(Sense::Verb | Sense::Line | Sense::Lines));
        !self.state.in_meaning && (is_announced || !self.state.has_declared)
    }

    fn declaration(&mut self, place: &PhraseInContext<'_>) -> bool {
        let (phrase, names, noun) = (&place.phrase, place.names(), place.noun());
        let count = phrase.terms("<count>").pop();
        let is_new = names.first().is_some_and(|name| !self.inventory.knows(name) && !is_counter(name));
        let is_listed = is_among(place.last_word(), "and , then ;") && (count.is_some() || is_new);
        let fills_line = self.inventory.has_placeholder() && (is_new || count.is_some());
        let awaits_name = self.state.has_declared && count.is_none() && self.inventory.latest().is_some_and(|run| {
            run.ids.iter().any(|&id| self.inventory.values[id].name.is_none()) && !run.is_placeholder
        });
        let is_bounded = names.first().and_then(Formula::base).is_some_and(|name| self.bounded.contains(name));
        let is_further = is_listed && !awaits_name && (!self.state.in_meaning || (is_new && is_bounded));
        if !(self.expects_value() || fills_line || is_further) {
            return false;
        }
        let sort = if noun.starts_with("string") || noun.starts_with("word") { ValueSort::Text } else { ValueSort::Number };
        let sort = if noun.is_empty() || noun.starts_with("element") { ValueSort::Unknown } else { sort };
        let is_plural = noun.ends_with('s') || phrase.has("<series>");
        self.declare(count, 1 + usize::from(phrase.has("<pair>")), sort, is_plural, &names);
        self.state.has_stray |= phrase.says("real/decimal");
        self.state.adjectives = phrase.atoms.to_vec();
        self.state.facts.extend(predicates::qualities(phrase.atoms, &self.state.subject));
        true
    }

    fn declare(&mut self, count: Option<Formula>, width: usize, sort: ValueSort, is_plural: bool, names: &[Formula]) {
        self.state.has_stray |= self.state.is_qualifying;
        if let Some(word) = self.state.kind.take() {
            self.inventory.kind(word);
        }
        self.inventory.declare(count, width, sort, is_plural);
        self.state.subject = self.latest();
        for (index, name) in names.iter().enumerate() {
            let is_array = self.inventory.latest().is_some_and(|run| run.count.is_some());
            let is_said = |earlier: &Formula| earlier == name || (is_array && earlier.base() == name.base());
            if !names[..index].iter().any(is_said) && self.inventory.name(name).is_none() && is_plural {
                self.state.subject.extend(self.inventory.add(name, false).map(Formula::Value));
            }
        }
        let is_kept = |id: ValueId| self.inventory.values[id].name.is_some() || self.latest().contains(&Formula::Value(id));
        self.state.subject = self.state.subject.iter().filter(|v| v.value().is_some_and(is_kept)).cloned().collect();
        (self.state.has_declared, self.state.in_meaning, self.state.is_open) = (true, false, false);
    }

    /// Names with no noun before them. Tells whether any was new.
    fn declared_names(&mut self, place: &PhraseInContext<'_>) -> bool {
        let is_expected = self.expects_value() && (self.inventory.has_placeholder() || self.state.kind.is_some());
        if is_expected && !place.names().iter().any(is_counter) && place.next_word() != "lines" {
            self.declare(None, 1, ValueSort::Unknown, place.names().len() > 1, &place.names());
            return true;
        }
        let mut added = Vec::new();
        for name in place.names().iter().filter(|name| !is_counter(name) && name.base().is_some()) {
            let is_bounded = name.base().is_some_and(|name| self.bounded.contains(name));
            let is_announced = !self.state.in_meaning || is_among(place.last_word(), "— :") || place.before.last().is_some_and(|a| a.word() == "test");
            if self.inventory.knows(name) || !(is_bounded || is_announced || !name.subscripts().is_empty()) {
                continue;
            }
            let is_listed = !self.state.in_meaning || !added.is_empty();
            let is_bounded_here = place.next_word() == "(" && place.after.get(1).is_some_and(|a| !a.relations().is_empty());
            let named = self.inventory.name(name);
            let may_add = named.is_none() && (self.state.has_declared || !added.is_empty()) && (is_listed || is_bounded_here);
            let new = may_add.then(|| self.inventory.add(name, !is_listed)).flatten().map(Formula::Value);
            self.state.facts.extend(new.iter().flat_map(|new| predicates::qualities(&self.state.adjectives, std::slice::from_ref(new))));
            added.extend(named.map(Formula::Value).or(new));
        }
        if added.is_empty() {
            return false;
        }
        self.state.has_stray |= self.state.is_qualifying;
        (self.state.subject, self.state.has_declared) = (added, true);
        true
    }

    /// `1 l r`, or "if t = 1".
    fn kind(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let atoms = place.phrase.atoms;
        if !self.inventory.is_in_repeat() {
            return false;
        }
        if sense == Sense::KindCondition {
            let stated = atoms[1].relations().first().filter(|r| r.sign == '=').map(|r| r.right.clone());
            let word = stated.or(place.phrase.terms("<limit>").pop()).and_then(|word| word.constant());
            self.state.kind = word.map(|word| word.to_string());
            (self.state.is_led, self.state.has_declared) = (true, false);
            return false;
        }
        let mut names: Vec<Formula> = atoms.iter().filter_map(Atom::term).flat_map(Formula::members).cloned().collect();
        let word = match (&atoms[0], names.first()) {
            (Atom::Literal(word), _) => word.clone(),
            (_, Some(Formula::Whole(0..=9))) => names.remove(0).constant().unwrap_or(0).to_string(),
            _ => return false,
        };
        let has_kinds = self.inventory.has_kinds();
        let is_item = place.before.is_empty() && (has_kinds || word.len() > 1 || !names.is_empty());
        let is_awaited = !names.is_empty() && (has_kinds || self.inventory.has_placeholder());
        let is_said = self.inventory.has_kind(&word);
        if !(is_item || is_awaited) || is_said || names.iter().any(|name| name.base().is_none()) {
            return false;
        }
        self.inventory.kind(word);
        self.state.subject = names.iter().filter_map(|name| self.inventory.add(name, false)).map(Formula::Value).collect();
        (self.state.is_led, self.state.has_declared, self.state.in_meaning) = (true, true, true);
        true
    }

    fn subject(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let is_sum = sense == Sense::Sum && place.last_word() == "the";
        if self.state.in_meaning && !is_sum && !(sense == Sense::Length && phrase.says("its/whose")) {
            return false;
        }
        let mut terms = [phrase.terms("<name>"), phrase.terms("<limit>")].concat();
        let is_of_text = phrase.says("length/string/word/line/character/letter");
        if terms.is_empty() {
            terms = self.implied(phrase, is_of_text);
        }
        if phrase.says("length") {
            terms = terms.into_iter().map(|term| Operation::LengthOf.on(term)).collect();
        }
        if sense == Sense::Sum {
            self.state.has_stray |= terms.len() > 1;
            terms = terms.into_iter().map(|term| Operation::Sum.on(term)).collect();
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
            let inner = |term: &Formula| term.parts().into_iter().find(|part| is_plain(part)).cloned();
            return self.state.subject.iter().filter_map(inner).collect();
        }
        let values = &self.inventory.values;
        let texts: Vec<Formula> = (0..values.len()).filter(|&id| values[id].is_text()).map(Formula::Value).collect();
        let is_plural = phrase.atoms.iter().any(|atom| is_among(atom.word(), "strings lengths words each both all"));
        if is_of_text && (texts.len() == 1 || (is_plural && !texts.is_empty())) {
            return texts;
        }
        let (latest, is_pair) = (self.latest(), phrase.says("point/pair/segment"));
        let is_clear = self.is_adjacent || self.state.has_declared || self.inventory.arrays() == 1;
        self.state.has_stray |= !is_clear || (is_pair && latest.len() != 2);
        if is_pair && !latest.is_empty() { vec![Formula::Apply(Operation::Tuple, latest)] } else { latest }
    }

    fn predicate(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let limits = phrase.terms("<limit>");
        let known = self.inventory.values.len();
        if sense == Sense::Letters && !self.letters(place) {
            return false;
        }
        if self.state.in_meaning {
            let is_telling = match sense {
                Sense::Between | Sense::Compares(_) => limits[0].is_fixed() && sense != Sense::Compares('='),
                Sense::Letters => phrase.has("<class>") && letters::claim(phrase).is_some() || letters::options(phrase).len() > 1,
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
        let Some(mut facts) = predicates::facts(sense, phrase, &self.state.subject, place.next_word()) else {
            return false;
        };
        // The count of letters that were declared just now is in the layout.
        if sense == Sense::Letters && self.inventory.values.len() > known {
            facts.retain(|fact| !matches!(fact.claim, Claim::Compares(_)));
        }
        let state = &mut self.state;
        let is_bracketed = matches!(sense, Sense::Relations | Sense::Either) && is_among(place.last_word(), "( , ; and") 
            || place.before.last().is_some_and(|atom| atom.term().is_some());
        let is_natural = is_bracketed || matches!(sense, Sense::Letters | Sense::Permutation | Sense::OfLength | Sense::Edges(EdgeRule::Tree));
        let is_unsure = (state.in_meaning && !is_natural) || (state.is_conditional && !is_bracketed) || place.next_word() == "if";
        let is_weak = is_unsure || (state.has_stray && !state.has_declared && !is_natural);
        state.has_stray |= is_unsure;
        state.facts.extend(facts.into_iter().map(|fact| Fact { is_weak, ..fact }));
        state.is_open &= matches!(sense, Sense::Relations | Sense::Either);
        if !matches!(sense, Sense::Relations | Sense::Edges(_)) {
            self.inventory.keep_placeholder();
        }
        true
    }

    /// "`n` lowercase letters" declares them, unless they make up a string that is declared.
    /// Tells whether the phrase is about letters.
    fn letters(&mut self, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let count = phrase.terms("<count>").pop();
        let is_telling = phrase.has("<class>") || phrase.atoms.iter().any(|atom| matches!(atom, Atom::Literal(_)));
        if !is_telling && (count.is_some() || letters::options(phrase).len() < 2) {
            return false;
        }
        let is_expected = self.inventory.has_placeholder() && (count.is_some() || !self.state.in_meaning);
        let is_listed = is_among(place.last_word(), "and by") && !place.names().is_empty();
        if !(self.state.is_led && (is_expected || is_listed)) {
            return place.names().iter().all(|name| self.inventory.knows(name));
        }
        let is_one = count.is_none() && phrase.atoms.iter().any(|atom| is_among(atom.word(), "letter character digit"));
        let sort = if count.is_some() || is_one { ValueSort::Character } else { ValueSort::Text };
        self.declare(count, 1, sort, false, &place.names());
        true
    }

    /// "`n` integers (`1 ≤ a_i ≤ 9`)" names them `a`.
    fn name_by_bounds(&mut self, chain: &Atom) {
        let is_alias = |name: &Formula| self.state.facts.iter().any(|fact| fact.terms.contains(name));
        let parts = chain.relations().iter().flat_map(|relation| relation.parts());
        let names: Vec<&Formula> = parts.filter(|p| p.base().is_some() && !is_counter(p) && !is_alias(p)).collect();
        for name in names {
            let is_text = self.inventory.values.last().is_some_and(|value| value.sort == ValueSort::Text);
            let is_measured = chain.relations().iter().any(|r| r.parts().contains(&&Operation::Bars.on(name.clone())));
            if !self.inventory.knows(name) && (is_measured || !is_text) && self.inventory.name(name).is_none() {
                let is_run_on = self.state.has_declared && self.inventory.latest().is_some_and(|run| run.is_doubtful);
                if is_run_on {
                    self.inventory.add(name, true);
                }
            }
        }
    }
}
