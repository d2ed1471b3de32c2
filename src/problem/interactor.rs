//! The program that a candidate talks with in an interactive problem.

use std::path::Path;

use super::{Evaluator, Judgement, Protocol};
use crate::error::Result;
use crate::exec::{Conversation, Request, Side};
use crate::model::Case;
use crate::program::{Program, TrustedProgram};

pub struct Interactor {
    pub program: TrustedProgram,
    pub protocol: Protocol,
}

impl Interactor {
    /// Only the interactor is given the case.
    pub fn converse(
        &self,
        candidate: &Program,
        request: &Request<'_>,
        case: &Case,
        still_matters: impl Fn() -> bool,
    ) -> Result<Conversation> {
        let given = [
            (Path::new("input"), case.input.as_bytes()),
            (Path::new("answer"), case.answer().as_bytes()),
        ];
        let own = match self.protocol {
            Protocol::Testlib => Request {
                args: &["input", "output", "answer"],
                files: &given,
                fetch: Some(Path::new("output")),
                ..Request::default()
            },
            Protocol::Kattis => Request {
                args: &["input", "answer", "feedback/"],
                files: &[given[0], given[1], (Path::new("feedback/"), &[])],
                fetch: self.protocol.message_file(),
                ..Request::default()
            },
        };
        self.program.with_arguments(&own, |interactor, own| {
            candidate.converse(
                request,
                interactor,
                own,
                self.protocol.success(),
                still_matters,
            )
        })
    }

    /// Whether the interactor made up its mind against the candidate before the candidate's end
    /// could matter. What the candidate did after that is not held against it.
    pub fn had_the_first_word(&self, conversation: &Conversation) -> bool {
        conversation.first == Side::Interactor
            && self
                .protocol
                .read(&conversation.interactor)
                .is_none_or(|word| !word.is_right)
    }

    /// A checker, if there is one, then judges what a testlib interactor wrote.
    pub fn judge(
        &self,
        conversation: &Conversation,
        case: &Case,
        evaluator: &Evaluator,
    ) -> Result<Judgement> {
        let run = &conversation.interactor;
        match self.protocol.read(run) {
            Some(word)
                if word.is_right
                    && evaluator.is_a_program()
                    && self.protocol == Protocol::Testlib =>
            {
                evaluator.check(case, run.fetched.as_deref().unwrap_or_default())
            }
            Some(word) => Ok(word),
            None if conversation.first == Side::Candidate => Ok(Judgement {
                is_right: false,
                remark: None,
                points: None,
            }),
            None => Err(Protocol::fault(&self.program, run, &case.input)),
        }
    }
}
