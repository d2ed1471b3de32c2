//! Runs a solution's cases on all free cores, and finds the first that fails.
//!
//! Cases are taken in order, and none before a failure is left unfinished, so the outcome does
//! not depend on the number of cores. A fresh process is the truth: every warm failure is run
//! fresh, and so are the stored cases, the heaviest cases and a spread of the others.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use parking_lot::Mutex;

use super::attempt::{Attempt, Failed};
use super::example;
use super::plan::{KeepGoing, Plan};
use super::record::Record;
use super::runner::{Runner, Variation};
use crate::base::budget::cases::FRESH_STORED;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::meter::Deadline;
use crate::base::units::millis;
use crate::language::program::{Manner, Process, Settled};
use crate::model::{Case, CaseResult, Event, Verdict};

/// So many of the cases that the problem calls heaviest are run fresh, and the slowest one.
const HEAVIEST: usize = 2;
/// A program whose fresh runs are this quick can afford one in every so many cases.
const CHEAP: Duration = Duration::from_millis(5);
const SPREAD_IF_CHEAP: u64 = 128;
/// A fresh run costs dozens of warm ones. After so many turns only one in as many is fresh, and no
/// case is weighed.
const EARLY: u64 = 1024;
/// Reading a longer input takes such a program more time than starting does.
pub(super) const WORTH_A_PROCESS: usize = 64 << 10;

pub enum Outcome {
    Passed {
        cases: u64,
    },
    Failed(Failed),
    /// A warm run and a fresh process gave different verdicts on a case.
    Disagreed {
        case: String,
        failed_fresh: Option<Failed>,
    },
}

pub struct CaseLoop<'a> {
    runner: &'a Runner<'a>,
    plan: &'a Plan,
    /// These come before the plan's cases.
    replays: &'a [Arc<Case>],
    record: &'a Mutex<Record>,
    /// No turn from here on is needed.
    end: AtomicU64,
    /// What ended the loop, and at which turn.
    stop: Mutex<Option<(u64, Result<Outcome>)>>,
    is_cheap: AtomicBool,
    warm_only: Mutex<WarmOnly>,
}

/// The cases that passed warm and most deserve a fresh run too, each with its turn.
#[derive(Default)]
struct WarmOnly {
    heaviest: Vec<(u64, u64, Arc<Case>)>,
    slowest: Option<(Duration, u64, Arc<Case>)>,
}

impl<'a> CaseLoop<'a> {
    pub fn new(
        runner: &'a Runner<'a>,
        replays: &'a [Arc<Case>],
        record: &'a Mutex<Record>,
    ) -> Self {
        Self {
            runner,
            plan: runner.job.plan,
            replays,
            record,
            end: u64::MAX.into(),
            stop: Mutex::default(),
            is_cheap: false.into(),
            warm_only: Mutex::default(),
        }
    }

    /// A failure already `seen` in a fresh process stands, unless an earlier case fails too.
    /// No generated case is started after the `deadline`.
    pub fn run(&self, seen: Option<Failed>, deadline: Option<Deadline>) -> Result<Outcome> {
        let count = self.plan.cases.count();
        let total = count.map(|count| count.saturating_add(self.replays.len() as u64));
        (self.runner.job.observe)(Event::Running(total));
        self.end.store(total.unwrap_or(u64::MAX), SeqCst);
        if let Some(failed) = seen {
            if failed.turn < self.end.fetch_min(failed.turn, SeqCst) {
                self.note(failed.turn, &failed.case, &failed.attempt);
            }
            self.record.lock().measure(&failed.attempt);
            *self.stop.lock() = Some((failed.turn, Ok(Outcome::Failed(failed))));
        }

        let is_due = |&turn: &u64| {
            let is_late = || deadline.as_ref().is_some_and(Deadline::has_passed);
            let has_failed = || self.stop.lock().as_ref().is_some_and(|it| it.0 < turn);
            turn < self.end.load(SeqCst)
                && (turn == 0 || self.is_handpicked(turn) || !is_late() && !has_failed())
        };
        // Most wrong programs fail at once, so other cores join only after a case has passed.
        if is_due(&0) && self.take_turn(0).is_continue() {
            let cores = &self.runner.job.bench.cores;
            cores.each((1..).take_while(is_due), |turn| self.take_turn(turn));
        }
        interrupt::check()?;
        let stop = self.stop.lock().take();
        stop.map_or_else(|| self.check_warm_passes(), |(_, outcome)| outcome)
    }

