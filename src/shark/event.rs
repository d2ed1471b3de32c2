//! The things that can happen in a game, drawn from the rules and from no list of faults.
//!
//! The generator aims at the rare ones, the shrinker keeps those that go with failure, and
//! diagnosis puts them into words.

use std::fmt;

use super::board::{CELLS, Direction, Square};

/// A family of events. The comment says what the value of an [`GameEvent`] of that family is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameEventKind {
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
/// The largest value of [`GameEventKind::AnswerAtMost`].
pub const SMALL_ANSWER: u32 = 3;

/// Each kind, in the order declared, with the number of values that it can have.
const KINDS: [(GameEventKind, usize); 39] = [
    (GameEventKind::Turns, 7),
    (GameEventKind::TurnsIntoEmpty, 7),
    (GameEventKind::SharkBlocks, 1),
    (GameEventKind::SharkBlocksAfter, 6),
    (GameEventKind::TurnWraps, 1),
    (GameEventKind::EntersEmpty, 1),
    (GameEventKind::EntersEmptyGoing, 8),
    (GameEventKind::EntersEmptyAt, CELLS),
    (GameEventKind::FollowsShark, 1),
    (GameEventKind::SeesCells, 4),
    (GameEventKind::SeesWall, 1),
    (GameEventKind::SeesEmpty, 3),
    (GameEventKind::SeesEmptyOfThree, 3),
    (GameEventKind::Distance, 4),
    (GameEventKind::Heading, 8),
    (GameEventKind::Leap, 32),
    (GameEventKind::Route, CELLS * CELLS),
    (GameEventKind::PassesEmpty, 3),
    (GameEventKind::PassesFish, 3),
    (GameEventKind::SparesLarger, 1),
    (GameEventKind::View, VIEWS),
    (GameEventKind::ViewGoing, 8 * VIEWS),
    (GameEventKind::Lands, CELLS),
    (GameEventKind::Revisits, 1),
    (GameEventKind::Veers, 8),
    (GameEventKind::Eats, CELLS + 1),
    (GameEventKind::EatsFirst, CELLS + 1),
    (GameEventKind::EatsLast, CELLS + 1),
    (GameEventKind::EndsFacing, 4),
    (GameEventKind::EndsHeading, 32),
    (GameEventKind::EndsAt, CELLS),
    (GameEventKind::Meals, CELLS + 1),
    (GameEventKind::Longest, CELLS + 1),
    (GameEventKind::TreeAtLeast, TREE_STEPS.len()),
    (GameEventKind::AnswerAtLeast, ANSWER_STEPS.len()),
    (GameEventKind::AnswerAtMost, SMALL_ANSWER as usize + 1),
    (GameEventKind::Tie, 1),
    (GameEventKind::BestIsShorter, 6),
    (GameEventKind::Converges, 3),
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
pub struct GameEvent(u16);

impl GameEvent {
    #[inline]
    pub fn new(kind: GameEventKind, value: usize) -> Self {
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

    pub fn kind(self) -> GameEventKind {
        KINDS[STARTS.partition_point(|&start| start <= self.index()) - 1].0
    }

    fn value(self) -> usize {
        self.index() - STARTS[self.kind() as usize]
    }

    /// A commoner event that this one implies. A search for this one starts from boards that have
    /// it.
    pub fn foothold(self) -> Option<Self> {
        let seeing = |length: usize, empty: usize| match length {
            3 => (GameEventKind::SeesEmptyOfThree, empty.min(2)),
            _ => (GameEventKind::SeesEmpty, empty),
        };
        let (kind, value) = match (self.kind(), self.value()) {
            (
                kind @ (GameEventKind::Turns
                | GameEventKind::SeesEmpty
                | GameEventKind::SeesEmptyOfThree),
                count @ 2..,
            ) => (kind, count - 1),
            (GameEventKind::TurnsIntoEmpty, turns @ 1..) => (GameEventKind::Turns, turns),
            (GameEventKind::SharkBlocksAfter, turns) => (GameEventKind::Turns, turns + 1),
            (GameEventKind::PassesEmpty, 2) => seeing(3, 2),
            (GameEventKind::EndsFacing, empty @ 2..) => seeing(empty, empty),
            (GameEventKind::EndsHeading, value) => (GameEventKind::EndsFacing, value % 4),
            (GameEventKind::ViewGoing, value) => (GameEventKind::View, value / 8),
            _ => return None,
        };
        Some(Self::new(kind, value))
    }

    /// Whether it is said of the whole tree, not of one line of play.
    pub fn is_of_tree(self) -> bool {
        self.index() >= STARTS[GameEventKind::Longest as usize]
    }
}

/// A clause that completes "boards where ...".
impl fmt::Display for GameEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, value) = (self.kind(), self.value());
        let arrow = |value: usize| Direction::UP.turned((value % 8) as u8);
        let cell = Square::nth;
        let clause = match kind {
            GameEventKind::Turns if value == 1 => "a fish turns".to_owned(),
            GameEventKind::Turns if value == 6 => "a fish turns six times".to_owned(),
            GameEventKind::Turns => format!("a fish turns {} or more", times(value)),
            GameEventKind::TurnsIntoEmpty => {
                format!("a fish turns {} and enters an empty cell", times(value))
            }
            GameEventKind::SharkBlocks => "the shark blocks a fish".to_owned(),
            GameEventKind::SharkBlocksAfter if value == 0 => {
                "a fish faces the shark when its turn comes".to_owned()
            }
            GameEventKind::SharkBlocksAfter => {
                format!("the shark blocks a fish that has turned {}", times(value))
            }
            GameEventKind::TurnWraps => "a fish turns from ↗ to ↑".to_owned(),
            GameEventKind::EntersEmpty => "a fish enters an empty cell".to_owned(),
            GameEventKind::EntersEmptyGoing => {
                format!("a fish goes {} into an empty cell", arrow(value))
            }
            GameEventKind::EntersEmptyAt => {
                format!("a fish enters an empty cell at {}", cell(value))
            }
            GameEventKind::FollowsShark => {
                "a fish enters the cell that the shark has just left".to_owned()
            }
            GameEventKind::SeesCells if value == 0 => "the shark faces the wall".to_owned(),
            GameEventKind::SeesCells => {
                format!("the shark has exactly {} ahead", spelt_out(value, "cell"))
            }
            GameEventKind::SeesWall => {
                "the shark has one or two cells ahead, and then the wall".to_owned()
            }
            GameEventKind::SeesEmpty => format!("the shark has {} or more ahead", room(value)),
            GameEventKind::SeesEmptyOfThree => format!(
                "the shark has three cells ahead, {} or more of them empty",
                NUMBERS[value]
            ),
            GameEventKind::Distance => format!("the shark moves {}", spelt_out(value, "cell")),
            GameEventKind::Heading => format!("the shark moves {}", arrow(value)),
            GameEventKind::Leap => format!(
                "the shark moves {} {}",
                spelt_out(value % 4, "cell"),
                arrow(value / 4)
            ),
            GameEventKind::Route => format!(
                "the shark moves from {} to {}",
                cell(value / CELLS),
                cell(value)
            ),
            GameEventKind::PassesEmpty if value == 1 => {
                "the shark passes over an empty cell".to_owned()
            }
            GameEventKind::PassesEmpty => "the shark passes over two empty cells".to_owned(),
            GameEventKind::PassesFish if value == 1 => "the shark passes over a fish".to_owned(),
            GameEventKind::PassesFish => "the shark passes over two fish".to_owned(),
            GameEventKind::SparesLarger => {
                "the shark leaves a larger fish that it could eat".to_owned()
            }
            GameEventKind::View => format!("the shark {}", view_in_words(value)),
            GameEventKind::ViewGoing => format!(
                "the shark, facing {}, {}",
                arrow(value),
                view_in_words(value / 8)
            ),
            GameEventKind::Lands => format!("the shark moves to {}", cell(value)),
            GameEventKind::Revisits => "the shark returns to a cell where it has eaten".to_owned(),
            GameEventKind::Veers if value == 0 => {
                "a meal leaves the shark's direction as it was".to_owned()
            }
            GameEventKind::Veers => {
                format!("a meal turns the shark {}° counter-clockwise", 45 * value)
            }
            GameEventKind::Eats => format!("the shark eats fish {value}"),
            GameEventKind::EatsFirst => format!("the shark eats fish {value} first"),
            GameEventKind::EatsLast => format!("the shark eats fish {value} last"),
            GameEventKind::EndsFacing => format!("the shark ends with {} ahead", room(value)),
            GameEventKind::EndsHeading => format!(
                "the shark ends facing {} with {} ahead",
                arrow(value / 4),
                room(value % 4)
            ),
            GameEventKind::EndsAt => format!("the shark ends at {}", cell(value)),
            GameEventKind::Meals if value == 1 => {
                "the shark cannot move after its first fish".to_owned()
            }
            GameEventKind::Meals => format!("the shark ends after exactly {value} meals"),
            GameEventKind::Longest => format!("the longest game has {value} meals or more"),
            GameEventKind::TreeAtLeast => {
                format!("the game tree has {} meals or more", TREE_STEPS[value])
            }
            GameEventKind::AnswerAtLeast => {
                format!("the answer is {} or more", ANSWER_STEPS[value])
            }
            GameEventKind::AnswerAtMost => format!("the answer is {value} or less"),
            GameEventKind::Tie => "two games reach the answer".to_owned(),
            GameEventKind::BestIsShorter => format!(
                "the best game is at least {} shorter than the longest",
                spelt_out(value, "meal")
            ),
            GameEventKind::Converges => {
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
    pub fn add(&mut self, kind: GameEventKind, value: usize) {
        self.insert(GameEvent::new(kind, value));
    }

    #[inline]
    pub fn insert(&mut self, event: GameEvent) {
        self.0[event.index() / 64] |= 1 << (event.index() % 64);
    }

    #[inline]
    pub fn contains(&self, event: GameEvent) -> bool {
        self.0[event.index() / 64] >> (event.index() % 64) & 1 == 1
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.shared_with(other) == *other
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn iter(&self) -> impl Iterator<Item = GameEvent> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(GameEvent((64 * word + bit) as u16))
        })
    }
}

impl FromIterator<GameEvent> for Events {
    fn from_iter<I: IntoIterator<Item = GameEvent>>(events: I) -> Self {
        let mut set = Self::default();
        events.into_iter().for_each(|event| set.insert(event));
        set
    }
}
