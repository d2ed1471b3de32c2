//! Which input is each case of a run: tiny ones first, then the extremes, then a mix.
//!
//! A case depends on its seed, its index and what the oracle says, but never on which cases were
//! asked for before it, or by which thread.

mod ascent;
mod frontier;
mod oracle;
mod source;

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use self::ascent::Ascent;
use self::frontier::{CasesAtBounds, Frontier, SMALL};
pub use self::oracle::{DrawError, Drawn, Oracle, Patience};
use self::source::{InputSource, Recipe};
use super::chance::{below, one_in, pick};
use super::format::{Extreme, Format, Levels};
use crate::base::budget::input::COSTLY_EXTREMES;
use crate::base::error::Flaw;
use crate::base::random::{self, Random};

const CASES_PER_LEVEL: u64 = 8;
/// The first cases go through this many levels. Levels 0 and 1 are drawn without measuring the
/// reference.
const FIRST_LEVELS: u64 = 5;
const TINY_CASES: u64 = FIRST_LEVELS * CASES_PER_LEVEL;
const EXTREMES: u64 = Extreme::ALL.len() as u64;
/// The extremes at the bounds, and at the largest sizes that the reference answers.
pub const LARGE_CASES: Range<u64> = TINY_CASES + EXTREMES..TINY_CASES + 3 * EXTREMES;
/// After the extremes, one case in so many may be as large as the reference allows.
const LARGE_RARITY: usize = 50;
/// Fewer spread cases have none to spare for the largest values.
const FEWEST_WITH_TOP: u64 = 5;

pub struct Schedule {
    /// Why even the smallest input cannot be drawn. Later threads need not find that out again.
    flaw: OnceLock<Flaw>,
    format: Format,
    /// Each is measured by one thread, on fixed inputs, when a case first needs it.
    startup: Mutex<Option<Duration>>,
    near: Mutex<Option<Frontier>>,
    far: Mutex<Option<Frontier>>,
    ascent: Mutex<Option<Ascent>>,
    bounds: Mutex<Option<CasesAtBounds>>,
}

