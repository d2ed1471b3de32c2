//! Lets the samples choose between the readings of a layout.

use std::collections::VecDeque;

use super::{Enclosure, InputLayout, LayoutNode, ValueSort};
use crate::base::budget::statement as budget;
use crate::input::fuel::Fuel;
use crate::input::numeral::Numeral;
use crate::input::statement::syntax::formula::{Formula, ValueId};

/// One way to answer the open questions of a layout. The first answer to each is the likeliest.
#[derive(Default)]
pub struct LayoutChoices {
    /// The questions with another answer than the first, by their order.
    unusual: Vec<(usize, usize)>,
    /// How many answers each question so far has.
    asked: Vec<usize>,
}

impl LayoutChoices {
    pub fn pick(&mut self, answers: usize) -> usize {
        let unusual = self
            .unusual
            .iter()
            .find(|(question, _)| *question == self.asked.len());
        self.asked.push(answers);
        unusual.map_or(0, |&(_, answer)| answer)
    }
}

/// The likeliest reading, and the value at which it stops fitting.
pub struct Misfit {
    pub layout: InputLayout,
    pub value: ValueId,
}

/// The likeliest reading that fits every sample, with the samples' tokens and line breaks.
pub fn fitting(
    reading: &dyn Fn(&mut LayoutChoices) -> InputLayout,
    samples: &[&str],
) -> Result<InputLayout, Box<Misfit>> {
    let fuel = Fuel::new(budget::SAMPLE_TOKENS);
    let tokens = |sample| {
        let lines = str::lines(sample).map(|line| line.split_whitespace().enumerate());
        lines
            .flatten()
            .map(|(column, token)| (token, column == 0))
            .collect()
    };
    let samples: Vec<Vec<_>> = samples.iter().copied().map(tokens).collect();
    let (mut queue, mut likeliest) = (VecDeque::from([Vec::new()]), None);
    for _ in 0..if samples.is_empty() {
        1
    } else {
        budget::READINGS
    } {
        let Some(unusual) = queue.pop_front() else {
            break;
        };
        let mut choices = LayoutChoices {
            unusual,
            asked: Vec::new(),
        };
        let mut layout = reading(&mut choices);
        let mut nodes = std::mem::take(&mut layout.nodes);
        let is_small = layout.values.len() <= budget::VALUES;
        let placed = if is_small {
            place(
                &mut layout,
                &mut nodes,
                &mut Vec::new(),
                &mut choices,
                &mut 0,
            )
        } else {
            Err(0)
        };
        layout.nodes = nodes;
        match placed.and_then(|()| walk(&mut layout, &samples, &fuel)) {
            Ok(()) => return Ok(layout),
            Err(value) => likeliest.get_or_insert(Misfit { layout, value }),
        };
        let settled = choices
            .unusual
            .last()
            .map_or(0, |(question, _)| question + 1);
        for (question, &answers) in choices.asked.iter().enumerate().skip(settled) {
            queue.extend(
                (1..answers).map(|answer| [&choices.unusual[..], &[(question, answer)]].concat()),
            );
        }
    }
    Err(Box::new(likeliest.unwrap_or(Misfit {
        layout: InputLayout::default(),
        value: 0,
    })))
}

/// Finds the names in the counts, and tells each value where it stands. Repeated characters may
/// turn out to be one string.
fn place(
    layout: &mut InputLayout,
    nodes: &mut [LayoutNode],
    around: &mut Vec<Enclosure>,
    choices: &mut LayoutChoices,
    blocks: &mut usize,
) -> Result<(), ValueId> {
    for node in nodes {
        let first = node
            .values()
            .first()
            .copied()
            .unwrap_or(layout.values.len());
        if let LayoutNode::Repeat(count, body) = node
            && let [LayoutNode::Value(id)] = body[..]
            && layout.values[id].in_array
        {
            let found = layout.counted(count, id, around);
            let value = &mut layout.values[id];
            let is_joined = match value.sort {
                ValueSort::Character => choices.pick(2) == 0,
                ValueSort::Unknown => choices.pick(2) == 1,
                _ => false,
            };
            if is_joined {
                (value.sort, value.in_array) = (ValueSort::Text, false);
                value.length = found.or(Some(count.clone()));
                *node = LayoutNode::Value(id);
            }
        }
        let bodies = match node {
            LayoutNode::Value(id) => {
                layout.values[*id].around = Some(around.clone());
                continue;
            }
            LayoutNode::Repeat(count, body) => {
                *count = layout.counted(count, first, around).ok_or(first)?;
                vec![(Some(count.clone()), body)]
            }
            LayoutNode::Kinds(kinds) => kinds.iter_mut().map(|(_, body)| (None, body)).collect(),
        };
        for (count, body) in bodies {
            *blocks += 1;
            around.push(Enclosure { id: *blocks, count });
            place(layout, body, around, choices, blocks)?;
            around.pop();
        }
    }
    Ok(())
}

