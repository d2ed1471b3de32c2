//! A line for each stored case, and then all that there is to see of each.

use unicode_width::UnicodeWidthStr;

use super::{BAD, GOOD, ODD, QUIET, Screen, TITLE, padded, paint};
use crate::base::units::{counted, show_millis};
use crate::model::{CaseResult, Example, Verdict};
use crate::report::escape;
use crate::report::excerpt::sentence;

/// Debug output is what a contestant runs the samples for, so more of it is shown than elsewhere.
const PRINTED_LINES: usize = 30;
const MOST_DETAILED: usize = 8;

impl Screen {
    pub(super) fn cases(&mut self, cases: &[CaseResult]) {
        let widest = cases
            .iter()
            .map(|case| sentence(&case.name).width())
            .max()
            .unwrap_or(0)
            .min(60);
        self.gap();
        for case in cases {
            let memory = case
                .memory_bytes
                .map(|peak| peak.to_string())
                .unwrap_or_default();
            let remark = if case.answer_checked {
                ""
            } else {
                "  no answer to compare with"
            };
            let figures = format!("{:>8}  {memory:>9}{remark}", show_millis(case.time_ms));
            self.lines.push(format!(
                "{}  {}  {}",
                mark(case, 3),
                padded(&sentence(&case.name), widest),
                paint(QUIET, figures.trim_end())
            ));
        }
        let mut detailed: Vec<_> = cases
            .iter()
            .filter_map(|case| Some((case, case.example.as_ref()?)))
            .collect();
        detailed.sort_by_key(|(case, _)| case.verdict == Verdict::Accepted);
        for (case, example) in detailed.iter().take(MOST_DETAILED) {
            self.case(case, example);
        }
        self.gap();
        if let Some(more @ 1..) = detailed.len().checked_sub(MOST_DETAILED) {
            self.prose(&format!(
                "… and {}; --format json has them all.",
                counted(more, "more case")
            ));
        }
    }

    fn case(&mut self, case: &CaseResult, example: &Example) {
        self.gap();
        self.lines.push(format!(
            "{} {} {}",
            paint(QUIET, "──"),
            mark(case, 0),
            paint(TITLE, sentence(&case.name))
        ));
        case.message
            .iter()
            .for_each(|message| self.prose(&sentence(message)));
        if case.verdict != Verdict::Accepted {
            self.paste(&escape::text(&example.input));
            self.gap();
            self.outputs(example, case.verdict);
        }
        if example.unanswered {
            let output = escape::text(&example.actual);
            let cut = output.lines().nth(PRINTED_LINES).map(|_| "…");
            let title = if output.trim().is_empty() {
                "No output"
            } else {
                "Output"
            };
            self.quote(title, output.lines().take(PRINTED_LINES).chain(cut));
        }
        self.standard_error(&example.stderr, PRINTED_LINES);
    }
}

/// The verdict, or `?` for an output that nothing vouches for.
fn mark(case: &CaseResult, width: usize) -> String {
    match case.verdict {
        Verdict::Accepted if !case.answer_checked => paint(ODD, padded("?", width)),
        Verdict::Accepted => paint(GOOD, padded("AC", width)),
        verdict => paint(BAD, padded(verdict.code(), width)),
    }
}
