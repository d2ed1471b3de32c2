//! Edits that only work together.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::edit::{Edit, Splice};
use super::editor::Editor;
use crate::language::syntax::{NodeRole, below};

const OPPOSITES: [&str; 6] = ["+ -", "++ --", "+= -=", "< >", "<= >=", "min max"];
/// So many of the likeliest edits are tried in pairs: of one line, and of all.
const PAIRED: (usize, usize) = (14, 30);
/// A fault that needs two edits is this much likelier than two faults.
const KINSHIP: f64 = 2.0;

/// A slip that is repeated is one edit: on its line, and everywhere.
pub fn repeats(editor: &mut Editor<'_>) {
    let (code, mut groups) = (editor.code, BTreeMap::<_, Vec<Splice>>::new());
    for edit in editor
        .edits
        .iter()
        .filter(|edit| edit.changes.len() == 1 && !edit.changes[0].range.is_empty())
    {
        let (change, line) = (&edit.changes[0], code.line_at(edit.start()));
        let (old, steps) = (
            &code.text[change.range.clone()],
            edit.class.split('/').collect::<Vec<_>>(),
        );
        let mut group = |line, how: String, key: String| {
            groups
                .entry((line, how, key))
                .or_default()
                .push(change.clone())
        };
        if ["number", "text", "name", "token"].contains(&steps[1])
            || edit.is("statement/delete/print")
        {
            [line, 0].into_iter().for_each(|line| {
                group(line, steps[1].to_owned(), format!("{old} {}", change.text))
            });
        } else if edit.is("expression")
            && steps[4].is_empty()
            && !steps[3].contains(char::is_uppercase)
            || edit.class.contains(".equals")
        {
            group(line, steps[1..4].join("/"), steps[5].to_owned());
        }
    }
    // Two names that trade places everywhere, as rows and columns do.
    for ((_, _, key), changes) in groups
        .iter()
        .filter(|((line, how, _), _)| *line == 0 && how == "name")
    {
        let (old, new) = key.split_once(' ').unwrap_or_default();
        if let Some(back) = groups
            .get(&(0, "name".to_owned(), format!("{new} {old}")))
            .filter(|_| old < new)
        {
            editor.add("repeated/everywhere/traded", [&changes[..], back].concat());
        }
    }
    for ((line, how, _), mut changes) in groups {
        changes.dedup();
        if (2..=12).contains(&changes.len()) {
            editor.add(
                &format!(
                    "repeated/{}/{how}",
                    if line == 0 { "everywhere" } else { "line" }
                ),
                changes,
            );
        }
    }
}

/// A count or a turn that goes the wrong way. In a statement, or in two in a row, every operator
/// becomes its opposite, and the two ends of the range may trade places.
pub fn mirrors<'a>(editor: &mut Editor<'a>, step: Node<'a>) {
    let code = editor.code;
    let next = step
        .next_named_sibling()
        .filter(|&it| code.is_step(it) && it.byte_range().len() < 100);
    let own = if step.byte_range().len() < 100 {
        vec![step]
    } else {
        code.head(step)
    };
    for nodes in [own.clone(), own.into_iter().chain(next).collect()] {
        let nodes: Vec<_> = nodes.into_iter().flat_map(below).take(60).collect();
        let tokens = nodes.iter().flat_map(|it| {
            it.children(&mut it.walk())
                .filter(|it| it.child_count() == 0)
                .collect::<Vec<_>>()
        });
        let flip = |token: Node<'_>| {
            let pair = OPPOSITES
                .iter()
                .filter_map(|pair| pair.split_once(' '))
                .flat_map(|(one, other)| [(one, other), (other, one)])
                .find(|(one, _)| *one == code.text_of(token));
            pair.map(|(_, opposite)| Splice::new(token.byte_range(), opposite))
        };
        let flipped: Vec<Splice> = tokens.filter_map(flip).collect();
        let ends: Vec<(Node<'_>, i64)> = nodes
            .iter()
            .filter(|&&it| code.role(it) == NodeRole::Number)
            .filter_map(|&it| Some((it, code.text_of(it).parse().ok()?)))
            .collect();
        if flipped.is_empty() || flipped.len() > 6 || ends.len() > 4 {
            continue;
        }
        editor.add("mirror/operators", flipped.clone());
        for (place, &(one, first)) in ends.iter().enumerate() {
            for &(other, second) in ends[place + 1..].iter().filter(|(_, it)| *it != first) {
                // An end that is tested may lie just outside the range.
                for shift in [0, 1, -1] {
                    let traded = [
                        (one, second.saturating_add(shift)),
                        (other, first.saturating_add(shift)),
                    ]
                    .map(|(at, value)| Splice::new(at.byte_range(), value.to_string()));
                    editor.add("mirror/ends", [&flipped[..], &traded].concat());
                }
            }
        }
    }
}

/// Pairs of the likeliest `edits`, which has the likeliest first.
pub fn pairs(edits: &[Edit], line_of: impl Fn(&Edit) -> u32) -> Vec<Edit> {
    let mut groups: BTreeMap<u32, Vec<&Edit>> =
        BTreeMap::from([(0, edits.iter().take(PAIRED.1).collect())]);
    for edit in edits {
        let group = groups.entry(line_of(edit)).or_default();
        group.extend((group.len() < PAIRED.0).then_some(edit));
    }
    let mut pairs = Vec::new();
    for (line, group) in &groups {
        for (place, one) in group.iter().enumerate() {
            let others = group[place + 1..].iter().filter(|other| {
                !one.overlaps(other) && (*line > 0 || line_of(one) != line_of(other))
            });
            pairs.extend(others.map(|other| Edit {
                weight: (one.weight * other.weight * KINSHIP).min(other.weight / 2.0),
                ..Edit::new("pair", [&one.changes[..], &other.changes].concat())
            }));
        }
    }
    pairs
}
