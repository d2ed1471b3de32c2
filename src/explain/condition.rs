//! Finds the condition under which a program fails, and tests it on new inputs.

use std::collections::HashSet;

use rand::RngExt;

use super::gauge::{Gauge, rounds};
use super::lab::{Lab, Specimen};
use super::predicates::Labelled;
use super::separation::Separator;
use crate::base::budget::study::{
    CONDITIONS, CONDITIONS_ON_ROUNDS, DRAFTS, FEWEST_IF_SPENT, FEWEST_TEST_INPUTS, FIRST_INPUTS,
    NECESSARY_CONDITIONS, SAMPLING_SHARE, STEERINGS, TEST_BYTES, TEST_INPUTS,
};
use crate::base::error::Result;
use crate::model::note::Insight;
use crate::model::{CandidateResult, FailureCondition, Predicate};

/// Drafts that are made side by side.
const ROUND: usize = 8;

/// A test goes on while the condition would hold if so many more inputs all agreed with it.
const BAD_LUCK: usize = 50;

/// Steering changes one number, which does little to a longer input.
const LONGEST_STEERED: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strength {
    /// Inputs that meet it fail, and others pass.
    Sufficient,
    /// Only inputs that meet it fail.
    Necessary,
}

impl Strength {
    /// Of so many inputs that meet the condition, how many may pass.
    fn exceptions(self, inputs: usize) -> usize {
        match self {
            Self::Sufficient => inputs / 25,
            Self::Necessary => inputs * 7 / 8,
        }
    }

    /// Of so many others, how many may fail.
    fn strays(self, inputs: usize) -> usize {
        match self {
            Self::Sufficient => inputs / 14,
            Self::Necessary => 0,
        }
    }
}

/// How a draft came about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Distance {
    /// It was drawn with no regard to the failures.
    Afar,
    /// It is a small change of an input that fails, or that meets the condition.
    Nearby,
    /// It was drawn, and then moved to the condition or to just beside it.
    Steered,
}

/// The inputs of a test that meet the condition, or those that do not.
#[derive(Default)]
struct Sample {
    by_distance: [usize; 3],
    ran: usize,
    failed: usize,
}

struct ConditionSearch<'l, 'a> {
    lab: &'l mut Lab<'a>,
    gauge: Gauge,
    /// For the first of the lab's specimens.
    labelled: Vec<Labelled>,
    /// The inputs on each side of a test.
    wanted: usize,
    /// Whether the specimens are labelled with the rounds of the reference's loops too.
    counts_rounds: bool,
}

/// Leaves the lab with inputs that fail and others that pass, whether or not it finds one.
pub fn find(lab: &mut Lab<'_>, result: &mut CandidateResult) -> Result<()> {
    let wanted =
        (TEST_BYTES / lab.smallest().input.len().max(1)).clamp(FEWEST_TEST_INPUTS, TEST_INPUTS);
    sample(
        lab,
        if wanted < TEST_INPUTS {
            wanted
        } else {
            FIRST_INPUTS
        },
    )?;
    if lab.runner.job.problem.explainer.is_some() {
        return Ok(());
    }
    let mut search = ConditionSearch {
        gauge: Gauge::new(lab)?,
        lab,
        labelled: Vec::new(),
        wanted,
        counts_rounds: false,
    };
    result.condition = search.best(Strength::Sufficient, CONDITIONS, |_| true)?;
    // The user knows the input better than the reference's code, so that comes second.
    if result.condition.is_none() {
        result.condition = search.best_by_rounds()?;
    }
    if result.condition.is_none() {
        result.necessary_condition =
            search.best(Strength::Necessary, NECESSARY_CONDITIONS, |_| true)?;
    }

    Ok(())
}

fn sample(lab: &mut Lab<'_>, enough: usize) -> Result<()> {
    let deadline = lab.share(SAMPLING_SHARE);
    for _ in 0..4 * enough.div_ceil(ROUND) {
        if lab.specimens.len() >= enough || lab.is_spent() || deadline.has_passed() {
            break;
        }
        let failing = lab.specimens.iter().filter(|it| it.fails);
        let parents: Vec<_> = failing.map(|it| it.case.input.clone()).collect();
        let numbers = lab.next_numbers(ROUND);
        let drafts = lab
            .runner
            .job
            .bench
            .cores
            .map(numbers, |number| draft(lab, number, &parents, false))?;
        lab.run(&Vec::from_iter(
            drafts.into_iter().flatten().map(|(input, _)| input),
        ))?;
    }
    Ok(())
}

