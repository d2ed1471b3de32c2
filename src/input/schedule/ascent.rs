//! Takes one extreme beyond the frontier, for as long as the reference's time can be foreseen to fit.
//!
//! Each step costs some times the one before, so the whole climb costs little more than its last
//! input, which is the case.

use std::time::Duration;

use super::oracle::DrawError;
use super::source::{InputSource, Recipe};
use crate::base::budget::input::REFERENCE_TIME_PER_EXTREME;
use crate::base::random::Random;
use crate::input::format::Levels;

/// A level doubles a size, and makes a value ten times as large.
const LEAST_GROWTH: f64 = 2.0;
const USUAL_GROWTH: f64 = 10.0;

/// Shorter times are too inexact to show any faster growth than that.
const NOISY_TIME: Duration = Duration::from_millis(4);
const LEAST_TIME: Duration = Duration::from_millis(1);

#[derive(Debug, Clone)]
pub struct Ascent {
    pub levels: Levels,
    /// The reference has answered it. None if it answered nothing beyond the start.
    pub input: Option<String>,
    /// What the reference would take at the format's bounds, if its time went on growing as it has.
    pub time_at_bounds: Duration,
}

impl Ascent {
    /// For an extreme of even `rank` the sizes rise to their bounds first, and else the values.
    pub fn climb(
        source: InputSource<'_>,
        random: &mut Random,
        start: Recipe,
        rank: usize,
    ) -> Result<Self, DrawError> {
        let plan = source.format.plan();
        let gap = |levels: &Levels, field: usize| plan.tops[field].saturating_sub(levels[field]);
        let mut ascent = Self {
            levels: start.levels.clone(),
            input: None,
            time_at_bounds: Duration::MAX,
        };
        let (mut recipe, mut last) = (start, None::<Duration>);
        while let Some(input) = source.faithful(random, &recipe)? {
            let Some(time) = source.time(&input, &recipe)? else {
                break;
            };
            let time = time.saturating_sub(source.startup).max(LEAST_TIME);
            let growth = match last {
                Some(last) if last < NOISY_TIME => time
                    .div_duration_f64(last)
                    .clamp(LEAST_GROWTH, USUAL_GROWTH),
                Some(last) => time.div_duration_f64(last).max(LEAST_GROWTH),
                None => LEAST_GROWTH,
            };
            let after = |steps: u32| {
                Duration::try_from_secs_f64(time.as_secs_f64() * growth.powi(steps as i32))
                    .unwrap_or(Duration::MAX)
            };
            let levels = recipe.levels.clone();
            let is_open = |&field: &usize| gap(&levels, field) > 0;
            let sizes: Vec<usize> = plan.sizes.iter().copied().filter(is_open).collect();
            let values: Vec<usize> = plan.values().filter(is_open).collect();
            let rising = match rank % 2 {
                0 if !sizes.is_empty() => sizes,
                _ if !values.is_empty() => values,
                _ => sizes,
            };
            let steps = rising
                .iter()
                .map(|&field| gap(&levels, field))
                .max()
                .unwrap_or(0);
            rising.iter().for_each(|&field| recipe.levels[field] += 1);
            ascent = Self {
                levels,
                input: Some(input),
                time_at_bounds: after(steps),
            };
            if steps == 0
                || after(1)
                    > REFERENCE_TIME_PER_EXTREME / (1 + rank as u32 / 2).pow(2) + source.startup
            {
                break;
            }
            last = Some(time);
        }
        Ok(ascent)
    }
}
