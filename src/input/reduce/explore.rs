//! The last pass: tries shorter inputs at random, for a failure that no chain of steps leads to.
//!
//! The same fault can show in two ways, of which only the rarer fits a shorter input. Values that
//! earlier passes lowered may be just what that one needs, so the trials draw on an early input too.

use super::shrinker::Reducer;
use crate::base::budget;
use crate::base::random::{self, Random};
use crate::input::chance::pick;
use crate::input::shrink::Stop;
use crate::input::size;

/// An input of fewer tokens and characters is easy to follow as it is.
const FEWEST_THINGS: u64 = 14;
/// A random walk restarts after this many steps, since each step makes the values less varied.
const WALK: u64 = 9;
/// One step in so many is a mutation. The rest are shuffles, which differ more and stay valid.
const CHANGE: u64 = 3;

/// Whether a shorter failing input turned up. This pass is optional, so running out of runs is not
/// reported.
pub fn shorter_at_random(shrinker: &mut Reducer<'_, '_>) -> Result<bool, Stop> {
    match explore(shrinker) {
        Err(Stop::Budget) => Ok(false),
        ending => ending,
    }
}

fn explore(shrinker: &mut Reducer<'_, '_>) -> Result<bool, Stop> {
    let best = shrinker.input().text.clone();
    let goal = size::things(&best);
    if goal < FEWEST_THINGS || shrinker.is_long() {
        return Ok(false);
    }
    let starts = [
        shrinker.first_short.clone().unwrap_or_else(|| best.clone()),
        best,
    ];
    let random = &mut random::stream("shrink", 0, goal);
    let mut here: Option<String> = None;
    for trial in
        0..(goal * budget::input::RANDOM_TRIALS_PER_TOKEN).min(budget::input::RANDOM_TRIALS)
    {
        let Some(start) = pick(random, &starts)
            .filter(|_| shrinker.runs_left() > budget::input::RUNS_AFTER_TRIALS)
        else {
            break;
        };
        let mutator = shrinker.mutator();
        let draft = match here.as_deref().filter(|_| trial % WALK != 0) {
            Some(here) if trial % CHANGE == 0 => mutator.mutate(random, here, Some(&starts[0])),
            Some(here) => mutator.shuffle(random, here),
            None => cut_below(shrinker, random, start, goal)?,
        };
        let next = match draft.filter(|draft| size::things(draft) < goal) {
            Some(draft) => shrinker.admit(draft)?,
            None => None,
        };
        if let Some(next) = next {
            if shrinker.attempt(next.clone())? {
                return Ok(true);
            }
            here = Some(next);
        }
    }
    Ok(false)
}

fn cut_below(
    shrinker: &mut Reducer<'_, '_>,
    random: &mut Random,
    start: &str,
    goal: u64,
) -> Result<Option<String>, Stop> {
    let mut text = start.to_owned();
    for _ in 0..budget::input::CUTS_PER_TRIAL {
        if let Some(draft) = shrinker.mutator().cut(random, &text) {
            text = shrinker.admit(draft)?.unwrap_or(text);
        }
        if size::things(&text) < goal {
            return Ok(Some(text));
        }
    }
    Ok(None)
}
