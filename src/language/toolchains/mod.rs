//! From a path to a built program, and whose fault it is when that fails.

mod folder;
mod habits;
mod locate;
mod prebuilt;
mod redirect;
mod staging;
mod wrapper;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::base::cache::Cache;
use crate::base::error::{Error, Result};

use crate::base::{interrupt, text};
use crate::exec::{Ending, Executor, Machine, Request, Setup};
use crate::language::build::{
    Build, BuildKind, BuildOptions, Built, CANNOT_START, LanguageConfig, Memo, Source, Toolbox,
    Unit, canonical, extension_of,
};
use crate::language::jvm;
use crate::language::registry::{LANGUAGES, Syntax, language_of};
use crate::model::note::BuildNote;
pub use folder::is_program;
use locate::find_tool;
pub use prebuilt::PrebuiltKind;
pub use staging::stage_program;

const MOST_OUTPUT_KEPT: usize = 16 * 1024;

/// The compilers and runtimes of this machine, found once for all the programs of a command.
pub struct Toolchains {
    languages: Vec<LanguageConfig>,
    toolbox: Toolbox,
    self_tests: Memo<Result<()>>,
    reads_windows_formats: bool,
}

/// What a build is asked for, whichever language it is tried in.
#[derive(Clone, Copy)]
struct BuildOrder<'a> {
    /// The path as the user gave it.
    shown: &'a Path,
    /// The other files of a folder that is one program.
    siblings: &'a [PathBuf],
    options: &'a BuildOptions,
    is_variant: bool,
}

impl Toolchains {
    pub fn new(
        languages: Vec<LanguageConfig>,
        machine: Machine,
        compile_time: Duration,
    ) -> Result<Self> {
        Ok(Self {
            languages,
            toolbox: Toolbox::new(machine, compile_time, find_tool)?,
            self_tests: Memo::default(),
            reads_windows_formats: false,
        })
    }

    /// Whether `%I64d` in a source means `%lld`, as it does on the problem's site.
    pub fn reading_windows_formats(self, reads_windows_formats: bool) -> Self {
        Self {
            reads_windows_formats,
            ..self
        }
    }

    pub fn cache(&self) -> &Cache {
        &self.toolbox.cache
    }

    pub fn machine(&self) -> Machine {
        self.toolbox.machine
    }

    pub fn languages(&self) -> &[LanguageConfig] {
        &self.languages
    }

    fn config_of(&self, path: &Path) -> Option<&LanguageConfig> {
        LanguageConfig::of(path, &self.languages)
    }

    pub fn setup(&self, built: &Built, options: &BuildOptions) -> Setup {
        let limits = options.limits;
        let mut program = built.program.clone();
        for launch in [Some(&mut program.fresh), program.warm.as_mut()]
            .into_iter()
            .flatten()
        {
            launch
                .readable
                .extend(options.reach.granted.iter().cloned());
            let machine = [if options.is_local {
                "LOCAL"
            } else {
                "ONLINE_JUDGE"
            }];
            let defines = machine.iter().chain(options.defines);
            // A prebuilt program or a wrapper script may hold any language's runtime.
            let variables = LANGUAGES
                .iter()
                .flat_map(|language| (language.facts().environment)(&limits))
                .chain(defines.map(|&name| (name, "1".to_owned())));
            launch
                .env
                .extend(variables.map(|(name, value)| (name.into(), value.into())));
        }
        Setup {
            program,
            limits,
            machine: self.machine(),
            build_folder: None,
        }
    }

    /// The version of a language's compiler or runtime.
    pub fn version(&self, language: &LanguageConfig) -> Result<String> {
        let Some(name) = language.compile.tool().or(language.run.tool()) else {
            return Ok(String::new());
        };
        Ok(self
            .toolbox
            .tool(name)?
            .version()
            .unwrap_or(name)
            .to_owned())
    }

