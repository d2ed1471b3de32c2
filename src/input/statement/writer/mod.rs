//! Writes a layout, and the facts about its values, in the language of formats.

mod bounds;
pub mod field;
pub mod guess;

use self::field::{FieldSpeller, FieldText, GuessedPart, quoted};
use super::fact::{Claim, EdgeRule, Fact};
use super::layout::{InputLayout, LayoutNode};
use super::syntax::formula::Formula::{self, Apply, Value, Whole};
use super::syntax::formula::Operation::{self, LengthOf};
use super::syntax::formula::{Relation, ValueId};

const INDENT: &str = "    ";

#[derive(Debug, Clone, Default)]
pub struct WrittenFormat {
    /// Each line, and the values on it.
    pub lines: Vec<(String, Vec<ValueId>)>,
    pub guesses: Vec<(ValueId, GuessedPart)>,
    pub names: Vec<String>,
}

impl WrittenFormat {
    pub fn text(&self, guessed: &[ValueId]) -> String {
        let line = |(line, values): &(String, Vec<ValueId>)| match values
            .iter()
            .any(|id| guessed.contains(id))
        {
            true => format!("{line}   # a guess\n"),
            false => format!("{line}\n"),
        };
        self.lines.iter().map(line).collect()
    }
}

/// `None` if some fact has no spelling.
pub fn write(layout: &InputLayout, facts: &[Fact], is_directed: bool) -> Option<WrittenFormat> {
    let mut stated = Vec::new();
    for fact in facts {
        stated.extend(relations(layout, fact, facts, is_directed)?);
    }
    let bounds = bounds::solve(layout, stated)?;
    let speller = FieldSpeller {
        layout,
        names: guess::names(layout),
        bounds,
        facts,
    };
    let mut fields = vec![FieldText::default(); layout.values.len()];
    for (id, _) in layout.placed() {
        fields[id] = speller.field(id)?;
    }
    let mut writer = LineWriter {
        speller,
        fields,
        is_directed,
        lines: Vec::new(),
        is_line_open: false,
    };
    writer.nodes(&layout.nodes, 0, 0)?;
    let guesses = writer
        .fields
        .iter()
        .enumerate()
        .flat_map(|(id, field)| field.guesses.iter().map(move |&part| (id, part)));
    Some(WrittenFormat {
        guesses: guesses.collect(),
        lines: writer.lines,
        names: writer.speller.names,
    })
}

/// What a fact says of numbers and lengths. A string stands for its length there.
fn relations(
    layout: &InputLayout,
    fact: &Fact,
    all: &[Fact],
    is_directed: bool,
) -> Option<Vec<Vec<Relation>>> {
    let value = |term: &Formula| term.value().map(|id| &layout.values[id]);
    if let Claim::Edges(rule) = fact.claim {
        // The generator cannot make a graph with too few or too many edges.
        let is_top = |r: &Relation| {
            r.left == fact.terms[1] && r.right.value().is_some() && r.right != fact.terms[0]
        };
        let size = all
            .iter()
            .flat_map(Fact::relations)
            .find(is_top)
            .map(|top| top.right);
        let (Some(size), count) = (size, value(&fact.terms[0])?.count()?.clone()) else {
            return Some(Vec::new());
        };
        let pairs = Operation::Multiply.of(size.clone(), size.plus(-1));
        let has = |rule| all.iter().any(|other| other.claim == Claim::Edges(rule));
        let is_one_way = !is_directed || has(EdgeRule::Acyclic);
        return Some(match rule {
            _ if count.value().is_none() || count == size => Vec::new(),
            EdgeRule::Connected => vec![vec![Relation::new(size.plus(-1), '≤', count)]],
            EdgeRule::NoRepeats if is_one_way => vec![vec![Relation::new(
                count,
                '≤',
                Operation::Divide.of(pairs, Whole(2)),
            )]],
            EdgeRule::NoRepeats => vec![vec![Relation::new(count, '≤', pairs)]],
            _ => Vec::new(),
        });
    }
    // Decimals, long numbers and whole strings are spelled from the facts themselves.
    let is_too_long = |term: &Formula| {
        term.is_fixed()
            && matches!(term, Apply(Operation::Power, _))
            && term.constant().is_none_or(|value| value > i64::MAX.into())
    };
    let is_special = |term: &Formula| {
        value(term).is_some_and(|v| v.places() > 0 || v.is_text()) || is_too_long(term)
    };
    if fact.relations().is_empty() || fact.terms.iter().any(is_special) {
        let is_plain = fact.terms.iter().all(|term| {
            term.is_fixed()
                || value(term).is_some_and(|v| v.is_text() || is_special(term))
                || fact.terms.iter().any(is_too_long)
        });
        return (is_plain || fact.relations().is_empty()).then(Vec::new);
    }
    let mut bare = fact.clone();
    for term in &mut bare.terms {
        *term = term.rewritten(&mut |part| match part {
            Apply(LengthOf, mut inner) => inner.pop(),
            Apply(Operation::Beside, factors) => Some(Apply(Operation::Multiply, factors)),
            _ => Some(part),
        })?;
    }
    Some(vec![bare.relations()])
}

