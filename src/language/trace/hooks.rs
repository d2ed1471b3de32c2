//! Puts the calls that print a trace between the statements of a source.
//!
//! A statement shows only the variables that it names. Those are sure to be in scope, captured by
//! a lambda, and assigned, whatever the language's rules are.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::language::registry::Syntax;
use crate::language::syntax::{
    Code, Displayed, Hooks, NodeRole, Tracing, Variable, Variables, Wrap, ancestors, below, inside,
    parts, with_wraps,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Values,
    /// For a source that the compiler refuses with its values shown.
    Lines,
}

/// The source that prints its trace, for at most so many steps. None where it cannot be traced.
pub fn instrument(text: &str, syntax: Syntax, steps: u32, detail: Detail) -> Option<String> {
    let (code, grammar) = syntax.parse(text)?;
    let hooks = match grammar.tracing.as_ref()? {
        Tracing::Loader(write) => return Some(write(&code, steps)),
        Tracing::Hooks(hooks) => hooks,
    };
    let mut writer = HookWriter {
        code: &code,
        variables: Variables::of(&code),
        hooks,
        detail,
        announced: HashSet::new(),
        wraps: vec![(hooks.install)(&code, steps)],
    };
    for node in code.nodes().filter(|&node| !code.is_constant(node)) {
        writer.visit(node);
    }
    Some(with_wraps(text, &writer.wraps))
}

struct HookWriter<'a> {
    code: &'a Code<'a>,
    variables: Variables<'a>,
    hooks: &'static Hooks,
    detail: Detail,
    /// The lines that have their step, each with its function.
    announced: HashSet<(u32, usize)>,
    wraps: Vec<Wrap>,
}

impl<'a> HookWriter<'a> {
    fn visit(&mut self, node: Node<'a>) {
        let code = self.code;
        if self.detail == Detail::Values {
            self.wraps.extend((self.hooks.describe)(code, node));
        }
        let body = code.field(node, "body");
        if code.role(node) == NodeRole::Function
            && self.has_a_frame(node)
            && let Some(body) = body
        {
            let enter = self.hooks.enter.replace('#', &self.frame(node));
            let start = self.step("L", node) + &self.values(node, body.start_byte() + 1);
            self.start_body(body, enter + &start);
        } else if code.is_step(node) && self.is_traced(node) {
            self.statement(node);
            let guarded = [
                code.field(node, "consequence"),
                body.filter(|_| code.role(node) == NodeRole::Loop),
            ];
            for body in guarded.into_iter().flatten() {
                let round = if code.role(node) == NodeRole::Loop {
                    self.step("L", node)
                } else {
                    String::new()
                };
                self.start_body(body, round + &self.values(node, body.start_byte()));
            }
        }
    }

    fn has_a_frame(&self, function: Node<'_>) -> bool {
        self.code
            .field(function, "body")
            .is_some_and(|body| self.code.role(body) == NodeRole::Block)
    }

    /// Whether a statement can be put before it.
    fn is_traced(&self, node: Node<'_>) -> bool {
        let (code, function) = (self.code, self.code.function_of(node));
        let is_a_member = ancestors(node)
            .take_while(|&it| it != function)
            .any(|it| code.role(it) == NodeRole::Members);
        let is_a_statement = code.role(node) == NodeRole::Declaration
            || node.kind().ends_with("statement")
            || node.kind().ends_with("loop")
            || node
                .parent()
                .is_some_and(|it| matches!(code.role(it), NodeRole::Statement | NodeRole::Block));
        let is_apart =
            node.parent().is_some_and(|it| it.kind() == "switch_rule") || code.must_lead(node);
        (self.has_a_frame(function) || code.role(function) == NodeRole::Script)
            && is_a_statement
            && !is_a_member
            && !is_apart
            && code.head(node).iter().all(|part| !part.has_error())
    }

    fn statement(&mut self, node: Node<'a>) {
        let code = self.code;
        let line = code.line_at(node.start_byte());
        let is_first = self.announced.insert((line, code.function_of(node).id()));
        let mut before = if is_first {
            self.step("L", node)
        } else {
            String::new()
        };
        let mut after = String::new();
        let goes_on = below(node).take(2).all(|it| {
            !matches!(
                code.role(it),
                NodeRole::Return | NodeRole::Break | NodeRole::Continue
            )
        });
        if goes_on
            && matches!(
                code.role(node),
                NodeRole::Declaration | NodeRole::Statement | NodeRole::Assignment
            )
        {
            after = format!(";{}", self.values(node, node.end_byte()));
        } else if !self.hooks.moves_values && code.role(node) != NodeRole::Loop {
            before += &self.values(node, node.start_byte());
        }
        // A label must stay in front of its loop.
        let whole = node
            .parent()
            .filter(|it| it.kind() == "labeled_statement")
            .unwrap_or(node);
        let is_a_body = whole.parent().is_some_and(|it| {
            matches!(
                code.role(it),
                NodeRole::If | NodeRole::Else | NodeRole::Loop
            )
        });
        self.wraps.push(match is_a_body {
            true => Wrap::new(
                whole.byte_range(),
                format!("{{{before}"),
                format!("{after}}}"),
            ),
            false => Wrap::new(whole.byte_range(), before, after),
        });
    }

