//! `--watch`: judges again whenever a file changes.
//!
//! It polls. The files are few, and polling works on network and container mounts and through
//! editors that save by renaming.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::exit::Exit;
use super::output;
use crate::base::error::{Error, Result};
use crate::base::interrupt;

const POLL: Duration = Duration::from_millis(150);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Each file's size and time of change, or why the files cannot be listed.
type FileStamps = Result<Vec<(PathBuf, Option<(u64, SystemTime)>)>>;

/// Ends only on an interrupt, or if the command was wrong from the start.
pub fn repeat(
    files: impl Fn() -> Result<Vec<PathBuf>>,
    judge: impl Fn() -> Result<Exit>,
) -> Result<Exit> {
    crate::exec::defer_interrupts()?;
    let snapshot = || -> FileStamps {
        let stamp = |file: &PathBuf| {
            file.metadata()
                .ok()
                .and_then(|file| Some((file.len(), file.modified().ok()?)))
        };
        Ok(files()?
            .into_iter()
            .map(|file| (file.clone(), stamp(&file)))
            .collect())
    };
    // Taken before judging, so that a save made meanwhile is not missed.
    let mut judged = Ok(snapshot()?);
    loop {
        if std::io::stdout().is_terminal() {
            output::verbatim(CLEAR_SCREEN)?;
        }
        match judge() {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => _ = output::error(&error),
            Ok(_) => {}
        }
        output::remark("Watching for changes. Ctrl-C to stop.");

        // A save can take several steps, so a change counts once it has stood for one poll.
        let mut seen = judged.clone();
        judged = loop {
            std::thread::sleep(POLL);
            interrupt::check()?;
            let now = snapshot();
            if now == seen && now != judged {
                break now;
            }
            seen = now;
        };
    }
}
