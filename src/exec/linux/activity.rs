//! What a program that does not want the CPU is waiting for, from `/proc/TID/syscall`.

use std::fs;

use libc::c_long;

use super::tree::ProcessTree;
use crate::exec::runner::Activity;

/// Only a pipe makes these block.
const TRANSFERS: &[c_long] = &[
    libc::SYS_read,
    libc::SYS_readv,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_splice,
];
const SLEEPS: &[c_long] = &[libc::SYS_nanosleep, libc::SYS_clock_nanosleep];
/// Each with the place of its timeout among the arguments, and the value that means none.
const POLLS: &[(c_long, usize, u32)] = &[
    (libc::SYS_ppoll, 2, 0),
    (libc::SYS_pselect6, 4, 0),
    (libc::SYS_epoll_pwait, 3, u32::MAX),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_poll, 2, u32::MAX),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_select, 4, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_epoll_wait, 3, u32::MAX),
];

pub fn of(tree: &ProcessTree) -> Activity {
    // With no process, it is about to start or the supervisor is about to report its end.
    if tree.processes() == 0 || tree.is_runnable() {
        return Activity::Busy;
    }
    let seen: Vec<Activity> = (tree.thread_ids())
        .filter_map(|(process, thread)| {
            match fs::read_to_string(format!("/proc/{thread}/syscall")) {
                Ok(call) => of_thread(&call, thread == process),
                Err(_) => Some(Activity::Idle),
            }
        })
        .collect();
    [
        Activity::Busy,
        Activity::Asleep,
        Activity::Idle,
        Activity::Waiting,
    ]
    .into_iter()
    .find(|activity| seen.contains(activity))
    .unwrap_or(Activity::Asleep)
}

/// None for a thread that waits for another of the program's own. Runtimes keep threads that
/// poll for their own ends, so only the first thread's polling counts.
fn of_thread(call: &str, is_first: bool) -> Option<Activity> {
    let mut words = call.split_whitespace();
    let Ok(number) = words.next()?.parse::<c_long>() else {
        return Some(Activity::Busy); // The word is "running".
    };
    if TRANSFERS.contains(&number) {
        return Some(Activity::Waiting);
    } else if SLEEPS.contains(&number) {
        return Some(Activity::Asleep);
    }
    let &(_, place, never) = POLLS.iter().find(|poll| is_first && poll.0 == number)?;
    let timeout = u64::from_str_radix(words.nth(place)?.strip_prefix("0x")?, 16).ok()?;
    Some(match timeout as u32 == never {
        true => Activity::Waiting,
        false => Activity::Asleep,
    })
}
