//! Spends candidate runs, and remembers what they showed.

use std::collections::HashSet;

use super::analysed::Analysed;
use super::ranking::Ranking;
use crate::input::shrink::{Search, Stop};
use crate::shark::board::Board;
use crate::shark::sampler::Sampler;

pub struct BoardExperiments<'s, 'p> {
    search: &'s mut Search<'p>,
    tried: HashSet<Board>,
    /// Smallest first, and among equals the newest first.
    failing: Vec<Analysed>,
    /// A failing run has been seen to time out.
    failures_are_scarce: bool,
    pub ranking: Ranking,
    pub sampler: Sampler,
}

impl<'s, 'p> BoardExperiments<'s, 'p> {
    pub fn new(search: &'s mut Search<'p>, failing: Board) -> Self {
        let first = Analysed::of(failing);
        let mut ranking = Ranking::default();
        ranking.learn(&first, true);
        Self {
            search,
            tried: HashSet::from([failing]),
            failing: vec![first],
            failures_are_scarce: false,
            ranking,
            sampler: Sampler::new("shark shrink", 0, 0),
        }
    }

    pub fn best(&self) -> Analysed {
        self.failing[0]
    }

    /// One of the smallest failing boards, most often the very smallest.
    pub fn parent(&mut self) -> Analysed {
        let among = 1 << self.sampler.below(4);
        self.failing[self.sampler.below(among.min(self.failing.len()))]
    }

    pub fn runs_left(&self) -> usize {
        self.search.runs_left()
    }

    /// Whether the budget allows runs that may fail without making the board smaller.
    pub fn may_wander(&self) -> bool {
        !self.failures_are_scarce
    }

    pub fn is_new(&self, board: &Board) -> bool {
        !self.tried.contains(board)
    }

    /// Whether the candidate fails on a board that it has not been run on before.
    pub fn run(&mut self, analysed: &Analysed) -> Result<bool, Stop> {
        let board = analysed.board;
        if !self.tried.insert(board) {
            return Ok(false);
        }
        let allowance = self.search.timeouts_left();
        let failed = self
            .search
            .fails(&board.to_string(), analysed.shape.size(&board))?;
        self.ranking.learn(analysed, failed);
        if failed {
            self.failures_are_scarce |= self.search.timeouts_left() < allowance;
            let place = self
                .failing
                .partition_point(|known| known.rank() < analysed.rank());
            self.failing.insert(place, *analysed);
        }
        Ok(failed)
    }

    /// Runs optional passes. Running out of runs in them is not reported.
    pub fn with_spare_runs(
        &mut self,
        passes: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        match passes(self) {
            Err(Stop::Budget) if self.runs_left() == 0 => Ok(()),
            ending => ending,
        }
    }

    /// Runs the most suspect of `choices`, one after another, until one fails or `quota` have
    /// passed. Whether one failed.
    pub fn run_likeliest(&mut self, choices: &[Analysed], quota: usize) -> Result<bool, Stop> {
        let mut left: Vec<&Analysed> = choices
            .iter()
            .filter(|choice| self.is_new(&choice.board))
            .collect();
        for _ in 0..quota {
            let rates = left
                .iter()
                .map(|choice| self.ranking.rate(choice))
                .enumerate();
            let Some((likeliest, _)) = rates.max_by(|one, other| one.1.total_cmp(&other.1)) else {
                break;
            };
            // A fault need not follow any event, so some runs are left to chance.
            let chosen = if self.sampler.one_in(4) {
                self.sampler.below(left.len())
            } else {
                likeliest
            };
            if self.run(left.swap_remove(chosen))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
