//! Ctrl-C as a flag that every wait checks, so that processes and folders go by ordinary drops.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::base::error::{Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

thread_local! {
static CANCELLED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// For the handler of Ctrl-C to raise.
pub fn flag() -> &'static Arc<AtomicBool> {
    &REQUESTED
}

pub fn check() -> Result<()> {
    let is_raised = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
    if is_raised(&REQUESTED) || CANCELLED.with_borrow(|own| own.as_ref().is_some_and(is_raised)) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// Does `work` on this thread, where raising `flag` then has the effect of Ctrl-C.
pub fn cancellable(flag: &Arc<AtomicBool>, work: impl FnOnce()) {
    let outer = CANCELLED.replace(Some(Arc::clone(flag)));
    if check().is_ok() {
        work();
    }
    CANCELLED.set(outer);
}
