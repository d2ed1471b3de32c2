//! Boards and games as lines of plain text, at most [`WIDTH`] columns wide.

use super::board::SIDE;
use super::replay::{PlayedGame, Playthrough, Step, StepKind};
use crate::base::text::{capitalised, wrap};
use crate::model::Size;

const WIDTH: usize = 80;
/// The width of one game where two stand side by side.
const HALF: usize = 38;
const GUTTER: &str = "    ";

/// The board as a grid with arrows; none where `input` is not a board.
pub fn board(input: &str) -> Option<Vec<String>> {
    Some(grid(&Step::start(&input.parse().ok()?)))
}

/// What the three figures of a board's size mean.
pub fn size_in_words(size: &Size) -> String {
    let &[longest, tree, changed] = size.0.as_slice() else {
        return size.to_string();
    };
    let meals = if longest == 1 { "meal" } else { "meals" };
    let values = if changed == 1 { "value" } else { "values" };
    format!(
        "{longest} {meals} at most, {tree} in all games, {changed} {values} off the plain board"
    )
}

/// The two games side by side at the first step where they part, and a sentence on why.
pub fn parting(replay: &Playthrough) -> Option<Vec<String>> {
    let (parting, mistaken) = (replay.parting.as_ref()?, replay.mistaken.as_ref()?);
    // The brackets follow the one fish, or the shark, whose step this is.
    let panel = |title: &str, step: &Step, to: Option<usize>| {
        let mut lines = vec![format!(" {title}")];
        lines.extend(grid(&Step { to, ..step.clone() }));
        lines
    };
    let before = replay.right.steps.get(parting.step.checked_sub(1)?)?;
    let right = replay.right.steps.get(parting.step)?;
    let wrong = mistaken.steps.get(parting.step)?;
    let mut lines = wrap(&as_sentence(&parting.sentence), WIDTH - 4);
    // Where a game ends, only the score differs, and the sentence has that.
    if (right.cells, right.shark) != (wrong.cells, wrong.shark) {
        let before = panel("before", before, right.from.or(wrong.from));
        let right = panel("by the rules", right, right.to.or(right.from));
        let wrong = panel("your program", wrong, wrong.to.or(wrong.from));
        lines.extend(beside(&before, &beside(&right, &wrong, 5 * SIDE), 5 * SIDE));
    }
    Some(lines)
}

/// The whole game: meal by meal, or with `moves` fish by fish.
pub fn game(replay: &Playthrough, moves: bool) -> Vec<String> {
    let mut lines =
        vec!["S is the shark, · an empty cell; brackets mark what has just moved.".to_owned()];
    let right = &replay.right;
    let (Some(mistaken), Some(parting)) = (&replay.mistaken, &replay.parting) else {
        for panel in panels(right, 0..right.steps.len(), moves, WIDTH) {
            lines.push(String::new());
            lines.extend(panel);
        }
        if replay.mistaken.is_some() {
            lines.push("Your program's mistake does not change this game.".to_owned());
        }
        return lines;
    };

    let titles = beside(
        &["BY THE RULES".to_owned()],
        &["YOUR PROGRAM".to_owned()],
        HALF,
    );
    let pair = |range: &dyn Fn(&PlayedGame) -> std::ops::Range<usize>, moves| {
        let [left, right] = [right, mistaken].map(|game| panels(game, range(game), moves, HALF));
        pair_up(left, right)
    };
    lines.push(String::new());
    lines.extend(titles);
    lines.extend(pair(&|_| 0..parting.step, moves));
    lines.push(String::new());
    lines.push(format!("{:=^WIDTH$}", " the games part here "));
    lines.extend(wrap(&as_sentence(&parting.sentence), WIDTH));
    lines.extend(pair(&|_| parting.step..parting.step + 1, true));
    lines.extend(pair(&|game| parting.step + 1..game.steps.len(), moves));
    lines
}

/// A caption and a grid for each step in `range`. Without `moves`, a round of fish moves is one.
fn panels(
    game: &PlayedGame,
    range: std::ops::Range<usize>,
    moves: bool,
    width: usize,
) -> Vec<Vec<String>> {
    let is_move = |index| {
        game.steps
            .get(index)
            .is_some_and(|step: &Step| step.kind == StepKind::Move)
    };
    let panel = |index: usize| {
        let step = game.steps.get(index)?;
        let (caption, picture) = match step.kind {
            StepKind::End => (&*step.caption, Vec::new()),
            StepKind::Move if !moves && is_move(index + 1) => return None,
            StepKind::Move if !moves => (
                "the fish have moved",
                grid(&Step {
                    to: None,
                    ..step.clone()
                }),
            ),
            _ => (&*step.caption, grid(step)),
        };
        Some([wrap(&as_sentence(caption), width), picture].concat())
    };
    range.filter_map(panel).collect()
}

/// Two columns of panels, with each pair of grids level.
fn pair_up(left: Vec<Vec<String>>, right: Vec<Vec<String>>) -> Vec<String> {
    let mut lines = Vec::new();
    for index in 0..left.len().max(right.len()) {
        let mut pair = [&left, &right].map(|side| side.get(index).cloned().unwrap_or_default());
        let height = pair[0].len().max(pair[1].len());
        for panel in pair.iter_mut().filter(|panel| panel.len() > SIDE) {
            let caption_end = panel.len() - SIDE;
            let padding = vec![String::new(); height - panel.len()];
            panel.splice(caption_end..caption_end, padding);
        }
        lines.push(String::new());
        lines.extend(beside(&pair[0], &pair[1], HALF));
    }
    lines
}

fn grid(step: &Step) -> Vec<String> {
    let cell = |index: usize| {
        let content = match (step.shark, step.cells[index]) {
            (Some(shark), _) if shark.cell == index => format!(" S{}", shark.arrow),
            (_, Some(fish)) => format!("{:>2}{}", fish.number, fish.arrow),
            _ => " · ".to_owned(),
        };
        if step.to == Some(index) {
            format!("[{content}]")
        } else {
            format!(" {content} ")
        }
    };
    let row = |row: usize| (row * SIDE..(row + 1) * SIDE).map(cell).collect::<String>();
    (0..SIDE)
        .map(|index| row(index).trim_end().to_owned())
        .collect()
}

fn beside(left: &[String], right: &[String], width: usize) -> Vec<String> {
    let line = |index: usize| {
        let [left, right] = [left, right].map(|side| side.get(index).map_or("", String::as_str));
        format!("{left:width$}{GUTTER}{right}")
            .trim_end()
            .to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect()
}

pub(super) fn as_sentence(text: &str) -> String {
    capitalised(text) + "."
}
