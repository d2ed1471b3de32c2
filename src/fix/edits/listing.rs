//! Applies every rule to the code that a failure runs.

use std::collections::HashSet;

use tree_sitter::Node;

use super::edit::Edit;
use super::literals::Literals;
use super::mentions::Mentions;
use super::proposals::Proposals;
use super::{
    conditions, constants, missing, names, operators, repeated, resets, statements, terms, types,
};
use crate::base::budget::source::MOST_EDITS;
use crate::base::interrupt;
use crate::language::Syntax;
use crate::language::syntax::{Clues, NodeRole, Replacements, Variables, ancestors};

/// A longer list is data, not code.
const LONGEST_TABLE: usize = 64;

/// The most plausible first. `is_run` says whether the failure runs the code at an offset.
pub fn edits(
    text: &str,
    syntax: Syntax,
    clues: &Clues,
    is_run: &dyn Fn(usize) -> bool,
) -> Vec<Edit> {
    let Some((code, grammar)) = syntax.parse(text) else {
        return Vec::new();
    };
    let variables = Variables::of(&code);
    let is_live = |node: &Node<'_>| {
        let function = ancestors(*node).find(|&outer| code.role(outer) == NodeRole::Function);
        let body = function.and_then(|function| function.child_by_field_name("body"));
        let is_idle = |outer: Node<'_>| match code.role(outer) {
            NodeRole::Import => true,
            NodeRole::List => outer.named_child_count() > LONGEST_TABLE,
            _ => {
                outer.kind().ends_with("import_declaration")
                    || outer.kind() == "preproc_function_def"
            }
        };
        is_run(
            node.start_byte()
                .max(body.map_or(0, |body| body.start_byte())),
        ) && !ancestors(*node).any(is_idle)
    };
    let live: Vec<Node<'_>> = code.nodes().filter(is_live).collect();
    let mut proposals = Proposals {
        code: &code,
        variables: &variables,
        clues,
        idioms: &grammar.idioms,
        live: &live,
        mentions: Mentions::of(&code),
        comparisons: Vec::new(),
        edits: Vec::new(),
    };
    proposals.comparisons = conditions::comparisons(&proposals);
    let (literals, usage) = (
        Literals::of(&code, &variables),
        names::NameUsage::of(&proposals),
    );
    types::propose_all(&mut proposals);
    for &node in &live {
        if proposals.edits.len() > MOST_EDITS || interrupt::check().is_err() {
            break;
        }
        constants::propose(&mut proposals, &literals, node);
        names::propose(&mut proposals, &usage, node);
        operators::propose(&mut proposals, &literals, node);
        conditions::propose(&mut proposals, node);
        statements::propose(&mut proposals, node);
        resets::propose(&mut proposals, node);
        propose_idioms(&mut proposals, node);
    }
    let repeated = repeated::combined(&code, &proposals.edits);
    proposals.edits.extend(repeated);
    // Code that is missing could be nearly anything, so it gets the room that is left.
    for &node in &live {
        if proposals.edits.len() > MOST_EDITS || interrupt::check().is_err() {
            break;
        }
        conditions::propose_tests(&mut proposals, node);
        missing::propose(&mut proposals, node);
        terms::propose(&mut proposals, node);
    }
    let mut edits = proposals.edits;
    edits.sort_by(|left, right| right.plausibility.total_cmp(&left.plausibility));
    let mut seen = HashSet::from([blake3::hash(text.as_bytes())]);
    edits.retain(|edit| {
        interrupt::check().is_ok() && seen.insert(blake3::hash(edit.apply(text).as_bytes()))
    });
    edits
}

fn propose_idioms<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let Proposals {
        code,
        variables,
        clues,
        idioms,
        ..
    } = *proposals;
    if let Some(cast) = idioms.wide_cast {
        proposals.cast_operand(node, cast);
    }
    let mut own = Replacements {
        code,
        variables,
        clues,
        found: Vec::new(),
    };
    (idioms.propose)(&mut own, node);
    for (kind, plausibility, changes) in own.found {
        proposals.add(kind, plausibility, changes);
    }
    if let Some(reset) = idioms.reset {
        proposals.reset_at_the_start(node, reset);
    }
}
