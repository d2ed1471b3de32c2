//! The boards of `cases/`.

use std::collections::BTreeSet;
use std::fs;

use crate::support::unlisted::Unlisted;
use crate::support::{fails, handcrafted, is_caught};
use judge::problem::Reference;
use judge::shark::Shark;
use judge::shark::board::Board;
use judge::shark::event::{GameEvent, GameEventKind};
use judge::shark::event_log::EventLog;
use judge::shark::mistakes::Model;

fn case(name: &str) -> Board {
    let cases = judge::shark::problem().cases;
    let case = cases.iter().find(|case| case.name == name);
    case.unwrap_or_else(|| panic!("no case is named {name}"))
        .input
        .parse()
        .unwrap()
}

#[test]
fn every_file_of_the_folder_is_embedded() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases")).unwrap();
    let on_disk: BTreeSet<String> = folder
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    let cases = judge::shark::problem().cases;
    let embedded = cases
        .iter()
        .flat_map(|case| ["in", "out"].map(|end| format!("{}.{end}", case.name)));
    assert_eq!(embedded.collect::<BTreeSet<_>>(), on_disk);
}

#[test]
fn the_samples_come_first() {
    let cases = judge::shark::problem().cases;
    let names: Vec<&str> = cases
        .iter()
        .take(4)
        .map(|case| case.name.as_str())
        .collect();
    assert_eq!(names, ["sample-1", "sample-2", "sample-3", "sample-4"]);
}

#[test]
fn every_stored_answer_is_the_solvers() {
    let shark = Shark::new();
    for case in judge::shark::problem().cases {
        assert_eq!(
            shark.answer(&case.input).unwrap(),
            case.answer(),
            "{}",
            case.name
        );
    }
}

#[test]
fn no_board_is_there_twice() {
    let boards = handcrafted();
    assert_eq!(boards.iter().collect::<BTreeSet<_>>().len(), boards.len());
}

#[test]
fn the_cases_alone_catch_every_variant_of_every_mistake() {
    let boards = handcrafted();
    for model in Model::singles() {
        assert!(
            boards.iter().any(|board| is_caught(&model, board)),
            "{model}"
        );
    }
}

#[test]
fn a_case_named_for_a_rule_catches_every_way_of_breaking_it() {
    let table = [
        ("fish-turn-counter-clockwise", "clockwise-rotation"),
        ("fish-keep-their-turn", "turn-not-kept"),
        ("fish-turn-45-degrees", "right-angle-turns"),
        ("fish-turns-six-times", "too-few-turns"),
        ("rows-are-not-columns", "rows-and-columns-swapped"),
        ("direction-1-is-up", "direction-table-typo:1"),
        ("direction-2-is-up-left", "direction-table-typo:2"),
        ("direction-3-is-left", "direction-table-typo:3"),
        ("direction-4-is-down-left", "direction-table-typo:4"),
        ("direction-5-is-down", "direction-table-typo:5"),
        ("direction-6-is-down-right", "direction-table-typo:6"),
        ("direction-7-is-right", "direction-table-typo:7"),
        ("direction-8-is-up-right", "direction-table-typo:8"),
        ("lowest-fish-moves-first", "descending-order"),
        ("fish-move-by-number-not-by-cell", "grid-order"),
        ("fish-16-moves", "last-fish-skipped"),
        ("fish-enters-empty-cell", "empty-cell-blocks-fish"),
        ("fish-moves-on-from-empty-cell", "stale-position-after-step"),
        ("swapped-fish-move-on", "stale-position-after-swap"),
        ("swapped-fish-keep-directions", "directions-left-behind"),
        ("vacated-cell-is-empty", "vacated-cell-not-cleared"),
        ("eaten-fish-stay-gone", "eaten-fish-return"),
        ("shark-passes-empty-cell", "shark-stops-at-empty"),
        ("shark-moves-three-cells", "shark-reach-two"),
        ("shark-passes-fish", "shark-nearest-only"),
        ("smaller-fish-leads-further", "shark-greedy"),
        ("shark-takes-direction-of-meal", "shark-keeps-direction"),
        ("shark-frees-the-cell-it-leaves", "wrong-cell-cleared"),
        (
            "choices-start-from-same-directions",
            "directions-not-restored",
        ),
        ("choices-start-from-same-board", "shallow-copy"),
        ("choices-start-from-same-board", "only-eaten-cell-restored"),
        ("choices-start-from-same-board", "shared-backup"),
        ("stuck-facing-up", "zero-when-stuck"),
        ("ends-facing-three-empty-cells", "score-only-at-wall"),
    ];
    for (name, prefix) in table {
        let board = case(name);
        let models: Vec<Model> = Model::singles()
            .filter(|model| model.to_string().starts_with(prefix))
            .collect();
        assert!(!models.is_empty(), "{prefix}");
        for model in models {
            assert!(is_caught(&model, &board), "{name} misses {model}");
        }
    }
    assert!(fails(
        &Unlisted::CarelessMemo.behaviour(),
        &case("same-meals-different-board")
    ));
}

#[test]
fn a_case_named_for_an_event_has_it_where_it_decides_the_answer() {
    let table = [
        ("shark-blocks-fish", GameEventKind::SharkBlocksAfter, 0),
        (
            "shark-blocks-turning-fish",
            GameEventKind::SharkBlocksAfter,
            3,
        ),
        (
            "shark-passes-two-empty-cells",
            GameEventKind::PassesEmpty,
            2,
        ),
        ("shark-returns-to-top-left", GameEventKind::Lands, 0),
        (
            "shark-crosses-the-diagonal-back",
            GameEventKind::Route,
            16 * 15,
        ),
        ("ends-facing-one-empty-cell", GameEventKind::EndsFacing, 1),
        ("ends-facing-two-empty-cells", GameEventKind::EndsFacing, 2),
        (
            "ends-facing-three-empty-cells",
            GameEventKind::EndsFacing,
            3,
        ),
        ("two-games-tie", GameEventKind::Tie, 0),
        ("best-game-is-not-longest", GameEventKind::BestIsShorter, 2),
        ("all-sixteen-fish-eaten", GameEventKind::Longest, 16),
    ];
    for (name, kind, value) in table {
        let event = GameEvent::new(kind, value);
        assert!(
            EventLog::of(&case(name)).decisive.contains(event),
            "{name}: {event}"
        );
    }
    assert!(EventLog::of(&case("large-game-tree")).shape.meals > 256);
}
