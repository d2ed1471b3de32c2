//! Builds small boards round a suspect event, for faults too rare to meet by chance.
//!
//! If the program passes on such a board, that event becomes less suspect and the next one is
//! tried.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::analysed::Analysed;
use super::experiments::BoardExperiments;
use super::ranking::SuspectEvent;
use crate::base::budget;
use crate::input::shrink::Stop;
use crate::shark::board::Board;
use crate::shark::event::{GameEvent, GameEventKind};
use crate::shark::event_log::{self, EventLog};
use crate::shark::game_tree::Shape;
use crate::shark::sampler::Sampler;

/// An event of less weight is not worth a hunt.
const LEAST_WEIGHT: f32 = 0.003;
/// The suspects, and their special cases, that [`EventHunter::hunt_two_meals`] looks at.
const CHIEF_SUSPECTS: usize = 8;
const SPECIAL_CASES: usize = 3;
/// Shorter games are left to the sweep, and to [`EventHunter::hunt_two_meals`].
const SHORTEST: u32 = 3;

#[derive(Default)]
pub struct EventHunter {
    /// For each event, the shortest game that may still hold it.
    floors: BTreeMap<GameEvent, u32>,
    spent: usize,
    /// The events that games of two meals have been built round.
    special: BTreeSet<GameEvent>,
}

/// How near a board is to the goal. The fields compare in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Height {
    /// How many of the footholds, and the event itself, happen early enough.
    rungs: usize,
    /// This and the later fields are set only once the event itself happens.
    meals_too_many: Reverse<u32>,
    suspect_as_wanted: bool,
    tree: Reverse<u32>,
}

impl EventHunter {
    pub fn hunt(&mut self, experiments: &mut BoardExperiments<'_, '_>) -> Result<(), Stop> {
        let mut runs = 0;
        while runs < budget::shark::HUNT_RUNS && self.spent < budget::shark::HUNT_WORK {
            let best = experiments.best();
            let floor =
                |suspect: &SuspectEvent| *self.floors.get(&suspect.event).unwrap_or(&SHORTEST);
            let open = |suspect: &SuspectEvent| {
                suspect.weight >= LEAST_WEIGHT
                    && can_come_sooner(suspect.event)
                    && floor(suspect) <= best.shape.longest
            };
            let Some(suspect) = experiments.ranking.ranked(&best).into_iter().find(open) else {
                break;
            };
            let meals = floor(&suspect);
            match self
                .climb(suspect, meals, &mut experiments.sampler)
                .map(Analysed::of)
            {
                Some(analysed) if analysed.shape < best.shape => {
                    runs += 1;
                    experiments.run(&analysed)?;
                }
                Some(_) => {
                    self.floors.insert(suspect.event, meals + 1);
                }
                None => {
                    // An event cannot happen in a shorter game than an event that it implies.
                    for event in
                        GameEvent::all().filter(|&event| ladder(event).contains(&suspect.event))
                    {
                        let floor = self.floors.entry(event).or_default();
                        *floor = (*floor).max(meals + 1);
                    }
                }
            }
        }
        Ok(())
    }

    /// Tries games of two meals that hold a special case of a chief suspect.
    ///
    /// A slip after the last meal shows only if it moves the one empty cell out of the shark's
    /// way. Few boards of the sweep, or even of those with the suspect, come close to that.
    pub fn hunt_two_meals(
        &mut self,
        experiments: &mut BoardExperiments<'_, '_>,
    ) -> Result<(), Stop> {
        let spent = self.spent;
        let suspects = experiments.ranking.ranked(&experiments.best());
        let chief = suspects
            .into_iter()
            .filter(|suspect| can_come_sooner(suspect.event));
        let special = chief.take(CHIEF_SUSPECTS).flat_map(|suspect| {
            let events =
                GameEvent::all().filter(move |event| event.foothold() == Some(suspect.event));
            events.map(move |event| SuspectEvent {
                event,
                decisive: false,
                ..suspect
            })
        });
        let fresh = special.filter(|suspect| self.special.insert(suspect.event));
        for suspect in fresh.take(SPECIAL_CASES).collect::<Vec<_>>() {
            for _ in 0..budget::shark::TWO_MEAL_CLIMBS {
                let mut climb = |_| self.climb(suspect, 2, &mut experiments.sampler);
                let Some(mut board) = (0..budget::shark::CLIMB_ATTEMPTS).find_map(&mut climb)
                else {
                    break;
                };
                for _ in 0..budget::shark::RUNS_PER_CLIMB {
                    if experiments.best().shape.longest <= 2 {
                        return Ok(());
                    }
                    let Some(next) = drift(board, suspect.event, &mut experiments.sampler) else {
                        break;
                    };
                    board = next;
                    experiments.run(&Analysed::of(board))?;
                }
            }
        }
        // These climbs have budgets of their own, so they do not use up that of the other hunts.
        self.spent = spent;
        Ok(())
    }

