//! Nests the lines and values that prose mentions one after another.

use super::fit::LayoutChoices;
use super::{InputLayout, InputValue, LayoutNode};
use crate::input::statement::syntax::formula::{Formula, ValueId};

/// Formats nest no deeper.
const DEEPEST: usize = 8;

#[derive(Debug, Clone)]
pub enum Cue {
    /// "The next line".
    Line,
    /// "Each test case": what follows is repeated, and an earlier number says how often.
    Group {
        is_stated: bool,
    },
    /// "The next n lines", in a passage.
    Repeat(Formula, usize),
    /// One kind of query, by its first word.
    Kind(String),
    Values(ValueRun),
}

#[derive(Debug, Clone, Default)]
pub struct ValueRun {
    pub ids: Vec<ValueId>,
    /// Of an array.
    pub count: Option<Formula>,
    /// It may be an array whose length is not stated.
    pub is_plural: bool,
    /// Its values may not be in the input at all.
    pub is_doubtful: bool,
    /// It only holds the place of values that a later phrase may declare.
    pub is_placeholder: bool,
}

pub fn layout(cues: &[Cue], values: &[InputValue], choices: &mut LayoutChoices) -> InputLayout {
    let counts = cues.iter().filter_map(|cue| match cue {
        Cue::Repeat(count, _) => Some(count.clone()),
        Cue::Values(run) => run.count.clone(),
        _ => None,
    });
    let mut nester = CueNester {
        layout: InputLayout {
            values: values.to_vec(),
            ..InputLayout::default()
        },
        choices,
        counts: counts.collect(),
        numbers: Vec::new(),
    };
    nester.layout.nodes = nester.nodes(cues, 0);
    nester.layout
}

struct CueNester<'a> {
    layout: InputLayout,
    choices: &'a mut LayoutChoices,
    /// Those that count something.
    counts: Vec<Formula>,
    /// The single numbers so far.
    numbers: Vec<ValueId>,
}

