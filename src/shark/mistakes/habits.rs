//! Every way in which a modelled program can depart from the rules, or lay out its data.
//!
//! The default of each field is right, so a mistake is a change to a field or two.

use crate::shark::board::Direction;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Habits {
    pub layout: DataLayout,

    pub turns_clockwise: bool,
    pub turns_right_angles: bool,
    pub forgets_turn: bool,
    pub turn_limit: Option<TurnLimit>,
    /// A direction, and the offset that the program's table has for it.
    pub typo: Option<(Direction, (i8, i8))>,
    pub reads_zero_based: bool,
    pub swaps_axes: bool,

    pub order: TurnOrder,
    pub skips_last_fish: bool,
    pub at_empty_cell: AtEmptyCell,
    pub stale_after_step: bool,
    pub stale_after_swap: StaleAfterSwap,
    pub left_behind: LeftBehind,
    pub keeps_vacated_cell: bool,
    pub eaten_fish: EatenFish,

    pub shark_stops_at_empty: bool,
    /// How many cells less than three the shark reaches.
    pub reach_lost: i8,
    pub appetite: Appetite,
    pub shark_keeps_direction: bool,
    pub clears: Clears,

    pub undo: Undo,

    pub zero_when_stuck: bool,
    pub omits_first_fish: bool,
    pub scores_only_at_wall: bool,
}

/// How a program stores its data. Every layout is correct, but a mistake has different effects in
/// each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DataLayout {
    pub lookup: Lookup,
    /// Directions are stored by cell, not by fish.
    pub directions_in_grid: bool,
    /// A turn is written only to the cell that the fish reaches, not first to the one it leaves.
    pub stores_turn_late: bool,
    /// Fish avoid a mark in the grid, not the shark's coordinates.
    pub marks_shark: bool,
    pub writes: Writes,
}

/// How a fish is found when its turn comes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Lookup {
    /// In a table of positions, kept beside the grid.
    #[default]
    Table,
    /// By searching the grid up to the first match.
    FirstMatch,
    /// By searching the whole grid.
    LastMatch,
}

/// How a move is written down. The ways differ once the table and the grid disagree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Writes {
    /// `grid[to] = fish`.
    #[default]
    Assign,
    /// `swap(grid[from], grid[to])`.
    Swap,
    /// Assigns to an empty cell, and swaps with a fish.
    Mixed,
    /// Swaps the cells, and the two fish's positions too.
    SwapAll,
    /// Assigns to an empty cell; with a fish, swaps the cells and the positions.
    MixedAll,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TurnLimit {
    /// Turns after which the fish still looks for a way.
    pub turns: u8,
    /// Turns that it keeps when it finds none.
    pub kept: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TurnOrder {
    #[default]
    Ascending,
    Descending,
    /// Whatever is in each cell as the scan reaches it, so a fish may move twice or not at all.
    Scan,
    /// As `Scan`, but passing over fish that have moved.
    ScanOnce,
    /// As the fish stood when the round began.
    Listed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AtEmptyCell {
    #[default]
    Steps,
    Turns,
    Waits,
}

/// Whose position is not updated in a swap.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum StaleAfterSwap {
    #[default]
    Nobody,
    Displaced,
    Mover,
    Both,
}

/// Which directions stay in their cells when numbers move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LeftBehind {
    #[default]
    None,
    Displaced,
    BothInSwap,
    /// In a step into an empty cell too.
    Always,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum EatenFish {
    #[default]
    Gone,
    /// It leaves the grid, but still takes its turn from where it was eaten.
    StillMoves,
    /// It stays in the grid, and swims out from under the shark.
    StaysInGrid,
    /// It stays in the grid, and swims again once the shark has left.
    Hides,
}

/// Which of the fish within reach the shark tries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Appetite {
    #[default]
    All,
    Nearest,
    Largest,
}

/// The cell that is emptied when the shark moves on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Clears {
    #[default]
    Origin,
    Nothing,
    Destination,
    /// The cell just short of the destination.
    Behind,
    TopLeft,
    /// The origin, with row and column exchanged.
    Mirrored,
}

/// What is restored after one of the shark's choices has been explored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Undo {
    #[default]
    Everything,
    AllButDirections,
    /// The grid of numbers, but not the table of fish.
    GridOnly {
        revives: bool,
    },
    /// A grid of references to fish, which keep their turns and stay eaten.
    ReferencesOnly,
    /// The copy shares its rows with the original.
    Nothing,
    MealOnly,
    /// Whatever any depth last saved; `meal_too` then puts the eaten fish back.
    FromBackup {
        saved: Moment,
        meal_too: bool,
    },
}

/// When a backup is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    BeforeMeal,
    BeforeMoves,
    AfterMoves,
}
