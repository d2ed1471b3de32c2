//! Finds the variable through which one test case spoils the next.

use std::collections::{BTreeSet, HashMap};

use crate::language::syntax::{Code, NodeRole, words_in};
use crate::model::{Trace, TraceStep, Value};

/// `together` ran so many `cases`, and `alone` only the last of them. Returns the variable, the line
/// that an earlier case changed it on, and the line at which the last case first meets it.
pub fn variable(
    code: &Code<'_>,
    together: &Trace,
    alone: &Trace,
    cases: usize,
) -> Option<(String, u32, u32)> {
    let (start, own_start, head) = start_of_the_last_case(code, together, alone, cases)?;
    let pairs = together.steps[start..]
        .iter()
        .zip(&alone.steps[own_start..]);
    let (mut state, mut own_state) = (
        values_after(&together.steps[..start]),
        values_after(&alone.steps[..own_start]),
    );
    // For each step until the runs part: the variables that it names, and that differ after it.
    let mut differing: Vec<(&TraceStep, BTreeSet<&str>)> = Vec::new();
    // The variables that were equal when this case first met them, and those that ever were.
    let (mut started_equal, mut were_equal) = (BTreeSet::new(), BTreeSet::new());
    let lines: Vec<&str> = code.text.lines().collect();
    let words = |line: u32| {
        lines
            .get(line as usize - 1)
            .into_iter()
            .flat_map(|text| words_in(text))
    };
    for (step, own) in pairs.take_while(|(step, own)| step.line == own.line) {
        state.extend(values_after(std::slice::from_ref(step)));
        own_state.extend(values_after(std::slice::from_ref(own)));
        let named = words(step.line)
            .filter(|word| state.contains_key(word) && words(head).all(|its| its != *word));
        let (same, other): (BTreeSet<_>, _) =
            named.partition(|name| state.get(name) == own_state.get(name));
        let is_new = |name: &&&str| differing.iter().all(|(_, names)| !names.contains(**name));
        started_equal.extend(same.iter().filter(is_new).copied());
        were_equal.extend(same);
        differing.push((step, other));
        if step.printed != own.printed {
            break;
        }
    }
    // Back from where they part, through every line that passed a difference on.
    let mut slice: Vec<&str> = Vec::new();
    for (_, names) in differing.iter().rev() {
        if slice.is_empty() || names.iter().any(|name| slice.contains(name)) {
            let new: Vec<_> = names.iter().filter(|name| !slice.contains(name)).collect();
            slice.extend(new);
        }
    }
    let reading = code
        .nodes()
        .filter(|&node| code.is_simple_statement(node) && code.reads_input(node));
    let read: BTreeSet<&str> = reading
        .flat_map(|node| words(code.line_at(node.start_byte())))
        .collect();
    let first_case = together.steps.iter().position(|step| step.line == head)?;
    let last_change = |name: &str| {
        let values = together.steps[..start]
            .iter()
            .enumerate()
            .flat_map(|(place, step)| {
                step.bindings
                    .iter()
                    .filter(move |it| it.name == name)
                    .map(move |it| (place, step.line, &it.value))
            });
        let mut values: Vec<_> = values.collect();
        values.dedup_by_key(|(.., value)| *value);
        values
            .last()
            .filter(|(place, ..)| *place >= first_case)
            .map(|&(_, line, _)| line)
    };
    // What this case has set itself, or has read from the input, is seldom what was left over.
    let carried = slice
        .into_iter()
        .filter(|name| !started_equal.contains(name) && last_change(name).is_some());
    let first_met = |name: &str| differing.iter().position(|(_, names)| names.contains(name));
    let name = carried.min_by_key(|name| {
        (
            read.contains(name),
            were_equal.contains(name),
            first_met(name),
        )
    })?;
    Some((
        name.to_owned(),
        last_change(name)?,
        differing[first_met(name)?].0.line,
    ))
}

fn values_after(steps: &[TraceStep]) -> HashMap<&str, &Value> {
    steps
        .iter()
        .flat_map(|step| &step.bindings)
        .map(|binding| (&*binding.name, &binding.value))
        .collect()
}

/// In both runs, the step after the head of the loop over the cases, and the line of that head.
fn start_of_the_last_case(
    code: &Code<'_>,
    together: &Trace,
    alone: &Trace,
    cases: usize,
) -> Option<(usize, usize, u32)> {
    let mut loops = code
        .nodes()
        .filter(|&node| code.role(node) == NodeRole::Loop)
        .filter_map(|node| {
            let head = code.line_at(node.start_byte());
            let rounds = |trace: &Trace| -> Vec<usize> {
                let is_inside = |step: &TraceStep| {
                    (head + 1..=code.line_at(node.end_byte())).contains(&step.line)
                };
                let is_a_round = |&place: &usize| {
                    let (step, next) = (&trace.steps[place - 1], &trace.steps[place]);
                    step.line == head
                        && !step.is_resumed
                        && (is_inside(next) || next.call > step.call)
                };
                (1..trace.steps.len()).filter(is_a_round).collect()
            };
            match (rounds(together), &rounds(alone)[..]) {
                (all, &[own]) if all.len() == cases => Some((all[cases - 1], own, head)),
                _ => None,
            }
        })
        .collect::<Vec<_>>();
    loops.sort_by_key(|&(_, own, _)| own);
    loops.first().copied()
}
