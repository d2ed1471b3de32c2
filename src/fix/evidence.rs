//! The cases on which edits are tried, and what the unedited program does on each.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::runs::{CaseSizes, Mutant, Runs};
use crate::base::budget::fix::{
    EVIDENCE_TIME, FEWEST_CASES, SPARE_SHARE, STEP_FACTOR, STOPPED_RUNS,
};
use crate::base::error::Result;
use crate::base::meter::{Allowance, Deadline};
use crate::explain::suspects::Spectrum;
use crate::fix::edits::Clues;
use crate::language::coverage::{self, CounterKind, Counts, Instrumented};
use crate::language::symptoms;
use crate::model::{Case, Verdict};

/// Of the failing cases, those that every edit has to mend before a whole run.
const MOST_FAILING: usize = 12;

const LONGEST_INPUT: usize = 8 * 1024;
/// Beyond so many times the smallest failure's work, and this time, a case is too costly to try
/// every edit on.
const COST_FACTOR: u32 = 4;
const SPARE_TIME: Duration = Duration::from_millis(30);
const MOST_CLUES: usize = 8;
/// Few endless loops print more than this.
const FLOOD_BYTES_PER_STEP: u64 = 32;

/// One run of the unedited program.
#[derive(Clone)]
pub struct Witness {
    pub case: Arc<Case>,
    pub verdict: Verdict,
    /// The words that it printed, but no more than it takes to tell that they are too many.
    pub words: Vec<String>,
    pub counts: Option<Counts>,
    pub time: Duration,
    recursed_too_deep: bool,
}

impl Witness {
    /// None unless it ran to its end.
    pub fn steps(&self) -> Option<u64> {
        self.counts
            .as_ref()
            .filter(|counts| !counts.cut_off)
            .map(Counts::steps)
    }

    pub fn answer_words(&self) -> impl Iterator<Item = &str> {
        self.case
            .expected
            .iter()
            .flat_map(|answer| answer.split_whitespace())
    }
}

pub struct Witnesses<'a> {
    /// The smallest is first. Never empty.
    pub failing: Vec<Witness>,
    pub passing: Vec<Witness>,
    /// Too long or too costly to try every edit on, so they only come first in a whole run.
    long_cases: Vec<Arc<Case>>,
    /// None where the counters do not build, or change what the program does.
    pub instrumented: Option<Instrumented>,
    program: Mutant<'a>,
    most_steps: u64,
    few_steps: u64,
}

impl<'a> Witnesses<'a> {
    /// Runs `text` on the `known` cases, and on `more` until the `deadline`. None if it does not
    /// build, or passes all that are known.
    pub fn gather(
        runs: &Runs<'a>,
        text: &str,
        known: &[Arc<Case>],
        more: impl Fn(usize, CaseSizes) -> Result<Option<Arc<Case>>> + Sync,
        deadline: Deadline,
    ) -> Result<Option<Self>> {
        let most_steps = runs.syntax.most_steps();
        let instrumented = coverage::instrument(text, runs.syntax, Some(most_steps));
        for instrumented in instrumented.into_iter().map(Some).chain([None]) {
            let Ok(program) = runs.build(
                instrumented
                    .as_ref()
                    .map_or(text, |instrumented| &instrumented.text),
                &runs.job.problem.limits,
            )?
            else {
                continue;
            };
            let mut evidence = Self {
                failing: Vec::new(),
                passing: Vec::new(),
                long_cases: Vec::new(),
                instrumented,
                program,
                most_steps,
                few_steps: runs.syntax.few_steps(),
            };
            for case in known {
                evidence.add(Arc::clone(case))?;
            }
            if !evidence.failing.is_empty() {
                evidence.widen(runs, &more, deadline)?;
                return Ok(Some(evidence));
            }
        }
        Ok(None)
    }

    /// What another text does on the same cases, and on one that it is known to fail.
    pub fn again(
        &self,
        runs: &Runs<'a>,
        text: &str,
        failed: Option<&Arc<Case>>,
    ) -> Result<Option<Self>> {
        let known = self.to_mend().iter().map(|witness| &witness.case);
        let known: Vec<_> = known.chain(failed).cloned().collect();
        let passing: Vec<_> = self.passing.iter().map(|witness| &witness.case).collect();
        let more = |place: usize, _| Ok(passing.get(place).copied().cloned());
        Self::gather(runs, text, &known, more, runs.deadline.share(0.2))
    }

