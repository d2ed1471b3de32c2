//! Why a format gave no input.

use crate::base::error::{Error, Flaw};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Flaw(#[from] Flaw),
    /// Generating ran out of its budget. The flaw is the place that it could not get past.
    #[error(transparent)]
    OverBudget(Flaw),
    #[error("interrupted")]
    Interrupted,
}

impl FormatError {
    /// `blame` says whose fault a flaw is. Ctrl-C is nobody's.
    pub fn into_error(self, blame: impl FnOnce(Flaw) -> Error) -> Error {
        match self {
            Self::Flaw(flaw) | Self::OverBudget(flaw) => blame(flaw),
            Self::Interrupted => Error::Interrupted,
        }
    }
}
