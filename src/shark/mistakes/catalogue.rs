//! The known mistakes: what each does, and what the rule says instead.

use super::Mistake;
use super::habits::{Appetite, TurnOrder};
use super::variants::{self, only};

const SAME_START: &str = "Each of the shark's choices starts from the same board.";

pub static CATALOGUE: &[Mistake] = &[
    // Turning
    Mistake {
        id: "clockwise-rotation",
        does: "A blocked fish turns clockwise.",
        rule: "A blocked fish turns counter-clockwise: ↑, ↖, ←, and so on.",
        variants: || only(|h| h.turns_clockwise = true),
    },
    Mistake {
        id: "turn-not-kept",
        does: "A fish that has turned steps the new way, but keeps its old direction.",
        rule: "A fish keeps the direction that it turned to.",
        variants: || only(|h| h.forgets_turn = true),
    },
    Mistake {
        id: "too-few-turns",
        does: "A blocked fish gives up before it has tried every direction.",
        rule: "A fish turns until it can step, which can take six turns.",
        variants: variants::too_few_turns,
    },
    Mistake {
        id: "right-angle-turns",
        does: "A blocked fish turns 90° at a time.",
        rule: "A blocked fish turns 45° at a time.",
        variants: || only(|h| h.turns_right_angles = true),
    },
    Mistake {
        id: "direction-table-typo",
        does: "One entry of its table of directions is wrong.",
        rule: "Directions 1 to 8 are ↑ ↖ ← ↙ ↓ ↘ → ↗.",
        variants: variants::typos,
    },
    Mistake {
        id: "zero-based-directions",
        does: "It reads directions as if they counted from 0, so each is one turn too far.",
        rule: "Directions count from 1, and 1 is ↑.",
        variants: || only(|h| h.reads_zero_based = true),
    },
    Mistake {
        id: "rows-and-columns-swapped",
        does: "It exchanges rows and columns, in the input or in its table of directions.",
        rule: "Each line of the input is a row, and ↑ leads to the row above.",
        variants: || only(|h| h.swaps_axes = true),
    },
    // Fish
    Mistake {
        id: "descending-order",
        does: "The fish move from the highest number down.",
        rule: "The fish move from the lowest number up.",
        variants: || only(|h| h.order = TurnOrder::Descending),
    },
    Mistake {
        id: "grid-order",
        does: "The fish move in the order of their cells.",
        rule: "The fish move from the lowest number up, once each.",
        variants: variants::grid_order,
    },
    Mistake {
        id: "last-fish-skipped",
        does: "Fish 16 never takes its turn.",
        rule: "Every living fish moves, 1 to 16.",
        variants: || only(|h| h.skips_last_fish = true),
    },
    Mistake {
        id: "empty-cell-blocks-fish",
        does: "A fish turns away from an empty cell.",
        rule: "Only the wall and the shark block a fish.",
        variants: variants::empty_cell_blocks,
    },
    Mistake {
        id: "stale-position-after-step",
        does: "A fish's stored position is not updated when it steps into an empty cell.",
        rule: "A fish starts each move from the cell that it is in.",
        variants: variants::stale_after_step,
    },
    Mistake {
        id: "stale-position-after-swap",
        does: "A fish's stored position is not updated in a swap.",
        rule: "In a swap both fish change cells, and move on from the new ones.",
        variants: variants::stale_after_swap,
    },
    Mistake {
        id: "directions-left-behind",
        does: "A swap moves the numbers, but leaves a direction in its cell.",
        rule: "In a swap each fish keeps its own direction.",
        variants: variants::directions_left_behind,
    },
    Mistake {
        id: "vacated-cell-not-cleared",
        does: "A fish that steps into an empty cell stays in its old cell as well.",
        rule: "The cell that a fish leaves for an empty one is empty.",
        variants: variants::vacated_cell_kept,
    },
    Mistake {
        id: "eaten-fish-return",
        does: "Eaten fish still take their turns, and so come back.",
        rule: "An eaten fish is out of the game.",
        variants: variants::eaten_fish_return,
    },
    // Shark
    Mistake {
        id: "shark-stops-at-empty",
        does: "The shark does not look past an empty cell.",
        rule: "The shark may pass over empty cells.",
        variants: || only(|h| h.shark_stops_at_empty = true),
    },
    Mistake {
        id: "shark-reach-two",
        does: "The shark moves at most two cells.",
        rule: "The shark moves one, two or three cells.",
        variants: || only(|h| h.reach_lost = 1),
    },
    Mistake {
        id: "shark-nearest-only",
        does: "The shark tries only the nearest fish.",
        rule: "The shark may pass over fish, so every fish ahead must be tried.",
        variants: variants::nearest_only,
    },
    Mistake {
        id: "shark-greedy",
        does: "The shark always takes the largest fish ahead.",
        rule: "A smaller fish can lead to a larger sum, so every fish ahead must be tried.",
        variants: || only(|h| h.appetite = Appetite::Largest),
    },
    Mistake {
        id: "shark-keeps-direction",
        does: "The shark keeps the direction of its first fish.",
        rule: "The shark takes the direction of each fish that it eats.",
        variants: || only(|h| h.shark_keeps_direction = true),
    },
    Mistake {
        id: "old-cell-stays-blocked",
        does: "A cell that the shark has left still blocks fish.",
        rule: "The cell that the shark leaves is empty, and fish may enter it.",
        variants: variants::old_cell_blocked,
    },
    Mistake {
        id: "wrong-cell-cleared",
        does: "When the shark moves, another cell is emptied than the one it left.",
        rule: "The cell that the shark leaves is empty, and the one it reaches blocks fish.",
        variants: variants::wrong_cell_cleared,
    },
    // Search
    Mistake {
        id: "directions-not-restored",
        does: "On backtracking it restores the fish's places, but not their directions.",
        rule: SAME_START,
        variants: variants::directions_not_restored,
    },
    Mistake {
        id: "shallow-copy",
        does: "Its copy of the state shares the fish with the original.",
        rule: SAME_START,
        variants: variants::shallow_copy,
    },
    Mistake {
        id: "only-eaten-cell-restored",
        does: "On backtracking it puts the eaten fish back, but not the fish that moved.",
        rule: SAME_START,
        variants: variants::meal_only_restored,
    },
    Mistake {
        id: "shared-backup",
        does: "All depths of the search share one backup, so deeper calls overwrite it.",
        rule: SAME_START,
        variants: variants::shared_backup,
    },
    // Score
    Mistake {
        id: "zero-when-stuck",
        does: "It prints 0 when the shark cannot move after its first fish.",
        rule: "The first fish counts, even if it is the only one.",
        variants: || only(|h| h.zero_when_stuck = true),
    },
    Mistake {
        id: "first-fish-not-counted",
        does: "It leaves the first fish out of the sum.",
        rule: "The fish in the top-left cell counts.",
        variants: || only(|h| h.omits_first_fish = true),
    },
    Mistake {
        id: "score-only-at-wall",
        does: "It records a score only when the shark's path meets the wall.",
        rule: "A game also ends when the three cells ahead are all empty.",
        variants: || only(|h| h.scores_only_at_wall = true),
    },
];
