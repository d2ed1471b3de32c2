//! Rust.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::language::interface::{Facts, Language};
use crate::language::native::{self, StaticLink};
use crate::language::source::Source;
use crate::language::symptoms::Signs;
use crate::language::tokens::after;
use crate::language::tool::Tool;
use crate::language::{Build, Unit};

pub struct Rust;

const STATIC_LINK: StaticLink<'_> = StaticLink {
    compiler: "cc",
    hook: "-DAFTER_RUST_RUNTIME",
    libraries: &["libc.a"],
    // rustc puts the host after the C library, so the library must be searched again.
    link: |job, host| {
        job.with([
            "-Ctarget-feature=+crt-static",
            "-Crelocation-model=static",
            &format!("-Clink-arg={}", host.display()),
            "-Clink-arg=-Wl,--wrap=sigaction",
            "-Clink-arg=-Wl,-Bstatic,--start-group,-lc,-lgcc_eh,-lgcc,--end-group",
        ])
    },
};

impl Language for Rust {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &["rs"],
            grammar: Some(tree_sitter_rust::LANGUAGE.into()),
            empty_program: Some("fn main() {}\n"),
            tools: &["rustc"],
            install: Some("install Rust with rustup (https://rustup.rs)"),
            opens_file: &["File", "Path", "open", "read_to_string"],
            writes_file: &["create"],
            signs: Signs {
                out_of_memory: &["memory allocation of "],
                stack_overflow: &["has overflowed its stack"],
                denial: &["PermissionDenied"],
                uncaught_exception: &[],
                lost_thread: Some(|line| {
                    line.starts_with("thread '") && line.contains(" panicked at ")
                }),
            },
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let editions = |output: &str| {
            let is_newer = output.contains("Rust 2024") || output.contains("edition 2024");
            vec![("--edition=2021", is_newer, "--edition=2024")]
        };
        unit.in_some_standard(editions, |unit| {
            let mut job = unit.job();
            if let Ok(linker) = unit.toolchains.tool("cc") {
                job.readable.extend_from_slice(&linker.readable);
            }
            if unit.options.sanitize {
                job = job.with(["-Coverflow-checks=on", "-Cdebug-assertions=on"]);
            }
            native::build(unit, &job, &STATIC_LINK, |job| unit.toolchains.compile(job))
        })
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        // rustup's proxies are hard links on some systems, which no path gives away.
        if tool.is_shim
            || tool
                .path
                .with_file_name(format!("rustup{EXE_SUFFIX}"))
                .exists()
        {
            let said = tool.ask(&["--print", "sysroot"])?;
            tool.stands_for(
                said.lines()
                    .next()
                    .map(|root| format!("{root}/bin/rustc{EXE_SUFFIX}")),
            );
        }
        Ok(())
    }

    fn imports(&self, source: &Source, _: &Path, _: &[PathBuf]) -> Vec<PathBuf> {
        let (tokens, folder) = (source.tokens(), source.folder());
        let mut files = Vec::new();
        for rest in after(&tokens, &["mod"]) {
            if let [name, end, ..] = rest
                && end.text == ";"
            {
                for module in
                    [folder, &source.path.with_extension("")].map(|parent| parent.join(name.text))
                {
                    files.extend([module.with_extension("rs"), module.join("mod.rs")]);
                }
            }
        }
        let macros = ["include", "include_str", "include_bytes"].map(|name| [name, "!", "("]);
        for start in macros.iter().chain([&["[", "path", "="]]) {
            files.extend(
                after(&tokens, start).filter_map(|rest| Some(folder.join(rest.first()?.quoted()?))),
            );
        }
        files
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let mut lines = stderr.lines();
        lines.find(|line| line.contains("panicked at"))?;
        lines.next()
    }
}
