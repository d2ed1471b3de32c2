//! Reads the records that a traced program prints among its output.
//!
//! A record starts with the byte 0x1e and ends with 0x1f. It is one of:
//!
//! - `L`, a line and the number of a call: that line starts to run.
//! - `V`, likewise: the values that follow are those that the line has left.
//! - `=`, a name, 0x1c and a value. A global's name starts with `^`.
//! - `X`: the program was stopped at the limit on steps.
//!
//! A value is plain text, `'` and a character's code, or `?` if it cannot be shown. Or it is 0x02, a
//! bracket, items that each end with 0x04, and 0x03. The bracket is `[` for a list, `(` for a tuple,
//! `{` for keys and values in turn, and `<` for the names and values of fields. `...` ends one that
//! is cut short.

use crate::model::{Binding, Trace, TraceStep, Value};

const DEEPEST: usize = 16;

pub fn parse(stdout: &[u8]) -> Trace {
    let text = String::from_utf8_lossy(stdout);
    let mut pieces = text.split('\x1e');
    let (mut trace, mut early) = (
        Trace::default(),
        pieces.next().unwrap_or_default().to_owned(),
    );
    for piece in pieces {
        let (record, printed) = piece.split_once('\x1f').unwrap_or(("", ""));
        match record.split_at_checked(1) {
            Some(("X", _)) => trace.is_cut_off = true,
            Some(("=", binding)) => trace
                .steps
                .last_mut()
                .into_iter()
                .for_each(|step| step.bindings.extend(read_binding(binding))),
            Some((kind, place)) => {
                let place = place
                    .split_once(' ')
                    .and_then(|(line, call)| line.parse().ok().zip(call.parse().ok()));
                let is_current = trace.steps.last().map(|step| (step.line, step.call)) == place;
                if let Some((line, call)) = place.filter(|_| kind == "L" || !is_current) {
                    trace.steps.push(TraceStep {
                        line,
                        call,
                        is_resumed: kind != "L",
                        bindings: Vec::new(),
                        printed: std::mem::take(&mut early),
                    });
                }
            }
            None => {}
        }
        *trace
            .steps
            .last_mut()
            .map_or(&mut early, |step| &mut step.printed) += printed;
    }
    trace
}

fn read_binding(text: &str) -> Option<Binding> {
    let (label, mut value) = text.split_once('\x1c')?;
    let value = read_value(&mut value, 0);
    (value != Value::Plain("?".to_owned())).then(|| Binding {
        name: label.trim_start_matches('^').to_owned(),
        is_global: label.starts_with('^'),
        value,
    })
}

fn read_value(text: &mut &str, depth: usize) -> Value {
    let opened = text
        .strip_prefix('\x02')
        .and_then(|rest| rest.split_at_checked(1));
    let Some((bracket, rest)) = opened.filter(|_| depth < DEEPEST) else {
        let (plain, rest) = text.split_at(text.find(['\x03', '\x04']).unwrap_or(text.len()));
        *text = rest;
        let code = plain.strip_prefix('\'').and_then(|code| code.parse().ok());
        return code.map_or_else(|| Value::Plain(plain.to_owned()), Value::Character);
    };
    let mut items = Vec::new();
    *text = rest;
    while !text.is_empty() && !text.starts_with('\x03') {
        items.push(read_value(text, depth + 1));
        *text = text.strip_prefix('\x04').unwrap_or(text);
    }
    *text = text.get(1..).unwrap_or_default();
    let entries = |items: Vec<Value>| {
        items
            .as_chunks()
            .0
            .iter()
            .map(|[key, value]| (key.clone(), value.clone()))
            .collect()
    };
    match bracket {
        "{" => Value::Map(entries(items)),
        "<" => Value::Fields(entries(items)),
        "(" => Value::Tuple(items),
        _ => Value::List(items),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_goes_to_the_line_that_printed_it_and_a_torn_record_is_dropped() {
        let trace = parse(b"\x1eL3 1\x1f\x1eL7 2\x1fhi\x1eV3 1\x1f\x1e=^a\x1c\x02[1\x04'97\x04\x03\x1f\x1e=b\x1c\x02[");
        let steps: Vec<_> = trace
            .steps
            .iter()
            .map(|step| (step.line, &*step.printed))
            .collect();
        assert_eq!(steps, [(3, ""), (7, "hi"), (3, "")]);
        let value = Value::List(vec![Value::Plain("1".to_owned()), Value::Character(97)]);
        assert_eq!(
            trace.steps[2].bindings,
            [Binding {
                name: "a".to_owned(),
                is_global: true,
                value
            }]
        );
    }
}
