//! Rust.

mod grammar;
mod idioms;
mod panics;
mod twin;
mod wrap_around;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::build::{
    Build, BuildKind, CompileFailure, CompileJob, LARGEST_SOURCE, Source, SourceNames, Template,
    Tool, Unit,
};
use crate::language::facts::{Checking, LanguageFacts};
use crate::language::interface::Language;
use crate::language::native;
use crate::language::native::StaticLink;
use crate::language::signs::Signs;
use crate::language::syntax::after;
use crate::model::Sighting;
use crate::model::note::BuildNote;
use grammar::GRAMMAR;

pub struct Rust;

/// The lines are for the backtrace of a panic inside the library.
const CHECKS: [&str; 3] = [
    "-Coverflow-checks=on",
    "-Cdebug-assertions=on",
    "-Cdebuginfo=1",
];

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

const FACTS: LanguageFacts = LanguageFacts {
    name: "rust",
    title: "Rust",
    extensions: &["rs"],
    grammar: Some(&GRAMMAR),
    empty_program: Some("fn main() {}\n"),
    tools: &["rustc"],
    install: "install Rust with rustup (https://rustup.rs)",
    opens_file: &["File", "Path", "open", "read_to_string"],
    writes_file: &["create"],
    signs: Signs {
        out_of_memory: &["memory allocation of "],
        stack_overflow: &["has overflowed its stack"],
        denial: &["PermissionDenied"],
        lost_thread: |line| line.starts_with("thread '") && line.contains(" panicked at "),
        ..Signs::NONE
    },
    script_tools: &["rustc"],
    checking: Checking::Everything,
    checked_environment: panics::environment,
    speed_rank: 2,
    environment: |limits| {
        let thread_stack = limits.stack().min(Bytes::mib(256)).0.to_string();
        vec![
            ("RUST_BACKTRACE", "0".to_owned()),
            ("RUST_MIN_STACK", thread_stack),
        ]
    },
    ..LanguageFacts::UNKNOWN
};

impl Language for Rust {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let editions = |compile: &Template, output: &str| {
            let is_newer = output.contains("Rust 2024") || output.contains("edition 2024");
            let newer = compile
                .replacing("--edition=2021", "--edition=2024")
                .filter(|_| is_newer);
            Vec::from_iter(newer.map(|newer| ("--edition=2024".to_owned(), newer)))
        };
        let mut build = unit.in_some_standard(editions, build)?;
        if let Err(failure) = &mut build {
            failure
                .notes
                .extend(cargo_note(unit.source, &failure.output));
        }
        Ok(build)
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

    fn imports(&self, source: &Source, _: &Path) -> Vec<PathBuf> {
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

    fn sightings(&self, stderr: &str, source: &Source, names: &SourceNames) -> Vec<Sighting> {
        panics::sightings(stderr, source, names)
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let mut lines = stderr.lines();
        lines.find(|line| line.contains("panicked at"))?;
        lines.next()
    }
}

fn build(unit: &Unit<'_>) -> Result<Build> {
    let compile = |unit: &Unit<'_>, flags: &[&str]| {
        let job = job(unit).with(flags);
        native::build(unit, &job, &STATIC_LINK, |job| unit.toolbox.compile(job))
    };
    let mut build = match unit.options.kind {
        BuildKind::Ordinary | BuildKind::Zeroed | BuildKind::Linted => return compile(unit, &[]),
        BuildKind::Strict | BuildKind::Checked => compile(unit, &CHECKS)?,
        BuildKind::Widened => match &twin::stage(unit, job)? {
            Some(stage) => compile(&Unit { stage, ..*unit }, &CHECKS)?,
            None => Err(CompileFailure::because(
                "It may count on the width of its integers.",
            )),
        },
    };
    if let Ok(built) = &mut build {
        built.kind = unit.options.kind;
    }
    Ok(build)
}

fn job<'a>(unit: &Unit<'a>) -> CompileJob<'a> {
    // Microsoft's linker is started without a C compiler before it.
    let stack = native::stack_flag(&native::target(unit, "-vV"), unit.options.limits.stack())
        .map(|flag| format!("-Clink-arg={}", flag.replace("-Wl,/", "/")));
    let defines = unit.options.defines.iter();
    let mut job = (unit.job().with(stack)).with(defines.map(|name| format!("--cfg={name}")));
    if let Ok(linker) = unit.toolbox.tool("cc") {
        job.readable.extend_from_slice(&linker.readable);
    }
    job
}

/// For a crate that rustc misses, and that a Cargo.toml above the source has.
fn cargo_note(source: &Source, output: &str) -> Option<BuildNote> {
    let manifests = source
        .path
        .ancestors()
        .map(|folder| folder.join("Cargo.toml"));
    let manifest = manifests.into_iter().find(|manifest| manifest.is_file())?;
    let table: toml::Table = text::read(&manifest, LARGEST_SOURCE).ok()?.parse().ok()?;
    let dependencies = table.get("dependencies").and_then(toml::Value::as_table);
    let own = table
        .get("package")
        .and_then(|package| package.get("name")?.as_str());
    let mut crates = dependencies
        .into_iter()
        .flat_map(|all| all.keys().map(String::as_str))
        .chain(own);
    let is_missed = |name: &&str| {
        let name = name.replace('-', "_");
        let mut errors = output.lines().filter(|line| {
            ["error[E0432]", "error[E0433]", "error[E0463]"]
                .iter()
                .any(|code| line.starts_with(code))
        });
        errors
            .any(|line| line.contains(&format!("`{name}`")) || line.contains(&format!("`{name}::")))
    };
    Some(BuildNote::CargoDependency(
        crates.find(is_missed)?.to_owned(),
    ))
}
