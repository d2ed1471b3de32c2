//! A result's fixes and suspect lines, put into words.

use super::wording::sentence;
use crate::model::{CandidateResult, Fix};
use crate::units::counted;

const MOST_SHOWN: usize = 3;
const PATCH_LINES: usize = 12;

pub(super) struct FixInWords {
    pub line: u32,
    /// "solution.cpp, line 23"
    pub place: String,
    /// The lines that go, each after a `-`, and those that come, after a `+`.
    pub diff: Vec<String>,
    pub evidence: String,
}

pub(super) fn fixes(result: &CandidateResult) -> Vec<FixInWords> {
    let in_words = |fix: &Fix| FixInWords {
        line: fix.line,
        place: sentence(&format!("{}, line {}", result.candidate, fix.line)),
        diff: changed_lines(fix),
        evidence: format!(
            "With this edit it passes all {}.",
            counted(fix.cases_passed, "case")
        ),
    };
    result.fixes.iter().take(MOST_SHOWN).map(in_words).collect()
}

fn changed_lines(fix: &Fix) -> Vec<String> {
    let body = fix.patch.lines().skip_while(|line| !line.starts_with("@@"));
    let changed = body.filter(|line| line.starts_with(['-', '+']));
    changed
        .take(PATCH_LINES)
        .map(|line| sentence(line.trim_end()))
        .collect()
}

/// "Line 12: ..."
pub(super) fn suspects(result: &CandidateResult) -> Vec<String> {
    let each = result.suspects.iter().take(MOST_SHOWN);
    each.map(|suspect| sentence(&format!("line {}: {}", suspect.line, suspect.reason)))
        .collect()
}
