//! The process between the judge and a program: this binary, started again under another name.
//!
//! It is a subreaper, so every process that the program starts stays below it, and it ends them
//! all when the program exits, when told to, or when the judge is gone. It is small, so the peak
//! size that a child inherits from it is small. It has one thread, so it may do anything
//! between fork and exec.

use std::fs;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, fcntl_dupfd_cloexec};
use rustix::process::{
    Pid, PidfdFlags, Resource, Rlimit, Signal, getpid, getrlimit, pidfd_open, set_child_subreaper,
    set_parent_process_death_signal, setrlimit,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::files::FileRules;
use super::protocol::{Brief, ChildRole, Instruction, ProcessExit, Reply, Spawn, SupervisorSocket};
use super::signals::SignalGuard;
use super::syscalls::{self, Pass};
use super::tree::children_of;
use crate::base::units::Bytes;
use crate::exec::scratch;
use crate::exec::setup::set_environment;

pub const NAME: &str = "judge-supervisor";
/// Above the descriptors that a program is given, so that placing one never overwrites another.
const FIRST_PRIVATE_DESCRIPTOR: RawFd = 10;
const MOST_OPEN_FILES: u64 = 1024;

pub fn supervise_if_asked() {
    if std::env::args_os().next().is_some_and(|name| name == NAME) {
        // It returns only when the socket fails, and then the error cannot be reported.
        let _ = serve();
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    let mut channel =
        SupervisorSocket::new(fcntl_dupfd_cloexec(io::stdin(), FIRST_PRIVATE_DESCRIPTOR)?.into());
    let brief: Brief = channel.receive()?;
    let descriptors = channel.take_descriptors();
    let outcome = obey(&mut channel, &brief, Supervisor::new(&brief, &descriptors));
    if brief.role != ChildRole::Compiler {
        scratch::remove(Path::new(&brief.folder));
    }
    outcome
}

fn obey(
    channel: &mut SupervisorSocket,
    brief: &Brief,
    supervisor: io::Result<Supervisor>,
) -> io::Result<()> {
    loop {
        let Instruction::Start(invocation) = channel.receive()? else {
            continue;
        };
        let reply = match &supervisor {
            Err(error) => Reply::Failed(format!("cannot set up the sandbox: {error}")),
            Ok(supervisor) => match supervisor.run(brief, &invocation, channel) {
                Ok(exit) => Reply::Ended(exit),
                Err(error) => Reply::Failed(format!(
                    "cannot start {}: {error}",
                    brief.command[0].display()
                )),
            },
        };
        channel.send(&reply, &[])?;
    }
}

struct Supervisor {
    /// What the program gets as descriptors 0, 1, 2 and so on.
    descriptors: Vec<OwnedFd>,
    file_rules: Option<FileRules>,
    guard: Option<SignalGuard>,
    pass: Pass,
}

impl Supervisor {
    fn new(brief: &Brief, descriptors: &[OwnedFd]) -> io::Result<Self> {
        let descriptors = (descriptors.iter())
            .map(|descriptor| fcntl_dupfd_cloexec(descriptor, FIRST_PRIVATE_DESCRIPTOR))
            .collect::<Result<_, _>>()?;
        withhold_inherited_descriptors()?;
        set_child_subreaper(Some(getpid()))?;
        rustix::thread::set_name(c"supervisor")?;
        // A supervisor ends only when the judge does. These signals get a handler that does
        // nothing, because a program would inherit an ignored signal.
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        // SAFETY: restoring the default action installs no handler.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };

        let mut supervisor = Self {
            descriptors,
            file_rules: None,
            guard: None,
            pass: Pass::new()?,
        };
        if let Some(kernel) = brief.sandbox {
            supervisor.file_rules = FileRules::open(brief, kernel.landlock_abi)?;
            drop_capabilities()?;
            rustix::thread::set_no_new_privs(true)?;
            // Installed here once and inherited, since compiling a filter costs as much as a run.
            if kernel.seccomp {
                supervisor.guard =
                    syscalls::install(kernel, brief.role, supervisor.pass)?.map(|listener| {
                        SignalGuard {
                            listener,
                            pass: supervisor.pass,
                        }
                    });
            }
        }
        Ok(supervisor)
    }

    fn run(
        &self,
        brief: &Brief,
        invocation: &Spawn,
        channel: &mut SupervisorSocket,
    ) -> io::Result<ProcessExit> {
        let leader = self.spawn(brief, invocation, channel.take_descriptors())?;
        let waited = self.wait(leader, channel);
        let exit = self.end_tree(leader);
        waited.map(|()| exit)
    }

    fn spawn(&self, brief: &Brief, invocation: &Spawn, streams: Vec<OwnedFd>) -> io::Result<Pid> {
        let mut command = Command::new(&brief.command[0]);
        command
            .args(&brief.command[1..])
            .args(&invocation.args)
            .current_dir(&brief.folder);
        set_environment(
            &mut command,
            &brief.env,
            Path::new(&brief.folder),
            brief.sandbox.is_none(),
        );
        command.envs(invocation.env.iter().cloned());

        let descriptors: Vec<RawFd> = (streams.iter())
            .chain(self.descriptors.iter().skip(streams.len()))
            .map(AsRawFd::as_raw_fd)
            .collect();
        let mut ruleset = self
            .file_rules
            .as_ref()
            .map(FileRules::ruleset)
            .transpose()?;
        let (pass, role, resource_limits) = (self.pass, brief.role, resource_limits(brief));
        let prepare = move || {
            pass.lead_new_group()?;
            set_parent_process_death_signal(Some(Signal::KILL))?;
            if role == ChildRole::WarmHost {
                // Survives exec, and lets a host see that a run left a process behind.
                set_child_subreaper(Some(getpid()))?;
            }
            for (target, &source) in (0..).zip(&descriptors) {
                // SAFETY: `source` is open, and nothing in this process is used again after exec.
                if unsafe { libc::dup2(source, target) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            if let Some(ruleset) = ruleset.take() {
                ruleset.enforce()?;
            }
            resource_limits
                .iter()
                .try_for_each(|&(resource, limit)| Ok(setrlimit(resource, limit)?))
        };
        // SAFETY: this process has one thread, so the child inherits no lock that is held.
        unsafe { command.pre_exec(prepare) };
        // `end_tree` reaps it, with `wait4`, to learn its resource usage.
        Ok(Pid::from_child(&command.spawn()?))
    }

    /// Returns when the leader exits, or the judge sends a message or closes its socket.
    fn wait(&self, leader: Pid, channel: &SupervisorSocket) -> io::Result<()> {
        let exited = pidfd_open(leader, PidfdFlags::empty())?;
        let mut polled = vec![
            PollFd::new(&exited, PollFlags::IN),
            PollFd::new(channel, PollFlags::IN),
        ];
        polled.extend(
            self.guard
                .iter()
                .map(|guard| PollFd::new(&guard.listener, PollFlags::IN)),
        );
        while !channel.has_buffered() && polled[..2].iter().all(|entry| entry.revents().is_empty())
        {
            match poll(&mut polled, None) {
                Err(Errno::INTR) => continue,
                other => other?,
            };
            if let Some(guard) = self
                .guard
                .as_ref()
                .filter(|_| !polled[2].revents().is_empty())
            {
                guard.rule_on_one(leader);
            }
        }
        Ok(())
    }

    /// In the sandbox no process can leave the group, so one signal ends them all. Without it,
    /// those that left are ended as they become this process's children. Only processes that
    /// are not yet reaped are signalled, so no id can have been reused.
    fn end_tree(&self, leader: Pid) -> ProcessExit {
        let leader = leader.as_raw_pid();
        self.pass.kill(-leader);
        let mut exit = ProcessExit::default();
        loop {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (
                    libc::wait4(-1, &mut status, libc::WNOHANG | libc::__WALL, &mut usage),
                    usage,
                )
            };
            if pid < 0 {
                return exit;
            } else if pid == 0 {
                children_of(getpid().as_raw_pid())
                    .into_iter()
                    .for_each(|child| self.pass.kill(child));
                std::thread::sleep(Duration::from_micros(200));
                continue;
            } else if pid == leader {
                exit.status = status;
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                exit.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            exit.memory = exit.memory.max(Bytes::kib(usage.ru_maxrss as u64));
        }
    }
}

fn resource_limits(brief: &Brief) -> Vec<(Resource, Rlimit)> {
    let limits = &brief.limits;
    let within =
        |resource, wanted: u64| Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    // A program may raise a soft limit, as some do to deepen their stack.
    let soft = |resource, wanted| {
        (
            resource,
            Rlimit {
                current: within(resource, wanted),
                ..getrlimit(resource)
            },
        )
    };
    let hard = |resource, wanted| {
        (
            resource,
            Rlimit {
                current: within(resource, wanted),
                maximum: within(resource, wanted),
            },
        )
    };

    // A limit of 1, unlike 0, also keeps a crash from being piped to the system's core collector.
    let mut all = vec![
        hard(Resource::Core, 1),
        soft(Resource::Stack, limits.stack().0),
    ];
    if brief.role != ChildRole::WarmHost {
        all.push(soft(Resource::Cpu, limits.unwatched_cpu_seconds()));
    }
    if brief.sandbox.is_some() {
        all.extend([
            hard(Resource::Fsize, limits.scratch.0 + 1),
            hard(Resource::Nofile, MOST_OPEN_FILES),
        ]);
    }
    all
}

/// Whatever started the judge may have left descriptors open, and Landlock does not govern those.
fn withhold_inherited_descriptors() -> io::Result<()> {
    for entry in fs::read_dir("/proc/self/fd")? {
        if let Ok(descriptor @ 3..) = entry?.file_name().to_string_lossy().parse::<RawFd>() {
            // SAFETY: this only sets a flag on a descriptor.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

/// Root keeps only the right to pass file permissions, to reach a toolchain in another user's
/// home; Landlock still bounds it. With `no_new_privs`, exec gives nothing back.
fn drop_capabilities() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}
