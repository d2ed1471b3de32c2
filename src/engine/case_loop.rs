//! Runs a candidate's cases on all free cores, and finds the first that fails.
//!
//! Cases are taken in order, and none before a failure is left unfinished, so the outcome does
//! not depend on the number of cores. A fresh process is the truth: every warm failure is run
//! fresh, and so are the stored cases, the heaviest cases and a spread of the others.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::example;
use super::record::Record;
use crate::base::error::{Error, Result};
use crate::base::units::millis;
use crate::language::program::Settled;
use crate::model::{Bound, Case, CaseResult, Event};

/// So many of the cases that the problem calls heaviest are run fresh, and the slowest one.
const HEAVIEST: usize = 2;
/// A program whose fresh runs are this quick can afford many more of them.
const CHEAP: Duration = Duration::from_millis(5);
const SPREAD_IF_CHEAP: u64 = 128;
/// Stored cases run fresh until they have taken this much CPU time. Samples always do.
const STORED_ALLOWANCE: Duration = Duration::from_secs(2);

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

pub struct CaseLoop<'a> {
    candidate: &'a Candidate<'a>,
    deadline: Option<Instant>,
    next_turn: AtomicU64,
    /// No turn from here on is needed.
    end: AtomicU64,
    /// What ended the loop, and at which turn.
    stop: Mutex<Option<(u64, Result<Outcome>)>>,
    record: Mutex<Record>,
    is_cheap: AtomicBool,
    warm_only: Mutex<WarmOnly>,
}

/// The cases that passed warm and most deserve a fresh run too.
#[derive(Default)]
struct WarmOnly {
    heaviest: Vec<(u64, u64, Arc<Case>)>,
    slowest: Option<(Duration, u64, Arc<Case>)>,
}

impl<'a> CaseLoop<'a> {
    /// A failure already `seen` in a fresh process stands, unless an earlier case fails too.
    pub fn new(candidate: &'a Candidate<'a>, seen: Option<Failed>) -> Self {
        let cases = &candidate.judge.cases;
        let total = cases
            .count()
            .map(|count| count.saturating_add(candidate.replays.len() as u64));
        (candidate.judge.observe)(Event::Running(candidate.place, total));
        Self {
            candidate,
            // The guided search gets the other half.
            deadline: cases
                .quota
                .time
                .map(|time| Instant::now() + time / if candidate.will_search() { 2 } else { 1 }),
            next_turn: 0.into(),
            end: seen
                .as_ref()
                .map(|failed| failed.turn.min(total.unwrap_or(u64::MAX)))
                .or(total)
                .unwrap_or(u64::MAX)
                .into(),
            stop: Mutex::new(seen.map(|failed| (failed.turn, Ok(Outcome::Failed(failed))))),
            record: Mutex::default(),
            is_cheap: false.into(),
            warm_only: Mutex::default(),
        }
    }

    /// In place of the quota's time.
    pub fn until(self, deadline: Instant) -> Self {
        Self {
            deadline: Some(deadline),
            ..self
        }
    }

    pub fn run(self) -> Result<(Outcome, Record)> {
        let outcome = self.find_failure()?;
        if let Outcome::Failed(Failed {
            turn,
            case,
            attempt,
            ..
        }) = &outcome
            && *turn
                < self
                    .candidate
                    .judge
                    .cases
                    .count()
                    .unwrap_or(u64::MAX)
                    .saturating_add(self.candidate.replays.len() as u64)
        {
            // It may have been seen before this loop began.
            self.note(*turn, case, attempt, true);
        }
        Ok((outcome, self.record.into_inner()))
    }

