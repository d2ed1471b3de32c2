//! Writes a layout as a format, with names, and with bounds that the samples' values suggest.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{
    InferredCount, KnownNumbers, LayoutPart, LineShape, SampleLayout, SampleLines, whole,
};
use crate::input::numeral::Numeral;

const HEADING: &str = "# Drafted from the samples. Correct each guess from the statement.\n";
const INDENT: &str = "    ";
/// So many values must agree with a count before they are taken to depend on it.
const EVIDENCE: usize = 3;

/// A token or a line of a sample, with the numbers that were known there.
type Seen<T> = Vec<(T, KnownNumbers)>;

pub fn format(layout: &SampleLayout, samples: &[SampleLines<'_>], sees_trees: bool) -> String {
    let mut seen: Vec<Seen<Vec<&str>>> = vec![Vec::new(); layout.parts.len()];
    for sample in samples {
        layout.walk(sample, i64::MAX, &mut |part, line, known| {
            seen[part].push((line.to_vec(), known.clone()));
        });
    }
    let mut writer = Writer {
        text: HEADING.to_owned(),
        sees_trees,
        ..Writer::default()
    };
    if layout.has_tests {
        let counts = samples
            .iter()
            .map(|s| (s[0][0], KnownNumbers::new()))
            .collect();
        let (name, range) = (writer.name("t"), writer.value(&counts, false));
        writer.line(0, &format!("{name}: {range}"));
        writer.line(0, "repeat t:");
        writer.depth = 1;
    }
    for (&part, lines) in layout.parts.iter().zip(&seen) {
        writer.part(part, lines);
    }
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
    sees_trees: bool,
    taken: BTreeSet<String>,
    /// The names of the known numbers.
    known: Vec<String>,
}

impl Writer {
    fn part(&mut self, LayoutPart { times, row }: LayoutPart, lines: &Seen<Vec<&str>>) {
        if let Some(times) = times {
            if let Some(statement) = self.whole_block(times, row, lines) {
                return self.line(0, &statement);
            }
            self.line(0, &format!("repeat {}:", self.count(times)));
        }
        let depth = usize::from(times.is_some());
        let line = match row {
            LineShape::Record(width) => self.record(lines, 0..width, times.is_some()),
            LineShape::Array(count) => {
                let (name, values) = (self.name("abcd"), self.value(&tail(lines, 0), false));
                format!("{name}: [{}] {values}", self.count(count))
            }
            LineShape::Counted => {
                let (count, name) = (self.name("k"), self.name("abcd"));
                let counts = self.value(&column(lines, 0), false);
                let values = self.value(&tail(lines, 1), false);
                format!("{count}: {counts}   {name}: [{count}] {values}")
            }
            LineShape::Kinds => return self.kinds(lines),
        };
        self.line(depth, &line);
    }

    /// A matrix, a grid or a tree.
    fn whole_block(
        &mut self,
        times: InferredCount,
        row: LineShape,
        lines: &Seen<Vec<&str>>,
    ) -> Option<String> {
        let rows = self.count(times);
        match (times, row) {
            (_, LineShape::Array(count)) if is_numeric(&tail(lines, 0)) => {
                let (name, values) = (self.name("abcd"), self.value(&tail(lines, 0), false));
                Some(format!("{name}: [{rows}][{}] {values}", self.count(count)))
            }
            (_, LineShape::Record(1)) => {
                let cells = column(lines, 0);
                let width = self.stated_length(&cells)?;
                let (name, letters) = (self.name("g"), alphabet(&cells));
                Some(format!("{name}: grid [{rows}][{width}] of {letters}"))
            }
            (InferredCount::Stated { by, less: 1, .. }, LineShape::Record(width @ 2..))
                if self.sees_trees =>
            {
                let vertices = self.known[by].clone();
                let extras = self.record(lines, 2..width, true);
                Some(format!("tree on 1..{vertices}   {extras}"))
            }
            _ => None,
        }
    }

    fn kinds(&mut self, lines: &Seen<Vec<&str>>) {
        self.line(1, "one of:");
        let mut kinds: BTreeMap<&str, Seen<Vec<&str>>> = BTreeMap::new();
        for line in lines {
            kinds.entry(line.0[0]).or_default().push(line.clone());
        }
        for (word, lines) in kinds {
            let taken = self.taken.clone();
            let fields = self.record(&lines, 1..lines[0].0.len(), true);
            self.line(2, &format!("\"{word}\"   {fields}"));
            self.taken = taken;
        }
    }

    fn record(
        &mut self,
        lines: &Seen<Vec<&str>>,
        columns: std::ops::Range<usize>,
        is_repeated: bool,
    ) -> String {
        let (mut fields, mut names) = (Vec::new(), Vec::new());
        for tokens in columns.map(|index| column(lines, index)) {
            let value = self.value(&tokens, is_repeated);
            let name = self.name(match (value.starts_with("string"), is_repeated) {
                (true, _) => "stp",
                (false, true) => "xyzw",
                (false, false) => "nmkq",
            });
            fields.push(format!("{name}: {value}"));
            names.push(name);
        }
        if !is_repeated {
            self.known.extend(names);
        }
        fields.join("   ")
    }

    /// `may_point` allows an earlier number for the upper bound, as for the ends of an edge.
    fn value(&self, tokens: &Seen<&str>, may_point: bool) -> String {
        if let Some(length) = self.stated_length(tokens) {
            return format!("string [{length}] of {}", alphabet(tokens));
        }
        if !is_numeric(tokens) {
            let longest = tokens.iter().map(|(token, _)| token.len() as u64).max();
            let longest = roomy(longest.unwrap_or(0));
            return format!("string [1..{longest}] of {}", alphabet(tokens));
        }
        let numerals = || tokens.iter().filter_map(|(token, _)| Numeral::parse(token));
        let places = numerals().map(|numeral| numeral.places).max().unwrap_or(0);
        let units = |n: Numeral| n.value.unsigned_abs().div_ceil(10_u64.pow(n.places.into()));
        let high = roomy(numerals().map(units).max().unwrap_or(0));
        let points = |by: &usize| {
            let is_inside = |(token, known): &(&str, KnownNumbers)| {
                whole(token).is_some_and(|value| value >= 1 && Some(value) <= known[*by])
            };
            may_point && tokens.len() >= EVIDENCE && tokens.iter().all(is_inside)
        };
        match (numerals().map(|numeral| numeral.value).min(), places) {
            (Some(..0), 0) => format!("-{high}..{high}"),
            (Some(..0), _) => format!("-{high}..{high}.{:0<1$}", "", places.into()),
            (_, 1..) => format!("0..{high}.{:0<1$}", "", places.into()),
            (Some(0), _) => format!("0..{high}"),
            _ => match (0..self.known.len().min(1)).find(points) {
                Some(by) => format!("1..{}", self.known[by]),
                None => format!("1..{high}"),
            },
        }
    }

    /// The known number that is the length of each of these strings.
    fn stated_length(&self, tokens: &Seen<&str>) -> Option<String> {
        let is_long = |(token, _): &(&str, KnownNumbers)| token.len() >= EVIDENCE;
        let states = |&by: &usize| {
            let mut tokens = tokens.iter();
            tokens.all(|(token, known)| known[by] == Some(token.len() as i64))
        };
        let is_text = !is_numeric(tokens) || tokens.iter().any(is_long);
        let by = (0..self.known.len())
            .rev()
            .find(states)
            .filter(|_| is_text)?;
        Some(self.known[by].clone())
    }

    fn count(&self, count: InferredCount) -> String {
        match count {
            InferredCount::Fixed(count) => count.to_string(),
            InferredCount::Stated { by, factor, less } => match (factor, less, &self.known[by]) {
                (1, 0, name) => name.clone(),
                (1, _, name) => format!("{name}{:+}", -less),
                (_, _, name) => format!("{factor}*{name}"),
            },
        }
    }

    /// The first of the letters that is free, or else the first with a number.
    fn name(&mut self, letters: &str) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let mut names = letters.chars().map(String::from).chain(numbered);
        names
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }

    fn line(&mut self, depth: usize, line: &str) {
        let mark = if line.ends_with(':') {
            ""
        } else {
            "   # a guess"
        };
        let indent = INDENT.repeat(self.depth + depth);
        self.text += &format!("{indent}{}{mark}\n", line.trim_end());
    }
}

