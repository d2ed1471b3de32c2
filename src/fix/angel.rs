//! Lets the runs steer, as Angelix does: finds an expression that makes the failing cases pass when
//! it is given another value, and then looks for an expression that has those values.

use super::edits::{self, AngelSite, Edit, Splice, Switchboard, fitted};
use super::evidence::{Witness, Witnesses};
use super::runs::Runs;
use super::screen::{BuiltEdits, Queue};
use super::synthesis::{Column, Synthesis};
use crate::base::budget::fix::{ANGEL_FAILURES, ANGEL_PASSES, ANGEL_SITES};
use crate::base::error::Result;

/// Starts the line that a coverage runtime prints for each of the first turns of its angel.
const MARK: &str = "#judge-angel ";
const LOGGED_TURNS: usize = 32;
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
        edits::angel_sites(code, grammar, suspicion, ANGEL_SITES),
    );
    let probes = sites.iter().enumerate().map(|(place, site)| {
        let own = &code.text[site.range.clone()];
        let text = if site.is_a_statement {
            (words.guard)(&write(words.always, &site.terms), own)
        } else {
            write(
                &if site.is_test {
                    format!("{0}{0}({own})", words.not)
                } else {
                    own.to_owned()
                },
                &site.terms,
            )
        };
        Edit::new(
            &format!("probe/{place}"),
            vec![Splice::new(site.range.clone(), text)],
        )
    });
    let (mut queue, mut found) = (
        Queue::new(runs, switchboard, Vec::new(), evidence),
        Vec::new(),
    );
    queue.put_first(probes.collect());
    while queue.is_retrying()
        && let Some(programs) = queue.build_next(evidence)?
    {
        for built in &programs {
            let synthesise = |&probe: &usize| {
                let place = built.edits[probe]
                    .class
                    .rsplit('/')
                    .next()
                    .and_then(|it| it.parse::<usize>().ok());
                let site = &sites[place.unwrap_or(0)];
                Ok(specify(built, probe, site, evidence)?
                    .map(|wanted| wanted.edits(site, switchboard)))
            };
            found.extend(
                runs.each(&Vec::from_iter(0..built.edits.len()), synthesise)?
                    .into_iter()
                    .flatten()
                    .flatten()
                    .flatten(),
            );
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
    let run = |witness: &Witness, angel| {
        built.run_on(Some(probe), &witness.case, evidence.budget(witness), angel)
    };
    let rows_of = |stderr: &str| -> Vec<Snapshot> {
        let rows = stderr
            .lines()
            .filter_map(|line| line.strip_prefix(MARK))
            .map(|line| {
                line.split(' ')
                    .map(|it| it.parse().ok())
                    .collect::<Snapshot>()
            });
        rows.filter(|row| row.len() == site.terms.len() + 1 && row[0].is_some())
            .collect()
    };
    let (mut wanted, failing) = (
        Specification::default(),
        evidence.failing.iter().take(ANGEL_FAILURES),
    );
    for (place, witness) in failing.enumerate() {
        let attempt = run(witness, (0, 0))?;
        let (rows, mut mending) = (
            if attempt.passed() {
                Vec::new()
            } else {
                rows_of(&attempt.run.stderr)
            },
            Vec::new(),
        );
        let turns = if site.is_test { TRIED_TURNS } else { 2 };
        for turn in (0..rows.len())
            .rev()
            .take(turns)
            .chain((rows.len() > turns).then_some(0))
        {
            for value in other_values(rows[turn][0].unwrap_or(0), site, witness) {
                if run(witness, (turn as u32 + 1, value))?.passed() {
                    mending.push((wanted.rows.len() + turn, value));
                }
            }
        }
        if mending.is_empty() && 2 * wanted.mending.len() <= place {
            return Ok(None);
        }
        wanted.rows.extend(rows);
        wanted
            .mending
            .extend(Some(mending).filter(|it| !it.is_empty()));
    }
    for witness in evidence.passing.iter().take(ANGEL_PASSES) {
        let rows = rows_of(&run(witness, (0, 0))?.run.stderr);
        // A test that runs once may not matter on this input.
        if !matches!(&rows[..], [only] if site.is_test && run(witness, (1, (only[0] == Some(0)).into()))?.passed())
        {
            wanted
                .kept
                .extend(wanted.rows.len()..wanted.rows.len() + rows.len().min(LOGGED_TURNS / 4));
            wanted.rows.extend(rows.into_iter().take(LOGGED_TURNS / 4));
        }
    }
    Ok(Some(wanted))
}

fn other_values(own: i64, site: &AngelSite, witness: &Witness) -> Vec<i64> {
    if site.is_test {
        return vec![(own == 0).into()];
    }
    let differing = witness
        .answer_words()
        .zip(&witness.words)
        .find(|(right, printed)| right != printed);
    let numbers = differing
        .and_then(|(right, printed)| right.parse::<i64>().ok().zip(printed.parse::<i64>().ok()));
    let by_answer = numbers.into_iter().flat_map(|(right, printed)| {
        [
            right,
            own.wrapping_add(right.wrapping_sub(printed)),
            own.wrapping_sub(right.wrapping_sub(printed)),
        ]
    });
    let mut values: Vec<i64> = [own.wrapping_add(1), own.wrapping_sub(1), 0]
        .into_iter()
        .chain(by_answer)
        .filter(|&it| it != own)
        .collect();
    values.sort_unstable();
    values.dedup();
    values
}

impl Specification {
    /// How many rows that should have kept their values do not. None if it mends too little.
    fn breaks(&self, value: &dyn Fn(usize) -> Option<i64>) -> Option<usize> {
        let mends = |options: &Vec<(usize, i64)>| {
            options
                .iter()
                .any(|&(row, wanted)| value(row) == Some(wanted))
        };
        let broken = || {
            self.kept
                .iter()
                .filter(|&&row| value(row) != self.rows[row][0])
                .take(self.kept.len() / 8 + 1)
                .count()
        };
        self.mending
            .iter()
            .all(mends)
            .then(broken)
            .filter(|&broken| broken <= self.kept.len() / 8)
    }

    fn edits(&self, site: &AngelSite, Switchboard { code, .. }: &Switchboard<'_>) -> Vec<Edit> {
        let (words, own) = (&code.dialect.words, &code.text[site.range.clone()]);
        let column = |(place, text): (usize, &str)| Column {
            text: text.to_owned(),
            values: self.rows.iter().map(|row| row[place]).collect(),
        };
        let constant = |number: &i64| Column {
            text: number.to_string(),
            values: vec![Some(*number); self.rows.len()],
        };
        let named = [own]
            .into_iter()
            .chain(site.terms.iter().map(String::as_str))
            .enumerate()
            .skip(site.is_test.into());
        let leaves = named
            .map(column)
            .filter(|it| it.values.iter().any(Option::is_some))
            .chain(site.constants.iter().map(constant))
            .collect();
        let synthesis = Synthesis {
            words,
            math: code.math(),
            leaves,
        };
        let mut found: Vec<(usize, String)> = Vec::new();
        let mut offer = |value: &dyn Fn(usize) -> Option<i64>, text: &dyn Fn() -> String| {
            if found.len() < 200 * EDITS_PER_SITE {
                found.extend(self.breaks(value).map(|broken| (broken, text())));
            }
        };
        let (own_value, mut answers) = (
            |row: usize| self.rows[row][0],
            self.mending[0].iter().map(|&(_, value)| value),
        );
        if site.is_test {
            synthesis.tests(|value, text| {
                if !site.is_a_statement {
                    offer(
                        &|row| {
                            if own_value(row) == Some(0) {
                                Some(0)
                            } else {
                                value(row)
                            }
                        },
                        &|| synthesis.join(own, words.and, &text()),
                    );
                    offer(
                        &|row| {
                            if own_value(row) == Some(0) {
                                value(row)
                            } else {
                                Some(1)
                            }
                        },
                        &|| synthesis.join(own, words.or, &text()),
                    );
                }
                offer(value, text);
            });
        } else {
            synthesis.numbers(&mut offer);
            // One value for a special case.
            if let Some(special) = answers.find(|&it| {
                (-1..=1).contains(&it)
                    && self
                        .mending
                        .iter()
                        .all(|options| options.iter().any(|option| option.1 == it))
            }) {
                synthesis.tests(|value, text| {
                    offer(
                        &|row| {
                            if value(row)? == 0 {
                                own_value(row)
                            } else {
                                Some(special)
                            }
                        },
                        &|| (words.choice)(&text(), &special.to_string(), own),
                    )
                });
            }
        }
        found.sort_by_key(|(broken, text)| (*broken, text.matches(' ').count()));
        let (before, after) = (&code.text[..site.range.start], &code.text[site.range.end..]);
        let edit = |(_, text): &(usize, String)| {
            let text = if site.is_a_statement {
                (words.guard)(text, own)
            } else {
                fitted(text, before, after)
            };
            Edit {
                weight: 1e-3 / text.len().saturating_sub(own.len() / 2).max(1) as f64,
                ..Edit::new("angel", vec![Splice::new(site.range.clone(), text)])
            }
        };
        found.iter().take(EDITS_PER_SITE).map(edit).collect()
    }
}
