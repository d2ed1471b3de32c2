//! Edits of a whole condition, and tests that the author forgot: beside a condition, before a
//! statement, or at the start of a loop.

use tree_sitter::Node;

use super::gap::Gap;
use super::literals::COMPARISONS;
use super::proposals::Proposals;
use crate::language::syntax::{EditKind, NodeRole, ancestors, below, is_word_of, parts};

/// How many numbers of the guarded code are tested. As many again come from around it.
const MOST_OPERANDS: usize = 3;
/// How many comparisons from elsewhere in the source are tried.
const MOST_BORROWED: usize = 4;
/// Each with its opposite.
const RELATIONS: [(&str, &str); 6] = [
    ("!=", "=="),
    (">", "<="),
    (">=", "<"),
    ("<", ">="),
    ("<=", ">"),
    ("==", "!="),
];

/// Tells the usual case from one that was forgotten.
struct GuardTest {
    usual: String,
    forgotten: String,
    /// 1 for `n != 0`.
    weight: f64,
}

impl GuardTest {
    fn comparing(left: &str, (usual, forgotten): (&str, &str), right: &str, weight: f64) -> Self {
        Self {
            usual: format!("{left} {usual} {right}"),
            forgotten: format!("{left} {forgotten} {right}"),
            weight,
        }
    }
}

/// The expression that a branch depends on.
fn branch_condition<'a>(proposals: &Proposals<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let code = proposals.code;
    match node.kind() {
        // Where the grammar names no fields, the form is `a if condition else b`.
        "conditional_expression" | "ternary_expression" => {
            (node.child_by_field_name("condition")).or_else(|| parts(node).get(1).copied())
        }
        _ => code
            .condition(node)
            .filter(|_| code.role(node) == NodeRole::If),
    }
}

/// The opposite of a condition or of a part, and a condition that should not be there.
pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let Some(condition) = branch_condition(proposals, node) else {
        return;
    };
    let words = &code.dialect.words;
    let is_a_plain_part = |part: &Node<'_>| {
        let joined = part.parent().and_then(|parent| code.operation(parent));
        code.role(*part) != NodeRole::Binary
            && joined.is_some_and(|(_, by, _)| [words.and, words.or].contains(&by.text))
    };
    for negated in below(condition).filter(|part| *part == condition || is_a_plain_part(part)) {
        if code.role(negated) != NodeRole::Unary {
            let opposite = format!("{}{}", words.not, proposals.code.tight(negated));
            proposals.replace(EditKind::Comparison, 0.15, negated, opposite);
        }
    }
    proposals.replace(EditKind::Deletion, 0.06, condition, words.always);
}

pub fn propose_tests<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let of_a_loop = || (code.condition(node)).filter(|_| code.role(node) == NodeRole::Loop);
    if let Some(condition) = branch_condition(proposals, node) {
        beside(proposals, condition, 0.1);
    } else if let Some(condition) = of_a_loop() {
        beside(proposals, condition, 0.03);
    }
    if code.role(node) == NodeRole::Loop {
        skip_a_round(proposals, node);
    } else if code.is_simple_statement(node) && code.is_listed(node) {
        guard(proposals, node);
    }
}

fn beside<'a>(proposals: &mut Proposals<'a>, condition: Node<'a>, plausibility: f64) {
    let code = proposals.code;
    let (text, words) = (code.text_of(condition), &code.dialect.words);
    let (and, or) = (words.and, words.or);
    let has_or = (code.operation(condition)).is_some_and(|(_, operator, _)| operator.text == or);
    let first = if has_or {
        format!("({text})")
    } else {
        text.to_owned()
    };
    let mut tests = tests(proposals, condition, condition);
    // What holds for `x` has to hold for `y` as well.
    let last = below(condition).filter(|&part| is_comparison(proposals, part));
    for image in proposals.mirror_images(last.last().unwrap_or(condition)) {
        tests.push(GuardTest {
            usual: image.clone(),
            forgotten: image,
            weight: 0.5,
        });
    }
    for test in tests {
        for longer in [
            format!("{first} {and} {}", test.usual),
            format!("{text} {or} {}", test.forgotten),
        ] {
            let plausibility = plausibility * test.weight;
            proposals.replace(EditKind::Comparison, plausibility, condition, longer);
        }
    }
}

fn skip_a_round<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let body = node.child_by_field_name("body");
    let Some((body, start)) = body.zip(Gap::at_the_start(code, node)) else {
        return;
    };
    let words = &code.dialect.words;
    for test in tests(proposals, body, start.neighbour()) {
        for (jump, plausibility) in [("continue", 0.03), ("break", 0.015)] {
            let skip = (words.guard)(&test.forgotten, &format!("{jump}{}", words.semicolon));
            proposals.insert(EditKind::Jump, plausibility * test.weight, start, &skip);
        }
    }
}

