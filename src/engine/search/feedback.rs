//! What the search reads from a run: things that it has not seen yet, and figures to climb on.

use std::cmp::Ordering;

use crate::language::program::Coverage;

/// Something that an input made happen. A program is 0 for the candidate and 1 for the reference.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Feature {
    /// A counter of one of the programs was passed about so often, or never.
    Hits {
        program: usize,
        counter: usize,
        scale: u32,
    },
    /// Two neighbouring counters of the candidate were passed equally often, or one more often.
    Balance {
        counter: usize,
        order: Ordering,
    },
    /// The operands of a comparison were equal.
    Equality {
        program: usize,
        place: usize,
    },
    /// The answer has about so many tokens.
    Length(u32),
    Word(String),
    /// The answer has a number of this sign, with so many bits.
    Number {
        sign: i8,
        bits: u32,
    },
}

/// The kinds of figure that the search climbs on. Each gets the same share of its work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slope {
    /// The answer, upwards or downwards, and the candidate's own variables.
    Magnitude,
    /// How near the operands of a comparison come to each other.
    Closeness,
    /// How many of the reference's comparisons come out equal, which is how far it gets with an
    /// input that must have a rigid structure.
    Agreement,
    /// The candidate's steps, and the rounds of each of its loops.
    Work,
}

impl Slope {
    pub const ALL: [Self; 4] = [
        Self::Magnitude,
        Self::Closeness,
        Self::Agreement,
        Self::Work,
    ];
}

/// How far an input has come up one slope.
pub struct Altitude {
    pub slope: Slope,
    /// Which figure of that kind. The first is the one that matters most.
    pub index: usize,
    pub value: f64,
    /// The operands whose meeting would lead higher.
    pub operands: Option<(i64, i64)>,
}

impl Altitude {
    /// Whether the candidate's run alone shows it. Its own answer may be wrong just where that is largest.
    pub fn is_the_candidates(&self) -> bool {
        match self.slope {
            Slope::Magnitude => self.index >= 2,
            Slope::Closeness => self.index % 2 == 1,
            Slope::Agreement => false,
            Slope::Work => true,
        }
    }
}

/// 0, 1, 2 and 3 stand for themselves, and larger counts go by doubling.
fn scale(count: u64) -> u32 {
    if count < 4 {
        count as u32
    } else {
        count.ilog2() + 2
    }
}

fn first_tokens(answer: &str) -> impl Iterator<Item = &str> {
    answer.split_ascii_whitespace().take(16)
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

/// `runs` are the candidate's and the reference's.
pub fn features(answer: &str, runs: [&Coverage; 2]) -> Vec<Feature> {
    let mut features = vec![Feature::Length(scale(
        answer.split_ascii_whitespace().count() as u64,
    ))];
    for (program, run) in runs.iter().enumerate() {
        let hits = run.hits.iter().enumerate();
        features.extend(hits.map(|(counter, &count)| Feature::Hits {
            program,
            counter,
            scale: scale(count),
        }));
        let equal = run
            .operands
            .iter()
            .enumerate()
            .filter(|(_, it)| it.equal > 0);
        features.extend(equal.map(|(place, _)| Feature::Equality { program, place }));
    }
    let neighbours = runs[0]
        .hits
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[1] > 1);
    features.extend(neighbours.map(|(counter, pair)| Feature::Balance {
        counter,
        order: pair[0].cmp(&pair[1]),
    }));
    features.extend(first_tokens(answer).map(|token| {
        match number(token) {
            Some(number) => Feature::Number {
                sign: number.signum() as i8,
                bits: scale(number.abs() as u64),
            },
            // Only a start, or every string of a problem that prints strings would be new.
            None => Feature::Word(
                token
                    .chars()
                    .take(1)
                    .chain(scale(token.len() as u64).to_string().chars())
                    .collect(),
            ),
        }
    }));
    features
}

pub fn heights(answer: &str, [candidate, reference]: [&Coverage; 2]) -> Vec<Altitude> {
    let mut heights = Vec::new();
    let mut add = |slope, index, value, operands: Option<(i64, i64)>| {
        heights.push(Altitude {
            slope,
            index,
            value,
            operands: operands.filter(|(left, right)| left != right),
        });
    };
    for number in first_tokens(answer).filter_map(number) {
        add(Slope::Magnitude, 0, number, None);
        if number < 0.0 {
            add(Slope::Magnitude, 1, -number, None);
        }
    }
    for (place, it) in candidate
        .operands
        .iter()
        .enumerate()
        .filter(|(_, it)| it.largest > 0)
    {
        add(Slope::Magnitude, 2 + place, it.largest as f64, None);
    }
    for (program, run) in [candidate, reference].into_iter().enumerate() {
        // Operands that have met on one input may yet meet in another way, as a sentinel and a result.
        let unmet = run
            .operands
            .iter()
            .enumerate()
            .filter(|(_, it)| it.closest.0 != it.closest.1 && it.equal == 0);
        for (place, it) in unmet {
            let distance = it.closest.0.abs_diff(it.closest.1);
            add(
                Slope::Closeness,
                1 + 2 * place + program,
                -(distance as f64),
                Some(it.closest),
            );
        }
    }
    // Among inputs that agree as often, the one whose next comparison is nearer is the higher.
    let last_unmet = reference
        .operands
        .iter()
        .rfind(|it| it.closest.0 != it.closest.1)
        .map(|it| it.closest);
    let nearness = last_unmet.map_or(0.0, |(left, right)| {
        1.0 / (1.0 + left.abs_diff(right) as f64)
    });
    let agreed: u64 = reference.operands.iter().map(|it| it.equal).sum();
    let reached = reference.hits.iter().filter(|&&hits| hits > 0).count() as u64;
    if reached > 0 {
        add(
            Slope::Agreement,
            0,
            (agreed + reached) as f64 + nearness,
            last_unmet,
        );
    }
    for (index, &hits) in [&candidate.hits.iter().sum()]
        .into_iter()
        .chain(&candidate.hits)
        .enumerate()
    {
        if hits > 1 {
            add(Slope::Work, index, hits as f64, None);
        }
    }
    heights
}
