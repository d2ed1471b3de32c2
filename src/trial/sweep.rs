//! Runs a candidate's cases on all free cores, and finds the first that fails.
//!
//! Cases are taken in order, and none before a failure is left unfinished, so the outcome does
//! not depend on the number of cores. A fresh process is the truth: every warm failure is run
//! fresh, and so are the samples, the heaviest cases and a spread of the others.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::assess::Attempt;
use super::subject::{Runner, Subject, Warmth};
use super::{Event, locked};
use crate::error::{Error, Result};
use crate::model::Case;

/// So many of the cases that the problem calls heaviest are run fresh, and the slowest one.
const HEAVIEST: usize = 2;
/// A program whose fresh runs are this quick can afford many more of them.
const CHEAP: Duration = Duration::from_millis(5);
const SPREAD_IF_CHEAP: u64 = 128;

/// A failure in a fresh process.
#[derive(Debug, Clone)]
pub struct Failed {
    /// Among this candidate's cases, its saved failures included.
    pub turn: u64,
    /// Among the cases of the whole run, whichever shard has them.
    pub index: u64,
    pub case: Arc<Case>,
    pub attempt: Attempt,
}

pub enum Outcome {
    Passed {
        cases: u64,
    },
    Failed(Failed),
    Disagreed {
        case: String,
        failed_fresh: Option<Failed>,
    },
}

pub struct Sweep<'a> {
    subject: &'a Subject<'a>,
    warmth: Warmth,
    deadline: Option<Instant>,
    next_turn: AtomicU64,
    /// No turn from here on is needed.
    end: AtomicU64,
    /// What ended the sweep, and at which turn.
    stop: Mutex<Option<(u64, Result<Outcome>)>>,
    passed: AtomicU64,
    is_cheap: AtomicBool,
    warm_only: Mutex<WarmOnly>,
}

/// The cases that passed warm and most deserve a fresh run too.
#[derive(Default)]
struct WarmOnly {
    heaviest: Vec<(u64, u64, Arc<Case>)>,
    slowest: Option<(Duration, u64, Arc<Case>)>,
}

impl<'a> Sweep<'a> {
    /// A failure already `seen` in a fresh process stands, unless an earlier case fails too.
    pub fn new(subject: &'a Subject<'a>, warmth: Warmth, seen: Option<Failed>) -> Self {
        let cases = &subject.trial.cases;
        let total = cases
            .count()
            .map(|count| count.saturating_add(subject.replays.len() as u64));
        (subject.trial.observe)(Event::Running(subject.place, total));
        Self {
            subject,
            warmth,
            deadline: cases.quota.time.map(|time| Instant::now() + time),
            next_turn: 0.into(),
            end: seen
                .as_ref()
                .map(|failed| failed.turn)
                .or(total)
                .unwrap_or(u64::MAX)
                .into(),
            stop: Mutex::new(seen.map(|failed| (failed.turn, Ok(Outcome::Failed(failed))))),
            passed: 0.into(),
            is_cheap: false.into(),
            warm_only: Mutex::default(),
        }
    }

    pub fn run(&self, runner: &mut Runner<'_>) -> Result<Outcome> {
        std::thread::scope(|scope| {
            // Most wrong programs fail at once, so other cores join only after a case has passed.
            while self.take_turn(runner) {
                let has_work = self.next_turn.load(SeqCst) < self.end.load(SeqCst);
                if let Some(core) = has_work.then(|| self.subject.trial.cores.claim()).flatten() {
                    scope.spawn(move || {
                        let (_core, mut runner) = (core, self.subject.runner());
                        while self.take_turn(&mut runner) {}
                    });
                }
            }
        });
        crate::interrupt::check()?;
        if let Some((_, outcome)) = locked(&self.stop).take() {
            return outcome;
        }

        let WarmOnly { heaviest, slowest } = std::mem::take(&mut *locked(&self.warm_only));
        let mut again: Vec<_> = heaviest
            .into_iter()
            .map(|(_, turn, case)| (turn, case))
            .collect();
        again.extend(slowest.map(|(_, turn, case)| (turn, case)));
        again.sort_by_key(|(turn, _)| *turn);
        again.dedup_by_key(|(turn, _)| *turn);
        for (turn, case) in &again {
            let attempt = runner.decide(case, || true)?;
            self.subject.count_towards_peaks(&attempt.run);
            if !attempt.passed() {
                return Ok(Outcome::Disagreed {
                    case: case.name.clone(),
                    failed_fresh: Some(self.failed(*turn, case, attempt)),
                });
            }
        }
        Ok(Outcome::Passed {
            cases: self.passed.load(SeqCst),
        })
    }

