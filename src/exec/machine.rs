//! Which runner and which sandbox this machine can give, against what the user asked for.

use std::sync::Arc;

use super::{FreshRunner, Setup, WarmRunner, portable::Portable};
use crate::base::error::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Keep programs warm where possible, and confirm every failure in a fresh process
    #[default]
    Auto,
    /// Start a new process for every case
    Fresh,
    /// Ask the least of the system: wall-clock time only, no sandbox
    Portable,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SandboxMode {
    /// Enforce what the system can, and say what is missing
    #[default]
    Auto,
    /// Refuse to judge (exit 3) unless all of it can be enforced
    Require,
    /// Run programs with your own rights
    Off,
}

/// What the kernel lets the sandbox use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Confinement {
    /// 0 where there is no Landlock.
    pub landlock_abi: i32,
    pub seccomp: bool,
    /// Whether seccomp can ask the supervisor about a system call.
    pub seccomp_notify: bool,
}

impl Confinement {
    pub fn scopes_signals(&self) -> bool {
        self.landlock_abi >= 6
    }
}

/// One promise of the sandbox.
#[derive(Debug, Clone, Copy)]
pub struct Protection {
    pub what: &'static str,
    pub needs: &'static str,
    pub enforced: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Machine {
    pub engine: Engine,
    /// Whether programs run below a supervisor, which only Linux has.
    is_supervised: bool,
    /// None where there is no sandbox at all.
    pub(super) sandbox: Option<Confinement>,
}

impl Machine {
    /// Also returns what the user should be told, once, about what is missing.
    pub fn probe(engine: Engine, mode: SandboxMode) -> Result<(Self, Vec<String>)> {
        #[cfg(target_os = "linux")]
        let (is_supervised, sandbox) = if engine != Engine::Portable && super::linux::is_usable() {
            super::linux::raise_descriptor_limit();
            let sandbox = (mode != SandboxMode::Off).then(super::linux::confinement);
            (true, sandbox.transpose()?)
        } else {
            (false, None)
        };
        #[cfg(not(target_os = "linux"))]
        let (is_supervised, sandbox) = (false, None);
        let machine = Self {
            engine: match engine {
                Engine::Auto if !is_supervised => Engine::Fresh,
                asked => asked,
            },
            is_supervised,
            sandbox,
        };

        let mut caveats = Vec::new();
        if engine == Engine::Portable {
            caveats.push(
                "The portable engine measures wall-clock time, not CPU time, and cannot measure or limit memory."
                    .to_owned(),
            );
        }
        match (mode, machine.sandbox_gap()) {
            (SandboxMode::Require, Some(gap)) => {
                return Err(Error::Judge(format!(
                    "--sandbox require cannot be met. {gap}"
                )));
            }
            (SandboxMode::Auto, Some(gap)) => caveats.push(gap),
            _ => {}
        }
        Ok((machine, caveats))
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn landlock_abi(&self) -> i32 {
        self.sandbox.map_or(0, |kernel| kernel.landlock_abi)
    }

    pub fn protections(&self) -> [Protection; 6] {
        let kernel = self.sandbox.unwrap_or_default();
        let signals = kernel.seccomp && (kernel.scopes_signals() || kernel.seccomp_notify);
        [
            (
                "reading other files",
                "Landlock ABI 1",
                kernel.landlock_abi >= 1,
            ),
            (
                "changing other files",
                "Landlock ABI 3 and seccomp",
                kernel.landlock_abi >= 3 && kernel.seccomp,
            ),
            ("using the network", "seccomp", kernel.seccomp),
            (
                "signalling or tracing other processes",
                "seccomp with notifications or Landlock ABI 6",
                signals,
            ),
            (
                "reading the judge's environment",
                "Landlock ABI 1",
                kernel.landlock_abi >= 1,
            ),
            (
                "unbounded processes and scratch files",
                "Linux 5.3",
                self.is_sandboxed(),
            ),
        ]
        .map(|(what, needs, enforced)| Protection {
            what,
            needs,
            enforced,
        })
    }

    fn sandbox_gap(&self) -> Option<String> {
        if !self.is_sandboxed() {
            let what = match self.engine {
                Engine::Portable => "The portable engine",
                _ => "On this system the judge",
            };
            return Some(format!(
                "{what} has no sandbox: programs run with your own rights."
            ));
        }
        let missing: Vec<String> = (self.protections().iter())
            .filter(|protection| !protection.enforced)
            .map(|protection| format!("{} (needs {})", protection.what, protection.needs))
            .collect();
        (!missing.is_empty()).then(|| {
            format!(
                "The sandbox cannot stop programs from {}. Linux 6.2 or later has all it needs.",
                missing.join(", ")
            )
        })
    }

    pub(super) fn fresh_runner(&self, setup: &Arc<Setup>) -> Result<Box<dyn FreshRunner>> {
        if self.is_supervised {
            #[cfg(target_os = "linux")]
            return Ok(Box::new(super::linux::Fresh::open(setup)?));
        }
        Ok(Box::new(Portable::open(setup)?))
    }

    pub(super) fn warm_runner(&self, setup: &Arc<Setup>) -> Option<Box<dyn WarmRunner>> {
        match &setup.program.warm {
            #[cfg(target_os = "linux")]
            Some(launch) if self.engine == Engine::Auto => {
                Some(Box::new(super::linux::Warm::new(setup, launch)))
            }
            _ => None,
        }
    }
}
