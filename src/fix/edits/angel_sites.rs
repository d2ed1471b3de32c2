//! The places at which an angel could put another value.

use std::ops::Range;

use tree_sitter::Node;

use super::edit::Clues;
use super::editor::Editor;
use super::listing::SuspicionAt;
use crate::base::budget::fix::ANGEL_SITES;
use crate::language::syntax::{NodeRole::*, *};

const WHOLE_VALUES: &str = "printed returned assigned argument compared bound";

pub struct AngelSite {
    pub range: Range<usize>,
    pub is_test: bool,
    /// It is a whole statement, which a test could guard.
    pub is_a_statement: bool,
    /// The numbers that are at hand there.
    pub terms: Vec<String>,
    pub constants: Vec<i64>,
}

/// The most suspect first.
pub fn angel_sites(
    code: &Code<'_>,
    grammar: &Grammar,
    suspicion: SuspicionAt<'_>,
) -> Vec<AngelSite> {
    let (variables, clues, mut sites) = (Variables::of(code), Clues::default(), Vec::new());
    Editor::new(&variables, grammar, &clues).walk(suspicion, |editor, node| {
        sites.extend(editor.angel_site(node));
        sites.len() < ANGEL_SITES
    });
    sites
}

impl<'a> Editor<'a> {
    fn angel_site(&self, node: Node<'a>) -> Option<AngelSite> {
        let (code, step) = (self.code, self.code.step_of(node)?);
        let is_a_test = |it| self.is_value(it) && self.is_test(it);
        let is_test = is_a_test(node) && !node.parent().is_some_and(is_a_test);
        let is_plain =
            code.is_simple_statement(node) && code.is_listed(node) && !code.is(node, Return);
        let is_a_statement =
            is_plain && ancestors(node).any(|it| matches!(code.role(it), Loop | If));
        let is_number = self.is_value(node) && self.is_number(node) && !self.is_test(node);
        let is_due =
            is_test || is_a_statement || is_number && is_word_of(WHOLE_VALUES, self.context(node));
        if !is_due || code.head(step).iter().any(|&it| code.reads_input(it)) {
            return None;
        }
        // An element that the statement does not read may not exist.
        let is_read = |term: &str| !is_test && self.text(step).contains(term);
        let is_safe =
            |it: &&String| self.words.is_duck_typed || !it.contains(['[', '/', '%']) || is_read(it);
        let terms = self.terms.numbers.iter().filter(is_safe).take(12);
        let nearby = self.around(node).filter_map(|it| self.integer(it));
        let nearby = nearby.filter(|it| it.unsigned_abs() > 2).take(4);
        Some(AngelSite {
            range: node.byte_range(),
            is_test: is_test || is_a_statement,
            is_a_statement,
            terms: terms.cloned().collect(),
            constants: (0..3).chain(nearby).collect(),
        })
    }
}
