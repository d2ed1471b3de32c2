//! A trace for a terminal: a row for each line that ran, with long loops folded.

use unicode_width::UnicodeWidthStr;

use super::{BAD, GOOD, ODD, QUIET, Screen, TITLE, View, padded, paint};
use crate::base::units::{counted, grouped};
use crate::model::{TracedRun, Verdict};
use crate::report::escape;
use crate::report::trace::{self, StepInWords};

/// A loop of more rounds shows its first two, its last, and those with a mark.
const MOST_ROUNDS: usize = 4;
/// A longer trace shows so many rows at its start, at its end and around each mark.
const MOST_ROWS: usize = 100;
const ROWS_KEPT: usize = 20;
const WIDEST_CODE: usize = 52;
const WIDEST_VALUE: usize = 70;

enum TraceRow<'s> {
    Step(&'s StepInWords<'s>),
    /// So many rounds of a loop, with their steps.
    Folded(usize, &'s [StepInWords<'s>]),
}

/// With `-v`, nothing is folded.
pub fn render_trace(run: &TracedRun, view: View) -> String {
    let (steps, mut screen) = (
        trace::steps(run),
        Screen {
            lines: Vec::new(),
            view,
        },
    );
    let verdict = if run.verdict == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    screen.lines.push(format!(
        "{}: {}",
        paint(TITLE, escape::line(&run.path)),
        paint(verdict, trace::headline(run))
    ));
    screen.quote(
        "Input",
        escape::text(&run.input).lines().take(super::INPUT_LINES),
    );
    screen.gap();
    let rows = if view.is_verbose {
        steps.iter().map(TraceRow::Step).collect()
    } else {
        folded(run, &steps)
    };
    let source: Vec<&str> = run.source.lines().collect();
    let code = |step: &StepInWords<'_>| {
        let text = source
            .get((step.line as usize).wrapping_sub(1))
            .map_or("", |line| line.trim());
        cut(
            &format!(
                "{}{}",
                "  ".repeat(step.depth.min(8)),
                escape::line(text).replace('\t', " ")
            ),
            WIDEST_CODE,
        )
    };
    let width = steps
        .iter()
        .map(|step| code(step).width())
        .max()
        .unwrap_or(0);
    let is_marked =
        |row: &TraceRow<'_>| matches!(row, TraceRow::Step(step) if !step.marks.is_empty());
    let centres: Vec<usize> = (0..rows.len())
        .filter(|&row| is_marked(&rows[row]))
        .chain([0, rows.len()])
        .collect();
    let is_shown = |row: usize| {
        view.is_verbose
            || rows.len() <= MOST_ROWS
            || centres
                .iter()
                .any(|centre| centre.abs_diff(row) <= ROWS_KEPT)
    };
    for (place, row) in rows.iter().enumerate() {
        match row {
            _ if !is_shown(place) && is_shown(place - 1) => {
                let left_out = (place..rows.len())
                    .take_while(|&row| !is_shown(row))
                    .count();
                screen.lines.push(paint(
                    QUIET,
                    format!(
                        "      … {}. -v and --html show them all.",
                        counted(left_out, "more row")
                    ),
                ));
            }
            _ if !is_shown(place) => {}
            TraceRow::Step(step) => {
                let printed = (!step.printed.is_empty()).then(|| {
                    paint(
                        TITLE,
                        format!(
                            "prints {}",
                            cut(&escape::line(&format!("{:?}", step.printed)), WIDEST_VALUE)
                        ),
                    )
                });
                let effects: Vec<String> =
                    step.changes.iter().map(assignment).chain(printed).collect();
                screen.lines.push(
                    format!(
                        "{}  {}  {}",
                        paint(QUIET, format!("{:>4}", step.line)),
                        padded(&code(step), width),
                        effects.join(", ")
                    )
                    .trim_end()
                    .to_owned(),
                );
                screen.lines.extend(
                    step.marks
                        .iter()
                        .map(|mark| paint(ODD, format!("      ^ {mark}"))),
                );
            }
            TraceRow::Folded(rounds, steps) => {
                let mut latest: Vec<&(String, String)> = Vec::new();
                for change in steps
                    .iter()
                    .rev()
                    .filter(|it| it.call == steps[0].call)
                    .flat_map(|it| &it.changes)
                {
                    latest.extend(
                        (!change.0.contains('[')
                            && latest.len() < 5
                            && latest.iter().all(|it| it.0 != change.0))
                        .then_some(change),
                    );
                }
                let what = format!(
                    "{}… {} more rounds",
                    "  ".repeat(steps[0].depth.min(8)),
                    grouped(rounds)
                );
                let effects: Vec<String> = latest.into_iter().rev().map(assignment).collect();
                screen.lines.push(paint(
                    QUIET,
                    format!("      {}  {}", padded(&what, width), effects.join(", ")).trim_end(),
                ));
            }
        }
    }
    screen.gap();
    trace::closing(run)
        .iter()
        .for_each(|remark| screen.prose(remark));
    screen.standard_error(&run.stderr, ROWS_KEPT);
    screen.lines.join("\n").trim_end().to_owned() + "\n"
}

fn assignment((name, value): &(String, String)) -> String {
    format!("{name} = {}", cut(value, WIDEST_VALUE))
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |_| {
        text.chars().take(most - 1).chain(['…']).collect()
    })
}

fn folded<'s>(run: &TracedRun, mut steps: &'s [StepInWords<'s>]) -> Vec<TraceRow<'s>> {
    let mut rows = Vec::new();
    while let [first, rest @ ..] = steps {
        let Some(lines) = run
            .loops
            .iter()
            .find(|lines| *lines.start() == first.line)
            .filter(|_| first.depth < 50)
        else {
            rows.push(TraceRow::Step(first));
            steps = rest;
            continue;
        };
        let is_inside = |step: &&StepInWords<'_>| {
            step.call > first.call || step.call == first.call && lines.contains(&step.line)
        };
        let (inside, after) = steps.split_at(steps.iter().take_while(is_inside).count().max(1));
        let rounds: Vec<_> = inside
            .chunk_by(|_, next| {
                next.is_resumed || (next.call, next.line) != (first.call, first.line)
            })
            .collect();
        // Some languages pass the head once more, to find that the loop is over.
        let last = rounds.len()
            - 1
            - usize::from(matches!(rounds[..], [_, .., [only]] if only.changes.is_empty()));
        let is_shown = |round: usize| {
            last < MOST_ROUNDS
                || round < 2
                || round >= last
                || rounds[round].iter().any(|step| !step.marks.is_empty())
        };
        let mut start = 0;
        for group in Vec::from_iter(0..rounds.len())
            .chunk_by(|&one, &other| !is_shown(one) && !is_shown(other))
        {
            let length: usize = group.iter().map(|&round| rounds[round].len()).sum();
            let own = &inside[start..start + length];
            match group.len() {
                1 => rows.extend(
                    [TraceRow::Step(&own[0])]
                        .into_iter()
                        .chain(folded(run, &own[1..])),
                ),
                count => rows.push(TraceRow::Folded(count, own)),
            }
            start += length;
        }
        steps = after;
    }
    rows
}
