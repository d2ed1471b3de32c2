//! A program as a job object, which no process leaves and which ends with the judge.

use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use wait_timeout::ChildExt;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use crate::base::interrupt;
use crate::base::units::Bytes;
use crate::exec::runner::Activity;
use crate::exec::watch::{TICK, Usage};
use crate::exec::{Ending, Limits};

const MOST_PROCESSES: usize = 256;
/// CPU time advances in steps of 16 ms, so only a longer standstill means rest.
const STANDSTILL: Duration = Duration::from_millis(50);
/// How many ticks the processes get to let go of the scratch folder.
const TICKS_TO_END: u32 = 500;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps no handle to the first thread, by which to resume it.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub struct ProcessJob {
    child: Child,
    object: Arc<JobObject>,
}

struct JobObject {
    handle: OwnedHandle,
    /// The CPU time at the last look, and when it last rose.
    progress: Mutex<(Duration, Instant)>,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl ProcessJob {
    pub fn start(mut command: Command, _: &Limits) -> io::Result<Self> {
        let object = Arc::new(JobObject::new()?);
        // SAFETY: the call takes no pointers. Programs inherit the mode, so that a crash or a
        // missing DLL ends them, and opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // Suspended, it can start nothing before it is in the job. In a group of its own, it
        // leaves Ctrl-C to the judge.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut child = command.spawn()?;
        let (job, process) = (object.handle.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job, process) == 0 || NtResumeProcess(process) < 0 } {
            let error = io::Error::last_os_error();
            let _ = child.kill();
            return Err(error);
        }
        Ok(Self { child, object })
    }

    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        Ok(self.child.wait_timeout(time)?.is_some())
    }

    pub fn usage(&mut self) -> Usage {
        self.object.usage()
    }

    pub fn activity(&self) -> impl Fn() -> Activity + Send + Sync + use<> {
        let object = Arc::clone(&self.object);
        move || match object.usage().is_busy {
            true => Activity::Busy,
            false => Activity::Idle,
        }
    }

    /// Ends whatever still runs.
    pub fn end(&mut self) -> io::Result<(Ending, Usage)> {
        self.object.terminate();
        let status = self.child.wait()?;
        let memory = memory_of(self.child.as_raw_handle());
        let usage = Usage {
            cpu: self.object.cpu(),
            memory: Bytes(memory.PeakWorkingSetSize as u64),
            is_busy: false,
        };
        Ok((Ending::of(status), usage))
    }
}

impl Drop for ProcessJob {
    fn drop(&mut self) {
        self.object.terminate();
    }
}

impl JobObject {
    fn new() -> io::Result<Self> {
        // SAFETY: neither attributes nor a name are given, and the handle is new.
        let handle = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the pointer and the size are those of the type that this class names.
        let is_set = unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        };
        if is_set == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Self {
            handle,
            progress: Mutex::new((Duration::ZERO, Instant::now())),
        })
    }

    /// All zeros where the system does not answer.
    ///
    /// # Safety
    ///
    /// `T` must be the plain structure that `class` names.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: the caller vouches for the type, and the size is its own.
        unsafe {
            let mut answer: T = std::mem::zeroed();
            let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, null_mut());
            answer
        }
    }

    /// Of every process that has been in the job.
    fn cpu(&self) -> Duration {
        // SAFETY: the type is the class's.
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime) as u64 * 100)
    }

    fn members(&self) -> impl Iterator<Item = u32> + use<> {
        // SAFETY: the type is the class's.
        let members: Members = unsafe { self.query(JobObjectBasicProcessIdList) };
        (members.ids.into_iter().take(members.listed as usize)).map(|id| id as u32)
    }

    /// Memory is the working set. The job's own count is of committed memory, which would take
    /// in every large array that a program declares and never touches.
    fn usage(&self) -> Usage {
        let mut usage = Usage {
            cpu: self.cpu(),
            ..Usage::default()
        };
        for id in self.members() {
            // SAFETY: the call takes no pointers, and the handle is new.
            let process = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
            if let Ok(process) = process {
                usage.memory.0 += memory_of(process.as_raw_handle()).WorkingSetSize as u64;
            }
        }
        let mut progress = self.progress.lock();
        if usage.cpu > progress.0 {
            *progress = (usage.cpu, Instant::now());
        }
        usage.is_busy = progress.1.elapsed() < STANDSTILL;
        usage
    }

    /// Returns once the processes are gone, since their open files cannot be removed before.
    fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        for _ in (0..TICKS_TO_END).take_while(|_| self.members().next().is_some()) {
            std::thread::sleep(TICK);
        }
    }
}

/// All zeros where the system does not answer.
fn memory_of(process: HANDLE) -> PROCESS_MEMORY_COUNTERS {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointer and the size are those of the type that the call fills.
    unsafe { K32GetProcessMemoryInfo(process, &mut memory, size_of_val(&memory) as u32) };
    memory
}

/// # Safety
///
/// `handle` must be null, for a call that failed, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller vouches for it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// It holds a MiB, so that a program may ask much before it listens.
pub fn large_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut read, mut write) = (null_mut(), null_mut());
    // SAFETY: the pointers outlive the call, which fills them with new handles or not at all.
    unsafe {
        CreatePipe(&mut read, &mut write, null(), 1 << 20);
        Ok((owned(read)?.into(), owned(write)?.into()))
    }
}

pub fn catch_interrupts() -> io::Result<()> {
    extern "system" fn handle(_event: u32) -> i32 {
        interrupt::flag().store(true, Relaxed);
        1
    }
    // SAFETY: the handler runs on a thread of its own, and only sets a flag.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
