//! Random boards, and random changes to boards.
//!
//! Draws are made from the generator's raw words, since the ranges and shuffles of `rand`
//! change between its releases and a seed must keep its cases.

use rand::Rng;

use super::board::{Board, CELLS, Direction, Square};
use super::game_tree::{Sea, course};
use crate::base::random::{self, Random};

/// The directions in which the shark can leave the top-left cell.
pub const OPENINGS: [Direction; 3] = [Direction::DOWN, Direction::DOWN_RIGHT, Direction::RIGHT];

pub struct Sampler(Random);

impl Sampler {
    pub fn new(purpose: &str, seed: u64, index: u64) -> Self {
        Self(random::stream(purpose, seed, index))
    }

    /// From 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn cell(&mut self) -> Square {
        Square::nth(self.below(CELLS))
    }

    pub fn direction(&mut self) -> Direction {
        Direction::UP.turned(self.below(8) as u8)
    }

    pub fn opening(&mut self) -> Direction {
        OPENINGS[self.below(OPENINGS.len())]
    }

    /// Any board, each as likely as another.
    pub fn uniform_board(&mut self) -> Board {
        let mut board = Board::plain();
        for cell in Square::all() {
            board.swap_numbers(cell, Square::nth(self.below(cell.index() + 1)));
            board.point(cell, self.direction());
        }
        board
    }

    /// Any board on which the shark has a second meal.
    pub fn open_board(&mut self) -> Board {
        let mut board = self.uniform_board();
        board.point(Square::TOP_LEFT, self.opening());
        board
    }

    /// The plain board with `differences` values changed, or one more. If it is to be `open`,
    /// the first fish's direction is one of them.
    pub fn sparse_board(&mut self, differences: u32, open: bool) -> Board {
        let mut board = Board::plain();
        if open {
            board.point(Square::TOP_LEFT, self.opening());
        }
        while board.differences() < differences {
            board = self.nudged(board);
        }
        board
    }

    /// The board with one fish turned or two numbers exchanged. An open board stays open.
    pub fn nudged(&mut self, mut board: Board) -> Board {
        let cell = self.cell();
        if self.one_in(3) {
            board.swap_numbers(cell, self.cell());
        } else if cell == Square::TOP_LEFT && OPENINGS.contains(&board[cell].direction) {
            board.point(cell, self.opening());
        } else {
            board.point(cell, self.direction());
        }
        board
    }

    /// The board with two fish that move one after the other exchanging numbers. Unless they
    /// meet, the game stays as it was.
    pub fn reordered(&mut self, mut board: Board) -> Board {
        let number = 1 + self.below(CELLS - 1) as u8;
        board.swap_numbers(board.find(number), board.find(number + 1));
        board
    }

    /// Another board with nearly the same game: fish that are blocked at their first move may
    /// start out blocked another way, and the first fish may take another number while the rest
    /// keep their order. Every move leads where it did; only first turns and sums differ.
    pub fn disguised(&mut self, mut board: Board) -> Board {
        let (original, shark) = (board, Square::TOP_LEFT);
        let mut sea = Sea::new(&original);
        sea.eat(shark);
        sea.move_fish(shark, |swim| {
            let facing = self.direction();
            if course(shark, swim.from, facing).direction == swim.course.direction {
                board.point(original.find(swim.number), facing);
            }
        });
        let wanted = 1 + self.below(CELLS) as u8;
        while board[shark].number != wanted {
            let number = board[shark].number;
            let next = if number < wanted {
                number + 1
            } else {
                number - 1
            };
            board.swap_numbers(shark, board.find(next));
        }
        board
    }
}
