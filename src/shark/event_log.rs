//! Finds which events happen in the right game on a board.

use super::board::{Board, CELLS, Direction, Square};
use super::event::{self, ANSWER_STEPS, Events, GameEventKind, SMALL_ANSWER, TREE_STEPS};
use super::game_tree::{Sea, Shape, Swim, ahead};

#[derive(Debug, Clone, Copy)]
pub struct EventLog {
    pub shape: Shape,
    pub answer: u32,
    /// The events of the tree as a whole, and those on its best line where there is only one.
    /// A program that mishandles one of these is likely to print another answer; elsewhere in
    /// the tree the same slip mostly goes unseen.
    pub decisive: Events,
}

impl EventLog {
    pub fn of(board: &Board) -> Self {
        Self::new(board, false)
    }

    /// Where games tie for the answer, `decisive` has the events of them all.
    pub fn counting_ties(board: &Board) -> Self {
        Self::new(board, true)
    }

    fn new(board: &Board, counts_ties: bool) -> Self {
        let mut search = BestLine {
            meals: Vec::with_capacity(64),
            best: 0,
            answer: 0,
            tied: false,
        };
        search.explore(Sea::new(board), Square::TOP_LEFT, 0, 0, 1);
        let longest = search
            .meals
            .iter()
            .map(|meal| meal.depth)
            .max()
            .unwrap_or(1);
        let shape = Shape {
            longest: longest.into(),
            meals: search.meals.len() as u32,
        };

        let mut decisive = Events::default();
        note_extremes(&mut decisive, shape, search.answer);
        if search.tied {
            decisive.add(GameEventKind::Tie, 0);
        }
        if counts_ties || !search.tied {
            for last in search.best..search.meals.len() {
                if u32::from(search.meals[last].score) == search.answer {
                    search.note_line(last, &mut decisive, board, longest);
                }
            }
        }
        Self {
            shape,
            answer: search.answer,
            decisive,
        }
    }
}

/// The events on every line of play, which is where a crash can happen.
pub fn anywhere(board: &Board) -> Events {
    early(board, CELLS as u32)
}

/// The events on every line of play, up to the round of moves after meal number `meals`.
pub fn early(board: &Board, meals: u32) -> Events {
    let mut events = Events::default();
    let walk = Walk::start(board, &mut events);
    walk.note_all(&mut events, meals as usize);
    events
}

fn note_extremes(events: &mut Events, shape: Shape, answer: u32) {
    for meals in 2..=shape.longest {
        events.add(GameEventKind::Longest, meals as usize);
    }
    for step in 0..TREE_STEPS.partition_point(|&meals| meals <= shape.meals) {
        events.add(GameEventKind::TreeAtLeast, step);
    }
    for step in 0..ANSWER_STEPS.partition_point(|&sum| sum <= answer) {
        events.add(GameEventKind::AnswerAtLeast, step);
    }
    for bound in answer..=SMALL_ANSWER {
        events.add(GameEventKind::AnswerAtMost, bound as usize);
    }
}

#[derive(Clone, Copy)]
struct Meal {
    /// The index of the meal before; the first is its own.
    parent: u32,
    living: u32,
    cell: Square,
    heading: Direction,
    depth: u8,
    score: u8,
}

/// A first, quick pass over the tree, so that events are collected along one line only.
struct BestLine {
    meals: Vec<Meal>,
    /// The first meal that reaches the answer.
    best: usize,
    answer: u32,
    tied: bool,
}

impl BestLine {
    fn explore(&mut self, mut sea: Sea, cell: Square, parent: usize, score: u32, depth: u8) {
        let (number, heading) = sea.eat(cell);
        let (index, score) = (self.meals.len(), score + u32::from(number));
        self.meals.push(Meal {
            parent: parent as u32,
            living: sea.living,
            cell,
            heading,
            depth,
            score: score as u8,
        });
        if score > self.answer {
            (self.tied, self.answer, self.best) = (false, score, index);
        } else if score == self.answer {
            self.tied = true;
        }
        let ahead = ahead(cell, heading);
        if ahead.is_empty() {
            return;
        }
        sea.move_fish(cell, |_| ());
        for &next in ahead.iter().filter(|&&next| sea.numbers[next] != 0) {
            self.explore(sea, next, index, score, depth + 1);
        }
    }

