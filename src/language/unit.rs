//! One source file on its way to being built.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::compile::{EXECUTABLE, Job};
use super::definition::{Language, Syntax, Template};
use super::source::Source;
use super::stage::Stage;
use super::{BuildOptions, Built, CompileFailure, Toolchains};
use crate::cache::Entry;
use crate::error::{Error, Result};
use crate::exec::Program;

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub source: &'a Source,
    /// The path as the user gave it.
    pub shown: &'a Path,
    pub language: &'a Language,
    pub order: &'a BuildOptions,
    pub stage: &'a Stage,
}

impl<'a> Unit<'a> {
    pub fn job(&self, compile: &Template) -> Job<'a> {
        // javac has to be told of every file; other compilers follow the main one's lead.
        let is_java = self.source.syntax == Syntax::Java;
        let sources = self
            .stage
            .files
            .iter()
            .take(if is_java { usize::MAX } else { 1 });
        let as_word = |path: &Path| -> OsString {
            let looks_like_flag = path.to_string_lossy().starts_with(['-', '@']);
            if looks_like_flag {
                Path::new(".").join(path).into()
            } else {
                path.into()
            }
        };
        let command = compile.expand(&[
            (
                "source",
                sources.map(|file| as_word(&file.staged)).collect(),
            ),
            ("exe", vec![EXECUTABLE.into()]),
            ("dir", vec![".".into()]),
            (
                "memory_mib",
                vec![(self.order.limits.memory.0 >> 20).to_string().into()],
            ),
        ]);
        let mut job = Job::new(self.stage, command);
        job.readable
            .extend(compile.named_files().chain(self.language.header_folders()));
        job.readable
            .extend(self.order.reach.granted.iter().cloned());
        job
    }

    pub fn built(&self, toolchains: &Toolchains, entry: Entry, class: &str) -> Result<Built> {
        if self.language.run.mentions("exe") && !entry.path().join(EXECUTABLE).exists() {
            return Err(Error::Judge(format!(
                "the `compile` command under [languages.{}] in harness.toml wrote nothing to {{exe}}: does it lack `-o {{exe}}`?",
                self.language.name
            )));
        }
        let fresh = toolchains.launch(
            &self.language.run,
            entry.path(),
            self.stage.main(),
            class,
            self.order.limits,
        )?;
        let mut built = Built {
            program: Program {
                fresh,
                ..Program::default()
            },
            names: self.stage.names(self.shown).built_in(entry.path()),
            entries: vec![Arc::new(entry)],
            ..Built::default()
        };
        built
            .program
            .fresh
            .readable
            .extend(self.stage.in_place.iter().map(|file| file.original.clone()));
        Ok(built)
    }

    pub fn restore(&self, mut failure: CompileFailure) -> CompileFailure {
        let names = self.stage.names(self.shown);
        failure.output = names.restore(&failure.output);
        failure.line = names.blamed_line(&failure.output);
        failure
    }
}
