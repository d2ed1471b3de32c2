//! C, and what C++ shares with it: the preprocessor, the compilers' flags, the sanitizers.

mod checks;
mod grammar;
mod idioms;
mod preprocessor;
mod reports;
mod subscripts;
mod tracing;
mod twin;

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::language::build::{Build, CompileJob, Source, Template, Tool, Unit, installation};
use crate::language::build::{BuildKind, Compiled, SourceNames};
use crate::language::facts::{Checking, LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::native;
use crate::language::native::StaticLink;
use crate::language::signs::{Signs, rest_after};
use crate::language::syntax::{Token, Words};
use crate::model::Sighting;
use crate::model::note::BuildNote;
pub use checks::CheckFlags;
pub use grammar::{GRAMMAR, is_constant};
pub use preprocessor::{included, includes, tunes_the_compiler};

pub struct C;

/// Warnings that newer compilers have made errors, and that online judges still let pass.
const ONCE_WARNINGS: Words = &[
    "c++11-narrowing",
    "declaration-missing-parameter-type",
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-function-pointer-types",
    "incompatible-pointer-types",
    "int-conversion",
    "register",
    "return-mismatch",
    "return-type",
];

/// Optimising hundreds of edits takes longer than running them, and their warnings would crowd out
/// the errors.
const FOR_MANY_EDITS: Words = &["-O0", "-w"];
/// With the macros of an optimised build, its precompiled header still fits. Intrinsics would then
/// count on the optimiser.
const AS_IF_OPTIMISED: Words = &["-D__OPTIMIZE__", "-U__NO_INLINE__"];

pub const FACTS: LanguageFacts = LanguageFacts {
    name: "c",
    title: "C",
    extensions: &["c"],
    grammar: Some(&GRAMMAR),
    empty_program: Some("#include <stdio.h>\nint main(void) { return 0; }\n"),
    tools: &["gcc", "cc", "clang"],
    install: for_this_system(
        "install GCC (`apt install g++` or `dnf install gcc-c++`)",
        "install Apple's compilers (`xcode-select --install`)",
        "install MinGW-w64 (`winget install BrechtSanders.WinLibs.POSIX.UCRT`)",
    ),
    compiles_together: &["c"],
    search_paths: &[
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "LIBRARY_PATH",
    ],
    opens_file: &["freopen", "freopen_s", "fopen", "fopen_s", "open"],
    signs: Signs {
        denial: &[
            "Permission denied",
            "Operation not permitted",
            "error while loading shared libraries",
        ],
        ..Signs::NONE
    },
    often_holds: Some("cpp"),
    has_headers: true,
    has_driver: true,
    checking: Checking::Everything,
    checked_environment: checks::environment,
    settings_in_etc: &["clang"],
    speed_rank: 1,
    environment: |_| {
        vec![
            // A leak is no fault in a contest, and the leak checker needs ptrace.
            (
                "ASAN_OPTIONS",
                "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0".to_owned(),
            ),
            ("UBSAN_OPTIONS", "print_stacktrace=1".to_owned()),
        ]
    },
    ..LanguageFacts::UNKNOWN
};

impl Language for C {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let others = |compile: &Template, output: &str| Vec::from_iter(lenient(compile, output));
        unit.in_some_standard(others, |unit| {
            build(unit, job(unit), &static_link(unit), |job, _| {
                unit.toolbox.compile(job)
            })
        })
    }

    /// A narrow string is its bytes, so each gets back those that it has in the user's file. The
    /// rest stays UTF-8, which the compiler needs for names and wide strings.
    fn file_content(&self, source: &Source) -> Vec<u8> {
        let (text, mut content, mut done) = (source.text.as_bytes(), Vec::new(), 0);
        if source.encoding.output_encoding() == encoding_rs::UTF_8 {
            return text.to_vec();
        }
        for pair in source
            .tokens()
            .windows(2)
            .filter(|pair| pair[0].text != "#include")
        {
            let is_raw = pair[1].text.starts_with("R\"");
            if !is_raw && !pair[1].text.starts_with('"') {
                continue;
            }
            content.extend(&text[done..pair[1].offset]);
            done = pair[1].offset + pair[1].text.len();
            for letter in pair[1].text.split_inclusive(|_| true) {
                let bytes = source.encoding.encode(letter).0;
                content.extend(&*bytes);
                // In Shift_JIS and GBK, the second byte of a letter may be a backslash.
                if !is_raw && matches!(*bytes, [_, b'\\']) {
                    content.push(b'\\');
                }
            }
        }
        [&content, &text[done..]].concat()
    }

    fn widened(&self, source: &Source) -> Option<String> {
        Some(twin::widened(source))
    }

    fn sightings(&self, stderr: &str, source: &Source, names: &SourceNames) -> Vec<Sighting> {
        reports::sightings(stderr, source, names)
    }

    fn only_allocation(&self, source: &Source) -> Option<u32> {
        let tokens = source.tokens().into_iter();
        let allocations = tokens.filter(|token| ["malloc", "realloc", "new"].contains(&token.text));
        let mut lines = allocations.map(|token| token.line);
        lines
            .next()
            .filter(|&first| lines.all(|line| line == first))
    }

    fn unset_variable(&self, compiler_output: &str) -> Option<String> {
        let line = compiler_output
            .lines()
            .find(|line| line.contains("error: "))?;
        let name = line.split(['\'', '‘', '’']).nth(1)?;
        let is_name = name
            .chars()
            .all(|each| each.is_alphanumeric() || each == '_');
        is_name.then(|| name.to_owned())
    }

    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        preprocessor::compiled_tokens(source)
    }

    fn sanitizer_finding<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        // A line that starts with `panic:` is another runtime's, though it has the same words.
        let mut lines = stderr
            .lines()
            .filter(|line| !line.trim_start().starts_with("panic: "));
        lines
            .find_map(|line| rest_after(line, "runtime error: "))
            .or_else(|| {
                rest_after(stderr, "ERROR: AddressSanitizer: ")?
                    .split(" on ")
                    .next()
            })
    }

    /// The assembler, the linker and the C library may each have an installation of their own.
    fn locate(&self, tool: &mut Tool) -> Result<()> {
        for program in ["as", "ld"] {
            let said = tool
                .ask(&[&format!("-print-prog-name={program}")])
                .unwrap_or_default();
            if let Ok(program) = which::which_global(said.lines().next().unwrap_or(program)) {
                tool.needs(&program);
            }
        }
        let root = tool.ask(&["-print-sysroot"]).unwrap_or_default();
        if let Ok(root) = dunce::canonicalize(root.trim()) {
            tool.readable.extend(installation(&root));
        }
        Ok(())
    }

    fn imports(&self, source: &Source, root: &Path) -> Vec<PathBuf> {
        // `<queue>` is a library's, whatever file of that name lies beside the source.
        let nearby =
            includes(source).filter(|(name, is_quoted)| *is_quoted || name.contains(['.', '/']));
        nearby
            .flat_map(|(name, _)| [source.folder().join(name), root.join(name)])
            .collect()
    }

    fn library_imports(&self, source: &Source, library: &Path) -> Vec<PathBuf> {
        includes(source)
            .map(|(name, _)| library.join(name))
            .collect()
    }
}

