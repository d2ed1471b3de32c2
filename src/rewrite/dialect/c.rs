//! C and C++.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Dialect, Role, Settings};
use crate::rewrite::code::{Code, parts};
use crate::rewrite::wrap::Wrap;

pub static C: Dialect = Dialect { ..SHARED };

pub static CPP: Dialect = Dialect { ..SHARED };

const SHARED: Dialect = Dialect {
    // A `.c` file often holds C++, and this grammar reads both.
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    role,
    mask_macros,
    is_constant,
    is_indented: false,
    leading: &[],
    hit: "judge_hit",
    runtime,
    report_at: |_, _| None,
};

fn role(kind: &str) -> Role {
    match kind {
        "function_definition" | "lambda_expression" => Role::Function,
        "compound_statement" => Role::Block,
        "if_statement" => Role::If,
        "else_clause" | "catch_clause" => Role::Else,
        "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => Role::Loop,
        "case_statement" => Role::Case,
        "return_statement" => Role::Return,
        "break_statement" => Role::Break,
        "continue_statement" => Role::Continue,
        _ => Role::Other,
    }
}

fn is_constant(code: &Code<'_>, node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "function_definition" | "declaration" | "field_declaration"
    ) && (parts(node).iter()).any(|&part| matches!(code.text_of(part), "constexpr" | "consteval"))
}

/// After the leading standard headers, which may be precompiled, and before any macro of the user's.
fn runtime(code: &Code<'_>, settings: Settings) -> Wrap {
    let is_standard = |node: &Node<'_>| {
        node.kind() == "preproc_include"
            && code.text_of(*node).contains('<')
            && code.text_of(*node).ends_with('\n')
    };
    let headers = parts(code.root()).into_iter().take_while(is_standard);
    let start = headers.last().map_or(0, |header| header.end_byte());
    let text = format!(
        "#define JUDGE_PROBES {}\n#define JUDGE_BUDGET {}\n#define JUDGE_SWITCHED {}\n{}#line {}\n",
        settings.probes,
        settings.budget,
        u8::from(settings.switched),
        include_str!("../runtime/probes.c"),
        code.line_at(start)
    );
    Wrap::new(start..code.text.len(), text, "")
}

/// Makes `rep(i, n)` read as `for(;; n)`.
fn mask_macros(code: &Code<'_>, masked: &mut [u8]) {
    let loops = loop_macros(code);
    for name in code
        .nodes()
        .filter(|&node| node.child_count() == 0 && loops.contains(code.text_of(node)))
    {
        let is_directive = name.parent().is_some_and(|parent| {
            parent.kind().starts_with("preproc") && parent.child_by_field_name("name") == Some(name)
        });
        let start = name.start_byte();
        let Some((first_end, end)) =
            arguments_end(masked, name.end_byte()).filter(|_| !is_directive)
        else {
            continue;
        };
        let (range, head) = match (first_end + 1 - start, end - start) {
            (6.., _) if first_end < end => (start..first_end + 1, "for(;;"),
            (_, 6..) => (start..end, "for(;;"),
            (_, 4..) => (start..end, "if(1"),
            _ => continue,
        };
        masked[range].fill(b' ');
        masked[start..start + head.len()].copy_from_slice(head.as_bytes());
    }
}

/// The macros that stand for the head of a loop, directly or through another.
fn loop_macros<'a>(code: &Code<'a>) -> BTreeSet<&'a str> {
    let mut loops = BTreeSet::from(["for", "while"]);
    let definitions: Vec<(&str, &str)> = (code.nodes())
        .filter(|node| node.kind() == "preproc_function_def")
        .filter_map(|node| {
            let field = |name| Some(code.text_of(node.child_by_field_name(name)?));
            Some((field("name")?, field("value")?.split("//").next()?.trim()))
        })
        .filter(|(_, body)| body.ends_with(')') && !body.contains('{'))
        .collect();
    // Twice, since a macro may use one that is defined after it.
    for (name, body) in definitions.iter().chain(&definitions) {
        let mut words = body.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if words.any(|word| loops.contains(word)) {
            loops.insert(name);
        }
    }
    loops.retain(|name| !matches!(*name, "for" | "while"));
    loops
}

/// For the list in parentheses that follows `from`: where its first item ends, and its last.
fn arguments_end(text: &[u8], from: usize) -> Option<(usize, usize)> {
    text[from..].trim_ascii_start().strip_prefix(b"(")?;
    let (mut depth, mut first_end) = (0, None);
    for (at, byte) in text.iter().enumerate().skip(from) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' if depth == 1 => return Some((first_end.unwrap_or(at), at)),
            b')' | b']' | b'}' => depth -= 1,
            b',' if depth == 1 => first_end = first_end.or(Some(at)),
            _ => {}
        }
    }
    None
}
