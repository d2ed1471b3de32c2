//! The ways of making each mistake that has more than one.
//!
//! Keys appear in stored reports, so they never change.

use std::sync::Arc;

use super::habits::{
    Appetite, AtEmptyCell, Clears, DataLayout, EatenFish, Habits, LeftBehind, Lookup, Moment,
    StaleAfterSwap, TurnLimit, TurnOrder, Undo, Writes,
};
use crate::shark::board::Direction;

#[derive(Clone)]
pub struct MistakeVariant {
    /// Empty where the mistake has no other variant.
    pub key: String,
    /// What the program does, where the variant can say more than the catalogue.
    pub does: Option<String>,
    change: Arc<dyn Fn(&mut Habits) + Send + Sync>,
}

impl MistakeVariant {
    fn new(key: impl Into<String>, change: impl Fn(&mut Habits) + Send + Sync + 'static) -> Self {
        Self {
            key: key.into(),
            does: None,
            change: Arc::new(change),
        }
    }

    fn saying(self, does: impl Into<String>) -> Self {
        Self {
            does: Some(does.into()),
            ..self
        }
    }

    /// This variant once in each of the layouts.
    fn across(self, layouts: Vec<(String, DataLayout)>) -> Vec<Self> {
        let in_layout = |(name, layout): (String, DataLayout)| {
            let change = Arc::clone(&self.change);
            let key = if self.key.is_empty() {
                name
            } else {
                format!("{},{name}", self.key)
            };
            let placed = Self::new(key, move |habits| {
                habits.layout = layout;
                change(habits);
            });
            Self {
                does: self.does.clone(),
                ..placed
            }
        };
        layouts.into_iter().map(in_layout).collect()
    }

    pub fn applied_to(&self, mut habits: Habits) -> Habits {
        (self.change)(&mut habits);
        habits
    }
}

/// The variants of a mistake that has only one.
pub fn only(change: fn(&mut Habits)) -> Vec<MistakeVariant> {
    vec![MistakeVariant::new("", change)]
}

type Layouts = Vec<(String, DataLayout)>;

