//! The reference of an interactive problem whose checker needs an answer.

use crate::error::Result;
use crate::exec::Request;
use crate::model::Case;
use crate::problem::{Interactor, Reference};
use crate::program::TrustedProgram;

/// As in Polygon, the answer is what the interactor writes when it talks with the right solution.
pub struct InteractiveReference {
    pub solution: TrustedProgram,
    pub interactor: Interactor,
}

impl Reference for InteractiveReference {
    fn answer(&self, input: &str) -> Result<String> {
        let case = Case::new("", input.to_owned(), None);
        let (solution, request) = (self.solution.program(), Request::default());
        let conversation = (self.interactor).converse(solution, &request, &case, || true)?;
        let (own, other) = (conversation.candidate, conversation.interactor);
        if !other.succeeded() {
            let what = "was not accepted by the interactor";
            return Err(self.solution.complaint(what, &other.stderr, Some(input)));
        } else if !own.succeeded() {
            return Err(self.solution.fault(&own, Some(input)));
        }
        Ok(String::from_utf8_lossy(&other.fetched.unwrap_or_default()).into_owned())
    }
}
