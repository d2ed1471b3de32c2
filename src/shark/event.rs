//! The things that can happen in a game, drawn from the rules and from no list of faults.
//!
//! The generator aims at the rare ones, the shrinker keeps those that go with failure, and
//! diagnosis puts them into words.

use std::fmt;

use super::board::{CELLS, Cell, Direction};

/// A family of events. The comment says what the value of an [`Event`] of that family is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A fish turns at least so many times.
    Turns,
    /// A fish turns exactly so many times and enters an empty cell.
    TurnsIntoEmpty,
    SharkBlocks,
    /// The shark blocks a fish that the wall has turned so many times.
    SharkBlocksAfter,
    /// A fish turns from ↗ to ↑.
    TurnWraps,
    EntersEmpty,
    /// The direction of a fish that enters an empty cell.
    EntersEmptyGoing,
    /// The empty cell that a fish enters.
    EntersEmptyAt,
    /// A fish enters the cell that the shark has just left.
    FollowsShark,

    /// The number of cells between the shark and the wall.
    SeesCells,
    /// That number is one or two, so the shark's reach ends off the board.
    SeesWall,
    /// At least so many of the cells ahead of the shark are empty.
    SeesEmpty,
    /// Likewise, with three cells ahead.
    SeesEmptyOfThree,
    /// How far the shark moves.
    Distance,
    Heading,
    /// 4 × heading + distance.
    Leap,
    /// 16 × origin + destination.
    Route,
    /// So many empty cells at least.
    PassesEmpty,
    /// So many fish at least.
    PassesFish,
    /// The shark leaves a larger fish that it could have had.
    SparesLarger,
    /// What lies ahead of a move: see [`view`].
    View,
    /// 8 × view + heading.
    ViewGoing,
    Lands,
    Revisits,
    /// The eighths by which a meal turns the shark.
    Veers,
    /// The fish's number.
    Eats,
    EatsFirst,
    EatsLast,

    /// The number of empty cells between the shark and the wall.
    EndsFacing,
    /// 4 × heading + that number.
    EndsHeading,
    EndsAt,
    /// The exact number of meals in a game.
    Meals,

    /// The longest game has at least so many meals.
    Longest,
    /// An index into [`TREE_STEPS`].
    TreeAtLeast,
    /// An index into [`ANSWER_STEPS`].
    AnswerAtLeast,
    AnswerAtMost,
    /// Two games reach the answer.
    Tie,
    /// The best game is at least so many meals shorter than the longest.
    BestIsShorter,
    /// Another game has eaten the same fish as the best: 1 in the same cell, 2 facing the same way too.
    Converges,
}

pub const TREE_STEPS: [u32; 12] = [8, 16, 32, 50, 64, 80, 100, 128, 150, 175, 200, 256];
pub const ANSWER_STEPS: [u32; 11] = [32, 64, 80, 90, 100, 110, 120, 128, 131, 134, 136];
/// The largest value of [`Kind::AnswerAtMost`].
pub const SMALL_ANSWER: u32 = 3;

/// Each kind, in the order declared, with the number of values that it can have.
const KINDS: [(Kind, usize); 39] = [
    (Kind::Turns, 7),
    (Kind::TurnsIntoEmpty, 7),
    (Kind::SharkBlocks, 1),
    (Kind::SharkBlocksAfter, 6),
    (Kind::TurnWraps, 1),
    (Kind::EntersEmpty, 1),
    (Kind::EntersEmptyGoing, 8),
    (Kind::EntersEmptyAt, CELLS),
    (Kind::FollowsShark, 1),
    (Kind::SeesCells, 4),
    (Kind::SeesWall, 1),
    (Kind::SeesEmpty, 3),
    (Kind::SeesEmptyOfThree, 3),
    (Kind::Distance, 4),
    (Kind::Heading, 8),
    (Kind::Leap, 32),
    (Kind::Route, CELLS * CELLS),
    (Kind::PassesEmpty, 3),
    (Kind::PassesFish, 3),
    (Kind::SparesLarger, 1),
    (Kind::View, VIEWS),
    (Kind::ViewGoing, 8 * VIEWS),
    (Kind::Lands, CELLS),
    (Kind::Revisits, 1),
    (Kind::Veers, 8),
    (Kind::Eats, CELLS + 1),
    (Kind::EatsFirst, CELLS + 1),
    (Kind::EatsLast, CELLS + 1),
    (Kind::EndsFacing, 4),
    (Kind::EndsHeading, 32),
    (Kind::EndsAt, CELLS),
    (Kind::Meals, CELLS + 1),
    (Kind::Longest, CELLS + 1),
    (Kind::TreeAtLeast, TREE_STEPS.len()),
    (Kind::AnswerAtLeast, ANSWER_STEPS.len()),
    (Kind::AnswerAtMost, SMALL_ANSWER as usize + 1),
    (Kind::Tie, 1),
    (Kind::BestIsShorter, 6),
    (Kind::Converges, 3),
];

