//! Drives both shrinkers against a bug that is a plain function of the input.

use judge::base::random;
use judge::input::format::Format;
use judge::input::shrink::{Observation, Probe, Search, Stop};
use judge::input::{reduce, size};
use judge::model::Verdict;

pub const BUDGET: usize = 1_990;
const STARTS: usize = 12;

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
#[expect(dead_code, reason = "the counts are shown when an assertion fails")]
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

/// Holds both shrinkers to a `minimum`, from failing inputs of sizes up to 5, 10 and 20.
/// In the minimum, ` / ` stands for a line break.
pub fn assert_reaches(format: &str, bug: Bug<'_>, minimum: &str) {
    let format = parse(format);
    let inputs = (0..3_000).map(|seed| generate(&format, seed, [3, 6, 9][seed as usize % 3]));
    let starts: Vec<String> = inputs.filter(|input| bug(input)).take(STARTS).collect();
    assert_eq!(starts.len(), STARTS, "the generator must find the bug");
    for (start, way) in starts
        .iter()
        .flat_map(|start| BOTH_WAYS.map(|way| (start, way)))
    {
        let shrunk = shrink(way, &format, start, bug);
        let reached = shrunk.input.trim_end().replace('\n', " / ");
        assert_eq!(
            (reached.as_str(), shrunk.ending),
            (minimum, Ok(())),
            "{way:?}, from\n{start}"
        );
    }
}

/// Panics if the candidate is given anything but a valid input in canonical layout.
pub fn shrink(way: Way, format: &Format, failing: &str, bug: Bug<'_>) -> Shrunk {
    assert!(bug(failing), "the input must fail to begin with");
    let checked_bug = |input: &str| {
        assert_eq!(format.read(input).as_deref(), Ok(input));
        bug(input)
    };
    let mut candidate = Candidate::new(&checked_bug);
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

/// Bellman-Ford from vertex 1, over rows of two ends and perhaps a weight.
pub fn distances(vertices: i64, edges: &[Vec<i64>], both_ways: bool, rounds: i64) -> Vec<i64> {
    let mut distance = vec![i64::MAX; vertices as usize + 1];
    distance[1] = 0;
    for edge in (0..rounds).flat_map(|_| edges) {
        let (from, to, weight) = (
            edge[0] as usize,
            edge[1] as usize,
            *edge.get(2).unwrap_or(&1),
        );
        distance[to] = distance[to].min(distance[from].saturating_add(weight));
        if both_ways {
            distance[from] = distance[from].min(distance[to].saturating_add(weight));
        }
    }
    distance.split_off(1)
}

pub struct Candidate<'a> {
    bug: Bug<'a>,
    runs: usize,
}

impl<'a> Candidate<'a> {
    pub fn new(bug: Bug<'a>) -> Self {
        Self { bug, runs: 0 }
    }
}

impl Probe for Candidate<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        if self.runs == BUDGET {
            return Err(Stop::Budget);
        }
        self.runs += 1;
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
