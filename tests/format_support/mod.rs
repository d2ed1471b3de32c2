//! Drives both shrinkers against a bug that is a plain function of the input.
#![allow(dead_code, reason = "each test crate uses a part")]

use judge::custom::format::Format;
use judge::custom::{reduce, size};
use judge::probe::{Observation, Probe, Stop};
use judge::random;
use judge::shrink::Search;
use judge::verdict::Verdict;

pub const BUDGET: usize = 1_990;

/// Whether an input shows the failure.
pub type Bug<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Format,
    /// The format only says yes or no, as a strict validator program would.
    Validator,
}

pub const BOTH_WAYS: [Way; 2] = [Way::Format, Way::Validator];

#[derive(Debug)]
pub struct Shrunk {
    pub input: String,
    pub runs: usize,
    pub validations: usize,
    pub ending: Result<(), Stop>,
}

pub fn parse(text: &str) -> Format {
    Format::parse(text).unwrap_or_else(|flaw| panic!("{flaw}\nin:\n{text}"))
}

pub fn generate(format: &Format, seed: u64, level: u32) -> String {
    let mut random = random::stream("test", seed, level.into());
    format.generate(&mut random, level).unwrap()
}

/// Failing inputs of one level, among those of its first few thousand seeds.
pub fn failures<'a>(format: &'a Format, level: u32, bug: Bug<'a>) -> impl Iterator<Item = String> {
    let inputs = (0..3_000).map(move |seed| generate(format, seed, level));
    inputs.filter(move |input| bug(input))
}

/// Panics if the candidate is given anything but a valid input in canonical layout.
pub fn shrink(way: Way, format: &Format, failing: &str, bug: Bug<'_>) -> Shrunk {
    assert!(bug(failing), "the input must fail to begin with");
    let mut candidate = Candidate {
        format,
        bug,
        runs: 0,
    };
    let mut search = Search::new(&mut candidate, failing.to_owned(), size::of(failing));
    let mut validations = 0;
    let ending = match way {
        Way::Format => format.shrink(&mut search),
        Way::Validator => reduce::shrink(&mut search, &mut |input| {
            validations += 1;
            Ok(format.read(input).is_ok_and(|canonical| canonical == input))
        }),
    };
    Shrunk {
        input: search.best().to_owned(),
        runs: candidate.runs,
        validations,
        ending,
    }
}

pub fn numbers(input: &str) -> Vec<i64> {
    let tokens = input.split_ascii_whitespace();
    tokens.filter_map(|token| token.parse().ok()).collect()
}

/// The numbers of each line.
pub fn rows(input: &str) -> Vec<Vec<i64>> {
    input.lines().map(numbers).collect()
}

/// The input of a length and an array.
pub fn array_input(elements: impl IntoIterator<Item = i64>) -> String {
    let elements: Vec<String> = elements
        .into_iter()
        .map(|value| value.to_string())
        .collect();
    format!("{}\n{}\n", elements.len(), elements.join(" "))
}

struct Candidate<'a> {
    format: &'a Format,
    bug: Bug<'a>,
    runs: usize,
}

impl Probe for Candidate<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        if self.runs == BUDGET {
            return Err(Stop::Budget);
        }
        self.runs += 1;
        assert_eq!(self.format.read(input).as_deref(), Ok(input));
        let same_failure = (self.bug)(input);
        Ok(Observation {
            verdict: if same_failure {
                Verdict::WrongAnswer
            } else {
                Verdict::Accepted
            },
            output: String::new(),
            same_failure,
        })
    }

    fn runs_left(&self) -> usize {
        BUDGET - self.runs
    }

    fn timeouts_left(&self) -> usize {
        BUDGET
    }
}
