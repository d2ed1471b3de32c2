//! The edits that are particular to Java.

use tree_sitter::Node;

use crate::language::syntax::{
    Code, EditKind, Idioms, NodeRole, Replacements, Splice, Switching, Variable, below,
};

pub const IDIOMS: Idioms = Idioms {
    propose,
    redirect,
    wide_cast: Some("(long) "),
    reset: Some(reset),
    sorting,
    switching: Switching::Branches(|choice| {
        choice.in_c_syntax("JudgeCoverage.edit", "JudgeCoverage.discard")
    }),
    infers_types: false,
    retyping_calls: &[],
};

fn propose<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let text = code.text_of(node);

    layouts(proposals, node);
    // The keys of a comparator.
    if code.is_simple_statement(node) {
        let keys: Vec<_> = below(node)
            .filter(|key| key.kind() == "method_reference")
            .collect();
        for pair in keys.windows(2) {
            proposals.add(
                EditKind::Order,
                0.4,
                Splice::exchange(code, pair[0], pair[1]),
            );
        }
    }
    if matches!(
        code.callee(node),
        "Math.pow" | "Math.sqrt" | "Math.ceil" | "Math.floor"
    ) {
        proposals.replace(EditKind::Type, 0.5, node, format!("(long) {text}"));
    }
    if let Some((left, operator, right)) = code.operation(node) {
        let is_primitive = |side| match code.role(side) {
            NodeRole::Text => code.text_of(side).starts_with('\''),
            NodeRole::Call => code.callee(side).ends_with("charAt") || variables.is_number(side),
            NodeRole::Name => variables
                .named_by(side)
                .is_none_or(|variable| variable.written_type.starts_with(char::is_lowercase)),
            _ => side.kind() == "null_literal" || variables.is_number(side),
        };
        let (left_text, right_text) = (code.text_of(left), code.text_of(right));
        if matches!(operator.text, "==" | "!=") && !is_primitive(left) && !is_primitive(right) {
            let not = if operator.text == "!=" { "!" } else { "" };
            proposals.replace(
                EditKind::Comparison,
                1.0,
                node,
                format!("{not}{left_text}.equals({right_text})"),
            );
        } else if operator.text == "/" {
            proposals.replace(EditKind::Type, 0.2, left, format!("(double) {left_text}"));
        }
    }
    let copied = if text.ends_with(".clone()") {
        node.child_by_field_name("object")
    } else {
        Some(node)
    };
    let is_handed_on = node.parent().is_some_and(|parent| {
        code.role(parent) == NodeRole::Arguments
            || parent
                .child_by_field_name("value")
                .or(parent.child_by_field_name("right"))
                == Some(node)
    });
    if let Some(array) = copied
        .and_then(|name| variables.named_by(name))
        .filter(|_| is_handed_on)
    {
        let (name, written) = (array.name, &array.written_type);
        match written.strip_suffix("[]") {
            Some(row) if row.ends_with("[]") => {
                let copy = format!(
                    "java.util.Arrays.stream({name}).map({row}::clone).toArray({written}::new)"
                );
                proposals.replace(EditKind::Copy, 0.4, node, copy);
            }
            Some(_) => proposals.replace(EditKind::Copy, 0.3, node, format!("{name}.clone()")),
            None => {}
        }
    }
}

fn reset(variable: &Variable<'_>) -> Option<String> {
    let name = variable.name;
    Some(match variable.written_type.as_str() {
        "boolean[]" => format!("java.util.Arrays.fill({name}, false);"),
        "int[]" | "long[]" => format!("java.util.Arrays.fill({name}, 0);"),
        written if written.ends_with('>') => format!("{name}.clear();"),
        _ if variable.is_number() && variable.initial.is_none() => format!("{name} = 0;"),
        _ => return None,
    })
}

fn sorting(list: &Variable<'_>) -> Option<String> {
    let class = match list.written_type.as_str() {
        "int[]" | "long[]" | "char[]" | "String[]" => "Arrays",
        written if written.contains("List<") => "Collections",
        _ => return None,
    };
    Some(format!("java.util.{class}.sort({});", list.name))
}

/// The right value, printed in the wrong way.
fn layouts<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let (code, clues) = (proposals.code, proposals.clues);
    let is_joined = (node.parent().and_then(|parent| code.operation(parent)))
        .is_some_and(|(left, _, right)| code.text_of(left).contains('"') && right == node);
    let is_shown =
        proposals.code.is_printed(node) || is_joined && proposals.code.is_in_a_print(node);
    if !is_shown || code.role(node) == NodeRole::Text {
        return;
    }
    let (text, tight) = (code.text_of(node), proposals.code.tight(node));
    let mut others = vec![format!("{tight} + \" \"")];
    if proposals.variables.is_number(node) {
        others.extend(["long", "char"].map(|cast| format!("({cast}) {tight}")));
        let decimal = clues.places().map(|places| format!("%.{places}f"));
        let padded = clues.padded_widths().map(|width| format!("%0{width}d"));
        others.extend(
            padded
                .chain(decimal)
                .map(|form| format!("String.format(\"{form}\", {text})")),
        );
    } else if !clues.answer_words.is_empty() {
        others.extend(["Upper", "Lower"].map(|case| format!("(\"\" + {tight}).to{case}Case()")));
    }
    for other in others {
        proposals.replace(EditKind::Text, 0.15, node, other);
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    if code.is_simple_statement(node) && code.text_of(node).starts_with("System.setIn") {
        return Some(String::new());
    }
    let text = code.text_of(node);
    let names_a_file = code.opens_a_file(node) || text.contains("new File(\"");
    match code
        .callee(node)
        .strip_prefix("new ")
        .filter(|_| names_a_file)?
        .trim_start_matches("java.io.")
    {
        "File" | "FileInputStream" => Some("System.in".to_owned()),
        "FileReader" => Some("new java.io.InputStreamReader(System.in)".to_owned()),
        _ => None,
    }
}