    /// A board with the suspect event and no game of more than `meals`.
    fn climb(&mut self, suspect: SuspectEvent, meals: u32, sampler: &mut Sampler) -> Option<Board> {
        let ladder = ladder(suspect.event);
        let height_of = |board: &Board| {
            let events = event_log::early(board, meals);
            let rungs = ladder
                .iter()
                .filter(|&&event| events.contains(event))
                .count();
            if rungs < ladder.len() {
                return Height {
                    rungs,
                    ..Height::default()
                };
            }
            let EventLog {
                shape, decisive, ..
            } = EventLog::of(board);
            Height {
                rungs,
                meals_too_many: Reverse(shape.longest.saturating_sub(meals)),
                suspect_as_wanted: !suspect.decisive || decisive.contains(suspect.event),
                tree: Reverse(shape.meals),
            }
        };

        let (mut board, mut height, mut stalled) = (sampler.open_board(), Height::default(), 0);
        // The search is shorter for short games, which have few forms, and for weak suspects.
        let share = if meals <= SHORTEST {
            0.1
        } else {
            (4.0 * suspect.weight).clamp(0.1, 1.0)
        };
        for _ in 0..(share * budget::shark::CLIMB_BOARDS as f32) as usize {
            self.spent += meals as usize;
            let arrived = height.suspect_as_wanted && height.meals_too_many.0 == 0;
            if arrived && stalled > budget::shark::CLIMB_TRIM {
                return Some(board);
            }
            if stalled > budget::shark::CLIMB_STALL {
                (board, height, stalled) = (sampler.open_board(), Height::default(), 0);
            }
            let next = if sampler.one_in(6) {
                sampler.reordered(board)
            } else {
                sampler.nudged(board)
            };
            let next_height = height_of(&next);
            stalled = if next_height > height { 0 } else { stalled + 1 };
            if next_height >= height {
                (board, height) = (next, next_height);
            }
        }
        None
    }
}

/// Another board of two meals with the event, in which a game ends facing an empty cell.
fn drift(mut board: Board, event: GameEvent, sampler: &mut Sampler) -> Option<Board> {
    const TWO_MEALS: Shape = Shape {
        longest: 2,
        meals: 4,
    };
    let mut is_open = false;
    for _ in 0..budget::shark::DRIFT_STEPS {
        let next = if sampler.one_in(6) {
            sampler.reordered(board)
        } else {
            sampler.nudged(board)
        };
        if Shape::within(TWO_MEALS, &next).is_some() {
            let events = event_log::anywhere(&next);
            let faces_empty = events.contains(GameEvent::new(GameEventKind::EndsFacing, 1));
            if events.contains(event) && (faces_empty || !is_open) {
                (board, is_open) = (next, faces_empty);
            }
        }
    }
    is_open.then_some(board)
}

/// Whether an event can happen in a shorter game. Events about the game's length cannot.
fn can_come_sooner(event: GameEvent) -> bool {
    !event.is_of_tree() && event.kind() != GameEventKind::Meals
}

/// The event and its footholds.
fn ladder(event: GameEvent) -> Vec<GameEvent> {
    std::iter::successors(Some(event), |event| event.foothold()).collect()
}
