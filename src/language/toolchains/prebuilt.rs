//! Candidates that are not source files: executables, scripts, classes and jars.

use std::path::Path;

use object::{Architecture, Object, ReadCache};

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::build::{
    BuildOptions, Built, EXECUTABLE, HEAD, LanguageConfig, Stage, Toolbox, extension_of,
    first_bytes, is_executable, is_runnable,
};
use crate::language::{added, native};

pub const LARGEST_COPY: Bytes = Bytes::mib(512);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrebuiltKind {
    ClassFile,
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
            "class" => Ok(Self::ClassFile),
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

pub fn prepare_executable(toolbox: &Toolbox, path: &Path, options: &BuildOptions) -> Result<Built> {
    let is_dynamic = cfg!(target_os = "linux") && is_dynamic(path, options)?;
    let copy = if is_executable(path) {
        None
    } else {
        Some(Stage::of(EXECUTABLE, text::read_bytes(path, LARGEST_COPY)?))
    };
    let mut built = run_file(toolbox, path, copy)?;
    if toolbox.keeps_warm() && is_dynamic {
        native::preload_fork_server(toolbox, &mut built)?;
    }
    Ok(built)
}

/// Runs the file where it is, so that it finds what it expects beside it. A file that cannot run
/// there, for example because it lacks its execute bit, runs as the given `copy`.
pub fn run_file(toolbox: &Toolbox, path: &Path, copy: Option<Stage>) -> Result<Built> {
    let mut built = Built::default();
    let program = match copy {
        Some(stage) => built.hold(toolbox.stage(&stage)?).join(stage.main()),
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
