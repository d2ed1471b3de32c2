//! Where in a program each mistake of the catalogue is made, and what mends it.

use crate::model::Remedy::{
    self, Branching, Condition, Constant, Copy, Jump, MissingStatement, Operator, Order, Reversal,
};
use crate::model::{Diagnosis, Landmarks};

/// Eight directions, sixteen fish, and a reach of three on a side of four.
const DIRECTIONS: &[&str] = &["7", "8", "9"];
const FISH: &[&str] = &["15", "16", "17"];
const REACH: &[&str] = &["3", "4"];

fn row(id: &str) -> Option<(&'static [&'static str], &'static [Remedy])> {
    Some(match id {
        "clockwise-rotation" => (DIRECTIONS, &[Operator]),
        "too-few-turns" => (DIRECTIONS, &[Constant, Jump]),
        "right-angle-turns" | "direction-table-typo" => (DIRECTIONS, &[Constant]),
        "zero-based-directions" => (DIRECTIONS, &[Constant, Operator]),
        "rows-and-columns-swapped" => (&[], &[Order]),
        "descending-order" => (FISH, &[Reversal]),
        "grid-order" | "last-fish-skipped" => (FISH, &[Operator, Constant]),
        "empty-cell-blocks-fish" => (&[], &[Condition, Order, Branching]),
        "shark-reach-two" => (REACH, &[Constant, Operator]),
        "shark-stops-at-empty" | "shark-nearest-only" | "shark-greedy" => {
            (REACH, &[Jump, Branching])
        }
        "zero-when-stuck" | "score-only-at-wall" | "first-fish-not-counted" => {
            (&[], &[Order, Jump, MissingStatement])
        }
        "shallow-copy" | "shared-backup" | "only-eaten-cell-restored" => (&[], &[Copy]),
        "directions-not-restored" | "wrong-cell-cleared" => (&[], &[Copy, MissingStatement]),
        "turn-not-kept"
        | "stale-position-after-step"
        | "stale-position-after-swap"
        | "directions-left-behind"
        | "old-cell-stays-blocked"
        | "vacated-cell-not-cleared"
        | "eaten-fish-return"
        | "shark-keeps-direction" => (&[], &[MissingStatement, Order]),
        _ => return None,
    })
}

pub fn of(diagnosis: &Diagnosis) -> Landmarks {
    let mut landmarks = Landmarks::default();
    for (numbers, remedies) in diagnosis.mistakes.iter().filter_map(|id| row(id)) {
        landmarks.numbers.extend(numbers);
        landmarks.remedies.extend(remedies);
    }
    landmarks
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_mistake_has_its_row() {
        for mistake in crate::shark::mistakes::CATALOGUE {
            assert!(super::row(mistake.id).is_some(), "{}", mistake.id);
        }
    }
}
