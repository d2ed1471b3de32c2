//! One name for another, or for a constant.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::literals::integer;
use super::proposals::Proposals;
use super::strings::likeness;
use crate::language::syntax::{EditKind, NodeRole, Variable, parts};

/// How many other variables are tried in one place.
const MOST_OTHERS: usize = 12;
const CONFUSED_EVERYWHERE: [(&str, &str); 5] = [
    ("min", "max"),
    ("floor", "ceil"),
    ("floor", "round"),
    ("ceil", "round"),
    ("true", "false"),
];

/// Which names are assigned, and which members each object is seen to have.
pub struct NameUsage<'a> {
    of_object: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// Names that are assigned after their declaration. Any other may be a constant.
    assigned: BTreeSet<&'a str>,
}

impl<'a> NameUsage<'a> {
    pub fn of(proposals: &Proposals<'a>) -> Self {
        let code = proposals.code;
        let mut usage = Self {
            of_object: BTreeMap::new(),
            assigned: BTreeSet::new(),
        };
        for node in code.nodes() {
            if code.role(node) == NodeRole::Name && proposals.is_target(node) {
                usage.assigned.insert(code.text_of(node));
            }
            if code.role(node) == NodeRole::Member && !code.is_called(node) {
                usage
                    .of_object
                    .entry(object_of(code.text_of(node)))
                    .or_default()
                    .insert(code.last_word(node));
            }
        }
        usage
    }
}

/// `fish` for `fish[i].row`.
fn object_of(member: &str) -> &str {
    let (object, _) = member.rsplit_once(['.', '>']).unwrap_or_default();
    let object = if object.ends_with(']') {
        object.split('[').next().unwrap_or(object)
    } else {
        object
    };
    object.rsplit('.').next().unwrap_or(object)
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, usage: &NameUsage<'_>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let text = code.text_of(node);
    if let Some(variable) = variables.named_by(node) {
        // Without declarations, a misspelt target makes a new variable.
        let is_misspelt = !code.dialect.has_block_scope && proposals.mentions.is_only_once(text);
        if variable.declared != node || is_misspelt {
            other_variables(proposals, usage, node, variable);
        }
    } else if node.named_child_count() == 0 {
        confused(proposals, node);
        other_functions(proposals, node);
    }
    first_elements(proposals, node);
    match code.role(node) {
        NodeRole::Member if !code.is_called(node) && !text.starts_with("System.") => {
            let others = usage
                .of_object
                .get(object_of(text))
                .into_iter()
                .flatten()
                .take(MOST_OTHERS);
            for (&other, name) in others.zip(parts(node).pop().into_iter().cycle()) {
                let declared = |name| variables.fields_named(name).next();
                if declared(other)
                    .zip(declared(code.text_of(name)))
                    .is_none_or(|(other, field)| other.is_like(field))
                {
                    proposals.replace(EditKind::Name, 0.3, name, other);
                }
            }
        }
        NodeRole::Number
            if integer(text).is_some()
                && node.parent().is_some_and(|parent| {
                    !matches!(code.role(parent), NodeRole::List | NodeRole::Member)
                })
                && !code.is_constant(node) =>
        {
            let line = code.line_at(node.start_byte());
            let numbers = variables.visible_at(node).filter(|other| other.is_number());
            let ranked = numbers.map(|other| {
                (
                    other.name,
                    0.1 * proposals.mentions.nearness(other.name, line),
                )
            });
            offer_best(proposals, node, ranked.collect());
            element_for_index(proposals, node);
        }
        NodeRole::Binary | NodeRole::Assignment | NodeRole::Arguments => both_ways(proposals, node),
        _ => {}
    }
}

fn confused(proposals: &mut Proposals<'_>, node: Node<'_>) {
    let code = proposals.code;
    // The name of a masked macro may end in `!`.
    let text = code.text_of(node);
    let (word, bang) = text
        .strip_suffix('!')
        .map_or((text, ""), |word| (word, "!"));
    let is_endless_loop = node
        .parent()
        .and_then(|parent| parent.parent())
        .is_some_and(|owner| {
            code.role(owner) == NodeRole::Loop && code.condition(owner) == Some(node)
        });
    for &(one, other) in CONFUSED_EVERYWHERE
        .iter()
        .chain(code.dialect.words.confused)
        .filter(|_| !is_endless_loop)
    {
        let plausibility = if matches!(one, "min" | "true" | "True") {
            0.6
        } else {
            0.35
        };
        if word == one || word == other {
            let new = if word == one { other } else { one };
            proposals.replace(EditKind::Name, plausibility, node, format!("{new}{bang}"));
        }
    }
}

