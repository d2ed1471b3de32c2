//! The engine and the sandbox that programs run with.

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
    pub(super) is_supervised: bool,
    /// None where there is no sandbox at all.
    pub(super) sandbox: Option<Confinement>,
}

impl Machine {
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
}
