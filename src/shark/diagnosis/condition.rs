//! Where no model fits: the simplest condition that separates failing boards from passing ones.
//!
//! With a thousand clauses to choose from, some will fit a few failures by chance, above all
//! failures that the shrinker derived from one another. So a condition is stated only once it
//! has been tried on new boards on both of its sides.

use super::clause::{BoardFacts, Clause, Measure};
use super::record::{BoardRun, RunLog};
use crate::base::budget;
use crate::base::error::Result;
use crate::model::Verdict;
use crate::shark::board::{Board, Square};
use crate::shark::sampler::Sampler;

/// The fewest boards that count as a test, and the most time-outs that one test may use.
const SCARCE_FAILURES: usize = 6;
/// How many boards just outside the condition are taken from the bank for each measure.
const NEAREST: usize = 5;

/// Failing boards, and passing boards outside the condition, that make it worth stating.
const LEAST_FAILURES: usize = 8;
const LEAST_OUTSIDE: usize = 30;
/// A condition that is not exact must still be one under which this many in ten boards fail.
const LEAST_TENTHS_FAILING: usize = 6;
/// The same for a condition of lower bounds alone.
const LEAST_TENTHS_AT_A_BOUND: usize = 9;
const FEW_MEALS: u32 = 4;

/// Unrelated failing boards for each clause. Boards derived from one another share much that has
/// nothing to do with the fault.
const FAMILIES_PER_CLAUSE: usize = 3;
/// Two boards are related if they agree in so many of their 32 values; random ones agree in three.
const KINSHIP: usize = 14;
/// A condition must exclude this many more passing boards than "the shark moves at all" does.
const BEYOND_OPEN: usize = 10;

/// One clause, or two that both hold.
#[derive(Clone, PartialEq, Eq)]
struct Conjunction(Vec<Clause>);

impl Conjunction {
    fn holds(&self, facts: &BoardFacts) -> bool {
        self.0.iter().all(|clause| clause.holds(facts))
    }

    /// Any fault shows more often in a longer game. So a lower bound counts as a cause only if
    /// nearly all boards above it fail, and it lies beyond the first few meals.
    fn names_a_cause(&self, failures: usize, within: usize) -> bool {
        let is_sharp = 10 * failures >= LEAST_TENTHS_AT_A_BOUND * within;
        self.0.iter().any(|clause| match *clause {
            Clause::AtLeast(Measure::Longest | Measure::Tree, ..=FEW_MEALS) => false,
            Clause::AtLeast(..) => is_sharp,
            _ => true,
        })
    }
}

/// The failing and passing boards so far. Boards that failed in another way are left out.
#[derive(Default)]
struct Sides {
    failing: Vec<(Board, BoardFacts)>,
    passing: Vec<BoardFacts>,
    /// Runs of the record that have been sorted.
    read: usize,
}

pub fn describe(record: &mut RunLog<'_>, bank: &[Board]) -> Result<Option<String>> {
    // Few time-outs are allowed, so they are saved for testing a condition.
    let sample = if record.minimal().verdict == Verdict::TimeLimit {
        0
    } else {
        budget::shark::SAMPLE_RUNS
    };
    let ever_passes = |record: &RunLog<'_>| {
        record
            .runs()
            .iter()
            .any(|run| run.verdict == Verdict::Accepted)
    };
    for (count, &board) in bank.iter().rev().take(sample).enumerate() {
        if count == budget::shark::HOPELESS_RUNS && !ever_passes(record) {
            break;
        }
        record.run(board)?;
    }
    if !ever_passes(record) {
        return Ok(None);
    }
    let bank: Vec<(Board, BoardFacts)> = bank
        .iter()
        .map(|board| (*board, BoardFacts::of(board)))
        .collect();
    let mut sides = Sides::default();
    sides.catch_up(record);

    let mut guess = sides.best_condition();
    for _ in 0..budget::shark::CONDITION_TESTS {
        let Some(condition) = guess else {
            break;
        };
        let tested = test(record, &condition, &sides, &bank)?;
        sides.catch_up(record);
        guess = sides.best_condition();
        if guess.as_ref() == Some(&condition) {
            return Ok(sides.sentence(&condition, record).filter(|_| tested));
        }
    }
    Ok(None)
}

