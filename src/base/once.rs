//! A result that is worked out once.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::error::{Error, Result};

/// It keeps an error too, unless that is an interrupt: a later step may have time for the work.
pub struct OnceResult<T> {
    result: OnceLock<Result<T>>,
    working: Mutex<()>,
}

impl<T> Default for OnceResult<T> {
    fn default() -> Self {
        Self {
            result: OnceLock::new(),
            working: Mutex::default(),
        }
    }
}

impl<T> OnceResult<T> {
    pub fn get(&self, work: impl FnOnce() -> Result<T>) -> Result<&T> {
        let _turn = self.working.lock();
        let result = match self.result.get() {
            Some(known) => known,
            None => match work() {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                result => self.result.get_or_init(|| result),
            },
        };
        result.as_ref().map_err(Error::clone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_interrupted_work_is_done_again() {
        let once = OnceResult::default();
        assert_eq!(
            once.get(|| Err(Error::Interrupted)),
            Err(Error::Interrupted)
        );
        assert_eq!(once.get(|| Ok(1)), Ok(&1));
        assert_eq!(once.get(|| Ok(2)), Ok(&1));
    }
}
