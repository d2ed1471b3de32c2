//! The statements about a board from which a condition is built.

use std::fmt;

use crate::shark::board::Board;
use crate::shark::event::{Events, GameEvent, GameEventKind};
use crate::shark::event_log::{self, EventLog};

/// All that a clause can ask of a board.
pub struct BoardFacts {
    survey: EventLog,
    anywhere: Events,
}

impl BoardFacts {
    pub fn of(board: &Board) -> Self {
        Self {
            survey: EventLog::counting_ties(board),
            anywhere: event_log::anywhere(board),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Longest,
    Tree,
    Answer,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Longest, Self::Answer, Self::Tree];

    pub fn of(self, facts: &BoardFacts) -> u32 {
        match self {
            Self::Longest => facts.survey.shape.longest,
            Self::Tree => facts.survey.shape.meals,
            Self::Answer => facts.survey.answer,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    /// On some line of play.
    Anywhere(GameEvent),
    /// On a best line, or of the tree as a whole.
    Decisive(GameEvent),
    AtLeast(Measure, u32),
    AtMost(Measure, u32),
}

impl Clause {
    /// The shark moves at all.
    pub const OPEN: Self = Self::AtLeast(Measure::Longest, 2);

    /// The clauses on events that are true of a board, the plainest first.
    pub fn true_of(facts: &BoardFacts) -> Vec<Self> {
        // These have clauses of their own, with any threshold.
        let is_measure = |event: &GameEvent| {
            matches!(
                event.kind(),
                GameEventKind::Longest
                    | GameEventKind::TreeAtLeast
                    | GameEventKind::AnswerAtLeast
                    | GameEventKind::AnswerAtMost
            )
        };
        let mut clauses: Vec<Self> = facts.anywhere.iter().map(Self::Anywhere).collect();
        clauses.extend(
            facts
                .survey
                .decisive
                .iter()
                .filter(|event| !is_measure(event))
                .map(Self::Decisive),
        );
        clauses
    }

    /// The tightest bounds that hold of all the boards.
    pub fn bounds_of(boards: &[&BoardFacts]) -> Vec<Self> {
        let bounds = |measure: Measure| {
            let values = boards.iter().map(|facts| measure.of(facts));
            let least = values
                .clone()
                .min()
                .map(|least| Self::AtLeast(measure, least));
            least
                .into_iter()
                .chain(values.max().map(|most| Self::AtMost(measure, most)))
        };
        Measure::ALL.into_iter().flat_map(bounds).collect()
    }

    pub fn holds(self, facts: &BoardFacts) -> bool {
        match self {
            Self::Anywhere(event) => facts.anywhere.contains(event),
            Self::Decisive(event) => facts.survey.decisive.contains(event),
            Self::AtLeast(measure, bound) => measure.of(facts) >= bound,
            Self::AtMost(measure, bound) => measure.of(facts) <= bound,
        }
    }
}

/// Completes "boards where ...".
impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (measure, bound, side) = match *self {
            Self::Decisive(event) if !event.is_of_tree() => {
                return write!(f, "{event} in the best game");
            }
            Self::Anywhere(event) | Self::Decisive(event) => return event.fmt(f),
            Self::AtLeast(measure, bound) => (measure, bound, "least"),
            Self::AtMost(measure, bound) => (measure, bound, "most"),
        };
        let meals = if bound == 1 { "meal" } else { "meals" };
        match measure {
            Measure::Longest => write!(f, "the longest game has at {side} {bound} {meals}"),
            Measure::Tree => write!(f, "the game tree has at {side} {bound} {meals}"),
            Measure::Answer => write!(f, "the answer is at {side} {bound}"),
        }
    }
}
