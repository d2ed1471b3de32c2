//! Go. Its programs start in a millisecond, so it has no warm host.

mod grammar;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use crate::base::error::Result;
use crate::language::build::{
    Build, CompileFailure, EXECUTABLE, Stage, Tool, Unit, first_bytes, installation,
};
use crate::language::facts::{LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::signs::Signs;

pub struct Go;

/// Where `go` keeps compiled packages, below the home that the sandbox gives it.
const BUILD_CACHE: &str = ".cache";
const COMMON_PACKAGES: &str = "bufio bytes container/heap container/list fmt io math math/big math/bits math/rand os sort strconv strings time";

const FACTS: LanguageFacts = LanguageFacts {
    name: "go",
    title: "Go",
    extensions: &["go"],
    grammar: Some(&grammar::GRAMMAR),
    empty_program: Some("package main\n\nfunc main() {}\n"),
    tools: &["go"],
    version_flag: "version",
    install: for_this_system(
        "install Go (`apt install golang-go` or `dnf install golang`)",
        "install Go (`brew install go`)",
        "install Go (`winget install GoLang.Go`)",
    ),
    has_slow_compiler: true,
    compiles_together: &["go"],
    opens_file: &["Open", "ReadFile"],
    writes_file: &["Create", "WriteFile"],
    signs: Signs {
        out_of_memory: &[
            "runtime: out of memory",
            "fatal error: out of memory",
            "runtime: cannot allocate memory",
        ],
        stack_overflow: &["runtime: goroutine stack exceeds"],
        denial: &[": permission denied", ": operation not permitted"],
        uncaught_exception: &["goroutine 1 ["],
        ..Signs::NONE
    },

    ..LanguageFacts::UNKNOWN
};

impl Language for Go {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let (toolbox, mut job) = (unit.toolbox, unit.job());
        let key = toolbox.key(&job)?;
        // Since 1.20 the standard library comes uncompiled. Each build starts from a copy of one
        // cache that has it, so that none can leave anything there for another.
        let mut library = None;
        if toolbox.machine.is_sandboxed()
            && unit.compile.tool().is_some()
            && !toolbox.cache.contains(&key)
        {
            let imports = COMMON_PACKAGES
                .split(' ')
                .map(|name| format!("import _ \"{name}\"\n"));
            let text = format!(
                "package main\n{}func main() {{}}\n",
                imports.collect::<String>()
            );
            let stage = &Stage::of("library.go", text);
            library = toolbox.support(&Unit { stage, ..*unit }.job())?;
        }
        job.borrowed = library.as_ref().map(|entry| entry.path().join(BUILD_CACHE));
        let compiled = toolbox.compile_as(&key, &job)?;
        // Of any other package, `go build` makes an archive without complaint.
        let is_archive = |folder: &Path| {
            first_bytes(&folder.join(EXECUTABLE), 7).is_ok_and(|start| start == b"!<arch>")
        };
        if compiled
            .as_ref()
            .is_ok_and(|entry| is_archive(entry.path()))
        {
            return Ok(Err(CompileFailure::because(
                "A Go program must be in `package main`.",
            )));
        }
        unit.finish(compiled, "")
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        // No C compiler and no download is to be had in the sandbox.
        let env = [
            ("CGO_ENABLED", "0"),
            ("GOTOOLCHAIN", "local"),
            ("GOPROXY", "off"),
        ];
        tool.env
            .extend(env.map(|(name, value)| (name.into(), value.into())));
        let said = tool.ask(&["env", "GOROOT"])?;
        if let Some(root) = said
            .lines()
            .next()
            .map(Path::new)
            .filter(|root| root.is_absolute())
        {
            tool.stands_for(Some(root.join(format!("bin/go{EXE_SUFFIX}"))));
            tool.readable.extend(installation(root));
            tool.env.push(("GOROOT".into(), root.into()));
        }
        Ok(())
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let words = stderr.lines().find_map(|line| {
            line.strip_prefix("panic: ")
                .or(line.strip_prefix("fatal error: "))
        })?;
        stderr
            .contains("\ngoroutine ")
            .then(|| words.trim_start_matches("runtime error: "))
    }
}
