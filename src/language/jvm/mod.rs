//! Programs for the JVM, from a source, a .class or a .jar: their entry point and their warm host.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use cafebabe::constant_pool::ConstantPoolItem;
use cafebabe::{MethodAccessFlags, ParseOptions};

use crate::base::cache::{Entry, files_below};
use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::base::{interrupt, text};
use crate::exec::Launch;
use crate::language::build::{
    BUILT_FILES, Build, BuildOptions, Built, CompileFailure, CompileJob, Compiled, HostedJob,
    LARGEST_SOURCE, LanguageConfig, Reach, Stage, StagedFile, Toolbox, Unit,
};
use crate::language::facts::plain_name;

const LARGEST_JAR: Bytes = Bytes::mib(256);
const JAVAC_FLAGS: &str =
    "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -XDstringConcat=inline";

const HOST_FILES: [(&str, &str); 3] = [
    (
        "CompilerHost.java",
        include_str!("runtime/CompilerHost.java"),
    ),
    ("WarmHost.java", include_str!("runtime/WarmHost.java")),
    ("ClassFile.java", include_str!("runtime/ClassFile.java")),
];

#[derive(Clone)]
pub struct ClassFile {
    /// With slashes, as in `pkg/Main`.
    name: String,
    main: Option<Main>,
    /// The classes that it refers to.
    uses: Vec<String>,
}

/// Ordered by preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    /// `public static void main(String[])`
    Classic,
    /// One that Java 25 can launch: not static, not public, or without parameters.
    Relaxed,
}

impl ClassFile {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let class = cafebabe::parse_class_with_options(
            bytes,
            ParseOptions::default().parse_bytecode(false),
        )
        .ok()?;
        let mains = class.methods.iter().filter(|method| method.name == "main");
        let launchable = MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC;
        let mains = mains.filter_map(|main| match &*main.descriptor.to_string() {
            "([Ljava/lang/String;)V" if main.access_flags.contains(launchable) => {
                Some(Main::Classic)
            }
            "([Ljava/lang/String;)V" | "()V" => Some(Main::Relaxed),
            _ => None,
        });
        let pool = class.constantpool_iter().filter_map(|item| match item {
            ConstantPoolItem::ClassInfo(text) | ConstantPoolItem::MethodType(text) => {
                Some(text.into_owned())
            }
            ConstantPoolItem::NameAndType(member) => Some(member.descriptor.into_owned()),
            _ => None,
        });
        let texts: Vec<String> = pool
            .chain(class.methods.iter().map(|each| each.descriptor.to_string()))
            .chain(class.fields.iter().map(|each| each.descriptor.to_string()))
            .collect();
        // Also from inside descriptors such as `([Lpkg/Fish;)V`.
        let pieces = texts.iter().flat_map(|text| text.split(';'));
        let uses = pieces.flat_map(|piece| [piece, piece.split_once('L').unwrap_or_default().1]);
        is_class_name(&class.this_class).then(|| Self {
            name: class.this_class.to_string(),
            main: mains.min(),
            uses: uses
                .filter(|name| is_class_name(name))
                .map(str::to_owned)
                .collect(),
        })
    }
}

/// A name becomes a path and a word of a command, so it must not climb out or pass for a flag.
fn is_class_name(name: &str) -> bool {
    let is_part = |part: &str| !part.is_empty() && !part.contains(['.', ';', '[', '(', '\\', '\0']);
    name.split('/').all(is_part) && !name.starts_with(['-', '@'])
}

/// Of the compiled classes that have a `main`, runs the one whose simple name ranks least.
pub fn finish<R: Ord>(
    unit: &Unit<'_>,
    compiled: Compiled,
    rank: impl Fn(&str) -> R,
    without_main: &str,
) -> Result<Build> {
    let Ok(folder) = compiled.as_ref().map(|entry| entry.path().to_owned()) else {
        return unit.finish(compiled, "");
    };
    let classes =
        files_below(&folder).filter_map(|file| ClassFile::parse(&std::fs::read(file).ok()?));
    let ranked = classes.filter_map(|class| {
        let simple = class.name.rsplit('/').next()?;
        Some((class.main?, rank(simple), class.name.replace('/', ".")))
    });
    let Some((.., class)) = ranked.min() else {
        return Ok(Err(CompileFailure::because(without_main)));
    };
    let mut build = unit.finish(compiled, &class)?;
    if let Ok(built) = &mut build {
        let arguments = [folder.into(), class.into()];
        set_properties(built, unit.config, unit.options);
        keep_warm(unit.toolbox, built, unit.config, unit.options, &arguments)?;
    }
    Ok(build)
}

