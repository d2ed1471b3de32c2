//! Many edits in one build. A file in the working folder says which of them is on.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::{Edit, apply_within};
use super::site::{Site, Sites};
use crate::base::interrupt;
use crate::language::Syntax;
use crate::language::coverage::{Instrumentation, instrument};
use crate::language::syntax::{
    Choice, Code, CoverageRuntime, EDITS_MARK, EditKind, Grammar, Splice, Switching, Wrap,
    with_wraps,
};

/// Each language's coverage runtime or loader reads it.
pub const SWITCH_FILE: &str = "judge-switch";

/// For each edit, whether it can go behind a switch. The others need a build each.
pub fn switchable(text: &str, syntax: Syntax, edits: &[Edit]) -> Vec<bool> {
    let Some((code, Grammar { idioms, .. })) = syntax.parse(text) else {
        return vec![false; edits.len()];
    };
    if let Switching::Loader(_) = idioms.switching {
        return vec![true; edits.len()];
    }
    let sites = Sites::of(&code);
    let fits = |edit: &Edit| {
        // The branches of a switch must all have the same type.
        let retypes = |change: &Splice| {
            let both = change.text.clone() + &text[change.range.clone()];
            idioms.retyping_calls.iter().any(|call| both.contains(call))
        };
        let changes_type =
            idioms.infers_types && edit.kind == EditKind::Type || edit.changes.iter().any(retypes);
        !changes_type
            && interrupt::check().is_ok()
            && edit
                .changes
                .iter()
                .all(|change| sites.around(change).is_some())
    };
    edits.iter().map(fits).collect()
}

/// A source that holds edits, each of which is off until the switch file names it.
pub struct Switched<'a> {
    pub text: String,
    original: &'a str,
    syntax: Syntax,
    edits: Vec<Edit>,
    is_loader: bool,
}

impl<'a> Switched<'a> {
    /// The edits must be [`switchable`].
    pub fn new(original: &'a str, syntax: Syntax, edits: Vec<Edit>) -> Option<Self> {
        let (code, grammar) = syntax.parse(original)?;
        let (text, is_loader) = match grammar.idioms.switching {
            Switching::Loader(loader) => (loader(&code), true),
            Switching::Branches(write) => (
                with_branches(&code, &grammar.coverage, &edits, write)?,
                false,
            ),
        };
        Some(Self {
            text,
            original,
            syntax,
            edits,
            is_loader,
        })
    }

    /// What [`SWITCH_FILE`] must hold to turn on one edit, or none, for at most `budget` steps.
    pub fn switch(&self, edit: Option<usize>, budget: u64) -> String {
        if !self.is_loader {
            return format!("{} {budget}", edit.unwrap_or(self.edits.len()));
        }
        let text = edit.map_or_else(
            || self.original.to_owned(),
            |edit| self.edits[edit].apply(self.original),
        );
        instrument(&text, self.syntax, Some(budget)).map_or(text, |counting| counting.text)
    }

    /// Whether the compiler may refuse an edit with an error elsewhere, such as a missing `return`.
    pub fn reaches_far(&self, edit: usize) -> bool {
        let Edit { kind, changes, .. } = &self.edits[edit];
        match kind {
            EditKind::Jump | EditKind::Reset => true,
            EditKind::Order => changes[0].text.ends_with(';'),
            EditKind::Deletion => changes[0].is_deletion(),
            // It takes part in inferring the types around it.
            EditKind::Name => {
                (self.syntax.grammar()).is_some_and(|grammar| grammar.idioms.infers_types)
            }
            _ => false,
        }
    }

    /// The edits to leave out after a failed build: those on the lines of the compiler's errors.
    pub fn blamed(&self, file_name: &str, compiler_output: &str) -> BTreeSet<usize> {
        let mut owners: Vec<Vec<usize>> = vec![Vec::new()];
        for line in self.text.lines() {
            let marked = line
                .strip_prefix(EDITS_MARK)
                .and_then(|rest| rest.split_once("*/"));
            owners.push(match marked {
                Some((edits, _)) => edits
                    .split(' ')
                    .filter_map(|edit| edit.parse().ok())
                    .collect(),
                None => owners[owners.len() - 1].clone(),
            });
        }
        let place = format!("{file_name}:");
        let mut blamed = BTreeSet::new();
        let mut in_aside = false;
        for line in compiler_output.lines() {
            // Some compilers name the place on the line after the message.
            if !line.trim_start().starts_with("-->") {
                in_aside = line.starts_with(['n', 'h']) && !line.starts_with(&place)
                    || line.contains("warning")
                    || line.contains("note:") && !line.contains("in expansion of");
            }
            let number = line
                .split_once(&place)
                .filter(|_| !in_aside)
                .and_then(|(_, rest)| rest.split(':').next()?.parse::<usize>().ok());
            blamed.extend(
                number
                    .and_then(|number| owners.get(number))
                    .into_iter()
                    .flatten(),
            );
        }
        blamed
    }
}

fn with_branches(
    code: &Code<'_>,
    runtime: &CoverageRuntime,
    edits: &[Edit],
    write: fn(&Choice<'_>) -> (String, String),
) -> Option<String> {
    let sites = Sites::of(code);
    let mut arms: BTreeMap<Site, Vec<(usize, String)>> = BTreeMap::new();
    for (index, edit) in edits.iter().enumerate() {
        let mut changes: BTreeMap<Site, Vec<&Splice>> = BTreeMap::new();
        for change in &edit.changes {
            changes
                .entry(sites.around(change)?)
                .or_default()
                .push(change);
        }
        for (site, changes) in changes {
            let text = apply_within(code.text, site.range(), changes);
            arms.entry(site).or_default().push((index, text));
        }
    }
    let mut wraps = Instrumentation::of(code, runtime, None, true).wraps;
    for (site, arms) in &arms {
        let (before, after) = write(&Choice {
            form: site.form,
            arms,
        });
        wraps.push(Wrap::new(site.range(), before, after));
    }
    Some(with_wraps(code.text, &wraps))
}
