//! C++: other standards than the default, and quicker builds.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::c::{self, C};
use crate::base::cache::{Cache, Entry, Key};
use crate::base::error::Result;
use crate::language::compile::{Compiled, Job};
use crate::language::interface::{Facts, Language, Words};
use crate::language::native::{self, StaticLink};
use crate::language::source::Source;
use crate::language::stage::Stage;
use crate::language::symptoms::{Signs, after};
use crate::language::tokens::Token;
use crate::language::tool::Tool;
use crate::language::{Build, Template, Unit};

pub struct Cpp;

impl Language for Cpp {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &[
                "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inc", "ipp", "tpp",
            ],
            grammar: Some(tree_sitter_cpp::LANGUAGE.into()),
            empty_program: Some("#include <new>\nint main() {}\n"),
            tools: &["g++", "c++", "clang++"],
            opens_file: &[
                "freopen",
                "freopen_s",
                "fopen",
                "fopen_s",
                "open",
                "ifstream",
                "fstream",
            ],
            compiles_together: &["cpp", "cc", "cxx", "c++", "c"],
            writes_file: &["ofstream"],
            signs: Signs {
                out_of_memory: &["std::bad_alloc"],
                ..Signs::default()
            },
            ..C.facts()
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let uses_testlib = unit
            .stage
            .companions()
            .any(|file| file.ends_with("testlib.h"));
        match unit.compile.replacing("-O2", "-Og") {
            Some(quick) if unit.options.quick_build && uses_testlib => build_quickly(unit, quick),
            _ => unit.in_some_standard(other_standards, build_once),
        }
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        C.locate(tool)
    }

    fn imports(&self, source: &Source, root: &Path) -> Vec<PathBuf> {
        C.imports(source, root)
    }

    fn library_imports(&self, source: &Source, library: &Path) -> Vec<PathBuf> {
        C.library_imports(source, library)
    }

    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        C.compiled_tokens(source)
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        after(stderr, "throwing an instance of ")
    }
}

/// A libstdc++ that was built for an older C library refers to these weakly, so that a static
/// program would be left without them, and its threads would crash.
const THREAD_CALLS: &str = "create join detach once cancel key_create key_delete getspecific setspecific mutex_init mutex_destroy mutex_lock mutex_trylock mutex_unlock cond_wait cond_timedwait cond_signal cond_broadcast cond_destroy rwlock_rdlock rwlock_wrlock rwlock_unlock";

fn build_once(unit: &Unit<'_>) -> Result<Build> {
    let link = StaticLink {
        libraries: &["libc.a", "libstdc++.a"],
        link: |job, host| {
            let calls = THREAD_CALLS
                .split(' ')
                .map(|call| format!(",-u,pthread_{call}"));
            c::link_statically(
                job.with([format!("-Wl{}", calls.collect::<String>())]),
                host,
            )
        },
        ..c::static_link(unit)
    };
    let mut job = c::job(unit);
    // It is searched last, so it serves only where the library has no such header.
    let header = Stage::of("bits/stdc++.h", include_str!("stdc++.h"));
    let stand_in = is_clang(unit)
        .then(|| unit.toolchains.stage(&header))
        .transpose()?;
    if let Some(entry) = &stand_in {
        job = job.with([Path::new("-idirafter"), entry.path()]);
        job.readable.push(entry.path().to_owned());
    }
    native::build(unit, &job, &link, |job| compile(unit, job))
}

/// On macOS it goes by the name of g++.
fn is_clang(unit: &Unit<'_>) -> bool {
    let tool = unit
        .compile
        .tool()
        .and_then(|name| unit.toolchains.tool(name).ok());
    tool.is_some_and(|tool| {
        tool.version()
            .is_some_and(|version| version.contains("clang"))
    })
}

/// Most of the build of a testlib program goes into functions of testlib.h that it never calls,
/// which GCC drops early once it knows that it sees the whole program. Under C++20 it would also
/// compile std::string anew.
fn build_quickly(unit: &Unit<'_>, mut quick: Template) -> Result<Build> {
    if !is_clang(unit) && unit.stage.also_compiled.is_empty() {
        quick = quick.and("-fwhole-program");
    }
    if let Some(compile) = &quick.replacing("-std=gnu++20", "-std=gnu++17") {
        let (older, cache) = (Unit { compile, ..*unit }, &unit.toolchains.cache);
        let refusal = unit.toolchains.key(&c::job(&older))?.with("refused");
        if !cache.contains(&refusal) {
            match build_once(&older)? {
                Ok(built) => return Ok(Ok(built)),
                Err(_) => drop(cache.get_or_make(&refusal, |_| Ok(()))?),
            }
        }
    }
    Unit {
        compile: &quick,
        ..*unit
    }
    .in_some_standard(other_standards, build_once)
}

/// In an error, these show a program for another standard, even where it reads like a typo.
const OF_OLDER_CPP: Words = &[
    "is ambiguous",
    "concept",
    "requires",
    "co_",
    "char8_t",
    "consteval",
    "constinit",
    "gets",
];
/// What a program for a newer standard lacks, and what GCC then suggests.
const OF_NEWER_CPP: Words = &[
    "no member named",
    "is not a member of",
    "C++23",
    "c++23",
    "c++2b",
];
/// No older standard accepts these. They are most compile errors, which should be reported quickly.
const TYPOS: Words = &[
    "error: expected ",
    "error: stray ",
    "error: missing terminating",
    "was not declared",
    "no member named",
    "use of undeclared identifier",
    "No such file",
    "file not found",
    "ld returned",
];

