//! Finds the condition under which a program fails, and tests it on new inputs.

use std::collections::BTreeSet;

use rand::RngExt;

use super::lab::{Lab, Specimen};
use super::predicates::{self, Labelled, holds};
use crate::base::budget::study::{
    CONDITIONS, DRAFTS, FEWEST_TEST_INPUTS, FIRST_INPUTS, TEST_BYTES, TEST_INPUTS,
};
use crate::base::error::Result;
use crate::input::structure::{InputSurvey, Quantities};
use crate::model::note::Insight;
use crate::model::{Check, FailureCondition, Predicate, Property, Quantity};

/// Drafts that are made side by side.
const ROUND: u64 = 16;
/// Of the inputs that meet a condition, at most one in so many may pass. Of the others, at most one
/// in so many may fail.
const EXCEPTIONS: (usize, usize) = (30, 16);

struct ConditionSearch<'l, 'a> {
    lab: &'l mut Lab<'a>,
    model: InputSurvey,
    lists: BTreeSet<String>,
    /// The inputs on each side of a test.
    wanted: usize,
    drafts: u64,
}

/// How a draft came about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Distance {
    /// It was drawn, and perhaps changed, with no regard to the condition.
    Afar,
    /// It is a small change of an input that meets the condition.
    Nearby,
}

/// Leaves the lab with inputs that fail and others that pass, whether or not it finds one.
pub fn find(lab: &mut Lab<'_>) -> Result<Option<FailureCondition>> {
    let model = lab
        .runner
        .job
        .problem
        .structure
        .survey(&lab.smallest().input);
    let wanted =
        (TEST_BYTES / lab.smallest().input.len().max(1)).clamp(FEWEST_TEST_INPUTS, TEST_INPUTS);
    let mut search = ConditionSearch {
        lab,
        lists: model.lists.clone(),
        model,
        wanted,
        drafts: 0,
    };
    search.sample()?;
    if search.lab.runner.job.problem.explainer.is_some() {
        return Ok(None);
    }
    let mut labelled = Vec::new();
    for _ in 0..CONDITIONS {
        let label = |it: &Specimen| {
            Ok(Labelled {
                quantities: search.measure(&it.case.input, it.case.expected.as_deref()),
                fails: it.fails,
            })
        };
        labelled.extend(
            search
                .lab
                .runner
                .job
                .bench
                .cores
                .map(&search.lab.specimens[labelled.len()..], label)?,
        );
        let Some(predicates) = predicates::separating(&labelled).filter(|_| !search.lab.is_spent())
        else {
            break;
        };
        if let Some(condition) = search.test(predicates, &labelled)? {
            return Ok(Some(condition));
        }
    }
    Ok(None)
}

impl ConditionSearch<'_, '_> {
    fn sample(&mut self) -> Result<()> {
        let enough = FIRST_INPUTS * self.wanted / TEST_INPUTS;
        for _ in 0..2 * enough.div_ceil(ROUND as usize) {
            if self.lab.specimens.len() >= enough || self.lab.is_spent() {
                break;
            }
            let failing = self
                .lab
                .specimens
                .iter()
                .filter(|it| it.fails)
                .map(|it| it.case.input.clone());
            let drafts = self.draft(&failing.collect::<Vec<_>>())?;
            self.lab.run(
                &drafts
                    .into_iter()
                    .map(|(input, _)| input)
                    .collect::<Vec<_>>(),
            )?;
        }
        let structure = &self.lab.runner.job.problem.structure;
        self.lists.extend(
            self.lab
                .specimens
                .iter()
                .take(32)
                .flat_map(|it| structure.survey(&it.case.input).lists),
        );
        Ok(())
    }

    /// Half are changes of the `parents`, and the rest are new.
    fn draft(&mut self, parents: &[String]) -> Result<Vec<(String, Distance)>> {
        let (lab, numbers) = (&*self.lab, self.drafts..self.drafts + ROUND);
        let draft = |number: u64| {
            let word = lab.random(!number).random::<u64>() as usize;
            // The later parents have drifted further from the first failure.
            let parent = &parents[(word % parents.len()).max((word >> 32) % parents.len())];
            let donor = &lab.specimens[(word >> 16) % lab.specimens.len()].case.input;
            let changed = |input: &str| lab.mutant(number, input, donor);
            if number.is_multiple_of(2) && lab.runner.job.problem.mutator.is_some() {
                return Ok(changed(parent)?.map(|input| (input, Distance::Nearby)));
            }
            let drawn = match lab.draw(number)? {
                Some(input) if number % 4 == 1 => changed(&input)?.or(Some(input)),
                drawn => drawn,
            };
            Ok(drawn.map(|input| (input, Distance::Afar)))
        };
        self.drafts = numbers.end;
        Ok(lab
            .runner
            .job
            .bench
            .cores
            .map(numbers, draft)?
            .into_iter()
            .flatten()
            .collect())
    }

