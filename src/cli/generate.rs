//! `judge gen`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, RunningFlags};
use super::output;
use crate::app::{self, FolderUse, Roster, Session};
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::text;
use crate::base::units::counted;
use crate::model::Case;
use crate::problem::case_files;
use crate::problem::config::Seed;
use crate::problem::store::write_case;
use crate::report::{escape, kills};

#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// How many cases. With an input format they range from tiny to its bounds
    #[arg(long, value_name = "N", required_unless_present = "kill")]
    count: Option<u64>,
    /// Write few tests that reject every wrong program here, after trying --count cases on each
    #[arg(long, value_name = "PATH")]
    kill: Vec<PathBuf>,
    /// The folder to write them in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
}

pub fn main(args: &GenerateArgs) -> Result<Exit> {
    let lines = match args.count {
        Some(count) if args.kill.is_empty() => args.generate(count)?,
        _ => args.kill()?,
    };
    for line in lines {
        output::verbatim(&(escape::line(&line) + "\n"))?;
    }
    Ok(Exit::Success)
}

impl GenerateArgs {
    fn generate(&self, count: u64) -> Result<Vec<String>> {
        let settings = self.problem.settings(|config| {
            config.seed = self.seed.unwrap_or(config.seed);
            // It may be the very folder that is about to be filled.
            config.cases_dir = None;
        })?;
        let (session, seed) = (Session::open(&settings)?, settings.seed);
        self.make_folder()?;
        for index in 0..count {
            interrupt::check()?;
            let case = session.problem.generator()?.spread(seed, index, count)?;
            self.write(&format!("generated-{seed}-{index:04}"), &case)?;
        }
        session.problem.notes().iter().for_each(output::remark);
        (session.problem.unread.iter())
            .for_each(|quote| output::remark(format!("Not enforced: \"{quote}\"")));
        let (count, out) = (counted(count, "case"), self.out.display());
        Ok(vec![format!("Wrote {count} to {out}, with seed {seed}.")])
    }

    fn kill(&self) -> Result<Vec<String>> {
        let failures = FailureFlags::default();
        let settings = flags::settings(
            &self.problem,
            &self.running,
            &failures,
            |config, options| {
                (options.quota.count, options.folder) = (self.count, FolderUse::Programs);
                config.seed = self.seed.unwrap_or(config.seed);
                let is_to_be_filled = |folder: &mut PathBuf| case_files::list(folder).is_err();
                config
                    .cases_dir
                    .take_if(|folder| *folder == self.out && is_to_be_filled(folder));
            },
        )?;

        self.make_folder()?;
        let kills = app::kills(&Roster::new(&self.kill, settings)?)?;
        let mut lines = Vec::new();
        for (case, victims) in &kills.tests {
            // By content, so that a later run adds to these tests and replaces none.
            let name = format!("kill-{}", &Key::new("input").with(&case.input).hex()[..8]);
            self.write(&name, case)?;
            let victims: Vec<_> = victims
                .iter()
                .map(|path| path.display().to_string())
                .collect();
            lines.push(format!("{name}.in rejects {}", victims.join(", ")));
        }
        lines.extend(kills.spared.iter().map(kills::why_spared));
        kills.notes.iter().for_each(output::remark);
        let count = counted(kills.tests.len(), "test");
        lines.push(format!("Wrote {count} to {}.", self.out.display()));
        Ok(lines)
    }

    fn make_folder(&self) -> Result<()> {
        std::fs::create_dir_all(&self.out).map_err(|error| self.unwritable(&error))
    }

    fn write(&self, name: &str, case: &Case) -> Result<()> {
        refuse_to_overwrite(&self.out.join(name), case)?;
        write_case(&self.out, name, case)
            .map(drop)
            .map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &std::io::Error) -> Error {
        Error::in_file(
            &self.out,
            format!("cannot be written: {}", text::describe(error)),
        )
    }
}

/// Writing the same case again is harmless; replacing another would lose it.
fn refuse_to_overwrite(stem: &std::path::Path, case: &Case) -> Result<()> {
    let files = [
        ("in", Some(&case.input), "input"),
        ("out", case.expected.as_ref(), "answer"),
    ];
    for (extension, content, what) in files {
        let path = stem.with_extension(extension);
        let is_the_same = || std::fs::read(&path).ok().as_deref() == content.map(String::as_bytes);
        if path.symlink_metadata().is_ok() && !is_the_same() {
            let cause = format!(
                "already holds another {what}; remove it, or choose another --out or --seed"
            );
            return Err(Error::in_file(&path, cause));
        }
    }
    Ok(())
}