    fn note_line(&self, last: usize, events: &mut Events, board: &Board, longest: u8) {
        let length = usize::from(self.meals[last].depth);
        let mut route = [Square::TOP_LEFT; CELLS];
        let mut index = last;
        for place in route[..length].iter_mut().rev() {
            *place = self.meals[index].cell;
            self.note_convergence(events, index);
            index = self.meals[index].parent as usize;
        }
        for shorter in 1..=(usize::from(longest) - length).min(5) {
            events.add(GameEventKind::BestIsShorter, shorter);
        }

        let mut walk = Walk::start(board, events);
        for &next in &route[1..length] {
            walk.move_fish(events);
            walk = walk.step_to(next, events);
        }
        // The last round is left out: after it the shark eats nothing, wherever the fish go.
        walk.note_ending(events);
    }

    fn note_convergence(&self, events: &mut Events, index: usize) {
        let own = self.meals[index];
        for (other_index, other) in self.meals.iter().enumerate() {
            if other.living == own.living && other_index != index {
                let same_cell = other.cell == own.cell;
                let likeness =
                    usize::from(same_cell) + usize::from(same_cell && other.heading == own.heading);
                (0..=likeness).for_each(|level| events.add(GameEventKind::Converges, level));
            }
        }
    }
}

/// One line of play, just after a meal, that notes what happens as it goes on.
#[derive(Clone, Copy)]
struct Walk {
    sea: Sea,
    shark: Square,
    heading: Direction,
    eaten: u8,
    came_from: Square,
    /// A bit for each cell where the shark has eaten.
    visited: u16,
    meals: usize,
}

impl Walk {
    fn start(board: &Board, events: &mut Events) -> Self {
        let (mut sea, shark) = (Sea::new(board), Square::TOP_LEFT);
        let (eaten, heading) = sea.eat(shark);
        events.add(GameEventKind::Eats, eaten.into());
        events.add(GameEventKind::EatsFirst, eaten.into());
        Self {
            sea,
            shark,
            heading,
            eaten,
            came_from: shark,
            visited: 1,
            meals: 1,
        }
    }

    fn note_all(mut self, events: &mut Events, last_meal: usize) {
        self.move_fish(events);
        let mut ends = true;
        for &next in ahead(self.shark, self.heading) {
            if self.sea.numbers[next] != 0 {
                ends = false;
                if self.meals < last_meal {
                    self.step_to(next, events).note_all(events, last_meal);
                }
            }
        }
        if ends {
            self.note_ending(events);
        }
    }

    fn move_fish(&mut self, events: &mut Events) {
        let (shark, came_from) = (self.shark, self.came_from);
        let mut most_turns = 0;
        self.sea.move_fish(shark, |swim| {
            let turns = eighths(swim.facing, swim.course.direction);
            most_turns = most_turns.max(turns);
            if turns > 0 {
                note_turn(events, &swim, turns, shark);
            }
            if swim.displaced == 0 {
                note_empty_step(events, &swim, turns, came_from);
            }
        });
        (1..=most_turns).for_each(|turns| events.add(GameEventKind::Turns, turns));
        let ahead = ahead(shark, self.heading);
        let empty = ahead
            .iter()
            .filter(|&&cell| self.sea.numbers[cell] == 0)
            .count();
        note_sight(events, ahead.len(), empty);
    }

