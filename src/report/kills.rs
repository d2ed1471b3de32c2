//! Which tests reject which of the wrong programs.

use super::excerpt::sentence;
use crate::model::note::{Note, RunNote};
use crate::model::{CandidateResult, Report, Verdict};

/// For a terminal, which says no more of a submission that is as expected than its row.
pub fn table(report: &Report) -> String {
    let is_on_killers = |note: &&Note| matches!(note, Note::Run(RunNote::RejectedBy { .. }));
    let rows = report.results.iter().filter(|result| result.as_expected());
    let rows = rows.filter_map(|result| {
        let killers = sentence(result.notes.iter().find(is_on_killers)?);
        Some(format!("{}\n  └ {killers}\n", sentence(&result.candidate)))
    });
    let rows: String = rows.collect();
    if rows.is_empty() { rows } else { rows + "\n" }
}

/// For a program that none of the tests of `judge gen --kill` rejects, from the search's result.
pub fn why_spared(result: &CandidateResult) -> String {
    let why = match result.verdict {
        Verdict::CompileError => "it does not compile",
        Verdict::Accepted => "no input was found on which it fails",
        _ => "its failure did not repeat",
    };
    format!("No test rejects {}: {why}.", result.candidate)
}
