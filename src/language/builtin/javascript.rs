//! JavaScript, under Node.js.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::language::interface::{Facts, Language};
use crate::language::source::Source;
use crate::language::stage::Stage;
use crate::language::symptoms::{Signs, last_error};
use crate::language::tokens::after;
use crate::language::tool::Tool;
use crate::language::{Build, Built, Toolchains, Unit};

pub struct JavaScript;

impl Language for JavaScript {
    fn facts(&self) -> Facts {
        Facts {
            extensions: &["js", "cjs", "mjs"],
            grammar: Some(tree_sitter_javascript::LANGUAGE.into()),
            empty_program: Some("\n"),
            tools: &["node", "nodejs"],
            install: Some("install Node.js (`apt install nodejs` or `nvm install --lts`)"),
            opens_file: &["open", "readFileSync", "createReadStream"],
            writes_file: &["writeFileSync", "appendFileSync", "createWriteStream"],
            signs: Signs {
                out_of_memory: &[
                    "JavaScript heap out of memory",
                    "Array buffer allocation failed",
                ],
                stack_overflow: &["Maximum call stack size"],
                denial: &["EACCES", "EPERM", "Cannot find module"],
                uncaught_exception: &["Node.js v"],
                lost_thread: None,
            },
        }
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let mut build = unit.build_plainly()?;
        if let Ok(built) = &mut build {
            make_output_blocking(unit.toolchains, built)?;
        }
        Ok(build)
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        if tool.is_shim {
            tool.stands_for(tool.ask(&["-p", "process.execPath"])?.lines().next());
        }
        Ok(())
    }

    fn imports(&self, source: &Source, _: &Path, _: &[PathBuf]) -> Vec<PathBuf> {
        let tokens = source.tokens();
        let starts: [&[&str]; 4] = [&["require", "("], &["import", "("], &["import"], &["from"]];
        (starts.iter().flat_map(|start| after(&tokens, start)))
            .filter_map(|rest| rest.first()?.quoted().filter(|name| name.starts_with('.')))
            .flat_map(|name| ["", ".js", ".json", "/index.js"].map(|end| format!("{name}{end}")))
            .map(|name| source.folder().join(name))
            .collect()
    }

    fn is_program(&self, source: &Source) -> bool {
        !(source.has(&["exports"]) || source.has(&["export"]))
            || source.has(&["console", ".", "log"])
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        last_error(stderr)
    }
}

/// Keeps a long output from being cut off when the program exits. Through the environment, so
/// that it also reaches the `node` of a wrapper script.
pub fn make_output_blocking(toolchains: &Toolchains, built: &mut Built) -> Result<()> {
    let stage = Stage::of("blocking_output.cjs", include_str!("blocking_output.js"));
    let script = built.hold(toolchains.stage(&stage)?).join(stage.main());
    let escaped = script.to_string_lossy().replace('\\', "\\\\");
    let options = format!("--require \"{}\"", escaped.replace('"', "\\\""));
    let launch = &mut built.program.fresh;
    launch.env.push(("NODE_OPTIONS".into(), options.into()));
    Ok(())
}
