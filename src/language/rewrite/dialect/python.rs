//! Python.

use tree_sitter::Node;

use super::python_idioms::idioms;
use super::{Dialect, NodeRole, RuntimeSettings, Switching, Words, fields, opens_a_file};
use crate::language::rewrite::code::{Code, parts};
use crate::language::rewrite::wrap::Wrap;

pub static PYTHON: Dialect = Dialect {
    role,
    mask_macros: |_, _| {},
    is_constant: |_, _| false,
    is_indented: true,
    leading: &["from __future__", "\"", "'"],
    hit: "_judge_hit",
    runtime,
    report_at: |_, _| None,
    declared_by,
    sees_later_globals: true,
    words: Words {
        not: "not ",
        and: "and",
        or: "or",
        always: "True",
        guard: |test, statement| format!("if {test}: {statement}"),
        choice: |test, then, otherwise| format!("{then} if {test} else {otherwise}"),
        sorting: |list| Some(format!("{}.sort()", list.name)),
        semicolon: "",
        math: |_| Some(""),
        long_suffix: "",
        stops: &["exit()", "return"],
        confused: &[
            ("True", "False"),
            ("bisect_left", "bisect_right"),
            ("bisect_left", "bisect"),
            ("pop", "popleft"),
            ("append", "appendleft"),
            ("any", "all"),
            ("find", "rfind"),
            ("upper", "lower"),
            ("set", "list"),
            ("sorted", "list"),
            ("int", "float"),
            ("int", "round"),
            ("remove", "discard"),
            ("permutations", "combinations"),
            ("combinations", "combinations_with_replacement"),
            ("keys", "values"),
        ],
        wider: &[],
        prints: &["print(", "stdout.write("],
    },
    idioms,
    redirect,
    switching: Switching::Loader(loader),
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "module" => NodeRole::Script,
        "function_definition" | "lambda" => NodeRole::Function,
        "block" => NodeRole::Block,
        "if_statement" | "elif_clause" => NodeRole::If,
        "else_clause" | "except_clause" => NodeRole::Else,
        "for_statement" | "while_statement" => NodeRole::Loop,
        "case_clause" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "expression_statement" => NodeRole::Statement,
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => NodeRole::Comprehension,
        "assignment" | "augmented_assignment" => NodeRole::Assignment,
        "binary_operator" | "boolean_operator" | "comparison_operator" => NodeRole::Binary,
        "unary_operator" | "not_operator" => NodeRole::Unary,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "list" | "tuple" | "set" | "dictionary" | "expression_list" | "pattern_list"
        | "tuple_pattern" => NodeRole::List,
        "subscript" => NodeRole::Index,
        "attribute" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "integer" | "float" => NodeRole::Number,
        "string" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        "import_statement" | "import_from_statement" => NodeRole::Import,
        _ => NodeRole::Other,
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let first = (parts(code.root()).into_iter()).find(|&part| !PYTHON.must_lead(code, part));
    let text = format!(
        "{}_judge_hit = _judge_start({}, {})\n",
        include_str!("../runtime/probes.py"),
        settings.probes,
        settings.budget
    );
    Wrap::new(
        first.map_or(0, |first| first.start_byte())..code.text.len(),
        text,
        "",
    )
}

/// The imports are named, though not run, so that local modules are staged and others preloaded.
fn loader(code: &Code<'_>) -> String {
    let imports = code
        .nodes()
        .filter(|&node| code.role(node) == NodeRole::Import);
    let imports: String = imports
        .map(|import| format!("    {}\n", code.text_of(import)))
        .collect();
    format!(
        "if not __name__:\n{imports}    pass\n{}",
        include_str!("../runtime/loader.py")
    )
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "assignment" | "for_statement" | "for_in_clause" => fields(node, "left"),
        "parameters" | "lambda_parameters" => parts(node),
        _ => Vec::new(),
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let text = code.text_of(node);
    if code.is_simple_statement(node) && text.replace(' ', "").starts_with("sys.stdin=open(") {
        return Some(String::new());
    }
    let writes = text.contains("'w") || text.contains("\"w");
    (code.callee(node) == "open" && opens_a_file(code, node))
        .then(|| if writes { "open(1, \"w\")" } else { "open(0)" }.to_owned())
}
