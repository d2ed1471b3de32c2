//! The further time and memory that an online judge grants a slow language.

use std::time::Duration;

use crate::exec::Limits;
use crate::language::Syntax;
use crate::units::Bytes;

#[derive(Debug, Clone, Copy)]
pub struct LanguageBonus {
    pub language: Syntax,
    /// The limit is multiplied by the first, and the second is added.
    pub time: (u32, Duration),
    pub memory: (u64, Bytes),
}

impl LanguageBonus {
    pub fn ease(&self, limits: &mut Limits) {
        limits.cpu = limits.cpu * self.time.0 + self.time.1;
        limits.memory = Bytes(limits.memory.0 * self.memory.0 + self.memory.1.0);
    }
}
