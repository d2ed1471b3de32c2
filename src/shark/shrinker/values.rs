//! Passes that bring a failing board closer to the plain one, without a larger game tree.

use std::collections::HashSet;

use super::lab::Lab;
use super::specimen::Specimen;
use super::suspicion::Suspects;
use crate::probe::Stop;
use crate::shark::board::{Board, Cell, Direction};
use crate::shark::dice::Dice;
use crate::shark::sea::Shape;

/// Tries the plain board, then its first fish in each other direction, then the failing board
/// with no game at all, since a fault may lie in reading it.
pub fn plainest(lab: &mut Lab<'_, '_>) -> Result<(), Stop> {
    let mut boards: Vec<Specimen> = Direction::all()
        .map(|first| Specimen::of(plain_facing(first)))
        .collect();
    boards.sort_by_key(Specimen::rank);
    // Where the first fish makes a longer game, it waits for `sparse`, after the smaller shapes.
    for specimen in boards.iter().filter(|specimen| specimen.shape.longest <= 2) {
        if specimen.rank() < lab.best().rank() {
            lab.run(specimen)?;
        }
    }
    if lab.best().shape > Shape::STUCK {
        let mut stuck = lab.best().board;
        stuck.point(Cell::TOP_LEFT, Direction::UP);
        lab.run(&Specimen::of(stuck))?;
    }
    Ok(())
}

fn plain_facing(first: Direction) -> Board {
    let mut board = Board::plain();
    board.point(Cell::TOP_LEFT, first);
    board
}

/// Runs worth spending on boards with one value changed, with two, and so on.
const SPARSE_QUOTAS: [usize; 4] = [20, 50, 60, 40];
const SPARSE_DRAWS: usize = 12_000;
const SPARSE_STOCK: usize = 400;

/// Tries boards of the best shape with very few values changed, fewest first. Such boards are
/// seldom next to the failing one, so no descent would reach them.
pub fn sparse(lab: &mut Lab<'_, '_>, rounds: usize) -> Result<(), Stop> {
    for (differences, quota) in (1..).zip(SPARSE_QUOTAS) {
        let best = lab.best();
        if differences >= best.differences {
            break;
        }
        let draws = (0..SPARSE_DRAWS).map(|_| {
            lab.dice
                .sparse_board(differences, best.shape != Shape::STUCK)
        });
        let mut seen = HashSet::new();
        let fitting =
            draws.filter(|&board| board.differences() == differences && seen.insert(board));
        let stock: Vec<Specimen> = fitting
            .filter_map(|board| Specimen::within(best.shape, board))
            .filter(|specimen| specimen.shape.longest == best.shape.longest)
            .take(SPARSE_STOCK)
            .collect();
        lab.run_likeliest(&stock, rounds * quota)?;
    }
    Ok(())
}

/// Runs in a row without progress after which descent is given up.
const PATIENCE: usize = 120;

/// Takes changed values out of the failing boards. Long strides come first, since they save
/// runs where the suspects are the cause; single steps work where they are not.
pub fn descend(lab: &mut Lab<'_, '_>) -> Result<(), Stop> {
    let mut idle = 0;
    while idle < PATIENCE.min(20 * lab.best().differences.saturating_sub(1) as usize) {
        if lab.runs_left() == 0 && idle >= PATIENCE / 4 {
            // Progress had stalled anyway.
            break;
        }
        let before = lab.best().rank();
        let parent = lab.parent();
        let (steps, suspects) = match idle % 8 {
            0 => (1500, 1 + lab.dice.below(3)),
            1 | 4 => (200, 2 << lab.dice.below(5)),
            3 | 7 => (6, 0),
            _ => (30, 4 << lab.dice.below(5)),
        };
        let suspects = lab.suspicion.suspects(&parent, suspects);
        if let Some(specimen) = walk(lab, parent, &suspects, steps) {
            lab.run(&specimen)?;
        }
        idle = if lab.best().rank() < before {
            0
        } else {
            idle + 1
        };
    }
    lab.with_spare_runs(polish)
}

/// Puts values back one at a time, until no single one can be.
fn polish(lab: &mut Lab<'_, '_>) -> Result<(), Stop> {
    let mut next = 0;
    while next < lab.best().differences as usize {
        let best = lab.best();
        let improved = match Specimen::within(best.shape, restored(best.board, next)) {
            Some(specimen) => lab.run(&specimen)?,
            None => false,
        };
        next = if improved { 0 } else { next + 1 };
    }
    Ok(())
}

/// The smallest untried board on a walk that keeps the suspects and drifts towards the plain board.
fn walk(
    lab: &mut Lab<'_, '_>,
    mut here: Specimen,
    suspects: &Suspects,
    steps: usize,
) -> Option<Specimen> {
    let best = lab.best();
    let mut found: Option<Specimen> = None;
    for _ in 0..here.affordable(steps) {
        let board = varied(here.board, &mut lab.dice);
        let rise = board.differences().saturating_sub(here.differences);
        if board == here.board || (rise > 0 && !lab.dice.one_in(6 << (2 * (rise - 1)))) {
            continue;
        }
        let Some(next) = suspects.specimen(here.shape, board) else {
            continue;
        };
        here = next;
        // A failing board as small as the best is a new place to start from.
        let worth_a_run =
            here.rank() < best.rank() || (here.rank() == best.rank() && lab.may_wander());
        if worth_a_run
            && lab.is_new(&board)
            && found.is_none_or(|found| here.rank() <= found.rank())
        {
            found = Some(here);
        }
    }
    found
}

/// One or two values put back, a nudge, or both.
fn varied(mut board: Board, dice: &mut Dice) -> Board {
    let (restores, nudges) = [
        (1, 0),
        (1, 0),
        (2, 0),
        (1, 1),
        (1, 1),
        (2, 1),
        (0, 1),
        (0, 1),
    ][dice.below(8)];
    for _ in 0..restores {
        board = restored(board, dice.below(board.differences() as usize));
    }
    for _ in 0..nudges {
        board = dice.nudged(board);
    }
    board
}

/// The board with the `nth` of its changed values as it is on the plain board.
fn restored(mut board: Board, nth: usize) -> Board {
    let plain = Board::plain();
    let changed = |cell: Cell| {
        let number = (board[cell].number != plain[cell].number).then_some((cell, Value::Number));
        let direction =
            (board[cell].direction != Direction::UP).then_some((cell, Value::Direction));
        number.into_iter().chain(direction)
    };
    match Cell::all().flat_map(changed).nth(nth) {
        Some((cell, Value::Number)) => board.swap_numbers(cell, board.find(plain[cell].number)),
        Some((cell, Value::Direction)) => board.point(cell, Direction::UP),
        None => {}
    }
    board
}

enum Value {
    Number,
    Direction,
}
