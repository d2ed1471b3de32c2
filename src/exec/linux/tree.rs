//! The processes below a supervisor, as `/proc` shows them. Any of them may vanish mid-read.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::Pid;

use crate::base::units::Bytes;

/// Far past any limit, so a walk of a runaway tree still ends soon.
const MOST_PROCESSES: usize = 2048;

/// Without `CONFIG_PROC_CHILDREN`, children can be found only by reading every process.
static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// The fields of `/proc/PID/stat` that matter here.
#[derive(Debug, PartialEq, Eq)]
struct Stat {
    state: char,
    parent: i32,
    /// Its own, and that of the children it has waited for.
    cpu_ticks: u64,
    threads: usize,
    resident_pages: u64,
}

impl Stat {
    fn read(pid: i32) -> Option<Self> {
        Self::parse(&fs::read(format!("/proc/{pid}/stat")).ok()?)
    }

    /// Whether it wants the CPU or waits for the disk, rather than for an event.
    fn is_runnable(&self) -> bool {
        matches!(self.state, 'R' | 'D')
    }

    fn parse(line: &[u8]) -> Option<Self> {
        // The program chooses its name, which may hold any bytes, `)` among them.
        let name_end = line.iter().rposition(|&byte| byte == b')')?;
        let fields: Vec<&str> = str::from_utf8(&line[name_end + 1..])
            .ok()?
            .split_whitespace()
            .collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            state: fields.first()?.chars().next()?,
            parent: field(4)? as i32,
            cpu_ticks: field(14)? + field(15)? + field(16)? + field(17)?,
            threads: field(20)? as usize,
            resident_pages: field(24)?,
        })
    }
}

pub fn is_runnable(thread: Pid) -> bool {
    Stat::read(thread.as_raw_pid()).is_some_and(|stat| stat.is_runnable())
}

fn numbered_entries(folder: &str) -> Vec<i32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

fn threads_of(pid: i32) -> Vec<i32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

pub fn children_of(pid: i32) -> Vec<i32> {
    if !*LISTS_CHILDREN {
        let is_child = |other: &i32| Stat::read(*other).is_some_and(|stat| stat.parent == pid);
        return numbered_entries("/proc")
            .into_iter()
            .filter(is_child)
            .collect();
    }
    let mut children = Vec::new();
    for thread in threads_of(pid) {
        let list =
            fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")).unwrap_or_default();
        children.extend(
            list.split_whitespace()
                .filter_map(|child| child.parse::<i32>().ok()),
        );
    }
    children
}

struct ProcessEntry {
    pid: i32,
    /// A thread that is alive. Once the first one has exited, its entry shows no memory or files.
    live_thread: i32,
    stat: Stat,
}

impl ProcessEntry {
    fn read(pid: i32) -> Option<Self> {
        let mut process = Self {
            pid,
            live_thread: pid,
            stat: Stat::read(pid)?,
        };
        if process.stat.state == 'Z' && process.stat.threads > 1 {
            process.live_thread = threads_of(pid).pop()?;
            process.stat.resident_pages = Stat::read(process.live_thread)?.resident_pages;
        }
        Some(process)
    }

    fn resident(&self) -> u64 {
        self.stat.resident_pages * rustix::param::page_size() as u64
    }

    fn proportional(&self) -> Option<u64> {
        let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.live_thread)).ok()?;
        let kib = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(kib.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}

pub struct ProcessTree(Vec<ProcessEntry>);

impl From<Pid> for ProcessTree {
    fn from(root: Pid) -> Self {
        Self::walk(vec![root.as_raw_pid()])
    }
}

impl ProcessTree {
    pub fn below(supervisor: i32) -> Self {
        Self::walk(children_of(supervisor))
    }

    /// Parents are read before their children, so a child that is reaped meanwhile is never
    /// counted twice.
    fn walk(mut pending: Vec<i32>) -> Self {
        let mut processes: Vec<ProcessEntry> = Vec::new();
        while let Some(pid) = pending.pop().filter(|_| processes.len() < MOST_PROCESSES) {
            if processes.iter().all(|seen| seen.pid != pid) {
                processes.extend(ProcessEntry::read(pid));
                pending.extend(children_of(pid));
            }
        }
        Self(processes)
    }

    pub fn processes(&self) -> usize {
        self.0.len()
    }

    pub fn threads(&self) -> usize {
        self.0.iter().map(|process| process.stat.threads).sum()
    }

    pub fn cpu(&self) -> Duration {
        let ticks: u64 = self.0.iter().map(|process| process.stat.cpu_ticks).sum();
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
    }

    pub fn resident(&self) -> Bytes {
        Bytes(self.0.iter().map(ProcessEntry::resident).sum())
    }

    /// Resident size with each shared page divided among its users.
    pub fn proportional(&self) -> Bytes {
        Bytes(
            self.0
                .iter()
                .map(|process| process.proportional().unwrap_or_else(|| process.resident()))
                .sum(),
        )
    }

    /// Each with its process's id.
    pub fn thread_ids(&self) -> impl Iterator<Item = (i32, i32)> {
        (self.0.iter()).flat_map(|process| {
            (threads_of(process.pid).into_iter()).map(|thread| (process.pid, thread))
        })
    }

    pub fn is_runnable(&self) -> bool {
        let mut threads = self
            .thread_ids()
            .filter_map(|(_, thread)| Stat::read(thread));
        self.0.iter().any(|process| process.stat.is_runnable())
            || threads.any(|stat| stat.is_runnable())
    }

    /// Files of `folder` that are deleted but still open, which no listing shows.
    pub fn deleted_file_bytes(&self, folder: &Path) -> u64 {
        let Ok(folder) = folder.metadata() else {
            return 0;
        };
        let mut sizes = HashMap::new();
        for process in &self.0 {
            let open = format!("/proc/{}/fd", process.live_thread);
            for descriptor in numbered_entries(&open) {
                if let Ok(file) = fs::metadata(format!("{open}/{descriptor}"))
                    && file.is_file()
                    && file.nlink() == 0
                    && file.dev() == folder.dev()
                {
                    sizes.insert(file.ino(), file.len());
                }
            }
        }
        sizes.into_values().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_shift_the_fields() {
        let line =
            b"7 (a) Z 1 \xff) R 5 7 7 0 -1 4194304 90 0 0 0 10 20 30 40 20 0 3 0 99 8192 123 0";
        let expected = Stat {
            state: 'R',
            parent: 5,
            cpu_ticks: 100,
            threads: 3,
            resident_pages: 123,
        };
        assert_eq!(Stat::parse(line), Some(expected));
    }
}
