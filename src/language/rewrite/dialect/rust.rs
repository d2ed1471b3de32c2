//! Rust.

use tree_sitter::Node;

use super::{Dialect, NodeRole, RuntimeSettings, Switching, Words, fields, opens_a_file};
use crate::language::rewrite::code::{Code, inside, parts};
use crate::language::rewrite::edit::{Change, EditKind};
use crate::language::rewrite::edits::Proposals;
use crate::language::rewrite::site::Form;
use crate::language::rewrite::switch::Choice;
use crate::language::rewrite::wrap::Wrap;

/// Their arguments are plain expressions.
const CALL_LIKE_MACROS: [&str; 7] = [
    "print", "println", "write", "writeln", "format", "vec", "assert",
];

pub static RUST: Dialect = Dialect {
    role,
    mask_macros,
    is_constant,
    is_indented: false,
    leading: &["#!["],
    hit: "crate::judge_probes::hit",
    runtime,
    report_at,
    declared_by,
    sees_later_globals: true,
    words: Words {
        not: "!",
        and: "&&",
        or: "||",
        always: "true",
        guard: |test, statement| format!("if {test} {{ {statement} }}"),
        choice: |test, then, otherwise| format!("if {test} {{ {then} }} else {{ {otherwise} }}"),
        sorting: |list| Some(format!("{}.sort();", list.name)),
        semicolon: ";",
        math: |_| Some("std::cmp::"),
        long_suffix: "",
        stops: &["return;"],
        confused: &[
            ("MAX", "MIN"),
            ("pop_front", "pop_back"),
            ("push_front", "push_back"),
            ("first", "last"),
            ("any", "all"),
            ("print", "println"),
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
    },
    idioms,
    redirect,
    switching: Switching::Branches(branches),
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

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "let_declaration" | "parameter" | "for_expression" => fields(node, "pattern"),
        "const_item" | "static_item" => fields(node, "name"),
        "closure_parameters" => parts(node),
        _ => Vec::new(),
    }
}

fn idioms<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    if let Some(forwards) = text
        .strip_suffix(".rev()")
        .filter(|_| node.kind() == "call_expression")
    {
        let bare = forwards
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .filter(|range| !range.contains('('));
        proposals.replace(EditKind::Order, 0.4, node, bare.unwrap_or(forwards));
    } else if node.kind() == "range_expression"
        && node
            .parent()
            .is_some_and(|parent| parent.kind() == "for_expression")
    {
        proposals.replace(EditKind::Order, 0.15, node, format!("({text}).rev()"));
    } else if node.kind() == "let_declaration" && node.child_by_field_name("type").is_none() {
        // An integer whose type nothing settles has 32 bits.
        for value in fields(node, "value")
            .into_iter()
            .filter(|&value| code.text_of(value).parse::<u32>().is_ok())
        {
            let wide = Change::new(value.byte_range(), format!("{}i64", code.text_of(value)));
            proposals.add(EditKind::Type, proposals.overflow() * 0.5, vec![wide]);
        }
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let opens = |call, name| code.callee(call).ends_with(name) && opens_a_file(code, call);
    let unwrapped = node
        .child_by_field_name("function")
        .and_then(|method| method.child_by_field_name("value"));
    if opens(node, "fs::read_to_string") {
        Some("std::io::read_to_string(std::io::stdin())".to_owned())
    } else {
        unwrapped
            .filter(|&call| opens(call, "File::open"))
            .map(|_| "std::io::stdin()".to_owned())
    }
}

/// The original comes first, so that an arm of another type gets the blame.
fn branches(choice: &Choice<'_>) -> (String, String) {
    const EDIT: &str = "crate::judge_probes::edit()";
    let (open, close) = if choice.form == Form::Statement {
        ("", ";")
    } else {
        ("(", ")")
    };
    let arms: String = (choice.arms.iter())
        .map(|(edit, text)| format!("{}{edit} => {{ {text} }}", Choice::mark(&[*edit])))
        .collect();
    (
        format!(
            "{}{open}match {EDIT} {{ _ if !({}) => {{ ",
            choice.opening(),
            choice.is_on(EDIT)
        ),
        format!(
            " }} {arms}{}_ => unreachable!() }}{close}",
            Choice::mark(&[])
        ),
    )
}
