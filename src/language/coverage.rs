//! Coverage instrumentation: a counter for each function, loop body and branch, and on request a
//! record of the numbers that the program compares and keeps.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use tree_sitter::Node;

use super::operands::{self, Operands};
use super::registry::Syntax;
use super::syntax::{
    Code, CoverageRuntime, NodeRole, RuntimeSettings, Wrap, below, inside, parts, with_wraps,
};
use crate::base::budget::source::MOST_COUNTERS;

/// Starts the line of counts. Each language's coverage runtime prints it.
const MARK: &str = "#judge-counts ";
/// The exit code of a program that was stopped at its budget of steps.
pub const CUT_OFF: i32 = 124;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CounterKind {
    Function,
    Loop,
    Branch,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counter {
    pub kind: CounterKind,
    /// The line of the `for`, `if` or the like that leads to the counted code.
    pub line: u32,
    /// The lines of the counted code, in the user's text.
    pub lines: RangeInclusive<u32>,
    pub bytes: Range<usize>,
    /// In a comprehension with a filter, only the items that pass it are counted.
    pub skips_rounds: bool,
}

/// A source that counts what it runs.
#[derive(Debug, Clone)]
pub struct Instrumented {
    /// Its lines are numbered as the user's are, unless its runtime must come first.
    pub text: String,
    pub counters: Arc<[Counter]>,
    watched: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    /// How often each counter was passed.
    pub hits: Vec<u64>,
    /// The program was stopped at its budget of steps.
    pub cut_off: bool,
}

impl Counts {
    pub fn steps(&self) -> u64 {
        (self.hits.iter()).fold(0, |sum, &hits| sum.saturating_add(hits))
    }

    fn parse(stderr: &str, counters: usize) -> Option<Self> {
        let (line, _) = stderr.rsplit_once(MARK)?.1.split_once('\n')?;
        let mut numbers = line.split_ascii_whitespace().map(|word| word.parse().ok());
        let cut_off = numbers.next()?? == 1;
        let hits: Vec<u64> = numbers.collect::<Option<_>>()?;
        (hits.len() == counters).then_some(Self { hits, cut_off })
    }
}

/// Whether a run met its budget of steps. In a thread, that need not end the program with [`CUT_OFF`].
pub fn was_cut_off(stderr: &str) -> bool {
    stderr
        .rsplit_once(MARK)
        .is_some_and(|(_, counts)| counts.starts_with("1 "))
}

impl Instrumented {
    /// None where the program was killed, by a signal or at a limit, before it could print them.
    pub fn counts(&self, stderr: &str) -> Option<Counts> {
        Counts::parse(stderr, self.counters.len())
    }

    /// Empty unless they were asked for.
    pub fn operands(&self, stderr: &str) -> Vec<Operands> {
        operands::parse(stderr, self.watched).unwrap_or_default()
    }

    /// The counters of the code that the head on this line leads to.
    pub fn guarded_by(&self, line: u32) -> impl Iterator<Item = usize> {
        (0..self.counters.len()).filter(move |&index| {
            self.counters[index].line == line && self.counters[index].kind != CounterKind::Function
        })
    }

    /// The counter of the code at this offset of the user's text.
    pub fn counter_at(&self, offset: usize) -> Option<usize> {
        (0..self.counters.len())
            .filter(|&index| self.counters[index].bytes.contains(&offset))
            .min_by_key(|&index| self.counters[index].bytes.len())
    }
}

/// Adds counters to a source. Passing a counter is one step, and after `budget` steps the program
/// prints its counts and exits with 124. None without a grammar, or if no code was found.
pub fn instrument(text: &str, syntax: Syntax, budget: Option<u64>) -> Option<Instrumented> {
    instrument_for(text, syntax, budget, Purpose::Counting)
}

pub fn instrument_for(
    text: &str,
    syntax: Syntax,
    budget: Option<u64>,
    purpose: Purpose,
) -> Option<Instrumented> {
    let (code, grammar) = syntax.parse(text)?;
    let Instrumentation {
        counters,
        wraps,
        watched,
        ..
    } = Instrumentation::of(&code, &grammar.coverage, budget, purpose);
    (!counters.is_empty()).then(|| Instrumented {
        text: with_wraps(text, &wraps),
        counters: counters.into(),
        watched,
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Counting,
    /// Operands are recorded too.
    Watching,
    /// The build will hold edits behind a switch.
    Switching,
}

/// The counters of a source, and the text to add for them.
pub struct Instrumentation {
    counters: Vec<Counter>,
    pub wraps: Vec<Wrap>,
    watched: usize,
    hit: &'static str,
}

impl Instrumentation {
    pub fn of(
        code: &Code<'_>,
        runtime: &CoverageRuntime,
        budget: Option<u64>,
        purpose: Purpose,
    ) -> Self {
        let mut all = Self {
            counters: Vec::new(),
            wraps: Vec::new(),
            watched: 0,
            hit: runtime.hit,
        };
        for node in code.nodes() {
            if all.counters.len() < MOST_COUNTERS {
                all.visit(code, node);
            }
        }
        if let Some(around) = runtime.operand.filter(|_| purpose == Purpose::Watching) {
            all.watched = operands::watch(code, around, &mut all.wraps);
        }
        let settings = RuntimeSettings {
            counters: all.counters.len().max(1),
            watched: all.watched,
            // Every language counts exactly up to 2^53.
            budget: budget.unwrap_or(u64::MAX).clamp(1, 1 << 53),
            switched: purpose == Purpose::Switching,
        };
        let adapted = code
            .nodes()
            .filter_map(|node| (runtime.adapt)(code, node, settings));
        all.wraps.splice(
            ..0,
            [(runtime.install)(code, settings)]
                .into_iter()
                .chain(adapted),
        );
        all
    }

    fn visit(&mut self, code: &Code<'_>, node: Node<'_>) {
        let field = |name| code.field(node, name);
        let is_block = |body: &Node<'_>| code.role(*body) == NodeRole::Block;
        let (kind, bodies) = match code.role(node) {
            NodeRole::Function => (CounterKind::Function, vec![field("body").filter(is_block)]),
            NodeRole::Loop => (CounterKind::Loop, vec![field("body")]),
            NodeRole::If => (
                CounterKind::Branch,
                vec![field("consequence"), field("alternative")],
            ),
            NodeRole::Else => (CounterKind::Branch, vec![parts(node).pop()]),
            NodeRole::Case => return self.count_case(code, node),
            NodeRole::Comprehension => return self.count_items(code, node),
            NodeRole::Block => return self.count_after_jumps(code, node),
            NodeRole::Script => {
                let first = parts(node).into_iter().find(|part| !code.must_lead(*part));
                if let Some(first) = first {
                    self.count_from(code, CounterKind::Function, first, first, node.end_byte());
                }
                return self.count_after_jumps(code, node);
            }
            _ => return,
        };
        for body in bodies.into_iter().flatten() {
            let is_alternative =
                field("alternative") == Some(body) || code.role(node) == NodeRole::Else;
            // These get counters of their own.
            if !(is_alternative && matches!(code.role(body), NodeRole::If | NodeRole::Else)) {
                self.count_body(code, kind, node, body);
            }
        }
    }

    fn count_body(&mut self, code: &Code<'_>, kind: CounterKind, owner: Node<'_>, body: Node<'_>) {
        if code.is_constant(body) {
            return;
        }
        if code.role(body) != NodeRole::Block {
            if !body.has_error() {
                let hit = self.add(code, kind, owner, body.byte_range());
                (self.wraps).push(Wrap::new(body.byte_range(), format!("{{{hit}"), "}"));
            }
        } else if code.dialect.is_indented {
            if let Some(&first) = parts(body).first() {
                self.count_from(code, kind, owner, first, body.end_byte());
            }
        } else {
            let mut range = inside(body);
            if let Some(first) = parts(body).first().filter(|&&first| code.must_lead(first)) {
                range.start = first.end_byte();
            }
            let hit = self.add(code, kind, owner, body.byte_range());
            self.wraps.push(Wrap::new(range, hit, ""));
        }
    }

    /// A counter's call has no value, so `or` leads on to the item.
    fn count_items(&mut self, code: &Code<'_>, comprehension: Node<'_>) {
        let item = code
            .field(comprehension, "body")
            .map(|item| code.field(item, "key").unwrap_or(item));
        if let Some(item) = item {
            let hit = self.add(code, CounterKind::Loop, comprehension, item.byte_range());
            let call = hit.trim_end_matches([';', ' ']);
            self.wraps
                .push(Wrap::new(item.byte_range(), format!("({call} or ("), "))"));
        }
    }

    fn count_case(&mut self, code: &Code<'_>, case: Node<'_>) {
        let children: Vec<_> = case.children(&mut case.walk()).collect();
        let Some(label_end) = children
            .iter()
            .rfind(|child| matches!(child.kind(), ":" | "=>" | "->"))
        else {
            return;
        };
        let is_after = |part: &Node<'_>| part.start_byte() >= label_end.end_byte();
        match parts(case).into_iter().find(is_after) {
            Some(body) if code.role(body) == NodeRole::Block || label_end.kind() == "=>" => {
                self.count_body(code, CounterKind::Branch, case, body);
            }
            Some(first) if label_end.kind() == ":" => {
                self.count_from(code, CounterKind::Branch, case, first, case.end_byte());
            }
            _ => {}
        }
    }

    /// What follows `if (done) return;` is a branch as much as an `else` would be.
    fn count_after_jumps(&mut self, code: &Code<'_>, block: Node<'_>) {
        for pair in parts(block).windows(2) {
            // Some grammars put an `if` inside an expression statement.
            let is_if = below(pair[0])
                .take(2)
                .any(|node| code.role(node) == NodeRole::If);
            let jumps = |node| {
                matches!(
                    code.role(node),
                    NodeRole::Return | NodeRole::Break | NodeRole::Continue
                )
            };
            if is_if && below(pair[0]).any(jumps) && !pair[1].kind().starts_with("preproc") {
                let last = parts(block).pop().unwrap_or(block);
                self.count_from(code, CounterKind::Branch, pair[0], pair[1], last.end_byte());
            }
        }
    }

    /// Counts the statements from `first` to `end`.
    fn count_from(
        &mut self,
        code: &Code<'_>,
        kind: CounterKind,
        owner: Node<'_>,
        first: Node<'_>,
        end: usize,
    ) {
        if code.is_constant(first) {
            return;
        }
        let range = first.start_byte()..end;
        let mut hit = self.add(code, kind, owner, range.clone());
        if let Some(indent) = code
            .indent_at(range.start)
            .filter(|_| code.dialect.is_indented)
        {
            hit = format!("{hit}\n{indent}");
        }
        self.wraps.push(Wrap::new(range, hit, ""));
    }

    /// Returns the statement that counts.
    fn add(
        &mut self,
        code: &Code<'_>,
        kind: CounterKind,
        owner: Node<'_>,
        bytes: Range<usize>,
    ) -> String {
        self.counters.push(Counter {
            kind,
            line: code.line_at(owner.start_byte()),
            lines: code.line_at(bytes.start)..=code.line_at(bytes.end.saturating_sub(1)),
            bytes,
            skips_rounds: code.role(owner) == NodeRole::Comprehension && parts(owner).len() > 2,
        });
        format!("{}({});", self.hit, self.counters.len() - 1)
    }
}