/// A call of one function where one of the user's, with a similar name, was meant.
fn other_functions<'a>(proposals: &mut Proposals<'a>, name: Node<'a>) {
    let code = proposals.code;
    let is_called = code.is_called(name);
    for &other in proposals.variables.functions.iter().filter(|_| is_called) {
        let likeness = likeness(code.text_of(name), other);
        if likeness > 0.4 {
            proposals.replace(EditKind::Name, 0.3 * likeness, name, other);
        }
    }
}

fn other_variables<'a>(
    proposals: &mut Proposals<'a>,
    usage: &NameUsage<'_>,
    node: Node<'a>,
    variable: &Variable<'_>,
) {
    let (code, variables) = (proposals.code, proposals.variables);
    let line = code.line_at(node.start_byte());
    let parent = node.parent().unwrap_or(node);
    // Elsewhere a number of another width may not compile.
    let takes_any_number = variable.is_number() && code.role(parent) == NodeRole::Binary;
    let others = variables.visible_at(node).filter(|other| {
        other.name != variable.name
            && (other.is_like(variable) || takes_any_number && other.is_number())
    });
    let is_written = proposals.is_target(node);
    let ranked = others
        .filter(|other| !is_written || usage.assigned.contains(other.name))
        .map(|other| {
            let are_twins = proposals.are_twins(other, variable);
            // `x1` and `x2` look alike.
            let differences = other
                .name
                .chars()
                .zip(variable.name.chars())
                .filter(|(one, other)| one != other)
                .count();
            let look_alike = other.name.len() == variable.name.len() && differences <= 1;
            let likeness = 1.0 + 0.8 * f64::from(are_twins) + 0.4 * f64::from(look_alike);
            (
                other.name,
                0.2 * likeness * proposals.mentions.nearness(other.name, line),
            )
        });
    offer_best(proposals, node, ranked.collect());
    if variable.is_number() && !is_written {
        for (constant, plausibility) in [("0", 0.08), ("1", 0.08), ("2", 0.03)] {
            proposals.replace(EditKind::Name, plausibility, node, constant);
        }
        if code.role(parent) != NodeRole::Index {
            element_for_index(proposals, node);
        }
    }
}

fn offer_best(proposals: &mut Proposals<'_>, node: Node<'_>, mut ranked: Vec<(&str, f64)>) {
    ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
    for (name, plausibility) in ranked.into_iter().take(MOST_OTHERS) {
        proposals.replace(EditKind::Name, plausibility, node, name);
    }
}

/// `i` where `a[i]` was meant, and a number where the length of a list was.
fn element_for_index<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let index = format!("[{}]", code.text_of(node));
    let is_near = |other: &&Node<'_>| {
        code.line_at(other.start_byte())
            .abs_diff(code.line_at(node.start_byte()))
            <= 12
    };
    let fits = |other: &&Node<'_>| match code.role(**other) {
        NodeRole::Index => code.text_of(**other).ends_with(&index) && variables.is_number(**other),
        _ => proposals.is_length(**other),
    };
    let written: Vec<Node<'_>> = (proposals.live.iter())
        .filter(is_near)
        .filter(fits)
        .filter(|&&other| proposals.is_in_scope(other, node))
        .copied()
        .collect();
    let own: BTreeSet<_> = written.iter().map(|&it| code.text_of(it)).collect();
    for other in own.into_iter().take(4) {
        proposals.replace(EditKind::Name, 0.07, node, other);
    }
    let lengths = written.iter().filter(|&&other| proposals.is_length(other));
    let of_twins: BTreeSet<_> = lengths
        .flat_map(|&it| proposals.mirror_images(it))
        .collect();
    for other in of_twins.into_iter().take(2) {
        proposals.replace(EditKind::Name, 0.04, node, other);
    }
}

/// A best value that starts from a constant, where it should start from the first element.
fn first_elements<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let is_constant = code.role(node) == NodeRole::Number || code.text_of(node).ends_with("_VALUE");
    if is_constant && (variables.all.iter()).any(|variable| variable.initial == Some(node)) {
        let lists =
            (variables.visible_at(node)).filter(|list| list.dimensions > 0 && list.holds_numbers);
        for list in lists.take(3) {
            let first = list.name.to_owned() + &"[0]".repeat(list.dimensions);
            proposals.replace(EditKind::Name, 0.15, node, first);
        }
    }
}

/// Two names in each other's place: `x < h && y < w`.
fn both_ways<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    if node
        .parent()
        .is_some_and(|parent| matches!(code.role(parent), NodeRole::Binary | NodeRole::Assignment))
    {
        return;
    }
    for changes in proposals.mirrorings(node) {
        if changes.len() > 1 {
            proposals.add(EditKind::Order, 0.2, changes);
        }
    }
}
