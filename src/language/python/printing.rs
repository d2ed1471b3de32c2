//! Edits for a Python program that prints the right value in the wrong way.

use tree_sitter::Node;

use crate::language::syntax::{EditKind, NodeRole, Replacements, parts};

pub fn layouts<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let (code, clues) = (proposals.code, proposals.clues);
    let text = code.text_of(node);
    let decimal = clues.places().map(|places| format!(".{places}f"));
    let mut others: Vec<(String, f64)> = Vec::new();
    match (node.kind(), &parts(node)[..]) {
        ("interpolation", [value, ..]) => {
            let padded = clues.padded_widths().map(|width| format!("0{width}"));
            let value = code.text_of(*value);
            others.extend((padded.chain(decimal)).map(|form| (format!("{{{value}:{form}}}"), 0.5)));
        }
        ("call", _) if code.callee(node) == "str" => {
            others.extend(
                (clues.padded_widths()).map(|width| (format!("{text}.zfill({width})"), 0.5)),
            );
        }
        ("list_splat", &[list]) => {
            let items = code.text_of(list);
            others.extend([
                (format!("{text}, sep=\"\""), 0.3),
                (format!("*sorted({items})"), 0.1),
            ]);
            rearranged(proposals, list, 0.1);
        }
        ("string" | "keyword_argument", _) => {}
        _ if proposals.code.is_printed(node) => {
            let tight = proposals.code.tight(node);
            others.extend(decimal.map(|form| (format!("format({text}, \"{form}\")"), 0.5)));
            others.extend(
                (clues.padded_widths()).map(|width| (format!("str({text}).zfill({width})"), 0.4)),
            );
            // What is taken for a number may be a list.
            let is_number = proposals.variables.is_number(node);
            let (as_number, as_list) = if is_number { (0.3, 0.1) } else { (0.0, 0.3) };
            others.extend(is_number.then(|| (format!("int({text})"), as_number)));
            if !is_number || code.role(node) != NodeRole::Binary {
                others.extend([
                    (format!("*{text}"), as_list),
                    (format!("*{text}, sep=\"\""), as_list * 0.9),
                    (format!("*sorted({text})"), as_list / 3.0),
                ]);
                rearranged(proposals, node, as_list / 3.0);
            }
            if !clues.answer_words.is_empty() {
                others.extend(["upper", "lower"].map(|case| (format!("{tight}.{case}()"), 0.1)));
            }
        }
        _ => {}
    }
    for (other, plausibility) in others {
        proposals.replace(EditKind::Text, plausibility, node, other);
    }
}

/// A list that is the wrong way round, or has an item too many at one end.
pub fn rearranged<'a>(proposals: &mut Replacements<'a>, list: Node<'a>, plausibility: f64) {
    let tight = proposals.code.tight(list);
    for slice in ["::-1", "1:", ":-1"] {
        proposals.replace(
            EditKind::Order,
            plausibility,
            list,
            format!("{tight}[{slice}]"),
        );
    }
}
