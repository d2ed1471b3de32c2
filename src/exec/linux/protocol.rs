//! What the judge and a supervisor say to each other: lines of JSON on a socket.
//!
//! The program never holds this socket, so "the sandbox failed" cannot be forged by it, nor
//! mistaken for "the program failed".

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::exec::Limits;
use crate::exec::machine::Confinement;
use crate::units::Bytes;

/// The three standard streams, and a warm host's two pipes.
const MOST_DESCRIPTORS: usize = 5;

/// The first message. Paths are `OsString`s, since JSON would refuse a path that is not UTF-8.
#[derive(Debug, Serialize, Deserialize)]
pub struct Brief {
    pub command: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub readable: Vec<OsString>,
    pub listable: Vec<OsString>,
    pub folder: OsString,
    pub role: Role,
    pub limits: Limits,
    pub sandbox: Option<Confinement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Program,
    WarmHost,
    Compiler,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Instruction {
    Start {
        args: Vec<String>,
        env: Vec<(String, String)>,
    },
    /// Ignored when the program has already ended.
    Stop,
}

/// The one answer to each `Start`, sent when none of the program's processes is left.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Ended(Exit),
    Failed(String),
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Exit {
    /// As `wait4` gives it.
    pub status: i32,
    pub cpu: Duration,
    /// The largest peak of any one process.
    pub memory: Bytes,
}

pub struct Channel(BufReader<UnixStream>);

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.get_mut().write_all(&line)
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = Vec::new();
        if self.0.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(serde_json::from_slice(&line)?)
    }

    /// Whether a message has been read ahead, which `poll` would not show.
    pub fn has_buffered(&self) -> bool {
        !self.0.buffer().is_empty()
    }

    pub fn hang_up(&self) {
        let _ = self.0.get_ref().shutdown(std::net::Shutdown::Both);
    }

    pub fn send_descriptors(&self, descriptors: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(descriptors));
        sendmsg(
            self,
            &[IoSlice::new(&[0])],
            &mut control,
            SendFlags::NOSIGNAL,
        )?;
        Ok(())
    }

    /// Must come before any `receive`, whose reading ahead would drop the descriptors.
    pub fn receive_descriptors(&self) -> io::Result<Vec<OwnedFd>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        recvmsg(
            self,
            &mut [IoSliceMut::new(&mut [0])],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )?;
        match control.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(descriptors)) => Ok(descriptors.collect()),
            _ => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_ref().as_fd()
    }
}
