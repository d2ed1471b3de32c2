//! Rare faults that the catalogue does not list, in a solver of their own.
//!
//! They measure the generator and the shrinker on faults that neither was written for, and
//! check that diagnosis gives them no name.

use std::collections::HashSet;

use judge::shark::board::{Board, Direction, Fish, Grid, Square};

use super::Behaviour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unlisted {
    /// No game goes past 14 meals.
    FourteenMeals,
    /// The answer is kept in a signed byte.
    SignedByte,
    /// The search ends after 80 meals.
    SmallQueue,
    /// The best sum starts at 3.
    StartsAtThree,
    /// The shark gives up after two empty cells.
    TwoEmptyCells,
    /// The shark cannot cross the board from the bottom-right corner to the top-left.
    NoLongDiagonalHome,
    /// The shark cannot move the same way three times running.
    ThirdMoveAlike,
    /// A fish that turns five times or more into an empty cell forgets the turn.
    LongTurnForgotten,
    /// Fish 16 turns once too often when the shark blocks it from the bottom-right corner.
    CornerOverturn,
    /// After the eighth meal, a fish that displaces the next number takes its direction.
    LateSwap,
    /// The last two fish do not move.
    LastTwoRest,
    /// A state is skipped if its eaten fish, cell and direction have been seen.
    CarelessMemo,
    /// A line is dropped when it trails another of its length by more than 25.
    HastyPruning,
}

impl Unlisted {
    pub const ALL: [Self; 13] = [
        Self::FourteenMeals,
        Self::SignedByte,
        Self::SmallQueue,
        Self::StartsAtThree,
        Self::TwoEmptyCells,
        Self::NoLongDiagonalHome,
        Self::ThirdMoveAlike,
        Self::LongTurnForgotten,
        Self::CornerOverturn,
        Self::LateSwap,
        Self::LastTwoRest,
        Self::CarelessMemo,
        Self::HastyPruning,
    ];

    pub fn behaviour(self) -> impl Fn(&Board) -> Behaviour {
        move |board| {
            let mut search = Search {
                fault: self,
                best: 0,
                meals: 0,
                leaders: [0; 17],
                seen: HashSet::new(),
            };
            search.visit(
                Grid::from_fn(|cell| Some(board[cell])),
                Square::TOP_LEFT,
                Line::default(),
            );
            Ok(match self {
                Self::SignedByte => (search.best as i8).to_string(),
                Self::StartsAtThree => search.best.max(3).to_string(),
                _ => search.best.to_string(),
            })
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Line {
    score: u32,
    /// A bit for each fish.
    eaten: u32,
    headings: [Option<Direction>; 2],
}

struct Search {
    fault: Unlisted,
    best: u32,
    meals: u32,
    /// The best score at each depth.
    leaders: [u32; 17],
    seen: HashSet<(u32, Square, Direction)>,
}

impl Search {
    fn visit(&mut self, mut sea: Grid<Option<Fish>>, shark: Square, before: Line) {
        let Fish {
            number,
            direction: heading,
        } = sea[shark].take().unwrap();
        let line = Line {
            score: before.score + u32::from(number),
            eaten: before.eaten | 1 << number,
            headings: [before.headings[1], Some(heading)],
        };
        let depth = line.eaten.count_ones() as usize;
        self.meals += 1;
        self.best = self.best.max(line.score);
        self.leaders[depth] = self.leaders[depth].max(line.score);
        let gives_up = match self.fault {
            Unlisted::FourteenMeals => depth == 14,
            Unlisted::SmallQueue => self.meals >= 80,
            Unlisted::ThirdMoveAlike => before.headings == [Some(heading); 2],
            Unlisted::CarelessMemo => !self.seen.insert((line.eaten, shark, heading)),
            Unlisted::HastyPruning => line.score + 25 < self.leaders[depth],
            _ => false,
        };
        if gives_up {
            return;
        }
        if self.fault != Unlisted::LastTwoRest || depth < 14 {
            (1..=16).for_each(|number| self.move_fish(&mut sea, number, shark, depth));
        }
        let mut empty = 0;
        for cell in shark.ray(heading) {
            let refused = match self.fault {
                Unlisted::TwoEmptyCells => empty == 2,
                Unlisted::NoLongDiagonalHome => {
                    (shark, cell) == (Square::nth(15), Square::TOP_LEFT)
                }
                _ => false,
            };
            if sea[cell].is_none() {
                empty += 1;
            } else if !refused {
                self.visit(sea, cell, line);
            }
        }
    }

    fn move_fish(&self, sea: &mut Grid<Option<Fish>>, number: u8, shark: Square, depth: usize) {
        let Some(from) =
            Square::all().find(|&cell| sea[cell].is_some_and(|fish| fish.number == number))
        else {
            return;
        };
        let facing = sea[from].unwrap().direction;
        let overturns = self.fault == Unlisted::CornerOverturn
            && (number, shark.index()) == (16, 15)
            && from.neighbour(facing) == Some(shark);
        let open = |turns| {
            Some((
                turns,
                from.neighbour(facing.turned(turns))
                    .filter(|&to| to != shark)?,
            ))
        };
        let (turns, to) = (if overturns { 2 } else { 0 }..).find_map(open).unwrap();
        let direction = match (self.fault, sea[to]) {
            (Unlisted::LongTurnForgotten, None) if turns >= 5 => facing,
            (Unlisted::LateSwap, Some(other)) if depth > 8 && other.number == number + 1 => {
                other.direction
            }
            _ => facing.turned(turns),
        };
        sea[from] = Some(Fish { number, direction });
        sea.swap(from, to);
    }
}
