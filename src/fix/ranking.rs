//! Weighs edits by what is known of this failure, beyond how common their class is.

use std::collections::{BTreeMap, BTreeSet};

use super::edits::{Edit, Splice};
use super::evidence::{Witness, Witnesses};
use super::margin::LEAST_CAP;
use crate::explain::leads;
use crate::explain::suspects::{self, LineScore};
use crate::language::syntax::{Code, NodeRole, Plumbing, ancestors, words_in};
use crate::model::FindingKind::{CarriedState, OutOfBoundsRead, Overflow, Uninitialised};
use crate::model::note::{Insight, Note};
use crate::model::{CandidateResult, Check, FindingKind, Landmarks, Remedy, Verdict};

/// The product of two larger numbers may not fit in 32 bits.
const LARGE: u64 = 1 << 15;

const SHORTEST_TABLE: usize = 4;

/// What a sign multiplies a weight by.
const HINT: f64 = 4.0;
const CAUSE: f64 = 30.0;
const PROOF: f64 = CAUSE * CAUSE;

/// Coverage can mislead, as where a statement is missing.
const LEAST_SUSPICION: f64 = 0.2;

/// What the explanation of the failure has found.
#[derive(Default)]
pub struct Leads {
    /// Of a crash or a finding.
    lines: Vec<u32>,
    /// Of variables that a finding names, and numbers at which the program turns.
    words: Vec<String>,
    kinds: Vec<FindingKind>,
    remedies: Vec<Remedy>,
    pub factors: Vec<i128>,
}

impl Leads {
    pub fn point_at_a_small_array(&self, failure: &Witness) -> bool {
        failure.verdict == Verdict::RuntimeError || self.kinds.contains(&OutOfBoundsRead)
    }

    /// Whether a mistake was named, whose kind of fix is known.
    pub fn name_a_remedy(&self) -> bool {
        !self.remedies.is_empty()
    }

    pub fn of(result: &CandidateResult, landmarks: Landmarks) -> Self {
        let predicates = match result.condition.as_ref().map(|it| &it.text) {
            Some(Note::Insight(Insight::Condition { predicates, .. })) => &predicates[..],
            _ => &[],
        };
        let lines = result.findings.iter().filter_map(|it| it.line);
        let numbers = landmarks.numbers.into_iter().map(str::to_owned);
        let factors = predicates.iter().filter_map(|it| match it.check {
            Check::MultipleOf(factor, _) => Some(factor),
            _ => None,
        });
        Self {
            lines: lines.chain(result.line).collect(),
            words: leads(result).into_iter().chain(numbers).collect(),
            kinds: result.findings.iter().map(|finding| finding.kind).collect(),
            remedies: landmarks.remedies,
            factors: factors.collect(),
        }
    }
}

fn classes_of(remedy: Remedy) -> &'static [&'static str] {
    match remedy {
        Remedy::Constant => &[
            "number/small",
            "expression/number/$a => $a + 1",
            "expression/number/$a => $a - 1",
        ],
        Remedy::Operator => &["token/operator", "mirror", "part/value", "expression/any"],
        Remedy::Reversal => &["mirror", "expression/any"],
        Remedy::Condition => &["expression/test", "part/test", "statement/skip", "variant"],
        Remedy::Order => &[
            "order",
            "repeated/everywhere/traded",
            "statement/move",
            "statement/exchange",
        ],
        Remedy::MissingStatement => &["statement/insert", "expression/record/"],
        Remedy::Jump => &[
            "statement/jump",
            "statement/delete",
            "statement/keyword",
            "token/word",
        ],
        Remedy::Copy => &[
            "statement/move/local",
            "expression/copied",
            "expression/record",
            "expression/taken",
            "expression/any",
            "expression/declared",
        ],
        Remedy::Branching => &["branching"],
    }
}

