//! A trace put into words, once, for the terminal and for the page.

use std::collections::HashMap;

use super::excerpt::sentence;
use crate::base::budget::study::TRACE_STEPS;
use crate::base::text::capitalised;
use crate::base::units::grouped;
use crate::model::{TracedRun, Value, Verdict};

/// A step that changes more parts of a variable is shown with all of it.
const MOST_PARTS: usize = 4;
/// A run of equal items at the end of a list is shown by its length from this many on.
const LONG_RUN: usize = 8;

pub(super) struct StepInWords<'a> {
    pub line: u32,
    pub call: u32,
    /// How many calls lie between it and the first.
    pub depth: usize,
    pub is_resumed: bool,
    /// The variables that it changed, each with whether it is global.
    pub changed: Vec<(&'a str, bool, &'a Value)>,
    /// The same, as parts and their new values, such as `a[2]` and `5`.
    pub changes: Vec<(String, String)>,
    pub printed: &'a str,
    pub marks: Vec<String>,
}

pub(super) fn steps(run: &TracedRun) -> Vec<StepInWords<'_>> {
    let (mut known, mut calls) = (HashMap::new(), Vec::new());
    let mut all: Vec<StepInWords<'_>> = Vec::new();
    for (place, step) in run.trace.steps.iter().enumerate() {
        calls.retain(|&call| call < step.call);
        calls.push(step.call);
        let (mut changed, mut changes) = (Vec::new(), Vec::new());
        for binding in &step.bindings {
            let old = known.insert(
                (&binding.name, if binding.is_global { 0 } else { step.call }),
                &binding.value,
            );
            if old != Some(&binding.value) {
                changed.push((&*binding.name, binding.is_global, &binding.value));
                changes.extend(differences(&binding.name, old, &binding.value));
            }
        }
        let is_idle = changes.is_empty() && step.printed.is_empty();
        // A loop's head is announced before its first round too.
        let starts_a_loop = run
            .trace
            .steps
            .get(place + 1)
            .is_some_and(|next| (next.line, next.call) == (step.line, step.call))
            && all.last().is_none_or(|last| last.line != step.line);
        let marks = marks(run, place);
        if !(is_idle && marks.is_empty() && (step.is_resumed || starts_a_loop)) {
            all.push(StepInWords {
                line: step.line,
                call: step.call,
                depth: calls.len() - 1,
                is_resumed: step.is_resumed,
                changed,
                changes,
                printed: &step.printed,
                marks,
            });
        }
    }
    all
}

fn marks(run: &TracedRun, place: usize) -> Vec<String> {
    let parting =
        run.parting
            .iter()
            .filter(|(step, ..)| *step == place)
            .map(|(_, change, next)| {
                let there = next.map_or("ends here".to_owned(), |line| {
                    format!("goes to line {line} next")
                });
                format!("The run that passes, {change}, {there}.")
            });
    let wrong = run
        .first_wrong
        .iter()
        .filter(|(step, _)| *step == place)
        .map(|(_, tokens)| match tokens {
            [Some(printed), Some(right)] => {
                format!("The first wrong token: {printed}, where {right} is right.")
            }
            [Some(printed), None] => {
                format!("The first wrong token: {printed}, after the end of the answer.")
            }
            [None, right] => format!(
                "The output ends, and the answer goes on with {}.",
                right.as_deref().unwrap_or_default()
            ),
        });
    parting.chain(wrong).map(|mark| sentence(&mark)).collect()
}

/// What there is to say after the last step.
pub(super) fn closing(run: &TracedRun) -> Vec<String> {
    let remarks = [
        run.trace.is_cut_off.then(|| format!("The trace stops here, at its limit of {} steps.", grouped(TRACE_STEPS))),
        run.trace.steps.is_empty().then(|| "No step was recorded. Does the program write to standard output?".to_owned()),
        run.lacks_values.then(|| "The compiler refused the build that shows variables, so only lines are shown. -v shows why.".to_owned()),
        run.cause.as_ref().map(|cause| capitalised(&sentence(cause))),
    ];
    remarks.into_iter().flatten().collect()
}

pub(super) fn headline(run: &TracedRun) -> String {
    match run.verdict {
        Verdict::Accepted if run.expected.is_none() => {
            "No answer is known for this input".to_owned()
        }
        verdict => capitalised(verdict.in_words()),
    }
}