    /// `path` is a source file, a program that is already built, or a folder that is one program.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        let (main, siblings) = match path.is_dir() {
            true => folder::files_of(path, &self.languages)?,
            false => (path.to_owned(), Vec::new()),
        };
        let real = canonical(&main)?;
        let Some(config) = self.config_of(&main) else {
            return self.prepare_prebuilt(&real, options).map(Ok);
        };
        let source = Syntax::of(&main).read(&real)?;
        let order = BuildOrder {
            shown: &main,
            siblings: &siblings,
            options,
            is_variant: false,
        };
        let mut build = self.build_source(config, &source, order)?;
        if build.as_ref().is_err_and(|failure| failure.cause.is_none()) {
            build = self
                .build_in_another_language(&source, order)?
                .unwrap_or(build);
        }
        if let Ok(built) = &mut build {
            habits::supply_data_files(built, path, &siblings, &options.reach);
        }
        Ok(build.map_err(|mut failure| {
            failure.output = text::start_of(&failure.output, MOST_OUTPUT_KEPT).to_owned();
            failure
        }))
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
        let recipe = recipe.ok_or_else(|| Error::in_file(path, "not a source file"))?;
        let mut source = Source::new(
            &canonical(path)?,
            Syntax::named(recipe.language).facts(),
            text,
        );
        source.encoding = recipe.encoding;
        let order = BuildOrder {
            shown: path,
            siblings: &[],
            options,
            is_variant: true,
        };
        self.build_source(&recipe.config, &source, order)
    }

    fn prepare_prebuilt(&self, path: &Path, options: &BuildOptions) -> Result<Built> {
        let (toolbox, languages) = (&self.toolbox, &self.languages);
        let mut built = match PrebuiltKind::of(path, languages).map_err(Error::Usage)? {
            PrebuiltKind::ClassFile => jvm::prepare_class(toolbox, languages, path, options)?,
            PrebuiltKind::Jar => jvm::prepare_jar(toolbox, languages, path, options)?,
            PrebuiltKind::Script => wrapper::prepare(toolbox, languages, path, options)?,
            PrebuiltKind::Executable => prebuilt::prepare_executable(toolbox, path, options)?,
        };
        built.program.fresh.readable.sort();
        built.program.fresh.readable.dedup();
        Ok(built)
    }

    fn build_source(
        &self,
        config: &LanguageConfig,
        source: &Source,
        order: BuildOrder<'_>,
    ) -> Result<Build> {
        let BuildOrder {
            shown,
            siblings,
            options,
            is_variant,
        } = order;
        let local = options.is_local.then(|| config.for_local_use());
        let config = local.as_ref().unwrap_or(config);
        let portable = habits::with_portable_formats(source);
        let is_translated = self.reads_windows_formats;
        let source = portable
            .as_ref()
            .filter(|_| is_translated)
            .unwrap_or(source);
        // A missing runtime should not wait for a long compilation to be noticed.
        config
            .run
            .tool()
            .map(|name| self.toolbox.tool(name))
            .transpose()?;
        let builder = Syntax::named(source.facts.name).builder(config);
        let twin =
            (options.kind == BuildKind::Widened).then(|| language_of(source).widened(source));
        let twin = twin.flatten().map(|text| source.with_text(text));
        let source = twin.as_ref().unwrap_or(source);
        let libraries = config.libraries(builder.facts(), &options.header_folders);
        let stage = &stage_program(source, shown, siblings, &options.reach, &libraries)?;
        let mut build = builder.language().build(&Unit {
            toolbox: &self.toolbox,
            builder: builder.facts(),
            source,
            shown,
            config,
            compile: &config.compile,
            options,
            stage,
            is_variant,
        })?;
        // A guessed import that was withheld matters only if the build failed.
        let may_need_refused = !source.facts.guesses_imports || build.is_err();
        let notes = match &mut build {
            Ok(built) => {
                let keeps_bytes =
                    language_of(source).file_content(source) != source.text.as_bytes();
                built.string_encoding = keeps_bytes.then_some(source.encoding);
                habits::supply_standard_input(built, source);
                (built.notes).extend(
                    portable
                        .is_some()
                        .then_some(BuildNote::WindowsFormat { is_translated }),
                );
                [built.file_input, built.file_output] = redirect::find(source);
                if (source.facts.own_path.iter()).any(|name| source.text.contains(name)) {
                    built.run_from_working_folder(stage);
                }
                built
                    .notes
                    .extend(source.had_web_spaces.then_some(BuildNote::WebSpaces));
                &mut built.notes
            }
            Err(failure) => &mut failure.notes,
        };
        let refused = stage.refused.first().filter(|_| may_need_refused);
        notes.extend(refused.cloned().map(BuildNote::Withheld));
        // Ctrl-C cuts the analysis of a source short, so its results must not be used.
        interrupt::check()?;
        Ok(build)
    }

    /// For a source that did not compile. None unless it is better taken as another language.
    fn build_in_another_language(
        &self,
        source: &Source,
        order: BuildOrder<'_>,
    ) -> Result<Option<Build>> {
        let name = source
            .facts
            .often_holds
            .map(|extension| order.shown.with_extension(extension));
        let Some((name, config)) = name
            .as_ref()
            .and_then(|name| Some((name, self.config_of(name)?)))
        else {
            return Ok(None);
        };
        let (other, mut source) = (Syntax::of(name), source.clone());
        source.facts = other.facts();
        let is_meant = other.language().claims(&source);
        let has_compiler = |name| self.toolbox.tool(name).is_ok();
        if !is_meant && !config.compile.tool().is_some_and(has_compiler) {
            return Ok(None);
        }
        // If the first compiler is broken, its refusal says nothing about the language.
        self.self_test(order.shown, order.options)?;
        let mut build = self.build_source(
            config,
            &source,
            BuildOrder {
                siblings: &[],
                ..order
            },
        )?;
        if let Ok(built) = &mut build {
            built.notes.push(BuildNote::OtherLanguage {
                extension: extension_of(order.shown),
                language: other.facts().title,
            });
        }
        Ok(Some(build).filter(|build| is_meant || build.is_ok()))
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
        let key = format!("{} {:?}", config.name, options.kind);
        let shown = &Path::new("empty").with_extension(extension_of(path));
        let order = BuildOrder {
            shown,
            siblings: &[],
            options,
            is_variant: false,
        };
        self.self_tests
            .get(&key, || self.try_empty_program(config, order))
    }

    fn try_empty_program(&self, config: &LanguageConfig, order: BuildOrder<'_>) -> Result<()> {
        let facts = Syntax::of(order.shown).facts();
        let text = facts.empty_program.unwrap_or("\n").to_owned();
        let source = Source::new(&self.cache().root().join(order.shown), facts, text);
        // An added language may refuse an empty file, so only a runtime that cannot start counts.
        let may_refuse = facts.empty_program.is_none();
        let complaint = match self.build_source(config, &source, order) {
            Err(Error::Judge(_)) | Ok(Err(_)) if may_refuse => return Ok(()),
            Err(error) => return Err(error),
            Ok(Err(failure)) => {
                format!("{}\n{}", failure.cause.unwrap_or_default(), failure.output)
            }
            Ok(Ok(built)) => {
                let run = Executor::new(Arc::new(self.setup(&built, order.options)))
                    .fresh(&Request::default())?;
                let has_started = !CANNOT_START.map(Ending::Exited).contains(&run.ending);
                if matches!(run.ending, Ending::Exited(0) | Ending::Exceeded(_))
                    || may_refuse && has_started
                {
                    return Ok(());
                }
                format!(
                    "It {}.\n{}",
                    run.ending.in_words(&order.options.limits),
                    run.stderr
                )
            }
        };
        Err(config.broken("fails even on an empty program", &complaint))
    }
}

/// The text of a source file as it is compiled: decoded, and with web spaces mended.
pub fn compiled_text(path: &Path) -> Result<String> {
    Ok(Syntax::of(path).read(path)?.text)
}