/// These can make a program quicker without making it do less.
const KEEPING_THE_WORK: &[&str] = &[
    "statement/move",
    "statement/delete",
    "type",
    "token/word",
    "expression/returned",
    "expression/declared",
    "expression/taken",
];
/// An array wants room for the bounds, and no more.
const TOO_ROOMY: &[&str] = &[
    "number/large/infinite",
    "number/large/beyond",
    "number/large/modulus",
];

pub struct EditRanking<'r> {
    code: &'r Code<'r>,
    leads: &'r Leads,
    lines: BTreeMap<u32, LineScore>,
    flooding: BTreeSet<u32>,
    plumbing: Plumbing,
}

impl<'r> EditRanking<'r> {
    pub fn new(code: &'r Code<'r>, leads: &'r Leads, evidence: &Witnesses<'_>) -> Self {
        Self {
            code,
            leads,
            flooding: evidence.flooding_lines(),
            plumbing: Plumbing::of(code),
            lines: suspects::score(code, evidence.spectrum().as_ref(), &leads.words),
        }
    }

    pub fn line_of(&self, edit: &Edit) -> u32 {
        self.code.line_at(edit.start())
    }

    /// 1 for a line of which nothing is known.
    pub fn suspicion(&self, offset: usize) -> f64 {
        let line = self.code.line_at(offset);
        let by_coverage = self.lines.get(&line).map_or(1.0, |it| it.evidence);
        by_coverage.max(LEAST_SUSPICION)
            * factor(self.plumbing.contains(offset), suspects::PLUMBING)
            * factor(self.leads.lines.contains(&line), HINT)
            * factor(self.flooding.contains(&line), CAUSE)
    }

    fn reads_input(&self, edit: &Edit) -> bool {
        let (root, range) = (self.code.root(), &edit.changes[0].range);
        let node = root.named_descendant_for_byte_range(range.start, range.end);
        node.is_some_and(|it| self.code.reads_input(it))
    }

    fn is_in_a_table(&self, edit: &Edit) -> bool {
        let (code, start) = (self.code, edit.start());
        let node = code
            .root()
            .named_descendant_for_byte_range(start, start + 1);
        let mut around = node.into_iter().flat_map(|node| ancestors(node).take(4));
        around.any(|it| code.is(it, NodeRole::List) && it.named_child_count() >= SHORTEST_TABLE)
    }

    /// The constant, where the edit takes a comparison with one out of the condition of a loop.
    fn lifted_cap(&self, edit: &Edit) -> Option<i64> {
        let (code, change @ Splice { range, text }) = (self.code, &edit.changes[0]);
        let is_shorter = text.len() < range.len() && change.old(code.text).contains('<');
        let root = is_shorter.then(|| code.root())?;
        let test = root.named_descendant_for_byte_range(range.start, range.end)?;
        let (left, _, right) = code.operation(test)?;
        let kept = [left, right]
            .iter()
            .position(|&it| code.text_of(it) == text)?;
        let [_, sign, cap] = code.operands([right, left][kept])?;
        let head = code
            .step_of(test)
            .filter(|&it| code.is(it, NodeRole::Loop))?;
        let is_a_cap = sign.starts_with('<') && code.condition(head) == Some(test);
        cap.parse().ok().filter(|_| is_a_cap)
    }

