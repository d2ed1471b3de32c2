//! Java.

use tree_sitter::Node;

use super::{Dialect, NodeRole, RuntimeSettings, Switching, Words, fields, opens_a_file};
use crate::language::rewrite::code::{Code, below, inside};
use crate::language::rewrite::edit::EditKind;
use crate::language::rewrite::edits::Proposals;
use crate::language::rewrite::variables::Variable;
use crate::language::rewrite::wrap::Wrap;

pub static JAVA: Dialect = Dialect {
    role,
    mask_macros: |_, _| {},
    is_constant: |_, node| node.kind() == "switch_label",
    is_indented: false,
    leading: &["super(", "super (", "this(", "this ("],
    hit: "JudgeProbes.hit",
    runtime,
    report_at,
    declared_by,
    sees_later_globals: true,
    words: Words {
        not: "!",
        and: "&&",
        or: "||",
        always: "true",
        guard: super::guard_as_in_c,
        choice: super::choice_as_in_c,
        sorting,
        semicolon: ";",
        math: |_| Some("Math."),
        long_suffix: "L",
        stops: &["return;"],
        confused: &[
            ("MAX_VALUE", "MIN_VALUE"),
            ("pollFirst", "pollLast"),
            ("poll", "pollLast"),
            ("peekFirst", "peekLast"),
            ("addFirst", "addLast"),
            ("first", "last"),
            ("floor", "lower"),
            ("ceiling", "higher"),
            ("floorKey", "lowerKey"),
            ("ceilingKey", "higherKey"),
            ("indexOf", "lastIndexOf"),
            ("print", "println"),
            ("next", "nextLine"),
            ("contains", "equals"),
            ("contains", "startsWith"),
            ("ArrayDeque", "PriorityQueue"),
            ("HashSet", "TreeSet"),
            ("HashSet", "LinkedHashSet"),
            ("HashMap", "TreeMap"),
        ],
        wider: &[
            ("int", "long"),
            ("Integer", "Long"),
            ("short", "int"),
            ("byte", "int"),
            ("float", "double"),
            ("nextInt", "nextLong"),
            ("parseInt", "parseLong"),
            ("readInt", "readLong"),
            ("ni", "nl"),
            ("nextFloat", "nextDouble"),
        ],
        prints: &[".print", ".write("],
    },
    idioms,
    redirect,
    switching: Switching::Branches(|choice| {
        choice.in_c_syntax("JudgeProbes.edit", "JudgeProbes.discard")
    }),
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "method_declaration" | "constructor_declaration" | "lambda_expression" => {
            NodeRole::Function
        }
        "block" | "constructor_body" => NodeRole::Block,
        "if_statement" => NodeRole::If,
        "catch_clause" => NodeRole::Else,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            NodeRole::Loop
        }
        "switch_block_statement_group" | "switch_rule" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "switch_expression" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "local_variable_declaration" | "field_declaration" => NodeRole::Declaration,
        "class_body" => NodeRole::Members,
        "assignment_expression" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "update_expression" => NodeRole::Step,
        "cast_expression" => NodeRole::Cast,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "method_invocation" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "array_initializer" => NodeRole::List,
        "array_access" => NodeRole::Index,
        "field_access" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "decimal_integer_literal" | "decimal_floating_point_literal" => NodeRole::Number,
        "string_literal" | "character_literal" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        _ => NodeRole::Other,
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let RuntimeSettings {
        probes,
        budget,
        switched,
    } = settings;
    let text = format!(
        "\ninterface JudgeSettings {{ int PROBES = {probes}; long BUDGET = {budget}L; boolean SWITCHED = {switched}; }}\n{}",
        include_str!("../runtime/JudgeProbes.java")
    );
    Wrap::new(0..code.text.len(), "", text)
}

/// A shutdown hook would keep the program out of the resident JVM.
fn report_at(code: &Code<'_>, node: Node<'_>) -> Option<Wrap> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "method_declaration" if code.text_of(field("name")?) == "main" => Some(Wrap::new(
            inside(field("body")?),
            "JudgeProbes.enter(); try {",
            "} finally { JudgeProbes.finish(); }",
        )),
        "method_invocation" if code.callee(node) == "System.exit" => Some(Wrap::new(
            inside(field("arguments")?),
            "JudgeProbes.leave(",
            ")",
        )),
        _ => None,
    }
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "local_variable_declaration" | "field_declaration" => fields(node, "declarator"),
        "formal_parameter" | "enhanced_for_statement" => fields(node, "name"),
        _ => Vec::new(),
    }
}

