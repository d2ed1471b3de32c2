//! A run put into words, once, for every report that people read.
//!
//! Every string here is escaped and of bounded length. Each report adds its own format's escaping.

use std::fmt;

use super::excerpt::{EXCERPT_LINES, LIST_ENTRIES, end_of, fits, sentence, sentences, start_of};
use super::fixes::{self, FixInWords, InsightInWords};
use super::standings::{self, GroupInWords, Standings};
use super::{diff, escape, reach};
use crate::base::text::capitalised;
use crate::base::units::{counted, show_millis};
use crate::model::Verdict;
use crate::model::{
    CandidateResult, Diagnosis, Explanation, Failure, Finding, FindingKind, Report,
};
use crate::model::{Example, Speaker};

const DIFF_LINES: usize = 20;

pub(super) struct Overview<'a> {
    pub problem: String,
    /// "2 of 5 candidates failed".
    pub headline: String,
    pub passed: bool,
    /// The limits, the seed and the shard.
    pub settings: String,
    pub notes: Vec<String>,
    pub faults: Vec<String>,
    pub standings: Option<Standings>,
    /// Those that fail the check come first.
    pub sections: Vec<Section<'a>>,
}

impl<'a> Overview<'a> {
    pub fn of(report: &'a Report) -> Self {
        let results = report.results.iter();
        let mut sections: Vec<_> = results.map(Section::of).collect();
        sections.sort_by_key(|section| section.passed);
        let mut settings = format!(
            "{} and {} a case, seed {}",
            show_millis(report.time_limit_ms),
            report.memory_limit_bytes,
            report.seed
        );
        let standings = Standings::of(report);
        if standings.is_some() {
            settings = format!("each problem's own limits, seed {}", report.seed);
        }
        let mut headline = run_headline(&report.results);
        if !report.faults.is_empty() {
            headline += &format!(", with {}", counted(report.faults.len(), "other fault"));
        }
        if let Some(shard) = &report.shard {
            settings += &format!(", shard {} of {}", shard.index, shard.count);
        }
        Self {
            problem: sentence(&report.problem),
            headline,
            passed: sections.iter().all(|section| section.passed) && report.faults.is_empty(),
            faults: sentences(&report.faults),
            standings,
            settings,
            notes: sentences(&report.notes),
            sections,
        }
    }
}

fn run_headline(results: &[CandidateResult]) -> String {
    let all = counted(results.len(), "program");
    let failed = results.iter().filter(|one| !one.as_expected()).count();
    if results.is_empty() {
        "Nothing to judge".to_owned()
    } else if failed > 0 {
        format!("{failed} of {all} failed")
    } else if results.iter().all(is_unchecked) {
        format!("{all} within the limits; no answers were checked")
    } else if results.iter().all(|one| one.verdict == Verdict::Accepted) {
        format!("{all} accepted")
    } else {
        format!("{all} judged as expected")
    }
}

/// What there is to say of one candidate.
pub(super) struct Section<'a> {
    /// For figures and for data to play again. Its strings are raw.
    pub result: &'a CandidateResult,
    pub name: String,
    pub passed: bool,
    /// "Wrong answer on sample-1".
    pub headline: String,
    /// "expected WA" or "as expected", where a verdict was asked for.
    pub expectation: Option<String>,
    /// What else was asked of it, and not done.
    pub unmet: Vec<String>,
    /// "30 of 100".
    pub score: Option<String>,
    pub groups: Vec<GroupInWords>,
    pub time: String,
    pub memory: String,
    /// The ids of the mistakes, and of what fits as well; or empty.
    pub mistake: String,
    pub message: Option<String>,
    /// How far the cases of a pass went.
    pub reach: Option<String>,
    pub insights: Vec<InsightInWords>,
    pub fixes: Vec<FixInWords>,
    pub suspects: Vec<String>,
    pub explanations: Vec<Explanation>,
    /// The rest of the diagnosis: its evidence, its rivals, or a condition in place of a name.
    pub evidence: Vec<String>,
    pub findings: Vec<FindingInWords>,
    pub notes: Vec<String>,
    /// What a compiler or a broken part of the problem printed, under a title.
    pub printout: Option<(&'static str, String)>,
    pub counterexample: Option<FailureInWords>,
}

