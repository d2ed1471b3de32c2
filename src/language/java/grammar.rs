//! How to read and instrument Java.

use tree_sitter::Node;

use super::idioms::IDIOMS;
use crate::language::syntax::{
    Code, CoverageRuntime, Dialect, Grammar, Hooks, NodeRole, RuntimeSettings, Tracing, Vocabulary,
    Wrap, fields, inside, named_field,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_java::LANGUAGE.into(),
        role,
        field: named_field,
        has_bare_statements: false,
        mask_macros: |_, _| {},
        is_constant: |_, node| node.kind() == "switch_label",
        declared_by,
        leading: &["super(", "super (", "this(", "this ("],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: true,
        words: Vocabulary {
            math: |_| Some("Math."),
            long_suffix: "L",
            families: &[
                "MAX_VALUE MIN_VALUE",
                "poll pollFirst pollLast",
                "peekFirst peekLast",
                "addFirst addLast",
                "first last",
                "floor lower",
                "ceiling higher",
                "floorKey lowerKey",
                "ceilingKey higherKey",
                "indexOf lastIndexOf",
                "print println",
                "next nextLine",
                "contains equals startsWith endsWith",
                "ArrayDeque PriorityQueue",
                "HashSet TreeSet LinkedHashSet",
                "HashMap TreeMap",
            ],
            wider: &[
                ("int", "long"),
                ("Integer", "Long"),
                ("short", "int"),
                ("byte", "int"),
                ("float", "double"),
                ("nextInt", "nextLong"),
                ("parseInt", "parseLong"),
                ("readInt", "readLong"),
                ("ni", "nl"),
                ("nextFloat", "nextDouble"),
            ],
            prints: &[".print", ".write("],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: "JudgeCoverage.hit",
        operand: Some(("JudgeCoverage.operand(#, ", ")")),
        angel: Some(|value, terms| {
            format!(
                "JudgeCoverage.angel({value}, new Object[] {{{}}})",
                terms.join(", ")
            )
        }),
        install: runtime,
        adapt: report_at,
    },
    tracing: Some(Tracing::Hooks(Hooks {
        install: |code, steps| {
            let runtime = include_str!("runtime/JudgeTrace.java");
            Wrap::new(
                0..code.text.len(),
                "",
                format!("\ninterface JudgeTraceSettings {{ int STEPS = {steps}; }}\n{runtime}"),
            )
        },
        enter: "int # = ++JudgeTrace.calls;",
        step: "JudgeTrace.step",
        show: |shown| {
            Some(format!(
                "JudgeTrace.show({:?}, {});",
                shown.label, shown.expression
            ))
        },
        describe: |_, _| None,
        moves_values: false,
        shows_parts: |_| false,
    })),
    idioms: IDIOMS,
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "method_declaration" | "constructor_declaration" | "lambda_expression" => {
            NodeRole::Function
        }
        "block" | "constructor_body" => NodeRole::Block,
        "if_statement" => NodeRole::If,
        "catch_clause" => NodeRole::Else,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            NodeRole::Loop
        }
        "switch_block_statement_group" | "switch_rule" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "switch_expression" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "local_variable_declaration" | "field_declaration" => NodeRole::Declaration,
        "class_body" => NodeRole::Members,
        "assignment_expression" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "update_expression" => NodeRole::Step,
        "cast_expression" => NodeRole::Cast,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "method_invocation" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "array_initializer" => NodeRole::List,
        "array_access" => NodeRole::Index,
        "field_access" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "decimal_integer_literal" | "decimal_floating_point_literal" => NodeRole::Number,
        "string_literal" | "character_literal" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        _ => NodeRole::Other,
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let RuntimeSettings {
        counters,
        watched,
        budget,
        switched,
    } = settings;
    let text = format!(
        "\ninterface JudgeSettings {{ int COUNTERS = {counters}, WATCHED = {watched}; long BUDGET = {budget}L; boolean SWITCHED = {switched}; }}\n{}",
        include_str!("runtime/JudgeCoverage.java")
    );
    Wrap::new(0..code.text.len(), "", text)
}

/// The counts are printed at each exit, since a program with a shutdown hook cannot run warm.
fn report_at(code: &Code<'_>, node: Node<'_>, _: RuntimeSettings) -> Option<Wrap> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "method_declaration" if code.text_of(field("name")?) == "main" => Some(Wrap::new(
            inside(field("body")?),
            "JudgeCoverage.enter(); try {",
            "} finally { JudgeCoverage.finish(); }",
        )),
        "method_invocation" if code.callee(node) == "System.exit" => Some(Wrap::new(
            inside(field("arguments")?),
            "JudgeCoverage.leave(",
            ")",
        )),
        _ => None,
    }
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "local_variable_declaration" | "field_declaration" => fields(node, "declarator"),
        "formal_parameter" | "enhanced_for_statement" => fields(node, "name"),
        _ => Vec::new(),
    }
}
