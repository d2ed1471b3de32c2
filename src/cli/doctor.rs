//! `judge doctor`

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};

use super::exit::Exit;
use super::output;
use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::exec::{Engine, Machine, SandboxMode};
use crate::language::{
    BuildKind, BuildOptions, Checking, LanguageConfig, Reach, Syntax, Toolchains,
};
use crate::problem::config::Config;
use crate::problem::limits::LimitRules;
use crate::report::escape;

const SANITIZER_ADVICE: &str = "no sanitizer runtime, so bad indexes and overflows go unseen: \
    `dnf install libasan libubsan`, or for clang `apt install libclang-rt-dev`. MinGW has none; WSL does";

#[derive(Debug, clap::Args)]
pub struct DoctorArgs {
    /// Read this file in place of ./harness.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// Succeeds whatever it finds: nobody needs every language.
pub fn main(args: &DoctorArgs) -> Result<Exit> {
    let config = Config::load(args.config.as_deref())?;
    crate::exec::defer_interrupts()?;
    let (machine, caveats) = Machine::probe(Engine::Auto, SandboxMode::Auto)?;
    let toolchains = Toolchains::new(config.languages.clone(), machine, config.compile_time_limit)?;
    let limits = LimitRules::usual(Bytes::mib(1)).of_language(Syntax::of(Path::new("")));
    let options = BuildOptions::new(limits, Reach::default());

    heading("Languages")?;
    for language in &config.languages {
        let (works, text) = match examine(&toolchains, language, &options) {
            Ok(version) => (true, version),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => (false, error.to_string().replace('\n', "\n               ")),
        };
        item(works, &format!("{:<10} {text}", language.name))?;
        if works && lacks_sanitizers(&toolchains, language, &options) {
            item(false, &format!("{:<10} {SANITIZER_ADVICE}", ""))?;
        }
    }

    if machine.is_sandboxed() {
        let abi = machine.landlock_abi();
        heading(&format!(
            "\nSandbox (Landlock ABI {abi}). Programs are kept from"
        ))?;
        for protection in machine.protections() {
            let need = match protection.enforced {
                true => String::new(),
                false => format!(": not enforced, needs {}", protection.needs),
            };
            item(protection.enforced, &format!("{}{need}", protection.what))?;
        }
    } else {
        heading("\nSandbox")?;
    }
    caveats
        .iter()
        .try_for_each(|caveat| output::print(&format!("  {caveat}\n")))?;

    heading("\nFiles")?;
    let settings = config
        .path
        .map_or("the built-in defaults".to_owned(), |path| {
            path.display().to_string()
        });
    output::print(&escape::text(&format!(
        "  settings: {settings}\n  cache:    {}\n",
        toolchains.cache().root().display()
    )))?;
    Ok(Exit::Success)
}

/// The toolchain's version, once it has built and run a program in the sandbox.
fn examine(
    toolchains: &Toolchains,
    language: &LanguageConfig,
    options: &BuildOptions,
) -> Result<String> {
    let version = toolchains.version(language)?;
    if let Some(extension) = language.extensions.first() {
        toolchains.self_test(Path::new(&format!("empty.{extension}")), options)?;
    }
    Ok(version)
}

fn lacks_sanitizers(
    toolchains: &Toolchains,
    language: &LanguageConfig,
    options: &BuildOptions,
) -> bool {
    let options = BuildOptions {
        kind: BuildKind::Strict,
        ..options.clone()
    };
    let mut sources = language
        .extensions
        .iter()
        .map(|it| PathBuf::from(format!("empty.{it}")));
    sources.next().is_some_and(|source| {
        Syntax::of(&source).checking() == Checking::Everything
            && toolchains.self_test(&source, &options).is_err()
    })
}

fn heading(text: &str) -> Result<()> {
    let style = Style::new().bold();
    output::print(&format!("{style}{text}{style:#}\n"))
}

fn item(good: bool, text: &str) -> Result<()> {
    let (mark, colour) = if good {
        ('✓', AnsiColor::Green)
    } else {
        ('✗', AnsiColor::Red)
    };
    let style = colour.on_default();
    output::print(&format!(
        "  {style}{mark}{style:#} {}\n",
        escape::text(text)
    ))
}
