//! Finds a smaller failing board, knowing nothing of what the fault is.
//!
//! Any change to a board alters its whole game, so changing one value at a time soon gets stuck.
//! The solver is a thousand times cheaper than a run: it finds small boards, and runs go only to
//! those.

mod analysed;
mod experiments;
mod hunt;
mod ranking;
mod shapes;
mod values;

use self::experiments::BoardExperiments;
use self::hunt::EventHunter;
use super::board::Board;
use crate::base::budget;
use crate::input::shrink::{Search, Stop};

/// A board with so few values changed is not worth a second search.
const FEW_DIFFERENCES: u32 = 4;
const MANY_DIFFERENCES: u32 = 8;

pub fn shrink(search: &mut Search<'_>, failing: Board) -> Result<(), Stop> {
    let experiments = &mut BoardExperiments::new(search, failing);
    values::plainest(experiments)?;
    shapes::sweep(experiments, 1)?;

    let (mut hunter, mut idle) = (EventHunter::default(), 0);
    while idle < budget::shark::IDLE_ROUNDS
        && experiments.best().shape > shapes::SWEPT
        && experiments.runs_left() > budget::shark::VALUE_RUNS
    {
        let before = experiments.best().shape;
        hunter.hunt(experiments)?;
        shapes::prune(experiments, budget::shark::VALUE_RUNS)?;
        if experiments.best().shape.longest > 2
            && experiments.runs_left() > budget::shark::VALUE_RUNS
        {
            hunter.hunt_two_meals(experiments)?;
        }
        idle = if experiments.best().shape < before {
            0
        } else {
            idle + 1
        };
    }

    values::sparse(experiments, 1)?;
    values::descend(experiments)?;

    // A failure that depends on many values is hard to keep, so a single descent often stops early.
    for _ in 0..budget::shark::FURTHER_DESCENTS {
        if experiments.best().differences > MANY_DIFFERENCES {
            experiments.with_spare_runs(values::descend)?;
        }
    }

    // What has been learnt since may point to a board that the first passes overlooked.
    let best = experiments.best();
    let rounds = (experiments.runs_left() / budget::shark::VALUE_RUNS).min(2);
    if best.differences > FEW_DIFFERENCES || best.shape >= shapes::SWEPT {
        experiments.with_spare_runs(|experiments| {
            shapes::sweep(experiments, rounds)?;
            values::sparse(experiments, rounds)
        })?;
    }
    if experiments.best().rank() < best.rank() {
        values::descend(experiments)?;
    }
    Ok(())
}
