//! One program on its way to being built, and the steps that every language shares.

use std::ffi::OsString;
use std::path::Path;

use super::compile::{Compiled, EXECUTABLE, Job};
use super::reach::{search_path, search_variable};
use super::source::Source;
use super::stage::Stage;
use super::{Build, BuildOptions, LanguageConfig, SourceNames, Syntax, Template, Toolchains};
use crate::base::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub toolchains: &'a Toolchains,
    pub source: &'a Source,
    /// The path as the user gave it.
    pub shown: &'a Path,
    pub config: &'a LanguageConfig,
    /// The configured command, or one for another standard.
    pub compile: &'a Template,
    pub options: &'a BuildOptions,
    pub stage: &'a Stage,
    /// An edit of a program that was built before, which gets no second try.
    pub is_variant: bool,
}

/// From a command and its refusal: the commands that might do better, each with its new flags.
pub type OtherStandards = fn(&Template, &str) -> Vec<(String, Template)>;

impl<'a> Unit<'a> {
    pub fn job(&self) -> Job<'a> {
        // javac has to be told of every file; other compilers follow the main one's lead.
        let is_java = self.source.syntax == Syntax::Java;
        let sources = (0..).zip(&self.stage.files).filter(|(place, file)| {
            let is_named = is_java && Syntax::of(&file.staged) == Syntax::Java;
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
            ("memory_mib", vec![super::mebibytes(self.options.limits)]),
        ]);
        let mut job = Job::new(self.stage, command);
        job.readable.extend(self.compile.named_files());
        job.readable.extend(self.stage.library_folders(true));
        job.readable.extend(self.shared_libraries());
        // To a compiler that may not list it, a folder named `string` would hide the header.
        job.listable.extend(self.stage.library_folders(false));
        let variables = self.config.language().facts().search_paths.iter();
        job.env
            .extend(variables.filter_map(|name| search_variable(name)));
        job.readable.extend_from_slice(&self.options.reach.granted);
        job
    }

    /// What a compiler outside the system's folders, and its programs, may need to start.
    fn shared_libraries(&self) -> Vec<std::path::PathBuf> {
        (self.options.reach).open(&search_path("LD_LIBRARY_PATH"), self.source.folder())
    }

    /// With nothing but the two commands.
    pub fn build_plainly(&self) -> Result<Build> {
        self.finish(self.toolchains.compile(&self.job())?, "")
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
                    built.notes.push(format!(
                        "It was compiled with {other}, having failed without that."
                    ));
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
            (self.toolchains).runnable(self.config, entry, self.stage.main(), class, limits)?;
        built.names = names;
        let compile = self.compile.clone();
        built.recipe = Some((
            self.source.syntax,
            LanguageConfig {
                compile,
                ..self.config.clone()
            },
        ));
        let launch = &mut built.program.fresh;
        launch.readable.extend(self.stage.read_in_place());
        launch.readable.extend(self.shared_libraries());
        if let Some(name) = self.config.run.tool() {
            let runtime = self.toolchains.tool(name)?;
            built.use_runtime(&runtime, &self.options.reach, self.source.folder());
        } else if let Some(name) = self.compile.tool() {
            // A program that is linked dynamically loads its compiler's own libraries.
            launch
                .readable
                .extend_from_slice(&self.toolchains.tool(name)?.readable);
        }
        Ok(Ok(built))
    }
}
