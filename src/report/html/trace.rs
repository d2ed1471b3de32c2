//! The page that steps through a trace.

use askama::Template;
use serde_json::{Value as Json, json};

use super::nonce;
use crate::base::error::{Context, Result};
use crate::model::{TracedRun, Value, Verdict};
use crate::report::{escape, excerpt, trace};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("trace.css"));
const SCRIPT: &str = include_str!("trace.js");

#[derive(Template)]
#[template(path = "trace_page.html")]
struct TracePage<'a> {
    nonce: String,
    run: &'a TracedRun,
    name: String,
    headline: String,
    source: Vec<String>,
    /// Each with its title.
    texts: Vec<(&'static str, String)>,
    closing: Vec<String>,
    /// JSON, which the script reads as the text of a hidden element.
    steps: String,
}

pub fn trace_page(run: &TracedRun) -> Result<String> {
    let step = |step: trace::StepInWords<'_>| {
        let changed: Vec<Json> = step
            .changed
            .iter()
            .map(|(name, is_global, value)| {
                json!([excerpt::sentence(name), is_global, shown(value)])
            })
            .collect();
        json!({"line": step.line, "call": step.call, "changed": changed, "printed": escape::text(step.printed), "marks": step.marks})
    };
    let steps = Json::from_iter(trace::steps(run).into_iter().map(step)).to_string();
    let texts = [
        ("Input", Some(&run.input)),
        ("Expected output", run.expected.as_ref()),
        ("Standard error", Some(&run.stderr)),
    ];
    let page = TracePage {
        nonce: nonce(format!("{run:?}").as_bytes()),
        run,
        name: excerpt::sentence(&run.path),
        headline: trace::headline(run),
        source: run.source.lines().map(escape::line).collect(),
        texts: texts
            .into_iter()
            .filter_map(|(title, text)| Some((title, excerpt::start_of(text?)?)))
            .collect(),
        closing: trace::closing(run),
        steps,
    };
    page.render().cannot("write the trace's page")
}

/// A text, or the rows of a grid. A list is a grid of one row.
fn shown(value: &Value) -> Json {
    let cells =
        |items: &[Value], width: usize| Json::from_iter(items.iter().take(width).map(trace::text));
    let Value::List(items) = value else {
        return trace::text(value).into();
    };
    let used = trace::in_use(items).0;
    let rows: Option<Vec<&[Value]>> = used
        .iter()
        .map(|row| {
            if let Value::List(row) = row {
                Some(&row[..])
            } else {
                None
            }
        })
        .collect();
    match rows {
        _ if items.is_empty() || trace::text(value).starts_with('"') => trace::text(value).into(),
        Some(rows) => {
            let width = rows
                .iter()
                .map(|row| trace::in_use(row).0.len())
                .max()
                .unwrap_or(0);
            rows.iter().map(|row| cells(row, width)).collect()
        }
        None => json!([cells(used, used.len())]),
    }
}
