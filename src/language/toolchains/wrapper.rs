//! A script as a candidate, often a wrapper such as `exec java -cp "$(dirname "$0")" Main`.
//!
//! It may read the runtimes that it names, and the programs that it names in its own folder:
//! only programs, so that naming a file of data is no way to read it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::prebuilt::{LARGEST_COPY, PrebuiltKind, run_file};
use super::staging::gather;
use crate::base::budget::source::MOST_SCRIPT_WORDS;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, text};
use crate::language::build::{
    BuildOptions, Built, EXECUTABLE, LARGEST_SOURCE, LanguageConfig, Reach, Stage, StagedFile,
    Toolbox, extension_of, is_executable,
};
use crate::language::registry::{LANGUAGES, Syntax};
use crate::language::{added, jvm};

pub fn prepare(
    toolbox: &Toolbox,
    languages: &[LanguageConfig],
    path: &Path,
    options: &BuildOptions,
) -> Result<Built> {
    let bytes = text::read_bytes(path, LARGEST_SOURCE)?;
    let mut script = text::decode(&bytes);
    if !script.starts_with("#!") {
        script.insert_str(0, "#!/bin/sh\n");
    }
    // A BOM or a carriage return in the first line is enough to keep a script from starting.
    let first_line = script.split_inclusive('\n').next().unwrap_or_default();
    let starts_as_it_is = is_executable(path) && bytes.starts_with(first_line.as_bytes());
    let home = path.parent().unwrap_or(Path::new("/"));
    let words = words_of(&script);
    let companions = companions(languages, path, &words, &options.reach);
    interrupt::check()?;
    // Each file with its name relative to the script.
    let relative = |file: &PathBuf| Some((file.strip_prefix(home).ok()?.to_owned(), file.clone()));
    let beside: Vec<(PathBuf, PathBuf)> = companions.iter().filter_map(relative).collect();
    let copy = (!starts_as_it_is).then(|| copy_of(&script, &beside));
    let mut built = run_file(toolbox, path, copy.transpose()?)?;

    let mut tools = Vec::new();
    let mut shebang = first_line[2..]
        .split_whitespace()
        .filter(|word| !word.starts_with('-') && !word.contains('='));
    let interpreter = shebang.next().unwrap_or_default();
    if !is_executable(Path::new(interpreter)) {
        return Err(Error::Judge(format!(
            "its interpreter, `{interpreter}`, was not found"
        )));
    } else if let Some(name) = shebang
        .next()
        .filter(|name| interpreter.ends_with("/env") && !name.contains('/'))
    {
        tools.push(toolbox.tool(name)?);
    }
    for runtime in (LANGUAGES
        .iter()
        .flat_map(|language| language.facts().script_tools))
    .filter(|runtime| words.iter().any(|word| Path::new(word).ends_with(runtime)))
    {
        // A runtime that is missing is an error only if the script is seen to need it.
        tools.extend(toolbox.tool(runtime).ok());
    }
    tools.dedup_by_key(|tool| tool.path.clone());
    for tool in &tools {
        Syntax::named(tool.facts.name)
            .language()
            .equip_wrapper(toolbox, &mut built)?;
        built.use_runtime(tool, &options.reach, home);
    }
    let launch = &mut built.program.fresh;
    // The real programs come first, since a version manager's shims cannot run in the sandbox.
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let inherited: Vec<PathBuf> = std::env::split_paths(&inherited).collect();
    let folders = (tools.iter().filter(|tool| tool.facts.has_tool(&tool.path)))
        .filter_map(|tool| tool.path.parent().map(Path::to_owned))
        .filter(|folder| !inherited.contains(folder));
    let search = std::env::join_paths(folders.chain(inherited.clone()));
    launch
        .env
        .extend(search.map(|search| ("PATH".into(), search)));

    if companions
        .iter()
        .any(|file| Syntax::of(file).facts().lists_folders)
    {
        launch.listable.push(home.to_owned());
    }
    launch.readable.extend(companions.iter().cloned());
    // So that `./solution` and `java Main` work as they do from the script's own folder.
    built.program.links = beside;
    Ok(built)
}

/// Stages the script with copies of the files `beside` it, since it finds those through `$0`.
fn copy_of(script: &str, beside: &[(PathBuf, PathBuf)]) -> Result<Stage> {
    let mut stage = Stage::of(EXECUTABLE, script);
    for (staged, original) in beside.iter().cloned() {
        stage.files.push(StagedFile {
            content: text::read_bytes(&original, LARGEST_COPY)?,
            original,
            staged,
        });
    }
    Ok(stage)
}

fn words_of(script: &str) -> BTreeSet<&str> {
    let code = script
        .lines()
        .filter(|line| !line.trim_start().starts_with('#') || line.starts_with("#!"));
    let quoted = code
        .clone()
        .flat_map(|line| line.split(['"', '\'']).skip(1));
    let bare = code.flat_map(|line| {
        line.split(|each: char| each.is_whitespace() || "\"'`=;:|&<>(){},!".contains(each))
    });
    bare.chain(quoted)
        .filter(|word| !word.is_empty())
        .take(MOST_SCRIPT_WORDS)
        .collect()
}

/// The programs in the script's folder that it names, with the modules and classes that they use.
fn companions(
    languages: &[LanguageConfig],
    script: &Path,
    words: &BTreeSet<&str>,
    reach: &Reach,
) -> BTreeSet<PathBuf> {
    let home = script.parent().unwrap_or(Path::new("/"));
    let within_reach = |path: PathBuf| {
        dunce::canonicalize(path)
            .ok()
            .filter(|real| real.starts_with(home) && real != script && reach.allows(real, home))
    };
    // `$DIR/bin/solution` is tried as `bin/solution`, and then as `solution`.
    let resolve = |word: &str| {
        let tails = word.match_indices('/').map(|(slash, _)| &word[slash + 1..]);
        [word]
            .into_iter()
            .chain(tails)
            .find_map(|tail| within_reach(home.join(tail)))
    };
    let (folders, mut named): (Vec<PathBuf>, Vec<PathBuf>) = words
        .iter()
        .filter_map(|word| resolve(word))
        .partition(|path| path.is_dir());
    for folder in folders
        .iter()
        .map(PathBuf::as_path)
        .chain([home])
        .take_while(|_| interrupt::check().is_ok())
    {
        named.extend(words.iter().filter_map(|word| {
            within_reach(folder.join(format!("{}.class", word.replace('.', "/"))))
        }));
    }

    let mut all = BTreeSet::new();
    for file in named {
        let syntax = Syntax::of(&file);
        if syntax.facts().runs_from_source {
            let libraries = LanguageConfig::of(&file, languages)
                .map(|config| config.libraries(syntax.builder(config).facts(), &[]))
                .unwrap_or_default();
            let stage = syntax
                .read(&file)
                .and_then(|source| gather(&source, &[], reach, &libraries));
            all.extend(
                stage
                    .into_iter()
                    .flat_map(|stage| stage.files.into_iter().chain(stage.in_place))
                    .map(|file| file.original),
            );
        } else if extension_of(&file) == "class" {
            let classes = jvm::classes_used_by(&file, reach)
                .into_iter()
                .flat_map(|(_, files)| files);
            all.extend(classes.map(|file| file.original));
        } else if PrebuiltKind::of(&file, languages).is_ok()
            || added::SCRIPT_EXTENSIONS.contains(&&*extension_of(&file))
        {
            all.insert(file);
        }
    }
    all
}
