//! Finds the model, or the pair of models, that reproduces the candidate's outputs.
//!
//! One run that a model does not predict rules it out. Before a mistake is named, its model must
//! also predict fresh boards, both where it is wrong and where it is right.

use super::record::{BoardRun, RunLog};
use crate::base::budget;
use crate::base::error::Result;
use crate::model::Diagnosis;
use crate::shark::board::Board;
use crate::shark::mistakes::Model;
use crate::shark::sampler::Sampler;
use crate::shark::solver::solve;

/// Fresh boards on which each mistake must be seen to make a difference.
const LEAST_SIGHTINGS: usize = 20;

/// None where no model is confirmed. `bank` holds varied boards.
pub fn name(record: &mut RunLog<'_>, bank: &[Board]) -> Result<Option<Diagnosis>> {
    let mut models = screen(record);
    split(record, &mut models, bank)?;

    // Single mistakes come first, so a pair is named only if neither mistake explains the runs
    // alone.
    let fits =
        |record: &RunLog<'_>, model: &Model| record.runs().iter().all(|run| stands(run, model));
    for (place, model) in models.iter().enumerate() {
        if !fits(record, model) {
            continue;
        }
        let Some(evidence) = confirm(record, model, bank)? else {
            continue;
        };
        let mistakes = ids(model);
        let mut alternatives: Vec<Vec<String>> = Vec::new();
        for rival in &models[place + 1..] {
            let ids = ids(rival);
            let is_new = ids != mistakes && !alternatives.contains(&ids);
            if ids.len() == mistakes.len() && is_new && fits(record, rival) {
                alternatives.push(ids);
            }
        }
        return Ok(Some(Diagnosis {
            mistakes,
            alternatives,
            explanations: model.explanations(),
            evidence: Some(evidence),
            model: Some(model.to_string()),
            ..Diagnosis::default()
        }));
    }
    Ok(None)
}

fn ids(model: &Model) -> Vec<String> {
    model.ids().into_iter().map(str::to_owned).collect()
}

fn stands(run: &BoardRun, model: &Model) -> bool {
    run.bears_out(model) != Some(false)
}

/// The models that predict the smallest failure and agree with a few more runs.
fn screen(record: &RunLog<'_>) -> Vec<Model> {
    let latest = |failed| {
        record
            .runs()
            .iter()
            .rev()
            .filter(move |run| run.same_failure == failed)
            .take(budget::shark::SCREENING_RUNS)
    };
    let runs: Vec<&BoardRun> = latest(true).chain(latest(false)).collect();
    let passes = |model: &Model| {
        record.minimal().bears_out(model) == Some(true) && runs.iter().all(|run| stands(run, model))
    };
    Model::singles()
        .chain(Model::pairs())
        .filter(passes)
        .collect()
}

/// Runs the boards on which the models disagree, and keeps those that were right.
fn split(record: &mut RunLog<'_>, models: &mut Vec<Model>, bank: &[Board]) -> Result<()> {
    for &board in bank.iter().take(budget::shark::SPLITTING_BOARDS) {
        if record.runs_left() <= 2 * budget::shark::CONFIRMATIONS {
            break;
        }
        let mut outputs = models.iter().filter_map(|model| model.output(&board));
        let first = outputs.next();
        if outputs.all(|output| Some(output) == first) {
            continue;
        }
        record.run(board)?;
        if let Some(run) = record.runs().iter().rfind(|run| run.board == board) {
            models.retain(|model| stands(run, model));
        }
    }
    Ok(())
}

/// The evidence in words, if the model predicts every fresh board, and they are enough.
fn confirm(record: &mut RunLog<'_>, model: &Model, bank: &[Board]) -> Result<Option<String>> {
    // A mistake shows where the model differs from what it would be without it.
    let without: Vec<Option<Model>> = match model.halves() {
        None => vec![None],
        Some(halves) => halves.map(Some).to_vec(),
    };
    let mut tally = Agreement::default();
    for rest in &without {
        let shows = |board: &Board| {
            let otherwise = rest.map_or_else(|| Some(solve(board)), |rest| rest.output(board));
            model
                .output(board)
                .is_some_and(|output| Some(output) != otherwise)
        };
        let boards = fresh_boards(
            record,
            bank,
            budget::shark::CONFIRMATIONS / without.len(),
            shows,
        );
        if tally
            .check(record, model, &boards)?
            .is_none_or(|matches| matches < LEAST_SIGHTINGS)
        {
            return Ok(None);
        }
    }
    let is_right = |board: &Board| model.output(board) == Some(solve(board));
    let boards = fresh_boards(record, bank, budget::shark::CONFIRMATIONS, is_right);
    let Some(matches) = tally.check(record, model, &boards)? else {
        return Ok(None);
    };
    // Some mistakes are wrong on every board. Any other must pass the full number of right boards.
    if matches < boards.len().min(LEAST_SIGHTINGS) {
        return Ok(None);
    }
    let (wrong, right) = (tally.wrong, tally.right);
    let total = wrong + right;
    Ok(Some(match right {
        0 => format!("matches on {total} of {total} boards, all answered wrongly"),
        _ => format!(
            "matches on {total} of {total} boards: {wrong} answered wrongly, {right} rightly"
        ),
    }))
}

/// Fresh boards that a model has predicted, by how the candidate did on them.
#[derive(Default)]
struct Agreement {
    wrong: usize,
    right: usize,
}

impl Agreement {
    /// How many of the boards the model is seen to predict; none if it misses one.
    fn check(
        &mut self,
        record: &mut RunLog<'_>,
        model: &Model,
        boards: &[Board],
    ) -> Result<Option<usize>> {
        let before = self.wrong + self.right;
        for &board in boards {
            let Some(run) = record.run(board)? else {
                break;
            };
            match run.bears_out(model) {
                Some(false) => return Ok(None),
                Some(true) if run.printed == Some(run.answer.into()) => self.right += 1,
                Some(true) => self.wrong += 1,
                None => {}
            }
        }
        Ok(Some(self.wrong + self.right - before))
    }
}

/// Up to `count` boards that have not been run and are `wanted`: from the bank, and where that
/// has too few, by changing those known.
fn fresh_boards(
    record: &RunLog<'_>,
    bank: &[Board],
    count: usize,
    wanted: impl Fn(&Board) -> bool,
) -> Vec<Board> {
    let mut fresh: Vec<Board> = bank
        .iter()
        .copied()
        .filter(|board| record.is_fresh(board) && wanted(board))
        .take(count)
        .collect();
    if fresh.len() == count {
        return fresh;
    }
    let mut parents: Vec<Board> = record
        .runs()
        .iter()
        .map(|run| run.board)
        .filter(&wanted)
        .take(count)
        .collect();
    parents.extend(&fresh);
    let mut sampler = Sampler::new("shark confirmation", 0, record.spent() as u64);
    for _ in 0..budget::shark::CONFIRMATION_STEPS {
        let Some(&parent) = sampler.pick(&parents).filter(|_| fresh.len() < count) else {
            break;
        };
        let disguised = sampler.disguised(parent);
        let board = sampler.nudged(disguised);
        if record.is_fresh(&board) && !fresh.contains(&board) && wanted(&board) {
            fresh.push(board);
            parents.push(board);
        }
    }
    fresh
}
