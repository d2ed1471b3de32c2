//! A result's fixes, suspect lines and other insights, put into words.

use super::excerpt::sentence;
use crate::base::units::counted;
use crate::model::{CandidateResult, Fix, Suspect};

const MOST_SHOWN: usize = 3;
const PATCH_LINES: usize = 12;
const LONGEST_NEIGHBOUR: usize = 36;

pub(super) struct FixInWords {
    pub line: u32,
    pub is_confirmed: bool,
    /// "solution.cpp, line 23"
    pub place: String,
    /// The lines that go, each after a `-`, and those that come, after a `+`. Any other stays.
    pub diff: Vec<String>,
    pub evidence: String,
}

pub(super) fn fixes(result: &CandidateResult) -> Vec<FixInWords> {
    let in_words = |(fix, is_confirmed): (&Fix, bool)| FixInWords {
        line: fix.line,
        is_confirmed,
        place: sentence(&format!("{}, line {}", result.candidate, fix.line)),
        diff: changed_lines(fix),
        evidence: match is_confirmed {
            true => format!(
                "With this edit it passes all {}.",
                counted(fix.cases_passed, "case")
            ),
            false => "This edit mends the failure, and has not passed a whole run yet.".to_owned(),
        },
    };
    let confirmed = result.fixes.iter().take(MOST_SHOWN).map(|fix| (fix, true));
    confirmed
        .chain(result.unconfirmed_fix.iter().map(|fix| (fix, false)))
        .map(in_words)
        .collect()
}

impl FixInWords {
    pub fn label(&self) -> &'static str {
        if self.is_confirmed {
            "Fix"
        } else {
            "Unconfirmed"
        }
    }
}

/// A label, a formula or an input, and a remark on it.
pub(super) type InsightInWords = (&'static str, String, String);

pub(super) fn insights(result: &CandidateResult) -> Vec<InsightInWords> {
    let conditions = [
        ("Fails when", &result.condition),
        ("Only when", &result.necessary_condition),
    ];
    let conditions = conditions
        .into_iter()
        .filter_map(|(label, it)| Some((label, it.as_ref()?)));
    let condition = conditions.map(|(label, it)| {
        (
            label,
            sentence(&it.text),
            format!(
                "{} of {} such inputs fail, and {} of {} others",
                it.failed, it.of, it.others_failed, it.others
            ),
        )
    });
    let neighbour = result
        .passing_neighbour
        .iter()
        .zip(&result.neighbour_change)
        .map(|(input, change)| {
            let brief = Some(input.lines().collect::<Vec<_>>().join(" / "))
                .filter(|it| it.len() <= LONGEST_NEIGHBOUR);
            (
                "Passes",
                sentence(&brief.unwrap_or_else(|| "the same input".to_owned())),
                sentence(change),
            )
        });
    condition.chain(neighbour).collect()
}

/// With what lies between the changes of a hunk, without which a line that moves makes no sense.
fn changed_lines(fix: &Fix) -> Vec<String> {
    let lines: Vec<&str> = fix
        .patch
        .lines()
        .filter(|line| !line.starts_with('\\'))
        .collect();
    let is_change = |line: &&str| line.starts_with(['-', '+']);
    let hunks = lines.split(|line| line.starts_with("@@")).skip(1);
    let cores = hunks.filter_map(|hunk| {
        hunk.get(hunk.iter().position(is_change)?..=hunk.iter().rposition(is_change)?)
    });
    let mut shown = cores.collect::<Vec<_>>().join(&" …");
    if shown.len() > PATCH_LINES {
        shown.retain(is_change);
    }
    if shown.len() > PATCH_LINES {
        shown.splice(
            PATCH_LINES - 1..,
            [" … (the JSON report has the whole patch)"],
        );
    }
    shown.iter().map(|line| sentence(line.trim_end())).collect()
}

/// "line 12: ...", but for those that a finding has said already.
pub(super) fn suspects(result: &CandidateResult) -> Vec<String> {
    let is_new = |suspect: &&Suspect| {
        result
            .findings
            .iter()
            .all(|it| it.message.to_string() != suspect.reason.to_string())
    };
    let shown: Vec<_> = result
        .suspects
        .iter()
        .take(MOST_SHOWN)
        .filter(is_new)
        .collect();
    let worded = |alike: &[&Suspect]| {
        let lines: Vec<_> = alike.iter().map(|it| it.line.to_string()).collect();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        sentence(&format!("{noun} {}: {}", lines.join(", "), alike[0].reason))
    };
    shown
        .chunk_by(|one, other| one.reason.to_string() == other.reason.to_string())
        .map(worded)
        .collect()
}
