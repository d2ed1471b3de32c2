//! How to read and instrument Rust.

use tree_sitter::Node;

use super::idioms::IDIOMS;
use crate::language::syntax::{
    Code, CoverageRuntime, Dialect, Grammar, Hooks, NodeRole, RuntimeSettings, Tracing, Vocabulary,
    Wrap, fields, inside, named_field, parts,
};

/// Macros whose arguments are plain expressions.
const CALL_LIKE_MACROS: [&str; 7] = [
    "print", "println", "write", "writeln", "format", "vec", "assert",
];

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_rust::LANGUAGE.into(),
        role,
        field: named_field,
        has_bare_statements: false,
        mask_macros,
        is_constant,
        declared_by,
        leading: &["#!["],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: true,
        words: Vocabulary {
            guard: |test, statement| format!("if {test} {{ {statement} }}"),
            choice: |test, then, otherwise| {
                format!("if {test} {{ {then} }} else {{ {otherwise} }}")
            },
            math: |_| Some("std::cmp::"),
            families: &[
                "MAX MIN",
                "pop_front pop_back",
                "push_front push_back",
                "first last",
                "any all",
                "print println",
                ".. ..=",
            ],
            wider: &[
                ("i32", "i64"),
                ("u32", "u64"),
                ("i16", "i64"),
                ("i8", "i64"),
                ("u8", "u64"),
                ("f32", "f64"),
                ("i64", "i128"),
            ],
            prints: &["print!", "println!", "write!", "writeln!"],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: "crate::judge_coverage::hit",
        operand: Some(("*crate::judge_coverage::operand(#, &(", "))")),
        angel: None,
        install: runtime,
        adapt: report_at,
    },
    tracing: Some(Tracing::Hooks(Hooks {
        install: |code, steps| {
            let runtime = include_str!("runtime/trace.rs");
            Wrap::new(
                0..code.text.len(),
                "",
                format!("\nmod judge_trace {{\nconst STEPS: u32 = {steps};\n{runtime}}}\n"),
            )
        },
        enter: "let # = crate::judge_trace::enter();",
        step: "crate::judge_trace::step",
        show: |shown| {
            Some(format!(
                "{{ use crate::judge_trace::*; (&Value(&{})).judge_show({:?}); }}",
                shown.expression, shown.label
            ))
        },
        describe: |_, _| None,
        moves_values: true,
        shows_parts: |_| false,
    })),
    idioms: IDIOMS,
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "function_item" | "closure_expression" => NodeRole::Function,
        "block" => NodeRole::Block,
        "if_expression" => NodeRole::If,
        "else_clause" => NodeRole::Else,
        "for_expression" | "while_expression" | "loop_expression" => NodeRole::Loop,
        "match_arm" => NodeRole::Case,
        "return_expression" => NodeRole::Return,
        "break_expression" => NodeRole::Break,
        "continue_expression" => NodeRole::Continue,
        "match_expression" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "let_declaration" => NodeRole::Declaration,
        "assignment_expression" | "compound_assignment_expr" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "type_cast_expression" => NodeRole::Cast,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call_expression" => NodeRole::Call,
        "arguments" => NodeRole::Arguments,
        "array_expression" | "tuple_expression" | "tuple_pattern" => NodeRole::List,
        "index_expression" => NodeRole::Index,
        "field_expression" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "field_identifier" => NodeRole::Field,
        "integer_literal" | "float_literal" => NodeRole::Number,
        "string_literal" | "char_literal" => NodeRole::Text,
        "boolean_literal" => NodeRole::Truth,
        _ => NodeRole::Other,
    }
}

fn is_constant(code: &Code<'_>, node: Node<'_>) -> bool {
    let says_const = |part: &Node<'_>| {
        part.kind() == "function_modifiers" && code.text_of(*part).contains("const")
    };
    matches!(node.kind(), "const_item" | "static_item" | "const_block")
        || node
            .parent()
            .and_then(|array| array.child_by_field_name("length"))
            == Some(node)
        || node.kind() == "function_item" && parts(node).iter().any(says_const)
}

/// Makes `vec![0; n]` read as `vec_(0, n)`.
fn mask_macros(code: &Code<'_>, masked: &mut [u8]) {
    for call in code
        .nodes()
        .filter(|node| node.kind() == "macro_invocation")
    {
        let [name, list] = parts(call)[..] else {
            continue;
        };
        if !CALL_LIKE_MACROS.contains(&code.text_of(name)) || call.has_error() {
            continue;
        }
        masked[name.end_byte()..list.start_byte()].fill(b'_');
        masked[list.start_byte()] = b'(';
        masked[list.end_byte() - 1] = b')';
        for token in list
            .children(&mut list.walk())
            .filter(|token| token.kind() == ";")
        {
            masked[token.start_byte()] = b',';
        }
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let RuntimeSettings {
        counters,
        watched,
        budget,
        switched,
    } = settings;
    let text = format!(
        "\nmod judge_coverage {{\nconst COUNTERS: usize = {counters}; const WATCHED: usize = {watched}; const BUDGET: u64 = {budget}; const SWITCHED: bool = {switched};\n{}}}\n",
        include_str!("runtime/coverage.rs")
    );
    // Warnings about added code would crowd out the errors.
    let quiet = if code.text.starts_with("#!/") {
        ""
    } else {
        "#![allow(warnings, unconditional_panic, arithmetic_overflow)] "
    };
    Wrap::new(0..code.text.len(), quiet, text)
}

fn report_at(code: &Code<'_>, node: Node<'_>, _: RuntimeSettings) -> Option<Wrap> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "function_item" if code.text_of(field("name")?) == "main" => Some(Wrap::new(
            inside(field("body")?),
            "let _judge_report = crate::judge_coverage::start();",
            "",
        )),
        "call_expression"
            if matches!(
                code.callee(node),
                "exit" | "process::exit" | "std::process::exit"
            ) =>
        {
            Some(Wrap::new(
                inside(field("arguments")?),
                "crate::judge_coverage::leave(",
                ")",
            ))
        }
        _ => None,
    }
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "let_declaration" | "parameter" | "for_expression" => fields(node, "pattern"),
        "const_item" | "static_item" => fields(node, "name"),
        "closure_parameters" => parts(node),
        _ => Vec::new(),
    }
}
