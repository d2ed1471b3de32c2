//! `judge FILE` is `judge run FILE`, and `-h` fits one screen.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;

pub const JUDGE: &str = "\
Finds an input on which your program is wrong, and the edit that mends it.

  judge a.cpp          try the samples, then many inputs against a brute force
  judge                the same, for the newest program in this folder
  judge init brute.py  start a missing file; also input.format or checker.py

It takes files by name: samples, brute.*, and gen.*, input.format or
statement.*. With none, the problem is Teenage Shark (Baekjoon 19236).";

pub const RUN_IN_SHORT: &str = "Judge programs: source files, executables, or folders of them";

pub const RUN_EXAMPLES: &str = "\
judge run a.cpp     # with the files of this folder, by their names
judge run a.cpp --reference b.py --generator g.py
judge run a.cpp --statement page.html --for 30s";

pub const EXIT_CODES: &str =
    "Exit codes: 0 accepted, 1 rejected, 2 bad usage or input, 3 could not judge, 130 interrupted.";

const EVERYDAY_COMMANDS: [&str; 7] = ["run", "test", "fix", "trace", "init", "listen", "doctor"];
const EVERYDAY_FLAGS: [&str; 11] = [
    "candidates",
    "candidate",
    "watch",
    "time",
    "apply",
    "reference",
    "generator",
    "statement",
    "checker",
    "time_limit",
    "cases_dir",
];

/// The arguments, with `run` put in where they begin with a file or a flag, or there are none.
pub fn with_a_subcommand(mut arguments: Vec<OsString>, command: &Command) -> Vec<OsString> {
    let first = (arguments.iter().skip(1)).find(|word| *word != "-v" && *word != "--verbose");
    let is_for_run = first.is_none_or(|word| {
        let text = word.to_string_lossy();
        let is_its_own = command.find_subcommand(word).is_some()
            || ["help", "-h", "--help", "-V", "--version"].contains(&&*text);
        // Any other word is a mistyped subcommand, for which a near one is suggested.
        !is_its_own
            && (text.starts_with('-')
                || text.contains(['.', '/', '\\'])
                || Path::new(word).exists())
    });
    if is_for_run {
        arguments.insert(arguments.len().min(1), "run".into());
    }
    arguments
}

/// Only what is used every day. The rest is still accepted.
pub fn brief(command: Command) -> Command {
    let abridged = |subcommand: Command| {
        let name = subcommand.get_name().to_owned();
        let subcommand = subcommand.hide(!EVERYDAY_COMMANDS.contains(&&*name));
        if !["run", "test", "fix", "trace"].contains(&&*name) {
            return subcommand;
        }
        subcommand
            .mut_args(|flag| {
                let id = flag.get_id().as_str();
let is_everyday = match &*name { "trace" => ["candidate", "input", "html", "local"].contains(&id), _ => EVERYDAY_FLAGS.contains(&id) };
                flag.hide(!is_everyday).help_heading(None)
            })
            .disable_help_subcommand(true)
            .help_template(format!("{{before-help}}{{about}}\n\n{{positionals}}\n{{options}}\n\nEvery flag: judge {name} --help"))
    };
    (command
        .mut_subcommands(abridged)
        .disable_help_subcommand(true))
    .help_template("{about}\n\n{subcommands}\n\nEvery command: judge --help")
}
