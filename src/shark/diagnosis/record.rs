//! Every run of the candidate that diagnosis knows of, and the means to make more.

use std::collections::HashSet;

use crate::base::budget;
use crate::base::error::Result;
use crate::input::shrink::{Observation, Probe, Stop};
use crate::model::Verdict;
use crate::problem::Evidence;
use crate::shark::board::Board;
use crate::shark::mistakes::Model;
use crate::shark::solver::solve;

pub struct BoardRun {
    pub board: Board,
    pub answer: u32,
    pub verdict: Verdict,
    /// The output, if it is one integer.
    pub printed: Option<i64>,
    /// It failed the way it first did.
    pub same_failure: bool,
}

impl BoardRun {
    fn new(board: Board, observation: &Observation) -> Self {
        let verdict = observation.verdict;
        let finished = matches!(verdict, Verdict::Accepted | Verdict::WrongAnswer);
        let text = observation.output.trim();
        // `007` and `+7` are wrong answers, but no model prints them.
        let printed = text
            .parse()
            .ok()
            .filter(|number: &i64| finished && number.to_string() == text);
        Self {
            board,
            answer: solve(&board),
            verdict,
            printed,
            same_failure: observation.same_failure,
        }
    }

    /// Whether this run is what the model predicts; none where it shows nothing either way.
    pub fn bears_out(&self, model: &Model) -> Option<bool> {
        // A time-out proves nothing, since a busy machine can cause one in any program.
        if matches!(self.verdict, Verdict::TimeLimit | Verdict::Error) {
            return None;
        }
        Some(self.printed == Some(model.output(&self.board)?.into()))
    }
}

pub struct RunLog<'a> {
    probe: &'a mut dyn Probe,
    /// The smallest failure comes first.
    runs: Vec<BoardRun>,
    seen: HashSet<Board>,
    spent: usize,
    exhausted: bool,
}

impl<'a> RunLog<'a> {
    /// None where the evidence holds no run on the minimal board, and none can be made.
    pub fn open(evidence: &Evidence<'_>, probe: &'a mut dyn Probe) -> Result<Option<Self>> {
        let Ok(minimal) = evidence.minimal.parse::<Board>() else {
            return Ok(None);
        };
        let mut record = Self {
            probe,
            runs: Vec::new(),
            seen: HashSet::new(),
            spent: 0,
            exhausted: false,
        };
        for (input, observation) in evidence.runs {
            if let Some(board) = input
                .parse()
                .ok()
                .filter(|&board| record.seen.insert(board))
            {
                record.runs.push(BoardRun::new(board, observation));
            }
        }
        record.run(minimal)?;
        let Some(place) = record.runs.iter().position(|run| run.board == minimal) else {
            return Ok(None);
        };
        record.runs.swap(0, place);
        Ok(Some(record))
    }

    pub fn runs(&self) -> &[BoardRun] {
        &self.runs
    }

    pub fn minimal(&self) -> &BoardRun {
        &self.runs[0]
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    pub fn runs_left(&self) -> usize {
        if self.exhausted {
            0
        } else {
            self.probe
                .runs_left()
                .min(budget::shark::DIAGNOSIS_RUNS - self.spent)
        }
    }

    pub fn is_fresh(&self, board: &Board) -> bool {
        !self.seen.contains(board)
    }

    /// Runs the candidate; none if the board is not fresh or no run is left.
    pub fn run(&mut self, board: Board) -> Result<Option<&BoardRun>> {
        if self.runs_left() == 0 || !self.seen.insert(board) {
            return Ok(None);
        }
        match self.probe.run(&board.to_string()) {
            Ok(observation) => {
                self.spent += 1;
                self.runs.push(BoardRun::new(board, &observation));
                Ok(self.runs.last())
            }
            Err(Stop::Budget) => {
                self.exhausted = true;
                Ok(None)
            }
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}
