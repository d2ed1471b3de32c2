//! Decides when a side hears end-of-file, and who is to blame for a silence.

use std::io::PipeWriter;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use parking_lot::Mutex;

use super::relay::SideEvent;
use super::transcript::{Side, Transcript, TranscriptLog};
use crate::base::error::Result;
use crate::exec::runner::{Activity, Control};
use crate::exec::watch::{STALL_PATIENCE, Stopwatch, TICK};
use crate::exec::{Ending, Excess, Limits, Run};

/// The sides are deadlocked once both have waited for this long and said nothing.
const DEADLOCK: Duration = Duration::from_millis(200);
/// The same, where waiting cannot be told from sleeping.
const IDLE_DEADLOCK: Duration = Duration::from_millis(750);
/// An interactor that is not seen to wait gets this long at rest before it is cut off.
const CUT_OFF_ASLEEP: Duration = Duration::from_millis(500);
const CUT_OFF_IDLE: Duration = Duration::from_millis(100);
/// Many interactors wait for end-of-file in every case, so that wait is looked for often.
const SHORT_TICK: Duration = Duration::from_micros(500);
/// How long to wait for output after both have ended. A stray process may never close its pipe.
const LAST_WORDS: Duration = Duration::from_secs(2);

#[derive(Debug, Clone)]
pub struct Conversation {
    /// In both runs `stdout` is empty, and `time` is CPU time on every engine.
    pub candidate: Run,
    pub interactor: Run,
    /// The side that ended the conversation. It is the candidate if the interactor was still
    /// waiting for input and got end-of-file. Otherwise it is the interactor.
    pub first: Side,
    /// Each waited for the other, so the candidate was stopped with [`Excess::Wall`].
    pub deadlocked: bool,
    pub transcript: Transcript,
}

struct Party<'a> {
    control: &'a Control,
    limits: Limits,
    run: Option<Run>,
    is_silent: bool,
    /// The other side's input, held open after this one fell silent.
    held: Option<PipeWriter>,
    /// The time for which it slept, not counting its waits for the other side.
    asleep: Duration,
}

impl Party<'_> {
    /// A side counts as busy while the judge is still passing on what it said.
    fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        if (self.control.relay.get()).is_none_or(|&thread| crate::exec::linux::is_runnable(thread))
        {
            return Activity::Busy;
        }
        self.control.activity()
    }
}

pub struct Referee<'a> {
    parties: [Party<'a>; 2],
    recorder: &'a Mutex<TranscriptLog>,
    right: Ending,
    stopwatch: Stopwatch,
    bytes_said: u64,
    /// For how long all that still run have been at rest, with nothing said.
    stillness: Duration,
    /// All the time in which neither side wanted the CPU.
    idle: Duration,
    cut_off: bool,
    deadlocked: bool,
}

impl<'a> Referee<'a> {
    pub fn new(
        controls: &'a [Arc<Control>; 2],
        limits: [Limits; 2],
        recorder: &'a Mutex<TranscriptLog>,
        right: Ending,
    ) -> Self {
        Self {
            parties: [0, 1].map(|side| Party {
                control: &controls[side],
                limits: limits[side],
                run: None,
                is_silent: false,
                held: None,
                asleep: Duration::ZERO,
            }),
            recorder,
            right,
            stopwatch: Stopwatch::start(),
            bytes_said: 0,
            stillness: Duration::ZERO,
            idle: Duration::ZERO,
            cut_off: false,
            deadlocked: false,
        }
    }

    pub fn preside(mut self, inbox: &Receiver<SideEvent>) -> Result<Conversation> {
        loop {
            let [candidate, interactor] = &self.parties;
            let is_holding =
                candidate.run.is_some() && candidate.held.is_some() || interactor.held.is_some();
            let runs = candidate.run.as_ref().zip(interactor.run.as_ref());
            if let Some(runs) = runs
                && (candidate.is_silent && interactor.is_silent || self.stillness > LAST_WORDS)
            {
                return Ok(self.conclude(runs.0.clone(), runs.1.clone()));
            }
            match inbox.recv_timeout(if is_holding { SHORT_TICK } else { TICK }) {
                Ok(SideEvent::Ended(side, run)) => {
                    self.parties[side as usize].run = Some(run?);
                    self.stillness = Duration::ZERO;
                }
                Ok(SideEvent::Silent(side, pipe)) => {
                    let party = &mut self.parties[side as usize];
                    (party.is_silent, party.held) = (true, Some(pipe));
                }
                Err(_) => self.look(),
            }
            let [candidate, interactor] = &mut self.parties;
            if let Some(run) = &interactor.run {
                interactor.held = None;
                if run.ending != self.right && !self.cut_off {
                    candidate.control.stop(Excess::Wall);
                }
            }
        }
    }

