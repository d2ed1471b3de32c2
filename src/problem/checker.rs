//! A program that decides whether an output is right, and how its word is read.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::Ruling;
use crate::base::error::Result;
use crate::base::text;
use crate::exec::{Ending, Request, Run};
use crate::input::schedule::Patience;
use crate::language::symptoms::{has_uncaught_exception, lost_a_thread};
use crate::model::Case;
use crate::problem::TrustedProgram;

/// What testlib's checkers and interactors give for a right answer, where they give points.
const USUAL_FULL_MARKS: [f64; 2] = [1.0, 100.0];
/// A share such as a third of 100 is never printed exactly.
const ROUNDING: f64 = 1e-6;
pub(super) const SCORE_FILE: &str = "feedback/score.txt";
const MULTIPLIER_FILE: &str = "feedback/score_multiplier.txt";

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
    pub(super) fn read(self, run: &Run) -> Option<Ruling> {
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
            (Self::Testlib, 0, _) | (Self::Kattis, 42, _) => return Some(Ruling::RIGHT),
            (Self::Testlib, 7, _) => number_after("points "),
            // 4 and 8 are a wrong output format too: text after the answer, and too little of it.
            (Self::Testlib, 1 | 2 | 4 | 8, _) | (Self::Kattis, 43, _) => None,
            _ => return None,
        };
        Some(Ruling {
            remark: (!said.is_empty()).then(|| text::start_of(said, 300).replace('\n', " ")),
            points,
            ..Ruling::WRONG
        })
    }

    /// The error for a run that [`Protocol::read`] found no verdict in.
    pub(super) fn fault(
        program: &TrustedProgram,
        run: &Run,
        input: &str,
    ) -> crate::base::error::Error {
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

/// How a checker or an interactor is called, and what its points mean.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    pub protocol: Protocol,
    /// After those that the protocol gives.
    pub args: Vec<String>,
    /// In place of `args`, for these groups.
    pub group_args: HashMap<String, Vec<String>>,
    /// The points for a wholly right output, on any case.
    pub full_marks: Option<f64>,
    /// What each stored case of a scored problem is worth.
    pub worth: HashMap<String, f64>,
    /// The names of a package's own tests. Any other input is only as good as its validator.
    pub tests: Option<HashSet<String>>,
    /// Whether a Kattis validator leaves scores in its feedback folder.
    pub writes_scores: bool,
}

impl Rules {
    /// `first` are the protocol's own.
    pub(super) fn arguments<'a>(&'a self, first: [&'a str; 3], case: &Case) -> Vec<&'a str> {
        let own = (case.group.as_ref()).and_then(|group| self.group_args.get(group));
        let further = own.unwrap_or(&self.args).iter().map(String::as_str);
        first.into_iter().chain(further).collect()
    }

    /// Makes points that reach full marks a right answer. None where those are not known.
    pub(super) fn hold_to_full_marks(&self, case: &Case, word: &Ruling) -> Option<Ruling> {
        let worth = self.worth.get(&case.name).copied();
        let full = self.full_marks.or(worth.filter(|&worth| worth > 0.0))?;
        Some(match word.points {
            Some(points) if points >= full - ROUNDING => Ruling::right_with(Some(full)),
            _ => word.clone(),
        })
    }
}

/// The number in a Kattis score file, if the run left the one that it was asked for.
pub(super) fn score_in(run: &Run, program: &TrustedProgram, case: &Case) -> Result<Option<f64>> {
    let read = |bytes| {
        let score = String::from_utf8_lossy(bytes).trim().parse::<f64>().ok();
        let fault = || program.complaint("wrote a score that is no number", "", Some(&case.input));
        score.filter(|score| score.is_finite()).ok_or_else(fault)
    };
    run.fetched.as_deref().map(read).transpose()
}

pub struct Checker {
    pub program: TrustedProgram,
    pub rules: Rules,
}

impl Checker {
    /// `answer` stands for the case's own.
    pub fn check(&self, case: &Case, answer: &str, output: &[u8]) -> Result<Ruling> {
        let word = self.ask(case, answer, output)?;
        if word.is_right && self.rules.writes_scores {
            return Ok(Ruling::right_with(self.score(case, answer, output)?));
        }
        let Some(points) = word.points else {
            let is_new = (self.rules.tests.as_ref()).is_some_and(|it| !it.contains(&case.name));
            if is_new && !word.is_right {
                let own = self.ask(case, answer, answer.as_bytes())?;
                if !own.is_right && own.points.is_none() {
                    let (what, said) = (
                        "rejects the reference's own output",
                        own.remark.unwrap_or_default(),
                    );
                    return Err(self.program.complaint(what, &said, Some(&case.input)));
                }
            }
            return Ok(word);
        };
        if let Some(ruling) = self.rules.hold_to_full_marks(case, &word) {
            return Ok(ruling);
        }
        // Nothing says what full marks are here, so they are what the answer itself gets.
        let is_scored = !self.rules.worth.is_empty();
        let is_full = (is_scored || USUAL_FULL_MARKS.contains(&points))
            && (self.ask(case, answer, answer.as_bytes())?.points)
                .is_some_and(|own| own == points || is_scored && own < points)
            && self.ask(case, answer, b"")?.points < word.points;
        // On a case that is worth nothing, they add nothing to a score.
        let points = Some(if is_scored { 0.0 } else { points });
        Ok(if is_full {
            Ruling::right_with(points)
        } else {
            Ruling { points, ..word }
        })
    }

    fn ask(&self, case: &Case, answer: &str, output: &[u8]) -> Result<Ruling> {
        let protocol = self.rules.protocol;
        let run = self.run(case, answer, output, protocol.message_file())?;
        (protocol.read(&run)).ok_or_else(|| Protocol::fault(&self.program, &run, &case.input))
    }

    /// A run gives back one file, so each that may hold the score takes a run.
    fn score(&self, case: &Case, answer: &str, output: &[u8]) -> Result<Option<f64>> {
        let read = |file| {
            let run = self.run(case, answer, output, Some(Path::new(file)))?;
            score_in(&run, &self.program, case)
        };
        let Some(worth) = self.rules.worth.get(&case.name) else {
            return Ok(None);
        };
        Ok(match read(SCORE_FILE)? {
            None => read(MULTIPLIER_FILE)?.map(|share| share * worth),
            score => score,
        })
    }

    fn run(&self, case: &Case, answer: &str, output: &[u8], fetch: Option<&Path>) -> Result<Run> {
        let given = [
            (Path::new("input"), case.input.as_bytes()),
            (Path::new("answer"), answer.as_bytes()),
        ];
        let request = match self.rules.protocol {
            Protocol::Testlib => Request {
                args: &self.rules.arguments(["input", "output", "answer"], case),
                files: &[given[0], given[1], (Path::new("output"), output)],
                ..Request::default()
            },
            Protocol::Kattis => Request {
                stdin: output,
                args: &self.rules.arguments(["input", "answer", "feedback/"], case),
                files: &[given[0], given[1], (Path::new("feedback/"), &[])],
                fetch,
                ..Request::default()
            },
        };
        self.program.run(&request, Patience::Generous)
    }
}
