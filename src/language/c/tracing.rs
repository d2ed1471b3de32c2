//! How a run of C or C++ is traced.

use tree_sitter::Node;

use super::preprocessor::after_leading_headers;
use crate::language::syntax::{
    Code, Displayed, Hooks, Tracing, Variable, Wrap, ancestors, below, fields, inside, parts,
};

pub const TRACING: Tracing = Tracing::Hooks(Hooks {
    install: |code, steps| {
        let (start, runtime) = (after_leading_headers(code), include_str!("runtime/trace.c"));
        let text = format!(
            "#define JUDGE_STEPS {steps}\n{runtime}#line {}\n",
            code.line_at(start)
        );
        Wrap::new(start..code.text.len(), text, "")
    },
    enter: "judge_call # = ++judge_calls;",
    step: "judge_step",
    show,
    describe,
    moves_values: false,
    shows_parts: |variable| {
        is_pointer(variable)
            || variable.written_type.starts_with("struct")
            || !variable.holds_numbers && !variable.written_type.contains(['<', '['])
    },
});

/// Nothing says how much lies behind a pointer, and an array parameter is one.
fn is_pointer(variable: &Variable<'_>) -> bool {
    let outer = || ancestors(variable.declared).take(5).map(|node| node.kind());
    let declarators = || {
        outer()
            .skip(1)
            .take_while(|kind| kind.ends_with("declarator"))
    };
    declarators().any(|kind| kind == "pointer_declarator")
        || declarators().any(|kind| kind == "array_declarator")
            && outer().any(|kind| kind.ends_with("parameter_declaration"))
}

/// An array is walked by its `sizeof`, since no template takes one whose size is a variable.
fn show(
    &Displayed {
        label,
        expression,
        variable,
    }: &Displayed<'_>,
) -> Option<String> {
    if variable.is_some_and(is_pointer) {
        return None;
    }
    let declarators = variable
        .into_iter()
        .flat_map(|it| ancestors(it.declared).skip(1));
    let depth = declarators
        .take_while(|node| node.kind() == "array_declarator")
        .count();
    let item = |depth: usize| {
        (0..depth).fold(expression.to_owned(), |list, level| {
            format!("{list}[judge_{level}]")
        })
    };
    let walk = (0..depth).rfold(format!("JUDGE_VALUE({})", item(depth)), |inner, level| {
        format!(
            "JUDGE_LIST({}, judge_{level}, {depth}, {inner})",
            item(level)
        )
    });
    Some(format!("JUDGE_SHOW({label:?}, {walk});"))
}

/// Gives a struct a method that shows its fields.
fn describe(code: &Code<'_>, node: Node<'_>) -> Option<Wrap> {
    let is_a_struct = matches!(node.kind(), "struct_specifier" | "class_specifier");
    let has_a_name = code.field(node, "name").is_some();
    let body = code
        .field(node, "body")
        .filter(|_| is_a_struct && has_a_name)?;
    let declarators = parts(body)
        .into_iter()
        .filter(|it| it.kind() == "field_declaration" && !code.text_of(*it).starts_with("static"));
    let is_data =
        |declarator: &Node<'_>| below(*declarator).all(|it| it.kind() != "function_declarator");
    let names = declarators
        .flat_map(|it| fields(it, "declarator"))
        .filter(is_data)
        .filter_map(|it| below(it).find(|name| name.kind() == "field_identifier"));
    let shown: String = names
        .map(|name| format!("JUDGE_FIELD({})", code.text_of(name)))
        .collect();
    Some(Wrap::new(
        inside(body),
        "",
        format!(" JUDGE_FIELDS({shown})"),
    ))
}
