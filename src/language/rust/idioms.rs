//! What edits need to know of Rust.

use tree_sitter::Node;

use crate::language::syntax::{
    Choice, Code, Form, Idioms, Inference, NodeRole, Switching, Wrap, below, parts,
};

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Branches(branches, Form::ALL),
    inference: Some(Inference {
        type_pins,
        retyping_calls: &[".rev()", "..=", " as i", "i64", "i128", ".len()"],
    }),
};

const MOST_PINS: usize = 24;
const LONGEST_PIN: usize = 4000;

const RULES: &str = "
    any       ($a..$b).rev() => $a..$b
    any       ($a..=$b).rev() => $a..=$b
    any       $a..$b => ($a..$b).rev()
    any       $a..=$b => ($a..=$b).rev()
    number    $a - $b => ($a - $b).abs()
    initial   $a => $ai64
    widening  ($a * $b) as $c => $a as $c * $b as $c
    widening  $a += $b => $a = $a.saturating_add($b)
    length:*<*  $a => $a.len()
    length:list $a => $a.len()
    insert:*<*  $a => $a.sort(); | $a.pop(); | $a.dedup(); | $a.clear(); | $a.fill(0);
    insert:list $a => $a.sort(); | $a.pop(); | $a.dedup(); | $a.clear(); | $a.fill(0);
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

/// A variable such as `let mut sum = 0;` takes its type from its first use, which could be in an
/// edit. So the rest of its block is put before that once more, unedited, where it never runs.
fn type_pins(code: &Code<'_>) -> Vec<Wrap> {
    let pin = |node: Node<'_>| {
        let (value, block) = (node.child_by_field_name("value")?, node.parent()?);
        let rest = code.text.get(node.end_byte()..block.end_byte() - 1)?;
        let is_untyped =
            node.kind() == "let_declaration" && node.child_by_field_name("type").is_none();
        let declares_an_item = || below(block).any(|it| it.kind().ends_with("_item"));
        (is_untyped && rest.len() < LONGEST_PIN && is_open(code, value) && !declares_an_item())
            .then(|| {
                Wrap::new(
                    node.byte_range(),
                    "",
                    format!(" if false {{ let _ = {{{rest}}}; loop {{}} }}"),
                )
            })
    };
    code.nodes().filter_map(pin).take(MOST_PINS).collect()
}

/// Whether a value leaves its type, or that of its elements, to be inferred.
fn is_open(code: &Code<'_>, value: Node<'_>) -> bool {
    match code.role(value) {
        NodeRole::Unary | NodeRole::List => parts(value).into_iter().any(|it| is_open(code, it)),
        NodeRole::Number => true,
        _ => code.text_of(value).starts_with("vec!") || code.text_of(value).ends_with("::new()"),
    }
}

/// The original comes first, and each branch assigns its value to one variable. So every branch of
/// another type gets an error of its own, whereas a `match` names only the first.
fn branches(choice: &Choice<'_>) -> (String, String) {
    const EDIT: &str = "crate::judge_coverage::edit()";
    let (open, take, close) = match choice.form {
        Form::Statement => ("", "", ";"),
        _ => ("({ let judge_value; ", "judge_value = ", " judge_value })"),
    };
    let arm = |(edit, text): &(usize, String)| {
        format!("{}{edit} => {{ {take}{text} }}", Choice::mark(&[*edit]))
    };
    let (opening, is_on) = (choice.opening(), choice.is_on(EDIT));
    let arms: String = choice.arms.iter().map(arm).collect();
    (
        format!("{opening}{open}match {EDIT} {{ _ if !({is_on}) => {{ {take}"),
        format!(
            " }} {arms}{}_ => unreachable!() }}{close}",
            Choice::mark(&[])
        ),
    )
}
