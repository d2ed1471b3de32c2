//! The input of the problem: sixteen fish on a 4 × 4 grid.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Rows, and columns, of the grid.
pub const SIDE: usize = 4;
/// Cells of the grid, and fish at the start.
pub const CELLS: usize = SIDE * SIDE;

/// One of eight directions, in counter-clockwise order from up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(u8);

impl Direction {
    pub const UP: Self = Self(0);
    pub const DOWN: Self = Self(4);
    pub const DOWN_RIGHT: Self = Self(5);
    pub const RIGHT: Self = Self(6);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    /// From 0 to 7.
    pub const fn index(self) -> usize {
        (self.0 % 8) as usize
    }

    /// From 1 to 8, as in the input.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// After `eighths` counter-clockwise turns of 45°.
    pub const fn turned(self, eighths: u8) -> Self {
        Self(self.0.wrapping_add(eighths) % 8)
    }

    /// Rows down and columns right.
    pub const fn offset(self) -> (i8, i8) {
        const ROWS: [i8; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        const COLUMNS: [i8; 8] = [0, -1, -1, -1, 0, 1, 1, 1];
        (ROWS[self.index()], COLUMNS[self.index()])
    }

    pub const fn arrow(self) -> char {
        ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'][self.index()]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.arrow().fmt(f)
    }
}

/// A place on the grid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Where the shark enters.
    pub const TOP_LEFT: Self = Self(0);

    /// In reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..CELLS).map(Self::nth)
    }

    /// The cell at `index` in reading order, which wraps round.
    pub const fn nth(index: usize) -> Self {
        Self((index % CELLS) as u8)
    }

    /// From 0 to 15, in reading order.
    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub const fn row(self) -> usize {
        self.index() / SIDE
    }

    pub const fn column(self) -> usize {
        self.index() % SIDE
    }

    /// The cell so many rows down and columns right, unless that is off the grid.
    pub const fn shifted(self, (rows, columns): (i8, i8)) -> Option<Self> {
        let row = self.row().wrapping_add_signed(rows as isize);
        let column = self.column().wrapping_add_signed(columns as isize);
        if row < SIDE && column < SIDE {
            Some(Self::nth(row * SIDE + column))
        } else {
            None
        }
    }

    pub const fn neighbour(self, direction: Direction) -> Option<Self> {
        self.shifted(direction.offset())
    }

    /// The cells from here to the wall, nearest first.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.neighbour(direction), move |cell| {
            cell.neighbour(direction)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}

/// A value for each cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T>(pub [T; CELLS]);

impl<T> Grid<T> {
    pub fn from_fn(mut value: impl FnMut(Square) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Square::nth(index))))
    }

    pub fn swap(&mut self, one: Square, other: Square) {
        self.0.swap(one.index(), other.index());
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Square) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, cell: Square) -> &mut T {
        &mut self.0[cell.index()]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fish {
    /// From 1 to 16.
    pub number: u8,
    pub direction: Direction,
}

/// A valid input. No method can lose or repeat a fish.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(Grid<Fish>);

impl Board {
    /// None unless the numbers are 1 to 16, each once.
    pub fn new(fish: Grid<Fish>) -> Option<Self> {
        let has = |number| fish.0.iter().any(|fish| fish.number == number);
        (1..=CELLS as u8).all(has).then_some(Self(fish))
    }

    /// Fish 1 to 16 in reading order, all pointing up.
    pub fn plain() -> Self {
        Self(Grid::from_fn(|cell| Fish {
            number: cell.0 + 1,
            direction: Direction::UP,
        }))
    }

    /// How many of the 32 values differ from those of the plain board.
    pub fn differences(&self) -> u32 {
        let at = |cell: Square| {
            u32::from(self[cell].number != cell.0 + 1)
                + u32::from(self[cell].direction != Direction::UP)
        };
        Square::all().map(at).sum()
    }

    pub fn point(&mut self, cell: Square, direction: Direction) {
        self.0[cell].direction = direction;
    }

    /// Exchanges two numbers, and leaves the directions where they are.
    pub fn swap_numbers(&mut self, one: Square, other: Square) {
        (self.0[one].number, self.0[other].number) = (self[other].number, self[one].number);
    }

    /// Where fish `number` starts. Any other number gives the top-left cell.
    pub fn find(&self, number: u8) -> Square {
        let holds_it = |&cell: &Square| self[cell].number == number;
        Square::all().find(holds_it).unwrap_or_default()
    }
}

impl Index<Square> for Board {
    type Output = Fish;

    fn index(&self, cell: Square) -> &Fish {
        &self.0[cell]
    }
}

/// The canonical layout: four lines, single spaces, a final newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Formatting each number by itself would cost as much as solving the board.
        let mut text = String::with_capacity(5 * CELLS);
        for cell in Square::all() {
            let Fish { number, direction } = self[cell];
            let digit = |value: u8| char::from(b'0' + value % 10);
            let end = if cell.column() + 1 == SIDE { '\n' } else { ' ' };
            text.extend((number >= 10).then(|| digit(number / 10)));
            text.extend([digit(number), ' ', digit(direction.number()), end]);
        }
        f.write_str(&text)
    }
}
