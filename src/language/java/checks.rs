//! The checked build and the twin. They are one rewritten program, told apart at launch.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::text;
use crate::language::build::{
    Build, BuildKind, CompileFailure, CompileJob, LARGEST_SOURCE, SourceNames, Stage, Unit,
};
use crate::language::facts::plain_name;
use crate::model::{Misstep, Sighting};

const REPORT: &str = "judge: overflow at ";
const ARITHMETIC: &str = include_str!("runtime/Arithmetic.java");
const QUICK_START: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];

macro_rules! widener_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("runtime/widener/", $name)))),*] };
}
const WIDENER: [(&str, &str); 7] = widener_files![
    "Widener.java",
    "Declarations.java",
    "Edits.java",
    "Rewriter.java",
    "SourceFile.java",
    "Widths.java",
    "WrapAround.java"
];

/// Has `compile` build the unit's sources, rewritten if its kind of build needs that.
pub fn build(unit: &Unit<'_>, compile: impl Fn(&Unit<'_>) -> Result<Build>) -> Result<Build> {
    let kind = unit.options.kind;
    let java = (unit.config.run.tool()).filter(|tool| plain_name(tool) == "java");
    let (Some(java), BuildKind::Checked | BuildKind::Widened) = (java, kind) else {
        return compile(unit);
    };
    let stage = &match rewritten(unit, java)? {
        Ok(stage) => stage,
        Err(failure) => return Ok(Err(failure)),
    };
    let mut build = compile(&Unit { stage, ..*unit })?;
    if let Ok(built) = &mut build {
        built.kind = kind;
        let role = format!("-Djudge.twin={}", kind == BuildKind::Widened);
        (built.launches()).for_each(|launch| launch.command.insert(1, role.clone().into()));
    }
    Ok(build)
}

fn rewritten(unit: &Unit<'_>, java: &str) -> Result<Result<Stage, CompileFailure>> {
    let toolbox = unit.toolbox;
    // The widener is compiled by the javac of the same JDK, so that this JVM can load it.
    let real_java = dunce::canonicalize(&toolbox.tool(java)?.path).unwrap_or_default();
    let javac = real_java.with_file_name(format!("javac{EXE_SUFFIX}"));
    // Java 8 keeps the compiler's classes apart.
    let tools = real_java.with_file_name("../lib/tools.jar");
    let class_path = |folder: &Path| std::env::join_paths([folder, &tools]).unwrap_or_default();

    let files = WIDENER.map(|(name, text)| Stage::of(name, text).files);
    let sources = Stage {
        files: files.concat(),
        ..Stage::default()
    };
    let job = CompileJob::new(&sources, vec![javac.into()])
        .with(QUICK_START.map(|flag| format!("-J{flag}")))
        .with(["-cp".into(), class_path(Path::new("."))])
        .with(WIDENER.map(|(name, _)| name));
    let Some(widener) = toolbox.support(&job)? else {
        let cause = "This Java has no compiler that a program can call.";
        return Ok(Err(CompileFailure::because(cause)));
    };

    let mut stage = unit.stage.clone();
    let names: Vec<PathBuf> = stage.files.iter().map(|it| it.staged.clone()).collect();
    let mut job = CompileJob::new(unit.stage, vec![java.into()])
        .with(QUICK_START)
        .with(["-Xmx1g", "-Xss64m"])
        .with(["-cp".into(), class_path(widener.path())])
        .with(["Widener"])
        .with(names.iter().filter(|name| is_source(name)));
    job.readable.push(widener.path().to_owned());
    let entry = match toolbox.compile(&job)? {
        Ok(entry) => entry,
        Err(failure) => return Ok(Err(failure)),
    };
    for file in stage.files.iter_mut().filter(|it| is_source(&it.staged)) {
        file.content = text::read_bytes(&entry.path().join(&file.staged), LARGEST_SOURCE)?;
    }
    (stage.files).extend(Stage::of("judge_checks/Arithmetic.java", ARITHMETIC).files);
    Ok(Ok(stage))
}

fn is_source(name: &Path) -> bool {
    name.extension().is_some_and(|it| it == "java")
}

/// In the order in which they happened. `stderr` names the user's own file.
pub fn sightings(stderr: &str, names: &SourceNames) -> Vec<Sighting> {
    let reports = stderr.lines().filter_map(|line| line.split_once(REPORT));
    let sighting = |(_, report): (&str, &str)| {
        // A file's name may have " in " too, and is followed by a colon.
        let after_name = report.rsplit(':').next().unwrap_or_default();
        let operation = after_name.split_once(" in ").map(|(_, it)| it.to_owned());
        Sighting {
            misstep: Misstep::Overflow { operation },
            line: names.blamed_line(report),
        }
    };
    reports.map(sighting).collect()
}
