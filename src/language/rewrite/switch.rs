//! Many edits in one build. A file in the working folder says which of them is on.

use std::collections::{BTreeMap, BTreeSet};

use super::code::Code;
use super::dialect::{RuntimeSettings, Switching};
use super::edit::{Change, Edit, EditKind, apply_within};
use super::probes::{Placed, probes};
use super::site::{Form, Site, Sites};
use super::wrap::{self, Wrap};
use crate::language::Syntax;

/// The files in `runtime/` read it.
pub const SWITCH_FILE: &str = "judge-switch";
/// Starts a line of the switched text, and lists the edits that an error from there on is due to.
const MARK: &str = "/*edits:";

/// For each edit, whether it can go behind a switch. The others need a build each.
pub fn switchable(text: &str, syntax: Syntax, edits: &[Edit]) -> Vec<bool> {
    let Some(code) = Code::parse(text, syntax) else {
        return vec![false; edits.len()];
    };
    if let Switching::Loader(_) = code.dialect.switching {
        return vec![true; edits.len()];
    }
    let sites = Sites::of(&code);
    let fits = |edit: &Edit| {
        // In Rust, these change the type of the whole expression.
        let changes_type = syntax == Syntax::Rust
            && (edit.kind == EditKind::Type
                || edit.changes.iter().any(|change| {
                    (change.text.clone() + &text[change.range.clone()]).contains(".rev()")
                }));
        !changes_type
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
        let code = Code::parse(original, syntax)?;
        let (text, is_loader) = match code.dialect.switching {
            Switching::Loader(loader) => (loader(&code), true),
            Switching::Branches(write) => (with_branches(&code, &edits, write)?, false),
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
        probes(&text, self.syntax, Some(budget)).map_or(text, |probed| probed.text)
    }

    /// Whether the compiler may refuse an edit with an error elsewhere, such as a missing `return`.
    pub fn reaches_far(&self, edit: usize) -> bool {
        let Edit { kind, changes, .. } = &self.edits[edit];
        match kind {
            EditKind::Jump | EditKind::Reset => true,
            EditKind::Order => changes[0].text.ends_with(';'),
            EditKind::Deletion => changes[0].is_deletion(),
            // It takes part in inferring the types around it.
            EditKind::Name => self.syntax == Syntax::Rust,
            _ => false,
        }
    }

    /// The edits to leave out after a failed build: those on the lines of the compiler's errors.
    pub fn blamed(&self, file_name: &str, compiler_output: &str) -> BTreeSet<usize> {
        let mut owners: Vec<Vec<usize>> = vec![Vec::new()];
        for line in self.text.lines() {
            let marked = line
                .strip_prefix(MARK)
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
            // rustc names the place on the line after the message.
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
    edits: &[Edit],
    write: fn(&Choice<'_>) -> (String, String),
) -> Option<String> {
    let sites = Sites::of(code);
    let mut arms: BTreeMap<Site, Vec<(usize, String)>> = BTreeMap::new();
    for (index, edit) in edits.iter().enumerate() {
        let mut changes: BTreeMap<Site, Vec<&Change>> = BTreeMap::new();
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
    let Placed { probes, mut wraps } = Placed::in_code(code);
    let settings = RuntimeSettings {
        probes: probes.len().max(1),
        budget: u64::MAX,
        switched: true,
    };
    wraps.insert(0, code.dialect.runtime_for(code, settings));
    for (site, arms) in &arms {
        let (before, after) = write(&Choice {
            form: site.form,
            arms,
        });
        wraps.push(Wrap::new(site.range(), before, after));
    }
    Some(wrap::apply(code.text, &wraps))
}

/// The edits at one site, each with its number and the site's text under it.
pub(super) struct Choice<'a> {
    pub form: Form,
    pub arms: &'a [(usize, String)],
}

impl Choice<'_> {
    pub fn mark(edits: &[usize]) -> String {
        let edits: Vec<String> = edits.iter().map(usize::to_string).collect();
        format!("\n{MARK}{}*/", edits.join(" "))
    }

    /// An error in the original is due to the choice itself.
    pub fn opening(&self) -> String {
        Self::mark(&self.arms.iter().map(|(edit, _)| *edit).collect::<Vec<_>>())
    }

    /// The condition that one of them is on, where `edit` is the number in the switch.
    pub fn is_on(&self, edit: &str) -> String {
        let runs = self
            .arms
            .chunk_by(|left, right| left.0 + 1 == right.0)
            .map(|run| match run {
                [(first, _), .., (last, _)] => format!("{edit} >= {first} && {edit} <= {last}"),
                _ => format!("{edit} == {}", run[0].0),
            });
        runs.collect::<Vec<_>>().join(" || ")
    }

    /// What goes before and after the original in C, C++ and Java. `discard` takes any value.
    pub fn in_c_syntax(&self, edit: &str, discard: &str) -> (String, String) {
        let (opening, is_on, end) = (self.opening(), self.is_on(edit), Self::mark(&[]));
        let (open, cast) = match self.form {
            Form::Statement | Form::Value => ("", ""),
            Form::Condition => ("", "!!"),
            Form::Effect if discard.starts_with('(') => ("", discard),
            Form::Effect => (discard, ""),
        };
        let mut after = String::new();
        for (place, (number, text)) in self.arms.iter().enumerate() {
            after += &Self::mark(&[*number]);
            after += &match (self.form, place + 1 == self.arms.len()) {
                (Form::Statement, false) => format!("else if ({edit} == {number}) {{ {text} }}"),
                (Form::Statement, true) => format!("else {{ {text} }}"),
                (_, false) => format!(": {edit} == {number} ? {cast}({text})"),
                (_, true) => format!(": {cast}({text})"),
            };
        }
        match self.form {
            Form::Statement => (
                format!("{opening}{{ if (!({is_on})) {{ "),
                format!(" }}{after}{end}}}"),
            ),
            _ => (
                format!("{opening}{open}(!({is_on}) ? {cast}("),
                format!("){after}{end})"),
            ),
        }
    }
}
