//! A program that decides whether an output is right, and how its word is read.

use std::path::Path;

use serde::Deserialize;

use super::Judgement;
use crate::error::Result;
use crate::exec::{Ending, Request, Run};
use crate::input::schedule::Patience;
use crate::language::symptoms::{has_uncaught_exception, lost_a_thread};
use crate::program::TrustedProgram;
use crate::text;

/// What testlib's checkers and interactors give for a right answer, where they give points.
const FULL_MARKS: [f64; 2] = [1.0, 100.0];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker input output answer` exits 0 for right and 1 or 2 for wrong; a validator exits 0
    #[default]
    Testlib,
    /// `checker input answer feedback_dir < output` exits 42 or 43; a validator exits 42
    Kattis,
}

impl Protocol {
    /// The exit code for a right answer, or a valid input.
    pub fn success(self) -> i32 {
        match self {
            Self::Testlib => 0,
            Self::Kattis => 42,
        }
    }

    /// Where a message for the contestant may be left.
    pub(super) fn message_file(self) -> Option<&'static Path> {
        (self == Self::Kattis).then_some(Path::new("feedback/judgemessage.txt"))
    }

    /// None where the program gave no verdict.
    pub(super) fn read(self, run: &Run) -> Option<Judgement> {
        // Python, Java and Node.js also exit with 1 on an uncaught exception.
        let has_crashed =
            lost_a_thread(run) || !run.succeeded() && has_uncaught_exception(&run.stderr);
        let (Ending::Exited(code), false) = (run.ending, has_crashed) else {
            return None;
        };
        let message = run.fetched.as_deref().filter(|_| self == Self::Kattis);
        let [message, stdout] =
            [message.unwrap_or_default(), &run.stdout].map(String::from_utf8_lossy);
        let said = [&*message, &run.stderr, &stdout].map(str::trim);
        let said = said
            .into_iter()
            .find(|said| !said.is_empty())
            .unwrap_or_default();
        let number_after = |start: &str| {
            let rest = said.lines().find_map(|line| line.strip_prefix(start))?;
            rest.split([' ', ')'])
                .next()?
                .parse::<f64>()
                .ok()
                .filter(|points| points.is_finite())
        };
        let points = match (self, code, number_after("partially correct (")) {
            // `_pc(n)` exits with n, or with 50 more.
            (Self::Testlib, _, Some(points)) => Some(points),
            (Self::Testlib, 0, _) | (Self::Kattis, 42, _) => return Some(Judgement::RIGHT),
            (Self::Testlib, 7, _) => number_after("points "),
            // 4 and 8 are a wrong output format too: text after the answer, and too little of it.
            (Self::Testlib, 1 | 2 | 4 | 8, _) | (Self::Kattis, 43, _) => None,
            _ => return None,
        };
        Some(Judgement {
            is_right: false,
            remark: (!said.is_empty()).then(|| text::start_of(said, 300).replace('\n', " ")),
            points,
        })
    }

    /// The error for a run that [`Protocol::read`] found no verdict in.
    pub(super) fn fault(program: &TrustedProgram, run: &Run, input: &str) -> crate::error::Error {
        match run.ending {
            Ending::Exited(code @ (0 | 1 | 2 | 42 | 43))
                if !has_uncaught_exception(&run.stderr) && !lost_a_thread(run) =>
            {
                let what = format!(
                    "exited with code {code}, which is a verdict only under the other --protocol: testlib's are 0, 1 and 2, and kattis's 42 and 43"
                );
                program.complaint(&what, &run.stderr, Some(input))
            }
            _ => program.fault(run, Some(input)),
        }
    }
}

pub struct Checker {
    pub program: TrustedProgram,
    pub protocol: Protocol,
}

impl Checker {
    /// Points make a right answer only if they are full marks, and what the answer itself gets.
    pub fn check(&self, input: &str, answer: &str, output: &[u8]) -> Result<Judgement> {
        let mut judgement = self.ask(input, answer, output)?;
        if judgement
            .points
            .is_some_and(|points| FULL_MARKS.contains(&points))
            && self.ask(input, answer, answer.as_bytes())?.points == judgement.points
            && self.ask(input, answer, b"")?.points < judgement.points
        {
            (judgement.is_right, judgement.remark) = (true, None);
        }
        Ok(judgement)
    }

    fn ask(&self, input: &str, answer: &str, output: &[u8]) -> Result<Judgement> {
        let given = [
            (Path::new("input"), input.as_bytes()),
            (Path::new("answer"), answer.as_bytes()),
        ];
        let request = match self.protocol {
            Protocol::Testlib => Request {
                args: &["input", "output", "answer"],
                files: &[given[0], given[1], (Path::new("output"), output)],
                ..Request::default()
            },
            Protocol::Kattis => Request {
                stdin: output,
                args: &["input", "answer", "feedback/"],
                files: &[given[0], given[1], (Path::new("feedback/"), &[])],
                fetch: self.protocol.message_file(),
                ..Request::default()
            },
        };
        let run = self.program.run(&request, Patience::Generous)?;
        (self.protocol.read(&run)).ok_or_else(|| Protocol::fault(&self.program, &run, input))
    }
}
