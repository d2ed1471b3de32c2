//! The right game, walked quickly to measure it.
//!
//! The generator and the shrinker look at hundreds of thousands of boards, so this walk uses
//! tables where the solver follows the statement. A test holds the two to the same answers.

use super::board::{Board, CELLS, Direction, Grid, Square};
use crate::model::Size;

/// What a fish does, given its cell, its direction and the shark's cell.
#[derive(Debug, Clone, Copy)]
pub struct Course {
    pub to: Square,
    pub direction: Direction,
}

/// By the shark's cell, the fish's cell and the fish's direction.
static COURSES: [[[Course; 8]; CELLS]; CELLS] = {
    let unset = Course {
        to: Square::TOP_LEFT,
        direction: Direction::UP,
    };
    let mut table = [[[unset; 8]; CELLS]; CELLS];
    let mut entry = 0;
    while entry < CELLS * CELLS * 8 {
        let (shark, from, facing) = (entry / 8 / CELLS, entry / 8 % CELLS, entry % 8);
        let mut direction = Direction::UP.turned(facing as u8);
        table[shark][from][facing] = loop {
            match Square::nth(from).neighbour(direction) {
                Some(to) if to.index() != shark => break Course { to, direction },
                _ => direction = direction.turned(1),
            }
        };
        entry += 1;
    }
    table
};

#[inline]
pub fn course(shark: Square, from: Square, facing: Direction) -> Course {
    COURSES[shark.index()][from.index()][facing.index()]
}

/// By cell and direction: the cells up to the wall, and how many they are.
static RAYS: [[([Square; 3], u8); 8]; CELLS] = {
    let mut table = [[([Square::TOP_LEFT; 3], 0); 8]; CELLS];
    let mut entry = 0;
    while entry < CELLS * 8 {
        let (cells, length) = &mut table[entry / 8][entry % 8];
        let (mut last, direction) = (
            Square::nth(entry / 8),
            Direction::UP.turned((entry % 8) as u8),
        );
        while let Some(next) = last.neighbour(direction) {
            cells[*length as usize] = next;
            *length += 1;
            last = next;
        }
        entry += 1;
    }
    table
};

/// The cells that the shark can reach, nearest first.
#[inline]
pub fn ahead(shark: Square, heading: Direction) -> &'static [Square] {
    let (cells, length) = &RAYS[shark.index()][heading.index()];
    &cells[..usize::from(*length)]
}

/// One fish's move.
#[derive(Debug, Clone, Copy)]
pub struct Swim {
    pub number: u8,
    pub from: Square,
    pub facing: Direction,
    pub course: Course,
    /// The fish that it swapped with, or 0.
    pub displaced: u8,
}

/// The state of the right game. Number 0 stands for no fish, which saves a branch in each move.
#[derive(Debug, Clone, Copy)]
pub struct Sea {
    pub numbers: Grid<u8>,
    places: [Square; CELLS + 1],
    directions: [Direction; CELLS + 1],
    /// Bit `n` is set while fish `n` lives.
    pub living: u32,
}

impl Sea {
    pub fn new(board: &Board) -> Self {
        let mut sea = Self {
            numbers: Grid::from_fn(|cell| board[cell].number),
            places: Default::default(),
            directions: Default::default(),
            living: ((1 << CELLS) - 1) << 1,
        };
        for cell in Square::all() {
            sea.places[usize::from(board[cell].number)] = cell;
            sea.directions[usize::from(board[cell].number)] = board[cell].direction;
        }
        sea
    }

    /// Removes the fish at `cell`, and gives its number and direction.
    #[inline]
    pub fn eat(&mut self, cell: Square) -> (u8, Direction) {
        let number = std::mem::take(&mut self.numbers[cell]);
        self.living &= !(1 << number);
        (number, self.directions[usize::from(number)])
    }

    #[inline]
    pub fn move_fish(&mut self, shark: Square, mut watch: impl FnMut(Swim)) {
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

/// The largest sum of fish numbers that the shark can eat.
pub fn best_sum(board: &Board) -> u32 {
    fn from(mut sea: Sea, shark: Square) -> u32 {
        let (number, heading) = sea.eat(shark);
        let ahead = ahead(shark, heading);
        if !ahead.is_empty() {
            sea.move_fish(shark, |_| ());
        }
        let meals = ahead.iter().filter(|&&cell| sea.numbers[cell] != 0);
        u32::from(number) + meals.map(|&cell| from(sea, cell)).max().unwrap_or(0)
    }
    from(Sea::new(board), Square::TOP_LEFT)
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
    /// The shark cannot move after its first fish.
    pub const STUCK: Self = Self {
        longest: 1,
        meals: 1,
    };

    pub fn of(board: &Board) -> Self {
        let mut shape = Self::STUCK;
        shape.grow(Sea::new(board), Square::TOP_LEFT, 1, u32::MAX);
        shape
    }

    /// The board's shape if that is at most `bound`. A large tree is given up early.
    pub fn within(bound: Self, board: &Board) -> Option<Self> {
        let mut shape = Self::STUCK;
        shape.grow(Sea::new(board), Square::TOP_LEFT, 1, bound.longest);
        (shape <= bound).then_some(shape)
    }

    fn grow(&mut self, mut sea: Sea, shark: Square, depth: u32, limit: u32) {
        let (_, heading) = sea.eat(shark);
        let ahead = ahead(shark, heading);
        if ahead.is_empty() {
            return;
        }
        sea.move_fish(shark, |_| ());
        for &cell in ahead.iter().filter(|&&cell| sea.numbers[cell] != 0) {
            self.longest = self.longest.max(depth + 1);
            self.meals += 1;
            if self.longest > limit {
                return;
            }
            self.grow(sea, cell, depth + 1, limit);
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
