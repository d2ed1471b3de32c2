//! Java: finding the entry point in compiled classes, taking a .class or .jar, the resident JVM.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classfile::Class;
use super::compile::{Compiled, Job};
use super::definition::Language;
use super::imports::java_declarations;
use super::stage::{Reach, Stage, StagedFile};
use super::tool::Family;
use super::{Build, BuildOptions, Built, CompileFailure, Toolchains, Unit, source};
use crate::cache::{Entry, files_below};
use crate::error::{Error, Result};
use crate::exec::{Program, hosts};
use crate::text;
use crate::units::Bytes;

const LARGEST_JAR: Bytes = Bytes::mib(256);
/// A run's classes are thrown away with it, and so is whatever was compiled of them. At its own
/// settings the JVM would spend a third of a second core on that.
const HOST_FLAGS: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=10"];

pub fn build(toolchains: &Toolchains, whole: &Unit<'_>) -> Result<Build> {
    // Alone first: a `Point.java` beside it may be somebody else's, and not what it means.
    let alone = Stage::alone(whole.source);
    let mut unit = Unit {
        stage: &alone,
        ..*whole
    };
    let mut compiled = toolchains.compile(&unit.job(&unit.language.compile))?;
    let lacks_a_class =
        |output: &str| output.contains("cannot find symbol") || output.contains("does not exist");
    if whole.stage.files.len() > 1
        && matches!(&compiled, Compiled::Failed(failure) if lacks_a_class(&failure.output))
    {
        unit = *whole;
        compiled = toolchains.compile(&unit.job(&unit.language.compile))?;
    }
    let entry = match compiled {
        Compiled::Done(entry) => entry,
        Compiled::Failed(failure) => return Ok(Err(unit.restore(failure))),
    };
    let Some(class) = entry_point(&unit, entry.path()) else {
        let cause = Some("No class has a `public static void main(String[] args)`.".to_owned());
        return Ok(Err(CompileFailure {
            cause,
            ..CompileFailure::default()
        }));
    };
    let folder = entry.path().to_owned();
    let mut built = unit.built(toolchains, entry, &class)?;
    keep_warm(
        toolchains,
        &mut built,
        unit.language,
        unit.order,
        &[folder.into(), class.into()],
    )?;
    Ok(Ok(built))
}

/// Of the source's classes that have a `main`: `Main`, as an online judge would take it, then the
/// public one, then the one named after the file, then the first.
fn entry_point(unit: &Unit<'_>, folder: &Path) -> Option<String> {
    let tokens = unit.source.tokens();
    let declared: Vec<_> = java_declarations(&tokens).collect();
    let classes = files_below(folder).filter_map(|file| Class::parse(&std::fs::read(file).ok()?));
    let ranked = classes.filter_map(|class| {
        let main = class.main?;
        let simple = class.name.rsplit('/').next().unwrap_or_default();
        let place = declared
            .iter()
            .position(|declaration| declaration.name == simple);
        let is_public = place.is_some_and(|place| declared[place].is_public_at_top_level);
        let is_namesake = unit.shown.file_stem().is_some_and(|stem| stem == simple);
        Some((
            (
                main,
                place.is_none(),
                simple != "Main",
                !is_public,
                !is_namesake,
                place,
            ),
            class.name.replace('/', "."),
        ))
    });
    ranked.min().map(|(_, name)| name)
}

pub fn prepare_class(toolchains: &Toolchains, path: &Path, order: &BuildOptions) -> Result<Built> {
    let (class, files) = classes_used_by(path, &order.reach)?;
    if class.main.is_none() {
        return Err(Error::Usage("the class has no `main` method".to_owned()));
    }
    let stage = Stage {
        files,
        ..Stage::default()
    };
    let name = class.name.replace('/', ".");
    prepare(toolchains, &stage, order, |folder| {
        (vec![name.clone().into()], vec![folder.into(), name.into()])
    })
}

pub fn prepare_jar(toolchains: &Toolchains, path: &Path, order: &BuildOptions) -> Result<Built> {
    let stage = Stage::of("program.jar", text::read_bytes(path, LARGEST_JAR)?);
    prepare(toolchains, &stage, order, |folder| {
        let jar = OsString::from(folder.join(stage.main()));
        (vec!["-jar".into(), jar.clone()], vec![jar])
    })
}

