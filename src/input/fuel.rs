//! Counts work against a budget, and notices Ctrl-C while doing so.
//!
//! Every loop whose length depends on a user's format or input spends fuel.

use std::cell::Cell;

use crate::base::interrupt;

/// Looking for an interrupt costs as much as drawing a value does.
const WORK_BETWEEN_LOOKS: usize = 4096;

/// Why work must end. Fuel that has halted stays halted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    OverBudget,
    Interrupted,
}

#[derive(Debug)]
pub struct Fuel {
    left: Cell<usize>,
    /// When that is down to this, it is time to look for an interrupt again.
    next_look: Cell<usize>,
}

impl Fuel {
    pub fn new(budget: usize) -> Self {
        Self {
            left: Cell::new(budget),
            next_look: Cell::new(budget),
        }
    }

    pub fn spend(&self, work: usize) -> Result<(), Halt> {
        let left = self.left.get().saturating_sub(work);
        self.left.set(left);
        if left > self.next_look.get() {
            return Ok(());
        }
        self.check()?;
        self.next_look.set(left.saturating_sub(WORK_BETWEEN_LOOKS));
        Ok(())
    }

    /// For a loop whose work was paid for in advance.
    pub fn check(&self) -> Result<(), Halt> {
        match interrupt::check() {
            Err(_) => Err(Halt::Interrupted),
            Ok(()) if self.left.get() == 0 => Err(Halt::OverBudget),
            Ok(()) => Ok(()),
        }
    }
}

/// Inside the generator and the reader, an error is a cause in words. Their entry points ask the
/// fuel before they report one, so Ctrl-C is never reported as a flaw.
impl From<Halt> for String {
    fn from(_: Halt) -> Self {
        "the format takes too much work here".to_owned()
    }
}
