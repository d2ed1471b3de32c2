//! Says why a candidate fails, from its behaviour alone: by the name of a mistake, or else by
//! the condition under which it fails. `docs/mistakes.md` explains how it decides.

mod clause;
mod condition;
mod naming;
mod record;

use self::record::RunLog;
use super::board::Board;
use super::cases;
use super::generator::BoardGenerator;
use crate::base::budget;
use crate::base::error::Result;
use crate::input::shrink::Probe;
use crate::model::Diagnosis;
use crate::model::Verdict;
use crate::problem::Evidence;

/// The default seed, whose generator a run has usually built already.
pub const SEED: u64 = 0;
/// Far beyond the cases of any run, so that they are new to the candidate.
const FIRST_INDEX: u64 = 1 << 48;

/// Varied boards to choose experiments from.
pub fn bank(generator: &BoardGenerator) -> Vec<Board> {
    let mut bank: Vec<Board> = cases::all()
        .iter()
        .filter_map(|case| case.input.parse().ok())
        .collect();
    bank.extend(
        (FIRST_INDEX..FIRST_INDEX + budget::shark::BANK_BOARDS).map(|index| generator.board(index)),
    );
    bank
}

pub fn diagnose(
    evidence: &Evidence<'_>,
    probe: &mut dyn Probe,
    bank: &[Board],
) -> Result<Option<Diagnosis>> {
    let Some(mut record) = RunLog::open(evidence, probe)? else {
        return Ok(None);
    };
    let minimal = record.minimal();
    let prints_a_wrong_number =
        minimal.verdict == Verdict::WrongAnswer && minimal.printed.is_some();
    let mut diagnosis = if prints_a_wrong_number {
        naming::name(&mut record, bank)?
    } else {
        None
    };
    if diagnosis.is_none() {
        let condition = condition::describe(&mut record, bank)?;
        diagnosis = condition.map(|condition| Diagnosis {
            condition: Some(condition),
            ..Diagnosis::default()
        });
    }
    Ok(diagnosis.map(|diagnosis| Diagnosis {
        runs: record.spent(),
        ..diagnosis
    }))
}
