//! Seeded boards, most of them aimed at events that random boards seldom reach.

mod pool;

use self::pool::Niche;
use super::board::Board;
use super::event_log::EventLog;
use super::game_tree::Shape;
use super::sampler::Sampler;
use crate::base::budget;

/// Where a case comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardSource {
    /// A uniformly random board, in case the aimed ones all miss something.
    Uniform,
    /// The most eventful of a few random boards, chosen without the pool.
    Lively,
    /// The next niche of the pool.
    Aimed,
}

/// The sources of every ten cases.
const ROTA: [BoardSource; 10] = {
    use BoardSource::{Aimed, Lively, Uniform};
    [
        Lively, Aimed, Uniform, Aimed, Aimed, Lively, Aimed, Aimed, Aimed, Aimed,
    ]
};

/// The changes tried on a board of the pool. The small ones usually keep its rare event and make
/// the cases distinct. A nudge that keeps the event gives a new game.
const CHANGES: [fn(&mut Sampler, Board) -> Board; 10] = [
    Sampler::disguised,
    Sampler::reordered,
    Sampler::reordered,
    Sampler::reordered,
    Sampler::nudged,
    Sampler::nudged,
    Sampler::nudged,
    Sampler::nudged,
    Sampler::nudged,
    Sampler::nudged,
];

/// So many cases, those of a default run, are chosen with care. That costs more than a native
/// program's whole run, so the later ones are changed blindly: more of them reach their event in the
/// same time.
const CAREFUL_CASES: u64 = 1000;

/// The boards of one seed. It is built once, and never grows.
pub struct BoardGenerator {
    seed: u64,
    niches: Vec<Niche>,
}

impl BoardGenerator {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            niches: pool::build(seed),
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn board(&self, index: u64) -> Board {
        let mut sampler = Sampler::new("shark case", self.seed, index);
        let (round, place) = (
            index / ROTA.len() as u64,
            (index % ROTA.len() as u64) as usize,
        );
        let aimed_in = |sources: &[BoardSource]| {
            sources
                .iter()
                .filter(|&&source| source == BoardSource::Aimed)
                .count() as u64
        };
        let is_careful = index < CAREFUL_CASES;
        match ROTA[place] {
            BoardSource::Uniform => sampler.uniform_board(),
            BoardSource::Lively if is_careful => lively(&mut sampler),
            BoardSource::Lively => sampler.open_board(),
            BoardSource::Aimed => {
                let turn = round * aimed_in(&ROTA) + aimed_in(&ROTA[..place]);
                self.aimed(turn, is_careful, &mut sampler)
                    .unwrap_or_else(|| lively(&mut sampler))
            }
        }
    }

    /// A new board for the niche whose turn it is: one of its own, after every change that
    /// leaves its event decisive.
    fn aimed(&self, turn: u64, is_careful: bool, sampler: &mut Sampler) -> Option<Board> {
        let niche = &self.niches[turn.checked_rem(self.niches.len() as u64)? as usize];
        let mut board = *sampler.pick(&niche.boards)?;
        let keeps_event = |board: &Board| EventLog::of(board).decisive.contains(niche.event);
        if !is_careful {
            let changes = &CHANGES[..5 + usize::from(sampler.one_in(2))];
            return Some(
                changes
                    .iter()
                    .fold(board, |board, change| change(sampler, board)),
            );
        }
        for change in CHANGES {
            let changed = change(sampler, board);
            if keeps_event(&changed) {
                board = changed;
            }
        }
        Some(board)
    }
}

fn lively(sampler: &mut Sampler) -> Board {
    let boards = [(); budget::shark::LIVELY_DRAWS].map(|()| sampler.open_board());
    boards
        .into_iter()
        .max_by_key(Shape::of)
        .unwrap_or(boards[0])
}
