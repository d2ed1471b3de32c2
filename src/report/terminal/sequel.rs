//! What follows a counterexample on the screen, as it becomes known.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{BAD, GOOD, ODD, QUIET, Screen, TITLE, View, padded, paint, shortened};
use crate::model::CandidateResult;
use crate::report::excerpt::sentence;
use crate::report::fixes::FixInWords;
use crate::report::wording::Section;

/// What a result has gained since it was `shown`. Suspects wait until it `is_final`, since a fix
/// makes them needless.
pub fn render_sequel(
    shown: &CandidateResult,
    result: &CandidateResult,
    is_final: bool,
    view: View,
) -> String {
    let mut screen = Screen {
        lines: vec![String::new()],
        view,
    };
    let (before, now) = (Section::of(shown), Section::of(result));
    if before.insights != now.insights || shown.findings != result.findings {
        screen.insights(&now);
    }
    let pending = shown.unconfirmed_fix.as_ref().map(|fix| &fix.patch);
    let latest = result.fixes.first().or(result.unconfirmed_fix.as_ref());
    if pending.is_some() && pending != latest.map(|fix| &fix.patch) {
        screen.lines = vec![paint(ODD, "Withdrawn: ") + "that edit is no fix."];
    }
    match now.fixes.first() {
        Some(fix) if pending != latest.map(|it| &it.patch) => screen.fix(fix),
        Some(fix) if fix.is_confirmed => {
            screen.lines = vec![format!(
                "{}{}. {}",
                paint(GOOD, "Fix: "),
                paint(TITLE, &fix.place),
                fix.evidence
            )]
        }
        _ => {}
    }
    if is_final {
        if !before.insights.is_empty() && pending.is_none() && now.fixes.is_empty() {
            screen.lines.retain(|line| !line.is_empty());
        }
        screen.suspects(&now);
        result
            .notes
            .iter()
            .skip(shown.notes.len())
            .for_each(|note| screen.labelled("Note", ODD, &sentence(note)));
    }
    let text = screen.lines.join("\n");
    if text.trim().is_empty() {
        String::new()
    } else {
        text.trim_end().to_owned() + "\n"
    }
}

impl Screen {
    pub(super) fn insights(&mut self, section: &Section<'_>) {
        let widest = section
            .insights
            .iter()
            .map(|(_, text, _)| text.width())
            .max()
            .unwrap_or(0);
        for (label, text, remark) in &section.insights {
            let start = format!(
                "{}  ",
                paint(
                    if *label == "Passes" { GOOD } else { BAD },
                    padded(label, 10)
                )
            );
            match self
                .view
                .width
                .is_none_or(|width| 15 + widest + remark.width() <= width)
            {
                true => self.lines.push(format!(
                    "{start}{}   {}",
                    padded(text, widest),
                    paint(QUIET, remark)
                )),
                false => self
                    .lines
                    .push(format!("{start}{text}  {}", paint(QUIET, remark))),
            }
        }
        for finding in section.findings.iter().filter(|it| it.is_by_experiment()) {
            self.labelled(finding.label(), BAD, &finding.text);
        }
    }

    pub(super) fn suspects(&mut self, section: &Section<'_>) {
        section
            .suspects
            .iter()
            .for_each(|suspect| self.labelled("Suspect", ODD, suspect));
    }

    pub(super) fn fix(&mut self, fix: &FixInWords) {
        self.gap();
        self.lines.push(
            paint(
                if fix.is_confirmed { GOOD } else { ODD },
                format!("{}: ", fix.label()),
            ) + &paint(TITLE, &fix.place),
        );
        self.lines.extend(fix.diff.iter().map(|line| {
            let style = match line.chars().next() {
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                _ => Style::new(),
            };
            paint(style, shortened(line))
        }));
        self.prose(&fix.evidence);
    }
}
