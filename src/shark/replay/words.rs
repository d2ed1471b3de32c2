//! Captions for the steps of a game, and the sentence on where two games part.
//!
//! A sentence is made from the two recordings alone, never from the name of the mistake, so it
//! is true of any model and of any pair.

use super::tree::{Action, GameState, Recording};
use crate::shark::board::{Fish, Square};
use crate::shark::mistakes::Turn;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parting {
    /// The index, valid in both games, of the first step that differs.
    pub step: usize,
    /// What should happen there and what the program does, without a capital or a full stop.
    pub sentence: String,
}

pub fn caption(frame: &GameState, printed: u32) -> String {
    let shark = frame.shark;
    match frame.action {
        Action::Meal { fish, .. } => format!(
            "meal {}: the shark eats fish {} at {} and faces {}; the sum is {}",
            shark.meals, fish.number, shark.cell, shark.heading, shark.score
        ),
        Action::Move(turn) => {
            let Turn { number, facing, .. } = turn;
            let Some((direction, _)) = turn.step else {
                return format!("fish {number} stays where it is");
            };
            let goes = if direction == facing {
                format!("goes {direction}")
            } else {
                format!("turns from {facing} to {direction}")
            };
            match turn.displaced {
                Some(other) => format!("fish {number} {goes} and swaps with fish {other}"),
                None => format!("fish {number} {goes} and enters an empty cell"),
            }
        }
        Action::End { counted: false } => {
            format!("this sum is not recorded, and the output is {printed}")
        }
        Action::End { counted: true } => {
            let mut ahead = shark.cell.ray(shark.heading);
            let why = match shark.cell.neighbour(shark.heading) {
                None => "the shark faces the wall",
                Some(_) if ahead.all(|cell| frame.fish[cell].is_none()) => {
                    "no fish lies ahead of the shark"
                }
                Some(_) => "the shark goes no further",
            };
            format!("{why}, and the game ends with {printed}")
        }
    }
}

/// Where the best lines of two searches first differ.
pub fn parting(right: &Recording, mistaken: &Recording) -> Option<Parting> {
    let (good, bad) = (right.best_line(), mistaken.best_line());
    let index = first_difference(&good, &bad)?;
    let sentence = if chooses_otherwise(&good[index], &bad[index]) {
        // The choice may only follow from a slip further on: along the right line if the
        // program undervalues that, and along its own if it overvalues that.
        let lines = if mistaken.answer > right.answer {
            (right.line_along(&bad), bad.clone())
        } else {
            (good.clone(), mistaken.line_along(&good))
        };
        fork(&good[index], &bad[index], index, &lines.0, &lines.1)
    } else {
        contrast(&good[index], &bad[index])
    };
    // A game's first step is the board as given.
    Some(Parting {
        step: index + 1,
        sentence,
    })
}

fn first_difference(good: &[GameState], bad: &[GameState]) -> Option<usize> {
    good.iter()
        .zip(bad)
        .position(|(good, bad)| !good.shows_the_same_as(bad))
}

fn chooses_otherwise(good: &GameState, bad: &GameState) -> bool {
    match (good.action, bad.action) {
        (Action::Move(_), _) | (_, Action::Move(_)) => false,
        _ => good.shark.cell != bad.shark.cell,
    }
}

/// The sharks choose differently at `index`. The lines are one route, played by both.
fn fork(
    good: &GameState,
    bad: &GameState,
    index: usize,
    good_line: &[GameState],
    bad_line: &[GameState],
) -> String {
    let choice = |frame: &GameState| match frame.action {
        Action::Meal { fish, .. } => format!("goes on to fish {}", fish.number),
        _ => "ends here".to_owned(),
    };
    let choices = format!(
        "the best game {}, and your program's {}",
        choice(good),
        choice(bad)
    );
    let Some(slip) = first_difference(good_line, bad_line) else {
        return format!("{choices}, for the same sum");
    };
    let cause = contrast(&good_line[slip], &bad_line[slip]);
    if slip == index && chooses_otherwise(&good_line[slip], &bad_line[slip]) {
        return cause;
    }
    let eaten = good_line[..slip]
        .iter()
        .filter_map(|frame| match frame.action {
            Action::Meal { fish, .. } => Some(fish.number.to_string()),
            _ => None,
        });
    format!(
        "{choices}. After eating {}: {cause}",
        eaten.collect::<Vec<_>>().join(", ")
    )
}

