//! Computes each value once, without blocking the threads that ask for other values.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::interrupt;

pub struct Memo<T>(Mutex<HashMap<String, Arc<Mutex<Option<T>>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, key: &str, compute: impl FnOnce() -> T) -> T {
        let slot = Arc::clone(self.0.lock().entry(key.to_owned()).or_default());
        let mut slot = slot.lock();
        let value = slot.clone().unwrap_or_else(compute);
        // What a cancelled thread made of it must not stand for the others.
        if interrupt::check().is_ok() {
            *slot = Some(value.clone());
        }
        value
    }
}
