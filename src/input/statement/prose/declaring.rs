//! The phrases of a sentence that mention lines and declare values.

use super::phrases::Sense;
use super::reader::{PhraseInContext, SentenceReader};
use super::vocabulary::is_counter;
use super::{letters, predicates};
use crate::input::statement::layout::ValueSort;
use crate::input::statement::syntax::formula::{Formula, Operation, ValueId};
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::lexer::is_among;

impl SentenceReader<'_> {
    pub(super) fn lead(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let (phrase, next) = (&place.phrase, place.next_word());
        let has_verb =
            is_among(next, "contains is begin follow there you") || phrase.says("follow");
        let is_announced =
            is_among(place.last_word(), "follow by") || self.inventory.has_placeholder();
        let is_lead = has_verb && is_among(place.last_word(), ", ; : the and then which where ) —");
        if self.state.in_meaning
            && sense != Sense::Verb
            && !is_lead
            && !(sense == Sense::Lines && is_announced)
        {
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
                let is_led = matches!(
                    self.state.previous,
                    Some(Sense::Line | Sense::Lines | Sense::Each)
                );
                if !(self.state.is_led && (is_led || phrase.says("follow/there/you"))) {
                    return false;
                }
                if self.inventory.is_at_line {
                    self.inventory.hold_place();
                }
            }
            (Sense::Each, _) => {
                let is_line = self.inventory.has_placeholder()
                    || self.inventory.is_in_repeat()
                    || self.state.is_led;
                if !is_line
                    || (!self.inventory.has_placeholder()
                        && phrase.says("character/letter/number/integer/element"))
                {
                    return false;
                }
                self.state.subject = self.latest();
            }
            (_, None | Some(Formula::Whole(1))) => {
                if phrase.atoms.iter().any(|atom| atom.word() == "lines") && !phrase.has("<later>")
                {
                    return false;
                }
                if self.state.has_declared && !has_verb && self.state.previous != Some(Sense::Verb)
                {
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

    /// Whether a value may be declared here, though its name is known.
    fn expects_value(&self) -> bool {
        let is_announced = matches!(
            self.state.previous,
            Some(Sense::Verb | Sense::Line | Sense::Lines)
        );
        !self.state.in_meaning && (is_announced || !self.state.has_declared)
    }

    pub(super) fn declaration(&mut self, place: &PhraseInContext<'_>) -> bool {
        let (phrase, names, noun) = (&place.phrase, place.names(), place.noun());
        let count = phrase.terms("<count>").pop();
        let is_new = names
            .first()
            .is_some_and(|name| !self.inventory.knows(name) && !is_counter(name));
        let is_listed = is_among(place.last_word(), "and , then ;") && (count.is_some() || is_new);
        let fills_line = self.inventory.has_placeholder() && (is_new || count.is_some());
        let awaits_name = self.state.has_declared
            && count.is_none()
            && self.inventory.latest().is_some_and(|run| {
                run.ids
                    .iter()
                    .any(|&id| self.inventory.values[id].name.is_none())
                    && !run.is_placeholder
            });
        let is_bounded = names
            .first()
            .and_then(Formula::base)
            .is_some_and(|name| self.bounded.contains(name));
        let is_further =
            is_listed && !awaits_name && (!self.state.in_meaning || (is_new && is_bounded));
        if !(self.expects_value() || fills_line || is_further) {
            return false;
        }
        let sort = if noun.starts_with("string") || noun.starts_with("word") {
            ValueSort::Text
        } else {
            ValueSort::Number
        };
        let sort = if noun.is_empty() || noun.starts_with("element") {
            ValueSort::Unknown
        } else {
            sort
        };
        let is_plural = noun.ends_with('s') || phrase.has("<series>");
        self.declare(
            count,
            1 + usize::from(phrase.has("<pair>")),
            sort,
            is_plural,
            &names,
        );
        self.state.has_stray |= phrase.says("real/decimal");
        self.state.adjectives = phrase.atoms.to_vec();
        self.state
            .facts
            .extend(predicates::qualities(phrase.atoms, &self.state.subject));
        true
    }

    fn declare(
        &mut self,
        count: Option<Formula>,
        width: usize,
        sort: ValueSort,
        is_plural: bool,
        names: &[Formula],
    ) {
        self.state.has_stray |= self.state.is_qualifying;
        if let Some(word) = self.state.kind.take() {
            self.inventory.kind(word);
        }
        self.inventory.declare(count, width, sort, is_plural);
        self.state.subject = self.latest();
        for (index, name) in names.iter().enumerate() {
            let is_array = self
                .inventory
                .latest()
                .is_some_and(|run| run.count.is_some());
            let is_said =
                |earlier: &Formula| earlier == name || (is_array && earlier.base() == name.base());
            if !names[..index].iter().any(is_said)
                && self.inventory.name(name).is_none()
                && is_plural
            {
                self.state
                    .subject
                    .extend(self.inventory.add(name, false).map(Formula::Value));
            }
        }
        let is_kept = |id: ValueId| {
            self.inventory.values[id].name.is_some() || self.latest().contains(&Formula::Value(id))
        };
        self.state.subject = self
            .state
            .subject
            .iter()
            .filter(|v| v.value().is_some_and(is_kept))
            .cloned()
            .collect();
        (
            self.state.has_declared,
            self.state.in_meaning,
            self.state.is_open,
        ) = (true, false, false);
    }

    /// Names with no noun before them. Tells whether any was new.
    pub(super) fn declared_names(&mut self, place: &PhraseInContext<'_>) -> bool {
        let is_expected =
            self.expects_value() && (self.inventory.has_placeholder() || self.state.kind.is_some());
        if is_expected && !place.names().iter().any(is_counter) && place.next_word() != "lines" {
            self.declare(
                None,
                1,
                ValueSort::Unknown,
                place.names().len() > 1,
                &place.names(),
            );
            return true;
        }
        let mut added = Vec::new();
        for name in place
            .names()
            .iter()
            .filter(|name| !is_counter(name) && name.base().is_some())
        {
            let is_bounded = name.base().is_some_and(|name| self.bounded.contains(name));
            let is_announced = !self.state.in_meaning
                || is_among(place.last_word(), "— :")
                || place.before.last().is_some_and(|a| a.word() == "test");
            if self.inventory.knows(name)
                || !(is_bounded || is_announced || !name.subscripts().is_empty())
            {
                continue;
            }
            let is_listed = !self.state.in_meaning || !added.is_empty();
            let is_bounded_here = place.next_word() == "("
                && place
                    .after
                    .get(1)
                    .is_some_and(|a| !a.relations().is_empty());
            let named = self.inventory.name(name);
            let may_add = named.is_none()
                && (self.state.has_declared || !added.is_empty())
                && (is_listed || is_bounded_here);
            let new = may_add
                .then(|| self.inventory.add(name, !is_listed))
                .flatten()
                .map(Formula::Value);
            self.state.facts.extend(new.iter().flat_map(|new| {
                predicates::qualities(&self.state.adjectives, std::slice::from_ref(new))
            }));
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
    pub(super) fn kind(&mut self, sense: Sense, place: &PhraseInContext<'_>) -> bool {
        let atoms = place.phrase.atoms;
        if !self.inventory.is_in_repeat() {
            return false;
        }
        if sense == Sense::KindCondition {
            let stated = atoms[1]
                .relations()
                .first()
                .filter(|r| r.sign == '=')
                .map(|r| r.right.clone());
            let word = stated
                .or(place.phrase.terms("<limit>").pop())
                .and_then(|word| word.constant());
            self.state.kind = word.map(|word| word.to_string());
            (self.state.is_led, self.state.has_declared) = (true, false);
            return false;
        }
        let mut names: Vec<Formula> = atoms
            .iter()
            .filter_map(Atom::term)
            .flat_map(Formula::members)
            .cloned()
            .collect();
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
        self.state.subject = names
            .iter()
            .filter_map(|name| self.inventory.add(name, false))
            .map(Formula::Value)
            .collect();
        (
            self.state.is_led,
            self.state.has_declared,
            self.state.in_meaning,
        ) = (true, true, true);
        true
    }

    /// "`n` lowercase letters" declares them, unless they make up a string that is declared.
    /// Tells whether the phrase is about letters.
    pub(super) fn letters(&mut self, place: &PhraseInContext<'_>) -> bool {
        let phrase = &place.phrase;
        let count = phrase.terms("<count>").pop();
        let is_telling = phrase.has("<class>")
            || phrase
                .atoms
                .iter()
                .any(|atom| matches!(atom, Atom::Literal(_)));
        if !is_telling && (count.is_some() || letters::options(phrase).len() < 2) {
            return false;
        }
        let is_expected =
            self.inventory.has_placeholder() && (count.is_some() || !self.state.in_meaning);
        let is_listed = is_among(place.last_word(), "and by") && !place.names().is_empty();
        if !(self.state.is_led && (is_expected || is_listed)) {
            return place.names().iter().all(|name| self.inventory.knows(name));
        }
        let is_one = count.is_none()
            && phrase
                .atoms
                .iter()
                .any(|atom| is_among(atom.word(), "letter character digit"));
        let sort = if count.is_some() || is_one {
            ValueSort::Character
        } else {
            ValueSort::Text
        };
        self.declare(count, 1, sort, false, &place.names());
        true
    }

    /// "`n` integers (`1 ≤ a_i ≤ 9`)" names them `a`.
    pub(super) fn name_by_bounds(&mut self, chain: &Atom) {
        let is_alias = |name: &Formula| {
            self.state
                .facts
                .iter()
                .any(|fact| fact.terms.contains(name))
        };
        let parts = chain
            .relations()
            .iter()
            .flat_map(|relation| relation.parts());
        let names: Vec<&Formula> = parts
            .filter(|p| p.base().is_some() && !is_counter(p) && !is_alias(p))
            .collect();
        for name in names {
            let is_text = self
                .inventory
                .values
                .last()
                .is_some_and(|value| value.sort == ValueSort::Text);
            let is_measured = chain
                .relations()
                .iter()
                .any(|r| r.parts().contains(&&Operation::Bars.on(name.clone())));
            if !self.inventory.knows(name)
                && (is_measured || !is_text)
                && self.inventory.name(name).is_none()
            {
                let is_run_on = self.state.has_declared
                    && self.inventory.latest().is_some_and(|run| run.is_doubtful);
                if is_run_on {
                    self.inventory.add(name, true);
                }
            }
        }
    }
}
