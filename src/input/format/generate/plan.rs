//! How far each value may go at each level.
//!
//! A brute force slows down with sizes, and sometimes with a single value, but seldom with the
//! elements of an array. So sizes grow slowly, lone values tenfold, and elements reach their bounds
//! at once: a sum then overflows even where the brute force never gets past ten elements.

use crate::input::format::ids::FieldId;
use crate::input::format::profile::{self, FieldRole, Profile, ROOM};
use crate::input::format::syntax::FormatSyntax;

/// The caps on sizes before they start to double.
const FIRST_SIZES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 36];

/// A level for each field. A value at level `k` goes up to about 10^k.
pub type Levels = Vec<u32>;

impl FieldRole {
    /// The largest size, or the farthest that a value goes from the plainest in its range.
    fn cap(self, level: u32) -> u64 {
        match (self, FIRST_SIZES.get(level as usize)) {
            (Self::Size, Some(&size)) => size,
            (Self::Size, None) => 2_u64.saturating_pow(level - 6),
            _ => 10_u64.saturating_pow(level).max(3),
        }
    }

    /// The level of a field of this role, given the level of the whole input.
    fn pace(self, level: u32) -> u32 {
        match (self, level) {
            (Self::Record, 2..=4) => 2 * level - 2,
            (Self::Record, 5..) => (level - 2).saturating_mul(3),
            (Self::Element, 2..) => u32::MAX,
            _ => level,
        }
    }
}

#[derive(Debug, Clone)]
pub struct LevelPlan {
    /// By field.
    pub profiles: Vec<Profile>,
    /// The level at which each field reaches its bounds.
    pub tops: Levels,
    /// The level at which every field has reached its bounds.
    pub top_level: u32,
    pub sizes: Vec<FieldId>,
}

impl LevelPlan {
    pub fn of(syntax: &FormatSyntax) -> Self {
        let profiles = profile::profiles(syntax);
        let first = |reaches: &dyn Fn(u32) -> bool| (0..).find(|&l| reaches(l)).unwrap_or(0);
        let top = |profile: &Profile| {
            let reach = match profile.role {
                FieldRole::Size => profile.range.reach().min(ROOM),
                FieldRole::Fixed => 0,
                _ => profile.range.reach(),
            };
            first(&|level| profile.role.cap(level) >= reach)
        };
        let tops: Levels = profiles.iter().map(top).collect();
        let fields = || profiles.iter().zip(&tops);
        let is_size = |&field: &FieldId| profiles[field].role == FieldRole::Size;
        Self {
            top_level: first(&|level| fields().all(|(p, &top)| p.role.pace(level) >= top)),
            sizes: (0..profiles.len()).filter(is_size).collect(),
            tops,
            profiles,
        }
    }

    /// The fields' levels where sizes are at one level of input, and values at another.
    pub fn levels(&self, sizes: u32, values: u32) -> Levels {
        let level = |(profile, &top): (&Profile, &u32)| match profile.role {
            FieldRole::Size => sizes.min(top),
            role => role.pace(values).min(top),
        };
        self.profiles.iter().zip(&self.tops).map(level).collect()
    }

    pub fn cap(&self, field: FieldId, level: u32) -> u64 {
        if level >= self.tops[field] && self.profiles[field].role != FieldRole::Size {
            return u64::MAX;
        }
        self.profiles[field].role.cap(level)
    }

    /// The fields that grow and are not sizes.
    pub fn values(&self) -> impl Iterator<Item = FieldId> + '_ {
        let is_value = |role| !matches!(role, FieldRole::Size | FieldRole::Fixed);
        (0..self.profiles.len()).filter(move |&field| is_value(self.profiles[field].role))
    }
}
