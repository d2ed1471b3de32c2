//! Weighs edits by what is known of this failure, beyond how common their class is.

use std::collections::BTreeMap;

use super::edits::Edit;
use super::evidence::Witnesses;
use crate::explain::suspects::{self, LineScore};
use crate::language::syntax::{Code, NodeRole, Plumbing, ancestors};
use crate::model::note::{Insight, Note};
use crate::model::{CandidateResult, Check, FindingKind, Landmarks, Remedy, Verdict};

/// The product of two larger numbers may not fit in 32 bits.
const LARGE: u64 = 1 << 15;

const SHORTEST_TABLE: usize = 4;
/// A smaller bound on a loop is a size of the problem, such as its number of directions.
const LEAST_CAP: u64 = 9;

/// What a sign multiplies a weight by.
const HINT: f64 = 4.0;
const CAUSE: f64 = 30.0;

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
    pub fn of(result: &CandidateResult, landmarks: Landmarks) -> Self {
        let predicates = match result.condition.as_ref().map(|it| &it.text) {
            Some(Note::Insight(Insight::Condition { predicates, .. })) => &predicates[..],
            _ => &[],
        };
        Self {
            lines: result
                .findings
                .iter()
                .filter_map(|it| it.line)
                .chain(result.line)
                .collect(),
            words: crate::explain::leads(result)
                .into_iter()
                .chain(landmarks.numbers.into_iter().map(str::to_owned))
                .collect(),
            kinds: result.findings.iter().map(|finding| finding.kind).collect(),
            remedies: landmarks.remedies,
            factors: predicates
                .iter()
                .filter_map(|it| match it.check {
                    Check::MultipleOf(factor, _) => Some(factor),
                    _ => None,
                })
                .collect(),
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
        Remedy::Condition => &["expression/test", "part/test", "statement/skip"],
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
    }
}

pub struct EditRanking<'r> {
    code: &'r Code<'r>,
    leads: &'r Leads,
    lines: BTreeMap<u32, LineScore>,
    plumbing: Plumbing,
}

