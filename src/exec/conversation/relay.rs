//! Carries what one side says to the other, on a thread of its own.
//!
//! Since the judge stands between them, neither side ever writes to a closed pipe, and neither
//! sees end-of-file until the referee lets it.

use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use parking_lot::Mutex;

use super::transcript::{Side, TranscriptLog};
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::exec::runner::Control;
use crate::exec::{Excess, Run};

pub enum SideEvent {
    Ended(Side, Result<Run>),
    /// This side has closed its output. Dropping the pipe gives the other side end-of-file.
    Silent(Side, PipeWriter),
}

pub struct Relay {
    pub speaker: Side,
    pub control: Arc<Control>,
    pub limit: Bytes,
    pub recorder: Arc<Mutex<TranscriptLog>>,
    pub events: Sender<SideEvent>,
}

impl Relay {
    /// The thread is not joined: without a sandbox, a stray process can hold `from` open for ever.
    pub fn start(self, mut from: PipeReader, mut to: PipeWriter) {
        std::thread::spawn(move || {
            #[cfg(target_os = "linux")]
            self.control.relay.get_or_init(rustix::thread::gettid);
            let (mut buffer, mut total) = (vec![0; 64 * 1024], 0);
            loop {
                let said = match from.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(count) => &buffer[..count],
                };
                total += said.len() as u64;
                if total > self.limit.0 {
                    self.control.stop(Excess::Stdout);
                } else {
                    self.recorder.lock().push(self.speaker, said);
                    // If the listener has exited, the speaker is not to blame.
                    let _ = to.write_all(said);
                }
            }
            let _ = self.events.send(SideEvent::Silent(self.speaker, to));
        });
    }
}
