//! What follows once every case has passed: the guided search, and under `--hack` the hunt for a
//! slow input. Builds with coverage only guide; a failure is one of the ordinary build.

use std::sync::Arc;

use parking_lot::Mutex;

use super::attempt::Attempt;
use super::checks::Builds;
use super::plan::Job;
use super::record::Record;
use super::runner::{Runner, Variation, unless_it_balks};
use super::search::{
    self, Behaviour, Contest, GuidedSearch, SearchBudget, Searched, Slowest, Trial,
};
use crate::base::budget::search::{CASES_IF_NONE, CLIMB_TIME, CLIMB_TRIES, FEWEST_CASES, SEEDS};
use crate::base::error::Result;
use crate::base::meter::{Allowance, Deadline};
use crate::input::schedule::Patience;
use crate::language::Checking;
use crate::language::program::{Coverage, CoveredProgram, Manner, Process, Steps};
use crate::model::note::RunNote;
use crate::model::{Case, Event};
use crate::problem::Mutator;

/// The climb needs many quick runs, so it starts from inputs no longer than this.
const LONGEST_CLIMBED: usize = 16 * 1024;

/// The name of a case that the search has made.
pub const SEARCHED: &str = "a searched input";

type Rejection = (Case, Attempt);

#[derive(Default)]
pub struct Explored {
    pub rejection: Option<Rejection>,
    /// New inputs that were tried.
    pub tried: u64,
    /// Those that did something new, the latest first.
    pub novel: Vec<Arc<Case>>,
    pub note: Option<RunNote>,
}

pub struct Explorer<'e, 'a> {
    pub runner: &'e Runner<'a>,
    pub builds: &'e Builds<'a>,
    pub record: &'e Mutex<Record>,
    /// The inputs that an earlier search kept are among the saved ones.
    pub is_resumed: bool,
}

/// Of a run's shards, the first does all the searching.
pub fn will_search(Job { problem, plan, .. }: Job<'_>) -> bool {
    let is_long = |count| count >= FEWEST_CASES || problem.generator.is_none();
    plan.search
        && plan.cases.quota.count.is_none_or(is_long)
        && plan.cases.is_first_share()
        && problem.mutator.is_some()
        && problem.judges_new_inputs()
}

impl Explorer<'_, '_> {
    pub fn first_to_fail(&self, cases: &[Arc<Case>]) -> Result<Option<Rejection>> {
        let rejection = |case: &Arc<Case>| {
            let warm = self.runner.run(
                case,
                Manner::experiment(Process::Warm),
                Variation::default(),
            );
            match unless_it_balks(warm)? {
                Some(attempt) if !attempt.passed() => self.rejection_by_reference(&case.input),
                _ => Ok(None),
            }
        };
        Ok(self
            .runner
            .job
            .bench
            .cores
            .map_until(cases, rejection, Option::is_some)?
            .pop()
            .flatten())
    }

    /// A fault that was only half mended shows next to a `saved` failure, so those are mutated too.
    /// `deadline` is asked for once the builds with coverage are done.
    pub fn explore(
        &self,
        saved: &[Arc<Case>],
        deadline: impl FnOnce() -> Deadline,
    ) -> Result<Explored> {
        let (job, mut explored) = (self.runner.job, Explored::default());
        let hacks = job.plan.hack && job.plan.cases.is_first_share();
        let mutator = job.problem.mutator.as_deref();
        let Some(mutator) = mutator.filter(|_| hacks || will_search(job)) else {
            explored.note = hacks.then_some(RunNote::HackHadNoEffect);
            return Ok(explored);
        };
        (job.observe)(Event::Searching);
        let seeds = [&job.plan.cases.first(SEEDS)?, saved].concat();
        if will_search(job) {
            let searched = self.search(&seeds, mutator, deadline)?;
            (explored.rejection, explored.tried, explored.novel) =
                (searched.failure, searched.tried, searched.novel);
        }
        if hacks && explored.rejection.is_none() {
            (explored.rejection, explored.note) = self.hack(&seeds, mutator)?;
        }
        Ok(explored)
    }

    fn search(
        &self,
        seeds: &[Arc<Case>],
        mutator: &dyn Mutator,
        deadline: impl FnOnce() -> Deadline,
    ) -> Result<Searched<Rejection>> {
        let Job {
            problem,
            plan,
            bench,
            ..
        } = self.runner.job;
        let mut seeds: Vec<_> = seeds
            .iter()
            .filter(|case| case.expected.is_some())
            .collect();
        seeds.sort_by_key(|case| case.input.len());
        let Some(smallest) = seeds.first().map(|case| case.input.as_str()) else {
            return Ok(Searched {
                failure: None,
                tried: 0,
                novel: Vec::new(),
            });
        };
        seeds.retain(|case| !problem.was_slow_to_answer(&case.input));
        // The reference makes its own build with coverage on its first input.
        let covered = bench.cores.beside(
            || drop(self.cover_reference(smallest)),
            || self.builds.covered(),
        )?;
        let works = covered
            .map(|covered| covered.coverage(smallest))
            .transpose()?
            .flatten()
            .is_some();
        let covered = covered.filter(|_| works);
        let tries = match plan.cases.quota.count {
            Some(0) => CASES_IF_NONE,
            count => count.unwrap_or(u64::MAX),
        };
        let budget = SearchBudget::for_cases(tries, problem.scale.search_factor, deadline());
        // The time that sanitized runs would take goes to the search.
        let budget = match self.builds.checking {
            Checking::Everything => budget,
            Checking::Overflow | Checking::Nothing => budget.doubled(),
        };
        let budget = if self.is_resumed {
            budget.resumed()
        } else {
            budget
        };
        let search = GuidedSearch {
            contest: &Watched {
                explorer: self,
                covered,
            },
            mutator,
            seed: plan.cases.seed,
            budget,
            cores: &bench.cores,
        };
        search.run(&seeds)
    }

