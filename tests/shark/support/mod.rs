//! Candidates that are functions, for the tests and the benchmark of the built-in problem.

pub mod best_known;
pub mod unlisted;

use judge::input::shrink::{Observation, Probe, Search, Stop};
use judge::model::Diagnosis;
use judge::model::Size;
use judge::model::Verdict;
use judge::problem::{Evidence, Explainer, Shrinker};
use judge::shark::Shark;
use judge::shark::board::Board;
use judge::shark::event::{GameEvent, GameEventKind};
use judge::shark::event_log;
use judge::shark::generator::BoardGenerator;
use judge::shark::mistakes::Model;
use judge::shark::solver::solve;

pub const TIMEOUTS: usize = 20;

/// What a candidate does on a board: prints a text, or fails without one.
pub type Behaviour = Result<String, Verdict>;

pub fn behaviour_of(model: Model) -> impl Fn(&Board) -> Behaviour {
    move |board| {
        model
            .output(board)
            .map(|sum| sum.to_string())
            .ok_or(Verdict::RuntimeError)
    }
}

/// A probe with the allowances of a real one.
pub struct Fake<'a> {
    program: &'a dyn Fn(&Board) -> Behaviour,
    failure: Verdict,
    pub runs_left: usize,
    pub timeouts_left: usize,
    pub log: Vec<(String, Observation)>,
}

impl<'a> Fake<'a> {
    pub fn new(program: &'a dyn Fn(&Board) -> Behaviour, failing: &Board) -> Self {
        Self {
            program,
            failure: verdict(program, failing).0,
            runs_left: judge::shark::SCALE.shrink_runs
                - judge::base::budget::failure::CONFIRMING_RUNS,
            timeouts_left: TIMEOUTS,
            log: Vec::new(),
        }
    }

    pub fn observe(&self, board: &Board) -> Observation {
        let (verdict, output) = verdict(self.program, board);
        Observation {
            verdict,
            output,
            same_failure: verdict == self.failure,
        }
    }

    pub fn shrink(&mut self, failing: &Board) -> Shrunk {
        let (shark, input) = (Shark::new(), failing.to_string());
        let size = shark.size(&input);
        let mut search = Search::new(self, input, size);
        let ending = shark.shrink(&mut search);
        let (input, size) = (search.best().to_owned(), search.best_size().clone());
        Shrunk {
            input,
            size,
            ending,
            runs: self.log.len(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Shrunk {
    pub input: String,
    pub size: Size,
    pub ending: Result<(), Stop>,
    pub runs: usize,
}

impl Probe for Fake<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        if self.runs_left == 0 || self.timeouts_left == 0 {
            return Err(Stop::Budget);
        }
        let board: Board = input.parse().expect("only valid boards are run");
        assert_eq!(board.to_string(), input, "only canonical layout is run");
        let observation = self.observe(&board);
        self.runs_left -= 1;
        self.timeouts_left -= usize::from(observation.verdict == Verdict::TimeLimit);
        self.log.push((input.to_owned(), observation.clone()));
        Ok(observation)
    }

    fn runs_left(&self) -> usize {
        self.runs_left
    }

    fn timeouts_left(&self) -> usize {
        self.timeouts_left
    }
}

fn verdict(program: &dyn Fn(&Board) -> Behaviour, board: &Board) -> (Verdict, String) {
    match program(board) {
        Ok(output) if output.trim() == solve(board).to_string() => (Verdict::Accepted, output),
        Ok(output) => (Verdict::WrongAnswer, output),
        Err(verdict) => (verdict, String::new()),
    }
}

pub fn fails(program: &dyn Fn(&Board) -> Behaviour, board: &Board) -> bool {
    verdict(program, board).0 != Verdict::Accepted
}

pub fn shrink(program: &dyn Fn(&Board) -> Behaviour, failing: &Board) -> Shrunk {
    Fake::new(program, failing).shrink(failing)
}

/// Tries the boards in order, shrinks the first failure and diagnoses it, as a run does.
pub fn diagnose(
    shark: &Shark,
    program: &dyn Fn(&Board) -> Behaviour,
    boards: &[Board],
) -> Option<Diagnosis> {
    let first = boards
        .iter()
        .position(|board| fails(program, board))
        .expect("a board that fails");
    let mut probe = Fake::new(program, &boards[first]);
    let minimal = probe.shrink(&boards[first]).input;
    let mut runs: Vec<_> = boards[..=first]
        .iter()
        .map(|board| (board.to_string(), probe.observe(board)))
        .collect();
    runs.append(&mut probe.log);

    // More than diagnosis may take, to show that it keeps to its own limit.
    probe.runs_left = 1000;
    let diagnosis = shark
        .diagnose(
            &Evidence {
                minimal: &minimal,
                runs: &runs,
            },
            &mut probe,
        )
        .unwrap();
    assert!(probe.log.len() <= 500, "{} runs", probe.log.len());
    assert!(
        diagnosis
            .iter()
            .all(|diagnosis| diagnosis.runs == probe.log.len())
    );
    diagnosis
}

pub fn handcrafted() -> Vec<Board> {
    judge::shark::problem()
        .cases
        .iter()
        .map(|case| case.input.parse().unwrap())
        .collect()
}

/// The first 1,000 generated boards of a seed.
pub fn generated(seed: u64) -> Vec<Board> {
    let generator = BoardGenerator::new(seed);
    (0..1000).map(|index| generator.board(index)).collect()
}

pub fn model(name: &str) -> Model {
    Model::named(name).unwrap_or_else(|| panic!("no model is named {name}"))
}

/// Fails with `verdict` where `fault` holds, and is otherwise right.
pub fn failing_where(
    verdict: Verdict,
    fault: impl Fn(&Board) -> bool,
) -> impl Fn(&Board) -> Behaviour {
    move |board| {
        if fault(board) {
            Err(verdict)
        } else {
            Ok(solve(board).to_string())
        }
    }
}

/// Whether an event happens on any line of play.
pub fn anywhere(kind: GameEventKind, value: usize) -> impl Fn(&Board) -> bool {
    move |board| event_log::anywhere(board).contains(GameEvent::new(kind, value))
}

/// Whether a model prints a wrong number.
pub fn is_caught(model: &Model, board: &Board) -> bool {
    model
        .output(board)
        .is_some_and(|output| output != solve(board))
}
