//! The shrinker, on candidates that are functions.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::support::best_known::{BEST_KNOWN, is_near};
use crate::support::{
    Behaviour, Fake, anywhere, behaviour_of, failing_where, fails, generated, handcrafted, model,
    shrink,
};
use judge::base::error::Error;
use judge::input::shrink::{Observation, Probe, Search, Stop};
use judge::model::Size;
use judge::model::Verdict;
use judge::problem::Shrinker;
use judge::shark::Shark;
use judge::shark::board::{Board, Square};
use judge::shark::event::GameEventKind;
use judge::shark::game_tree::Shape;
use judge::shark::mistakes::Model;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

static GENERATED: LazyLock<Vec<Board>> = LazyLock::new(|| generated(0));

fn failures(program: &dyn Fn(&Board) -> Behaviour, boards: &[Board], count: usize) -> Vec<Board> {
    let failures: Vec<Board> = boards
        .iter()
        .copied()
        .filter(|board| fails(program, board))
        .take(count)
        .collect();
    assert!(!failures.is_empty());
    failures
}

#[test]
fn clockwise_turning_shrinks_to_the_plain_board_with_the_first_fish_pointing_right() {
    let program = behaviour_of(model("clockwise-rotation"));
    let shrunk = shrink(&program, &handcrafted()[0]);
    assert_eq!(
        shrunk.input,
        Board::plain().to_string().replacen("1 1", "1 7", 1)
    );
    assert_eq!(program(&shrunk.input.parse().unwrap()), Ok("28".to_owned()));
    assert!(shrunk.runs < 30, "{} runs", shrunk.runs);
}

#[test]
fn it_stops_at_once_when_no_smaller_board_exists() {
    let program = behaviour_of(model("zero-when-stuck"));
    assert_eq!(shrink(&program, &Board::plain()).runs, 0);
    assert_eq!(
        shrink(&program, &failures(&program, &GENERATED, 1)[0]).runs,
        1
    );
}

#[test]
fn every_common_mistake_shrinks_to_near_its_best_known_size() {
    for (id, best) in BEST_KNOWN
        .iter()
        .filter(|(id, _)| *id != "score-only-at-wall")
    {
        let program = behaviour_of(model(id));
        for start in [
            failures(&program, &handcrafted(), 1),
            failures(&program, &GENERATED, 1),
        ]
        .concat()
        {
            let shrunk = shrink(&program, &start);
            assert!(
                is_near(&shrunk.size.0, best),
                "{id}: {} from\n{start}",
                shrunk.size
            );
            assert_eq!(shrunk.ending, Ok(()), "{id}");
        }
    }
}

#[test]
fn the_wall_fault_shrinks_to_four_meals() {
    let program = behaviour_of(model("score-only-at-wall"));
    for start in failures(&program, &GENERATED, 2) {
        assert!(Shape::of(&start).longest > 4);
        assert_eq!(shrink(&program, &start).size.0[0], 4, "from\n{start}");
    }
}

#[test]
fn a_fish_that_gives_up_after_six_tries_shrinks_to_two_meals() {
    let program = behaviour_of(model("too-few-turns:5,keeps-0"));
    let starts = [
        failures(&program, &handcrafted(), 1),
        failures(&program, &GENERATED, 1),
    ]
    .concat();
    let sizes: Vec<Size> = starts
        .iter()
        .map(|start| shrink(&program, start).size)
        .collect();
    // How many values stay changed varies with the start.
    assert!(sizes.iter().all(|size| size.0[..2] == [2, 4]), "{sizes:?}");
    assert!(sizes.iter().any(|size| size.0[2] <= 9), "{sizes:?}");
}

#[test]
fn a_crash_that_needs_no_second_meal_shrinks_to_one() {
    let program = failing_where(Verdict::RuntimeError, anywhere(GameEventKind::Turns, 5));
    for start in failures(&program, &GENERATED, 3) {
        let size = shrink(&program, &start).size;
        assert!(is_near(&size.0, &[1, 1, 1]), "{size}");
    }
}

