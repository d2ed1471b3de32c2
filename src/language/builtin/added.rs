//! A language that harness.toml adds, of which the judge knows only the commands.

use crate::base::error::Result;
use crate::language::interface::{Language, Words};
use crate::language::stage::Stage;
use crate::language::{Build, Unit, extension_of};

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

impl Language for Added {
    /// No program is known that the compiler must accept. But one that says the same of this
    /// source, of an empty one and of none at all has not looked at the source.
    fn build(&self, unit: &Unit<'_>) -> Result<Build> {
        let (toolchains, job) = (unit.toolchains, unit.job());
        let compiled = toolchains.compile(&job)?;
        if let Err(failure) = &compiled
            && failure.cause.is_none()
        {
            let fails_alike = |stage: &Stage| -> Result<bool> {
                let mut job = job.clone();
                job.stage = stage;
                Ok(toolchains.compile(&job)?.is_err_and(|other| {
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
pub fn table_for(path: &std::path::Path) -> Option<&'static str> {
    let wanted = format!("\"{}\"", extension_of(path));
    let mut tables = WELL_KNOWN.split("\n\n").map(str::trim);
    tables.find(|table| {
        table
            .lines()
            .any(|line| line.starts_with("extensions") && line.contains(&wanted))
    })
}