/// The index of each kind's first event, and then the number of events.
const STARTS: [usize; KINDS.len() + 1] = {
    let mut starts = [0; KINDS.len() + 1];
    let mut index = 0;
    while index < KINDS.len() {
        assert!(KINDS[index].0 as usize == index);
        starts[index + 1] = starts[index] + KINDS[index].1;
        index += 1;
    }
    starts
};

pub const EVENTS: usize = STARTS[KINDS.len()];

const VIEWS: usize = 3 * 16;

/// Encodes a move of `distance` along `length` cells, with a bit of `fish` for each that holds one.
pub fn view(length: usize, fish: usize, distance: usize) -> usize {
    16 * (distance - 1) + (1 << length) + fish
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event(u16);

impl Event {
    #[inline]
    pub fn new(kind: Kind, value: usize) -> Self {
        debug_assert!(value < KINDS[kind as usize].1, "{kind:?} {value}");
        Self((STARTS[kind as usize] + value) as u16)
    }

    /// Some of these cannot happen, such as a route that is no straight line.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..EVENTS as u16).map(Self)
    }

    /// Below [`EVENTS`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn kind(self) -> Kind {
        KINDS[STARTS.partition_point(|&start| start <= self.index()) - 1].0
    }

    fn value(self) -> usize {
        self.index() - STARTS[self.kind() as usize]
    }

    /// An easier event that comes with this one, and so is a foothold in a search for it.
    pub fn foothold(self) -> Option<Self> {
        let seeing = |length: usize, empty: usize| match length {
            3 => (Kind::SeesEmptyOfThree, empty.min(2)),
            _ => (Kind::SeesEmpty, empty),
        };
        let (kind, value) = match (self.kind(), self.value()) {
            (kind @ (Kind::Turns | Kind::SeesEmpty | Kind::SeesEmptyOfThree), count @ 2..) => {
                (kind, count - 1)
            }
            (Kind::TurnsIntoEmpty, turns @ 1..) => (Kind::Turns, turns),
            (Kind::SharkBlocksAfter, turns) => (Kind::Turns, turns + 1),
            (Kind::PassesEmpty, 2) => seeing(3, 2),
            (Kind::EndsFacing, empty @ 2..) => seeing(empty, empty),
            (Kind::EndsHeading, value) => (Kind::EndsFacing, value % 4),
            (Kind::ViewGoing, value) => (Kind::View, value / 8),
            _ => return None,
        };
        Some(Self::new(kind, value))
    }

    /// Whether it is said of the whole tree, not of one line of play.
    pub fn is_of_tree(self) -> bool {
        self.index() >= STARTS[Kind::Longest as usize]
    }
}

