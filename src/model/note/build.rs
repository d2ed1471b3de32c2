//! Notes on how a program was built, and on what its compiler or runtime said.

use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub enum BuildNote {
    NoSanitizerRuntime,
    /// Non-breaking or invisible spaces in the source were read as plain ones.
    WebSpaces,
    /// It has `%I64d` or its like, which was or was not read as `%lld`.
    WindowsFormat {
        is_translated: bool,
    },
    /// The source names a file that the program may not read.
    Withheld(PathBuf),
    /// It compiled only with these flags.
    OtherFlags(String),
    /// The file is in another language than its extension says.
    OtherLanguage {
        extension: String,
        language: &'static str,
    },
    /// The source asks for another runtime than the configured one.
    OtherRuntime {
        tool: &'static str,
        is_installed: bool,
    },
    /// It uses this crate, which only Cargo would supply.
    CargoDependency(String),
    /// A runtime that sees the installed packages, and those on `variable`, lacks a module.
    MissingModule {
        runtime: &'static str,
        module: String,
        variable: &'static str,
    },
    /// A runtime lacks a module that may be in the folder `unread`.
    UnreadPackages {
        runtime: &'static str,
        variable: &'static str,
        unread: &'static str,
    },
    /// It uses this library, which needs shared memory or sockets.
    NeedsSharedMemory(&'static str),
    /// The sandbox may have refused a system call.
    DeniedOperation,
    /// The sandbox may have refused to open a file.
    DeniedFile,
    /// Neither CPU time nor memory is measured.
    WallClockOnly,
    NoSandbox {
        is_portable_engine: bool,
    },
    /// What the sandbox cannot stop on this kernel, each with the feature that it would need.
    SandboxGaps(Vec<(&'static str, &'static str)>),
}
