//! A board with all that the solver can say of it before a run is spent.

use crate::shark::board::Board;
use crate::shark::event::Events;
use crate::shark::event_log::{self, EventLog};
use crate::shark::game_tree::Shape;

/// A board's size, as a value that is cheap to copy and compare.
pub type Rank = (Shape, u32);

#[derive(Clone, Copy)]
pub struct Analysed {
    pub board: Board,
    pub shape: Shape,
    pub differences: u32,
    pub decisive: Events,
    pub anywhere: Events,
}

impl Analysed {
    pub fn of(board: Board) -> Self {
        Self::surveyed(board, &EventLog::of(&board))
    }

    pub fn surveyed(
        board: Board,
        &EventLog {
            shape, decisive, ..
        }: &EventLog,
    ) -> Self {
        let (differences, anywhere) = (board.differences(), event_log::anywhere(&board));
        Self {
            board,
            shape,
            differences,
            decisive,
            anywhere,
        }
    }

    /// None, and quickly, for a board whose shape is beyond `bound`.
    pub fn within(bound: Shape, board: Board) -> Option<Self> {
        Shape::within(bound, &board).map(|_| Self::of(board))
    }

    /// How many neighbours of this board take as long to study as `small_boards` small ones.
    pub fn affordable(&self, small_boards: usize) -> usize {
        const SMALL_TREE: usize = 8;
        small_boards * SMALL_TREE / SMALL_TREE.max(self.shape.meals as usize)
    }

    pub fn rank(&self) -> Rank {
        (self.shape, self.differences)
    }
}
