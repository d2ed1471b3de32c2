//! The search for an edit, or two, with which the program passes a whole run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::edits::{self, Clues, Edit, Splice};
use super::evidence::{Witness, Witnesses};
use super::ranking::{EditRanking, Leads};
use super::runs::{Runs, WholeRun};
use super::screen::{BuiltEdit, BuiltEdits, Queue};
use super::source_file::without_emptied_lines;
use super::switch::Switchboard;
use super::{angel, attack, harmless, margin, rivals};
use crate::base::budget::fix::{FIRST_EDITS, OVERFITTED_EDITS, SECOND_EDIT_BUILDS};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::engine::Failed;
use crate::model::Verdict;

/// Edits that are screened side by side before the best of them is examined.
const ROUND: usize = 32;
/// Pairs are made among so many of the likeliest edits.
const PAIRED_EDITS: usize = 2000;
/// The passing cases that an edit meets at once. The rest wait until it is the best one left.
const FIRST_PASSING: usize = 8;
/// The other edits of a line gain this once some edit there has mended the smallest failure.
const ANGELIC_LINE: f64 = 8.0;
/// An edit that mends some failures is followed up once it is this much likelier than any left.
const FOLLOW_UP: f64 = 10.0;

/// One that mends every failure with one verdict is this much likelier to be needed.
const WHOLE_KIND: f64 = 30.0;

/// How a search has ended.
pub enum Conclusion {
    /// This text passed a whole run of so many cases.
    Fixed(String, u64),
    /// Edits of these lines both passed, and disagree where no answer is known.
    Disputed(u32, u32),
    /// Edits pass the cases that the search has seen, and fail those that it has not.
    Overfitted,
}

/// A source of further edits, which takes runs of its own.
enum Resort {
    Angel,
    HarmlessPairs,
}

/// An edit that mends some failures, and breaks no case that passed.
#[derive(Clone)]
pub struct Partial {
    pub edit: Edit,
    pub line: u32,
    pub mended: usize,
    pub failures: usize,
    /// Where it mended all the evidence, and then failed a whole run.
    pub left: Option<Failed>,
    /// The failures that it leaves have another verdict, and so most likely another cause.
    mends_one_kind: bool,
    was_followed_up: bool,
}

impl Partial {
    /// How likely it is to be one of two edits that are needed.
    pub fn promise(&self) -> f64 {
        let kind = if self.mends_one_kind { WHOLE_KIND } else { 1.0 };
        kind * self.edit.weight * self.mended as f64 / self.failures as f64
    }
}

pub struct EditSearch<'r, 'a> {
    runs: &'r Runs<'a>,
    text: &'r str,
    leads: &'r Leads,
    /// Is given the text whose whole run starts, and None if that run fails.
    show: &'r dyn Fn(Option<&str>),
    pub evidence: Witnesses<'a>,
    pub conclusion: Option<Conclusion>,
    /// The best on each line.
    pub partials: Vec<Partial>,
    pub tried: usize,
    /// Every edit had its turn.
    pub is_complete: bool,
    /// Edits of constants that have not yet been tried for leaving more room.
    constants: Vec<Edit>,
    /// The builds that are left, in the search for a second edit.
    builds_left: Option<usize>,
    refuted: usize,
}

impl<'r, 'a> EditSearch<'r, 'a> {
    pub fn new(
        runs: &'r Runs<'a>,
        text: &'r str,
        leads: &'r Leads,
        show: &'r dyn Fn(Option<&str>),
        evidence: Witnesses<'a>,
    ) -> Self {
        Self {
            runs,
            text,
            leads,
            show,
            evidence,
            conclusion: None,
            partials: Vec::new(),
            tried: 0,
            is_complete: false,
            constants: Vec::new(),
            builds_left: None,
            refuted: 0,
        }
    }

    fn goes_on(&self) -> bool {
        self.conclusion.is_none() && !self.runs.is_over() && self.builds_left != Some(0)
    }

    /// Each with the number of edits that are tried before it, the earliest last.
    fn resorts(&self) -> Vec<(usize, Resort)> {
        if self.builds_left.is_some() || self.evidence.failing[0].case.expected.is_none() {
            return Vec::new();
        }
        // The kind of edit that a named mistake calls for is mostly found by itself.
        let patience = if self.leads.name_a_remedy() { 8 } else { 1 };
        let first = patience * self.runs.syntax.most_switched_edits() / 2;
        vec![(6 * first, Resort::HarmlessPairs), (first, Resort::Angel)]
    }