    fn measure(&self, input: &str, answer: Option<&str>) -> Quantities {
        let survey = self.lab.runner.job.problem.structure.survey(input);
        let mut quantities = survey.quantities(&self.lists, &self.model);
        let Some(answer) = answer.map(str::trim) else {
            return quantities;
        };
        let numbers = answer
            .split_whitespace()
            .map(|token| token.parse::<i128>().ok());
        let largest = numbers
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.into_iter().max_by_key(|it| it.unsigned_abs()));
        quantities.extend(
            largest
                .filter(|it| it.unsigned_abs() < 1 << 100)
                .map(|largest| (Quantity::Answer, (largest, 2))),
        );
        let own = self.lab.smallest().answer().trim();
        if own.len() <= 20 && own.parse::<i128>().is_err() && !own.contains('\n') {
            quantities.insert(
                Quantity::Property(Property::AnswerIs(own.to_owned())),
                ((answer == own).into(), 2),
            );
        }
        quantities
    }

    /// None unless it holds up. What was run stays in the lab.
    fn test(
        &mut self,
        predicates: Vec<Predicate>,
        labelled: &[Labelled],
    ) -> Result<Option<FailureCondition>> {
        let meets = |quantities: &Quantities| predicates.iter().all(|it| holds(it, quantities));
        let known = self
            .lab
            .specimens
            .iter()
            .zip(labelled)
            .filter(|(_, it)| meets(&it.quantities));
        let known: Vec<String> = known.map(|(it, _)| it.case.input.clone()).collect();
        let is_of_the_answer = |it: &Quantity| {
            matches!(
                it,
                Quantity::Answer | Quantity::Property(Property::AnswerIs(_))
            )
        };
        let needs_answers = predicates.iter().any(|it| {
            is_of_the_answer(&it.quantity)
                || matches!(&it.check, Check::Versus(_, other) if is_of_the_answer(other))
        });
        // By side, and then by origin.
        let (mut parents, mut found) = (known.clone(), <[[Vec<String>; 2]; 2]>::default());
        for _ in 0..(DRAFTS * self.wanted).div_ceil(ROUND as usize) {
            let is_full = |[afar, nearby]: &[Vec<String>; 2]| {
                afar.len() + nearby.len() >= self.wanted
                    && 4 * afar.len().min(nearby.len()) >= self.wanted
            };
            if found.iter().all(is_full) || self.lab.is_spent() {
                break;
            }
            let mut drafts = self.draft(&parents)?;
            drafts.retain(|(input, _)| self.lab.is_new(input));
            let side = |(input, _): &(String, Distance)| {
                let case = needs_answers.then(|| self.lab.case(input)).transpose()?;
                Ok((!matches!(case, Some(None))).then(|| {
                    meets(
                        &self.measure(input, case.flatten().and_then(|it| it.expected).as_deref()),
                    )
                }))
            };
            let sides = self.lab.runner.job.bench.cores.map(&drafts, side)?;
            for ((input, origin), is_met) in drafts
                .into_iter()
                .zip(sides)
                .filter_map(|(draft, side)| Some((draft, side?)))
            {
                let side = &mut found[usize::from(is_met)];
                if side[origin as usize].len() < self.wanted
                    && side.iter().all(|all| !all.contains(&input))
                {
                    parents.extend(is_met.then(|| input.clone()));
                    side[origin as usize].push(input);
                }
            }
        }
        let [others, mut meeting] = found.map(|[afar, nearby]| {
            let from_afar = afar
                .len()
                .min((self.wanted / 2).max(self.wanted - nearby.len()));
            afar.into_iter()
                .take(from_afar)
                .chain(nearby)
                .take(self.wanted)
                .collect::<Vec<_>>()
        });
        // Only a few inputs may exist that meet it, and those have all been seen by now.
        let is_exhausted = meeting.len() < FEWEST_TEST_INPUTS
            && self.lab.smallest().input.split_whitespace().count() <= 3
            && self.lab.smallest().input.len() <= 12;
        meeting.extend(known.into_iter().filter(|_| is_exhausted));
        let mut failures = |inputs: &[String]| -> Result<(usize, usize)> {
            let specimens: Vec<_> = self.lab.run(inputs)?.into_iter().flatten().collect();
            Ok((
                specimens.iter().filter(|it| it.fails).count(),
                specimens.len(),
            ))
        };
        let (failed, of) = failures(&meeting)?;
        if of < FEWEST_TEST_INPUTS && !is_exhausted || (of - failed) * EXCEPTIONS.0 > of {
            return Ok(None);
        }
        let (others_failed, others) = failures(&others)?;
        let text = Insight::Condition {
            predicates,
            is_per_case: self.lab.is_per_case,
        }
        .into();
        let holds_up =
            others >= FEWEST_TEST_INPUTS.min(4 * of) && others_failed * EXCEPTIONS.1 <= others;
        Ok(holds_up.then_some(FailureCondition {
            text,
            failed,
            of,
            others_failed,
            others,
        }))
    }
}
