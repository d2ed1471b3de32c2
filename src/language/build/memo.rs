//! Computes each value once, without blocking the threads that ask for other values.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

pub struct Memo<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, key: &str, compute: impl FnOnce() -> T) -> T {
        let slot = Arc::clone(self.0.lock().entry(key.to_owned()).or_default());
        slot.get_or_init(compute).clone()
    }
}
