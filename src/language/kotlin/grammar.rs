//! How to read, instrument and edit Kotlin.

use tree_sitter::Node;

use crate::language::syntax::{
    Choice, Code, CoverageRuntime, Dialect, Form, Grammar, Idioms, Inference, NodeRole,
    RuntimeSettings, Switching, Vocabulary, Wrap, inside, parts,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_kotlin_ng::LANGUAGE.into(),
        role,
        field,
        has_bare_statements: true,
        mask_macros: |_, _| {},
        is_constant: |code, node| {
            node.kind() == "property_declaration" && code.text_of(node).contains("const val")
        },
        declared_by: |_, node| match node.kind() {
            "property_declaration" | "for_statement" | "lambda_parameters" => {
                let declared = parts(node)
                    .into_iter()
                    .flat_map(|it| [it].into_iter().chain(parts(it)));
                declared
                    .filter(|it| it.kind() == "variable_declaration")
                    .filter_map(|it| it.named_child(0))
                    .collect()
            }
            "parameter" => node.named_child(0).into_iter().collect(),
            _ => Vec::new(),
        },
        leading: &[],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: true,
        words: Vocabulary {
            semicolon: "",
            choice: |test, then, otherwise| format!("(if ({test}) {then} else {otherwise})"),
            math: |_| Some("Math."),
            long_suffix: "L",
            stops: &["return"],
            families: &[
                "break continue",
                "true false",
                "minOf maxOf",
                "MAX_VALUE MIN_VALUE",
                "first last",
                "print println",
                "until downTo",
                "sorted sortedDescending",
            ],
            wider: &[
                ("Int", "Long"),
                ("toInt", "toLong"),
                ("IntArray", "LongArray"),
                ("Float", "Double"),
            ],
            prints: &["print"],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: ";JudgeCoverage.hit",
        operand: None,
        angel: None,
        install: runtime,
        adapt: report_at,
    },
    tracing: None,
    idioms: Idioms {
        rules: RULES,
        redirect: |_, _| None,
        switching: Switching::Branches(branches, Form::ALL),
        inference: Some(Inference {
            type_pins: |_| Vec::new(),
            retyping_calls: &["toLong", " downTo "],
        }),
    },
};

const RULES: &str = "
    factor    $a => $a.toLong()
    any       $a until $b => $a..$b
    any       $a..$b => $a until $b | $b downTo $a
    length:list $a => $a.size
    insert:list $a => $a.sort() | $a.fill(0)
";

fn role(kind: &str) -> NodeRole {
    match kind {
        "function_declaration" | "anonymous_function" | "lambda_literal" => NodeRole::Function,
        "block" => NodeRole::Block,
        "if_expression" => NodeRole::If,
        "catch_block" => NodeRole::Else,
        "for_statement" | "while_statement" | "do_while_statement" => NodeRole::Loop,
        "when_entry" => NodeRole::Case,
        "return_expression" => NodeRole::Return,
        "when_expression" => NodeRole::Switch,
        "property_declaration" => NodeRole::Declaration,
        "class_body" => NodeRole::Members,
        "assignment" => NodeRole::Assignment,
        "binary_expression" | "range_expression" | "in_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "as_expression" => NodeRole::Cast,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call_expression" => NodeRole::Call,
        "value_arguments" => NodeRole::Arguments,
        "multi_variable_declaration" => NodeRole::List,
        "index_expression" => NodeRole::Index,
        "navigation_expression" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "number_literal" | "float_literal" => NodeRole::Number,
        "string_literal" | "character_literal" => NodeRole::Text,
        "import" | "package_header" => NodeRole::Import,
        _ => NodeRole::Other,
    }
}

/// The grammar names few of a node's parts, so they are found by the token before them.
fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    let children: Vec<Node<'t>> = node
        .children(&mut node.walk())
        .filter(|it| !it.kind().ends_with("comment"))
        .collect();
    let of_kind = |kind: &str| children.iter().copied().find(|child| child.kind() == kind);
    let after = |token: &str| {
        children
            .windows(2)
            .find(|pair| pair[0].kind() == token)
            .map(|pair| pair[1])
            .filter(Node::is_named)
    };
    match (node.kind(), name) {
        ("function_declaration" | "anonymous_function", "body") => {
            of_kind("function_body")?.named_child(0)
        }
        ("for_statement" | "while_statement", "body") | ("if_expression", "consequence") => {
            after(")")
        }
        ("do_while_statement", "body") => after("do"),
        ("if_expression", "alternative") => after("else"),
        ("for_statement", "value") => after("in"),
        ("property_declaration", "value") => after("="),
        ("property_declaration", "type") => of_kind("variable_declaration")?.named_child(1),
        ("parameter", "type") => node.named_child(1),
        ("call_expression", "function") => node.named_child(0),
        ("call_expression", "arguments") => of_kind("value_arguments"),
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
    let constants = format!(
        "\nconst val JUDGE_COUNTERS = {counters}\nconst val JUDGE_BUDGET = {budget}L\nconst val JUDGE_SWITCHED = {switched}\n"
    );
    Wrap::new(
        0..code.text.len(),
        "",
        constants + include_str!("runtime/coverage.kt"),
    )
}

fn report_at(code: &Code<'_>, node: Node<'_>, _: RuntimeSettings) -> Option<Wrap> {
    let field = |name| code.field(node, name);
    match node.kind() {
        "function_declaration" if code.text_of(field("name")?) == "main" => {
            let body = field("body")?;
            let range = if code.role(body) == NodeRole::Block {
                inside(body)
            } else {
                body.byte_range()
            };
            Some(Wrap::new(
                range,
                "try { ",
                " } finally { JudgeCoverage.report(0) }",
            ))
        }
        "call_expression"
            if code.callee(node).ends_with("exitProcess") || code.callee(node) == "System.exit" =>
        {
            Some(Wrap::new(
                inside(field("arguments")?),
                "JudgeCoverage.leave(",
                ")",
            ))
        }
        _ => None,
    }
}

fn branches(choice: &Choice<'_>) -> (String, String) {
    const EDIT: &str = "JudgeCoverage.edit";
    let (opening, is_on, end) = (choice.opening(), choice.is_on(EDIT), Choice::mark(&[]));
    let arms = choice
        .arms
        .iter()
        .map(|(edit, text)| format!("{}{EDIT} == {edit} -> {{ {text} }}", Choice::mark(&[*edit])));
    let (open, close) = if choice.form == Form::Statement {
        ("", ";")
    } else {
        ("(", ")")
    };
    (
        format!("{open}when {{{opening}!({is_on}) -> {{ "),
        format!(
            " }}{}{end}else -> throw Error() }}{close}",
            arms.collect::<String>()
        ),
    )
}
