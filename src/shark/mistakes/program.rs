//! The backtracking search of a modelled program: one mutable state, undone as its habits say.

use super::habits::{Appetite, Clears, EatenFish, Habits, Moment, TurnOrder, Undo};
use super::memory::{EMPTY, Memory, SHARK, Turn};
use crate::shark::board::{Board, CELLS, Direction, Fish, SIDE, Square};

/// Fish that come back can feed the shark for ever. A right game has at most 16 meals, and no
/// right tree is known to have 1,000.
const LONGEST_GAME: u32 = 64;
const LARGEST_TREE: u32 = 4000;

/// The shark, just after a meal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hunter {
    pub cell: Square,
    pub heading: Direction,
    pub score: u32,
    pub meals: u32,
}

/// Sees the search as it goes. Each `meal` is closed by an `end`, after the meals that follow it.
pub trait Watcher {
    /// `before` is the state that the meal starts from.
    fn meal(&mut self, _fish: Fish, _shark: Hunter, _before: &Memory, _after: &Memory) {}
    fn turn(&mut self, _: Turn, _after: &Memory) {}
    /// `counted` says whether the score of this meal competes for the answer.
    fn end(&mut self, _counted: bool) {}
}

impl Watcher for () {}

/// What a program with these habits prints, or none if its search runs away.
pub fn run(habits: &Habits, board: &Board, watcher: &mut impl Watcher) -> Option<u32> {
    let memory = Memory::new(board, habits);
    let first = memory.fish_at(Square::TOP_LEFT, habits)?;
    let mut program = ModelledProgram {
        habits,
        watcher,
        memory,
        backup: memory,
        best: 0,
        meals: 0,
    };
    program.visit(None, Square::TOP_LEFT, first)?;
    Some(program.best)
}

struct ModelledProgram<'a, W> {
    habits: &'a Habits,
    watcher: &'a mut W,
    memory: Memory,
    backup: Memory,
    best: u32,
    meals: u32,
}

