//! `--changed-since`: which candidates differ from a commit, according to git.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::error::{Context, Error, Result};
use crate::language::discover::Candidate;

/// A candidate is left out only if git vouches for each of its files. One that is untracked,
/// ignored or outside the repository is judged.
pub fn since<'a>(reference: &str, candidates: &'a [Candidate]) -> Result<Vec<&'a Candidate>> {
    let start = candidates
        .first()
        .and_then(|candidate| candidate.real.parent())
        .unwrap_or(Path::new("."));
    let root = PathBuf::from(git(start, &["rev-parse", "--show-toplevel"])?.trim_end_matches('\n'));
    let root = root.canonicalize().unwrap_or(root);
    let base = git(
        &root,
        &["merge-base", "--end-of-options", reference, "HEAD"],
    )
    .map_err(|error| match error {
        Error::Usage(cause) => Error::Usage(format!(
            "{cause}\nIs `{reference}` fetched, with the history that it shares with HEAD?"
        )),
        other => other,
    })?;
    let files = |arguments: &[&str]| -> Result<HashSet<PathBuf>> {
        Ok(git(&root, arguments)?
            .split_terminator('\0')
            .map(|file| root.join(file))
            .collect())
    };
    let tracked = files(&["ls-files", "-z"])?;
    let changed = files(&[
        "diff",
        "--name-only",
        "--no-renames",
        "--no-ext-diff",
        "-z",
        base.trim(),
        "--",
    ])?;

    let has_changed = |candidate: &&Candidate| {
        let mut own = [&candidate.real].into_iter().chain(&candidate.companions);
        own.any(|file| changed.contains(file) || !tracked.contains(file))
            || candidate.absent.iter().any(|file| changed.contains(file))
    };
    Ok(candidates.iter().filter(has_changed).collect())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    // A submission's folder can be laid out as a bare repository, whose settings name commands.
    let mut command = Command::new("git");
    command
        .args([
            "-c",
            "safe.bareRepository=explicit",
            "-c",
            "core.fsmonitor=false",
        ])
        .args(arguments);
    let output = command
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .cannot("run git, which --changed-since needs")?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(Error::Usage(format!(
        "--changed-since: `git {}` failed: {}",
        arguments[0],
        said.trim().trim_start_matches("fatal: ")
    )))
}