/// Each layout with the shark as coordinates, then as a mark in the grid.
fn with_either_shark(layouts: impl IntoIterator<Item = (&'static str, DataLayout)>) -> Layouts {
    let both = |(name, layout): (&str, DataLayout)| {
        let marked = DataLayout {
            marks_shark: true,
            ..layout
        };
        [
            (name.to_owned(), layout),
            (format!("{name},marked"), marked),
        ]
    };
    layouts.into_iter().flat_map(both).collect()
}

/// A grid of numbers beside a table of fish.
fn tables() -> Layouts {
    let ways = [
        ("assign", Writes::Assign),
        ("swap", Writes::Swap),
        ("mixed", Writes::Mixed),
        ("swap-all", Writes::SwapAll),
        ("mixed-all", Writes::MixedAll),
    ];
    with_either_shark(ways.map(|(name, writes)| {
        (
            name,
            DataLayout {
                writes,
                ..DataLayout::default()
            },
        )
    }))
}

/// Numbers and directions in the grid, which is searched for each fish.
fn grid(lookup: Lookup) -> DataLayout {
    DataLayout {
        lookup,
        directions_in_grid: true,
        ..DataLayout::default()
    }
}

fn grids() -> Layouts {
    with_either_shark([
        ("first", grid(Lookup::FirstMatch)),
        ("last", grid(Lookup::LastMatch)),
    ])
}

fn any_layout() -> Layouts {
    [tables(), grids()].concat()
}

pub fn too_few_turns() -> Vec<MistakeVariant> {
    let variant = |turns: u8, kept: u8| {
        let limit = Some(TurnLimit { turns, kept });
        let does = match turns {
            0 if kept == 0 => "A blocked fish stays where it is, and does not turn.".to_owned(),
            0 => "A blocked fish turns once, and stays where it is.".to_owned(),
            1 => "A blocked fish turns only once, and stays if it is still blocked.".to_owned(),
            _ => format!("A blocked fish gives up after {turns} turns, and stays where it is."),
        };
        MistakeVariant::new(format!("{turns},keeps-{kept}"), move |h| {
            h.turn_limit = limit
        })
        .saying(does)
    };
    // A fish that gives up faces as it did, the last way it tried, or one turn further.
    let mut variants: Vec<MistakeVariant> = [1, 2, 3, 4, 5, 0]
        .into_iter()
        .flat_map(|turns| [0, turns, turns + 1].map(|kept| variant(turns, kept)))
        .collect();
    variants.dedup_by(|one, other| one.key == other.key);
    variants
}

pub fn typos() -> Vec<MistakeVariant> {
    let variant = |entry: Direction, offset: (i8, i8)| {
        let (number, right) = (entry.number(), entry.offset());
        let does = format!(
            "Its table moves direction {number} ({entry}) by {offset:?} in (row, column), not by {right:?}."
        );
        let key = format!("{number},{},{}", offset.0, offset.1);
        MistakeVariant::new(key, move |h| h.typo = Some((entry, offset))).saying(does)
    };
    let offsets = Direction::all().map(Direction::offset).chain([(0, 0)]);
    let of_entry = |entry: Direction| {
        let wrong = offsets
            .clone()
            .filter(move |&offset| offset != entry.offset());
        wrong.map(move |offset| variant(entry, offset))
    };
    Direction::all().flat_map(of_entry).collect()
}

pub fn grid_order() -> Vec<MistakeVariant> {
    vec![
        MistakeVariant::new("scan", |h| h.order = TurnOrder::Scan),
        MistakeVariant::new("scan-once", |h| h.order = TurnOrder::ScanOnce),
        MistakeVariant::new("listed", |h| h.order = TurnOrder::Listed),
    ]
}

pub fn empty_cell_blocks() -> Vec<MistakeVariant> {
    vec![
        MistakeVariant::new("turns", |h| h.at_empty_cell = AtEmptyCell::Turns),
        MistakeVariant::new("waits", |h| h.at_empty_cell = AtEmptyCell::Waits)
            .saying("A fish that faces an empty cell stays where it is."),
    ]
}

pub fn stale_after_step() -> Vec<MistakeVariant> {
    MistakeVariant::new("", |h| h.stale_after_step = true).across(tables())
}

pub fn stale_after_swap() -> Vec<MistakeVariant> {
    let whose = [
        ("displaced", StaleAfterSwap::Displaced),
        ("mover", StaleAfterSwap::Mover),
        ("both", StaleAfterSwap::Both),
    ];
    // This mistake cannot occur in a program that swaps the two positions.
    let mut layouts = tables();
    layouts.retain(|(_, layout)| !matches!(layout.writes, Writes::SwapAll | Writes::MixedAll));
    let variants = |(key, stale)| {
        MistakeVariant::new(key, move |h| h.stale_after_swap = stale).across(layouts.clone())
    };
    whose.into_iter().flat_map(variants).collect()
}

pub fn directions_left_behind() -> Vec<MistakeVariant> {
    let variant = |key, left_behind, stores_turn_late| {
        MistakeVariant::new(key, move |h| {
            h.left_behind = left_behind;
            h.layout.directions_in_grid = true;
            h.layout.stores_turn_late = stores_turn_late;
        })
    };
    vec![
        variant("both", LeftBehind::BothInSwap, false),
        variant("always", LeftBehind::Always, false),
        variant("displaced", LeftBehind::Displaced, false),
        variant("displaced,late", LeftBehind::Displaced, true),
    ]
}

pub fn vacated_cell_kept() -> Vec<MistakeVariant> {
    let late = |(name, layout)| {
        (
            format!("{name},late"),
            DataLayout {
                stores_turn_late: true,
                ..layout
            },
        )
    };
    let layouts = [any_layout(), grids().into_iter().map(late).collect()].concat();
    MistakeVariant::new("", |h| h.keeps_vacated_cell = true).across(layouts)
}

pub fn eaten_fish_return() -> Vec<MistakeVariant> {
    let in_grid = |key, eaten_fish| {
        MistakeVariant::new(key, move |h| {
            h.eaten_fish = eaten_fish;
            h.layout = grid(Lookup::FirstMatch);
        })
    };
    let mut variants =
        MistakeVariant::new("moves", |h| h.eaten_fish = EatenFish::StillMoves).across(tables());
    variants.extend([
        in_grid("stays", EatenFish::StaysInGrid),
        in_grid("hides", EatenFish::Hides),
    ]);
    variants
}

pub fn nearest_only() -> Vec<MistakeVariant> {
    vec![
        MistakeVariant::new("first-fish", |h| h.appetite = Appetite::Nearest),
        MistakeVariant::new("next-cell", |h| h.reach_lost = 2)
            .saying("The shark tries only the next cell."),
    ]
}

pub fn old_cell_blocked() -> Vec<MistakeVariant> {
    only(|h| (h.clears, h.layout.marks_shark) = (Clears::Nothing, true))
}

pub fn wrong_cell_cleared() -> Vec<MistakeVariant> {
    let cells = [
        ("destination", Clears::Destination),
        ("behind", Clears::Behind),
        ("top-left", Clears::TopLeft),
        ("mirrored", Clears::Mirrored),
    ];
    let mut layouts = any_layout();
    layouts.retain(|(_, layout)| {
        let usual = matches!(layout.writes, Writes::Assign | Writes::Swap);
        usual && layout.marks_shark && layout.lookup != Lookup::LastMatch
    });
    let variants = |(key, clears)| {
        MistakeVariant::new(key, move |h| h.clears = clears).across(layouts.clone())
    };
    cells.into_iter().flat_map(variants).collect()
}

pub fn directions_not_restored() -> Vec<MistakeVariant> {
    let variant = |key, directions_in_grid| {
        MistakeVariant::new(key, move |h| {
            h.undo = Undo::AllButDirections;
            h.layout.directions_in_grid = directions_in_grid;
        })
    };
    vec![variant("by-fish", false), variant("by-cell", true)]
}

pub fn shallow_copy() -> Vec<MistakeVariant> {
    let table = |key, revives| {
        MistakeVariant::new(key, move |h| h.undo = Undo::GridOnly { revives }).across(tables())
    };
    let references = MistakeVariant::new("references", |h| {
        h.undo = Undo::ReferencesOnly;
        h.layout.lookup = Lookup::FirstMatch;
    });
    // Where an eaten fish is only dropped from the grid, turns are all that the copies share.
    let turns = MistakeVariant::new("turns", |h| h.undo = Undo::AllButDirections);
    let rows = MistakeVariant::new("rows", |h| {
        (h.undo, h.layout) = (Undo::Nothing, grid(Lookup::FirstMatch))
    });
    [
        table("stay-eaten", false),
        table("revived", true),
        vec![references, turns, rows],
    ]
    .concat()
}

pub fn meal_only_restored() -> Vec<MistakeVariant> {
    MistakeVariant::new("", |h| h.undo = Undo::MealOnly).across(any_layout())
}

pub fn shared_backup() -> Vec<MistakeVariant> {
    let variant = |key, saved, meal_too| {
        MistakeVariant::new(key, move |h| h.undo = Undo::FromBackup { saved, meal_too })
    };
    // A backup from before the meal holds the fish. A later one needs it put back.
    let mut variants = vec![
        variant("before-meal", Moment::BeforeMeal, false),
        variant("before-moves", Moment::BeforeMoves, false),
        variant("after-moves", Moment::AfterMoves, false),
    ];
    variants
        .extend(variant("before-moves,put-back", Moment::BeforeMoves, true).across(any_layout()));
    variants.extend(variant("after-moves,put-back", Moment::AfterMoves, true).across(any_layout()));
    variants
}
