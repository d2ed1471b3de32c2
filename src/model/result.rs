//! The one value that a run ends in. Serialised, it is the JSON report (`docs/reports.md`), and
//! every other report is a function of it.
//!
//! Stored reports must open in every later release: give a new field a default, or else migrate it
//! in `report::json`. Every string here may hold a candidate's text.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::note::Note;
use super::{
    Bound, Case, Exhibit, FailureCondition, Finding, Fix, GroupResult, Scoring, Size, Suspect,
    Verdict,
};
use crate::base::units::Bytes;

pub const SCHEMA: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    pub seed: u64,
    /// `teenage-shark`, or the name of the user's problem.
    pub problem: String,
    pub time_limit_ms: f64,
    pub memory_limit_bytes: Bytes,
    pub shard: Option<ShardStamp>,
    /// Files below a folder of candidates that were not judged.
    pub passed_over: Vec<PassedOver>,
    /// Remarks on the run as a whole.
    pub notes: Vec<Note>,
    pub results: Vec<CandidateResult>,
    /// What fails the check, and is no candidate's doing: an invalid test, or an interrupt.
    #[serde(default)]
    pub faults: Vec<Note>,
}

/// Which part of which run a report covers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShardStamp {
    /// From 1.
    pub index: u64,
    pub count: u64,
    /// A digest of the candidates, cases and limits, equal in shards of one run.
    pub plan: String,
    /// Every candidate of the whole run, in order.
    pub candidates: Vec<String>,
    /// Digests of the run's first generated inputs, and of its last, as this shard would make them.
    #[serde(default)]
    pub inputs: Option<[String; 2]>,
    /// By candidate, where the shards share its cases and only their merge can score it.
    #[serde(default)]
    pub scoring: BTreeMap<String, Scoring>,
}

/// Where a candidate stands in the table of a run against a library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LibraryEntry {
    /// Whose it is, to judge by its path.
    pub member: String,
    /// The problem's folder in the library.
    pub id: String,
    pub time_limit_ms: f64,
    pub memory_limit_bytes: Bytes,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassedOver {
    pub path: String,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CandidateResult {
    /// The path as given.
    pub candidate: String,
    pub verdict: Verdict,
    /// Any of these will do. With none, it must be accepted.
    #[serde(default)]
    pub expected_verdicts: Vec<Verdict>,
    /// What else its package asks of it, and it does not do.
    #[serde(default)]
    pub unmet: Vec<Note>,
    /// The cases up to and including the first failure.
    pub cases_run: u64,
    /// Peak CPU time of a case, from fresh processes; wall-clock time on the portable engine.
    pub time_ms: Option<f64>,
    /// Peak resident memory of a case, where it can be measured.
    pub memory_bytes: Option<Bytes>,
    /// `warm`, `fresh` or `portable`; none where nothing ran.
    pub engine: Option<String>,
    /// The cause in a sentence: the signal, the limit passed, or why there is no verdict.
    pub message: Option<Note>,
    /// For `ERROR`: what the broken part printed, and the input that it was given.
    pub details: Option<String>,
    /// The line of the candidate's source that `message` or `compiler_output` points at.
    pub line: Option<u32>,
    pub compiler_output: Option<String>,
    /// Hints and caveats, a sentence or two each.
    pub notes: Vec<Note>,
    pub failure: Option<Failure>,
    pub diagnosis: Option<Diagnosis>,
    pub problem: String,
    /// Whether any output was held against an answer, and not only against the limits.
    pub answers_checked: bool,
    #[serde(default)]
    pub score: Option<f64>,
    #[serde(default)]
    pub max_score: Option<f64>,
    /// Each after the groups within it.
    #[serde(default)]
    pub groups: Vec<GroupResult>,
    #[serde(default)]
    pub library: Option<LibraryEntry>,
    /// The stored cases that ran.
    #[serde(default)]
    pub cases: Vec<CaseResult>,
    /// Every stored case was run, whatever failed.
    #[serde(default)]
    pub kept_going: bool,
    /// Of `cases_run`, in a pass: how many ran in a fresh process.
    #[serde(default)]
    pub cases_fresh: u64,
    /// Inputs that the guided search tried, beyond `cases_run`.
    #[serde(default)]
    pub cases_searched: u64,
    /// In a pass: how far the cases went.
    #[serde(default)]
    pub bounds: Vec<Bound>,
    /// The best first.
    #[serde(default)]
    pub fixes: Vec<Fix>,
    /// An edit that mends the failure, and whose whole run has not ended.
    #[serde(default)]
    pub unconfirmed_fix: Option<Fix>,
    #[serde(default)]
    pub suspects: Vec<Suspect>,
    #[serde(default)]
    pub condition: Option<FailureCondition>,
    /// Where there is no such condition: one that every failing input meets, and some passing ones.
    #[serde(default)]
    pub necessary_condition: Option<FailureCondition>,
    /// An input next to the minimal one, on which the program is right, and how the two differ.
    #[serde(default)]
    pub passing_neighbour: Option<String>,
    #[serde(default)]
    pub neighbour_change: Option<Note>,
    /// Those that reject come first.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// Of `cases_run`, in a pass: how many had an answer to be held against.
    #[serde(default)]
    pub cases_answered: Option<u64>,
    /// The sentences of a statement that its format does not enforce.
    #[serde(default)]
    pub unread: Vec<String>,
    /// For `ERROR`: the verdict that `failure` gives, if its input keeps to `unread`.
    #[serde(default)]
    pub possible_verdict: Option<Verdict>,
    /// It was run on the built-in problem, and plainly solves another.
    #[serde(skip)]
    pub is_for_another_problem: bool,
}

/// How a candidate did on one stored case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: Option<String>,
    pub verdict: Verdict,
    pub time_ms: f64,
    pub memory_bytes: Option<Bytes>,
    /// Its place among the cases of the whole run, from 0.
    pub index: u64,
    pub answer_checked: bool,
    /// What a checker gave.
    pub points: Option<f64>,
    /// With `example`, only where every stored case is run.
    pub message: Option<Note>,
    /// Where it failed, had no answer, or wrote to standard error.
    pub example: Option<Example>,
}

