//! The job summary: the table and a section for each failure, in Markdown of bounded size.

use super::markdown::{block, code, prose};
use crate::model::Report;
use crate::report::account::{Account, Exhibit, Run};
use crate::units::counted;

/// The most bytes that one step may write to `GITHUB_STEP_SUMMARY`. GitHub drops a larger
/// summary whole.
pub const SUMMARY_LIMIT: usize = 1 << 20;

const TABLE_HEAD: &str = "| | Candidate | Verdict | Time | Memory | Mistake |\n\
                          |---|---|---|--:|--:|---|\n";

/// At most `room` bytes. Rows and sections that do not fit are left out whole, and counted in a
/// last line. Empty where there is no room even for the heading and that line.
pub fn summary(report: &Report, room: usize) -> String {
    let run = Run::of(report);
    let opening = opening(&run, report.passed_over.len());
    let rows: Vec<String> = run.accounts.iter().map(row).collect();
    let detailed = run.accounts.iter().filter(|account| account.has_details());
    let sections: Vec<String> = detailed.map(section).collect();

    let whole = [opening.as_str(), &rows.concat(), &sections.concat()].concat();
    if whole.len() <= room {
        return whole;
    }
    let longest_notice = notice(rows.len(), sections.len()).len();
    let Some(room) = room.checked_sub(longest_notice + opening.len()) else {
        return String::new();
    };
    let (table, rows_left_out) = as_many_as_fit(&rows, room);
    let (details, sections_left_out) = as_many_as_fit(&sections, room - table.len());
    opening + &table + &details + &notice(rows_left_out, sections_left_out)
}

/// The leading pieces that fit in `room` bytes, and the number of the others.
fn as_many_as_fit(pieces: &[String], room: usize) -> (String, usize) {
    let mut text = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if text.len() + piece.len() > room {
            return (text, pieces.len() - index);
        }
        text += piece;
    }
    (text, 0)
}

fn notice(rows: usize, sections: usize) -> String {
    let rows = (rows > 0).then(|| format!("{} of the table and ", counted(rows, "row")));
    format!(
        "\n_Left out for lack of room: {}the details of {}. \
         The JSON and HTML reports have them all._\n",
        rows.unwrap_or_default(),
        counted(sections, "candidate")
    )
}

/// Everything before the table's first row.
fn opening(run: &Run<'_>, passed_over: usize) -> String {
    let mut paragraphs = vec![
        format!("## {} {}", mark(run.passed), run.headline),
        format!("Problem {}: {}.", code(&run.problem), run.settings),
    ];
    paragraphs.extend(run.notes.iter().map(|note| prose(note)));
    if passed_over > 0 {
        paragraphs.push(format!("{} passed over.", counted(passed_over, "file")));
    }
    let head = if run.accounts.is_empty() {
        ""
    } else {
        TABLE_HEAD
    };
    format!("\n{}\n\n{head}", paragraphs.join("\n\n"))
}

fn mark(passed: bool) -> char {
    if passed { '✅' } else { '❌' }
}

fn row(account: &Account<'_>) -> String {
    let expectation = account.expectation.as_ref();
    format!(
        "| {} | {} | {}{} | {} | {} | {} |\n",
        mark(account.passed),
        code(&account.name),
        account.result.verdict,
        expectation.map_or_else(String::new, |words| format!(" ({words})")),
        account.time,
        account.memory,
        code(&account.mistake),
    )
}

fn section(account: &Account<'_>) -> String {
    let mut paragraphs = vec![
        format!("### {} {}", mark(account.passed), code(&account.name)),
        prose(&account.headline),
    ];
    paragraphs.extend(account.message.as_deref().map(prose));
    paragraphs.extend(account.explanations.iter().map(|mistake| {
        format!(
            "**Mistake:** {}\n- **Program:** {}\n- **Rule:** {}",
            code(&mistake.id),
            prose(&mistake.does),
            prose(&mistake.rule)
        )
    }));
    let remarks = account.findings.iter().chain(&account.notes);
    paragraphs.extend(remarks.map(|remark| prose(remark)));
    if let Some((title, text)) = &account.printout {
        paragraphs.extend(titled(title, "text", Some(text)));
    }
    paragraphs.extend(account.exhibit.iter().flat_map(exhibit));
    format!("\n{}\n", paragraphs.join("\n\n"))
}

fn exhibit(exhibit: &Exhibit) -> impl Iterator<Item = String> {
    let input = match &exhibit.grid {
        Some(grid) => [grid, &exhibit.input]
            .map(|text| block("text", text))
            .join("\n\n"),
        None => block("text", &exhibit.input),
    };
    let diff = exhibit.diff_text();
    let paragraphs = [
        Some(format!("**{}**\n\n{input}", exhibit.title)),
        exhibit.whereabouts.as_deref().map(prose),
        titled(
            "Expected (-) and actual (+) output",
            "diff",
            diff.as_deref(),
        ),
        titled("Standard error", "text", exhibit.stderr.as_deref()),
        titled("To reproduce", "sh", exhibit.reproduce.as_deref()),
    ];
    paragraphs.into_iter().flatten()
}

fn titled(title: &str, language: &str, text: Option<&str>) -> Option<String> {
    Some(format!("**{title}**\n\n{}", block(language, text?)))
}
