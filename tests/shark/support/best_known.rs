//! The smallest failing board that any search has found for each mistake, in its usual variant.
//!
//! Only (1, 1, 0) is a proven minimum. Lower a figure when a smaller board turns up.

pub const BEST_KNOWN: [(&str, [u64; 3]); 30] = [
    ("clockwise-rotation", [2, 4, 1]),
    ("turn-not-kept", [2, 4, 3]),
    ("too-few-turns", [2, 4, 2]),
    ("right-angle-turns", [2, 4, 2]),
    ("direction-table-typo", [2, 4, 1]),
    ("zero-based-directions", [1, 1, 1]),
    ("rows-and-columns-swapped", [2, 4, 1]),
    ("descending-order", [2, 4, 1]),
    ("grid-order", [2, 4, 2]),
    ("last-fish-skipped", [2, 4, 3]),
    ("empty-cell-blocks-fish", [2, 4, 3]),
    ("stale-position-after-step", [3, 5, 3]),
    ("stale-position-after-swap", [2, 4, 2]),
    ("directions-left-behind", [2, 4, 1]),
    ("vacated-cell-not-cleared", [2, 4, 3]),
    ("eaten-fish-return", [2, 4, 2]),
    ("shark-stops-at-empty", [3, 5, 2]),
    ("shark-reach-two", [2, 4, 1]),
    ("shark-nearest-only", [2, 4, 1]),
    ("shark-greedy", [3, 5, 2]),
    ("shark-keeps-direction", [2, 4, 1]),
    ("old-cell-stays-blocked", [2, 4, 3]),
    ("wrong-cell-cleared", [2, 4, 3]),
    ("directions-not-restored", [2, 4, 1]),
    ("shallow-copy", [2, 4, 1]),
    ("only-eaten-cell-restored", [2, 4, 1]),
    ("shared-backup", [3, 5, 2]),
    ("zero-when-stuck", [1, 1, 0]),
    ("first-fish-not-counted", [1, 1, 0]),
    ("score-only-at-wall", [4, 6, 9]),
];

/// The same game tree, and at most two more values changed.
pub fn is_near(size: &[u64], best: &[u64; 3]) -> bool {
    size <= [best[0], best[1], best[2] + 2].as_slice()
}
