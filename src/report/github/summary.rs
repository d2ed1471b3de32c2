//! The job summary: the table and a section for each failure, in Markdown of bounded size.

use super::markdown::{block, code, prose};
use crate::base::units::counted;
use crate::model::Report;
use crate::report::excerpt::sentence;
use crate::report::standings::{Mark, Standings};
use crate::report::wording::{FailureInWords, Overview, Section};

/// The most bytes that one step may write to `GITHUB_STEP_SUMMARY`. GitHub drops a larger
/// summary whole.
pub const SUMMARY_LIMIT: usize = 1 << 20;

const MOST_PASSED_OVER: usize = 20;
const TABLE_HEAD: &str = "| | Candidate | Verdict | Time | Memory | Mistake |\n\
                          |---|---|---|--:|--:|---|\n";

/// At most `room` bytes. Rows and sections that do not fit are left out whole, and counted in a
/// last line. Empty where there is no room even for the heading and that line.
pub fn summary(report: &Report, room: usize) -> String {
    let run = Overview::of(report);
    let opening = opening(&run, report, room / 2);
    let rows: Vec<String> = run.sections.iter().map(row).collect();
    let detailed = run.sections.iter().filter(|section| section.has_details());
    let sections: Vec<String> = detailed.map(details).collect();

    let whole = [opening.as_str(), &rows.concat(), &sections.concat()].concat();
    if whole.len() <= room {
        return whole;
    }
    let longest_notice = notice(rows.len(), sections.len()).len();
    let Some(room) = room.checked_sub(longest_notice + opening.len()) else {
        return String::new();
    };
    let (table, rows_left_out) = as_many_as_fit(&rows, room);
    let (detailed, sections_left_out) = as_many_as_fit(&sections, room - table.len());
    opening + &table + &detailed + &notice(rows_left_out, sections_left_out)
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
        counted(sections, "program")
    )
}

/// Everything before the table's first row. The standings are left out if they exceed `room`.
fn opening(run: &Overview<'_>, report: &Report, room: usize) -> String {
    let mut paragraphs = vec![
        format!("## {} {}", mark(run.passed), run.headline),
        format!("Problem {}: {}.", code(&run.problem), run.settings),
    ];
    paragraphs.extend(
        run.standings
            .iter()
            .map(standings)
            .filter(|table| table.len() <= room),
    );
    paragraphs.extend(run.faults.iter().chain(&run.notes).map(|note| prose(note)));
    let passed_over = report.passed_over.len();
    if passed_over > 0 {
        paragraphs.push(format!("{} passed over.", counted(passed_over, "file")));
    }
    // With a library, the first are those that match no problem.
    if run.standings.is_some() {
        let named = report.passed_over.iter().take(MOST_PASSED_OVER);
        paragraphs.extend(named.map(|file| {
            format!(
                "- {}: {}",
                code(&sentence(&file.path)),
                prose(&sentence(&file.reason))
            )
        }));
    }
    let head = if run.sections.is_empty() {
        ""
    } else {
        TABLE_HEAD
    };
    format!("\n{}\n\n{head}", paragraphs.join("\n\n"))
}

fn standings(standings: &Standings) -> String {
    let line = |first: String, rest: Vec<String>| format!("| {first} | {} |", rest.join(" | "));
    let members = &standings.members;
    let cell = |marks: &Vec<Mark>| {
        let each = marks
            .iter()
            .map(|it| format!("{} {}", mark(it.passed), it.text));
        each.collect::<Vec<_>>().join(" ")
    };
    let mut lines = vec![
        line(
            "Problem".to_owned(),
            members.iter().map(|name| code(name)).collect(),
        ),
        "|---".repeat(members.len() + 1) + "|",
    ];
    let rows = standings.rows.iter();
    lines.extend(rows.map(|row| line(code(&row.problem), row.cells.iter().map(cell).collect())));
    lines.push(line("Solved".to_owned(), standings.totals()));
    lines.join("\n")
}

