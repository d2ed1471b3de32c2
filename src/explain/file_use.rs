//! A solution that fails because it uses files where an online judge has standard streams.

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::files::is_local_name;
use crate::engine::{Failed, Runner, Variation};
use crate::language::Redirect;
use crate::language::program::{Manner, Process, Streams};
use crate::model::Verdict;
use crate::model::note::{FileUse, Hint};

/// The first line that puts a file in the place of a standard stream, and a note on all that do,
/// if that is why the program fails.
pub fn hint(runner: &Runner<'_>, failed: &Failed) -> Result<Option<(Option<u32>, Hint)>> {
    let (built, given) = (&runner.program.built, &runner.job.problem.streams);
    let is_new = |found: &&Redirect, given: &Option<PathBuf>| {
        given.as_deref() != Some(Path::new(&found.name))
    };
    let input = built
        .file_input
        .as_ref()
        .filter(|found| is_new(found, &given.input_file));
    let output = built
        .file_output
        .as_ref()
        .filter(|found| is_new(found, &given.output_file));
    let local = |found: Option<&Redirect>| {
        found
            .map(|found| PathBuf::from(&found.name))
            .filter(|name| is_local_name(name))
    };
    let wanted = Streams {
        input_file: local(input).or(given.input_file.clone()),
        output_file: local(output).or(given.output_file.clone()),
    };
    let Failed {
        case,
        attempt,
        turn,
        ..
    } = failed;
    let mut supplied = None;
    let is_the_cause = if wanted != *given {
        let variation = Variation {
            streams: Some(&wanted),
            ..Variation::default()
        };
        let supplied =
            supplied.insert(runner.run(case, Manner::experiment(Process::Fresh), variation)?);
        supplied.verdict != attempt.verdict
            || (*turn == 0 && supplied.run.stdout != attempt.run.stdout)
    } else {
        input.is_some_and(|found| *turn == 0 || attempt.run.stderr.contains(&found.name))
    };
    // A program may write a log beside its answer, or use its files only on its author's machine.
    let output = output.filter(|_| {
        supplied
            .as_ref()
            .is_some_and(|supplied| supplied.run.fetched.is_some())
            && attempt.run.stdout.is_empty()
    });
    let Some(first) = input.or(output).filter(|_| is_the_cause) else {
        let missing = given
            .output_file
            .as_ref()
            .filter(|_| attempt.verdict == Verdict::WrongAnswer && attempt.run.fetched.is_none());
        return Ok(missing.map(|name| (None, Hint::OutputFileMissing(name.clone()))));
    };
    let file_use = |Redirect { line, name, code }: &Redirect| FileUse {
        line: *line,
        name: name.clone(),
        code: code.clone(),
        is_local: is_local_name(Path::new(name)),
    };
    // Where the answer goes to a file, an input that comes from one is named too, even if supplied.
    let input = input.or(built.file_input.as_ref().filter(|_| output.is_some()));
    let [input, output] = [input, output].map(|found| found.map(file_use));
    Ok(Some((Some(first.line), Hint::UsesFiles { input, output })))
}
