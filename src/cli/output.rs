//! Where results and errors go: the terminal, files, and GitHub Actions.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anstyle::AnsiColor;

use super::exit::Exit;
use super::flags::{ReportFlags, ReportFormat};
use crate::base::error::{Context, Error, Result};
use crate::base::files::OutputFile;
use crate::model::{CandidateResult, Failure, Report};
use crate::report::{escape, github, html, json, junit, terminal};

const WIDEST_PROSE: usize = 100;

/// Prints the judge's own text, with its colours where they are wanted.
pub fn print(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text)
}

/// Prints what another program is to read.
pub fn verbatim(text: &str) -> Result<()> {
    write(io::stdout().lock(), text)
}

fn write(mut stream: impl Write, text: &str) -> Result<()> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        // As after `| head`: the reader has all it wants, and the exit code still counts.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.cannot("write the results"),
    }
}

/// Tells the user of an error, and gives its exit code.
pub fn error(error: &Error) -> Exit {
    let style = AnsiColor::Red.on_default().bold();
    let label = if *error == Error::Interrupted {
        String::new()
    } else {
        format!("{style}error:{style:#} ")
    };
    let _ = writeln!(
        anstream::stderr(),
        "{label}{}",
        escape::text(&error.to_string())
    );
    Exit::of_error(error)
}

pub fn remark(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{}", escape::text(&text.to_string()));
}

/// From now on, each command that is started is shown on standard error.
pub fn show_commands() {
    struct Commands;

    impl log::Log for Commands {
        fn enabled(&self, about: &log::Metadata<'_>) -> bool {
            about.target().starts_with(env!("CARGO_CRATE_NAME"))
        }

        fn log(&self, record: &log::Record<'_>) {
            if self.enabled(record.metadata()) {
                remark(format!("$ {}", record.args()));
            }
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Commands).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
}

pub fn view() -> terminal::View {
    let size = terminal_size::terminal_size_of(io::stdout()).filter(|_| io::stdout().is_terminal());
    terminal::View {
        width: size.map(|(width, _)| usize::from(width.0).min(WIDEST_PROSE)),
        is_verbose: log::max_level() > log::LevelFilter::Off,
    }
}

fn is_the_same_failure(one: &CandidateResult, other: &CandidateResult) -> bool {
    one.failure.as_ref().map(Failure::smallest) == other.failure.as_ref().map(Failure::smallest)
}

/// The reports that were asked for. Their files are tried before the long run.
pub struct Reports {
    format: ReportFormat,
    junit: Option<OutputFile>,
    html: Option<OutputFile>,
    /// The only result, as far as it is on the screen.
    shown: RefCell<Option<CandidateResult>>,
}

impl Reports {
    pub fn reserve(flags: &ReportFlags) -> Result<Self> {
        if flags.junit.is_some() && flags.junit == flags.html {
            return Err(Error::Usage(
                "--junit and --html name the same file".to_owned(),
            ));
        }
        let reserve = |path: &Option<std::path::PathBuf>, kind| {
            let path = path.as_deref();
            path.map(|path| OutputFile::reserve(path, kind)).transpose()
        };
        Ok(Self {
            format: flags.format,
            shown: RefCell::default(),
            junit: reserve(&flags.junit, junit::KIND)?,
            html: reserve(&flags.html, html::KIND)?,
        })
    }

    pub fn publish(&self, report: &Report) -> Result<Exit> {
        self.show(report)?;
        self.save(report)
    }

    pub fn is_for_people(&self) -> bool {
        self.format == ReportFormat::Human
    }

    /// A line before or after the report. Beside JSON it goes to standard error.
    pub fn say(&self, line: impl std::fmt::Display) -> Result<()> {
        match self.format {
            ReportFormat::Human => verbatim(&(escape::line(&line.to_string()) + "\n")),
            ReportFormat::Json => {
                remark(line);
                Ok(())
            }
        }
    }

    /// Whether someone is watching.
    pub fn is_for_a_terminal(&self) -> bool {
        self.is_for_people() && io::stdout().is_terminal()
    }

    /// Shows people the counterexample of a single program, before all that follows it is known.
    pub fn preview(&self, report: &Report) -> Result<()> {
        if self.is_for_people() {
            self.show(report)?;
            self.shown.replace(report.results.first().cloned());
        }
        Ok(())
    }

    /// A screen that cannot be written to is noticed at the end.
    pub fn update(&self, result: &CandidateResult) {
        if let Some(shown) = self
            .shown
            .borrow_mut()
            .as_mut()
            .filter(|shown| is_the_same_failure(shown, result))
        {
            let _ = print(&terminal::render_sequel(shown, result, false, view()));
            *shown = CandidateResult {
                notes: shown.notes.clone(),
                ..result.clone()
            };
        }
    }

    /// The part that goes to standard output, less what has been shown of it.
    pub fn show(&self, report: &Report) -> Result<()> {
        match (self.format, self.shown.take(), &report.results[..]) {
            (ReportFormat::Json, ..) => verbatim(&json::render(report)?),
            (_, Some(shown), [result]) if is_the_same_failure(&shown, result) => {
                print(&terminal::render_sequel(&shown, result, true, view()))
            }
            // Behind debug output there may be another failure.
            (_, shown, _) => print(
                &(shown.map(|_| "\n".to_owned()).unwrap_or_default()
                    + &terminal::render(report, view())),
            ),
        }
    }

    /// The part that goes to files and to GitHub.
    pub fn save(&self, report: &Report) -> Result<Exit> {
        if let Some(file) = &self.junit {
            file.write(&junit::render(report))?;
        }
        if let Some(file) = &self.html {
            file.write(&html::page(report)?)?;
        }
        // A shard's findings may be overruled, so they wait for the merge.
        if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
            && report.shard.is_none()
        {
            self.tell_github(report)?;
        }
        Ok(Exit::of_report(report))
    }

    fn tell_github(&self, report: &Report) -> Result<()> {
        // The runner reads both streams, and standard output must stay one JSON document.
        match self.format {
            ReportFormat::Human => verbatim(&github::annotations(report))?,
            ReportFormat::Json => write(io::stderr().lock(), &github::annotations(report))?,
        }
        let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
        else {
            return Ok(());
        };
        let appended = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .and_then(|mut file| {
                let room = github::SUMMARY_LIMIT.saturating_sub(file.metadata()?.len() as usize);
                file.write_all(github::summary(report, room).as_bytes())
            });
        if let Err(error) = appended {
            remark(format!(
                "The job summary {} could not be written: {error}",
                path.display()
            ));
        }
        Ok(())
    }
}
