//! JavaScript, under Node.js.

mod grammar;
mod idioms;

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::language::build::{Build, Built, CompileJob, Source, Stage, Tool, Toolbox, Unit};
use crate::language::facts::{LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::signs::{Signs, last_error};
use crate::language::syntax::after;
use crate::model::note::BuildNote;
use grammar::GRAMMAR;

pub struct JavaScript;

const FACTS: LanguageFacts = LanguageFacts {
    name: "javascript",
    title: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    grammar: Some(&GRAMMAR),
    empty_program: Some("\n"),
    tools: &["node", "nodejs"],
    install: for_this_system(
        "install Node.js (`apt install nodejs` or `nvm install --lts`)",
        "install Node.js (`brew install node`)",
        "install Node.js (`winget install OpenJS.NodeJS.LTS`)",
    ),
    search_paths: &["NODE_PATH"],
    opens_file: &["open", "readFileSync", "createReadStream"],
    writes_file: &["writeFileSync", "appendFileSync", "createWriteStream"],
    signs: Signs {
        out_of_memory: &[
            "JavaScript heap out of memory",
            "Array buffer allocation failed",
        ],
        stack_overflow: &["Maximum call stack size"],
        denial: &["EACCES", "EPERM"],
        uncaught_exception: &["Node.js v"],
        ..Signs::NONE
    },
    own_path: &["__dirname", "__filename", "import.meta"],
    follows_links: true,
    script_tools: &["node"],
    runs_from_source: true,
    is_slow: true,
    speed_rank: 4,
    ..LanguageFacts::UNKNOWN
};

impl Language for JavaScript {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let mut build = unit.build_plainly()?;
        if let Ok(built) = &mut build {
            make_output_blocking(unit.toolbox, built)?;
            if unit.can_be_hosted() {
                keep_warm(unit.toolbox, built)?;
            }
        }
        Ok(build)
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        if tool.is_shim {
            tool.stands_for(tool.ask(&["-p", "process.execPath"])?.lines().next());
        }
        Ok(())
    }

    fn imports(&self, source: &Source, _: &Path) -> Vec<PathBuf> {
        let tokens = source.tokens();
        let starts: [&[&str]; 4] = [&["require", "("], &["import", "("], &["import"], &["from"]];
        (starts.iter().flat_map(|start| after(&tokens, start)))
            .filter_map(|rest| rest.first()?.quoted().filter(|name| name.starts_with('.')))
            .flat_map(|name| ["", ".js", ".json", "/index.js"].map(|end| format!("{name}{end}")))
            .map(|name| source.folder().join(name))
            .collect()
    }

    /// Packages are found when it runs.
    fn library_imports(&self, _: &Source, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn is_program(&self, source: &Source) -> bool {
        !(source.has(&["exports"]) || source.has(&["export"]))
            || source.has(&["console", ".", "log"])
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        last_error(stderr)
    }

    fn equip_wrapper(&self, toolbox: &Toolbox, built: &mut Built) -> Result<()> {
        make_output_blocking(toolbox, built)
    }

    fn advice(&self, printed: &str, _: bool) -> Option<BuildNote> {
        let is_missing =
            printed.contains("Cannot find module") || printed.contains("Cannot find package");
        is_missing.then_some(BuildNote::UnreadPackages {
            runtime: "Node.js",
            variable: "NODE_PATH",
            unread: "node_modules",
        })
    }
}

/// The host gets a third of the stack, since the frames of warm, compiled code are smaller.
fn keep_warm(toolbox: &Toolbox, built: &mut Built) -> Result<()> {
    const STACK_FLAG: &str = "--stack-size=";
    const DEFAULT_STACK_KIB: u32 = 984;
    let stage = Stage::of("warm_host.cjs", include_str!("runtime/warm_host.cjs"));
    if let Some(host) = toolbox.support(&CompileJob::new(&stage, Vec::new()))? {
        let mut warm = built.program.fresh.clone();
        let stack = (warm.command.iter().rev())
            .find_map(|word| word.to_str()?.strip_prefix(STACK_FLAG)?.parse().ok())
            .unwrap_or(DEFAULT_STACK_KIB);
        let flag = format!("{STACK_FLAG}{}", stack / 3);
        let last = warm.command.len() - 1;
        warm.command.splice(
            last..last,
            [flag.into(), host.path().join(stage.main()).into()],
        );
        built.keep_warm(warm, host);
    }
    Ok(())
}

/// Keeps a long output from being cut off when the program exits. Through the environment, so
/// that it also reaches the `node` of a wrapper script.
fn make_output_blocking(toolbox: &Toolbox, built: &mut Built) -> Result<()> {
    let stage = Stage::of(
        "blocking_output.cjs",
        include_str!("runtime/blocking_output.js"),
    );
    let script = built.hold(toolbox.stage(&stage)?).join(stage.main());
    let escaped = script.to_string_lossy().replace('\\', "\\\\");
    let options = format!("--require \"{}\"", escaped.replace('"', "\\\""));
    let launch = &mut built.program.fresh;
    launch.env.push(("NODE_OPTIONS".into(), options.into()));
    Ok(())
}
