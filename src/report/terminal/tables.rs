//! The table of members by problems, and that of a candidate's groups.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BAD, GOOD, QUIET, Screen, TITLE, paint};
use crate::model::Verdict;
use crate::report::standings::{GroupInWords, Mark, Standings};

/// Pieces of text, each in its own style, with a space between them.
type Cell = Vec<(Style, String)>;

fn cell(style: Style, text: &str) -> Cell {
    vec![(style, text.to_owned())]
}

impl Screen {
    pub(super) fn standings(&mut self, standings: &Standings) {
        let line = |style, first: &str, rest: &[String]| -> Vec<Cell> {
            let texts = [first].into_iter().chain(rest.iter().map(String::as_str));
            texts.map(|text| cell(style, text)).collect()
        };
        let marks = |marks: &Vec<Mark>| -> Cell {
            let each = marks
                .iter()
                .map(|it| (if it.passed { GOOD } else { BAD }, it.text.clone()));
            each.chain(marks.is_empty().then(|| (QUIET, "·".to_owned())))
                .collect()
        };
        let mut rows = vec![line(TITLE, "problem", &standings.members)];
        rows.extend(standings.rows.iter().map(|row| {
            let name = cell(Style::new(), &row.problem);
            [name]
                .into_iter()
                .chain(row.cells.iter().map(marks))
                .collect()
        }));
        rows.push(line(QUIET, "solved", &standings.totals()));
        self.grid(&rows);
    }

    pub(super) fn groups(&mut self, groups: &[GroupInWords]) {
        if groups.is_empty() {
            return;
        }
        let head = ["group", "verdict", "score", "cases"].map(|title| cell(QUIET, title));
        let rows = groups.iter().map(|group| {
            let style = if group.verdict == Verdict::Accepted {
                GOOD
            } else {
                BAD
            };
            vec![
                cell(Style::new(), &group.name),
                cell(style, group.verdict.code()),
                cell(Style::new(), &group.score),
                cell(QUIET, &group.cases),
            ]
        });
        self.grid(&[head.to_vec()].into_iter().chain(rows).collect::<Vec<_>>());
    }

    fn grid(&mut self, rows: &[Vec<Cell>]) {
        let width = |cell: &Cell| cell.iter().map(|(_, text)| text.width() + 1).sum::<usize>();
        let widest = |column: usize| {
            rows.iter()
                .map(|row| width(&row[column]))
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
        self.gap();
        for row in rows {
            let mut line = String::new();
            for (cell, room) in row.iter().zip(&widths) {
                line.extend(cell.iter().map(|(style, text)| paint(*style, text) + " "));
                line += &" ".repeat(room - width(cell) + 1);
            }
            self.lines.push(line.trim_end().to_owned());
        }
        self.gap();
    }
}