impl CandidateResult {
    /// A result with nothing measured yet.
    pub fn new(candidate: String, verdict: Verdict) -> Self {
        Self {
            candidate,
            verdict,

            expected_verdicts: Vec::new(),
            unmet: Vec::new(),
            cases_run: 0,
            time_ms: None,
            memory_bytes: None,
            engine: None,
            message: None,
            details: None,
            line: None,
            compiler_output: None,
            notes: Vec::new(),
            failure: None,
            diagnosis: None,
            problem: String::new(),
            answers_checked: false,
            score: None,
            max_score: None,
            groups: Vec::new(),
            library: None,
            cases: Vec::new(),
            kept_going: false,
            cases_fresh: 0,
            cases_searched: 0,
            bounds: Vec::new(),
            fixes: Vec::new(),
            suspects: Vec::new(),
            unconfirmed_fix: None,
            condition: None,
            passing_neighbour: None,
            neighbour_change: None,
            necessary_condition: None,
            findings: Vec::new(),
            cases_answered: None,
            unread: Vec::new(),
            possible_verdict: None,
            is_for_another_problem: false,
        }
    }

    /// The first line of `cause` is the message, and the rest its details.
    pub fn unjudged(candidate: String, cause: &str) -> Self {
        let (message, details) = cause.split_once('\n').unwrap_or((cause, ""));
        Self {
            message: Some(message.to_owned().into()),
            details: (!details.is_empty()).then(|| details.to_owned()),
            ..Self::new(candidate, Verdict::Error)
        }
    }

    /// Whether this candidate lets the check pass.
    pub fn as_expected(&self) -> bool {
        self.has_expected_verdict() && self.unmet.is_empty()
    }

    pub fn has_expected_verdict(&self) -> bool {
        match &self.expected_verdicts[..] {
            [] => self.verdict == Verdict::Accepted,
            expected => expected.contains(&self.verdict),
        }
    }
}

impl CaseResult {
    /// None where no checker gave any.
    pub fn total_points(cases: &[Self]) -> Option<f64> {
        cases
            .iter()
            .filter_map(|case| case.points)
            .reduce(|sum, points| sum + points)
    }
}

/// The first case that failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub case: String,
    /// Its place among the cases of the whole run, from 0.
    pub index: u64,
    #[serde(flatten)]
    pub example: Example,
    /// The failure did not repeat when the case was run again.
    pub flaky: bool,
    pub minimal: Option<Example>,
    pub shrink: Option<ShrinkEffort>,
    /// A shell command that shows the failure again from the saved file.
    pub reproduce: Option<String>,
    /// Of the smallest input, where the problem can draw one.
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
    /// The failing cases whole, the smallest first.
    #[serde(skip)]
    pub whole: Vec<Arc<Case>>,
    /// Further cases that were run to explain it. Some fail, and some pass.
    #[serde(skip)]
    pub nearby: Vec<Arc<Case>>,
    #[serde(skip)]
    pub exposure: Exposure,
}

/// What it takes to see a failure, beyond the ordinary build and the reference.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Exposure {
    /// Only the checked build shows it, with this byte in unset memory.
    pub garbage: Option<u8>,
    pub stand_in: Option<StandIn>,
}

/// A build of the program itself, whose output stands in for an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StandIn {
    Ordinary,
    /// With the lines at which it may overflow too.
    Widened(Vec<Option<u32>>),
}

impl Failure {
    /// The example that reports lead with.
    pub fn smallest(&self) -> &Example {
        self.minimal.as_ref().unwrap_or(&self.example)
    }
}

/// An input and what the candidate made of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// The end of the program's standard error.
    pub stderr: String,
    /// The saved input; its answer is beside it, as NAME.out.
    pub path: Option<String>,
    /// `input`, `expected` or `actual` holds only a part of its text.
    pub truncated: bool,
    pub size: Size,
    /// No answer is known, and `expected` is empty.
    #[serde(default)]
    pub unanswered: bool,
    /// The lines cut from the start of `expected`, and of `actual`.
    #[serde(default)]
    pub lines_cut: [usize; 2],
    /// The end of what the candidate and an interactor said to each other.
    #[serde(default)]
    pub conversation: Vec<Utterance>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Utterance {
    /// None for a line that stands for those left out.
    pub by: Option<Speaker>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Candidate,
    Interactor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShrinkEffort {
    /// Candidate runs spent.
    pub runs: usize,
    /// Shrinking stopped for lack of budget, so a smaller input may exist.
    pub budget_exhausted: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// Ids of mistakes that are all present together.
    pub mistakes: Vec<String>,
    /// Other such lists that fit as well.
    pub alternatives: Vec<Vec<String>>,
    /// Where no mistake is named: a sentence on what separates failing inputs from passing ones.
    pub condition: Option<String>,
    /// One for each of `mistakes`.
    pub explanations: Vec<Explanation>,
    /// Why the name can be believed, such as "matches on 200 of 200 boards".
    pub evidence: Option<String>,
    /// `mistakes` with their parameters: enough for the problem to play the mistaken game again.
    pub model: Option<String>,
    /// Candidate runs spent.
    pub runs: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    pub id: String,
    /// What the program does.
    pub does: String,
    /// What the rule says.
    pub rule: String,
}
