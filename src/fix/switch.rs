//! Many edits in one build. A file in the working folder says which of them is on.

use std::collections::{BTreeMap, BTreeSet};

use super::edits::{Edit, Splice, apply_within};
use super::site::{Site, Sites};

use crate::language::Syntax;
use crate::language::coverage::{Instrumentation, Purpose, instrument};
use crate::language::syntax::{
    Choice, Code, EDITS_MARK, Grammar, Switching, Variables, Wrap, with_wraps, words_in,
};

/// Each language's coverage runtime or loader reads it.
pub const SWITCH_FILE: &str = "judge-switch";

/// Knows which edits of a source can go behind a switch. The others need a build each.
pub struct Switchboard<'a> {
    pub code: &'a Code<'a>,
    pub syntax: Syntax,
    pub grammar: &'static Grammar,
    sites: Sites<'a>,
    type_pins: Vec<Wrap>,
    /// The wide types, and the variables that have them.
    wide_words: BTreeSet<&'a str>,
}

impl<'a> Switchboard<'a> {
    pub fn new(code: &'a Code<'a>, syntax: Syntax, grammar: &'static Grammar) -> Self {
        let types = || {
            code.dialect
                .words
                .wider
                .iter()
                .map(|(_, wide)| *wide)
                .chain(["double"])
        };
        let variables = Variables::of(code);
        let wide = variables
            .all
            .iter()
            .filter(|it| types().any(|wide| wide != "int" && it.written_type.starts_with(wide)));
        let wide_words = wide
            .map(|it| it.name)
            .chain(types().filter(|&it| it != "int"))
            .collect();
        let inference = grammar.idioms.inference.as_ref();
        Self {
            code,
            syntax,
            grammar,
            sites: Sites::of(code, inference.map_or(&[], |it| it.retyping_calls)),
            type_pins: inference.map_or(Vec::new(), |it| (it.type_pins)(code)),
            wide_words,
        }
    }

    pub fn takes(&self, edit: &Edit) -> bool {
        let idioms = &self.grammar.idioms;
        let Switching::Branches(_, forms) = idioms.switching else {
            return true;
        };
        let has_a_site = |change: &Splice| {
            let site = self.sites.around(change);
            site.is_some_and(|site| forms.contains(&site.form)) && !self.unpins(change)
        };
        // A new variable would be out of scope after its branch.
        !(idioms.inference.is_some() && edit.is("type") || edit.is("branching/best"))
            && edit.changes.iter().all(has_a_site)
    }

    /// Whether it brings a name into a declaration, which could give the variable another type.
    fn unpins(&self, change: &Splice) -> bool {
        let is_in =
            |pin: &Wrap| pin.range.contains(&change.range.start) && !change.range.is_empty();
        let old = change.old(self.code.text);
        let is_new = |word: &str| {
            word.starts_with(char::is_alphabetic) && !words_in(old).any(|it| it == word)
        };
        self.type_pins.iter().any(is_in) && words_in(&change.text).any(is_new)
    }

    /// Whether it brings in a wider value, which makes the whole of its choice wider.
    fn widens(&self, edit: &Edit) -> bool {
        let wide = |text: &str| {
            let is_wide = |word: &&str| self.wide_words.contains(word) || word.ends_with('L');
            words_in(text).filter(is_wide).count()
        };
        edit.changes
            .iter()
            .any(|it| wide(&it.text) > wide(it.old(self.code.text)))
    }

    fn with_branches(
        &self,
        edits: &[Edit],
        write: fn(&Choice<'_>) -> (String, String),
    ) -> Option<String> {
        let Self { code, sites, .. } = self;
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
        let mut wraps =
            Instrumentation::of(code, &self.grammar.coverage, None, Purpose::Switching).wraps;
        wraps.extend_from_slice(&self.type_pins);
        for (site, arms) in &arms {
            let (before, after) = write(&Choice {
                form: site.form,
                original: &code.text[site.range()],
                arms,
            });
            wraps.push(Wrap::new(site.range(), before, after));
        }
        Some(with_wraps(code.text, &wraps))
    }

    /// The edits must be ones that it takes.
    pub fn switched(&self, edits: Vec<Edit>) -> Option<Switched<'a>> {
        let (text, preloaded) = match self.grammar.idioms.switching {
            Switching::Loader(loader, preloaded) => (loader(self.code), Some(preloaded)),
            Switching::Branches(write, _) => (self.with_branches(&edits, write)?, None),
        };
        Some(Switched {
            widens: edits.iter().map(|edit| self.widens(edit)).collect(),
            text,
            original: self.code.text,
            syntax: self.syntax,
            edits,
            preloaded,
        })
    }
}

