//! The flags of the checked build and of its twins, for C and C++.

use std::ffi::OsString;
use std::sync::Arc;

use crate::base::cache::Entry;
use crate::base::error::Result;
use crate::language::build::{BuildKind, CompileJob, EXECUTABLE, Stage, Unit};
use crate::language::syntax::Words;

const RUNTIME: &str = "checks.o";
const STRICT: Words = &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// Each of these lets the program go on, so that its output shows whether the finding matters.
const CHECKED: Words = &[
    "-fsanitize=address,bounds,signed-integer-overflow,shift-exponent,integer-divide-by-zero",
    "-fsanitize-recover=all",
    "-fno-sanitize-address-use-after-scope",
    "-D_GLIBCXX_SANITIZE_VECTOR",
];
const OVERFLOW_ONLY: Words = &["-fsanitize=signed-integer-overflow,shift-exponent"];
const SANITIZED: Words = &[
    "-O1",
    "-g1",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    // Older sanitizers crash at random in a position-independent program on newer kernels.
    #[cfg(target_os = "linux")]
    "-no-pie",
];

/// What a kind of build adds to the configured command, as far as this compiler can.
#[derive(Default)]
pub struct CheckFlags {
    flags: Vec<OsString>,
    headers: Option<Arc<Entry>>,
    /// None where the compiler has no sanitizer runtime.
    pub runtime: Option<Arc<Entry>>,
}

impl CheckFlags {
    pub fn of(unit: &Unit<'_>) -> Result<Self> {
        let mut checks = Self::default();
        let kind = unit.options.kind;
        match kind {
            BuildKind::Ordinary => {}
            BuildKind::Linted => {
                checks.add(&["-Werror=uninitialized", "-Werror=maybe-uninitialized"])
            }
            BuildKind::Widened => {
                // A `%lld` that is given an `int` would print what neither program computes.
                checks.add(&["-Werror=format"]);
                checks.add_if_accepted(unit, OVERFLOW_ONLY)?;
            }
            BuildKind::Strict | BuildKind::Checked | BuildKind::Zeroed => {
                let fill = match kind {
                    BuildKind::Zeroed => "-ftrivial-auto-var-init=zero",
                    _ => "-ftrivial-auto-var-init=pattern",
                };
                checks.add_if_accepted(unit, &[fill])?;
                checks.add(SANITIZED);
                if kind == BuildKind::Strict {
                    // Asked for by name, so a missing runtime is an error and no reason to go without.
                    checks.add(STRICT);
                } else if checks.add_if_accepted(unit, CHECKED)? {
                    let header =
                        Stage::of("debug/assertions.h", include_str!("runtime/assertions.h"));
                    checks.headers = Some(unit.toolbox.stage(&header)?);
                } else {
                    return Ok(checks);
                }
                let source = Stage::of("checks.c", include_str!("runtime/checks.c"));
                checks.runtime = support(unit, &source, &["-O1", "-c", "-o", RUNTIME])?;
            }
        }
        Ok(checks)
    }

    fn add(&mut self, flags: &[&str]) {
        self.flags.extend(flags.iter().map(OsString::from));
    }

    fn add_if_accepted(&mut self, unit: &Unit<'_>, flags: &[&str]) -> Result<bool> {
        let empty = Stage::of("empty.c", "int main(void) { return 0; }\n");
        let is_accepted = support(unit, &empty, &[flags, &["-o", EXECUTABLE]].concat())?.is_some();
        self.add(if is_accepted { flags } else { &[] });
        Ok(is_accepted)
    }

    /// For a job that only compiles, such as that of a precompiled header.
    pub fn compiling<'a>(&self, job: CompileJob<'a>) -> CompileJob<'a> {
        let mut job = job.with(&self.flags);
        if let Some(headers) = &self.headers {
            job = job.with(["-isystem".as_ref(), headers.path()]);
            job.readable.push(headers.path().to_owned());
        }
        job
    }

    pub fn linking<'a>(&self, job: CompileJob<'a>) -> CompileJob<'a> {
        let mut job = self.compiling(job);
        if let Some(object) = self.runtime.as_ref().map(|it| it.path().join(RUNTIME)) {
            job = job.with(["-x", "none"]).with([&object]);
            job.readable.push(object);
        }
        job
    }
}

/// Builds one C file of the judge's own with the unit's compiler.
fn support(unit: &Unit<'_>, stage: &Stage, flags: &[&str]) -> Result<Option<Arc<Entry>>> {
    let compiler = unit.compile.tool().unwrap_or_default();
    let job = CompileJob::new(stage, vec![compiler.into()]);
    (unit.toolbox).support(&job.with(["-x", "c"]).with([stage.main()]).with(flags))
}

/// The environment in which a checked build finds `garbage` in memory that it never set.
pub fn environment(garbage: u8, wants_lines: bool) -> Vec<(&'static str, String)> {
    let lines = u8::from(wants_lines);
    let sanitizer = format!(
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:halt_on_error=0:\
         alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_stack_use_after_return=0:\
         allocator_may_return_null=1:malloc_context_size=0:redzone=64:symbolize={lines}:\
         max_malloc_fill_size=16777216:malloc_fill_byte={garbage}"
    );
    vec![
        ("ASAN_OPTIONS", sanitizer),
        ("UBSAN_OPTIONS", format!("print_stacktrace={lines}")),
        ("JUDGE_GARBAGE", garbage.to_string()),
        // Without the sanitizers, glibc fills a new block with the complement of this.
        ("MALLOC_PERTURB_", (!garbage).to_string()),
    ]
}