impl<'a> Section<'a> {
    pub fn of(result: &'a CandidateResult) -> Self {
        let unnamed = Diagnosis::default();
        let diagnosis = result.diagnosis.as_ref().unwrap_or(&unnamed);
        let failure = result.failure.as_ref();
        let explain = |one: &Explanation| Explanation {
            id: sentence(&one.id),
            does: sentence(&one.does),
            rule: sentence(&one.rule),
        };
        let explanations = diagnosis.explanations.iter().take(LIST_ENTRIES);
        let unmeasured = || "–".to_owned();
        Self {
            result,
            name: sentence(&result.candidate),
            passed: result.as_expected(),
            headline: headline(result),
            expectation: match (result.expected_verdicts.first(), expected_instead(result)) {
                (None, _) => None,
                (_, Some(verdicts)) => Some(format!("expected {verdicts}")),
                _ if result.as_expected() => Some("as expected".to_owned()),
                _ => Some("not as expected".to_owned()),
            },
            unmet: sentences(&result.unmet),
            score: result
                .score
                .map(|score| standings::score(score, result.max_score)),
            groups: standings::groups(result),
            time: result.time_ms.map_or_else(unmeasured, show_millis),
            memory: (result.memory_bytes).map_or_else(unmeasured, |peak| peak.to_string()),
            mistake: mistake(diagnosis),
            message: (result.message.as_ref())
                .filter(|message| {
                    result
                        .findings
                        .iter()
                        .all(|it| it.message.to_string() != message.to_string())
                })
                .map(|cause| capitalised(&sentence(cause))),
            explanations: explanations.map(explain).collect(),
            evidence: evidence(diagnosis),
            findings: result
                .findings
                .iter()
                .take(LIST_ENTRIES)
                .map(|it| FindingInWords::of(it, result))
                .collect(),
            reach: reach::answers(result),
            insights: fixes::insights(result),
            fixes: fixes::fixes(result),
            suspects: fixes::suspects(result),
            notes: sentences(&result.notes)
                .into_iter()
                .chain(unread(result))
                .collect(),
            printout: [
                ("Compiler output", &result.compiler_output),
                ("Details", &result.details),
            ]
            .into_iter()
            .find_map(|(title, text)| Some((title, start_of(text.as_deref()?)?))),
            counterexample: (failure.filter(|_| !result.is_for_another_problem))
                .map(FailureInWords::of),
        }
    }

    /// The verdict, or `?` for a pass or a failure that nothing vouches for.
    pub fn mark(&self) -> &'static str {
        if is_unchecked(self.result) || self.result.possible_verdict.is_some() {
            "?"
        } else {
            self.result.verdict.code()
        }
    }

    /// Whether there is more to say than the row in the table.
    pub fn has_details(&self) -> bool {
        self.has_remarks() || !self.groups.is_empty()
    }

    /// The same, but for groups that all have full marks.
    pub fn has_remarks(&self) -> bool {
        !self.passed
            || self.result.verdict != Verdict::Accepted
            || !self.notes.is_empty()
            || !self.findings.is_empty()
            || self.result.score < self.result.max_score
            || is_unchecked(self.result)
    }
}

pub(super) struct FindingInWords {
    pub kind: FindingKind,
    pub rejects: bool,
    pub line: Option<u32>,
    /// "a.cpp, line 4: It writes outside `a`."
    pub text: String,
}

impl FindingInWords {
    fn of(finding: &Finding, result: &CandidateResult) -> Self {
        let line = finding.line.map(|line| format!(", line {line}"));
        let place = format!("{}{}", result.candidate, line.unwrap_or_default());
        Self {
            kind: finding.kind,
            rejects: finding.rejects,
            line: finding.line,
            text: sentence(&format!("{place}: {}", finding.message)),
        }
    }

    pub fn label(&self) -> &'static str {
        if self.rejects || self.is_by_experiment() {
            "Cause"
        } else {
            "Warning"
        }
    }

    /// Then it comes after the counterexample, which does not wait for it.
    pub fn is_by_experiment(&self) -> bool {
        matches!(self.kind, FindingKind::CarriedState | FindingKind::Growth)
    }
}

