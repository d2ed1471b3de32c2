//! The system calls that a program may not make, enforced by seccomp: what Landlock leaves open.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen as Width, SeccompCmpOp as Is, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch, sock_filter,
};

use super::protocol::ChildRole;
use crate::exec::machine::Confinement;

// Newer than the `libc` crate's tables on some targets, and the same on every architecture.
const FCHMODAT2: c_long = 452;
/// `setxattrat`. It and every later call, x32's too, answer as on an older kernel, so that a new
/// kernel cannot open a hole.
const FIRST_UNKNOWN: u32 = 463;

const FORBIDDEN: &[c_long] = &[
    // The network, and local services behind Unix sockets.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // Looking into other processes, or slowing them.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_process_madvise,
    libc::SYS_pidfd_getfd,
    libc::SYS_perf_event_open,
    libc::SYS_ioprio_set,
    // Stores that outlive a run, or hold the user's secrets.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Watching folders that it may not list, and reading the kernel's log.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    // Kernel surface that no solution needs.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
];

/// Landlock does not govern a file's mode, owner, times or attributes.
const FILE_METADATA: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// Answered with "no such call", on which libraries fall back to one that the filter can check.
const ABSENT: &[c_long] = &[
    // Makes sockets and opens files with no further system call.
    libc::SYS_io_uring_setup,
    // Its flags are in memory, out of a filter's sight.
    libc::SYS_clone3,
    // Names its target by a descriptor.
    libc::SYS_pidfd_send_signal,
    // Memory that is in no process's resident size.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
];

/// Allowed on the caller, which they name as 0.
const ONLY_ON_ITSELF: &[c_long] = &[libc::SYS_prlimit64, libc::SYS_sched_setaffinity];

/// On any target but 0 they report success and do nothing. A thread library names even its own
/// threads by their ids, and Mono prints a warning to standard output if that is refused.
const SETTING_PRIORITY: &[c_long] = &[
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Each names its target in its first argument.
const SIGNALLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// Lets the supervisor through the filter that it shares with its programs: a random number in
/// an argument that `kill`, `setpgid` and `ioctl` do not use. Exec wipes it from a program's memory.
#[derive(Clone, Copy)]
pub struct Pass(u64);

impl Pass {
    const ARGUMENT: u8 = 3;

    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 8];
        std::fs::File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        Ok(Self(u64::from_ne_bytes(bytes)))
    }

    /// Sends SIGKILL to a process, or to a group by its negated id.
    pub fn kill(self, target: i32) {
        // SAFETY: the call takes no pointers.
        unsafe { libc::syscall(libc::SYS_kill, target, libc::SIGKILL, 0, self.0) };
    }

    pub fn lead_new_group(self) -> io::Result<()> {
        // SAFETY: the call takes no pointers.
        match unsafe { libc::syscall(libc::SYS_setpgid, 0, 0, 0, self.0) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Whether the call succeeded.
    ///
    /// # Safety
    ///
    /// `T` must be the type that `request` reads or fills.
    pub unsafe fn ioctl<T>(self, descriptor: &OwnedFd, request: libc::Ioctl, data: &mut T) -> bool {
        // SAFETY: the caller vouches for the type, and the reference outlives the call.
        unsafe {
            libc::syscall(
                libc::SYS_ioctl,
                descriptor.as_raw_fd(),
                request,
                std::ptr::from_mut(data),
                self.0,
            ) >= 0
        }
    }

    fn is_missing(self) -> ArgumentTest {
        (Self::ARGUMENT, Width::Qword, Is::Ne, self.0)
    }
}

type ArgumentTest = (u8, Width, Is, u64);

fn argument(index: u8, is: Is, value: impl TryInto<u64>) -> ArgumentTest {
    (
        index,
        Width::Dword,
        is,
        value.try_into().unwrap_or_default(),
    )
}

/// The calls that get one answer. A call with several rules gets it if any rule holds.
#[derive(Default)]
struct Calls(Vec<(c_long, Vec<ArgumentTest>)>);

impl Calls {
    fn always(mut self, calls: &[c_long]) -> Self {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
        self
    }

    fn when(mut self, calls: &[c_long], all: &[ArgumentTest]) -> Self {
        self.0
            .extend(calls.iter().map(|&call| (call, all.to_vec())));
        self
    }

    fn compile(self, action: SeccompAction) -> io::Result<BpfProgram> {
        let build = || {
            let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
            for (call, all) in self.0 {
                #[allow(
                    clippy::useless_conversion,
                    reason = "`c_long` is narrower on 32-bit targets"
                )]
                let any = rules.entry(call.into()).or_default();
                if !all.is_empty() {
                    let all = all.into_iter().map(|(index, width, is, value)| {
                        SeccompCondition::new(index, width, is, value)
                    });
                    any.push(SeccompRule::new(all.collect::<Result<_, _>>()?)?);
                }
            }
            let arch = TargetArch::try_from(std::env::consts::ARCH)?;
            BpfProgram::try_from(SeccompFilter::new(
                rules,
                SeccompAction::Allow,
                action,
                arch,
            )?)
        };
        build().map_err(io::Error::other)
    }
}

