//! Passes that bring a failing board closer to the plain one, without a larger game tree.

use std::collections::HashSet;

use super::analysed::Analysed;
use super::experiments::BoardExperiments;
use super::ranking::Suspects;
use crate::base::budget;
use crate::input::shrink::Stop;
use crate::shark::board::{Board, Direction, Square};
use crate::shark::game_tree::Shape;
use crate::shark::sampler::Sampler;

/// Tries the plain board, then its first fish in each other direction, then the failing board
/// with no game at all, since a fault may lie in reading it.
pub fn plainest(experiments: &mut BoardExperiments<'_, '_>) -> Result<(), Stop> {
    let mut boards: Vec<Analysed> = Direction::all()
        .map(|first| Analysed::of(plain_facing(first)))
        .collect();
    boards.sort_by_key(Analysed::rank);
    // Where the first fish makes a longer game, it waits for `sparse`, after the smaller shapes.
    for analysed in boards.iter().filter(|analysed| analysed.shape.longest <= 2) {
        if analysed.rank() < experiments.best().rank() {
            experiments.run(analysed)?;
        }
    }
    if experiments.best().shape > Shape::STUCK {
        let mut stuck = experiments.best().board;
        stuck.point(Square::TOP_LEFT, Direction::UP);
        experiments.run(&Analysed::of(stuck))?;
    }
    Ok(())
}

fn plain_facing(first: Direction) -> Board {
    let mut board = Board::plain();
    board.point(Square::TOP_LEFT, first);
    board
}

/// Tries boards of the best shape with very few values changed, fewest first. Such boards are
/// seldom next to the failing one, so no descent would reach them.
pub fn sparse(experiments: &mut BoardExperiments<'_, '_>, rounds: usize) -> Result<(), Stop> {
    for (differences, quota) in (1..).zip(budget::shark::SPARSE_RUNS) {
        let best = experiments.best();
        if differences >= best.differences {
            break;
        }
        let draws = (0..budget::shark::SPARSE_DRAWS).map(|_| {
            experiments
                .sampler
                .sparse_board(differences, best.shape != Shape::STUCK)
        });
        let mut seen = HashSet::new();
        let fitting =
            draws.filter(|&board| board.differences() == differences && seen.insert(board));
        let stock: Vec<Analysed> = fitting
            .filter_map(|board| Analysed::within(best.shape, board))
            .filter(|analysed| analysed.shape.longest == best.shape.longest)
            .take(budget::shark::SPARSE_STOCK)
            .collect();
        experiments.run_likeliest(&stock, rounds * quota)?;
    }
    Ok(())
}

/// Takes changed values out of the failing boards. Many values are reset at once first, which saves
/// runs if the suspect events are the cause. Otherwise single values are reset.
pub fn descend(experiments: &mut BoardExperiments<'_, '_>) -> Result<(), Stop> {
    let mut idle = 0;
    while idle
        < budget::shark::DESCENT_MISSES
            .min(20 * experiments.best().differences.saturating_sub(1) as usize)
    {
        if experiments.runs_left() == 0 && idle >= budget::shark::DESCENT_MISSES / 4 {
            // Progress had already stalled, so nothing is lost.
            break;
        }
        let before = experiments.best().rank();
        let parent = experiments.parent();
        let (steps, suspects) = match idle % 8 {
            0 => (1500, 1 + experiments.sampler.below(3)),
            1 | 4 => (200, 2 << experiments.sampler.below(5)),
            3 | 7 => (6, 0),
            _ => (30, 4 << experiments.sampler.below(5)),
        };
        let suspects = experiments.ranking.suspects(&parent, suspects);
        if let Some(analysed) = walk(experiments, parent, &suspects, steps) {
            experiments.run(&analysed)?;
        }
        idle = if experiments.best().rank() < before {
            0
        } else {
            idle + 1
        };
    }
    experiments.with_spare_runs(polish)
}

/// Puts values back one at a time, until no single one can be.
fn polish(experiments: &mut BoardExperiments<'_, '_>) -> Result<(), Stop> {
    let mut next = 0;
    while next < experiments.best().differences as usize {
        let best = experiments.best();
        let improved = match Analysed::within(best.shape, restored(best.board, next)) {
            Some(analysed) => experiments.run(&analysed)?,
            None => false,
        };
        next = if improved { 0 } else { next + 1 };
    }
    Ok(())
}

/// The smallest untried board on a walk that keeps the suspects and drifts towards the plain board.
fn walk(
    experiments: &mut BoardExperiments<'_, '_>,
    mut here: Analysed,
    suspects: &Suspects,
    steps: usize,
) -> Option<Analysed> {
    let best = experiments.best();
    let mut found: Option<Analysed> = None;
    for _ in 0..here.affordable(steps) {
        let board = varied(here.board, &mut experiments.sampler);
        let rise = board.differences().saturating_sub(here.differences);
        if board == here.board || (rise > 0 && !experiments.sampler.one_in(6 << (2 * (rise - 1)))) {
            continue;
        }
        let Some(next) = suspects.analysed(here.shape, board) else {
            continue;
        };
        here = next;
        // A failing board as small as the best is a new place to start from.
        let worth_a_run =
            here.rank() < best.rank() || (here.rank() == best.rank() && experiments.may_wander());
        if worth_a_run
            && experiments.is_new(&board)
            && found.is_none_or(|found| here.rank() <= found.rank())
        {
            found = Some(here);
        }
    }
    found
}

/// One or two values put back, a nudge, or both.
fn varied(mut board: Board, sampler: &mut Sampler) -> Board {
    let (restores, nudges) = [
        (1, 0),
        (1, 0),
        (2, 0),
        (1, 1),
        (1, 1),
        (2, 1),
        (0, 1),
        (0, 1),
    ][sampler.below(8)];
    for _ in 0..restores {
        board = restored(board, sampler.below(board.differences() as usize));
    }
    for _ in 0..nudges {
        board = sampler.nudged(board);
    }
    board
}

/// The board with the `nth` of its changed values as it is on the plain board.
fn restored(mut board: Board, nth: usize) -> Board {
    let plain = Board::plain();
    let changed = |cell: Square| {
        let number =
            (board[cell].number != plain[cell].number).then_some((cell, BoardValue::Number));
        let direction =
            (board[cell].direction != Direction::UP).then_some((cell, BoardValue::Direction));
        number.into_iter().chain(direction)
    };
    match Square::all().flat_map(changed).nth(nth) {
        Some((cell, BoardValue::Number)) => {
            board.swap_numbers(cell, board.find(plain[cell].number))
        }
        Some((cell, BoardValue::Direction)) => board.point(cell, Direction::UP),
        None => {}
    }
    board
}

enum BoardValue {
    Number,
    Direction,
}