fn differences(name: &str, old: Option<&Value>, new: &Value) -> Vec<(String, String)> {
    let parts: Vec<(String, Option<&Value>, &Value)> = match (old, new) {
        (Some(old), _) if old == new => return Vec::new(),
        (Some(Value::List(old)), Value::List(items)) if old.len() == items.len() => items
            .iter()
            .enumerate()
            .map(|(place, item)| (format!("{name}[{place}]"), old.get(place), item))
            .collect(),
        (Some(Value::Map(old)), Value::Map(entries))
        | (Some(Value::Fields(old)), Value::Fields(entries))
            if old
                .iter()
                .all(|(key, _)| entries.iter().any(|it| it.0 == *key)) =>
        {
            let path = |key| {
                if matches!(new, Value::Map(_)) {
                    format!("{name}[{}]", text(key))
                } else {
                    format!("{name}.{}", text(key))
                }
            };
            entries
                .iter()
                .map(|(key, value)| {
                    (
                        path(key),
                        old.iter().find(|it| it.0 == *key).map(|it| &it.1),
                        value,
                    )
                })
                .collect()
        }
        _ => Vec::new(),
    };
    let within: Vec<_> = parts
        .into_iter()
        .flat_map(|(path, old, new)| differences(&path, old, new))
        .take(MOST_PARTS + 1)
        .collect();
    if (1..=MOST_PARTS).contains(&within.len()) {
        within
    } else {
        vec![(sentence(name), text(new))]
    }
}

fn is_default(value: &Value) -> bool {
    match value {
        Value::Plain(text) => {
            ["0", "false", "False", "null", "None", "0.0", "?", "...", ""].contains(&&**text)
        }
        Value::Character(code) => *code == 0,
        Value::List(items) | Value::Tuple(items) => items.iter().all(is_default),
        Value::Map(entries) => entries.is_empty(),
        Value::Fields(entries) => entries.iter().all(|(_, value)| is_default(value)),
    }
}

/// A list without the long run of zeros at its end, and whether there is more of it.
pub(super) fn in_use(items: &[Value]) -> (&[Value], bool) {
    let is_cut = items.last() == Some(&Value::Plain("...".to_owned()));
    let items = &items[..items.len() - usize::from(is_cut)];
    let same = items
        .iter()
        .rev()
        .take_while(|&it| {
            Some(it) == items.last() || is_default(it) && items.last().is_some_and(is_default)
        })
        .count();
    if same >= LONG_RUN {
        (&items[..items.len() - same + 1], true)
    } else {
        (items, is_cut)
    }
}

pub(super) fn text(value: &Value) -> String {
    let listed = |items: &[Value]| items.iter().map(text).collect::<Vec<_>>().join(", ");
    let letter = |value: &Value| match value {
        Value::Character(code) => {
            char::from_u32(*code as u32).filter(|it| *it == '\0' || *it == '\n' || !it.is_control())
        }
        _ => None,
    };
    match value {
        Value::Plain(text) => sentence(&text.replace("...", "…")),
        Value::Character(code) => letter(value)
            .filter(|&it| it != '\0')
            .map_or(code.to_string(), |it| format!("{it:?}")),
        Value::List(items) => {
            let (used, has_more) = in_use(items);
            let whole = &items[..items.len()
                - usize::from(items.last().is_some_and(|it| matches!(it, Value::Plain(_))))];
            let string = whole
                .iter()
                .map(letter)
                .collect::<Option<String>>()
                .map(|it| it.trim_end_matches('\0').to_owned());
            match string.filter(|it| !it.is_empty() && !it.trim_start_matches('\0').contains('\0'))
            {
                Some(string) => format!(
                    "{string:?}{}",
                    if whole.len() < items.len() && string.len() == whole.len() {
                        "…"
                    } else {
                        ""
                    }
                ),
                None => format!("[{}{}]", listed(used), if has_more { ", …" } else { "" }),
            }
        }
        Value::Tuple(items) => format!("({})", listed(items)),
        Value::Map(entries) | Value::Fields(entries) => {
            let entry = |(key, value): &(Value, Value)| {
                format!("{}: {}", text(key), text(value))
                    .trim_end_matches(": ")
                    .to_owned()
            };
            format!(
                "{{{}}}",
                entries.iter().map(entry).collect::<Vec<_>>().join(", ")
            )
        }
    }
}
