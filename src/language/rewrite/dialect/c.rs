//! C and C++.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Dialect, NodeRole, RuntimeSettings, Switching, Words, fields, opens_a_file};
use crate::language::rewrite::code::{Code, below, parts};
use crate::language::rewrite::edit::{Change, EditKind};
use crate::language::rewrite::edits::Proposals;
use crate::language::rewrite::variables::Variable;
use crate::language::rewrite::wrap::Wrap;

pub static C: Dialect = Dialect {
    is_constant: |code, node| is_constant(code, node) || is_static(code, node),
    words: Words {
        always: "1",
        math: |_| None,
        ..WORDS
    },
    ..SHARED
};

pub static CPP: Dialect = SHARED;

const WORDS: Words = Words {
    not: "!",
    and: "&&",
    or: "||",
    always: "true",
    guard: super::guard_as_in_c,
    choice: super::choice_as_in_c,
    sorting: |list| {
        let name = list.name;
        (list.written_type.starts_with("vector<"))
            .then(|| format!("sort({name}.begin(), {name}.end());"))
    },
    semicolon: ";",
    math: |code| {
        Some(if code.text.contains("using namespace std") {
            ""
        } else {
            "std::"
        })
    },
    long_suffix: "LL",
    stops: &["return 0;", "return;"],
    confused: &[
        ("lower_bound", "upper_bound"),
        ("min_element", "max_element"),
        ("front", "back"),
        ("push_front", "push_back"),
        ("pop_front", "pop_back"),
        ("first", "second"),
        ("greater", "less"),
        ("set", "multiset"),
        ("INT_MAX", "INT_MIN"),
        ("sqrt", "sqrtl"),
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
};

const SHARED: Dialect = Dialect {
    role,
    mask_macros,
    is_constant,
    is_indented: false,
    leading: &[],
    hit: "judge_hit",
    runtime,
    report_at: |_, _| None,
    declared_by,
    sees_later_globals: false,
    words: WORDS,
    idioms,
    redirect,
    switching: Switching::Branches(|choice| choice.in_c_syntax("judge_edit", "(void)")),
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

/// C initialises these before the program starts.
fn is_static(code: &Code<'_>, node: Node<'_>) -> bool {
    node.kind() == "declaration"
        && (node.parent() == Some(code.root()) || code.text_of(node).starts_with("static"))
}

fn is_constant(code: &Code<'_>, node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "array_declarator" | "template_argument_list" | "preproc_def" | "enumerator"
    ) || matches!(
        node.kind(),
        "function_definition" | "declaration" | "field_declaration"
    ) && (parts(node).iter())
        .any(|&part| matches!(code.text_of(part), "constexpr" | "consteval"))
}

/// After the leading standard headers, which may be precompiled, and before any macro of the user's.
fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let is_standard = |node: &Node<'_>| {
        node.kind() == "preproc_include"
            && code.text_of(*node).contains('<')
            && code.text_of(*node).ends_with('\n')
    };
    let headers = parts(code.root()).into_iter().take_while(is_standard);
    let start = headers.last().map_or(0, |header| header.end_byte());
    let mut text = format!(
        "#define JUDGE_PROBES {}\n#define JUDGE_BUDGET {}\n#define JUDGE_SWITCHED {}\n{}",
        settings.probes,
        settings.budget,
        u8::from(settings.switched),
        include_str!("../runtime/probes.c"),
    );
    // Errors among edits are traced by the lines of the text as it is built.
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