#[test]
fn a_time_out_shrinks_within_the_allowance_and_leaves_some_for_diagnosis() {
    let program = failing_where(Verdict::TimeLimit, anywhere(GameEventKind::PassesEmpty, 1));
    for start in failures(&program, &GENERATED, 3) {
        let mut probe = Fake::new(&program, &start);
        let shrunk = probe.shrink(&start);
        assert!(is_near(&shrunk.size.0, &[3, 5, 2]), "{}", shrunk.size);
        assert_eq!(shrunk.ending, Ok(()));
        assert!(probe.timeouts_left >= 12, "{} left", probe.timeouts_left);
    }
}

#[test]
fn it_never_slips_to_another_failure() {
    let crashes = anywhere(GameEventKind::PassesEmpty, 1);
    let program = |board: &Board| {
        if crashes(board) {
            Err(Verdict::RuntimeError)
        } else {
            Ok("0".to_owned())
        }
    };
    let start = GENERATED.iter().find(|board| crashes(board)).unwrap();
    let shrunk = shrink(&program, start);
    assert_eq!(
        program(&shrunk.input.parse().unwrap()),
        Err(Verdict::RuntimeError)
    );
    assert_eq!(shrunk.size.0[0], 3);
}

#[test]
fn a_failure_on_one_board_only_is_left_as_it_is_and_the_plan_ends() {
    let start = handcrafted()[0];
    let shrunk = shrink(
        &failing_where(Verdict::RuntimeError, |board| *board == start),
        &start,
    );
    assert_eq!((shrunk.input, shrunk.ending), (start.to_string(), Ok(())));
}

#[test]
fn a_fault_that_follows_no_event_still_shrinks() {
    let fault = |board: &Board| {
        board[Square::nth(5)].number == 16 && board[Square::nth(10)].direction.number() == 4
    };
    let program = failing_where(Verdict::RuntimeError, fault);
    let size = shrink(&program, &failures(&program, &GENERATED, 1)[0]).size;
    assert_eq!(size, Size(vec![1, 1, 3]));
}

#[test]
fn it_says_when_it_was_cut_short() {
    let program = behaviour_of(model("shark-stops-at-empty"));
    let start = failures(&program, &GENERATED, 1)[0];
    let mut probe = Fake::new(&program, &start);
    probe.runs_left = 10;
    assert_eq!(probe.shrink(&start).ending, Err(Stop::Budget));
}

#[test]
fn an_interruption_ends_it() {
    struct Interrupted;
    impl Probe for Interrupted {
        fn run(&mut self, _: &str) -> Result<Observation, Stop> {
            Err(Error::Interrupted.into())
        }
        fn runs_left(&self) -> usize {
            1
        }
        fn timeouts_left(&self) -> usize {
            1
        }
    }
    let (shark, input, mut probe) = (Shark::new(), handcrafted()[0].to_string(), Interrupted);
    let size = shark.size(&input);
    assert_eq!(
        shark.shrink(&mut Search::new(&mut probe, input, size)),
        Err(Error::Interrupted.into())
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn for_any_fault_and_budget_the_result_is_the_smallest_failure_seen_and_repeatable(
        fault: Index,
        start: Index,
        budget in 0..400usize,
    ) {
        let program = behaviour_of(*fault.get(&Model::singles().collect::<Vec<_>>()));
        let start = *start.get(&failures(&program, &GENERATED, 20));
        let attempt = || {
            let mut probe = Fake::new(&program, &start);
            probe.runs_left = budget;
            (probe.shrink(&start), probe.log)
        };
        let (shrunk, log) = attempt();

        let failing = log.iter().filter(|(_, seen)| seen.same_failure).map(|(input, _)| input.clone());
        let smallest = failing.chain([start.to_string()]).map(|input| Shark::new().size(&input)).min();
        prop_assert_eq!(Some(&shrunk.size), smallest.as_ref());
        prop_assert_eq!(&Shark::new().size(&shrunk.input), &shrunk.size);
        prop_assert!(fails(&program, &shrunk.input.parse().unwrap()));
        prop_assert_eq!(log.iter().map(|(input, _)| input).collect::<HashSet<_>>().len(), log.len());
        prop_assert!(shrunk.ending.is_ok() || shrunk.runs == budget);
        prop_assert_eq!(attempt(), (shrunk, log));
    }
}