/// A clause that completes "boards where ...".
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, value) = (self.kind(), self.value());
        let arrow = |value: usize| Direction::UP.turned((value % 8) as u8);
        let cell = Cell::nth;
        let clause = match kind {
            Kind::Turns if value == 1 => "a fish turns".to_owned(),
            Kind::Turns if value == 6 => "a fish turns six times".to_owned(),
            Kind::Turns => format!("a fish turns {} or more", times(value)),
            Kind::TurnsIntoEmpty => {
                format!("a fish turns {} and enters an empty cell", times(value))
            }
            Kind::SharkBlocks => "the shark blocks a fish".to_owned(),
            Kind::SharkBlocksAfter if value == 0 => {
                "a fish faces the shark when its turn comes".to_owned()
            }
            Kind::SharkBlocksAfter => {
                format!("the shark blocks a fish that has turned {}", times(value))
            }
            Kind::TurnWraps => "a fish turns from ↗ to ↑".to_owned(),
            Kind::EntersEmpty => "a fish enters an empty cell".to_owned(),
            Kind::EntersEmptyGoing => format!("a fish goes {} into an empty cell", arrow(value)),
            Kind::EntersEmptyAt => format!("a fish enters an empty cell at {}", cell(value)),
            Kind::FollowsShark => "a fish enters the cell that the shark has just left".to_owned(),
            Kind::SeesCells if value == 0 => "the shark faces the wall".to_owned(),
            Kind::SeesCells => format!("the shark has exactly {} ahead", spelt_out(value, "cell")),
            Kind::SeesWall => "the shark has one or two cells ahead, and then the wall".to_owned(),
            Kind::SeesEmpty => format!("the shark has {} or more ahead", room(value)),
            Kind::SeesEmptyOfThree => format!(
                "the shark has three cells ahead, {} or more of them empty",
                NUMBERS[value]
            ),
            Kind::Distance => format!("the shark moves {}", spelt_out(value, "cell")),
            Kind::Heading => format!("the shark moves {}", arrow(value)),
            Kind::Leap => format!(
                "the shark moves {} {}",
                spelt_out(value % 4, "cell"),
                arrow(value / 4)
            ),
            Kind::Route => format!(
                "the shark moves from {} to {}",
                cell(value / CELLS),
                cell(value)
            ),
            Kind::PassesEmpty if value == 1 => "the shark passes over an empty cell".to_owned(),
            Kind::PassesEmpty => "the shark passes over two empty cells".to_owned(),
            Kind::PassesFish if value == 1 => "the shark passes over a fish".to_owned(),
            Kind::PassesFish => "the shark passes over two fish".to_owned(),
            Kind::SparesLarger => "the shark leaves a larger fish that it could eat".to_owned(),
            Kind::View => format!("the shark {}", view_in_words(value)),
            Kind::ViewGoing => format!(
                "the shark, facing {}, {}",
                arrow(value),
                view_in_words(value / 8)
            ),
            Kind::Lands => format!("the shark moves to {}", cell(value)),
            Kind::Revisits => "the shark returns to a cell where it has eaten".to_owned(),
            Kind::Veers if value == 0 => "a meal leaves the shark's direction as it was".to_owned(),
            Kind::Veers => format!("a meal turns the shark {}° counter-clockwise", 45 * value),
            Kind::Eats => format!("the shark eats fish {value}"),
            Kind::EatsFirst => format!("the shark eats fish {value} first"),
            Kind::EatsLast => format!("the shark eats fish {value} last"),
            Kind::EndsFacing => format!("the shark ends with {} ahead", room(value)),
            Kind::EndsHeading => format!(
                "the shark ends facing {} with {} ahead",
                arrow(value / 4),
                room(value % 4)
            ),
            Kind::EndsAt => format!("the shark ends at {}", cell(value)),
            Kind::Meals if value == 1 => "the shark cannot move after its first fish".to_owned(),
            Kind::Meals => format!("the shark ends after exactly {value} meals"),
            Kind::Longest => format!("the longest game has {value} meals or more"),
            Kind::TreeAtLeast => format!("the game tree has {} meals or more", TREE_STEPS[value]),
            Kind::AnswerAtLeast => format!("the answer is {} or more", ANSWER_STEPS[value]),
            Kind::AnswerAtMost => format!("the answer is {value} or less"),
            Kind::Tie => "two games reach the answer".to_owned(),
            Kind::BestIsShorter => format!(
                "the best game is at least {} shorter than the longest",
                spelt_out(value, "meal")
            ),
            Kind::Converges => {
                let place = [
                    "",
                    " and stands in the same cell",
                    " and stands in the same cell, facing the same way",
                ];
                format!(
                    "at some point another game has eaten the same fish as the best{}",
                    place[value]
                )
            }
        };
        f.write_str(&clause)
    }
}

const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

/// `two cells`
fn spelt_out(count: usize, noun: &str) -> String {
    crate::base::units::counted(count, noun).replacen(&count.to_string(), NUMBERS[count], 1)
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => spelt_out(count, "time"),
    }
}

fn room(empty_cells: usize) -> String {
    match empty_cells {
        0 => "only the wall".to_owned(),
        _ => spelt_out(empty_cells, "empty cell"),
    }
}

fn view_in_words(view: usize) -> String {
    let (distance, cells) = (view / 16 + 1, view % 16);
    let content = |bit| {
        if cells >> bit & 1 == 1 {
            "fish, "
        } else {
            "empty, "
        }
    };
    let ahead: String = (0..cells.max(1).ilog2()).map(content).collect();
    format!(
        "sees \"{ahead}wall\" and moves {}",
        spelt_out(distance, "cell")
    )
}

/// A set of events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Events([u64; EVENTS.div_ceil(64)]);

impl Events {
    #[inline]
    pub fn add(&mut self, kind: Kind, value: usize) {
        self.insert(Event::new(kind, value));
    }

    #[inline]
    pub fn insert(&mut self, event: Event) {
        self.0[event.index() / 64] |= 1 << (event.index() % 64);
    }

    #[inline]
    pub fn contains(&self, event: Event) -> bool {
        self.0[event.index() / 64] >> (event.index() % 64) & 1 == 1
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.shared_with(other) == *other
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn iter(&self) -> impl Iterator<Item = Event> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Event((64 * word + bit) as u16))
        })
    }
}

impl FromIterator<Event> for Events {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut set = Self::default();
        events.into_iter().for_each(|event| set.insert(event));
        set
    }
}