pub fn prepare_class(
    toolbox: &Toolbox,
    languages: &[LanguageConfig],
    path: &Path,
    options: &BuildOptions,
) -> Result<Built> {
    let (class, files) = classes_used_by(path, &options.reach)?;
    if class.main.is_none() {
        return Err(Error::Usage("the class has no `main` method".to_owned()));
    }
    let stage = Stage {
        files,
        ..Stage::default()
    };
    prepare(
        toolbox,
        languages,
        &stage,
        options,
        Some(class.name.replace('/', ".")),
    )
}

pub fn prepare_jar(
    toolbox: &Toolbox,
    languages: &[LanguageConfig],
    path: &Path,
    options: &BuildOptions,
) -> Result<Built> {
    let stage = Stage::of("program.jar", text::read_bytes(path, LARGEST_JAR)?);
    prepare(toolbox, languages, &stage, options, None)
}

/// Without a `class`, the stage is a jar.
fn prepare(
    toolbox: &Toolbox,
    languages: &[LanguageConfig],
    stage: &Stage,
    options: &BuildOptions,
    class: Option<String>,
) -> Result<Built> {
    let java = LanguageConfig::of(Path::new("Main.java"), languages);
    let java = java
        .filter(|java| java.run.ends_in("{class}"))
        .ok_or_else(|| {
            Error::Judge("no language in harness.toml has a `run` that ends in {class}".to_owned())
        })?;
    let entry = toolbox.stage(stage)?;
    let (folder, jar) = (entry.path().into(), entry.path().join(stage.main()));
    let mut built = toolbox.runnable(
        java,
        entry,
        stage.main(),
        class.as_deref().unwrap_or("-jar"),
        options.limits,
    )?;
    set_properties(&mut built, java, options);
    let arguments = match class {
        Some(class) => vec![folder, class.into()],
        None => {
            built.program.fresh.command.push(jar.clone().into());
            vec![jar.into()]
        }
    };
    keep_warm(toolbox, &mut built, java, options, &arguments)?;
    Ok(built)
}

/// A class file, and those that it refers to, directly or not. Each is staged where its package
/// says, wherever it was found.
pub fn classes_used_by(path: &Path, reach: &Reach) -> Result<(ClassFile, Vec<StagedFile>)> {
    let read = |original: &Path| -> Result<Option<(ClassFile, StagedFile)>> {
        let (original, content) = (
            original.to_owned(),
            text::read_bytes(original, LARGEST_SOURCE)?,
        );
        Ok(ClassFile::parse(&content).map(|class| {
            let staged = format!("{}.class", class.name).into();
            (
                class,
                StagedFile {
                    original,
                    staged,
                    content,
                },
            )
        }))
    };
    let (main, file) =
        read(path)?.ok_or_else(|| Error::Usage("not a Java class file".to_owned()))?;
    let in_its_package = path.ends_with(&file.staged);
    let depth = if in_its_package {
        file.staged.iter().count()
    } else {
        1
    };
    let root = path.ancestors().nth(depth).unwrap_or(path);

    let mut seen = BTreeSet::from([main.name.clone()]);
    let (mut files, mut pending) = (vec![file], main.uses.clone());
    while let Some(name) = pending.pop() {
        interrupt::check()?;
        let simple = name.rsplit('/').next().filter(|_| !in_its_package);
        if seen.insert(name.clone())
            && let Ok(real) =
                dunce::canonicalize(root.join(format!("{}.class", simple.unwrap_or(&name))))
            && real.is_file()
            && reach.allows(&real, root)
            && let Some((used, file)) = read(&real)?.filter(|(used, _)| used.name == name)
        {
            files.push(file);
            pending.extend(used.uses);
        }
    }
    Ok((main, files))
}