/// `words` gives what takes the place of `{class}`, and the warm host's arguments.
fn prepare(
    toolchains: &Toolchains,
    stage: &Stage,
    order: &BuildOptions,
    words: impl FnOnce(&Path) -> (Vec<OsString>, Vec<OsString>),
) -> Result<Built> {
    let language = Language::of(Path::new("Main.java"), &toolchains.languages)
        .filter(|java| runs_a_class(java));
    let language = language.ok_or_else(|| {
        Error::Judge("no language in harness.toml has a `run` that ends in {class}".to_owned())
    })?;
    let entry = toolchains.stage(stage)?;
    let (class, host_arguments) = words(entry.path());
    let mut fresh =
        toolchains.launch(&language.run, entry.path(), stage.main(), "", order.limits)?;
    fresh.command.pop();
    fresh.command.extend(class);
    let mut built = Built {
        program: Program {
            fresh,
            ..Program::default()
        },
        time_factor: Some(language.time_factor),
        entries: vec![Arc::new(entry)],
        ..Built::default()
    };
    keep_warm(toolchains, &mut built, language, order, &host_arguments)?;
    Ok(built)
}

fn runs_a_class(language: &Language) -> bool {
    language
        .run
        .words()
        .last()
        .is_some_and(|word| word == "{class}")
}

/// A class file, and those that it refers to, directly or not. Each is staged where its package
/// says, wherever it was found.
pub fn classes_used_by(path: &Path, reach: &Reach) -> Result<(Class, Vec<StagedFile>)> {
    let read = |original: &Path| -> Result<Option<(Class, StagedFile)>> {
        let content = text::read_bytes(original, source::LARGEST)?;
        Ok(Class::parse(&content).map(|class| {
            let staged = PathBuf::from(format!("{}.class", class.name));
            (
                class,
                StagedFile {
                    original: original.to_owned(),
                    staged,
                    content,
                },
            )
        }))
    };
    let (main, file) =
        read(path)?.ok_or_else(|| Error::Usage("not a Java class file".to_owned()))?;
    let folder = path.parent().unwrap_or(Path::new("/"));
    let in_its_package = path.ends_with(&file.staged);
    let root = folder
        .ancestors()
        .nth(main.name.matches('/').count())
        .filter(|_| in_its_package)
        .unwrap_or(folder);

    let mut seen = BTreeSet::from([main.name.clone()]);
    let (mut files, mut pending) = (vec![file], vec![main.clone()]);
    while let Some(class) = pending.pop() {
        for name in class
            .mentions()
            .filter(|&name| seen.insert(name.to_owned()))
        {
            let relative = if in_its_package {
                name
            } else {
                name.rsplit('/').next().unwrap_or(name)
            };
            let real = root.join(format!("{relative}.class")).canonicalize().ok();
            if let Some(real) = real.filter(|real| real.is_file() && reach.allows(real, root))
                && let Some((used, file)) = read(&real)?.filter(|(used, _)| used.name == name)
            {
                files.push(file);
                pending.push(used);
            }
        }
    }
    Ok((main, files))
}

fn keep_warm(
    toolchains: &Toolchains,
    built: &mut Built,
    language: &Language,
    order: &BuildOptions,
    arguments: &[OsString],
) -> Result<()> {
    let runs_java = language.run.tool().and_then(Family::of) == Some(Family::Java);
    if !(toolchains.keeps_warm() && runs_java && runs_a_class(language)) {
        return Ok(());
    }
    let Some(host) = build_host(toolchains, Path::new(&built.program.fresh.command[0]))? else {
        return Ok(());
    };
    let mut warm = toolchains.launch(
        &language.run,
        host.path(),
        Path::new(""),
        "WarmHost",
        order.limits,
    )?;
    warm.command.splice(1..1, HOST_FLAGS.map(OsString::from));
    warm.command.extend_from_slice(arguments);
    warm.readable
        .extend(built.program.fresh.readable.iter().cloned());
    built.keep_warm(warm, host);
    Ok(())
}

/// With the javac of the same JDK, so that the JVM can load it.
fn build_host(toolchains: &Toolchains, java: &Path) -> Result<Option<Arc<Entry>>> {
    let javac = java
        .canonicalize()
        .unwrap_or_default()
        .with_file_name("javac");
    let stage = Stage::of("WarmHost.java", hosts::JAVA);
    let flags = [
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "-XDstringConcat=inline",
    ];
    toolchains.support(
        &Job::new(&stage, vec![javac.into()])
            .with(flags)
            .with([stage.main()]),
    )
}