/// Where the input that stopped the run may be one that the statement rules out.
fn unread(result: &CandidateResult) -> impl Iterator<Item = String> {
    let quotes = result
        .unread
        .iter()
        .filter(|_| result.verdict == Verdict::Error);
    (quotes.take(LIST_ENTRIES))
        .map(|quote| sentence(&format!("The input may break this: \"{quote}\"")))
}

/// It passed, but any output would have.
pub(super) fn is_unchecked(result: &CandidateResult) -> bool {
    result.verdict == Verdict::Accepted && !result.answers_checked && result.cases_run > 0
}

fn headline(result: &CandidateResult) -> String {
    if is_unchecked(result) && result.as_expected() {
        return "Nothing crashed or ran over a limit, but no answers were checked".to_owned();
    }
    if result.is_for_another_problem {
        return "This is no solution to the built-in problem".to_owned();
    }
    let mut text = match result.possible_verdict {
        Some(verdict) => format!("A possible counterexample: {}", verdict.in_words()),
        None => capitalised(result.verdict.in_words()),
    };
    if let Some(failure) = &result.failure {
        text += &match &*failure.case {
            saved if saved.starts_with("saved/") => " on an input that failed before".to_owned(),
            "a searched input" => " on a generated input".to_owned(),
            name => format!(" on {name}"),
        };
        if failure.flaky {
            text += ", which did not repeat (flaky)";
        }
    }
    if let Some(score) = result.score {
        text += &format!(", score {}", standings::score(score, result.max_score));
    }
    if let Some(expected) = expected_instead(result) {
        text += &format!(", where {expected} was expected");
    }
    sentence(&text)
}

/// The verdicts that were asked for, if it got none of them.
fn expected_instead(result: &CandidateResult) -> Option<String> {
    let is_missed = !result.expected_verdicts.is_empty() && !result.has_expected_verdict();
    is_missed.then(|| Verdict::either(&result.expected_verdicts))
}

fn mistake(diagnosis: &Diagnosis) -> String {
    let named = diagnosis.mistakes.join(" + ");
    sentence(&match &diagnosis.alternatives[..] {
        [] => named,
        [rival] => format!("{named} or {}", rival.join(" + ")),
        rivals => format!("{named} or {} others", rivals.len()),
    })
}

fn evidence(diagnosis: &Diagnosis) -> Vec<String> {
    let rivals = diagnosis.alternatives.iter().map(|ids| ids.join(" + "));
    let rivals = rivals.collect::<Vec<_>>().join("; ");
    let rivals =
        (!rivals.is_empty()).then(|| format!("the outputs cannot tell this apart from: {rivals}"));
    [&rivals, &diagnosis.evidence, &diagnosis.condition]
        .into_iter()
        .flatten()
        .map(|text| sentence(&capitalised(text.trim_end_matches('.'))) + ".")
        .collect()
}

/// The smallest failing input, and what the candidate made of it.
pub(super) struct FailureInWords {
    /// "Minimal input", or less where that is not known.
    pub title: &'static str,
    /// What the problem calls an input, and its picture of this one.
    pub picture: Option<(&'static str, String)>,
    pub size: Option<String>,
    pub input: String,
    pub diff: Vec<diff::Line>,
    /// Its end, a line for each thing said.
    pub conversation: Option<String>,
    pub stderr: Option<String>,
    /// Where the input is saved, and whether more is there than is shown.
    pub whereabouts: Option<String>,
    pub reproduce: Option<String>,
}

impl FailureInWords {
    fn of(failure: &Failure) -> Self {
        let example = failure.smallest();
        let gave_up = failure.shrink.is_some_and(|effort| effort.budget_exhausted);
        let drawn = failure.exhibit.as_ref();
        let cut = example.truncated || !fits(&example.input);
        let whereabouts = match (&example.path, cut) {
            (Some(path), true) => Some(format!("Cut short here. The whole input is in {path}")),
            (Some(path), false) => Some(format!("Saved as {path}")),
            (None, true) => Some("Cut short here.".to_owned()),
            (None, false) => None,
        };
        Self {
            title: match (&failure.minimal, gave_up) {
                (None, _) => "Failing input",
                (Some(_), true) => "Smallest input found before the budget ran out",
                (Some(_), false) => "Minimal input",
            },
            picture: drawn.map(|drawn| (drawn.noun, escape::text(&drawn.picture))),
            size: drawn.map(|drawn| sentence(&drawn.size_in_words)),
            input: start_of(&example.input).unwrap_or_default(),
            diff: diff_of(example, DIFF_LINES),
            conversation: conversation(example, EXCERPT_LINES),
            stderr: end_of(&example.stderr),
            whereabouts: whereabouts.as_deref().map(sentence),
            reproduce: failure.reproduce.as_deref().map(sentence),
        }
    }