    fn find_failure(&self) -> Result<Outcome> {
        std::thread::scope(|scope| {
            // Most wrong programs fail at once, so other cores join only after a case has passed.
            while self.take_turn() {
                let has_work = self.next_turn.load(SeqCst) < self.end.load(SeqCst);
                if let Some(core) = has_work
                    .then(|| self.candidate.judge.bench.cores.claim())
                    .flatten()
                {
                    scope.spawn(move || {
                        let _core = core;
                        while self.take_turn() {}
                    });
                }
            }
        });
        crate::base::interrupt::check()?;
        if let Some((_, outcome)) = self.stop.lock().take() {
            return outcome;
        }

        let WarmOnly { heaviest, slowest } = std::mem::take(&mut *self.warm_only.lock());
        let mut again: Vec<_> = heaviest
            .into_iter()
            .map(|(_, turn, case)| (turn, case))
            .collect();
        again.extend(slowest.map(|(_, turn, case)| (turn, case)));
        again.sort_by_key(|(turn, _)| *turn);
        again.dedup_by_key(|(turn, _)| *turn);
        for (turn, case) in &again {
            let attempt = self.candidate.fresh(case, || true)?;
            self.candidate.count_towards_peaks(&attempt.run);
            self.record.lock().passed_fresh += 1;
            if !attempt.passed() {
                return Ok(Outcome::Disagreed {
                    case: case.name.clone(),
                    failed_fresh: Some(self.failed(*turn, case, attempt)),
                });
            }
        }
        let turns = 0..self.record.lock().passed;
        let stored = turns
            .take_while(|&turn| self.is_handpicked(turn))
            .map(|turn| self.case_of(turn));
        let stored = stored.collect::<Result<Vec<_>>>()?;
        let cases: Vec<&Case> = stored.iter().map(|case| &**case).collect();
        if let Some((turn, attempt)) = self.candidate.fail_under_other_seeds(&cases)? {
            self.candidate.program.distrust_warm();
            return Ok(Outcome::Failed(self.failed(
                turn as u64,
                &stored[turn],
                attempt,
            )));
        }
        Ok(Outcome::Passed {
            cases: self.record.lock().passed,
        })
    }

    /// Whether to go on.
    fn take_turn(&self) -> bool {
        let turn = self.next_turn.fetch_add(1, SeqCst);
        let is_due = turn == 0
            || self.is_handpicked(turn)
            || self
                .deadline
                .is_none_or(|deadline| Instant::now() < deadline);
        let is_needless = !self.is_handpicked(turn)
            && self
                .stop
                .lock()
                .as_ref()
                .is_some_and(|(failed, _)| *failed < turn);
        if turn >= self.end.load(SeqCst) || !is_due || is_needless {
            return false;
        }
        let Some(outcome) = self.play(turn).transpose() else {
            (self.candidate.judge.observe)(Event::CasePassed(self.candidate.place));
            return true;
        };
        let goes_on = self.candidate.judge.keep_going
            && matches!(outcome, Ok(Outcome::Failed(_)))
            && self.is_handpicked(turn + 1);
        let mut stop = self.stop.lock();
        if !goes_on {
            let is_interrupted = matches!(outcome, Err(Error::Interrupted));
            self.end
                .fetch_min(if is_interrupted { 0 } else { turn }, SeqCst);
        }
        // Under `--keep-going` a later case that cannot be judged must not hide behind a failure.
        let outranks = self.candidate.judge.keep_going && outcome.is_err();
        if stop.as_ref().is_none_or(|(earlier, first)| {
            (turn < *earlier && !(first.is_err() && self.candidate.judge.keep_going))
                || (outranks && first.is_ok())
        }) {
            *stop = Some((turn, outcome));
        }
        goes_on
    }

