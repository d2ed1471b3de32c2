//! A program that decides whether an output is right, and how its word is read.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::Ruling;
use super::comparison::trimmed;
use super::scores::{CaseScore, MULTIPLIER_FILE, ROUNDING, SCORE_FILE};
use crate::base::error::Result;
use crate::base::text;
use crate::exec::{Ending, Request, Run};
use crate::input::schedule::Patience;
use crate::language::symptoms::{has_uncaught_exception, lost_a_thread};
use crate::model::Case;
use crate::problem::TrustedProgram;

/// What testlib's checkers and interactors give for a right answer, where they give points.
const USUAL_FULL_MARKS: [f64; 2] = [1.0, 100.0];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker input output answer` exits 0 for right and 1 or 2 for wrong; a validator exits 0
    #[default]
    Testlib,
    /// `checker input answer feedback_dir < output` exits 42 or 43; a validator exits 42
    Kattis,
    /// The CPH extension's: `checker input output` exits 0 for right, and any other code for wrong
    #[serde(skip)]
    #[value(skip)]
    Cph,
}

impl Protocol {
    /// The exit code for a right answer, or a valid input.
    pub fn success(self) -> i32 {
        match self {
            Self::Testlib | Self::Cph => 0,
            Self::Kattis => 42,
        }
    }

    /// Where a message for the contestant may be left.
    pub(super) fn message_file(self) -> Option<&'static Path> {
        (self == Self::Kattis).then_some(Path::new("feedback/judgemessage.txt"))
    }

    /// None where the program gave no verdict.
    pub(super) fn read(self, run: &Run) -> Option<Ruling> {
        // Python, Java and Node.js also exit with 1 on an uncaught exception. Kattis's codes were
        // chosen to be no runtime's, so there standard error may hold anything.
        let has_crashed = self == Self::Testlib
            && (lost_a_thread(run)
                || run.ending == Ending::Exited(1) && has_uncaught_exception(&run.stderr));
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
            (Self::Testlib | Self::Cph, 0, _) | (Self::Kattis, 42, _) => {
                return Some(Ruling::RIGHT);
            }
            (Self::Testlib, 7, _) => number_after("points "),
            // 4 and 8 are a wrong output format too: text after the answer, and too little of it.
            (Self::Testlib, 1 | 2 | 4 | 8, _) | (Self::Kattis, 43, _) | (Self::Cph, ..) => None,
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
    /// The tests on which a Kattis validator may leave a score in its feedback folder.
    pub scores: HashMap<String, CaseScore>,
    /// As [`super::site::SiteRules::trims_for_checker`] says.
    pub trims: bool,
    /// There is no reference, so on a new input the answer file is empty.
    pub stands_alone: bool,
}

impl Rules {
    /// `first` are the protocol's own.
    pub(super) fn arguments<'a>(&'a self, first: &[&'a str], case: &Case) -> Vec<&'a str> {
        let own = (case.group.as_ref()).and_then(|group| self.group_args.get(group));
        let further = own.unwrap_or(&self.args).iter().map(String::as_str);
        first.iter().copied().chain(further).collect()
    }

    /// Makes points that reach full marks a right answer. None where those are not known.
    pub(super) fn hold_to_full_marks(
        &self,
        program: &TrustedProgram,
        case: &Case,
        word: &Ruling,
    ) -> Result<Option<Ruling>> {
        let worth = self.worth.get(&case.name).copied();
        let Some(full) = self.full_marks.or(worth.filter(|&worth| worth > 0.0)) else {
            return Ok(None);
        };
        // The user's own groups say what a case is worth, and not what the checker gives at most.
        let is_the_most = self.full_marks.is_some() || self.tests.is_some();
        Ok(Some(match word.points {
            Some(points) if points < 0.0 || is_the_most && points > full + ROUNDING => {
                let what = format!("gave {points} points, which is not from 0 to {full}");
                return Err(program.complaint(&what, "", Some(&case.input)));
            }
            Some(points) if points >= full - ROUNDING => Ruling::right_with(Some(full)),
            _ => word.clone(),
        }))
    }
}

pub struct Checker {
    pub program: TrustedProgram,
    pub rules: Rules,
}

impl Checker {
    /// `answer` stands for the case's own.
    pub fn check(&self, case: &Case, answer: &[u8], output: &[u8]) -> Result<Ruling> {
        let word = match self.rules.stands_alone && answer.is_empty() {
            true => self.ask_with_no_answer(case, output)?,
            false => self.ask(case, answer, output)?,
        };
        if let Some(&rule) = self.rules.scores.get(&case.name) {
            let points = self.score(rule, word.is_right, case, answer, output)?;
            return Ok(Ruling { points, ..word });
        }
        let Some(points) = word.points else {
            let is_new = (self.rules.tests.as_ref()).is_some_and(|it| !it.contains(&case.name));
            if is_new && !word.is_right {
                let own = self.ask(case, answer, answer)?;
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
        if let Some(ruling) = self.rules.hold_to_full_marks(&self.program, case, &word)? {
            return Ok(ruling);
        }
        // Nothing says what full marks are here, so they are what the answer itself gets.
        let is_scored = !self.rules.worth.is_empty();
        let is_full = (is_scored || USUAL_FULL_MARKS.contains(&points))
            && (self.ask(case, answer, answer)?.points)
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

    /// An output that fails beside an empty answer, and passes beside itself, was held against
    /// the answer. That says nothing of the output.
    fn ask_with_no_answer(&self, case: &Case, output: &[u8]) -> Result<Ruling> {
        let word = self.ask(case, b"", output);
        if word.as_ref().is_ok_and(|word| word.is_right) || self.rules.protocol == Protocol::Cph {
            return word;
        }
        match self.ask(case, output, output) {
            Ok(beside_itself) if beside_itself.is_right => {
                let what =
                    "needs an answer, and there is no reference to give one: pass --reference";
                Err(self.program.complaint(what, "", None))
            }
            beside_itself => word.or(beside_itself),
        }
    }

    fn ask(&self, case: &Case, answer: &[u8], output: &[u8]) -> Result<Ruling> {
        let protocol = self.rules.protocol;
        let run = self.run(case, answer, output, protocol.message_file())?;
        (protocol.read(&run)).ok_or_else(|| Protocol::fault(&self.program, &run, &case.input))
    }

    /// A run gives back one file, so each that may hold the score takes a run.
    fn score(
        &self,
        rule: CaseScore,
        is_right: bool,
        case: &Case,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<f64>> {
        let fetch = |file| {
            Ok(self
                .run(case, answer, output, Some(Path::new(file)))?
                .fetched)
        };
        let (score, multiplier): (_, Result<_>) = match rule {
            CaseScore::Any if !is_right => return Ok(None),
            CaseScore::Any => (fetch(SCORE_FILE), Ok(None)),
            _ => (fetch(SCORE_FILE), fetch(MULTIPLIER_FILE)),
        };
        (rule.read(is_right, [score?.as_deref(), multiplier?.as_deref()]))
            .map_err(|what| self.program.complaint(&what, "", Some(&case.input)))
    }

    fn run(&self, case: &Case, answer: &[u8], output: &[u8], fetch: Option<&Path>) -> Result<Run> {
        let trimmed = self.rules.trims.then(|| [answer, output].map(trimmed));
        let [answer, output] = match &trimmed {
            Some([answer, output]) => [&answer[..], output],
            None => [answer, output],
        };
        let given = [
            (Path::new("input"), case.input_bytes()),
            (Path::new("answer"), answer),
        ];
        let request = match self.rules.protocol {
            Protocol::Testlib => Request {
                args: &self.rules.arguments(&["input", "output", "answer"], case),
                files: &[given[0], given[1], (Path::new("output"), output)],
                ..Request::default()
            },
            Protocol::Cph => Request {
                args: &["input", "output"],
                files: &[given[0], (Path::new("output"), output)],
                ..Request::default()
            },
            Protocol::Kattis => Request {
                stdin: output,
                args: &self
                    .rules
                    .arguments(&["input", "answer", "feedback/"], case),
                files: &[given[0], given[1], (Path::new("feedback/"), &[])],
                fetch,
                ..Request::default()
            },
        };
        self.program.run(&request, Patience::Generous)
    }
}
