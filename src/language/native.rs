//! C, C++ and Rust: sanitizers, static linking with the fork server.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::compile::{Compiled, EXECUTABLE, Job};
use super::definition::{Language, Syntax, Template};
use super::precompiled::PrecompiledHeader;
use super::source::Source;
use super::stage::Stage;
use super::tool::Family;
use super::{Build, Built, Toolchains, Unit, standards};
use crate::cache::Entry;
use crate::error::Result;
use crate::exec::hosts;

const C_SANITIZERS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    // Older sanitizers crash at random in a position-independent program on newer kernels.
    #[cfg(target_os = "linux")]
    "-no-pie",
];
const RUST_SANITIZERS: &[&str] = &["-Coverflow-checks=on", "-Cdebug-assertions=on"];

pub fn build(toolchains: &Toolchains, unit: &Unit<'_>) -> Result<Build> {
    let build = build_in_some_standard(toolchains, unit, &unit.language.compile)?;
    let cpp = Language::of(Path::new("a.cpp"), &toolchains.languages)
        .filter(|_| unit.source.syntax == Syntax::C);
    let (Err(as_c), Some(language)) = (&build, cpp) else {
        return Ok(build);
    };
    let has_cpp_compiler = language
        .compile
        .tool()
        .is_some_and(|name| toolchains.tool(name).is_ok());
    let is_self_test = Syntax::C.empty_program() == Some(&unit.source.text);
    if as_c.cause.is_some() || is_self_test || !(has_cpp_compiler || unit.source.reads_as_cpp()) {
        return Ok(build);
    }
    // A broken C compiler must not make honest C pass for C++.
    toolchains.self_test(unit.shown, unit.order)?;

    let source = Source {
        syntax: Syntax::Cpp,
        ..unit.source.clone()
    };
    let stage = Stage::gather(&source, &unit.order.reach, &language.header_folders())?;
    let as_cpp = Unit {
        source: &source,
        language,
        stage: &stage,
        ..*unit
    };
    Ok(
        match build_in_some_standard(toolchains, &as_cpp, &language.compile)? {
            Ok(mut built) => {
                built.notes.push(
                    "This .c file is C++, and was compiled as such. Submit it as C++.".to_owned(),
                );
                Ok(built)
            }
            failed if source.reads_as_cpp() => failed,
            Err(_) => build,
        },
    )
}

fn build_in_some_standard(
    toolchains: &Toolchains,
    unit: &Unit<'_>,
    compile: &Template,
) -> Result<Build> {
    let build = build_once(toolchains, unit, compile)?;
    let Some(failure) = build
        .as_ref()
        .err()
        .filter(|failure| failure.cause.is_none())
    else {
        return Ok(build);
    };
    for (other, compile) in standards::others(compile, &failure.output) {
        if let Ok(mut built) = build_in_some_standard(toolchains, unit, &compile)? {
            if built.notes.is_empty() {
                built.notes.push(format!(
                    "It was compiled with {other}, having failed under the default standard."
                ));
            }
            return Ok(Ok(built));
        }
    }
    Ok(build)
}

fn build_once(toolchains: &Toolchains, unit: &Unit<'_>, compile: &Template) -> Result<Build> {
    let tool = compile.tool().unwrap_or_default();
    let is_rust = Family::of(tool) == Some(Family::Rustc);
    let mut job = unit.job(compile);
    if !is_rust {
        job = job.with(
            unit.language
                .include_path
                .iter()
                .flat_map(|folder| ["-I".into(), OsString::from(folder)]),
        );
        // So that `#include <testlib.h>` finds a header beside the source.
        job = job.with([
            OsString::from("-idirafter"),
            Path::new(".")
                .join(unit.stage.main())
                .with_file_name("")
                .into(),
        ]);
    }
    let sanitizers = if is_rust {
        RUST_SANITIZERS
    } else {
        C_SANITIZERS
    };
    let sanitizers = if unit.order.sanitize { sanitizers } else { &[] };
    job = job.with(sanitizers);
    let has_address_sanitizer = job
        .command
        .iter()
        .any(|word| word.to_string_lossy().starts_with("-fsanitize="));

    let attempt = |job: &Job<'_>| {
        let mut header = None;
        let compiled = toolchains.compile_with(job, |job| {
            // Trying other standards on each compile error must not precompile for them all.
            if compile.words() == unit.language.compile.words() {
                header = PrecompiledHeader::of(toolchains, unit, compile, sanitizers)?;
            }
            Ok(header
                .as_ref()
                .map_or_else(|| job.clone(), |header| header.speed_up(job)))
        })?;
        match compiled {
            // Only a plain build can reject, and its messages name no file of the judge's.
            Compiled::Failed(failure) if header.is_some() && failure.cause.is_none() => {
                toolchains.compile(job)
            }
            compiled => Ok(compiled),
        }
    };
    // Linked the same way for every engine, so that undefined behaviour cannot tell them apart.
    let mut server = if has_address_sanitizer {
        None
    } else {
        static_fork_server(toolchains, tool, unit.source.syntax)?
    };
    let mut compiled = match &server {
        Some(server) => attempt(&link_statically(
            job.clone(),
            &server.path().join("fork_server.o"),
            is_rust,
        ))?,
        None => attempt(&job)?,
    };
    let failed_to_link = |output: &str| {
        ["ld returned", "linker command failed", "linking with"]
            .iter()
            .any(|sign| output.contains(sign))
    };
    if server.is_some()
        && matches!(&compiled, Compiled::Failed(failure) if failed_to_link(&failure.output))
    {
        server = None;
        compiled = attempt(&job)?;
    }
    let entry = match compiled {
        Compiled::Done(entry) => entry,
        Compiled::Failed(failure) => return Ok(Err(unit.restore(failure))),
    };

    let mut built = unit.built(toolchains, entry, "")?;
    built.sanitized = unit.order.sanitize;
    if toolchains.keeps_warm() && unit.language.run.words() == ["{exe}"] {
        match server {
            Some(server) => {
                let mut warm = built.program.fresh.clone();
                warm.env
                    .push((hosts::FORK_SERVER_SWITCH.into(), "1".into()));
                built.keep_warm(warm, server);
            }
            None if !has_address_sanitizer => preload_fork_server(toolchains, &mut built)?,
            None => {}
        }
    }
    Ok(Ok(built))
}