    /// Says how much likelier each edit is on this failure than its class is in general.
    fn signs(&self, smallest: &Witness) -> impl Fn(&Edit) -> f64 {
        let (leads, verdict) = (self.leads, smallest.verdict);
        let has = move |kind| leads.kinds.contains(&kind);
        let words = smallest
            .answer_words()
            .chain(smallest.case.input.split_whitespace().take(1000));
        let mut numbers = words.filter_map(|word| word.parse::<i128>().ok());
        let is_large = has(Overflow) || numbers.any(|it| it.unsigned_abs() >= LARGE.into());
        let is_too_small = leads.point_at_a_small_array(smallest);
        let is_a_lead = move |it: &str| {
            it.starts_with(char::is_alphabetic) && leads.words.iter().any(|lead| lead == it)
        };
        let names_a_lead = move |text: &str| words_in(text).any(is_a_lead);
        let led_lines = Vec::from_iter(self.code.text.lines().map(names_a_lead));
        let remedies = Vec::from_iter(
            leads
                .remedies
                .iter()
                .flat_map(|&it| classes_of(it).iter().copied()),
        );
        move |edit| {
            let (mut weight, is) = (1.0, |class| edit.is(class));
            let mut sign = |holds, by| weight *= factor(holds, by);
            sign(is("type") && has(Overflow), CAUSE);
            sign(is("type") && !is("type/tiny") && is_large, HINT);
            sign(is("type") && !is("type/tiny") && !is_large, 1.0 / CAUSE);
            sign(is("number/large") && is_large && !is_too_small, HINT);
            sign(is("number/large") && is_too_small, CAUSE);
            let meets_a_bound = is("number/large/bound") || is("number/small/bound");
            sign(is_too_small && meets_a_bound, CAUSE);
            let is_too_roomy = is_too_small && edit.is_any(TOO_ROOMY);
            sign(is_too_roomy, 1.0 / CAUSE / HINT);
            let resets =
                is("statement/insert") && has(CarriedState) && names_a_lead(&edit.changes[0].text);
            sign(resets, CAUSE);
            sign(resets && !is("statement/insert/assignment"), CAUSE);
            let is_led = led_lines.get(self.line_of(edit) as usize - 1) == Some(&true);
            sign(is_led && !is("statement"), HINT);
            sign(is("expression/declared") && has(Uninitialised), PROOF);
            sign(is("statement/depth"), PROOF);
            // Any text that never matches would do what leaving a member out does more plainly.
            sign(is("part/member"), CAUSE * HINT);
            // A higher cap may only fail on inputs that are harder to find.
            sign(self.lifted_cap(edit) >= Some(LEAST_CAP), PROOF);
            // Without its input, a program runs on whatever its memory holds, and often for long.
            sign(
                is("statement/delete") && self.reads_input(edit),
                1.0 / CAUSE,
            );
            // A table has many numbers, which share one chance of a slip.
            let is_unled = is("number") && !leads.remedies.contains(&Remedy::Constant);
            sign(is_unled && self.is_in_a_table(edit), 1.0 / HINT);
            let saves_memory = is("number/large/hundredth");
            sign(saves_memory && verdict == Verdict::MemoryLimit, PROOF);
            sign(edit.is_any(&remedies), CAUSE);
            weight
        }
    }

    /// Drops the edits that cannot be trusted, and puts the likeliest first.
    pub fn weigh(&self, edits: &mut Vec<Edit>, evidence: &Witnesses<'_>, is_stored_only: bool) {
        let smallest = &evidence.failing[0];
        let signs = self.signs(smallest);
        for edit in edits.iter_mut() {
            edit.weight *= signs(edit) * self.suspicion(edit.start());
        }
        // A lower bound on a loop would be quick, and wrong only where no answer is known.
        if smallest.verdict == Verdict::TimeLimit && smallest.case.expected.is_none() {
            let moves_by_one = |it: &Edit| it.class.ends_with("<=") || it.class.ends_with("/<");
            edits.retain(|it| it.is_any(KEEPING_THE_WORK) || moves_by_one(it));
        }
        if is_stored_only {
            let words = evidence
                .failing
                .iter()
                .flat_map(|it| it.answer_words().take(8));
            let answers = Vec::from_iter(words.flat_map(str::parse::<i64>));
            let is_copied = |edit: &Edit, it: &i64| {
                answers.contains(it) && (edit.is("statement") || !(0..=1).contains(it))
            };
            edits.retain(|edit| {
                !edit
                    .new_numbers(self.code.text)
                    .iter()
                    .any(|it| is_copied(edit, it))
            });
        }
        edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    }
}

fn factor(holds: bool, by: f64) -> f64 {
    if holds { by } else { 1.0 }
}
