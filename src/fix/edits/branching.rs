//! Edits of a search that misses some of its branches.

use tree_sitter::Node;

use super::edit::{Edit, Splice, apply_within};
use super::editor::Editor;
use super::statements::next;
use crate::language::syntax::{NodeRole::*, *};

impl<'a> Editor<'a> {
    /// A loop that returns its first candidate keeps the best of them.
    pub fn best_for_first(&self, node: Node<'a>) -> Option<()> {
        let (code, end) = (self.code, self.words.semicolon);
        let after = next(node).filter(|&it| code.is(node, Loop) && code.is(it, Return))?;
        let inner = below(node).find(|&it| code.is(it, Return))?;
        let value = self.text(first_part(inner).filter(|&it| self.is_number(it))?);
        let written = match code.field(code.function_of(node), "type") {
            Some(written) => format!("{} ", self.text(written)),
            None => (!code.dialect.has_block_scope).then(String::new)?,
        };
        let otherwise = first_part(after)?;
        let start = format!("{written}best = {}{end}", self.text(otherwise));
        for (name, relation) in [("max", '>'), ("min", '<')] {
            let update = match code.math() {
                Some(math) => format!("best = {math}{name}(best, {value}){end}"),
                None => {
                    format!("{{ {written}each = {value}; if (each {relation} best) best = each; }}")
                }
            };
            let changes = [
                self.beside(node, false, &start),
                Splice::over(inner, update),
                Splice::over(otherwise, "best"),
            ];
            self.add(&["branching/best"], changes);
        }
        Some(())
    }

    /// A statement that takes one member of a list is run for each. Its rounds must not share what
    /// they change, so it is also combined with each of the `edits` that makes a copy in it.
    pub fn each_for_one(&self, node: Node<'a>, edits: &[Edit]) -> Option<()> {
        let code = self.code;
        let list = match code.role(node) {
            Call if is_word_of("min max", code.method(node)) => code.field(node, "arguments")?,
            Index if self.integer(last_part(node)?).is_some() => node,
            _ => return None,
        };
        let (_, head) = self
            .for_variable("each:", self.variable(first_part(list)?)?)
            .pop()?;
        let is_a_call = |it| first_part(it).is_some_and(|call| call != node && code.is(call, Call));
        let statement = code
            .step_of(node)
            .filter(|&it| self.kind(it) == "simple" && is_a_call(it))?;
        let each = Edit::new("", vec![Splice::over(node, "each")]);
        let is_due = |it: &&Edit| {
            statement.byte_range().contains(&it.start())
                && it.is("expression")
                && it.class.contains(".copy()")
                && !it.overlaps(&each)
        };
        for copy in edits
            .iter()
            .filter(is_due)
            .map(|it| &it.changes[..])
            .chain([&[][..]])
        {
            let Edit { changes, .. } = Edit::new("", [&each.changes, copy].concat());
            let body = apply_within(code.text, statement.byte_range(), &changes);
            self.add(
                &["branching/each"],
                [Splice::over(statement, format!("{head} {body}"))],
            );
        }
        Some(())
    }

    /// One constant in a table stands for two things, such as a free cell and a taken one. While the
    /// next statement runs, the element that was just set gets a mark of its own.
    pub fn own_mark(&self, statement: Node<'a>, live: &[Node<'a>]) -> Option<()> {
        let code = self.code;
        let entry = |node| {
            let (element, _, value) = code.operation(node)?;
            let (table, _) = self.text(element).split_once('[')?;
            Some((table, self.integer(value)?, value))
        };
        let assignment = first_part(statement).filter(|&it| code.sign(it) == "=")?;
        let (table, constant, value) = entry(assignment)?;
        let user = next(statement).filter(|&it| code.is_listed(it) && self.kind(it) == "simple")?;
        let called = code.method(below(user).find(|&it| code.is(it, Call))?);
        let mark = if constant == -1 { "-2" } else { "-1" };
        for &test in live
            .iter()
            .filter(|&&it| is_word_of("== !=", code.sign(it)))
        {
            if let Some((_, _, tested)) = entry(test).filter(|it| (it.0, it.1) == (table, constant))
                && code.function_name(code.function_of(test)) == Some(called)
            {
                let restored = self.beside(user, true, self.text(statement));
                self.add(
                    &["branching/mark"],
                    [
                        Splice::over(value, mark),
                        restored,
                        Splice::over(tested, mark),
                    ],
                );
            }
        }
        Some(())
    }
}
