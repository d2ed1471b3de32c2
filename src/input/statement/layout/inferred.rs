//! The layout that the samples alone suggest.

use std::collections::BTreeMap;

use super::fit;
use super::search::{InferredCount, LineShape, SampleLayout, SampleLines};
use super::{InputLayout, InputValue, LayoutNode};
use crate::input::statement::syntax::formula::{Formula, Operation, ValueId};

/// The search for it visits at most so many lines.
pub fn layout(samples: &[&str], most_lines: usize) -> Option<InputLayout> {
    let lines: Vec<SampleLines<'_>> = samples.iter().map(|text| lines(text)).collect();
    if lines.is_empty() || lines.iter().any(Vec::is_empty) {
        return None;
    }
    let found = SampleLayout::simplest(&lines, most_lines)?;
    let mut widths = vec![BTreeMap::new(); found.parts.len()];
    for sample in &lines {
        found.walk(sample, i64::MAX, &mut |part, line| {
            widths[part].insert(line[0].to_owned(), line.len());
        });
    }
    let mut layout = InputLayout {
        has_tests: found.has_tests,
        ..InputLayout::default()
    };
    let tests = found.has_tests.then(|| values(&mut layout, 1));
    let mut known: Vec<ValueId> = Vec::new();
    for (part, widths) in found.parts.iter().zip(widths) {
        let next = layout.values.len();
        let line = match part.row {
            LineShape::Record(width) => values(&mut layout, width),
            LineShape::Array(count) => vec![array(&mut layout, formula(count, &known))],
            LineShape::Counted => [
                values(&mut layout, 1),
                vec![array(&mut layout, Formula::Value(next))],
            ]
            .concat(),
            LineShape::Kinds => {
                let kind = |(word, width)| (word, values(&mut layout, width - 1));
                vec![LayoutNode::Kinds(widths.into_iter().map(kind).collect())]
            }
        };
        match (part.times, part.row) {
            (Some(times), _) => layout
                .nodes
                .push(LayoutNode::Repeat(formula(times, &known), line)),
            (None, row) => {
                known.extend(
                    (next..layout.values.len()).filter(|_| matches!(row, LineShape::Record(_))),
                );
                layout.nodes.extend(line);
            }
        }
    }
    if let Some(mut nodes) = tests {
        nodes.push(LayoutNode::Repeat(Formula::Value(0), layout.nodes));
        layout.nodes = nodes;
    }
    fit::fitting(&|_| layout.clone(), samples).ok()
}

fn lines(text: &str) -> SampleLines<'_> {
    let lines = text.lines().map(|line| line.split_whitespace().collect());
    lines.filter(|line: &Vec<_>| !line.is_empty()).collect()
}

fn values(layout: &mut InputLayout, count: usize) -> Vec<LayoutNode> {
    let first = layout.values.len();
    layout.values.resize(first + count, InputValue::default());
    (first..first + count).map(LayoutNode::Value).collect()
}

fn array(layout: &mut InputLayout, count: Formula) -> LayoutNode {
    let element = LayoutNode::Value(layout.values.len());
    layout.values.push(InputValue {
        in_array: true,
        ..InputValue::default()
    });
    LayoutNode::Repeat(count, vec![element])
}

fn formula(count: InferredCount, known: &[ValueId]) -> Formula {
    match count {
        InferredCount::Fixed(count) => Formula::Whole(count as i128),
        InferredCount::Stated {
            by,
            factor: 1,
            less,
        } => Formula::Value(known[by]).plus((-less).into()),
        InferredCount::Stated { by, factor, .. } => {
            Operation::Multiply.of(Formula::Whole(factor.into()), Formula::Value(known[by]))
        }
    }
}
