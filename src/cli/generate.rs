//! `judge gen`

use std::path::PathBuf;

use super::flags::ProblemFlags;
use super::{Exit, output};
use crate::app::Session;
use crate::config::Seed;
use crate::error::{Error, Result};
use crate::model::Case;
use crate::report::escape;
use crate::store::write_case;
use crate::units::counted;
use crate::{interrupt, text};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many cases. With an input format they range from tiny to its bounds
    #[arg(long, value_name = "N")]
    count: u64,
    /// The folder to write them in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let settings = args.problem.settings(|config| {
        config.seed = args.seed.unwrap_or(config.seed);
        // It may be the very folder that is about to be filled.
        config.cases_dir = None;
    })?;
    let session = Session::open(&settings)?;
    let unwritable = |error| {
        Error::in_file(
            &args.out,
            format!("cannot be written: {}", text::describe(&error)),
        )
    };
    std::fs::create_dir_all(&args.out).map_err(unwritable)?;
    for index in 0..args.count {
        interrupt::check()?;
        let case = session
            .problem
            .generator()?
            .spread(settings.seed, index, args.count)?;
        let name = format!("generated-{}-{index:04}", settings.seed);
        refuse_to_overwrite(&args.out.join(&name), &case)?;
        write_case(&args.out, &name, &case).map_err(unwritable)?;
    }
    session
        .problem
        .notes()
        .iter()
        .for_each(|note| output::remark(note));
    let done = format!(
        "Wrote {} to {}, with seed {}.",
        counted(args.count, "case"),
        args.out.display(),
        settings.seed
    );
    output::verbatim(&(escape::line(&done) + "\n"))?;
    Ok(Exit::Success)
}

/// Writing the same case again is harmless; replacing another would lose it.
fn refuse_to_overwrite(stem: &std::path::Path, case: &Case) -> Result<()> {
    let path = stem.with_extension("in");
    match std::fs::read(&path) {
        Ok(existing) if existing != case.input.as_bytes() => Err(Error::in_file(
            &path,
            "already holds another input; remove it, or choose another --out or --seed",
        )),
        _ => Ok(()),
    }
}
