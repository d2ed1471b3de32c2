//! A recording of a program's whole search, from which any line of play can be read.

use crate::shark::board::{Board, Fish, Grid, Square};
use crate::shark::mistakes::{self, Habits, Hunter, Memory, Turn, Watcher};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Meal {
        fish: Fish,
        from: Option<Square>,
    },
    Move(Turn),
    /// Whether the score competes for the answer.
    End {
        counted: bool,
    },
}

/// An action and the board just after it.
#[derive(Debug, Clone, Copy)]
pub struct GameState {
    pub action: Action,
    pub fish: Grid<Option<Fish>>,
    pub shark: Hunter,
    /// A meal that starts from a board which backtracking has not restored.
    pub after_bad_undo: bool,
}

impl GameState {
    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        (self.action, self.fish, self.shark) == (other.action, other.fish, other.shark)
    }
}

/// A meal and the round of fish moves after it.
struct Node {
    /// The nodes from the first meal to this one.
    path: Vec<usize>,
    meal: GameState,
    moves: Vec<GameState>,
    /// The state that each of the next meals should start from.
    settled: Memory,
    counted: bool,
}

pub struct Recording {
    habits: Habits,
    /// In the order of the search; the first meal is always there.
    nodes: Vec<Node>,
    /// The path to the node being searched.
    open: Vec<usize>,
    pub answer: u32,
}

impl Recording {
    /// None if the search runs away.
    pub fn record(habits: &Habits, board: &Board) -> Option<Self> {
        let mut tree = Self {
            habits: *habits,
            nodes: Vec::new(),
            open: Vec::new(),
            answer: 0,
        };
        tree.answer = mistakes::run(habits, board, &mut tree)?;
        Some(tree)
    }

    /// The first line that scores the answer; the first meal alone if no score was counted.
    pub fn best_line(&self) -> Vec<GameState> {
        let wins = |node: &&Node| node.counted && node.meal.shark.score == self.answer;
        self.line_to(self.nodes.iter().find(wins).unwrap_or(&self.nodes[0]))
    }

    /// The line in which the shark lands where it does in `other`, for as long as it can.
    pub fn line_along(&self, other: &[GameState]) -> Vec<GameState> {
        let meals = other
            .iter()
            .filter(|frame| matches!(frame.action, Action::Meal { .. }));
        let route: Vec<Square> = meals.map(|frame| frame.shark.cell).collect();
        let on_route = |node: &&Node| {
            let cells = node
                .path
                .iter()
                .map(|&index| &self.nodes[index].meal.shark.cell);
            cells.eq(route.iter().take(node.path.len()))
        };
        self.line_to(self.nodes.iter().rfind(on_route).unwrap_or(&self.nodes[0]))
    }

    fn line_to(&self, last: &Node) -> Vec<GameState> {
        let mut frames = Vec::new();
        for node in last.path.iter().map(|&index| &self.nodes[index]) {
            frames.push(node.meal);
            frames.extend(&node.moves);
        }
        let action = Action::End {
            counted: last.counted,
        };
        frames.push(GameState {
            action,
            ..*last.moves.last().unwrap_or(&last.meal)
        });
        frames
    }

    fn frame(&self, action: Action, shark: Hunter, memory: &Memory) -> GameState {
        let visible = |cell| {
            memory
                .fish_at(cell, &self.habits)
                .filter(|_| cell != shark.cell)
        };
        GameState {
            action,
            fish: Grid::from_fn(visible),
            shark,
            after_bad_undo: false,
        }
    }
}

impl Watcher for Recording {
    fn meal(&mut self, fish: Fish, shark: Hunter, before: &Memory, after: &Memory) {
        let parent = self.open.last().map(|&index| &self.nodes[index]);
        let from = parent.map(|parent| parent.meal.shark.cell);
        let meal = GameState {
            after_bad_undo: parent.is_some_and(|parent| parent.settled != *before),
            ..self.frame(Action::Meal { fish, from }, shark, after)
        };
        self.open.push(self.nodes.len());
        let path = self.open.clone();
        self.nodes.push(Node {
            path,
            meal,
            moves: Vec::new(),
            settled: *after,
            counted: false,
        });
    }

    fn turn(&mut self, turn: Turn, after: &Memory) {
        if let Some(&index) = self.open.last() {
            let frame = self.frame(Action::Move(turn), self.nodes[index].meal.shark, after);
            self.nodes[index].moves.push(frame);
            self.nodes[index].settled = *after;
        }
    }

    fn end(&mut self, counted: bool) {
        if let Some(index) = self.open.pop() {
            self.nodes[index].counted = counted;
        }
    }
}
