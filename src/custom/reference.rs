//! The user's reference, and the answers that it has already given.
//!
//! Answers are kept in one file for each build of the reference. Judges only append to it, and each
//! record has a checksum, so a torn one is ignored rather than believed.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::program::{Patience, ProblemProgram};
use crate::cache::{Cache, Entry, Key};
use crate::error::Result;
use crate::exec::{Ending, Excess, Request};
use crate::units::Bytes;

const MOST_KEPT: Bytes = Bytes::mib(64);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    /// None where the reference did not finish with [`Patience::Brief`].
    pub output: Option<String>,
    /// Kept so that a second run grows its inputs exactly as the first did.
    pub time: Duration,
}

pub struct Reference {
    program: ProblemProgram,
    known: Mutex<Known>,
    _entry: Entry,
}

struct Known {
    /// By the digest of the input.
    answers: HashMap<String, Answer>,
    file: Option<File>,
    bytes: u64,
}

impl Reference {
    pub fn new(program: ProblemProgram, cache: &Cache) -> Result<Self> {
        let entry = cache.get_or_make(&program.digest().with("answers 1"), |_| Ok(()))?;
        let path = entry.path().join("answers");
        let stored = std::fs::read(&path).unwrap_or_default();
        let answers = String::from_utf8_lossy(&stored)
            .lines()
            .filter_map(parse_record)
            .collect();
        let file = File::options().create(true).append(true).open(path).ok();
        Ok(Self {
            program,
            known: Mutex::new(Known {
                answers,
                file,
                bytes: stored.len() as u64,
            }),
            _entry: entry,
        })
    }

    pub fn answer(&self, input: &str, patience: Patience) -> Result<Answer> {
        let digest = Key::new("input").with(input).hex();
        let suffices = |answer: &&Answer| answer.output.is_some() || patience == Patience::Brief;
        if let Some(answer) = self.known().answers.get(&digest).filter(suffices) {
            return Ok(answer.clone());
        }
        let run = self.program.run(
            &Request {
                stdin: input.as_bytes(),
                ..Request::default()
            },
            patience,
        )?;
        let fell_behind = patience == Patience::Brief
            && matches!(run.ending, Ending::Exceeded(Excess::Cpu | Excess::Memory));
        let time = run.time;
        let output = if fell_behind {
            None
        } else {
            Some(self.program.output_of(run, Some(input))?)
        };
        let answer = Answer { output, time };
        self.keep(digest, &answer);
        Ok(answer)
    }

    fn keep(&self, digest: String, answer: &Answer) {
        let mut known = self.known();
        if known.bytes + answer.output.as_ref().map_or(0, String::len) as u64 > MOST_KEPT.0 {
            return;
        }
        let Ok(body) = serde_json::to_string(&(&digest, answer)) else {
            return;
        };
        let record = format!("\n{} {body}", checksum(&body));
        known.bytes += record.len() as u64;
        known.answers.insert(digest, answer.clone());
        // A cache that cannot be written only costs time.
        let _ = known
            .file
            .as_ref()
            .map(|mut file| file.write_all(record.as_bytes()));
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn checksum(body: &str) -> String {
    Key::new("record").with(body).hex()
}

fn parse_record(line: &str) -> Option<(String, Answer)> {
    let (sum, body) = line.split_once(' ')?;
    serde_json::from_str(body)
        .ok()
        .filter(|_| sum == checksum(body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_was_altered_is_not_believed() {
        let body = r#"["d",{"output":"41\n","time":{"secs":0,"nanos":1}}]"#;
        let record = format!("{} {body}", checksum(body));
        assert_eq!(parse_record(&record).unwrap().1.output.unwrap(), "41\n");
        assert!(parse_record(&record.replace("41\\n", "42\\n")).is_none());
    }
}
