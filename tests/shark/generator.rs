//! The aimed generator, and the quick walk that aims it.

use std::collections::{BTreeSet, HashSet};
use std::thread;

use crate::support::unlisted::Unlisted;
use crate::support::{fails, generated, is_caught, model};
use judge::problem::Generator as _;
use judge::shark::Shark;
use judge::shark::event::GameEvent;
use judge::shark::event_log::{self, EventLog};
use judge::shark::game_tree::Shape;
use judge::shark::generator::BoardGenerator;
use judge::shark::mistakes::Model;
use judge::shark::sampler::Sampler;
use judge::shark::solver::solve;

/// A change here changes the cases of every stored seed, so it belongs in a release note.
#[test]
fn a_seed_keeps_its_cases() {
    let shark = Shark::new();
    let mut digest = blake3::Hasher::new();
    for index in (0..1000).chain([u64::MAX]) {
        let case = shark.generate(0, index).unwrap();
        digest.update(format!("{}\n{}{}", case.name, case.input, case.answer()).as_bytes());
    }
    assert_eq!(&digest.finalize().to_hex()[..16], "25a5ba1662831415");
}

#[test]
fn a_case_depends_only_on_the_seed_and_the_index() {
    let alone = Shark::new();
    let expected: Vec<_> = (0..40)
        .map(|index| alone.generate(7, index).unwrap())
        .collect();

    let shared = Shark::new();
    assert_ne!(shared.generate(8, 1).unwrap().input, expected[1].input);
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                for (index, case) in expected.iter().enumerate().rev() {
                    assert_eq!(&shared.generate(7, index as u64).unwrap(), case);
                }
            });
        }
    });
}

#[test]
fn the_default_cases_catch_every_variant_of_every_mistake() {
    let boards = generated(0);
    for model in Model::singles() {
        assert!(
            boards.iter().any(|board| is_caught(&model, board)),
            "{model}"
        );
    }
}

#[test]
fn the_wall_fault_is_caught_for_at_least_19_of_20_seeds() {
    let wall = model("score-only-at-wall");
    let catches = |&seed: &u64| {
        let generator = BoardGenerator::new(seed);
        (0..1000).any(|index| is_caught(&wall, &generator.board(index)))
    };
    assert!((0..20).filter(catches).count() >= 19);
}

#[test]
fn rare_faults_outside_the_catalogue_are_caught_within_three_seeds() {
    let boards: Vec<_> = (0..3).flat_map(generated).collect();
    for fault in Unlisted::ALL {
        assert!(
            boards.iter().any(|board| fails(&fault.behaviour(), board)),
            "{fault:?}"
        );
    }
}

#[test]
fn a_long_run_keeps_finding_new_boards_and_new_games() {
    let generator = BoardGenerator::new(0);
    let boards: HashSet<_> = (0..10_000).map(|index| generator.board(index)).collect();
    let games: HashSet<_> = boards
        .iter()
        .map(|board| EventLog::of(board).decisive)
        .collect();
    assert!(boards.len() > 9_950, "{} boards", boards.len());
    assert!(games.len() > 8_000, "{} games", games.len());
}

#[test]
fn a_few_cases_end_at_once_but_most_do_not() {
    let stuck = generated(0)
        .iter()
        .filter(|board| Shape::of(board) == Shape::STUCK)
        .count();
    assert!((30..120).contains(&stuck), "{stuck}");
}

#[test]
fn the_quick_walks_agree_with_the_solver_and_with_each_other() {
    for board in generated(1) {
        let (survey, shape) = (EventLog::of(&board), Shape::of(&board));
        assert_eq!(
            (survey.answer, survey.shape),
            (solve(&board), shape),
            "{board}"
        );
        assert_eq!(judge::shark::game_tree::best_sum(&board), survey.answer);
        assert_eq!(Shape::within(shape, &board), Some(shape));
        assert_eq!(
            Shape::within(
                Shape {
                    meals: shape.meals - 1,
                    ..shape
                },
                &board
            ),
            None
        );

        let anywhere = event_log::anywhere(&board);
        let mut on_best_line = survey.decisive.iter().filter(|event| !event.is_of_tree());
        assert!(
            on_best_line.all(|event| anywhere.contains(event)),
            "{board}"
        );
        let mut footholds = anywhere.iter().filter_map(GameEvent::foothold);
        assert!(
            footholds.all(|foothold| anywhere.contains(foothold)),
            "{board}"
        );
    }
}

#[test]
fn every_event_that_happens_has_words_of_its_own() {
    let events_of = |board| {
        event_log::anywhere(&board)
            .iter()
            .chain(EventLog::of(&board).decisive.iter())
            .collect::<Vec<_>>()
    };
    let events: BTreeSet<GameEvent> = generated(0).into_iter().flat_map(events_of).collect();
    let clauses: BTreeSet<String> = events.iter().map(GameEvent::to_string).collect();
    assert!(events.len() > 500);
    assert_eq!(clauses.len(), events.len());
}

#[test]
fn a_disguise_leaves_the_game_tree_as_it_was() {
    let mut sampler = Sampler::new("test", 0, 0);
    for _ in 0..500 {
        let board = sampler.open_board();
        assert_eq!(
            Shape::of(&sampler.disguised(board)),
            Shape::of(&board),
            "{board}"
        );
    }
}
