//! The program that a candidate talks with in an interactive problem.

use std::path::Path;
use std::sync::Arc;

use super::scores::SCORE_FILE;
use super::{Evaluator, Protocol, Rules, Ruling};
use crate::base::error::Result;
use crate::exec::{Conversation, Request, Side};
use crate::language::program::{Manner, Program};
use crate::model::Case;
use crate::problem::TrustedProgram;

#[derive(Clone)]
pub struct Interactor {
    pub program: Arc<TrustedProgram>,
    pub rules: Rules,
    /// A new input can be judged only once a reference has answered it.
    pub needs_answer: bool,
}

impl Interactor {
    /// Only the interactor is given the case.
    pub fn converse(
        &self,
        candidate: &Program,
        request: &Request<'_>,
        case: &Case,
        manner: Manner<'_>,
    ) -> Result<Conversation> {
        let (rules, protocol) = (&self.rules, self.rules.protocol);
        let given = [
            (Path::new("input"), case.input_bytes()),
            (Path::new("answer"), case.answer().as_bytes()),
        ];
        let own = match protocol {
            Protocol::Testlib | Protocol::Cph => Request {
                args: &rules.arguments(&["input", "output", "answer"], case),
                files: &given,
                fetch: Some(Path::new("output")),
                ..Request::default()
            },
            Protocol::Kattis => Request {
                args: &rules.arguments(&["input", "answer", "feedback/"], case),
                files: &[given[0], given[1], (Path::new("feedback/"), &[])],
                fetch: (rules
                    .scores
                    .contains_key(&case.name)
                    .then_some(Path::new(SCORE_FILE)))
                .or(protocol.message_file()),
                ..Request::default()
            },
        };
        let interactor = self.program.program();
        candidate.converse(request, manner, interactor, &own, protocol.success())
    }

    /// Whether the interactor made up its mind against the candidate before the candidate's end
    /// could matter. What the candidate did after that is not held against it.
    pub fn had_the_first_word(&self, conversation: &Conversation) -> bool {
        let word = self.rules.protocol.read(&conversation.interactor);
        conversation.first == Side::Interactor && word.is_none_or(|word| !word.is_right)
    }

    /// What a checker would be given as the output. None if the interactor did not accept.
    pub fn output_of(&self, conversation: &Conversation) -> Option<String> {
        let (run, protocol) = (&conversation.interactor, self.rules.protocol);
        protocol
            .read(run)
            .filter(|word| word.is_right || word.points.is_some())?;
        let written = run
            .fetched
            .as_deref()
            .filter(|_| protocol == Protocol::Testlib);
        Some(String::from_utf8_lossy(written.unwrap_or_default()).into_owned())
    }

    /// A checker, if there is one, then judges what a testlib interactor wrote.
    pub fn judge(
        &self,
        conversation: &Conversation,
        case: &Case,
        evaluator: &Evaluator,
    ) -> Result<Ruling> {
        let (run, rules) = (&conversation.interactor, &self.rules);
        match rules.protocol.read(run) {
            Some(word) if !word.is_right => Ok(rules
                .hold_to_full_marks(&self.program, case, &word)?
                .unwrap_or(word)),
            Some(_) if rules.scores.contains_key(&case.name) => {
                let score = rules.scores[&case.name].read(true, [run.fetched.as_deref(), None]);
                let fault = |what: String| self.program.complaint(&what, "", Some(&case.input));
                score.map(Ruling::right_with).map_err(fault)
            }
            Some(_) if evaluator.is_a_program() && rules.protocol == Protocol::Testlib => {
                evaluator.check(case, run.fetched.as_deref().unwrap_or_default())
            }
            Some(word) => Ok(word),
            None if conversation.first == Side::Candidate => Ok(Ruling::WRONG),
            None => Err(Protocol::fault(&self.program, run, &case.input)),
        }
    }
}