    fn widen(
        &mut self,
        runs: &Runs<'_>,
        more: &(impl Fn(usize, CaseSizes) -> Result<Option<Arc<Case>>> + Sync),
        deadline: Deadline,
    ) -> Result<()> {
        const ROUND: usize = 16;
        let generating = runs.until(deadline);
        let mut seen: HashSet<_> = self
            .witnesses()
            .map(|witness| blake3::hash(witness.case.input.as_bytes()))
            .collect();
        let (sizes, longest) = (self.sizes(), self.longest_input());
        let mut stopped = 0;
        for first in (0..).step_by(ROUND) {
            let places: Vec<usize> = (first..first + ROUND).collect();
            let mut cases: Vec<_> = generating
                .each(&places, |&place| more(place, sizes))?
                .into_iter()
                .flatten()
                .flatten()
                .collect();
            if cases.is_empty() {
                break;
            }
            cases.retain(|case| {
                case.input.len() <= longest
                    && case.expected.is_some()
                    && seen.insert(blake3::hash(case.input.as_bytes()))
            });
            // Cases that were made in time are still run, unless their runs are what takes the time.
            let running = runs.until(Allowance::Work(EVIDENCE_TIME / 2).start());
            let witnesses = running.each(&cases, |case| self.witness(Arc::clone(case)))?;
            for witness in witnesses.into_iter().flatten() {
                let was_stopped = matches!(
                    witness.verdict,
                    Verdict::TimeLimit | Verdict::OutputLimit | Verdict::MemoryLimit
                );
                stopped += usize::from(was_stopped && witness.time > Duration::from_millis(100));
                // The counters slow it down, so only a program that is too slow anyway fails by that.
                if self.failing[0].verdict == Verdict::TimeLimit
                    || witness.verdict != Verdict::TimeLimit && !self.is_costly(&witness)
                {
                    self.keep(witness);
                }
            }
            if stopped >= STOPPED_RUNS || generating.is_over() {
                break;
            }
        }
        self.failing[1..].sort_by_key(|witness| witness.case.input.len());
        Ok(())
    }

    /// A run that is killed at the output limit reports no counts. These are taken from a build whose
    /// budget of steps ends the run sooner.
    pub fn count_floods(&mut self, runs: &Runs<'_>, text: &str) -> Result<()> {
        let limits = &runs.job.problem.limits;
        let is_flood = |witness: &Witness| witness.verdict == Verdict::OutputLimit;
        let budget = (self.instrumented.is_some() && is_flood(&self.failing[0]))
            .then_some(limits.output.0 / FLOOD_BYTES_PER_STEP);
        let Some(brief) = budget.and_then(|it| coverage::instrument(text, runs.syntax, Some(it)))
        else {
            return Ok(());
        };
        if let Ok(program) = runs.build(&brief.text, limits)? {
            let floods = self.failing.iter_mut().filter(|it| is_flood(it));
            for witness in floods.take(MOST_FAILING) {
                let run = program.run(&witness.case, None)?.run;
                // A run that ended before the flood began may not have reached the fault.
                let has_begun = run.stdout.len() > witness.case.answer().len();
                witness.counts = brief.counts(&run.stderr).filter(|_| has_begun);
            }
        }
        Ok(())
    }

    /// Only long inputs tell a slow program from a quick one. Otherwise they cost much and tell little.
    fn sizes(&self) -> CaseSizes {
        match self.failing.first() {
            Some(smallest) if smallest.verdict != Verdict::TimeLimit => CaseSizes::Modest,
            _ => CaseSizes::Any,
        }
    }

    fn longest_input(&self) -> usize {
        match self.sizes() {
            CaseSizes::Modest => LONGEST_INPUT.max(2 * self.failing[0].case.input.len()),
            CaseSizes::Any => usize::MAX,
        }
    }