impl<W: Watcher> ModelledProgram<'_, W> {
    /// Eats `fish` at `cell`, and explores all that can follow.
    fn visit(&mut self, previous: Option<Hunter>, cell: Square, fish: Fish) -> Option<()> {
        let habits = self.habits;
        self.back_up(Moment::BeforeMeal);
        let shark = self.eat(previous, cell, fish);
        self.meals += 1;
        if shark.meals > LONGEST_GAME || self.meals > LARGEST_TREE {
            return None;
        }
        self.back_up(Moment::BeforeMoves);
        self.move_fish(cell);
        self.back_up(Moment::AfterMoves);

        let (mut ate, mut met_wall) = (false, false);
        for distance in 1..=3 - habits.reach_lost {
            let Some(target) = self.ahead(shark, distance) else {
                met_wall = true;
                break;
            };
            // The grid is read afresh, so that a bad undo reaches the next choice.
            match self.memory.fish_at(target, habits) {
                None if habits.shark_stops_at_empty => break,
                Some(prey) if self.wants(shark, prey, ate) => {
                    let saved = self.memory;
                    self.visit(Some(shark), target, prey)?;
                    self.undo(&saved, cell, target);
                    ate = true;
                }
                _ => {}
            }
        }

        let stuck_at_once = previous.is_none() && !ate;
        let lost =
            (habits.zero_when_stuck && stuck_at_once) || (habits.scores_only_at_wall && !met_wall);
        if !lost {
            self.best = self.best.max(shark.score);
        }
        self.watcher.end(!lost);
        Some(())
    }

    fn ahead(&self, shark: Hunter, distance: i8) -> Option<Square> {
        let (rows, columns) = self.habits.offset(shark.heading);
        shark.cell.shifted((rows * distance, columns * distance))
    }

    fn wants(&self, shark: Hunter, prey: Fish, has_eaten: bool) -> bool {
        match self.habits.appetite {
            Appetite::All => true,
            _ if has_eaten => false,
            Appetite::Nearest => true,
            Appetite::Largest => (1..=3 - self.habits.reach_lost)
                .map_while(|distance| self.ahead(shark, distance))
                .map(|cell| self.memory.fish_at(cell, self.habits))
                .take_while(|fish| fish.is_some() || !self.habits.shark_stops_at_empty)
                .flatten()
                .all(|fish| fish.number <= prey.number),
        }
    }

    fn eat(&mut self, previous: Option<Hunter>, cell: Square, fish: Fish) -> Hunter {
        let (habits, before) = (self.habits, self.memory);
        self.memory.eaten[usize::from(fish.number)] = true;
        let removes = matches!(habits.eaten_fish, EatenFish::Gone | EatenFish::StillMoves);
        if removes {
            self.memory.numbers[cell] = if habits.layout.marks_shark {
                SHARK
            } else {
                EMPTY
            };
        }
        let shark = match previous {
            None => Hunter {
                cell,
                heading: fish.direction,
                score: if habits.omits_first_fish {
                    0
                } else {
                    fish.number.into()
                },
                meals: 1,
            },
            Some(previous) => {
                if let Some(cleared) = self.cleared(previous, cell) {
                    self.memory.numbers[cleared] = EMPTY;
                }
                Hunter {
                    cell,
                    heading: if habits.shark_keeps_direction {
                        previous.heading
                    } else {
                        fish.direction
                    },
                    score: previous.score + u32::from(fish.number),
                    meals: previous.meals + 1,
                }
            }
        };
        self.watcher.meal(fish, shark, &before, &self.memory);
        shark
    }

    /// The cell from which the program wipes the shark's mark, if it makes one.
    fn cleared(&self, previous: Hunter, destination: Square) -> Option<Square> {
        let (origin, (rows, columns)) = (previous.cell, self.habits.offset(previous.heading));
        match self.habits.clears {
            Clears::Origin => self.habits.layout.marks_shark.then_some(origin),
            Clears::Nothing => None,
            Clears::Destination => Some(destination),
            Clears::Behind => destination.shifted((-rows, -columns)),
            Clears::TopLeft => Some(Square::TOP_LEFT),
            Clears::Mirrored => Some(Square::nth(origin.column() * SIDE + origin.row())),
        }
    }

    fn move_fish(&mut self, shark: Square) {
        let habits = self.habits;
        let at_start = self.memory.numbers;
        let mut moved = [false; SHARK as usize + 1];
        for cell in Square::all() {
            let number = match habits.order {
                TurnOrder::Ascending => cell.index() as u8 + 1,
                TurnOrder::Descending => (CELLS - cell.index()) as u8,
                TurnOrder::Scan | TurnOrder::ScanOnce => self.memory.numbers[cell],
                TurnOrder::Listed => at_start[cell],
            };
            let again = std::mem::replace(&mut moved[usize::from(number)], true);
            if matches!(number, EMPTY | SHARK)
                || (again && habits.order != TurnOrder::Scan)
                || (habits.skips_last_fish && usize::from(number) == CELLS)
            {
                continue;
            }
            let Some(from) = self.memory.locate(number, habits) else {
                continue;
            };
            if from != shark || habits.eaten_fish != EatenFish::Hides {
                let turn = self.memory.move_fish(number, from, shark, habits);
                self.watcher.turn(turn, &self.memory);
            }
        }
    }

    fn back_up(&mut self, now: Moment) {
        if matches!(self.habits.undo, Undo::FromBackup { saved, .. } if saved == now) {
            self.backup = self.memory;
        }
    }

    /// Returns, as well as the program does, to the state `saved` before the meal at `target`.
    fn undo(&mut self, saved: &Memory, shark: Square, target: Square) {
        let memory = &mut self.memory;
        match self.habits.undo {
            Undo::Everything => *memory = *saved,
            Undo::AllButDirections => {
                (memory.numbers, memory.places) = (saved.numbers, saved.places);
                memory.eaten = saved.eaten;
            }
            Undo::GridOnly { revives } => {
                memory.numbers = saved.numbers;
                if revives {
                    memory.eaten = saved.eaten;
                }
            }
            Undo::ReferencesOnly => {
                let surviving = |number| {
                    if memory.eaten[usize::from(number)] {
                        EMPTY
                    } else {
                        number
                    }
                };
                memory.numbers.0 = saved.numbers.0.map(surviving);
            }
            Undo::Nothing => {}
            Undo::MealOnly => self.undo_meal(saved, shark, target),
            Undo::FromBackup { meal_too, .. } => {
                *memory = self.backup;
                if meal_too {
                    self.undo_meal(saved, shark, target);
                }
            }
        }
    }

    fn undo_meal(&mut self, saved: &Memory, shark: Square, target: Square) {
        self.memory.numbers[target] = saved.numbers[target];
        self.memory.cell_directions[target] = saved.cell_directions[target];
        self.memory.eaten[usize::from(saved.numbers[target])] = false;
        if self.habits.layout.marks_shark {
            self.memory.numbers[shark] = SHARK;
        }
    }
}
