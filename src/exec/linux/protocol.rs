//! What the judge and a supervisor say to each other: lines of JSON on a socket.
//!
//! The program never holds this socket, so "the sandbox failed" cannot be forged by it, nor
//! mistaken for "the program failed".

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::units::Bytes;
use crate::exec::Limits;
use crate::exec::machine::Confinement;

/// The three standard streams, and a warm host's two pipes.
const MOST_DESCRIPTORS: usize = 5;

/// The first message, which brings the program's descriptors. Paths are `OsString`s, since JSON
/// would refuse a path that is not UTF-8.
#[derive(Debug, Serialize, Deserialize)]
pub struct Brief {
    pub command: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub readable: Vec<OsString>,
    pub listable: Vec<OsString>,
    pub folder: OsString,
    pub role: ChildRole,
    pub limits: Limits,
    pub sandbox: Option<Confinement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChildRole {
    Program,
    WarmHost,
    Compiler,
}

/// What one run adds to the brief.
#[derive(Debug, Serialize, Deserialize)]
pub struct Spawn {
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Instruction {
    /// Descriptors that come with it replace the program's first ones, for this run.
    Start(Spawn),
    /// Ignored when the program has already ended.
    Stop,
}

/// The one answer to each `Start`, sent when none of the program's processes is left.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Ended(ProcessExit),
    Failed(String),
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct ProcessExit {
    /// As `wait4` gives it.
    pub status: i32,
    pub cpu: Duration,
    /// The largest peak of any one process.
    pub memory: Bytes,
}

pub struct SupervisorSocket(BufReader<Socket>);

/// Keeps the descriptors that come with what is read.
struct Socket {
    stream: UnixStream,
    received: Vec<OwnedFd>,
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let message = recvmsg(
            &self.stream,
            &mut [IoSliceMut::new(buffer)],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )?;
        if let Some(RecvAncillaryMessage::ScmRights(descriptors)) = control.drain().next() {
            self.received.extend(descriptors);
        }
        Ok(message.bytes)
    }
}

impl SupervisorSocket {
    pub fn new(stream: UnixStream) -> Self {
        Self(BufReader::new(Socket {
            stream,
            received: Vec::new(),
        }))
    }

    pub fn send(
        &mut self,
        message: &impl Serialize,
        descriptors: &[BorrowedFd<'_>],
    ) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let stream = &mut self.0.get_mut().stream;
        let sent = retry_on_intr(|| {
            sendmsg(
                &*stream,
                &[IoSlice::new(&line)],
                &mut control,
                SendFlags::NOSIGNAL,
            )
        })?;
        stream.write_all(&line[sent..])
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = Vec::new();
        if self.0.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(serde_json::from_slice(&line)?)
    }

    /// Those that came with the last message.
    pub fn take_descriptors(&mut self) -> Vec<OwnedFd> {
        std::mem::take(&mut self.0.get_mut().received)
    }

    /// Whether a message has been read ahead, which `poll` would not show.
    pub fn has_buffered(&self) -> bool {
        !self.0.buffer().is_empty()
    }

    pub fn hang_up(&self) {
        let _ = self.0.get_ref().stream.shutdown(std::net::Shutdown::Both);
    }
}

impl AsFd for SupervisorSocket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_ref().stream.as_fd()
    }
}
