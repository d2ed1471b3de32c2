//! Measures inputs for a condition: by their own values, and by what the reference says of them.

use std::collections::BTreeSet;

use super::lab::Lab;
use crate::base::error::Result;
use crate::engine::unless_it_balks;
use crate::input::structure::{InputSurvey, Quantities};
use crate::language::coverage::CounterKind;
use crate::model::{Property, Quantity, Shift};

/// Each costs a further run of the reference on every input.
const MOST_SHIFTS: usize = 2;
const TRIED_SHIFTS: usize = 24;
const LONGEST_SHIFTED: usize = 1024;

/// The failures that a shift must explain.
const WITNESSES: usize = 5;

/// A condition in the input's own values is preferred.
const SHIFT_COMPLEXITY: u8 = 6;
const ROUNDS_COMPLEXITY: u8 = 5;

pub struct Gauge {
    /// Of the smallest failure.
    model: InputSurvey,
    /// The names that have several values in some input.
    lists: BTreeSet<String>,
    /// The program answers failing inputs as if they had been shifted in these ways.
    shifts: Vec<Shift>,
}

impl Gauge {
    pub fn new(lab: &Lab<'_>) -> Result<Self> {
        let (problem, smallest) = (lab.runner.job.problem, lab.smallest());
        let is_short = smallest.input.len() <= LONGEST_SHIFTED;
        let others = lab.specimens.iter().take(if is_short { 32 } else { 4 });
        let mut shifts = Vec::new();
        if is_short && problem.mutator.is_some() {
            let failing = lab
                .specimens
                .iter()
                .filter(|it| it.fails && it.case.input.len() <= LONGEST_SHIFTED);
            let failing: Vec<_> = failing.map(|it| &it.case).collect();
            let spread = failing.iter().step_by(failing.len().div_ceil(WITNESSES));
            shifts = problem.structure.shifts(&smallest.input);
            shifts.truncate(TRIED_SHIFTS);
            for case in spread {
                let printed = lab.output_on(case)?.filter(|it| !same(it, case.answer()));
                let explains = |shift: Shift| {
                    let Some(printed) = &printed else {
                        return Ok(None);
                    };
                    let answer = answer_after(lab, &case.input, &shift)?;
                    Ok(answer.is_some_and(|it| same(&it, printed)).then_some(shift))
                };
                shifts = lab
                    .runner
                    .job
                    .bench
                    .cores
                    .map(shifts, explains)?
                    .into_iter()
                    .flatten()
                    .collect();
            }
            shifts.truncate(MOST_SHIFTS);
        }
        Ok(Self {
            model: problem.structure.survey(&smallest.input),
            lists: others
                .flat_map(|it| problem.structure.survey(&it.case.input).lists)
                .collect(),
            shifts,
        })
    }

    /// Those that need no answer.
    pub fn measure(&self, lab: &Lab<'_>, input: &str) -> Quantities {
        let survey = lab.runner.job.problem.structure.survey(input);
        survey.quantities(&self.lists, &self.model)
    }

    /// Adds the others.
    pub fn add_answer(
        &self,
        lab: &Lab<'_>,
        quantities: &mut Quantities,
        input: &str,
        answer: &str,
    ) -> Result<()> {
        let numbers: Option<Vec<i128>> = answer
            .split_whitespace()
            .map(|token| token.parse().ok())
            .collect();
        let largest = numbers.and_then(|all| all.into_iter().max_by_key(|it| it.unsigned_abs()));
        if let Some(largest) = largest.filter(|it| it.unsigned_abs() < 1 << 100) {
            let differences = quantities
                .iter()
                .filter_map(|(quantity, &(value, complexity))| match quantity {
                    Quantity::Formula(name) if complexity == 1 => {
                        Some((Quantity::AnswerLess(name.clone()), (largest - value, 4)))
                    }
                    _ => None,
                });
            let differences = Vec::from_iter(differences);
            quantities.extend(differences);
            quantities.insert(Quantity::Answer, (largest, 2));
        }
        let own = lab.smallest().answer().trim();
        if own.len() <= 20 && !own.contains(|it: char| it == '\n' || it.is_ascii_digit()) {
            let property = Property::AnswerIs(own.to_owned());
            quantities.insert(
                Quantity::Property(property),
                ((answer.trim() == own).into(), 2),
            );
        }

        for shift in &self.shifts {
            let Some(changes) = answer_after(lab, input, shift)?.map(|it| !same(&it, answer))
            else {
                continue;
            };
            let property = Property::AnswerChanges(shift.clone());
            quantities.insert(
                Quantity::Property(property),
                (changes.into(), SHIFT_COMPLEXITY),
            );
        }
        Ok(())
    }
}

/// How often each of the reference's loops runs. Empty where that cannot be counted, as on a long input.
pub fn rounds(lab: &Lab<'_>, input: &str) -> Result<Quantities> {
    let reference = lab
        .runner
        .job
        .problem
        .reference
        .as_ref()
        .filter(|_| input.len() <= LONGEST_SHIFTED);
    let run = reference.map_or(Ok(None), |it| unless_it_balks(it.coverage(input)))?;
    let run = run.flatten().unwrap_or_default();
    let loops = run
        .counters
        .iter()
        .zip(&run.hits)
        .filter(|(it, _)| it.kind == CounterKind::Loop);
    let is_alone = |line| loops.clone().filter(|(it, _)| it.line == line).count() == 1;
    let loops = loops
        .clone()
        .filter(|(it, _)| !it.skips_rounds && is_alone(it.line));
    Ok(loops
        .map(|(it, &hits)| (Quantity::Rounds(it.line), (hits.into(), ROUNDS_COMPLEXITY)))
        .collect())
}

fn same(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

fn answer_after(lab: &Lab<'_>, input: &str, shift: &Shift) -> Result<Option<String>> {
    let shifted = lab
        .runner
        .job
        .problem
        .structure
        .shifted(input, shift)
        .filter(|_| !lab.is_spent());
    let case = shifted.map_or(Ok(None), |it| lab.case(&it))?;
    Ok(case.and_then(|case| case.expected))
}
