//! How to read, instrument and edit Go.

use tree_sitter::Node;

use crate::language::syntax::{
    Choice, Code, CoverageRuntime, Dialect, Form, Grammar, Idioms, NodeRole, RuntimeSettings,
    Switching, Vocabulary, Wrap, fields, inside, parts,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_go::LANGUAGE.into(),
        role,
        field,
        has_bare_statements: true,
        mask_macros: |_, _| {},
        is_constant: |_, node| matches!(node.kind(), "const_declaration" | "array_type"),
        declared_by: |_, node| match node.kind() {
            "short_var_declaration" | "range_clause" => fields(node, "left"),
            "var_spec" | "const_spec" | "parameter_declaration" => fields(node, "name"),
            _ => Vec::new(),
        },
        leading: &[],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: true,
        words: Vocabulary {
            semicolon: "",
            guard: |test, statement| format!("if {test} {{ {statement} }}"),
            choice: |test, then, otherwise| {
                format!("map[bool]int{{true: {then}, false: {otherwise}}}[{test}]")
            },
            stops: &["return"],
            families: &["Print Println", "Fprint Fprintln", "MaxInt64 MinInt64"],
            wider: &[
                ("int32", "int64"),
                ("int16", "int"),
                ("int8", "int"),
                ("float32", "float64"),
            ],
            prints: &["Print", "Fprint"],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: "judgeHit",
        operand: None,
        angel: None,
        install: runtime,
        adapt: report_at,
    },
    tracing: None,
    idioms: Idioms {
        rules: "length:*]* $a => len($a)\nlength:list $a => len($a)\nlength:string $a => len($a)",
        redirect: |_, _| None,
        // It has no conditional expression.
        switching: Switching::Branches(branches, &[Form::Statement, Form::Condition]),
        inference: None,
    },
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "function_declaration" | "method_declaration" | "func_literal" => NodeRole::Function,
        "block" | "statement_list" => NodeRole::Block,
        "if_statement" => NodeRole::If,
        "for_statement" => NodeRole::Loop,
        "expression_case" | "default_case" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "expression_switch_statement" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "short_var_declaration" | "var_declaration" | "const_declaration" => NodeRole::Declaration,
        "assignment_statement" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "inc_statement" | "dec_statement" => NodeRole::Step,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call_expression" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "expression_list" | "literal_value" => NodeRole::List,
        "index_expression" => NodeRole::Index,
        "selector_expression" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "field_identifier" => NodeRole::Field,
        "int_literal" | "float_literal" => NodeRole::Number,
        "interpreted_string_literal" | "rune_literal" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        "import_declaration" => NodeRole::Import,
        _ => NodeRole::Other,
    }
}

/// The condition of a loop is a part of its clause, or all of its head.
fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    match (node.kind(), name, parts(node).first()) {
        ("for_statement", "condition", Some(&head)) if head.kind() == "binary_expression" => {
            Some(head)
        }
        ("for_statement", "condition", Some(head)) => head.child_by_field_name(name),
        _ => node.child_by_field_name(name),
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let RuntimeSettings {
        counters,
        budget,
        switched,
        ..
    } = settings;
    let start = parts(code.root()).first().map_or(0, Node::end_byte);
    let (_, functions) = include_str!("runtime/coverage.go")
        .split_once(")\n")
        .unwrap_or_default();
    let constants = format!(
        "\nconst judgeCounters, judgeBudget, judgeSwitched = {counters}, {budget}, {switched}\n"
    );
    Wrap::new(
        start..code.text.len(),
        r#"; import (judgeFmt "fmt"; judgeOS "os")"#,
        constants + functions,
    )
}

fn report_at(code: &Code<'_>, node: Node<'_>, _: RuntimeSettings) -> Option<Wrap> {
    let field = |name| code.field(node, name);
    match node.kind() {
        "function_declaration" if code.text_of(field("name")?) == "main" => Some(Wrap::new(
            inside(field("body")?),
            "defer judgeReport(0);",
            "",
        )),
        "call_expression" if code.callee(node) == "os.Exit" => {
            Some(Wrap::new(inside(field("arguments")?), "judgeLeave(", ")"))
        }
        _ => None,
    }
}

/// A line may not end before an `else` or an operator, so the marks come after those.
fn branches(choice: &Choice<'_>) -> (String, String) {
    let (opening, is_on, end) = (
        choice.opening(),
        choice.is_on("judgeEdit"),
        Choice::mark(&[]),
    );
    let arms = choice
        .arms
        .iter()
        .map(|(edit, text)| (Choice::mark(&[*edit]), edit, text));
    match choice.form {
        Form::Statement => {
            let arms: String = arms
                .map(|(mark, edit, text)| {
                    format!(" else if {mark} judgeEdit == {edit} {{ {text} }}")
                })
                .collect();
            (
                format!("{opening} if !({is_on}) {{ "),
                format!(" }}{arms};{end}"),
            )
        }
        _ => {
            let arms: String = arms
                .map(|(mark, edit, text)| format!(" || {mark} judgeEdit == {edit} && ({text})"))
                .collect();
            (
                format!("({opening} !({is_on}) && ("),
                format!("){arms} || {end} false)"),
            )
        }
    }
}
