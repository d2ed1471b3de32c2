//! Runs one program again and again, with the runners that the machine has.

use std::sync::Arc;

use super::portable::Portable;
use super::runner::{FreshRunner, WarmRunner, Wiring};
use super::{Request, Run, Setup};
use crate::base::error::{Error, Result};
use crate::base::interrupt;

/// Runs one program, one input at a time. Its processes start when first needed and end with it.
pub struct Executor {
    pub(super) setup: Arc<Setup>,
    fresh: Option<Box<dyn FreshRunner>>,
    warm: Option<Box<dyn WarmRunner>>,
}

impl Executor {
    pub fn new(setup: Arc<Setup>) -> Self {
        let warm: Option<Box<dyn WarmRunner>> = match &setup.program.warm {
            #[cfg(target_os = "linux")]
            Some(launch) if setup.machine.engine == super::Engine::Auto => {
                Some(Box::new(super::linux::Warm::new(&setup, launch)))
            }
            _ => None,
        };
        Self {
            setup,
            fresh: None,
            warm,
        }
    }

    /// Runs a new process. Only such a run can reject a program.
    pub fn fresh(&mut self, request: &Request<'_>) -> Result<Run> {
        self.run_fresh(request, None)
    }

    pub(super) fn run_fresh(
        &mut self,
        request: &Request<'_>,
        wiring: Option<Wiring<'_>>,
    ) -> Result<Run> {
        interrupt::check()?;
        // A runner that failed is in an unknown state, so only one that worked is put back.
        let mut runner = match self.fresh.take() {
            Some(runner) => runner,
            None => {
                self.setup.program.fresh.log(request.args);
                self.new_fresh_runner()?
            }
        };
        let run = runner.run(request, wiring);
        if let Some(lost) = (self.setup.program.required.iter()).find(|file| !file.exists()) {
            let lost = lost.display();
            return Err(Error::Judge(format!(
                "{lost} was deleted during the run: run again"
            )));
        }
        self.fresh = run.is_ok().then_some(runner);
        run
    }

    fn new_fresh_runner(&self) -> Result<Box<dyn FreshRunner>> {
        if self.setup.machine.is_supervised {
            #[cfg(target_os = "linux")]
            return Ok(Box::new(super::linux::Fresh::open(&self.setup)?));
        }
        Ok(Box::new(Portable::open(&self.setup)?))
    }

    /// Runs in the warm host. None if there is no host, or only a fresh process can tell.
    pub fn warm(&mut self, request: &Request<'_>) -> Result<Option<Run>> {
        interrupt::check()?;
        match &mut self.warm {
            Some(runner) => runner.run(request),
            None => Ok(None),
        }
    }
}
