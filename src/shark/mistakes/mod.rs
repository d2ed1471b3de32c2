//! Executable models of the mistakes that solutions make. `docs/mistakes.md` lists them.

mod catalogue;
mod habits;
mod memory;
mod program;
mod variants;

use std::fmt;
use std::sync::LazyLock;

pub use self::catalogue::CATALOGUE;
pub(super) use self::habits::Habits;
pub(super) use self::memory::{Memory, Turn};
pub(super) use self::program::{Hunter, Watcher, run};
use self::variants::MistakeVariant;
use super::board::Board;
use crate::model::Explanation;

/// An entry of the catalogue.
pub struct Mistake {
    pub id: &'static str,
    /// What the program does.
    pub does: &'static str,
    /// What the rule says.
    pub rule: &'static str,
    /// The ways in which programs make it, the most usual first.
    variants: fn() -> Vec<MistakeVariant>,
}

/// One way of making one mistake.
struct Fault {
    mistake: &'static Mistake,
    variant: MistakeVariant,
}

static FAULTS: LazyLock<Vec<Fault>> = LazyLock::new(|| {
    let faults = |mistake: &'static Mistake| {
        (mistake.variants)()
            .into_iter()
            .map(move |variant| Fault { mistake, variant })
    };
    CATALOGUE.iter().flat_map(faults).collect()
});

/// A program that makes one mistake or two, and is otherwise right.
///
/// It is written `ID` or `ID:VARIANT`, or two of those joined by `+`.
#[derive(Clone, Copy)]
pub struct Model {
    first: &'static Fault,
    second: Option<&'static Fault>,
    habits: Habits,
}

impl Model {
    /// Every variant of every mistake, in the order of the catalogue.
    pub fn singles() -> impl Iterator<Item = Self> + Clone {
        FAULTS.iter().map(Self::single)
    }

    /// Every two mistakes that one program can make.
    pub fn pairs() -> impl Iterator<Item = Self> {
        FAULTS.iter().enumerate().flat_map(|(index, first)| {
            FAULTS[index + 1..]
                .iter()
                .filter_map(move |second| Self::pair(first, second))
        })
    }

    /// An id without a variant means the most usual one.
    pub fn named(name: &str) -> Option<Self> {
        let fault = |name: &str| {
            let (id, key) = name
                .split_once(':')
                .map_or((name, None), |(id, key)| (id, Some(key)));
            let matches = |fault: &&Fault| {
                fault.mistake.id == id && key.is_none_or(|key| key == fault.variant.key)
            };
            FAULTS.iter().find(matches)
        };
        match name.split_once('+') {
            None => fault(name).map(Self::single),
            Some((first, second)) => Self::pair(fault(first)?, fault(second)?),
        }
    }

    fn single(first: &'static Fault) -> Self {
        Self {
            first,
            second: None,
            habits: first.variant.applied_to(Habits::default()),
        }
    }

    fn pair(first: &'static Fault, second: &'static Fault) -> Option<Self> {
        let both = |one, other: &Fault| other.variant.applied_to(Self::single(one).habits);
        let habits = both(first, second);
        // Where the order matters, one fault overwrites the other or needs another layout.
        let compatible = first.mistake.id != second.mistake.id && habits == both(second, first);
        compatible.then_some(Self {
            first,
            second: Some(second),
            habits,
        })
    }

    /// What the program prints, or none if its search runs away.
    pub fn output(&self, board: &Board) -> Option<u32> {
        run(&self.habits, board, &mut ())
    }

    pub fn ids(&self) -> Vec<&'static str> {
        self.faults().map(|fault| fault.mistake.id).collect()
    }

    /// The two halves of a pair.
    pub fn halves(&self) -> Option<[Self; 2]> {
        Some([self.first, self.second?].map(Self::single))
    }

    pub fn explanations(&self) -> Vec<Explanation> {
        let explain = |Fault { mistake, variant }: &Fault| Explanation {
            id: mistake.id.to_owned(),
            does: variant.does.as_deref().unwrap_or(mistake.does).to_owned(),
            rule: mistake.rule.to_owned(),
        };
        self.faults().map(explain).collect()
    }

    pub(super) fn habits(&self) -> &Habits {
        &self.habits
    }

    fn faults(&self) -> impl Iterator<Item = &'static Fault> {
        [self.first].into_iter().chain(self.second)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |fault: &Fault| match fault.variant.key.as_str() {
            "" => fault.mistake.id.to_owned(),
            key => format!("{}:{key}", fault.mistake.id),
        };
        self.faults().map(name).collect::<Vec<_>>().join("+").fmt(f)
    }
}
