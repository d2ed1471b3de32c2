//! What all the programs of a command are built with.

use std::path::Path;
use std::sync::Arc;

use crate::base::budget::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::parallel::Cores;
use crate::language::{Build, BuildKind, BuildOptions, Reach, Toolchains};

#[derive(Clone)]
pub struct Workbench {
    pub toolchains: Arc<Toolchains>,
    pub cores: Arc<Cores>,
    /// The files that a candidate may use.
    pub reach: Reach,
    /// Programs are built as on the user's own machine, and not as on an online judge.
    pub is_local: bool,
}

impl Workbench {
    /// Builds the file at `path`, or else the `edited` text in the way in which that file is built.
    pub fn build(
        &self,
        path: &Path,
        edited: Option<&str>,
        options: &BuildOptions,
    ) -> Result<Build> {
        Meter::charge(cost::BUILD);
        let build = || {
            let Some(text) = edited else {
                return self.toolchains.build(path, options);
            };
            // The file's own build says which standard and which flags it needs.
            let ordinary = BuildOptions {
                kind: BuildKind::Ordinary,
                ..options.clone()
            };
            match self.toolchains.build(path, &ordinary)? {
                Ok(own) => (self.toolchains).build_variant(&own, path, text.to_owned(), options),
                failed => Ok(failed),
            }
        };
        self.cores.shared(build).0
    }
}
