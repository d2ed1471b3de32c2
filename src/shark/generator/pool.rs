//! A seed's stock of boards: a few for each event that random boards seldom reach.

use crate::base::budget;
use crate::shark::board::{Board, CELLS};
use crate::shark::event::{EVENTS, Events, GameEvent, GameEventKind, TREE_STEPS};
use crate::shark::event_log::EventLog;
use crate::shark::game_tree::Shape;
use crate::shark::sampler::Sampler;

/// An event is rare if it is decisive on fewer boards of the census than this.
const RARE_BELOW: usize = budget::shark::CENSUS / 100;
/// A climb may fall short of its record by one part in so many.
const SLACK: u32 = 12;
const BOARDS_PER_NICHE: usize = 6;

/// A rare event, and boards on which it is decisive.
pub struct Niche {
    pub event: GameEvent,
    pub boards: Vec<Board>,
    /// How many such boards have been met.
    finds: usize,
}

impl Niche {
    /// Keeps an even sample of all that were offered.
    fn offer(&mut self, board: Board, sampler: &mut Sampler) {
        self.finds += 1;
        if self.boards.len() < BOARDS_PER_NICHE {
            self.boards.push(board);
        } else if let Some(slot) = self.boards.get_mut(sampler.below(self.finds)) {
            *slot = board;
        }
    }
}

/// The niches that a seed's search reaches, in an order of the seed's own. None is empty.
pub fn build(seed: u64) -> Vec<Niche> {
    let mut search = PoolSearch {
        sampler: Sampler::new("shark pool", seed, 0),
        niches: GameEvent::all()
            .map(|event| Niche {
                event,
                boards: Vec::new(),
                finds: 0,
            })
            .collect(),
        wanted: GameEvent::all().collect(),
        reached: Vec::with_capacity(EVENTS),
    };
    for _ in 0..budget::shark::CENSUS {
        let board = search.sampler.open_board();
        search.file(board);
    }
    search.wanted = GameEvent::all()
        .filter(|event| search.niches[event.index()].finds < RARE_BELOW)
        .collect();
    search
        .reached
        .retain(|&event| search.wanted.contains(event));
    for _ in 0..budget::shark::POOL_STEPS {
        search.step();
    }
    search.fill_gaps();
    search.climb(
        GameEventKind::TreeAtLeast,
        |shape| shape.meals,
        TREE_STEPS[TREE_STEPS.len() - 1],
    );
    search.climb(GameEventKind::Longest, |shape| shape.longest, CELLS as u32);

    let PoolSearch {
        mut sampler,
        mut niches,
        wanted,
        ..
    } = search;
    niches.retain(|niche| wanted.contains(niche.event) && !niche.boards.is_empty());
    sampler.shuffle(&mut niches);
    niches
}

struct PoolSearch {
    sampler: Sampler,
    /// By event.
    niches: Vec<Niche>,
    wanted: Events,
    /// The wanted events that have a board.
    reached: Vec<GameEvent>,
}

impl PoolSearch {
    /// Changes a board from a niche that is seldom met. Its neighbours reach rare events more
    /// often than random boards do, and each step of an extreme leads to the next.
    fn step(&mut self) {
        let contenders = [(); 6].map(|()| self.sampler.pick(&self.reached));
        let niches = contenders
            .into_iter()
            .flatten()
            .map(|event| &self.niches[event.index()]);
        let rarest = niches.min_by_key(|niche| niche.finds);
        let Some(&parent) = rarest.and_then(|niche| self.sampler.pick(&niche.boards)) else {
            return;
        };
        let board = self.sampler.nudged(parent);
        if board != parent {
            self.file(board);
        }
    }

    /// Looks for each event not yet met among boards that have its foothold. An event that is
    /// itself a foothold opens the way to others, so it comes first and gets far more effort.
    fn fill_gaps(&mut self) {
        let footholds: Events = GameEvent::all().filter_map(GameEvent::foothold).collect();
        let mut gaps: Vec<GameEvent> = GameEvent::all().collect();
        self.sampler.shuffle(&mut gaps);
        gaps.sort_by_key(|&event| !footholds.contains(event));
        let mut effort = 0..budget::shark::ALL_GAP_STEPS;
        for event in gaps {
            let Some(foothold) = event.foothold() else {
                continue;
            };
            let mut boards = self.niches[foothold.index()].boards.clone();
            let is_wide = footholds.contains(event);
            for slot in (0..boards.len()).cycle().take(if is_wide {
                budget::shark::FOOTHOLD_STEPS
            } else {
                budget::shark::GAP_STEPS
            }) {
                if self.niches[event.index()].finds > 0 || (!is_wide && effort.next().is_none()) {
                    break;
                }
                let next = self.sampler.nudged(boards[slot]);
                if self.file(next).contains(foothold) {
                    boards[slot] = next;
                }
            }
        }
    }

    /// Raises a measure of the tree, from the highest step of `kind` reached so far, until it is
    /// `enough`. Few changes raise it directly, so changes that keep it or lower it slightly are
    /// accepted too.
    fn climb(&mut self, kind: GameEventKind, measure: fn(Shape) -> u32, enough: u32) {
        let top = self
            .reached
            .iter()
            .filter(|event| event.kind() == kind)
            .max();
        let Some(mut board) = top.map(|event| self.niches[event.index()].boards[0]) else {
            return;
        };
        let (mut record, mut meals_seen) = (0, 0);
        while record < enough && meals_seen < budget::shark::EXTREME_MEALS {
            let next = if self.sampler.one_in(4) {
                self.sampler.reordered(board)
            } else {
                self.sampler.nudged(board)
            };
            let shape = Shape::of(&next);
            meals_seen += shape.meals;
            if measure(shape) > record {
                record = measure(shape);
                self.file(next);
            }
            if measure(shape) >= record - record.div_ceil(SLACK) {
                board = next;
            }
        }
    }

    /// Offers a board to the niches of its decisive events, and gives those events.
    fn file(&mut self, board: Board) -> Events {
        let decisive = EventLog::of(&board).decisive;
        for event in decisive.shared_with(&self.wanted).iter() {
            let niche = &mut self.niches[event.index()];
            if niche.finds == 0 {
                self.reached.push(event);
            }
            niche.offer(board, &mut self.sampler);
        }
        decisive
    }
}
