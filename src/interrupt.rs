//! Ctrl-C as a flag that every wait checks, so that processes and folders go by ordinary drops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::{Context, Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal only raises the flag. Call it after any read that may block on a terminal.
pub fn defer_signals() -> Result<()> {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED)).cannot("handle Ctrl-C")?;
    }
    Ok(())
}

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
