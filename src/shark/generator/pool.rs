//! A seed's stock of boards: a few for each event that random boards seldom reach.

use crate::shark::board::Board;
use crate::shark::dice::Dice;
use crate::shark::event::{EVENTS, Event, Events, Kind};
use crate::shark::survey::Survey;

/// Random open boards, which show what is rare and give the search its start.
const CENSUS: usize = 3_000;
/// An event is rare if it is decisive on fewer boards of the census than this.
const RARE_BELOW: usize = CENSUS / 100;
/// Changed boards that the search looks at.
const SEARCH: usize = 10_000;
/// Changed boards in the climb to each extreme.
const CLIMB: usize = 2_500;
const BOARDS_PER_NICHE: usize = 6;

/// A rare event, and boards on which it is decisive.
pub struct Niche {
    pub event: Event,
    pub boards: Vec<Board>,
    /// How many such boards have been met.
    finds: usize,
}

impl Niche {
    /// Keeps an even sample of all that were offered.
    fn offer(&mut self, board: Board, dice: &mut Dice) {
        self.finds += 1;
        if self.boards.len() < BOARDS_PER_NICHE {
            self.boards.push(board);
        } else if let Some(slot) = self.boards.get_mut(dice.below(self.finds)) {
            *slot = board;
        }
    }
}

/// The niches that a seed's search reaches, in an order of the seed's own. None is empty.
pub fn build(seed: u64) -> Vec<Niche> {
    let mut search = Search {
        dice: Dice::new("shark pool", seed, 0),
        niches: Event::all()
            .map(|event| Niche {
                event,
                boards: Vec::new(),
                finds: 0,
            })
            .collect(),
        wanted: Event::all().collect(),
        reached: Vec::with_capacity(EVENTS),
    };
    for _ in 0..CENSUS {
        let board = search.dice.open_board();
        search.file(board);
    }
    search.wanted = Event::all()
        .filter(|event| search.niches[event.index()].finds < RARE_BELOW)
        .collect();
    search
        .reached
        .retain(|&event| search.wanted.contains(event));
    for _ in 0..SEARCH {
        search.step();
    }
    search.climb(Kind::TreeAtLeast, |survey| survey.shape.meals);
    search.climb(Kind::AnswerAtLeast, |survey| survey.answer);

    let Search {
        mut dice,
        mut niches,
        wanted,
        ..
    } = search;
    niches.retain(|niche| wanted.contains(niche.event) && !niche.boards.is_empty());
    dice.shuffle(&mut niches);
    niches
}

struct Search {
    dice: Dice,
    /// By event.
    niches: Vec<Niche>,
    wanted: Events,
    /// The wanted events that have a board.
    reached: Vec<Event>,
}

impl Search {
    /// Changes a board from a niche that is seldom met. Its neighbours reach rare events more
    /// often than random boards do, and each step of an extreme leads to the next.
    fn step(&mut self) {
        let contenders = [(); 6].map(|()| self.dice.pick(&self.reached));
        let niches = contenders
            .into_iter()
            .flatten()
            .map(|event| &self.niches[event.index()]);
        let rarest = niches.min_by_key(|niche| niche.finds);
        let Some(&parent) = rarest.and_then(|niche| self.dice.pick(&niche.boards)) else {
            return;
        };
        let board = self.dice.nudged(parent);
        if board != parent {
            self.file(board);
        }
    }

    /// Raises a measure, from the highest step of `kind` reached so far. Changes that lose
    /// a little are taken too, since few lead straight up.
    fn climb(&mut self, kind: Kind, measure: fn(&Survey) -> u32) {
        let top = self
            .reached
            .iter()
            .filter(|event| event.kind() == kind)
            .max();
        let Some(mut board) = top.map(|event| self.niches[event.index()].boards[0]) else {
            return;
        };
        let mut height = 0;
        for _ in 0..CLIMB {
            let next = self.dice.nudged(board);
            let next_height = measure(&self.file(next));
            if next_height >= height - height / 32 {
                (board, height) = (next, height.max(next_height));
            }
        }
    }

    fn file(&mut self, board: Board) -> Survey {
        let survey = Survey::of(&board);
        for event in survey.decisive.shared_with(&self.wanted).iter() {
            let niche = &mut self.niches[event.index()];
            if niche.finds == 0 {
                self.reached.push(event);
            }
            niche.offer(board, &mut self.dice);
        }
        survey
    }
}