fn idioms<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let text = code.text_of(node);
    proposals.cast_operand(node, "(long) ");
    layouts(proposals, node);
    // The keys of a comparator.
    if code.is_simple_statement(node) {
        let keys: Vec<_> = below(node)
            .filter(|key| key.kind() == "method_reference")
            .collect();
        for pair in keys.windows(2) {
            proposals.exchange(0.4, pair[0], pair[1]);
        }
    }
    if matches!(
        code.callee(node),
        "Math.pow" | "Math.sqrt" | "Math.ceil" | "Math.floor"
    ) {
        proposals.replace(EditKind::Type, 0.5, node, format!("(long) {text}"));
    }
    if let Some((left, operator, right)) = code.operation(node) {
        let is_primitive = |side| match code.role(side) {
            NodeRole::Text => code.text_of(side).starts_with('\''),
            NodeRole::Call => code.callee(side).ends_with("charAt") || variables.is_number(side),
            NodeRole::Name => variables
                .named_by(side)
                .is_none_or(|variable| variable.written_type.starts_with(char::is_lowercase)),
            _ => side.kind() == "null_literal" || variables.is_number(side),
        };
        let (left_text, right_text) = (code.text_of(left), code.text_of(right));
        if matches!(operator.text, "==" | "!=") && !is_primitive(left) && !is_primitive(right) {
            let not = if operator.text == "!=" { "!" } else { "" };
            proposals.replace(
                EditKind::Comparison,
                1.0,
                node,
                format!("{not}{left_text}.equals({right_text})"),
            );
        } else if operator.text == "/" {
            proposals.replace(EditKind::Type, 0.2, left, format!("(double) {left_text}"));
        }
    }
    let copied = if text.ends_with(".clone()") {
        node.child_by_field_name("object")
    } else {
        Some(node)
    };
    let is_handed_on = node.parent().is_some_and(|parent| {
        code.role(parent) == NodeRole::Arguments
            || parent
                .child_by_field_name("value")
                .or(parent.child_by_field_name("right"))
                == Some(node)
    });
    if let Some(array) = copied
        .and_then(|name| variables.named_by(name))
        .filter(|_| is_handed_on)
    {
        let (name, written) = (array.name, &array.written_type);
        match written.strip_suffix("[]") {
            Some(row) if row.ends_with("[]") => {
                let copy = format!(
                    "java.util.Arrays.stream({name}).map({row}::clone).toArray({written}::new)"
                );
                proposals.replace(EditKind::Copy, 0.4, node, copy);
            }
            Some(_) => proposals.replace(EditKind::Copy, 0.3, node, format!("{name}.clone()")),
            None => {}
        }
    }
    proposals.reset_at_the_start(node, reset);
}

fn reset(variable: &Variable<'_>) -> Option<String> {
    let name = variable.name;
    Some(match variable.written_type.as_str() {
        "boolean[]" => format!("java.util.Arrays.fill({name}, false);"),
        "int[]" | "long[]" => format!("java.util.Arrays.fill({name}, 0);"),
        written if written.ends_with('>') => format!("{name}.clear();"),
        _ if variable.is_number() && variable.initial.is_none() => format!("{name} = 0;"),
        _ => return None,
    })
}

fn sorting(list: &Variable<'_>) -> Option<String> {
    let class = match list.written_type.as_str() {
        "int[]" | "long[]" | "char[]" | "String[]" => "Arrays",
        written if written.contains("List<") => "Collections",
        _ => return None,
    };
    Some(format!("java.util.{class}.sort({});", list.name))
}

/// The right value, printed in the wrong way.
fn layouts<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (code, clues) = (proposals.code, proposals.clues);
    let is_joined = (node.parent().and_then(|parent| code.operation(parent)))
        .is_some_and(|(left, _, right)| code.text_of(left).contains('"') && right == node);
    let is_shown = proposals.is_printed(node) || is_joined && proposals.is_in_a_print(node);
    if !is_shown || code.role(node) == NodeRole::Text {
        return;
    }
    let (text, tight) = (code.text_of(node), proposals.tight(node));
    let mut others = vec![format!("{tight} + \" \"")];
    if proposals.variables.is_number(node) {
        others.extend(["long", "char"].map(|cast| format!("({cast}) {tight}")));
        let decimal = clues.places().map(|places| format!("%.{places}f"));
        let padded = clues.padded_widths().map(|width| format!("%0{width}d"));
        others.extend(
            padded
                .chain(decimal)
                .map(|form| format!("String.format(\"{form}\", {text})")),
        );
    } else if !clues.answer_words.is_empty() {
        others.extend(["Upper", "Lower"].map(|case| format!("(\"\" + {tight}).to{case}Case()")));
    }
    for other in others {
        proposals.replace(EditKind::Text, 0.15, node, other);
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    if code.is_simple_statement(node) && code.text_of(node).starts_with("System.setIn") {
        return Some(String::new());
    }
    let text = code.text_of(node);
    let names_a_file = opens_a_file(code, node) || text.contains("new File(\"");
    match code
        .callee(node)
        .strip_prefix("new ")
        .filter(|_| names_a_file)?
        .trim_start_matches("java.io.")
    {
        "File" | "FileInputStream" => Some("System.in".to_owned()),
        "FileReader" => Some("new java.io.InputStreamReader(System.in)".to_owned()),
        _ => None,
    }
}