impl CueNester<'_> {
    fn nodes(&mut self, cues: &[Cue], depth: usize) -> Vec<LayoutNode> {
        let (mut nodes, mut at, known) = (Vec::new(), 0, self.numbers.len());
        while let Some(cue) = cues.get(at) {
            let (before, rest) = (at.checked_sub(1).map(|at| &cues[at]), &cues[at + 1..]);
            let mut taken = 0;
            match cue {
                Cue::Line => {}
                Cue::Values(run) => nodes.extend(self.run(run, matches!(before, Some(Cue::Line)))),
                _ if depth == DEEPEST => {}
                Cue::Group { is_stated } => {
                    if let Some(count) = self.group_count(*is_stated, rest) {
                        taken = self.extent(rest, true);
                        self.layout.has_tests |=
                            depth == 0 && taken == rest.len() && self.is_on_first_line(&nodes);
                        nodes.push(LayoutNode::Repeat(
                            count,
                            self.nodes(&rest[..taken], depth + 1),
                        ));
                    }
                }
                Cue::Repeat(count, passage) => {
                    let has_parts = matches!(rest, [Cue::Line | Cue::Group { .. }, ..]);
                    // "Each test case has two lines" only announces the lines that follow.
                    let is_preview = count.is_fixed() && has_parts;
                    let is_unusual = self.choices.pick(2) == 1;
                    self.layout.doubts.extend(is_unusual.then_some(*passage));
                    if is_unusual == is_preview {
                        let is_tests =
                            depth == 0 && matches!(before, Some(Cue::Group { is_stated: true }));
                        taken = self.extent(rest, has_parts || is_tests);
                        self.layout.has_tests |= is_tests && taken == rest.len();
                        let body = self.nodes(&rest[..taken], depth + 1);
                        nodes.extend(
                            (!body.is_empty()).then(|| LayoutNode::Repeat(count.clone(), body)),
                        );
                    }
                }
                Cue::Kind(word) => {
                    taken = rest
                        .iter()
                        .take_while(|cue| matches!(cue, Cue::Values(_)))
                        .count();
                    let kind = (word.clone(), self.nodes(&rest[..taken], depth + 1));
                    match nodes.last_mut() {
                        Some(LayoutNode::Kinds(kinds)) => kinds.push(kind),
                        _ => nodes.push(LayoutNode::Kinds(vec![kind])),
                    }
                }
            }
            at += 1 + taken;
        }
        self.numbers.truncate(known);
        nodes
    }

    fn is_on_first_line(&self, nodes: &[LayoutNode]) -> bool {
        let is_beside = |node: &LayoutNode| matches!(node, LayoutNode::Value(id) if !self.layout.values[*id].opens_line);
        nodes.iter().skip(1).all(is_beside)
    }

    /// An earlier number that counts nothing else.
    fn group_count(&mut self, is_stated: bool, rest: &[Cue]) -> Option<Formula> {
        let is_free = |name: &Formula| !self.counts.contains(name);
        let free = self
            .numbers
            .iter()
            .filter(|&&id| self.layout.values[id].name.as_ref().is_none_or(is_free));
        let mut options: Vec<_> = free.copied().map(Some).collect();
        let is_clear = is_stated && options.len() == 1;
        options.insert(if is_stated { options.len() } else { 0 }, None);
        let id = options[self.choices.pick(options.len())].filter(|_| !rest.is_empty())?;
        self.layout
            .doubts
            .extend((!is_clear).then_some(self.layout.values[id].passage));
        self.counts.extend(self.layout.values[id].name.clone());
        Some(Formula::Value(id))
    }

    /// How many of the cues are repeated. That is most often one line, or else all that is left.
    fn extent(&mut self, cues: &[Cue], is_long: bool) -> usize {
        let passage = |cue: &Cue| match cue {
            Cue::Values(run) => Some(self.layout.values[run.ids[0]].passage),
            _ => None,
        };
        let follows_values =
            |&at: &usize| passage(&cues[at - 1]).is_some() || matches!(cues[at - 1], Cue::Kind(_));
        let (mut ends, mut unlikely) = (Vec::new(), Vec::new());
        for at in (1..cues.len()).filter(follows_values) {
            match &cues[at] {
                Cue::Kind(_) => {}
                cue @ Cue::Values(_) => {
                    unlikely.extend((passage(cue) != passage(&cues[at - 1])).then_some(at))
                }
                _ => ends.push(at),
            }
        }
        ends.push(cues.len());
        if is_long {
            ends.reverse();
        }
        ends.extend(unlikely);
        ends[self.choices.pick(ends.len())]
    }

    fn run(&mut self, run: &ValueRun, opens_line: bool) -> Vec<LayoutNode> {
        let (first, mut count) = (run.ids[0], run.count.clone());
        let passage = self.layout.values[first].passage;
        if run.is_doubtful || run.is_placeholder {
            self.layout.doubts.push(passage);
            if self.choices.pick(2) == 1 {
                return Vec::new();
            }
        }
        if count.is_none() && run.ids.len() == 1 && (run.is_plural || run.is_placeholder) {
            let mut options: Vec<_> = self
                .numbers
                .iter()
                .map(|&id| Some(Formula::Value(id)))
                .collect();
            options.insert(if run.is_plural { options.len() } else { 0 }, None);
            count = options.swap_remove(self.choices.pick(options.len()));
            self.layout.doubts.push(passage);
        }
        self.layout.values[first].opens_line = opens_line;
        self.layout.values[first].in_array = count.is_some() && run.ids.len() == 1;
        let values = run.ids.iter().map(|&id| LayoutNode::Value(id)).collect();
        match count {
            Some(count) => vec![LayoutNode::Repeat(count, values)],
            None => {
                self.numbers.extend(
                    run.ids
                        .iter()
                        .filter(|&&id| !self.layout.values[id].is_text()),
                );
                values
            }
        }
    }
}
