//! Edits that remove what a contestant left in by mistake: debug output, and input from a file.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::{Clues, Edit, Splice};
use super::statements::deletion;
use crate::base::budget::source::{FEW_PRINTS, MOST_PRINTS};
use crate::language::Syntax;
use crate::language::syntax::{Code, NodeRole, below};

/// Ways to drop some print statements and labels, fewest first. Lines keep their numbers.
pub fn drop_prints(
    text: &str,
    syntax: Syntax,
    clues: &Clues,
    is_run: &dyn Fn(usize) -> bool,
) -> Vec<Edit> {
    let Some((code, _)) = syntax.parse(text) else {
        return Vec::new();
    };
    let prints: Vec<Node<'_>> = (code.nodes())
        .filter(|&node| code.is_print(node) && is_run(node.start_byte()))
        .take(MOST_PRINTS)
        .collect();
    let all = 0..prints.len();
    let labels: Vec<Vec<Splice>> = prints
        .iter()
        .map(|&print| without_labels(&code, print, clues))
        .collect();
    let function_of = |print: usize| code.function_of(prints[print]);
    let mut choices: BTreeSet<Vec<usize>> = BTreeSet::new();
    let mut choose = |is_dropped: &dyn Fn(usize) -> bool| {
        choices.insert(all.clone().filter(|&print| is_dropped(print)).collect());
    };
    choose(&|print| !labels[print].is_empty());
    for set in 0..1 << prints.len().min(FEW_PRINTS) {
        // The answer is most often printed by one of the last.
        choose(&|print| {
            prints.len() - print > FEW_PRINTS || set >> (prints.len() - 1 - print) & 1 == 1
        });
    }
    for one in all.clone() {
        choose(&|print| print == one);
        choose(&|print| print != one);
        choose(&|print| function_of(print) == function_of(one));
        choose(&|print| function_of(print) != function_of(one));
    }

    let mut edits = Vec::new();
    for dropped in choices
        .iter()
        .filter(|dropped| dropped.len() < prints.len())
    {
        let deletions: Vec<Splice> = dropped
            .iter()
            .map(|&print| deletion(&code, prints[print]))
            .collect();
        let kept_labels = all
            .clone()
            .filter(|print| !dropped.contains(print))
            .flat_map(|print| labels[print].clone());
        let unlabelled: Vec<Splice> = deletions.iter().cloned().chain(kept_labels).collect();
        let also = (unlabelled.len() > deletions.len()).then_some(unlabelled);
        for changes in [deletions]
            .into_iter()
            .chain(also)
            .filter(|changes| !changes.is_empty())
        {
            edits.push(Edit {
                weight: 1.0 / changes.len() as f64,
                ..Edit::new("statement/delete", changes)
            });
        }
    }
    edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    edits
}

/// Empties the strings that hold words of no answer, but for their placeholders and line ends.
fn without_labels(code: &Code<'_>, print: Node<'_>, clues: &Clues) -> Vec<Splice> {
    let strings = below(print).filter(|&node| code.role(node) == NodeRole::Text);
    let changes = strings.filter_map(|string| {
        let text = code.text_of(string);
        let start = text.find(['"', '\''])? + 1;
        let content = text.get(start..text.len() - 1)?;
        let label = &content[..content.find(['%', '{', '\\']).unwrap_or(content.len())];
        let is_answer = label
            .split_whitespace()
            .all(|word| clues.answer_words.contains(word));
        (!is_answer).then(|| {
            Splice::new(
                string.byte_range(),
                format!("{}{}", &text[..start], &text[start + label.len()..]),
            )
        })
    });
    changes.collect()
}

/// Makes a program use its standard streams where it opens files. Lines keep their numbers.
pub fn drop_redirects(text: &str, syntax: Syntax) -> Option<Edit> {
    let (code, grammar) = syntax.parse(text)?;
    let changes = code.nodes().filter_map(|node| {
        Some(match (grammar.idioms.redirect)(&code, node)? {
            text if text.is_empty() => deletion(&code, node),
            text => Splice::new(node.byte_range(), text),
        })
    });
    let changes: Vec<Splice> = changes.collect();
    (!changes.is_empty()).then(|| Edit::new("statement/delete", changes))
}
