//! Keeps the facts that a format can say and the samples bear out, and notes the passages of the rest.

use std::collections::BTreeSet;

use super::fact::{Arrangement, Claim, EdgeRule, Fact};
use super::layout::{InputLayout, ValueSort};
use super::resolve::{self, NameResolver};
use super::syntax::formula::Formula::{self, Position, Value};
use super::syntax::formula::{Operation, Relation, ValueId};
use super::writer::field::GuessedPart;
use super::writer::{self, WrittenFormat, guess};
use crate::base::budget::statement as budget;
use crate::input::format::Format;
use crate::input::fuel::Fuel;

pub struct SettledFormat {
    pub text: String,
    pub layout: InputLayout,
    pub facts: Vec<Fact>,
    /// The passages with a fact that the format does not enforce.
    pub unenforced: BTreeSet<usize>,
    /// Of those, the ones with a weak bound that the samples keep to, and the format does not.
    pub plausible: BTreeSet<usize>,
    /// The passages that the format leans on, or falls short of, without being sure.
    pub doubts: BTreeSet<usize>,
    /// A value whose upper bound is only a guess, and its name.
    pub unbounded: Option<(ValueId, String)>,
}

/// `None` if no format with this layout accepts the samples.
pub fn settle(
    mut layout: InputLayout,
    stated: &[Fact],
    samples: &[&str],
    is_directed: bool,
) -> Option<SettledFormat> {
    let (stated, excess) = stated.split_at(stated.len().min(budget::FACTS));
    let mut stated = stated.to_vec();
    for (id, value) in layout.placed() {
        let length = value.length.clone().filter(|_| value.is_text());
        let fact = |length| {
            Fact::comparing(
                Operation::LengthOf.on(Value(id)),
                '=',
                length,
                value.passage,
            )
        };
        stated.extend(length.map(fact));
    }
    resolve::find_strings(&mut layout, &stated);
    for id in 0..layout.values.len() {
        if layout.values[id].sort == ValueSort::Unknown
            && layout.values[id].name.is_none()
            && guess::is_digit_string(&layout, id)
        {
            layout.values[id].sort = ValueSort::Text;
        }
    }
    // Bounds come first, since a graph or a permutation builds on them.
    stated.sort_by_key(|fact| (fact.is_weak, fact.relations().is_empty()));
    let resolver = NameResolver::new(&layout, &stated);
    let mut trial = FormatTrial {
        layout: &layout,
        samples,
        is_directed,
        facts: Vec::new(),
        fuel: Fuel::new(budget::TRIAL_BYTES),
    };
    let (mut unenforced, mut doubts) = (
        BTreeSet::from_iter(excess.iter().map(|fact| fact.passage)),
        BTreeSet::from_iter(layout.doubts.iter().copied()),
    );
    let (mut groups, mut plausible) = (Vec::new(), BTreeSet::new());
    for fact in &stated {
        let resolved = resolver.resolve(fact);
        unenforced.extend(
            resolved
                .as_ref()
                .is_none_or(|resolved| resolved.is_doubtful)
                .then_some(fact.passage),
        );
        groups.extend(resolved.map(|resolved| (fact, resolved.facts)));
    }
    let firm: Vec<Fact> = groups
        .iter()
        .filter(|(fact, _)| !fact.is_weak)
        .flat_map(|(_, facts)| facts.clone())
        .collect();
    let all_firm = trial.adopt(&firm, None);
    let is_settled = all_firm.is_some();
    let mut written = all_firm.or_else(|| trial.adopt(&[], None))?;
    for (fact, facts) in groups
        .iter()
        .filter(|(fact, _)| fact.is_weak || !is_settled)
    {
        match trial.adopt(facts, fact.is_weak.then_some(&written)) {
            Some(better) => {
                written = better;
                doubts.extend(fact.is_weak.then_some(fact.passage));
            }
            None => {
                unenforced.insert(fact.passage);
                let is_stricter = |other: WrittenFormat| other.lines != written.lines;
                if fact.is_weak
                    && !fact.relations().is_empty()
                    && trial.tried(facts).is_some_and(is_stricter)
                {
                    plausible.insert(fact.passage);
                }
            }
        }
    }
    let mut guessed: Vec<ValueId> = written.guesses.iter().map(|&(id, _)| id).collect();
    for hunch in guess::hunches(&layout)
        .iter()
        .filter_map(|hunch| resolver.resolve(hunch))
    {
        let tree = hunch
            .facts
            .last()
            .filter(|fact| fact.claim == Claim::Edges(EdgeRule::Tree));
        if tree.is_some() && has(&trial.facts, Arrangement::Tree) {
            continue;
        }
        if let Some(better) = trial.adopt(&hunch.facts, tree.is_none().then_some(&written)) {
            written = better;
            guessed.extend(
                tree.iter()
                    .flat_map(|tree| &tree.terms)
                    .filter_map(Formula::value),
            );
        }
    }
    let unbounded = written
        .guesses
        .iter()
        .find(|(_, part)| *part == GuessedPart::UpperBound);
    let unbounded = unbounded.map(|&(id, _)| (id, written.names[id].clone()));
    doubts.extend(guessed.iter().map(|&id| layout.values[id].passage));
    let is_missing = |fact: &&Fact| matches!(fact.claim, Claim::Mentions(structure) if !has(&trial.facts, structure));
    unenforced.extend(
        trial
            .facts
            .iter()
            .filter(is_missing)
            .map(|fact| fact.passage),
    );
    let (text, facts) = (written.text(&guessed), trial.facts);
    // Programs get the format's own line breaks, so those must be the samples'.
    let format = Format::parse(&text).ok()?;
    let widths = |text: &str| {
        text.trim_end()
            .lines()
            .map(|line| line.split_whitespace().count())
            .collect::<Vec<_>>()
    };
    if samples.iter().any(|sample| {
        format
            .read(sample)
            .is_ok_and(|plain| widths(&plain) != widths(sample))
    }) {
        doubts.extend(layout.placed().last().map(|(_, value)| value.passage));
    }
    Some(SettledFormat {
        text,
        layout,
        facts,
        unenforced,
        plausible,
        doubts,
        unbounded,
    })
}

