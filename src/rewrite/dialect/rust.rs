//! Rust.

use tree_sitter::Node;

use super::{Dialect, Role, Settings};
use crate::rewrite::code::{Code, inside, parts};
use crate::rewrite::wrap::Wrap;

/// Their arguments are plain expressions.
const CALL_LIKE_MACROS: [&str; 7] = [
    "print", "println", "write", "writeln", "format", "vec", "assert",
];

pub static RUST: Dialect = Dialect {
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    role,
    mask_macros,
    is_constant,
    is_indented: false,
    leading: &["#!["],
    hit: "crate::judge_probes::hit",
    runtime,
    report_at,
};

fn role(kind: &str) -> Role {
    match kind {
        "function_item" | "closure_expression" => Role::Function,
        "block" => Role::Block,
        "if_expression" => Role::If,
        "else_clause" => Role::Else,
        "for_expression" | "while_expression" | "loop_expression" => Role::Loop,
        "match_arm" => Role::Case,
        "return_expression" => Role::Return,
        "break_expression" => Role::Break,
        "continue_expression" => Role::Continue,
        _ => Role::Other,
    }
}

fn is_constant(code: &Code<'_>, node: Node<'_>) -> bool {
    let says_const = |part: &Node<'_>| {
        part.kind() == "function_modifiers" && code.text_of(*part).contains("const")
    };
    matches!(node.kind(), "const_item" | "static_item" | "const_block")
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

fn runtime(code: &Code<'_>, settings: Settings) -> Wrap {
    let Settings {
        probes,
        budget,
        switched,
    } = settings;
    let text = format!(
        "\nmod judge_probes {{\nconst PROBES: usize = {probes}; const BUDGET: u64 = {budget}; const SWITCHED: bool = {switched};\n{}}}\n",
        include_str!("../runtime/probes.rs")
    );
    // Warnings about added code would crowd out the errors.
    let quiet = if code.text.starts_with("#!/") {
        ""
    } else {
        "#![allow(warnings)] "
    };
    Wrap::new(0..code.text.len(), quiet, text)
}

fn report_at(code: &Code<'_>, node: Node<'_>) -> Option<Wrap> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "function_item" if code.text_of(field("name")?) == "main" => Some(Wrap::new(
            inside(field("body")?),
            "let _judge_report = crate::judge_probes::start();",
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
                "crate::judge_probes::leave(",
                ")",
            ))
        }
        _ => None,
    }
}