fn guard<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let is_conditional = ancestors(statement)
        .any(|outer| matches!(code.role(outer), NodeRole::Loop | NodeRole::Else));
    // Beside the condition of its `if`, a test says the same.
    let owner = statement.parent().and_then(|block| block.parent());
    let is_all_of_an_if = owner.is_some_and(|owner| {
        code.role(owner) == NodeRole::If && owner.child_by_field_name("alternative").is_none()
    }) && statement.prev_named_sibling().is_none()
        && statement.next_named_sibling().is_none();
    if !is_conditional
        || is_all_of_an_if
        || proposals.declares(statement)
        || code.role(statement) == NodeRole::Return
    {
        return;
    }
    for test in tests(proposals, statement, statement) {
        let guarded = (code.dialect.words.guard)(&test.usual, code.text_of(statement));
        proposals.replace(EditKind::Jump, 0.025 * test.weight, statement, guarded);
    }
}

fn is_comparison(proposals: &Proposals<'_>, node: Node<'_>) -> bool {
    let operation = proposals.code.operation(node);
    operation.is_some_and(|(_, operator, _)| is_word_of(COMPARISONS, operator.text))
}

/// The tests that could stand `at` a place, to guard the code `about` which they are.
fn tests<'a>(proposals: &Proposals<'a>, about: Node<'a>, at: Node<'a>) -> Vec<GuardTest> {
    let code = proposals.code;
    let mut operands: Vec<(&str, f64)> = Vec::new();
    let is_operand = |node: &Node<'_>| {
        (matches!(code.role(*node), NodeRole::Name | NodeRole::Index) || proposals.is_length(*node))
            && proposals.variables.is_number(*node)
            && proposals.is_in_scope(*node, at)
    };
    let own = below(about).filter(is_operand);
    let own: Vec<_> = own.map(|node| code.text_of(node)).take(20).collect();
    for (texts, weight) in [(own, 1.0), (proposals.nearest(at, 0), 0.4)] {
        let most = operands.len() + MOST_OPERANDS;
        for text in texts {
            if operands.len() < most && operands.iter().all(|(known, _)| *known != text) {
                operands.push((text, weight));
            }
        }
    }

    let mut tests = Vec::new();
    for (place, &(left, weight)) in operands.iter().enumerate() {
        // Only 0 and 1 are tried, since any other constant would just fit the failing input.
        for (relation, edge, share) in [(0, 0, 1.0), (0, 1, 1.0), (1, 0, 0.3), (2, 0, 0.3)] {
            let is_seen = proposals.clues.numbers.contains(&edge);
            let weight = weight * share * if is_seen { 2.0 } else { 0.8 };
            let edge = edge.to_string();
            tests.push(GuardTest::comparing(
                left,
                RELATIONS[relation],
                &edge,
                weight,
            ));
        }
        for &(right, other) in operands[place + 1..]
            .iter()
            .filter(|_| place < MOST_OPERANDS)
        {
            let weight = 0.3 * weight * other;
            tests.extend(
                RELATIONS.map(|relation| GuardTest::comparing(left, relation, right, weight)),
            );
        }
    }

    let mut elsewhere: Vec<_> = (proposals.comparisons.iter())
        .filter(|other| !about.byte_range().contains(&other.start_byte()))
        .collect();
    elsewhere.sort_by_key(|other| other.start_byte().abs_diff(at.start_byte()));
    let borrowed = (elsewhere.into_iter().take(3 * MOST_BORROWED))
        .filter(|&&other| proposals.is_in_scope(other, at))
        .filter_map(|&other| code.operation(other));
    for (left, operator, right) in borrowed.take(MOST_BORROWED) {
        let relations = RELATIONS
            .into_iter()
            .filter(|relation| [relation.0, relation.1].contains(&operator.text));
        let (left, right) = (code.text_of(left), code.text_of(right));
        tests.extend(relations.map(|relation| GuardTest::comparing(left, relation, right, 0.25)));
    }
    tests
}

/// Those that decide a branch. The bound of a loop is of no use elsewhere.
pub fn comparisons<'a>(proposals: &Proposals<'a>) -> Vec<Node<'a>> {
    (proposals.live.iter())
        .filter_map(|&node| branch_condition(proposals, node))
        .flat_map(below)
        .filter(|&node| is_comparison(proposals, node))
        .collect()
}
