//! Lets the runs steer, as Angelix does: finds an expression that makes the failing cases pass when
//! it is given another value, and then looks for an expression that has those values.

use std::collections::BTreeSet;

use super::edits::{self, AngelSite, Edit, Splice, fitted};
use super::evidence::{Witness, Witnesses};
use super::runs::Runs;
use super::screen::{BuiltEdits, Queue};
use super::switch::Switchboard;
use super::synthesis::{Column, Synthesis, Values, Wording};
use crate::base::budget::fix::{ANGEL_FAILURES, ANGEL_PASSES};
use crate::base::error::Result;
use crate::engine::Attempt;
use crate::language::syntax::Code;

/// Starts the line that a coverage runtime prints for each of the first turns of its angel.
const MARK: &str = "#judge-angel ";
/// The turns of a passing run that should keep their values.
const KEPT_TURNS: usize = 8;
/// The turns of one run at which another value is tried.
const TRIED_TURNS: usize = 6;
const EDITS_PER_SITE: usize = 5;

/// One turn of the site in one run: its own value, and then its terms'.
type Snapshot = Vec<Option<i64>>;

/// What an expression at the site must do.
#[derive(Default)]
struct Specification {
    rows: Vec<Snapshot>,
    /// For each failing case, rows and values of which any one makes it pass.
    mending: Vec<Vec<(usize, i64)>>,
    /// Rows that should keep their values.
    kept: Vec<usize>,
}

pub fn edits(
    runs: &Runs<'_>,
    switchboard: &Switchboard<'_>,
    evidence: &Witnesses<'_>,
    suspicion: &dyn Fn(usize) -> f64,
) -> Result<Vec<Edit>> {
    let (code, grammar) = (switchboard.code, switchboard.grammar);
    let Some(write) = grammar.coverage.angel else {
        return Ok(Vec::new());
    };
    let (words, sites) = (
        &code.dialect.words,
        edits::angel_sites(code, grammar, suspicion),
    );
    let probe = |site: &AngelSite| {
        let (own, terms) = (&code.text[site.range.clone()], &site.terms);
        Splice::new(
            site.range.clone(),
            match site.is_test {
                _ if site.is_a_statement => (words.guard)(&write(words.always, terms), own),
                true => write(&format!("{0}{0}({own})", words.not), terms),
                false => write(own, terms),
            },
        )
    };
    let probes = Vec::from_iter(sites.iter().map(|it| Edit::new("probe", vec![probe(it)])));
    let mut queue = Queue::new(runs, switchboard, Vec::new(), evidence);
    queue.put_first(probes.clone());
    let mut found = Vec::new();
    while queue.is_retrying()
        && let Some(programs) = queue.build_next(evidence)?
    {
        for built in &programs {
            let synthesise = |&probe: &usize| {
                let place = probes
                    .iter()
                    .position(|it| it.changes == built.edits[probe].changes);
                let site = &sites[place.unwrap_or(0)];
                let wanted = specify(built, probe, site, evidence)?;
                Ok(wanted.map_or(Vec::new(), |it| it.edits(site, code)))
            };
            let edits = runs.each(&Vec::from_iter(0..built.edits.len()), synthesise)?;
            found.extend(edits.into_iter().flatten().flatten());
        }
    }
    Ok(found)
}

/// None unless other values at this site mend the smallest failure, and most of the others.
fn specify(
    built: &BuiltEdits<'_, '_>,
    probe: usize,
    site: &AngelSite,
    evidence: &Witnesses<'_>,
) -> Result<Option<Specification>> {
    let run = |it: &Witness, angel| built.run_on(Some(probe), &it.case, evidence.budget(it), angel);
    let rows_of = |attempt: &Attempt| -> Vec<Snapshot> {
        let lines = attempt
            .run
            .stderr
            .lines()
            .filter_map(|it| it.strip_prefix(MARK));
        let rows = lines.map(|line| Snapshot::from_iter(line.split(' ').map(|it| it.parse().ok())));
        Vec::from_iter(rows.filter(|row| row.len() == site.terms.len() + 1 && row[0].is_some()))
    };
    let mut wanted = Specification::default();
    for (place, witness) in evidence.failing.iter().take(ANGEL_FAILURES).enumerate() {
        let attempt = Some(run(witness, (0, 0))?).filter(|it| !it.passed());
        let (rows, mut mending) = (attempt.as_ref().map_or(vec![], rows_of), Vec::new());
        let turns = if site.is_test { TRIED_TURNS } else { 2 };
        let last_turns = (0..rows.len()).rev().take(turns);
        for turn in last_turns.chain((rows.len() > turns).then_some(0)) {
            for value in other_values(rows[turn][0].unwrap_or(0), site, witness) {
                if run(witness, (turn as u32 + 1, value))?.passed() {
                    mending.push((wanted.rows.len() + turn, value));
                }
            }
        }
        if !mending.is_empty() {
            wanted.mending.push(mending);
        } else if 2 * wanted.mending.len() <= place {
            return Ok(None);
        }
        wanted.rows.extend(rows);
    }
    for witness in evidence.passing.iter().take(ANGEL_PASSES) {
        let (rows, start) = (rows_of(&run(witness, (0, 0))?), wanted.rows.len());
        // A test that runs once may not matter on this input.
        let flipped = || run(witness, (1, (rows[0][0] == Some(0)).into()));
        if !(site.is_test && rows.len() == 1 && flipped()?.passed()) {
            wanted.rows.extend(rows.into_iter().take(KEPT_TURNS));
            wanted.kept.extend(start..wanted.rows.len());
        }
    }
    Ok(Some(wanted))
}

