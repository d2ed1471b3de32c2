//! The built-in problem, Teenage Shark (Baekjoon 19236). `docs/shark.md` has the rules.
//!
//! Nothing below this module starts a process or prints.

pub mod board;
mod cases;
mod diagnosis;
pub mod draw;
pub mod event;
pub mod event_log;
pub mod exhibit;
pub mod game_tree;
pub mod generator;
mod landmarks;
pub mod mistakes;
mod parse;
mod recognise;
pub mod replay;
pub mod sampler;
mod shrinker;
pub mod solver;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use self::board::Board;
use self::game_tree::Shape;
use self::generator::BoardGenerator;
pub use self::parse::resembles_a_board;
pub use self::recognise::{are_boards, is_foreign_output, is_foreign_source, may_make_boards};
use self::sampler::Sampler;
use crate::base::error::{Error, Flaw, Result};
use crate::base::units::Bytes;
use crate::input::shrink::Search;
use crate::input::shrink::{Probe, Stop};
use crate::model::{Case, Diagnosis, Exhibit, Landmarks, Size};
use crate::problem::limits::{LimitRules, StatedLimits};
use crate::problem::{
    self, Evaluator, Evidence, Explainer, Mutator, Problem, Reference, Scale, Shrinker, Validator,
};

pub const NAME: &str = "teenage-shark";

/// Those of Baekjoon.
pub const LIMITS: StatedLimits = StatedLimits {
    time: Some(Duration::from_secs(1)),
    memory: Some(Bytes::mib(512)),
    output: None,
};
pub const SCALE: Scale = Scale {
    largest_file: Bytes::kib(64),
    output_limit: Bytes::mib(1),
    shrink_runs: 1000,
    shrink_time: None,
    search_factor: 1,
};

pub fn problem() -> Problem {
    let shark = Arc::new(Shark::new());
    Problem {
        name: NAME.to_owned(),
        limits: LimitRules::resolve(StatedLimits::default(), LIMITS, &[], SCALE.output_limit),
        defines: &[],
        scoring: None,
        scale: SCALE,
        cases: cases::all(),
        streams: Default::default(),
        evaluator: Evaluator::Comparison(Default::default()),
        group_evaluators: Default::default(),
        interactor: None,
        mutator: Some(shark.clone()),
        structure: Arc::default(),
        validator: shark.clone(),
        shrinker: shark.clone(),
        reference: Some(shark.clone()),
        generator: Some(shark.clone()),
        unread: Vec::new(),
        explainer: Some(shark),
    }
}

/// Every part of the problem.
#[derive(Default)]
pub struct Shark {
    /// Of the seed last asked for; a run has only one.
    generator: Mutex<Option<Arc<BoardGenerator>>>,
    /// Shared by the diagnoses of all candidates.
    bank: OnceLock<Vec<Board>>,
}

impl Shark {
    pub fn new() -> Self {
        Self::default()
    }

    /// The first thread to ask builds it, and the others wait.
    fn generator(&self, seed: u64) -> Arc<BoardGenerator> {
        let mut slot = self.generator.lock();
        slot.take_if(|generator| generator.seed() != seed);
        Arc::clone(slot.get_or_insert_with(|| Arc::new(BoardGenerator::new(seed))))
    }
}

fn read(text: &str) -> Result<Board> {
    text.parse()
        .map_err(|flaw: Flaw| Error::Usage(flaw.to_string()))
}

fn output(board: &Board) -> String {
    format!("{}\n", solver::solve(board))
}

impl Validator for Shark {
    fn read_input(&self, text: &str) -> Result<String> {
        Ok(read(text)?.to_string())
    }
}

impl Reference for Shark {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(output(&read(input)?))
    }

    /// A generated case has its answer from the quick walk, and a report must not show that unchecked.
    fn recheck(&self, input: &str) -> Result<()> {
        let board = read(input)?;
        match game_tree::best_sum(&board) == solver::solve(&board) {
            true => Ok(()),
            false => Err(Error::Judge(format!(
                "the judge's two solvers disagree on this board:\n{board}"
            ))),
        }
    }
}

impl problem::Generator for Shark {
    fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let board = self.generator(seed).board(index);
        Ok(Case::new(
            format!("generated-{index}"),
            board.to_string(),
            Some(format!("{}\n", game_tree::best_sum(&board))),
        ))
    }
}

impl Mutator for Shark {
    fn mutate(&self, seed: u64, index: u64, input: &str, _donor: &str) -> Result<Option<String>> {
        let mut sampler = Sampler::new("shark mutation", seed, index);
        let mut board = read(input)?;
        for _ in 0..=sampler.below(3) {
            board = if sampler.one_in(3) {
                sampler.reordered(board)
            } else {
                sampler.nudged(board)
            };
        }
        Ok(Some(board.to_string()))
    }
}

impl Shrinker for Shark {
    fn size(&self, input: &str) -> Size {
        read(input).map_or_else(|_| Size::default(), |board| Shape::of(&board).size(&board))
    }

    fn weight(&self, input: &str) -> u64 {
        read(input).map_or(0, |board| Shape::of(&board).meals.into())
    }

    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        let failing = read(search.best())?;
        shrinker::shrink(search, failing)
    }
}

impl Explainer for Shark {
    fn landmarks(&self, diagnosis: &Diagnosis) -> Landmarks {
        landmarks::of(diagnosis)
    }

    fn exhibit(&self, input: &str, diagnosis: Option<&Diagnosis>) -> Option<Exhibit> {
        exhibit::of(
            input,
            diagnosis.and_then(|diagnosis| diagnosis.model.as_deref()),
        )
    }

    fn diagnose(
        &self,
        evidence: &Evidence<'_>,
        probe: &mut dyn Probe,
    ) -> Result<Option<Diagnosis>> {
        let bank = self
            .bank
            .get_or_init(|| diagnosis::bank(&self.generator(diagnosis::SEED)));
        diagnosis::diagnose(evidence, probe, bank)
    }
}
