//! Measures how far each size and value can grow while the reference keeps up.
//!
//! A brute force may be exponential in one size, or loop up to one value, and be indifferent to
//! the rest. So the frontier is not one level but several corners, at each of which some fields
//! are as large as they can be.

use std::time::Duration;

use super::ascent::Ascent;
use super::oracle::DrawError;
use super::source::{InputSource, Recipe};
use crate::base::budget;
use crate::base::budget::input::{
    ALWAYS_AT_BOUNDS, BYTES_AT_BOUNDS, BYTES_NEAR_BOUNDS, HALVINGS_NEAR_BOUNDS,
};
use crate::base::random;
use crate::input::format::{Extreme, LevelPlan, Levels};

/// The level of sizes while values are tried.
const TINY: u32 = 2;
/// The level of sizes up to which the first cases need the frontier.
pub const SMALL: u32 = 8;

/// Inputs up to this many bytes cost next to nothing to make, pass and compare.
const MODERATE_BYTES: usize = 8 << 10;

#[derive(Debug, Clone)]
pub struct Frontier {
    /// The first has sizes and values grown together. The others each favour some.
    corners: Vec<Levels>,
    /// The reference has kept up with everything that was tried.
    pub is_complete: bool,
    /// The highest level of sizes at which inputs are still of moderate length.
    pub moderate: u32,
    /// The sizes of the first corner can grow no further.
    has_stopped: bool,
    /// What the reference may take: it needs some time on any input, just to start.
    allowance: Duration,
}

impl Frontier {
    /// The frontier among small sizes.
    pub fn near(source: InputSource<'_>) -> Result<Self, DrawError> {
        let plan = source.format.plan();
        let mut frontier = Self {
            corners: vec![plan.levels(0, 0)],
            is_complete: true,
            moderate: 0,
            has_stopped: false,
            allowance: budget::input::REFERENCE_TIME_PER_CASE + source.startup * 2,
        };
        frontier.grow_values(source)?;
        frontier.grow_sizes(source, SMALL)?;
        Ok(frontier)
    }

    /// The whole frontier, from the near one.
    pub fn extended(mut self, source: InputSource<'_>) -> Result<Self, DrawError> {
        let plan = source.format.plan();
        self.grow_sizes(source, u32::MAX)?;
        if !self.has_stopped {
            return Ok(self);
        }
        // The time may be a product of a size and a value, or of two sizes.
        let mut starts = Vec::new();
        let mut small_values = self.corners[0].clone();
        for field in plan.values().filter(|&f| plan.profiles[f].has_own_bound) {
            small_values[field] = small_values[field].min(1);
        }
        if small_values != self.corners[0] {
            starts.push((small_values, plan.sizes.clone()));
        }
        for &size in plan.sizes.iter().filter(|_| plan.sizes.len() > 1) {
            let mut levels = self.corners[0].clone();
            for &other in plan.sizes.iter().filter(|&&other| other != size) {
                levels[other] = levels[other].min(TINY);
            }
            starts.push((levels, vec![size]));
        }
        for (mut levels, sizes) in starts {
            self.climb(source, &mut levels, &sizes)?;
            // A gain of one level could be noise in the reference's time.
            let gains = |&size: &usize| levels[size] > self.corners[0][size] + 1;
            if sizes.iter().any(gains) {
                self.corners.push(levels);
            }
        }
        Ok(self)
    }

    /// Lowers levels to those of a corner. Every other choice is the first corner.
    pub fn limit(&self, wanted: &[u32], choice: usize) -> Levels {
        let corner = match self.corners.len() - 1 {
            others if others > 0 && choice % 2 == 1 => 1 + choice / 2 % others,
            _ => 0,
        };
        let pairs = wanted.iter().zip(&self.corners[corner]);
        pairs.map(|(&wanted, &most)| wanted.min(most)).collect()
    }

    fn grow_values(&mut self, source: InputSource<'_>) -> Result<(), DrawError> {
        let plan = source.format.plan();
        if probe(source, &plan.levels(TINY, u32::MAX), self.allowance)?.is_some() {
            self.corners[0] = plan.levels(TINY, u32::MAX);
            return Ok(());
        }
        self.is_complete = false;
        if probe(source, &plan.levels(TINY, 0), self.allowance)?.is_some() {
            self.corners[0] = plan.levels(TINY, 0);
        }
        let mut costly = Vec::new();
        for field in plan.values() {
            let mut levels = self.corners[0].clone();
            if self.climb(source, &mut levels, &[field])? {
                self.corners[0] = levels;
            } else {
                costly.push((field, levels[field]));
            }
        }
        for &(field, level) in &costly {
            let mut corner = self.corners[0].clone();
            corner[field] = level;
            self.corners.push(corner);
        }
        // In the first corner, each costly value gets only a share of its level, which leaves time
        // for the sizes to grow.
        for &(field, level) in &costly {
            self.corners[0][field] = level.div_ceil(costly.len() as u32 + 1);
        }
        Ok(())
    }

