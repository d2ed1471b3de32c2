//! What follows once every case has passed: the guided search, and under `--hack` the hunt for a
//! slow input. Builds with probes only guide; a failure is one of the ordinary build.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use crate::base::error::{Error, Result};
use crate::base::units::{counted, show_duration};
use crate::engine::search::{self, Allowance, Behaviour, Slowest, Trial};
use crate::input::schedule::Patience;
use crate::language::program::{Steps, Trace, Tracer};
use crate::model::{Case, Event};
use crate::problem::Mutator;

/// In a run of fewer cases, a further build would be no small share.
const FEWEST_CASES: u64 = 100;

/// A search is bounded by its tries. This, or as long as the cases took, holds a slow one in check.
const LONGEST_SEARCH: Duration = Duration::from_secs(15);
const CLIMBING_TRIES: u64 = 3000;
const LONGEST_CLIMB: Duration = Duration::from_secs(10);
/// The climb needs many quick runs, so it starts from inputs no longer than this.
const LONGEST_CLIMBED: usize = 16 * 1024;

#[derive(Default)]
pub struct Findings {
    pub failed: Option<Failed>,
    /// New inputs that were tried.
    pub tried: u64,
    pub notes: Vec<String>,
}

type Failure = (Case, Attempt);

impl Candidate<'_> {
    /// Of a run's shards, the first does all the searching.
    pub(super) fn will_search(&self) -> bool {
        let (problem, cases) = (self.judge.problem, &self.judge.cases);
        let is_long = match cases.quota.count {
            Some(0) => problem.generator.is_none() && self.judge.mutates_stored_cases,
            count => count.is_none_or(|count| count >= FEWEST_CASES),
        };
        is_long
            && cases.is_first_share()
            && problem.mutator.is_some()
            && problem.judges_new_inputs()
    }

    /// `passed` cases came first, which took from `started` until now.
    pub(super) fn go_beyond(&self, passed: u64, started: Instant) -> Result<Findings> {
        let (judge, mut findings) = (self.judge, Findings::default());
        let hacks = judge.hack && judge.cases.is_first_share();
        let Some(mutator) = judge
            .problem
            .mutator
            .as_deref()
            .filter(|_| hacks || self.will_search())
        else {
            findings.notes.extend(hacks.then(|| "--hack had no effect: it needs --input-format or --validator, to know which inputs are valid.".to_owned()));
            return Ok(findings);
        };
        (judge.observe)(Event::Searching(self.place));
        let mut seeds = judge.cases.first(super::cases::ALWAYS_KEPT)?;
        // A fault that was only half mended shows next to the input that showed it before.
        if self.is_variant {
            seeds.extend(self.replays.iter().cloned());
        }
        let mut failure = None;
        if self.will_search() {
            (failure, findings.tried) = self.search(&seeds, mutator, started)?;
        }
        if hacks && failure.is_none() {
            failure = self.hack(&seeds, mutator, &mut findings.notes)?;
        }
        findings.failed = failure.map(|(case, attempt)| Failed {
            turn: passed,
            index: judge
                .cases
                .in_all()
                .unwrap_or(passed.saturating_sub(self.replays.len() as u64)),
            case: Arc::new(case),
            attempt,
        });
        Ok(findings)
    }

    fn search(
        &self,
        seeds: &[Arc<Case>],
        mutator: &dyn Mutator,
        started: Instant,
    ) -> Result<(Option<Failure>, u64)> {
        let (problem, cases) = (self.judge.problem, &self.judge.cases);
        let answered = seeds.iter().filter(|case| case.expected.is_some());
        let mut inputs: Vec<&str> = answered.map(|case| case.input.as_str()).collect();
        inputs.sort_by_key(|input| input.len());
        let Some(&smallest) = inputs.first() else {
            return Ok((None, 0));
        };
        let trace_reference = |input: &str| match &problem.reference {
            // The problem never promised that its programs take every valid input.
            Some(reference) => unless_it_balks(reference.trace(input)).map(Option::flatten),
            None => Ok(Some(Trace::default())),
        };
        // The reference makes its own build with probes on its first input.
        let tracer = std::thread::scope(|scope| {
            scope.spawn(|| trace_reference(smallest));
            self.tracer(Steps::Few, smallest)
        })?;
        let count = cases
            .quota
            .count
            .map(|count| if count == 0 { 1000 } else { count });
        let allowance = Allowance {
            tries: count.map_or(u64::MAX, |count| {
                count.saturating_mul(problem.scale.search_factor)
            }),
            deadline: cases.quota.time.map_or(
                Instant::now() + started.elapsed().max(LONGEST_SEARCH),
                |time| started + time,
            ),
        };
        search::guided(
            &inputs,
            mutator,
            cases.seed,
            allowance,
            &self.judge.bench.cores,
            |input| {
                let Some(Trace {
                    output: answer,
                    hits,
                }) = trace_reference(input)?
                else {
                    return Ok(Trial::Skipped);
                };
                let case = Case::new("", input.to_owned(), Some(answer));
                let traced = tracer
                    .as_ref()
                    .map(|tracer| tracer.trace(input))
                    .transpose()?
                    .flatten();
                let looks_right = unless_it_balks(match &traced {
                    Some(trace) => problem
                        .evaluator
                        .check(&case, trace.output.as_bytes())
                        .map(|it| it.is_right),
                    None => self.quick(&case, &[]).map(|attempt| attempt.passed()),
                })?;
                if looks_right == Some(false)
                    && let Some(case) = unless_it_balks(problem.case_within(
                        "a searched input",
                        input.to_owned(),
                        Patience::Brief,
                    ))?
                    && let Some(failure) = self.failure_on(case)?
                {
                    return Ok(Trial::Failed(failure));
                }
                let own = traced.map(|trace| trace.hits).unwrap_or_default();
                Ok(Trial::Passed(Behaviour {
                    answer: case.expected.unwrap_or_default(),
                    hits: [own, hits],
                }))
            },
        )
    }

    fn hack(
        &self,
        seeds: &[Arc<Case>],
        mutator: &dyn Mutator,
        notes: &mut Vec<String>,
    ) -> Result<Option<Failure>> {
        let inputs = seeds.iter().map(|case| case.input.as_str());
        let largest = inputs
            .clone()
            .max_by_key(|input| input.len())
            .unwrap_or_default();
        let mut attacks = 0;
        for attack in mutator.attacks(largest) {
            let attack = attack?;
            attacks += 1;
            if let Some(failure) = self.failure_on(Case::new(attack.name, attack.input, None))? {
                notes.push(format!("--hack built this input against {}. Most online judges have no such test, unless other contestants may add their own.", attack.target));
                return Ok(Some(failure));
            }
        }
        let mut summary = format!("--hack tried {}", counted(attacks, "known attack"));
        let inputs: Vec<&str> = inputs
            .filter(|input| input.len() <= LONGEST_CLIMBED)
            .collect();
        let smallest = inputs.iter().min_by_key(|input| input.len());
        if let Some(tracer) = smallest
            .map(|first| self.tracer(Steps::Unlimited, first))
            .transpose()?
            .flatten()
        {
            let allowance = Allowance {
                tries: CLIMBING_TRIES,
                deadline: Instant::now() + LONGEST_CLIMB,
            };
            let unanswered =
                |input: &str| Case::new("the slowest input found", input.to_owned(), None);
            let (seed, cores) = (self.judge.cases.seed, &self.judge.bench.cores);
            let slowest = search::slowest(&inputs, mutator, seed, allowance, cores, |input| {
                Ok(match tracer.trace(input)? {
                    Some(trace) => Trial::Passed(trace.hits.iter().sum()),
                    None => self
                        .failure_on(unanswered(input))?
                        .map_or(Trial::Skipped, Trial::Failed),
                })
            })?;
            match slowest {
                Slowest::Failed(failure) => return Ok(Some(failure)),
                Slowest::Found(input, steps) => {
                    let case = unanswered(&input);
                    let attempt = self.fresh(&case, || true)?;
                    if !attempt.passed() {
                        return Ok(Some((case, attempt)));
                    }
                    summary += &format!(
                        ", and climbed to an input that takes {} in {}",
                        counted(steps, "step"),
                        show_duration(attempt.run.time)
                    );
                }
                Slowest::NothingCounted => {}
            }
        }
        notes.push(summary + ".");
        Ok(None)
    }

    /// None for an interactive problem, whose candidate cannot run alone.
    fn tracer(&self, steps: Steps, first: &str) -> Result<Option<Tracer>> {
        let (problem, bench) = (self.judge.problem, &self.judge.bench);
        if problem.interactor.is_some() || self.is_variant || bench.options.sanitize {
            return Ok(None);
        }
        Tracer::build(
            &self.program.path,
            &bench.options,
            bench,
            &problem.streams,
            steps,
            first,
        )
    }

    fn failure_on(&self, case: Case) -> Result<Option<Failure>> {
        let attempt = unless_it_balks(self.fresh(&case, || true))?;
        attempt
            .iter()
            .for_each(|attempt| self.count_towards_peaks(&attempt.run));
        Ok(attempt
            .filter(|attempt| !attempt.passed())
            .map(|attempt| (case, attempt)))
    }
}

/// One of the problem's programs that fails on an input of the search's only rules that input out.
fn unless_it_balks<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        other => Ok(other.ok()),
    }
}
