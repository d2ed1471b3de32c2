//! Builds a problem's own programs: the user's with all that the user has, and a stranger's with
//! nothing but its package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::once::OnceResult;
use crate::language::BuildOptions;
use crate::model::note::Role;
use crate::problem::layout::Package;
use crate::problem::{TrustedProgram, Workshop};

#[derive(Clone)]
pub struct Builder {
    pub workshop: Workshop,
    pub package: Option<Arc<Package>>,
}

impl Builder {
    pub fn build(&self, role: Role, path: &Path) -> Result<TrustedProgram> {
        let package = self.package.as_ref();
        let adjust =
            |options: &mut BuildOptions| match package.filter(|it| it.root.check(path).is_ok()) {
                Some(package) => {
                    options.reach.granted.push(package.root.real.clone());
                    options.header_folders.clone_from(&package.header_folders);
                }
                None => options.reach.unbounded = true,
            };
        TrustedProgram::build(role, path, &self.workshop, adjust).map_err(|error| match error {
            Error::Judge(cause) if cause.contains("testlib.h: No such file") => Error::Judge(format!(
                "{cause}\nPut testlib.h beside it. testcase.ac keeps its own in third_party/testlib, which is found if you have that folder too."
            )),
            other => other,
        })
    }

    pub fn on_demand(&self, role: Role, path: &Path) -> OnDemand {
        OnDemand {
            role,
            path: path.to_owned(),
            builder: self.clone(),
            built: OnceResult::default(),
        }
    }
}

/// A program that is built when it is first needed: a package may have a dozen generators, and a
/// candidate may fail before it meets any.
pub struct OnDemand {
    role: Role,
    pub path: PathBuf,
    builder: Builder,
    built: OnceResult<TrustedProgram>,
}

impl OnDemand {
    pub fn get(&self) -> Result<&TrustedProgram> {
        self.built.get(|| self.builder.build(self.role, &self.path))
    }
}