    fn is_costly(&self, witness: &Witness) -> bool {
        let smallest = (self.failing.first()).filter(|first| first.verdict != Verdict::TimeLimit);
        smallest.is_some_and(|smallest| {
            let steps = |witness: &Witness| witness.counts.as_ref().map_or(0, Counts::steps);
            witness.time > smallest.time * COST_FACTOR + SPARE_TIME
                || steps(witness) > steps(smallest) * u64::from(COST_FACTOR) + self.most_steps / 200
        })
    }

    /// Puts a case first among those that pass, or second among those that fail.
    pub fn add(&mut self, case: Arc<Case>) -> Result<Verdict> {
        self.passing
            .retain(|witness| witness.case.input != case.input);
        if let Some(place) = self
            .failing
            .iter()
            .position(|witness| witness.case.input == case.input)
        {
            let verdict = self.failing[place].verdict;
            self.failing[place.min(1)..=place].rotate_right(1);
            return Ok(verdict);
        }
        let witness = self.witness(case)?;
        let verdict = witness.verdict;
        if witness.case.input.len() > self.longest_input() || self.is_costly(&witness) {
            self.long_cases
                .retain(|long| long.input != witness.case.input);
            self.long_cases.insert(0, witness.case);
        } else if verdict != Verdict::Accepted {
            self.failing.insert(self.failing.len().min(1), witness);
        } else {
            self.passing.insert(0, witness);
        }
        Ok(verdict)
    }

    /// What a whole run tries first.
    pub fn telling_cases(&self) -> Vec<Arc<Case>> {
        let failing = self.to_mend().iter().map(|witness| &witness.case);
        failing.chain(&self.long_cases).cloned().collect()
    }

    fn keep(&mut self, witness: Witness) {
        match witness.verdict {
            Verdict::Accepted => self.passing.push(witness),
            _ => self.failing.push(witness),
        }
    }

    fn witness(&self, case: Arc<Case>) -> Result<Witness> {
        let attempt = self.program.run(&case, None)?;
        let counts = self
            .instrumented
            .as_ref()
            .and_then(|instrumented| instrumented.counts(&attempt.run.stderr));
        let most_words = 2 * case.expected.as_ref().map_or(0, String::len) + 16;
        Ok(Witness {
            verdict: if counts.as_ref().is_some_and(|counts| counts.cut_off) {
                Verdict::TimeLimit
            } else {
                attempt.verdict
            },
            words: String::from_utf8_lossy(&attempt.run.stdout)
                .split_whitespace()
                .take(most_words)
                .map(str::to_owned)
                .collect(),
            time: attempt.run.time,
            recursed_too_deep: symptoms::recursed_too_deep(&attempt.run.stderr),
            counts,
            case,
        })
    }

    pub fn witnesses(&self) -> impl Iterator<Item = &Witness> {
        self.failing.iter().chain(&self.passing)
    }

    /// Whether a program that always prints the same would pass them all, though they are many.
    pub fn has_one_answer(&self) -> bool {
        let own = &self.failing[0];
        own.case.expected.is_some()
            && self.witnesses().count() >= FEWEST_CASES
            && self
                .witnesses()
                .all(|it| it.answer_words().eq(own.answer_words()))
    }

    pub fn to_mend(&self) -> &[Witness] {
        &self.failing[..self.failing.len().min(MOST_FAILING)]
    }

    /// The steps after which an edit is taken to run for ever on this witness.
    pub fn budget(&self, witness: &Witness) -> u64 {
        let length = witness.case.input.len();
        let own = match witness.steps() {
            Some(steps) if witness.verdict == Verdict::Accepted => steps,
            // The original may have given up early, or never.
            own => {
                let alike = self
                    .passing
                    .iter()
                    .filter(|other| other.case.input.len() <= 2 * length);
                let most = alike
                    .filter_map(Witness::steps)
                    .max()
                    .unwrap_or(self.most_steps / 100);
                let by_length = match witness.verdict {
                    Verdict::TimeLimit | Verdict::RuntimeError => 20 * length as u64,
                    _ => 0,
                };
                own.unwrap_or(0)
                    .max(most.min(self.most_steps / 100))
                    .max(by_length)
            }
        };
        // A right program may do far more than the original. Few edits get beyond the smallest failure.
        let is_smallest = Arc::ptr_eq(&witness.case, &self.failing[0].case);
        own.saturating_mul(STEP_FACTOR) + self.few_steps / if is_smallest { SPARE_SHARE } else { 1 }
    }

