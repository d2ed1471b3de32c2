//! Reads a problem's statement: its input format, its samples and its limits.
//!
//! `page` finds the sections and sentences. `prose` turns each sentence into cues for the `layout`
//! and facts about its values, and the samples choose between the readings of that layout. `settle`
//! keeps the facts that the `writer` can spell and the samples bear out. `unread` lists the rest.

mod elsewhere;
mod fact;

mod layout;
mod page;
mod prose;
mod resolve;
mod settle;
mod syntax;
mod unread;
mod writer;

use std::collections::HashSet;
use std::time::Duration;

pub use self::elsewhere::AllowedError;

use self::layout::fit::{self, Misfit};
use self::layout::{block, cues, inferred};
use self::page::{Heading, Passage, StatementPage};
use self::prose::ProseReading;
use crate::base::budget::input::INFERENCE_LINES;
use crate::base::budget::statement as budget;
use crate::base::text;
use crate::base::units::Bytes;

/// A larger file is refused before it is read.
pub const LARGEST_STATEMENT: Bytes = Bytes::mib(4);
const DRAFT_HEADING: &str = "# Drafted from the samples. Correct each guess from the statement.\n";
/// These keep a format with its comments within the size that a format may have.
const MOST_COMMENTS: usize = 60;
const LONGEST_QUOTE: usize = 600;