fn column<'a>(lines: &Seen<Vec<&'a str>>, index: usize) -> Seen<&'a str> {
    let tokens = lines
        .iter()
        .map(|(line, known)| (line[index], known.clone()));
    tokens.collect()
}

/// The tokens of all the lines, from a column on.
fn tail<'a>(lines: &Seen<Vec<&'a str>>, first: usize) -> Seen<&'a str> {
    let mut tokens = Vec::new();
    for (line, known) in lines {
        tokens.extend(line[first..].iter().map(|&token| (token, known.clone())));
    }
    tokens
}

fn is_numeric(tokens: &Seen<&str>) -> bool {
    tokens
        .iter()
        .all(|(token, _)| Numeral::parse(token).is_some())
}

/// A round bound with room above the samples' largest.
fn roomy(largest: u64) -> String {
    match largest
        .saturating_sub(1)
        .checked_ilog10()
        .map_or(0, |log| log + 1)
    {
        ..=2 => "100".to_owned(),
        3 => "1000".to_owned(),
        exponent @ ..=18 => format!("1e{exponent}"),
        _ => "(2^63-1)".to_owned(),
    }
}

/// The characters that occur. Where many of a class do, or few were seen, the whole class.
fn alphabet(tokens: &Seen<&str>) -> String {
    let all = || tokens.iter().flat_map(|(token, _)| token.chars());
    let mut used: BTreeSet<char> = all().collect();
    let is_exact = used.len() <= 4 && all().count() >= EVIDENCE * used.len();
    let mut spelling = String::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if !is_exact && used.iter().any(|letter| class.contains(letter)) {
            used.retain(|letter| !class.contains(letter));
            spelling.extend([*class.start(), '-', *class.end()]);
        }
    }
    let dash = used.take(&'-');
    spelling.extend(used.iter().copied().chain(dash));
    match used.contains(&'"') {
        true => format!("'{spelling}'"),
        false => format!("\"{spelling}\""),
    }
}