fn forbidden() -> Calls {
    const F_SETOWN_EX: u32 = 15;
    const SOCKET_TYPE: u64 = 0xf;
    let of_type = |kind: i32| [argument(1, Is::MaskedEq(SOCKET_TYPE), kind)];
    Calls::default()
        .always(FORBIDDEN)
        .when(ONLY_ON_ITSELF, &[argument(0, Is::Ne, 0)])
        .when(
            &[libc::SYS_setpriority],
            &[argument(0, Is::Ne, libc::PRIO_PROCESS)],
        )
        .when(&[libc::SYS_setpriority], &[argument(1, Is::Ne, 0)])
        // A datagram socket can send to any address, even one of a connected pair.
        .when(&[libc::SYS_socketpair], &of_type(libc::SOCK_DGRAM))
        .when(&[libc::SYS_socketpair], &of_type(libc::SOCK_RAW))
        .when(
            &[libc::SYS_socketpair],
            &[argument(0, Is::Ne, libc::AF_UNIX)],
        )
        // A descriptor's owner is sent SIGIO, whoever that is.
        .when(&[libc::SYS_fcntl], &[argument(1, Is::Eq, libc::F_SETOWN)])
        .when(&[libc::SYS_fcntl], &[argument(1, Is::Eq, F_SETOWN_EX)])
        // Every other namespace needs a capability, which a user namespace would give.
        .when(
            &[libc::SYS_clone],
            &[argument(
                0,
                Is::MaskedEq(libc::CLONE_NEWUSER as u64),
                libc::CLONE_NEWUSER,
            )],
        )
}

