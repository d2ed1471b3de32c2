//! How large a described input may be: tiny at first, then growing while the reference keeps up.

use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;

use crate::error::Result;
use crate::random;

/// The first cases climb the levels, this many on each.
pub const CASES_PER_LEVEL: u64 = 10;
/// A thousand cases slower than this would take minutes.
const KEEPS_UP: Duration = Duration::from_millis(200);

pub struct Growth {
    top: u32,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// The levels below this are known to be quick enough.
    admitted: u32,
    /// The reference's slowest run at level 0: what it costs on any input.
    baseline: Duration,
    /// The tokens of the input on which the reference fell behind.
    stopped_at: Option<usize>,
}

/// How the reference did on one case of the climb.
pub struct Step {
    /// None if it did not finish.
    pub time: Option<Duration>,
    pub tokens: usize,
}

impl Growth {
    pub fn new(top: u32) -> Self {
        Self {
            top,
            progress: Mutex::default(),
        }
    }

    /// The level of a case. `climb` tries the reference on the case of that index and level.
    ///
    /// Levels are admitted in order by one thread, on fixed cases, so the answer does not depend
    /// on which cases were asked for before.
    pub fn level_of(
        &self,
        seed: u64,
        index: u64,
        climb: impl Fn(u64, u32) -> Result<Step>,
    ) -> Result<u32> {
        let wanted = (index / CASES_PER_LEVEL).min(self.top.into()) as u32;
        let mut progress = self.progress.lock();
        while progress.admitted <= wanted && progress.stopped_at.is_none() {
            progress.try_next_level(&climb)?;
        }
        let reached = progress.admitted - 1;
        if index / CASES_PER_LEVEL <= reached.into() {
            return Ok(wanted);
        }
        // After the climb most cases are small, since those are cheap and find most faults.
        let fraction: f64 = random::stream("level", seed, index).random();
        Ok((fraction * fraction * f64::from(reached + 1)) as u32)
    }

    /// The size, in tokens, at which growth stopped short of the format's bounds.
    pub fn stopped_at(&self) -> Option<usize> {
        self.progress.lock().stopped_at
    }
}

impl Progress {
    fn try_next_level(&mut self, climb: impl Fn(u64, u32) -> Result<Step>) -> Result<()> {
        let level = self.admitted;
        for index in (0..CASES_PER_LEVEL).map(|turn| u64::from(level) * CASES_PER_LEVEL + turn) {
            let step = climb(index, level)?;
            if level == 0 {
                self.baseline = self.baseline.max(step.time.unwrap_or_default());
            } else if step
                .time
                .is_none_or(|time| time > KEEPS_UP + self.baseline * 2)
            {
                self.stopped_at = Some(step.tokens);
                return Ok(());
            }
        }
        self.admitted += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slow_from_level_4(_: u64, level: u32) -> Result<Step> {
        Ok(Step {
            time: (level < 4).then_some(Duration::from_millis(1)),
            tokens: 1 << level,
        })
    }

    #[test]
    fn growth_stops_below_the_level_that_is_too_slow_in_any_order_of_asking() {
        let (forward, backward) = (Growth::new(20), Growth::new(20));
        let levels: Vec<u32> = (0..300)
            .map(|index| forward.level_of(0, index, slow_from_level_4).unwrap())
            .collect();
        for index in (0..300).rev() {
            assert_eq!(
                backward.level_of(0, index, slow_from_level_4).unwrap(),
                levels[index as usize]
            );
        }
        assert_eq!(
            (levels[0], levels[39], levels.iter().max()),
            (0, 3, Some(&3))
        );
        assert_eq!(forward.stopped_at(), Some(16));
    }

    #[test]
    fn a_reference_that_keeps_up_gets_the_largest_inputs() {
        let growth = Growth::new(3);
        assert_eq!(growth.level_of(0, 35, slow_from_level_4), Ok(3));
        assert_eq!(growth.stopped_at(), None);
    }
}
