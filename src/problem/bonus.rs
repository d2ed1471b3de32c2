//! The further time and memory that an online judge grants a slow language.

use std::time::Duration;

use crate::base::units::Bytes;
use crate::exec::Limits;

#[derive(Debug, Clone, Copy)]
pub struct LanguageBonus {
    pub language: &'static str,
    /// The limit is multiplied by the first, and the second is added.
    pub time: Option<(u32, Duration)>,
    pub memory: Option<(u64, Bytes)>,
}

impl LanguageBonus {
    pub fn ease(&self, limits: &mut Limits) {
        if let Some((factor, extra)) = self.time {
            limits.cpu = limits.cpu * factor + extra;
        }
        if let Some((factor, extra)) = self.memory {
            limits.memory = Bytes(limits.memory.0 * factor + extra.0);
        }
    }
}