/// The command with the failed checks turned off, if older compilers only warned of them all.
pub fn lenient(compile: &Template, output: &str) -> Option<(String, Template)> {
    let flag = |line: &str| {
        let (_, name) = line.strip_suffix(']')?.rsplit_once("[-W")?;
        ONCE_WARNINGS
            .contains(&name)
            .then(|| format!("-Wno-{name}"))
    };
    let errors = output.lines().filter(|line| line.contains(": error: "));
    let mut flags: Vec<String> = errors.map(flag).collect::<Option<_>>()?;
    flags.sort();
    flags.dedup();
    flags.retain(|flag| !compile.words().contains(flag));
    let lenient = flags
        .iter()
        .fold(compile.clone(), |compile, flag| compile.and(flag));
    (!flags.is_empty()).then(|| (flags.join(" "), lenient))
}

/// Builds `job` as the kind of build that the unit asks for.
pub fn build(
    unit: &Unit<'_>,
    job: CompileJob<'_>,
    link: &StaticLink<'_>,
    compile: impl Fn(&CompileJob<'_>, &CheckFlags) -> Result<Compiled>,
) -> Result<Build> {
    let (checks, kind) = (CheckFlags::of(unit)?, unit.options.kind);
    let mut build = native::build(unit, &checks.linking(job), link, |job| {
        compile(job, &checks)
    })?;
    if let Ok(built) = &mut build {
        built.kind = kind;
        let lacks_runtime = kind == BuildKind::Checked && checks.runtime.is_none();
        built
            .notes
            .extend(lacks_runtime.then_some(BuildNote::NoSanitizerRuntime));
    }
    Ok(build)
}

pub fn definitions(unit: &Unit<'_>) -> impl Iterator<Item = String> + use<> {
    unit.options.defines.iter().map(|name| format!("-D{name}"))
}

pub fn job<'a>(unit: &Unit<'a>) -> CompileJob<'a> {
    let folders = (unit.config.include_path.iter()).chain(&unit.options.header_folders);
    let folders: Vec<_> = folders
        .filter_map(|folder| std::path::absolute(folder).ok())
        .collect();
    // So that `#include <testlib.h>` finds a header beside the source.
    let beside = Path::new(".").join(unit.stage.main()).with_file_name("");
    let target = native::target(unit, "-dumpmachine");
    let text = &unit.source.text;
    let is_switched = text.contains(grammar::SWITCHED);
    unit.job()
        .with(folders.iter().flat_map(|folder| [Path::new("-I"), folder]))
        .with([Path::new("-idirafter"), &beside])
        .with(definitions(unit))
        .with((unit.is_variant && unit.options.quick_build).then_some("-Og"))
        .with(if is_switched { FOR_MANY_EDITS } else { &[] })
        .with(if is_switched && !text.contains("intrin.h") {
            AS_IF_OPTIMISED
        } else {
            &[]
        })
        .with(native::stack_flag(&target, unit.options.limits.stack()))
        // A dynamic program would load whichever libstdc++ comes first on PATH.
        .with(target.contains("mingw").then_some("-static"))
}

pub fn static_link<'a>(unit: &Unit<'a>) -> StaticLink<'a> {
    StaticLink {
        compiler: unit.compile.tool().unwrap_or_default(),
        hook: "-DBEFORE_INITIALISERS",
        libraries: &["libc.a"],
        link: link_statically,
    }
}

pub fn link_statically<'a>(job: CompileJob<'a>, host: &Path) -> CompileJob<'a> {
    job.with(["-static", "-x", "none"]).with([host])
}
