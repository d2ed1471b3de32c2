//! What a program did on one input, line by line.

use std::ops::RangeInclusive;

use super::Verdict;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trace {
    pub steps: Vec<TraceStep>,
    /// The program was stopped at the limit on steps.
    pub is_cut_off: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceStep {
    pub line: u32,
    /// The call of a function that it belongs to. Calls are numbered as they start.
    pub call: u32,
    /// The line goes on after a call that it made.
    pub is_resumed: bool,
    /// The variables that it names, as it leaves them.
    pub bindings: Vec<Binding>,
    pub printed: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binding {
    pub name: String,
    pub is_global: bool,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Plain(String),
    Character(i32),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Map(Vec<(Value, Value)>),
    Fields(Vec<(Value, Value)>),
}

impl Value {
    /// Whether none of it was cut off, or could not be shown.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Plain(text) => text != "?" && !text.ends_with("..."),
            Self::Character(_) => true,
            Self::List(items) | Self::Tuple(items) => items.iter().all(Self::is_whole),
            Self::Map(pairs) | Self::Fields(pairs) => pairs
                .iter()
                .all(|(key, value)| key.is_whole() && value.is_whole()),
        }
    }
}

/// A trace, with all that a report says beside it.
#[derive(Debug, Clone, PartialEq)]
pub struct TracedRun {
    pub path: String,
    pub source: String,
    pub input: String,
    pub expected: Option<String>,
    /// Of the ordinary build, as is `stderr`.
    pub verdict: Verdict,
    pub cause: Option<super::note::Note>,
    pub stderr: String,
    pub trace: Trace,
    /// The lines of each loop, from its head.
    pub loops: Vec<RangeInclusive<u32>>,
    /// The compiler refused the build that shows values.
    pub lacks_values: bool,
    /// The step that prints the first wrong token, with that token and the right one.
    pub first_wrong: Option<(usize, [Option<String>; 2])>,
    /// The last step in common with the run on the passing neighbour, how that input differs, and
    /// the line to which that run goes next.
    pub parting: Option<(usize, super::note::Note, Option<u32>)>,
}
