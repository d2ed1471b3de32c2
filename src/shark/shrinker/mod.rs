//! Finds a smaller failing board, knowing nothing of what the fault is.
//!
//! Any change to a board reshuffles its game, so changing one value at a time soon sticks. The
//! solver is a thousand times cheaper than a run: it finds small boards, and runs go only to those.

mod hunt;
mod lab;
mod shapes;
mod specimen;
mod suspicion;
mod values;

use self::hunt::Hunter;
use self::lab::Lab;
use super::board::Board;
use crate::probe::Stop;
use crate::shrink::Search;

/// Runs kept back from the search for a smaller shape, for the values of the one that it ends on.
const RESERVE: usize = 280;
/// Rounds in a row without a smaller shape after which none is expected.
const PATIENCE: usize = 2;
/// A board with so few values changed is not worth a second search.
const FEW_DIFFERENCES: u32 = 4;

pub fn shrink(search: &mut Search<'_>, failing: Board) -> Result<(), Stop> {
    let lab = &mut Lab::new(search, failing);
    values::plainest(lab)?;
    shapes::sweep(lab, 1)?;

    let (mut hunter, mut idle) = (Hunter::default(), 0);
    while idle < PATIENCE && lab.best().shape > shapes::SWEPT && lab.runs_left() > RESERVE {
        let before = lab.best().shape;
        hunter.hunt(lab)?;
        shapes::prune(lab, RESERVE)?;
        idle = if lab.best().shape < before {
            0
        } else {
            idle + 1
        };
    }

    values::sparse(lab, 1)?;
    values::descend(lab)?;

    // What has been learnt since may point to a board that the first passes overlooked.
    let best = lab.best();
    let rounds = (lab.runs_left() / RESERVE).min(2);
    if best.differences > FEW_DIFFERENCES || best.shape >= shapes::SWEPT {
        lab.with_spare_runs(|lab| {
            shapes::sweep(lab, rounds)?;
            values::sparse(lab, rounds)
        })?;
    }
    if lab.best().rank() < best.rank() {
        values::descend(lab)?;
    }
    Ok(())
}
