//! Passes that look for a failing board with a smaller game tree.

use super::analysed::Analysed;
use super::experiments::BoardExperiments;
use crate::base::budget;
use crate::input::shrink::Stop;
use crate::shark::event::{GameEvent, GameEventKind};
use crate::shark::game_tree::Shape;
use crate::shark::sampler::Sampler;

/// The smallest shapes that exist, in order, with the runs that each is worth.
const SMALLEST: [(Shape, usize); 8] = [
    (Shape::STUCK, 16),
    (
        Shape {
            longest: 2,
            meals: 4,
        },
        70,
    ),
    (
        Shape {
            longest: 3,
            meals: 5,
        },
        50,
    ),
    (
        Shape {
            longest: 3,
            meals: 6,
        },
        30,
    ),
    (
        Shape {
            longest: 3,
            meals: 7,
        },
        20,
    ),
    (
        Shape {
            longest: 3,
            meals: 8,
        },
        10,
    ),
    (
        Shape {
            longest: 4,
            meals: 6,
        },
        20,
    ),
    (
        Shape {
            longest: 4,
            meals: 7,
        },
        15,
    ),
];

/// Tries varied boards of the smallest shapes, smallest first. Most faults show on one of them,
/// whatever board they were found on. `rounds` multiplies the runs spent.
pub fn sweep(experiments: &mut BoardExperiments<'_, '_>, rounds: usize) -> Result<(), Stop> {
    for (shape, quota) in SMALLEST {
        if shape >= experiments.best().shape {
            break;
        }
        let stock = stock(shape, &mut experiments.sampler);
        experiments.run_likeliest(&stock, rounds * quota)?;
    }
    Ok(())
}

fn stock(shape: Shape, sampler: &mut Sampler) -> Vec<Analysed> {
    let draw = |_| {
        let board = if shape == Shape::STUCK {
            sampler.uniform_board()
        } else if sampler.one_in(4) {
            let differences = 3 + sampler.below(8) as u32;
            sampler.sparse_board(differences, true)
        } else {
            sampler.open_board()
        };
        Shape::within(shape, &board).filter(|&found| found == shape)?;
        // A game that ends facing empty cells is one slip away from another meal, so more
        // faults show on it than on one that ends at the wall.
        let analysed = Analysed::of(board);
        let ends_at_wall = analysed
            .decisive
            .contains(GameEvent::new(GameEventKind::EndsFacing, 0));
        (!ends_at_wall || sampler.one_in(6)).then_some(analysed)
    };
    (0..budget::shark::SHAPE_DRAWS)
        .filter_map(draw)
        .take(budget::shark::SHAPE_STOCK)
        .collect()
}

/// The shapes below this one are so small that `sweep` is the best way to search them.
pub const SWEPT: Shape = Shape {
    longest: 3,
    meals: 5,
};

/// Tries neighbours of the failing boards that have smaller shapes and keep the chief suspects.
/// This works even if no event is the cause, since a game that is partly the same often fails the
/// same way.
pub fn prune(experiments: &mut BoardExperiments<'_, '_>, reserve: usize) -> Result<(), Stop> {
    let mut idle = 0;
    while idle < budget::shark::PRUNING_MISSES
        && experiments.runs_left() > reserve
        && experiments.best().shape > SWEPT
    {
        let (bound, parent) = (experiments.best().shape, experiments.parent());
        let count = experiments.sampler.below(4);
        let suspects = experiments.ranking.suspects(&parent, count);
        // Drifting over boards that keep the suspects reaches more than the parent's own neighbours.
        let (mut here, mut smaller) = (parent, Vec::new());
        for _ in 0..parent.affordable(if count == 0 { 60 } else { 300 }) {
            match suspects.analysed(here.shape, experiments.sampler.nudged(here.board)) {
                Some(next) if next.shape < bound => smaller.push(next),
                Some(next) => here = next,
                None => {}
            }
        }
        idle = if experiments.run_likeliest(&smaller, 1)? {
            0
        } else {
            idle + 1
        };
    }
    Ok(())
}
