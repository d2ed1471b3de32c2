//! The inputs with which a solution's last search reached new code, kept for its next edit.
//!
//! A run starts from what the solution's previous text left. So a second run of the same text starts
//! where the first did, and gives the same verdict.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::exploration::{SEARCHED, will_search};
use super::runner::{Runner, unless_it_balks};
use crate::base::budget::search::KEPT_INPUTS;
use crate::base::cache::{Entry, Key};
use crate::base::error::Result;
use crate::base::files::write_whole;
use crate::model::Case;

const FILE: &str = "inputs.json";

/// Lines that came and lines that went, together.
const MOST_CHANGED_LINES: usize = 6;

#[derive(Default, Serialize, Deserialize)]
struct KeptFile {
    /// A digest of the text that started from `before`, and left `after`. Both hold inputs and their answers.
    text: String,
    before: Vec<(String, String)>,
    after: Vec<(String, String)>,
    /// Digests of its lines, and whether most of them were in the text that left `before`.
    lines: HashSet<String>,
    is_a_small_edit: bool,
}

#[derive(Default)]
pub struct KeptInputs {
    /// None where nothing is to be kept.
    entry: Option<Entry>,
    file: KeptFile,
    /// Those that are still valid, with what the reference's build with coverage answered.
    pub cases: Vec<Arc<Case>>,
}

impl KeptInputs {
    /// They go with the saved failures: a run that replays none starts from nothing.
    pub fn load(runner: &Runner<'_>) -> Result<Self> {
        let (job, solution) = (runner.job, &runner.solution);
        let store = job.plan.replay.as_ref().filter(|_| will_search(job));
        let folder =
            store.and_then(|store| std::path::absolute(store.folder_of(&solution.path).ok()?).ok());
        let Some((folder, text)) = folder.zip(solution.text()) else {
            return Ok(Self::default());
        };
        let reference = job
            .problem
            .reference
            .as_ref()
            .map_or(String::new(), |it| it.digest().hex());
        let entry = job.bench.toolchains.cache().get_or_make(
            &Key::new("kept inputs").with_os(folder).with(reference),
            |_| Ok(()),
        )?;
        let lines: HashSet<_> = text
            .lines()
            .map(|line| Key::new("line").with(line.trim()).hex())
            .collect();
        let bytes = std::fs::read(entry.path().join(FILE)).unwrap_or_default();
        let (mut file, text) = (
            serde_json::from_slice::<KeptFile>(&bytes).unwrap_or_default(),
            Key::new("text").with(text).hex(),
        );
        if file.text != text {
            let changed = lines.symmetric_difference(&file.lines).count();
            file = KeptFile {
                is_a_small_edit: changed <= MOST_CHANGED_LINES,
                lines,
                text,
                before: file.after,
                after: Vec::new(),
            };
        }
        let if_valid = |(input, answer): &(String, String)| {
            let valid = unless_it_balks(job.problem.validator.read_input(input))?;
            Ok(valid.map(|input| Arc::new(Case::new(SEARCHED, input, Some(answer.clone())))))
        };
        let cases = job
            .bench
            .cores
            .map(&file.before, if_valid)?
            .into_iter()
            .flatten()
            .collect();
        Ok(Self {
            entry: Some(entry).filter(|_| solution.edited.is_none()),
            file,
            cases,
        })
    }

    /// Whether they come from a search of nearly the same program. An edit that is to become a fix
    /// gets a whole search all the same.
    pub fn resume_a_search(&self) -> bool {
        self.file.is_a_small_edit && self.entry.is_some() && !self.cases.is_empty()
    }

    pub fn keep(mut self, cases: &[Arc<Case>]) {
        self.file.after = cases
            .iter()
            .take(KEPT_INPUTS)
            .map(|case| (case.input.clone(), case.answer().to_owned()))
            .collect();
        // A cache that cannot be written only costs time.
        if let Some((entry, text)) = self.entry.zip(serde_json::to_string(&self.file).ok()) {
            let _ = write_whole(&entry.path().join(FILE), &text);
        }
    }
}
