//! What part a node plays where it stands.

use tree_sitter::Node;

use super::editor::Editor;
use super::precedence::{COMPARISONS, LOGIC};
use crate::language::syntax::{NodeRole::*, *};

const CHOICES: &str = "conditional_expression ternary_expression infix_expression";

impl<'a> Editor<'a> {
    /// Says whether the node is a place that a rule names, such as `number` or `printed`.
    pub fn places(&self, node: Node<'a>) -> impl Fn(&str) -> bool {
        let (code, role, parent) = (
            self.code,
            self.code.role(node),
            node.parent().unwrap_or(node),
        );
        let (context, is_value) = (self.context(node), self.is_value(node));
        let (is_number, is_test) = (self.is_number(node), is_value && self.is_test(node));
        let is_computed = is_value && !matches!(role, Number | Text | Truth | Parenthesized);
        let is_left = role != Binary && first_part(parent) == Some(node);
        let sign = if is_left { code.sign(parent) } else { "" };
        let is_a_member = role == Name && code.is(parent, List);
        let is_handed_on = is_a_member || is_word_of("assigned argument", context);
        let is_an_object = is_value && !is_number && !is_test && role != Text;
        let is_taken = is_an_object && (is_handed_on || context == "bound");
        let is_joined = code.is(parent, Binary) && self.text(parent).contains('"');
        let is_printed =
            is_computed && (context == "printed" || is_joined && code.is_in_a_print(node));
        let is_untyped = move |it| code.is(it, Declaration) && code.field(it, "type").is_none();
        let (variable, records) = (self.variable(node), self.records_in(node).map(|it| it.1));
        let is_an_array = variable.is_some_and(|it| it.written_type.ends_with(']'));
        let is_unset = variable.is_some_and(|it| it.initial.is_none()) && !code.is(parent, Other);
        let is_declared = variable.is_some_and(|it| it.declared == node);
        move |place| match place {
            "any" | "widening" => true,
            "number" => is_computed && is_number && !is_test,
            "literal" => is_value && role == Number,
            "result" => is_computed && is_number && is_word_of("printed returned", context),
            "test" => is_test,
            "truth" => {
                context == "printed" && is_computed && (is_test || !is_number && role != Binary)
            }
            "silent" => role == Arguments && code.is_in_a_print(node),
            "objects" => is_test && !parts(node).iter().any(|&it| self.is_primitive(it)),
            "crashing" => is_test && self.clues.crashed,
            "factor" => is_value && is_number && is_word_of("* << + -", sign),
            "operand" if self.words.is_duck_typed && context == "compared" => {
                is_computed && role != Binary
            }
            "operand" => is_computed && sign == "/",
            "printed" => is_printed,
            "numeral" => is_printed && is_number,
            "taken" => is_taken,
            "record" => is_value && is_handed_on && records == Some(0),
            "records" => is_value && records == Some(1),
            "update" => role == Assignment && first_part(node).is_some_and(|it| self.is_number(it)),
            "copied" => is_taken && is_an_array && !code.is(parent, Member),
            "returned" => role == Call && context == "returned",
            "declared" => is_declared && (is_unset || code.field(parent, "type").is_some()),
            "initial" => role == Number && ancestors(node).take(4).any(is_untyped),
            "effect" => code.is(parent, Statement) || role == Assignment,
            _ => false,
        }
    }

    /// The variable or the field that an expression stands for, and the indexes that would lead from
    /// the expression to one of the program's own records.
    pub fn records_in(&self, node: Node<'a>) -> Option<(&'a Variable<'a>, usize)> {
        let (code, variables) = (self.code, self.variables);
        let holder = match code.role(node) {
            Name => self.variable(node)?,
            Member => variables.fields_named(code.last_word(node)).next()?,
            Call if code.method(node) != "clone" => return None,
            role @ (Index | Call) => {
                let (holder, depth) = self.records_in(first_part(node)?)?;
                return Some((holder, depth.checked_sub((role == Index).into())?));
            }
            _ => return None,
        };
        let has_fields = variables.fields_of(holder).next().is_some();
        has_fields.then_some((holder, holder.dimensions))
    }

    /// Whether the text shows that it is no object. A primitive type starts with a small letter.
    fn is_primitive(&self, node: Node<'a>) -> bool {
        let written = self.variables_in(node).next().map(|it| &it.written_type);
        match self.code.role(node) {
            Name | Index => written.is_some_and(|it| it.starts_with(char::is_lowercase)),
            Text => self.text(node).starts_with('\''),
            role => self.is_number(node) && role != Member || self.text(node) == "null",
        }
    }

    /// Whether its value is a truth.
    pub fn is_test(&self, node: Node<'_>) -> bool {
        let (code, mut outer) = (self.code, ancestors(node).take(3).enumerate());
        let is_logic = |it| is_word_of(LOGIC, code.sign(it));
        node.kind() == "comparison_operator"
            || is_word_of(COMPARISONS, code.sign(node))
            || outer.any(|(up, it)| up < 2 && is_logic(it) || code.condition(it) == Some(node))
    }

    /// Whether it is an expression whose value is used, so that another could stand there.
    pub fn is_value(&self, node: Node<'_>) -> bool {
        let (code, parent) = (self.code, node.parent().unwrap_or(node));
        let is_an_expression = match code.role(node) {
            Name => self.variable(node).is_some_and(|it| it.declared != node),
            Parenthesized => code.field(parent, "condition") != Some(node),
            Other => is_word_of(CHOICES, node.kind()),
            Number | Text | Truth | Binary | Unary | Cast | Call | Index | Member | List => true,
            role => role == Comprehension,
        };
        let is_a_statement = || code.is(parent, Statement) || code.is_simple_statement(node);
        let is_special = || code.is_called(node) || self.is_target(node) || self.is_a_stream(node);
        is_an_expression && !is_a_statement() && !is_special()
    }

    /// Such as `cin >> a` within a longer chain.
    pub fn is_a_stream(&self, node: Node<'_>) -> bool {
        let text = self.text(node).trim_start_matches("std::");
        self.code.is(node, Binary) && (text.starts_with("cin") || text.starts_with("cout"))
    }

    /// Whether the node is written to, or its address taken.
    pub fn is_target(&self, node: Node<'_>) -> bool {
        let (code, parent) = (self.code, node.parent().unwrap_or(node));
        match code.role(parent) {
            List => self.is_target(parent),
            Step => true,
            Binary => self.is_a_stream(parent) && code.reads_input(parent),
            _ if is_word_of("global_statement nonlocal_statement", parent.kind()) => true,
            _ => self.text(parent).starts_with('&') || code.field(parent, "left") == Some(node),
        }
    }

    /// Where an expression stands, as an edit's class names it.
    pub fn context(&self, node: Node<'_>) -> &'static str {
        let (code, mut outer) = (self.code, ancestors(node).skip(1));
        let outer = outer
            .find(|&it| !code.is(it, Parenthesized))
            .unwrap_or(node);
        let is_its = |field| code.field(outer, field) == Some(node);
        match code.role(outer) {
            _ if code.is_printed(node) => "printed",
            Index if first_part(outer) != Some(node) => "index",
            _ if code.step_of(node).is_some_and(|it| code.is(it, Loop)) => "bound",
            _ if self.is_test(outer) => "compared",
            Return => "returned",
            Binary => "operand",
            _ if is_its("value") || is_its("right") => "assigned",
            Arguments => "argument",
            _ => "other",
        }
    }
}
