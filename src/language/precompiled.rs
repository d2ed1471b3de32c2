//! Precompiles the standard headers that a C++ source starts with, which are most of its build.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::sync::Arc;

use super::compile::Job;
use super::definition::{Syntax, Template};
use super::stage::Stage;
use super::tokens::{Token, starts_with};
use super::{Toolchains, Unit};
use crate::cache::{Entry, Key};
use crate::error::Result;

/// Precompiling costs about as much as it saves on two builds.
const BUILDS_BEFORE_PRECOMPILING: u64 = 2;
const HEADER: &str = "standard.h";
/// The standard headers with a dot in their name that contest programs use.
const DOTTED: &[&str] = &[
    "assert.h",
    "bits/stdc++.h",
    "ctype.h",
    "limits.h",
    "math.h",
    "memory.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "time.h",
];

/// GCC checks that the flags fit, and reads the real headers if they do not.
pub struct PrecompiledHeader(Arc<Entry>);

impl PrecompiledHeader {
    /// None until the same headers have started enough builds for it to pay.
    pub fn of(
        toolchains: &Toolchains,
        unit: &Unit<'_>,
        compile: &Template,
        more_flags: &[&str],
    ) -> Result<Option<Self>> {
        let names = leading_headers(&unit.source.tokens());
        let folders = unit.language.header_folders();
        let is_shadowed = |name: &String| folders.iter().any(|folder| folder.join(name).exists());
        if names.is_empty()
            || names.iter().any(is_shadowed)
            || unit.source.syntax != Syntax::Cpp
            || compile.tool().is_some_and(|tool| tool.contains("clang"))
        {
            return Ok(None);
        }
        let text: String = names
            .iter()
            .map(|name| format!("#include <{name}>\n"))
            .collect();
        let stage = Stage::of(HEADER, text);
        let source = ["-x", "c++-header", HEADER].map(OsString::from).into();
        let output = vec![format!("{HEADER}.gch").into()];
        let mut command = compile.expand(&[("source", source), ("exe", output)]);
        command.retain(|word| !word.to_string_lossy().starts_with("-l"));
        let job = Job::new(&stage, command).with(more_flags).with(["-c"]);

        let key = toolchains.key(&job)?;
        if toolchains.cache.get(&key).is_none()
            && count_use(toolchains, key)? <= BUILDS_BEFORE_PRECOMPILING
        {
            return Ok(None);
        }
        Ok(toolchains.support(&job)?.map(Self))
    }

    /// The source's own includes then find their guards set, and cost nothing.
    pub fn speed_up<'a>(&self, job: &Job<'a>) -> Job<'a> {
        let mut job = job
            .clone()
            .with(["-include".into(), self.0.path().join(HEADER)]);
        job.readable.push(self.0.path().to_owned());
        job
    }
}

/// Only those before any other token: after a macro or a pragma, a header could mean something else.
fn leading_headers(tokens: &[Token<'_>]) -> Vec<String> {
    let standard_name = |line: &[Token<'_>]| {
        let name = line.get(3..)?.iter().map(|token| token.text);
        let name = name.collect::<String>().strip_suffix('>')?.to_owned();
        let is_bare = name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let is_standard = is_bare || DOTTED.contains(&name.as_str());
        (starts_with(line, &["#", "include", "<"]) && is_standard).then_some(name)
    };
    tokens
        .chunk_by(|left, right| left.line == right.line)
        .map_while(standard_name)
        .collect()
}

/// How many builds, this one included, could have used the header: a file with a byte for each.
fn count_use(toolchains: &Toolchains, header: Key) -> Result<u64> {
    let tally = toolchains
        .cache
        .get_or_make(&header.with("uses"), |_| Ok(()))?;
    let count = fs::File::options()
        .create(true)
        .append(true)
        .open(tally.path().join("uses"))
        .and_then(|mut file| {
            file.write_all(b".")?;
            file.metadata()
        });
    Ok(count.map_or(0, |file| file.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::scan;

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
            let names = leading_headers(&scan(source, Syntax::Cpp));
            assert_eq!(names.join(" "), expected, "{source}");
        }
    }
}
