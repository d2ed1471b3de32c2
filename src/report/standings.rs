//! The tables of a run: members by problems, and a candidate's groups.

use super::excerpt::sentence;
use crate::model::{CandidateResult, GroupResult, LibraryEntry, Report, Verdict};

/// No format has more than a few, but a package or a report may be a stranger's.
const MOST_GROUPS: usize = 100;

/// A row for each problem, since a group has few members and many problems.
pub(super) struct Standings {
    pub members: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// Its id, and its name where that says more.
    pub problem: String,
    /// For each member: an entry for each of their files.
    pub cells: Vec<Vec<Mark>>,
}

pub(super) struct Mark {
    /// The verdict, and the score if there is one.
    pub text: String,
    pub passed: bool,
}

impl Standings {
    /// None for a run of one problem.
    pub fn of(report: &Report) -> Option<Self> {
        let results = report.results.iter();
        let entries: Vec<(&LibraryEntry, &CandidateResult)> =
            (results.filter_map(|result| Some((result.library.as_ref()?, result)))).collect();
        let mut members: Vec<&str> = entries.iter().map(|(entry, _)| &*entry.member).collect();
        members.sort_unstable();
        members.dedup();
        let mut problems = entries.clone();
        problems.sort_by_key(|(entry, _)| {
            let (folder, name) = entry.id.rsplit_once('/').unwrap_or(("", &entry.id));
            (folder, name.parse::<u64>().ok(), name)
        });
        problems.dedup_by_key(|(entry, _)| &entry.id);
        let row = |(problem, first): &(&LibraryEntry, &CandidateResult)| {
            let cell = |member: &&str| {
                let own =
                    (entries.iter()).filter(|(it, _)| it.id == problem.id && it.member == *member);
                own.map(|(_, result)| Mark::of(result)).collect()
            };
            let name = Some(&*first.problem).filter(|name| !problem.id.ends_with(name));
            Row {
                problem: sentence(
                    format!("{} {}", problem.id, name.unwrap_or_default()).trim_end(),
                ),
                cells: members.iter().map(cell).collect(),
            }
        };
        let rows: Vec<Row> = problems.iter().map(row).collect();
        let members = members.iter().map(sentence).collect();
        (!rows.is_empty()).then_some(Self { members, rows })
    }

    /// For each member, such as `3 of 4`: the problems solved, of those tried.
    pub fn totals(&self) -> Vec<String> {
        let total = |member: usize| {
            let cells = self.rows.iter().map(|row| &row.cells[member]);
            let tried = cells.clone().filter(|cell| !cell.is_empty()).count();
            let is_solved = |mark: &Mark| mark.text.starts_with(Verdict::Accepted.code());
            format!(
                "{} of {tried}",
                cells.filter(|cell| cell.iter().any(is_solved)).count()
            )
        };
        (0..self.members.len()).map(total).collect()
    }
}

impl Mark {
    fn of(result: &CandidateResult) -> Self {
        let score = result.score.map(|score| format!(" {score}"));
        Self {
            text: format!("{}{}", result.verdict, score.unwrap_or_default()),
            passed: result.as_expected(),
        }
    }
}

pub(super) struct GroupInWords {
    pub name: String,
    pub verdict: Verdict,
    pub score: String,
    /// "3 of 4 cases passed".
    pub cases: String,
}

pub(super) fn groups(result: &CandidateResult) -> Vec<GroupInWords> {
    let in_words = |group: &GroupResult| {
        let blocked = (group.blocked_by.iter()).map(|name| format!(", but it requires {name}"));
        GroupInWords {
            name: sentence(&group.name),
            verdict: group.verdict,
            score: score(group.score, group.max_score),
            cases: sentence(&format!(
                "{} of {} passed{}",
                group.cases_passed,
                group.cases,
                blocked.collect::<String>()
            )),
        }
    };
    result
        .groups
        .iter()
        .take(MOST_GROUPS)
        .map(in_words)
        .collect()
}

/// `30 of 100`
pub(super) fn score(score: f64, most: Option<f64>) -> String {
    most.map_or_else(|| score.to_string(), |most| format!("{score} of {most}"))
}
