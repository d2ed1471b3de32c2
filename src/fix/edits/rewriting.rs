//! Applies the [`super::rules`] to a node or a variable.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::editor::Editor;
use super::precedence::fitted;
use crate::language::syntax::{Variable, ancestors};

/// What each of a rule's letters stands for.
type Filling = Vec<(char, String)>;

fn is_like(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let mut ends = (start.len()..=text.len()).filter_map(|at| text.get(at..));
    text.starts_with(start) && ends.any(|end| is_like(rest, end))
}

fn filled(replacement: &str, filling: &Filling) -> String {
    let mut pieces = replacement.split('$');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| {
        let text = filling.iter().find(|(hole, _)| piece.starts_with(*hole));
        let text = fitted(text.map_or("", |(_, text)| text), &done, &piece[1..]);
        done + &text + &piece[1..]
    })
}

impl<'a> Editor<'a> {
    /// What the rules for `verb` write for a variable, each with its name.
    pub fn for_variable(&self, verb: &str, variable: &Variable<'_>) -> Vec<(&str, String)> {
        let is_a_list = variable.written_type.is_empty() && variable.dimensions > 0;
        let written = if is_a_list {
            "list"
        } else {
            &variable.written_type
        };
        let texts = self.for_type(verb, written);
        Vec::from_iter(texts.map(|(name, text)| (&**name, text.replace("$a", variable.name))))
    }

    pub fn for_type(&self, verb: &str, written: &str) -> impl Iterator<Item = &(String, String)> {
        let fits = |place: &str| {
            place
                .strip_prefix(verb)
                .is_some_and(|it| is_like(it, written))
        };
        let rules = Vec::from_iter(self.rules.iter().filter(|rule| fits(rule.place)));
        rules.into_iter().flat_map(|rule| &rule.replacements)
    }

    /// Matches the rest of a pattern from the offset `at` to the end of `whole`.
    fn matched(&self, pattern: &str, whole: Node<'_>, at: usize) -> Option<Filling> {
        let text = self.code.text.get(at..whole.end_byte())?.trim_start();
        let (at, mut letters) = (whole.end_byte() - text.len(), pattern.trim_start().chars());
        match letters.next() {
            None => text.is_empty().then(Vec::new),
            Some('$') if pattern == "$a" && at == whole.start_byte() => {
                Some(vec![('a', self.text(whole).to_owned())])
            }
            Some('$') => {
                let hole = letters.next()?;
                let nodes = ancestors(whole.named_descendant_for_byte_range(at, at + 1)?);
                let nodes = nodes.take_while(|&it| it != whole && it.start_byte() == at);
                Vec::from_iter(nodes).into_iter().rev().find_map(|node| {
                    let rest = self.matched(letters.as_str(), whole, node.end_byte())?;
                    let text = self.text(self.code.bare(node)).to_owned();
                    Some([vec![(hole, text)], rest].concat())
                })
            }
            Some(letter) if !text.starts_with(letter) => None,
            Some(letter) => self.matched(letters.as_str(), whole, at + letter.len_utf8()),
        }
    }

    pub fn apply_rules(&self, node: Node<'a>) {
        let (is_place, context) = (self.places(node), self.context(node));
        for rule in self.rules.iter().filter(|rule| is_place(rule.place)) {
            let Some(bound) = self.matched(&rule.pattern, node, node.start_byte()) else {
                continue;
            };
            let widens = ["factor", "widening", "initial"].contains(&rule.place);
            let operation = if widens { "type" } else { "expression" };
            for (name, replacement) in &rule.replacements {
                for (filling, kind) in self.fillings(replacement, &bound, node) {
                    let class = [operation, rule.place, name, kind, context];
                    self.replace(&class, node, &filled(replacement, &filling));
                }
            }
        }
    }

    /// Every way to fill the holes of a replacement, each with the kind of what it has drawn.
    fn fillings(&self, replacement: &str, bound: &Filling, node: Node<'a>) -> Vec<(Filling, &str)> {
        let holes = replacement
            .split('$')
            .skip(1)
            .flat_map(|it| it.chars().next());
        let mut fillings = vec![(bound.clone(), "")];
        for hole in BTreeSet::from_iter(holes.filter(char::is_ascii_uppercase)) {
            let texts = self.drawn(hole, node);
            for (filling, known) in std::mem::take(&mut fillings) {
                let with = |text: &String| [&filling[..], &[(hole, text.clone())]].concat();
                fillings.extend(
                    texts
                        .iter()
                        .map(|(text, kind)| (with(text), known.max(kind))),
                );
            }
        }
        fillings
    }
}
