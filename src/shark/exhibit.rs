//! A board and its games in the form that the reports show.

use super::draw;
use super::game_tree::Shape;
use super::replay::{self, Step, StepKind};
use crate::model::{Exhibit, Frame, Game, Replay};

/// None where `input` is not a board. `model` is a `Diagnosis::model`.
pub fn of(input: &str, model: Option<&str>) -> Option<Exhibit> {
    let board = input.parse().ok()?;
    let replay = replay::Playthrough::of(input, model)?;
    let games = match replay
        .mistaken
        .as_ref()
        .filter(|_| replay.parting.is_some())
    {
        Some(mistaken) => vec![
            game("By the rules", &replay.right),
            game("Your program", mistaken),
        ],
        None => vec![game("The best game", &replay.right)],
    };
    Some(Exhibit {
        noun: "board",
        picture: draw::board(input)?.join("\n"),
        size_in_words: draw::size_in_words(&Shape::of(&board).size(&board)),
        contrast: draw::parting(&replay).unwrap_or_default(),
        replay: Some(Replay {
            games,
            mistake_is_harmless: replay.mistaken.is_some() && replay.parting.is_none(),
            parting: (replay.parting)
                .map(|parting| (parting.step, draw::as_sentence(&parting.sentence))),
        }),
    })
}

fn game(title: &'static str, game: &replay::PlayedGame) -> Game {
    Game {
        title,
        answer: game.answer,
        frames: game.steps.iter().map(frame).collect(),
    }
}

fn frame(step: &Step) -> Frame {
    let cells = step.cells.iter().enumerate();
    let words = cells.map(|(cell, fish)| match (step.shark, fish) {
        (Some(shark), _) if shark.cell == cell => format!("S:{}", shark.direction),
        (_, Some(fish)) => format!("{}:{}", fish.number, fish.direction),
        _ => ".".to_owned(),
    });
    Frame {
        board: words.collect::<Vec<_>>().join(" "),
        is_milestone: step.kind == StepKind::Meal,
        score: step.score,
        from: step.from,
        to: step.to,
        caption: draw::as_sentence(&step.caption),
    }
}
