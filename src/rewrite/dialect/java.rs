//! Java.

use tree_sitter::Node;

use super::{Dialect, Role, Settings};
use crate::rewrite::code::{Code, inside};
use crate::rewrite::wrap::Wrap;

pub static JAVA: Dialect = Dialect {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    role,
    mask_macros: |_, _| {},
    is_constant: |_, _| false,
    is_indented: false,
    leading: &["super(", "super (", "this(", "this ("],
    hit: "JudgeProbes.hit",
    runtime,
    report_at,
};

fn role(kind: &str) -> Role {
    match kind {
        "method_declaration" | "constructor_declaration" | "lambda_expression" => Role::Function,
        "block" | "constructor_body" => Role::Block,
        "if_statement" => Role::If,
        "catch_clause" => Role::Else,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            Role::Loop
        }
        "switch_block_statement_group" | "switch_rule" => Role::Case,
        "return_statement" => Role::Return,
        "break_statement" => Role::Break,
        "continue_statement" => Role::Continue,
        _ => Role::Other,
    }
}

fn runtime(code: &Code<'_>, settings: Settings) -> Wrap {
    let Settings {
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
