//! What edits need to know of Rust.

use tree_sitter::Node;

use crate::language::syntax::{Choice, Code, Form, Idioms, Switching};

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Branches(branches, Form::ALL),
    infers_types: true,
    retyping_calls: &[".rev()", "..=", " as i", "i64", "i128", ".len()"],
};

const RULES: &str = "
    any       ($a..$b).rev() => $a..$b
    any       ($a..=$b).rev() => $a..=$b
    any       $a..$b => ($a..$b).rev()
    any       $a..=$b => ($a..=$b).rev()
    initial   $a => $ai64
    widening  ($a * $b) as $c => $a as $c * $b as $c
    widening  $a += $b => $a = $a.saturating_add($b)
    length:*<*  $a => $a.len()
    length:list $a => $a.len()
    insert:*<*  $a => $a.sort(); | $a.clear(); | $a.fill(0);
    insert:list $a => $a.sort(); | $a.clear(); | $a.fill(0);
";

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