/// Half are changes of the `parents`, and the rest are new. Where what is wanted `is_rare` among new
/// inputs, nearly all are changes.
fn draft(
    lab: &Lab<'_>,
    number: u64,
    parents: &[String],
    is_rare: bool,
) -> Result<Option<(String, Distance)>> {
    let word = lab.random(!number).random::<u64>() as usize;
    // The later parents have drifted further from the first failure.
    let parent = &parents[(word % parents.len()).max((word >> 32) % parents.len())];
    let donor = &lab.specimens[(word >> 16) % lab.specimens.len()].case.input;
    let is_short = parent.len() <= LONGEST_STEERED;
    let changed = |input: &str| lab.mutant(number, input, if is_short { donor } else { "" });
    if (number.is_multiple_of(2) || is_rare && number % 8 != 7)
        && lab.runner.job.problem.mutator.is_some()
    {
        let moved = ((number.is_multiple_of(8) || number % 2 == 1) && is_short)
            .then(|| lab.translated(number, parent))
            .transpose()?
            .flatten();
        let input = moved.map_or_else(|| changed(parent), |it| Ok(Some(it)))?;
        return Ok(input.map(|input| (input, Distance::Nearby)));
    }
    let drawn = match lab.draw(number)? {
        Some(input) if number % 4 == 1 && is_short => changed(&input)?.or(Some(input)),
        drawn => drawn,
    };
    Ok(drawn.map(|input| (input, Distance::Afar)))
}

impl ConditionSearch<'_, '_> {
    /// Each candidate is chosen with what the tests of the earlier ones have shown, until one has no
    /// exception. Each has a predicate that `is_due`.
    fn best(
        &mut self,
        strength: Strength,
        candidates: usize,
        is_due: fn(&Predicate) -> bool,
    ) -> Result<Option<FailureCondition>> {
        let (mut tried, mut best) = (Vec::new(), None::<FailureCondition>);
        // The share of the test's inputs that went against it, in thousandths. One more counts against
        // a small test.
        let errors = |it: &FailureCondition| {
            1000 * (1 + it.of - it.failed + it.others_failed) / (it.of + it.others)
        };
        // A condition that covers every failure is narrowed for only a quarter of the time that is left.
        let refining = self.lab.share(SAMPLING_SHARE);
        while tried.len() < candidates
            && !self.lab.is_spent()
            && best.as_ref().is_none_or(|it| {
                strength == Strength::Sufficient
                    && (it.others_failed > 0 || it.failed < it.of && !refining.has_passed())
            })
        {
            self.label()?;
            let separator = Separator::new(&self.labelled);
            let is_wanted = |it: &Vec<Predicate>| !tried.contains(it) && it.iter().any(is_due);
            let candidate = match strength {
                Strength::Sufficient => separator.sufficient(is_wanted),
                Strength::Necessary => separator.necessary(is_wanted),
            };
            let Some(predicates) = candidate else { break };
            best = best
                .into_iter()
                .chain(self.test(strength, &predicates)?)
                .min_by_key(errors);
            tried.push(predicates);
        }
        Ok(best)
    }

    fn best_by_rounds(&mut self) -> Result<Option<FailureCondition>> {
        let smallest = self.lab.smallest();
        if self.lab.is_spent() || smallest.expected.is_none() {
            return Ok(None);
        }
        // The reference keeps its build with coverage only if that works on the first input it meets.
        let first = self.lab.runner.job.plan.cases.first(1)?;
        let tiny = first
            .iter()
            .min_by_key(|case| case.input.len())
            .unwrap_or(smallest);
        rounds(self.lab, &tiny.input)?;
        if rounds(self.lab, &smallest.input)?.is_empty() {
            return Ok(None);
        }
        let measure = |it: &Specimen| rounds(self.lab, &it.case.input);
        let measured = self
            .lab
            .runner
            .job
            .bench
            .cores
            .map(&self.lab.specimens[..self.labelled.len()], measure)?;
        for (labelled, rounds) in self.labelled.iter_mut().zip(measured) {
            labelled.quantities.extend(rounds);
        }
        self.counts_rounds = true;
        let best = self.best(
            Strength::Sufficient,
            CONDITIONS_ON_ROUNDS,
            Predicate::counts_rounds,
        );
        self.counts_rounds = false;
        best
    }

