//! What the legend and the output section say: guarantees, limits, and how answers are compared.

use std::time::Duration;

use super::page::{Heading, Passage};
use super::syntax::formula::Formula::{self, Apply, Decimal, Whole};
use super::syntax::formula::Operation;
use super::syntax::{grammar, lexer};
use crate::base::units::Bytes;

const GUARANTEES: &str = "guaranteed|guarantee that|guarantees that|guaranted|guarranteed|you can assume|you may assume|can be assumed|may be assumed|is promised|\
    is ensured|is known that|are such that|tests are|additional constraint|constraint on the input|input is generated";
const CHOICES: &str = "any of them|any one of|print any|output any|any such|any valid|any correct|any solution|\
    any answer|any order|any will|any of which|any of the|any possible|arbitrary order|any one|will be accepted|\
    find any|is accepted|an arbitrary|of the any|one of them|one of the possible";
pub const ONE_WAY: &str = " directed|one-way|unidirectional| oriented";
pub const TWO_WAY: &str = "undirected|bidirectional|two-way";
const INTERACTION: &str = "interactive problem|problem is interactive|interactive task|task is interactive|fflush(stdout)";

/// The error that an answer may have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AllowedError {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// Whether the text has one of the phrases, which `|` separates. Case does not matter.
pub fn says(text: &str, phrases: &str) -> bool {
    let text = text.to_ascii_lowercase();
    phrases.split('|').any(|phrase| text.contains(phrase))
}

pub fn mentions(passages: &[Passage], phrases: &str) -> bool {
    passages.iter().any(|passage| says(&passage.text, phrases))
}

/// Whether the format must enforce all of it.
pub fn is_binding(passage: &Passage) -> bool {
    let is_guarantee = || says(&passage.text, GUARANTEES) && !says(&passage.text, "not guarant");
    passage.describes_input() || (passage.heading != Heading::Aside && is_guarantee())
}

fn about_answers(passages: &[Passage]) -> impl Iterator<Item = &str> {
    let is_relevant = |p: &&Passage| {
        matches!(
            p.heading,
            Heading::Legend | Heading::Output | Heading::Notes
        )
    };
    passages
        .iter()
        .filter(is_relevant)
        .map(|passage| passage.text.as_str())
}

pub fn is_interactive(passages: &[Passage]) -> bool {
    let is_denied = |text| says(text, "not an interactive|not interactive");
    passages.iter().any(|p| {
        p.heading == Heading::Interaction || (says(&p.text, INTERACTION) && !is_denied(&p.text))
    })
}

pub fn ignores_case(passages: &[Passage]) -> bool {
    about_answers(passages).any(is_about_case)
}

fn is_about_case(text: &str) -> bool {
    says(
        text,
        "in any case (|any case, |in any register|case-insensitive|case insensitive|arbitrary case|any capitalization",
    ) || (says(text, "any case") && says(text, "print|output"))
}

pub fn has_several_answers(passages: &[Passage]) -> bool {
    let is_choice = |passage: &&Passage| match passage.heading {
        Heading::Output => {
            says(&passage.text, CHOICES)
                && says(
                    &passage.text,
                    "any|either|several|multiple|arbitrary|one of the possible",
                )
        }
        Heading::Legend => says(
            &passage.text,
            "print any|output any|find any|any of them will|construct one|show one|find one such",
        ),
        _ => false,
    };
    passages
        .iter()
        .filter(is_choice)
        .any(|p| !is_about_case(&p.text) && !says(&p.text, " error|not print any"))
}

pub fn tolerance(passages: &[Passage]) -> Option<AllowedError> {
    let is_stated = |text: &&str| text.len() < 1000 && says(text, "error|precision|differ|accura");
    about_answers(passages)
        .filter(is_stated)
        .take(100)
        .find_map(|text| {
            let atoms = grammar::atoms(&lexer::lexemes(text, false));
            let bounds = atoms
                .iter()
                .flat_map(|atom| atom.relations())
                .map(|relation| &relation.right);
            let error = atoms
                .iter()
                .filter_map(|atom| atom.term())
                .chain(bounds)
                .find_map(small_number)?;
            let is_relative = says(text, "relative");
            Some(AllowedError {
                absolute: (!is_relative || says(text, "absolute")).then_some(error),
                relative: is_relative.then_some(error),
            })
        })
}

fn small_number(term: &Formula) -> Option<f64> {
    match term {
        Decimal(value) if (1e-18..=0.1).contains(value) => Some(*value),
        Apply(Operation::Power, sides) if sides[0] == Whole(10) => format!(
            "1e{}",
            sides[1]
                .constant()
                .filter(|power| (-18..0).contains(power))?
        )
        .parse()
        .ok(),
        _ => None,
    }
}

pub fn time_limit(passages: &[Passage]) -> Option<Duration> {
    let seconds = amount(
        passages,
        "time limit",
        &[("ms", 1e-3), ("milli", 1e-3), ("s", 1.0)],
    )?;
    Duration::try_from_secs_f64(seconds).ok()
}

pub fn memory_limit(passages: &[Passage]) -> Option<Bytes> {
    let units = [
        ("k", 1024.0),
        ("m", 1024.0 * 1024.0),
        ("g", 1024.0 * 1024.0 * 1024.0),
    ];
    amount(passages, "memory limit", &units).map(|bytes| Bytes(bytes as u64))
}

/// The number and unit that follow a label, perhaps in the next passage.
fn amount(passages: &[Passage], label: &str, units: &[(&str, f64)]) -> Option<f64> {
    let labelled = (0..passages.len()).filter(|&at| says(&passages[at].text, label));
    labelled.take(10).find_map(|at| {
        let text: Vec<String> = passages[at..].iter().take(2).map(Passage::quoted).collect();
        let text = text.join(" ").to_ascii_lowercase();
        let after = text
            .split_once(label)?
            .1
            .trim_start_matches([' ', ':', '*', '_']);
        let after = after
            .trim_start_matches("per test")
            .trim_start_matches("is")
            .trim_start_matches([' ', ':']);
        let (number, unit) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let (_, size) = units
            .iter()
            .find(|(name, _)| unit.trim_start().starts_with(name))?;
        Some(number.parse::<f64>().ok()? * size).filter(|&amount| amount > 0.0)
    })
}