    /// What was found stays in `self`, even after an error.
    pub fn run(&mut self) -> Result<()> {
        let (runs, is_stored_only) = (self.runs, self.runs.only_stored_cases().is_some());
        let Some((code, grammar)) = runs.syntax.parse(self.text) else {
            return Ok(());
        };
        let (switchboard, ranking) = (
            Switchboard::new(&code, runs.syntax, grammar),
            EditRanking::new(&code, self.leads, &self.evidence),
        );
        let suspicion =
            |evidence: &Witnesses<'_>, offset| match evidence.runs(&evidence.failing[0], offset) {
                true => ranking.suspicion(offset),
                false => 0.0,
            };
        let clues = Clues {
            factors: self.leads.factors.clone(),
            ..self.evidence.clues()
        };
        let mut edits = edits::edits(&code, grammar, &clues, &|offset| {
            suspicion(&self.evidence, offset)
        });
        ranking.weigh(&mut edits, &self.evidence, is_stored_only);
        // The size of an array and the constant of a named mistake must be exact, and get no margin.
        if !self.leads.name_a_remedy()
            && !self.leads.point_at_a_small_array(&self.evidence.failing[0])
        {
            self.constants = Vec::from_iter(
                edits
                    .iter()
                    .filter(|it| margin::changes_a_constant(it))
                    .cloned(),
            );
        }
        // A pair must be tried after its halves, and an edit that needs its own build may be tried late.
        let halves: Vec<Edit> = edits
            .iter()
            .take(PAIRED_EDITS)
            .filter(|edit| switchboard.takes(edit))
            .cloned()
            .collect();
        edits.extend(edits::pairs(&halves, |edit| ranking.line_of(edit)));
        edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));

        let mut queue = Queue::new(runs, &switchboard, edits, &self.evidence);
        let (mut angelic_lines, mut resorts) = (BTreeSet::new(), self.resorts());
        while self.goes_on() {
            let programs = queue.build_next(&self.evidence)?;
            let lines = self.try_all(
                programs.as_deref().unwrap_or_default(),
                &[],
                &switchboard,
                &ranking,
            )?;
            let new = &lines - &angelic_lines;
            queue.reweigh(|edit| {
                if new.contains(&ranking.line_of(edit)) {
                    ANGELIC_LINE
                } else {
                    1.0
                }
            });
            angelic_lines.extend(lines);
            if queue.is_retrying() && programs.as_ref().is_some_and(Vec::is_empty) {
                continue;
            }
            self.builds_left = self.builds_left.map(|left| left - 1);
            let followed_up = self.goes_on() && self.follow_up(queue.best_weight())?;
            let is_due = |(after, _): &mut (usize, _)| {
                self.goes_on() && (self.tried >= *after || programs.is_none())
            };
            if let Some((_, resort)) = resorts.pop_if(is_due) {
                let evidence = &self.evidence;
                queue.put_first(match resort {
                    Resort::Angel => {
                        let mut found = angel::edits(runs, &switchboard, evidence, &|at| {
                            suspicion(evidence, at)
                        })?;
                        ranking.weigh(&mut found, evidence, is_stored_only);
                        found
                    }
                    Resort::HarmlessPairs => {
                        harmless::pairs(runs, &switchboard, evidence, &halves)?
                    }
                });
            } else if programs.is_none() && !followed_up && !self.runs.is_over() {
                self.is_complete = true;
                break;
            }
        }
        interrupt::check()
    }

    /// Returns the lines on which an edit has mended the smallest failure and kept the first passes.
    /// A fix is compared with the edits after it, and with the `further_rivals`.
    fn try_all(
        &mut self,
        programs: &[BuiltEdits<'_, 'a>],
        further_rivals: &[BuiltEdit<'_, '_, 'a>],
        switchboard: &Switchboard<'_>,
        ranking: &EditRanking<'_>,
    ) -> Result<BTreeSet<u32>> {
        let mut edits: Vec<BuiltEdit<'_, '_, 'a>> = programs
            .iter()
            .flat_map(|built| (0..built.edits.len()).map(move |edit| (built, edit)))
            .collect();
        edits.sort_by(|left, right| {
            right.0.edits[right.1]
                .weight
                .total_cmp(&left.0.edits[left.1].weight)
        });
        let mut lines = BTreeSet::new();
        for (round, chunk) in edits.chunks(ROUND).enumerate() {
            let evidence = &self.evidence;
            let outcomes = self.runs.each(
                if self.goes_on() { chunk } else { &[] },
                |&(built, edit)| {
                    // The smallest failure, and the cases that last refuted other edits.
                    let passing = evidence.passing.iter().take(FIRST_PASSING);
                    built.passes(
                        edit,
                        evidence.failing.iter().take(1).chain(passing),
                        evidence,
                    )
                },
            )?;
            self.tried += outcomes.iter().flatten().count();
            for (place, &(built, edit)) in chunk
                .iter()
                .enumerate()
                .filter(|(place, _)| outcomes.get(*place) == Some(&Some(true)))
            {
                let line = ranking.line_of(&built.edits[edit]);
                lines.insert(line);
                if self.conclusion.is_none()
                    && let Some(partial) = self.examine((built, edit), line)?
                {
                    let rivals = [further_rivals, &edits[round * ROUND + place + 1..]].concat();
                    if !self.try_roomier(&partial.edit, &rivals, switchboard, ranking)? {
                        self.verify((built, edit), partial, &rivals, ranking)?;
                    }
                }
            }
        }
        Ok(lines)
    }

    /// Tries the edits of the same constant that leave more room. Returns whether the search has ended.
    fn try_roomier(
        &mut self,
        edit: &Edit,
        rivals: &[BuiltEdit<'_, '_, 'a>],
        switchboard: &Switchboard<'_>,
        ranking: &EditRanking<'_>,
    ) -> Result<bool> {
        let roomier = margin::roomier(self.text, edit, &self.constants);
        let Some(constant) = roomier.first() else {
            return Ok(false);
        };
        // Other edits of this constant are meant to differ from these.
        let is_elsewhere = |(built, other): &BuiltEdit<'_, '_, 'a>| {
            [edit, constant]
                .iter()
                .all(|it| !built.edits[*other].overlaps(it))
        };
        let rivals = Vec::from_iter(rivals.iter().copied().filter(is_elsewhere));
        self.constants
            .retain(|it| roomier.iter().all(|taken| taken.changes != it.changes));
        let mut queue = Queue::new(self.runs, switchboard, roomier, &self.evidence);
        while self.goes_on()
            && let Some(programs) = queue.build_next(&self.evidence)?
        {
            self.try_all(&programs, &rivals, switchboard, ranking)?;
        }
        // The time ran out before it was known whether the tight edit is the best, so that stays unconfirmed.
        if self.conclusion.is_none() && self.runs.is_over() {
            (self.show)(Some(&edit.apply(self.text)));
        }
        Ok(!self.goes_on())
    }

    /// Runs an edit on all of the evidence, and returns it if it passes all.
    fn examine(
        &mut self,
        (built, edit): BuiltEdit<'_, '_, 'a>,
        line: u32,
    ) -> Result<Option<Partial>> {
        let (evidence, cores) = (&self.evidence, &self.runs.job.bench.cores);
        let passes = |witness: &Witness| Ok(built.run(edit, witness, evidence)?.passed());
        let outcomes = cores.map(evidence.to_mend(), passes)?;
        let mended = outcomes.iter().filter(|&&it| it).count();
        let mut left = evidence
            .to_mend()
            .iter()
            .zip(&outcomes)
            .filter(|(_, is_mended)| !**is_mended);
        let mut partial = Partial {
            mends_one_kind: mended < outcomes.len()
                && left.all(|(it, _)| it.verdict != evidence.failing[0].verdict),
            edit: built.edits[edit].clone(),
            line,
            mended,
            failures: evidence.to_mend().len(),
            left: None,
            was_followed_up: false,
        };
        if mended < partial.failures && !self.is_promising(&partial) {
            return Ok(None);
        }
        let rest = evidence
            .failing
            .iter()
            .skip(partial.failures)
            .filter(|_| mended == partial.failures);
        let outcomes = cores.map_until(evidence.passing.iter().chain(rest), passes, |&it| !it)?;
        match (
            outcomes.last(),
            outcomes.len().checked_sub(evidence.passing.len() + 1),
        ) {
            (Some(false), None) => self.evidence.passing[..outcomes.len()].rotate_right(1),
            (Some(false), Some(place)) => {
                self.evidence.failing[1..=partial.failures + place].rotate_right(1);
                partial.failures += 1;
                partial.mends_one_kind =
                    self.evidence.failing[1].verdict != self.evidence.failing[0].verdict;
                self.keep(partial);
            }
            _ if mended == partial.failures => return Ok(Some(partial)),
            _ => self.keep(partial),
        }
        Ok(None)
    }

    /// The attack on an edit that no evidence refutes, its whole run, and its `rivals`.
    fn verify(
        &mut self,
        own @ (built, edit): BuiltEdit<'_, '_, 'a>,
        mut partial: Partial,
        rivals: &[BuiltEdit<'_, '_, 'a>],
        ranking: &EditRanking<'_>,
    ) -> Result<()> {
        let (runs, numbers) = (
            self.runs,
            Vec::from_iter(partial.edit.new_numbers(self.text)),
        );
        let edited = |edit: &Edit| without_emptied_lines(runs.original, &edit.apply(self.text));
        let text = edited(&partial.edit);
        if self.has_a_needless_change(&partial.edit)? {
            return Ok(());
        }
        let refuting = match attack::refutation(runs, &self.evidence, built, edit, &numbers)? {
            Some(case) => case,
            None => {
                (self.show)(Some(&text));
                match runs.whole_run(&text, &self.evidence.telling_cases())? {
                    WholeRun::Passed(cases) => {
                        let rival = rivals::disputing(runs, &self.evidence, own, rivals, &edited)?;
                        self.conclusion =
                            Some(rival.map_or(Conclusion::Fixed(text, cases), |rival| {
                                Conclusion::Disputed(partial.line, ranking.line_of(&rival))
                            }));
                        return Ok(());
                    }
                    WholeRun::Failed(failed) => Arc::clone(&partial.left.insert(*failed).case),
                    WholeRun::Refused => {
                        (self.show)(None);
                        return Ok(());
                    }
                }
            }
        };
        (self.show)(None);
        self.refuted += 1;
        if runs.only_stored_cases().is_some() && self.refuted > OVERFITTED_EDITS {
            self.conclusion = Some(Conclusion::Overfitted);
        }
        if self.evidence.add(refuting)? != Verdict::Accepted {
            partial.failures += 1;
            self.keep(partial);
        }
        Ok(())
    }

    /// Whether a pair passes the evidence without one of its changes. The rest then has its own turn.
    fn has_a_needless_change(&self, edit: &Edit) -> Result<bool> {
        let ([one, other], true) = (&edit.changes[..], edit.is("pair")) else {
            return Ok(false);
        };
        let Self {
            runs,
            text,
            evidence,
            ..
        } = self;
        let suffices = |change: &&Splice| {
            let text = Edit::new("pair", vec![(*change).clone()]).apply(text);
            let Ok(program) = runs.build(&text, &runs.job.problem.limits)? else {
                return Ok(false);
            };
            let mut outcomes = evidence
                .witnesses()
                .map(|it| Ok(program.run(&it.case, None)?.passed()));
            outcomes.find(|it| *it != Ok(true)).unwrap_or(Ok(true))
        };
        Ok(runs.each(&[one, other], suffices)?.contains(&Some(true)))
    }

    fn keep(&mut self, partial: Partial) {
        if self.is_promising(&partial) {
            self.partials.retain(|other| other.line != partial.line);
            self.partials.push(partial);
        }
    }

    /// Whether it is the best on its line, and among the best of all.
    fn is_promising(&self, partial: &Partial) -> bool {
        let better: Vec<_> = self
            .partials
            .iter()
            .filter(|other| other.promise() >= partial.promise())
            .collect();
        better.len() < FIRST_EDITS && better.iter().all(|other| other.line != partial.line)
    }

    /// Searches for a second edit on top of the best first one, if that is far likelier than
    /// `rest`, the likeliest edit that is left. Returns whether it did.
    fn follow_up(&mut self, rest: f64) -> Result<bool> {
        let open = self
            .partials
            .iter_mut()
            .filter(|it| !it.was_followed_up && it.promise() > FOLLOW_UP * rest);
        let Some(first) = open
            .max_by(|one, other| one.promise().total_cmp(&other.promise()))
            .filter(|_| self.builds_left.is_none())
        else {
            return Ok(false);
        };
        first.was_followed_up = true;
        let text = first.edit.apply(self.text);
        // Edits are not screened on a case that times out, since each would take the whole limit.
        let left = first
            .left
            .as_ref()
            .filter(|left| left.attempt.verdict != Verdict::TimeLimit);
        if let Some(evidence) =
            self.evidence
                .again(self.runs, &text, left.map(|left| &left.case))?
        {
            let leads = Leads::default();
            let mut search = EditSearch {
                builds_left: Some(SECOND_EDIT_BUILDS),
                ..EditSearch::new(self.runs, &text, &leads, self.show, evidence)
            };
            let outcome = search.run();
            (self.tried, self.conclusion) = (self.tried + search.tried, search.conclusion);
            outcome?;
        }
        Ok(true)
    }
}