/// Whether the facts enforce such a structure.
pub fn has(facts: &[Fact], structure: Arrangement) -> bool {
    facts.iter().any(|fact| match structure {
        Arrangement::Permutation => fact.claim == Claim::Distinct,
        // A parent that comes before its child also makes a tree.
        Arrangement::Tree => {
            let is_earlier = |r: &Relation| r.sign != '≠' && r.right.parts().contains(&&Position);
            fact.claim == Claim::Edges(EdgeRule::Tree) || fact.relations().iter().any(is_earlier)
        }
    })
}

struct FormatTrial<'a> {
    layout: &'a InputLayout,
    samples: &'a [&'a str],
    is_directed: bool,
    facts: Vec<Fact>,
    fuel: Fuel,
}

impl FormatTrial<'_> {
    /// Adds facts if the samples allow them, and if they leave fewer guesses than `rival` has.
    fn adopt(&mut self, more: &[Fact], rival: Option<&WrittenFormat>) -> Option<WrittenFormat> {
        let is_guessed =
            |id| rival.is_none_or(|rival| rival.guesses.iter().any(|guess| guess.0 == id));
        if rival.is_some()
            && !more
                .iter()
                .flat_map(|fact| &fact.terms)
                .flat_map(Formula::values)
                .any(is_guessed)
        {
            return None;
        }
        let written = self
            .tried(more)
            .filter(|new| rival.is_none_or(|rival| new.guesses.len() < rival.guesses.len()))?;
        self.facts.extend_from_slice(more);
        Some(written)
    }

    /// The format with these facts too, if it accepts the samples.
    fn tried(&self, more: &[Fact]) -> Option<WrittenFormat> {
        let facts = [&self.facts[..], more].concat();
        self.fuel
            .spend(facts.len() * self.layout.values.len() * budget::FACT_COST)
            .ok()?;
        let written = writer::write(self.layout, &facts, self.is_directed)?;
        let format = Format::parse(&written.text(&[])).ok()?;
        let accepts =
            |sample: &&str| self.fuel.spend(sample.len()).is_ok() && format.read(sample).is_ok();
        self.samples.iter().all(accepts).then_some(written)
    }
}