    fn check_warm_passes(&self) -> Result<Outcome> {
        let WarmOnly { heaviest, slowest } = std::mem::take(&mut *self.warm_only.lock());
        let heaviest = heaviest.into_iter().map(|(_, turn, case)| (turn, case));
        let slowest = slowest.map(|(_, turn, case)| (turn, case));
        let again: BTreeMap<_, _> = heaviest.chain(slowest).collect();
        for (turn, case) in again {
            let attempt = self
                .runner
                .run(&case, Manner::decisive(), Variation::default())?;
            let mut record = self.record.lock();
            record.measure(&attempt);
            record.passed_fresh += 1;
            if !attempt.passed() {
                return Ok(Outcome::Disagreed {
                    case: case.name.clone(),
                    failed_fresh: Some(self.failed(turn, &case, attempt)),
                });
            }
        }
        let cases = self.record.lock().passed;
        Ok(Outcome::Passed { cases })
    }

    fn take_turn(&self, turn: u64) -> ControlFlow<()> {
        let Some(outcome) = self.play(turn).transpose() else {
            (self.runner.job.observe)(Event::CasePassed);
            return ControlFlow::Continue(());
        };
        let goes_on = self.is_handpicked(turn + 1)
            && match (&outcome, self.plan.keep_going) {
                (Ok(Outcome::Failed(_)), KeepGoing::Always) => true,
                (Ok(Outcome::Failed(failed)), KeepGoing::UntilTimeOut) => {
                    failed.attempt.verdict != Verdict::TimeLimit
                }
                _ => false,
            };
        if !goes_on {
            let is_interrupted = matches!(outcome, Err(Error::Interrupted));
            self.end
                .fetch_min(if is_interrupted { 0 } else { turn }, SeqCst);
        }
        // Where every case is run, one that cannot be judged must not hide behind a failure.
        let rank = |turn, outcome: &Result<_>| (outcome.is_ok() && self.keeps_going(), turn);
        let mut stop = self.stop.lock();
        if (stop.as_ref()).is_none_or(|(at, first)| rank(turn, &outcome) < rank(*at, first)) {
            *stop = Some((turn, outcome));
        }
        match goes_on {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    /// None if the case passes.
    fn play(&self, turn: u64) -> Result<Option<Outcome>> {
        let mut case = self.case_of(turn)?;

        let is_needed = || turn < self.end.load(SeqCst);
        let run = |case: &Case, process| {
            let manner = Manner {
                is_decisive: &is_needed,
                ..Manner::experiment(process)
            };
            self.runner.run(case, manner, Variation::default())
        };
        let is_always_fresh = (self.keeps_going() && self.is_handpicked(turn))
            || (case.input.len() > WORTH_A_PROCESS && self.is_cheap.load(SeqCst));
        let Settled {
            reading: mut attempt,
            warm_agreed,
        } = self.runner.program.settle(
            if is_always_fresh { 0 } else { turn },
            self.is_spot_check(turn, &case),
            |process| run(&case, process),
        )?;
        // A case that was made smaller than the bounds, and is slow for that, gives way to one at them.
        let room = attempt.limits.cpu.div_duration_f64(attempt.run.time);
        if let Some(index) = self
            .large_index_of(turn)
            .filter(|_| attempt.passed() && warm_agreed != Some(false))
            && let Some(in_full) = self.plan.cases.in_full(index, room)?
        {
            (attempt, case) = (run(&in_full, Process::Fresh)?, Arc::new(in_full));
        }
        self.note(turn, &case, &attempt);
        let mut record = self.record.lock();
        record.ran_warm |= warm_agreed.is_some();
        if attempt.process == Process::Warm {
            drop(record);
            self.note_warm_pass(turn, case, attempt.run.time);
            return Ok(None);
        }
        if is_needed() {
            record.measure(&attempt);
        }
        if self.large_index_of(turn).is_some() {
            self.runner.remember(&case, &attempt);
        }
        if self.is_handpicked(turn) {
            record.spent_on_stored += attempt.run.time;
        }
        if turn == 0 {
            self.is_cheap.store(attempt.run.time < CHEAP, SeqCst);
        }

        let failed_fresh = (!attempt.passed()).then(|| self.failed(turn, &case, attempt));
        Ok(match warm_agreed {
            Some(false) => Some(Outcome::Disagreed {
                case: case.name.clone(),
                failed_fresh,
            }),
            _ => failed_fresh.map(Outcome::Failed),
        })
    }

    /// Those among the first `count` cases that were saved or stored, and not generated.
    pub fn handpicked(&self, count: u64) -> Result<Vec<Arc<Case>>> {
        let turns = (0..count).take_while(|&turn| self.is_handpicked(turn));
        turns.map(|turn| self.case_of(turn)).collect()
    }

    fn case_of(&self, turn: u64) -> Result<Arc<Case>> {
        match self.index_of(turn) {
            Some(index) => self.plan.cases.get(index),
            None => Ok(Arc::clone(&self.replays[turn as usize])),
        }
    }

    /// None for a saved failure.
    fn index_of(&self, turn: u64) -> Option<u64> {
        let own = turn.checked_sub(self.replays.len() as u64)?;
        Some(self.plan.cases.index_of(own))
    }

    fn large_index_of(&self, turn: u64) -> Option<u64> {
        self.index_of(turn)
            .filter(|index| self.plan.cases.large().contains(index))
    }

    fn keeps_going(&self) -> bool {
        self.plan.keep_going != KeepGoing::Never
    }

    fn is_handpicked(&self, turn: u64) -> bool {
        (self.index_of(turn)).is_none_or(|index| self.plan.cases.is_stored(index))
    }

    fn is_spot_check(&self, turn: u64, case: &Case) -> bool {
        let affordable = self.is_cheap.load(SeqCst)
            && (self.is_handpicked(turn)
                || turn.is_multiple_of(if turn < EARLY { SPREAD_IF_CHEAP } else { EARLY }));
        affordable
            || (self.is_handpicked(turn) && self.record.lock().spent_on_stored < FRESH_STORED)
            || case.name.starts_with("sample")
            || self.index_of(turn).is_none()
    }

    pub fn note(&self, turn: u64, case: &Case, attempt: &Attempt) {
        let stored = self.index_of(turn).filter(|_| self.is_handpicked(turn));
        let stored = stored.map(|index| {
            let has_more =
                !attempt.passed() || case.expected.is_none() || !attempt.run.stderr.is_empty();
            let is_told = self.keeps_going() && has_more;
            CaseResult {
                name: case.name.clone(),
                group: case.group.clone(),
                verdict: attempt.verdict,
                time_ms: millis(attempt.run.time),
                memory_bytes: (attempt.run.memory).filter(|_| attempt.process == Process::Fresh),
                index,
                answer_checked: case.expected.is_some() || attempt.transcript.is_some(),
                points: attempt.points,
                message: attempt.cause.clone().filter(|_| is_told).map(Into::into),
                example: is_told.then(|| example::of(self.runner.job.problem, case, attempt)),
            }
        });
        let mut record = self.record.lock();
        record.stored.extend(stored.map(|result| (turn, result)));
        record.add(turn, case, attempt);
    }

    fn note_warm_pass(&self, turn: u64, case: Arc<Case>, time: Duration) {
        let weight = (turn < EARLY).then(|| self.runner.job.problem.shrinker.weight(&case.input));
        let WarmOnly { heaviest, slowest } = &mut *self.warm_only.lock();
        if slowest.as_ref().is_none_or(|(most, ..)| time > *most) {
            *slowest = Some((time, turn, Arc::clone(&case)));
        }
        heaviest.extend(weight.map(|weight| (weight, turn, case)));
        heaviest.sort_by_key(|&(weight, turn, _)| (Reverse(weight), turn));
        heaviest.truncate(HEAVIEST);
    }

    pub fn failed(&self, turn: u64, case: &Arc<Case>, attempt: Attempt) -> Failed {
        Failed {
            turn,
            index: self.index_of(turn).unwrap_or(0),
            case: Arc::clone(case),
            attempt,
        }
    }
}
