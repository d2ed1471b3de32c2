//! The right game, walked quickly to measure it.
//!
//! The generator and the shrinker look at hundreds of thousands of boards, so this walk uses
//! tables where the solver follows the statement. A test holds the two to the same answers.

use super::board::{Board, CELLS, Cell, Direction, Grid};
use crate::problem::Size;

/// What a fish does, given its cell, its direction and the shark's cell.
#[derive(Debug, Clone, Copy)]
pub struct Course {
    pub to: Cell,
    pub direction: Direction,
}

/// By the shark's cell, the fish's cell and the fish's direction.
static COURSES: [[[Course; 8]; CELLS]; CELLS] = {
    let unset = Course {
        to: Cell::TOP_LEFT,
        direction: Direction::UP,
    };
    let mut table = [[[unset; 8]; CELLS]; CELLS];
    let mut entry = 0;
    while entry < CELLS * CELLS * 8 {
        let (shark, from, facing) = (entry / 8 / CELLS, entry / 8 % CELLS, entry % 8);
        let mut direction = Direction::UP.turned(facing as u8);
        table[shark][from][facing] = loop {
            match Cell::nth(from).neighbour(direction) {
                Some(to) if to.index() != shark => break Course { to, direction },
                _ => direction = direction.turned(1),
            }
        };
        entry += 1;
    }
    table
};

pub fn course(shark: Cell, from: Cell, facing: Direction) -> Course {
    COURSES[shark.index()][from.index()][facing.index()]
}

/// One fish's move.
#[derive(Debug, Clone, Copy)]
pub struct Swim {
    pub number: u8,
    pub from: Cell,
    pub facing: Direction,
    pub course: Course,
    /// The fish that it swapped with, or 0.
    pub displaced: u8,
}

/// The state of the right game. Number 0 stands for no fish, which saves a branch in each move.
#[derive(Debug, Clone, Copy)]
pub struct Sea {
    pub numbers: Grid<u8>,
    places: [Cell; CELLS + 1],
    directions: [Direction; CELLS + 1],
    /// Bit `n` is set while fish `n` lives.
    living: u32,
}

impl Sea {
    pub fn new(board: &Board) -> Self {
        let mut sea = Self {
            numbers: Grid::from_fn(|cell| board[cell].number),
            places: Default::default(),
            directions: Default::default(),
            living: ((1 << CELLS) - 1) << 1,
        };
        for cell in Cell::all() {
            sea.places[usize::from(board[cell].number)] = cell;
            sea.directions[usize::from(board[cell].number)] = board[cell].direction;
        }
        sea
    }

    /// Removes the fish at `cell`, and gives its number and direction.
    #[inline]
    pub fn eat(&mut self, cell: Cell) -> (u8, Direction) {
        let number = std::mem::take(&mut self.numbers[cell]);
        self.living &= !(1 << number);
        (number, self.directions[usize::from(number)])
    }

    #[inline]
    pub fn move_fish(&mut self, shark: Cell, mut watch: impl FnMut(Swim)) {
        let mut waiting = self.living;
        while waiting != 0 {
            let fish = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let (number, from, facing) = (fish as u8, self.places[fish], self.directions[fish]);
            let course = course(shark, from, facing);
            let displaced = std::mem::replace(&mut self.numbers[course.to], number);
            self.numbers[from] = displaced;
            self.places[usize::from(displaced)] = from;
            self.places[fish] = course.to;
            self.directions[fish] = course.direction;
            watch(Swim {
                number,
                from,
                facing,
                course,
                displaced,
            });
        }
    }
}

/// How much there is to follow in a game tree. The fields compare in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Meals in the longest game.
    pub longest: u32,
    /// Meals in the whole tree.
    pub meals: u32,
}

impl Shape {
    pub fn of(board: &Board) -> Self {
        let mut shape = Self {
            longest: 0,
            meals: 0,
        };
        shape.grow(Sea::new(board), Cell::TOP_LEFT, 1);
        shape
    }

    fn grow(&mut self, mut sea: Sea, shark: Cell, depth: u32) {
        self.longest = self.longest.max(depth);
        self.meals += 1;
        let (_, heading) = sea.eat(shark);
        if shark.neighbour(heading).is_none() {
            return;
        }
        sea.move_fish(shark, |_| ());
        for cell in shark.ray(heading).filter(|&cell| sea.numbers[cell] != 0) {
            self.grow(sea, cell, depth + 1);
        }
    }

    /// The sort key of shrinking, for a board of this shape.
    pub fn size(self, board: &Board) -> Size {
        Size(
            [self.longest, self.meals, board.differences()]
                .map(u64::from)
                .to_vec(),
        )
    }
}
