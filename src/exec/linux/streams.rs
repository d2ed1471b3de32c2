//! A program's three standard streams, made once and used for run after run.
//!
//! Input is a file in memory, as online judges redirect a file: it can be mapped, reopened as
//! `/dev/stdin` or left unread, and no size of it can deadlock. Output goes to pipes.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};

use crate::exec::Limits;
use crate::exec::capture::{Capture, Stream};

const PIPE_CAPACITY: usize = 64 * 1024;

pub struct Pipes {
    input: File,
    input_length: usize,
    /// The program's own read-only handle on `input`, with which it shares its position.
    stdin: File,
    stdout: Pipe,
    stderr: Pipe,
    buffer: Vec<u8>,
}

pub struct Pipe {
    pub read: OwnedFd,
    pub write: OwnedFd,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let (read, write) = pipe_with(PipeFlags::CLOEXEC)?;
        Ok(Self { read, write })
    }

    /// A pipe whose reader, the judge, never blocks.
    pub fn polled() -> io::Result<Self> {
        let pipe = Self::new()?;
        fcntl_setfl(&pipe.read, OFlags::NONBLOCK)?;
        Ok(pipe)
    }
}

impl Pipes {
    pub fn new() -> io::Result<Self> {
        let input = File::from(memfd_create("input", MemfdFlags::CLOEXEC)?);
        Ok(Self {
            stdin: File::open(format!("/proc/self/fd/{}", input.as_raw_fd()))?,
            input,
            input_length: 0,
            stdout: Pipe::polled()?,
            stderr: Pipe::polled()?,
            buffer: vec![0; PIPE_CAPACITY],
        })
    }

    pub fn program_ends(&self) -> [BorrowedFd<'_>; 3] {
        [
            self.stdin.as_fd(),
            self.stdout.write.as_fd(),
            self.stderr.write.as_fd(),
        ]
    }

    pub fn judge_ends(&self) -> [BorrowedFd<'_>; 2] {
        [self.stdout.read.as_fd(), self.stderr.read.as_fd()]
    }

    pub fn load(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.write_all_at(input, 0)?;
        if input.len() < std::mem::replace(&mut self.input_length, input.len()) {
            self.input.set_len(input.len() as u64)?;
        }
        self.stdin.rewind()
    }

    /// A run may have lengthened its input, or made a stream non-blocking.
    pub fn reset(&mut self) -> io::Result<()> {
        self.input_length = usize::MAX;
        self.program_ends()
            .into_iter()
            .try_for_each(|end| fcntl_setfl(end, OFlags::empty()))?;
        Ok(())
    }

    /// Moves what the pipes hold into `capture`, and says whether they may hold more. One call
    /// reads a bounded amount, so that a flood cannot keep the judge from its other checks.
    pub fn read_some(&mut self, capture: &mut Capture, limits: &Limits) -> io::Result<bool> {
        let mut more = false;
        for (stream, pipe) in [
            (Stream::Stdout, &self.stdout),
            (Stream::Stderr, &self.stderr),
        ] {
            match rustix::io::read(&pipe.read, &mut self.buffer[..]) {
                Ok(count) => {
                    capture.push(stream, &self.buffer[..count], limits);
                    more |= count == self.buffer.len();
                }
                Err(Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(more)
    }
}
