//! Edits of a search that misses some of its branches.

use tree_sitter::Node;

use super::edit::{Edit, Splice, apply_within};
use super::editor::Editor;
use super::statements::next;
use crate::language::syntax::{NodeRole::*, *};

impl<'a> Editor<'a> {
    /// A name that the source does not use.
    fn fresh(&self, wish: &str) -> String {
        let is_taken = |name: &str| self.first_mentions.contains_key(name);
        let mut names = (2..).map(|number| format!("{wish}{number}"));
        let other = is_taken(wish).then(|| names.find(|name| !is_taken(name)));
        other.flatten().unwrap_or_else(|| wish.to_owned())
    }

    /// A loop that returns its first candidate keeps the best of them.
    pub fn best_for_first(&self, node: Node<'a>) -> Option<()> {
        let (code, end) = (self.code, self.words.semicolon);
        let after = next(code.is(node, Loop).then_some(node)?).filter(|&it| code.is(it, Return))?;
        let function = code.function_of(node);
        let inner =
            below(node).find(|&it| code.is(it, Return) && code.function_of(it) == function)?;
        let value = self.text(first_part(inner).filter(|&it| self.is_number(it))?);
        let written = match code.field(function, "type") {
            Some(written) => format!("{} ", self.text(written)),
            None => (!code.dialect.has_block_scope).then(String::new)?,
        };
        let (otherwise, best, each) = (first_part(after)?, self.fresh("best"), self.fresh("each"));
        let start = format!("{written}{best} = {}{end}", self.text(otherwise));
        for (name, relation) in [("max", '>'), ("min", '<')] {
            let kept = format!("if ({each} {relation} {best}) {best} = {each};");
            let update = match code.math() {
                Some(math) => format!("{best} = {math}{name}({best}, {value}){end}"),
                None => format!("{{ {written}{each} = {value}; {kept} }}"),
            };
            let (update, result) = (Splice::over(inner, update), Splice::over(otherwise, &best));
            let changes = [self.beside(node, false, &start), update, result];
            self.add(&["branching/best", name], changes);
        }
        Some(())
    }

    /// `go(state, max(moves))` becomes `for each in moves: go(state, each)`. The calls may each need a
    /// `state` of their own, so this is also combined with the `edits` that would copy it.
    pub fn each_for_one(&self, node: Node<'a>, edits: &[Edit]) -> Option<()> {
        let code = self.code;
        let list = match code.role(node) {
            Call if is_word_of("min max", code.method(node)) => code.field(node, "arguments")?,
            Index if self.integer(last_part(node)?).is_some() => node,
            _ => return None,
        };
        let (list, statement) = (self.variable(first_part(list)?)?, code.step_of(node)?);
        let call = first_part(statement).filter(|&it| it != node && code.is(it, Call))?;
        let changes_the_list = words_in(code.callee(call)).any(|word| word == list.name);
        if changes_the_list || self.kind(statement) != "simple" || !self.has_room(statement) {
            return None;
        }
        let ((_, head), name) = (self.for_variable("each:", list).pop()?, self.fresh("each"));
        let head = head.replacen("each", &name, 1);
        let each = Edit::new("", vec![Splice::over(node, name)]);
        let near = edits
            .iter()
            .filter(|it| call.byte_range().contains(&it.start()));
        let copies = near.filter(|it| it.is_any(&["expression/taken", "expression/copied"]));
        for copy in copies.filter(|it| !it.overlaps(&each)).chain([&each]) {
            let both = Edit::new("", [&each.changes[..], &copy.changes].concat());
            let body = apply_within(code.text, statement.byte_range(), &both.changes);
            let looped = Splice::over(statement, format!("{head} {body}"));
            self.add(&["branching/each/call"], [looped]);
        }
        Some(())
    }

    /// One constant in a table stands for two things, such as a free cell and a taken one. So
    /// `a[i] = 0; go();` becomes `a[i] = -1; go(); a[i] = 0;`, and a test for 0 in `go` looks for -1.
    pub fn own_mark(&self, statement: Node<'a>, live: &[Node<'a>]) -> Option<()> {
        let code = self.code;
        let entry = |node| {
            let (element, _, value) = code.operation(node)?;
            let (table, _) = self.text(element).split_once('[')?;
            Some((table, self.integer(value)?, value))
        };
        let assignment = first_part(code.is(statement, Statement).then_some(statement)?)?;
        let (table, constant, value) =
            entry(assignment).filter(|_| code.sign(assignment) == "=")?;
        let user = next(statement).filter(|&it| code.is_listed(it) && self.kind(it) == "simple")?;
        let called = code.method(below(user).find(|&it| code.is(it, Call))?);
        let mark = if constant == -1 { "-2" } else { "-1" };
        let callee = live
            .iter()
            .find(|&&it| code.is(it, Function) && code.function_name(it) == Some(called))?;
        for test in below(*callee).filter(|&it| is_word_of("== !=", code.sign(it))) {
            if let Some((.., tested)) = entry(test).filter(|it| (it.0, it.1) == (table, constant)) {
                let [set, tested] = [value, tested].map(|it| Splice::over(it, mark));
                let restored = self.beside(user, true, self.text(statement));
                self.add(&["branching/mark/call"], [set, restored, tested]);
            }
        }
        Some(())
    }
}