    pub fn diff_goes_past_the_first_line(&self) -> bool {
        self.diff.iter().any(|line| line.number != Some(1))
    }

    pub fn diff_text(&self) -> Option<String> {
        let lines: Vec<String> = self.diff.iter().map(ToString::to_string).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

/// Empty where there is no answer to hold the output against.
pub(super) fn diff_of(example: &Example, most: usize) -> Vec<diff::Line> {
    if example.unanswered || !example.conversation.is_empty() {
        return Vec::new();
    }
    let mut lines = diff::lines(&example.expected, &example.actual, most);
    for line in &mut lines {
        let cut = example.lines_cut[usize::from(line.kind == diff::Kind::Actual)];
        line.number = line.number.map(|number| number.saturating_add(cut));
    }
    lines
}

/// At most the last `most` lines.
pub(super) fn conversation(example: &Example, most: usize) -> Option<String> {
    let start = example.conversation.len().saturating_sub(most);
    let lines = example.conversation[start..].iter().map(|said| {
        let speaker = match said.by {
            Some(Speaker::Candidate) => "program    > ",
            Some(Speaker::Interactor) => "interactor < ",
            None => "",
        };
        format!("{speaker}{}", sentence(&said.text))
    });
    let lines: Vec<String> = (start > 0)
        .then(|| "…".to_owned())
        .into_iter()
        .chain(lines)
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The whole section as plain text, with what helps most first, since readers cut the end.
impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let block = |f: &mut fmt::Formatter<'_>, title: &str, text: Option<&str>| {
            text.map_or(Ok(()), |text| writeln!(f, "\n{title}:\n{text}"))
        };
        writeln!(f, "{}", self.headline)?;
        (self.unmet.iter().chain(&self.message)).try_for_each(|m| writeln!(f, "{m}"))?;
        for finding in &self.findings {
            writeln!(f, "{}: {}", finding.label(), finding.text)?;
        }
        for GroupInWords {
            name,
            verdict,
            score,
            cases,
        } in &self.groups
        {
            writeln!(f, "Group {name}: {verdict}, score {score}, {cases}")?;
        }
        for (label, text, remark) in &self.insights {
            writeln!(f, "{label} {text}: {remark}")?;
        }
        for fix in &self.fixes {
            writeln!(
                f,
                "\n{}: {}\n{}\n{}",
                fix.label(),
                fix.place,
                fix.diff.join("\n"),
                fix.evidence
            )?;
        }
        for suspect in &self.suspects {
            writeln!(f, "Suspect {suspect}")?;
        }
        for Explanation { id, does, rule } in &self.explanations {
            writeln!(f, "\nMistake: {id}\nProgram: {does}\nRule: {rule}")?;
        }
        for remark in self.reach.iter().chain(&self.evidence).chain(&self.notes) {
            writeln!(f, "{remark}")?;
        }
        if let Some((title, text)) = &self.printout {
            block(f, title, Some(text))?;
        }
        let Some(counterexample) = &self.counterexample else {
            return Ok(());
        };
        block(f, counterexample.title, Some(&counterexample.input))?;
        (counterexample.whereabouts.iter()).try_for_each(|place| writeln!(f, "{place}"))?;
        if let Some((noun, picture)) = &counterexample.picture {
            block(f, &format!("As a {noun}"), Some(picture))?;
        }
        let diff = counterexample.diff_text();
        block(f, "Expected (-) and actual (+) output", diff.as_deref())?;
        block(f, "Conversation", counterexample.conversation.as_deref())?;
        block(f, "To reproduce", counterexample.reproduce.as_deref())?;
        block(f, "Standard error", counterexample.stderr.as_deref())
    }
}
