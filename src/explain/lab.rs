//! New inputs for a program that has failed, and what it does on them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::RngExt;

use crate::base::budget::study::{BYTES, TIME, TIME_IF_LONG};
use crate::base::error::Result;
use crate::base::meter::{Allowance, Deadline};
use crate::base::random::{self, Random};
use crate::engine::{Attempt, Runner, Variation, unless_it_balks};
use crate::input::schedule::Patience;
use crate::language::program::{Manner, Process};
use crate::model::Case;
use crate::problem::limits::LONG_INPUT;

/// Far beyond the cases of a run.
const FIRST_INDEX: u64 = 1 << 30;
/// Inputs may be this long, however short the failing one is.
const SHORT_INPUT: usize = 400;
/// The level of sizes that new inputs go up to at least.
const SMALL_SIZES: u32 = 6;

#[derive(Clone)]
pub struct Specimen {
    pub case: Arc<Case>,
    pub fails: bool,
}

pub struct Lab<'a> {
    pub runner: Runner<'a>,
    /// The smallest failure is the first.
    pub specimens: Vec<Specimen>,
    /// None for an input that the reference could not answer.
    places: HashMap<blake3::Hash, Option<usize>>,
    /// Inputs are cut down to one test case.
    pub is_per_case: bool,
    level: u32,
    /// The length and the number that an input may not pass, if the reference is to answer it.
    reach: (usize, u64),
    /// Of the inputs that may still be drafted.
    bytes_left: AtomicUsize,
    drafts: u64,
    deadline: Deadline,
}

impl<'a> Lab<'a> {
    pub fn new(runner: Runner<'a>, failing: &Arc<Case>) -> Self {
        Self {
            level: runner.job.problem.structure.level_of(&failing.input),
            runner,
            specimens: vec![Specimen {
                case: Arc::clone(failing),
                fails: true,
            }],
            places: HashMap::from([(blake3::hash(failing.input.as_bytes()), Some(0))]),
            is_per_case: false,
            reach: (SHORT_INPUT.max(8 * failing.input.len()), u64::MAX),
            bytes_left: BYTES.into(),
            drafts: 0,
            deadline: Allowance::Work(if failing.input.len() > LONG_INPUT {
                TIME_IF_LONG
            } else {
                TIME
            })
            .start(),
        }
    }

    pub fn smallest(&self) -> &Arc<Case> {
        &self.specimens[0].case
    }

    pub fn is_spent(&self) -> bool {
        self.bytes_left.load(Relaxed) == 0 || self.deadline.has_passed()
    }

    /// For a step that gets this share of the time that is left.
    pub fn share(&self, share: f64) -> Deadline {
        self.deadline.share(share)
    }

    /// For so many new drafts.
    pub fn next_numbers(&mut self, count: usize) -> Range<u64> {
        self.drafts += count as u64;
        self.drafts - count as u64..self.drafts
    }

    pub fn is_new(&self, input: &str) -> bool {
        !self.places.contains_key(&blake3::hash(input.as_bytes()))
    }

    pub fn random(&self, number: u64) -> Random {
        random::stream("study", self.runner.job.plan.cases.seed, number)
    }

    /// A valid input that owes nothing to the failure, but for its scale.
    pub fn draw(&self, number: u64) -> Result<Option<String>> {
        let (problem, random) = (self.runner.job.problem, &mut self.random(number));
        let lowest = if random.random::<u64>() % 4 == 0 {
            0
        } else {
            self.level.saturating_sub(2)
        };
        let drawn = match (&problem.structure.0, &problem.generator) {
            (Some(_), _) => problem
                .structure
                .draw(random, lowest..=SMALL_SIZES.max(self.level + 1)),
            (None, Some(generator)) => {
                let case =
                    generator.generate(self.runner.job.plan.cases.seed, FIRST_INDEX + number);
                return Ok(unless_it_balks(case)?.and_then(|case| self.fitted(case.input)));
            }
            (None, None) => None,
        };
        Ok(drawn
            .map_or(Ok(None), |input| self.validated(&input))?
            .and_then(|input| self.fitted(input)))
    }

    /// A valid input that differs a little from `parent`, if the problem can tell what is valid.
    pub fn mutant(&self, number: u64, parent: &str, donor: &str) -> Result<Option<String>> {
        let (job, index) = (self.runner.job, FIRST_INDEX + number);
        let mutant = job
            .problem
            .mutator
            .as_ref()
            .map(|it| it.mutate(job.plan.cases.seed, index, parent, donor));
        Ok(mutant
            .transpose()?
            .flatten()
            .and_then(|input| self.fitted(input)))
    }

