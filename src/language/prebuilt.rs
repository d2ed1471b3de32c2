//! Candidates that are not source files: executables, scripts, classes and jars.

use std::path::Path;

use object::{Architecture, FileKind, Object, ReadCache};

use super::builtin::added;
use super::compile::EXECUTABLE;
use super::stage::Stage;
use super::tool::{first_bytes, is_executable};
use super::{BuildOptions, Built, LanguageConfig, Toolchains, extension_of, jvm, native, wrapper};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;

pub const LARGEST_COPY: Bytes = Bytes::mib(512);
/// Enough for an executable's headers, or for a `#!` line.
pub const HEAD: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrebuiltKind {
    Class,
    Jar,
    Script,
    Executable,
}

impl PrebuiltKind {
    /// The error completes "PATH: ...".
    pub fn of(path: &Path, languages: &[LanguageConfig]) -> Result<Self, String> {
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
            extension => {
                if let Some(table) = added::table_for(path) {
                    return Err(format!(
                        "no language is set up for .{extension} files. These lines in harness.toml add one:\n\n{table}"
                    ));
                }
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
    use FileKind::*;
    head.starts_with(b"#!")
        || matches!(
            FileKind::parse(head),
            Ok(Elf32 | Elf64 | MachO64 | MachOFat32 | Pe32 | Pe64)
        )
}

pub fn prepare(toolchains: &Toolchains, path: &Path, options: &BuildOptions) -> Result<Built> {
    let mut built = match PrebuiltKind::of(path, &toolchains.languages).map_err(Error::Usage)? {
        PrebuiltKind::Class => jvm::prepare_class(toolchains, path, options)?,
        PrebuiltKind::Jar => jvm::prepare_jar(toolchains, path, options)?,
        PrebuiltKind::Script => wrapper::prepare(toolchains, path, options)?,
        PrebuiltKind::Executable => prepare_executable(toolchains, path, options)?,
    };
    built.program.fresh.readable.sort();
    built.program.fresh.readable.dedup();
    Ok(built)
}

fn prepare_executable(
    toolchains: &Toolchains,
    path: &Path,
    options: &BuildOptions,
) -> Result<Built> {
    let is_dynamic = cfg!(target_os = "linux") && is_dynamic(path, options)?;
    let copy = if is_executable(path) {
        None
    } else {
        Some(Stage::of(EXECUTABLE, text::read_bytes(path, LARGEST_COPY)?))
    };
    let mut built = run_file(toolchains, path, copy)?;
    if toolchains.keeps_warm() && is_dynamic {
        native::preload_fork_server(toolchains, &mut built)?;
    }
    Ok(built)
}

/// Runs the file where it is, so that it finds what it expects beside it, and may read that one
/// file. A file that cannot run as it is, having lost its mode in a download, say, runs as a `copy`.
pub fn run_file(toolchains: &Toolchains, path: &Path, copy: Option<Stage>) -> Result<Built> {
    let mut built = Built::default();
    let program = match copy {
        Some(stage) => built.hold(toolchains.stage(&stage)?).join(stage.main()),
        None => path.to_owned(),
    };
    built.program.fresh.readable.push(program.clone());
    built.program.fresh.command.push(program.into());
    Ok(built)
}

/// Refuses a program for another system: it would fail as if it had crashed, which would blame
/// the contestant.
fn is_dynamic(path: &Path, options: &BuildOptions) -> Result<bool> {
    let inspect = |path: &Path| {
        let bytes = ReadCache::new(std::fs::File::open(path).ok()?);
        let file = object::File::parse(&bytes).ok()?;
        Some((
            (file.format(), file.architecture()),
            file.section_by_name(".interp").is_some(),
        ))
    };
    let refusal = match (inspect(path), inspect(Path::new("/proc/self/exe"))) {
        (_, None) => return Ok(false),
        (Some((platform, is_dynamic)), Some((own, _))) if platform == own => return Ok(is_dynamic),
        (Some((platform, _)), Some(((format, Architecture::X86_64), _)))
            if platform == (format, Architecture::I386) =>
        {
            if options.reach.unbounded {
                return Ok(false);
            }
            "a 32-bit executable cannot run in the sandbox: pass its source, or --sandbox off"
        }
        _ => "this executable was built for another system or processor: pass its source instead",
    };
    Err(Error::Judge(refusal.to_owned()))
}
