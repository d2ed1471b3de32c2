//! Random trees in the shapes that break programs: paths, stars and those in between.

use crate::base::random::Random;
use crate::input::chance::below;
use crate::input::format::graph::Edge;

/// How each vertex finds its parent among the earlier ones.
#[derive(Debug, Clone, Copy)]
pub enum TreeStyle {
    Path,
    Star,
    Binary,
    /// One of the last few, which makes a deep tree.
    Narrow,
    /// A path that ends in a star.
    Broom,
    /// Any of them, which makes a shallow tree.
    Recursive,
}

impl TreeStyle {
    pub fn any(random: &mut Random) -> Self {
        let special = [
            Self::Path,
            Self::Path,
            Self::Star,
            Self::Binary,
            Self::Narrow,
        ];
        *special.get(below(random, 8)).unwrap_or(&Self::Recursive)
    }

    pub fn edges(self, random: &mut Random, vertices: usize) -> Vec<Edge> {
        let mut parent = |child: usize| match self {
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Binary => (child - 1) / 2,
            Self::Narrow => child - 1 - below(random, child.min(3)),
            Self::Broom => (child - 1).min(vertices / 2),
            Self::Recursive => below(random, child),
        };
        (1..vertices).map(|child| (parent(child), child)).collect()
    }
}