    /// Whether a witness runs the code at an offset, for all that is known.
    pub fn runs(&self, witness: &Witness, offset: usize) -> bool {
        let counter = self
            .instrumented
            .as_ref()
            .and_then(|instrumented| instrumented.counter_at(offset));
        let counts = witness.counts.as_ref();
        counter
            .zip(counts)
            .is_none_or(|(counter, counts)| counts.hits[counter] > 0)
    }

    /// The lines that the smallest failure, if it is a flood, runs more often than any pass does.
    /// A function that is called too often is left out, since its caller is at fault.
    pub fn flooding_lines(&self) -> BTreeSet<u32> {
        let is_flood = self.failing[0].verdict == Verdict::OutputLimit;
        let Some(spectrum) = self.spectrum().filter(|_| is_flood) else {
            return BTreeSet::new();
        };
        let counters = spectrum.instrumented.counters.iter().enumerate();
        let spinning = counters.filter(|&(counter, _)| {
            let most = spectrum.passing.iter().map(|hits| hits[counter]).max();
            spectrum.failing[0][counter] > most.unwrap_or(1)
        });
        let (called, loops): (Vec<_>, Vec<_>) = spinning
            .map(|(_, it)| it)
            .partition(|it| it.kind == CounterKind::Function);
        let lines = loops.iter().flat_map(|it| it.line..=*it.lines.end());
        let is_called = |line: &u32| called.iter().any(|it| it.lines.contains(line));
        lines.filter(|line| !is_called(line)).collect()
    }

    /// None unless the smallest failure has counts.
    pub fn spectrum(&self) -> Option<Spectrum<'_>> {
        let [failing, passing] = [&self.failing, &self.passing].map(|all| {
            all.iter()
                .filter_map(|it| Some(&*it.counts.as_ref()?.hits))
                .collect()
        });
        self.failing[0].counts.as_ref()?;
        Some(Spectrum {
            instrumented: self.instrumented.as_ref()?,
            failing,
            passing,
            neighbour: None,
        })
    }

    pub fn clues(&self) -> Clues {
        let smallest = &self.failing[0];
        let numbers = || {
            (smallest
                .answer_words()
                .chain(smallest.case.input.split_whitespace()))
            .filter_map(|word| word.parse::<i64>().ok())
        };
        let inputs = (self.to_mend().iter())
            .flat_map(|witness| witness.case.input.split_whitespace().take(MOST_CLUES))
            .filter(|word| word.parse::<f64>().is_err());
        // A string of the input may be read letter by letter.
        let letters = inputs
            .clone()
            .flat_map(|word| word.split_inclusive(|_| true));
        let answers =
            (self.witnesses()).flat_map(|witness| witness.answer_words().take(MOST_CLUES));
        Clues {
            answer_words: short_words(answers),
            input_words: &short_words(inputs) | &short_words(letters),
            answer: smallest
                .answer_words()
                .take(MOST_CLUES)
                .map(str::to_owned)
                .collect(),
            numbers: numbers().take(MOST_CLUES).collect(),
            bounds: self
                .witnesses()
                .flat_map(|it| &it.case.bounds)
                .map(|bound| bound.largest)
                .collect(),
            factors: Vec::new(),
            crashed: smallest.verdict == Verdict::RuntimeError,
            recursed_too_deep: smallest.recursed_too_deep,
        }
    }
}

/// The first few different ones that are no counts.
fn short_words<'t>(words: impl Iterator<Item = &'t str>) -> BTreeSet<String> {
    let mut kept = BTreeSet::new();
    for word in words.filter(|word| word.len() <= 40 && word.parse::<u64>().is_err()) {
        if kept.len() < MOST_CLUES {
            kept.insert(word.to_owned());
        }
    }
    kept
}
