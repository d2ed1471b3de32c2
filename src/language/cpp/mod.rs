//! C++: other standards than the default, and quicker builds.

mod grammar;
mod headers;
mod precompiled;

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::language::build::{Build, Source, SourceNames, Stage, Template, Tool, Unit};
use crate::language::c;
use crate::language::facts::LanguageFacts;
use crate::language::interface::Language;
use crate::language::native::StaticLink;
use crate::language::signs::{Signs, rest_after};
use crate::language::syntax::{Token, Words};
use crate::model::Sighting;
use grammar::GRAMMAR;
use precompiled::is_clang;

pub struct Cpp;

const FACTS: LanguageFacts = LanguageFacts {
    name: "cpp",
    title: "C++",
    extensions: &[
        "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inc", "ipp", "tpp",
    ],
    grammar: Some(&GRAMMAR),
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
        ..Signs::NONE
    },
    often_holds: None,
    staged_extension: Some("cpp"),
    borrowed_tools: c::FACTS.tools,
    environment: LanguageFacts::UNKNOWN.environment,
    speed_rank: 0,
    ..c::FACTS
};

impl Language for Cpp {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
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
        c::C.locate(tool)
    }

    fn imports(&self, source: &Source, root: &Path) -> Vec<PathBuf> {
        c::C.imports(source, root)
    }

    fn library_imports(&self, source: &Source, library: &Path) -> Vec<PathBuf> {
        c::C.library_imports(source, library)
    }

    fn widened(&self, source: &Source) -> Option<String> {
        c::C.widened(source)
    }

    fn sightings(&self, stderr: &str, source: &Source, names: &SourceNames) -> Vec<Sighting> {
        c::C.sightings(stderr, source, names)
    }

    fn only_allocation(&self, source: &Source) -> Option<u32> {
        c::C.only_allocation(source)
    }

    fn unset_variable(&self, compiler_output: &str) -> Option<String> {
        c::C.unset_variable(compiler_output)
    }

    fn compiled_tokens<'a>(&self, source: &'a Source) -> Vec<Token<'a>> {
        c::C.compiled_tokens(source)
    }

    fn file_content(&self, source: &Source) -> Vec<u8> {
        c::C.file_content(source)
    }

    fn claims(&self, source: &Source) -> bool {
        source.has(&["using", "namespace"])
            || source.has(&["std", "::"])
            || c::includes(source).any(|(name, is_quoted)| !is_quoted && !name.contains(['.', '/']))
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        rest_after(stderr, "throwing an instance of ")
    }
}

/// A libstdc++ that was built for an older C library refers to these weakly, so that a static
/// program would be left without them, and its threads would crash.
const THREAD_CALLS: &str = "create join detach once cancel key_create key_delete getspecific setspecific mutex_init mutex_destroy mutex_lock mutex_trylock mutex_unlock cond_wait cond_timedwait cond_signal cond_broadcast cond_destroy rwlock_rdlock rwlock_wrlock rwlock_unlock";

/// GCC spends a sixth of a build on collecting its own garbage. The program comes out the same.
const FEWER_COLLECTIONS: &str = "--param=ggc-min-heapsize=500000";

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
    let mut job = c::job(unit).with((!is_clang(unit)).then_some(FEWER_COLLECTIONS));
    // It is searched last, so it serves only where the library has no such header.
    let header = Stage::of("bits/stdc++.h", include_str!("runtime/stdc++.h"));
    let stand_in = is_clang(unit)
        .then(|| unit.toolbox.stage(&header))
        .transpose()?;
    if let Some(entry) = &stand_in {
        job = job.with([Path::new("-idirafter"), entry.path()]);
        job.readable.push(entry.path().to_owned());
    }
    c::build(unit, job, &link, |job, checks| {
        precompiled::compile(unit, job, checks)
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
        let (older, cache) = (Unit { compile, ..*unit }, &unit.toolbox.cache);
        let refusal = unit.toolbox.key(&c::job(&older))?.with("refused");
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
