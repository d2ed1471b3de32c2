//! From a path to a built program, and whose fault it is when that fails.

use std::path::{Path, PathBuf};

use super::source::{self, Source};
use super::stage::Stage;
use super::{
    Build, BuildOptions, Built, LanguageConfig, Syntax, Toolchains, Unit, canonical, extension_of,
    folder, prebuilt, redirect,
};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::exec::{Ending, Executor, Request};

const MOST_OUTPUT_KEPT: usize = 16 * 1024;
/// What a shell or the loader exits with when it cannot start a program.
pub const CANNOT_START: [i32; 2] = [126, 127];

impl Toolchains {
    /// `path` is a source file, a program that is already built, or a folder that is one program.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        let build = self.build_path(path, options)?;
        let entries = build.iter().flat_map(|built| &built.entries);
        let snapshots = entries.map(|entry| entry.snapshot.clone()).collect();
        self.latest
            .lock()
            .insert(std::thread::current().id(), snapshots);
        Ok(build)
    }

    fn build_path(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        let (main, siblings) = match path.is_dir() {
            true => folder::files_of(path, &self.languages)?,
            false => (path.to_owned(), Vec::new()),
        };
        let real = canonical(&main)?;
        if self.config_of(&main).is_none() {
            return self.twice(|| prebuilt::prepare(self, &real, options).map(Ok));
        }
        let source = Source::in_syntax(
            &real,
            Syntax::of(&main),
            text::read(&real, source::LARGEST)?,
        );
        self.build_source(&source, &main, &siblings, options)
    }

    /// Builds an edited `text` of the file at `path` in just the way that `original` was built.
    /// No other standard is tried, and a failure has all of the compiler's output.
    pub fn build_variant(
        &self,
        original: &Built,
        path: &Path,
        text: String,
        options: &BuildOptions,
    ) -> Result<Build> {
        let recipe = original.recipe.as_ref();
        let (syntax, config) = recipe.ok_or_else(|| Error::in_file(path, "not a source file"))?;
        let source = &Source::in_syntax(&canonical(path)?, *syntax, text);
        self.build_with(config, source, path, &[], options, true)
    }

    fn build_source(
        &self,
        source: &Source,
        shown: &Path,
        siblings: &[PathBuf],
        options: &BuildOptions,
    ) -> Result<Build> {
        let config = self
            .config_of(shown)
            .ok_or_else(|| Error::in_file(shown, "not a source file"))?;
        let build = self.build_with(config, source, shown, siblings, options, false)?;
        Ok(build.map_err(|mut failure| {
            failure.output = text::start_of(&failure.output, MOST_OUTPUT_KEPT).to_owned();
            failure
        }))
    }

    fn build_with(
        &self,
        config: &LanguageConfig,
        source: &Source,
        shown: &Path,
        siblings: &[PathBuf],
        options: &BuildOptions,
        is_variant: bool,
    ) -> Result<Build> {
        // A missing runtime should not wait for a long compilation to be noticed.
        config.run.tool().map(|name| self.tool(name)).transpose()?;
        let libraries = config.libraries(&options.header_folders);
        let stage = &Stage::of_program(source, shown, siblings, &options.reach, &libraries)?;
        let unit = Unit {
            toolchains: self,
            source,
            shown,
            config,
            compile: &config.compile,
            options,
            stage,
            is_variant,
        };
        let mut build = self.twice(|| config.language().build(&unit))?;
        // Any word of a Java source may happen to name a file beside it.
        let may_need_refused = source.syntax != Syntax::Java || build.is_err();
        let notes = match &mut build {
            Ok(built) => {
                [built.file_input, built.file_output] = redirect::find(source);
                if source.had_web_spaces {
                    built.notes.push("The source has non-breaking or invisible spaces, as code pasted from a web page does. They were read as plain spaces; an online judge may refuse them.".to_owned());
                }
                &mut built.notes
            }
            Err(failure) => &mut failure.notes,
        };
        if let Some(refused) = stage.refused.first().filter(|_| may_need_refused) {
            notes.push(format!(
                "It names {}, which is not one of its own files and was withheld. To grant it, pass --allow-read with that path.",
                refused.display()
            ));
        }
        Ok(build)
    }

    /// A compiler that was killed, or a cache that was deleted meanwhile, deserves another try.
    fn twice(&self, build: impl Fn() -> Result<Build>) -> Result<Build> {
        let first = build();
        let is_sound = match &first {
            Ok(Ok(built)) => built.is_intact(),
            other => !matches!(other, Err(Error::Judge(_))),
        };
        if is_sound {
            return first;
        }
        self.support.clear();
        build()
    }

    /// Builds and runs a program that does nothing, in the language of `path`. If even that
    /// fails, the fault is the toolchain's and not the contestant's.
    pub fn self_test(&self, path: &Path, options: &BuildOptions) -> Result<()> {
        if path.is_dir() {
            return self.self_test(&folder::files_of(path, &self.languages)?.0, options);
        }
        let Some(config) = self.config_of(path) else {
            return Ok(());
        };
        // An added language may refuse an empty file, so only a runtime that cannot start counts.
        let known = Syntax::of(path).language().facts().empty_program;
        self.self_tests
            .get(&format!("{} {}", config.name, options.sanitize), || {
                let name = Path::new("empty").with_extension(extension_of(path));
                let source = Source::new(
                    &self.cache.root().join(&name),
                    known.unwrap_or("\n").to_owned(),
                );
                let complaint = match self.build_source(&source, &name, &[], options) {
                    Err(Error::Judge(_)) | Ok(Err(_)) if known.is_none() => return Ok(()),
                    Err(error) => return Err(error),
                    Ok(Err(failure)) => {
                        format!("{}\n{}", failure.cause.unwrap_or_default(), failure.output)
                    }
                    Ok(Ok(built)) => {
                        let run =
                            Executor::new(self.setup(&built, options)).fresh(&Request::default())?;
                        match run.ending {
                            Ending::Exited(0) | Ending::Exceeded(_) => return Ok(()),
                            ending
                                if known.is_none()
                                    && !CANNOT_START.map(Ending::Exited).contains(&ending) =>
                            {
                                return Ok(());
                            }
                            ending => {
                                format!("It {}.\n{}", ending.in_words(&options.limits), run.stderr)
                            }
                        }
                    }
                };
                Err(config.broken("fails even on an empty program", &complaint))
            })
    }
}

/// The text that is compiled for a source file: decoded, and with web spaces mended.
pub fn compiled_text(path: &Path) -> Result<String> {
    Ok(Source::read(path, Syntax::of(path))?.text)
}
