//! Records the numbers that a program compares and keeps, as a fuzzer's value profile does.

use tree_sitter::Node;

use super::syntax::{Code, NodeRole, Variables, Wrap, parts};
use crate::base::budget::source::MOST_WATCHED;

/// Starts a line with four numbers for each place. Each language's coverage runtime prints it.
const MARK: &str = "#judge-operands ";

/// What one run did at one comparison or assignment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Operands {
    /// How often the two were equal.
    pub equal: u64,
    /// The two where they came closest without being equal. Alike if they never differed.
    pub closest: (i64, i64),
    /// The largest magnitude of the left one, or of the value that was assigned.
    pub largest: i64,
}

pub(super) fn parse(stderr: &str, places: usize) -> Option<Vec<Operands>> {
    let (line, _) = stderr.rsplit_once(MARK)?.1.split_once('\n')?;
    let numbers = line.split_ascii_whitespace().map(|word| word.parse().ok());
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    let each = numbers.as_chunks().0.iter();
    let all = each.map(|&[equal, left, right, largest]| Operands {
        equal: equal as u64,
        closest: (left, right),
        largest,
    });
    (numbers.len() >= 4 * places).then(|| all.take(places).collect())
}

/// Adds the wraps that record operands, and returns the number of places.
pub(super) fn watch(
    code: &Code<'_>,
    (before, after): (&str, &str),
    wraps: &mut Vec<Wrap>,
) -> usize {
    let (variables, mut places) = (Variables::of(code), 0);
    let opening = |slot: usize| before.replace('#', &slot.to_string());
    for node in code.nodes() {
        if places == MOST_WATCHED {
            break;
        } else if let Some(sides) =
            compared(code, &variables, node).filter(|_| !code.is_constant(node))
        {
            let slots = (2 * places..).zip(sides);
            wraps.extend(
                slots.map(|(slot, side)| Wrap::new(side.byte_range(), opening(slot), after)),
            );
            places += 1;
        } else if let Some(name) =
            assigned(code, &variables, node).filter(|_| !code.is_constant(node))
        {
            let record = format!("{}{name}{after}", opening(2 * places));
            wraps.push(match code.dialect.is_indented {
                true => Wrap::new(node.byte_range(), "", format!("; {record}")),
                false => Wrap::new(node.byte_range(), "{", format!("; {record};}}")),
            });
            places += 1;
        }
    }
    places
}

/// A loop's counter meets its bound on every input, so only a loop with a constant bound, such as a
/// cap on its rounds, has something to tell.
fn compared<'t>(
    code: &Code<'_>,
    variables: &Variables<'_>,
    node: Node<'t>,
) -> Option<[Node<'t>; 2]> {
    let (left, operator, right) = code.operation(node)?;
    let is_literal = |side| code.role(side) == NodeRole::Number;
    let is_a_head = node
        .parent()
        .is_some_and(|it| it.kind().starts_with("for") && !is_literal(right));
    let has_numbers = [left, right].iter().all(|&side| variables.is_number(side));
    (["==", "!=", "<", "<=", ">", ">="].contains(&operator.text)
        && has_numbers
        && !is_a_head
        && !node.has_error())
    .then_some([left, right])
}

/// The variable that a statement gives a new number.
fn assigned<'a>(
    code: &Code<'a>,
    variables: &Variables<'_>,
    statement: Node<'_>,
) -> Option<&'a str> {
    let change = *parts(statement)
        .first()
        .filter(|_| code.role(statement) == NodeRole::Statement)?;
    let target = *parts(change).first()?;
    let is_literal = code
        .operation(change)
        .is_some_and(|(_, by, value)| by.text == "=" && code.role(value) == NodeRole::Number);
    let is_plain = matches!(code.role(change), NodeRole::Assignment | NodeRole::Step)
        && code.role(target) == NodeRole::Name
        && variables.is_number(target)
        && !(is_literal || statement.has_error() || statement.parent()?.kind() == "switch_rule");
    is_plain.then(|| code.text_of(target))
}
