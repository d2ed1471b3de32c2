//! Ranks the lines of a source by how likely each is to hold the fault.

use std::collections::{BTreeMap, HashMap};

use tree_sitter::Node;

use super::priors::Priors;
use crate::language::coverage::Instrumented;
use crate::language::syntax::{Code, NodeRole, Plumbing, below};
use crate::model::Suspect;
use crate::model::note::Suspicion;

pub const MOST_SUSPECTS: usize = 3;
/// Suspects are named only if they hold this share of all the suspicion.
const LEAST_SHARE: f64 = 0.3;
/// How much more suspect a line is for each further sign.
const BRANCH_TELLS: f64 = 2.0;
const PARTS_FROM_NEIGHBOUR: f64 = 1.5;
const NAMES_A_LEAD: f64 = 1.5;
const UNUSED: f64 = 1e-6;
pub const PLUMBING: f64 = 0.01;

/// What the runs of one build have counted. The smallest failure comes first.
pub struct Spectrum<'s> {
    pub instrumented: &'s Instrumented,
    pub failing: Vec<&'s [u64]>,
    pub passing: Vec<&'s [u64]>,
    pub neighbour: Option<&'s [u64]>,
}

#[derive(Debug, Clone)]
pub struct LineScore {
    /// The scores of all lines add up to 1.
    pub score: f64,
    /// The part of that which the runs and the leads account for, with 1 for no sign at all.
    pub evidence: f64,
    reason: Suspicion,
}

/// The class of a line among the priors.
pub fn class_of(code: &Code<'_>, step: Node<'_>) -> String {
    let nodes: Vec<Node<'_>> = code
        .head(step)
        .into_iter()
        .flat_map(below)
        .take(200)
        .collect();
    let kind = match code.role(step) {
        NodeRole::If => "if",
        NodeRole::Loop if code.text_of(step).starts_with("while") => "while",
        NodeRole::Loop => "for",
        _ if code.reads_input(step) => "read",
        _ if code.is_print(step) => "print",
        NodeRole::Return => "return",
        NodeRole::Break | NodeRole::Continue => "jump",
        NodeRole::Declaration => "assign",
        _ if nodes
            .iter()
            .take(2)
            .any(|&it| matches!(code.role(it), NodeRole::Assignment | NodeRole::Step)) =>
        {
            "assign"
        }
        _ => "call",
    };
    let count = |role| nodes.iter().filter(|&&it| code.role(it) == role).count();
    let literal = match (count(NodeRole::Number), count(NodeRole::Text)) {
        (0, 0) => "no literal",
        (0, _) => "text",
        _ if nodes.iter().any(|&it| {
            code.role(it) == NodeRole::Number && !["0", "1"].contains(&code.text_of(it))
        }) =>
        {
            "number"
        }
        _ => "0 or 1",
    };
    format!(
        "line/{kind}/{} operators/{literal}",
        count(NodeRole::Binary).min(3)
    )
}

/// The lines that the smallest failure runs. `leads` are words that the fault is likely to be near.
pub fn score(
    code: &Code<'_>,
    spectrum: Option<&Spectrum<'_>>,
    leads: &[String],
) -> BTreeMap<u32, LineScore> {
    let mut lines: BTreeMap<u32, LineScore> = BTreeMap::new();
    let mut mentions: HashMap<&str, usize> = HashMap::new();
    code.nodes()
        .filter(|it| it.child_count() == 0)
        .for_each(|it| *mentions.entry(code.text_of(it)).or_default() += 1);
    let plumbing = Plumbing::of(code);
    for step in code.nodes().filter(|&node| code.is_step(node)) {
        let line = code.line_at(step.start_byte());
        let (mut evidence, mut reason) = spectrum.map_or((1.0, Suspicion::OftenWrong), |it| {
            it.weigh(step.start_byte(), line)
        });
        let mut words = code
            .head(step)
            .into_iter()
            .flat_map(below)
            .filter(|it| it.child_count() == 0)
            .map(|it| code.text_of(it));
        if let Some(lead) = words
            .find(|word| leads.iter().any(|lead| lead == word))
            .filter(|_| !code.reads_input(step))
        {
            evidence *= NAMES_A_LEAD;
            if reason == Suspicion::OftenWrong {
                reason = Suspicion::Names(lead.to_owned());
            }
        }
        // A value that is never used again cannot be the fault.
        let first = code
            .head(step)
            .into_iter()
            .flat_map(below)
            .find(|&it| code.role(it) == NodeRole::Name);
        if class_of(code, step).starts_with("line/assign")
            && first.is_some_and(|name| mentions.get(code.text_of(name)) == Some(&1))
        {
            evidence *= UNUSED;
        }
        let own = LineScore {
            score: evidence
                * Priors::rate(&class_of(code, step))
                * if plumbing.contains(step.start_byte()) {
                    PLUMBING
                } else {
                    1.0
                },
            evidence,
            reason,
        };
        if lines.get(&line).map_or(0.0, |known| known.score) < own.score {
            lines.insert(line, own);
        }
    }
    let total: f64 = lines.values().map(|it| it.score).sum();
    lines.values_mut().for_each(|it| it.score /= total);
    lines
}