impl<'r> EditRanking<'r> {
    pub fn new(code: &'r Code<'r>, leads: &'r Leads, evidence: &Witnesses<'_>) -> Self {
        Self {
            code,
            leads,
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
        self.lines
            .get(&line)
            .map_or(1.0, |it| it.evidence)
            .max(LEAST_SUSPICION)
            * if self.plumbing.contains(offset) {
                suspects::PLUMBING
            } else {
                1.0
            }
            * if self.leads.lines.contains(&line) {
                HINT
            } else {
                1.0
            }
    }

    fn is_in_a_table(&self, edit: &Edit) -> bool {
        let node = self
            .code
            .root()
            .named_descendant_for_byte_range(edit.start(), edit.start() + 1);
        let mut around = node.into_iter().flat_map(|node| ancestors(node).take(4));
        around.any(|it| {
            self.code.role(it) == NodeRole::List && it.named_child_count() >= SHORTEST_TABLE
        })
    }

    /// Whether it takes a comparison with a constant out of the condition of a loop.
    fn lifts_a_cap(&self, edit: &Edit) -> bool {
        let (code, change) = (self.code, &edit.changes[0]);
        let is_a_cap = |test| {
            code.operation(test).is_some_and(|(_, operator, bound)| {
                operator.text.starts_with('<')
                    && code
                        .text_of(bound)
                        .parse()
                        .is_ok_and(|it: u64| it >= LEAST_CAP)
            })
        };
        let old = code
            .root()
            .named_descendant_for_byte_range(change.range.start, change.range.end);
        old.zip(old.and_then(|it| code.operation(it)))
            .is_some_and(|(test, (left, _, right))| {
                let is_a_head = ancestors(test)
                    .take(3)
                    .any(|it| code.role(it) == NodeRole::Loop && code.condition(it) == Some(test));
                let lifts = |kept, cap| code.text_of(kept) == change.text && is_a_cap(cap);
                is_a_head && (lifts(left, right) || lifts(right, left))
            })
    }

    /// Drops the edits that cannot be trusted, and puts the likeliest first.
    pub fn weigh(&self, edits: &mut Vec<Edit>, evidence: &Witnesses<'_>, is_stored_only: bool) {
        let (smallest, text) = (&evidence.failing[0], self.code.text);
        let numbers = || {
            smallest
                .answer_words()
                .chain(smallest.case.input.split_whitespace().take(1000))
                .filter_map(|word| word.parse::<i128>().ok())
        };
        let has = |kind| self.leads.kinds.contains(&kind);
        let has_large_numbers = has(FindingKind::Overflow)
            || numbers().any(|number| number.unsigned_abs() >= LARGE.into());
        let is_too_small =
            smallest.verdict == Verdict::RuntimeError || has(FindingKind::OutOfBoundsRead);
        let lines: Vec<&str> = text.lines().collect();
        let names_a_lead = |text: &str| {
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|word| {
                    word.starts_with(char::is_alphabetic)
                        && self.leads.words.iter().any(|lead| lead == word)
                })
        };
        for edit in edits.iter_mut() {
            let line = self.line_of(edit);
            let signs = [
                (edit.is("type") && has(FindingKind::Overflow), CAUSE),
                (
                    edit.is("type") && !edit.is("type/tiny"),
                    if has_large_numbers { HINT } else { 1.0 / CAUSE },
                ),
                (
                    edit.is("number/large") && (is_too_small || has_large_numbers),
                    if is_too_small { CAUSE } else { HINT },
                ),
                (
                    edit.is("number/large/bound") || edit.is("number/small/bound"),
                    if is_too_small { CAUSE } else { 1.0 },
                ),
                (
                    edit.is("statement/insert")
                        && has(FindingKind::CarriedState)
                        && names_a_lead(&edit.changes[0].text),
                    CAUSE
                        * if edit.is("statement/insert/assignment") {
                            1.0
                        } else {
                            CAUSE
                        },
                ),
                (
                    !edit.is("statement")
                        && lines
                            .get(line as usize - 1)
                            .is_some_and(|it| names_a_lead(it)),
                    HINT,
                ),
                (
                    edit.is("expression/declared") && has(FindingKind::Uninitialised),
                    CAUSE * CAUSE,
                ),
                (edit.is("statement/depth"), CAUSE * CAUSE),
                // An array wants room for the bounds, and no more.
                (
                    is_too_small
                        && ["infinite", "beyond", "modulus"]
                            .iter()
                            .any(|how| edit.is(&format!("number/large/{how}"))),
                    1.0 / CAUSE / HINT,
                ),
                // Any text that never matches would do what leaving a member out does more plainly.
                (edit.is("part/member"), CAUSE * HINT),
                // A higher cap may only fail on inputs that are harder to find.
                (self.lifts_a_cap(edit), CAUSE * CAUSE),
                // A table has many numbers, which share one chance of a slip.
                (
                    edit.is("number")
                        && !self.leads.remedies.contains(&Remedy::Constant)
                        && self.is_in_a_table(edit),
                    1.0 / HINT,
                ),
                (
                    edit.is("number/large/hundredth") && smallest.verdict == Verdict::MemoryLimit,
                    CAUSE * CAUSE,
                ),
                (
                    self.leads
                        .remedies
                        .iter()
                        .flat_map(|&it| classes_of(it))
                        .any(|class| edit.is(class)),
                    CAUSE,
                ),
            ];
            edit.weight *= signs
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, factor)| factor)
                .product::<f64>()
                * self.suspicion(edit.start());
        }
        if smallest.verdict == Verdict::TimeLimit && smallest.case.expected.is_none() {
            // A lower bound on a loop would be quick, and wrong only where no answer is known.
            let keeps_the_work = |edit: &Edit| {
                [
                    "statement/move",
                    "statement/delete",
                    "type",
                    "expression/returned",
                    "expression/declared",
                    "expression/taken",
                    "token/word",
                ]
                .iter()
                .any(|class| edit.is(class))
            };
            edits.retain(|edit| {
                keeps_the_work(edit) || edit.class.ends_with("<=") || edit.class.ends_with("/<")
            });
        }
        if is_stored_only {
            let answers: Vec<i64> = evidence
                .failing
                .iter()
                .flat_map(|it| it.answer_words().take(8))
                .filter_map(|word| word.parse().ok())
                .collect();
            edits.retain(|edit| {
                edit.new_numbers(text).iter().all(|number| {
                    (0..=1).contains(number) && !edit.is("statement") || !answers.contains(number)
                })
            });
        }
        edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    }
}
