//! A replay in the form that the page's script plays: a list of captions, each with its board.

use crate::report::account::capitalised;
use crate::shark::draw;
use crate::shark::replay::{self, Replay, Step, StepKind};

pub struct Player {
    /// The right game, then the mistaken one if it differs.
    pub games: Vec<Game>,
    pub parting: Option<Parting>,
    /// A mistake was given, and it does not show on this board.
    pub mistake_is_harmless: bool,
    /// The board as text, for a reader whose browser runs no script.
    pub still: String,
}

pub struct Game {
    pub title: &'static str,
    pub answer: u32,
    pub frames: Vec<Frame>,
}

pub struct Parting {
    pub step: usize,
    pub sentence: String,
}

pub struct Frame {
    /// A word for each cell in reading order: `12:7` is fish 12 facing direction 7, `S:7` the
    /// shark, and `.` an empty cell.
    pub board: String,
    pub is_meal: bool,
    pub score: u32,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub caption: String,
}

impl Player {
    /// None where `input` is not a board.
    pub fn of(input: &str, model: Option<&str>) -> Option<Self> {
        let replay = Replay::of(input, model)?;
        let mistaken = replay.mistaken.as_ref();
        let games = match mistaken.filter(|_| replay.parting.is_some()) {
            Some(mistaken) => vec![
                Game::new("By the rules", &replay.right),
                Game::new("Your program", mistaken),
            ],
            None => vec![Game::new("The best game", &replay.right)],
        };
        Some(Self {
            games,
            mistake_is_harmless: mistaken.is_some() && replay.parting.is_none(),
            parting: replay.parting.map(|parting| Parting {
                step: parting.step,
                sentence: capitalised(&parting.sentence) + ".",
            }),
            still: draw::board(input)?.join("\n"),
        })
    }
}

impl Game {
    fn new(title: &'static str, game: &replay::Game) -> Self {
        Self {
            title,
            answer: game.answer,
            frames: game.steps.iter().map(Frame::new).collect(),
        }
    }
}

impl Frame {
    fn new(step: &Step) -> Self {
        let cells = step.cells.iter().enumerate();
        let words = cells.map(|(cell, fish)| match (step.shark, fish) {
            (Some(shark), _) if shark.cell == cell => format!("S:{}", shark.direction),
            (_, Some(fish)) => format!("{}:{}", fish.number, fish.direction),
            _ => ".".to_owned(),
        });
        Self {
            board: words.collect::<Vec<_>>().join(" "),
            is_meal: step.kind == StepKind::Meal,
            score: step.score,
            from: step.from,
            to: step.to,
            caption: capitalised(&step.caption) + ".",
        }
    }
}
