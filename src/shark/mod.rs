//! The built-in problem, Teenage Shark (Baekjoon 19236). `docs/shark.md` has the rules.
//!
//! Nothing below this module starts a process or prints.

pub mod board;
mod cases;
mod diagnosis;
pub mod draw;
pub mod event;
pub mod event_log;
pub mod game_tree;
pub mod generator;
pub mod mistakes;
mod parse;
pub mod replay;
pub mod sampler;
mod shrinker;
pub mod solver;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use self::board::Board;
use self::game_tree::Shape;
use self::generator::Generator;
pub use self::parse::resembles_a_board;
use crate::error::{Error, Flaw, Result};
use crate::model::Diagnosis;
use crate::model::{Case, Size};
use crate::problem::{Evidence, Problem, Scale};
use crate::shrink::Search;
use crate::shrink::{Probe, Stop};
use crate::units::Bytes;

pub const NAME: &str = "teenage-shark";

#[derive(Default)]
pub struct Shark {
    /// Of the seed last asked for; a run has only one.
    generator: Mutex<Option<Arc<Generator>>>,
    /// Shared by the diagnoses of all candidates.
    bank: OnceLock<Vec<Board>>,
}

impl Shark {
    pub const NAME: &str = NAME;

    pub fn new() -> Self {
        Self::default()
    }

    /// The first thread to ask builds it, and the others wait.
    fn generator(&self, seed: u64) -> Arc<Generator> {
        let mut slot = self
            .generator
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|generator| generator.seed() != seed);
        Arc::clone(slot.get_or_insert_with(|| Arc::new(Generator::new(seed))))
    }
}

fn read(text: &str) -> Result<Board> {
    text.parse()
        .map_err(|flaw: Flaw| Error::Usage(flaw.to_string()))
}

fn output(board: &Board) -> String {
    format!("{}\n", solver::solve(board))
}

impl Problem for Shark {
    fn name(&self) -> &str {
        NAME
    }

    fn scale(&self) -> Scale {
        Scale {
            largest_file: Bytes(64 << 10),
            output_limit: Bytes(1 << 20),
            shrink_runs: 990,
            shrink_time: None,
        }
    }

    fn read_input(&self, text: &str) -> Result<String> {
        Ok(read(text)?.to_string())
    }

    fn answer(&self, input: &str) -> Result<String> {
        Ok(output(&read(input)?))
    }

    fn handcrafted(&self) -> Vec<Case> {
        cases::all()
    }

    fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let board = self.generator(seed).board(index);
        Ok(Case {
            name: format!("generated-{index}"),
            input: board.to_string(),
            expected: output(&board),
        })
    }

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
