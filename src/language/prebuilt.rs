//! Candidates that are not source files: executables, scripts, classes and jars.

use std::path::Path;
use std::sync::Arc;

use super::compile::EXECUTABLE;
use super::definition::{Language, extension_of};
use super::stage::Stage;
use super::tool::{first_bytes, is_executable};
use super::{BuildOptions, Built, Toolchains, java, native, wrapper};
use crate::error::{Error, Result};
use crate::exec::Launch;
use crate::text;
use crate::units::Bytes;

pub const LARGEST_COPY: Bytes = Bytes::mib(512);
/// Enough for an ELF header and the name of its loader, or for a `#!` line.
const HEAD: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Class,
    Jar,
    Script,
    Executable,
}

impl Kind {
    /// The error completes "PATH: ...".
    pub fn of(path: &Path, languages: &[Language]) -> Result<Self, String> {
        if !path.is_file() {
            return Err("not a regular file".to_owned());
        }
        let head = first_bytes(path, HEAD).map_err(|error| text::describe(&error))?;
        match extension_of(path).as_str() {
            "class" => Ok(Self::Class),
            "jar" => Ok(Self::Jar),
            _ if is_runnable(&head) && !head.starts_with(b"#!") => Ok(Self::Executable),
            _ if text::decode(&head).starts_with("#!") => Ok(Self::Script),
            "sh" => Ok(Self::Script),
            "" if is_executable(path) && !head.is_empty() && !head.contains(&0) => Ok(Self::Script),
            _ => {
                let known: Vec<&str> = languages
                    .iter()
                    .flat_map(|language| &language.extensions)
                    .map(String::as_str)
                    .collect();
                Err(format!(
                    "not an executable, a script, a .class or .jar, or a source file (.{}); add other languages under [languages.NAME] in harness.toml",
                    known.join(", .")
                ))
            }
        }
    }
}

/// Whether the system could start a file that begins so.
pub fn is_runnable(head: &[u8]) -> bool {
    let magics: [&[u8]; 5] = [
        b"#!",
        b"\x7fELF",
        b"\xcf\xfa\xed\xfe",
        b"\xca\xfe\xba\xbe",
        b"MZ",
    ];
    magics.iter().any(|magic| head.starts_with(magic))
}

pub fn prepare(toolchains: &Toolchains, path: &Path, order: &BuildOptions) -> Result<Built> {
    let mut built = match Kind::of(path, &toolchains.languages).map_err(Error::Usage)? {
        Kind::Class => java::prepare_class(toolchains, path, order)?,
        Kind::Jar => java::prepare_jar(toolchains, path, order)?,
        Kind::Script => wrapper::prepare(toolchains, path, order)?,
        Kind::Executable => prepare_executable(toolchains, path, order)?,
    };
    built.program.fresh.readable.sort();
    built.program.fresh.readable.dedup();
    Ok(built)
}

fn prepare_executable(toolchains: &Toolchains, path: &Path, order: &BuildOptions) -> Result<Built> {
    let head = first_bytes(path, HEAD).map_err(|error| Error::Usage(text::describe(&error)))?;
    check_platform(&head, order)?;
    let copy = if is_executable(path) {
        None
    } else {
        Some(Stage::of(EXECUTABLE, text::read_bytes(path, LARGEST_COPY)?))
    };
    let mut built = run_file(toolchains, path, copy)?;
    let is_dynamic = head.windows(4).any(|window| window == b"/ld-");
    if toolchains.keeps_warm() && is_dynamic {
        native::preload_fork_server(toolchains, &mut built)?;
    }
    Ok(built)
}

/// Runs the file where it is, so that it finds what it expects beside it, and may read that one
/// file. A file that cannot run as it is, having lost its mode in a download, say, runs as a `copy`.
pub fn run_file(toolchains: &Toolchains, path: &Path, copy: Option<Stage>) -> Result<Built> {
    let mut built = Built::default();
    let (mut program, mut readable) = (path.to_owned(), path.to_owned());
    if let Some(stage) = copy {
        let entry = toolchains.stage(&stage)?;
        (program, readable) = (entry.path().join(stage.main()), entry.path().to_owned());
        built.entries.push(Arc::new(entry));
    }
    built.program.fresh = Launch {
        command: vec![program.into()],
        readable: vec![readable],
        ..Launch::default()
    };
    Ok(built)
}

/// A program for another system would fail as if it had crashed, which would blame the contestant.
fn check_platform(head: &[u8], order: &BuildOptions) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let own = first_bytes(Path::new("/proc/self/exe"), HEAD).unwrap_or_default();
    // The magic number, the word size and the byte order; then the processor.
    let is_native = [0..6, 18..20]
        .into_iter()
        .all(|field| head.get(field.clone()) == own.get(field));
    let is_32_bit_x86 = head.starts_with(b"\x7fELF\x01")
        && head.get(18) == Some(&3)
        && cfg!(target_arch = "x86_64");
    if is_native || own.is_empty() || (is_32_bit_x86 && order.reach.unbounded) {
        Ok(())
    } else if is_32_bit_x86 {
        Err(Error::Judge(
            "a 32-bit executable cannot run in the sandbox: pass its source, or --sandbox off"
                .to_owned(),
        ))
    } else {
        Err(Error::Judge(
            "this executable was built for another system or processor: pass its source instead"
                .to_owned(),
        ))
    }
}