/// A source that holds edits, each of which is off until the switch file names it.
pub struct Switched<'a> {
    pub text: String,
    original: &'a str,
    syntax: Syntax,
    edits: Vec<Edit>,
    /// For each edit.
    widens: Vec<bool>,
    /// For a loader, the part of an instrumented text that it has already.
    preloaded: Option<&'static str>,
}

impl Switched<'_> {
    /// What [`SWITCH_FILE`] must hold to turn on one edit, or none, for at most `budget` steps.
    /// An angel in that edit gives `value` on its `turn`th call.
    pub fn switch(&self, edit: Option<usize>, budget: u64, (turn, value): (u32, i64)) -> String {
        let settings = format!(
            "{} {budget} {turn} {value}",
            edit.unwrap_or(self.edits.len())
        );
        let Some(preloaded) = self.preloaded else {
            return settings;
        };
        let text = edit.map_or_else(
            || self.original.to_owned(),
            |edit| self.edits[edit].apply(self.original),
        );
        let text = instrument(&text, self.syntax, Some(budget)).map_or(text, |it| it.text);
        format!("{settings}\n{}", text.replacen(preloaded, "", 1))
    }

    /// Whether the compiler may refuse an edit with an error elsewhere, such as a missing `return`.
    pub fn reaches_far(&self, edit: usize) -> bool {
        let (edit, infers_types) = (
            &self.edits[edit],
            self.syntax
                .grammar()
                .is_some_and(|it| it.idioms.inference.is_some()),
        );
        // Another name takes part in inferring the types around it.
        edit.is_any(&["statement", "pair", "token/word", "branching"])
            || edit
                .changes
                .iter()
                .any(|it| it.old(self.original) == "true")
            || infers_types && edit.is("name")
    }

    /// The edits to leave out after a failed build: those on the lines of the compiler's errors.
    pub fn blamed(&self, file_name: &str, compiler_output: &str) -> BTreeSet<usize> {
        let (owners, lines) = (self.owners(), error_lines(file_name, compiler_output));
        // An error on the user's own line may be due to the choice that starts right after it.
        let on = |step: usize| -> BTreeSet<usize> {
            let choices = lines.iter().filter_map(|line| owners.get(line + step));
            // Of a whole choice, the arms that widen it are the likely cause.
            let culprits = choices.flat_map(|arms| {
                let widens = |&edit: &usize| self.widens.get(edit) == Some(&true);
                let has_wide = arms.iter().any(widens);
                arms.iter()
                    .copied()
                    .filter(move |edit| widens(edit) || !has_wide)
            });
            culprits.collect()
        };
        let named = lines.is_empty().then(|| self.named_in(compiler_output));
        let ways = [on(0), on(1), named.unwrap_or_default()];
        ways.into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }

    /// The edits that bring in a word which an error quotes. A linker names a function, and no line.
    fn named_in(&self, compiler_output: &str) -> BTreeSet<usize> {
        let [quoted, known] =
            [compiler_output, self.original].map(|it| BTreeSet::from_iter(words_in(it)));
        let is_missing = |word: &str| {
            word.starts_with(char::is_alphabetic) && quoted.contains(word) && !known.contains(word)
        };
        let calls_one = |change: &Splice| words_in(&change.text).any(is_missing);
        let all = 0..self.edits.len();
        all.filter(|&edit| self.edits[edit].changes.iter().any(calls_one))
            .collect()
    }

    /// The last edit before the first error.
    pub fn before_the_error(&self, file_name: &str, compiler_output: &str) -> Option<usize> {
        let (owners, line) = (
            self.owners(),
            *error_lines(file_name, compiler_output).first()?,
        );
        owners.get(..line)?.iter().flatten().next_back().copied()
    }

    /// For each line of the text, the edits that an error there is due to.
    fn owners(&self) -> Vec<Vec<usize>> {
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
        owners
    }
}

fn error_lines(file_name: &str, compiler_output: &str) -> Vec<usize> {
    let place = format!("{file_name}:");
    let mut lines = Vec::new();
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
        lines.extend(number);
    }
    lines
}