    fn grow_sizes(&mut self, source: InputSource<'_>, ceiling: u32) -> Result<(), DrawError> {
        let plan = source.format.plan();
        let level_of = |levels: &Levels| plan.sizes.iter().map(|&size| levels[size]).max();
        let top = level_of(&plan.tops).unwrap_or(0).min(ceiling);
        let mut level = level_of(&self.corners[0]).unwrap_or(0);
        self.moderate = self.moderate.max(level.min(TINY));
        let mut last = Duration::ZERO;
        while level < top && !self.has_stopped {
            level += 1;
            let mut levels = self.corners[0].clone();
            for &size in &plan.sizes {
                levels[size] = level.min(plan.tops[size]);
            }
            match probe(source, &levels, self.allowance)? {
                Some(cost) => {
                    self.corners[0] = levels;
                    if level <= SMALL || cost.bytes <= MODERATE_BYTES {
                        self.moderate = level.min(self.moderate + 1);
                    }
                    // The next level would pass the allowance, and finding that out is the dearest probe.
                    if level < top
                        && cost.time > self.allowance / 2 + source.startup
                        && cost.time > last * 3 / 2
                    {
                        (self.has_stopped, self.is_complete) = (true, false);
                    }
                    last = cost.time;
                }
                None => (self.has_stopped, self.is_complete) = (true, false),
            }
        }
        Ok(())
    }

    /// Raises some fields together, a level at a time. Tells whether they got all the way.
    fn climb(
        &self,
        source: InputSource<'_>,
        levels: &mut Levels,
        fields: &[usize],
    ) -> Result<bool, DrawError> {
        let tops = &source.format.plan().tops;
        loop {
            let mut next = levels.clone();
            for &field in fields {
                next[field] = tops[field].min(next[field] + 1);
            }
            if next == *levels {
                return Ok(true);
            }
            if probe(source, &next, self.allowance)?.is_none() {
                return Ok(false);
            }
            *levels = next;
        }
    }
}

/// What the reference takes on the smallest inputs.
pub fn startup(source: InputSource<'_>) -> Result<Duration, DrawError> {
    let smallest = source.format.plan().levels(0, 0);
    let cost = probe(source, &smallest, Duration::MAX)?;
    Ok(cost.unwrap_or_default().time)
}

/// The extremes at the format's bounds, or near them where that would make too much input.
#[derive(Debug, Clone, Copy)]
pub struct CasesAtBounds {
    /// How often the later ones have their sizes halved.
    halvings: u32,
    /// How many of them, from the first, the reference is asked to answer.
    pub answered: usize,
}

impl CasesAtBounds {
    /// A reference that is too slow for every case may still be worth asking about these few.
    pub fn measure(source: InputSource<'_>, ascent: &Ascent) -> Result<Self, DrawError> {
        let plan = source.format.plan();
        let affordable = |cost: Cost| {
            let in_time =
                budget::input::REFERENCE_TIME_AT_BOUNDS.as_millis() / cost.time.as_millis().max(1);
            (in_time as usize).min(ALWAYS_AT_BOUNDS.max(BYTES_AT_BOUNDS / cost.bytes.max(1)))
        };
        let answered = if ascent.time_at_bounds > budget::input::HOPELESS_TIME {
            0
        } else {
            probe(source.patient(), &plan.tops, Duration::MAX)?.map_or(0, affordable)
        };
        let mut cases = Self {
            halvings: HALVINGS_NEAR_BOUNDS,
            answered: Extreme::ALL.len().min(answered),
        };
        // From the shortest up, since a sample that is too long takes the longest to make.
        let room = BYTES_NEAR_BOUNDS / (Extreme::ALL.len() - ALWAYS_AT_BOUNDS);
        while cases.halvings > 0 && cases.answered < Extreme::ALL.len() {
            let (random, levels) = (&mut random::stream("probe", 0, 0), cases.halved(plan));
            let sample = source
                .format
                .generate_at(random, &levels, Some(Extreme::ALL[0]));
            if sample.is_ok_and(|input| 2 * input.len() > room) {
                break;
            }
            cases.halvings -= 1;
        }
        Ok(cases)
    }

    /// Of the extreme of this rank. One that sets sizes apart may be the only one with a size at its bound.
    pub fn levels(&self, plan: &LevelPlan, rank: usize) -> Levels {
        let sets_sizes_apart = plan.sizes.len() > 1 && Extreme::ALL[rank].sets_sizes_apart();
        match rank < ALWAYS_AT_BOUNDS.max(self.answered) || sets_sizes_apart {
            true => plan.tops.clone(),
            false => self.halved(plan),
        }
    }

    /// A size that is small at its bound stays there.
    fn halved(&self, plan: &LevelPlan) -> Levels {
        let mut levels = plan.tops.clone();
        let largest = plan
            .sizes
            .iter()
            .map(|&size| levels[size])
            .max()
            .unwrap_or(0);
        let ceiling = largest.saturating_sub(self.halvings).max(SMALL);
        plan.sizes
            .iter()
            .for_each(|&size| levels[size] = levels[size].min(ceiling));
        levels
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Cost {
    time: Duration,
    bytes: usize,
}

/// The reference's larger cost on two extreme inputs, or `None` if either exceeds the allowance.
/// They are the same for every seed, so their answers can be kept from run to run.
fn probe(
    source: InputSource<'_>,
    levels: &Levels,
    allowance: Duration,
) -> Result<Option<Cost>, DrawError> {
    let mut cost = Cost::default();
    for (rank, &extreme) in (0..).zip(&Extreme::ALL[..2]) {
        let recipe = Recipe::extreme(levels.clone(), extreme);
        let random = &mut random::stream("probe", 0, rank);
        let Some(input) = source.faithful(random, &recipe)? else {
            continue;
        };
        let Some(time) = source.time(&input, &recipe)?.filter(|&t| t <= allowance) else {
            return Ok(None);
        };
        cost.time = cost.time.max(time);
        cost.bytes = cost.bytes.max(input.len());
    }
    Ok(Some(cost))
}