    fn cover_reference(&self, input: &str) -> Result<Option<Coverage>> {
        match &self.runner.job.problem.reference {
            Some(reference) => unless_it_balks(reference.coverage(input)).map(Option::flatten),
            None => Ok(Some(Coverage::default())),
        }
    }

    fn hack(
        &self,
        seeds: &[Arc<Case>],
        mutator: &dyn Mutator,
    ) -> Result<(Option<Rejection>, Option<RunNote>)> {
        let Job { plan, bench, .. } = self.runner.job;
        let inputs = seeds.iter().map(|case| case.input.as_str());
        let largest = inputs.clone().max_by_key(|input| input.len());
        let mut attacks = 0;
        for attack in mutator.attacks(largest.unwrap_or_default()) {
            let attack = attack?;
            attacks += 1;
            if let Some(found) = self.rejection_on(Case::new(attack.name, attack.input, None))? {
                let target = attack.target.to_string();
                return Ok((Some(found), Some(RunNote::Attacked { target })));
            }
        }
        let unharmed = |slowest| Ok((None, Some(RunNote::Hacked { attacks, slowest })));
        let inputs: Vec<&str> = inputs.filter(|it| it.len() <= LONGEST_CLIMBED).collect();
        let smallest = inputs.iter().min_by_key(|input| input.len());
        let covered = self.runner.covered(Steps::Unlimited)?.zip(smallest);
        let Some(covered) = covered.map_or(Ok(None), |(covered, input)| covered.tried_on(input))?
        else {
            return unharmed(None);
        };
        let budget = SearchBudget::of(CLIMB_TRIES, Allowance::Work(CLIMB_TIME).start());
        let unanswered = |input: &str| Case::new("the slowest input found", input.to_owned(), None);
        let trial = |input: &str| {
            Ok(match covered.coverage(input)? {
                Some(trace) => Trial::Passed(trace.hits.iter().sum()),
                None => {
                    (self.rejection_on(unanswered(input))?).map_or(Trial::Skipped, Trial::Failed)
                }
            })
        };
        match search::slowest(
            &inputs,
            mutator,
            plan.cases.seed,
            &budget,
            &bench.cores,
            trial,
        )? {
            Slowest::Failed(found) => Ok((Some(found), None)),
            Slowest::Found(input, steps) => {
                let case = unanswered(&input);
                let attempt = self
                    .runner
                    .run(&case, Manner::decisive(), Variation::default())?;
                match attempt.passed() {
                    true => unharmed(Some((steps, attempt.run.time))),
                    false => Ok((Some((case, attempt)), None)),
                }
            }
            Slowest::NothingCounted => unharmed(None),
        }
    }

    /// For an input on which the solution differs from the reference's build with coverage.
    fn rejection_by_reference(&self, input: &str) -> Result<Option<Rejection>> {
        let answered =
            self.runner
                .job
                .problem
                .case_within(SEARCHED, input.to_owned(), Patience::Brief);
        unless_it_balks(answered)?.map_or(Ok(None), |case| self.rejection_on(case))
    }

    fn rejection_on(&self, case: Case) -> Result<Option<Rejection>> {
        let attempt = self
            .runner
            .run(&case, Manner::decisive(), Variation::default());
        let attempt = unless_it_balks(attempt)?.inspect(|it| self.record.lock().measure(it));
        Ok(attempt.filter(|it| !it.passed()).map(|it| (case, it)))
    }
}

/// The solution and the reference, each with coverage where it has such a build.
struct Watched<'w, 'a> {
    explorer: &'w Explorer<'w, 'a>,
    covered: Option<&'w CoveredProgram>,
}

impl Contest for Watched<'_, '_> {
    type Failure = Rejection;

    fn run_candidate(&self, input: &str) -> Result<Option<Coverage>> {
        self.covered.map_or(Ok(None), |it| it.coverage(input))
    }

    fn compare(
        &self,
        input: &str,
        candidate: Option<Coverage>,
    ) -> Result<Trial<Behaviour, Rejection>> {
        let (explorer, runner) = (self.explorer, self.explorer.runner);
        let Some(mut reference) = explorer.cover_reference(input)? else {
            return Ok(Trial::Skipped);
        };
        let case = Case::new(
            SEARCHED,
            input.to_owned(),
            Some(std::mem::take(&mut reference.output)),
        );
        let looks_right = unless_it_balks(match &candidate {
            Some(Coverage { output, .. }) => {
                let ruling = runner.job.problem.evaluator.check(&case, output.as_bytes());
                ruling.map(|ruling| ruling.is_right)
            }
            None => {
                let attempt = runner.run(
                    &case,
                    Manner::experiment(Process::Warm),
                    Variation::default(),
                );
                attempt.map(|attempt| attempt.passed())
            }
        })?;
        if looks_right == Some(false)
            && let Some(rejection) = explorer.rejection_by_reference(input)?
        {
            return Ok(Trial::Failed(rejection));
        }
        Ok(Trial::Passed(Behaviour {
            case: Arc::new(case),
            runs: [candidate.unwrap_or_default(), reference],
        }))
    }
}
