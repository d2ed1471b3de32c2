//! The arrays of a modelled program, and how its fish move through them.
//!
//! Contest solutions keep a grid and a table of fish side by side, and many mistakes consist of
//! letting the two disagree. So nothing here assumes that they agree.

use super::habits::{AtEmptyCell, EatenFish, Habits, LeftBehind, Lookup, StaleAfterSwap, Writes};
use crate::shark::board::{Board, CELLS, Direction, Fish, Grid, Square};

pub const EMPTY: u8 = 0;
pub const SHARK: u8 = CELLS as u8 + 1;
/// The tables have a slot for everything that a cell can hold.
const SLOTS: usize = SHARK as usize + 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Memory {
    pub numbers: Grid<u8>,
    pub cell_directions: Grid<Direction>,
    pub places: [Square; SLOTS],
    pub fish_directions: [Direction; SLOTS],
    pub eaten: [bool; SLOTS],
}

/// What one fish did with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub number: u8,
    pub from: Square,
    pub facing: Direction,
    /// The direction it took and the cell it reached; none if it stayed.
    pub step: Option<(Direction, Square)>,
    /// The fish that was in that cell.
    pub displaced: Option<u8>,
}

impl Habits {
    /// The program's table of directions.
    pub fn offset(&self, direction: Direction) -> (i8, i8) {
        let (rows, columns) = match self.typo {
            Some((entry, offset)) if entry == direction => offset,
            _ => direction.offset(),
        };
        if self.swaps_axes {
            (columns, rows)
        } else {
            (rows, columns)
        }
    }

    fn turn(&self, facing: Direction, turns: u8) -> Direction {
        let eighths = if self.turns_right_angles {
            2 * turns
        } else {
            turns
        };
        facing.turned(if self.turns_clockwise {
            eighths.wrapping_neg()
        } else {
            eighths
        })
    }
}

impl Memory {
    pub fn new(board: &Board, habits: &Habits) -> Self {
        let read = |cell: Square| board[cell].direction.turned(habits.reads_zero_based.into());
        let mut memory = Self {
            numbers: Grid::from_fn(|cell| board[cell].number),
            cell_directions: Grid::from_fn(read),
            places: Default::default(),
            fish_directions: Default::default(),
            eaten: Default::default(),
        };
        for cell in Square::all() {
            memory.places[usize::from(board[cell].number)] = cell;
            memory.fish_directions[usize::from(board[cell].number)] = read(cell);
        }
        memory
    }

    /// The fish that the grid shows in a cell.
    pub fn fish_at(&self, cell: Square, habits: &Habits) -> Option<Fish> {
        let number = self.numbers[cell];
        (number != EMPTY && number != SHARK).then(|| Fish {
            number,
            direction: self.facing(number, cell, habits),
        })
    }

    fn facing(&self, number: u8, cell: Square, habits: &Habits) -> Direction {
        if habits.layout.directions_in_grid {
            self.cell_directions[cell]
        } else {
            self.fish_directions[usize::from(number)]
        }
    }

    /// Where the program believes a fish to be, if it lets the fish move.
    pub fn locate(&self, number: u8, habits: &Habits) -> Option<Square> {
        let slot = usize::from(number);
        let holds_it = |&cell: &Square| self.numbers[cell] == number;
        match habits.layout.lookup {
            Lookup::Table if self.eaten[slot] && habits.eaten_fish == EatenFish::Gone => None,
            Lookup::Table => Some(self.places[slot]),
            Lookup::FirstMatch => Square::all().find(holds_it),
            Lookup::LastMatch => Square::all().rfind(holds_it),
        }
    }

    pub fn move_fish(&mut self, number: u8, from: Square, shark: Square, habits: &Habits) -> Turn {
        let facing = self.facing(number, from, habits);
        let mut turn = Turn {
            number,
            from,
            facing,
            step: None,
            displaced: None,
        };
        let most_turns = habits.turn_limit.map_or(7, |limit| limit.turns);
        for direction in (0..=most_turns).map(|turns| habits.turn(facing, turns)) {
            let Some(to) = from.shifted(habits.offset(direction)) else {
                continue;
            };
            let found = self.numbers[to];
            if found == SHARK || (to == shark && !habits.layout.marks_shark) {
                continue;
            }
            match (found, habits.at_empty_cell) {
                (EMPTY, AtEmptyCell::Turns) => continue,
                (EMPTY, AtEmptyCell::Waits) => self.point(&turn, direction, habits),
                _ => {
                    turn.step = Some((direction, to));
                    turn.displaced = (found != EMPTY).then_some(found);
                    self.carry_direction(&turn, direction, to, habits);
                    self.carry_number(&turn, to, habits);
                }
            }
            return turn;
        }
        let kept = habits.turn_limit.map_or(0, |limit| limit.kept);
        self.point(&turn, habits.turn(facing, kept), habits);
        turn
    }

    fn point(&mut self, turn: &Turn, direction: Direction, habits: &Habits) {
        if !habits.forgets_turn {
            self.fish_directions[usize::from(turn.number)] = direction;
            self.cell_directions[turn.from] = direction;
        }
    }

    fn carry_direction(&mut self, turn: &Turn, direction: Direction, to: Square, habits: &Habits) {
        self.point(turn, direction, habits);
        let (own, other) = (self.cell_directions[turn.from], self.cell_directions[to]);
        let residue = if habits.layout.stores_turn_late {
            turn.facing
        } else {
            own
        };
        let swaps = turn.displaced.is_some();
        (self.cell_directions[turn.from], self.cell_directions[to]) = match habits.left_behind {
            LeftBehind::None if swaps => (other, own),
            LeftBehind::BothInSwap if swaps => (residue, other),
            LeftBehind::Always => (residue, other),
            _ => (residue, own),
        };
    }

    fn carry_number(&mut self, turn: &Turn, to: Square, habits: &Habits) {
        let Turn { number, from, .. } = *turn;
        let writes = habits.layout.writes;
        let assigns = match writes {
            Writes::Assign => true,
            Writes::Mixed | Writes::MixedAll => turn.displaced.is_none(),
            Writes::Swap | Writes::SwapAll => false,
        };
        let arriving = if assigns { number } else { self.numbers[from] };
        if turn.displaced.is_some() || !habits.keeps_vacated_cell {
            self.numbers[from] = self.numbers[to];
        }
        self.numbers[to] = arriving;

        let mover = usize::from(number);
        let Some(displaced) = turn.displaced.map(usize::from) else {
            if !habits.stale_after_step {
                self.places[mover] = to;
            }
            return;
        };
        let reached = match writes {
            Writes::SwapAll | Writes::MixedAll => self.places[displaced],
            _ => to,
        };
        match habits.stale_after_swap {
            StaleAfterSwap::Nobody => {
                (self.places[displaced], self.places[mover]) = (from, reached)
            }
            StaleAfterSwap::Displaced => self.places[mover] = reached,
            StaleAfterSwap::Mover => self.places[displaced] = from,
            StaleAfterSwap::Both => {}
        }
    }
}
