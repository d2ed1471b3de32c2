//! JavaScript.

use super::{Dialect, Role, Settings};
use crate::rewrite::code::Code;
use crate::rewrite::wrap::Wrap;

pub static JAVASCRIPT: Dialect = Dialect {
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    role,
    mask_macros: |_, _| {},
    is_constant: |_, _| false,
    is_indented: false,
    leading: &["#!", "\"use ", "'use "],
    // The statement before it may lack its semicolon.
    hit: ";judgeHit",
    runtime,
    report_at: |_, _| None,
};

fn role(kind: &str) -> Role {
    match kind {
        "program" => Role::Script,
        "function_declaration"
        | "function_expression"
        | "arrow_function"
        | "method_definition"
        | "generator_function_declaration"
        | "generator_function" => Role::Function,
        "statement_block" => Role::Block,
        "if_statement" => Role::If,
        "else_clause" | "catch_clause" => Role::Else,
        "for_statement" | "for_in_statement" | "while_statement" | "do_statement" => Role::Loop,
        "switch_case" | "switch_default" => Role::Case,
        "return_statement" => Role::Return,
        "break_statement" => Role::Break,
        "continue_statement" => Role::Continue,
        _ => Role::Other,
    }
}

/// At the end, from where declarations of functions are hoisted.
fn runtime(code: &Code<'_>, settings: Settings) -> Wrap {
    let text = format!(
        "\n{}var judgeCounter;\nfunction judgeHit(probe) {{ (judgeCounter ??= judgeStart({}, {}))(probe); }}\n",
        include_str!("../runtime/probes.js"),
        settings.probes,
        settings.budget
    );
    Wrap::new(0..code.text.len(), "", text)
}