struct LineWriter<'a> {
    speller: FieldSpeller<'a>,
    fields: Vec<FieldText>,
    is_directed: bool,
    lines: Vec<(String, Vec<ValueId>)>,
    /// More values may follow on the last line.
    is_line_open: bool,
}

impl LineWriter<'_> {
    /// `depth` counts the blocks around the nodes.
    fn nodes(&mut self, nodes: &[LayoutNode], depth: usize, indent: usize) -> Option<()> {
        let values = &self.speller.layout.values;
        for node in nodes {
            match node {
                LayoutNode::Value(id) => self.value(*id, "", indent),
                LayoutNode::Repeat(count, body) => {
                    let ids = node.values();
                    let first = ids.first().copied().or_else(|| count.values().pop())?;
                    let count = self.speller.formula(count, first, depth)?;
                    match &body[..] {
                        &[LayoutNode::Value(id)] if values[id].in_array => {
                            self.value(id, &format!("[{count}] "), indent)
                        }
                        _ => self.repeat(&count, body, depth, indent)?,
                    }
                    let totals = ids
                        .iter()
                        .flat_map(|&id| &self.fields[id].totals)
                        .filter(|(level, _)| *level == depth);
                    let totals: Vec<String> = totals.map(|(_, total)| total.clone()).collect();
                    if !totals.is_empty() {
                        self.line(indent, clause(&totals).trim_start().to_owned(), &[]);
                    }
                }
                LayoutNode::Kinds(kinds) => {
                    self.line(indent, "one of:".to_owned(), &[]);
                    for (word, body) in kinds {
                        self.line(indent + 1, quoted(word), &[]);
                        self.is_line_open = true;
                        self.nodes(body, depth + 1, indent + 2)?;
                    }
                    self.is_line_open = false;
                }
            }
        }
        Some(())
    }

    fn line(&mut self, indent: usize, text: String, values: &[ValueId]) {
        self.lines
            .push((INDENT.repeat(indent) + &text, values.to_vec()));
        self.is_line_open = false;
    }

    fn value(&mut self, id: ValueId, count: &str, indent: usize) {
        let field = &self.fields[id];
        let count = if field.is_counted { "" } else { count };
        let text = format!(
            "{}: {count}{}{}",
            self.speller.names[id],
            field.description,
            clause(&field.conditions)
        );
        match self
            .lines
            .last_mut()
            .filter(|_| self.is_line_open && !self.speller.layout.values[id].opens_line)
        {
            Some((line, values)) => {
                line.extend(["   ", &text]);
                values.push(id);
            }
            None => self.line(indent, text, &[id]),
        }
        self.is_line_open = true;
    }

    fn repeat(
        &mut self,
        count: &str,
        body: &[LayoutNode],
        depth: usize,
        indent: usize,
    ) -> Option<()> {
        let ids: Vec<ValueId> = body.iter().flat_map(LayoutNode::values).collect();
        let is_own = |fact: &&Fact| {
            ids.len() > 1
                && fact.terms == [Value(ids[0]), Value(ids[1])]
                && self.speller.layout.values[ids[0]].around().len() == depth + 1
        };
        let rules = self
            .speller
            .facts
            .iter()
            .filter(is_own)
            .filter_map(|fact| match fact.claim {
                Claim::Edges(rule) => Some(rule),
                _ => None,
            });
        let rules: Vec<EdgeRule> = rules.collect();
        if rules.iter().any(|&rule| rule != EdgeRule::NoLoops) {
            let text = self.graph(count, [ids[0], ids[1]], &rules, depth)?;
            self.line(indent, text, &ids[..2]);
            self.is_line_open = true;
            let lines = self.lines.len();
            self.nodes(&body[2..], depth + 1, indent)?;
            self.is_line_open = false;
            return (self.lines.len() == lines).then_some(());
        }
        if !rules.is_empty() {
            let differs = format!(
                "{} != {}",
                self.speller.names[ids[0]], self.speller.names[ids[1]]
            );
            self.fields[ids[1]].conditions.push(differs);
        }
        self.line(indent, format!("repeat {count}:"), &[]);
        let start = self.lines.len();
        self.nodes(body, depth + 1, indent + 1)?;
        self.is_line_open = false;
        if let ([id], [(line, _)], true) = (
            &ids[..],
            &self.lines[start..],
            self.speller.layout.depth(*ids.first().unwrap_or(&0)) > 0,
        ) && let Some(rows) =
            rows(line.trim_start(), count).filter(|_| self.fields[*id].totals.is_empty())
        {
            self.lines.truncate(start - 1);
            self.line(indent, rows, &ids);
        }
        Some(())
    }

    fn graph(
        &self,
        count: &str,
        [from, to]: [ValueId; 2],
        rules: &[EdgeRule],
        depth: usize,
    ) -> Option<String> {
        let ends = |id: ValueId| {
            Some((
                self.speller.bounds[id].low.as_ref()?,
                self.speller.bounds[id].high.as_ref()?,
            ))
        };
        let ((from_low, from_high), (to_low, to_high)) = (ends(from)?, ends(to)?);
        let [first, second] = [from, to].map(|id| &self.speller.names[id]);
        let (low, high, order) = match (to_low.offset(), to_high.offset()) {
            _ if (from_low, from_high) == (to_low, to_high) => (to_low, to_high, None),
            ((Some(&Value(id)), gap @ 0..=1), _)
                if id == from && from_high.plus(gap) == *to_high =>
            {
                (from_low, to_high, Some("<"))
            }
            (_, (Some(&Value(id)), gap @ -1..=0))
                if id == from && from_low.plus(gap) == *to_low =>
            {
                (to_low, from_high, Some(">"))
            }
            _ => return None,
        };
        let vertices = format!(
            "{}..{}",
            self.speller.formula(low, from, depth)?,
            self.speller.formula(high, from, depth)?
        );
        let has = |rule| rules.contains(&rule);
        let differs = [
            format!("{first} != {second}"),
            format!("{second} != {first}"),
        ];
        let mut conditions = [
            &self.fields[from].conditions[..],
            &self.fields[to].conditions,
        ]
        .concat();
        conditions.extend(order.map(|sign| format!("{first} {sign} {second}")));
        conditions.extend(has(EdgeRule::NoLoops).then(|| differs[0].clone()));
        if has(EdgeRule::Tree) || has(EdgeRule::NoRepeats) {
            conditions.retain(|condition| !differs.contains(condition));
        }
        let words = [
            (has(EdgeRule::NoRepeats), "simple "),
            (has(EdgeRule::Connected), "connected "),
            (self.is_directed, "directed "),
            (has(EdgeRule::Acyclic), "acyclic "),
        ];
        let words: String = words
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, word)| *word)
            .collect();
        let graph = match has(EdgeRule::Tree) {
            true => format!("tree on {vertices}"),
            // Every vertex reaching every other is more than a format can say.
            false if self.is_directed && has(EdgeRule::Connected) => return None,
            false => format!("{words}graph on {vertices} with {count} edges"),
        };
        let is_mentioned = |fact: &Fact| {
            let values: Vec<ValueId> = fact.terms.iter().flat_map(Formula::values).collect();
            let is_total = matches!(fact.claim, Claim::Distinct | Claim::Sorted);
            values.iter().any(|id| [from, to].contains(id))
                && (is_total || values.iter().any(|&id| id > to))
        };
        let is_named = !conditions.is_empty() || self.speller.facts.iter().any(is_mentioned);
        Some(if is_named {
            format!("{graph} as {first} {second}{}", clause(&conditions))
        } else {
            graph
        })
    }
}

fn clause(conditions: &[String]) -> String {
    let is_first = |&(at, condition): &(usize, &String)| !conditions[..at].contains(condition);
    let joint = |(at, condition)| format!(" {} {condition}", if at == 0 { "where" } else { "and" });
    conditions
        .iter()
        .enumerate()
        .filter(is_first)
        .map(joint)
        .collect()
}

/// A repeated line as a matrix or a grid, if it is one plain array or string of a stated length.
fn rows(line: &str, count: &str) -> Option<String> {
    let (name, description) = line
        .split_once(": ")
        .filter(|_| !line.contains(" where ") && !line.contains("index"))?;
    match description.strip_prefix("string [") {
        Some(rest) if !rest.split(']').next()?.contains("..") && !rest.contains(" + string") => {
            Some(format!("{name}: grid [{count}][{rest}"))
        }
        None if description.starts_with('[') && !description.contains(['"', '\'']) => {
            Some(format!("{name}: [{count}]{description}"))
        }
        _ => None,
    }
}
