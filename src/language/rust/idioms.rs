//! The edits that are particular to Rust.

use tree_sitter::Node;

use crate::language::syntax::{
    Choice, Code, EditKind, Form, Idioms, Replacements, Splice, Switching, fields,
};

pub const IDIOMS: Idioms = Idioms {
    propose,
    redirect,
    wide_cast: None,
    reset: None,
    sorting: |list| Some(format!("{}.sort();", list.name)),
    switching: Switching::Branches(branches),
    infers_types: true,
    retyping_calls: &[".rev()"],
};

fn propose<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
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
            let wide = Splice::new(value.byte_range(), format!("{}i64", code.text_of(value)));
            proposals.add(EditKind::Type, proposals.clues.overflow() * 0.5, vec![wide]);
        }
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let opens = |call, name| code.callee(call).ends_with(name) && code.opens_a_file(call);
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
    const EDIT: &str = "crate::judge_coverage::edit()";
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
