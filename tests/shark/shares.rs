//! The order and the shards of a run's cases, over the built-in problem.

use std::ops::Range;
use std::sync::Arc;

use judge::base::error::Result;
use judge::engine::shard::Share;
use judge::engine::{Cases, Quota};
use judge::model::Case;
use judge::problem::Generator;

#[test]
fn the_shares_cover_each_case_once() {
    let shark = judge::shark::problem();
    for (generated, shards) in [(10, 3), (2, 5), (9, 3)] {
        let mut indices = Vec::new();
        for first in 0..shards {
            let quota = Quota {
                count: Some(generated),
                time: None,
            };
            let cases = Cases::new(&shark, Vec::new(), 0, quota).only(Share {
                first,
                step: shards,
            });
            indices.extend((0..cases.count().unwrap()).map(|turn| cases.index_of(turn)));
        }
        indices.sort();
        assert_eq!(indices, (0..generated).collect::<Vec<_>>());
    }
}

#[test]
fn large_cases_that_are_postponed_still_have_their_turn() {
    struct LargeFromTwoToFive;
    impl Generator for LargeFromTwoToFive {
        fn generate(&self, _seed: u64, _index: u64) -> Result<Case> {
            unreachable!("only the order is asked for")
        }

        fn large_cases(&self) -> Range<u64> {
            2..5
        }
    }
    let mut problem = judge::shark::problem();
    problem.generator = Some(Arc::new(LargeFromTwoToFive));
    let order = |generated| {
        let quota = Quota {
            count: Some(generated),
            time: None,
        };
        let cases = Cases::new(&problem, Vec::new(), 0, quota).with_the_large_last();
        Vec::from_iter((0..generated).map(|turn| cases.index_of(turn)))
    };
    assert_eq!(order(8), [0, 1, 5, 6, 7, 2, 3, 4]);
    assert_eq!(order(4), [0, 1, 2, 3]);
    assert_eq!(order(1), [0]);
}