/// How two frames differ that follow the same history and the same choices.
fn contrast(good: &GameState, bad: &GameState) -> String {
    let shark = good.shark;
    match (good.action, bad.action) {
        (Action::Move(right), Action::Move(wrong)) if right.number == wrong.number => {
            contrast_turns(&right, &wrong).unwrap_or_else(|| {
                format!(
                    "after fish {} moves, {}",
                    right.number,
                    contrast_boards(good, bad)
                )
            })
        }
        (Action::Move(right), Action::Move(wrong)) => format!(
            "fish {} should move next, and your program moves {}",
            right.number,
            mover(&wrong, good)
        ),
        (Action::Move(right), _) => format!(
            "fish {} should move next, and your program passes it over",
            right.number
        ),
        (_, Action::Move(wrong)) => format!(
            "the fish have all moved, and your program goes on to move fish {}",
            wrong.number
        ),
        (Action::Meal { fish, .. }, Action::Meal { .. }) => contrast_meals(fish, good, bad),
        (Action::Meal { fish, .. }, Action::End { .. }) => format!(
            "the shark can go on to eat fish {} at {}, and your program never tries that",
            fish.number, shark.cell
        ),
        (Action::End { .. }, Action::Meal { fish, .. }) => format!(
            "the shark at {} faces {} and has no meal at {}, and your program eats fish {} there",
            shark.cell, shark.heading, bad.shark.cell, fish.number
        ),
        (Action::End { .. }, Action::End { .. }) => format!(
            "the shark at {} faces {} and cannot move: the sum {} should count, and your program does not record it",
            shark.cell, shark.heading, shark.score
        ),
    }
}

fn mover(turn: &Turn, right: &GameState) -> String {
    let lives = right
        .fish
        .0
        .iter()
        .flatten()
        .any(|fish| fish.number == turn.number);
    format!(
        "fish {}{}",
        turn.number,
        if lives { "" } else { ", which has been eaten" }
    )
}

/// None where the fish takes the same step in both.
fn contrast_turns(right: &Turn, wrong: &Turn) -> Option<String> {
    let Turn {
        number,
        from,
        facing,
        ..
    } = *right;
    let (direction, to) = right.step?;
    if wrong.from != from {
        return Some(format!(
            "fish {number} is at {from}, and your program moves it from {}",
            wrong.from
        ));
    }
    let should = if direction == facing {
        format!("is not blocked: it should step to {to}")
    } else {
        format!("is blocked: it should turn to {direction}")
    };
    let does = match wrong.step {
        step if step == right.step => return None,
        None => "leaves it where it is".to_owned(),
        Some((taken, reached)) if taken == direction && taken != facing => {
            format!("does, but takes it to {reached} instead of {to}")
        }
        Some((taken, reached)) if taken == facing => format!("takes it to {reached}"),
        Some((taken, _)) => format!("turns to {taken}"),
    };
    Some(format!(
        "fish {number} at {from} faces {facing} and {should}, and your program {does}"
    ))
}

fn contrast_meals(fish: Fish, good: &GameState, bad: &GameState) -> String {
    let (right, wrong) = (good.shark, bad.shark);
    let difference = match bad.action {
        Action::Meal { fish: found, .. } if found.number != fish.number => {
            format!("your program finds fish {} there instead", found.number)
        }
        _ if right.heading != wrong.heading => {
            format!(
                "it should face {}, and in your program it faces {}",
                right.heading, wrong.heading
            )
        }
        _ if right.score != wrong.score => {
            format!(
                "the sum should be {}, and your program has {}",
                right.score, wrong.score
            )
        }
        _ => contrast_boards(good, bad),
    };
    let origin = if bad.after_bad_undo {
        "; it has not undone the choice that it tried before"
    } else {
        ""
    };
    format!(
        "when the shark eats fish {} at {}, {difference}{origin}",
        fish.number, right.cell
    )
}

fn contrast_boards(good: &GameState, bad: &GameState) -> String {
    let content = |fish: Option<Fish>| match fish {
        Some(Fish { number, direction }) => format!("fish {number} facing {direction}"),
        None => "no fish".to_owned(),
    };
    match Square::all().find(|&cell| good.fish[cell] != bad.fish[cell]) {
        Some(cell) => format!(
            "{cell} should hold {}, and in your program it holds {}",
            content(good.fish[cell]),
            content(bad.fish[cell])
        ),
        None => "your program has the right board, but starts from another direction".to_owned(),
    }
}
