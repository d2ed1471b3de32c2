//! The shards of a run, over the built-in problem.

use judge::engine::{Cases, Quota};
use judge::shard::Share;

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
