//! Keeps a program's signals among its own processes, on kernels before Landlock ABI 6.
//!
//! A filter alone cannot tell the program's children from strangers, so the kernel asks the
//! supervisor. The target is a plain number in a register, which cannot change after the check.

use std::os::fd::OwnedFd;

use rustix::process::Pid;

use super::syscalls::Pass;

pub struct SignalGuard {
    pub listener: OwnedFd,
    pub pass: Pass,
}

impl SignalGuard {
    /// Answers one waiting call. Every process of the program is in `group`, and cannot leave it.
    pub fn rule_on_one(&self, group: Pid) {
        // SAFETY: all zeros is a valid request, and the kernel demands it.
        let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the pointer is to the type that this ioctl fills.
        if !unsafe {
            self.pass
                .ioctl(&self.listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request)
        } {
            return; // The caller was killed meanwhile.
        }
        let error = match request.data.args[0] as i32 {
            0 => 0,
            target @ ..0 if target == -group.as_raw_pid() => 0,
            ..0 => libc::EPERM,
            // SAFETY: the call takes no pointers.
            target => match unsafe { libc::getpgid(target) } {
                ..0 => libc::ESRCH,
                its_group if its_group == group.as_raw_pid() => 0,
                _ => libc::EPERM,
            },
        };
        let flags = if error == 0 {
            libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32
        } else {
            0
        };
        let mut response = libc::seccomp_notif_resp {
            id: request.id,
            val: 0,
            error: -error,
            flags,
        };
        // SAFETY: the pointer is to the type that this ioctl reads.
        unsafe {
            self.pass.ioctl(
                &self.listener,
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &mut response,
            )
        };
    }
}