    /// Whether to go on.
    fn take_turn(&self, runner: &mut Runner<'_>) -> bool {
        let turn = self.next_turn.fetch_add(1, SeqCst);
        let is_due = turn == 0
            || self.is_handpicked(turn)
            || self
                .deadline
                .is_none_or(|deadline| Instant::now() < deadline);
        if turn >= self.end.load(SeqCst) || !is_due {
            return false;
        }
        let Some(outcome) = self.play(turn, runner).transpose() else {
            self.passed.fetch_add(1, SeqCst);
            (self.subject.trial.observe)(Event::CasePassed(self.subject.place));
            return true;
        };
        let mut stop = locked(&self.stop);
        if stop.as_ref().is_none_or(|(earlier, _)| turn < *earlier) {
            self.end.fetch_min(
                if matches!(outcome, Err(Error::Interrupted)) {
                    0
                } else {
                    turn
                },
                SeqCst,
            );
            *stop = Some((turn, outcome));
        }
        false
    }

    /// None if the case passes.
    fn play(&self, turn: u64, runner: &mut Runner<'_>) -> Result<Option<Outcome>> {
        let case = match self.index_of(turn) {
            Some(index) => self.subject.trial.cases.get(index)?,
            None => Arc::clone(&self.subject.replays[turn as usize]),
        };
        // The first case runs only fresh, so a program that fails it never pays for a host.
        let warm = if self.warmth == Warmth::Warm && turn > 0 {
            runner.warm(&case)?
        } else {
            None
        };
        if let Some(warm) = warm
            .as_ref()
            .filter(|warm| warm.passed() && !self.is_spot_check(turn, &case))
        {
            self.note_warm_pass(turn, case, warm.run.time);
            return Ok(None);
        }

        let fresh = runner.decide(&case, || turn < self.end.load(SeqCst))?;
        if turn < self.end.load(SeqCst) {
            self.subject.count_towards_peaks(&fresh.run);
        }
        if turn == 0 {
            self.is_cheap.store(fresh.run.time < CHEAP, SeqCst);
        }
        let disagree = warm.is_some_and(|warm| warm.verdict != fresh.verdict);
        let failed_fresh = (!fresh.passed()).then(|| self.failed(turn, &case, fresh));
        Ok(if disagree {
            Some(Outcome::Disagreed {
                case: case.name.clone(),
                failed_fresh,
            })
        } else {
            failed_fresh.map(Outcome::Failed)
        })
    }

    /// None for a saved failure.
    fn index_of(&self, turn: u64) -> Option<u64> {
        Some(
            self.subject
                .trial
                .cases
                .index_of(turn.checked_sub(self.subject.replays.len() as u64)?),
        )
    }

    fn is_handpicked(&self, turn: u64) -> bool {
        self.index_of(turn)
            .is_none_or(|index| self.subject.trial.cases.is_handcrafted(index))
    }

    fn is_spot_check(&self, turn: u64, case: &Case) -> bool {
        let affordable = self.is_cheap.load(SeqCst)
            && (self.is_handpicked(turn) || turn.is_multiple_of(SPREAD_IF_CHEAP));
        affordable
            || turn.is_power_of_two()
            || case.name.starts_with("sample")
            || self.index_of(turn).is_none()
    }

    fn note_warm_pass(&self, turn: u64, case: Arc<Case>, time: Duration) {
        let weight = self.subject.trial.problem.weight(&case.input);
        let WarmOnly { heaviest, slowest } = &mut *locked(&self.warm_only);
        if slowest.as_ref().is_none_or(|(most, ..)| time > *most) {
            *slowest = Some((time, turn, Arc::clone(&case)));
        }
        heaviest.push((weight, turn, case));
        heaviest.sort_by_key(|&(weight, turn, _)| (std::cmp::Reverse(weight), turn));
        heaviest.truncate(HEAVIEST);
    }

    fn failed(&self, turn: u64, case: &Arc<Case>, attempt: Attempt) -> Failed {
        Failed {
            turn,
            index: self.index_of(turn).unwrap_or(0),
            case: Arc::clone(case),
            attempt,
        }
    }
}
