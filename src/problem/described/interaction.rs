//! The reference of an interactive package.

use crate::base::error::{Error, Result};
use crate::exec::Request;
use crate::language::program::Manner;
use crate::model::Case;
use crate::problem::TrustedProgram;
use crate::problem::{Interactor, Reference};

/// As in Polygon, the answer is what the interactor writes when it talks with the right solution.
/// An input on which that one fails is not valid, whatever a lax validator says.
pub struct InteractiveReference {
    pub solution: TrustedProgram,
    pub interactor: Interactor,
}

impl Reference for InteractiveReference {
    fn answer(&self, input: &str) -> Result<String> {
        let case = Case::new("", input.to_owned(), None);
        let (solution, request) = (self.solution.program(), Request::default());
        let conversation =
            (self.interactor).converse(solution, &request, &case, Manner::decisive())?;
        let answer = self.interactor.output_of(&conversation);
        (answer.filter(|_| conversation.candidate.succeeded())).ok_or_else(|| {
            Error::Usage(format!(
                "the input is not valid, since the package's own {} fails on it",
                solution.path.display()
            ))
        })
    }
}
