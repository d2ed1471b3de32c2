//! Inputs at the edge of what a level allows, as a problem setter would write them.

use super::bias::{Bias, Window};
use super::plan::LevelPlan;
use super::tree::TreeStyle;
use crate::base::random::Random;
use crate::input::chance::{below, one_in};
use crate::input::format::ids::FieldId;
use crate::input::format::profile::{FieldRole, Profile};
use crate::input::primes::Factors;

#[derive(Debug, Clone, Copy)]
pub struct Extreme {
    sizes: SizeChoice,
    values: Spread,
    pub(super) tree: TreeStyle,
    /// Vertices and edges keep the order in which the tree was built.
    pub(super) in_order: bool,
}

/// Which sizes are at their largest. They are numbered as the format names them, and wrap round.
#[derive(Debug, Clone, Copy)]
enum SizeChoice {
    /// All of them, except that the number of test cases that share a sum is at its least.
    Largest,
    All,
    None,
    Only(usize),
    AllBut(usize),
    /// The first is at its bound, the second at half of its own, and the rest at a quarter. This is
    /// the worst case for matching a pattern in a text.
    Halving,
    /// One is at the square root of its largest: a dense graph, or a square under a product.
    Root(usize),
}

#[derive(Debug, Clone, Copy)]
enum Spread {
    Alike(Bias),
    /// The values of a repeated line alternate between least and largest, which makes `l r` a wide
    /// range.
    ByTurns {
        largest_first: bool,
    },
    /// Each field has an extreme of its own.
    Mixed,
}

const LARGEST: Bias = Bias::NearTop(0);
const LEAST: Bias = Bias::NearBottom(0);
const BIASES: [Bias; 15] = [
    LARGEST,
    LARGEST,
    LEAST,
    LEAST,
    Bias::Uniform,
    Bias::Uniform,
    Bias::NearTop(10),
    Bias::Bounds,
    Bias::Ascending,
    Bias::Descending,
    Bias::Consecutive,
    Bias::Halves,
    Bias::Alternating {
        largest_first: true,
    },
    Bias::Alternating {
        largest_first: false,
    },
    Bias::LastLargest,
];

impl Extreme {
    /// The likeliest to break a program come first.
    pub const ALL: [Self; 24] = {
        use {SizeChoice::*, Spread::*, TreeStyle::*};
        const MIDDLE: Bias = Bias::Few {
            fractions: [u64::MAX / 3 * 2; 3],
            count: 1,
        };
        const fn turns(largest_first: bool) -> Spread {
            ByTurns { largest_first }
        }
        [
            Self::new(Largest, Alike(Bias::Uniform), Recursive, false),
            Self::new(All, Alike(LARGEST), Path, true),
            Self::new(Largest, Alike(LEAST), Star, true),
            Self::new(Largest, turns(false), Path, false),
            Self::new(Largest, Alike(Bias::Ascending), Path, true),
            Self::new(Largest, Alike(Bias::Descending), Star, false),
            Self::new(Only(0), Alike(LARGEST), Path, true),
            Self::new(Largest, Alike(LARGEST), Path, false),
            Self::new(None, Alike(LARGEST), Path, true),
            Self::new(None, Alike(LEAST), Path, true),
            Self::new(Largest, Alike(Bias::Halves), Broom, true),
            Self::new(Largest, Alike(Bias::NearTop(10)), Narrow, false),
            Self::new(Halving, Alike(Bias::LastLargest), Binary, true),
            Self::new(Largest, Alike(MIDDLE), Binary, false),
            Self::new(AllBut(0), Alike(Bias::Uniform), Path, true),
            Self::new(Root(0), Alike(Bias::Uniform), Recursive, false),
            Self::new(Largest, turns(true), Broom, false),
            Self::new(
                Largest,
                Alike(Bias::Alternating {
                    largest_first: false,
                }),
                Path,
                true,
            ),
            Self::new(Largest, Alike(Bias::Consecutive), Narrow, true),
            Self::new(Only(1), Mixed, Path, false),
            Self::new(Only(2), Mixed, Star, true),
            Self::new(AllBut(1), Mixed, Path, true),
            Self::new(Largest, Mixed, Recursive, true),
            Self::new(All, Mixed, Path, false),
        ]
    };

    const fn new(sizes: SizeChoice, values: Spread, tree: TreeStyle, in_order: bool) -> Self {
        Self {
            sizes,
            values,
            tree,
            in_order,
        }
    }

    /// The sizes and the tree of one of [`Extreme::ALL`], mostly with another mix of values.
    pub fn any(random: &mut Random) -> Self {
        let listed = Self::ALL[below(random, Self::ALL.len())];
        if one_in(random, 3) {
            return listed;
        }
        Self {
            values: Spread::Mixed,
            ..listed
        }
    }

    pub fn sets_sizes_apart(self) -> bool {
        matches!(self.sizes, SizeChoice::Only(_) | SizeChoice::AllBut(_))
    }

    pub fn with_any_values(self) -> Self {
        Self {
            values: Spread::Alike(Bias::Uniform),
            ..self
        }
    }

    pub(super) fn size(self, plan: &LevelPlan, field: FieldId, window: Window) -> i64 {
        let rank = plan.sizes.partition_point(|&size| size < field);
        let is = |wanted: usize| wanted % plan.sizes.len() == rank;
        let size = match self.sizes {
            SizeChoice::Largest | SizeChoice::Halving if plan.profiles[field].divides_sum => {
                window.low
            }
            SizeChoice::None => window.low,
            SizeChoice::Only(wanted) if !is(wanted) => window.low,
            SizeChoice::AllBut(wanted) if is(wanted) => window.low,
            SizeChoice::Halving => window.high >> rank.min(2),
            SizeChoice::Root(wanted) if is(wanted) => window.high.max(0).isqrt(),
            _ => window.high,
        };
        size.clamp(window.low, window.high)
    }

    /// The bias for choosing a kind of query. Usually there is none, since a single kind seldom
    /// makes a program slow.
    pub(super) fn among_options(self) -> Option<Bias> {
        match self.values {
            Spread::Alike(bias @ (Bias::Ascending | Bias::Descending | Bias::LastLargest)) => {
                Some(bias)
            }
            _ => None,
        }
    }

    pub(super) fn bias(self, random: &mut Random, profile: &Profile) -> Bias {
        match (self.values, profile.role) {
            // An order means nothing for a single value, so these extremes try primes and their
            // products instead.
            (Spread::Alike(Bias::Ascending), FieldRole::Lone) => Bias::Factors(Factors::One),
            (Spread::Alike(Bias::Descending), FieldRole::Lone) => Bias::Factors(Factors::TwoEqual),
            (Spread::Alike(Bias::Halves), FieldRole::Lone) => Bias::Factors(Factors::TwoClose),
            (Spread::Alike(bias), _) => bias,
            (Spread::ByTurns { largest_first }, FieldRole::Record | FieldRole::Lone) => {
                [LEAST, LARGEST][(profile.column + usize::from(largest_first)) % 2]
            }
            (Spread::ByTurns { .. }, _) => Bias::Uniform,
            (Spread::Mixed, _) => BIASES[below(random, BIASES.len())],
        }
    }
}
