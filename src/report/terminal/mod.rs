//! The report for a terminal: one screen for each failure, and a table for many candidates.
//!
//! It always has colours. The stream that prints it takes them out for a pipe or for NO_COLOR.

mod cases;
mod example;
mod sequel;
mod tables;
mod trace;

pub use sequel::render_sequel;
pub use trace::render_trace;

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::excerpt::sentence;
use super::wording::{FailureInWords, Overview, Section};
use super::{escape, reach};
use crate::model::Verdict;
use crate::model::note::{Note, ProblemNote, RunNote};
use crate::model::{Failure, Report};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const ODD: Style = AnsiColor::Yellow.on_default().bold();
const TITLE: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();

const INPUT_LINES: usize = 12;

/// For one reason.
const PASSED_OVER_LINES: usize = 8;
const LONGEST_LINE: usize = 160;

#[derive(Debug, Clone, Copy, Default)]
pub struct View {
    /// Prose is wrapped at this, if there is one. What is meant to be pasted never is.
    pub width: Option<usize>,
    /// Also say how the cases were run, and how to run the failing one alone.
    pub is_verbose: bool,
}

pub fn render(report: &Report, view: View) -> String {
    let run = Overview::of(report);
    let mut screen = Screen {
        lines: Vec::new(),
        view,
    };
    let is_batch = run.sections.len() != 1;
    for section in run.sections.iter().filter(|section| {
        !is_batch
            || !section.passed
            || section.result.verdict == Verdict::Accepted && section.has_remarks()
    }) {
        screen.section(section, report);
        screen.gap();
    }
    if is_batch {
        screen.table(&run);
    }
    run.standings
        .iter()
        .for_each(|table| screen.standings(table));
    screen.passed_over(report);
    run.faults
        .iter()
        .for_each(|fault| screen.labelled("Fault", BAD, fault));
    screen.notes(&run.notes, &report.notes);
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

fn colour(section: &Section<'_>) -> Style {
    match section.result.verdict {
        Verdict::Error => ODD,
        _ if section.passed => GOOD,
        _ => BAD,
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

struct Screen {
    lines: Vec<String>,
    view: View,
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
            .view
            .width
            .map_or(usize::MAX, |width| width.saturating_sub(indent).max(20));
        for (place, line) in crate::base::text::wrap(text, room).iter().enumerate() {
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

    fn section(&mut self, section: &Section<'_>, report: &Report) {
        let result = section.result;
        let verdict = paint(colour(section), section.mark());
        let mut headline = format!(
            "{verdict} {}: {}",
            paint(TITLE, &section.name),
            section.headline
        );
        let facts = (result.cases_run > 0 && !result.is_for_another_problem)
            .then(|| paint(QUIET, self.facts(section, report)));
        // A pass has little to say, and says it in one line.
        if result.verdict == Verdict::Accepted && !self.view.is_verbose {
            headline.extend(facts.map(|facts| format!(". {facts}")));
            self.lines.push(headline);
        } else {
            self.lines.extend([headline].into_iter().chain(facts));
        }
        section.reach.iter().for_each(|reach| self.prose(reach));
        section.unmet.iter().for_each(|unmet| self.prose(unmet));
        self.groups(&section.groups);
        let is_listed = result.kept_going && !result.cases.is_empty();
        if is_listed {
            self.cases(&result.cases);
        }
        // A stored case that was not shrunk has been shown whole by now.
        let is_shown = is_listed
            && result.failure.as_ref().is_some_and(|failure| {
                failure.minimal.is_none()
                    && result
                        .cases
                        .iter()
                        .any(|case| case.example.is_some() && case.name == failure.case)
            });
        if let Some(message) = section.message.as_ref().filter(|_| !is_shown) {
            let place = result
                .line
                .filter(|_| result.verdict == Verdict::RuntimeError)
                .map(|line| format!(" ({}:{line})", section.name));
            self.prose(&format!("{message}{}", place.unwrap_or_default()));
        }
        for finding in section.findings.iter().filter(|it| !it.is_by_experiment()) {
            self.labelled(
                finding.label(),
                if finding.rejects { BAD } else { ODD },
                &finding.text,
            );
        }
        if let Some((title, text)) = &section.printout {
            self.quote(title, text.lines());
            self.gap();
        }
        let failure = result.failure.as_ref().zip(section.counterexample.as_ref());
        if let Some((failure, counterexample)) = failure {
            if !is_shown {
                self.comparison(
                    failure,
                    counterexample,
                    result.possible_verdict.unwrap_or(result.verdict),
                );
            }
            self.gap();
            self.diagnosis(section, failure);
            self.insights(section);
            self.suspects(section);
            section.fixes.iter().for_each(|fix| self.fix(fix));
            self.gap();
        }
        self.notes(&section.notes, &result.notes);
        if let Some((_, counterexample)) = failure {
            self.take_away(counterexample);
        }
    }

    /// `worded` begins with the words for `notes`. How the cases were run is kept for `-v`.
    fn notes(&mut self, worded: &[String], notes: &[Note]) {
        let is_a_detail = |note: &Note| {
            matches!(
                note,
                Note::Run(RunNote::WarmAndFreshDisagreed(_))
                    | Note::Problem(ProblemNote::ReferenceStoppedShort)
            )
        };
        for (place, words) in worded.iter().enumerate() {
            if self.view.is_verbose || !notes.get(place).is_some_and(is_a_detail) {
                self.labelled("Note", ODD, words);
            }
        }
    }

    fn facts(&self, section: &Section<'_>, report: &Report) -> String {
        let (result, is_verbose) = (section.result, self.view.is_verbose);
        let cases = if is_verbose {
            reach::cases_in_detail
        } else {
            reach::cases
        };
        let mut facts = vec![cases(result), format!("peak time {}", section.time)];
        facts.extend((result.memory_bytes).map(|peak| format!("peak memory {peak}")));
        facts.extend((is_verbose || report.seed != 0).then(|| format!("seed {}", report.seed)));
        facts.extend(section.expectation.clone().filter(|_| section.passed));
        facts.join(", ")
    }

    fn diagnosis(&mut self, section: &Section<'_>, failure: &Failure) {
        let diagnosis = section.result.diagnosis.as_ref();
        let is_certain = diagnosis.is_some_and(|diagnosis| diagnosis.alternatives.is_empty());
        let title = if is_certain {
            "Mistake: "
        } else {
            "Possible mistake: "
        };
        for explanation in &section.explanations {
            self.lines
                .push(paint(BAD, title) + &paint(TITLE, &explanation.id));
            self.labelled("Program", QUIET, &explanation.does);
            self.labelled("   Rule", QUIET, &explanation.rule);
        }
        let label = if section.explanations.is_empty() {
            "Pattern"
        } else {
            "Checked"
        };
        section
            .evidence
            .iter()
            .for_each(|finding| self.labelled(label, QUIET, finding));
        self.gap();
        let contrast = failure.exhibit.iter().flat_map(|drawn| &drawn.contrast);
        self.lines.extend(contrast.map(|line| escape::line(line)));
        self.gap();
    }

    fn take_away(&mut self, counterexample: &FailureInWords) {
        self.gap();
        if let Some((noun, _)) = counterexample.picture {
            self.lines
                .push(paint(TITLE, format!("The {noun} as input")));
            self.paste(&counterexample.input);
        }
        let is_cut = counterexample.input.lines().count() > INPUT_LINES
            || counterexample
                .input
                .lines()
                .any(|line| line.len() > LONGEST_LINE);
        if let Some(whereabouts) = counterexample.whereabouts.as_ref().filter(|_| is_cut) {
            self.lines.push(whereabouts.clone());
        }
        self.lines.extend(
            (counterexample.reproduce.iter())
                .filter(|_| self.view.is_verbose)
                .map(|command| paint(TITLE, "Reproduce: ") + command),
        );
    }

    fn paste(&mut self, input: &str) {
        self.lines
            .extend(input.lines().take(INPUT_LINES).map(shortened));
        self.lines
            .extend(input.lines().nth(INPUT_LINES).map(|_| "…".to_owned()));
    }

    fn table(&mut self, run: &Overview<'_>) {
        let Some(widest) = run
            .sections
            .iter()
            .map(|section| section.name.width())
            .max()
        else {
            return;
        };
        let widest = widest.clamp("program".len(), 60);
        let row = |name: &str, time: &str, memory: &str, rest: &str| {
            format!("{}  {time:>7}  {memory:>9}  {rest}", padded(name, widest))
                .trim_end()
                .to_owned()
        };
        self.lines.push(paint(
            QUIET,
            format!("verdict  {}", row("program", "time", "memory", "mistake")),
        ));
        for section in &run.sections {
            let expectation = section
                .expectation
                .as_ref()
                .map(|words| format!("({words})"))
                .unwrap_or_default();
            let score = section.score.iter().map(|score| format!("score {score} "));
            let rest = format!("{}{}", score.collect::<String>(), section.mistake);
            let rest = format!("{} {expectation}", rest.trim_end());
            let verdict = paint(colour(section), format!("{:<7}", section.mark()));
            self.lines.push(format!(
                "{verdict}  {}",
                row(&section.name, &section.time, &section.memory, rest.trim())
            ));
        }
        self.gap();
    }

    fn passed_over(&mut self, report: &Report) {
        // A source that is left out must not be lost among many files that are no sources.
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let files = report.passed_over.iter().filter(|file| {
            let count = counts.entry(&file.reason).or_default();
            *count += 1;
            *count <= PASSED_OVER_LINES
        });
        let files: Vec<_> = files.take(5 * PASSED_OVER_LINES).collect();
        for file in &files {
            self.lines.push(paint(
                QUIET,
                sentence(&format!("Passed over {}: {}", file.path, file.reason)),
            ));
        }
        if let more @ 1.. = report.passed_over.len() - files.len() {
            self.lines.push(paint(
                QUIET,
                format!("Passed over {more} more; --format json lists them all"),
            ));
        }
    }
}

fn shortened(line: &str) -> String {
    let start = crate::base::text::start_of(line, LONGEST_LINE);
    format!("{start}{}", if start.len() < line.len() { "…" } else { "" })
}