#[derive(Debug, Clone)]
pub struct Statement {
    /// It accepts every sample, and ends with a comment for each unread sentence.
    pub format: Result<String, UnfinishedFormat>,
    pub samples: Vec<StatedSample>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub tolerance: Option<AllowedError>,
    /// As in "print YES in any case".
    pub ignores_case: bool,
    pub has_several_answers: bool,
    pub is_interactive: bool,
    /// The sentences that the format does not enforce. With any, a generated input may be invalid.
    pub unread: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StatedSample {
    pub input: String,
    pub answer: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnfinishedFormat {
    /// Where the reading stopped, and why.
    pub cause: String,
    /// What could be read. It is either a draft with guesses that accepts every sample, or comments.
    pub part: String,
}

pub fn read(text: &str) -> Statement {
    let page = (text.len() as u64 <= LARGEST_STATEMENT.0)
        .then(|| StatementPage::of(text))
        .flatten();
    let (is_too_large, page) = (page.is_none(), page.unwrap_or_default());
    let passages = &page.passages[..];
    let is_interactive = elsewhere::is_interactive(passages);
    let inputs: Vec<&str> = page
        .inputs
        .iter()
        .map(String::as_str)
        .filter(|input| !input.is_empty())
        .collect();
    let refusal = |cause| {
        (
            Err(UnfinishedFormat {
                cause,
                part: String::new(),
            }),
            Vec::new(),
        )
    };
    let (format, unread) = match (is_too_large, is_interactive) {
        (true, _) => refusal(format!(
            "a statement may have at most {LARGEST_STATEMENT} and {} sentences",
            budget::SENTENCES
        )),
        (_, true) => refusal("the problem is interactive, so it needs an interactor".to_owned()),
        _ => format(passages, &inputs),
    };
    let sample = |(input, answer): (&String, &String)| StatedSample {
        input: input.clone(),
        answer: answer.clone(),
    };
    let is_paired = page.inputs.len() == page.answers.len();
    Statement {
        format,
        samples: page
            .inputs
            .iter()
            .zip(&page.answers)
            .filter(|_| is_paired)
            .map(sample)
            .collect(),
        time_limit: elsewhere::time_limit(passages),
        memory_limit: elsewhere::memory_limit(passages),
        tolerance: elsewhere::tolerance(passages),
        ignores_case: elsewhere::ignores_case(passages),
        has_several_answers: elsewhere::has_several_answers(passages),
        is_interactive,
        unread,
    }
}

/// A format from sample inputs alone, which accepts them all. Comments mark its bounds as guesses.
pub fn draft(inputs: &[&str]) -> Option<String> {
    draft_within(inputs, INFERENCE_LINES)
}

fn draft_within(inputs: &[&str], most_lines: usize) -> Option<String> {
    let settled = settle::settle(inferred::layout(inputs, most_lines)?, &[], inputs, false)?;
    Some(format!("{DRAFT_HEADING}{}", settled.text))
}

fn format(
    passages: &[Passage],
    inputs: &[&str],
) -> (Result<String, UnfinishedFormat>, Vec<String>) {
    let blocks = passages
        .iter()
        .enumerate()
        .filter(|(_, p)| p.is_block && p.heading == Heading::Input);
    let (reading, fitted) = match block::layout(&blocks.collect::<Vec<_>>()) {
        Some((shown, used)) => (
            prose::read(passages, &shown.values, &used),
            fit::fitting(&|_| shown.clone(), inputs),
        ),
        None => {
            let reading = prose::read(passages, &[], &[]);
            let (cues, values) = (&reading.inventory.cues, &reading.inventory.values);
            let fitted = fit::fitting(&|choices| cues::layout(cues, values, choices), inputs);
            (reading, fitted)
        }
    };
    let is_directed = elsewhere::mentions(passages, elsewhere::ONE_WAY)
        && !elsewhere::mentions(passages, elsewhere::TWO_WAY);
    let settled = fitted.and_then(|layout| {
        let settled = settle::settle(layout.clone(), &reading.facts, inputs, is_directed);
        settled.ok_or_else(|| {
            Box::new(Misfit {
                value: layout.values.len(),
                layout,
            })
        })
    });
    let settled = match settled {
        Ok(settled) => settled,
        Err(misfit) => {
            let binding = (0..passages.len()).filter(|&at| elsewhere::is_binding(&passages[at]));
            return (
                Err(unfinished(passages, &reading, *misfit, inputs)),
                quotes(passages, binding),
            );
        }
    };
    let unread = quotes(
        passages,
        unread::passages(passages, &reading.understood, &settled),
    );
    let mut text = settled.text;
    for sentence in unread.iter().take(MOST_COMMENTS) {
        text += &format!("# Not enforced: \"{sentence}\"\n");
    }
    if let Some(more @ 1..) = unread.len().checked_sub(MOST_COMMENTS) {
        text += &format!("# Not enforced: {more} more sentences.\n");
    }
    let Some((id, name)) = settled.unbounded else {
        return (Ok(text), unread);
    };
    let place = quote(&passages[settled.layout.values[id].passage]);
    let cause = format!("stopped at \"{place}\": found no upper bound for `{name}`");
    (Err(UnfinishedFormat { cause, part: text }), unread)
}

/// The lines before the misfit as comments, and a draft from the samples.
fn unfinished(
    passages: &[Passage],
    reading: &ProseReading,
    misfit: Misfit,
    inputs: &[&str],
) -> UnfinishedFormat {
    let Misfit { mut layout, value } = misfit;
    let first = passages
        .iter()
        .position(|passage| passage.heading == Heading::Input);
    let stop = layout
        .values
        .get(value)
        .or(layout.values.last())
        .map(|value| value.passage)
        .or(first);
    let why = match inputs.is_empty() || layout.nodes.is_empty() {
        true => "cannot tell what the input holds here",
        false => "no reading of this fits the samples",
    };
    let cause = match stop {
        Some(at) => format!("stopped at \"{}\": {why}", quote(&passages[at])),
        None => "found no section with the heading \"Input\"".to_owned(),
    };
    layout.keep_before(value);
    let known = settle::settle(layout, &reading.facts, &[], false).map(|settled| settled.text);
    let known: String = known
        .iter()
        .flat_map(|text| text.lines())
        .map(|line| format!("#     {line}\n"))
        .collect();
    let heading = if known.is_empty() {
        ""
    } else {
        "# Read from the statement so far:\n"
    };
    let part = format!(
        "{heading}{known}{}",
        draft_within(inputs, budget::DRAFT_LINES).unwrap_or_default()
    );
    UnfinishedFormat { cause, part }
}

fn quotes(passages: &[Passage], chosen: impl IntoIterator<Item = usize>) -> Vec<String> {
    let mut seen = HashSet::new();
    let quotes = chosen.into_iter().map(|at| quote(&passages[at]));
    quotes.filter(|quote| seen.insert(quote.clone())).collect()
}

fn quote(passage: &Passage) -> String {
    let whole = passage.quoted();
    let start = text::start_of(&whole, LONGEST_QUOTE);
    format!(
        "{start}{}",
        if start.len() < whole.len() { "…" } else { "" }
    )
}
