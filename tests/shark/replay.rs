//! Replays, the sentence on where two games part, and how they are drawn.

use crate::support::{generated, handcrafted, is_caught};
use judge::model::Size;
use judge::shark::board::Board;
use judge::shark::draw;
use judge::shark::mistakes::Model;
use judge::shark::replay::{Playthrough, StepKind};
use judge::shark::solver::solve;

/// The smallest board on which clockwise turning shows.
fn first_fish_points_right() -> String {
    Board::plain().to_string().replacen("1 1", "1 7", 1)
}

fn sentence(input: &str, model: &str) -> String {
    Playthrough::of(input, Some(model))
        .unwrap()
        .parting
        .unwrap()
        .sentence
}

fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count()).max().unwrap()
}

#[test]
fn the_right_game_eats_its_way_to_the_solvers_answer() {
    for board in generated(0).into_iter().take(300) {
        let game = Playthrough::of(&board.to_string(), None).unwrap().right;
        let mut sum = 0;
        for pair in game
            .steps
            .windows(2)
            .filter(|pair| pair[1].kind == StepKind::Meal)
        {
            sum += u32::from(pair[0].cells[pair[1].to.unwrap()].unwrap().number);
            assert_eq!(pair[1].score, sum);
        }
        assert_eq!((sum, game.answer), (solve(&board), solve(&board)));
        assert_eq!(game.steps[0].kind, StepKind::Start);
        assert_eq!(game.steps.last().unwrap().kind, StepKind::End);
    }
}

#[test]
fn every_wrong_output_has_a_parting_that_fits_the_report() {
    let mut boards = handcrafted();
    // The longest games make the longest sentences.
    boards.sort_by_key(|board| std::cmp::Reverse(solve(board)));
    for model in Model::singles().chain(Model::pairs().step_by(97)) {
        for board in boards
            .iter()
            .filter(|board| is_caught(&model, board))
            .step_by(9)
            .take(3)
        {
            let replay = Playthrough::of(&board.to_string(), Some(&model.to_string())).unwrap();
            let (right, mistaken) = (&replay.right.steps, replay.mistaken.as_ref().unwrap());
            let parting = replay.parting.as_ref().unwrap();
            let context = format!("{model}: {}\n{board}", parting.sentence);
            assert_eq!(Some(mistaken.answer), model.output(board), "{context}");
            assert_eq!(
                right[..parting.step],
                mistaken.steps[..parting.step],
                "{context}"
            );
            assert_ne!(
                right[parting.step], mistaken.steps[parting.step],
                "{context}"
            );
            assert!(!parting.sentence.contains("the same sum"), "{context}");

            let picture = draw::parting(&replay).unwrap();
            assert!(picture.len() <= 10 && widest(&picture) <= 80, "{context}");
            assert!(widest(&draw::game(&replay, false)) <= 80, "{context}");
        }
    }
}

#[test]
fn the_sentence_says_what_should_happen_and_what_the_program_does() {
    let input = first_fish_points_right();
    let table = [
        (
            "clockwise-rotation",
            "fish 2 at row 1, column 2 faces ↑ and is blocked: it should turn to ↙, and your program turns to →",
        ),
        (
            "descending-order",
            "fish 2 should move next, and your program moves fish 16",
        ),
        (
            "turn-not-kept",
            "after fish 2 moves, row 2, column 1 should hold fish 2 facing ↙, and in your program it holds fish 2 facing ↑",
        ),
        (
            "first-fish-not-counted",
            "when the shark eats fish 1 at row 1, column 1, the sum should be 1, and your program has 0",
        ),
        (
            "shark-reach-two",
            "the shark can go on to eat fish 8 at row 1, column 4, and your program never tries that",
        ),
    ];
    for (model, expected) in table {
        assert_eq!(sentence(&input, model), expected);
    }
}

#[test]
fn where_the_sharks_choose_differently_the_sentence_gives_the_cause_further_on() {
    assert_eq!(
        sentence(
            include_str!("../../cases/ends-facing-three-empty-cells.in"),
            "score-only-at-wall"
        ),
        "the best game goes on to fish 13, and your program's ends here. After eating 1, 11, 16, 13: \
         the shark at row 4, column 1 faces → and cannot move: the sum 41 should count, and your program does not record it"
    );
}

#[test]
fn a_mistake_that_does_not_show_has_no_parting() {
    let replay = Playthrough::of(&Board::plain().to_string(), Some("shark-reach-two")).unwrap();
    assert_eq!(replay.mistaken.as_ref(), Some(&replay.right));
    assert_eq!(draw::parting(&replay), None);
}

#[test]
fn a_bad_board_gives_nothing_and_an_unknown_model_the_right_game_alone() {
    assert_eq!(Playthrough::of("1 2 3", None), None);
    assert_eq!(draw::board("1 2 3"), None);
    let input = first_fish_points_right();
    assert_eq!(
        Playthrough::of(&input, Some("no-such-mistake")),
        Playthrough::of(&input, None)
    );
}

#[test]
fn with_moves_every_step_is_drawn() {
    let replay = Playthrough::of(&first_fish_points_right(), None).unwrap();
    let lines = draw::game(&replay, true);
    assert_eq!(
        lines
            .iter()
            .filter(|line| line.starts_with("Fish "))
            .count(),
        15 + 14
    );
    assert!(widest(&lines) <= 80);
}

#[test]
fn a_size_is_put_into_words() {
    assert_eq!(
        draw::size_in_words(&Size(vec![2, 4, 1])),
        "2 meals at most, 4 in all games, 1 value off the plain board"
    );
    assert_eq!(draw::size_in_words(&Size(vec![7])), "(7)");
}

#[test]
fn the_board_the_parting_and_the_games_are_drawn_as_grids_with_arrows() {
    let input = first_fish_points_right();
    let replay = Playthrough::of(&input, Some("clockwise-rotation")).unwrap();
    let pictures = [
        draw::board(&input).unwrap(),
        draw::parting(&replay).unwrap(),
        draw::game(&replay, false),
    ];
    insta::assert_snapshot!(pictures.map(|lines| lines.join("\n")).join("\n\n"));
}