    fn label(&mut self) -> Result<()> {
        let (lab, gauge, counts_rounds) = (&*self.lab, &self.gauge, self.counts_rounds);
        let label = |Specimen { case, fails }: &Specimen| {
            let mut quantities = gauge.measure(lab, &case.input);
            if let Some(answer) = &case.expected {
                gauge.add_answer(lab, &mut quantities, &case.input, answer)?;
            }
            if counts_rounds {
                quantities.extend(rounds(lab, &case.input)?);
            }
            Ok(Labelled {
                quantities,
                fails: *fails,
            })
        };
        let new = lab
            .runner
            .job
            .bench
            .cores
            .map(&lab.specimens[self.labelled.len()..], label)?;
        self.labelled.extend(new);
        Ok(())
    }

    /// None where that takes an answer or a count which the reference does not give.
    fn meets(&self, predicates: &[Predicate], input: &str) -> Result<Option<bool>> {
        let (late, early): (Vec<_>, Vec<_>) =
            predicates.iter().partition(|it| it.needs_the_answer());
        let is_only_the_answer = matches!(predicates, [only] if only.is_of_the_answer_alone());
        let mut quantities = if is_only_the_answer {
            Default::default()
        } else {
            self.gauge.measure(self.lab, input)
        };
        if predicates.iter().any(Predicate::counts_rounds) {
            let rounds = rounds(self.lab, input)?;
            if rounds.is_empty() {
                return Ok(None);
            }
            quantities.extend(rounds);
        }
        if !early.iter().all(|it| it.holds(&quantities)) {
            return Ok(Some(false));
        } else if !late.is_empty() {
            let Some(answer) = self.lab.case(input)?.and_then(|case| case.expected) else {
                return Ok(None);
            };
            self.gauge
                .add_answer(self.lab, &mut quantities, input, &answer)?;
        }
        Ok(Some(late.iter().all(|it| it.holds(&quantities))))
    }

    /// Moves an input towards the condition, or to just beside it. Few that are drawn meet a rare one.
    fn steered(&self, predicates: &[Predicate], number: u64, mut input: String) -> Result<String> {
        let random = &mut self.lab.random(number.reverse_bits());
        let is_a_near_miss = number % 16 >= 8;
        let eased: Vec<_> = predicates
            .iter()
            .map(|it| it.eased(random.random()))
            .collect();
        let predicates = if is_a_near_miss { &eased } else { predicates };
        for _ in 0..STEERINGS {
            let quantities = self.gauge.measure(self.lab, &input);
            let mut unmet = predicates.iter().filter(|it| !it.holds(&quantities));
            let Some(operands) = unmet.find_map(|it| it.aim(&quantities, random.random())) else {
                break;
            };
            input = self
                .lab
                .steered(random.random(), &input, operands)?
                .unwrap_or(input);
        }
        Ok(input)
    }

    /// New inputs, each with whether it meets the condition.
    fn drafts(
        &mut self,
        predicates: &[Predicate],
        parents: &[String],
        is_rare: bool,
    ) -> Result<Vec<(String, Distance, bool)>> {
        let numbers = self.lab.next_numbers(ROUND);
        let drafts = self.lab.runner.job.bench.cores.map(numbers, |number| {
            let Some((mut input, mut distance)) = draft(self.lab, number, parents, is_rare)? else {
                return Ok(None);
            };
            if number % 8 >= 3 && distance == Distance::Afar && input.len() <= LONGEST_STEERED {
                let steered = self.steered(predicates, number, input.clone())?;
                if steered != input {
                    (input, distance) = (steered, Distance::Steered);
                }
            }
            let is_met = if self.lab.is_new(&input) {
                self.meets(predicates, &input)?
            } else {
                None
            };
            Ok(is_met.map(|is_met| (input, distance, is_met)))
        })?;
        Ok(drafts.into_iter().flatten().collect())
    }

