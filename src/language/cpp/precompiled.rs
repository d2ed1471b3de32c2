//! Saves on the standard headers, which are most of a C++ build: fewer of them, and precompiled.

use std::ffi::OsString;
use std::io::Write;
use std::sync::Arc;

use super::headers::{self, EVERYTHING};
use crate::base::budget::source::BUILDS_BEFORE_PRECOMPILING;
use crate::base::cache::{Cache, Entry, Key};
use crate::base::error::Result;
use crate::language::build::{CompileJob, Compiled, Source, Stage, Unit};
use crate::language::c::{self, CheckFlags};
use crate::language::syntax::parts;

const HEADER: &str = "standard.h";

/// The standard headers that contest programs use with `.h` after their name.
const DOTTED: &str = "assert bits/stdc++ ctype limits math memory stdint stdio stdlib string time";

/// The standard headers that a source starts with are read before it. Its own includes then find
/// their guards set, or an empty `<bits/stdc++.h>`, and cost nothing.
pub fn compile(unit: &Unit<'_>, job: &CompileJob<'_>, checks: &CheckFlags) -> Result<Compiled> {
    let toolbox = unit.toolbox;
    let key = toolbox.key(job)?;
    // Trying other standards on each compile error must not precompile for them all.
    if !toolbox.cache.contains(&key)
        && *unit.compile == unit.config.compile
        && let Some((header, is_reduced)) = prepared_header(unit, checks)?
    {
        let mut quick = job
            .clone()
            .with(["-include".into(), header.path().join(HEADER)]);
        quick.readable.push(header.path().to_owned());
        let stand_in = is_reduced
            .then(|| toolbox.stage(&Stage::of(EVERYTHING, "")))
            .transpose()?;
        if let Some(entry) = &stand_in {
            quick = quick.with(["-I".as_ref(), entry.path()]);
            quick.readable.push(entry.path().to_owned());
        }

        // An edit's errors are mostly its own, so it gets every header only if the unedited source needed them.
        let refusal = Key::new("needs every header").with_os(&unit.source.path);
        if !(unit.is_variant && toolbox.cache.contains(&refusal)) {
            match toolbox.compile_as(&key, &quick)? {
                // A failure is compiled again as it is written, so that no message names the header.
                Err(failure) if failure.cause.is_none() && !unit.is_variant => {}
                compiled => return Ok(compiled),
            }
        }
        let compiled = toolbox.compile_as(&key, job)?;
        if compiled.is_ok() {
            toolbox.cache.get_or_make(&refusal, |_| Ok(()))?;
        }
        return Ok(compiled);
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

/// The header, and whether it holds only a part of `<bits/stdc++.h>`.
///
/// It is precompiled once the same headers have started enough builds for that to pay. GCC checks
/// that the flags fit, and reads the real headers if they do not.
fn prepared_header(unit: &Unit<'_>, checks: &CheckFlags) -> Result<Option<(Arc<Entry>, bool)>> {
    let (pragmas, names) = leading_headers(unit.source);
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
    let is_plain = unit.stage.companions().next().is_none() && libraries.is_empty();
    let is_reducible = is_plain && names.contains(&EVERYTHING);
    let needed = is_reducible
        .then(|| headers::needed(unit))
        .transpose()?
        .flatten();
    let including = |part: Option<&Vec<String>>| {
        let names = names.iter().flat_map(|&name| match part {
            Some(part) if name == EVERYTHING => part.iter().map(String::as_str).collect(),
            _ => vec![name],
        });
        let includes: String = names.map(|name| format!("#include <{name}>\n")).collect();
        Stage::of(HEADER, format!("{pragmas}{includes}"))
    };
    let (stage, is_reduced) = (
        including(needed.as_ref().map(|it| &it.shared)),
        needed.is_some(),
    );
    let source = ["-x", "c++-header", HEADER].map(OsString::from).into();
    let output = vec![format!("{HEADER}.gch").into()];
    let mut command = unit.compile.expand(&[("source", source), ("exe", output)]);
    command.retain(|word| !word.to_string_lossy().starts_with("-l"));
    let job = checks
        .compiling(CompileJob::new(&stage, command))
        .with(["-c"]);

    let (cache, key) = (&unit.toolbox.cache, unit.toolbox.key(&job)?);
    // Precompiling takes as long as two plain compiles, which a search for a fix cannot spare.
    let is_early =
        || Ok(unit.is_variant || count_use(cache, key.clone())? <= BUILDS_BEFORE_PRECOMPILING);
    if !cache.contains(&key) && is_early()? {
        return needed
            .map(|it| unit.toolbox.stage(&including(Some(&it.fewest))))
            .transpose()
            .map(|entry| entry.map(|entry| (entry, is_reduced)));
    }
    Ok(unit.toolbox.support(&job)?.map(|entry| (entry, is_reduced)))
}

/// The pragmas for the optimiser that start a source, and the standard headers that follow. After a
/// macro or another pragma, one could mean something else.
fn leading_headers(source: &Source) -> (String, Vec<&str>) {
    let Some(root) = source.tree().map(|tree| tree.root_node()) else {
        return Default::default();
    };
    let is_standard = |name: &str| match name.strip_suffix(".h") {
        Some(stem) => DOTTED.split(' ').any(|known| known == stem),
        None => name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
    };
    let lines: Vec<&str> = parts(root)
        .into_iter()
        .map(|node| source.text_of(node))
        .collect();
    let (pragmas, rest) = lines.split_at(
        lines
            .iter()
            .take_while(|line| c::tunes_the_compiler(line))
            .count(),
    );
    let names = rest
        .iter()
        .map_while(|line| c::included(line))
        .map_while(|(name, is_quoted)| (!is_quoted && is_standard(name)).then_some(name));
    (
        pragmas
            .iter()
            .map(|line| format!("{}\n", line.trim()))
            .collect(),
        names.collect(),
    )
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
            ("#pragma GCC optimize(3)\n#include <map>", "map"),
            ("#pragma pack(1)\n#include <map>", ""),
            ("#include \"map\"\n#include <set>", ""),
        ] {
            let source = Source::new(Path::new("a.cpp"), &c::FACTS, source.to_owned());
            assert_eq!(leading_headers(&source).1.join(" "), expected);
        }
    }
}
