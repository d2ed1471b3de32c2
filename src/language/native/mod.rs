//! The warm host of native programs: linked in where that can be done, and else preloaded.

use std::path::Path;
use std::sync::Arc;

use crate::base::cache::Entry;
use crate::base::error::Result;
use crate::base::units::Bytes;
use crate::language::build::{
    Build, BuildKind, Built, CompileJob, Compiled, EXECUTABLE, Stage, Toolbox, Unit,
};
use crate::language::syntax::Words;

const FORK_SERVER: &str = concat!(
    include_str!("runtime/host.c"),
    include_str!("runtime/reset.c"),
    include_str!("runtime/server.c")
);
/// Set in the environment, it starts the fork server that a program holds.
const FORK_SERVER_SWITCH: &str = "JUDGE_FORK_SERVER";
const FAILED_TO_LINK: Words = &["ld returned", "linker command failed", "linking with"];

/// How a language links the host into a static program, which starts several times faster.
pub struct StaticLink<'a> {
    /// The C compiler for the host, and the flag that says where it takes over.
    pub compiler: &'a str,
    pub hook: &'static str,
    pub libraries: Words,
    /// Adds the flags, given the host's object file.
    pub link: for<'j> fn(CompileJob<'j>, &Path) -> CompileJob<'j>,
}

pub fn build(
    unit: &Unit<'_>,
    job: &CompileJob<'_>,
    how: &StaticLink<'_>,
    compile: impl Fn(&CompileJob<'_>) -> Result<Compiled>,
) -> Result<Build> {
    let toolbox = unit.toolbox;
    let has_sanitizer =
        (job.command.iter()).any(|word| word.to_string_lossy().starts_with("-fsanitize="));
    // A sanitizer takes milliseconds to start, which a fork saves. One that the user has asked for may
    // be of any kind, and is left alone.
    let forking = StaticLink {
        hook: "-DUNDER_A_SANITIZER",
        libraries: &[],
        link: |job, host| job.with(["-x", "none"]).with([host]),
        ..*how
    };
    let how = match unit.options.kind {
        _ if !has_sanitizer => Some(how),
        BuildKind::Checked => Some(&forking),
        _ => None,
    };
    // The host is linked in under every engine, so that undefined behaviour is the same in all.
    let mut linked = None;
    if let Some(how) = how
        && let Some(host) = static_host(toolbox, how)?
    {
        let object = host.path().join("fork_server.o");
        let mut job = (how.link)(job.clone(), &object);
        job.readable.push(object);
        match compile(&job)? {
            Err(failure)
                if FAILED_TO_LINK
                    .iter()
                    .any(|sign| failure.output.contains(sign)) => {}
            compiled => linked = Some((compiled, Some(host))),
        }
    }
    let (compiled, host) = match linked {
        Some(linked) => linked,
        None => (compile(job)?, None),
    };
    let mut build = unit.finish(compiled, "")?;
    let Ok(built) = &mut build else {
        return Ok(build);
    };

    if toolbox.keeps_warm() && unit.config.run.words() == ["{exe}"] {
        match host {
            Some(host) => wake(built, host, Vec::new()),
            None if has_sanitizer => {}
            None => preload_fork_server(toolbox, built)?,
        }
    }
    Ok(build)
}

/// What a compiler says of its target when asked `question`. Empty on Linux, where nothing
/// depends on it.
pub fn target(unit: &Unit<'_>, question: &str) -> String {
    let compiler = unit.compile.tool().filter(|_| !cfg!(target_os = "linux"));
    let said = compiler.and_then(|name| unit.toolbox.tool(name).ok()?.ask(&[question]).ok());
    said.unwrap_or_default()
}

/// On macOS and Windows, the size of the stack is written into the program.
pub fn stack_flag(target: &str, stack: Bytes) -> Option<String> {
    // The most that macOS takes, in whole pages.
    let size = stack.min(Bytes::mib(512)).0 >> 20 << 20;
    let is = |names: &[&str]| names.iter().any(|name| target.contains(name));
    if is(&["-apple-"]) {
        Some(format!("-Wl,-stack_size,{size:#x}"))
    } else if is(&["-msvc"]) {
        Some(format!("-Wl,/STACK:{size}"))
    } else {
        is(&["mingw", "cygwin", "-windows-gnu"]).then(|| format!("-Wl,--stack,{size}"))
    }
}

/// None where this machine cannot link statically.
fn static_host(toolbox: &Toolbox, how: &StaticLink<'_>) -> Result<Option<Arc<Entry>>> {
    let has = |library: &&str| {
        let question = format!("-print-file-name={library}");
        let path = toolbox
            .tool(how.compiler)
            .and_then(|compiler| compiler.ask(&[&question]));
        path.is_ok_and(|path| Path::new(path.trim()).is_absolute())
    };
    if !cfg!(target_os = "linux") || !how.libraries.iter().all(has) {
        return Ok(None);
    }
    build_host(
        toolbox,
        how.compiler,
        &[how.hook, "-c", "-o", "fork_server.o"],
    )
}

/// Keeps a dynamically linked program warm. It needs no source.
pub fn preload_fork_server(toolbox: &Toolbox, built: &mut Built) -> Result<()> {
    let flags = ["-DPRELOADED", "-shared", "-o", EXECUTABLE];
    if let Some(host) = build_host(toolbox, "cc", &flags)? {
        let library = host.path().join(EXECUTABLE);
        // The loader splits its list of libraries at these.
        if let Some(library) = library.to_str().filter(|path| !path.contains([' ', ':'])) {
            // Symbols are bound once in the server, and not again in every child.
            wake(
                built,
                host,
                vec![("LD_PRELOAD", library), ("LD_BIND_NOW", "1")],
            );
        }
    }
    Ok(())
}

fn wake(built: &mut Built, host: Arc<Entry>, mut env: Vec<(&str, &str)>) {
    let mut warm = built.program.fresh.clone();
    warm.starts_as_its_runs = true;
    env.push((FORK_SERVER_SWITCH, "1"));
    warm.env
        .extend(env.iter().map(|(name, value)| (name.into(), value.into())));
    built.keep_warm(warm, host);
}

fn build_host(toolbox: &Toolbox, compiler: &str, flags: &[&str]) -> Result<Option<Arc<Entry>>> {
    let stage = Stage::of("fork_server.c", FORK_SERVER);
    let job = CompileJob::new(&stage, vec![compiler.into()]);
    toolbox.support(
        &job.with(["-O2", "-fPIC", "-x", "c", "fork_server.c"])
            .with(flags),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_told_of_the_stack_in_its_own_words() {
        for (target, flag) in [
            (
                "arm64-apple-darwin23.1.0",
                Some("-Wl,-stack_size,0x20000000"),
            ),
            ("x86_64-w64-mingw32", Some("-Wl,--stack,536870912")),
            ("host: x86_64-pc-windows-msvc", Some("-Wl,/STACK:536870912")),
            ("amd64-unknown-freebsd14", None),
        ] {
            assert_eq!(stack_flag(target, Bytes::mib(1024)).as_deref(), flag);
        }
    }
}