    /// A new and valid translation of `parent`.
    pub fn translated(&self, number: u64, parent: &str) -> Result<Option<String>> {
        let moved = self
            .runner
            .job
            .problem
            .structure
            .translated(&mut self.random(number), parent);
        let valid = moved.map_or(Ok(None), |it| self.validated(&it))?;
        Ok(valid
            .filter(|it| self.is_new(it))
            .and_then(|it| self.fitted(it)))
    }

    /// A valid input in which a value that was one of the `operands` may be the other.
    pub fn steered(
        &self,
        number: u64,
        parent: &str,
        operands: (i64, i64),
    ) -> Result<Option<String>> {
        let job = self.runner.job;
        let steered = (job.problem.mutator.as_ref())
            .map(|it| it.steer(job.plan.cases.seed, number, parent, operands));
        Ok(steered
            .transpose()?
            .flatten()
            .and_then(|input| self.fitted(input)))
    }

    /// What the program prints, if it ends well.
    pub fn output_on(&self, case: &Case) -> Result<Option<String>> {
        let attempt = self.attempt(case)?.filter(|it| it.run.succeeded());
        Ok(attempt.map(|it| String::from_utf8_lossy(&it.run.stdout).into_owned()))
    }

    fn attempt(&self, case: &Case) -> Result<Option<Attempt>> {
        unless_it_balks(self.runner.run(
            case,
            Manner::experiment(Process::Warm),
            Variation::terse(),
        ))
    }

    pub fn validated(&self, input: &str) -> Result<Option<String>> {
        unless_it_balks(self.runner.job.problem.validator.read_input(input))
    }

    fn fitted(&self, input: String) -> Option<String> {
        let charge = |left: usize| Some(left.saturating_sub(input.len()));
        let _ = self.bytes_left.fetch_update(Relaxed, Relaxed, charge);
        let cases = self
            .is_per_case
            .then(|| self.runner.job.problem.structure.test_cases(&input));
        let input = cases.map_or(Some(input), |cases| cases?.pop())?;
        (input.len() <= self.reach.0
            && (self.reach.1 == u64::MAX || largest_number(&input) <= self.reach.1))
            .then_some(input)
    }

    /// The case as the failure's own was judged: with an answer if that had one.
    pub fn case(&self, input: &str) -> Result<Option<Case>> {
        let case = Case {
            group: self.smallest().group.clone(),
            ..Case::new("a nearby input", input.to_owned(), None)
        };
        if self.smallest().expected.is_none() {
            return Ok(Some(case));
        }
        let answered = unless_it_balks(self.runner.with_answer(case, Patience::Brief))?;
        Ok(answered.filter(|case| case.expected.is_some()))
    }

    /// Runs the inputs that are new, and returns the specimen of each that has one by now.
    pub fn run(&mut self, inputs: &[String]) -> Result<Vec<Option<Specimen>>> {
        let mut due: Vec<&String> = inputs.iter().filter(|input| self.is_new(input)).collect();
        // A reference that gives out on one input would do so on the larger ones too.
        due.sort_by_cached_key(|input| {
            (largest_number(input).checked_ilog10(), input.len(), *input)
        });
        due.dedup();

        let judge = |input: &&String| {
            let Some(case) = self.case(input)? else {
                return Ok(None);
            };
            let attempt = self.attempt(&case)?;
            Ok(attempt.map(|attempt| Specimen {
                case: Arc::new(case),
                fails: !attempt.passed(),
            }))
        };
        let in_time = due.iter().take_while(|_| !self.deadline.has_passed());
        let stops = |specimen: &Option<Specimen>| specimen.is_none() && !self.runner.has_oracle();
        for (input, specimen) in due.iter().zip(
            self.runner
                .job
                .bench
                .cores
                .map_until(in_time, judge, stops)?,
        ) {
            self.places.insert(
                blake3::hash(input.as_bytes()),
                specimen.as_ref().map(|_| self.specimens.len()),
            );
            if specimen.is_none() && !self.runner.has_oracle() {
                let own = &self.smallest().input;
                self.reach = (
                    own.len().max(input.len() * 2 / 3),
                    largest_number(own).max(largest_number(input) / 100),
                );
            }
            self.specimens.extend(specimen);
        }
        let place = |input: &String| *self.places.get(&blake3::hash(input.as_bytes()))?;
        Ok(inputs
            .iter()
            .map(|input| place(input).map(|place| self.specimens[place].clone()))
            .collect())
    }
}

fn largest_number(input: &str) -> u64 {
    let numbers = input
        .split_ascii_whitespace()
        .take(1000)
        .filter_map(|token| token.parse::<i64>().ok());
    numbers.map(i64::unsigned_abs).max().unwrap_or(0)
}
