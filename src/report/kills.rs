//! Which tests reject which of a package's wrong submissions.

use super::wording::sentence;
use crate::base::units::counted;
use crate::model::{CandidateResult, Report, Verdict};

const MOST_NAMED: usize = 10;

/// None where no stored case rejects it.
pub fn of(result: &CandidateResult) -> Option<String> {
    let killers = result
        .cases
        .iter()
        .filter(|case| case.verdict != Verdict::Accepted);
    let mut names: Vec<_> = killers
        .map(|case| format!("{} ({})", case.name, case.verdict))
        .collect();
    let count = Some(names.len()).filter(|&count| count > 0)?;
    names.truncate(MOST_NAMED);
    names.extend((count > MOST_NAMED).then(|| format!("and {} more", count - MOST_NAMED)));
    let all = counted(result.cases.len(), "test");
    Some(format!(
        "Rejected by {count} of {all}: {}.",
        names.join(", ")
    ))
}

/// For a terminal, which says no more of a submission that is as expected than its row.
pub fn table(report: &Report) -> String {
    let rows = report.results.iter().filter(|result| result.as_expected());
    let rows = rows.filter_map(|result| {
        Some(format!(
            "{}\n  {}\n",
            sentence(&result.candidate),
            sentence(&format!("└ {}", of(result)?))
        ))
    });
    let rows: String = rows.collect();
    if rows.is_empty() { rows } else { rows + "\n" }
}
