//! A program as a process group, with its CPU time and peak memory from `wait4`.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};

#[cfg(target_os = "macos")]
use super::macos::{activity_of, usage_of};
use crate::base::interrupt;
use crate::base::units::Bytes;
#[cfg(target_os = "linux")]
use crate::exec::linux::{activity_of, usage_of};
use crate::exec::runner::Activity;
use crate::exec::watch::Usage;
use crate::exec::{Ending, Limits};

/// The unit of `ru_maxrss`.
const RESIDENT_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct ProcessGroup {
    /// Reaped only after its group is signalled, so that the id cannot have been reused.
    leader: Pid,
    /// Disconnects when the leader exits.
    exited: mpsc::Receiver<()>,
    is_reaped: bool,
}

impl ProcessGroup {
    pub fn start(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let soft = |resource, wanted: u64| {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
            (resource, Rlimit { current, maximum })
        };
        let resource_limits = [
            soft(Resource::Stack, limits.stack().0),
            soft(Resource::Core, 0),
            soft(Resource::Cpu, limits.unwatched_cpu_seconds()),
        ];
        let set_limits = move || {
            for (resource, limit) in resource_limits {
                // macOS may refuse a deep stack; there the linker sets it.
                let _ = setrlimit(resource, limit);
            }
            Ok(())
        };
        // SAFETY: the closure makes only system calls that are safe between fork and exec.
        unsafe { command.process_group(0).pre_exec(set_limits) };
        let leader = Pid::from_child(&command.spawn()?);
        let (running, exited) = mpsc::channel();
        std::thread::spawn(move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = retry_on_intr(|| waitid(WaitId::Pid(leader), options));
            drop(running);
        });
        Ok(Self {
            leader,
            exited,
            is_reaped: false,
        })
    }

    pub fn ends_within(&self, time: Duration) -> io::Result<bool> {
        Ok(self.exited.recv_timeout(time) != Err(RecvTimeoutError::Timeout))
    }

    pub fn usage(&mut self) -> Usage {
        usage_of(self.leader)
    }

    pub fn activity(&self) -> impl Fn() -> Activity + Send + Sync + use<> {
        let leader = self.leader;
        move || activity_of(leader)
    }

    /// Ends whatever still runs.
    pub fn end(&mut self) -> io::Result<(Ending, Usage)> {
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = kill_process(self.leader, Signal::KILL);
        let _ = self.exited.recv();
        self.is_reaped = true;

        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`.
        let [mut used, mut own]: [libc::rusage; 2] = unsafe { std::mem::zeroed() };
        // SAFETY: the pointers outlive the calls.
        if unsafe {
            libc::getrusage(libc::RUSAGE_SELF, &mut own);
            libc::wait4(self.leader.as_raw_pid(), &mut status, 0, &mut used) < 0
        } {
            return Err(io::Error::last_os_error());
        }
        // Outside macOS a child starts with its parent's peak, which says nothing of the child.
        let is_inherited = !cfg!(target_os = "macos") && used.ru_maxrss <= own.ru_maxrss;
        let usage = Usage {
            cpu: [used.ru_utime, used.ru_stime]
                .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
                .iter()
                .sum(),
            memory: Bytes(match is_inherited {
                true => 0,
                false => used.ru_maxrss as u64 * RESIDENT_UNIT,
            }),
            is_busy: false,
        };
        Ok((Ending::of(ExitStatus::from_raw(status)), usage))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.is_reaped {
            let _ = self.end();
        }
    }
}

/// Where the system allows, it holds a MiB, so that a program may ask much before it listens.
pub fn large_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let pipe = io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&pipe.0, 1 << 20);
    Ok(pipe)
}

pub fn catch_interrupts() -> io::Result<()> {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(interrupt::flag()))?;
    }
    Ok(())
}

/// Other systems tell nothing until the program has ended, so it is stopped by the wall clock.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn usage_of(_: Pid) -> Usage {
    Usage::default()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn activity_of(_: Pid) -> Activity {
    Activity::Asleep
}
