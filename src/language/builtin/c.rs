//! C, and what C++ shares with it: the preprocessor, the compilers' flags, the sanitizers.

use std::path::{Path, PathBuf};

use super::cpp::Cpp;
use crate::error::Result;
use crate::language::compile::Job;
use crate::language::interface::{Facts, Language, Words};
use crate::language::native::{self, StaticLink};
use crate::language::source::Source;
use crate::language::stage::Stage;
use crate::language::symptoms::{Signs, after};
use crate::language::tokens::Token;
use crate::language::{Build, Syntax, Unit};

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

impl Language for C {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &["c"],
            grammar: Some(tree_sitter_c::LANGUAGE.into()),
            empty_program: Some("#include <stdio.h>\nint main(void) { return 0; }\n"),
            tools: &["gcc", "cc", "clang"],
            install: Some(
                "install GCC (`apt install g++`, `dnf install gcc-c++` or `xcode-select --install`)",
            ),
            opens_file: &["freopen", "freopen_s", "fopen", "fopen_s", "open"],
            writes_file: &[],
            signs: Signs {
                denial: &[
                    "Permission denied",
                    "Operation not permitted",
                    "error while loading shared libraries",
                ],
                ..Signs::default()
            },
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        if unit.source.syntax != Syntax::C {
            return Cpp.build(unit);
        }
        let build = native::build(unit, &job(unit), &static_link(unit), |job| {
            unit.toolchains.compile(job)
        })?;
        let is_self_test = self.facts().empty_program == Some(&unit.source.text);
        match &build {
            Err(failure) if failure.cause.is_none() && !is_self_test => {
                Ok(build_as_cpp(unit)?.unwrap_or(build))
            }
            _ => Ok(build),
        }
    }

    fn imports(&self, source: &Source, root: &Path, libraries: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (name, is_quoted) in includes(source) {
            // `<queue>` is a library's, whatever file of that name lies beside the source.
            if is_quoted || name.contains(['.', '/']) {
                files.extend([source.folder().join(name), root.join(name)]);
            }
            files.extend(libraries.iter().map(|folder| folder.join(name)));
        }
        files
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
    after(stderr, "runtime error: ").or_else(|| {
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

pub fn sanitizers(unit: &Unit<'_>) -> Words {
    if unit.options.sanitize {
        SANITIZERS
    } else {
        &[]
    }
}

pub fn job<'a>(unit: &Unit<'a>) -> Job<'a> {
    let folders = unit.config.include_path.iter();
    // So that `#include <testlib.h>` finds a header beside the source.
    let beside = Path::new(".").join(unit.stage.main()).with_file_name("");
    unit.job()
        .with(folders.flat_map(|folder| [Path::new("-I"), folder]))
        .with([Path::new("-idirafter"), &beside])
        .with(sanitizers(unit))
}

pub fn static_link<'a>(unit: &Unit<'a>) -> StaticLink<'a> {
    StaticLink {
        compiler: unit.compile.tool().unwrap_or_default(),
        hook: "-DBEFORE_INITIALISERS",
        libraries: &["libc.a"],
        link: |job, server| job.with(["-static", "-x", "none"]).with([server]),
    }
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
    let stage = Stage::gather(&source, &unit.options.reach, &config.header_folders())?;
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
