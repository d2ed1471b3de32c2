//! `--vote`: with no reference, the answer is what most of the candidates print.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::budget::cases::COMPARED;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::engine::{self, Cases, Job, Plan, Quota, Runner, Solution};
use crate::exec::Request;
use crate::input::schedule::Patience;
use crate::language::Syntax;
use crate::language::program::{Coverage, Manner, Process, Program, Streams, Workbench};
use crate::model::note::{ProblemNote, VoteObstacle};
use crate::model::{CandidateResult, Case, Verdict};
use crate::problem::limits::LimitRules;
use crate::problem::{Evaluator, Generator, Problem, Reference};

const FEWEST_CANDIDATES: usize = 3;
/// One candidate cannot vouch for itself.
const FEWEST_VOTES: usize = 2;
/// Of an input, in the message about a vote with no majority.
const QUOTED: usize = 1000;
const NO_MAJORITY: &str = "the vote has no majority, so nothing says which output is right";

pub struct Vote {
    /// Each is the candidate as it is judged: with its limits, its sandbox and its reach.
    voters: Vec<Arc<Program>>,
    candidates: usize,
    limits: LimitRules,
    streams: Streams,
    evaluator: Evaluator,
    /// The inputs whose answers are stored, and so not voted on.
    answered: Vec<String>,
    /// A search passes over an input that has no answer, so the lack of a majority is kept here.
    split: Mutex<Option<String>>,
}

/// The output that most voters print, and how many do.
struct Majority {
    answer: String,
    votes: usize,
}

impl Vote {
    /// A candidate that fails a stored case is known to be wrong, and has no vote.
    pub fn call(
        problem: &Problem,
        bench: &Workbench,
        candidates: &[&Path],
        stored: impl FnOnce() -> Result<Vec<Case>>,
    ) -> Result<Result<Self, VoteObstacle>> {
        if candidates.len() < FEWEST_CANDIDATES {
            return Ok(Err(VoteObstacle::TooFewCandidates));
        }
        let mut stored = stored()?;
        stored.retain(|case| case.expected.is_some());
        let answered = stored.iter().map(|case| case.input.clone()).collect();
        let job = Job {
            problem,
            plan: &Plan::of(Cases::new(problem, stored, 0, Quota::NONE)),
            bench,
            observe: &|_| {},
        };
        let admit = |path: &&Path| {
            if engine::judge(job, Solution::at(path))?.result.verdict != Verdict::Accepted {
                return Ok(None);
            }
            Ok(Runner::as_planned(job, Solution::at(path))?
                .ok()
                .map(|it| it.program))
        };
        // One that cannot be judged is told why when its turn comes.
        let voters = bench.cores.map(candidates, |path| match admit(path) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            admitted => Ok(admitted.ok().flatten()),
        })?;
        let voters: Vec<Arc<Program>> = voters.into_iter().flatten().collect();
        if voters.len() < FEWEST_VOTES {
            return Ok(Err(VoteObstacle::TooFewVoters));
        }
        Ok(Ok(Self {
            voters,
            candidates: candidates.len(),
            limits: problem.limits.clone(),
            streams: problem.streams.clone(),
            evaluator: problem.evaluator.clone(),
            answered,
            split: Mutex::default(),
        }))
    }

    /// Takes the place of the reference that the problem lacks.
    pub fn stand_in(self: &Arc<Self>, problem: &mut Problem) {
        problem.reference = Some(Arc::clone(self) as _);
        problem.generator = problem.generator.take().map(|inputs| {
            let vote = Arc::clone(self);
            Arc::new(VotedCases { inputs, vote }) as _
        });
    }

    pub fn note(&self) -> ProblemNote {
        ProblemNote::Voted {
            voters: self.voters.len(),
            candidates: self.candidates,
        }
    }

    /// Adds the count of votes to a rejection, and withdraws a pass if some vote had no majority.
    pub fn explain(&self, result: &mut CandidateResult) {
        let shown = result.failure.as_ref().and_then(|it| it.whole.first());
        match (result.verdict, shown, &*self.split.lock()) {
            (Verdict::Accepted, _, Some(input)) => {
                *result = CandidateResult {
                    problem: result.problem.clone(),
                    expected_verdicts: result.expected_verdicts.clone(),
                    ..CandidateResult::unjudged(result.candidate.clone(), &no_majority(input))
                };
            }
            (Verdict::WrongAnswer, Some(case), _) if !self.answered.contains(&case.input) => {
                if let Ok(Some(Majority { votes, .. })) = self.count(&case.input, Process::Fresh) {
                    let voters = self.voters.len();
                    result
                        .notes
                        .push(ProblemNote::Outvoted { votes, voters }.into());
                }
            }
            _ => {}
        }
    }

    /// None for a voter that crashes or passes a limit. It will be rejected for that.
    fn ballot(&self, voter: &Program, input: &str, process: Process) -> Result<Option<String>> {
        let mut limits = voter.limits();
        limits.cpu *= self.limits.easing(Syntax::of(&voter.path), input);
        let manner = Manner {
            time_limit: Some(limits.cpu),
            ..Manner::experiment(process)
        };
        let start = |request: &Request<'_>| voter.run(request, manner);
        let (run, _) = self
            .streams
            .request(input.as_bytes(), &Request::default(), start)?;
        let run = Some(self.streams.take_output(run)).filter(|run| run.succeeded());
        Ok(run.map(|run| String::from_utf8_lossy(&voter.decode(run.stdout, "")).into_owned()))
    }

    fn agree(&self, answer: &str, output: &str) -> bool {
        let case = Case::new("", String::new(), Some(answer.to_owned()));
        let ruling = self.evaluator.check(&case, output.as_bytes());
        ruling.is_ok_and(|ruling| ruling.is_right)
    }

    /// None where too few voters finish. Where they finish and there is no majority, an error.
    fn count(&self, input: &str, process: Process) -> Result<Option<Majority>> {
        let mut outputs = Vec::new();
        for voter in &self.voters {
            outputs.extend(self.ballot(voter, input, process)?);
        }
        let votes = |answer: &String| outputs.iter().filter(|it| self.agree(answer, it)).count();
        let best = outputs
            .iter()
            .rev()
            .map(|it| (votes(it), it))
            .max_by_key(|(votes, _)| *votes);
        match best.filter(|_| outputs.len() >= FEWEST_VOTES) {
            Some((votes, _)) if votes * 2 <= outputs.len() => Err(Error::Judge(no_majority(input))),
            best => Ok(best.map(|(votes, answer)| Majority {
                answer: answer.clone(),
                votes,
            })),
        }
    }
}

