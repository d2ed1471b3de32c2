//! Edits of whole statements: delete, guard or move one.

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::Editor;
use crate::language::syntax::{NodeRole::*, *};

/// Leaves the lines where they were, and an empty statement where one is needed.
pub fn deletion(code: &Code<'_>, statement: Node<'_>) -> Splice {
    let (parent, is_indented) = (
        statement.parent().unwrap_or(statement),
        code.dialect.is_indented,
    );
    // The other prints of its block may be deleted too.
    let goes_too = |it| it == statement || code.is_print(statement) && code.is_print(it);
    let after = code.text.get(statement.end_byte()..).unwrap_or_default();
    let after = after.trim_start_matches(' ');
    let shares_its_line =
        code.indent_at(statement.start_byte()).is_none() || after.starts_with(';');
    let empties_a_block = || code.is(parent, Block) && parts(parent).into_iter().all(goes_too);
    let rest = match code.role(parent) {
        _ if is_indented && (shares_its_line || empties_a_block()) => {
            code.dialect.words.empty_statement
        }
        If | Else | Loop => "{}",
        _ => "",
    };
    let line_ends = "\n".repeat(code.text_of(statement).matches('\n').count());
    Splice::over(statement, format!("{rest}{line_ends}"))
}

/// A statement of the same block.
pub fn next(statement: Node<'_>) -> Option<Node<'_>> {
    sibling(statement, Node::next_named_sibling)
}

pub fn previous(statement: Node<'_>) -> Option<Node<'_>> {
    sibling(statement, Node::prev_named_sibling)
}

fn sibling<'t>(statement: Node<'t>, step: fn(&Node<'t>) -> Option<Node<'t>>) -> Option<Node<'t>> {
    let mut others = std::iter::successors(step(&wrapped(statement)), step);
    others
        .find(|it| !it.kind().ends_with("comment"))
        .map(unwrapped)
}

impl<'a> Editor<'a> {
    /// What the class of an edit calls this kind of statement.
    pub fn kind(&self, statement: Node<'_>) -> &'static str {
        let code = self.code;
        // Some grammars put a jump inside an expression statement.
        let inner = first_part(statement).filter(|_| code.is(statement, Statement));
        match (code.role(statement), code.role(inner.unwrap_or(statement))) {
            (If, _) => "if",
            (Loop, _) => "loop",
            (Function, _) => "function",
            (Declaration, _) => "declaration",
            (_, Return | Break | Continue) => "jump",
            _ if code.is_print(statement) => "print",
            _ => "simple",
        }
    }

    /// The statement whose body holds this one.
    pub fn owner(&self, statement: Node<'a>) -> Option<Node<'a>> {
        let mut outer = ancestors(statement).skip(1);
        outer.find(|&it| matches!(self.code.role(it), If | Loop | Function))
    }

    fn is_in_a_loop(&self, at: Node<'_>) -> bool {
        let mut outer = ancestors(at).skip(1).map(|it| self.code.role(it));
        outer.find(|it| matches!(it, Function | Loop)) == Some(Loop)
    }

    /// The statements that leave the loop, the round, or the function, each with its name.
    pub fn jumps(&self, at: Node<'_>) -> Vec<(String, &'static str)> {
        let of_loops = ["break", "continue"].map(|it| (it.to_owned() + self.words.semicolon, it));
        let returned = self.code.field(self.code.function_of(at), "type");
        let needs_a_value = returned.is_some_and(|it| self.text(it) != "void");
        let stops = self
            .words
            .stops
            .iter()
            .filter(|&&it| it != "return;" || !needs_a_value);
        let stops = stops.map(|&it| (it.to_owned(), "stop"));
        let of_loops = of_loops.into_iter().filter(|_| self.is_in_a_loop(at));
        of_loops.chain(stops).collect()
    }

    /// Whether a `break` or a `continue` in a statement would still be in a loop at another place.
    pub fn keeps_its_loop(&self, statement: Node<'_>, to: Node<'_>) -> bool {
        let leaves = |it| matches!(self.code.role(it), Break | Continue);
        self.code.is(statement, Loop) || !below(statement).any(leaves) || self.is_in_a_loop(to)
    }

    /// Puts `text` before a statement or after it, in braces with it where it is a body by itself.
    pub fn beside(&self, statement: Node<'_>, is_after: bool, text: &str) -> Splice {
        let (code, own, gap) = (self.code, self.text(statement), self.code.gap_at(statement));
        // On one line, a comment in the text would swallow what follows.
        let text = text.replace('\n', if gap.starts_with('\n') { &gap } else { "\n" });
        let needs_braces = !code.is_listed(statement) && !code.dialect.is_indented;
        let needs_an_end = gap == " " && self.words.semicolon.is_empty();
        let gap = if needs_an_end { "; " } else { &gap };
        let (start, end) = (statement.start_byte(), statement.end_byte());
        match (needs_braces, is_after) {
            (true, true) => Splice::new(start..end, format!("{{ {own}{gap}{text} }}")),
            (true, false) => Splice::new(start..end, format!("{{ {text}{gap}{own} }}")),
            (false, true) => Splice::new(end..end, format!("{gap}{text}")),
            (false, false) => Splice::new(start..start, format!("{text}{gap}")),
        }
    }

    /// A text of a statement, without that statement's indentation.
    pub fn flush_left(&self, statement: Node<'_>, text: &str) -> String {
        let indent = self.code.indent_at(statement.start_byte()).unwrap_or("");
        text.replace(&format!("\n{indent}"), "\n")
    }

    /// Whether it gives a function its value at the end, which a compiler will not do without.
    fn ends_its_function(&self, statement: Node<'_>) -> bool {
        let code = self.code;
        let mut outer = ancestors(statement).take_while(|&it| !code.is(it, Function));
        let is_last = |it| !code.is_listed(it) || next(it).is_none();
        !self.words.is_duck_typed
            && outer.all(|it| is_last(it) && (it == statement || !code.is(it, Loop)))
            && below(statement).any(|it| code.is(it, Return) && it.named_child_count() > 0)
    }

    /// The `if` that would be left with nothing to do without this statement.
    fn only_guard(&self, statement: Node<'a>) -> Option<Node<'a>> {
        let (code, owner) = (self.code, self.owner(statement)?);
        let steps = below(owner).filter(|&it| code.is_step(it));
        let is_idle =
            steps.take(3).eq([owner, statement]) && code.is(owner, If) && code.is_listed(owner);
        (is_idle && self.is_pure(code.condition(owner)?)).then_some(owner)
    }

    pub fn statements(&self, node: Node<'a>) {
        let (code, own) = (self.code, self.kind(node));
        if self.ends_its_function(node) {
            return;
        }
        if own != "declaration" && node.kind() != "elif_clause" {
            let deleted = self.only_guard(node).unwrap_or(node);
            self.add(&["statement/delete", own], [deletion(code, deleted)]);
        }
        for (jump, name) in self.jumps(node).into_iter().filter(|_| own == "jump") {
            self.add(&["statement/jump", name], [Splice::over(node, jump)]);
        }
        if code.is_simple_statement(node) && (code.is_listed(node) || !code.dialect.is_indented) {
            for (test, how) in &self.terms.tests {
                let guarded = Splice::over(node, (self.words.guard)(test, self.text(node)));
                self.add(&["statement/guard", how, own], [guarded]);
            }
        }
        if own == "if" && !code.is_macro_loop(node) {
            self.keywords(node);
        }
        let is_movable =
            |&it: &Node<'_>| code.is_listed(it) && code.is_step(it) && !self.ends_its_function(it);
        if let Some(next) = next(node).filter(is_movable) {
            self.exchange(&["statement/exchange", own], node, next);
            self.skip_less(node, next);
            let values = |step| self.variables_in(step).filter_map(|it| it.initial);
            let table = |step| values(step).find(|&it| code.is(it, List) && holds(step, it));
            if let Some((one, other)) = table(node).zip(table(next)) {
                self.exchange(&["order/tables"], one, other);
            }
        }
        self.moves(node);
    }

    /// An `if` leaves its chain, joins one, becomes a loop, or loses its test.
    fn keywords(&self, node: Node<'a>) -> Option<()> {
        let (code, text, start) = (self.code, self.text(node), node.start_byte());
        let chained = code.text[..start].trim_end().strip_suffix("else");
        let chained = chained
            .map(str::len)
            .or(text.starts_with("elif").then_some(start));
        let keyword = chained.unwrap_or(start)..start + text.find("if")? + 2;
        let is_a_clause = node.kind() == "elif_clause";
        let is_last =
            code.field(node, "alternative").is_none() && (!is_a_clause || next(node).is_none());
        let offer = |word: &str, fits: bool| {
            let change = fits.then(|| Splice::new(keyword.clone(), word));
            self.add(&["statement/keyword", &word[..2]], Vec::from_iter(change));
        };
        offer("if", chained.is_some());
        offer("while", chained.is_none() && is_last);
        let follows_an_if = previous(node).is_some_and(|it| code.is(it, If));
        offer(self.words.else_if, chained.is_none() && follows_an_if);
        let body = code.field(node, "consequence").filter(|_| is_last)?;
        let only = Some(parts(body)).filter(|all| all.len() == 1 && code.is(body, Block));
        let kept = only.map_or(body, |all| all[0]);
        let has_a_comment = |it: Node<'_>| parts(it).len() < it.named_child_count();
        let always = match is_a_clause {
            true => Splice::new(start..code.condition(node)?.end_byte(), "else"),
            // It would lose a comment.
            false if has_a_comment(node) || has_a_comment(body) => return None,
            false => {
                let indent = format!("\n{}", code.indent_at(start).unwrap_or(""));
                let text = self.flush_left(kept, self.text(kept));
                Splice::over(node, text.replace('\n', &indent))
            }
        };
        self.add(&["statement/keyword/always"], [always]);
        Some(())
    }

    /// A `continue` that skips too much, such as the step of its loop, guards one statement.
    fn skip_less(&self, node: Node<'a>, next: Node<'a>) {
        let code = self.code;
        let steps = below(node).filter(|&it| code.is_step(it));
        let only_skips = steps.map(|it| code.role(it)).eq([If, Continue]);
        if only_skips
            && code.is_simple_statement(next)
            && let Some(test) = code.condition(node)
        {
            let guarded = (self.words.guard)(&self.negated(test), self.text(next));
            let changes = [deletion(code, node), Splice::over(next, guarded)];
            self.add(&["statement/skip/less"], changes);
        }
    }

    /// Out of its block, or into a neighbour's. A global goes into the function that uses it.
    fn moves(&self, node: Node<'a>) {
        let code = self.code;
        let is_a_body =
            |it| code.is(it, Block) && first_part(it).is_some_and(|first| !code.is(first, Block));
        let body = |owner: Node<'a>| below(owner).find(|&it| is_a_body(it));
        let offer = |how, target: Option<Node<'a>>, is_after: bool| {
            let is_free = how == "local" || is_after && !code.dialect.has_block_scope;
            let fits = |it| self.keeps_its_loop(node, it) && (is_free || self.can_move(node, it));
            if let Some(target) = target
                .map(unwrapped)
                .filter(|&it| code.is_listed(it) && fits(it))
            {
                let text = self.flush_left(node, self.text(node));
                let moved = self.beside(target, is_after, text.trim_start_matches("static "));
                let class = ["statement/move", how, self.kind(node)];
                self.add(&class, [deletion(code, node), moved]);
            }
        };
        if code.is(node, Declaration) && code.function_of(node) == code.root() {
            let is_its = |it, declared| declared != it && holds(node, declared);
            let mut nodes = self.lines.values().flatten().take(20_000);
            let used = nodes.find(|&&it| {
                self.variable(it)
                    .is_some_and(|own| is_its(it, own.declared))
            });
            let user = used
                .map(|&it| code.function_of(it))
                .filter(|&it| it != code.root());
            offer("local", user.and_then(body).and_then(first_part), false);
        } else if node.kind() != "elif_clause" {
            let outer = self
                .owner(node)
                .filter(|&it| !code.is(it, Function) && code.is_listed(node));
            offer("out", outer, true);
            offer("out", outer, false);
            offer(
                "in",
                previous(node).and_then(body).and_then(last_part),
                true,
            );
            offer("in", next(node).and_then(body).and_then(first_part), false);
            offer("past", next(node).and_then(next), true);
            offer("past", previous(node).and_then(previous), false);
        }
    }

    /// A statement that was commented out.
    pub fn uncomment(&self, comment: Node<'a>) {
        let text = self.text(comment).trim_start_matches(['/', '#', ' ']);
        let is_code = text.contains(['=', '(', ':'])
            && text.is_ascii()
            && text.ends_with(self.words.semicolon);
        if is_code && self.code.indent_at(comment.start_byte()).is_some() {
            self.add(&["statement/uncomment"], [Splice::over(comment, text)]);
        }
    }
}
