//! A statement on disk, and the settings that it supplies.

use std::path::{Path, PathBuf};

use super::samples::{QuotedSample, Samples};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::text;
use crate::input::statement::{self, LARGEST_STATEMENT, Statement};
use crate::problem::config::{Config, FormatSource, ProblemConfig, StatedTolerance};
use crate::problem::limits::{LEAST_MEMORY, StatedLimits};

pub struct StatementFile {
    pub path: PathBuf,
    statement: Statement,
}

impl StatementFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            statement: statement::read(&text::read(path, LARGEST_STATEMENT)?),
        })
    }

    /// Those of an interactive problem are two sides of a conversation, and no cases.
    pub fn samples(&self) -> Samples {
        let stated = (self.statement.samples.iter()).filter(|_| !self.statement.is_interactive);
        let quoted = stated.map(|sample| QuotedSample {
            input: sample.input.clone(),
            answer: Some(sample.answer.clone()),
        });
        Samples::quoted_in(&self.path, quoted.collect())
    }

    pub fn is_readable(&self) -> bool {
        self.statement.format.is_ok()
    }

    /// The limits and the way to compare, where the user's settings leave them open. Says whether
    /// it supplied any.
    pub fn fill_in_terms(&self, config: &mut Config) -> bool {
        let (stated, before) = (&self.statement, (config.limits, config.problem.clone()));
        config.limits = config.limits.or(StatedLimits {
            time: stated.time_limit,
            memory: stated.memory_limit.map(|limit| limit.max(LEAST_MEMORY)),
            output: None,
        });
        let problem = &mut config.problem;
        if !problem.says_how_to_judge() {
            problem.tolerance = stated.tolerance.and_then(|allowed| {
                StatedTolerance::new(
                    allowed.relative.or(allowed.absolute)?,
                    allowed.relative.is_none(),
                )
            });
            problem.ignore_case |= stated.ignores_case;
        }
        before != (config.limits, config.problem.clone())
    }

    /// Comparing outputs would reject a right program where they are not unique.
    /// `named` gives the name under which a new file would be taken.
    pub fn require_a_judge(
        &self,
        problem: &ProblemConfig,
        named: impl Fn(&str) -> PathBuf,
    ) -> Result<()> {
        let (cause, file) = if problem.interactor.is_some() {
            return Ok(());
        } else if self.statement.is_interactive {
            (
                "the problem is interactive, so it needs an interactor",
                "interactor.py",
            )
        } else if self.statement.has_several_answers && !problem.says_how_to_judge() {
            (
                "several answers may be right, so it needs a checker. If only one is, pass --compare tokens",
                "checker.py",
            )
        } else {
            return Ok(());
        };
        let command =
            shlex::try_join(["judge", "init", &as_argument(&named(file))]).unwrap_or_default();
        Err(Error::in_file(
            &self.path,
            format!("{cause}.\nNext, start one: {command}"),
        ))
    }

    pub fn fill_in_format(&self, problem: &mut ProblemConfig) -> Result<()> {
        let text = self.statement.format.clone().map_err(|unfinished| {
            let path = as_argument(&self.path);
            let command = ["judge", "init", "input.format", "--statement", &path];
            let (cause, command) = (
                unfinished.cause,
                shlex::try_join(command).unwrap_or_default(),
            );
            Error::in_file(
                &self.path,
                format!("{cause}\nNext, save what was read, and finish it: {command}"),
            )
        })?;
        problem.input_format = Some(FormatSource::Inline {
            text,
            file: self.path.clone(),
            line: 1,
            column: 1,
        });
        problem.unread.clone_from(&self.statement.unread);
        Ok(())
    }
}