    /// None unless it holds up, which is mostly plain after a few runs. What was run stays in the lab.
    fn test(
        &mut self,
        strength: Strength,
        predicates: &[Predicate],
    ) -> Result<Option<FailureCondition>> {
        let known = self.lab.specimens.iter().zip(&self.labelled);
        let known = known.filter(|(_, it)| {
            predicates
                .iter()
                .all(|predicate| predicate.holds(&it.quantities))
        });
        let (mut parents, known): (Vec<String>, Vec<bool>) = known
            .map(|(it, _)| (it.case.input.clone(), it.fails))
            .unzip();
        let (wanted, mut samples) = (self.wanted, <[Sample; 2]>::default());
        let is_steerable = self.lab.smallest().input.len() <= LONGEST_STEERED
            && predicates.iter().any(|it| {
                !it.needs_the_answer()
                    && !it.counts_rounds()
                    && it.aim(&self.labelled[0].quantities, 0).is_some()
            });
        let share = wanted.div_ceil(if is_steerable { 3 } else { 2 });
        let holds_on = |[others, meeting]: &[Sample; 2], [all_others, all]: [usize; 2]| {
            others.failed <= strength.strays(all_others)
                && meeting.ran - meeting.failed <= strength.exceptions(all)
        };
        let choosy = self.lab.share(SAMPLING_SHARE);
        let mut has_drafted_many = false;
        for round in 0..(DRAFTS * wanted).div_ceil(ROUND) {
            // No distance gets more than its share of a sample, until the others have had many drafts or
            // a quarter of the time.
            has_drafted_many = round * ROUND >= 5 * wanted;
            let is_late = has_drafted_many || choosy.has_passed();
            let is_hopeless = has_drafted_many
                && samples
                    .iter()
                    .any(|it| it.ran * DRAFTS * wanted < FEWEST_TEST_INPUTS * round * ROUND / 2);
            if samples.iter().all(|it| it.ran >= wanted)
                || is_hopeless
                || self.lab.is_spent()
                || !holds_on(
                    &samples,
                    samples.each_ref().map(|it| wanted.min(it.ran + BAD_LUCK)),
                )
            {
                break;
            }
            let (mut inputs, mut sides, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
            let [drawn_others, drawn_meeting] = samples.each_ref().map(|it| {
                it.by_distance[Distance::Afar as usize] + it.by_distance[Distance::Steered as usize]
            });
            let is_rare = drawn_meeting == 0 && drawn_others >= wanted / 2;
            for (input, distance, is_met) in self.drafts(predicates, &parents, is_rare)? {
                let taken = &mut samples[usize::from(is_met)].by_distance;
                let has_room = taken.iter().sum::<usize>() < wanted
                    && (is_late || taken[distance as usize] < share);
                if has_room && seen.insert(blake3::hash(input.as_bytes())) {
                    taken[distance as usize] += 1;
                    parents.extend(is_met.then(|| input.clone()));
                    inputs.push(input);
                    sides.push((is_met, distance));
                }
            }
            for (specimen, (is_met, distance)) in self.lab.run(&inputs)?.into_iter().zip(sides) {
                let sample = &mut samples[usize::from(is_met)];
                match specimen {
                    Some(it) => {
                        (sample.ran, sample.failed) =
                            (sample.ran + 1, sample.failed + usize::from(it.fails))
                    }
                    None => sample.by_distance[distance as usize] -= 1,
                }
            }
        }

        // Only a few inputs may exist that meet it, and those have all been seen by now.
        let smallest = &self.lab.smallest().input;
        let is_exhausted = strength == Strength::Sufficient
            && has_drafted_many
            && holds_on(&samples, samples.each_ref().map(|it| it.ran))
            && !self.lab.is_spent()
            && samples[1].ran < FEWEST_TEST_INPUTS
            && (known.len() > 2 || predicates.iter().all(Predicate::is_one_value))
            && smallest.split_whitespace().count() <= 3
            && smallest.len() <= 12;
        if is_exhausted {
            samples[1].ran += known.len();
            samples[1].failed += known.iter().filter(|&&fails| fails).count();
        }
        let [others, meeting] = &samples;
        let condition = FailureCondition {
            text: Insight::Condition {
                predicates: predicates.to_vec(),
                is_per_case: self.lab.is_per_case,
            }
            .into(),
            failed: meeting.failed,
            of: meeting.ran,
            others_failed: others.failed,
            others: others.ran,
        };
        log::info!(
            "{}: {} of {} fail, and {} of {} others",
            condition.text,
            meeting.failed,
            meeting.ran,
            others.failed,
            others.ran
        );
        let fewest = if self.lab.is_spent() {
            FEWEST_IF_SPENT
        } else {
            FEWEST_TEST_INPUTS
        };
        let is_enough =
            (meeting.ran >= fewest || is_exhausted) && others.ran >= fewest.min(4 * meeting.ran);
        Ok((is_enough && holds_on(&samples, [others.ran, meeting.ran])).then_some(condition))
    }
}
