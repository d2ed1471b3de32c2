//! A short line diff of the expected output against the actual one, safe to show anywhere.

use std::fmt;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

use super::escape;
use crate::base::units::counted;

/// Unchanged lines shown on each side of a difference.
const CONTEXT: usize = 1;
/// Characters shown of one line.
const WIDTH: usize = 68;
/// Past this the diff is still right, but may be longer than it need be.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// In both outputs.
    Same,
    /// Only in the expected output.
    Expected,
    /// Only in the actual output.
    Actual,
    /// Stands for lines that are not shown.
    Gap,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub kind: Kind,
    /// From 1: in the actual output for [`Kind::Actual`], otherwise in the expected one.
    pub number: Option<usize>,
    /// Already escape, and cut to a window round its first difference.
    pub text: String,
}

/// As in a unified diff, with `-` for the expected output and `+` for the actual one.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            Kind::Expected => '-',
            Kind::Actual => '+',
            Kind::Same | Kind::Gap => ' ',
        };
        write!(f, "{sign} {}", self.text)
    }
}

/// At most `most` lines of the outputs, and a [`Kind::Gap`] wherever differences are apart or
/// left out. Empty where the texts are equal.
///
/// Differences in white space are shown only where there are no others, since they seldom count.
pub fn lines(expected: &str, actual: &str, most: usize) -> Vec<Line> {
    let same_tokens = expected.split_whitespace().eq(actual.split_whitespace());
    let split = if same_tokens { spelt_out } else { by_tokens };
    let (expected, actual) = (split(expected), split(actual));
    let deadline = Some(Instant::now() + PATIENCE);
    let operations = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &expected.texts,
        &actual.texts,
        deadline,
    );

    let mut shown = Shown {
        expected,
        actual,
        lines: Vec::new(),
        room: most,
        left_out: 0,
    };
    for group in similar::group_diff_ops(operations, CONTEXT) {
        if !shown.lines.is_empty() && shown.room > 0 {
            shown.gap("…".to_owned());
        }
        group.iter().for_each(|operation| shown.add(operation));
    }
    if shown.left_out > 0 {
        shown.gap(format!(
            "… {} not shown",
            counted(shown.left_out, "differing line")
        ));
    }
    shown.lines
}

/// The lines of one output that take part in the comparison, with their numbers.
struct DiffSide {
    numbers: Vec<usize>,
    texts: Vec<String>,
}

impl FromIterator<(usize, String)> for DiffSide {
    fn from_iter<I: IntoIterator<Item = (usize, String)>>(lines: I) -> Self {
        let (numbers, texts) = lines.into_iter().unzip();
        Self { numbers, texts }
    }
}

fn by_tokens(output: &str) -> DiffSide {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    (1..)
        .zip(output.lines().map(tidy))
        .filter(|(_, line)| !line.is_empty())
        .collect()
}

fn spelt_out(output: &str) -> DiffSide {
    let visible = |character: char| match character {
        ' ' => "·".to_owned(),
        '\n' => "↵".to_owned(),
        _ if character.is_whitespace() => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    let lines = output.split_inclusive('\n');
    (1..)
        .zip(lines.map(|line| line.chars().map(visible).collect()))
        .collect()
}

struct Shown {
    expected: DiffSide,
    actual: DiffSide,
    lines: Vec<Line>,
    room: usize,
    left_out: usize,
}

impl Shown {
    fn add(&mut self, operation: &DiffOp) {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            return self.run(Kind::Same, old, 0..0, self.room);
        }
        // A long run of expected lines must not crowd out what was printed in their place.
        let share = self.room - new.len().min(self.room / 2);
        self.run(Kind::Expected, old.clone(), new.clone(), share);
        self.run(Kind::Actual, new, old, self.room);
    }

    /// Up to `most` lines of `range`, each set against its counterpart in the other output.
    fn run(&mut self, kind: Kind, range: Range<usize>, mut opposite: Range<usize>, most: usize) {
        let (side, other) = match kind {
            Kind::Actual => (&self.actual, &self.expected),
            _ => (&self.expected, &self.actual),
        };
        if kind != Kind::Same {
            self.left_out += range.len().saturating_sub(most);
        }
        for index in range.take(most) {
            let counterpart = opposite.next().map_or("", |index| &other.texts[index]);
            self.lines.push(Line {
                kind,
                number: Some(side.numbers[index]),
                text: escape::line(&window(&side.texts[index], counterpart)),
            });
            self.room -= 1;
        }
    }

    fn gap(&mut self, text: String) {
        self.lines.push(Line {
            kind: Kind::Gap,
            number: None,
            text,
        });
    }
}

/// The part of `line` round the place where it leaves `counterpart`.
fn window(line: &str, counterpart: &str) -> String {
    let pairs = line.chars().zip(counterpart.chars());
    let common = pairs.take_while(|(one, other)| one == other).count();
    let longer = line.chars().count().max(counterpart.chars().count());
    let start = if longer > WIDTH {
        common.saturating_sub(WIDTH / 2)
    } else {
        0
    };
    let mut rest = line.chars().skip(start);
    let part: String = rest.by_ref().take(WIDTH).collect();
    let mark = |cut: bool| if cut { "…" } else { "" };
    format!("{}{part}{}", mark(start > 0), mark(rest.next().is_some()))
}
