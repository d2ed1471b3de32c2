//! Kotlin, on the JVM. Its crashes are read as Java's are.

mod grammar;

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::language::build::{Build, LanguageConfig, Tool, Unit, installation};
use crate::language::facts::{LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::jvm;

pub struct Kotlin;

const RUNTIME: &str = "lib/kotlin-stdlib.jar";

const FACTS: LanguageFacts = LanguageFacts {
    name: "kotlin",
    title: "Kotlin",
    extensions: &["kt"],
    grammar: Some(&grammar::GRAMMAR),
    most_switched_edits: 500,
    empty_program: Some("fun main() {}\n"),
    tools: &["kotlinc"],
    version_flag: "-version",
    install: for_this_system(
        "install Kotlin (`sdk install kotlin` or `conda install -c conda-forge kotlin`)",
        "install Kotlin (`brew install kotlin`)",
        "install Kotlin (`scoop install kotlin`)",
    ),
    has_slow_compiler: true,
    compiles_together: &["kt"],
    opens_file: &["FileInputStream", "FileReader", "File"],
    writes_file: &[
        "FileOutputStream",
        "FileWriter",
        "PrintWriter",
        "PrintStream",
    ],
    is_slow: true,
    ..LanguageFacts::UNKNOWN
};

impl Language for Kotlin {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let toolbox = unit.toolbox;
        // The compiler is a script that starts a JVM.
        let (java, mut job) = (toolbox.tool("java")?, unit.job());
        job.readable.extend_from_slice(&java.readable);
        job.env.push(("JAVACMD".into(), java.path.clone().into()));
        let compiled = toolbox.compile(&job)?;
        let Some(compiler) = unit
            .compile
            .tool()
            .filter(|_| unit.config.run.mentions("class"))
        else {
            return unit.finish(compiled, "");
        };
        let runtime = runtime_of(&toolbox.tool(compiler)?.path).ok_or_else(|| {
            Error::Judge(format!(
                "{RUNTIME} was not found in the installation of `{compiler}`"
            ))
        })?;
        let class_path = std::env::join_paths([Path::new("{dir}"), &runtime]).unwrap_or_default();
        let run = unit
            .config
            .run
            .replacing("{dir}", &class_path.to_string_lossy());
        let config = &LanguageConfig {
            run: run.unwrap_or_else(|| unit.config.run.clone()),
            ..unit.config.clone()
        };
        // A top-level `main` is in a class that is named after its file.
        let stem = unit
            .stage
            .main()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let rank = |name: &str| {
            (
                !name.eq_ignore_ascii_case(&format!("{stem}Kt")),
                name != "Main",
                name.contains('$'),
            )
        };
        let mut build = jvm::finish(
            &Unit { config, ..*unit },
            compiled,
            rank,
            "It has no `fun main()`.",
        )?;
        if let Ok(built) = &mut build {
            built
                .launches()
                .for_each(|launch| launch.readable.push(runtime.clone()));
        }
        Ok(build)
    }

    /// Package managers put a script of their own on PATH, and the installation elsewhere.
    fn locate(&self, tool: &mut Tool) -> Result<()> {
        let real = dunce::canonicalize(&tool.path).unwrap_or_default();
        let prefix = real.ancestors().nth(2).unwrap_or(&real);
        let homes = [
            "",
            "libexec",
            "libexec/kotlin",
            "share/kotlin",
            "apps/kotlin/current",
            "../snap/kotlin/current",
        ];
        if let Some(home) = homes
            .map(|home| prefix.join(home))
            .iter()
            .find(|home| home.join(RUNTIME).is_file())
        {
            let script = if cfg!(windows) {
                "bin/kotlinc.bat"
            } else {
                "bin/kotlinc"
            };
            tool.stands_for(Some(home.join(script)));
            tool.readable.extend(installation(home));
        }
        Ok(())
    }
}

fn runtime_of(compiler: &Path) -> Option<PathBuf> {
    dunce::canonicalize(
        dunce::canonicalize(compiler)
            .ok()?
            .ancestors()
            .nth(2)?
            .join(RUNTIME),
    )
    .ok()
}