    fn look(&mut self) {
        use Activity::{Asleep, Busy, Idle, Waiting};

        let gap = self.stopwatch.lap();
        let seen =
            (self.parties.each_ref()).map(|party| party.run.is_none().then(|| party.activity()));
        let bytes_said = self.recorder.lock().bytes;
        // A runtime's own threads wake now and then, so a busy moment pauses the count but does
        // not reset it.
        if std::mem::replace(&mut self.bytes_said, bytes_said) != bytes_said {
            self.stillness = Duration::ZERO;
        } else if !seen.contains(&Some(Busy)) {
            self.stillness += gap;
        }
        self.hold_to_wall_time(seen, gap);

        let patience = match seen {
            // An interactor that has closed its output can only be waiting for the answer.
            [Some(Waiting), Some(Waiting)]
                if self.parties[Side::Interactor as usize].held.is_some() =>
            {
                Duration::ZERO
            }
            [Some(Waiting), Some(Waiting)] => DEADLOCK,
            [Some(Waiting | Idle), Some(Waiting | Idle)] => IDLE_DEADLOCK,
            [Some(Asleep), Some(_)] | [Some(_), Some(Asleep)] => {
                self.stillness = Duration::ZERO;
                return;
            }
            [None, Some(Waiting)] => Duration::ZERO,
            [None, Some(Idle)] => CUT_OFF_IDLE,
            [None, Some(Asleep)] => CUT_OFF_ASLEEP,
            _ => return,
        };
        if self.stillness >= patience {
            self.end_the_wait();
        }
    }

    fn hold_to_wall_time(&mut self, seen: [Option<Activity>; 2], gap: Duration) {
        let is_alone = seen.contains(&None);
        let walls: Duration = self.parties.iter().map(|party| party.limits.wall()).sum();
        for (party, activity) in self.parties.iter_mut().zip(seen) {
            match activity {
                None | Some(Activity::Busy) => {}
                Some(Activity::Waiting | Activity::Idle) if !is_alone => {}
                Some(_) => party.asleep += gap,
            }
            if party.asleep > party.limits.wall() {
                party.control.stop(Excess::Wall);
            }
        }
        if !seen.contains(&Some(Activity::Busy)) {
            self.idle += gap;
        }
        // Two sides that only wait, and say a little now and then, reach no other limit.
        if self.idle > walls * STALL_PATIENCE
            && let Some(party) = self.parties.iter().find(|party| party.run.is_none())
        {
            party.control.stop(Excess::Wall);
        }
    }

    /// A side that has ended, or closed its output, gives the other end-of-file. If neither has,
    /// they are deadlocked.
    fn end_the_wait(&mut self) {
        let [candidate, interactor] = &mut self.parties;
        if candidate.held.take().is_some() {
            self.cut_off = true;
        } else if interactor.held.take().is_none() && candidate.run.is_none() {
            self.deadlocked = true;
            candidate.control.stop(Excess::Wall);
        }
        self.stillness = Duration::ZERO;
    }

    fn conclude(&self, mut candidate: Run, mut interactor: Run) -> Conversation {
        for (party, run) in self.parties.iter().zip([&mut candidate, &mut interactor]) {
            // The relay may count the last words only after their speaker has ended.
            if party.control.stopped_for() == Some(Excess::Stdout) {
                run.ending = Ending::Exceeded(Excess::Stdout);
            }
        }
        Conversation {
            deadlocked: self.deadlocked && candidate.ending == Ending::Exceeded(Excess::Wall),
            candidate,
            interactor,
            first: if self.cut_off {
                Side::Candidate
            } else {
                Side::Interactor
            },
            transcript: self.recorder.lock().transcript(),
        }
    }
}
