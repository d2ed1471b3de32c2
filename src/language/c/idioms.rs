//! The edits that are particular to C, and C++ with it.

use tree_sitter::Node;

use crate::language::syntax::{
    Code, EditKind, Idioms, Replacements, Splice, Switching, Variable, below, fields, parts,
};

pub const IDIOMS: Idioms = Idioms {
    propose,
    redirect,
    wide_cast: Some("(long long)"),
    reset: Some(reset),
    sorting: |list| {
        let name = list.name;
        (list.written_type.starts_with("vector<"))
            .then(|| format!("sort({name}.begin(), {name}.end());"))
    },
    switching: Switching::Branches(|choice| choice.in_c_syntax("judge_edit", "(void)")),
    infers_types: false,
    retyping_calls: &[],
};

fn propose<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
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
        _ => {}
    }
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
fn make_local<'a>(proposals: &mut Replacements<'a>, declaration: Node<'a>) {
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
                Splice::new(declaration.byte_range(), ""),
                Splice::new(at..at, local),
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
    if node.kind() == "call_expression" && code.callee(node) == "fopen" && code.opens_a_file(node) {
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