/// Whether the command is a JVM's, with the main class for its last word.
fn starts_a_jvm(config: &LanguageConfig) -> bool {
    let tool = config.run.tool();
    tool.is_some_and(|tool| plain_name(tool) == "java") && config.run.ends_in("{class}")
}

/// On a JVM, what a site defines is a system property. Of two values, the later counts.
fn set_properties(built: &mut Built, config: &LanguageConfig, options: &BuildOptions) {
    if starts_a_jvm(config) {
        let command = &mut built.program.fresh.command;
        let properties = (options.defines.iter()).map(|name| format!("-D{name}=1").into());
        let class = command.len() - 1;
        command.splice(class..class, properties);
    }
}

/// They are compiled by the javac of the same JDK, so that this `java` can load them.
fn hosts(toolbox: &Toolbox, java: &Path) -> Result<Option<Arc<Entry>>> {
    let files = HOST_FILES.map(|(name, text)| Stage::of(name, text).files);
    let stage = Stage {
        files: files.concat(),
        ..Stage::default()
    };
    let job = CompileJob::new(&stage, vec![java.with_file_name("javac").into()]);
    toolbox.support(
        &job.with(JAVAC_FLAGS.split(' '))
            .with(HOST_FILES.map(|(name, _)| name)),
    )
}

/// The same job for a resident javac. None unless it is one of javac on its stage alone.
pub fn hosted_javac(toolbox: &Toolbox, job: &CompileJob<'_>) -> Result<Option<HostedJob>> {
    let words: Option<Vec<&str>> = job.command.iter().map(|word| word.to_str()).collect();
    let is_alone = job.env.is_empty() && job.stage.in_place.is_empty();
    let Some([name, words @ ..]) = words.as_deref() else {
        return Ok(None);
    };
    if !(toolbox.keeps_warm() && is_alone && plain_name(name) == "javac") {
        return Ok(None);
    }
    let javac = toolbox.tool(name)?;
    let java = dunce::canonicalize(&javac.path)
        .unwrap_or_default()
        .with_file_name("java");
    let Some(hosts) = hosts(toolbox, &java)? else {
        return Ok(None);
    };
    let (for_jvm, arguments): (Vec<&str>, _) =
        words.iter().partition(|word| word.starts_with("-J"));
    let mut command = vec![java.into()];
    command.extend(for_jvm.into_iter().map(|flag| flag["-J".len()..].into()));
    command.extend([
        "-cp".into(),
        hosts.path().into(),
        "CompilerHost".into(),
        BUILT_FILES.into(),
    ]);
    let host = Launch {
        command,
        env: javac.env.clone(),
        readable: [
            &javac.readable[..],
            &job.readable,
            &[hosts.path().to_owned()],
        ]
        .concat(),
        ..Launch::default()
    };
    Ok(Some(HostedJob {
        host,
        arguments: arguments.into_iter().map(str::to_owned).collect(),
    }))
}

/// `arguments` tell the host what to run.
fn keep_warm(
    toolbox: &Toolbox,
    built: &mut Built,
    config: &LanguageConfig,
    options: &BuildOptions,
    arguments: &[OsString],
) -> Result<()> {
    if !(toolbox.keeps_warm() && starts_a_jvm(config)) {
        return Ok(());
    }
    let java = dunce::canonicalize(&built.program.fresh.command[0]).unwrap_or_default();
    if let Some(host) = hosts(toolbox, &java)? {
        let limits = options.limits;
        let mut hosted =
            toolbox.runnable(config, host.clone(), Path::new(""), "WarmHost", limits)?;
        set_properties(&mut hosted, config, options);
        let mut warm = hosted.program.fresh;
        warm.command.extend_from_slice(arguments);
        warm.readable
            .extend_from_slice(&built.program.fresh.readable);
        built.keep_warm(warm, host);
    }
    Ok(())
}
