//! The user's reference, and the answers that it has already given.
//!
//! Answers are kept in one file for each build of the reference. Judges only append to it, and each
//! record has a checksum, so a torn one is ignored rather than believed.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::base::budget::cases::FILE_INPUT_CHECKS;
use crate::base::budget::search::{HIDDEN_WORK, SLOWEST_SEED};
use crate::base::cache::{Entry, Key};
use crate::base::error::{Error, Result};
use crate::base::files::is_local_name;
use crate::base::meter::Meter;
use crate::base::once::OnceResult;
use crate::base::text;
use crate::base::units::{Bytes, counted};
use crate::exec::{Ending, Excess, Request, Run};
use crate::input::schedule::Patience;
use crate::language::program::{Coverage, CoveredProgram, Manner, Process, Streams, Workbench};
use crate::language::symptoms;
use crate::model::Case;
use crate::problem::TrustedProgram;
use crate::problem::{Reference, tokens};

const MOST_KEPT: Bytes = Bytes::mib(64);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TimedAnswer {
    /// None where the reference did not finish in the time that it was given.
    pub output: Option<String>,
    /// Kept so that a second run grows its inputs exactly as the first did.
    pub time: Duration,
    /// That was no more than [`Patience::Scant`] gives.
    #[serde(default)]
    pub was_hurried: bool,
}

pub struct ReferenceProgram {
    program: TrustedProgram,
    streams: Streams,
    /// Built when a search first asks.
    covered: OnceResult<Option<CoveredProgram>>,
    runs: AtomicU64,
    known: Mutex<KeptAnswers>,
    _entry: Entry,
}

struct KeptAnswers {
    /// By the digest of the input.
    answers: HashMap<String, TimedAnswer>,
    file: Option<File>,
    bytes: u64,
}

impl ReferenceProgram {
    pub fn new(program: TrustedProgram, streams: &Streams, bench: &Workbench) -> Result<Self> {
        let key = program.digest().with("answers 2");
        let key = streams
            .input_file
            .iter()
            .chain(&streams.output_file)
            .fold(key, Key::with_os);
        let entry = bench.toolchains.cache().get_or_make(&key, |_| Ok(()))?;
        let path = entry.path().join("answers");
        let stored = std::fs::read(&path).unwrap_or_default();
        let answers = String::from_utf8_lossy(&stored)
            .lines()
            .filter_map(parse_record)
            .collect();
        let file = File::options().create(true).append(true).open(path).ok();
        Ok(Self {
            program,
            streams: streams.clone(),

            covered: OnceResult::default(),
            runs: 0.into(),
            known: Mutex::new(KeptAnswers {
                answers,
                file,
                bytes: stored.len() as u64,
            }),
            _entry: entry,
        })
    }

    /// Under generous patience, giving out is an error.
    pub fn timed_answer(&self, input: &str, patience: Patience) -> Result<TimedAnswer> {
        self.ask(input, patience, patience != Patience::Generous)
    }

    fn ask(&self, input: &str, patience: Patience, may_give_out: bool) -> Result<TimedAnswer> {
        let digest = digest_of(input);
        let suffices = |answer: &&TimedAnswer| {
            answer.output.is_some()
                || match patience {
                    Patience::Generous => false,
                    Patience::Brief => !answer.was_hurried,
                    Patience::Scant => true,
                }
        };
        if let Some(answer) = self.known.lock().answers.get(&digest).filter(suffices) {
            // A budget must reach as far on a second run as it did on the first.
            Meter::charge(answer.time);
            return Ok(answer.clone());
        }
        let run = self.run(input.as_bytes(), &self.streams, |request| {
            self.program.run(request, patience)
        })?;
        let time = run.time;
        let output = if may_give_out && gave_out(&run, patience) {
            None
        } else {
            self.require_standard_input(input, &run)?;
            Some(self.program.output_of(run, Some(input))?)
        };
        let answer = TimedAnswer {
            output,
            time,
            was_hurried: patience == Patience::Scant,
        };
        self.keep(digest, &answer);
        Ok(answer)
    }

    /// `what` completes "the reference brute.py ...".
    pub fn complaint(&self, what: &str, input: Option<&str>) -> Error {
        self.program.complaint(what, "", input)
    }

    /// After a `freopen` that failed, a program reads nothing and may still exit with 0.
    fn require_standard_input(&self, input: &str, run: &Run) -> Result<()> {
        let Some(found) = &self.program.built().file_input else {
            return Ok(());
        };
        let name = Path::new(&found.name);
        if !is_local_name(name)
            || self.streams.input_file.as_deref() == Some(name)
            || self.runs.fetch_add(1, Relaxed) >= FILE_INPUT_CHECKS
        {
            return Ok(());
        }
        let supplied = self.run_fresh(
            input,
            &Streams {
                input_file: Some(name.to_owned()),
                ..self.streams.clone()
            },
        )?;
        if !supplied.succeeded() || supplied.stdout == run.stdout {
            return Ok(());
        }
        Err(self.complaint(
            &format!(
                "reads its input from a file, on line {}: `{}`. Remove that line, or pass --input-file {} to `judge run`",
                found.line,
                text::start_of(&found.code, 120),
                shlex::try_quote(&found.name).unwrap_or_default()
            ),
            None,
        ))
    }