fn mark(passed: bool) -> char {
    if passed { '✅' } else { '❌' }
}

fn row(section: &Section<'_>) -> String {
    let expectation = section.expectation.as_ref();
    format!(
        "| {} | {} | {}{}{} | {} | {} | {} |\n",
        mark(section.passed),
        code(&section.name),
        section.result.verdict,
        (section.score.as_ref()).map_or_else(String::new, |score| format!(", score {score}")),
        expectation.map_or_else(String::new, |words| format!(" ({words})")),
        section.time,
        section.memory,
        code(&section.mistake),
    )
}

fn details(section: &Section<'_>) -> String {
    let mut paragraphs = vec![
        format!("### {} {}", mark(section.passed), code(&section.name)),
        prose(&section.headline),
    ];
    paragraphs.extend(
        section
            .unmet
            .iter()
            .chain(&section.message)
            .map(|text| prose(text)),
    );
    let findings = section.findings.iter();
    paragraphs.extend(findings.map(|it| format!("**{}:** {}", it.label(), prose(&it.text))));
    if !section.groups.is_empty() {
        let rows = section.groups.iter().map(|group| {
            let (name, cases) = (code(&group.name), prose(&group.cases));
            format!(
                "\n| {name} | {} | {} | {cases} |",
                group.verdict, group.score
            )
        });
        let head = "| Group | Verdict | Score | Cases |\n|---|---|--:|---|";
        paragraphs.push(head.to_owned() + &rows.collect::<String>());
    }
    paragraphs.extend(section.reach.as_deref().map(prose));
    paragraphs.extend(
        section
            .insights
            .iter()
            .map(|(label, text, remark)| format!("**{label}** {}: {}", code(text), prose(remark))),
    );
    paragraphs.extend(section.fixes.iter().map(|fix| {
        format!(
            "**{}:** {}\n\n{}\n\n{}",
            fix.label(),
            code(&fix.place),
            block("diff", &fix.diff.join("\n")),
            fix.evidence
        )
    }));
    paragraphs.extend(
        section
            .suspects
            .iter()
            .map(|suspect| format!("**Suspect** {}", prose(suspect))),
    );
    paragraphs.extend(section.explanations.iter().map(|mistake| {
        format!(
            "**Mistake:** {}\n- **Program:** {}\n- **Rule:** {}",
            code(&mistake.id),
            prose(&mistake.does),
            prose(&mistake.rule)
        )
    }));
    let remarks = section.evidence.iter().chain(&section.notes);
    paragraphs.extend(remarks.map(|remark| prose(remark)));
    if let Some((title, text)) = &section.printout {
        paragraphs.extend(titled(title, "text", Some(text)));
    }
    paragraphs.extend(section.counterexample.iter().flat_map(counterexample));
    format!("\n{}\n", paragraphs.join("\n\n"))
}

fn counterexample(counterexample: &FailureInWords) -> impl Iterator<Item = String> {
    let input = match &counterexample.picture {
        Some((_, grid)) => [grid, &counterexample.input]
            .map(|text| block("text", text))
            .join("\n\n"),
        None => block("text", &counterexample.input),
    };
    let diff = counterexample.diff_text();
    let paragraphs = [
        Some(format!("**{}**\n\n{input}", counterexample.title)),
        counterexample.whereabouts.as_deref().map(prose),
        titled(
            "Expected (-) and actual (+) output",
            "diff",
            diff.as_deref(),
        ),
        titled(
            "Conversation",
            "text",
            counterexample.conversation.as_deref(),
        ),
        titled("Standard error", "text", counterexample.stderr.as_deref()),
        titled("To reproduce", "sh", counterexample.reproduce.as_deref()),
    ];
    paragraphs.into_iter().flatten()
}

fn titled(title: &str, language: &str, text: Option<&str>) -> Option<String> {
    Some(format!("**{title}**\n\n{}", block(language, text?)))
}
