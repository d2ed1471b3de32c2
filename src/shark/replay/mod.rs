//! The best game step by step, and a mistaken program's game beside it, as plain data.

mod tree;
mod words;

use self::tree::{Action, GameState, Recording};
pub use self::words::Parting;
use super::board::{Board, CELLS, Fish, Square};
use super::mistakes::{Habits, Model};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Playthrough {
    /// A game that reaches the right answer.
    pub right: PlayedGame,
    /// The game that gives a mistaken program its output; none if its search never ends.
    pub mistaken: Option<PlayedGame>,
    /// None without a mistaken game, or where the mistake does not show on this board.
    pub parting: Option<Parting>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedGame {
    /// What is printed.
    pub answer: u32,
    /// One [`StepKind::Start`], then meals and moves, then one [`StepKind::End`].
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    /// The board as given.
    Start,
    /// The shark eats.
    Meal,
    /// One fish takes its turn.
    Move,
    End,
}

/// The board just after something happened. Cells are numbered from 0 in reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    pub cells: [Option<FishView>; CELLS],
    /// None before it enters.
    pub shark: Option<SharkView>,
    pub score: u32,
    /// The cell that the fish or the shark left.
    pub from: Option<usize>,
    /// The cell that it reached.
    pub to: Option<usize>,
    /// Without a capital or a full stop.
    pub caption: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FishView {
    pub number: u8,
    /// From 1 to 8, as in the input.
    pub direction: u8,
    pub arrow: char,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SharkView {
    pub cell: usize,
    /// From 1 to 8, as in the input.
    pub direction: u8,
    pub arrow: char,
}

impl From<Fish> for FishView {
    fn from(Fish { number, direction }: Fish) -> Self {
        Self {
            number,
            direction: direction.number(),
            arrow: direction.arrow(),
        }
    }
}

impl Step {
    pub(super) fn start(board: &Board) -> Self {
        Self {
            kind: StepKind::Start,
            cells: std::array::from_fn(|index| Some(board[Square::nth(index)].into())),
            shark: None,
            score: 0,
            from: None,
            to: None,
            caption: "the board at the start".to_owned(),
        }
    }

    fn of(frame: &GameState, printed: u32) -> Self {
        let shark = frame.shark;
        let (kind, from, to, score) = match frame.action {
            Action::Meal { from, .. } => (StepKind::Meal, from, Some(shark.cell), shark.score),
            Action::Move(turn) => (
                StepKind::Move,
                Some(turn.from),
                turn.step.map(|(_, to)| to),
                shark.score,
            ),
            Action::End { .. } => (StepKind::End, None, None, printed),
        };
        Self {
            kind,
            cells: frame.fish.0.map(|fish| fish.map(FishView::from)),
            shark: Some(SharkView {
                cell: shark.cell.index(),
                direction: shark.heading.number(),
                arrow: shark.heading.arrow(),
            }),
            score,
            from: from.map(Square::index),
            to: to.map(Square::index),
            caption: words::caption(frame, printed),
        }
    }
}

impl PlayedGame {
    fn best(board: &Board, tree: &Recording) -> Self {
        let mut steps = vec![Step::start(board)];
        steps.extend(
            tree.best_line()
                .iter()
                .map(|frame| Step::of(frame, tree.answer)),
        );
        Self {
            answer: tree.answer,
            steps,
        }
    }
}

impl Playthrough {
    /// None where `input` is not a board. `model` is a `Diagnosis::model`; one that this
    /// release does not know gives the right game alone.
    pub fn of(input: &str, model: Option<&str>) -> Option<Self> {
        let board: Board = input.parse().ok()?;
        let right = Recording::record(&Habits::default(), &board)?;
        let model = model.and_then(Model::named);
        let mistaken = model.and_then(|model| Recording::record(model.habits(), &board));
        Some(Self {
            right: PlayedGame::best(&board, &right),
            mistaken: mistaken.as_ref().map(|tree| PlayedGame::best(&board, tree)),
            parting: mistaken.and_then(|tree| words::parting(&right, &tree)),
        })
    }
}
