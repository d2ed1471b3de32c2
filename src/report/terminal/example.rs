//! One input on the screen, with what the program made of it.

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::{BAD, GOOD, QUIET, Screen, TITLE, padded, paint};
use crate::model::{Example, Failure, Verdict};
use crate::report::wording::{self, FailureInWords};
use crate::report::{diff, escape};

const DIFF_LINES: usize = 8;
const CONVERSATION_LINES: usize = 10;
const STDERR_LINES: usize = 6;

impl Screen {
    /// The input, and the expected output against the actual one.
    pub(super) fn comparison(
        &mut self,
        failure: &Failure,
        counterexample: &FailureInWords,
        verdict: Verdict,
    ) {
        let example = failure.smallest();
        self.gap();
        let size = counterexample.size.as_ref().map(|words| {
            format!(
                ", size {}{}",
                example.size,
                paint(QUIET, format!(": {words}"))
            )
        });
        self.lines
            .push(paint(TITLE, counterexample.title) + &size.unwrap_or_default());

        if let Some((_, grid)) = &counterexample.picture {
            let outputs = brief_outputs(example, verdict);
            let width = grid.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
            for (row, line) in grid.lines().enumerate() {
                let beside = row.checked_sub(1).and_then(|index| outputs.get(index));
                self.lines.push(beside.map_or_else(
                    || line.to_owned(),
                    |output| format!("{}      {output}", padded(line, width)),
                ));
            }
            if outputs.is_empty() {
                self.diff(example);
            }
        } else {
            self.paste(&counterexample.input);
            self.gap();
            self.outputs(example, verdict);
        }
        self.standard_error(&example.stderr, STDERR_LINES);
    }

    /// The expected output against the actual one, or the conversation.
    pub(super) fn outputs(&mut self, example: &Example, verdict: Verdict) {
        let brief = brief_outputs(example, verdict);
        if brief.is_empty() {
            self.diff(example);
        }
        self.lines.extend(brief);
        if let Some(conversation) = wording::conversation(example, CONVERSATION_LINES) {
            self.quote("Conversation", conversation.lines());
        }
    }

    fn diff(&mut self, example: &Example) {
        let lines = wording::diff_of(example, DIFF_LINES);
        let Some(first) = lines.iter().find(|line| line.kind != diff::Kind::Same) else {
            return;
        };
        self.gap();
        let place = first.number.map(|number| format!(", at line {number}"));
        self.lines.push(format!(
            "{} against {}{}",
            paint(GOOD, "- expected"),
            paint(BAD, "+ actual"),
            place.unwrap_or_default()
        ));
        self.lines.extend(lines.iter().map(|line| match line.kind {
            diff::Kind::Expected => paint(AnsiColor::Green.on_default(), line),
            diff::Kind::Actual => paint(AnsiColor::Red.on_default(), line),
            diff::Kind::Same | diff::Kind::Gap => paint(QUIET, escape::line(&line.to_string())),
        }));
    }

    /// At most the last `most` lines of standard error.
    pub(super) fn standard_error(&mut self, stderr: &str, most: usize) {
        let stderr = escape::text(stderr);
        let lines: Vec<&str> = stderr
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        let title = if lines.len() > most {
            "End of standard error"
        } else {
            "Standard error"
        };
        if !lines.is_empty() {
            self.quote(
                title,
                lines[lines.len().saturating_sub(most)..].iter().copied(),
            );
        }
    }
}

/// Both outputs on a line each, where they are that brief and the difference can be seen.
fn brief_outputs(example: &Example, verdict: Verdict) -> Vec<String> {
    let [expected, actual] = [&example.expected, &example.actual].map(|output| output.trim());
    let is_brief = |output: &str| !output.contains('\n') && output.len() <= 40;
    let has_answer = !example.unanswered && example.conversation.is_empty();
    if !has_answer
        || !is_brief(expected)
        || !is_brief(actual)
        || (expected == actual && verdict == Verdict::WrongAnswer)
    {
        return Vec::new();
    }
    let shown = |output: &str| {
        if output.is_empty() {
            "(nothing)".to_owned()
        } else {
            escape::line(output)
        }
    };
    vec![
        format!("expected  {}", paint(GOOD, shown(expected))),
        format!("actual    {}", paint(BAD, shown(actual))),
    ]
}