    /// None if the case passes.
    fn play(&self, turn: u64) -> Result<Option<Outcome>> {
        let case = self.case_of(turn)?;
        let candidate = self.candidate;
        let is_always_fresh = candidate.judge.keep_going && self.is_handpicked(turn);
        let settled = candidate.program.settle(
            if is_always_fresh { 0 } else { turn },
            self.is_spot_check(turn, &case),
            || candidate.warm(&case),
            || candidate.fresh(&case, || turn < self.end.load(SeqCst)),
        )?;
        let (fresh, disagree) = match settled {
            Settled::Warm(warm) => {
                self.note(turn, &case, &warm, false);
                self.note_warm_pass(turn, case, warm.run.time);
                return Ok(None);
            }
            Settled::Fresh(fresh) => (fresh, false),
            Settled::Overruled(fresh) => (fresh, true),
        };
        if turn < self.end.load(SeqCst) {
            self.candidate.count_towards_peaks(&fresh.run);
        }
        self.note(turn, &case, &fresh, true);
        if self.is_handpicked(turn) {
            self.record.lock().spent_on_stored += fresh.run.time;
        }
        if turn == 0 {
            self.is_cheap.store(fresh.run.time < CHEAP, SeqCst);
        }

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

    fn case_of(&self, turn: u64) -> Result<Arc<Case>> {
        match self.index_of(turn) {
            Some(index) => self.candidate.judge.cases.get(index),
            None => Ok(Arc::clone(&self.candidate.replays[turn as usize])),
        }
    }

    /// None for a saved failure.
    fn index_of(&self, turn: u64) -> Option<u64> {
        Some(
            self.candidate
                .judge
                .cases
                .index_of(turn.checked_sub(self.candidate.replays.len() as u64)?),
        )
    }

    fn is_handpicked(&self, turn: u64) -> bool {
        self.index_of(turn)
            .is_none_or(|index| self.candidate.judge.cases.is_handcrafted(index))
    }

    fn is_spot_check(&self, turn: u64, case: &Case) -> bool {
        let affordable = self.is_cheap.load(SeqCst)
            && (self.is_handpicked(turn) || turn.is_multiple_of(SPREAD_IF_CHEAP));
        affordable
            || (self.is_handpicked(turn) && self.record.lock().spent_on_stored < STORED_ALLOWANCE)
            || case.name.starts_with("sample")
            || self.index_of(turn).is_none()
    }

    fn note(&self, turn: u64, case: &Case, attempt: &Attempt, was_fresh: bool) {
        let stored = self
            .index_of(turn)
            .filter(|_| self.is_handpicked(turn))
            .map(|index| {
                let has_more =
                    !attempt.passed() || case.expected.is_none() || !attempt.run.stderr.is_empty();
                let is_told = self.candidate.judge.keep_going && has_more;
                CaseResult {
                    name: case.name.clone(),
                    group: case.group.clone(),
                    verdict: attempt.verdict,
                    time_ms: millis(attempt.run.time),
                    memory_bytes: attempt.run.memory.filter(|_| was_fresh),
                    index,
                    answer_checked: case.expected.is_some() || attempt.transcript.is_some(),
                    points: attempt.points,
                    message: attempt
                        .message
                        .as_deref()
                        .filter(|_| is_told)
                        .map(|message| self.candidate.program.built.names.restore(message)),
                    example: is_told.then(|| example::of(self.candidate, case, attempt)),
                }
            });
        let record = &mut *self.record.lock();
        record.stored.extend(stored.map(|result| (turn, result)));
        if case.expected.is_some() {
            record.first_answered =
                Some(record.first_answered.map_or(turn, |first| first.min(turn)));
        }
        if attempt.passed() {
            record.passed += 1;
            record.passed_fresh += u64::from(was_fresh);
            Bound::widen(&mut record.bounds, &case.bounds);
        }
        if let Some(doubt) = &attempt.doubt
            && record.doubt.as_ref().is_none_or(|(first, _)| turn < *first)
        {
            record.doubt = Some((turn, doubt.clone()));
        }
    }

    fn note_warm_pass(&self, turn: u64, case: Arc<Case>, time: Duration) {
        let weight = self.candidate.judge.problem.shrinker.weight(&case.input);
        let WarmOnly { heaviest, slowest } = &mut *self.warm_only.lock();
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