impl Schedule {
    pub fn new(format: Format) -> Self {
        Self {
            flaw: OnceLock::new(),
            format,
            startup: Mutex::default(),
            near: Mutex::default(),
            far: Mutex::default(),
            ascent: Mutex::default(),
            bounds: Mutex::default(),
        }
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    pub fn draw(&self, seed: u64, index: u64, oracle: &dyn Oracle) -> Result<Drawn, DrawError> {
        let (source, plan) = (self.source(oracle)?, self.format.plan());
        let random = &mut random::stream("schedule", seed, index);
        let Some(later) = index.checked_sub(TINY_CASES) else {
            let level = (index / CASES_PER_LEVEL) as u32;
            let mut levels = plan.levels(level, level);
            if level > 1 {
                levels = self.near(source)?.limit(&levels, 0);
            }
            return source.answered(random, Recipe::plain(levels));
        };
        let rank = (later % EXTREMES) as usize;
        let extreme = |levels| Recipe::extreme(levels, Extreme::ALL[rank]);
        let recipe = match later / EXTREMES {
            0 => extreme(self.near(source)?.limit(&plan.levels(SMALL, u32::MAX), 0)),
            1 => {
                let bounds = self.bounds(source)?;
                return source.at_bounds(
                    random,
                    extreme(bounds.levels(plan, rank)),
                    rank < bounds.answered,
                );
            }
            2 => {
                // Where the reference answers at the bounds, these need not be large again.
                let (is_covered, far) = (rank < self.bounds(source)?.answered, self.far(source)?);
                let sizes = if is_covered { far.moderate } else { u32::MAX };
                let recipe = extreme(far.limit(&plan.levels(sizes, u32::MAX), rank));
                let climbed = match rank {
                    _ if is_covered => None,
                    0 => self.ascent(source)?.input,
                    1..COSTLY_EXTREMES => {
                        Ascent::climb(source, random, recipe.clone(), rank)?.input
                    }
                    _ => None,
                };
                if let Some(input) = climbed {
                    return Ok(Drawn {
                        input,
                        answerable: true,
                    });
                }
                recipe
            }
            _ => self.any(random, &self.far(source)?),
        };
        source.answered(random, recipe)
    }

    /// An extreme near the bounds once more, at the bounds, if those are over `factor` times as far.
    pub fn in_full(
        &self,
        seed: u64,
        index: u64,
        factor: f64,
        oracle: &dyn Oracle,
    ) -> Result<Option<Drawn>, DrawError> {
        let (source, plan) = (self.source(oracle)?, self.format.plan());
        let Some(rank) = index
            .checked_sub(LARGE_CASES.start)
            .filter(|&rank| rank < EXTREMES)
        else {
            return Ok(None);
        };
        let levels = self.bounds(source)?.levels(plan, rank as usize);
        let is_far = |&size: &usize| {
            let bound = plan
                .cap(size, plan.tops[size])
                .min(plan.profiles[size].range.reach());
            bound as f64 > plan.cap(size, levels[size]) as f64 * factor.max(1.0)
        };
        let recipe = Recipe::extreme(plan.tops.clone(), Extreme::ALL[rank as usize]);
        let draw = || source.at_bounds(&mut random::stream("schedule", seed, index), recipe, false);
        plan.sizes.iter().any(is_far).then(draw).transpose()
    }

    /// Case `index` of `count` that go from tiny to the bounds, or as far as the reference can.
    pub fn spread(
        &self,
        seed: u64,
        index: u64,
        count: u64,
        oracle: &dyn Oracle,
    ) -> Result<Drawn, DrawError> {
        let (source, plan) = (self.source(oracle)?.patient(), self.format.plan());
        let random = &mut random::stream("spread", seed, index);
        let far = match self.bounds(source)?.answered {
            0 => self.ascent(source)?.levels,
            _ => plan.tops.clone(),
        };
        let steps = u128::from(count.saturating_sub(1).max(1));
        let part = |&top: &u32| (u128::from(top) * u128::from(index).min(steps) / steps) as u32;
        let levels: Levels = far.iter().map(part).collect();
        let recipe = match count.saturating_sub(index + 1) {
            _ if index == 0 => Recipe::plain(levels),
            0 => Recipe::extreme(levels, Extreme::ALL[0]),
            // The last case has random values, so the one before it has the largest.
            1 if count >= FEWEST_WITH_TOP => Recipe::extreme(far, Extreme::ALL[1]),
            _ if index % 4 == 3 => Recipe::extreme(levels, Extreme::any(random)),
            _ => Recipe::plain(levels),
        };
        source.answered(random, recipe)
    }

    /// Whether the cases so far have shown that the reference cannot keep up with the bounds.
    pub fn stopped_short(&self) -> bool {
        let unanswered = |bounds: CasesAtBounds| bounds.answered == 0;
        self.far
            .lock()
            .as_ref()
            .or(self.near.lock().as_ref())
            .is_some_and(|it| !it.is_complete)
            && self.bounds.lock().is_none_or(unanswered)
    }

    /// Mostly small, since those are cheap and find most faults.
    fn any(&self, random: &mut Random, far: &Frontier) -> Recipe {
        let plan = self.format.plan();
        let sizes = if one_in(random, LARGE_RARITY) {
            below(random, plan.top_level as usize + 1)
        } else {
            let ceiling = 1 + below(random, far.moderate as usize + 1);
            below(random, ceiling + 1).min(far.moderate as usize)
        } as u32;
        let values = *pick(random, &[0, 1, 1, 2, sizes, sizes, u32::MAX, u32::MAX]).unwrap_or(&0);
        let mut levels = plan.levels(sizes, values);
        // One field is often far from the rest: few items and a huge capacity, or the reverse.
        if one_in(random, 3) {
            for field in plan.values() {
                levels[field] = below(random, plan.tops[field] as usize + 1) as u32;
            }
        }
        let corner = if one_in(random, 2) {
            0
        } else {
            below(random, 60)
        };
        Recipe {
            levels: far.limit(&levels, corner),
            extreme: one_in(random, 6).then(|| Extreme::any(random)),
            is_mutated: one_in(random, 2),
        }
    }

    fn source<'a>(&'a self, oracle: &'a dyn Oracle) -> Result<InputSource<'a>, DrawError> {
        let source = InputSource {
            format: &self.format,
            oracle,
            startup: Duration::ZERO,
            patience: Patience::Scant,
        };
        let startup = once(&self.startup, || {
            if let Some(flaw) = self.flaw.get() {
                return Err(DrawError::Format(flaw.clone()));
            }
            frontier::startup(source).inspect_err(|error| {
                if let DrawError::Format(flaw) = error {
                    self.flaw.get_or_init(|| flaw.clone());
                }
            })
        })?;
        Ok(InputSource { startup, ..source })
    }

    fn near(&self, source: InputSource<'_>) -> Result<Frontier, DrawError> {
        once(&self.near, || Frontier::near(source))
    }

    fn far(&self, source: InputSource<'_>) -> Result<Frontier, DrawError> {
        once(&self.far, || self.near(source)?.extended(source))
    }

    fn ascent(&self, source: InputSource<'_>) -> Result<Ascent, DrawError> {
        once(&self.ascent, || {
            let levels = self.far(source)?.limit(&self.format.plan().tops, 0);
            let random = &mut random::stream("probe", 0, 0);
            Ascent::climb(source, random, Recipe::extreme(levels, Extreme::ALL[0]), 0)
        })
    }

    fn bounds(&self, source: InputSource<'_>) -> Result<CasesAtBounds, DrawError> {
        once(&self.bounds, || {
            CasesAtBounds::measure(source, &self.ascent(source)?)
        })
    }
}

fn once<T: Clone>(
    cell: &Mutex<Option<T>>,
    make: impl FnOnce() -> Result<T, DrawError>,
) -> Result<T, DrawError> {
    let mut cell = cell.lock();
    match &*cell {
        Some(known) => Ok(known.clone()),
        None => Ok(cell.insert(make()?).clone()),
    }
}
