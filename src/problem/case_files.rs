//! Cases on disk: NAME.in, with its answer in NAME.out or NAME.ans.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Evaluator, Judgement, Problem};
use crate::error::{Error, Result};

use crate::model::Case;

use crate::text;

const DEEPEST_FOLDER: usize = 8;

/// The NAME.in files in and below a folder: samples first, then by name, with numbers in order.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEEPEST_FOLDER + 1)
        .follow_links(true);
    // Such as the `._NAME.in` that macOS leaves in an archive.
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Error::in_file(&path, text::describe(&error.into()))
        })?;
        let extension = entry.path().extension().unwrap_or_default();
        if !entry.file_type().is_dir() && extension.eq_ignore_ascii_case("in") {
            inputs.push(entry.into_path());
        }
    }
    if inputs.is_empty() {
        return Err(Error::in_file(folder, "no NAME.in file in this folder"));
    }
    inputs.sort_by_cached_key(|path| {
        let name = name_within(folder, path);
        let runs = name
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let key: Vec<_> = runs
            .map(|run| {
                (
                    if run[0].is_ascii_digit() {
                        run.len()
                    } else {
                        0
                    },
                    run.to_owned(),
                )
            })
            .collect();
        (!name.starts_with("sample"), key)
    });
    Ok(inputs)
}

fn name_within(folder: &Path, input: &Path) -> String {
    input
        .strip_prefix(folder)
        .unwrap_or(input)
        .with_extension("")
        .display()
        .to_string()
}

pub fn read_folder(folder: &Path, problem: &Problem) -> Result<Vec<Case>> {
    let read_one = |path: &PathBuf| {
        Ok(Case {
            name: name_within(folder, path),
            ..read(path, problem)?
        })
    };
    inputs_in(folder)?.iter().map(read_one).collect()
}

/// A valid input in canonical layout.
pub fn read_input(path: &Path, problem: &Problem) -> Result<String> {
    let text = text::read(path, problem.scale.largest_file)?;
    problem
        .validator
        .read_input(&text)
        .map_err(|error| error.about(path))
}

pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    let answers = ["out", "ans", "OUT", "ANS"].map(|extension| input.with_extension(extension));
    answers
        .into_iter()
        .find(|answer| answer != input && answer.is_file())
}

/// A stored answer that the reference contradicts is a fault of the case, never of a candidate.
pub fn read(path: &Path, problem: &Problem) -> Result<Case> {
    let input = read_input(path, problem)?;
    let name = path.file_stem().unwrap_or_default().display().to_string();
    let Some(answer) = answer_beside(path) else {
        if !problem.judges_new_inputs() {
            return Err(Error::in_file(
                path,
                format!("no {name}.out or {name}.ans beside it, and no --reference to ask"),
            ));
        }
        return problem.case(name, input);
    };
    let mut stored = text::read(&answer, problem.scale.largest_file)?;
    if !matches!(problem.evaluator, Evaluator::Exact) && stored.contains(text::is_web_space) {
        stored = text::plain_spaces(&stored);
    }
    let case = Case {
        name,
        input,
        expected: stored,
    };
    if let Some(reference) = problem.quick_answer(&case.input)?
        && let Judgement::Wrong(_) = problem.evaluator.check(&case, reference.as_bytes())?
    {
        let brief = |output: &str| {
            text::start_of(
                &output
                    .split_whitespace()
                    .take(20)
                    .collect::<Vec<_>>()
                    .join(" "),
                60,
            )
            .to_owned()
        };
        let cause = format!(
            "says `{}`, but the reference's answer to {} is `{}`",
            brief(&case.expected),
            path.display(),
            brief(&reference)
        );
        return Err(Error::in_file(&answer, cause));
    }
    Ok(case)
}
