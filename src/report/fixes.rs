//! A result's fixes and suspect lines, put into words.

use super::excerpt::sentence;
use crate::base::units::counted;
use crate::model::{CandidateResult, Fix};

const MOST_SHOWN: usize = 3;
const PATCH_LINES: usize = 12;

pub(super) struct FixInWords {
    pub line: u32,
    /// "solution.cpp, line 23"
    pub place: String,
    /// The lines that go, each after a `-`, and those that come, after a `+`. Any other stays.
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

/// "Line 12: ..."
pub(super) fn suspects(result: &CandidateResult) -> Vec<String> {
    let each = result.suspects.iter().take(MOST_SHOWN);
    each.map(|suspect| sentence(&format!("line {}: {}", suspect.line, suspect.reason)))
        .collect()
}
