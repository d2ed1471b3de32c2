//! Edits that remove what a contestant left in by mistake: debug output, and input from a file.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::{Clues, Edit, Splice};
use super::literals::quoted;
use super::statements::deletion;
use crate::base::budget::source::{FEW_PRINTS, MOST_PRINTS};
use crate::language::Syntax;
use crate::language::syntax::{Code, NodeRole, below};

/// Ways to drop some print statements and labels, fewest first. Lines keep their numbers.
pub fn drop_prints(code: &Code<'_>, clues: &Clues, is_run: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let prints = code
        .nodes()
        .filter(|&it| code.is_print(it) && is_run(it.start_byte()));
    let prints = Vec::from_iter(prints.take(MOST_PRINTS));
    let labels = Vec::from_iter(prints.iter().map(|&it| without_labels(code, it, clues)));
    let (count, mut choices) = (prints.len(), BTreeSet::new());
    let function_of = |print: usize| code.function_of(prints[print]);
    let mut choose = |is_dropped: &dyn Fn(usize) -> bool| {
        choices.insert(Vec::from_iter((0..count).filter(|&it| is_dropped(it))));
    };
    choose(&|print| !labels[print].is_empty());
    for set in 0..1 << count.min(FEW_PRINTS) {
        // The answer is most often printed by one of the last.
        choose(&|print| count - print > FEW_PRINTS || set >> (count - 1 - print) & 1 == 1);
    }
    for one in 0..count {
        choose(&|print| print == one);
        choose(&|print| print != one);
        choose(&|print| function_of(print) == function_of(one));
        choose(&|print| function_of(print) != function_of(one));
    }
    let mut edits = Vec::new();
    for dropped in choices.iter().filter(|dropped| dropped.len() < count) {
        let deletions = Vec::from_iter(dropped.iter().map(|&it| deletion(code, prints[it])));
        let kept = (0..count).filter(|print| !dropped.contains(print));
        let mut unlabelled = deletions.clone();
        unlabelled.extend(kept.flat_map(|print| labels[print].clone()));
        let also = (unlabelled.len() > deletions.len()).then_some(unlabelled);
        for changes in (!dropped.is_empty())
            .then_some(deletions)
            .into_iter()
            .chain(also)
        {
            let (weight, edit) = (
                1.0 / changes.len() as f64,
                Edit::new("statement/delete", changes),
            );
            edits.push(Edit { weight, ..edit });
        }
    }
    edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    edits
}

/// Empties the strings that hold words of no answer, but for their placeholders and line ends.
fn without_labels(code: &Code<'_>, print: Node<'_>, clues: &Clues) -> Vec<Splice> {
    let strings = below(print).filter(|&node| code.is(node, NodeRole::Text));
    let changes = strings.filter_map(|string| {
        let (text, (open, content)) = (code.text_of(string), quoted(code.text_of(string))?);
        let label = content.split(['%', '{', '\\']).next()?;
        let is_answer = label
            .split_whitespace()
            .all(|it| clues.answer_words.contains(it));
        let rest = &text[open.len() + label.len()..];
        (!is_answer).then(|| Splice::over(string, format!("{open}{rest}")))
    });
    changes.collect()
}

/// Makes a program use its standard streams where it opens files. Lines keep their numbers.
pub fn drop_redirects(text: &str, syntax: Syntax) -> Option<Edit> {
    let (code, grammar) = syntax.parse(text)?;
    let change = |node| match (grammar.idioms.redirect)(&code, node)? {
        text if text.is_empty() => Some(deletion(&code, node)),
        text => Some(Splice::over(node, text)),
    };
    let changes = Vec::from_iter(code.nodes().filter_map(change));
    (!changes.is_empty()).then(|| Edit::new("statement/delete", changes))
}
