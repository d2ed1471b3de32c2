//! A running process group, as libproc shows it.

use std::time::Duration;

use rustix::process::Pid;

use crate::exec::runner::Activity;
use crate::exec::watch::Usage;

const MOST_PROCESSES: usize = 256;

unsafe extern "C" {
    /// Fills in the numerator and denominator that turn ticks into nanoseconds.
    safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> libc::c_int;
}

fn tasks_of(group: Pid) -> impl Iterator<Item = libc::proc_taskinfo> {
    let mut members = [0; MOST_PROCESSES];
    let size = size_of_val(&members) as libc::c_int;
    // SAFETY: `size` is the buffer's.
    unsafe { libc::proc_listpgrppids(group.as_raw_pid(), members.as_mut_ptr().cast(), size) };
    members
        .into_iter()
        .filter(|&pid| pid > 0)
        .filter_map(|pid| {
            let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
            // SAFETY: all zeros is a valid `proc_taskinfo`, and `size` is its size.
            unsafe {
                let mut task: libc::proc_taskinfo = std::mem::zeroed();
                let buffer = (&raw mut task).cast();
                (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, buffer, size) == size)
                    .then_some(task)
            }
        })
}

pub fn usage_of(group: Pid) -> Usage {
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    let [numerator, denominator] = ratio.map(u64::from);
    let mut usage = Usage::default();
    for task in tasks_of(group) {
        let ticks = task.pti_total_user + task.pti_total_system;
        usage.cpu += Duration::from_nanos(ticks * numerator / denominator);
        usage.memory.0 += task.pti_resident_size;
        usage.is_busy |= task.pti_numrunning > 0;
    }
    usage
}

pub fn activity_of(group: Pid) -> Activity {
    if usage_of(group).is_busy {
        Activity::Busy
    } else {
        Activity::Idle
    }
}
