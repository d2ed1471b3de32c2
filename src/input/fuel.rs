//! Counts work against a budget, and notices Ctrl-C while doing so.
//!
//! Every loop whose length depends on a user's format or input spends fuel.

use std::cell::Cell;

use crate::base::interrupt;

/// Why work must end. Fuel that has halted stays halted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    OverBudget,
    Interrupted,
}

#[derive(Debug)]
pub struct Fuel {
    left: Cell<usize>,
}

impl Fuel {
    pub fn new(budget: usize) -> Self {
        Self {
            left: Cell::new(budget),
        }
    }

    pub fn spend(&self, work: usize) -> Result<(), Halt> {
        self.left.set(self.left.get().saturating_sub(work));
        self.check()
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
