//! Ctrl-C as a flag that every wait checks, so that processes and folders go by ordinary drops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::base::error::{Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// For the handler of Ctrl-C to raise.
pub fn flag() -> &'static Arc<AtomicBool> {
    &REQUESTED
}

pub fn check() -> Result<()> {
    if REQUESTED.load(Ordering::Relaxed) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}
