//! Naming mistakes and stating conditions, on candidates that are functions.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::support::unlisted::Unlisted;
use crate::support::{
    Behaviour, Fake, anywhere, behaviour_of, failing_where, generated, handcrafted, model,
};
use judge::model::Diagnosis;
use judge::model::Verdict;
use judge::problem::{Evidence, Explainer};
use judge::shark::Shark;
use judge::shark::board::Board;
use judge::shark::event::GameEventKind;
use judge::shark::event_log::EventLog;
use judge::shark::mistakes::{CATALOGUE, Model};
use judge::shark::solver::solve;

static SHARK: LazyLock<Shark> = LazyLock::new(Shark::new);
static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| [handcrafted(), generated(0)].concat());

fn diagnose(program: impl Fn(&Board) -> Behaviour) -> Option<Diagnosis> {
    crate::support::diagnose(&SHARK, &program, &BOARDS)
}

/// The condition, with each count of boards as `N`.
fn condition(program: impl Fn(&Board) -> Behaviour) -> String {
    let diagnosis = diagnose(program).expect("a diagnosis");
    assert_eq!((diagnosis.mistakes, diagnosis.model), (vec![], None));
    let sentence = diagnosis.condition.expect("a condition");
    let mut words: Vec<String> = sentence.split(' ').map(str::to_owned).collect();
    for place in 1..words.len() {
        if matches!(words[place - 1].as_str(), "all" | "other") {
            words[place] = format!("N{}", words[place].trim_start_matches(char::is_numeric));
        }
    }
    words.join(" ")
}

#[test]
fn every_mistake_gets_its_own_name() {
    for mistake in CATALOGUE {
        let diagnosis = diagnose(behaviour_of(model(mistake.id))).expect(mistake.id);
        let mut names = vec![diagnosis.mistakes];
        names.extend(diagnosis.alternatives);
        match mistake.id {
            // Where fish never enter an empty cell, the only empty cells are the shark's old ones.
            "empty-cell-blocks-fish" | "old-cell-stays-blocked" => {
                assert_eq!(
                    names,
                    [["empty-cell-blocks-fish"], ["old-cell-stays-blocked"]]
                );
            }
            "directions-not-restored" => assert_eq!(names, [[mistake.id], ["shallow-copy"]]),
            id => assert_eq!(names, [[id]]),
        }
    }
}

#[test]
fn a_name_comes_with_its_evidence_its_explanation_and_its_model() {
    let diagnosis = diagnose(behaviour_of(model("direction-table-typo:8,-1,0"))).unwrap();
    assert_eq!(diagnosis.model.unwrap(), "direction-table-typo:8,-1,0");
    assert_eq!(
        diagnosis.evidence.unwrap(),
        "matches on 200 of 200 boards: 100 answered wrongly, 100 rightly"
    );
    assert_eq!(
        diagnosis.explanations[0].does,
        "Its table moves direction 8 (↗) by (-1, 0) in (row, column), not by (-1, 1)."
    );
    assert_eq!(diagnosis.condition, None);
}

#[test]
fn two_mistakes_together_are_both_named() {
    for pair in [
        ["clockwise-rotation", "zero-when-stuck"],
        ["turn-not-kept", "shark-stops-at-empty"],
        ["descending-order", "first-fish-not-counted"],
    ] {
        let diagnosis = diagnose(behaviour_of(model(&pair.join("+")))).expect(pair[0]);
        assert_eq!(diagnosis.mistakes, pair);
        assert_eq!(diagnosis.explanations.len(), 2);
    }
}

#[test]
fn faults_outside_the_catalogue_get_no_name() {
    for fault in [Unlisted::ThirdMoveAlike, Unlisted::LongTurnForgotten] {
        let named = diagnose(fault.behaviour()).filter(|diagnosis| !diagnosis.mistakes.is_empty());
        assert_eq!(named, None, "{fault:?}");
    }
}

#[test]
fn a_model_that_fits_only_the_small_boards_is_not_named() {
    let clockwise = model("clockwise-rotation");
    let program = |board: &Board| {
        let output = if solve(board) < 60 {
            clockwise.output(board).unwrap()
        } else {
            solve(board)
        };
        Ok(output.to_string())
    };
    assert!(diagnose(program).is_none_or(|diagnosis| diagnosis.mistakes.is_empty()));
}

#[test]
fn output_that_is_not_one_integer_gets_no_name() {
    let clockwise = behaviour_of(model("clockwise-rotation"));
    assert_eq!(
        diagnose(|board| clockwise(board).map(|sum| format!("{sum} {sum}"))),
        None
    );
    assert_eq!(
        diagnose(|board| clockwise(board).map(|sum| format!("{sum}.0"))),
        None
    );
}

