//! The numbers, strings and operators that a source has.

use std::collections::BTreeSet;

use crate::language::syntax::{Code, NodeRole, Variables};

pub const COMPARISONS: &str = "< <= > >= == != === !==";

pub const MULTIPLICATIVE: &str = "* / // % **";

/// Of the program's other literals, as replacements for one.
pub const MOST_BORROWED: usize = 8;

/// What the source has elsewhere.
pub struct Literals<'a> {
    pub integers: BTreeSet<i128>,
    pub strings: BTreeSet<&'a str>,
    /// Right operands of `%` that are large, and names that say so.
    pub moduli: BTreeSet<&'a str>,
}

impl<'a> Literals<'a> {
    pub fn of(code: &Code<'a>, variables: &Variables<'a>) -> Self {
        let of_role = |role| {
            code.nodes()
                .filter(move |&node| code.role(node) == role)
                .map(|node| code.text_of(node))
        };
        let is_modulus = |text: &&str| {
            text.to_lowercase().starts_with("mod")
                || integer(text).is_some_and(|(value, _)| value >= 1000)
        };
        let divisors = code
            .nodes()
            .filter_map(|node| code.operation(node))
            .filter(|(_, operator, _)| operator.text.starts_with('%'));
        let is_constant = |name: &&str| {
            variables.all.iter().any(|variable| {
                variable.name == *name
                    && variable.is_number()
                    && (variable.initial.is_some()
                        || name.len() > 1
                        || name.contains(['m', 'M', 'p', 'P']))
            })
        };
        let names = variables
            .all
            .iter()
            .filter(|variable| variable.is_number())
            .map(|variable| variable.name);
        Self {
            integers: of_role(NodeRole::Number)
                .filter_map(|text| Some(integer(text)?.0))
                .filter(|&value| value > 2)
                .collect(),
            strings: of_role(NodeRole::Text)
                .filter_map(|text| Some(quoted(text)?.1))
                .collect(),
            moduli: (divisors
                .map(|(_, _, right)| code.text_of(right))
                .filter(|text| is_modulus(text) || is_constant(text)))
            .chain(names.filter(is_modulus))
            // A program that shifts letters works modulo 26.
            .chain(
                ["ord(", "'a'"]
                    .iter()
                    .any(|sign| code.text.contains(sign))
                    .then_some("26"),
            )
            .take(3)
            .collect(),
        }
    }
}

/// The value, and a suffix such as `LL`.
pub fn integer(text: &str) -> Option<(i128, &str)> {
    let end = text
        .rfind(|letter: char| letter.is_ascii_digit())
        .filter(|_| !text.contains(['i', 'u']))
        .map(|last| last + 1)
        .or(text.find(['i', 'u']))?;
    let value: i64 = text[..end].replace(['_', '\''], "").parse().ok()?;
    text[end..]
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric())
        .then_some((value.into(), &text[end..]))
}

/// The opening with its prefix, the content without a last `\n`, and the rest.
pub fn quoted(text: &str) -> Option<(&str, &str, &str)> {
    let start = text.find(['"', '\''])? + 1;
    let content = text.get(start..text.len() - 1)?;
    let content = content.strip_suffix("\\n").unwrap_or(content);
    (!content.contains(['\n', '"', '\'']) && content.len() <= 100)
        .then(|| (&text[..start], content, &text[start + content.len()..]))
}
