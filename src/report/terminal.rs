//! The report for a terminal: one screen for each failure, and a table for many candidates.
//!
//! It always has colours. The stream that prints it takes them out for a pipe or for NO_COLOR.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::account::{Account, Exhibit, Run, sentence};
use super::{diff, escape};
use crate::model::Verdict;
use crate::model::{Failure, Report};
use crate::shark::{self, replay::Replay};
use crate::units::counted;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const ODD: Style = AnsiColor::Yellow.on_default().bold();
const TITLE: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();

const INPUT_LINES: usize = 12;
const DIFF_LINES: usize = 8;
const STDERR_LINES: usize = 6;
const PASSED_OVER_LINES: usize = 8;
const LONGEST_LINE: usize = 160;

/// Prose is wrapped at `width`, if there is one. What is meant to be pasted never is.
pub fn render(report: &Report, width: Option<usize>) -> String {
    let run = Run::of(report);
    let mut screen = Screen {
        lines: Vec::new(),
        width,
    };
    let is_batch = run.accounts.len() != 1;
    for account in run.accounts.iter().filter(|account| {
        !is_batch
            || !account.passed
            || account.result.verdict == Verdict::Accepted && !account.notes.is_empty()
    }) {
        screen.account(account, report);
        screen.gap();
    }
    if is_batch {
        screen.table(&run);
    }
    screen.passed_over(report);
    run.notes
        .iter()
        .for_each(|note| screen.labelled("Note", ODD, note));
    if is_batch {
        screen.lines.push(format!(
            "{}  {}",
            paint(if run.passed { GOOD } else { BAD }, &run.headline),
            paint(QUIET, &run.settings)
        ));
    }
    screen.lines.join("\n").trim_end().to_owned() + "\n"
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

fn colour(account: &Account<'_>) -> Style {
    match account.result.verdict {
        Verdict::Error => ODD,
        _ if account.passed => GOOD,
        _ => BAD,
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

struct Screen {
    lines: Vec<String>,
    width: Option<usize>,
}

impl Screen {
    fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    /// A paragraph, with its later lines under the first one's text.
    fn labelled(&mut self, label: &str, style: Style, text: &str) {
        let indent = if label.is_empty() {
            0
        } else {
            label.width() + 2
        };
        let room = self
            .width
            .map_or(usize::MAX, |width| width.saturating_sub(indent).max(20));
        let mut lines = vec![String::new()];
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.push_str(word),
                Some(line) if line.width() + 1 + word.width() <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        for (place, line) in lines.iter().enumerate() {
            let margin = if place == 0 && indent > 0 {
                paint(style, format!("{label}: "))
            } else {
                " ".repeat(indent)
            };
            // Wrapping can bring `::` to the start of a line.
            self.lines.push(margin + &escape::line(line));
        }
    }

    fn prose(&mut self, text: &str) {
        self.labelled("", TITLE, text);
    }

    /// Text from a program, set off by a rule so that it cannot pass for the judge's own.
    fn quote<'t>(&mut self, title: &str, lines: impl Iterator<Item = &'t str>) {
        self.gap();
        self.lines.push(paint(TITLE, title));
        self.lines
            .extend(lines.map(|line| format!("{} {}", paint(QUIET, "│"), shortened(line))));
    }

    fn account(&mut self, account: &Account<'_>, report: &Report) {
        let result = account.result;
        let verdict = paint(colour(account), result.verdict);
        self.lines.push(format!(
            "{verdict} {}: {}",
            paint(TITLE, &account.name),
            account.headline
        ));
        if result.cases_run > 0 {
            let mut facts = vec![
                counted(result.cases_run, "case"),
                format!("peak time {}", account.time),
            ];
            facts.extend(
                result
                    .memory_bytes
                    .map(|peak| format!("peak memory {peak}")),
            );
            facts.push(format!("seed {}", report.seed));
            facts.extend(account.expectation.clone().filter(|_| account.passed));
            self.lines.push(paint(QUIET, facts.join(", ")));
        }
        if let Some(message) = &account.message {
            let place = result
                .line
                .filter(|_| result.verdict == Verdict::RuntimeError)
                .map(|line| format!(" ({}:{line})", account.name));
            self.prose(&format!("{message}{}", place.unwrap_or_default()));
        }
        if let Some((title, text)) = &account.printout {
            self.quote(title, text.lines());
            self.gap();
        }
        let failure = result.failure.as_ref().zip(account.exhibit.as_ref());
        if let Some((failure, exhibit)) = failure {
            self.comparison(failure, exhibit, result.verdict);
            self.gap();
            self.diagnosis(account, failure);
        }
        account
            .notes
            .iter()
            .for_each(|note| self.labelled("Note", ODD, note));
        if let Some((_, exhibit)) = failure {
            self.take_away(exhibit);
        }
    }

    /// The input, and the expected output against the actual one.
    fn comparison(&mut self, failure: &Failure, exhibit: &Exhibit, verdict: Verdict) {
        let example = failure.smallest();
        self.gap();
        let size = exhibit.size.as_ref().map(|words| {
            format!(
                ", size {}{}",
                example.size,
                paint(QUIET, format!(": {words}"))
            )
        });
        self.lines
            .push(paint(TITLE, exhibit.title) + &size.unwrap_or_default());

        let [expected, actual] = [&example.expected, &example.actual].map(|output| output.trim());
        let is_brief = |output: &str| !output.contains('\n') && output.len() <= 40;
        let fits_two_lines = is_brief(expected)
            && is_brief(actual)
            && (expected != actual || verdict != Verdict::WrongAnswer);
        let shown = |output: &str| {
            if output.is_empty() {
                "(nothing)".to_owned()
            } else {
                escape::line(output)
            }
        };
        let outputs = [
            format!("expected  {}", paint(GOOD, shown(expected))),
            format!("actual    {}", paint(BAD, shown(actual))),
        ];
        let outputs = if fits_two_lines { &outputs[..] } else { &[] };
        if let Some(grid) = &exhibit.grid {
            let width = grid.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
            for (row, line) in grid.lines().enumerate() {
                let beside = row.checked_sub(1).and_then(|index| outputs.get(index));
                self.lines.push(beside.map_or_else(
                    || line.to_owned(),
                    |output| format!("{}      {output}", padded(line, width)),
                ));
            }
        } else {
            self.paste(&exhibit.input);
            self.gap();
            self.lines.extend_from_slice(outputs);
        }
        if !fits_two_lines {
            self.gap();
            self.lines.push(format!(
                "{} against {}",
                paint(GOOD, "- expected"),
                paint(BAD, "+ actual")
            ));
            self.lines.extend(
                diff::lines(&example.expected, &example.actual, DIFF_LINES)
                    .iter()
                    .map(|line| match line.kind {
                        diff::Kind::Expected => paint(AnsiColor::Green.on_default(), line),
                        diff::Kind::Actual => paint(AnsiColor::Red.on_default(), line),
                        diff::Kind::Same | diff::Kind::Gap => {
                            paint(QUIET, escape::line(&line.to_string()))
                        }
                    }),
            );
        }
        if let Some(stderr) = &exhibit.stderr {
            let lines: Vec<&str> = stderr
                .lines()
                .filter(|line| !line.trim().is_empty())
                .collect();
            let title = if lines.len() > STDERR_LINES {
                "End of standard error"
            } else {
                "Standard error"
            };
            self.quote(
                title,
                lines[lines.len().saturating_sub(STDERR_LINES)..]
                    .iter()
                    .copied(),
            );
        }
    }

    fn diagnosis(&mut self, account: &Account<'_>, failure: &Failure) {
        let diagnosis = account.result.diagnosis.as_ref();
        let is_certain = diagnosis.is_some_and(|diagnosis| diagnosis.alternatives.is_empty());
        let title = if is_certain {
            "Mistake: "
        } else {
            "Possible mistake: "
        };
        for explanation in &account.explanations {
            self.lines
                .push(paint(BAD, title) + &paint(TITLE, &explanation.id));
            self.labelled("Program", QUIET, &explanation.does);
            self.labelled("   Rule", QUIET, &explanation.rule);
        }
        let label = if account.explanations.is_empty() {
            "Pattern"
        } else {
            "Checked"
        };
        account
            .findings
            .iter()
            .for_each(|finding| self.labelled(label, QUIET, finding));
        let model = diagnosis.and_then(|diagnosis| diagnosis.model.as_deref());
        let replay = model.and_then(|model| Replay::of(&failure.smallest().input, Some(model)));
        self.gap();
        self.lines
            .extend(replay.iter().filter_map(shark::draw::parting).flatten());
        self.gap();
    }

    fn take_away(&mut self, exhibit: &Exhibit) {
        self.gap();
        if exhibit.grid.is_some() {
            self.lines.push(paint(TITLE, "The board as input"));
            self.paste(&exhibit.input);
        }
        let is_cut = exhibit.input.lines().count() > INPUT_LINES
            || exhibit.input.lines().any(|line| line.len() > LONGEST_LINE);
        if let Some(whereabouts) = exhibit
            .whereabouts
            .as_ref()
            .filter(|_| is_cut || exhibit.reproduce.is_none())
        {
            self.lines.push(whereabouts.clone());
        }
        self.lines.extend(
            exhibit
                .reproduce
                .iter()
                .map(|command| paint(TITLE, "Reproduce: ") + command),
        );
    }

    fn paste(&mut self, input: &str) {
        self.lines
            .extend(input.lines().take(INPUT_LINES).map(shortened));
        self.lines
            .extend(input.lines().nth(INPUT_LINES).map(|_| "…".to_owned()));
    }

    fn table(&mut self, run: &Run<'_>) {
        let Some(widest) = run
            .accounts
            .iter()
            .map(|account| account.name.width())
            .max()
        else {
            return;
        };
        let widest = widest.clamp("candidate".len(), 60);
        let row = |name: &str, time: &str, memory: &str, rest: &str| {
            format!("{}  {time:>7}  {memory:>9}  {rest}", padded(name, widest))
                .trim_end()
                .to_owned()
        };
        self.lines.push(paint(
            QUIET,
            format!("verdict  {}", row("candidate", "time", "memory", "mistake")),
        ));
        for account in &run.accounts {
            let expectation = account
                .expectation
                .as_ref()
                .map(|words| format!("({words})"))
                .unwrap_or_default();
            let rest = format!("{} {expectation}", account.mistake);
            let verdict = paint(colour(account), format!("{:<7}", account.result.verdict));
            self.lines.push(format!(
                "{verdict}  {}",
                row(&account.name, &account.time, &account.memory, rest.trim())
            ));
        }
        self.gap();
    }

    fn passed_over(&mut self, report: &Report) {
        for file in report.passed_over.iter().take(PASSED_OVER_LINES) {
            self.lines.push(paint(
                QUIET,
                sentence(&format!("Passed over {}: {}", file.path, file.reason)),
            ));
        }
        if let Some(more @ 1..) = report.passed_over.len().checked_sub(PASSED_OVER_LINES) {
            self.lines.push(paint(
                QUIET,
                format!("Passed over {more} more; --format json lists them all"),
            ));
        }
    }
}

fn shortened(line: &str) -> String {
    let start = crate::text::start_of(line, LONGEST_LINE);
    format!("{start}{}", if start.len() < line.len() { "…" } else { "" })
}