    fn step_to(mut self, next: Square, events: &mut Events) -> Self {
        let (ahead, heading) = (ahead(self.shark, self.heading), self.heading.index());
        let (mut distance, mut fish) = (0, 0usize);
        for (passed, &cell) in ahead.iter().enumerate() {
            fish |= usize::from(self.sea.numbers[cell] != 0) << passed;
            if cell == next {
                distance = passed + 1;
            }
            if self.sea.numbers[cell] > self.sea.numbers[next] {
                events.add(GameEventKind::SparesLarger, 0);
            }
        }
        let fish_passed = (fish % (1 << (distance - 1))).count_ones() as usize;
        (1..=fish_passed).for_each(|count| events.add(GameEventKind::PassesFish, count));
        (1..distance - fish_passed).for_each(|count| events.add(GameEventKind::PassesEmpty, count));
        let view = event::view(ahead.len(), fish, distance);
        events.add(GameEventKind::View, view);
        events.add(GameEventKind::ViewGoing, 8 * view + heading);
        events.add(GameEventKind::Distance, distance);
        events.add(GameEventKind::Heading, heading);
        events.add(GameEventKind::Leap, 4 * heading + distance);
        events.add(
            GameEventKind::Route,
            CELLS * self.shark.index() + next.index(),
        );
        events.add(GameEventKind::Lands, next.index());
        if self.visited >> next.index() & 1 == 1 {
            events.add(GameEventKind::Revisits, 0);
        }

        let (eaten, new_heading) = self.sea.eat(next);
        events.add(GameEventKind::Eats, eaten.into());
        events.add(GameEventKind::Veers, eighths(self.heading, new_heading));
        Self {
            sea: self.sea,
            shark: next,
            heading: new_heading,
            eaten,
            came_from: self.shark,
            visited: self.visited | 1 << next.index(),
            meals: self.meals + 1,
        }
    }

    fn note_ending(&self, events: &mut Events) {
        let empty_cells = ahead(self.shark, self.heading).len();
        note_sight(events, empty_cells, empty_cells);
        events.add(GameEventKind::EndsFacing, empty_cells);
        events.add(
            GameEventKind::EndsHeading,
            4 * self.heading.index() + empty_cells,
        );
        events.add(GameEventKind::EndsAt, self.shark.index());
        events.add(GameEventKind::EatsLast, self.eaten.into());
        events.add(GameEventKind::Meals, self.meals);
    }
}

/// Counter-clockwise turns from one direction to another.
fn eighths(from: Direction, to: Direction) -> usize {
    (to.index() + 8 - from.index()) % 8
}

/// Three empty cells end the game, and are noted as that.
fn note_sight(events: &mut Events, cells: usize, empty: usize) {
    events.add(GameEventKind::SeesCells, cells);
    if matches!(cells, 1 | 2) {
        events.add(GameEventKind::SeesWall, 0);
    }
    for count in 1..=empty.min(2) {
        events.add(GameEventKind::SeesEmpty, count);
        if cells == 3 {
            events.add(GameEventKind::SeesEmptyOfThree, count);
        }
    }
}

fn note_turn(events: &mut Events, swim: &Swim, turns: usize, shark: Square) {
    if swim.course.direction < swim.facing {
        events.add(GameEventKind::TurnWraps, 0);
    }
    if swim.from.row().abs_diff(shark.row()) > 1 || swim.from.column().abs_diff(shark.column()) > 1
    {
        return;
    }
    let faces_shark =
        |&turned: &usize| swim.from.neighbour(swim.facing.turned(turned as u8)) == Some(shark);
    if let Some(turned) = (0..turns).find(faces_shark) {
        events.add(GameEventKind::SharkBlocks, 0);
        events.add(GameEventKind::SharkBlocksAfter, turned);
    }
}

fn note_empty_step(events: &mut Events, swim: &Swim, turns: usize, shark_came_from: Square) {
    events.add(GameEventKind::EntersEmpty, 0);
    events.add(
        GameEventKind::EntersEmptyGoing,
        swim.course.direction.index(),
    );
    events.add(GameEventKind::EntersEmptyAt, swim.course.to.index());
    if turns > 0 {
        events.add(GameEventKind::TurnsIntoEmpty, turns);
    }
    if swim.course.to == shark_came_from {
        events.add(GameEventKind::FollowsShark, 0);
    }
}
