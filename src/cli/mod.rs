//! The command line. Each subcommand has a file: arguments in, exit code out.

mod doctor;
mod explain;
mod fix;
mod flags;
mod generate;
mod init;
mod listen;
mod merge;
mod output;
mod run;
mod shrink;
mod solve;
mod stdin;
mod test;
mod validate;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::error::{Error, Result};
use crate::model::Report;
use crate::model::Verdict;

const AFTER_HELP: &str = "\
`judge test` runs your samples. `judge run Main.java` looks for a failing input: of the built-in
problem, Teenage Shark (Baekjoon 19236), or of one that `judge init --problem` lays out.

Exit codes: 0 accepted, 1 rejected, 2 bad usage or input, 3 could not judge, 130 interrupted.";

/// Finds the input on which a solution is wrong, shrinks it, and names the mistake
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP, max_term_width = 100, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Show each command that is run
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Judge programs: source files, executables, or folders of them
    Run(run::Args),
    /// Run a solution on its samples, all of them
    Test(test::Args),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Judge a program, then search for the small edit that makes it right
    Fix(fix::Args),
    /// Run a program on an input that you already have, and shrink it if it fails
    Shrink(shrink::Args),
    /// Print the reference's answer to an input
    Solve(solve::Args),
    /// Replay the shark's best game on a board
    Explain(explain::Args),
    /// Write generated cases as NAME.in and NAME.out
    Gen(generate::Args),
    /// Check inputs, and the NAME.out beside each
    Validate(validate::Args),
    /// Check a package: are its tests valid, and does each submission get its verdict?
    Verify(verify::Args),
    /// Join the JSON reports of shards into the report of the whole run
    Merge(merge::Args),
    /// Write a harness.toml to start from, with the built-in cases or a problem of your own
    Init(init::Args),
    /// Show the toolchains found, how to get those missing, and what the sandbox enforces
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Ordered by rank: of several outcomes, the greatest is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    Rejected = 1,
    Usage = 2,
    CouldNotJudge = 3,
    Interrupted = 130,
}

impl Exit {
    fn of_report(report: &Report) -> Self {
        let each = report.results.iter().map(|result| match result.verdict {
            Verdict::Error => Self::CouldNotJudge,
            _ if result.as_expected() => Self::Success,
            _ => Self::Rejected,
        });
        let faults = report.faults.iter().map(|_| Self::Rejected);
        each.chain(faults).max().unwrap_or(Self::Success)
    }

    /// Tells the user of the error too.
    fn of_error(error: &Error) -> Self {
        output::error(error);
        match error {
            Error::Usage(_) => Self::Usage,
            Error::Judge(_) => Self::CouldNotJudge,
            Error::Interrupted => Self::Interrupted,
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.verbose {
        output::show_commands();
    }
    let outcome = match cli.command {
        Command::Run(args) => run::main(&args),
        Command::Test(args) => test::main(&args),
        Command::Listen(args) => listen::main(&args),
        Command::Fix(args) => fix::main(&args),
        Command::Shrink(args) => shrink::main(&args),
        Command::Solve(args) => solve::main(&args),
        Command::Explain(args) => explain::main(&args),
        Command::Gen(args) => generate::main(&args),
        Command::Validate(args) => validate::main(&args),
        Command::Verify(args) => verify::main(&args),
        Command::Merge(args) => merge::main(&args),
        Command::Init(args) => init::main(&args),
        Command::Doctor(args) => doctor::main(&args),
        Command::Completions { shell } => completions(shell),
    };
    let outcome = crate::base::interrupt::check().and(outcome);
    ExitCode::from(outcome.unwrap_or_else(|error| Exit::of_error(&error)) as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    output::verbatim(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Success)
}