/// Empty where no few lines stand out.
pub fn name(lines: BTreeMap<u32, LineScore>) -> Vec<Suspect> {
    let mut best: Vec<_> = lines.into_iter().collect();
    best.sort_by(|(_, one), (_, other)| other.score.total_cmp(&one.score));
    best.truncate(MOST_SUSPECTS);
    if best.iter().map(|(_, it)| it.score).sum::<f64>() < LEAST_SHARE {
        best.retain(|(_, it)| matches!(it.reason, Suspicion::Spectrum { failing, passing, .. } if failing.0 == failing.1 && failing.1 >= 3 && passing.0 * 6 <= passing.1));
    }
    best.into_iter()
        .map(|(line, it)| Suspect {
            line,
            reason: it.reason.into(),
        })
        .collect()
}

impl Spectrum<'_> {
    /// Of the failing runs and of the passing ones: how many pass the counter, and of how many.
    fn share(&self, counter: usize) -> [(usize, usize); 2] {
        [&self.failing, &self.passing].map(|runs| {
            (
                runs.iter().filter(|hits| hits[counter] > 0).count(),
                runs.len(),
            )
        })
    }

    fn weigh(&self, offset: usize, line: u32) -> (f64, Suspicion) {
        let rate = |(some, all): (usize, usize)| (some as f64 + 0.5) / (all as f64 + 1.0);
        let parts = |counter: usize| {
            self.neighbour
                .zip(self.failing.first())
                .is_some_and(|(its, own)| (its[counter] > 0) != (own[counter] > 0))
        };
        let (mut evidence, mut reason, mut contrast) = (1.0, Suspicion::OftenWrong, 0.4);
        let own = self
            .instrumented
            .counter_at(offset)
            .filter(|_| !self.failing.is_empty());
        if let Some(counter) = own {
            let [failing, passing] = self.share(counter);
            if self.failing[0][counter] == 0 {
                return (0.0, reason);
            }
            // A single fault is run by every failure, and the fewer passes run it the better.
            evidence = (failing.0 as f64 / failing.1 as f64).powi(3) * 2.0 / (1.0 + rate(passing));
            if passing.1 > 0 && rate(failing) - rate(passing) > contrast {
                (reason, contrast) = (
                    Suspicion::Spectrum {
                        is_a_branch: false,
                        failing,
                        passing,
                    },
                    rate(failing) - rate(passing),
                );
            }
        }
        let mut tells: f64 = 0.0;
        for counter in self
            .instrumented
            .guarded_by(line)
            .filter(|_| !self.passing.is_empty())
        {
            let [failing, passing] = self.share(counter);
            tells = tells.max((rate(failing) - rate(passing)).abs());
            if tells > contrast {
                (reason, contrast) = (
                    Suspicion::Spectrum {
                        is_a_branch: true,
                        failing,
                        passing,
                    },
                    tells,
                );
            }
        }
        evidence *= 1.0 + (BRANCH_TELLS - 1.0) * tells;
        if own
            .into_iter()
            .chain(self.instrumented.guarded_by(line))
            .any(parts)
        {
            evidence *= PARTS_FROM_NEIGHBOUR;
            if reason == Suspicion::OftenWrong {
                reason = Suspicion::PartsFromNeighbour;
            }
        }
        (evidence, reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Syntax;

    #[test]
    fn readers_and_their_helpers_are_plumbing_and_the_solution_is_not() {
        let text =
            "class Main { static int skip() { return 1; } static int nextInt() { return skip() + in.read(); }
            static int nextState(int s) { return s + 2; }
            public static void main(String[] a) { nextState(nextInt()); } }
            class FastWriter { void put(OutputStream to) { int size = 3; } }
            class GrahamScan { int next(int turn) { return turn; } }";
        let (code, _) = Syntax::of("Main.java".as_ref()).parse(text).unwrap();
        let plumbing = Plumbing::of(&code);
        let found = [
            "return 1",
            "return skip",
            "size",
            "s + 2",
            "nextInt());",
            "return turn",
        ];
        assert_eq!(
            found.map(|words| plumbing.contains(text.find(words).unwrap())),
            [true, true, true, false, false, false]
        );
    }
}
