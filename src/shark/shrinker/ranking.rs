//! Learns from the runs so far which events go with failure.
//!
//! It starts out knowing nothing, so an event that no run has covered is mildly suspect. The
//! boards that it rates highest are therefore new in kind at first, and like the failing ones later.

use super::analysed::Analysed;
use crate::shark::board::Board;
use crate::shark::event::{EVENTS, Events, GameEvent};
use crate::shark::event_log::EventLog;
use crate::shark::game_tree::Shape;

/// The failure rate assumed of an event before any run has covered it.
const PRIOR: f32 = 0.15;

#[derive(Default)]
pub struct Ranking {
    decisive: EventCounts,
    anywhere: EventCounts,
}

#[derive(Clone, Copy)]
pub struct SuspectEvent {
    pub event: GameEvent,
    /// It is suspect where it is decisive, not wherever it happens.
    pub decisive: bool,
    /// From 0 to 1.
    pub weight: f32,
}

/// Events that a board must have.
#[derive(Clone, Copy, Default)]
pub struct Suspects {
    decisive: Events,
    anywhere: Events,
}

impl Suspects {
    /// The analysed board, if its shape is at most `bound` and it has all these events. The
    /// cheapest test comes first.
    pub fn analysed(&self, bound: Shape, board: Board) -> Option<Analysed> {
        Shape::within(bound, &board)?;
        let survey =
            Some(EventLog::of(&board)).filter(|survey| survey.decisive.includes(&self.decisive))?;
        Some(Analysed::surveyed(board, &survey))
            .filter(|analysed| analysed.anywhere.includes(&self.anywhere))
    }
}

impl Ranking {
    pub fn learn(&mut self, analysed: &Analysed, failed: bool) {
        self.decisive.learn(&analysed.decisive, failed);
        self.anywhere.learn(&analysed.anywhere, failed);
    }

    /// Higher for a board that is more worth a run.
    pub fn rate(&self, analysed: &Analysed) -> f32 {
        self.decisive.rate(&analysed.decisive) + self.anywhere.rate(&analysed.anywhere)
    }

    /// The events of a board, the most suspect first, and among equals the most general.
    pub fn ranked(&self, analysed: &Analysed) -> Vec<SuspectEvent> {
        let suspect = |tally: &EventCounts, decisive, event| SuspectEvent {
            event,
            decisive,
            weight: tally.weight(event),
        };
        let decisive = analysed
            .decisive
            .iter()
            .map(|event| suspect(&self.decisive, true, event));
        let anywhere = analysed
            .anywhere
            .iter()
            .map(|event| suspect(&self.anywhere, false, event));
        let mut ranked: Vec<SuspectEvent> = decisive.chain(anywhere).collect();
        ranked.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        ranked
    }

    /// The `count` most suspect events of a board.
    pub fn suspects(&self, analysed: &Analysed, count: usize) -> Suspects {
        let mut suspects = Suspects::default();
        for SuspectEvent {
            event, decisive, ..
        } in self.ranked(analysed).into_iter().take(count)
        {
            let set = if decisive {
                &mut suspects.decisive
            } else {
                &mut suspects.anywhere
            };
            set.insert(event);
        }
        suspects
    }
}

struct EventCounts {
    /// By event: runs that had it, and those of them that failed.
    counts: Vec<(u16, u16)>,
    weights: Vec<f32>,
    failures: u16,
}

impl Default for EventCounts {
    fn default() -> Self {
        Self {
            counts: vec![(0, 0); EVENTS],
            weights: vec![0.0; EVENTS],
            failures: 0,
        }
    }
}

impl EventCounts {
    fn learn(&mut self, events: &Events, failed: bool) {
        self.failures += u16::from(failed);
        for event in events.iter() {
            let (runs, failures) = &mut self.counts[event.index()];
            *runs += 1;
            *failures += u16::from(failed);
        }
        for (weight, &(runs, failures)) in self.weights.iter_mut().zip(&self.counts) {
            // An event that causes the fault occurs in nearly all failing runs and in few passing
            // ones.
            let risk = (f32::from(failures) + PRIOR) / (f32::from(runs) + 1.0);
            let share = (f32::from(failures) + 1.0) / (f32::from(self.failures) + 1.0);
            *weight = (risk * share).powi(2);
        }
    }

    fn weight(&self, event: GameEvent) -> f32 {
        self.weights[event.index()]
    }

    fn rate(&self, events: &Events) -> f32 {
        events.iter().map(|event| self.weight(event)).sum()
    }
}
