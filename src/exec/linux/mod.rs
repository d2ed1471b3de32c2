//! The Linux runners and their sandbox. `docs/sandbox.md` says what is promised.
//!
//! Three kinds of process take part. The judge feeds a program, reads it and watches its limits
//! ([`worker`]). A small [`supervisor`] starts it and ends its whole tree, even if the judge is
//! killed. The program runs under Landlock ([`files`]) and seccomp ([`syscalls`]).

mod activity;
mod files;
mod protocol;
mod signals;
mod streams;
mod supervisor;
mod syscalls;
mod tree;
mod warm;
mod worker;

use std::sync::Arc;

use rustix::process::{Pid, PidfdFlags, Resource, getpid, getrlimit, pidfd_open, setrlimit};

use super::machine::Confinement;
use super::runner::{Activity, FreshRunner, Wiring};
use super::watch::Usage;
use super::{Request, Run, Setup};
use crate::base::error::{Error, Result};
pub use supervisor::supervise_if_asked;
use tree::ProcessTree;
pub use tree::is_runnable;
pub use warm::Warm;
use worker::Worker;

/// Lowers the Landlock ABI in use, to show how the sandbox behaves on an older kernel.
const ABI_CAP: &str = "JUDGE_LANDLOCK_ABI";
/// Set, it does without the supervisor, to show the runner that other Unix systems get.
const PLAIN_UNIX: &str = "JUDGE_PLAIN_UNIX";

pub fn is_usable() -> bool {
    std::env::var_os(PLAIN_UNIX).is_none()
        && pidfd_open(getpid(), PidfdFlags::empty()).is_ok()
        && std::fs::exists("/proc/self/exe").unwrap_or(false)
}

/// Each core holds some fifty descriptors, and the usual soft limit is 1,024.
pub fn raise_descriptor_limit() {
    const ENOUGH: u64 = 1 << 16;
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(ENOUGH).min(ENOUGH);
    limit.current = limit.current.map(|current| current.max(wanted));
    // The old limit serves all but the largest machines.
    let _ = setrlimit(Resource::Nofile, limit);
}

pub fn confinement() -> Result<Confinement> {
    let cap = match std::env::var(ABI_CAP) {
        Ok(cap) => (cap.parse::<u8>())
            .map_err(|_| Error::Usage(format!("{ABI_CAP} must be a small number, not `{cap}`")))?,
        Err(_) => u8::MAX,
    };
    let landlock_abi = files::kernel_abi().min(cap.into());
    let mut kernel = Confinement {
        landlock_abi,
        ..Confinement::default()
    };
    (kernel.seccomp, kernel.seccomp_notify) = syscalls::probe(!kernel.scopes_signals());
    Ok(kernel)
}

/// Of a program that runs without a supervisor.
pub fn usage_of(leader: Pid) -> Usage {
    let tree = ProcessTree::from(leader);
    Usage {
        cpu: tree.cpu(),
        memory: match tree.processes() {
            1 => tree.resident(),
            _ => tree.proportional(),
        },
        is_busy: tree.is_runnable(),
    }
}

pub fn activity_of(leader: Pid) -> Activity {
    activity::of(&ProcessTree::from(leader))
}

pub struct Fresh(Worker);

impl Fresh {
    pub fn open(setup: &Arc<Setup>) -> Result<Self> {
        Worker::open(setup, &setup.program.fresh, None).map(Self)
    }
}

impl FreshRunner for Fresh {
    fn run(&mut self, request: &Request<'_>, wiring: Option<Wiring<'_>>) -> Result<Run> {
        let control = wiring.as_ref().map(|wiring| wiring.control);
        self.0.feed(request)?;
        self.0.start(request, wiring)?;
        self.0.run_to_end(request, control)
    }
}
