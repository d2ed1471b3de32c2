//! The JSON report: written from a [`Report`], and read back from any release.

use serde_json::Value;

use super::escape;
use crate::base::error::{Context, Result};
use crate::model::{Report, SCHEMA};

pub fn render(report: &Report) -> Result<String> {
    let text = serde_json::to_string_pretty(report).cannot("write JSON")?;
    Ok(escape::json(&text))
}

/// The error is the cause, without the file's name.
pub fn read(text: &str) -> Result<Report, String> {
    let malformed = |error: serde_json::Error| format!("not a JSON report of judge: {error}");
    let mut report: Value = serde_json::from_str(text).map_err(malformed)?;
    if let Some(schema) = report["schema"]
        .as_u64()
        .filter(|&it| it != u64::from(SCHEMA))
    {
        return Err(format!(
            "its schema is {schema}, and this judge reads schema {SCHEMA}; upgrade judge"
        ));
    }
    migrate(&mut report);
    serde_json::from_value(report).map_err(malformed)
}

/// The first release had one problem for each report, always checked answers, and expected at most
/// one verdict. Its results get the fields that say so today.
fn migrate(report: &mut Value) {
    let problem = report["problem"].clone();
    let results = report.get_mut("results").and_then(Value::as_array_mut);
    for result in results
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
    {
        let expected = result.remove("expected_verdict").filter(Value::is_string);
        for (field, value) in [
            ("problem", problem.clone()),
            ("answers_checked", true.into()),
            ("expected_verdicts", expected.into_iter().collect()),
        ] {
            result.entry(field).or_insert(value);
        }
    }
}
