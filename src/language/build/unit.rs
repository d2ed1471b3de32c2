//! One program on its way to being built, and the steps that every language shares.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::built::{Build, BuildOptions, BuildRecipe, EXECUTABLE};
use super::config::LanguageConfig;
use super::files::extension_of;
use super::names::SourceNames;
use super::reach::{search_path, search_variable};
use super::source::Source;
use super::stage::Stage;
use super::template::Template;
use super::toolbox::{CompileJob, Compiled, Toolbox, mebibytes};
use crate::base::error::{Error, Result};
use crate::language::facts::LanguageFacts;
use crate::model::note::BuildNote;

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub toolbox: &'a Toolbox,
    /// The language whose tools the commands start.
    pub builder: &'static LanguageFacts,
    pub source: &'a Source,
    /// The path as the user gave it.
    pub shown: &'a Path,
    pub config: &'a LanguageConfig,
    /// The configured command, or one for another standard.
    pub compile: &'a Template,
    pub options: &'a BuildOptions,
    pub stage: &'a Stage,
    /// Whether it is an edit of a program that was built before. No other standard is tried then.
    pub is_variant: bool,
}

/// Given a command and its error output, lists the commands to try next, each with its new flags.
pub type OtherStandards = fn(&Template, &str) -> Vec<(String, Template)>;

impl<'a> Unit<'a> {
    pub fn job(&self) -> CompileJob<'a> {
        let facts = self.source.facts;
        let sources = (0..).zip(&self.stage.files).filter(|(place, file)| {
            let is_named =
                facts.compiles_imports && facts.extensions.contains(&&*extension_of(&file.staged));
            *place == 0 || is_named || self.stage.also_compiled.contains(&file.original)
        });
        let as_word = |path: &Path| -> OsString {
            let looks_like_flag = path.to_string_lossy().starts_with(['-', '@']);
            Path::new(if looks_like_flag { "." } else { "" })
                .join(path)
                .into()
        };
        let sources = sources.map(|(_, file)| as_word(&file.staged)).collect();
        let command = self.compile.expand(&[
            ("source", sources),
            ("exe", vec![EXECUTABLE.into()]),
            ("dir", vec![".".into()]),
            ("memory_mib", vec![mebibytes(self.options.limits)]),
        ]);
        let mut job = CompileJob::new(self.stage, command);
        job.needs_every_error = self.is_variant;
        job.readable.extend(self.compile.named_files());
        job.readable.extend(self.stage.library_folders(true));
        job.readable.extend(self.shared_libraries());
        // To a compiler that may not list it, a folder named `string` would hide the header.
        job.listable.extend(self.stage.library_folders(false));
        let variables = self.builder.search_paths.iter();
        job.env
            .extend(variables.filter_map(|name| search_variable(name)));
        job.readable.extend_from_slice(&self.options.reach.granted);
        job
    }

    /// What a compiler outside the system's folders, and its programs, may need to start.
    fn shared_libraries(&self) -> Vec<PathBuf> {
        (self.options.reach).open(&search_path("LD_LIBRARY_PATH"), self.source.folder())
    }

    /// Builds with the configured commands and nothing more.
    pub fn build_plainly(&self) -> Result<Build> {
        self.finish(self.toolbox.compile(&self.job())?, "")
    }

    /// Whether `run` starts a runtime of this language on the source, so that a host can go between.
    pub fn can_be_hosted(&self) -> bool {
        let run = &self.config.run;
        self.toolbox.keeps_warm()
            && run.tool().is_some_and(|tool| self.builder.has_tool(tool))
            && run.ends_in("{source}")
    }

    /// Online judges let a contestant choose the standard, so a program that was written for
    /// another one than the default is no compile error.
    pub fn in_some_standard(
        &self,
        others: OtherStandards,
        build: fn(&Unit<'_>) -> Result<Build>,
    ) -> Result<Build> {
        let failure = match build(self)? {
            Err(failure) if failure.cause.is_none() && !self.is_variant => failure,
            settled => return Ok(settled),
        };
        for (other, compile) in &others(self.compile, &failure.output) {
            if let Ok(mut built) = (Unit { compile, ..*self }).in_some_standard(others, build)? {
                if built.notes.is_empty() {
                    built.notes.push(BuildNote::OtherFlags(other.clone()));
                }
                return Ok(Ok(built));
            }
        }
        Ok(Err(failure))
    }

    /// Makes a program of what was compiled, or puts the user's file name into the refusal.
    pub fn finish(&self, compiled: Compiled, class: &str) -> Result<Build> {
        let names = SourceNames::new(self.stage.main(), self.shown);
        let entry = match compiled {
            Ok(entry) => entry,
            Err(mut failure) => {
                failure.output = names.restore(&failure.output);
                failure.line = names.blamed_line(&failure.output);
                return Ok(Err(failure));
            }
        };
        if self.config.run.mentions("exe") && !entry.path().join(EXECUTABLE).exists() {
            return Err(Error::Judge(format!(
                "the `compile` command under [languages.{}] in harness.toml wrote nothing to {{exe}}: does it lack `-o {{exe}}`?",
                self.config.name
            )));
        }
        let (names, limits) = (names.built_in(entry.path()), self.options.limits);
        let mut built =
            (self.toolbox).runnable(self.config, entry, self.stage.main(), class, limits)?;
        built.names = names;
        let compile = self.compile.clone();
        built.recipe = Some(BuildRecipe {
            language: self.source.facts.name,
            encoding: self.source.encoding,
            config: LanguageConfig {
                compile,
                ..self.config.clone()
            },
        });
        let launch = &mut built.program.fresh;
        launch.readable.extend(self.stage.read_in_place());
        launch.readable.extend(self.shared_libraries());
        if let Some(name) = self.config.run.tool() {
            let runtime = self.toolbox.tool(name)?;
            built.use_runtime(&runtime, &self.options.reach, self.source.folder());
        } else if let Some(name) = self.compile.tool() {
            // A program that is linked dynamically loads its compiler's own libraries.
            launch
                .readable
                .extend_from_slice(&self.toolbox.tool(name)?.readable);
        }
        Ok(Ok(built))
    }
}
