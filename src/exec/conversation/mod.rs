//! A candidate and an interactor, each under its own limits, talking through the judge.

mod referee;
mod relay;
mod transcript;

use std::io::{PipeReader, PipeWriter};
use std::sync::{Arc, OnceLock, mpsc};

use parking_lot::Mutex;

use super::{Ending, Excess, Executor, Request, Run, portable};
use crate::base::error::{Context, Result};
use referee::Referee;
use relay::Relay;
use transcript::Recorder;
pub use transcript::Transcript;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Candidate,
    Interactor,
}

#[derive(Debug, Clone)]
pub struct Conversation {
    /// In both runs `stdout` is empty, and `time` is CPU time on every engine.
    pub candidate: Run,
    pub interactor: Run,
    /// By cause, not by the clock. The candidate, if it cut the interactor off: that still waited
    /// for more, and got end-of-file. The interactor, if what had been said brought it to its end.
    pub first: Side,
    /// Each waited for the other, so the candidate was stopped with [`Excess::Wall`].
    pub deadlocked: bool,
    pub transcript: Transcript,
}

/// Runs both in fresh processes. Their requests' `stdin` is not used.
///
/// `right` is the exit code by which the interactor accepts. If it ends first in any other way,
/// the candidate is stopped, and how that ended says nothing.
pub fn converse(
    candidate: &mut Executor,
    candidate_request: &Request<'_>,
    interactor: &mut Executor,
    interactor_request: &Request<'_>,
    right: i32,
) -> Result<Conversation> {
    let limits = [candidate.setup.limits, interactor.setup.limits];
    let controls = [(); 2].map(|()| Arc::new(Control::default()));
    let recorder = Arc::new(Mutex::new(Recorder::default()));
    let (events, inbox) = mpsc::channel();
    // The speaker's standard output, and the listener's standard input.
    let connect = |speaker: Side| -> Result<_> {
        let (from, stdout) = std::io::pipe().cannot("make a pipe")?;
        let (stdin, to) = portable::large_pipe().cannot("make a pipe")?;
        let relay = Relay {
            speaker,
            control: Arc::clone(&controls[speaker as usize]),
            limit: limits[speaker as usize].stdout,
            recorder: Arc::clone(&recorder),
            events: events.clone(),
        };
        relay.start(from, to);
        Ok((stdout, stdin))
    };
    let (candidate_out, interactor_in) = connect(Side::Candidate)?;
    let (interactor_out, candidate_in) = connect(Side::Interactor)?;

    std::thread::scope(|scope| {
        let sides = [Side::Candidate, Side::Interactor].into_iter().zip([
            (candidate, candidate_request, candidate_in, candidate_out),
            (
                interactor,
                interactor_request,
                interactor_in,
                interactor_out,
            ),
        ]);
        for (side, (executor, request, stdin, stdout)) in sides {
            let (events, control) = (events.clone(), &*controls[side as usize]);
            scope.spawn(move || {
                let wiring = Wiring {
                    stdin,
                    stdout,
                    control,
                };
                let run = executor.run_fresh(request, Some(wiring));
                let _ = events.send(Event::Ended(side, run));
            });
        }
        let referee = Referee::new(&controls, limits, &recorder, Ending::Exited(right));
        let outcome = referee.preside(&inbox);
        // Nothing runs any more, unless one side could not be run at all.
        controls.iter().for_each(|side| side.stop(Excess::Wall));
        outcome
    })
}

enum Event {
    Ended(Side, Result<Run>),
    /// All that this side said has been passed on. Dropping the pipe tells the other so.
    Silent(Side, PipeWriter),
}

/// What a runner gives a program in place of its usual standard input and output.
pub(super) struct Wiring<'a> {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub control: &'a Control,
}

/// What a program is doing at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) enum Activity {
    /// It has the CPU, or wants it.
    Busy,
    /// Only the other side can wake it.
    Waiting,
    Asleep,
    /// Waiting or asleep: the system does not say which.
    Idle,
}

/// What the referee shares with one side's runner.
#[derive(Default)]
pub(super) struct Control {
    stop: OnceLock<Excess>,
    activity: OnceLock<Box<dyn Fn() -> Activity + Send + Sync>>,
    /// The thread that carries what this side says.
    #[cfg(target_os = "linux")]
    relay: OnceLock<rustix::thread::Pid>,
}

impl Control {
    /// The runner has started the program, and gives the means to look at it.
    pub fn started(&self, activity: impl Fn() -> Activity + Send + Sync + 'static) {
        self.activity.get_or_init(|| Box::new(activity));
    }

    /// Why the runner should stop the program.
    pub fn stopped_for(&self) -> Option<Excess> {
        self.stop.get().copied()
    }

    fn stop(&self, excess: Excess) {
        self.stop.get_or_init(|| excess);
    }

    /// Words that the judge has yet to pass on count as the speaker's work.
    fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        if (self.relay.get()).is_none_or(|&thread| super::linux::is_runnable(thread)) {
            return Activity::Busy;
        }
        self.activity.get().map_or(Activity::Busy, |look| look())
    }
}