fn no_majority(input: &str) -> String {
    format!(
        "{NO_MAJORITY}\nOn this input:\n{}",
        text::start_of(input, QUOTED).trim_end()
    )
}

impl Reference for Vote {
    fn answer(&self, input: &str) -> Result<String> {
        let answer = self.answer_within(input, Patience::Generous)?;
        answer.ok_or_else(|| Error::Judge("too few candidates finish for a vote".to_owned()))
    }

    fn answer_within(&self, input: &str, _: Patience) -> Result<Option<String>> {
        Ok(self.count(input, Process::Warm)?.map(|it| it.answer))
    }

    fn coverage(&self, input: &str) -> Result<Option<Coverage>> {
        let answer = self.answer_within(input, Patience::Brief);
        if answer
            .as_ref()
            .is_err_and(|error| error.gist() == NO_MAJORITY)
        {
            let mut split = self.split.lock();
            if split
                .as_ref()
                .is_none_or(|it| (input.len(), input) < (it.len(), it))
            {
                *split = Some(input.to_owned());
            }
        }
        Ok(answer?.map(|output| Coverage {
            output,
            ..Coverage::default()
        }))
    }

    fn digest(&self) -> Key {
        let voters = self.voters.iter().map(|it| it.built.digest(&[]).hex());
        voters.fold(Key::new("vote"), Key::with)
    }

    fn blame_for_silence(&self, inputs: u64) -> Result<()> {
        Err(Error::Judge(format!(
            "most candidates printed nothing on any of {inputs} inputs, so their vote says nothing"
        )))
    }

    /// A verdict rests on it, so the vote is taken again in fresh processes.
    fn recheck(&self, input: &str) -> Result<()> {
        if self.answered.iter().any(|known| known == input) {
            return Ok(());
        }
        match (
            self.count(input, Process::Warm)?,
            self.count(input, Process::Fresh)?,
        ) {
            (Some(first), Some(second)) if self.agree(&first.answer, &second.answer) => Ok(()),
            _ => Err(Error::Judge(no_majority(input))),
        }
    }
}

/// The problem's generated inputs, with the answers that the vote gives.
struct VotedCases {
    inputs: Arc<dyn Generator>,
    vote: Arc<Vote>,
}

impl Generator for VotedCases {
    fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let mut case = self.inputs.generate(seed, index)?;
        case.expected = self.vote.answer_within(&case.input, Patience::Generous)?;
        for bound in case.bounds.iter_mut().filter(|_| case.expected.is_some()) {
            bound.answers_checked_to = bound.limits_checked_to;
        }
        Ok(case)
    }

    fn in_full(&self, seed: u64, index: u64, room: f64) -> Result<Option<Case>> {
        self.inputs.in_full(seed, index, room)
    }

    fn large_cases(&self) -> Range<u64> {
        self.inputs.large_cases()
    }

    fn vouch(&self, seed: u64, count: Option<u64>) -> Result<()> {
        self.check_reference(seed, count)?;
        self.inputs.vouch(seed, count)
    }

    /// Unfinished files that print nothing must not outvote a solution.
    fn check_reference(&self, seed: u64, count: Option<u64>) -> Result<()> {
        let count = count
            .unwrap_or(u64::MAX)
            .clamp(*COMPARED.start(), *COMPARED.end());
        for index in 0..count {
            let answer = self.generate(seed, index)?.expected;
            if answer.is_none_or(|answer| !answer.trim().is_empty()) {
                return Ok(());
            }
        }
        self.vote.blame_for_silence(count)
    }

    fn notes(&self) -> Vec<ProblemNote> {
        self.inputs.notes()
    }
}