impl Sides {
    fn catch_up(&mut self, record: &RunLog<'_>) {
        for run in &record.runs()[self.read..] {
            if run.same_failure {
                self.failing.push((run.board, BoardFacts::of(&run.board)));
            } else if run.verdict == Verdict::Accepted {
                self.passing.push(BoardFacts::of(&run.board));
            }
        }
        self.read = record.runs().len();
    }

    fn passing_within(&self, condition: &Conjunction) -> usize {
        self.passing
            .iter()
            .filter(|facts| condition.holds(facts))
            .count()
    }

    /// Of the conditions true of every failure, the one that lets in the fewest passes. A second
    /// clause is added only if it excludes enough further passes.
    fn best_condition(&self) -> Option<Conjunction> {
        let failing: Vec<&BoardFacts> = self.failing.iter().map(|(_, facts)| facts).collect();
        let mut clauses = Clause::true_of(failing.first()?);
        clauses.retain(|clause| failing.iter().all(|facts| clause.holds(facts)));
        clauses.extend(Clause::bounds_of(&failing));
        // Among equals the first wins, and "at least 15 meals" says more than "exactly 15".
        clauses.sort_by_key(|clause| !matches!(clause, Clause::AtLeast(..)));

        let best_with = |given: &[Clause]| {
            let conditions = clauses
                .iter()
                .map(|&clause| Conjunction([given, &[clause]].concat()));
            conditions
                .map(|condition| (self.passing_within(&condition), condition))
                .min_by_key(|scored| scored.0)
        };
        let (single_misses, single) = best_with(&[])?;
        let (pair_misses, pair) = best_with(&single.0)?;
        let earns_its_place =
            3 * pair_misses + 3 <= single_misses && self.families() >= 2 * FAMILIES_PER_CLAUSE;
        let (misses, condition) = if earns_its_place {
            (pair_misses, pair)
        } else {
            (single_misses, single)
        };
        let open = Conjunction(vec![Clause::OPEN]);
        if failing.iter().all(|facts| open.holds(facts))
            && self.passing_within(&open) < misses + BEYOND_OPEN
        {
            return Some(open);
        }
        (misses < self.passing.len()).then_some(condition)
    }

    /// How many failing boards are unrelated to one another, counted up to what any condition needs.
    fn families(&self) -> usize {
        let related = |one: &Board, other: &Board| {
            let agreements = |cell| {
                usize::from(one[cell].number == other[cell].number)
                    + usize::from(one[cell].direction == other[cell].direction)
            };
            Square::all().map(agreements).sum::<usize>() >= KINSHIP
        };
        let mut founders: Vec<&Board> = Vec::new();
        for (board, _) in &self.failing {
            if founders.len() < 2 * FAMILIES_PER_CLAUSE
                && !founders.iter().any(|founder| related(founder, board))
            {
                founders.push(board);
            }
        }
        founders.len()
    }

    /// None where the counts are not convincing.
    fn sentence(&self, condition: &Conjunction, record: &RunLog<'_>) -> Option<String> {
        let (failures, misses) = (self.failing.len(), self.passing_within(condition));
        let (within, outside) = (failures + misses, self.passing.len() - misses);
        if failures < LEAST_FAILURES
            || self.families() < FAMILIES_PER_CLAUSE
            || outside < LEAST_OUTSIDE
            || !condition.names_a_cause(failures, within)
            || 10 * failures < LEAST_TENTHS_FAILING * within
        {
            return None;
        }
        let verb = match record.minimal().verdict {
            Verdict::TimeLimit => "times out",
            Verdict::RuntimeError => "crashes",
            _ => "fails",
        };
        let share = if misses == 0 {
            "all".to_owned()
        } else {
            format!("{failures} of the")
        };
        let clauses: Vec<String> = condition.0.iter().map(Clause::to_string).collect();
        Some(format!(
            "{verb} on {share} {within} boards where {}, and on none of the other {outside}{}",
            clauses.join(" and "),
            drift(record.runs())
        ))
    }
}

