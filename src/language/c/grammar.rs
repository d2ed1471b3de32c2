//! How to read and instrument C, and C++ with it.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::idioms::IDIOMS;
use super::preprocessor::{after_leading_headers, tunes_the_compiler};
use super::tracing::TRACING;
use crate::language::syntax::{
    Code, CoverageRuntime, Dialect, Grammar, NodeRole, RuntimeSettings, Vocabulary, Wrap, fields,
    named_field, parts, words_in,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        // A `.c` file often holds C++, whose grammar reads both.
        tree_sitter: || tree_sitter_cpp::LANGUAGE.into(),
        role,
        field: named_field,
        has_bare_statements: false,
        mask_macros,
        is_constant: |code, node| is_constant(code, node) || is_static(code, node),
        declared_by,
        leading: &[],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: false,
        words: Vocabulary {
            always: "1",
            long_suffix: "LL",
            stops: &["return 0;", "return;"],
            families: &[
                "lower_bound upper_bound",
                "min_element max_element",
                "front back",
                "push_front push_back",
                "pop_front pop_back",
                "first second",
                "greater less",
                "set multiset",
                "INT_MAX INT_MIN",
                "sqrt sqrtl",
            ],
            wider: &[
                ("int", "long long"),
                ("unsigned", "long long"),
                ("unsigned int", "long long"),
                ("short", "int"),
                ("char", "int"),
                ("signed char", "int"),
                ("unsigned char", "int"),
                ("int8_t", "int"),
                ("int32_t", "int64_t"),
                ("float", "double"),
                ("INT_MAX", "LLONG_MAX"),
                ("INT_MIN", "LLONG_MIN"),
                ("stoi", "stoll"),
            ],
            prints: &["cout", "printf", "puts", "putchar"],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: "judge_hit",
        operand: Some(("judge_operand(#, (", "))")),
        angel: Some(|value, terms| {
            let cast: String = terms
                .iter()
                .map(|term| format!(", (judge_term)({term})"))
                .collect();
            format!(
                "((__typeof__(({value}) + 0))judge_angel({value}, {}{cast}))",
                terms.len()
            )
        }),
        install: runtime,
        adapt: without_tuning,
    },
    tracing: Some(TRACING),
    idioms: IDIOMS,
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "function_definition" | "lambda_expression" => NodeRole::Function,
        "compound_statement" => NodeRole::Block,
        "if_statement" => NodeRole::If,
        "else_clause" | "catch_clause" => NodeRole::Else,
        "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => NodeRole::Loop,
        "case_statement" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "switch_statement" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "declaration" | "field_declaration" => NodeRole::Declaration,
        "field_declaration_list" => NodeRole::Members,
        "assignment_expression" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "update_expression" => NodeRole::Step,
        "cast_expression" => NodeRole::Cast,
        "parenthesized_expression" | "condition_clause" => NodeRole::Parenthesized,
        "call_expression" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "initializer_list" | "structured_binding_declarator" => NodeRole::List,
        "subscript_expression" => NodeRole::Index,
        "field_expression" => NodeRole::Member,
        // `vector<int> a(n);` reads as a function that takes an `n`.
        "identifier" | "type_identifier" => NodeRole::Name,
        "field_identifier" => NodeRole::Field,
        // The body of a macro is one token, and often a number.
        "number_literal" | "preproc_arg" => NodeRole::Number,
        "string_literal" | "char_literal" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        _ => NodeRole::Other,
    }
}

/// C needs a constant to initialise a global or static variable.
fn is_static(code: &Code<'_>, node: Node<'_>) -> bool {
    node.kind() == "declaration"
        && (node.parent() == Some(code.root()) || code.text_of(node).starts_with("static"))
}

pub fn is_constant(code: &Code<'_>, node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "array_declarator" | "template_argument_list" | "preproc_def" | "enumerator"
    ) || matches!(
        node.kind(),
        "function_definition" | "declaration" | "field_declaration"
    ) && (parts(node).iter())
        .any(|&part| matches!(code.text_of(part), "constexpr" | "consteval"))
}

/// A build that only counts should be quick to make, and share the usual precompiled header.
fn without_tuning(code: &Code<'_>, node: Node<'_>, _: RuntimeSettings) -> Option<Wrap> {
    let is_optional = node.kind() == "preproc_call"
        && tunes_the_compiler(code.text_of(node))
        && !code.text.contains("intrin.h");
    is_optional.then(|| Wrap::new(node.byte_range(), "//", ""))
}

/// What a source holds whose edits are behind a switch.
pub const SWITCHED: &str = "#define JUDGE_SWITCHED 1";

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let start = after_leading_headers(code);
    let mut text = format!(
        "#define JUDGE_COUNTERS {}\n#define JUDGE_WATCHED {}\n#define JUDGE_BUDGET {}\n#define JUDGE_SWITCHED {}\n{}",
        settings.counters,
        settings.watched,
        settings.budget,
        u8::from(settings.switched),
        include_str!("runtime/coverage.c"),
    );
    // A switched build keeps its real line numbers, by which errors are traced to edits.
    if !settings.switched {
        text += &format!("#line {}\n", code.line_at(start));
    }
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
        if words_in(body).any(|word| loops.contains(word)) {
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

fn declared_by<'t>(code: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    let is_number = |body| {
        code.text_of(body)
            .trim_start_matches(['(', '-'])
            .starts_with(|first: char| first.is_ascii_digit())
    };
    match node.kind() {
        "declaration"
        | "field_declaration"
        | "parameter_declaration"
        | "optional_parameter_declaration"
        | "for_range_loop" => fields(node, "declarator"),
        "preproc_def" if node.child_by_field_name("value").is_some_and(is_number) => {
            fields(node, "name")
        }
        _ => Vec::new(),
    }
}
