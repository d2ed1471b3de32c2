//! C, and what C++ shares with it: the preprocessor, the compilers' flags, the sanitizers.

use std::path::{Path, PathBuf};

use super::cpp::Cpp;
use crate::base::error::Result;
use crate::language::compile::Job;
use crate::language::interface::{Facts, Language, Words};
use crate::language::native::{self, StaticLink};
use crate::language::source::Source;
use crate::language::stage::Stage;
use crate::language::symptoms::{Signs, after};
use crate::language::tokens::Token;
use crate::language::tool::{Tool, for_this_system, installation};
use crate::language::{Build, Syntax, Template, Unit};

pub struct C;

const SANITIZERS: Words = &[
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

impl Language for C {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &["c"],
            grammar: Some(tree_sitter_c::LANGUAGE.into()),
            empty_program: Some("#include <stdio.h>\nint main(void) { return 0; }\n"),
            tools: &["gcc", "cc", "clang"],
            install: Some(for_this_system(
                "install GCC (`apt install g++` or `dnf install gcc-c++`)",
                "install Apple's compilers (`xcode-select --install`)",
                "install MinGW-w64 (`winget install BrechtSanders.WinLibs.POSIX.UCRT`)",
            )),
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
                ..Signs::default()
            },
            ..Facts::default()
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        if unit.source.syntax != Syntax::C {
            return Cpp.build(unit);
        }
        let others = |compile: &Template, output: &str| Vec::from_iter(lenient(compile, output));
        let build = unit.in_some_standard(others, |unit| {
            native::build(unit, &job(unit), &static_link(unit), |job| {
                unit.toolchains.compile(job)
            })
        })?;
        let is_self_test = self.facts().empty_program == Some(&unit.source.text);
        match &build {
            Err(failure) if failure.cause.is_none() && !is_self_test && !unit.is_variant => {
                Ok(build_as_cpp(unit)?.unwrap_or(build))
            }
            _ => Ok(build),
        }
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

    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        let (mut defined, mut branches) = (vec!["ONLINE_JUDGE"], Vec::<bool>::new());
        let is_compiled = |line| {
            let mut words = directive(line).unwrap_or_default().split_whitespace();
            match (words.next(), words.next().unwrap_or_default()) {
                (Some("define"), name) => defined.push(name),
                (Some("ifdef"), name) => branches.push(defined.contains(&name)),
                (Some("ifndef"), name) => branches.push(!defined.contains(&name)),
                (Some("if"), condition) => branches.push(condition != "0"),
                (Some("else"), _) => branches
                    .last_mut()
                    .into_iter()
                    .for_each(|taken| *taken = !*taken),
                (Some("endif"), _) => drop(branches.pop()),
                _ => {}
            }
            branches.iter().all(|&taken| taken)
        };
        let lines: Vec<bool> = source.text.lines().map(is_compiled).collect();
        let mut tokens = source.tokens();
        tokens.retain(|token| lines.get(token.line as usize - 1) == Some(&true));
        tokens
    }
}

pub fn sanitizer_finding(stderr: &str) -> Option<&str> {
    // Go's panics have the same words.
    let mut lines = stderr
        .lines()
        .filter(|line| !line.trim_start().starts_with("panic: "));
    lines
        .find_map(|line| after(line, "runtime error: "))
        .or_else(|| {
            after(stderr, "ERROR: AddressSanitizer: ")?
                .split(" on ")
                .next()
        })
}

/// What follows the `#` of a preprocessor's line.
pub fn directive(line: &str) -> Option<&str> {
    let after_comment = line
        .split_once("*/")
        .and_then(|(_, rest)| rest.trim_start().strip_prefix('#'));
    Some(
        line.trim_start()
            .strip_prefix('#')
            .or(after_comment)?
            .trim(),
    )
}

/// The header that a line includes, and whether it is in quotes.
pub fn included(line: &str) -> Option<(&str, bool)> {
    let rest = directive(line)?.strip_prefix("include")?.trim_start();
    let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some((name, rest.starts_with('"')))
}

/// By lines, as the preprocessor goes: the grammar misses an include inside an expression, and
/// parsing a library's headers would take longer than the rest of a cached build.
fn includes(source: &Source) -> impl Iterator<Item = (&str, bool)> {
    source
        .text
        .lines()
        .filter_map(included)
        .filter(|(name, _)| {
            let offset = name.as_ptr().addr() - source.text.as_ptr().addr();
            let before = &source.text[..offset];
            let node = || {
                source
                    .tree()?
                    .root_node()
                    .descendant_for_byte_range(offset, offset)
            };
            before.rfind("/*") <= before.rfind("*/")
                || node().is_none_or(|node| node.kind() != "comment")
        })
}

/// The command without the checks that refused a program, if they all were once warnings.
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

pub fn sanitizers(unit: &Unit<'_>) -> Words {
    if unit.options.sanitize {
        SANITIZERS
    } else {
        &[]
    }
}

pub fn job<'a>(unit: &Unit<'a>) -> Job<'a> {
    let folders = (unit.config.include_path.iter()).chain(&unit.options.header_folders);
    let folders: Vec<_> = folders
        .filter_map(|folder| std::path::absolute(folder).ok())
        .collect();
    // So that `#include <testlib.h>` finds a header beside the source.
    let beside = Path::new(".").join(unit.stage.main()).with_file_name("");
    let target = native::target(unit, "-dumpmachine");
    unit.job()
        .with(folders.iter().flat_map(|folder| [Path::new("-I"), folder]))
        .with([Path::new("-idirafter"), &beside])
        .with(sanitizers(unit))
        .with(native::stack_flag(&target, unit.options.limits.stack()))
        // Or it would load whichever libstdc++ comes first on PATH.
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

pub fn link_statically<'a>(job: Job<'a>, host: &Path) -> Job<'a> {
    job.with(["-static", "-x", "none"]).with([host])
}

/// None unless the file is better taken as C++.
fn build_as_cpp(unit: &Unit<'_>) -> Result<Option<Build>> {
    let Some(config) = unit.toolchains.config_of(Path::new("a.cpp")) else {
        return Ok(None);
    };
    let source = Source::in_syntax(&unit.source.path, Syntax::Cpp, unit.source.text.clone());
    let is_meant = source.has(&["using", "namespace"])
        || source.has(&["std", "::"])
        || includes(&source).any(|(name, is_quoted)| !is_quoted && !name.contains(['.', '/']));
    let has_compiler = |name| unit.toolchains.tool(name).is_ok();
    if !is_meant && !config.compile.tool().is_some_and(has_compiler) {
        return Ok(None);
    }
    // A broken C compiler must not make honest C pass for C++.
    unit.toolchains.self_test(unit.shown, unit.options)?;
    let libraries = config.libraries(&unit.options.header_folders);
    let stage = Stage::of_program(&source, unit.shown, &[], &unit.options.reach, &libraries)?;
    let mut build = Cpp.build(&Unit {
        source: &source,
        config,
        compile: &config.compile,
        stage: &stage,
        ..*unit
    })?;
    if let Ok(built) = &mut build {
        built
            .notes
            .push("This .c file is C++, and was compiled as such. Submit it as C++.".to_owned());
    }
    Ok(Some(build).filter(|build| is_meant || build.is_ok()))
}
