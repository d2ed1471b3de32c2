//! Runs the passes in rounds, until none of them helps.

use super::shrinker::{Guide, Reducer};
use super::{compound, cuts, explore, letters, numbers};
use crate::base::interrupt;
use crate::input::shrink::{Search, Stop};

/// The first round over a long input divides it into at most this many stretches.
const ROUGH_STRETCHES: usize = 8;

pub fn run(search: &mut Search<'_>, guide: &mut dyn Guide) -> Result<(), Stop> {
    let shrinker = &mut Reducer::new(search, guide);
    if shrinker.is_long() {
        rough_round(shrinker)?;
    }
    loop {
        let before = shrinker.input().size.clone();
        if shrinker.patience >= shrinker.input().text.len() {
            shrinker.patience = usize::MAX;
        }
        let is_thorough = shrinker.patience == usize::MAX && shrinker.barren.is_empty();
        round(shrinker)?;
        let is_stuck = shrinker.input().size == before;
        if is_stuck && is_thorough && !explore::shorter_at_random(shrinker)? {
            // After Ctrl-C every draft looks invalid, which is no proof that none helps.
            return Ok(interrupt::check()?);
        }
        if is_stuck || shrinker.is_long() {
            shrinker.barren.clear();
        }
        shrinker.patience = shrinker.patience.saturating_mul(4);
    }
}

/// Makes only large cuts. Each draft copies the whole input, so small cuts of a long one are
/// costly.
fn rough_round(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    shrinker.most_stretches = ROUGH_STRETCHES;
    cuts::remove_positions(shrinker)?;
    shrinker.most_stretches = usize::MAX;
    compound::raise_and_cut(shrinker)
}

fn round(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    cuts::remove_positions(shrinker)?;
    let after_cuts = shrinker.input().size.clone();
    numbers::lower_groups(shrinker)?;
    letters::simplify(shrinker)?;
    if shrinker.input().size < after_cuts {
        cuts::remove_positions(shrinker)?;
    }
    compound::raise_and_cut(shrinker)?;
    numbers::lower_each(shrinker)?;
    if shrinker.input().size == after_cuts {
        compound::cut_two_axes(shrinker)?;
        compound::cut_crosswise(shrinker)?;
        compound::cut_and_compensate(shrinker)?;
        compound::balance(shrinker)?;
        compound::move_value(shrinker)?;
        compound::reorder(shrinker)?;
    }
    Ok(())
}
