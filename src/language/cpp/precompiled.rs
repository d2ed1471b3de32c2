//! Precompiled standard headers, which save most of the time of a C++ build.

use std::ffi::OsString;
use std::io::Write;
use std::sync::Arc;

use crate::base::budget::source::BUILDS_BEFORE_PRECOMPILING;
use crate::base::cache::{Cache, Entry, Key};
use crate::base::error::Result;
use crate::language::build::{CompileJob, Compiled, Source, Stage, Unit};
use crate::language::c::{self, CheckFlags};

const HEADER: &str = "standard.h";

/// The standard headers that contest programs use with `.h` after their name.
const DOTTED: &str = "assert bits/stdc++ ctype limits math memory stdint stdio stdlib string time";

/// The standard headers that a source starts with are most of its build. Once they are
/// precompiled, its own includes find their guards set, and cost nothing.
pub fn compile(unit: &Unit<'_>, job: &CompileJob<'_>, checks: &CheckFlags) -> Result<Compiled> {
    let toolbox = unit.toolbox;
    let key = toolbox.key(job)?;
    // Trying other standards on each compile error must not precompile for them all.
    if !toolbox.cache.contains(&key)
        && *unit.compile == unit.config.compile
        && let Some(header) = precompiled_header(unit, checks)?
    {
        let mut quick = job
            .clone()
            .with(["-include".into(), header.path().join(HEADER)]);
        quick.readable.push(header.path().to_owned());
        match toolbox.compile_as(&key, &quick)? {
            // A failure is compiled again without the header, so that no message names it.
            Err(failure) if failure.cause.is_none() && !unit.is_variant => {}
            compiled => return Ok(compiled),
        }
    }
    toolbox.compile_as(&key, job)
}

/// It asks for the version, because on macOS clang is also installed as g++.
pub fn is_clang(unit: &Unit<'_>) -> bool {
    let tool = unit
        .compile
        .tool()
        .and_then(|name| unit.toolbox.tool(name).ok());
    tool.is_some_and(|tool| {
        tool.version()
            .is_some_and(|version| version.contains("clang"))
    })
}

/// None until the same headers have started enough builds for it to pay. GCC checks that the
/// flags fit, and reads the real headers if they do not.
fn precompiled_header(unit: &Unit<'_>, checks: &CheckFlags) -> Result<Option<Arc<Entry>>> {
    let names = leading_headers(unit.source);
    let libraries = &unit.stage.libraries;
    let is_shadowed = |name: &&str| {
        libraries
            .iter()
            .any(|library| library.folder.join(name).is_file())
    };
    // With several files, the header would be put before each of them.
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
    let job = checks
        .compiling(CompileJob::new(&stage, command))
        .with(["-c"]);

    let (cache, key) = (&unit.toolbox.cache, unit.toolbox.key(&job)?);
    if !cache.contains(&key) && count_use(cache, key)? <= BUILDS_BEFORE_PRECOMPILING {
        return Ok(None);
    }
    unit.toolbox.support(&job)
}

/// The standard headers that start a source. After a macro or a pragma, one could mean something else.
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
    use std::path::Path;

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
            let source = Source::new(Path::new("a.cpp"), &c::FACTS, source.to_owned());
            assert_eq!(leading_headers(&source).join(" "), expected);
        }
    }
}
