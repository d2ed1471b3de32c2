//! The words for a [`BuildNote`].

use std::fmt;

use crate::model::note::BuildNote;

impl fmt::Display for BuildNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
Self::NoSanitizerRuntime => f.write_str(
"This compiler has no sanitizer runtime, so bad indexes and overflows were not looked for. `judge doctor` says how to get it.",
),
            Self::WebSpaces => f.write_str("The source has non-breaking or invisible spaces, as code pasted from a web page does. They were read as plain spaces; an online judge may refuse them."),
            Self::WindowsFormat { is_translated: true } => f.write_str("Its %I64d was read as %lld, as on Windows, where Codeforces runs. A judge on Linux would misread it; %lld works on both."),
            Self::WindowsFormat { is_translated: false } => f.write_str("It has %I64d, which only Windows reads as a 64-bit number, and this problem's site runs Linux. Write %lld."),
            Self::Withheld(path) => write!(f, "It names {}, which is not one of its own files and was withheld. To grant it, pass --allow-read with that path.", path.display()),
            Self::OtherFlags(flags) => write!(f, "It was compiled with {flags}, having failed without that."),
            Self::OtherLanguage { extension, language } => write!(f, "This .{extension} file is {language}, and was compiled as such. Submit it as {language}."),
            Self::OtherRuntime { tool, is_installed: true } => write!(f, "It is written for `{tool}`, and was run with that."),
            Self::OtherRuntime { tool, is_installed: false } => write!(f, "It is written for `{tool}`, which is not on PATH. Install it, or give its path as `tool` under the language in harness.toml."),
            Self::CargoDependency(name) => write!(f, "It uses the crate `{name}`, but Cargo.toml is not read: a source is compiled by rustc alone. Run `cargo build --release` and judge the executable in target/release, or copy the crate's code into the source."),
            Self::MissingModule { runtime, module, variable } => write!(f, "{runtime} found no module {module}. It sees the packages that are installed for it (`judge doctor` shows which {runtime} runs), those on {variable}, and the files in the program's folder that an `import` statement names."),
            Self::UnreadPackages { runtime, variable, unread } => write!(f, "{runtime} found no such module. It sees its own, those on {variable}, and the program's own files that it names by a relative path; {unread} is not read."),
            Self::NeedsSharedMemory(library) => write!(f, "It uses {library}, which needs shared memory in /dev/shm or sockets, and the sandbox gives it neither. Use one process, as online judges expect, or pass --sandbox off."),
            Self::DeniedOperation => f.write_str("The sandbox may have denied it something: a program has no network, and cannot reach other processes or change files outside its scratch folder. --sandbox off lifts that."),
            Self::DeniedFile => f.write_str("The sandbox may have denied it something: a program reads only its own files and its toolchain, and writes only in its scratch folder. --allow-read PATH lets it read more."),
            Self::WallClockOnly => f.write_str("The portable engine measures wall-clock time, not CPU time, and cannot measure or limit memory."),
            Self::NoSandbox { is_portable_engine } => {
                let what = match is_portable_engine {
                    true => "The portable engine",
                    false => "On this system the judge",
                };
                write!(f, "{what} has no sandbox: programs run with your own rights.")
            }
            Self::SandboxGaps(gaps) => {
                let gaps = gaps.iter().map(|(what, needs)| format!("{what} (needs {needs})"));
                write!(f, "The sandbox cannot stop programs from {}. Linux 6.2 or later has all it needs.", gaps.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
