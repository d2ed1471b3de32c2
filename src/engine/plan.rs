//! What to try, and on what.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cases::Cases;

use crate::language::program::Workbench;
use crate::language::{BuildKind, Syntax, compiled_text};
use crate::model::{Case, Event};
use crate::problem::Problem;
use crate::problem::store::Store;

/// Every command judges in the same way, and differs only in this.
#[derive(Clone)]
pub struct Plan {
    /// Tried before all others.
    pub first: Vec<Arc<Case>>,
    /// Where earlier failures are found, to be tried next.
    pub replay: Option<Store>,
    pub cases: Cases,
    /// The CPU time after which no further case is generated, and no search follows.
    pub budget: Option<Duration>,
    pub cutoffs: Cutoffs,
    /// Follow the cases with the coverage-guided search.
    pub search: bool,
    pub hack: bool,
    pub checks: Checks,
    pub keep_going: KeepGoing,
    pub after_failure: AfterFailure,
    /// A search for a fix will follow a failure, so a spare core may build for it.
    pub expects_a_fix: bool,
    /// Where a failure is saved.
    pub save: Option<Store>,
    /// The flags with which `judge shrink` shows a saved failure again.
    pub flags_to_repeat: Vec<String>,
}

/// The times that `judge fix --for` sets.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cutoffs {
    /// Shrinking leaves the rest of the time to the fix.
    pub shrinking: Option<Instant>,
    /// Whether a failure repeats matters only to a fix, and so only while there is time for one.
    pub repeating: Option<Instant>,
    /// A program whose cases and searches have not ended by then stays unjudged.
    pub cases: Option<Instant>,
}

/// What becomes of the findings of a checked build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// There is no checked build.
    Off,
    /// They are shown, and none rejects.
    Shown,
    /// Those that matter reject, and the others are shown.
    Weighed,
    /// The checked build runs every case in place of the ordinary one, and every finding rejects.
    Strict,
}

impl Checks {
    /// The build that runs the cases.
    pub fn main_build(self) -> BuildKind {
        if self == Self::Strict {
            BuildKind::Strict
        } else {
            BuildKind::Ordinary
        }
    }
}

/// Whether the other stored cases are run after one has failed, each in a fresh process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeepGoing {
    Never,
    UntilTimeOut,
    Always,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AfterFailure {
    /// Only the verdict and the case are wanted.
    Stop,
    /// See whether it repeats.
    Confirm,
    /// Confirm it, and shrink its input.
    Shrink,
}

impl Plan {
    /// These cases, up to the first failure, and nothing else.
    pub fn of(cases: Cases) -> Self {
        Self {
            first: Vec::new(),
            replay: None,
            cases,
            budget: None,
            cutoffs: Cutoffs::default(),
            search: false,
            hack: false,
            checks: Checks::Off,
            keep_going: KeepGoing::Never,
            after_failure: AfterFailure::Stop,
            expects_a_fix: false,
            save: None,
            flags_to_repeat: Vec::new(),
        }
    }
}

/// A candidate's file, or that file as if it held other text.
#[derive(Debug, Clone)]
pub struct Solution {
    pub path: PathBuf,
    pub edited: Option<String>,
}

impl Solution {
    pub fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            edited: None,
        }
    }

    /// The same text as an edit, which is built in just the way that the file was.
    pub fn as_edit(&self) -> Self {
        Self {
            path: self.path.clone(),
            edited: self.text(),
        }
    }

    /// None for a program that is not a source in a language that can be read.
    pub fn text(&self) -> Option<String> {
        let read = || {
            Syntax::of(&self.path)
                .is_editable()
                .then(|| compiled_text(&self.path).ok())?
        };
        self.edited.clone().or_else(read)
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self {
            path: self.path.clone(),
            edited: Some(text.to_owned()),
        }
    }
}

/// All that a solution is judged by.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub plan: &'a Plan,
    pub bench: &'a Workbench,
    pub observe: &'a (dyn Fn(Event) + Sync),
}

impl Job<'_> {
    /// Whether the input was made by a format that leaves sentences of the statement unenforced.
    pub fn may_be_invalid(&self, case: &Case) -> bool {
        let stored = self.plan.cases.stored();
        !self.problem.unread.is_empty() && stored.iter().all(|known| known.input != case.input)
    }
}