fn other_standards(compile: &Template, output: &str) -> Vec<(String, Template)> {
    if let Some(lenient) = c::lenient(compile, output) {
        return vec![lenient];
    }
    let errors = || output.lines().filter(|line| line.contains("error"));
    let has = |line: &str, signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let says = |signs: &[&str]| errors().any(|line| has(line, signs));
    let may_be_older = says(OF_OLDER_CPP) || errors().next().is_some_and(|line| !has(line, TYPOS));
    let is_unknown = says(&["unrecognized command", "invalid value 'gnu++20'"]);
    [
        ("-std=gnu++20", is_unknown, "-std=gnu++2a"),
        ("-std=gnu++20", has(output, OF_NEWER_CPP), "-std=gnu++2b"),
        ("-std=gnu++20", may_be_older && !is_unknown, "-std=gnu++17"),
        ("-std=gnu++2a", may_be_older, "-std=gnu++17"),
        ("-std=gnu++17", may_be_older, "-std=gnu++14"),
        ("-std=gnu++14", says(&["gets"]), "-std=gnu++11"),
    ]
    .into_iter()
    .filter(|(_, might_help, _)| *might_help)
    .filter_map(|(flag, _, other)| Some((other.to_owned(), compile.replacing(flag, other)?)))
    .collect()
}

/// Precompiling costs about as much as it saves on two builds.
const BUILDS_BEFORE_PRECOMPILING: u64 = 2;
const HEADER: &str = "standard.h";
/// The standard headers that contest programs use with `.h` after their name.
const DOTTED: &str = "assert bits/stdc++ ctype limits math memory stdint stdio stdlib string time";

/// The standard headers that a source starts with are most of its build. Once they are
/// precompiled, its own includes find their guards set, and cost nothing.
fn compile(unit: &Unit<'_>, job: &Job<'_>) -> Result<Compiled> {
    let toolchains = unit.toolchains;
    let key = toolchains.key(job)?;
    // Trying other standards on each compile error must not precompile for them all.
    if !toolchains.cache.contains(&key)
        && *unit.compile == unit.config.compile
        && let Some(header) = precompiled_header(unit)?
    {
        let mut quick = job
            .clone()
            .with(["-include".into(), header.path().join(HEADER)]);
        quick.readable.push(header.path().to_owned());
        match toolchains.compile_as(&key, &quick)? {
            // Only a plain build can reject, and its messages name no file of the judge's.
            Err(failure) if failure.cause.is_none() && !unit.is_variant => {}
            compiled => return Ok(compiled),
        }
    }
    toolchains.compile_as(&key, job)
}

/// None until the same headers have started enough builds for it to pay. GCC checks that the
/// flags fit, and reads the real headers if they do not.
fn precompiled_header(unit: &Unit<'_>) -> Result<Option<Arc<Entry>>> {
    let names = leading_headers(unit.source);
    let libraries = &unit.stage.libraries;
    let is_shadowed = |name: &&str| {
        libraries
            .iter()
            .any(|library| library.folder.join(name).is_file())
    };
    // It would be put before every file of the program.
    let is_alone = unit.stage.also_compiled.is_empty();
    if names.is_empty() || names.iter().any(is_shadowed) || !is_alone || is_clang(unit) {
        return Ok(None);
    }
    let text = names.iter().map(|name| format!("#include <{name}>\n"));
    let stage = Stage::of(HEADER, text.collect::<String>());
    let source = ["-x", "c++-header", HEADER].map(OsString::from).into();
    let output = vec![format!("{HEADER}.gch").into()];
    let mut command = unit.compile.expand(&[("source", source), ("exe", output)]);
    command.retain(|word| !word.to_string_lossy().starts_with("-l"));
    let job = Job::new(&stage, command)
        .with(c::sanitizers(unit))
        .with(["-c"]);

    let (cache, key) = (&unit.toolchains.cache, unit.toolchains.key(&job)?);
    if !cache.contains(&key) && count_use(cache, key)? <= BUILDS_BEFORE_PRECOMPILING {
        return Ok(None);
    }
    unit.toolchains.support(&job)
}

/// Only those before anything else: after a macro or a pragma, a header could mean something else.
fn leading_headers(source: &Source) -> Vec<&str> {
    let Some(root) = source.tree().map(|tree| tree.root_node()) else {
        return Vec::new();
    };
    let is_standard = |name: &str| match name.strip_suffix(".h") {
        Some(stem) => DOTTED.split(' ').any(|known| known == stem),
        None => name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
    };
    root.children(&mut root.walk())
        .filter(|node| node.kind() != "comment")
        .map_while(|node| c::included(source.text_of(node)))
        .map_while(|(name, is_quoted)| (!is_quoted && is_standard(name)).then_some(name))
        .collect()
}

/// How many builds, this one included, could have used the header: a file with a byte for each.
fn count_use(cache: &Cache, header: Key) -> Result<u64> {
    let entry = cache.get_or_make(&header.with("uses"), |_| Ok(()))?;
    let file = std::fs::File::options()
        .create(true)
        .append(true)
        .open(entry.path().join("uses"));
    let count = file.and_then(|mut file| file.write_all(b".").and_then(|()| file.metadata()));
    Ok(count.map_or(0, |file| file.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_standard_headers_before_anything_else_are_taken() {
        for (source, expected) in [
            (
                "// mine\n#include<map> // why\n# include <stdio.h>\nint n;\n#include <set>",
                "map stdio.h",
            ),
            (
                "#include <bits/stdc++.h>\n#include <testlib.h>\n#include <set>",
                "bits/stdc++.h",
            ),
            ("#include <map>\n#define NDEBUG\n#include <cassert>", "map"),
            ("#pragma GCC optimize(3)\n#include <map>", ""),
            ("#include \"map\"\n#include <set>", ""),
        ] {
            let source = Source::new(Path::new("a.cpp"), source.to_owned());
            assert_eq!(leading_headers(&source).join(" "), expected);
        }
    }
}