/// Whether the wrong outputs are too large or too small, as the end of a sentence.
fn drift(runs: &[BoardRun]) -> String {
    let failures = runs.iter().filter(|run| run.same_failure);
    let too_high: Option<Vec<bool>> = failures
        .map(|run| Some(run.printed? > run.answer.into()))
        .collect();
    let Some(too_high) = too_high else {
        return String::new();
    };
    match too_high.iter().filter(|&&high| high).count() {
        0 => "; its output is always too low".to_owned(),
        high if high == too_high.len() => "; its output is always too high".to_owned(),
        high => format!(
            "; its output is too high on {high} and too low on {}",
            too_high.len() - high
        ),
    }
}

/// Runs new boards on both sides of a condition. Whether enough could be run to test it.
fn test(
    record: &mut RunLog<'_>,
    condition: &Conjunction,
    sides: &Sides,
    bank: &[(Board, BoardFacts)],
) -> Result<bool> {
    let fresh = bank.iter().filter(|(board, _)| record.is_fresh(board));
    let (within, mut without): (Vec<_>, Vec<_>) =
        fresh.partition(|(_, facts)| condition.holds(facts));
    // Unrelated boards show whether the condition is enough. Boards just outside it show whether
    // it is needed: those nearest to a failure by each measure, and neighbours of failures.
    let mut inside: Vec<Board> = within
        .iter()
        .map(|(board, _)| *board)
        .take(budget::shark::TEST_RUNS)
        .collect();
    let mut outside: Vec<Board> = Vec::new();
    for (measure, (_, failure)) in Measure::ALL.into_iter().zip(sides.failing.iter().cycle()) {
        without.sort_by_key(|(_, facts)| measure.of(facts).abs_diff(measure.of(failure)));
        let nearest = without.drain(..NEAREST.min(without.len()));
        outside.extend(nearest.map(|(board, _)| *board));
    }
    let mut sampler = Sampler::new("shark condition", 0, record.spent() as u64);
    for _ in 0..budget::shark::TEST_STEPS {
        let wanting =
            inside.len() < budget::shark::TEST_RUNS || outside.len() < budget::shark::TEST_RUNS;
        let Some((parent, _)) = sampler.pick(&sides.failing).filter(|_| wanting) else {
            break;
        };
        let disguised = sampler.disguised(*parent);
        let board = sampler.nudged(disguised);
        let side = if condition.holds(&BoardFacts::of(&board)) {
            &mut inside
        } else {
            &mut outside
        };
        if side.len() < budget::shark::TEST_RUNS
            && record.is_fresh(&board)
            && !side.contains(&board)
        {
            side.push(board);
        }
    }

    // Where every failure is a time-out, a test stops at the first that refutes the condition,
    // and takes only a few that bear it out.
    let scarce = record.minimal().verdict == Verdict::TimeLimit;
    let (outside_runs, strays) = run_some(
        record,
        &outside,
        if scarce { 1 } else { budget::shark::TEST_RUNS },
    )?;
    if scarce && strays > 0 {
        return Ok(false);
    }
    let (inside_runs, _) = run_some(
        record,
        &inside,
        if scarce {
            SCARCE_FAILURES
        } else {
            budget::shark::TEST_RUNS
        },
    )?;
    Ok(inside_runs.min(outside_runs) >= SCARCE_FAILURES)
}

/// Runs boards until `most_failures` have failed. How many ran, and how many failed.
fn run_some(
    record: &mut RunLog<'_>,
    boards: &[Board],
    most_failures: usize,
) -> Result<(usize, usize)> {
    let (mut runs, mut failures) = (0, 0);
    for &board in boards {
        if failures == most_failures {
            break;
        }
        if let Some(run) = record.run(board)? {
            runs += 1;
            failures += usize::from(run.same_failure);
        }
    }
    Ok((runs, failures))
}
