//! Python.

use super::{Dialect, Role, Settings};
use crate::rewrite::code::{Code, parts};
use crate::rewrite::wrap::Wrap;

pub static PYTHON: Dialect = Dialect {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    role,
    mask_macros: |_, _| {},
    is_constant: |_, _| false,
    is_indented: true,
    leading: &["from __future__", "\"", "'"],
    hit: "_judge_hit",
    runtime,
    report_at: |_, _| None,
};

fn role(kind: &str) -> Role {
    match kind {
        "module" => Role::Script,
        "function_definition" | "lambda" => Role::Function,
        "block" => Role::Block,
        "if_statement" | "elif_clause" => Role::If,
        "else_clause" | "except_clause" => Role::Else,
        "for_statement" | "while_statement" => Role::Loop,
        "case_clause" => Role::Case,
        "return_statement" => Role::Return,
        "break_statement" => Role::Break,
        "continue_statement" => Role::Continue,
        _ => Role::Other,
    }
}

fn runtime(code: &Code<'_>, settings: Settings) -> Wrap {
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
