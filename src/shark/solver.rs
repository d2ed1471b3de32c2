//! The trusted solver: the rules, written to be checked by eye. Every answer that a report
//! shows is worked out here, and nothing here can be switched.

use super::board::{Board, CELLS, Fish, Grid, Square};

/// The largest sum of fish numbers that the shark can eat.
pub fn solve(board: &Board) -> u32 {
    best_from(Grid::from_fn(|cell| Some(board[cell])), Square::TOP_LEFT)
}

/// The most that the shark can eat from the moment it lands on `shark`.
fn best_from(mut sea: Grid<Option<Fish>>, shark: Square) -> u32 {
    let Some(meal) = sea[shark].take() else {
        return 0;
    };
    for number in 1..=CELLS as u8 {
        move_fish(&mut sea, number, shark);
    }
    let rest = shark.ray(meal.direction).map(|cell| best_from(sea, cell));
    u32::from(meal.number) + rest.max().unwrap_or(0)
}

/// Turns fish `number`, if it lives, until it can step, and swaps it with what lies there.
fn move_fish(sea: &mut Grid<Option<Fish>>, number: u8, shark: Square) {
    let found = Square::all().find_map(|cell| match sea[cell] {
        Some(fish) if fish.number == number => Some((cell, fish.direction)),
        _ => None,
    });
    let Some((from, facing)) = found else {
        return;
    };
    for direction in (0..8).map(|turns| facing.turned(turns)) {
        if let Some(to) = from.neighbour(direction).filter(|&to| to != shark) {
            sea[from] = Some(Fish { number, direction });
            sea.swap(from, to);
            return;
        }
    }
}