fn walk(
    layout: &mut InputLayout,
    samples: &[Vec<(&str, bool)>],
    fuel: &Fuel,
) -> Result<(), ValueId> {
    let count = layout.values.len();
    let mut walker = SampleWalker {
        layout,
        fuel,
        rest: &[],
        numbers: vec![None; count],
        tokens: vec![Vec::new(); count],
        opens: vec![[None; 2]; count],
    };
    if layout.nodes.is_empty() {
        return Err(0);
    }
    for sample in samples {
        walker.rest = sample;
        walker.nodes(&layout.nodes, false)?;
        if !walker.rest.is_empty() {
            return Err(count);
        }
    }
    let seen: Vec<_> = walker.tokens.into_iter().zip(walker.opens).collect();
    for (value, (tokens, [first, later])) in layout.values.iter_mut().zip(seen) {
        value.opens_line = first.unwrap_or(value.opens_line);
        value.in_array &= later != Some(true);
        value.tokens = tokens.into_iter().map(str::to_owned).collect();
        if value.numerals().count() < value.tokens.len() && !value.is_text() {
            value.sort = ValueSort::Text;
        }
    }
    Ok(())
}

struct SampleWalker<'a, 's> {
    layout: &'a InputLayout,
    fuel: &'a Fuel,
    /// Each token, and whether it opens a line.
    rest: &'s [(&'s str, bool)],
    /// By value: its latest number, or the length of its latest string.
    numbers: Vec<Option<i128>>,
    tokens: Vec<Vec<&'s str>>,
    /// By value: whether it opens a line at first, and when it opens a later repetition.
    opens: Vec<[Option<bool>; 2]>,
}

impl SampleWalker<'_, '_> {
    fn nodes(&mut self, nodes: &[LayoutNode], mut is_later: bool) -> Result<(), ValueId> {
        for node in nodes {
            let stop = || {
                node.values()
                    .first()
                    .copied()
                    .unwrap_or(self.layout.values.len())
            };
            match node {
                LayoutNode::Value(id) => self.value(*id, is_later).ok_or(*id)?,
                LayoutNode::Repeat(count, body) => {
                    for turn in 0..self.number(count).ok_or_else(stop)? {
                        self.fuel.spend(1).map_err(|_| stop())?;
                        self.nodes(body, turn > 0)?;
                    }
                }
                LayoutNode::Kinds(kinds) => {
                    let ((word, _), rest) = self
                        .rest
                        .split_first()
                        .filter(|(t, _)| t.1)
                        .ok_or_else(stop)?;
                    self.rest = rest;
                    self.nodes(
                        &kinds
                            .iter()
                            .find(|kind| kind.0 == *word)
                            .ok_or_else(stop)?
                            .1,
                        false,
                    )?;
                }
            }
            is_later = false;
        }
        Ok(())
    }

    fn number(&self, formula: &Formula) -> Option<i128> {
        Some(
            formula
                .extremes(&|id| self.numbers[id].map(|number| (number, number)))?
                .0,
        )
    }

    fn value(&mut self, id: ValueId, is_later: bool) -> Option<()> {
        let (value, (&(token, opens), rest)) = (&self.layout.values[id], self.rest.split_first()?);
        let length = value.length.as_ref().and_then(|length| self.number(length));
        let is_numeric = token
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"-+.".contains(&byte));
        let must_open = if is_later {
            !value.in_array
        } else {
            value.opens_line
        };
        let fits = *self.opens[id][usize::from(is_later)].get_or_insert(opens) == opens
            && (opens || !must_open)
            && length.is_none_or(|length| length == token.len() as i128)
            && (is_numeric || value.sort != ValueSort::Number)
            && (token.len() == 1 || value.sort != ValueSort::Character);
        self.numbers[id] = match Numeral::parse(token) {
            Some(numeral) if !value.is_text() => Some(numeral.value.into()),
            _ => Some(token.len() as i128),
        };
        self.tokens[id].push(token);
        self.rest = rest;
        (fits && self.fuel.spend(1).is_ok()).then_some(())
    }
}
