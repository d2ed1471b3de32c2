//! How far an input goes towards the bounds of its format.

use super::profile::{FieldRole, Profile};

/// A size, or a whole number whose upper bound the format states outright.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dimension {
    /// As the format has it: `n`, or `len(s)`.
    pub name: String,
    /// It is a count or a length.
    pub is_size: bool,
    /// The largest in the input. `None` if it does not occur, as in an empty array.
    pub reached: Option<i64>,
    /// The upper bound. A condition may keep every input below it.
    pub bound: i64,
}

/// Fields of one name, such as the `x` of two kinds of query, are one dimension.
pub fn all(profiles: &[Profile], largest: &[Option<i64>]) -> Vec<Dimension> {
    let mut dimensions: Vec<Dimension> = Vec::new();
    for (profile, &reached) in profiles.iter().zip(largest) {
        let (is_size, bound) = (profile.role == FieldRole::Size, profile.range.high);
        // A size that is limited only by a total has no upper bound to report.
        let varies = profile.range.low < bound && !(is_size && bound == i64::MAX);
        if !varies || !(is_size || (profile.has_own_bound && profile.places == 0)) {
            continue;
        }
        match dimensions.iter_mut().find(|d| d.name == profile.name) {
            Some(known) => {
                known.is_size |= is_size;
                known.reached = known.reached.max(reached);
                known.bound = known.bound.max(bound);
            }
            None => dimensions.push(Dimension {
                name: profile.name.clone(),
                is_size,
                reached,
                bound,
            }),
        }
    }
    dimensions
}
