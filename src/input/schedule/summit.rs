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

/// A level doubles the sizes, and less time than this is mostly noise.
const LEAST_GROWTH: f64 = 2.0;
const LEAST_TIME: Duration = Duration::from_millis(1);

#[derive(Debug, Clone)]
pub struct Summit {
    pub levels: Levels,
    /// The reference has answered it. None if it answered nothing beyond the start.
    pub input: Option<String>,
    /// What the reference would take at the format's bounds, if its time went on growing as it has.
    pub time_at_bounds: Duration,
}

impl Summit {
    /// Sizes rise first, and values where the sizes are at their bounds.
    pub fn climb(
        source: InputSource<'_>,
        random: &mut Random,
        start: Recipe,
    ) -> Result<Self, DrawError> {
        let plan = source.format.plan();
        let gap = |levels: &Levels, field: usize| plan.tops[field].saturating_sub(levels[field]);
        let mut summit = Self {
            levels: start.levels.clone(),
            input: None,
            time_at_bounds: Duration::MAX,
        };
        let (mut recipe, mut last) = (start, None::<Duration>);
        while let Some(input) = source.faithful(random, &recipe)? {
            let Some(time) = source.time(&input, &recipe)? else {
                summit.time_at_bounds = Duration::MAX;
                break;
            };
            let time = time.saturating_sub(source.startup).max(LEAST_TIME);
            let growth = last
                .map_or(0.0, |last| time.div_duration_f64(last))
                .max(LEAST_GROWTH);
            let after = |steps: u32| {
                Duration::try_from_secs_f64(time.as_secs_f64() * growth.powi(steps as i32))
                    .unwrap_or(Duration::MAX)
            };
            let levels = recipe.levels.clone();
            let is_open = |&field: &usize| gap(&levels, field) > 0;
            let mut rising: Vec<usize> = plan.sizes.iter().copied().filter(is_open).collect();
            if rising.is_empty() {
                rising.extend(plan.values().filter(is_open));
            }
            let steps = rising
                .iter()
                .map(|&field| gap(&levels, field))
                .max()
                .unwrap_or(0);
            rising.iter().for_each(|&field| recipe.levels[field] += 1);
            summit = Self {
                levels,
                input: Some(input),
                time_at_bounds: after(steps),
            };
            if steps == 0 || after(1) > REFERENCE_TIME_PER_EXTREME {
                break;
            }
            last = Some(time);
        }
        Ok(summit)
    }
}
