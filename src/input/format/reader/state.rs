//! The reader's position in an input, and the canonical text that it has written so far.

use std::ops::Range;
use std::rc::Rc;

use crate::base::budget;
use crate::input::format::ids::FieldId;
use crate::input::format::recorder::OutlineRecorder;
use crate::input::format::syntax::FormatSyntax;
use crate::input::format::values::Bindings;
use crate::input::fuel::Fuel;
use crate::input::numeral::Numeral;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReadPurpose {
    Validate,
    /// Repairs a draft in canonical layout. Numbers are moved into their bounds and into order,
    /// brackets are balanced, a stated total is corrected, and whatever a lowered count no longer
    /// covers is dropped.
    Mend,
    /// Validates, and also records the input's structure.
    Outline,
}

/// The error is a cause. Its place is [`InputReader::blame`].
pub type ReadResult<T = ()> = Result<T, String>;

pub struct InputReader<'a> {
    pub text: &'a str,
    pub position: usize,
    /// Where the latest token starts.
    pub blame: usize,
    pub canonical: String,
    pub values: Bindings,
    pub largest: Vec<Option<i64>>,
    pub empties: usize,
    pub mending: bool,
    /// By field: where its latest number was written.
    pub spans: Vec<Option<Range<usize>>>,
    /// Numbers that mending has yet to replace.
    pub corrections: Vec<(Range<usize>, i64)>,
    /// The format has an `until` line. Mending may turn a repetition into that line, so the result
    /// must be read again.
    pub has_terminator: bool,
    /// How many more values mending may try in place of those that repeat.
    pub replacements: usize,
    pub recorder: Option<OutlineRecorder>,
}

impl<'a> InputReader<'a> {
    pub fn new(syntax: &FormatSyntax, text: &'a str, purpose: ReadPurpose) -> Self {
        let work = text
            .len()
            .saturating_mul(budget::input::READING_WORK_PER_BYTE);
        let fuel = Fuel::new(work.saturating_add(budget::input::GENERATION_WORK));
        Self {
            text,
            position: 0,
            blame: 0,
            canonical: String::with_capacity(text.len() + 1),
            values: Bindings::new(syntax, Rc::new(fuel)),
            largest: vec![None; syntax.fields],
            empties: 0,
            mending: purpose == ReadPurpose::Mend,
            spans: vec![None; syntax.fields],
            corrections: Vec::new(),
            has_terminator: false,
            replacements: budget::input::MENDING_REPLACEMENTS,
            recorder: (purpose == ReadPurpose::Outline).then(|| OutlineRecorder::new(syntax)),
        }
    }

    /// The next token. Mending looks no further than the line, to stay in step with the draft.
    pub fn token(&mut self) -> Option<&'a str> {
        let rest = &self.text[self.position..];
        let rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() && !(self.mending && c == '\n'));
        // Nearly every token is ASCII, and bytes are quicker to scan than characters.
        let plain = rest.bytes().take_while(u8::is_ascii_graphic).count();
        let length = rest[plain..]
            .find(char::is_whitespace)
            .map_or(rest.len(), |more| plain + more);
        if length == 0 {
            self.blame = self.position;
            return None;
        }
        self.blame = self.text.len() - rest.len();
        self.position = self.blame + length;
        Some(&rest[..length])
    }

    pub fn set(&mut self, field: FieldId, value: i64) {
        self.values.fields[field] = value;
        self.largest[field] = self.largest[field].max(Some(value));
    }

    pub fn count_empty(&mut self) -> ReadResult {
        self.empties += 1;
        if self.empties > budget::input::EMPTY_LINES {
            return Err(format!(
                "over {} lines and repetitions hold no value",
                budget::input::EMPTY_LINES
            ));
        }
        Ok(())
    }

    pub fn end_line(&mut self) -> ReadResult {
        if self.canonical.ends_with('\n') {
            self.count_empty()?;
        }
        self.canonical.push('\n');
        if self.mending {
            let rest = &self.text[self.position..];
            self.position += rest.find('\n').map_or(rest.len(), |newline| newline + 1);
        }
        Ok(())
    }

    pub fn write(&mut self, token: &str) -> Range<usize> {
        let start = start_token(&mut self.canonical);
        self.canonical.push_str(token);
        start..self.canonical.len()
    }

    pub fn write_number(&mut self, number: Numeral) -> Range<usize> {
        let start = start_token(&mut self.canonical);
        number.write(&mut self.canonical);
        let span = start..self.canonical.len();
        self.record(|recorder, _| recorder.number(span.clone(), number));
        span
    }

    pub fn record(&mut self, note: impl FnOnce(&mut OutlineRecorder, &Bindings)) {
        if let Some(recorder) = &mut self.recorder {
            note(recorder, &self.values);
        }
    }
}

/// Sets a token apart from an earlier one on its line, and returns where it will start.
pub fn start_token(text: &mut String) -> usize {
    if text.as_bytes().last().is_some_and(|&last| last != b'\n') {
        text.push(' ');
    }
    text.len()
}