#[test]
fn a_name_that_cannot_be_confirmed_is_withheld() {
    let program = behaviour_of(model("clockwise-rotation"));
    let start = BOARDS[0];
    for budget in [0, 1, 30] {
        let mut probe = Fake::new(&program, &start);
        probe.runs_left = budget;
        let evidence = Evidence {
            minimal: &start.to_string(),
            runs: &[],
        };
        assert_eq!(SHARK.diagnose(&evidence, &mut probe), Ok(None), "{budget}");
    }
}

#[test]
fn an_unlisted_fault_gets_a_condition_and_the_way_its_output_leans() {
    assert_eq!(
        condition(Unlisted::SignedByte.behaviour()),
        "fails on all N boards where the answer is at least 128, and on none of the other N; its output is always too low"
    );
    assert_eq!(
        condition(Unlisted::StartsAtThree.behaviour()),
        "fails on all N boards where the answer is at most 2, and on none of the other N; its output is always too high"
    );
}

#[test]
fn a_fault_that_matters_only_on_the_best_line_is_placed_there() {
    let sentence = condition(Unlisted::TwoEmptyCells.behaviour());
    assert!(
        sentence
            .contains("where the shark passes over two empty cells in the best game, and on none"),
        "{sentence}"
    );
}

#[test]
fn a_crash_gets_a_condition() {
    assert_eq!(
        condition(failing_where(
            Verdict::RuntimeError,
            anywhere(GameEventKind::Turns, 6)
        )),
        "crashes on all N boards where a fish turns six times, and on none of the other N"
    );
}

#[test]
fn a_condition_may_have_two_clauses() {
    let (six_turns, last_fish) = (
        anywhere(GameEventKind::Turns, 6),
        anywhere(GameEventKind::Eats, 16),
    );
    assert_eq!(
        condition(failing_where(Verdict::RuntimeError, |board| six_turns(
            board
        ) && last_fish(
            board
        ))),
        "crashes on all N boards where a fish turns six times and the shark eats fish 16, and on none of the other N"
    );
}

#[test]
fn a_time_out_gets_a_condition_from_what_is_left_of_the_allowance() {
    assert_eq!(
        condition(failing_where(
            Verdict::TimeLimit,
            anywhere(GameEventKind::SeesEmpty, 1)
        )),
        "times out on all N boards where the shark has one empty cell or more ahead, and on none of the other N"
    );
}

#[test]
fn failures_that_follow_nothing_in_the_game_get_no_condition() {
    for share in [4, 32, 128] {
        let by_chance =
            |board: &Board| blake3::hash(board.to_string().as_bytes()).as_bytes()[0] < share;
        assert_eq!(
            diagnose(failing_where(Verdict::RuntimeError, by_chance)),
            None,
            "{share}"
        );
    }
}

#[test]
fn a_fault_that_shows_in_most_games_of_any_length_gets_no_condition() {
    for share in [200, 255] {
        let in_any_game = |board: &Board| {
            EventLog::counting_ties(board).shape.longest >= 2
                && blake3::hash(board.to_string().as_bytes()).as_bytes()[0] <= share
        };
        assert_eq!(
            diagnose(failing_where(Verdict::RuntimeError, in_any_game)),
            None,
            "{share}"
        );
    }
}

#[test]
fn a_program_that_always_fails_gets_no_condition_and_few_runs() {
    for verdict in [Verdict::RuntimeError, Verdict::TimeLimit] {
        let program = failing_where(verdict, |_| true);
        let mut probe = Fake::new(&program, &Board::plain());
        let evidence = Evidence {
            minimal: &Board::plain().to_string(),
            runs: &[],
        };
        assert_eq!(SHARK.diagnose(&evidence, &mut probe), Ok(None));
        assert!(
            probe.log.len() <= if verdict == Verdict::TimeLimit { 1 } else { 20 },
            "{}",
            probe.log.len()
        );
    }
}

#[test]
fn every_model_has_a_name_that_leads_back_to_it() {
    let models: Vec<Model> = Model::singles().chain(Model::pairs().step_by(50)).collect();
    let names: HashSet<String> = models.iter().map(Model::to_string).collect();
    assert_eq!(names.len(), models.len());
    for name in names {
        assert_eq!(model(&name).to_string(), name);
    }
    for name in [
        "",
        "+",
        "grid-order:",
        "no-such-mistake",
        "grid-order+descending-order",
        "shark-greedy+shark-greedy",
    ] {
        assert!(Model::named(name).is_none(), "{name}");
    }
}

#[test]
fn the_docs_list_every_mistake() {
    for mistake in CATALOGUE {
        let row = format!("| `{}` | {} |", mistake.id, mistake.does);
        assert!(
            include_str!("../../docs/mistakes.md").contains(&row),
            "{row}"
        );
    }
}