/// Filters the calling thread and all that it starts. Where Landlock cannot keep signals in,
/// returns the descriptor on which the kernel asks about each one.
pub fn install(kernel: Confinement, role: ChildRole, pass: Pass) -> io::Result<Option<OwnedFd>> {
    // These report success and do nothing, so that one signal to the group ends every process.
    let mut pretended = Calls::default()
        .always(&[libc::SYS_setsid])
        .when(&[libc::SYS_setpgid], &[pass.is_missing()]);
    pretended = pretended.when(SETTING_PRIORITY, &[argument(0, Is::Ne, 0)]);
    let mut forbidden = forbidden();
    if role == ChildRole::Compiler {
        // Some compilers give up if they cannot mark their output executable. The judge does it.
        pretended = pretended.always(FILE_METADATA);
    } else {
        forbidden = forbidden.always(FILE_METADATA);
    }
    // Other requests can set a file's flags or a socket's owner.
    let harmless_ioctls = [libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    let mut other_ioctl = harmless_ioctls
        .map(|request| argument(1, Is::Ne, request))
        .to_vec();
    other_ioctl.push(pass.is_missing());
    let answers = [
        (0, pretended),
        (libc::EPERM, forbidden),
        (libc::ENOSYS, Calls::default().always(ABSENT)),
        (
            libc::ENOTTY,
            Calls::default().when(&[libc::SYS_ioctl], &other_ioctl),
        ),
        // It can reserve a whole disk at once, past the limit on file size.
        (
            libc::EOPNOTSUPP,
            Calls::default().always(&[libc::SYS_fallocate]),
        ),
    ];
    for (errno, calls) in answers {
        load(&calls.compile(SeccompAction::Errno(errno as u32))?, false)?;
    }
    load(&unknown_calls_filter(), false)?;
    if kernel.seccomp_notify {
        load(&signals_filter(pass)?, true)
    } else {
        Ok(None)
    }
}

fn signals_filter(pass: Pass) -> io::Result<BpfProgram> {
    // seccompiler has no action for notifications, so another one stands in and is replaced.
    let stand_in = SeccompAction::Trace(0);
    let mut program = Calls::default()
        .when(SIGNALLING, &[pass.is_missing()])
        .compile(stand_in.clone())?;
    for instruction in &mut program {
        if *instruction == statement(libc::BPF_RET, stand_in.clone().into()) {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}

/// seccompiler cannot compare call numbers by size.
fn unknown_calls_filter() -> BpfProgram {
    vec![
        statement(
            libc::BPF_LD | libc::BPF_W | libc::BPF_ABS,
            std::mem::offset_of!(libc::seccomp_data, nr) as u32,
        ),
        sock_filter {
            jf: 1,
            ..statement(libc::BPF_JMP | libc::BPF_JGE, FIRST_UNKNOWN)
        },
        statement(
            libc::BPF_RET,
            SeccompAction::Errno(libc::ENOSYS as u32).into(),
        ),
        statement(libc::BPF_RET, SeccompAction::Allow.into()),
    ]
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(program: &BpfProgram, listen: bool) -> io::Result<Option<OwnedFd>> {
    let program = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_ptr().cast_mut().cast(),
    };
    // Without SPEC_ALLOW, kernels before 5.16 slow a filtered process down, and its times with it.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW
        | if listen {
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
        } else {
            0
        };
    // SAFETY: `program` points to instructions in the kernel's layout, and outlives the call.
    match unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        )
    } {
        ..0 => Err(io::Error::last_os_error()),
        // SAFETY: with NEW_LISTENER the result is a new descriptor that nothing else owns.
        listener => Ok(listen.then(|| unsafe { OwnedFd::from_raw_fd(listener as i32) })),
    }
}

/// Whether an answer can let a call go on. Before Linux 5.5 it cannot, and a program that signals
/// itself, as `abort` does, would wait for ever. Such a kernel refuses the flag before it looks
/// for the notification; a later one finds that there is none.
fn can_continue(listener: &OwnedFd) -> bool {
    let mut answer = libc::seccomp_notif_resp {
        id: 0,
        val: 0,
        error: 0,
        flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
    };
    // SAFETY: the pointer is to the type that this ioctl reads.
    unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &mut answer,
        )
    };
    io::Error::last_os_error().raw_os_error() == Some(libc::ENOENT)
}

/// Whether filters work here and, if they are wanted, notifications. Tried on a thread of its
/// own, since a filter cannot be taken off.
pub fn probe(wants_notifications: bool) -> (bool, bool) {
    let attempt = move || {
        let filters = TargetArch::try_from(std::env::consts::ARCH).is_ok()
            && rustix::thread::set_no_new_privs(true).is_ok()
            && load(&unknown_calls_filter(), false).is_ok();
        let notifications = filters && wants_notifications;
        let listener = notifications.then(|| load(&unknown_calls_filter(), true).ok()?);
        (
            filters,
            listener
                .flatten()
                .is_some_and(|listener| can_continue(&listener)),
        )
    };
    std::thread::spawn(attempt).join().unwrap_or_default()
}
