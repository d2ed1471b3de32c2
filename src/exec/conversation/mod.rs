//! A candidate and an interactor, each under its own limits, talking through the judge.

mod referee;
mod relay;
mod transcript;

use std::sync::{Arc, mpsc};

use parking_lot::Mutex;

use super::runner::{Control, Wiring};
use super::{Ending, Excess, Executor, Request, portable};
use crate::base::error::{Context, Result};
pub use referee::Conversation;
use referee::Referee;
use relay::{Relay, SideEvent};
use transcript::TranscriptLog;
pub use transcript::{Side, Transcript};

/// Runs both in fresh processes. Their requests' `stdin` is not used.
///
/// `right` is the exit code by which the interactor accepts. If it ends first in any other way,
/// the candidate is stopped, and its own ending must be ignored.
pub fn converse(
    candidate: &mut Executor,
    candidate_request: &Request<'_>,
    interactor: &mut Executor,
    interactor_request: &Request<'_>,
    right: i32,
) -> Result<Conversation> {
    let limits = [candidate.setup.limits, interactor.setup.limits];
    let controls = [(); 2].map(|()| Arc::new(Control::default()));
    let recorder = Arc::new(Mutex::new(TranscriptLog::default()));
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
                let _ = events.send(SideEvent::Ended(side, run));
            });
        }
        let referee = Referee::new(&controls, limits, &recorder, Ending::Exited(right));
        let outcome = referee.preside(&inbox);
        // If one side could not be started, the other may still be running.
        controls.iter().for_each(|side| side.stop(Excess::Wall));
        outcome
    })
}
