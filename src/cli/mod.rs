//! The command line. Each subcommand has a file: arguments in, exit code out.

mod doctor;
mod exit;
mod explain;
mod fix;
mod flags;
mod format;
mod generate;
mod help;
mod init;
mod judging;
mod listen;
mod merge;
mod output;
mod run;
mod shrink;
pub mod skeleton;
mod solve;
mod stdin;
mod test;
mod trace;
mod validate;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::error::Result;
use exit::Exit;

#[derive(Parser)]
#[command(name = "judge", version, about = help::JUDGE, after_help = help::EXIT_CODES, max_term_width = 100, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Show each command that is run, and how the cases were
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = help::RUN_IN_SHORT, before_help = help::RUN_EXAMPLES)]
    Run(run::RunArgs),
    /// Run a solution on its samples, all of them
    Test(test::TestArgs),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::ListenArgs),
    /// Judge a program, then search for the small edit that makes it right
    Fix(fix::FixArgs),
    /// Show what a program does on its last failing input, line by line
    Trace(trace::TraceArgs),
    /// Run a program on an input that you already have, and shrink it if it fails
    Shrink(shrink::ShrinkArgs),
    /// Print the reference's answer to an input
    Solve(solve::SolveArgs),
    /// Replay the shark's best game on a board
    Explain(explain::ExplainArgs),
    /// Print the input format that a statement describes
    Format(format::FormatArgs),
    /// Write generated cases as NAME.in and NAME.out
    Gen(generate::GenerateArgs),
    /// Check inputs, and the NAME.out beside each
    Validate(validate::ValidateArgs),
    /// Check a package: are its tests valid, and does each submission get its verdict?
    Verify(verify::VerifyArgs),
    /// Join the JSON reports of shards into the report of the whole run
    Merge(merge::MergeArgs),
    /// Start a brute force, a format, a checker, an interactor, or a harness.toml
    Init(init::InitArgs),
    /// Show the toolchains found, how to get those missing, and what the sandbox enforces
    Doctor(doctor::DoctorArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let arguments = help::with_a_subcommand(std::env::args_os().collect(), &Cli::command());
    let command = match arguments.iter().any(|word| word == "-h") {
        true => help::brief(Cli::command()),
        false => Cli::command(),
    };
    let cli = Cli::from_arg_matches(&command.get_matches_from(arguments))
        .unwrap_or_else(|error| error.exit());
    if cli.verbose {
        output::show_commands();
    }
    let outcome = match cli.command {
        Command::Run(args) => run::main(&args),
        Command::Test(args) => test::main(&args),
        Command::Listen(args) => listen::main(&args),
        Command::Fix(args) => fix::main(&args),
        Command::Trace(args) => trace::main(&args),
        Command::Shrink(args) => shrink::main(&args),
        Command::Solve(args) => solve::main(&args),
        Command::Explain(args) => explain::main(&args),
        Command::Format(args) => format::main(&args),
        Command::Gen(args) => generate::main(&args),
        Command::Validate(args) => validate::main(&args),
        Command::Verify(args) => verify::main(&args),
        Command::Merge(args) => merge::main(&args),
        Command::Init(args) => init::main(&args),
        Command::Doctor(args) => doctor::main(&args),
        Command::Completions { shell } => completions(shell),
    };
    let outcome = crate::base::interrupt::check().and(outcome);
    ExitCode::from(outcome.unwrap_or_else(|error| output::error(&error)) as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    output::verbatim(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Success)
}