    fn start_body(&mut self, body: Node<'_>, start: String) {
        let code = self.code;
        self.wraps.push(match code.role(body) {
            NodeRole::Block => {
                let leading = parts(body)
                    .into_iter()
                    .take_while(|&first| code.must_lead(first))
                    .last();
                Wrap::new(
                    leading.map_or(inside(body).start, |it| it.end_byte())..inside(body).end,
                    start,
                    "",
                )
            }
            _ => Wrap::new(body.byte_range(), format!("{{{start}"), "}"),
        });
    }

    /// The variable that holds the number of the present call.
    fn frame(&self, node: Node<'_>) -> String {
        match self.code.function_of(node) {
            function if function.parent().is_some() => {
                format!("judge_frame_{}", function.start_byte())
            }
            _ => "0".to_owned(),
        }
    }

    fn step(&self, kind: &str, node: Node<'_>) -> String {
        // A Java method starts at its annotations.
        let start = self
            .code
            .field(node, "name")
            .filter(|_| self.code.role(node) == NodeRole::Function)
            .unwrap_or(node);
        format!(
            "{}(\"{kind}\", {}, {});",
            self.hooks.step,
            self.code.line_at(start.start_byte()),
            self.frame(node)
        )
    }

    /// Shows, at the offset `at`, what the head of `node` names.
    fn values(&self, node: Node<'a>, at: usize) -> String {
        let (code, function) = (self.code, self.code.function_of(node));
        let mut statements = vec![self.step("V", node)];
        let names = code
            .head(node)
            .into_iter()
            .flat_map(below)
            .filter(|_| self.detail == Detail::Values);
        for name in names
            .filter(|&name| code.role(name) == NodeRole::Name && code.function_of(name) == function)
        {
            let Some(variable) = self
                .variables
                .named_by(name)
                .filter(|it| self.can_show(it, name, node, at))
            else {
                continue;
            };
            let part = self
                .assigned_part(name, variable)
                .filter(|_| at == node.end_byte());
            for variable in [variable]
                .into_iter()
                .chain(self.behind(variable, function))
            {
                let label = format!(
                    "{}{}",
                    if variable.is_outermost { "^" } else { "" },
                    variable.name
                );
                statements.extend((self.hooks.show)(&Displayed {
                    label: &label,
                    expression: variable.name,
                    variable: Some(variable),
                }));
            }
            statements.extend(part.and_then(|part| {
                (self.hooks.show)(&Displayed {
                    label: part,
                    expression: part,
                    variable: None,
                })
            }));
        }
        let mut seen = HashSet::new();
        statements.retain(|statement| seen.insert(statement.clone()));
        statements.concat()
    }

    fn can_show(&self, variable: &Variable<'_>, name: Node<'_>, node: Node<'_>, at: usize) -> bool {
        let code = self.code;
        let is_declared_here = variable.declared == name;
        let is_written = self.target_around(name).is_some();
        let has_a_value = variable.initial.is_some()
            || code.role(node) != NodeRole::Declaration
            || name.parent().is_some_and(|it| {
                code.role(it) == NodeRole::List || it.kind() == "function_declarator"
            });
        let is_macro = variable
            .declared
            .parent()
            .is_some_and(|it| it.kind().starts_with("preproc"));
        let is_in_scope = variable.scope.start <= at
            && at <= variable.scope.end
            && (variable.declared.start_byte() < at || variable.is_outermost);
        is_in_scope
            && !is_macro
            && (has_a_value || !is_declared_here)
            && !(at == node.start_byte() && is_written)
            && (!self.hooks.moves_values || is_written || is_declared_here)
    }

    /// The target of an assignment or a read that starts with this name.
    fn target_around<'t>(&self, name: Node<'t>) -> Option<Node<'t>> {
        let code = self.code;
        let is_path = |it: &Node<'_>| {
            it.start_byte() == name.start_byte()
                && matches!(
                    code.role(*it),
                    NodeRole::Name | NodeRole::Index | NodeRole::Member
                )
        };
        let target = ancestors(name).take_while(is_path).last()?;
        let change = target.parent()?;
        let is_assigned =
            code.role(change) == NodeRole::Assignment && change.start_byte() == name.start_byte();
        (is_assigned
            || code.role(change) == NodeRole::Step
            || code.text_of(change).starts_with('&'))
        .then_some(target)
    }

    /// Such as `p[i]` or `fish.row`, if it is safe to read again.
    fn assigned_part(&self, name: Node<'_>, variable: &Variable<'_>) -> Option<&'a str> {
        let target = self
            .target_around(name)
            .filter(|&it| it != name && (self.hooks.shows_parts)(variable))?;
        let has_effects = |it| {
            matches!(
                self.code.role(it),
                NodeRole::Step | NodeRole::Call | NodeRole::Assignment
            ) || it != name && self.code.text_of(it) == variable.name
        };
        (!below(target).any(has_effects)).then(|| self.code.text_of(target))
    }

    /// The variable that a reference, or the item of a loop, is a part of.
    fn behind(&self, variable: &Variable<'a>, function: Node<'_>) -> Option<&Variable<'a>> {
        let declarator = variable
            .declared
            .parent()
            .filter(|it| it.kind() == "reference_declarator")?;
        let source = declarator.parent().and_then(|it| {
            self.code
                .field(it, "right")
                .or(self.code.field(it, "value"))
        })?;
        let name = below(source).find(|&it| self.code.role(it) == NodeRole::Name)?;
        self.variables
            .named_by(name)
            .filter(|_| self.code.function_of(name) == function)
    }
}
