//! The passes of earlier library runs, so that a submission which has not changed is not run again.

use std::path::PathBuf;

use super::fingerprint;
use super::settings::Settings;
use crate::base::cache::{Cache, Key, files_below};
use crate::exec::Machine;
use crate::language::discover::Candidate;
use crate::language::{LanguageConfig, Syntax, Toolchains};
use crate::model::{Report, Verdict};
use crate::report::json;

const FILE: &str = "report.json";

/// One candidate under one problem, as this build of the judge would run it.
pub struct PassRecord(Key);

impl PassRecord {
    /// None for a run whose outcome rests on more than the files and the flags.
    pub fn of(id: &str, settings: &Settings, candidate: &Candidate) -> Option<Self> {
        let options = &settings.options;
        if options.no_replay
            || options.vote
            || options.shard.is_some()
            || options.quota.time.is_some()
            || !options.allow_read.is_empty()
        {
            return None;
        }
        let (languages, syntax) = (&settings.config.languages, Syntax::of(&candidate.path));
        let language = LanguageConfig::of(&candidate.path, languages)
            .filter(|it| it.include_path.is_empty() && !syntax.has_search_path())?;
        let (machine, _) = Machine::probe(options.engine, options.sandbox).ok()?;
        let toolchains = Toolchains::new(
            languages.clone(),
            machine,
            settings.config.compile_time_limit,
        )
        .ok()?;
        // A checker or a reference may read any file of its package.
        let folders = settings
            .package
            .iter()
            .flat_map(|it| it.header_folders.iter().chain([&it.root.real]));
        let mut packaged: Vec<PathBuf> = folders.flat_map(|folder| files_below(folder)).collect();
        packaged.sort();
        let saved = settings.store().newest_inputs(&candidate.path);
        let own = [&candidate.path]
            .into_iter()
            .chain(&candidate.companions)
            .cloned();
        let files: Vec<PathBuf> = own
            .chain(settings.files())
            .chain(saved)
            .chain(packaged.clone())
            .collect();
        let run = fingerprint::of_run([(Some(id), Some(settings))].into_iter(), files);
        let rules = (
            settings.limits(),
            (settings.seed, packaged, &settings.config.problem),
            (options.engine, options.sandbox),
            (languages, toolchains.version(language).ok()?),
            settings.config.expected_verdicts(&candidate.path),
        );
        Some(Self(
            Key::new("pass")
                .with(run)
                .with(format!("{rules:?}"))
                .with_os(&candidate.path)
                .with_stamp(std::env::current_exe().ok()?),
        ))
    }

    /// A report with that one result.
    pub fn find(&self) -> Option<Report> {
        let entry = Cache::open().ok()?.get(&self.0)?;
        json::read(&std::fs::read_to_string(entry.path().join(FILE)).ok()?).ok()
    }

    /// A cache that cannot be written only costs time.
    pub fn keep(&self, report: &Report) -> Option<()> {
        let is_a_pass = report
            .results
            .iter()
            .all(|it| it.verdict == Verdict::Accepted);
        let text = json::render(report).ok().filter(|_| is_a_pass)?;
        Cache::open()
            .ok()?
            .get_or_make(&self.0, |folder| std::fs::write(folder.join(FILE), text))
            .ok()
            .map(drop)
    }
}
