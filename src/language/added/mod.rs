//! A language that harness.toml adds, of which the judge knows only the commands.

use std::path::Path;

use crate::base::error::Result;
use crate::language::build::{Build, Source, Stage, Unit, extension_of};
use crate::language::facts::LanguageFacts;
use crate::language::interface::Language;
use crate::language::syntax::Words;

pub struct Added;

/// How a compiler says that it lacks a part of itself, or was given a wrong flag.
const BROKEN: Words = &[
    "not found",
    "No such file",
    "cannot execute",
    "Permission denied",
    "error while loading shared libraries",
    "unrecognized",
    "unknown option",
];

/// Tables for harness.toml, each after a blank line.
const WELL_KNOWN: &str = include_str!("well_known.toml");

/// Files that a wrapper script may hand to an interpreter which the judge does not know.
pub const SCRIPT_EXTENSIONS: Words = &["rb", "pl", "lua", "php", "awk"];

const FACTS: LanguageFacts = LanguageFacts {
    settings_in_etc: &["perl", "php", "mono", "fpc"],
    ..LanguageFacts::UNKNOWN
};

impl Language for Added {
    fn facts(&self) -> &'static LanguageFacts {
        &FACTS
    }

    fn is_program(&self, _: &Source) -> bool {
        true
    }

    /// The judge knows no program that this compiler must accept. So it takes the compiler to be
    /// broken if it fails in the same way on this source, on an empty one and on none at all.
    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let (toolbox, job) = (unit.toolbox, unit.job());
        let compiled = toolbox.compile(&job)?;
        if let Err(failure) = &compiled
            && failure.cause.is_none()
        {
            let fails_alike = |stage: &Stage| -> Result<bool> {
                let mut job = job.clone();
                job.stage = stage;
                Ok(toolbox.compile(&job)?.is_err_and(|other| {
                    (&other.output, other.exit_code) == (&failure.output, failure.exit_code)
                }))
            };
            let empty = Stage::of(&unit.stage.main().to_string_lossy(), "");
            let names_the_source = failure
                .output
                .contains(&*unit.stage.main().to_string_lossy());
            let lacks_a_part = !names_the_source
                && !failure.output.contains("main")
                && BROKEN.iter().any(|sign| failure.output.contains(sign));
            if fails_alike(&empty)? && (lacks_a_part || fails_alike(&Stage::default())?) {
                return Err(unit
                    .config
                    .broken("fails whatever the source", &failure.output));
            }
        }
        unit.finish(compiled, "")
    }
}

/// The lines of harness.toml that add the language of a file, if it is a well-known one.
pub fn table_for(path: &Path) -> Option<&'static str> {
    let wanted = format!("\"{}\"", extension_of(path));
    let mut tables = WELL_KNOWN.split("\n\n").map(str::trim);
    tables.find(|table| {
        table
            .lines()
            .any(|line| line.starts_with("extensions") && line.contains(&wanted))
    })
}