/// A static program starts, and forks, several times faster.
fn link_statically<'a>(mut job: Job<'a>, server: &Path, is_rust: bool) -> Job<'a> {
    job.readable.push(server.to_owned());
    if is_rust {
        let mut link_server = OsString::from("-Clink-arg=");
        link_server.push(server);
        // rustc puts the server after the C library, so the library must be searched again.
        job.with([
            "-Ctarget-feature=+crt-static".into(),
            "-Crelocation-model=static".into(),
            link_server,
            "-Clink-arg=-Wl,--wrap=sigaction".into(),
            "-Clink-arg=-Wl,-Bstatic,--start-group,-lc,-lgcc_eh,-lgcc,--end-group".into(),
        ])
    } else {
        job.with(["-static", "-x", "none"]).with([server])
    }
}

/// None where this machine cannot link statically.
fn static_fork_server(
    toolchains: &Toolchains,
    tool: &str,
    syntax: Syntax,
) -> Result<Option<Arc<Entry>>> {
    let (compiler, hook) = if Family::of(tool) == Some(Family::Rustc) {
        ("cc", "-DAFTER_RUST_RUNTIME")
    } else {
        (tool, "-DBEFORE_INITIALISERS")
    };
    let libraries: &[&str] = if syntax == Syntax::Cpp {
        &["libc.a", "libstdc++.a"]
    } else {
        &["libc.a"]
    };
    let has = |library: &&str| {
        toolchains
            .tool(compiler)
            .is_ok_and(|compiler| compiler.has_library(library))
    };
    if !cfg!(target_os = "linux") || !libraries.iter().all(has) {
        return Ok(None);
    }
    build_fork_server(toolchains, compiler, &[hook, "-c", "-o", "fork_server.o"])
}

/// For a dynamic program, which may have no source.
pub fn preload_fork_server(toolchains: &Toolchains, built: &mut Built) -> Result<()> {
    let Some(server) = build_fork_server(
        toolchains,
        "cc",
        &["-DPRELOADED", "-shared", "-o", EXECUTABLE],
    )?
    else {
        return Ok(());
    };
    let library = server.path().join(EXECUTABLE);
    // The loader splits its list of libraries at these.
    if !library.to_string_lossy().contains([' ', ':']) {
        let mut warm = built.program.fresh.clone();
        warm.env.push(("LD_PRELOAD".into(), library.into()));
        // Symbols are bound once in the server, and not again in every child.
        warm.env.extend(
            [hosts::FORK_SERVER_SWITCH, "LD_BIND_NOW"].map(|name| (name.into(), "1".into())),
        );
        built.keep_warm(warm, server);
    }
    Ok(())
}

fn build_fork_server(
    toolchains: &Toolchains,
    compiler: &str,
    output: &[&str],
) -> Result<Option<Arc<Entry>>> {
    let stage = Stage::of("fork_server.c", hosts::FORK_SERVER);
    let job =
        Job::new(&stage, vec![compiler.into()]).with(["-O2", "-fPIC", "-x", "c", "fork_server.c"]);
    toolchains.support(&job.with(output))
}
