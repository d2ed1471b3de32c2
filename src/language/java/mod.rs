//! Java.

mod checks;
mod grammar;
mod idioms;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::text;
use crate::language::build::{Build, Source, SourceNames, Tool, Unit};
use crate::language::facts::{Checking, LanguageFacts, for_this_system};
use crate::language::interface::Language;
use crate::language::jvm;
use crate::language::signs::{Signs, rest_after};
use crate::language::syntax::{Token, after};
use crate::model::Sighting;
use grammar::GRAMMAR;

pub struct Java;

const NO_MAIN: &str = "No class has a `public static void main(String[] args)`.";

const FACTS: LanguageFacts = LanguageFacts {
    name: "java",
    title: "Java",
    extensions: &["java"],
    grammar: Some(&GRAMMAR),
    empty_program: Some("class Main { public static void main(String[] args) {} }\n"),
    tools: &["java", "javac"],
    version_flag: "-version",
    install: for_this_system(
        "install a JDK (`apt install default-jdk-headless` or `sdk install java`)",
        "install a JDK (`brew install --cask temurin`)",
        "install a JDK (`winget install EclipseAdoptium.Temurin.21.JDK`)",
    ),
    compiles_together: &["java"],
    opens_file: &["FileInputStream", "FileReader", "File", "Paths", "Path"],
    writes_file: &[
        "FileOutputStream",
        "FileWriter",
        "PrintWriter",
        "PrintStream",
        "newBufferedWriter",
    ],
    signs: Signs {
        out_of_memory: &["java.lang.OutOfMemoryError"],
        stack_overflow: &["java.lang.StackOverflowError"],
        denial: &[
            "AccessDeniedException",
            "Could not find or load main class",
            "Invalid or corrupt jarfile",
            "trying to open file",
        ],
        uncaught_exception: &["Exception in thread "],
        lost_thread: |line| line.starts_with("Exception in thread "),
        ..Signs::NONE
    },
    guesses_imports: true,
    compiles_imports: true,
    placeholder: Some("class"),
    script_tools: &["java", "javac"],
    runs_from_source: true,
    settings_in_etc: &["java"],
    checking: Checking::Overflow,
    is_slow: true,
    speed_rank: 3,
    // javac refuses a method of more than 64 KiB, and the JVM loads the whole class for each run.
    most_switched_edits: 500,
    ..LanguageFacts::UNKNOWN
};

impl Language for Java {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn build(&self, whole: &Unit<'_>) -> Result<Build> {
        if !whole.config.run.mentions("class") {
            return whole.build_plainly();
        }
        let tokens = whole.source.tokens();
        let declared: Vec<_> = declarations(&tokens).collect();
        // Of the source's classes: `Main`, as an online judge would take it, then the public one,
        // then the one named after the file, then the first.
        let rank = |name: &str| {
            let place = declared.iter().position(|class| class.name == name);
            let is_public = place.is_some_and(|place| declared[place].is_public_at_top_level);
            let is_namesake = whole.shown.file_stem().is_some_and(|stem| stem == name);
            (
                place.is_none(),
                name != "Main",
                !is_public,
                !is_namesake,
                place,
            )
        };
        // Each error in a build of many edits rules one of them out, so javac must go on past the first.
        let all_errors = ["-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW"];
        let all_errors = all_errors.into_iter().filter(|_| {
            whole.is_variant
                && whole
                    .compile
                    .tool()
                    .is_some_and(|tool| FACTS.has_tool(tool))
        });
        let compile = |unit: &Unit<'_>| {
            let mut job = unit.job().with(all_errors.clone());
            // Whether the user's own file compiles is for a fresh javac to say.
            if unit.is_variant {
                job.hosted = jvm::hosted_javac(unit.toolbox, &job)?;
            }
            jvm::finish(unit, unit.toolbox.compile(&job)?, rank, NO_MAIN)
        };
        let build = |unit: &Unit<'_>| checks::build(unit, compile);
        // It is compiled alone first, since a `Point.java` beside it may be somebody else's.
        let stage = &whole.stage.alone();
        let lacks_a_class =
            |said: &str| said.contains("cannot find symbol") || said.contains("does not exist");
        match build(&Unit { stage, ..*whole })? {
            Err(failure) if whole.stage.files.len() > 1 && lacks_a_class(&failure.output) => {
                build(whole)
            }
            alone => Ok(alone),
        }
    }

    fn locate(&self, tool: &mut Tool) -> Result<()> {
        if tool.is_shim {
            let name = tool.path.file_name().unwrap_or_default().to_owned();
            let for_jvm = if name.to_string_lossy().starts_with("javac") {
                "-J"
            } else {
                ""
            };
            let said = tool.ask(&[&format!("{for_jvm}-XshowSettings:properties"), "-version"])?;
            let home = rest_after(&said, " java.home = ");
            tool.stands_for(home.map(|home| Path::new(home).join("bin").join(name)));
        }
        Ok(())
    }

    /// Java names no files: any word that the source does not declare may be a class beside it.
    fn imports(&self, source: &Source, root: &Path) -> Vec<PathBuf> {
        let tokens = source.tokens();
        let words = tokens.iter().filter(|token| token.is_word());
        let mut used: BTreeSet<&str> = words.map(|token| token.text).collect();
        for class in declarations(&tokens) {
            used.remove(class.name);
        }
        let mut folders = BTreeSet::from([source.folder().to_owned()]);
        for rest in after(&tokens, &["import"]) {
            let parts = rest.iter().take_while(|token| token.text != ";");
            let mut package = root.to_owned();
            for part in parts.filter(|token| token.is_word() && token.text != "static") {
                package.push(part.text);
                folders.extend(Some(package.clone()).filter(|package| package.is_dir()));
            }
        }
        let files_in = |folder: PathBuf| {
            used.iter()
                .map(move |word| folder.join(format!("{word}.java")))
        };
        folders.into_iter().flat_map(files_in).collect()
    }

    fn file_name(&self, source: &Source) -> Option<String> {
        let public = declarations(&source.tokens()).find(|class| class.is_public_at_top_level)?;
        Some(format!("{}.java", text::start_of(public.name, 240)))
    }

    fn sightings(&self, stderr: &str, _: &Source, names: &SourceNames) -> Vec<Sighting> {
        checks::sightings(stderr, names)
    }

    fn crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        Some(
            rest_after(stderr, "Exception in thread \"")?
                .split_once("\" ")?
                .1,
        )
    }
}

struct Declaration<'a> {
    name: &'a str,
    is_public_at_top_level: bool,
}

/// Its classes, interfaces, enums and records, in order. By tokens, since javac may know newer
/// syntax than the grammar does.
fn declarations<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Declaration<'a>> {
    let (mut depth, mut is_public) = (0, false);
    tokens.windows(2).filter_map(move |pair| {
        match pair[0].text {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            ";" if depth == 0 => is_public = false,
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "@interface" | "enum" | "record" if pair[1].is_word() => {
                return Some(Declaration {
                    name: pair[1].text,
                    is_public_at_top_level: depth == 0 && std::mem::take(&mut is_public),
                });
            }
            _ => {}
        }
        None
    })
}