    fn run_fresh(&self, input: &str, streams: &Streams) -> Result<Run> {
        let (program, manner) = (self.program.program(), Manner::experiment(Process::Fresh));
        self.run(input.as_bytes(), streams, |request| {
            Ok(program.run(request, manner)?.0)
        })
    }

    /// A brute force may print its answer even where the problem wants it in a file.
    fn run(
        &self,
        input: &[u8],
        streams: &Streams,
        start: impl FnOnce(&Request<'_>) -> Result<Run>,
    ) -> Result<Run> {
        let mut run = streams.request(input, &Request::default(), start)?;
        run.stdout = run.fetched.take().unwrap_or(run.stdout);
        Ok(run)
    }

    fn keep(&self, digest: String, answer: &TimedAnswer) {
        let mut known = self.known.lock();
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
}

impl Reference for ReferenceProgram {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(self
            .timed_answer(input, Patience::Generous)?
            .output
            .unwrap_or_default())
    }

    fn output_on(&self, case: &Case) -> Result<Vec<u8>> {
        if case.raw_input.is_none() && case.unmended.is_none() {
            return self.answer(&case.input).map(String::into_bytes);
        }
        let start = |request: &Request<'_>| self.program.run(request, Patience::Generous);
        let run = self.run(case.input_bytes(), &self.streams, start)?;
        self.program.bytes_of(run, Some(&case.input))
    }

    fn answer_within(&self, input: &str, patience: Patience) -> Result<Option<String>> {
        Ok(self.ask(input, patience, true)?.output)
    }

    fn coverage(&self, input: &str) -> Result<Option<Coverage>> {
        let build = || match self.program.covered(&self.streams, input) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            built => Ok(built.ok().flatten()),
        };
        match self.covered.get(build)? {
            Some(covered) => {
                // A slice or a call to the library is work that no counter sees. Two slow runs are no accident.
                let hides_work = |it: &Coverage| it.time > HIDDEN_WORK + 4 * it.cost;
                match covered.coverage(input)? {
                    Some(first) if hides_work(&first) => {
                        Ok(covered
                            .coverage(input)?
                            .map(|second| match hides_work(&second) {
                                true => Coverage {
                                    cost: first.time + second.time,
                                    ..second
                                },
                                false => second,
                            }))
                    }
                    first => Ok(first),
                }
            }
            None => Ok(self
                .answer_within(input, Patience::Brief)?
                .map(|output| Coverage {
                    output,
                    ..Coverage::default()
                })),
        }
    }

    fn was_slow_on(&self, input: &str) -> bool {
        let known = self.known.lock();
        known
            .answers
            .get(&digest_of(input))
            .is_some_and(|it| it.time > SLOWEST_SEED)
    }

    fn digest(&self) -> Key {
        self.program.digest()
    }

    fn source(&self) -> Option<&Path> {
        Some(&self.program.program().path)
    }

    fn blame_for_silence(&self, inputs: u64) -> Result<()> {
        let inputs = counted(inputs, "input");
        let what = format!("printed nothing on any of {inputs}. Does it write to standard output?");
        Err(self.complaint(&what, None))
    }

    /// Works out an answer that was kept again, in a fresh process, since a verdict rests on it.
    fn recheck(&self, input: &str) -> Result<()> {
        let kept = self.known.lock().answers.get(&digest_of(input)).cloned();
        let Some(before) = kept.and_then(|answer| answer.output) else {
            return Ok(());
        };
        let now = self.run_fresh(input, &self.streams)?;
        let now = self.program.output_of(now, Some(input))?;
        if tokens(now.as_bytes()).eq(tokens(before.as_bytes())) {
            return Ok(());
        }
        // Only the file: other candidates of this run must meet the same error.
        let _ = self.known.lock().file.take().map(|file| file.set_len(0));
        let [before, now] = [&before, &now].map(|answer| text::start_of(answer.trim(), 100));
        Err(self.complaint(
            &format!("gave two answers to one input: `{before}`, and then `{now}`. Its kept answers were dropped. If this happens again, look for randomness or uninitialised memory in it"),
            Some(input),
        ))
    }
}

/// A brute force is written for small inputs. While its reach is being found out, a segmentation
/// fault is taken for its stack or its fixed arrays running out.
fn gave_out(run: &Run, patience: Patience) -> bool {
    let ran_out = symptoms::ran_out_of_memory(&run.stderr)
        || symptoms::overflowed_its_stack(&run.stderr)
        || symptoms::outgrew_its_runtime(&run.stderr);
    match run.ending {
        Ending::Exceeded(excess) => matches!(excess, Excess::Cpu | Excess::Memory),
        Ending::Signalled(_) if patience != Patience::Generous => true,
        _ => !run.succeeded() && ran_out,
    }
}

fn digest_of(input: &str) -> String {
    Key::new("input").with(input).hex()
}

fn checksum(body: &str) -> String {
    Key::new("record").with(body).hex()
}

fn parse_record(line: &str) -> Option<(String, TimedAnswer)> {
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
