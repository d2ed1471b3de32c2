//! The progress bar. It draws on standard error, and only where that is a terminal.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::escape;
use super::wording::Section;
use crate::model::{CandidateResult, Event};

const COUNTING: &str = "{spinner} {bar:28.cyan/blue} {human_pos}/{human_len} {prefix}  {wide_msg}";
const OPEN_ENDED: &str = "{spinner} {human_pos} {prefix}, {elapsed}  {wide_msg}";
const WAITING: &str = "{spinner} {wide_msg}";

/// Counts the cases of one candidate, or the candidates of many.
pub struct Progress {
    bar: ProgressBar,
    names: Vec<String>,
}

impl Progress {
    pub fn new(candidates: &[&Path]) -> Self {
        let names: Vec<String> = candidates
            .iter()
            .map(|path| escape::line(&path.display().to_string()))
            .collect();
        let progress = Self {
            bar: ProgressBar::new(names.len() as u64).with_finish(ProgressFinish::AndClear),
            names,
        };
        // It would overwrite the lines of `-v`.
        if log::max_level() > log::LevelFilter::Off {
            progress
                .bar
                .set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
        progress.bar.set_prefix(if progress.is_batch() {
            "programs"
        } else {
            "cases"
        });
        progress.style(if progress.is_batch() {
            COUNTING
        } else {
            WAITING
        });
        if !progress.bar.is_hidden() {
            progress.bar.enable_steady_tick(Duration::from_millis(100));
        }
        progress
    }

    /// `place` is that of the candidate among those of the run.
    pub fn show(&self, place: usize, event: Event) {
        let doing = |what: &str| {
            if !self.is_batch() {
                self.style(WAITING);
            }
            self.bar
                .set_message(format!("{what} {}", self.names[place]));
        };
        match event {
            Event::Building => doing("building"),
            Event::Searching => doing("searching for inputs that do something new in"),
            Event::Shrinking => doing("shrinking the failure of"),
            Event::Diagnosing => doing("looking for the mistake in"),
            Event::Fixing => doing("trying edits of"),
            Event::Running(cases) => {
                doing("running");
                if !self.is_batch() {
                    self.bar.set_position(0);
                    self.bar.set_length(cases.unwrap_or(u64::MAX));
                    self.style(if cases.is_some() {
                        COUNTING
                    } else {
                        OPEN_ENDED
                    });
                }
            }
            Event::CasePassed if !self.is_batch() => self.bar.inc(1),
            Event::Finished if self.is_batch() => self.bar.inc(1),
            Event::CasePassed | Event::Finished => {}
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// A line on standard output, for a log in which no bar can be drawn.
    pub fn announce(&self, result: &CandidateResult) {
        let Section { name, headline, .. } = Section::of(result);
        // The whole report follows, and says so if it cannot be written.
        let _ = (self.bar).suspend(|| writeln!(std::io::stdout(), "Judged {name}: {headline}"));
    }

    fn is_batch(&self) -> bool {
        self.names.len() > 1
    }

    fn style(&self, template: &str) {
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
    }
}
