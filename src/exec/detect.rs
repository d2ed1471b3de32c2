//! Finds out which engine and which sandbox this machine can give.

use super::{Engine, Machine, SandboxMode};
use crate::base::error::{Error, Result};
use crate::model::note::BuildNote;

impl Machine {
    /// Also returns what the user should be told, once, about what is missing.
    pub fn probe(engine: Engine, mode: SandboxMode) -> Result<(Self, Vec<BuildNote>)> {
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

        let is_portable_engine = engine == Engine::Portable;
        let mut caveats = Vec::from_iter(is_portable_engine.then_some(BuildNote::WallClockOnly));
        let gaps: Vec<_> = (machine.protections().into_iter())
            .filter(|protection| !protection.enforced)
            .map(|protection| (protection.what, protection.needs))
            .collect();
        match (mode, machine.is_sandboxed()) {
            _ if gaps.is_empty() => {}
            (SandboxMode::Off, _) => {}
            (SandboxMode::Auto, true) => caveats.push(BuildNote::SandboxGaps(gaps)),
            (SandboxMode::Auto, false) => caveats.push(BuildNote::NoSandbox { is_portable_engine }),
            (SandboxMode::Require, is_sandboxed) => {
                let lack =
                    |(what, needs)| format!("to stop programs from {what}, it needs {needs}");
                let cause = match is_sandboxed {
                    true => Vec::from_iter(gaps.into_iter().map(lack)).join("; "),
                    false => "this engine or system has no sandbox".to_owned(),
                };
                return Err(Error::Judge(format!(
                    "--sandbox require cannot be met: {cause}"
                )));
            }
        }
        Ok((machine, caveats))
    }
}