fn idioms<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    match node.kind() {
        // A copy where the original was meant, or the other way round.
        "reference_declarator" => {
            proposals.replace(EditKind::Copy, 0.3, node, text.trim_start_matches('&'));
        }
        "parameter_declaration" | "for_range_loop" => {
            let is_large = node.child_by_field_name("type").is_some_and(|written| {
                matches!(
                    written.kind(),
                    "template_type"
                        | "type_identifier"
                        | "qualified_identifier"
                        | "placeholder_type_specifier"
                )
            });
            for name in fields(node, "declarator")
                .into_iter()
                .filter(|name| is_large && name.kind() == "identifier")
            {
                proposals.replace(
                    EditKind::Copy,
                    0.3,
                    name,
                    format!("&{}", code.text_of(name)),
                );
            }
        }
        "call_expression"
            if matches!(code.callee(node), "sort" | "std::sort") && text.contains(".begin()") =>
        {
            let reversed = text
                .replace(".begin()", ".rbegin()")
                .replace(".end()", ".rend()");
            proposals.replace(EditKind::Order, 0.3, node, reversed);
        }
        "call_expression" if text.ends_with(".size()") => {
            proposals.replace(EditKind::Type, 0.2, node, format!("(int){text}"));
        }
        "declaration" if node.parent() == Some(code.root()) && !text.contains('=') => {
            make_local(proposals, node)
        }
        _ => proposals.cast_operand(node, "(long long)"),
    }
    proposals.reset_at_the_start(node, reset);
}

fn reset(variable: &Variable<'_>) -> Option<String> {
    let (name, written) = (variable.name, &variable.written_type);
    let is_container = written.contains('<') || written == "string";
    Some(match (written.ends_with(']'), is_container) {
        (true, true) => format!("for (auto &each : {name}) each.clear();"),
        (true, false) => format!("memset({name}, 0, sizeof {name});"),
        (false, true) if variable.initial.is_some() => {
            format!("fill({name}.begin(), {name}.end(), 0);")
        }
        (false, true) => format!("{name} = {{}};"),
        (false, false) if variable.is_number() && variable.initial.is_none() => {
            format!("{name} = 0;")
        }
        (false, false) => return None,
    })
}

/// A global that only one function uses may be meant for each of its calls.
fn make_local<'a>(proposals: &mut Proposals<'a>, declaration: Node<'a>) {
    let code = proposals.code;
    let is_its = |node: &Node<'_>| {
        let variable = proposals
            .variables
            .named_by(*node)
            .filter(|variable| variable.declared != *node);
        variable.is_some_and(|variable| {
            declaration
                .byte_range()
                .contains(&variable.declared.start_byte())
        })
    };
    let mut users = parts(code.root())
        .into_iter()
        .filter(|&part| part != declaration && below(part).any(|node| is_its(&node)));
    if let (Some(function), None) = (users.next(), users.next())
        && !code.text_of(function).contains("main(")
        && let Some(first) = function
            .child_by_field_name("body")
            .and_then(|body| body.named_child(0))
    {
        let local = code
            .text_of(declaration)
            .trim_start_matches("static ")
            .to_owned()
            + &code.gap_at(first);
        let at = first.start_byte();
        proposals.add(
            EditKind::Copy,
            0.7,
            vec![
                Change::new(declaration.byte_range(), ""),
                Change::new(at..at, local),
            ],
        );
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let text = code.text_of(node);
    if code.is_simple_statement(node)
        && text.contains("freopen")
        && (text.contains("stdin") || text.contains("stdout"))
    {
        return Some(String::new());
    }
    if node.kind() == "call_expression" && code.callee(node) == "fopen" && opens_a_file(code, node)
    {
        return Some(
            if text.contains("\"r") {
                "stdin"
            } else {
                "stdout"
            }
            .to_owned(),
        );
    }
    let written = node
        .child_by_field_name("type")
        .filter(|_| node.kind() == "declaration" && text.contains('"'))?;
    let name = code.text_of(
        node.child_by_field_name("declarator")?
            .child_by_field_name("declarator")?,
    );
    match code.text_of(written).trim_start_matches("std::") {
        "ifstream" => Some(format!("std::istream &{name} = std::cin;")),
        "ofstream" => Some(format!("std::ostream &{name} = std::cout;")),
        _ => None,
    }
}