fn other_values(own: i64, site: &AngelSite, witness: &Witness) -> BTreeSet<i64> {
    if site.is_test {
        return [(own == 0).into()].into();
    }
    let mut values = BTreeSet::from([own.wrapping_add(1), own.wrapping_sub(1), 0]);
    let mut words = witness.answer_words().zip(&witness.words);
    if let Some((right, printed)) = words.find(|(right, printed)| right != printed)
        && let (Ok(right), Ok(printed)) = (right.parse::<i64>(), printed.parse::<i64>())
    {
        let error = right.wrapping_sub(printed);
        values.extend([right, own.wrapping_add(error), own.wrapping_sub(error)]);
    }
    values.remove(&own);
    values
}

impl Specification {
    /// How many rows that should have kept their values do not. None if it mends too little.
    fn breaks(&self, value: Values<'_>) -> Option<usize> {
        let is_met = |&(row, wanted): &(usize, i64)| value(row) == Some(wanted);
        let mends = self.mending.iter().all(|it| it.iter().any(is_met));
        let broken = self
            .kept
            .iter()
            .filter(|&&row| value(row) != self.rows[row][0]);
        let most = self.kept.len() / 8;
        Some(mends.then(|| broken.take(most + 1).count())?).filter(|&it| it <= most)
    }

    fn leaves(&self, site: &AngelSite, own: &str) -> Vec<Column> {
        let column = |text: &str, value: Values<'_>| Column {
            text: text.to_owned(),
            values: (0..self.rows.len()).map(value).collect(),
        };
        let texts = [own].into_iter().chain(site.terms.iter().map(|it| &**it));
        let named = texts.enumerate().skip(site.is_test.into());
        let named = named.map(|(place, text)| column(text, &|row| self.rows[row][place]));
        let known = named.filter(|it| it.values.iter().any(Option::is_some));
        let constant = |&number: &i64| column(&number.to_string(), &|_| Some(number));
        known.chain(site.constants.iter().map(constant)).collect()
    }

    fn edits(&self, site: &AngelSite, code: &Code<'_>) -> Vec<Edit> {
        let (words, own) = (&code.dialect.words, &code.text[site.range.clone()]);
        let (math, leaves) = (code.math(), self.leaves(site, own));
        let (synthesis, mut found) = (
            Synthesis {
                words,
                math,
                leaves,
            },
            Vec::new(),
        );
        let mut offer = |value: Values<'_>, text: Wording<'_>| {
            if found.len() < 200 * EDITS_PER_SITE {
                found.extend(self.breaks(value).map(|broken| (broken, text())));
            }
        };
        let (old, holds) = (
            |row: usize| self.rows[row][0],
            |row: usize| self.rows[row][0] != Some(0),
        );
        if site.is_test {
            synthesis.tests(|value, text| {
                if !site.is_a_statement {
                    let both = |row| if holds(row) { value(row) } else { Some(0) };
                    offer(&both, &|| synthesis.join(own, words.and, &text()));
                    let either = |row| if holds(row) { Some(1) } else { value(row) };
                    offer(&either, &|| synthesis.join(own, words.or, &text()));
                }
                offer(value, text);
            });
        } else {
            synthesis.numbers(&mut offer);
            // One value for a special case.
            let mends = |value, options: &[(usize, i64)]| options.iter().any(|it| it.1 == value);
            if let Some(special) =
                (-1..=1).find(|&value| self.mending.iter().all(|it| mends(value, it)))
            {
                synthesis.tests(|test, text| {
                    let chosen = |row| {
                        if test(row)? == 0 {
                            old(row)
                        } else {
                            Some(special)
                        }
                    };
                    let wording = || (words.choice)(&text(), &special.to_string(), own);
                    offer(&chosen, &wording)
                });
            }
        }
        found.sort_by_key(|(broken, text)| (*broken, text.matches(' ').count()));
        let (before, after) = (&code.text[..site.range.start], &code.text[site.range.end..]);
        let edit = |(_, text): &(usize, String)| {
            let text = match site.is_a_statement {
                true => (words.guard)(text, own),
                false => fitted(text, before, after),
            };
            let weight = 1e-3 / text.len().saturating_sub(own.len() / 2).max(1) as f64;
            let edit = Edit::new("angel", vec![Splice::new(site.range.clone(), text)]);
            Edit { weight, ..edit }
        };
        found.iter().take(EDITS_PER_SITE).map(edit).collect()
    }
}
